/* Advice on what is most likely a slip. Brackets are also plain text, as in "[sighs]", so only what
 * is one edit away from markup counts. */
#include "slips.h"

#include "../grid/text.h"
#include "../grid/typos.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SHORTEST_WORD = 4, LONGEST_QUOTE = 40 };

CQ_PRINTF(3) static void advise(cq_stage *stage, cq_source source, const char *format, ...)
{
    char message[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cq_stage_advise(stage, source, message);
}

/* ---- Tags ---- */

static bool is_tag(const cq_style_stack *open, const char *text)
{
    cq_tag found;
    return cq_tag_find(open, text, &found) > 0;
}

/* Writes the tag as it is most likely meant: "[pause 1,5]" and "[pause=1.5s]" as "[pause 1.5]". */
static bool mend_tag(const cq_style_stack *open, const char *inside, char *mended, size_t size)
{
    char word[CQ_TAG_SIZE], number[CQ_TAG_SIZE];
    size_t length = strcspn(inside, " =:0123456789");
    const char *rest = inside + length + strspn(inside + length, " =:");
    snprintf(word, sizeof word, "%.*s", (int)length, inside);
    snprintf(number, sizeof number, "%.*s", (int)strspn(rest, "0123456789.,"), rest);
    if (*rest && (!*number || strlen(rest) > strlen(number) + 2))
        return false; /* such as "[red light]" */
    if (strchr(number, ','))
        *strchr(number, ',') = '.';
    const char *likely = cq_likely_tag(word);
    snprintf(mended, size, "[%s%s%s]", likely ? likely : "", *number ? " " : "", number);
    return is_tag(open, mended);
}

static void advise_on_closer(cq_stage *stage, cq_source source, const cq_style_stack *open,
                             const char *word)
{
    const char *opened = open->styles[open->depth].opened_by;
    if (*word && !cq_likely_tag(word))
        return;
    if (open->depth)
        advise(stage, source, "[/%s] does not close the last tag; did you mean [/%s]?", word,
               opened);
    else
        advise(stage, source, "[/%s] closes no tag, and shows as text", word);
}

static void advise_on_tag(cq_stage *stage, cq_source source, const cq_style_stack *open,
                          const char *text)
{
    char inside[CQ_TAG_SIZE], mended[3 * CQ_TAG_SIZE];
    if (!cq_enclosed(text, ']', inside, sizeof inside))
        return;
    if (*inside == '/')
        advise_on_closer(stage, source, open, inside + 1);
    else if (mend_tag(open, inside, mended, sizeof mended))
        advise(stage, source, "[%s] is no tag, and shows as text; did you mean %s?", inside,
               mended);
}

/* A brace that is closed later, or that no name follows, is likely to be art or code. */
static void advise_on_brace(cq_stage *stage, cq_source source, const char *text)
{
    size_t length = 0;
    for (char next; (next = text[length + 1]) && length < LONGEST_QUOTE; length++)
        if (next != '_' && (unsigned char)next < 0x80 &&
            ((next | 0x20) < 'a' || (next | 0x20) > 'z') &&
            (length == 0 || next < '0' || next > '9'))
            break;
    if (length > 0 && text[1 + strcspn(text + 1, "{}")] != '}')
        advise(stage, source, "{%.*s is not closed, and shows as text; did you mean {%.*s}?",
               (int)length, text + 1, (int)length, text + 1);
}

void cq_advise_on_markup(cq_stage *stage, cq_source source, const cq_style_stack *open,
                         const char *text)
{
    if (*text == '[')
        advise_on_tag(stage, source, open, text);
    else if (*text == '{')
        advise_on_brace(stage, source, text);
}

/* ---- Speakers and banners ---- */

/* "Guard 1" and "Guard 2", or "Twin A" and "Twin B", are two people. */
static bool is_numbered(const char *name)
{
    size_t length = strlen(name);
    return strpbrk(name, "0123456789") || (length > 2 && name[length - 2] == ' ');
}

void cq_advise_on_speaker(cq_stage *stage, cq_source source, const char *speaker)
{
    if (!*speaker || is_numbered(speaker))
        return;
    for (const cq_link *link = stage->speakers.entries.oldest; link; link = link->newer) {
        const char *known = ((const cq_entry *)link->item)->name;
        size_t letters = 0;
        for (const char *byte = known; *byte; byte++)
            letters += (*byte & 0xC0) != 0x80;
        if (cq_count_edits(speaker, known, letters >= SHORTEST_WORD) <= 1) {
            advise(stage, source, "the speaker \"%.64s\" is not declared; did you mean \"%.64s\"?",
                   speaker, known);
            return;
        }
    }
}

void cq_advise_on_banner(cq_stage *stage, cq_source source, const cq_font *font,
                         const char *font_name, const char *text)
{
    int missing = cq_font_lacks(font, text);
    char letter[5];
    if (!missing)
        return;
    cq_text_encode(missing, letter);
    advise(stage, source, "the font \"%.100s\" has no letter for \"%s\" (U+%04X)", font_name,
           letter, (unsigned)missing);
}
