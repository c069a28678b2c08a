ACLOCAL_AMFLAGS = -I .autotools

# No fused multiply-add, so that every compiler and processor computes the same bits.
AM_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off -fvisibility=hidden
AM_CPPFLAGS = -I$(srcdir)/include
POSIX_CPPFLAGS = $(AM_CPPFLAGS) -D_GNU_SOURCE
LIBRARY_LINK = -version-info 0:0:0 -no-undefined

pkginclude_HEADERS = include/cueline/cueline.h include/cueline/inspect.h include/cueline/cell.h
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES = tests/libsuite.la
TESTS =
EXTRA_DIST =
CLEANFILES =
EXTRA_PROGRAMS =
BENCHMARKS =
pkgconfig_DATA = cueline.pc cueline-scene.pc cueline-curses.pc cueline-remote.pc

LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/.autotools/tap-driver.sh
TEST_CPPFLAGS = $(POSIX_CPPFLAGS) $(CHECK_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
TEST_LIBS = tests/libsuite.la $(CHECK_LIBS) -lm
tests_libsuite_la_SOURCES = tests/support/suite.c tests/support/suite.h
tests_libsuite_la_CPPFLAGS = $(TEST_CPPFLAGS)

check_LTLIBRARIES += tests/liballocator.la
tests_liballocator_la_SOURCES = tests/support/allocator.c tests/support/allocator.h
WRAP_ALLOCATOR = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free

include mk/engine.mk
include mk/grid.mk
include mk/stage.mk
include mk/inspector.mk
include mk/term.mk
include mk/cli.mk
