/* The stage's commands. One table yields the commands, their checks, the manual's list and an
 * editor's .ysls.json. */
#ifndef CUELINE_SCRIPT_COMMANDS_H
#define CUELINE_SCRIPT_COMMANDS_H

#include "text.h"

/* ---- What a command is given ---- */

struct cq_parameter;

/* A command's words, read into the types that the stage's builders take. */
typedef struct {
    cq_script *script;
    cq_source source;
    bool has_row; /* it is played by its own row of the node, and not beside the script */
    bool reads_file;
    const cq_phrase *phrase;
    bool is_restored; /* it had started before a save, which holds all that it did at once */

    /* For `cueline check`: is told of each word. Objects then need not be on the stage. */
    void (*note)(void *data, const struct cq_parameter *parameter, const cq_yarn_word *word);
    void *note_data;

    const char *name, *text;
    cq_object object, other;
    double x, y, seconds, amount;
    int constant, columns, rows;
    cq_color color;
    bool flag;               /* true unless it is given */
    const char *const *list; /* ends with NULL, or is NULL */
    union {
        cq_object_options object;
        cq_change_options change;
        cq_move_options move;
        cq_tween_options tween;
        cq_say_options say;
        cq_ask_options ask;
        cq_menu_options menu;
        cq_follow_options follow;
        cq_cover_options cover;
        cq_emit_options emit;
        cq_glow_options glow;
        cq_sound_options sound;
    } options;

    cq_yarn_text art;  /* the template of the last word of art */
    cq_strings items;  /* of `list`, or of the option that is a list */
    cq_buffer points;  /* doubles */
    cq_strings memory; /* what else the members point to */
    char cause[320];   /* why the words were refused */
} cq_arguments;

typedef struct cq_parameter_type cq_parameter_type;

struct cq_parameter_type {
    const char *name;        /* in the manual */
    const char *help;        /* "a time in seconds" */
    const char *editor_type; /* in a .ysls.json */
    /* Reads a word into the member. False, perhaps with a cause, if it is not of this type. */
    bool (*read)(cq_arguments *, const cq_parameter_type *, const cq_yarn_word *, void *member);
    double least, most;
    const char *const *constants; /* from the value `least` on; ends with NULL */
};

typedef enum { CQ_ONCE, CQ_OPTIONAL, CQ_ANY_NUMBER, CQ_AT_LEAST_ONCE } cq_times;

typedef struct cq_parameter {
    const char *name;
    const cq_parameter_type *type;
    size_t offset; /* of its member in cq_arguments */
    cq_times times;
} cq_parameter;

/* ---- The table ---- */

/* Commands that act on the script's own threads have one of these in place of a builder. */
typedef enum {
    CQ_FLOW_NONE,
    CQ_FLOW_RUN,
    CQ_FLOW_CANCEL,
    CQ_FLOW_SKIP,
    CQ_FLOW_JOIN,
    CQ_FLOW_RACE,
    CQ_FLOW_MENU
} cq_flow;

typedef struct {
    const char *name;
    const char *help;
    cq_parameter arguments[5];   /* end with one that has no name */
    const cq_parameter *options; /* likewise, or NULL */
    size_t options_size;

    cq_task *(*build)(cq_arguments *);            /* NULL for nothing to wait for */
    const char *(*mistake)(const cq_arguments *); /* that takes several words to see; optional */
    bool (*is_endless)(const cq_arguments *);     /* so a bare <<join>> leaves it; optional */
    cq_flow flow;
    bool makes_object, asks_player;
} cq_stage_command;

/* Ends with one that has no name. */
const cq_stage_command *cq_stage_commands(void);
const cq_stage_command *cq_stage_command_named(const char *name); /* or NULL */

/* ---- Reading a command ---- */

/* A command's words, without its last & or &LABEL. */
typedef struct {
    cq_yarn_words *split; /* the caller frees it; NULL if memory ran out */
    const cq_yarn_word *words;
    size_t count;
    const char *label; /* "" for a bare &; NULL if it does not run beside the script */
} cq_command_words;

cq_command_words cq_command_split(cq_yarn_text text);

/* Returns the command that the words name, or NULL with `arguments->cause`. An empty cause means
 * that memory ran out. Set `script`, `source` and `phrase` first, and release it either way. With
 * no phrase it only checks: it passes any word that has a value, and any object that some command
 * of the script makes. */
const cq_stage_command *cq_command_read(cq_arguments *arguments, const cq_command_words *words);
void cq_arguments_release(cq_arguments *arguments);

/* Checks a command without running it. False, with the cause, unless it is right, or the host's, or
 * declared as another game's. */
bool cq_command_check(cq_script *script, const cq_yarn_statement *command, char *cause,
                      size_t size);

typedef struct cq_command_reader {
    cq_command_words (*split)(cq_yarn_text text);
    cq_command_words (*split_unfilled)(const cq_yarn_statement *command);
    const cq_stage_command *(*read)(cq_arguments *arguments, const cq_command_words *words);
    void (*release)(cq_arguments *arguments);
} cq_command_reader;

const cq_command_reader *cq_the_command_reader(void);

#endif
