/* Yarn source -> a program, and one step of it at a time. Knows no stage, time or file.
 *
 *     program = cq_yarn_compile(&job, &report);
 *     story = cq_yarn_story_new(program, &host);
 *     cq_yarn_start(&thread, cq_yarn_find_node(program, "Start"));
 *     while (cq_yarn_step(story, &thread, &event) < CQ_YARN_EVENT_END) ...
 *
 * A program never changes. A story holds what its threads share: variables, visit counts, once
 * flags and saliency history. A thread is a position. All text is UTF-8, and nothing here reads
 * the locale. docs/yarn.md describes the language. */
#ifndef CUELINE_YARN_YARN_H
#define CUELINE_YARN_YARN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In place of an index or an offset. */
#define CQ_YARN_NONE UINT32_MAX

enum {
    CQ_YARN_MOST_SOURCE_BYTES = 256 << 20,   /* all of a program's sources together */
    CQ_YARN_MOST_TEXT_BYTES = 1 << 20,       /* one line of source, or one string value */
    CQ_YARN_MOST_NESTING = 200,              /* blocks, expressions, smart variables or markup */
    CQ_YARN_MOST_ARGUMENTS = 64,             /* of one call */
    CQ_YARN_MOST_PLACES = 250,               /* a thread's node, and those that it detoured from */
    CQ_YARN_MOST_DIAGNOSTICS = 200,          /* errors; as many warnings again */
    CQ_YARN_MOST_SILENT_STATEMENTS = 2000000 /* in a row, with no line, options or command */
};

/* ---- Values and functions ---- */

/* An enum's value is its raw number or string. CQ_YARN_ANY is only for declarations. */
typedef enum { CQ_YARN_NUMBER, CQ_YARN_STRING, CQ_YARN_BOOL, CQ_YARN_ANY } cq_yarn_type;

typedef struct {
    cq_yarn_type type;
    union {
        float number;
        const char *string;
        bool truth;
    };
} cq_yarn_value;

enum { CQ_YARN_NUMBER_SIZE = 32 };

/* What {$value} prints: the string itself, "True", "False", or a number written into `digits`. */
const char *cq_yarn_value_text(cq_yarn_value value, char digits[CQ_YARN_NUMBER_SIZE]);

/* The reverse: all of `text` as a value of that type, or false. A number has a point, never a
 * comma, and a bool is true or false in any case. A string is `text` itself, not a copy. */
bool cq_yarn_value_parse(const char *text, cq_yarn_type type, cq_yarn_value *value);

/* "number", "string", "bool" or "any". */
const char *cq_yarn_type_name(cq_yarn_type type);

/* A host's function. It replaces a built-in one of the same name. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order of a signature */
    const char *name;
    cq_yarn_type result;
    const cq_yarn_type *parameters;
    size_t parameter_count;
    bool variadic; /* the last parameter is given any number of times, or not at all */
    /* `result` arrives as its type's zero. A string put there is copied at once. Returning false
     * is a fault. It may get and set variables, but not step. NULL declares only the types. */
    bool (*call)(void *data, const cq_yarn_value *arguments, size_t count, cq_yarn_value *result);
    void *data;
} cq_yarn_function;

/* ---- Compiling ---- */

typedef struct {
    const char *name;  /* for diagnostics */
    const char *bytes; /* as people save them: see cq_text_from_file */
    size_t size;
} cq_yarn_source;

/* A variable that the host sets. It counts only if the script uses it and does not declare it.
 * With CQ_YARN_ANY its type is inferred, or else is string. `<<ask $name ...>>` in a script
 * declares a string in the same way, with no entry here. */
typedef struct {
    const char *name; /* with or without its $ */
    cq_yarn_type type;
} cq_yarn_declaration;

/* Nothing in a job has to outlast cq_yarn_compile, but its functions' `data`. */
typedef struct {
    const cq_yarn_source *sources;
    size_t source_count;
    const cq_yarn_function *functions; /* any other function has its types inferred */
    size_t function_count;
    const cq_yarn_declaration *variables;
    size_t variable_count;
} cq_yarn_job;

typedef struct {
    bool is_error; /* or else a warning */
    const char *file;
    uint32_t line, column; /* from 1; the column counts characters */
    const char *cause;     /* ends with "; did you mean X?" if there is a likely word */
    const char *likely;    /* that word, or NULL */
    /* Three rows, each ending in \n: "file:line:column: cause" (with "warning: " before a warning's
     * cause), the source line or the part of it near the column, and a caret. No control bytes. */
    const char *text;
} cq_yarn_diagnostic;

