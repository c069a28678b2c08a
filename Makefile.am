ACLOCAL_AMFLAGS = -I .autotools

# No fused multiply-add, so that every compiler and processor computes the same bits.
AM_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off -fvisibility=hidden
AM_CPPFLAGS = -I$(srcdir)/include
POSIX_CPPFLAGS = $(AM_CPPFLAGS) -D_GNU_SOURCE
CURSES_CPPFLAGS = $(POSIX_CPPFLAGS) $(NCURSES_CFLAGS) -DNCURSES_WIDECHAR=1

# ---- What is installed ----

pkginclude_HEADERS = include/cueline/cell.h include/cueline/cueline.h include/cueline/cueline.hpp \
	include/cueline/curses.h include/cueline/inspect.h include/cueline/remote.h \
	include/cueline/scene.h include/cueline/script.h
pkgconfig_DATA = cueline.pc cueline-scene.pc cueline-script.pc cueline-curses.pc cueline-remote.pc
cmakedir = $(libdir)/cmake/Cueline
cmake_DATA = cueline-config.cmake cueline-config-version.cmake
dist_doc_DATA = docs/translation.md docs/yarn.md docs/architecture.md docs/art.md docs/building.md \
	docs/debugger.md docs/embedding.md docs/engine.md docs/export.md docs/first-scene.md \
	docs/first-script.md docs/stories.md docs/limits.md docs/performance.md docs/remote.md \
	docs/check.md \
	docs/stage.md docs/takes.md docs/terminals.md docs/scripts.md docs/saves.md \
	docs/languages.md docs/sound.md docs/visitors.md docs/staging.md
dist_man1_MANS = docs/cueline.1
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = src/cli/completion/cueline

# Not made by configure, which would leave ${prefix} in the folders.
$(cmake_DATA): Makefile src/cueline-config.cmake.in src/cueline-config-version.cmake.in
	$(AM_V_GEN)sed -e 's|[@]libdir@|$(libdir)|' -e 's|[@]includedir@|$(includedir)|' \
		$(srcdir)/src/$@.in | ./config.status --file=- >$@

# Each after those that it needs, which is the order in which they are installed.
lib_LTLIBRARIES = libcueline.la libcueline-scene.la libcueline-script.la libcueline-curses.la \
	libcueline-remote.la
LIBRARY_LINK = -version-info 1:0:1 -no-undefined

ENGINE_FILES = src/engine/adopt.c src/engine/agenda.c src/engine/allocator.h src/engine/backdate.c \
	src/engine/dump.c src/engine/easing.c src/engine/endings.c src/engine/events.c \
	src/engine/forget.c src/engine/heap.c src/engine/heap.h src/engine/ids.c \
	src/engine/input.c src/engine/inspect.c src/engine/inspect.h src/engine/keys.c \
	src/engine/kinds/branch.c src/engine/kinds/call.c src/engine/kinds/condition.h \
	src/engine/kinds/custom.c src/engine/kinds/delay.c src/engine/kinds/groups.c \
	src/engine/kinds/lazy.c src/engine/kinds/loops.c src/engine/kinds/tween.c \
	src/engine/kinds/tween_builders.c src/engine/kinds/tween_inspection.c \
	src/engine/kinds/until.c src/engine/kinds/wait.c src/engine/marks.c src/engine/motions.c \
	src/engine/motions.h src/engine/pace.c src/engine/pending.c src/engine/polling.c \
	src/engine/queue.c src/engine/queue.h src/engine/skip.c src/engine/spares.h \
	src/engine/support.h src/engine/targets.c src/engine/targets.h src/engine/task.c \
	src/engine/task.h src/engine/tickets.c src/engine/tickets.h src/engine/timers.c \
	src/engine/trees.c src/engine/trees.h src/engine/tweens.h src/engine/units.h \
	src/engine/uses.c src/engine/uses.h src/engine/values.c src/engine/walk.h \
	src/engine/watch.c src/engine/writer.c src/engine/writer.h

libcueline_la_SOURCES = $(ENGINE_FILES)
libcueline_la_LDFLAGS = $(LIBRARY_LINK)
libcueline_la_LIBADD = -lm

libcueline_scene_la_SOURCES =
libcueline_scene_la_LDFLAGS = $(LIBRARY_LINK)
libcueline_scene_la_LIBADD = libstage.la libart.la libgrid.la libcueline.la -lm

libcueline_script_la_SOURCES =
libcueline_script_la_LDFLAGS = -version-info 0:0:0 -no-undefined
libcueline_script_la_LIBADD = libscript.la libyarn.la libgrid.la libcueline-scene.la libcueline.la

libcueline_curses_la_SOURCES = src/term/host.c src/term/window.c src/term/window.h
libcueline_curses_la_CPPFLAGS = $(CURSES_CPPFLAGS)
libcueline_curses_la_LDFLAGS = $(LIBRARY_LINK)
libcueline_curses_la_LIBADD = libpaint.la libgrid.la libcueline-scene.la

libcueline_remote_la_SOURCES = src/remote/listener.c src/remote/listener.h src/remote/remote.c \
	src/remote/sockets.h src/remote/viewer.c src/remote/viewer.h src/remote/wakeup.c \
	src/remote/wakeup.h
libcueline_remote_la_CPPFLAGS = $(POSIX_CPPFLAGS)
libcueline_remote_la_LDFLAGS = $(LIBRARY_LINK)
libcueline_remote_la_LIBADD = libfeed.la libcueline.la $(THREAD_LIBS)

