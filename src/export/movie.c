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
    cq_grid screen; /* the latest */
    double due;     /* when it is to be shown, unless another comes by then */
    bool held;      /* the format has not seen it yet */
};

/* Less than any tick, and more than the error in a sum of them. */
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

static bool prepare(movie *film, const char *path, const movie_options *options,
                    export_error *error)
{
    film->format = format_for(path, error);
    if (!film->format)
        return false;
    if (options->columns < 1 || options->rows < 1)
        return export_fail(error, path, "the screen is %d by %d", options->columns, options->rows);
    if (!cq_grid_init(&film->screen, options->columns, options->rows))
        return export_fail(error, path, "out of memory");
    film->fps = options->fps > 0 ? options->fps : film->format->usual_fps;
    film->fps = film->fps < film->format->most_fps ? film->fps : film->format->most_fps;
    film->held = true;
    if (output_open(&film->file, path, error))
        film->state = film->format->open(&film->file, options, error);
    return film->state != NULL;
}

movie *movie_open(const char *path, const movie_options *options, export_error *error)
{
    movie *film = calloc(1, sizeof *film);
    if (film ? prepare(film, path, options, error) : export_fail(error, path, "out of memory"))
        return film;
    movie_abandon(film);
    return NULL;
}

static bool fail_by_errno(const movie *film, export_error *error)
{
    return export_fail(error, film->file.path, "cannot write: %s", strerror(errno));
}

static bool show_if_due_before(movie *film, double time)
{
    if (!film->held || film->due >= time - INSTANT)
        return true;
    film->held = false;
    return film->format->frame(film->state, film->due, &film->screen);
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

bool movie_frame(movie *film, double time, const cq_grid *screen, export_error *error)
{
    if (same_screen(&film->screen, screen))
        return true;
    if (!show_if_due_before(film, time))
        return fail_by_errno(film, error);
    cq_grid_fill(&film->screen, (cq_pen){0});
    cq_grid_copy(&film->screen, 0, 0, screen);
    film->due = fmax(0, ceil((time - INSTANT) * film->fps)) / film->fps;
    film->held = true;
    return true;
}

bool movie_marker(movie *film, double time, const char *label, export_error *error)
{
    return !film->format->marker ||
           (show_if_due_before(film, time) && film->format->marker(film->state, time, label)) ||
           fail_by_errno(film, error);
}

bool movie_finish(movie *film, double time, export_error *error)
{
    film->due = fmin(film->due, fmax(0, time - film->format->shortest_frame));
    bool written = show_if_due_before(film, INFINITY) && film->format->finish(film->state, time);
    bool placed = written ? output_commit(&film->file, error) : fail_by_errno(film, error);
    movie_abandon(film);
    return placed;
}

void movie_abandon(movie *film)
{
    if (!film)
        return;
    if (film->state)
        film->format->free(film->state);
    output_discard(&film->file);
    cq_grid_release(&film->screen);
    free(film);
}