typedef struct {
    cq_yarn_diagnostic *diagnostics; /* by source, then line */
    size_t count, error_count;
    bool out_of_memory;
} cq_yarn_report;

typedef struct cq_yarn_program cq_yarn_program;

/* Returns NULL if there are errors or memory ran out. Always fills `report`: release it. */
cq_yarn_program *cq_yarn_compile(const cq_yarn_job *job, cq_yarn_report *report);
void cq_yarn_report_release(cq_yarn_report *report);
void cq_yarn_program_free(cq_yarn_program *program); /* after its stories; NULL is fine */

/* ---- Reading a program ---- */

typedef enum {
    CQ_YARN_LINE,
    CQ_YARN_OPTIONS, /* a group; `other` is its first option */
    CQ_YARN_OPTION,  /* `other` is the next option of the group, and `next` starts its body */
    CQ_YARN_COMMAND,
    CQ_YARN_JUMP,       /* `target` is the node: none if it is computed or does not exist */
    CQ_YARN_DETOUR,     /* likewise */
    CQ_YARN_RETURN,     /* <<return>> */
    CQ_YARN_STOP,       /* <<stop>>, which ends its thread */
    CQ_YARN_SET,        /* `target` is the variable */
    CQ_YARN_CALL,       /* <<call f()>> */
    CQ_YARN_IF,         /* <<if>>, <<elseif>> or <<once>>: on to `next`, or else to `other` */
    CQ_YARN_ELSE,       /* does nothing */
    CQ_YARN_LINE_GROUP, /* `other` is its first line, whose `other` is the second, and so on */
    CQ_YARN_NODE_GROUP  /* all that a node group's own node holds: a detour to one member */
} cq_yarn_statement_kind;

/* Statements are in source order, and `next` and `other` only lead forward. An index equal to the
 * node's statement_count is its end. A group's `next` is where it goes on if it has nothing to
 * offer. Declarations, <<endif>> and <<endonce>> are not statements. */
typedef struct {
    cq_yarn_statement_kind kind;
    uint32_t node, index; /* its node, and its own index there */
    uint32_t line;        /* in its node's file, from 1 */
    uint32_t depth;       /* 0 at the top. A group's items are one deeper, and their bodies two. */
    uint32_t next, other, target;
    uint32_t group;      /* for an option or a line of a line group: the group's index, or none */
    const char *display; /* as written, without indentation, tags or comment; "options" or
                          * "line group" or "node group" for a group */

    /* The template of a line, option or command, with {0}, {1} for its values. For a line or an
     * option it is the `text` of Yarn's CSV. NULL for other kinds. */
    const char *text;
    uint32_t value_count;

    const char *id;          /* "line:abc" for #line:abc, as in the CSV; or NULL */
    const char *shadow;      /* "line:abc" for #shadow:abc: use that line's translation; or NULL */
    const char *const *tags; /* all of them, without their # */
    uint32_t tag_count;
    /* Where " #line:abc" can be inserted in a line or option: before any comment and the blanks
     * ahead of it. In bytes from the start of the source line, as cq_text_from_file gives it. */
    uint32_t tag_offset;
    bool before_options; /* a line that options follow at once: Yarn's #lastline */

    bool is_clause;          /* <<elseif>>, <<else>>, an option, or a line of a line group */
    const char *target_name; /* of a jump or detour, unless it is computed; else NULL */

    uint32_t once, views; /* its records, or none */
    /* The interpreter's own. `condition` is none if there is no condition. */
    uint32_t condition, values, complexity;
} cq_yarn_statement;

bool cq_yarn_has_tag(const cq_yarn_statement *statement, const char *tag); /* with no # */

typedef struct {
    const char *key, *value;
} cq_yarn_header;

typedef struct {
    /* Unique. The title, but for a node group's member: "Title.subtitle", or else "Title." and a
     * digest of its `when` headers (and of its first line, if that is needed to tell it apart). */
    const char *name;
    const char *title;
    const char *file;
    uint32_t source;               /* index into the job's sources */
    uint32_t line, end_line;       /* of its title, and of its === */
    const cq_yarn_header *headers; /* all of them, in order */
    uint32_t header_count;
    const cq_yarn_statement *statements;
    uint32_t statement_count;
    uint32_t group;       /* for a member: the group's own node, which has the title as its name */
    uint32_t next_member; /* of the group's node, the first member; of a member, the next */
    uint32_t visits, once, views;   /* its records, or none */
    uint32_t condition, complexity; /* the interpreter's own */
} cq_yarn_node;