bin_PROGRAMS = cueline
cueline_SOURCES = src/check/drawing.c src/check/drawing.h \
	src/check/driver.c src/check/driver.h src/check/exploration.h \
	src/check/hash_table.c src/check/hash_table.h src/check/offer.c src/check/offer.h \
	src/check/play_take.c src/check/plays.c src/check/plays.h src/check/record.c \
	src/check/record.h src/check/routes.c src/check/routes.h src/check/scene_graph.c \
	src/check/scene_memory.c src/check/scene_memory.h src/check/scene_tasks.c \
	src/check/scene_tasks.h src/check/verdict.c src/check/coverage.c \
	src/check/coverage.h src/check/search.c src/check/search.h src/cli/attach.c \
	src/check/findings.c src/check/findings.h src/check/graph.c src/check/graph.h \
	src/check/names.c src/check/names.h src/check/take_cover.c src/check/take_cover.h \
	src/cli/check_files.c src/cli/check_files.h src/cli/from.c src/cli/from.h \
	src/cli/build.c src/cli/check.c src/cli/dialogue_probe.c src/cli/dialogue_probe.h \
	src/cli/events.c src/cli/events.h src/cli/export.c src/cli/headless.c src/cli/headless.h \
	src/cli/main.c src/cli/menu.c src/cli/new.c src/cli/options.c src/cli/options.h \
	src/cli/plain.c src/cli/plain.h src/cli/play.c src/cli/play.h src/cli/progress.c \
	src/cli/progress.h src/cli/shot.c src/cli/test.c src/cli/trace.c src/cli/transcript.c \
	src/cli/translate.c src/cli/trial.c src/cli/trial.h src/cli/visit.c src/cli/visit.h \
	src/cli/write.h src/player/backlog.c src/player/demo_menu.c src/player/demo_menu.h \
	src/player/link.c src/player/link.h src/player/panel.c src/player/panel.h \
	src/player/pause.c src/player/pause.h src/player/picture.c src/player/picture.h \
	src/player/place.c src/player/place.h src/player/player.c src/player/player.h \
	src/player/poster.c src/player/poster.h src/player/reload.c src/player/reload.h \
	src/player/saves.c src/player/saves.h src/player/skipper.c src/player/skipper.h \
	src/player/slot_menu.c src/player/slot_menu.h src/player/timestep.c src/player/timestep.h \
	src/player/transport.c src/player/transport.h src/player/view.c src/player/view.h \
	src/player/viewer.c src/player/viewer.h src/script/buffer.c src/script/csv.c \
	src/script/translation_caption.c src/script/translation_file.c \
	src/script/translation_lock.c src/script/translation_tags.c \
	src/script/translation_update.c src/script/translation_write.h
cueline_SOURCES += src/check/saves.c src/check/saves.h src/check/script/check.c \
	src/check/script/check.h src/check/script/cover.c src/check/script/distances.c \
	src/check/script/effects.c src/check/script/effects.h src/check/script/expressions.c \
	src/check/script/expressions.h src/check/script/inputs.c src/check/script/liveness.c \
	src/check/script/machine.c src/check/script/machine.h src/check/script/model.c \
	src/check/script/model.h src/check/script/node_graph.c src/check/script/numbers.c \
	src/check/script/numbers.h src/check/script/perform.c src/check/script/plays.c \
	src/check/script/rehearsal.c src/check/script/rehearsal.h src/check/script/samples.c \
	src/check/script/sharing.c src/check/script/slips.c src/check/script/space.c \
	src/check/script/space.h src/check/script/stage_probe.c src/check/script/stage_probe.h \
	src/check/script/state.c src/check/script/survey.h src/check/script/translations.c \
	src/check/script/unreached.c src/check/script/walk.c src/check/script/walk.h
cueline_SOURCES += src/cli/export_wav.c src/cli/export_wav.h src/player/captions.c \
	src/player/captions.h src/player/soundtrack.c src/player/soundtrack.h
cueline_SOURCES += $(DRAFT_FILES) src/player/pane_input.c src/player/pane_input.h \
	src/player/staging/object_list.c src/player/staging/object_list.h \
	src/player/staging/preview.c src/player/staging/preview.h src/player/staging/staging.c \
	src/player/staging/staging.h
DRAFT_FILES = src/player/staging/calls.c src/player/staging/calls.h src/player/staging/change.c \
	src/player/staging/change.h src/player/staging/draft.c src/player/staging/draft.h \
	src/player/staging/draft_lines.c src/player/staging/numbers.c src/player/staging/syntax.c
cueline_SOURCES += src/cli/script_search.c src/cli/script_search.h
cueline_CPPFLAGS = $(POSIX_CPPFLAGS)
cueline_LDADD = libsound.la libterm.la libexport.la $(SESSION_LINK)

# ---- The folders that those are made of ----

noinst_LTLIBRARIES = libscript.la libyarn.la libbase.la libgrid.la libart.la libexport.la \
	libstage.la libfeed.la libinspector.la libpaint.la libterm.la libplayback.la libsession.la \
	libsound.la

libbase_la_SOURCES = src/base/array.c src/base/array.h src/base/buffer.c src/base/buffer.h \
	src/base/clock.c src/base/clock.h src/base/file.c src/base/file.h src/base/filename.c \
	src/base/filename.h src/base/hash.h src/base/notifier.c src/base/notifier.h \
	src/base/system.c src/base/system.h src/base/system_descriptors.c \
	src/base/system_module.c \
	src/base/system_process.c src/base/ticks.c src/base/ticks.h src/base/watch.c \
	src/base/watch.h
libbase_la_CPPFLAGS = $(POSIX_CPPFLAGS)
libbase_la_LIBADD = $(THREAD_LIBS) -lm

libgrid_la_SOURCES = src/grid/ascii.c src/grid/ascii.h src/grid/chain.c src/grid/chain.h \
	src/grid/codepage.c src/grid/color.c src/grid/color.h src/grid/encoding.c \
	src/grid/encoding.h src/grid/grid.c src/grid/grid.h src/grid/sgr.c src/grid/sgr.h \
	src/grid/typos.c src/grid/typos.h \
	src/grid/table.c src/grid/table.h src/grid/text.c src/grid/text.h src/grid/wrap.c \
	src/grid/line_break.c src/grid/line_break.h src/grid/sentence.c src/grid/sentence.h \
	src/grid/spelling.c src/grid/unicode.c src/grid/unicode.h src/grid/unicode_table.h
libgrid_la_CPPFLAGS = $(AM_CPPFLAGS) $(UTF8PROC_CFLAGS)
libgrid_la_LIBADD = $(UTF8PROC_LIBS)

libart_la_SOURCES = src/art/ansi.c src/art/ansi.h src/art/art.c src/art/art.h \
	src/art/aseprite.c src/art/aseprite.h src/art/aseprite_blend.c src/art/aseprite_draw.c \
	src/art/aseprite_palette.c src/art/aseprite_tags.c \
	src/art/banner.c src/art/bitmaps.c src/art/bitmaps.h \
	src/art/built_in.c src/art/disk.c src/art/escape.c src/art/escape.h src/art/figfont.c \
	src/art/figfont.h src/art/file.c src/art/file.h src/art/font.c src/art/font.h \
	src/art/frames.c src/art/frames.h src/art/inflate.c src/art/mirror.c src/art/png.c \
	src/art/span.h src/art/sprite_sheet.c src/art/surface.c src/art/surface.h \
	src/art/text_file.c src/art/to_utf8.c src/art/xp.c
libart_la_CPPFLAGS = $(AM_CPPFLAGS) $(PNG_CFLAGS) $(ZLIB_CFLAGS)
libart_la_LIBADD = $(PNG_LIBS) $(ZLIB_LIBS) -lm

