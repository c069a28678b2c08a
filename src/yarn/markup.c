/* Renders a template and its values as plain text, a speaker and spans. Tags are read from the
 * template alone, so a value can never be one. */
#include "diagnostics.h"
#include "template.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A name or a text is an offset into the renderer's `strings`, which may still move. */
typedef struct {
    size_t name, text;
    cq_yarn_value value;     /* a string's is its text */
    const char *start, *end; /* in the template, without quotes */
} property;

typedef struct {
    const char *at;
    size_t name, start, length;
    uint32_t first_property, property_count;
    bool is_hidden; /* [character] */
} tag;

typedef struct {
    cq_yarn_text source;
    const char *language;
    bool only_checks; /* there are no values */
    bool ignores_tags, seeks_speaker;

    cq_yarn_buffer text, strings;
    LIST(tag) tags;
    LIST(property) properties;
    LIST(uint32_t) open_tags;
    const char *nomarkup; /* where an open [nomarkup] starts */
    bool swallows_blank, is_after_colon;
    size_t speaker, said; /* no speaker is SIZE_MAX */

    cq_yarn_markup_problem problem;
    bool is_broken, failed;
} renderer;

/* Returns NULL, for a reader to pass on. A tag's problem breaks the markup; a value's does not. */
PRINTS(3) static const char *complain(renderer *line, const char *at, const char *format, ...)
{
    line->is_broken |= *at == '[';
    if (line->problem.at)
        return NULL;
    line->problem.at = at;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->problem.cause, sizeof line->problem.cause, format, arguments);
    va_end(arguments);
    return NULL;
}

static size_t keep(renderer *line, const char *start, const char *end)
{
    size_t offset = line->strings.length;
    cq_yarn_append(&line->strings, start, (size_t)(end - start));
    cq_yarn_append(&line->strings, "", 1);
    return offset;
}

static const char *string_at(const renderer *line, size_t offset)
{
    return line->strings.failed ? "" : line->strings.bytes + offset;
}

static bool is_named(const renderer *line, const tag *subject, const char *name)
{
    return strcmp(string_at(line, subject->name), name) == 0;
}

static const char *append_piece(renderer *line, cq_yarn_buffer *out, const char *at)
{
    size_t number;
    if (!line->only_checks && cq_yarn_read_placeholder(at, &number) &&
        number >= line->source.value_count)
        complain(line, at, "there is no value for {%lu}", (unsigned long)number);
    return cq_yarn_append_piece(out, &line->source, at);
}

/* ---- Properties ---- */

static const char *name_end(const char *at)
{
    while (is_ascii_letter(*at) || is_digit(*at) || *at == '_' || *at == '|' || *at & 0x80)
        at++;
    return at;
}

/* With `percent`, that replaces each % that is not escaped. */
static void append_property(renderer *line, cq_yarn_buffer *out, const property *subject,
                            const char *percent)
{
    for (const char *at = subject->start; at < subject->end;) {
        if (*at == '%' && percent) {
            cq_yarn_append_text(out, percent);
            at++;
        } else if (*at == '\\' && at + 1 < subject->end && at[1] != '{') {
            cq_yarn_append(out, at + 1, 1);
            at += 2;
        } else {
            at = append_piece(line, out, at);
        }
    }
}

static const char *bare_value_end(const char *at)
{
    for (size_t number;;) {
        const char *next = cq_yarn_read_placeholder(at, &number);
        next = next ? next : *at && strchr(".-+#", *at) ? at + 1 : name_end(at);
        if (next == at)
            return at;
        at = next;
    }
}

static cq_yarn_value bare_value(const renderer *line, const property *subject)
{
    size_t number;
    if (cq_yarn_read_placeholder(subject->start, &number) == subject->end &&
        number < line->source.value_count)
        return line->source.values[number];
    const char *text = string_at(line, subject->text);
    cq_yarn_value value = string_value("");
    if (!is_ascii_letter(*text))
        cq_yarn_value_parse(text, CQ_YARN_NUMBER, &value);
    else
        cq_yarn_value_parse(text, CQ_YARN_BOOL, &value);
    return value;
}

