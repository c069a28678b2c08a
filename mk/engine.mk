# ---- The engine ----

ENGINE_FILES = \
	src/engine/adopt.c src/engine/agenda.c src/engine/dump.c \
	src/engine/easing.c src/engine/endings.c src/engine/events.c \
	src/engine/heap.c src/engine/heap.h src/engine/ids.c \
	src/engine/input.c src/engine/inspect.c src/engine/inspect.h \
	src/engine/keys.c src/engine/kinds/branch.c src/engine/kinds/call.c \
	src/engine/kinds/condition.h src/engine/kinds/custom.c src/engine/kinds/delay.c \
	src/engine/kinds/groups.c src/engine/kinds/lazy.c src/engine/kinds/loops.c \
	src/engine/kinds/tween.c src/engine/kinds/until.c src/engine/kinds/wait.c \
	src/engine/motions.c src/engine/motions.h src/engine/owners.c \
	src/engine/pace.c src/engine/polling.c src/engine/queue.c \
	src/engine/queue.h src/engine/skip.c src/engine/support.h \
	src/engine/task.c src/engine/task.h src/engine/tickets.c \
	src/engine/tickets.h src/engine/timers.c src/engine/trees.c \
	src/engine/units.h src/engine/walk.h src/engine/watch.c \
	src/engine/writer.c src/engine/writer.h

lib_LTLIBRARIES += libcueline.la
libcueline_la_SOURCES = $(ENGINE_FILES)
libcueline_la_LDFLAGS = $(LIBRARY_LINK)
libcueline_la_LIBADD = -lm

ENGINE_TESTS = \
	tests/engine/builders.c tests/engine/chaos.c tests/engine/chaos.h \
	tests/engine/describe.c tests/engine/endings.c tests/engine/errors.c tests/engine/input.c \
	tests/engine/inspect.c tests/engine/known_faults.c tests/engine/memory.c \
	tests/engine/model.c tests/engine/model.h tests/engine/pace.c \
	tests/engine/random_trees.c tests/engine/rig.c tests/engine/rig.h \
	tests/engine/step_sizes.c tests/engine/time.c tests/engine/tweens.c

# Built from the sources, since the linker can redirect malloc only within one program.
check_PROGRAMS += tests/check-engine
TESTS += tests/check-engine
tests_check_engine_SOURCES = $(ENGINE_TESTS) $(ENGINE_FILES)
tests_check_engine_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_engine_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_engine_LDADD = tests/liballocator.la $(TEST_LIBS)

# The same tests on the engine as one file.
AMALGAMATION = amalgamation/cueline.c
$(AMALGAMATION): $(ENGINE_FILES) $(pkginclude_HEADERS) src/engine/amalgamate
	$(AM_V_GEN)$(srcdir)/src/engine/amalgamate amalgamation
CLEANFILES += $(AMALGAMATION) amalgamation/cueline.h
EXTRA_DIST += src/engine/amalgamate

check_PROGRAMS += tests/check-amalgamation
TESTS += tests/check-amalgamation
tests_check_amalgamation_SOURCES = $(ENGINE_TESTS)
nodist_tests_check_amalgamation_SOURCES = $(AMALGAMATION)
tests_check_amalgamation_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_amalgamation_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_amalgamation_LDADD = tests/liballocator.la $(TEST_LIBS)

check_PROGRAMS += tests/fuzz-engine
TESTS += tests/fuzz-engine
tests_fuzz_engine_SOURCES = tests/fuzz/engine.c tests/engine/chaos.c
tests_fuzz_engine_LDADD = libcueline.la $(FUZZ_LIBS)

EXTRA_DIST += .clang-format .clang-tidy dev LICENSE tests/project tests/bench/run tests/bench/report.awk \
	tests/bench/engine.c tests/bench/workloads.h tests/bench/peers/tweeny.cpp \
	tests/bench/peers/peers.mjs tests/bench/peers/package.json

bench-programs: all $(BENCHMARKS)
	@echo $(BENCHMARKS) > bench-programs.txt
.PHONY: bench-programs
CLEANFILES += $(BENCHMARKS) bench-programs.txt

# ---- The project as a whole ----

TESTS += tests/project/examples.test tests/project/surface.test
TEST_LOG_DRIVER = $(LOG_DRIVER)
AM_TESTS_ENVIRONMENT = export CC='$(CC)' CFLAGS='$(CFLAGS)' NCURSES_CFLAGS='$(NCURSES_CFLAGS)';
EXTRA_DIST += README.md docs
