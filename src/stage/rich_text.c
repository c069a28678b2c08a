/* Reads dialogue's markup. Whatever is not markup shows as it was typed. */
#include "rich_text.h"

#include "../grid/sentence.h"
#include "../grid/text.h"
#include "slips.h"
#include "values.h"

enum { LONGEST_NAME = 128 };

/* After a sentence, typing rests for as long as this many graphemes take. */
static const double sentence_rest = 6;

typedef struct {
    cq_rich_text *rich;
    cq_stage *stage;
    cq_source source;
    cq_table *values;
    cq_style_stack open;
    cq_sentence sentence;
    cq_cell hint; /* the latest for wrapping, until the next glyph; or empty */
    bool has_lines, out_of_memory, too_long;
} reader;

/* ---- Graphemes ---- */

static bool make_room(cq_rich_text *rich)
{
    if (rich->count < rich->capacity)
        return true;
    size_t capacity = 2 * rich->capacity + 32;
    cq_cell *glyphs = realloc(rich->glyphs, capacity * sizeof *glyphs);
    if (glyphs)
        rich->glyphs = glyphs;
    double *due = glyphs ? realloc(rich->due, capacity * sizeof *due) : NULL;
    if (due)
        rich->due = due;
    double *paused = due ? realloc(rich->paused, capacity * sizeof *paused) : NULL;
    if (paused)
        rich->paused = paused;
    uint32_t *ends = paused ? realloc(rich->ends, capacity * sizeof *ends) : NULL;
    if (!ends)
        return false;
    rich->ends = ends;
    rich->capacity = capacity;
    return true;
}

static inline void add_glyph(reader *in, const cq_cell *glyph, double seconds)
{
    cq_rich_text *rich = in->rich;
    in->too_long |= rich->count == CQ_RICH_TEXT_LIMIT;
    in->out_of_memory |= !in->too_long && !make_room(rich);
    if (in->too_long || in->out_of_memory)
        return;
    size_t index = rich->count++;
    const cq_pen *pen = &in->open.styles[in->open.depth].pen;
    rich->glyphs[index] = *glyph;
    rich->glyphs[index].fg = pen->fg;
    rich->glyphs[index].style = pen->style;
    rich->seconds += seconds;
    rich->due[index] = rich->seconds;
    rich->paused[index] = rich->pauses;
    rich->ends[index] =
        (uint32_t)(cq_rich_text_offset(rich, index) + (glyph->width ? strlen(glyph->text) : 0));
}

/* A hint takes no time. It is kept only if text follows, so that no word ends in a soft hyphen. */
static void add_hint(reader *in, const cq_cell *next)
{
    cq_rich_text *rich = in->rich;
    size_t index = rich->count;
    bool is_in_word = index && (unsigned char)rich->glyphs[index - 1].text[0] > ' ';
    if (index && (unsigned char)next->text[0] > ' ' &&
        (is_in_word || !cq_is_soft_hyphen(&in->hint)))
        add_glyph(in, &in->hint, 0);
    if (rich->count > index) {
        rich->due[index] = rich->due[index - 1];
        rich->paused[index] = rich->paused[index - 1];
    }
    in->hint.text[0] = '\0';
}

/* The cells of one grapheme appear together. */
static void add_visible(reader *in, const cq_cell *glyph)
{
    const cq_rich_text *rich = in->rich;
    if (in->hint.text[0])
        add_hint(in, glyph);
    double units = cq_sentence_step(&in->sentence, glyph) ? 1 + sentence_rest : 1;
    if ((unsigned char)glyph->text[0] >= 0x80 && rich->count &&
        cq_text_continues(&rich->glyphs[rich->count - 1], glyph))
        units = 0;
    add_glyph(in, glyph, units / in->open.styles[in->open.depth].speed);
}

static void add_control(reader *in, char control)
{
    add_visible(in, &(cq_cell){.text = {control}, .width = 1});
}

static bool is_line_separator(const char *text, size_t length)
{
    return length == 3 && (memcmp(text, "\u2028", 3) == 0 || memcmp(text, "\u2029", 3) == 0);
}

