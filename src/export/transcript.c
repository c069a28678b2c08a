/* What is said, offered and chosen on one route, as text for people or as JSON Lines. */
#include "transcript.h"

#include "json.h"
#include "safe_text.h"

/* Text keeps its line ends, which JSON escapes. Other controls become placeholders. */
static json_t *json_lines(const char *text)
{
    buffer safe = {0};
    add_safe_text(&safe, text);
    json_t *value = safe.failed ? NULL : json_string(buffer_text(&safe));
    buffer_release(&safe);
    return value;
}

static json_t *json_options(const transcript_event *event)
{
    json_t *list = json_array();
    for (size_t i = 0; list && i < event->option_count; i++) {
        const transcript_option *each = &event->options[i];
        if (json_array_append_new(list, json_pack("{sosbso*}", "text", json_lines(each->text),
                                                  "available", each->available, "fallback",
                                                  each->is_fallback ? json_true() : NULL)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *json_of(const transcript_event *event)
{
    bool has_speaker = event->speaker && *event->speaker;
    switch (event->type) {
    case SAID_LINE:
    case SAID_QUESTION:
        return json_pack("{sssososo*}", "event", "line", "speaker",
                         has_speaker ? json_lines(event->speaker) : json_null(), "text",
                         json_lines(event->text), "question",
                         event->type == SAID_QUESTION ? json_true() : NULL);
    case SAID_OPTIONS:
        return json_pack("{sssoso*so*}", "event", "options", "options", json_options(event),
                         "speaker", has_speaker ? json_lines(event->speaker) : NULL, "prompt",
                         event->text && *event->text ? json_lines(event->text) : NULL);
    case SAID_CHOICE:
        return json_pack("{sssI}", "event", "choice", "number", (json_int_t)event->number);
    case SAID_COMMAND:
        return json_pack("{ssso}", "event", "command", "text", json_lines(event->text));
    case SAID_CAPTION:
        return json_pack("{ssso}", "event", "caption", "text", json_lines(event->text));
    default:
        return json_pack("{ss}", "event", "end");
    }
}

static void add_words(const transcript_event *event, buffer *text)
{
    if (event->type == SAID_CHOICE)
        buffer_print(text, "> %zu\n", event->number);
    else if (event->type == SAID_COMMAND)
        buffer_print(text, "<<%s>>\n", event->text);
    else if (event->type == SAID_CAPTION)
        buffer_print(text, "[%s]\n", event->text);
    else if (event->type == SAID_END)
        buffer_print(text, "The end.\n");
    else if (event->speaker && *event->speaker)
        buffer_print(text, "%s: %s\n", event->speaker, event->text ? event->text : "");
    else if (event->text && *event->text)
        buffer_print(text, "%s\n", event->text);
    for (size_t i = 0; i < event->option_count; i++)
        buffer_print(text, "  %zu. %s%s\n", i + 1, event->options[i].text,
                     !event->options[i].available    ? " (not available)"
                     : event->options[i].is_fallback ? " (when time runs out)"
                                                     : "");
}

bool transcript_write(FILE *stream, const transcript_event *event, bool as_json)
{
    if (as_json)
        return write_json_line(stream, json_of(event));
    buffer words = {0}, safe = {0};
    add_words(event, &words);
    add_safe_text(&safe, buffer_text(&words));
    bool written = !words.failed && !safe.failed && fputs(buffer_text(&safe), stream) >= 0;
    buffer_release(&words);
    buffer_release(&safe);
    return written;
}
