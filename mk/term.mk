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

check_LTLIBRARIES += tests/libtmux.la
tests_libtmux_la_SOURCES = tests/support/tmux.c tests/support/tmux.h
tests_libtmux_la_CPPFLAGS = $(TEST_CPPFLAGS)
