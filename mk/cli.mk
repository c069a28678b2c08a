# The runner, takes and the cueline command.

check_LTLIBRARIES += tests/libcommand.la
tests_libcommand_la_SOURCES = tests/support/command.c tests/support/command.h
tests_libcommand_la_CPPFLAGS = $(TEST_CPPFLAGS)