/* Reads name=value, and returns what follows, or NULL. */
static const char *read_property(renderer *line, tag *owner, const char *at)
{
    const char *equals = skip_blanks(name_end(at));
    if (name_end(at) == at || *equals != '=')
        return complain(line, owner->at,
                        *at ? "expected name=value, / or ] in the tag [%.60s]"
                            : "the tag [%.60s has no ]",
                        string_at(line, owner->name));
    property added = {.name = keep(line, at, name_end(at)), .start = skip_blanks(equals + 1)};
    bool is_quoted = *added.start == '"';
    if (is_quoted) {
        for (added.end = ++added.start; *added.end && *added.end != '"'; added.end++)
            added.end += starts_with(added.end, "\\\"");
    } else {
        added.end = bare_value_end(added.start);
    }
    if (is_quoted ? !*added.end : added.end == added.start)
        return complain(line, owner->at, "the value of %.60s %s", string_at(line, added.name),
                        is_quoted ? "has no closing quote" : "is missing");
    added.text = line->strings.length;
    append_property(line, &line->strings, &added, NULL);
    cq_yarn_append(&line->strings, "", 1);
    added.value = is_quoted ? string_value("") : bare_value(line, &added);
    if (PUSH(&line->failed, line->properties, added))
        owner->property_count++;
    return skip_blanks(added.end + is_quoted);
}

static const property *find_property(const renderer *line, const tag *owner, const char *name)
{
    for (uint32_t i = 0; i < owner->property_count; i++) {
        const property *found = &line->properties.items[owner->first_property + i];
        if (cq_yarn_same_in_any_case(string_at(line, found->name), name))
            return found;
    }
    return NULL;
}

/* ---- Tags ---- */

/* [select], [plural] and [ordinal]. */
static void replace(renderer *line, const tag *subject)
{
    const char *name = string_at(line, subject->name);
    const property *value = find_property(line, subject, "value");
    if (!value) {
        complain(line, subject->at, "[%s] needs a value=", name);
        return;
    }
    if (line->only_checks)
        return;
    const char *text = string_at(line, value->text), *key = text;
    cq_yarn_value number;
    if (!is_named(line, subject, "select")) {
        if (!cq_yarn_value_parse(text, CQ_YARN_NUMBER, &number)) {
            complain(line, subject->at, "[%s] needs a number, not \"%.60s\"", name, text);
            return;
        }
        key = cq_yarn_plural_category(line->language, number.number, *name == 'o');
    }
    const property *choice = find_property(line, subject, key);
    if (!choice || choice == value)
        choice = find_property(line, subject, "other");
    if (choice)
        append_property(line, &line->text, choice, text);
    else
        complain(line, subject->at, "[%s] has no text for %.60s, and no other=", name, key);
    line->swallows_blank = line->is_after_colon = false;
}

static void finish_tag(renderer *line, tag *subject, bool is_self_closing)
{
    subject->length = line->text.length - subject->start;
    const property *trim = find_property(line, subject, "trimwhitespace");
    line->swallows_blank =
        trim && trim->value.type == CQ_YARN_BOOL ? trim->value.truth : is_self_closing;
    const property *name = subject->is_hidden ? find_property(line, subject, "name") : NULL;
    if (name && is_named(line, subject, "character") && line->speaker == SIZE_MAX) {
        line->speaker = name->text;
        line->said = subject->start ? 0 : line->text.length;
        line->is_after_colon = !subject->start;
    }
}

