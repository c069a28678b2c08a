# The terminal, the player, and the stage in a curses program.

CURSES_CPPFLAGS = $(POSIX_CPPFLAGS) $(NCURSES_CFLAGS) -DNCURSES_WIDECHAR=1

noinst_LTLIBRARIES += libpaint.la libterm.la
libpaint_la_SOURCES = src/term/ink.c src/term/ink.h src/term/paint.c src/term/paint.h \
	src/term/pairs.c src/term/pairs.h
libpaint_la_CPPFLAGS = $(CURSES_CPPFLAGS)
libpaint_la_LIBADD = $(NCURSES_LIBS)

libterm_la_SOURCES = src/term/backlog.c src/term/backlog.h src/term/description.c \
	src/term/description.h src/term/input.h src/term/keys.c \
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

noinst_PROGRAMS += demos/games/cellar
demos_games_cellar_SOURCES = demos/games/cellar.c demos/intro.c
demos_games_cellar_CPPFLAGS = $(CURSES_CPPFLAGS) -DCQ_SCENE_NAME=intro \
	-DART_FOLDER='"$(abs_srcdir)/demos"'
demos_games_cellar_LDADD = libcueline-curses.la libcueline-scene.la libcueline.la $(NCURSES_LIBS) -lm

# ---- Tests ----

check_LTLIBRARIES += tests/libtmux.la
tests_libtmux_la_SOURCES = tests/support/tmux.c tests/support/tmux.h
tests_libtmux_la_CPPFLAGS = $(TEST_CPPFLAGS)

check_PROGRAMS += tests/check-term tests/fuzz-input
TESTS += tests/check-term tests/fuzz-input

tests_check_term_SOURCES = tests/term/backlog.c tests/term/keys.c tests/term/paint.c \
	tests/term/screen.c
tests_check_term_CPPFLAGS = $(TEST_CPPFLAGS) $(NCURSES_CFLAGS)
tests_check_term_LDADD = libterm.la libgrid.la libcueline-curses.la libcueline-scene.la \
	libcueline.la $(TEST_LIBS)

tests_fuzz_input_SOURCES = tests/fuzz/input.c
tests_fuzz_input_LDADD = libterm.la libgrid.la $(FUZZ_LIBS)

check_PROGRAMS += tests/check-player tests/check-ssh tests/relay
TESTS += tests/check-player tests/check-ssh
EXTRA_DIST += tests/cli/player/scenes
PLAYER_TEST_FILES = tests/cli/player/playing.h tests/support/pty.c tests/support/pty.h
PLAYER_TEST_LIBS = tests/libtmux.la tests/libcommand.la $(TEST_LIBS)

tests_check_player_SOURCES = $(PLAYER_TEST_FILES) src/cli/player/pace.c src/cli/player/watch.c \
	tests/cli/player/keys.c tests/cli/player/lifetime.c tests/cli/player/menu.c \
	tests/cli/player/pace.c tests/cli/player/pause.c tests/cli/player/reload.c \
	tests/cli/player/terminals.c tests/cli/player/transport.c tests/cli/player/watch.c
tests_check_player_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_player_LDADD = $(PLAYER_TEST_LIBS)

tests_check_ssh_SOURCES = $(PLAYER_TEST_FILES) tests/cli/player/ssh.c
tests_check_ssh_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_ssh_LDADD = $(PLAYER_TEST_LIBS)

tests_relay_SOURCES = tests/support/relay.c
tests_relay_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_relay_LDADD = -lm

EXTRA_PROGRAMS += tests/bench/terminal
BENCHMARKS += tests/bench/terminal
tests_bench_terminal_SOURCES = tests/bench/terminal.c tests/support/pty.c tests/support/pty.h
tests_bench_terminal_CPPFLAGS = $(TEST_CPPFLAGS) $(NCURSES_CFLAGS)
tests_bench_terminal_LDADD = $(NCURSES_LIBS)
