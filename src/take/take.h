/* A take: a seed, variables and the steps that drive a scene. See docs/takes.md. */
#ifndef CUELINE_TAKE_TAKE_H
#define CUELINE_TAKE_TAKE_H

#include "../base/buffer.h"
#include "input.h"

enum { TAKE_VERSION = 2, TAKE_BYTES = 64 << 20, TAKE_LINE_BYTES = 64 << 10 };

/* The address of a press that no task wanted. */
#define TAKE_NOBODY "none"

typedef struct {
    step_verb verb;
    int line;      /* 0 if it comes from no file */
    int64_t value; /* a key, a sleep's ticks, an option's number, an auto_mode or a text speed;
                      for `wait` and `expect`, a step_subject */
    char *text;    /* to wait for, type, paste or choose; a shot's name */

    /* What a recording adds. The numbers are negative if they are not given. */
    int64_t tick, waited;
    char *task; /* an address */
    page_effect page;
    dialogue_type dialogue; /* that the task was. For an `end`, the one that was open */
    char *identity;         /* of that dialogue */
    int64_t among;          /* how many tasks its address was counted among */
    char *option, *lead_in; /* of a press that chose: the option, and the line before the menu */
    bool has_twin;          /* another menu had that option too */
    char *note;             /* written as a comment */
} take_step;

typedef struct {
    take_step *steps;
    size_t count, capacity;
} step_list;

struct take {
    int version; /* of the file that it was read from; 0 for the latest */
    char *path;  /* where it was read from, or NULL */
    char *scene; /* a path from the take's folder or a demo's name, or NULL */
    char *node;  /* that a script starts at, or NULL */
    buffer save; /* that a script starts from, or empty */
    uint64_t seed;
    scene_variable *variables;
    size_t variable_count, variable_capacity;
    step_list steps;
    step_list keys; /* from --keys: presses at their ticks, whatever the steps do */
    char open_at_end[IDENTITY_SIZE]; /* the identity of the line that its `end` names, or "" */
    bool is_save; /* a C scene's: play starts where its steps end, and `keys` count from there */
    bool resumes;
    int64_t resume_at;
};

/* ---- take.c. Zero is an empty take. A false result means that memory ran out. ---- */

take_step step_of(step_verb verb, int64_t value);
bool step_is_input(const take_step *step);

/* These copy their strings. */
bool steps_add(step_list *list, const take_step *step);
bool steps_add_first(step_list *list, const take_step *step);
bool take_set(struct take *self, const char *name, size_t name_length, const char *value);

/* Makes that the language from start to end, whatever its steps said. */
bool take_set_language(struct take *self, const char *code);

/* The language that those steps begin in, and that they leave; NULL for the script's own. */
const char *steps_first_language(const step_list *list);
const char *steps_last_language(const step_list *list);

void steps_cut(step_list *list, size_t count);
void steps_release(step_list *list);
void take_release(struct take *self);

/* The tick of its last step that has one; 0 if none has. */
int64_t take_last_tick(const struct take *self);

/* ---- parse.c. Errors read "cat.take:7: cause". Release the take after one too. ---- */

bool take_parse(struct take *self, const char *path, const char *bytes, size_t size, buffer *error);
bool take_read(struct take *self, const char *path, buffer *error);

/* ---- keys.c ---- */

#define KEY_EXAMPLES "one character, or a name such as enter, space, up, escape or f1"

/* "enter", "PAGE-UP", "a", "U+0001". 0 if it names no key. */
int key_parse(const char *name);
void key_write(int key, buffer *text);

/* Adds the presses of "1.5:enter 2:down", in order of time. */
bool take_add_keys(struct take *self, const char *keys, buffer *error);

/* ---- write.c ---- */

extern const char *const step_verbs[STEP_VERBS];
extern const char *const auto_words[AUTO_ALL + 1];
extern const char *const dialogue_words[DIALOGUE_QUESTION + 1];
extern const char *const subject_words[ABOUT_MUSIC + 1];
extern const char *const page_words[PAGE_CLOSE + 1];

/* The lines before the first step. `scene` may be NULL. */
void take_write_head(const struct take *self, const char *scene, buffer *text);
void take_write_step(const take_step *step, buffer *text);
void take_write_quoted(const char *words, buffer *text);

#endif
