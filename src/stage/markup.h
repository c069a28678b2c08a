/* Dialogue text: markup and variables in, graphemes with their colours and times out. */
#ifndef CUELINE_STAGE_MARKUP_H
#define CUELINE_STAGE_MARKUP_H

#include "stage.h"
#include "tag.h"

enum { CQ_PASSAGE_LIMIT = 100000 }; /* graphemes */

/* All zero is empty. Reading into one again reuses its memory. */
typedef struct {
    cq_cell *glyphs; /* "\n" ends a line and "\f" a page */
    double *due;     /* the seconds after which each has been typed */
    size_t count, capacity;
    double seconds; /* so far, while it is being read */
} cq_passage;

/* `text` may be NULL. `speed` is in graphemes a second. Both return false if memory ran out. */
bool cq_passage_read(cq_passage *passage, cq_stage *stage, cq_source source, const char *text,
                     double speed);
bool cq_passage_quote(cq_passage *passage, const char *text); /* reads nothing as markup */
void cq_passage_release(cq_passage *passage);

/* Those graphemes as a string, which the caller frees; NULL if memory ran out. */
char *cq_passage_plain(const cq_passage *passage, size_t first, size_t end);

static inline bool cq_is_break(const cq_cell *glyph)
{
    return glyph->text[0] == '\n' || glyph->text[0] == '\f';
}

#endif