typedef struct {
    const char *name; /* with its $ */
    cq_yarn_type type;
    const char *enum_name; /* or NULL */
    cq_yarn_value initial; /* its type's zero, for a smart variable */
    bool is_smart;         /* computed each time; it cannot be set */
    bool is_declared;      /* by <<declare>> */
    const char *file;      /* its declaration, or else its first use */
    uint32_t line;
    uint32_t word; /* where it is in a story's state; none for a smart variable */
} cq_yarn_variable;

typedef enum { CQ_YARN_VISITS, CQ_YARN_ONCE, CQ_YARN_VIEWS } cq_yarn_record_kind;

/* A count that a story keeps: how often a node was left, whether a `once` is spent, or how often
 * saliency picked something. Its kind, its node's name and its key name it across edits. */
typedef struct {
    cq_yarn_record_kind kind;
    uint32_t node;
    /* "" for the node's own. Else the line's ID, or its template; for a <<once>> block, "once " and
     * that of its first line or command. Repeats within a node end in " #2", " #3". One row. */
    const char *key;
    const char *text_key; /* the key that it would have if no line had an ID */
    uint32_t word, mask;  /* where it is in a story's state; a once flag is one bit */
} cq_yarn_record;

/* Nodes are in source order, and node groups' own nodes come last. */
const cq_yarn_node *cq_yarn_nodes(const cq_yarn_program *program, uint32_t *count);
const cq_yarn_variable *cq_yarn_variables(const cq_yarn_program *program, uint32_t *count);
const cq_yarn_record *cq_yarn_records(const cq_yarn_program *program, uint32_t *count);

/* Each takes constant time, and returns CQ_YARN_NONE or NULL if there is no such thing. */
uint32_t cq_yarn_find_node(const cq_yarn_program *program, const char *name);
uint32_t cq_yarn_find_variable(const cq_yarn_program *program, const char *name); /* $ optional */
const cq_yarn_statement *cq_yarn_find_line(const cq_yarn_program *program, const char *id);
/* By key, or else by text_key, so that tagging a script loses nothing. */
uint32_t cq_yarn_find_record(const cq_yarn_program *program, cq_yarn_record_kind kind,
                             uint32_t node, const char *key);

/* ---- A story ---- */

typedef enum {
    CQ_YARN_RANDOM_BEST_LEAST_RECENT, /* Yarn's default */
    CQ_YARN_BEST_LEAST_RECENT,
    CQ_YARN_BEST,
    CQ_YARN_FIRST
} cq_yarn_saliency;

/* Any member may be zero. No callback may step the story. */
typedef struct {
    void *data;
    /* One of 0 to count - 1, where count >= 2: dice, random_range and saliency's ties. Else 0. */
    uint32_t (*pick)(void *data, uint32_t count);
    double (*fraction)(void *data); /* from 0 up to 1: random, random_range_float. Else 0. */
    /* A variable has a new value, from the script, cq_yarn_set or cq_yarn_set_text. */
    void (*changed)(void *data, uint32_t variable);
    /* A mistake that the story plays past with a default value, such as a call to a function that
     * nobody bound. `where` is NULL outside any statement. */
    void (*problem)(void *data, const cq_yarn_statement *where, const char *cause);
    /* A statement's condition was tested, apart from any `once`. */
    void (*tested)(void *data, const cq_yarn_statement *statement, bool result);
    /* Set this to copy states out and back in. Else strings that no variable holds are freed. */
    bool keeps_states;
    uint32_t most_silent_statements; /* in place of CQ_YARN_MOST_SILENT_STATEMENTS */
} cq_yarn_host;

typedef struct cq_yarn_story cq_yarn_story;

/* Copies `host`, which may be NULL. Returns NULL if memory ran out. */
cq_yarn_story *cq_yarn_story_new(const cq_yarn_program *program, const cq_yarn_host *host);
void cq_yarn_story_free(cq_yarn_story *story);
void cq_yarn_story_reset(cq_yarn_story *story); /* the state as it was at first */
void cq_yarn_set_saliency(cq_yarn_story *story, cq_yarn_saliency saliency);

