/* Plays a GIF frame by frame, by the GIF89a specification and apart from cgif. */
#ifndef CUELINE_TESTS_GIF_READER_H
#define CUELINE_TESTS_GIF_READER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    int width, height;
    uint32_t *pixels;
    int delay;                     /* of this frame, in hundredths of a second */
    int frame_width, frame_height; /* of the rectangle that it drew */
} gif_reader;

/* The reader lasts as long as the test. A file that breaks the specification fails it. */
gif_reader *view_gif(const char *path);

/* False after the last frame. */
bool next_frame(gif_reader *view);

#endif
