/* Makes a movie in a scratch folder. Any failure fails the test. */
#ifndef CUELINE_TESTS_FILMING_H
#define CUELINE_TESTS_FILMING_H

#include "../../src/export/movie.h"
#include "../support/command.h"
#include "../support/suite.h"

typedef struct {
    movie *film;
    cq_grid screen;
    export_error error;
} filming;

static inline filming start_filming(const char *path, movie_options options)
{
    filming set;
    enter_scratch_folder();
    set.film = movie_open(path, &options, &set.error);
    ck_assert_msg(set.film, "%s", set.error.text);
    ck_assert(cq_grid_init(&set.screen, options.columns, options.rows));
    return set;
}

static inline void shoot(filming *set, double time)
{
    ck_assert_msg(movie_frame(set->film, time, &set->screen, &set->error), "%s", set->error.text);
}

/* Prints at the top left, and shoots. */
static inline void shoot_text(filming *set, double time, cq_pen pen, const char *text)
{
    cq_grid_print(&set->screen, 0, 0, pen, text);
    shoot(set, time);
}

static inline void stop_filming(filming *set, double time)
{
    ck_assert_msg(movie_finish(set->film, time, &set->error), "%s", set->error.text);
    cq_grid_release(&set->screen);
}

#endif
