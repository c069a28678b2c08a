/* Yarn's text as the stage's. */
#include "text.h"

#include "../grid/color.h"
#include "translation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Phrases ---- */

bool cq_phrase_set(cq_phrase *phrase, const cq_yarn_statement *statement,
                   const cq_yarn_value *values)
{
    size_t count = statement->value_count, size = count * sizeof *values;
    for (size_t i = 0; i < count; i++)
        size += values[i].type == CQ_YARN_STRING ? strlen(values[i].string) + 1 : 0;
    cq_yarn_value *copy = count ? malloc(size) : NULL;
    char *strings = copy ? (char *)(copy + count) : NULL;
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = values[i];
        if (values[i].type == CQ_YARN_STRING) {
            size_t length = strlen(values[i].string) + 1;
            copy[i].string = memcpy(strings, values[i].string, length);
            strings += length;
        }
    }
    cq_phrase_release(phrase);
    *phrase = (cq_phrase){copy || !count ? statement : NULL, copy};
    return phrase->statement != NULL;
}

void cq_phrase_release(cq_phrase *phrase)
{
    free(phrase->values);
    *phrase = (cq_phrase){0};
}

/* ---- Tags ---- */

enum { TAG_SIZE = 32, MOST_OPEN_TAGS = 30 };

/* The value of [name=value]. */
static const cq_yarn_property *own_property(const cq_yarn_span *span)
{
    for (size_t i = 0; i < span->property_count; i++)
        if (strcmp(span->properties[i].name, span->name) == 0)
            return &span->properties[i];
    return NULL;
}

/* Whole numbers are printed, since the locale would choose the decimal point. */
static void write_number_tag(char tag[TAG_SIZE], const char *name, double number)
{
    long thousandths = lround(fmin(number, 3600) * 1000);
    snprintf(tag, TAG_SIZE, "[%s %ld.%03ld]", name, thousandths / 1000, thousandths % 1000);
}

static double number_of(const cq_yarn_property *property, double fallback)
{
    cq_yarn_value value;
    bool is_number = property && cq_yarn_value_parse(property->text, CQ_YARN_NUMBER, &value);
    return is_number && value.number >= 0 ? value.number : fallback;
}

/* Writes the stage's tag for a span that lasts. False if the span has no such effect. */
static bool style_tag(const cq_yarn_span *span, char tag[TAG_SIZE])
{
    static const char *const styles[][2] = {
        {"b", "bold"}, {"i", "italic"}, {"u", "underline"}, {"dim", "dim"}, {"reverse", "reverse"}};
    for (size_t i = 0; i < CQ_COUNT(styles); i++)
        if (strcmp(span->name, styles[i][0]) == 0 || strcmp(span->name, styles[i][1]) == 0)
            return snprintf(tag, TAG_SIZE, "[%s]", styles[i][1]) > 0;

    const cq_yarn_property *property = own_property(span);
    if (strcmp(span->name, "speed") == 0) {
        write_number_tag(tag, "speed", fmax(number_of(property, 1), 0.01));
        return true;
    }
    bool is_named = strcmp(span->name, "color") == 0 && property;
    cq_color color;
    char name[16];
    return (is_named || span->name[0] >= 'a') &&
           cq_color_from_text(is_named ? property->text : span->name, &color) &&
           snprintf(tag, TAG_SIZE, "[%s]", cq_color_name(color, name)) > 0;
}

static void add_moment_tag(cq_buffer *markup, const cq_yarn_span *span)
{
    char tag[TAG_SIZE];
    if (strcmp(span->name, "page") == 0) {
        cq_buffer_print(markup, "[page]");
    } else if (strcmp(span->name, "pause") == 0) {
        write_number_tag(tag, "pause", number_of(own_property(span), 500) / 1000);
        cq_buffer_print(markup, "%s", tag);
    } else if (strcmp(span->name, "br") == 0) {
        cq_buffer_print(markup, "\n");
    }
}

/* ---- Whole texts ---- */

