/* The tags of dialogue: [red], [pause 1], [/] and the rest. */
#ifndef CUELINE_STAGE_TAG_H
#define CUELINE_STAGE_TAG_H

#include "../grid/grid.h"

enum { CQ_TAG_SIZE = 32, CQ_DEEPEST_TAG = 31 };

/* cq_quote puts this before a character that is to show as it is. It is ASCII's "data link escape",
 * which no text has a use for. */
#define CQ_QUOTE_MARK "\x10"

static inline bool cq_is_quoted(const char *text)
{
    return text[0] == CQ_QUOTE_MARK[0] && text[1];
}

/* How text is being typed. */
typedef struct {
    cq_pen pen;
    double speed;
    char opened_by[CQ_TAG_SIZE];
} cq_text_style;

/* The line's own style, and then one for each open tag. */
typedef struct {
    cq_text_style styles[CQ_DEEPEST_TAG + 1];
    int depth;
} cq_style_stack;

typedef struct {
    enum { CQ_NO_TAG, CQ_TAG_OPEN, CQ_TAG_CLOSE, CQ_TAG_PAUSE, CQ_TAG_PAGE } type;
    cq_text_style opened;
    double seconds; /* of a pause */
} cq_tag;

/* Returns its length; 0 if there is none at `text`. */
size_t cq_tag_find(const cq_style_stack *open, const char *text, cq_tag *found);

/* Pushes or pops a style, if the tag opens or closes one. */
void cq_tag_apply(cq_style_stack *open, const cq_tag *found);

/* As much of the text as fits, without its tags, for the inspector. Returns `bare`. */
const char *cq_without_tags(const char *text, char *bare, size_t size);

/* Copies what lies between the bracket at `text` and `closer`. Returns the length of it all, or
 * 0 if it does not fit. */
size_t cq_enclosed(const char *text, char closer, char *inside, size_t size);

#endif
