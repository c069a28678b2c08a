/* A session in the test's own process, with calls that wait until it has arrived. */
#ifndef CUELINE_TESTS_TAKE_RIG_H
#define CUELINE_TESTS_TAKE_RIG_H

#include "../../src/cli/paths.h"
#include "../../src/cli/session.h"
#include "../support/scenes.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>

static session scene;

static inline const playback_status *arrive(void)
{
    ck_assert(playback_work(scene.play, -1));
    return playback_now(scene.play);
}

static inline const playback_status *open_with(const char *name, arguments args)
{
    ck_assert_int_eq(session_open(&scene, name, &args, true, NULL), STATUS_OK);
    playback_view(scene.play, 0, 0, true);
    return arrive();
}

/* Opens a.c, and keeps its take in the state folder. */
static inline const playback_status *open_kept(void)
{
    open_with("a.c", (arguments){0});
    buffer error = {0};
    ck_assert(playback_record(scene.play, NULL, &error));
    return playback_now(scene.play);
}

static inline void finish(void)
{
    ck_assert_int_eq(session_close(&scene, STATUS_OK), STATUS_OK);
}

static inline void advance(int64_t ticks)
{
    playback_advance(scene.play, ticks);
    arrive();
}

static inline void seek(int64_t tick)
{
    playback_seek(scene.play, tick);
    arrive();
}

static inline void give(step_verb verb, int value)
{
    playback_give(scene.play, (scene_input){verb, .value = value});
}

static inline void queue_press(int key)
{
    give(STEP_PRESS, key);
}

static inline bool reload(void)
{
    scene_module module;
    module_open(&module, scene.source.file, paths_headers());
    module_wait(&module, INFINITY);
    return playback_reload(scene.play, &module);
}

static inline void press(int key)
{
    queue_press(key);
    arrive();
}

/* Until the child has reported, or died. */
static inline void wait_for_child(void)
{
    int descriptors[RUNNER_DESCRIPTORS];
    playback_descriptors(scene.play, descriptors);
    ck_assert_int_eq(poll(&(struct pollfd){descriptors[0], POLLIN, 0}, 1, -1), 1);
}

/* A scene's first statement, for kill_child. */
#define NOTE_PROCESS "FILE *f = fopen(\"pid\", \"w\"); fprintf(f, \"%d\", getpid()); fclose(f);"

static inline void kill_child(void)
{
    ck_assert_int_eq(kill((pid_t)strtol(read_file("pid"), NULL, 10), SIGKILL), 0);
    wait_for_child();
}

static inline const char *screen_text(void)
{
    const cq_grid *screen = playback_screen(scene.play);
    buffer text = {0};
    for (int y = 0; y < screen->rows; y++) {
        char row[4096];
        cq_grid_row_text(screen, y, row, sizeof row);
        buffer_print(&text, "%s\n", row);
    }
    const char *result = format_text("%s", buffer_text(&text));
    buffer_release(&text);
    return result;
}

static inline const char *tree_text(void)
{
    char *text = NULL;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    inspector_print(scene.pane.model, file);
    ck_assert_int_eq(fclose(file), 0);
    const char *result = format_text("%s", text);
    free(text);
    return result;
}

static inline void assert_same_lines(const char *a, const char *b)
{
    for (int length; *a || *b; a += length, b += length) {
        length = (int)strcspn(a, "\n") + (strchr(a, '\n') != NULL);
        ck_assert_msg(length > 0 && strncmp(a, b, (size_t)length) == 0, "%.*s is not\n%.*s", length,
                      a, (int)strcspn(b, "\n"), b);
    }
}

#endif
