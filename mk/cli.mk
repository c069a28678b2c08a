# The runner, takes and the cueline command.

noinst_LTLIBRARIES += librunner.la libsession.la
librunner_la_SOURCES = \
	src/runner/address.c src/runner/address.h src/runner/buffer.c src/runner/buffer.h \
	src/runner/child.c src/runner/child.h src/runner/compile.c src/runner/compile.h \
	src/runner/cue.c src/runner/fault.c src/runner/filename.c src/runner/filename.h \
	src/runner/guard.c src/runner/guard.h src/runner/lists.c src/runner/module.c \
	src/runner/module.h \
	src/runner/outbox.c src/runner/outbox.h src/runner/pilot.c src/runner/process.c \
	src/runner/process.h src/runner/report.c src/runner/request.h src/runner/runner.c \
	src/runner/runner.h src/runner/showing.c src/runner/tap.h src/runner/ticks.c \
	src/runner/ticks.h src/runner/wire.h \
	src/take/goals.c src/take/journal.c src/take/journal.h src/take/keys.c src/take/parse.c \
	src/take/plan.c src/take/playback.c src/take/playback.h src/take/record.c src/take/replay.c \
	src/take/replay.h src/take/shelf.c src/take/shelf.h src/take/state.h src/take/take.c \
	src/take/take.h src/take/words.c src/take/words.h src/take/work.c src/take/write.c
librunner_la_CPPFLAGS = $(POSIX_CPPFLAGS)
librunner_la_LIBADD = $(DL_LIBS) -lm

# What the commands share, and tests and benchmarks with them.
libsession_la_SOURCES = \
	src/cli/command.h src/cli/complain.c src/cli/paths.c src/cli/paths.h src/cli/session.c \
	src/cli/session.h src/cli/source.c src/cli/source.h src/cli/test/screen.c src/cli/test/screen.h
libsession_la_CPPFLAGS = $(POSIX_CPPFLAGS) -DSOURCES_FROM_BUILD='"$(srcdir)"' \
	-DINSTALLED_PROGRAMS='"$(bindir)"' -DINSTALLED_HEADERS='"$(includedir)"' \
	-DINSTALLED_MODULES='"$(pkglibdir)/demos"' -DINSTALLED_DEMOS='"$(pkgdatadir)/demos"'
SESSION_LINK = libsession.la librunner.la $(INSPECTOR_LINK) libgrid.la libcueline-scene.la libcueline.la

bin_PROGRAMS += cueline
cueline_SOURCES = \
	src/cli/build.c src/cli/check.c src/cli/check/branches.c src/cli/check/branches.h \
	src/cli/check/coverage.c src/cli/check/coverage.h src/cli/events.c src/cli/events.h \
	src/cli/export.c src/cli/headless.c src/cli/headless.h src/cli/main.c src/cli/new.c \
	src/cli/options.c src/cli/options.h src/cli/progress.c src/cli/progress.h src/cli/save.h \
	src/cli/shot.c src/cli/test.c src/cli/test/trial.c src/cli/test/trial.h src/cli/trace.c \
	$(PLAYER_FILES) $(ATTACH_FILES)
cueline_CPPFLAGS = $(POSIX_CPPFLAGS)
cueline_LDADD = $(PLAYER_LINK) libexport.la $(SESSION_LINK)

check_LTLIBRARIES += tests/libcommand.la
tests_libcommand_la_SOURCES = tests/support/command.c tests/support/command.h
tests_libcommand_la_CPPFLAGS = $(TEST_CPPFLAGS)

dist_man1_MANS = docs/cueline.1
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = docs/completion/cueline

check_PROGRAMS += tests/check-runner tests/check-take tests/check-cli
TESTS += tests/check-runner tests/check-take tests/check-cli
tests_check_runner_SOURCES = tests/runner/compile.c tests/runner/faults.c tests/support/scenes.h
tests_check_runner_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_runner_LDADD = tests/libcommand.la $(TEST_LIBS)
tests_check_take_SOURCES = tests/take/format.c tests/take/keeping.c tests/take/memory.c \
	tests/take/playback.c tests/take/replay.c tests/take/rig.h tests/take/wandering.c
tests_check_take_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_take_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_take_LDADD = tests/liballocator.la $(SESSION_LINK) tests/libcommand.la $(TEST_LIBS)
tests_check_cli_SOURCES = tests/cli/check.c tests/cli/shot.c tests/cli/test.c tests/cli/usage.c
tests_check_cli_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_cli_LDADD = tests/libcommand.la $(TEST_LIBS)
EXTRA_DIST += tests/take/version-1

check_PROGRAMS += tests/fuzz-take tests/fuzz-keys tests/fuzz-screen
TESTS += tests/fuzz-take tests/fuzz-keys tests/fuzz-screen
EXTRA_DIST += tests/fuzz/take.dict
tests_fuzz_take_SOURCES = tests/fuzz/take.c
tests_fuzz_take_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_take_LDADD = $(SESSION_LINK) $(FUZZ_LIBS)
tests_fuzz_keys_SOURCES = tests/fuzz/keys.c
tests_fuzz_keys_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_keys_LDADD = $(SESSION_LINK) $(FUZZ_LIBS)
tests_fuzz_screen_SOURCES = tests/fuzz/screen.c
tests_fuzz_screen_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_screen_LDADD = $(SESSION_LINK) $(FUZZ_LIBS)

EXTRA_PROGRAMS += tests/bench/replay
BENCHMARKS += tests/bench/replay
tests_bench_replay_SOURCES = tests/bench/replay.c tests/bench/median.h
tests_bench_replay_CPPFLAGS = $(TEST_CPPFLAGS)
tests_bench_replay_LDADD = $(SESSION_LINK)
EXTRA_DIST += tests/bench/scenes/ten.c
