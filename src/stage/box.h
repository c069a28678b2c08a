/* A dialogue box on the stage: what pages, menus and questions have in common. */
#ifndef CUELINE_STAGE_BOX_H
#define CUELINE_STAGE_BOX_H

#include "object.h"
#include "rich_text.h"

/* How a line is presented. Owns its strings. */
typedef struct {
    cq_color color;
    char *portrait;
    double speed;
    cq_box_place place;
    cq_object over;
    double seconds;
    char *pose;
} cq_box_style;

/* One line of a menu. */
typedef struct {
    cq_rich_text label;
    char *plain;
} cq_choice;

typedef struct cq_box {
    cq_stage_task task;
    char *written_speaker, *written_text; /* as the scene gave them */
    cq_box_style written_style;
    uint64_t signature; /* of those three; the task's is of its ID, if it has one */
    char *id;
    cq_array tags;
    double time_limit; /* of a menu; or 0 */

    /* Optional. Called once its text has been read anew, to set `first` and `end` if it has pages,
     * and to read its options again. False if memory ran out. */
    bool (*reword)(struct cq_box *box);

    /* While it is open: */
    cq_box_style style; /* with the defaults of its speaker */
    const cq_picture *portrait;
    cq_poser poser; /* of the portrait */
    cq_link link;   /* among the stage's boxes */
    char *speaker, *plain_text, *plain_page;
    cq_rich_text text;
    cq_table values;     /* of the variables in its speaker, text and options */
    size_t first, end;   /* the page on show */
    double typed_before; /* the text's typing time at which the page begins */
    double page_seconds; /* the page's own typing time */
    cq_array choices;    /* of a menu: cq_choice */
    cq_array option_ids;
    cq_rich_text answer; /* of a question */
    char *hint;          /* what an empty answer stands for, while `answer` shows that; or NULL */
    cq_prompt prompt;
} cq_box;

/* ---- Styles (speakers.c) ---- */

const char *cq_bad_say_options(const cq_say_options *options);

/* Both return false if memory ran out. The second sets `style` from the line and its speaker. */
bool cq_box_style_init(cq_box_style *style, const cq_say_options *options);
bool cq_box_resolve_style(cq_box *box);
void cq_box_style_release(cq_box_style *style);

void cq_stage_free_speakers(cq_stage *stage);

/* ---- Opening and closing (box.c) ---- */

/* For the builder. False if memory ran out. */
bool cq_box_init(cq_box *box, const char *speaker, const char *text, const cq_say_options *options);
void cq_box_release(cq_stage_task *task);

/* Sets the inspector's text: "label: text", or the text alone. */
void cq_box_title(cq_box *box, const char *label);

/* Whether it resumes with the very text and style that it had. */
bool cq_box_is_unchanged(const cq_box *box);

/* Call it before any text is read: a box that resumes shows the values that it had. */
void cq_box_start(cq_box *box);

/* What the stage's translator has for that ID, or else `written`. */
const char *cq_box_words(const cq_box *box, const char *id, bool wants_speaker,
                         const char *written);

/* Reads its text and puts it on the stage. Both return false after a problem. The first page ends
 * its task's `resumed`. */
bool cq_box_open(cq_box *box);
bool cq_box_show_page(cq_box *box, size_t first, size_t end, cq_prompt_state state);
void cq_box_set_state(cq_box *box, cq_prompt_state state);
void cq_box_close(cq_box *box);

/* How many graphemes of the page show. */
size_t cq_box_typed(const cq_box *box);

/* Of a menu's time limit; 0 without one. */
double cq_box_seconds_left(const cq_box *box);

/* ---- The backlog (backlog.c) ---- */

/* Copies the line. False if memory ran out. */
bool cq_backlog_add(cq_stage *stage, cq_line line);

/* Each adds to it: the page on show; what the player chose or typed. */
void cq_box_log_page(const cq_box *box);
void cq_box_log_answer(const cq_box *box, const char *answer);

/* ---- Layout (box_layout.c) ---- */

/* The room for text that a page has on the whole stage. */
cq_area cq_box_page_size(const cq_box *box);

/* The rows of its text that do not show at the stage's own size. */
int cq_box_rows_cut(const cq_box *box);

/* The rows at the bottom of the view that it hides. */
int cq_box_rows_hidden(const cq_box *box, const cq_grid *view);

/* `crop` is the part of the stage that the view shows. */
void cq_box_draw(const cq_box *box, cq_grid *view, cq_point camera, cq_area crop);

#endif
