/* Tasks and times in words, the same in every panel and in print. */
#ifndef CUELINE_INSPECTOR_WORDS_H
#define CUELINE_INSPECTOR_WORDS_H

#include "tree.h"

/* Returned by value, so that several can go into one format. */
typedef struct {
    char text[400];
} phrase;

__attribute__((format(printf, 1, 2))) phrase phrased(const char *format, ...);

const char *base_name(const char *path);

phrase clock_time(double seconds);  /* "1:03.25" */
phrase time_length(double seconds); /* "0.25 s", "12 s", "3 min 5 s" */
phrase position_of(double cells);   /* "12", "-3.5" */

phrase place_in(const char *file, int line);
phrase place_of(const task *of);        /* "game.c:41", or "" */
phrase title_of(const task *of);        /* "until at_door" */
phrase title_and_place(const task *of); /* "until at_door (game.c:41)" */

/* "done", "skipped" or "cancelled". */
const char *ending_word(cq_ending ending);

/* "false for 12 s": what a running task waits for, and since when. */
phrase wait_of(const task *of, double now);

/* For the progress column: "40%", "2 of 5", "pass 3", "skipped"; "" before its turn. */
phrase state_of(const task *of, double now);

#endif
