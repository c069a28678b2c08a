pkginclude_HEADERS += include/cueline/scene.h
