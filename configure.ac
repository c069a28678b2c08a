AC_PREREQ([2.69])
AC_INIT([Cueline], [1.0.0], [], [cueline])
AC_CONFIG_SRCDIR([include/cueline/cueline.h])
AC_CONFIG_AUX_DIR([.autotools])
AC_CONFIG_MACRO_DIRS([.autotools])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
LT_INIT
AS_IF([test "$enable_shared" != yes],
  [AC_MSG_ERROR([Cueline needs shared libraries, since the player loads each scene as one.
Leave out --disable-shared: static libraries are built as well.])])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

PKG_CHECK_MODULES([NCURSES], [ncursesw >= 6.1])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc])
PKG_CHECK_MODULES([ZLIB], [zlib])
PKG_CHECK_MODULES([PNG], [libpng >= 1.6])
PKG_CHECK_MODULES([JANSSON], [jansson])

PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
# Only the tests use ICU, as the judge of line breaks.
PKG_CHECK_MODULES([ICU], [icu-uc], [have_icu=yes], [have_icu=no])
AM_CONDITIONAL([HAVE_ICU], [test "$have_icu" = yes])

saved_LIBS=$LIBS
AC_SEARCH_LIBS([dlopen], [dl], [DL_LIBS=$LIBS], [AC_MSG_ERROR([scenes need dlopen])])
AC_SUBST([DL_LIBS])
LIBS=$saved_LIBS
AC_SEARCH_LIBS([pthread_create], [pthread], [THREAD_LIBS=$LIBS],
  [AC_MSG_ERROR([the player needs POSIX threads])])
AC_SUBST([THREAD_LIBS])
LIBS=$saved_LIBS

AC_ARG_ENABLE([posix-only],
  [AS_HELP_STRING([--enable-posix-only], [use no call that only Linux has, as on other systems])])
AS_IF([test "$enable_posix_only" = yes],
  [AC_DEFINE([CQ_POSIX_ONLY], [1], [The POSIX fallbacks are used on Linux too.])])

AC_ARG_WITH([gif],
  [AS_HELP_STRING([--without-gif], [leave out GIF export (cgif, FreeType, fontconfig)])],
  [], [with_gif=auto])
have_gif=no
AS_IF([test "$with_gif" != no],
  [PKG_CHECK_MODULES([GIF], [cgif freetype2 fontconfig], [have_gif=yes],
    [AS_IF([test "$with_gif" = yes], [AC_MSG_ERROR([$GIF_PKG_ERRORS])])])])
AS_IF([test "$have_gif" = yes], [AC_DEFINE([HAVE_GIF], [1], [GIF export is built.])])
AM_CONDITIONAL([HAVE_GIF], [test "$have_gif" = yes])

# Only their headers are used here: the program loads both libraries at the first sound.
AC_ARG_WITH([sound],
  [AS_HELP_STRING([--without-sound], [leave out playing and exporting sound (OpenAL, libsndfile)])],
  [], [with_sound=auto])
have_sound=no
AS_IF([test "$with_sound" != no],
  [PKG_CHECK_MODULES([SOUND], [openal sndfile], [have_sound=yes],
    [AS_IF([test "$with_sound" = yes], [AC_MSG_ERROR([$SOUND_PKG_ERRORS])])])])
AS_IF([test "$have_sound" = yes], [AC_DEFINE([HAVE_SOUND], [1], [Sound is played and exported.])])

AC_ARG_WITH([sdl],
  [AS_HELP_STRING([--without-sdl], [leave out the SDL2 example game (SDL2, SDL2_ttf, fontconfig)])],
  [], [with_sdl=auto])
have_sdl=no
AS_IF([test "$with_sdl" != no],
  [PKG_CHECK_MODULES([SDL], [sdl2 SDL2_ttf fontconfig], [have_sdl=yes],
    [AS_IF([test "$with_sdl" = yes], [AC_MSG_ERROR([$SDL_PKG_ERRORS])])])])
AM_CONDITIONAL([HAVE_SDL], [test "$have_sdl" = yes])

AC_CONFIG_FILES([Makefile
  cueline.pc:src/engine/cueline.pc.in
  cueline-scene.pc:src/stage/cueline-scene.pc.in
  cueline-script.pc:src/script/cueline-script.pc.in
  cueline-curses.pc:src/term/cueline-curses.pc.in
  cueline-remote.pc:src/remote/cueline-remote.pc.in])
AC_OUTPUT
AC_MSG_NOTICE([GIF export: $have_gif; sound: $have_sound; SDL2 example: $have_sdl; tests: $have_check])
