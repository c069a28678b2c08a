/* Screens in time, written as an asciicast or a GIF. */
#ifndef CUELINE_EXPORT_MOVIE_H
#define CUELINE_EXPORT_MOVIE_H

#include "../grid/grid.h"
#include "output.h"

typedef struct movie movie;

typedef struct {
    int columns, rows;
    const char *title; /* of a cast; may be NULL */
    const char *font;  /* of a GIF: a fontconfig family or a file; NULL for a monospaced one */
    int font_size;     /* of a GIF, in pixels; 0 for 15 */
    int fps;           /* at most this many frames a second; 0 for 60 in a cast, 25 in a GIF */
    double hold;       /* the seconds for which the last screen stays after the end */
} movie_options;

/* Whether the path ends in ".cast" or ".gif", in either case. Anything else is wrong usage. */
bool movie_knows(const char *path);

/* NULL after an error, such as a GIF from a build without them. */
movie *movie_open(const char *path, const movie_options *options, export_error *error);

/* The screen from `time` on. Times never go back. Give every tick's screen: one that is unchanged
 * costs a comparison. A screen of another size is cropped or padded. */
bool movie_frame(movie *self, double time, const cq_grid *screen, export_error *error);

/* A named moment, which a cast's player can jump to. A GIF has none. */
bool movie_marker(movie *self, double time, const char *label, export_error *error);

/* Both free the movie. movie_finish shows the last screen until `time` and the hold, and only
 * then replaces any earlier file. movie_abandon leaves that file as it was. */
bool movie_finish(movie *self, double time, export_error *error);
void movie_abandon(movie *self);

#endif
