/* Reads dialogue's markup. Whatever is not markup shows as it was typed. */
#include "markup.h"

#include "../grid/text.h"
#include "values.h"

enum { LONGEST_NAME = 128 };

/* After a sentence, typing rests for as long as this many graphemes take. */
static const double breath = 6;

typedef struct {
    cq_passage *passage;
    cq_stage *stage;
    cq_source source;
    cq_manners open;
    bool starved, too_long;
} reader;

/* ---- Graphemes ---- */

static bool make_room(cq_passage *passage)
{
    if (passage->count < passage->capacity)
        return true;
    size_t capacity = 2 * passage->capacity + 32;
    cq_cell *glyphs = realloc(passage->glyphs, capacity * sizeof *glyphs);
    if (glyphs)
        passage->glyphs = glyphs;
    double *due = glyphs ? realloc(passage->due, capacity * sizeof *due) : NULL;
    if (!due)
        return false;
    passage->due = due;
    passage->capacity = capacity;
    return true;
}

static bool follows_a_sentence(const cq_passage *passage)
{
    if (passage->count < 2)
        return false;
    const cq_cell *last = &passage->glyphs[passage->count - 1];
    return (last->text[0] == ' ' || last->text[0] == '\n') && strchr(".!?", last[-1].text[0]);
}

static void add_glyph(reader *in, cq_cell glyph)
{
    cq_passage *passage = in->passage;
    in->too_long |= passage->count == CQ_PASSAGE_LIMIT;
    in->starved |= !in->too_long && !make_room(passage);
    if (in->too_long || in->starved)
        return;
    const cq_manner *now = &in->open.manners[in->open.depth];
    glyph.fg = now->pen.fg;
    glyph.style = now->pen.style;
    passage->seconds += (follows_a_sentence(passage) ? 1 + breath : 1) / now->speed;
    passage->due[passage->count] = passage->seconds;
    passage->glyphs[passage->count++] = glyph;
}

static void add_control(reader *in, char control)
{
    add_glyph(in, (cq_cell){.text = {control}, .width = 1});
}

static void add_text(reader *in, const char *text, size_t length)
{
    while (length && !in->too_long && !in->starved) {
        cq_cell glyph = {0};
        size_t used = cq_text_grapheme(text, length, &glyph);
        add_glyph(in, glyph);
        text += used;
        length -= used;
    }
}

static void obey(reader *in, const cq_tag *found)
{
    if (found->type == CQ_TAG_PAUSE)
        in->passage->seconds += found->seconds;
    else if (found->type == CQ_TAG_PAGE)
        add_control(in, '\f');
    else
        cq_tag_apply(&in->open, found);
}

/* ---- Variables ---- */

static bool starts_a_name(char character)
{
    return character == '_' || (unsigned char)character >= 0x80 ||
           (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

static bool looks_like_a_name(const char *name)
{
    for (const char *rest = name; *rest; rest++)
        if (!starts_a_name(*rest) && !strchr("0123456789-.", *rest))
            return false;
    return starts_a_name(*name);
}

/* Returns the length of "{name}"; 0 if there is none at `text`. */
static size_t find_variable(const reader *in, const char *text, char name[LONGEST_NAME])
{
    size_t length = *text == '{' ? cq_enclosed(text, '}', name, LONGEST_NAME) : 0;
    return length && (looks_like_a_name(name) || cq_get(in->stage, name)) ? length : 0;
}

static void show_variable(reader *in, const char *name, const char *typed, size_t length)
{
    const char *value = cq_get(in->stage, name);
    if (!value)
        cq_stage_note_unset(in->stage, in->source, name, "shown");
    add_text(in, value ? value : typed, value ? strlen(value) : length);
}

/* ---- Passages ---- */

/* Reads one piece of markup, or a run of plain text, and returns its length. */
static size_t read_piece(reader *in, const char *text)
{
    cq_tag found;
    char name[LONGEST_NAME];
    size_t length;
    if (*text == '\\' && ((length = cq_tag_find(&in->open, text + 1, &found)) ||
                          (length = find_variable(in, text + 1, name)))) {
        add_text(in, text + 1, length);
        return length + 1;
    }
    if ((length = cq_tag_find(&in->open, text, &found))) {
        obey(in, &found);
    } else if ((length = find_variable(in, text, name))) {
        show_variable(in, name, text, length);
    } else if (strchr("\r\n\t", *text)) {
        add_control(in, *text == '\t' ? ' ' : '\n');
        length = text[0] == '\r' && text[1] == '\n' ? 2 : 1;
    } else {
        length = 1 + strcspn(text + 1, "[{\\\r\n\t");
        add_text(in, text, length);
    }
    return length;
}

static void begin(reader *in, cq_passage *passage, double speed)
{
    in->passage = passage;
    in->open.manners[0] = (cq_manner){.speed = speed};
    passage->count = 0;
    passage->seconds = 0;
}

bool cq_passage_read(cq_passage *passage, cq_stage *stage, cq_source source, const char *text,
                     double speed)
{
    reader in = {.stage = stage, .source = source};
    begin(&in, passage, speed);
    while (text && *text && !in.too_long && !in.starved)
        text += read_piece(&in, text);
    if (in.too_long)
        cq_stage_fail(stage, source, "the text is longer than %d graphemes", CQ_PASSAGE_LIMIT);
    return !in.starved;
}

bool cq_passage_quote(cq_passage *passage, const char *text)
{
    reader in = {0};
    begin(&in, passage, 1);
    add_text(&in, text, strlen(text));
    return !in.starved;
}

void cq_passage_release(cq_passage *passage)
{
    free(passage->glyphs);
    free(passage->due);
    *passage = (cq_passage){0};
}

char *cq_passage_plain(const cq_passage *passage, size_t first, size_t end)
{
    size_t length = 0;
    for (size_t i = first; i < end; i++)
        length += strlen(passage->glyphs[i].text);
    char *plain = malloc(length + 1);
    if (!plain)
        return NULL;
    length = 0;
    for (size_t i = first; i < end; i++) {
        const cq_cell *glyph = &passage->glyphs[i];
        for (const char *byte = cq_is_break(glyph) ? "\n" : glyph->text; *byte; byte++)
            plain[length++] = *byte;
    }
    plain[length] = '\0';
    return plain;
}