/* Gives a function its body after compiling. Returns false, and binds nothing, if the script calls
 * it with other types. Binding one that the script never calls succeeds. Keeps no pointer into
 * `function` but `call` and `data`. */
bool cq_yarn_bind(cq_yarn_story *story, const cq_yarn_function *function);

/* The story's own state, not a copy: plain words to copy, hash, compare and overwrite. A number is
 * its float's bits, a bool 0 or 1, and a string an index that means something only to this story,
 * the same for equal strings. Only the first `deciding` words can change what the story does: the
 * rest count visits that the script never asks about. */
typedef struct {
    uint32_t *words;
    size_t count, deciding;
} cq_yarn_state;

cq_yarn_state cq_yarn_story_state(cq_yarn_story *story);

uint32_t cq_yarn_get_record(const cq_yarn_story *story, uint32_t record);
void cq_yarn_set_record(cq_yarn_story *story, uint32_t record, uint32_t count);

typedef enum {
    CQ_YARN_OK,
    CQ_YARN_WRONG_TYPE, /* or not one of its enum's values */
    CQ_YARN_READ_ONLY,  /* a smart variable */
    CQ_YARN_TOO_LONG,
    CQ_YARN_NO_MEMORY
} cq_yarn_status;

/* A string lasts until the next step, get or set. A smart variable that faults is a problem, and
 * gives its type's zero. None of these four harms the last event. */
cq_yarn_value cq_yarn_get(cq_yarn_story *story, uint32_t variable);
const char *cq_yarn_get_text(cq_yarn_story *story, uint32_t variable); /* as {$v} prints it */

/* Unless the result is CQ_YARN_OK, the old value stays. Text may also name an enum's case. */
cq_yarn_status cq_yarn_set(cq_yarn_story *story, uint32_t variable, cq_yarn_value value);
cq_yarn_status cq_yarn_set_text(cq_yarn_story *story, uint32_t variable, const char *text);

/* ---- Threads ---- */

typedef struct {
    uint32_t node, statement;
} cq_yarn_place;

/* Plain data, to be read freely. places[count - 1] is the statement that the last event gave, and
 * each place before it is a detour, or a node group, that waits for the next to end. */
typedef struct {
    uint32_t count;       /* 0 once it has ended */
    uint32_t phase, goal; /* the interpreter's own */
    cq_yarn_place places[CQ_YARN_MOST_PLACES];
} cq_yarn_thread;

/* How many of a thread's first bytes are in use: all that has to be copied, hashed or compared. */
static inline size_t cq_yarn_thread_size(const cq_yarn_thread *thread)
{
    return offsetof(cq_yarn_thread, places) + thread->count * sizeof(cq_yarn_place);
}

/* Before the node's first statement. With CQ_YARN_NONE the thread has ended. */
void cq_yarn_start(cq_yarn_thread *thread, uint32_t node);

typedef enum {
    CQ_YARN_BEFORE, /* the next step runs the statement as usual; it may be the node's end */
    CQ_YARN_AGAIN,  /* the next step gives the line whatever its condition or `once` now says */
    CQ_YARN_AFTER   /* as if a step had just given the line, options or command */
} cq_yarn_moment;

/* Puts a thread at the last of `places`, with the others as its detour stack. An option stands for
 * its group. Returns false, and leaves the thread alone, if a place does not exist or one before
 * the last is not a detour or a node group. */
bool cq_yarn_put(const cq_yarn_program *program, cq_yarn_thread *thread,
                 const cq_yarn_place *places, size_t count, cq_yarn_moment moment);

/* A template with its values. To translate it, replace `text`. */
typedef struct {
    const char *text;
    const cq_yarn_value *values;
    size_t value_count;
} cq_yarn_text;

typedef struct {
    const cq_yarn_statement *statement;
    cq_yarn_text text;
    bool available;
} cq_yarn_option;

typedef enum {
    CQ_YARN_EVENT_LINE,
    CQ_YARN_EVENT_OPTIONS, /* even if none is available. Until a choice, each step gives it again.
                            */
    CQ_YARN_EVENT_COMMAND, /* any that is not the language's own; <<wait>> too */
    CQ_YARN_EVENT_ENTERED,
    CQ_YARN_EVENT_LEFT, /* a jump or a stop leaves each node of the detour stack in turn */
    CQ_YARN_EVENT_END,
    CQ_YARN_EVENT_FAULT /* the thread has ended */
} cq_yarn_event_kind;

/* Values, options and `fault` last until the story's next step, on any thread. Statements and
 * templates last as long as the program. */
