/* Tells dialogue's tags from brackets that are only text. */
#include "tag.h"

#include "../grid/color.h"
#include "values.h"

#include <cueline/scene.h>

static const double default_pause = 0.5;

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
static cq_tag parse_tag(const cq_style_stack *open, const char *word, const char *number)
{
    cq_tag found = {.type = CQ_NO_TAG, .opened = open->styles[open->depth]};
    double value = number ? read_number(number) : default_pause;
    memcpy(found.opened.opened_by, word, strlen(word) + 1);
    if (strcmp(word, "pause") == 0 && value >= 0) {
        found.type = CQ_TAG_PAUSE;
        found.seconds = value;
    } else if (strcmp(word, "speed") == 0 && number && value >= 0.01) {
        found.type = CQ_TAG_OPEN;
        found.opened.speed = open->styles[0].speed * value;
    } else if (number) {
        return found;
    } else if (strcmp(word, "page") == 0) {
        found.type = CQ_TAG_PAGE;
    } else if (word[0] == '/' && open->depth) {
        bool matches = !word[1] || strcmp(word + 1, open->styles[open->depth].opened_by) == 0;
        found.type = matches ? CQ_TAG_CLOSE : CQ_NO_TAG;
    } else if (style_named(word) || read_color(word, &found.opened.pen.fg)) {
        found.type = CQ_TAG_OPEN;
        found.opened.pen.style |= style_named(word);
    }
    return found;
}

size_t cq_enclosed(const char *text, char closer, char *inside, size_t size)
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

size_t cq_tag_find(const cq_style_stack *open, const char *text, cq_tag *found)
{
    char word[CQ_TAG_SIZE];
    size_t length = *text == '[' ? cq_enclosed(text, ']', word, sizeof word) : 0;
    if (!length)
        return 0;
    char *number = strchr(word, ' ');
    if (number)
        *number++ = '\0';
    *found = parse_tag(open, word, number);
    return found->type == CQ_NO_TAG ? 0 : length;
}

void cq_tag_apply(cq_style_stack *open, const cq_tag *found)
{
    if (found->type == CQ_TAG_OPEN) {
        open->depth = cq_min(open->depth + 1, CQ_DEEPEST_TAG);
        open->styles[open->depth] = found->opened;
    } else if (found->type == CQ_TAG_CLOSE) {
        open->depth--;
    }
}

const char *cq_without_tags(const char *text, char *bare, size_t size)
{
    cq_style_stack open = {0};
    size_t used = 0;
    while (text && *text && used + 1 < size) {
        cq_tag found;
        size_t length = cq_tag_find(&open, text, &found);
        text += cq_is_quoted(text);
        if (!length)
            bare[used++] = *text++;
        else if (found.type == CQ_TAG_PAGE)
            bare[used++] = ' ';
        else
            cq_tag_apply(&open, &found);
        text += length;
    }
    bare[used] = '\0';
    return bare;
}

size_t cq_quote(const char *text, char *quoted, size_t size)
{
    size_t length = 0;
    for (; text && *text; text++) {
        if (strchr("[]{}\\" CQ_QUOTE_MARK, *text) && ++length < size)
            quoted[length - 1] = CQ_QUOTE_MARK[0];
        if (++length < size)
            quoted[length - 1] = *text;
    }
    if (size)
        quoted[length < size ? length : size - 1] = '\0';
    return length;
}
