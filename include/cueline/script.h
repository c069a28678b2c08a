/* Yarn scripts as ordinary tasks on a stage. See docs/scripts.md. Strings are copied. */
#ifndef CUELINE_SCRIPT_H
#define CUELINE_SCRIPT_H

#include <cueline/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Loading and running ---- */

typedef struct cq_script cq_script;

/* `path` is a .yarn file, a .yarnproject or a folder. It is found as art is, so cq_stage_add_file
 * gives one from memory. The script lasts until the stage is reset or freed. NULL, with each error
 * as a problem of the stage, if it does not compile. */
CQ_API cq_script *cq_script_load(cq_stage *stage, const char *path);

/* The errors and warnings of the stage's last load, as a compiler prints them: "file:line:column:
 * cause", the line and a caret. Empty if there were none. */
CQ_API const char *cq_script_errors(const cq_stage *stage);

/* Plays from that node; for NULL, from Start, or else from the first. The queue refuses the task
 * if `script` is NULL or has no such node. */
CQ_API cq_task *cq_script_run(cq_script *script, const char *node);

/* ---- A game's own commands and functions ---- */

/* words[0] is the command's name, and the words last only for the call. Returns the task that the
 * script waits for, or NULL for nothing to wait for. */
typedef cq_task *cq_command(cq_queue *queue, int count, const char *const *words, void *data);

/* It may replace a stage command. A NULL `command` removes it. */
CQ_API void cq_script_command(cq_script *script, const char *name, cq_command *command, void *data);

/* In a cq_command: whether it had started before the save that is being restored. */
CQ_API bool cq_command_restored(const cq_queue *queue);

/* An argument or a result. Only the member of its declared type counts. */
typedef union {
    double number;
    bool boolean;
    const char *string; /* a result's is copied once the function has returned */
} cq_script_value;

typedef cq_script_value cq_function(cq_queue *queue, int count, const cq_script_value *arguments,
                                    void *data);

/* Gives a function to the scripts that this stage loads from now on, whose calls are checked as
 * they compile. `types` is written as "bool(string, number)", or "number(number...)" for any count.
 * False, with a problem, if it is not. */
CQ_API bool cq_script_function(cq_stage *stage, const char *name, const char *types,
                               cq_function *function, void *data);

/* Reports each command that is unknown or has wrong words, as a problem of the stage, and runs
 * none. Call it once the game has added its own commands. Returns whether all are right. */
CQ_API bool cq_script_check(cq_script *script);

/* A .ysls.json of the stage's commands, which Yarn's editor completes from. Returns the length that
 * it needs, as snprintf does; 0 if memory ran out. */
CQ_API size_t cq_script_definitions(char *text, size_t size);

/* ---- Lines ---- */

/* Its strings last as long as the script. */
typedef struct {
    size_t size;             /* the caller sets this */
    const char *id;          /* "line:a1b2"; NULL if the script gives it none */
    const char *node;        /* its node's title */
    const char *const *tags; /* its hashtags, without their # */
    size_t tag_count;
} cq_script_line;

/* The line of an open dialogue, whose task a cq_prompt or a cq_dialogue gives; or its option of
 * that number, from 1, unless `option` is 0. False if this script has no such line open. */
CQ_API bool cq_script_inspect(const cq_script *script, cq_id dialogue, int option,
                              cq_script_line *line);

/* ---- Languages. See docs/translation.md. ---- */

/* Shows lines and options in that language, such as "fr", from now on; those that are open too.
 * NULL is the language of the sources. False, and nothing changes, if there is no such translation.
 * A row with a mistake is a problem of the stage, and its line stays as in the source. */
CQ_API bool cq_script_set_language(cq_script *script, const char *code);

/* The language that cq_script_set_language would pick: "fr" for "fr_CA", perhaps; or NULL. */
CQ_API const char *cq_script_find_language(cq_script *script, const char *code);

/* The code of the language of play, and of each that there is; NULL past the last. The first is
 * that of the sources: the project's baseLanguage, or else "original". */
CQ_API const char *cq_script_language(const cq_script *script);
CQ_API const char *cq_script_languages(const cq_script *script, size_t index);

/* ---- Saves ---- */

/* Call it between updates. Returns the length that it needs, as snprintf does; 0 if memory ran out.
 * Saved when it is not running, a script keeps its variables and visits, and the stage. */
CQ_API size_t cq_script_save(const cq_script *script, char *text, size_t size);

/* On a fresh stage, in place of cq_script_run. For a save that cannot be used, the stage gets a
 * fatal problem with the cause, and the queue refuses the task. */
CQ_API cq_task *cq_script_restore(cq_script *script, const char *text);

#ifdef __cplusplus
}
#endif
#endif
