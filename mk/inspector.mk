# The feed, cueline-remote, the inspector and cueline attach.

noinst_LTLIBRARIES += libfeed.la libinspector.la
libfeed_la_SOURCES = \
	src/remote/breakpoints.c src/remote/breakpoints.h src/remote/feed.c src/remote/feed.h \
	src/remote/idset.c src/remote/idset.h src/remote/records.c src/remote/records.h \
	src/remote/wire.c src/remote/wire.h

lib_LTLIBRARIES += libcueline-remote.la
pkginclude_HEADERS += include/cueline/remote.h
libcueline_remote_la_SOURCES = \
	src/remote/listener.c src/remote/listener.h src/remote/remote.c src/remote/viewer.c \
	src/remote/viewer.h
libcueline_remote_la_CPPFLAGS = $(POSIX_CPPFLAGS)
libcueline_remote_la_LDFLAGS = $(LIBRARY_LINK)
libcueline_remote_la_LIBADD = libfeed.la libcueline.la

libinspector_la_SOURCES = \
	src/inspector/actions.c src/inspector/breakpoints.c src/inspector/canvas.c \
	src/inspector/canvas.h src/inspector/draw.c src/inspector/fields.c src/inspector/fields.h \
	src/inspector/footer.c src/inspector/help_panel.c src/inspector/history.c \
	src/inspector/history.h src/inspector/index.c src/inspector/index.h \
	src/inspector/inspector.c src/inspector/inspector.h src/inspector/keys.c \
	src/inspector/keys.h src/inspector/labels.c src/inspector/layout.c src/inspector/model.c \
	src/inspector/model.h src/inspector/mouse.c src/inspector/print.c src/inspector/records.c \
	src/inspector/rows.c src/inspector/search.c src/inspector/source.c \
	src/inspector/source_panel.c src/inspector/tasks_panel.c src/inspector/text_panels.c \
	src/inspector/timeline_panel.c src/inspector/tree.c src/inspector/tree.h \
	src/inspector/view.h src/inspector/waits_panel.c src/inspector/words.c \
	src/inspector/words.h
libinspector_la_CPPFLAGS = $(POSIX_CPPFLAGS)
libinspector_la_LIBADD = -lm

ATTACH_FILES = src/cli/attach.c src/cli/link.c src/cli/link.h
INSPECTOR_LINK = libinspector.la libfeed.la

noinst_PROGRAMS += demos/games/vault
demos_games_vault_SOURCES = demos/games/vault.c
demos_games_vault_CPPFLAGS = $(POSIX_CPPFLAGS) $(NCURSES_CFLAGS)
demos_games_vault_LDADD = libcueline-remote.la libcueline.la $(NCURSES_LIBS) -lm

if HAVE_CHECK
check_PROGRAMS += tests/check-inspector tests/check-remote
TESTS += tests/check-inspector tests/check-remote
endif
tests_check_inspector_SOURCES = tests/inspector/control.c tests/inspector/memory.c \
	tests/inspector/panels.c tests/inspector/rig.c tests/inspector/rig.h \
	tests/inspector/stream.c tests/inspector/tree.c
tests_check_inspector_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_inspector_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_inspector_LDADD = tests/liballocator.la $(INSPECTOR_LINK) libgrid.la libcueline.la tests/libcommand.la \
	$(TEST_LIBS)
tests_check_remote_SOURCES = tests/remote/attach.c tests/remote/host.c tests/remote/host.h \
	tests/remote/socket.c tests/remote/viewers.c
tests_check_remote_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_remote_LDADD = libcueline-remote.la libcueline.la tests/libcommand.la \
	tests/libtmux.la $(TEST_LIBS)

check_PROGRAMS += tests/fuzz-stream tests/fuzz-requests
TESTS += tests/fuzz-stream tests/fuzz-requests
tests_fuzz_stream_SOURCES = tests/fuzz/stream.c
tests_fuzz_stream_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_stream_LDADD = libinspector.la libgrid.la $(FUZZ_LIBS)
EXTRA_DIST += tests/fuzz/stream.dict
tests_fuzz_requests_SOURCES = tests/fuzz/requests.c
tests_fuzz_requests_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_requests_LDADD = libcueline-remote.la libcueline.la $(FUZZ_LIBS)

EXTRA_PROGRAMS += tests/bench/inspector tests/bench/remote
BENCHMARKS += tests/bench/inspector tests/bench/remote
tests_bench_inspector_SOURCES = tests/bench/inspector.c tests/bench/median.h
tests_bench_inspector_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_bench_inspector_LDADD = $(INSPECTOR_LINK) libgrid.la libcueline.la
tests_bench_remote_SOURCES = tests/bench/remote.c tests/bench/median.h
tests_bench_remote_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_bench_remote_LDADD = libcueline-remote.la libcueline.la