libstage_la_SOURCES = src/stage/appearance.c src/stage/array.c src/stage/array.h src/stage/ask.c \
	src/stage/backlog.c src/stage/box.c src/stage/box.h src/stage/box_info.c \
	src/stage/box_layout.c src/stage/box_text.c src/stage/box_text.h src/stage/camera.c \
	src/stage/camera.h src/stage/clear.c src/stage/cover.c src/stage/fields.c \
	src/stage/fields.h src/stage/files.c src/stage/files.h src/stage/glow.c src/stage/groups.c \
	src/stage/layer.c src/stage/layer.h src/stage/layer_task.c src/stage/layer_task.h \
	src/stage/menu.c src/stage/move.c src/stage/object.c src/stage/object.h \
	src/stage/object_art.c src/stage/object_draw.c src/stage/object_info.c \
	src/stage/pose.c src/stage/poser.c src/stage/poser.h \
	src/stage/object_names.c src/stage/paint.c src/stage/particles.c src/stage/picture.c \
	src/stage/picture.h src/stage/placement.c src/stage/problems.c src/stage/restore.c \
	src/stage/resume.c src/stage/resume.h src/stage/rich_text.c src/stage/rich_text.h \
	src/stage/save.c src/stage/say.c src/stage/snapshot.c src/stage/snapshot.h \
	src/stage/sound.c src/stage/sound.h src/stage/sound_file.c src/stage/sound_file.h \
	src/stage/slips.c src/stage/slips.h \
	src/stage/spawn.c src/stage/speakers.c src/stage/stage.c src/stage/stage.h src/stage/tag.c \
	src/stage/tag.h src/stage/task.c src/stage/task.h src/stage/transition.c \
	src/stage/transition.h src/stage/values.h src/stage/variable_tasks.c src/stage/variables.c \
	src/stage/view.c

libyarn_la_SOURCES = src/yarn/blocks.c src/yarn/builtins.c src/yarn/compile.c src/yarn/compiler.h \
	src/yarn/diagnostics.c src/yarn/diagnostics.h src/yarn/evaluate.c src/yarn/expression.c \
	src/yarn/expression.h src/yarn/format.c src/yarn/guess.c src/yarn/layout.c src/yarn/link.c \
	src/yarn/markup.c src/yarn/memory.c src/yarn/memory.h src/yarn/plural.c src/yarn/program.c \
	src/yarn/program.h src/yarn/read.h src/yarn/read_declarations.c src/yarn/read_nodes.c \
	src/yarn/read_statements.c src/yarn/read_text.c src/yarn/saliency.c src/yarn/step.c \
	src/yarn/story.c src/yarn/story.h src/yarn/template.c src/yarn/template.h src/yarn/types.c \
	src/yarn/value.c src/yarn/value.h src/yarn/variables.c src/yarn/yarn.h
libyarn_la_LIBADD = -lm

libscript_la_SOURCES = src/script/arguments.c src/script/bookmark.c src/script/bookmark.h \
	src/script/buffer.c src/script/buffer.h src/script/commands.c src/script/commands.h \
	src/script/csv.c src/script/csv.h src/script/definitions.h src/script/definitions_read.c \
	src/script/definitions_write.c src/script/dialogue.c src/script/folder.c \
	src/script/folder.h src/script/host.c src/script/host.h src/script/jobs.c \
	src/script/jobs.h src/script/live.c src/script/live.h src/script/load.c src/script/names.c \
	src/script/names.h src/script/node.c src/script/node.h src/script/outline.c \
	src/script/outline.h src/script/parameters.c src/script/parameters.h src/script/perform.c \
	src/script/perform.h src/script/program.h src/script/project.c src/script/project.h \
	src/script/restore.c src/script/restore_run.c src/script/restore_run.h src/script/run.c \
	src/script/run.h src/script/save.c src/script/save_text.c src/script/save_text.h \
	src/script/step.c src/script/text.c src/script/text.h src/script/thread.c \
	src/script/thread.h src/script/translation.c src/script/translation.h \
	src/script/translation_caption.c src/script/translation_dialogue.c \
	src/script/translation_file.c src/script/translation_file.h \
	src/script/translation_lock.c src/script/variables.c src/script/variables.h
libscript_la_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
libscript_la_LIBADD = $(JANSSON_LIBS) -lm

libpaint_la_SOURCES = src/term/ink.c src/term/ink.h src/term/paint.c src/term/paint.h \
	src/term/pairs.c src/term/pairs.h
libpaint_la_CPPFLAGS = $(CURSES_CPPFLAGS)
libpaint_la_LIBADD = $(NCURSES_LIBS)

libterm_la_SOURCES = src/term/flow.c src/term/flow.h src/term/input.h src/term/keys.c \
	src/term/keys.h src/term/layout.c src/term/layout.h src/term/pens.c src/term/pens.h \
	src/term/reader.c src/term/reader.h src/term/screen.c src/term/screen.h \
	src/term/shorten.c src/term/shorten.h src/term/signals.c src/term/signals.h \
	src/term/strokes.c src/term/strokes.h src/term/term.c src/term/term.h \
	src/term/terminfo.c src/term/terminfo.h src/term/tty.c src/term/tty.h src/term/writer.c \
	src/term/writer.h
libterm_la_CPPFLAGS = $(CURSES_CPPFLAGS)
libterm_la_LIBADD = libpaint.la -lm

libfeed_la_SOURCES = src/remote/breakpoints.c src/remote/breakpoints.h src/remote/feed.c \
	src/remote/feed.h src/remote/idset.c src/remote/idset.h src/remote/records.c \
	src/remote/records.h src/remote/walk.h src/remote/wire.c src/remote/wire.h

libplayback_la_SOURCES = src/playback/cursor.c src/playback/cursor.h src/playback/goal.c \
	src/playback/goal.h src/playback/plan.c src/playback/plan.h src/playback/playback.c \
	src/playback/playback.h src/playback/recorder.c src/playback/recorder.h \
	src/runner/child/address.c src/runner/child/address.h src/runner/child/autoplay.c \
	src/runner/child/await.c src/runner/child/child.c src/runner/child/guard.c \
	src/runner/child/guard.h src/runner/child/identity.c src/runner/child/lists.c \
	src/runner/child/objects.c src/runner/objects.h \
	src/runner/child/outbox.c src/runner/child/outbox.h src/runner/child/reading.c \
	src/runner/child/report.c src/runner/child/scene.h src/runner/child/text_search.c \
	src/runner/compile.c src/runner/compile.h src/runner/fault.h src/runner/module.c \
	src/runner/module.h src/runner/probe.h src/runner/process.c src/runner/process.h \
	src/runner/process_group.h src/runner/request.h src/runner/runner.c src/runner/runner.h \
	src/runner/scene_files.c src/runner/scene_files.h src/runner/wire.h src/runner/wording.c \
	src/runner/wording.h src/take/input.h src/take/journal.c src/take/journal.h \
	src/take/keys.c src/take/parse.c src/take/read_lines.c src/take/read_lines.h \
	src/take/save.c src/take/save.h src/take/screen.c src/take/screen.h src/take/slots.c \
	src/take/slots.h src/take/store.c src/take/store.h src/take/take.c src/take/take.h \
	src/take/visitors.c src/take/visitors.h src/take/words.c src/take/words.h src/take/write.c
