noinst_LTLIBRARIES += libgrid.la
libgrid_la_SOURCES = src/grid/ascii.c src/grid/ascii.h src/grid/color.c src/grid/color.h \
	src/grid/grid.c src/grid/grid.h src/grid/sgr.c src/grid/sgr.h src/grid/text.c src/grid/text.h \
	src/grid/wrap.c
libgrid_la_CPPFLAGS = $(AM_CPPFLAGS) $(UTF8PROC_CFLAGS)
libgrid_la_LIBADD = $(UTF8PROC_LIBS)
