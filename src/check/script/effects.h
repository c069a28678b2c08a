/* What a command does that a search must know, as read by the one table of commands. */
#ifndef CUELINE_CHECK_SCRIPT_EFFECTS_H
#define CUELINE_CHECK_SCRIPT_EFFECTS_H

#include "../../script/program.h"
#include "numbers.h"

typedef enum {
    DOES_NOTHING, /* that a route depends on; so does a mistaken command, or another game's */
    DOES_MAKE,
    DOES_SPAWN,
    DOES_DESTROY,
    DOES_CLEAR,
    DOES_ATTACH,
    DOES_CHANGE_ART, /* of an object, or a speaker's portrait */
    DOES_ASK,
    DOES_MENU,
    DOES_KEY,
    DOES_SIGNAL,
    DOES_AWAIT,
    DOES_RUN,
    DOES_JOIN,
    DOES_RACE,
    DOES_CANCEL,
    DOES_SKIP
} command_action;

/* Objects and words are numbers in the two tables of an effect_reader, or NONE. */
typedef struct {
    command_action action;
    char *mistake;        /* NULL if it is right */
    bool is_beside;       /* it has an & */
    bool is_endless;      /* as particles are */
    bool has_pose;        /* which its subject's art must have */
    bool is_live;         /* its text follows its values */
    bool keeps;           /* its object outlasts clear_stage */
    uint32_t label;       /* a word */
    uint32_t name;        /* a word: of its node, variable, signal or pose */
    uint32_t fallback;    /* a word: of a question */
    uint32_t subject;     /* the object or speaker that it makes or acts on */
    uint32_t parent, art; /* an object; a word */
    numbers objects;      /* that must be on the stage */
    numbers labels;       /* words */
    numbers files;        /* words */
    double seconds;       /* of a menu */
    int limit;            /* of an answer's length, or 0 */

    /* Of a command that is read without its values. */
    bool values_matter; /* some value is more than text to show */
    bool computes_command, computes_object, computes_label, computes_name;
} command_effect;

/* Set `script`, and zero the rest. */
typedef struct {
    cq_script *script;
    name_table objects; /* a speaker is one, with a line end before its name */
    name_table words;
    name_table filled; /* a statement and its values, for each of `effects` */
    command_effect **effects;
    size_t capacity;
    buffer key;
} effect_reader;

/* With NULL, it reads what holds for any values. The result lasts as long as the reader. */
const command_effect *effect_of(effect_reader *self, const cq_yarn_statement *command,
                                const cq_yarn_text *filled);

/* The text of an object's name or a word. It lasts until the next effect is read. */
const char *effect_object(const effect_reader *self, uint32_t object);
const char *effect_word(const effect_reader *self, uint32_t word);
uint32_t effect_speaker(effect_reader *self, const char *name);

static inline bool is_speaker(const effect_reader *self, uint32_t object)
{
    return *effect_object(self, object) == '\n';
}

size_t effects_memory(const effect_reader *self);
void effects_release(effect_reader *self);

#endif
