/* Samples screens at a frame rate, and hands those that changed to a file format. */
#include "format.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct movie {
    const movie_format *format;
    void *state;
    output_file file;
    int fps;
    double hold;
    cq_grid screen; /* the latest */
    double due;     /* when it is to be shown, unless another comes by then */
    bool pending;   /* the format has not seen it yet */
};

/* Less than a tick, and more than the rounding error in a sum of ticks. */
static const double INSTANT = 1e-7;

static bool ends_with(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool movie_knows(const char *path)
{
    return ends_with(path, ".cast") || ends_with(path, ".gif");
}

static const movie_format *format_for(const char *path, export_error *error)
{
    if (ends_with(path, ".cast"))
        return &cast_format;
#ifdef HAVE_GIF
    if (ends_with(path, ".gif"))
        return &gif_format;
#endif
    export_fail(error, path, "%s",
                movie_knows(path) ? "this cueline was built without GIF export, which needs cgif, "
                                    "FreeType and fontconfig; .cast works"
                                  : "the name must end in .cast or .gif");
    return NULL;
}

static bool prepare(movie *self, const char *path, const movie_options *options,
                    export_error *error)
{
    self->format = format_for(path, error);
    if (!self->format)
        return false;
    if (options->columns < 1 || options->rows < 1)
        return export_fail(error, path, "the screen is %d by %d", options->columns, options->rows);
    if (!cq_grid_init(&self->screen, options->columns, options->rows))
        return export_fail(error, path, "out of memory");
    self->fps = options->fps > 0 ? options->fps : self->format->usual_fps;
    self->fps = self->fps < self->format->most_fps ? self->fps : self->format->most_fps;
    self->hold = options->hold;
    self->pending = true;
    if (output_open(&self->file, path, error))
        self->state = self->format->open(&self->file, options, error);
    return self->state != NULL;
}

movie *movie_open(const char *path, const movie_options *options, export_error *error)
{
    movie *self = calloc(1, sizeof *self);
    if (self ? prepare(self, path, options, error) : export_fail(error, path, "out of memory"))
        return self;
    movie_abandon(self);
    return NULL;
}

static bool fail_by_errno(const movie *self, export_error *error)
{
    return export_fail(error, self->file.path, "cannot write: %s", strerror(errno));
}

static bool show_if_due_before(movie *self, double time)
{
    if (!self->pending || self->due >= time - INSTANT)
        return true;
    self->pending = false;
    return self->format->frame(self->state, self->due, &self->screen);
}

static bool same_screen(const cq_grid *a, const cq_grid *b)
{
    if (a->columns != b->columns || a->rows != b->rows)
        return false;
    for (int y = 0; y < a->rows; y++)
        for (int x = 0; x < a->columns; x++)
            if (!cq_cell_equal(cq_grid_at(a, x, y), cq_grid_at(b, x, y)))
                return false;
    return true;
}

bool movie_frame(movie *self, double time, const cq_grid *screen, export_error *error)
{
    if (same_screen(&self->screen, screen))
        return true;
    if (!show_if_due_before(self, time))
        return fail_by_errno(self, error);
    cq_grid_fill(&self->screen, (cq_pen){0});
    cq_grid_copy(&self->screen, 0, 0, screen);
    self->due = fmax(0, ceil((time - INSTANT) * self->fps)) / self->fps;
    self->pending = true;
    return true;
}

bool movie_marker(movie *self, double time, const char *label, export_error *error)
{
    return !self->format->marker ||
           (show_if_due_before(self, time) && self->format->marker(self->state, time, label)) ||
           fail_by_errno(self, error);
}

bool movie_finish(movie *self, double time, export_error *error)
{
    self->due = fmin(self->due, fmax(0, time - fmax(0, self->format->shortest_frame - self->hold)));
    time += self->hold;
    bool written = show_if_due_before(self, INFINITY) && self->format->finish(self->state, time);
    bool placed = written ? output_commit(&self->file, error) : fail_by_errno(self, error);
    movie_abandon(self);
    return placed;
}

void movie_abandon(movie *self)
{
    if (!self)
        return;
    if (self->state)
        self->format->free(self->state);
    output_discard(&self->file);
    cq_grid_release(&self->screen);
    free(self);
}
