/* A session in the test's own process, with calls that wait until it has arrived. */
#ifndef CUELINE_TESTS_TAKE_RIG_H
#define CUELINE_TESTS_TAKE_RIG_H

#include "../../src/cli/session.h"
#include "../support/scenes.h"

#include <stdio.h>

static session scene;

static inline const playback_status *arrive(void)
{
    ck_assert(playback_work(scene.play, -1));
    return playback_now(scene.play);
}

static inline const playback_status *open_with(const char *name, arguments line)
{
    ck_assert_int_eq(session_open(&scene, name, &line, true, NULL), STATUS_OK);
    playback_view(scene.play, 0, 0, true);
    return arrive();
}

/* Opens a.c, and keeps its take in the state folder. */
static inline const playback_status *open_kept(void)
{
    const playback_status *now = open_with("a.c", (arguments){0});
    buffer error = {0};
    ck_assert(playback_record(scene.play, NULL, &error));
    return now;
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

static inline void press(int key)
{
    playback_press(scene.play, key);
    arrive();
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
    inspector_print(scene.pane, file);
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