static const char *read_opening(renderer *line, const char *start)
{
    const char *name = skip_blanks(start + 1), *at = skip_blanks(name_end(name));
    if (name_end(name) == name)
        return complain(line, start, "this [ starts no tag: write \\[ for a bracket");
    tag added = {.at = start,
                 .name = keep(line, name, name_end(name)),
                 .start = line->text.length,
                 .first_property = line->properties.count};
    for (at = *at == '=' ? name : at; at && *at != ']' && *at != '/';)
        at = read_property(line, &added, at);
    if (!at)
        return NULL;
    bool is_self_closing = *at == '/';
    at = skip_blanks(at + is_self_closing);
    if (*at++ != ']')
        return complain(line, start, "expected ] after the / of a tag");

    if (is_named(line, &added, "select") || is_named(line, &added, "plural") ||
        is_named(line, &added, "ordinal")) {
        if (!is_self_closing)
            return complain(line, start, "[%s] must end with /]", string_at(line, added.name));
        replace(line, &added);
        return at;
    }
    bool is_nomarkup = is_named(line, &added, "nomarkup");
    if (is_nomarkup && !is_self_closing) {
        line->nomarkup = start;
        return at;
    }
    bool is_character = is_named(line, &added, "character");
    line->seeks_speaker &= !is_character;
    added.is_hidden = is_character || is_nomarkup;
    if (is_self_closing)
        finish_tag(line, &added, true);
    else if (line->open_tags.count == CQ_YARN_MOST_NESTING)
        return complain(line, start, "more than %d tags are open", CQ_YARN_MOST_NESTING);
    if (PUSH(&line->failed, line->tags, added) && !is_self_closing)
        PUSH(&line->failed, line->open_tags, (uint32_t)(line->tags.count - 1));
    return at;
}

/* [/name] closes the latest tag of that name, whatever has opened since. [/] closes all. */
static const char *read_closing(renderer *line, const char *start, const char *name)
{
    const char *end = name_end(name), *bracket = skip_blanks(end);
    size_t length = (size_t)(end - name);
    if (*bracket != ']')
        return complain(line, start, "this closing tag has no ]");
    uint32_t *open = line->open_tags.items;
    for (uint32_t i = line->open_tags.count; i-- > 0;) {
        tag *subject = &line->tags.items[open[i]];
        const char *its_name = string_at(line, subject->name);
        if (length && (strncmp(its_name, name, length) != 0 || its_name[length]))
            continue;
        finish_tag(line, subject, false);
        memmove(open + i, open + i + 1, (--line->open_tags.count - i) * sizeof *open);
        if (length)
            return bracket + 1;
    }
    return length ? complain(line, start, "[/%.*s] closes no open tag",
                             length < 60 ? (int)length : 60, name)
                  : bracket + 1;
}

/* Returns what follows it, or NULL if it is text. */
static const char *read_tag(renderer *line, const char *start)
{
    const char *inside = skip_blanks(start + 1);
    if (!line->nomarkup)
        return *inside == '/' ? read_closing(line, start, skip_blanks(inside + 1))
                              : read_opening(line, start);
    if (!starts_with(inside, "/nomarkup"))
        return NULL;
    const char *bracket = skip_blanks(inside + strlen("/nomarkup"));
    if (*bracket != ']')
        return NULL;
    line->nomarkup = NULL;
    return bracket + 1;
}

/* ---- Text ---- */

static void end_speaker(renderer *line)
{
    const char *text = cq_yarn_buffer_text(&line->text), *start = skip_blanks(text);
    line->speaker = keep(line, start, trim_end(start, text + line->text.length));
    cq_yarn_append_text(&line->text, ":");
    line->said = line->text.length;
    line->seeks_speaker = false;
    line->is_after_colon = true;
}

/* Takes at least one byte that is not part of a tag, and returns what follows. */
static const char *read_text(renderer *line, const char *at)
{
    bool swallows = line->swallows_blank && is_blank(*at);
    line->swallows_blank = false;
    if (swallows)
        return at + 1;
    if (line->is_after_colon && is_blank(*at)) {
        cq_yarn_append(&line->text, at, 1);
        line->said = line->text.length;
        return at + 1;
    }
    line->is_after_colon = false;
    if (*at == ':' && line->seeks_speaker && !line->nomarkup) {
        end_speaker(line);
        return at + 1;
    }
    if (*at == '{')
        return append_piece(line, &line->text, at);
    at += *at == '\\' && at[1] && strchr("[]:", at[1]);
    size_t length = 1 + strcspn(at + 1, "[{\\:");
    cq_yarn_append(&line->text, at, length);
    return at + length;
}

