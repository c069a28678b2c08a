/* A stage for each test, and ways to play it and read its screen. */
#ifndef CUELINE_TESTS_STAGE_RIG_H
#define CUELINE_TESTS_STAGE_RIG_H

#include "../support/suite.h"

#include <cueline/inspect.h>
#include <cueline/scene.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

extern cq_stage *stage;
extern cq_queue *queue;

/* Frees the stage of an earlier call. The last is freed at exit. */
void open_stage(int columns, int rows);
void close_stage(void);

/* Adds the tree, and starts it with no time passing. */
cq_id play(cq_task *task);
void wait_for(double seconds);
void press(int key);
void type_text(const char *ascii);

/* Rows without their trailing blanks, each ended by "\n". Valid until the next call. */
const char *view(int columns, int rows);
const char *screen(void);
const char *row(int y);
cq_cell cell_at(int x, int y);
bool shows(const char *text);
int glyphs_shown(void);

/* Of every cell's text, colours and style. */
uint64_t fingerprint(void);

/* Of the music's file, caption, place, volume and fade. */
uint64_t music_print(void);

/* `note` adds its word to `notes`, with the time if the word ends with "@". */
extern char notes[256];
cq_task *note(const char *word);

/* What the inspector would list, as "seq(say move)". */
const char *outline(cq_id id);
cq_ending ending_of(const char *name);

const cq_prompt *prompt(void);
const char *first_problem(void);

#define SAME(text, expected) ck_assert_str_eq(text, expected)
#define HAS(text, part)                                                                            \
    ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%s", (const char *)(part), text)

#endif
