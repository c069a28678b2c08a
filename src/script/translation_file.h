/* A translation's file, in Yarn's CSV format. The program builds these files into itself too. */
#ifndef CUELINE_SCRIPT_TRANSLATION_FILE_H
#define CUELINE_SCRIPT_TRANSLATION_FILE_H

#include "../yarn/yarn.h"
#include "csv.h"

/* What a language's code is when the script does not give that of its sources. */
#define CQ_ORIGINAL_LANGUAGE "original"

/* Such as "fr", "pt-BR" or "zh_Hans". So it is never more than a part of one file name. */
bool cq_is_language_code(const char *code);

/* Apart from letter case, blanks, - and _. */
bool cq_same_name(const char *a, const char *b);

/* "story.fr.csv" for "story.yarn". The caller frees it. NULL if memory ran out. */
char *cq_translation_name(const char *owner, const char *code);

/* ---- translation_lock.c ---- */

typedef struct {
    char digits[9];
} cq_lock;

cq_lock cq_lock_of(const char *text);
bool cq_lock_fits(const char *written, const char *text);

/* ---- translation_caption.c ---- */

typedef struct {
    char text[sizeof "caption:12345678"];
} cq_caption_id;

cq_caption_id cq_caption_id_of(const char *caption);
bool cq_is_caption_id(const char *id);

/* The caption among the words of a <<sound>> or <<music>>. NULL if there is none, or no `split`. */
const char *cq_caption_among(const cq_yarn_words *split);

/* Adds a command's caption, unless it has a value in it. */
void cq_caption_of(const cq_yarn_statement *command, cq_buffer *caption);

/* ---- Reading ---- */

typedef enum {
    CQ_COLUMN_LANGUAGE,
    CQ_COLUMN_ID,
    CQ_COLUMN_TEXT,
    CQ_COLUMN_FILE,
    CQ_COLUMN_NODE,
    CQ_COLUMN_LINE,
    CQ_COLUMN_LOCK,
    CQ_COLUMN_COMMENT,
    CQ_COLUMNS
} cq_column;

extern const char *const cq_column_names[CQ_COLUMNS];

typedef struct {
    char *text;
    cq_csv_reader csv;
    size_t columns[CQ_COLUMNS]; /* where each is; SIZE_MAX if it is missing */
    size_t width;               /* of the header */
} cq_translation_file;

/* Reads up to the header, which is then the row of `csv`. Returns NULL, or else why it cannot. An
 * empty file has Yarn's header. `code` is its language's. Close it either way. */
const char *cq_translation_open(cq_translation_file *file, const char *code, const char *bytes,
                                size_t size);
void cq_translation_close(cq_translation_file *file);

/* Reads the next row that is not empty, and trims the cells that are compared. As cq_csv_next. */
bool cq_translation_next(cq_translation_file *file);

static inline const char *cq_translation_cell(const cq_translation_file *file, cq_column column)
{
    return cq_csv_cell(&file->csv.cells, file->columns[column]);
}

/* NULL, or why the row's cells cannot be told apart. */
const char *cq_translation_damage(const cq_translation_file *file);

/* False for an empty text, and for the copy of a source's that a new row starts with. */
bool cq_is_translated(const char *text, const char *lock);

/* Whether a text cannot stand for that line; if so, the cause is added. */
bool cq_translation_is_wrong(const char *text, const cq_yarn_statement *line, cq_buffer *cause);

#endif