static void render(renderer *line)
{
    line->speaker = SIZE_MAX;
    for (const char *at = line->source.text; *at && !line->is_broken;) {
        const char *next = *at == '[' && !line->ignores_tags ? read_tag(line, at) : NULL;
        at = next ? next : read_text(line, at);
    }
    if (line->nomarkup) {
        complain(line, line->nomarkup, "[nomarkup] has no [/nomarkup]");
    } else if (line->open_tags.count) {
        const tag *open = &line->tags.items[line->open_tags.items[0]];
        const char *name = string_at(line, open->name);
        complain(line, open->at, "[%.60s] has no [/%.60s]: close it, or write \\[ for a bracket",
                 name, name);
    }
    line->failed |= line->text.failed || line->strings.failed;
}

static void release(renderer *line)
{
    free(line->text.bytes);
    free(line->strings.bytes);
    free(line->tags.items);
    free(line->properties.items);
    free(line->open_tags.items);
}

static cq_yarn_line *pack(renderer *line)
{
    const char *cause = line->problem.cause;
    const char *text = cq_yarn_buffer_text(&line->text);
    size_t text_at = keep(line, text, text + line->text.length);
    size_t problem_at = keep(line, cause, strchr(cause, '\0'));
    size_t size = sizeof(cq_yarn_line) + line->tags.count * sizeof(cq_yarn_span) +
                  line->properties.count * sizeof(cq_yarn_property) + line->strings.length;
    cq_yarn_line *result = line->failed || line->strings.failed ? NULL : malloc(size);
    if (!result)
        return NULL;
    cq_yarn_span *spans = (cq_yarn_span *)(result + 1);
    cq_yarn_property *properties = (cq_yarn_property *)(spans + line->tags.count);
    const char *strings =
        memcpy(properties + line->properties.count, line->strings.bytes, line->strings.length);
    bool has_speaker = line->speaker != SIZE_MAX && strings[line->speaker];
    *result = (cq_yarn_line){.text = strings + text_at,
                             .speaker = has_speaker ? strings + line->speaker : NULL,
                             .said = line->said,
                             .spans = spans,
                             .problem = *cause ? strings + problem_at : NULL};
    for (uint32_t i = 0; i < line->properties.count; i++) {
        const property *from = &line->properties.items[i];
        properties[i] = (cq_yarn_property){strings + from->name, from->value, strings + from->text};
        if (from->value.type == CQ_YARN_STRING)
            properties[i].value.string = properties[i].text;
    }
    for (uint32_t i = 0; i < line->tags.count; i++) {
        const tag *from = &line->tags.items[i];
        if (!from->is_hidden)
            spans[result->span_count++] =
                (cq_yarn_span){strings + from->name, from->start, from->length,
                               properties + from->first_property, from->property_count};
    }
    return result;
}

cq_yarn_line *cq_yarn_render(cq_yarn_text text, const char *language, bool find_speaker)
{
    renderer line = {.source = text, .language = language, .seeks_speaker = find_speaker};
    render(&line);
    if (line.is_broken && !line.failed) {
        /* "[sighs]" is more likely words than a tag left open, so no text is dropped. */
        release(&line);
        line = (renderer){.source = text,
                          .ignores_tags = true,
                          .seeks_speaker = find_speaker,
                          .problem = line.problem};
        render(&line);
    }
    cq_yarn_line *result = pack(&line);
    release(&line);
    if (result && !find_speaker) {
        result->speaker = NULL;
        result->said = 0;
    }
    return result;
}

bool cq_yarn_check_markup(const char *text, cq_yarn_markup_problem *problem)
{
    renderer line = {.source = {.text = text}, .only_checks = true};
    render(&line);
    *problem = line.problem;
    release(&line);
    return !line.failed;
}
