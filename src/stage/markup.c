/* Reads dialogue's markup. Whatever is not markup shows as it was typed. */
#include "markup.h"

#include "../grid/color.h"
#include "../grid/text.h"
#include "values.h"

enum { LONGEST_TAG = 32, LONGEST_NAME = 128, DEEPEST = 32 };

static const double usual_pause = 0.5;

/* After a sentence, typing rests for as long as this many graphemes take. */
static const double breath = 6;

typedef struct {
    cq_pen pen;
    double speed;
    char opened_by[LONGEST_TAG];
} manner;

typedef struct {
    cq_passage *passage;
    cq_stage *stage;
    cq_source source;
    manner manners[DEEPEST];
    int depth;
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
    const manner *now = &in->manners[in->depth];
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

/* ---- Tags ---- */

typedef struct {
    enum { NO_TAG, OPEN, CLOSE, PAUSE, PAGE } type;
    manner opened;
    double seconds;
} tag;

/* Digits with at most one point, whatever the locale, up to an hour's worth. Negative if not. */
static double read_number(const char *text)
{
    double digits = 0;
    double scale = 1;
    bool after_point = false;
    if (!strpbrk(text, "0123456789"))
        return -1;
    for (; *text; text++) {
        if (*text == '.' && !after_point) {
            after_point = true;
            continue;
        }
        if (*text < '0' || *text > '9')
            return -1;
        digits = digits * 10 + (*text - '0');
        scale *= after_point ? 10 : 1;
    }
    return digits / scale <= 3600 ? digits / scale : -1;
}

static uint16_t style_named(const char *name)
{
    static const struct {
        const char *name;
        uint16_t style;
    } styles[] = {{"bold", CQ_BOLD},
                  {"dim", CQ_DIM},
                  {"italic", CQ_ITALIC},
                  {"underline", CQ_UNDERLINE},
                  {"reverse", CQ_REVERSE}};
    for (size_t i = 0; i < sizeof styles / sizeof styles[0]; i++)
        if (strcmp(name, styles[i].name) == 0)
            return styles[i].style;
    return 0;
}

/* Narrower than the grid's names: "[#123]" is more often a number, and "[Red]" a person. */
static bool read_color(const char *name, cq_color *color)
{
    size_t length = strlen(name);
    bool plausible = name[0] == '#' ? length == 7 : name[0] >= 'a';
    return plausible && cq_color_parse(name, length, color);
}

/* `word` is the tag up to its first space, and `number` what follows, or NULL. */
static tag understand(const reader *in, const char *word, const char *number)
{
    tag found = {.type = NO_TAG, .opened = in->manners[in->depth]};
    double value = number ? read_number(number) : usual_pause;
    memcpy(found.opened.opened_by, word, strlen(word) + 1);
    if (strcmp(word, "pause") == 0 && value >= 0) {
        found.type = PAUSE;
        found.seconds = value;
    } else if (strcmp(word, "speed") == 0 && number && value >= 0.01) {
        found.type = OPEN;
        found.opened.speed = in->manners[0].speed * value;
    } else if (number) {
        return found;
    } else if (strcmp(word, "page") == 0) {
        found.type = PAGE;
    } else if (word[0] == '/' && in->depth) {
        bool matches = !word[1] || strcmp(word + 1, in->manners[in->depth].opened_by) == 0;
        found.type = matches ? CLOSE : NO_TAG;
    } else if (style_named(word) || read_color(word, &found.opened.pen.fg)) {
        found.type = OPEN;
        found.opened.pen.style |= style_named(word);
    }
    return found;
}

/* Copies what lies between the bracket at `text` and `closer`. Returns the length of it all, or
 * 0 if it does not fit. */
static size_t enclosed(const char *text, char closer, char *inside, size_t size)
{
    for (size_t length = 0; length < size && text[length + 1]; length++) {
        if (text[length + 1] == closer) {
            inside[length] = '\0';
            return length + 2;
        }
        inside[length] = text[length + 1];
    }
    return 0;
}

/* Returns its length; 0 if there is none at `text`. */
static size_t find_tag(const reader *in, const char *text, tag *found)
{
    char word[LONGEST_TAG];
    size_t length = *text == '[' ? enclosed(text, ']', word, sizeof word) : 0;
    if (!length)
        return 0;
    char *number = strchr(word, ' ');
    if (number)
        *number++ = '\0';
    *found = understand(in, word, number);
    return found->type == NO_TAG ? 0 : length;
}

static void obey(reader *in, const tag *found)
{
    if (found->type == OPEN) {
        in->depth = cq_min(in->depth + 1, DEEPEST - 1);
        in->manners[in->depth] = found->opened;
    } else if (found->type == CLOSE) {
        in->depth--;
    } else if (found->type == PAUSE) {
        in->passage->seconds += found->seconds;
    } else {
        add_control(in, '\f');
    }
}

const char *cq_without_tags(const char *text, char *bare, size_t size)
{
    reader in = {0};
    size_t used = 0;
    while (text && *text && used + 1 < size) {
        tag found;
        size_t length = find_tag(&in, text, &found);
        if (!length)
            bare[used++] = *text++;
        else if (found.type == OPEN || found.type == CLOSE)
            obey(&in, &found);
        else if (found.type == PAGE)
            bare[used++] = ' ';
        text += length;
    }
    bare[used] = '\0';
    return bare;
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
    size_t length = *text == '{' ? enclosed(text, '}', name, LONGEST_NAME) : 0;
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
    tag found;
    char name[LONGEST_NAME];
    size_t length;
    if (*text == '\\' && ((length = find_tag(in, text + 1, &found)) ||
                          (length = find_variable(in, text + 1, name)))) {
        add_text(in, text + 1, length);
        return length + 1;
    }
    if ((length = find_tag(in, text, &found))) {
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
    in->manners[0] = (manner){.speed = speed};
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
