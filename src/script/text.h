/* Yarn's text as the stage's: a line's speaker, its markup, and its values, which stay text. */
#ifndef CUELINE_SCRIPT_TEXT_H
#define CUELINE_SCRIPT_TEXT_H

#include "program.h"

/* A line, option or command, with the values that it had when the story reached it. */
typedef struct {
    const cq_yarn_statement *statement; /* NULL for none */
    cq_yarn_value *values;              /* one block with their strings, or NULL */
} cq_phrase;

/* Replaces what the phrase held. False if memory ran out, and then it holds nothing. */
bool cq_phrase_set(cq_phrase *phrase, const cq_yarn_statement *statement,
                   const cq_yarn_value *values);
void cq_phrase_release(cq_phrase *phrase);

/* In the language of the source. */
static inline cq_yarn_text cq_phrase_text(const cq_phrase *phrase)
{
    return (cq_yarn_text){phrase->statement->text, phrase->values, phrase->statement->value_count};
}

/* What takes and saves know a statement by: its #line: ID, or else its text in the source. */
static inline const char *cq_statement_identity(const cq_yarn_statement *statement)
{
    return statement->id ? statement->id : statement->text ? statement->text : statement->display;
}

/* These return the stage's markup, for the caller to free, or NULL if memory ran out. */

/* Text in which nothing is markup. */
char *cq_markup_of_plain(const char *text);

/* A word of a command. Broken markup is a problem at `source`, unless that has no file. */
char *cq_markup_of_word(const cq_script *script, cq_source source, cq_yarn_text word);

/* A line or an option, in the language of the source. Unless `speaker` is NULL, the speaker goes
 * there (to be freed too), or NULL if the line has none. */
char *cq_markup_of_line(const cq_script *script, const cq_phrase *line, char **speaker);

/* The same in the language of play, for one that has a translation. */
char *cq_markup_of_translation(const cq_script *script, const cq_phrase *line, char **speaker);

#endif