static void add_quoted(cq_buffer *markup, const char *text, size_t length)
{
    cq_buffer piece = {0};
    cq_buffer_add(&piece, text, length);
    size_t quoted_length = piece.failed ? 0 : cq_quote(piece.text, NULL, 0);
    markup->failed |= piece.failed;
    char *room = cq_buffer_extend(markup, quoted_length);
    if (room)
        cq_quote(piece.text, room, quoted_length + 1);
    free(piece.text);
}

char *cq_markup_of_plain(const char *text)
{
    cq_buffer markup = {0};
    add_quoted(&markup, text, strlen(text));
    return cq_buffer_take(&markup);
}

typedef struct {
    size_t end;
    char tag[TAG_SIZE];
} open_style;

/* Yarn's spans may overlap and the stage's tags nest, so each stretch opens and closes its own. */
static char *markup_from(const cq_yarn_line *line, size_t start)
{
    cq_buffer markup = {0};
    open_style open[MOST_OPEN_TAGS];
    size_t open_count = 0, next = 0, length = strlen(line->text);
    for (size_t at = start;;) {
        for (; next < line->span_count && line->spans[next].start <= at; next++) {
            const cq_yarn_span *span = &line->spans[next];
            if (open_count < MOST_OPEN_TAGS && style_tag(span, open[open_count].tag))
                open[open_count++].end = span->start + span->length;
            else if (span->start >= start)
                add_moment_tag(&markup, span);
        }
        if (at >= length)
            return cq_buffer_take(&markup);

        size_t end = next < line->span_count ? line->spans[next].start : length, kept = 0;
        for (size_t i = 0; i < open_count; i++) {
            if (open[i].end <= at)
                continue;
            end = open[i].end < end ? open[i].end : end;
            cq_buffer_print(&markup, "%s", open[i].tag);
            open[kept++] = open[i];
        }
        open_count = kept;
        add_quoted(&markup, line->text + at, end - at);
        for (size_t i = 0; i < open_count; i++)
            cq_buffer_add(&markup, "[/]", 3);
        at = end;
    }
}

/* A misspelt tag may be another game's, and is left to `cueline check`. */
static void advise_on_tags(cq_stage *stage, cq_source source, const cq_yarn_line *line)
{
    for (size_t i = 0; i < line->span_count; i++) {
        const cq_yarn_span *span = &line->spans[i];
        const cq_yarn_property *own = own_property(span);
        bool is_pause = strcmp(span->name, "pause") == 0;
        if (!own || (!is_pause && strcmp(span->name, "speed") != 0) || number_of(own, -1) >= 0)
            continue;
        char message[160];
        snprintf(message, sizeof message, "[%s=%.40s] needs a number, such as %s", span->name,
                 own->text, is_pause ? "500, in milliseconds" : "0.5");
        cq_stage_advise(stage, source, message);
    }
}

/* Frees the line. */
static char *convert(const cq_script *script, cq_source source, cq_yarn_line *line, char **speaker)
{
    if (speaker)
        *speaker = line && line->speaker ? cq_markup_of_plain(line->speaker) : NULL;
    if (line && line->problem && source.file)
        cq_stage_report(script->stage, source, false, line->problem);
    if (line && source.file)
        advise_on_tags(script->stage, source, line);
    bool whole = line && (!speaker || !line->speaker || *speaker);
    char *markup = whole ? markup_from(line, speaker ? line->said : 0) : NULL;
    free(line);
    return markup;
}

char *cq_markup_of_word(const cq_script *script, cq_source source, cq_yarn_text word)
{
    return convert(script, source, cq_yarn_render(word, script->language, false), NULL);
}

char *cq_markup_of_line(const cq_script *script, const cq_phrase *line, char **speaker)
{
    return convert(script, cq_script_source(script, line->statement),
                   cq_yarn_render(cq_phrase_text(line), script->language, speaker != NULL),
                   speaker);
}

char *cq_markup_of_translation(const cq_script *script, const cq_phrase *line, char **speaker)
{
    return convert(script, cq_script_source(script, line->statement),
                   cq_translation_render(script, line->statement, cq_phrase_text(line)), speaker);
}