libplayback_la_SOURCES += src/runner/child/sounds.c src/runner/sound_probe.c \
	src/runner/sound_probe.h
libplayback_la_CPPFLAGS = $(POSIX_CPPFLAGS)
libplayback_la_LIBADD = $(DL_LIBS) -lm

libinspector_la_SOURCES = src/inspector/actions.c src/inspector/breakpoints.c \
	src/inspector/canvas.c src/inspector/canvas.h src/inspector/draw.c src/inspector/fields.c \
	src/inspector/fields.h src/inspector/footer.c src/inspector/help_panel.c \
	src/inspector/index.c src/inspector/index.h src/inspector/inspector.c \
	src/inspector/inspector.h src/inspector/keys.c src/inspector/keys.h src/inspector/labels.c \
	src/inspector/layout.c src/inspector/model.c src/inspector/model.h src/inspector/mouse.c \
	src/inspector/past.c src/inspector/past.h src/inspector/print.c src/inspector/records.c \
	src/inspector/rows.c src/inspector/search.c src/inspector/source.c \
	src/inspector/source_panel.c src/inspector/tasks_panel.c src/inspector/text_panels.c \
	src/inspector/timeline_panel.c src/inspector/tree.c src/inspector/tree.h \
	src/inspector/view.h src/inspector/waits_panel.c src/inspector/words.c \
	src/inspector/words.h src/inspector/wrap.c src/inspector/grips.c src/inspector/objects.c \
	src/inspector/objects_panel.c src/inspector/stage_marks.c src/inspector/staging.h
libinspector_la_CPPFLAGS = $(POSIX_CPPFLAGS)
libinspector_la_LIBADD = -lm

libexport_la_SOURCES = src/export/cast.c src/export/format.h src/export/json.c src/export/json.h \
	src/export/movie.c src/export/movie.h src/export/output.c src/export/output.h \
	src/export/safe_text.h src/export/trace.c src/export/trace.h src/export/transcript.c \
	src/export/transcript.h
libexport_la_CPPFLAGS = $(POSIX_CPPFLAGS) $(JANSSON_CFLAGS) $(GIF_CFLAGS)
libexport_la_LIBADD = $(JANSSON_LIBS) $(GIF_LIBS) -lm
if HAVE_GIF
libexport_la_SOURCES += src/export/gif.c src/export/glyph.c src/export/glyph.h \
	src/export/palette.c src/export/palette.h src/export/raster.c src/export/raster.h \
	src/export/shapes.c src/export/tile.h src/export/typeface.c src/export/typeface.h
endif

libsound_la_SOURCES = src/sound/device.c src/sound/device.h src/sound/library.c \
	src/sound/library.h src/sound/mix.c src/sound/mix.h src/sound/process.c \
	src/sound/process.h src/sound/stream.c src/sound/stream.h src/sound/wav.c src/sound/wav.h
libsound_la_CPPFLAGS = $(POSIX_CPPFLAGS) $(SOUND_CFLAGS)
libsound_la_LIBADD = $(DL_LIBS) -lm

# What the commands share, and tests and benchmarks with them.
libsession_la_SOURCES = src/cli/command.h src/cli/complain.c src/cli/paths.c src/cli/paths.h \
	src/cli/session.c src/cli/session.h src/cli/source.c src/cli/source.h src/player/pane.c \
	src/player/pane.h
libsession_la_CPPFLAGS = $(POSIX_CPPFLAGS) -DSOURCES_FROM_BUILD='"$(srcdir)"' \
	-DINSTALLED_PROGRAMS='"$(bindir)"' -DINSTALLED_HEADERS='"$(includedir)"' \
	-DINSTALLED_MODULES='"$(pkglibdir)/demos"' -DINSTALLED_DEMOS='"$(pkgdatadir)/demos"'
SESSION_LINK = libsession.la libplayback.la libinspector.la libfeed.la libyarn.la libgrid.la \
	libbase.la libcueline-script.la libcueline-scene.la libcueline.la

# ---- Demos ----

# A module links nothing: it finds Cueline in the program that loads it.
demomoduledir = $(pkglibdir)/demos
demomodule_LTLIBRARIES = demos/aurora.la demos/intro.la demos/launch.la demos/loop.la \
	demos/story.la demos/tour.la
# Tasks give their file as demos/intro.c, wherever the build is made.
DEMO_CPPFLAGS = $(AM_CPPFLAGS) -fmacro-prefix-map=$(srcdir)/=
DEMO_LINK = -module -avoid-version -shared
demos_aurora_la_CPPFLAGS = $(DEMO_CPPFLAGS)
demos_aurora_la_LDFLAGS = $(DEMO_LINK)
demos_intro_la_CPPFLAGS = $(DEMO_CPPFLAGS)
demos_intro_la_LDFLAGS = $(DEMO_LINK)
demos_launch_la_CPPFLAGS = $(DEMO_CPPFLAGS)
demos_launch_la_LDFLAGS = $(DEMO_LINK)
demos_loop_la_CPPFLAGS = $(DEMO_CPPFLAGS)
demos_loop_la_LDFLAGS = $(DEMO_LINK)
demos_story_la_CPPFLAGS = $(DEMO_CPPFLAGS)
demos_story_la_LDFLAGS = $(DEMO_LINK)
demos_tour_la_CPPFLAGS = $(DEMO_CPPFLAGS)
demos_tour_la_LDFLAGS = $(DEMO_LINK)

nobase_dist_pkgdata_DATA = $(demomodule_LTLIBRARIES:.la=.c) $(demomodule_LTLIBRARIES:.la=.take) \
	$(DEMO_SCREENS) $(DEMO_ART) $(DEMO_LETTER)
DEMO_SCREENS = demos/aurora.lights.screen demos/intro.below.screen demos/intro.dungeon.screen \
	demos/intro.keeper.screen demos/intro.title.screen demos/launch.farm.screen \
	demos/launch.moon.screen demos/loop.asleep.screen demos/story.bloom.screen \
	demos/story.dialogue.screen demos/tour.queue.screen demos/tour.spawn.screen
