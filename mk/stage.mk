# ---- The stage ----

pkginclude_HEADERS += include/cueline/scene.h

STAGE_FILES = \
	src/stage/actor.c src/stage/actor.h src/stage/ask.c src/stage/box.c \
	src/stage/box.h src/stage/camera.c src/stage/camera.h src/stage/cover.c \
	src/stage/cue.c src/stage/cue.h src/stage/files.c src/stage/files.h \
	src/stage/frame.c src/stage/glow.c src/stage/groups.c src/stage/layer.c src/stage/layer.h \
	src/stage/life.c src/stage/lines.c src/stage/lines.h src/stage/list.c \
	src/stage/list.h src/stage/looks.c src/stage/markup.c src/stage/markup.h \
	src/stage/menu.c src/stage/move.c src/stage/overlay.c src/stage/overlay.h \
	src/stage/particles.c src/stage/picture.c src/stage/picture.h src/stage/problems.c \
	src/stage/say.c src/stage/sprite.c src/stage/stage.c src/stage/stage.h \
	src/stage/tag.c src/stage/tag.h \
	src/stage/values.h src/stage/variables.c src/stage/veil.c src/stage/veil.h \
	src/stage/view.c

noinst_LTLIBRARIES += libstage.la
libstage_la_SOURCES = $(STAGE_FILES)

lib_LTLIBRARIES += libcueline-scene.la
libcueline_scene_la_SOURCES =
libcueline_scene_la_LDFLAGS = $(LIBRARY_LINK)
libcueline_scene_la_LIBADD = libstage.la libart.la libgrid.la libcueline.la -lm

# ---- Demos ----
# A module links nothing: it finds Cueline in the program that loads it.

demomoduledir = $(pkglibdir)/demos
demomodule_LTLIBRARIES = demos/aurora.la demos/intro.la demos/launch.la demos/loop.la \
	demos/story.la demos/tour.la
DEMO_LINK = -module -avoid-version -shared
demos_aurora_la_LDFLAGS = $(DEMO_LINK)
demos_intro_la_LDFLAGS = $(DEMO_LINK)
demos_launch_la_LDFLAGS = $(DEMO_LINK)
demos_loop_la_LDFLAGS = $(DEMO_LINK)
demos_story_la_LDFLAGS = $(DEMO_LINK)
demos_tour_la_LDFLAGS = $(DEMO_LINK)

nobase_dist_pkgdata_DATA = $(demomodule_LTLIBRARIES:.la=.c) $(demomodule_LTLIBRARIES:.la=.take) \
	$(DEMO_SCREENS) $(DEMO_ART)
DEMO_SCREENS = \
	demos/aurora.lights.screen demos/intro.below.screen demos/intro.dungeon.screen \
	demos/intro.keeper.screen demos/intro.title.screen demos/launch.farm.screen \
	demos/launch.moon.screen demos/loop.asleep.screen demos/story.bloom.screen \
	demos/story.dialogue.screen demos/tour.queue.screen demos/tour.spawn.screen
DEMO_ART = \
	demos/art/aurora/fox-1.txt demos/art/aurora/fox-2.txt demos/art/aurora/fox-sits.txt \
	demos/art/aurora/fox.txt demos/art/aurora/kit-1.txt demos/art/aurora/kit-2.txt \
	demos/art/aurora/kit-sits.txt demos/art/aurora/sky.txt demos/art/aurora/stars.txt \
	demos/art/aurora/valley.txt demos/art/intro/bolt.txt demos/art/intro/clouds.txt \
	demos/art/intro/crow-1.txt demos/art/intro/crow-2.txt demos/art/intro/crow.txt \
	demos/art/intro/depths.txt demos/art/intro/eyes-narrow.txt demos/art/intro/eyes-open.txt \
	demos/art/intro/gate.txt demos/art/intro/hero-1.txt demos/art/intro/hero-2.txt \
	demos/art/intro/hero-face.txt demos/art/intro/hero.txt demos/art/intro/keeper-face.txt \
	demos/art/intro/keeper.txt demos/art/intro/moon.txt demos/art/intro/peaks.txt \
	demos/art/intro/pines.txt demos/art/intro/road.txt demos/art/intro/sky.txt \
	demos/art/launch/clouds.txt demos/art/launch/earth.txt demos/art/launch/farm.txt \
	demos/art/launch/hen-1.txt demos/art/launch/hen-2.txt demos/art/launch/hen-face.txt \
	demos/art/launch/hen.txt demos/art/launch/moon.txt demos/art/launch/pig-face.txt \
	demos/art/launch/rocket-empty.txt demos/art/launch/rocket-far.txt demos/art/launch/rocket.txt \
	demos/art/launch/sky.txt demos/art/launch/stars.txt

# ---- Tests ----

check_PROGRAMS += tests/check-stage
TESTS += tests/check-stage
tests_check_stage_SOURCES = tests/stage/decisions.c tests/stage/dialogue.c tests/stage/effects.c \
	tests/stage/host.c tests/stage/house.c tests/stage/house.h tests/stage/markup.c \
	tests/stage/motion.c tests/stage/objects.c tests/stage/random_scenes.c \
	 $(ENGINE_FILES)
tests_check_stage_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_stage_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_stage_LDADD = tests/liballocator.la libstage.la libart.la libgrid.la $(TEST_LIBS)

check_PROGRAMS += tests/fuzz-markup
TESTS += tests/fuzz-markup
tests_fuzz_markup_SOURCES = tests/fuzz/markup.c
tests_fuzz_markup_LDADD = libcueline-scene.la libcueline.la $(FUZZ_LIBS)
EXTRA_DIST += tests/fuzz/markup.dict

EXTRA_PROGRAMS += tests/bench/stage
BENCHMARKS += tests/bench/stage
tests_bench_stage_SOURCES = tests/bench/stage.c tests/bench/median.h demos/intro.c
tests_bench_stage_CPPFLAGS = $(POSIX_CPPFLAGS) -DCQ_SCENE_NAME=intro \
	-DDEMO_FOLDER='"$(abs_srcdir)/demos"'
tests_bench_stage_LDADD = libcueline-scene.la libcueline.la