typedef struct {
    cq_yarn_event_kind kind;
    uint32_t node;
    const cq_yarn_statement *statement; /* NULL on entering, leaving and the end */
    cq_yarn_text text;                  /* of a line or a command */
    const cq_yarn_option *options;
    size_t option_count;
    const char *fault; /* the cause, without file or line */
} cq_yarn_event;

/* Runs to the next event, and returns its kind. A loop with no line, options or command in it is a
 * fault. A loop of commands that take no time is the caller's to stop. */
cq_yarn_event_kind cq_yarn_step(cq_yarn_story *story, cq_yarn_thread *thread, cq_yarn_event *event);

/* A part of a step, which runs at most one statement. Returns whether it came to an event. */
bool cq_yarn_advance(cq_yarn_story *story, cq_yarn_thread *thread, cq_yarn_event *event);

/* The statement that the next advance will run, as after CQ_YARN_BEFORE; or NULL. */
const cq_yarn_statement *cq_yarn_due(const cq_yarn_program *program, const cq_yarn_thread *thread);

/* Takes that option, from 0, counting unavailable ones, or goes past the group for CQ_YARN_NONE.
 * Does not test availability again. Returns false if the thread is not waiting at such an option.
 */
bool cq_yarn_choose(cq_yarn_story *story, cq_yarn_thread *thread, uint32_t option);

/* A line's, option's or command's template with its values as they are now, for live text. They
 * last until the next step, evaluate, get or set. A fault is a problem here, and returns false. */
bool cq_yarn_evaluate(cq_yarn_story *story, const cq_yarn_statement *statement, cq_yarn_text *text);

/* ---- Text ---- */

/* The template with its values put in, and nothing else done: a command as the reference prints
 * it. The caller frees it. Returns NULL if memory ran out. */
char *cq_yarn_fill(cq_yarn_text text);

typedef struct {
    const char *name;
    cq_yarn_value value;
    const char *text; /* the value as it was written, without quotes */
} cq_yarn_property;

/* [name=value] has a property of its own name. */
typedef struct {
    const char *name;
    size_t start, length; /* in bytes of the line's text; [name/] has no length */
    const cq_yarn_property *properties;
    size_t property_count;
} cq_yarn_span;

typedef struct {
    const char *text;          /* without markup, but with its speaker: "Cat: Hello" */
    const char *speaker;       /* "Cat", or NULL */
    size_t said;               /* where "Hello" starts in `text` */
    const cq_yarn_span *spans; /* in the order in which they open. None for select, plural, */
    size_t span_count;         /* ordinal, nomarkup or character, which have had their effect. */
    /* NULL, or the first mistake: broken markup, or a {3} with no value. The rest is still usable:
     * if the markup is broken, all its tags stay as text. */
    const char *problem;
} cq_yarn_line;

/* A value is never read as markup or as the speaker's colon. `language` is a code such as "pt-BR",
 * for plurals and ordinals; NULL is English. Without `find_speaker`, a colon is only a colon.
 * The result is one block, which the caller frees. Returns NULL if memory ran out. */
cq_yarn_line *cq_yarn_render(cq_yarn_text text, const char *language, bool find_speaker);

typedef struct {
    const char *text; /* without quotes, and with its values put in */
    /* How many of its first bytes were typed outside quotes, before any value. The = of an option,
     * and an &, count only there. */
    size_t bare;
    size_t value_at; /* where its first value starts in `text`, or CQ_YARN_NONE */
    bool is_quoted;  /* in part or whole */
    const char
        *unfilled; /* `text` as a template, with the command's own {0}, {1}, and \n as a line end */
} cq_yarn_word;

typedef struct {
    const cq_yarn_word *words;
    size_t count;
} cq_yarn_words;

/* Splits a command at blanks. Double quotes keep blanks, and \" and \\ work inside them. A value
 * stays within its word, whatever it holds, and an empty one still makes a word.
 * The result is one block, which the caller frees. Returns NULL if memory ran out. */
cq_yarn_words *cq_yarn_split(cq_yarn_text command);

/* ---- The likely word for a slip ---- */

/* Start with {.typed = word}, and offer each known word. */
typedef struct {
    const char *typed;
    const char *likely; /* the nearest so far, or NULL if none is near enough */
    size_t distance;
} cq_yarn_guess;

void cq_yarn_guess_offer(cq_yarn_guess *guess, const char *known);

#endif
