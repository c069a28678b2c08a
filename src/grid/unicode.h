/* What layout needs to know of a character, by one version of Unicode on every system. */
#ifndef CUELINE_GRID_UNICODE_H
#define CUELINE_GRID_UNICODE_H

#include <stdint.h>

/* The classes of UAX #29, which says where a grapheme ends. L, V and T are the parts of Hangul. */
typedef enum {
    CQ_CLUSTER_OTHER,
    CQ_CLUSTER_CONTROL,
    CQ_CLUSTER_EXTEND,
    CQ_CLUSTER_ZWJ,
    CQ_CLUSTER_SPACING_MARK,
    CQ_CLUSTER_PREPEND,
    CQ_CLUSTER_PICTOGRAPH,
    CQ_CLUSTER_FLAG_HALF,
    CQ_CLUSTER_L,
    CQ_CLUSTER_V,
    CQ_CLUSTER_T,
    CQ_CLUSTER_LV,
    CQ_CLUSTER_LVT
} cq_cluster_class;

/* The classes of UAX #14, which says where a line may break, by its names. */
typedef enum {
    CQ_LINE_AL,      /* a letter, or most symbols */
    CQ_LINE_B2,      /* an em dash */
    CQ_LINE_BA,      /* break after */
    CQ_LINE_BB,      /* break before */
    CQ_LINE_CB,      /* an embedded object */
    CQ_LINE_CL,      /* closing punctuation */
    CQ_LINE_CM,      /* a mark on a letter */
    CQ_LINE_CP,      /* ) and ] */
    CQ_LINE_EX,      /* ! and ? */
    CQ_LINE_GL,      /* a no-break space */
    CQ_LINE_HL,      /* a Hebrew letter */
    CQ_LINE_HY,      /* - */
    CQ_LINE_ID,      /* an ideograph, kana, Hangul or an emoji */
    CQ_LINE_IN,      /* an ellipsis */
    CQ_LINE_IS,      /* . , : and ; */
    CQ_LINE_NS,      /* starts no line, as small kana */
    CQ_LINE_NU,      /* a digit */
    CQ_LINE_OP,      /* opening punctuation */
    CQ_LINE_OP_WIDE, /* the same, of East Asia */
    CQ_LINE_PO,      /* follows a number, as % */
    CQ_LINE_PR,      /* precedes a number, as $ */
    CQ_LINE_QU,      /* a quotation mark */
    CQ_LINE_RI,      /* a flag */
    CQ_LINE_SP,      /* the space */
    CQ_LINE_SY,      /* / */
    CQ_LINE_WJ,      /* the word joiner */
    CQ_LINE_ZW       /* the zero-width space */
} cq_line_class;

enum {
    CQ_UNASSIGNED = 1,
    CQ_INVISIBLE = 2, /* a soft hyphen, a zero-width space, a direction control and their like */
    CQ_ENDS_SENTENCE = 4,
    CQ_BINDS_NEXT = 8,   /* a virama, or a Thai vowel that comes before its consonant */
    CQ_DRAWN_BEFORE = 16 /* a vowel sign that is stored after its letter, and drawn left of it */
};

typedef struct {
    uint8_t columns; /* 0 for a mark that sits on its letter */
    uint8_t cluster; /* a cq_cluster_class */
    uint8_t line;    /* a cq_line_class */
    uint8_t traits;
} cq_character;

/* `code_point` is from 0 to 0x10FFFF. */
cq_character cq_character_of(int code_point);

#endif
