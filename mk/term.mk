# The terminal, the player, and the stage in a curses program.

CURSES_CPPFLAGS = $(POSIX_CPPFLAGS) $(NCURSES_CFLAGS) -DNCURSES_WIDECHAR=1

noinst_LTLIBRARIES += libpaint.la libterm.la
libpaint_la_SOURCES = src/term/ink.c src/term/ink.h src/term/paint.c src/term/paint.h \
	src/term/pairs.c src/term/pairs.h
libpaint_la_CPPFLAGS = $(CURSES_CPPFLAGS)
libpaint_la_LIBADD = $(NCURSES_LIBS)

libterm_la_SOURCES = src/term/backlog.c src/term/backlog.h src/term/input.h src/term/keys.c \
	src/term/keys.h src/term/screen.c src/term/screen.h src/term/state.h src/term/term.c \
	src/term/term.h src/term/tty.c src/term/tty.h src/term/wait.c
libterm_la_CPPFLAGS = $(CURSES_CPPFLAGS)
libterm_la_LIBADD = libpaint.la -lm

PLAYER_FILES = src/cli/play.c \
	src/cli/menu/demos.c src/cli/menu/demos.h src/cli/menu/menu.c src/cli/menu/poster.c \
	src/cli/menu/poster.h src/cli/menu/preview.c src/cli/menu/preview.h \
	src/cli/player/controls.c src/cli/player/history.c src/cli/player/loop.c \
	src/cli/player/pace.c src/cli/player/pace.h src/cli/player/panel.c src/cli/player/panel.h \
	src/cli/player/pause.c src/cli/player/player.c src/cli/player/player.h \
	src/cli/player/reload.c src/cli/player/transport.c src/cli/player/view.c \
	src/cli/player/watch.c src/cli/player/watch.h
PLAYER_LINK = libterm.la

lib_LTLIBRARIES += libcueline-curses.la
pkginclude_HEADERS += include/cueline/curses.h
libcueline_curses_la_SOURCES = src/term/host.c
libcueline_curses_la_CPPFLAGS = $(CURSES_CPPFLAGS)
libcueline_curses_la_LDFLAGS = $(LIBRARY_LINK)
libcueline_curses_la_LIBADD = libpaint.la libgrid.la libcueline-scene.la

# ---- Tests ----

check_LTLIBRARIES += tests/libtmux.la
tests_libtmux_la_SOURCES = tests/support/tmux.c tests/support/tmux.h
tests_libtmux_la_CPPFLAGS = $(TEST_CPPFLAGS)

check_PROGRAMS += tests/check-term tests/fuzz-input
TESTS += tests/check-term tests/fuzz-input

tests_check_term_SOURCES = tests/term/backlog.c tests/term/keys.c tests/term/paint.c
tests_check_term_CPPFLAGS = $(TEST_CPPFLAGS) $(NCURSES_CFLAGS)
tests_check_term_LDADD = libterm.la libgrid.la libcueline-curses.la libcueline-scene.la \
	libcueline.la $(TEST_LIBS)

tests_fuzz_input_SOURCES = tests/fuzz/input.c
tests_fuzz_input_LDADD = libterm.la libgrid.la $(FUZZ_LIBS)
