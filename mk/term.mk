check_LTLIBRARIES += tests/libtmux.la
tests_libtmux_la_SOURCES = tests/support/tmux.c tests/support/tmux.h
tests_libtmux_la_CPPFLAGS = $(TEST_CPPFLAGS)