DEMO_ART = demos/art/aurora/fox.png demos/art/aurora/fox.sheet demos/art/aurora/kit.png \
	demos/art/aurora/kit.sheet demos/art/aurora/sky.png demos/art/aurora/stars.txt \
	demos/art/aurora/valley.png demos/art/intro/bolt.png demos/art/intro/clouds.png \
	demos/art/intro/crow.png demos/art/intro/crow.sheet demos/art/intro/details.txt \
	demos/art/intro/eyes.png demos/art/intro/eyes.sheet demos/art/intro/gate.png \
	demos/art/intro/ground.png demos/art/intro/hero-face.png demos/art/intro/hero.png \
	demos/art/intro/hero.sheet demos/art/intro/keeper-face.png demos/art/intro/keeper.png \
	demos/art/intro/moon.png demos/art/intro/peaks.png demos/art/intro/pines.png \
	demos/art/intro/sky.png demos/art/launch/clouds.png demos/art/launch/details.txt \
	demos/art/launch/earth.png demos/art/launch/farm.png demos/art/launch/hen-face.png \
	demos/art/launch/hen.png demos/art/launch/hen.sheet demos/art/launch/moon.png \
	demos/art/launch/pig-face.png demos/art/launch/rocket-far.png demos/art/launch/rocket.png \
	demos/art/launch/rocket.sheet demos/art/launch/sky.png
DEMO_LETTER = demos/letter/art/bakery.png demos/letter/art/bakery.sheet \
	demos/letter/art/cap.png demos/letter/art/cap.sheet demos/letter/art/counter.png \
	demos/letter/art/flash.png demos/letter/art/flash.sheet demos/letter/art/gull-face.png \
	demos/letter/art/gull.png demos/letter/art/gull.sheet demos/letter/art/heart.png \
	demos/letter/art/idea.png demos/letter/art/lamp.png demos/letter/art/lamp.sheet \
	demos/letter/art/letter.png demos/letter/art/letter.sheet demos/letter/art/lighthouse.png \
	demos/letter/art/lighthouse.sheet demos/letter/art/mabel-face.png \
	demos/letter/art/mabel-face.sheet demos/letter/art/mabel.png demos/letter/art/mabel.sheet \
	demos/letter/art/odo-face.png demos/letter/art/odo-face.sheet demos/letter/art/odo.png \
	demos/letter/art/odo.sheet demos/letter/art/pip-capless-face.png \
	demos/letter/art/pip-capless-face.sheet demos/letter/art/pip-capless.png \
	demos/letter/art/pip-capless.sheet demos/letter/art/pip-face.png \
	demos/letter/art/pip-face.sheet demos/letter/art/pip.png demos/letter/art/pip.sheet \
	demos/letter/art/quay.png demos/letter/art/quay.sheet demos/letter/letter.fr.csv \
	demos/letter/letter.yarn demos/letter/letter.yarnproject demos/letter/sound/bell.ogg \
	demos/letter/sound/clue.ogg demos/letter/sound/gull.ogg demos/letter/sound/gust.ogg \
	demos/letter/sound/horn.ogg demos/letter/sound/lullaby.ogg demos/letter/sound/splash.ogg \
	demos/letter/sound/waltz.ogg demos/letter.take demos/letter-fr.take \
	demos/letter-fr.night.screen demos/letter.bakery.screen demos/letter.dawn.screen \
	demos/letter.gust.screen demos/letter.title.screen

noinst_PROGRAMS = demos/games/vault demos/games/cellar

demos_games_cellar_SOURCES = demos/games/cellar.c demos/intro.c
demos_games_cellar_CPPFLAGS = $(CURSES_CPPFLAGS) -DCQ_SCENE_NAME=intro \
	-DART_FOLDER='"$(abs_srcdir)/demos"'
demos_games_cellar_LDADD = libcueline-curses.la libcueline-scene.la libcueline.la \
	$(NCURSES_LIBS) -lm

demos_games_vault_SOURCES = demos/games/vault.c
demos_games_vault_CPPFLAGS = $(POSIX_CPPFLAGS) $(NCURSES_CFLAGS)
demos_games_vault_LDADD = libcueline-remote.la libcueline.la $(NCURSES_LIBS) -lm

FERRY_FILES = demos/games/ferry/dialogue.c demos/games/ferry/ferry.h demos/games/ferry/game.c \
	demos/games/ferry/save.c demos/games/ferry/screen.h demos/games/ferry/sprites.c \
	demos/games/ferry/story.c demos/games/ferry/text.c demos/games/ferry/world.c
FERRY_LIBS = libcueline-scene.la libcueline.la $(SDL_LIBS) -lm
if HAVE_SDL
noinst_PROGRAMS += demos/games/ferry/ferry
endif
demos_games_ferry_ferry_SOURCES = $(FERRY_FILES) demos/games/ferry/main.c
demos_games_ferry_ferry_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS)
demos_games_ferry_ferry_LDADD = $(FERRY_LIBS)

# ---- Tests ----

# The longest first, so that they do not run on alone at the end.
SUITES = tests/check-player tests/check-cli tests/check-take tests/check-remote \
	tests/check-runner tests/check-games tests/check-term tests/check-ssh tests/check-script \
	tests/check-engine tests/check-amalgamation tests/check-stage tests/check-art \
	tests/check-inspector tests/check-export tests/check-grid tests/check-yarn tests/check-base
FUZZ_TARGETS = tests/fuzz-engine tests/fuzz-text tests/fuzz-ans tests/fuzz-xp tests/fuzz-font \
	tests/fuzz-frames \
	tests/fuzz-markup tests/fuzz-stage_save tests/fuzz-stream tests/fuzz-requests \
	tests/fuzz-input tests/fuzz-take tests/fuzz-keys tests/fuzz-save tests/fuzz-script_save \
	tests/fuzz-screen tests/fuzz-yarn_compiler tests/fuzz-yarn_interpreter \
	tests/fuzz-yarn_markup tests/fuzz-script tests/fuzz-csv

if HAVE_CHECK
check_PROGRAMS = tests/yarn-conformance $(SUITES) $(FUZZ_TARGETS) tests/relay tests/turns
check_LTLIBRARIES = tests/libsuite.la tests/liballocator.la tests/libreplay.la tests/libtmux.la \
	tests/libcommand.la
TESTS = $(SUITES) $(FUZZ_TARGETS) tests/project/amalgamation.test tests/project/examples.test \
	tests/project/surface.test tests/cpp/header.test tests/engine/macros.test
