/* Finds a script's command or a C call in its source text, and the numbers in it that staging
 * can change. The text has one byte for each code unit of its file: see draft_text. */
#ifndef CUELINE_PLAYER_STAGING_CALLS_H
#define CUELINE_PLAYER_STAGING_CALLS_H

#include "../../inspector/inspector.h"

enum { MOST_ARGUMENTS = 64, MOST_CALLS_A_LINE = 32 };

typedef struct {
    size_t start, end;
} text_span;

typedef struct {
    text_span option; /* the x of x=3 or .x = 3; empty for an argument known by its place */
    text_span value;
} call_argument;

typedef struct {
    text_span name;
    call_argument arguments[MOST_ARGUMENTS];
    size_t count;
    size_t end; /* of the last argument, which is where an option can be added */
} source_call;

/* Where the line that starts at `at` ends, and where the next starts. */
size_t line_end(const char *text, size_t at);
size_t line_after(const char *text, size_t at);

/* ---- syntax.c. `line` is an offset. Both return how many they stored. ---- */

size_t yarn_commands_on_line(const char *text, size_t line, source_call *calls);

/* The calls of cq_ builders that start on the line, or with `by_end`, that end on it. */
size_t c_calls_on_line(const char *text, size_t line, bool by_end, source_call *calls);

/* The innermost such call that has the offset among its arguments; or else an empty span there. */
text_span c_call_around(const char *text, size_t offset);

/* ---- calls.c ---- */

typedef enum { NUMBER_X, NUMBER_Y, NUMBER_TIME } number_role;

/* How a task's length follows from the number that times it. */
typedef enum { TIME_NONE, TIME_SECONDS, TIME_A_FRAME, TIME_SPEED } time_meaning;

typedef struct {
    const char *name; /* "x", "seconds" */
    time_meaning meaning;
    text_span span; /* empty for an option that is left out: it can be added there */
    bool is_left_out, is_literal;
    double value; /* if it is either */
} call_number;

bool kind_has_duration(const char *kind, bool in_script);

/* Returns NULL, or why the line does not show which number that is. `length` is the task's, or 0,
 * and helps to tell the calls of one line apart. */
const char *call_find_number(const char *text, bool in_script, const inspector_call *call,
                             double length, number_role role, call_number *number);

/* ---- numbers.c ---- */

/* False unless the text is just a decimal number, with or without C's suffix f. */
bool number_read(const char *text, text_span span, double *value);

typedef struct {
    text_span span;
    char text[400];             /* to put in its place; only ASCII, for a script */
    char before[40], after[40]; /* for a message */
} text_edit;

/* The edit that makes the change to that number; its text is empty if the number stays. Returns
 * NULL, or why it cannot be changed. */
const char *number_change(const char *text, bool in_script, const call_number *number,
                          number_role role, const inspector_change *change, text_edit *edit);

#endif
