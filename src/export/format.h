/* What a movie asks of a file format. */
#ifndef CUELINE_EXPORT_FORMAT_H
#define CUELINE_EXPORT_FORMAT_H

#include "movie.h"

/* A function that returns false leaves the cause in errno. */
typedef struct {
    int usual_fps, most_fps;
    double shortest_frame; /* in seconds: how long before the end the last screen must come */

    /* Returns the state that the others are given; NULL after setting the error. */
    void *(*open)(const output_file *file, const movie_options *options, export_error *error);
    bool (*frame)(void *state, double time, const cq_grid *screen);
    bool (*marker)(void *state, double time, const char *label); /* optional */
    bool (*finish)(void *state, double time);
    void (*free)(void *state);
} movie_format;

extern const movie_format cast_format, gif_format;

#endif