static void add_text(reader *in, const char *text, size_t length)
{
    for (cq_cell glyph = {0}; length && !in->too_long && !in->out_of_memory;) {
        size_t used = cq_text_cell(text, length, &glyph);
        if (in->has_lines && is_line_separator(text, used))
            add_control(in, '\n');
        else if (glyph.width)
            add_visible(in, &glyph);
        else if (in->has_lines && cq_is_wrap_hint(&glyph))
            in->hint = glyph;
        text += used;
        length -= used;
    }
}

static void add_pause(cq_rich_text *rich, double seconds)
{
    rich->seconds += seconds;
    rich->pauses += seconds;
}

static void apply_tag(reader *in, const cq_tag *found)
{
    if (found->type == CQ_TAG_PAUSE)
        add_pause(in->rich, found->seconds);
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

static const char *value_of(reader *in, const char *name)
{
    cq_entry *entry = cq_table_find(in->values, name);
    if (entry)
        return entry->value;
    char *copy = NULL;
    entry = cq_table_add(in->values, name);
    if (entry && cq_copy_string(&copy, cq_get(in->stage, name)))
        entry->value = copy;
    else
        in->out_of_memory = true;
    return copy;
}

/* Returns the length of "{name}"; 0 if there is none at `text`. */
static size_t find_variable(reader *in, const char *text, char name[LONGEST_NAME])
{
    size_t length = *text == '{' ? cq_enclosed(text, '}', name, LONGEST_NAME) : 0;
    return length && (looks_like_a_name(name) || value_of(in, name)) ? length : 0;
}

static void show_variable(reader *in, const char *name, const char *typed, size_t length)
{
    const char *value = value_of(in, name);
    if (!value)
        cq_stage_note_unset(in->stage, in->source, name, "shown");
    add_text(in, value ? value : typed, value ? strlen(value) : length);
}

/* ---- Whole texts ---- */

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
        apply_tag(in, &found);
    } else if ((length = find_variable(in, text, name))) {
        show_variable(in, name, text, length);
    } else if (strchr("\r\n\t", *text)) {
        add_control(in, *text == '\t' ? ' ' : '\n');
        length = text[0] == '\r' && text[1] == '\n' ? 2 : 1;
    } else {
        cq_advise_on_markup(in->stage, in->source, &in->open, text);
        size_t mark = cq_is_quoted(text);
        length = mark + 1 + strcspn(text + mark + 1, "[{\\\r\n\t" CQ_QUOTE_MARK);
        add_text(in, text + mark, length - mark);
    }
    return length;
}

static void begin(reader *in, cq_rich_text *rich, double speed)
{
    in->rich = rich;
    in->open.styles[0] = (cq_text_style){.speed = speed};
    rich->count = 0;
    rich->seconds = rich->pauses = 0;
}

bool cq_rich_text_read(cq_rich_text *rich, cq_stage *stage, cq_source source, const char *text,
                       double speed, cq_table *values)
{
    reader in = {.stage = stage, .source = source, .values = values, .has_lines = true};
    begin(&in, rich, speed);
    while (text && *text && !in.too_long && !in.out_of_memory)
        text += read_piece(&in, text);
    if (in.too_long)
        cq_stage_fail(stage, source, "the text is longer than %d graphemes", CQ_RICH_TEXT_LIMIT);
    return !in.out_of_memory;
}

bool cq_rich_text_quote(cq_rich_text *rich, const char *text)
{
    reader in = {0};
    begin(&in, rich, 1);
    add_text(&in, text, strlen(text));
    if (*text && !rich->count)
        add_control(&in, ' '); /* all of it is invisible */
    return !in.out_of_memory;
}

void cq_rich_text_release(cq_rich_text *rich)
{
    free(rich->glyphs);
    free(rich->due);
    free(rich->paused);
    free(rich->ends);
    *rich = (cq_rich_text){0};
}

char *cq_rich_text_plain(const cq_rich_text *rich, size_t first, size_t end)
{
    size_t length = cq_rich_text_offset(rich, end) - cq_rich_text_offset(rich, first);
    char *plain = malloc(length + 1);
    if (!plain)
        return NULL;
    length = 0;
    for (size_t i = first; i < end; i++) {
        const cq_cell *glyph = &rich->glyphs[i];
        const char *bytes = cq_is_break(glyph) ? "\n" : glyph->width ? glyph->text : "";
        while (*bytes)
            plain[length++] = *bytes++;
    }
    plain[length] = '\0';
    return plain;
}
