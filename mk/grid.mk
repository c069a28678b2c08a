noinst_LTLIBRARIES += libgrid.la
libgrid_la_SOURCES = src/grid/ascii.c src/grid/ascii.h src/grid/color.c src/grid/color.h \
	src/grid/grid.c src/grid/grid.h src/grid/sgr.c src/grid/sgr.h src/grid/text.c src/grid/text.h \
	src/grid/wrap.c
libgrid_la_CPPFLAGS = $(AM_CPPFLAGS) $(UTF8PROC_CFLAGS)
libgrid_la_LIBADD = $(UTF8PROC_LIBS)

noinst_LTLIBRARIES += libart.la
libart_la_SOURCES = src/art/art.c src/art/art.h src/art/banner.c src/art/bitmaps.c \
	src/art/bitmaps.h src/art/built_in.c src/art/codepage.c src/art/encoding.c src/art/encoding.h \
	src/art/escape.c src/art/escape.h src/art/figfont.c src/art/figfont.h src/art/font.c \
	src/art/font.h src/art/inflate.c src/art/reading.c src/art/reading.h src/art/text_file.c \
	src/art/typist.c src/art/typist.h src/art/xp.c
libart_la_CPPFLAGS = $(POSIX_CPPFLAGS) $(ZLIB_CFLAGS)
libart_la_LIBADD = $(ZLIB_LIBS)

noinst_LTLIBRARIES += libexport.la
libexport_la_SOURCES = src/export/cast.c src/export/format.h src/export/json.c src/export/json.h \
	src/export/movie.c src/export/movie.h src/export/output.c src/export/output.h \
	src/export/trace.c src/export/trace.h
libexport_la_CPPFLAGS = $(POSIX_CPPFLAGS) $(JANSSON_CFLAGS) $(GIF_CFLAGS)
libexport_la_LIBADD = $(JANSSON_LIBS) $(GIF_LIBS) -lm
if HAVE_GIF
libexport_la_SOURCES += src/export/gif.c src/export/glyph.c src/export/glyph.h \
	src/export/painter.c src/export/painter.h src/export/palette.c src/export/palette.h \
	src/export/shapes.c src/export/tile.h src/export/typeface.c src/export/typeface.h
endif

check_PROGRAMS += tests/check-grid tests/check-art tests/check-export
TESTS += tests/check-grid tests/check-art tests/check-export
tests_check_grid_SOURCES = tests/grid/color.c tests/grid/grid.c tests/grid/text.c \
	tests/support/cells.h
tests_check_grid_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_grid_LDADD = libgrid.la $(TEST_LIBS)
tests_check_art_SOURCES = tests/art/ans.c tests/art/figlet.c tests/art/font.c tests/art/gzip.h \
	tests/art/limits.c tests/art/memory.c tests/art/samples.c tests/art/samples.h tests/art/text.c \
	tests/art/xp.c
tests_check_art_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_art_CPPFLAGS = $(TEST_CPPFLAGS) $(ZLIB_CFLAGS)
tests_check_art_LDADD = tests/liballocator.la libart.la libgrid.la tests/libcommand.la $(TEST_LIBS)
tests_check_export_SOURCES = tests/export/cast.c tests/export/filming.h tests/export/output.c
tests_check_export_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_export_LDADD = libexport.la libgrid.la tests/libcommand.la tests/libtmux.la $(TEST_LIBS)
if HAVE_GIF
tests_check_export_SOURCES += tests/export/gif.c tests/export/viewer.c tests/export/viewer.h
endif

# The main of a fuzz target replays its corpus. tests/fuzz/run puts libFuzzer in its place.
FUZZ_LIBS = tests/libreplay.la
check_LTLIBRARIES += tests/libreplay.la
tests_libreplay_la_SOURCES = tests/fuzz/fuzz.h tests/fuzz/replay.c
tests_libreplay_la_CPPFLAGS = $(TEST_CPPFLAGS)
EXTRA_DIST += tests/fuzz/run tests/fuzz/corpus

ART_FUZZERS = tests/fuzz-text tests/fuzz-ans tests/fuzz-xp tests/fuzz-font
check_PROGRAMS += $(ART_FUZZERS)
TESTS += $(ART_FUZZERS)
tests_fuzz_text_SOURCES = tests/fuzz/text.c tests/fuzz/sound_art.h
tests_fuzz_text_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_text_LDADD = libart.la libgrid.la $(FUZZ_LIBS)
tests_fuzz_ans_SOURCES = tests/fuzz/ans.c
tests_fuzz_ans_LDADD = libart.la libgrid.la $(FUZZ_LIBS)
tests_fuzz_xp_SOURCES = tests/fuzz/xp.c tests/art/gzip.h
tests_fuzz_xp_CPPFLAGS = $(AM_CPPFLAGS) $(ZLIB_CFLAGS)
tests_fuzz_xp_LDADD = libart.la libgrid.la $(FUZZ_LIBS)
tests_fuzz_font_SOURCES = tests/fuzz/font.c
tests_fuzz_font_LDADD = libart.la libgrid.la $(FUZZ_LIBS)
