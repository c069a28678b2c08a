/* Dialogue text: markup and variables in, graphemes with their colours and times out. */
#ifndef CUELINE_STAGE_RICH_TEXT_H
#define CUELINE_STAGE_RICH_TEXT_H

#include "stage.h"
#include "tag.h"

enum { CQ_RICH_TEXT_LIMIT = 100000 }; /* graphemes */

/* All zero is empty. Reading into one again reuses its memory. */
typedef struct {
    cq_cell *glyphs; /* "\n" ends a line and "\f" a page; one of no width is a hint for wrapping */
    double *due;     /* the seconds after which each has been typed */
    double *paused;  /* how many of those seconds were [pause] tags */
    uint32_t *ends;  /* the byte offset after each, in the plain text of the whole */
    size_t count, capacity;
    double seconds, pauses; /* the totals of `due` and `paused`, with a [pause] at the end */
} cq_rich_text;

/* `text` may be NULL. `speed` is in graphemes a second. A variable's value is taken from `values`,
 * or else from the stage and added to `values`, where NULL stands for unset. Both return false if
 * memory ran out. */
bool cq_rich_text_read(cq_rich_text *rich, cq_stage *stage, cq_source source, const char *text,
                       double speed, cq_table *values);
bool cq_rich_text_quote(cq_rich_text *rich, const char *text); /* one line, with no markup */
void cq_rich_text_release(cq_rich_text *rich);

/* Those graphemes as a string, which the caller frees; NULL if memory ran out. */
char *cq_rich_text_plain(const cq_rich_text *rich, size_t first, size_t end);

/* The bytes that its first `count` graphemes take as plain text. */
static inline size_t cq_rich_text_offset(const cq_rich_text *rich, size_t count)
{
    return count ? rich->ends[count - 1] : 0;
}

/* The seconds of the [pause] tags that come after the first `end` glyphs, and that the typing of
 * the glyph `next` does not wait for. */
static inline double cq_rich_text_pauses(const cq_rich_text *rich, size_t end, size_t next)
{
    double until = next == rich->count ? rich->pauses : next ? rich->paused[next - 1] : 0;
    return until - (end ? rich->paused[end - 1] : 0);
}

static inline bool cq_is_break(const cq_cell *glyph)
{
    return glyph->text[0] == '\n' || glyph->text[0] == '\f';
}

#endif