else
check-local:
	@echo "The tests need Check (Debian: check). Install it and configure again." >&2; exit 1
endif

LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/.autotools/tap-driver.sh
TEST_LOG_DRIVER = $(LOG_DRIVER)
AM_TESTS_ENVIRONMENT = export ALSOFT_DRIVERS=null \
	CC='$(CC)' CFLAGS='$(CFLAGS)' NCURSES_CFLAGS='$(NCURSES_CFLAGS)' \
	CHECK_CFLAGS='$(CHECK_CFLAGS)' CHECK_LIBS='$(CHECK_LIBS)';
TEST_CPPFLAGS = $(POSIX_CPPFLAGS) $(CHECK_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
TEST_LIBS = tests/libsuite.la $(CHECK_LIBS) -lm

tests_libsuite_la_SOURCES = tests/support/suite.c tests/support/suite.h
tests_libsuite_la_CPPFLAGS = $(TEST_CPPFLAGS)

tests_libcommand_la_SOURCES = tests/support/command.c tests/support/command.h
tests_libcommand_la_CPPFLAGS = $(TEST_CPPFLAGS)

tests_libtmux_la_SOURCES = tests/support/tmux.c tests/support/tmux.h
tests_libtmux_la_CPPFLAGS = $(TEST_CPPFLAGS)

tests_relay_SOURCES = tests/support/relay.c
tests_relay_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_relay_LDADD = -lm

# The linker redirects malloc only within one program, so its users take the engine's sources.
tests_liballocator_la_SOURCES = tests/support/allocator.c tests/support/allocator.h
WRAP_ALLOCATOR = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free

ENGINE_TESTS = tests/engine/bind.c tests/engine/from.c tests/engine/tween_types.c tests/engine/builders.c tests/engine/chaos.c tests/engine/chaos.h \
	tests/engine/describe.c tests/engine/endings.c tests/engine/errors.c \
	tests/engine/input.c tests/engine/inspect.c tests/engine/known_faults.c \
	tests/engine/memory.c tests/engine/model.c tests/engine/model.h tests/engine/pace.c \
	tests/engine/random_trees.c tests/engine/rig.c tests/engine/rig.h \
	tests/engine/step_sizes.c tests/engine/backdate.c tests/engine/time.c tests/engine/tweens.c
PLAYER_TEST_FILES = tests/player/playing.h tests/player/tale.h tests/support/pty.c \
	tests/support/pty.h
PLAYER_TEST_LIBS = tests/libtmux.la tests/libcommand.la $(TEST_LIBS)

tests_check_engine_SOURCES = $(ENGINE_FILES) $(ENGINE_TESTS)
tests_check_engine_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_engine_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_engine_LDADD = tests/liballocator.la $(TEST_LIBS)

tests_check_amalgamation_SOURCES = $(ENGINE_TESTS)
nodist_tests_check_amalgamation_SOURCES = $(AMALGAMATION)
tests_check_amalgamation_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_amalgamation_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_amalgamation_LDADD = tests/liballocator.la $(TEST_LIBS)

tests_check_base_SOURCES = tests/base/array.c tests/base/file.c tests/base/system.c \
	tests/base/watch.c
tests_check_base_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_base_LDADD = libbase.la tests/libcommand.la $(TEST_LIBS)

tests_check_grid_SOURCES = tests/grid/color.c tests/grid/encoding.c tests/grid/grid.c \
	tests/grid/text.c tests/support/cells.h tests/support/languages.h
tests_check_grid_CPPFLAGS = $(TEST_CPPFLAGS) $(ICU_CFLAGS)
tests_check_grid_LDADD = libgrid.la $(ICU_LIBS) $(TEST_LIBS)
if HAVE_ICU
tests_check_grid_SOURCES += tests/grid/line_break.c
endif

tests_check_art_SOURCES = tests/art/ans.c tests/art/aseprite.c tests/art/figlet.c \
	tests/art/font.c tests/art/gzip.h tests/art/limits.c tests/art/memory.c tests/art/png.c \
	tests/art/samples.c tests/art/samples.h tests/art/sprite_sheet.c tests/art/text.c \
	tests/art/xp.c
tests_check_art_CPPFLAGS = $(TEST_CPPFLAGS) $(PNG_CFLAGS) $(ZLIB_CFLAGS)
tests_check_art_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_art_LDADD = tests/liballocator.la libart.la libgrid.la tests/libcommand.la \
	$(TEST_LIBS)

tests_check_yarn_SOURCES = tests/yarn/errors.c tests/yarn/language.c tests/yarn/memory.c \
	tests/yarn/rig.c tests/yarn/rig.h tests/yarn/story.c tests/yarn/text.c
tests_check_yarn_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_yarn_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_yarn_LDADD = tests/liballocator.la libyarn.la libgrid.la $(TEST_LIBS)

tests_yarn_conformance_SOURCES = tests/yarn/conformance.c
tests_yarn_conformance_LDADD = libyarn.la libgrid.la

tests_check_export_SOURCES = tests/export/cast.c tests/export/filming.h tests/export/output.c
tests_check_export_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_export_LDADD = libexport.la libgrid.la libbase.la tests/libcommand.la tests/libtmux.la \
	$(TEST_LIBS)
if HAVE_GIF
tests_check_export_SOURCES += tests/export/gif.c tests/export/gif_reader.c \
	tests/export/gif_reader.h
endif

tests_check_stage_SOURCES = $(ENGINE_FILES) tests/stage/decisions.c tests/stage/dialogue.c \
	tests/stage/effects.c tests/stage/games.c tests/stage/host.c tests/stage/library.c \
	tests/stage/languages.c \
	tests/stage/long_stories.c tests/stage/markup.c tests/stage/motion.c tests/stage/objects.c \
	tests/stage/overlay.c tests/stage/own_look.c tests/stage/poses.c \
	tests/stage/random_saves.c \
	tests/stage/random_scenes.c tests/stage/rig.c tests/stage/rig.h tests/stage/saves.c \
	tests/stage/sound.c
tests_check_stage_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_stage_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_stage_LDADD = tests/liballocator.la libstage.la libart.la libgrid.la $(TEST_LIBS)

tests_check_script_SOURCES = $(ENGINE_FILES) tests/script/commands.c tests/script/dialogue.c \
	tests/script/host.c tests/script/loading.c tests/script/random_saves.c tests/script/rig.c \
	tests/script/rig.h tests/script/saves.c tests/script/threads.c tests/script/translation.c \
	tests/script/tree.c tests/stage/rig.c
tests_check_script_CPPFLAGS = $(TEST_CPPFLAGS) $(JANSSON_CFLAGS)
tests_check_script_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_script_LDADD = tests/liballocator.la libscript.la libyarn.la libstage.la libart.la libgrid.la tests/libcommand.la $(TEST_LIBS)

tests_check_inspector_SOURCES = tests/inspector/control.c tests/inspector/memory.c \
	tests/inspector/panels.c tests/inspector/rig.c tests/inspector/rig.h \
	tests/inspector/stream.c tests/inspector/tree.c tests/inspector/wrap.c
tests_check_inspector_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_inspector_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_inspector_LDADD = tests/liballocator.la libinspector.la libfeed.la libgrid.la \
	libcueline.la tests/libcommand.la $(TEST_LIBS)

tests_check_remote_SOURCES = tests/remote/attach.c tests/remote/host.c tests/remote/host.h \
	tests/remote/socket.c tests/remote/viewers.c tests/remote/wakeup.c
tests_check_remote_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_remote_LDADD = libcueline-remote.la libcueline.la tests/libcommand.la \
	tests/libtmux.la $(TEST_LIBS)

tests_turns_SOURCES = tests/remote/turns.c
tests_turns_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_turns_LDADD = libcueline-remote.la libcueline.la

tests_check_term_SOURCES = tests/term/flow.c tests/term/job_control.c tests/term/keys.c \
	tests/term/paint.c tests/term/picture.c tests/term/screen.c
tests_check_term_CPPFLAGS = $(TEST_CPPFLAGS) $(NCURSES_CFLAGS)
tests_check_term_LDADD = tests/libcommand.la tests/libtmux.la libterm.la libart.la \
	$(SESSION_LINK) libcueline-curses.la $(TEST_LIBS)

tests_check_player_SOURCES = $(PLAYER_TEST_FILES) src/player/timestep.c tests/player/keys.c \
	tests/player/languages.c \
	tests/player/lifetime.c tests/player/losses.c tests/player/menu.c tests/player/pause.c \
	tests/player/plain.c tests/player/reading.c tests/player/release.c tests/player/reload.c \
	tests/player/saves.c tests/player/scripts.c tests/player/terminals.c \
	tests/player/timestep.c tests/player/transport.c $(DRAFT_FILES) tests/player/drafts.c \
	tests/player/staging.c
tests_check_player_SOURCES += tests/player/sound.c
tests_check_player_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_player_LDADD = libinspector.la libgrid.la libbase.la libcueline.la $(PLAYER_TEST_LIBS)

tests_check_ssh_SOURCES = $(PLAYER_TEST_FILES) tests/player/ssh.c tests/player/visitors.c
tests_check_ssh_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_ssh_LDADD = $(PLAYER_TEST_LIBS)

tests_check_runner_SOURCES = tests/runner/compile.c tests/runner/faults.c tests/support/scenes.h
tests_check_runner_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_runner_LDADD = tests/libcommand.la $(TEST_LIBS)

tests_check_take_SOURCES = tests/playback/deaths.c tests/playback/edits.c tests/playback/keeping.c \
	tests/playback/memory.c tests/playback/playback.c tests/playback/replay.c \
	tests/playback/rig.h tests/playback/wandering.c tests/take/format.c
tests_check_take_CPPFLAGS = $(TEST_CPPFLAGS)
tests_check_take_LDFLAGS = $(WRAP_ALLOCATOR)
tests_check_take_LDADD = tests/liballocator.la $(SESSION_LINK) tests/libcommand.la $(TEST_LIBS)

tests_check_games_SOURCES = tests/games/cellar.c tests/games/manual.c
tests_check_games_CPPFLAGS = $(TEST_CPPFLAGS) $(SDL_CFLAGS)
tests_check_games_LDADD = $(PLAYER_TEST_LIBS)
if HAVE_SDL
tests_check_games_SOURCES += $(FERRY_FILES) tests/games/ferry.c
tests_check_games_LDADD += $(FERRY_LIBS)
endif

tests_check_cli_SOURCES = tests/cli/check_scenes.c \
	tests/cli/check.c tests/cli/saves.c tests/cli/scripts.c tests/cli/shot.c \
	tests/cli/test.c tests/cli/translate.c tests/cli/usage.c
tests_check_cli_SOURCES += tests/cli/sound.c tests/support/wav.h
tests_check_cli_SOURCES += tests/cli/check_proof.c tests/cli/check_scripts.c
tests_check_cli_CPPFLAGS = $(TEST_CPPFLAGS) $(SOUND_CFLAGS)
tests_check_cli_LDADD = $(SOUND_LIBS) libyarn.la libgrid.la libbase.la tests/libcommand.la \
	$(TEST_LIBS)

AMALGAMATION = tests/amalgamation/cueline.c
$(AMALGAMATION): $(ENGINE_FILES) $(pkginclude_HEADERS) tools/amalgamate
	$(AM_V_GEN)$(srcdir)/tools/amalgamate tests/amalgamation

# ---- Fuzz targets ----

# Their main replays the corpus. tools/fuzz puts libFuzzer in its place.
FUZZ_LIBS = tests/libreplay.la
tests_libreplay_la_SOURCES = tests/fuzz/fuzz.h tests/fuzz/replay.c
tests_libreplay_la_CPPFLAGS = $(TEST_CPPFLAGS)

tests_fuzz_engine_SOURCES = tests/engine/chaos.c tests/fuzz/engine.c
tests_fuzz_engine_LDADD = libcueline.la $(FUZZ_LIBS)

tests_fuzz_text_SOURCES = tests/fuzz/text.c tests/fuzz/valid_art.h tests/support/first_frame.h
tests_fuzz_text_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_text_LDADD = libart.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_ans_SOURCES = tests/fuzz/ans.c
tests_fuzz_ans_LDADD = libart.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_xp_SOURCES = tests/art/gzip.h tests/fuzz/xp.c
tests_fuzz_xp_CPPFLAGS = $(AM_CPPFLAGS) $(ZLIB_CFLAGS)
tests_fuzz_xp_LDADD = libart.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_frames_SOURCES = tests/fuzz/frames.c
tests_fuzz_frames_LDADD = libart.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_font_SOURCES = tests/fuzz/font.c
tests_fuzz_font_LDADD = libart.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_stage_save_SOURCES = tests/fuzz/stage_save.c
tests_fuzz_stage_save_LDADD = libcueline-scene.la libcueline.la $(FUZZ_LIBS)
tests_fuzz_markup_SOURCES = tests/fuzz/markup.c
tests_fuzz_markup_LDADD = libcueline-scene.la libcueline.la $(FUZZ_LIBS)

tests_fuzz_yarn_compiler_SOURCES = tests/fuzz/yarn_compiler.c
tests_fuzz_yarn_compiler_LDADD = libyarn.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_yarn_interpreter_SOURCES = tests/fuzz/yarn_interpreter.c
tests_fuzz_yarn_interpreter_LDADD = libyarn.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_yarn_markup_SOURCES = tests/fuzz/yarn_markup.c
tests_fuzz_yarn_markup_LDADD = libyarn.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_script_SOURCES = tests/fuzz/script.c
tests_fuzz_script_LDADD = libcueline-script.la libcueline-scene.la libcueline.la $(FUZZ_LIBS)

tests_fuzz_script_save_SOURCES = tests/fuzz/script_save.c
tests_fuzz_script_save_CPPFLAGS = $(TEST_CPPFLAGS)
tests_fuzz_script_save_LDADD = libscript.la libyarn.la libgrid.la libcueline-scene.la libcueline.la $(FUZZ_LIBS)

tests_fuzz_csv_SOURCES = src/script/translation_update.c tests/fuzz/csv.c
tests_fuzz_csv_LDADD = libscript.la libyarn.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_stream_SOURCES = tests/fuzz/stream.c
tests_fuzz_stream_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_stream_LDADD = libinspector.la libgrid.la $(FUZZ_LIBS)

tests_fuzz_requests_SOURCES = tests/fuzz/requests.c
tests_fuzz_requests_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_requests_LDADD = libcueline-remote.la libcueline.la $(FUZZ_LIBS)

tests_fuzz_input_SOURCES = tests/fuzz/input.c
tests_fuzz_input_LDADD = libterm.la libgrid.la libbase.la $(FUZZ_LIBS)

tests_fuzz_take_SOURCES = tests/fuzz/take.c
tests_fuzz_take_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_take_LDADD = $(SESSION_LINK) $(FUZZ_LIBS)

tests_fuzz_keys_SOURCES = tests/fuzz/keys.c
tests_fuzz_keys_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_keys_LDADD = $(SESSION_LINK) $(FUZZ_LIBS)

tests_fuzz_save_SOURCES = tests/fuzz/save.c
tests_fuzz_save_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_save_LDADD = $(SESSION_LINK) $(FUZZ_LIBS)

tests_fuzz_screen_SOURCES = tests/fuzz/screen.c
tests_fuzz_screen_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_fuzz_screen_LDADD = $(SESSION_LINK) $(FUZZ_LIBS)

# ---- Benchmarks, which tools/bench builds ----

EXTRA_PROGRAMS = tests/bench/showpieces \
	tests/bench/script tests/bench/yarn tests/bench/stage tests/bench/inspector \
	tests/bench/remote tests/bench/terminal tests/bench/replay tests/bench/story \
	tests/bench/check

tests_bench_stage_SOURCES = tests/bench/median.h tests/bench/stage.c
tests_bench_stage_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_bench_stage_LDADD = libcueline-scene.la libcueline.la

tests_bench_inspector_SOURCES = tests/bench/inspector.c tests/bench/median.h
tests_bench_inspector_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_bench_inspector_LDADD = libinspector.la libfeed.la libgrid.la libcueline.la

tests_bench_yarn_SOURCES = tests/bench/median.h tests/bench/yarn.c
tests_bench_yarn_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_bench_yarn_LDADD = libyarn.la libgrid.la

tests_bench_remote_SOURCES = tests/bench/median.h tests/bench/remote.c
tests_bench_remote_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_bench_remote_LDADD = libcueline-remote.la libcueline.la

tests_bench_terminal_SOURCES = tests/bench/terminal.c tests/support/pty.c tests/support/pty.h
tests_bench_terminal_CPPFLAGS = $(TEST_CPPFLAGS) $(NCURSES_CFLAGS)
tests_bench_terminal_LDADD = $(NCURSES_LIBS)

tests_bench_showpieces_SOURCES = tests/bench/showpieces.c
tests_bench_showpieces_CPPFLAGS = $(TEST_CPPFLAGS) $(JANSSON_CFLAGS)
tests_bench_showpieces_LDADD = libterm.la $(SESSION_LINK) $(JANSSON_LIBS)

tests_bench_script_SOURCES = tests/bench/median.h tests/bench/script.c
tests_bench_script_CPPFLAGS = $(POSIX_CPPFLAGS)
tests_bench_script_LDADD = libcueline-script.la libcueline-scene.la libcueline.la

tests_bench_check_SOURCES = tests/bench/check.c
tests_bench_check_CPPFLAGS = $(TEST_CPPFLAGS)

tests_bench_story_SOURCES = tests/bench/story.c tests/support/pty.c
tests_bench_story_CPPFLAGS = $(TEST_CPPFLAGS)

tests_bench_replay_SOURCES = tests/bench/median.h tests/bench/replay.c tests/support/pty.c
tests_bench_replay_CPPFLAGS = $(TEST_CPPFLAGS)
tests_bench_replay_LDADD = $(SESSION_LINK)

bench-programs: all $(EXTRA_PROGRAMS) tests/relay
	@echo $(EXTRA_PROGRAMS) > bench-programs.txt
.PHONY: bench-programs

dist-hook:
	$(srcdir)/tools/amalgamate $(distdir)/amalgamation

clean-local:
	rm -rf tests/amalgamation

CLEANFILES = $(cmake_DATA) $(EXTRA_PROGRAMS) bench-programs.txt tests/commands.md
# A folder named here must not exist in the build tree, whose files would go in too.
EXTRA_DIST = .clang-format .clang-tidy LICENSE README.md dev tools docs/intro.gif \
	src/cueline-config-version.cmake.in src/cueline-config.cmake.in tests/bench/engine.c \
	tests/bench/peers/package.json tests/bench/peers/peers.mjs tests/bench/peers/tweeny.cpp \
	tests/bench/report.awk tests/bench/scenes/ten.c tests/bench/workloads.h \
	tests/cpp/builders.cpp tests/cpp/exceptions.cpp tests/cpp/header.test \
	tests/engine/macros.c tests/engine/macros.test tests/fuzz/corpus tests/fuzz/markup.dict \
	tests/fuzz/script.dict tests/fuzz/stream.dict tests/fuzz/take.dict \
	tests/fuzz/yarn_compiler.dict tests/games/fake_raylib.c tests/player/scenes tests/cli/scenes \
	tests/project/amalgamation.test tests/project/cmake tests/project/digest.c \
	tests/project/layout.c \
	tests/project/door.c tests/project/door.cpp tests/project/examples.test \
	tests/project/host.c tests/project/series.c tests/project/surface.test \
	tests/project/tap.sh tests/script/version-1 tests/support/local-ssh tests/take/version-1 \
	tests/take/version-2
