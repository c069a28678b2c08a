/* A take as text. */
#include "take.h"

#include "../grid/text.h"
#include "words.h"

#include <inttypes.h>
#include <string.h>

const char *const step_verbs[STEP_VERBS] = {
    [STEP_WAIT] = "wait",         [STEP_EXPECT] = "expect", [STEP_SHOT] = "shot",
    [STEP_SLEEP] = "sleep",       [STEP_END] = "end",       [STEP_TYPE] = "type",
    [STEP_CHOOSE] = "choose",     [STEP_PRESS] = "press",   [STEP_SKIP] = "skip",
    [STEP_CANCEL] = "cancel",     [STEP_AUTO] = "auto",     [STEP_SPEED] = "speed",
    [STEP_HURRY] = "hurry",       [STEP_PASTE] = "paste",   [STEP_NONE] = "",
    [STEP_LANGUAGE] = "language",
};
const char *const auto_words[AUTO_ALL + 1] = {"off", "dialogue", "needed", "keys", "all"};
const char *const dialogue_words[DIALOGUE_QUESTION + 1] = {"none", "line", "menu", "question"};
const char *const subject_words[ABOUT_MUSIC + 1] = {"", "sound", "music"};
const char *const page_words[PAGE_CLOSE + 1] = {"none", "fill", "turn", "close"};

void take_write_quoted(const char *words, buffer *text)
{
    buffer_print(text, "\"");
    for (size_t left = strlen(words), used; left > 0; words += used, left -= used) {
        int letter;
        used = text_character(words, left, &letter);
        if (used == 0 || letter < ' ' || (letter >= 0x7F && letter < 0xA0)) {
            buffer_print(text, "\\x{%02x}", (unsigned char)*words);
            used = 1;
        } else {
            buffer_print(text, "%s%.*s", letter == '"' || letter == '\\' ? "\\" : "", (int)used,
                         words);
        }
    }
    buffer_print(text, "\"");
}

static void write_head_line(const char *verb, const char *value, buffer *text)
{
    if (!value)
        return;
    buffer_print(text, "%s ", verb);
    take_write_quoted(value, text);
    buffer_print(text, "\n");
}

static void write_save(const char *save, buffer *text)
{
    enum { LONGEST_PART = 4096 };
    for (size_t length; *save; save += length) {
        char part[LONGEST_PART + 2];
        length = strnlen(save, LONGEST_PART);
        const char *line_end = memchr(save, '\n', length);
        length = line_end ? (size_t)(line_end + 1 - save) : length;
        memcpy(part, save, length);
        part[length] = '\0';
        write_head_line("save", part, text);
    }
}

void take_write_head(const struct take *self, const char *scene, buffer *text)
{
    buffer_print(text, "cueline take %d\n", self->version ? self->version : TAKE_VERSION);
    write_head_line("scene", scene, text);
    write_head_line("node", self->node, text);
    buffer_print(text, "seed %" PRIu64 "\n", self->seed);
    for (size_t i = 0; i < self->variable_count; i++) {
        buffer_print(text, "set ");
        take_write_quoted(self->variables[i].name, text);
        buffer_print(text, " ");
        take_write_quoted(self->variables[i].value, text);
        buffer_print(text, "\n");
    }
    write_save(buffer_text(&self->save), text);
}

static void write_operand(const take_step *step, buffer *text)
{
    if ((step->verb == STEP_WAIT || step->verb == STEP_EXPECT) && step->value != ABOUT_TEXT)
        buffer_print(text, "%s ", subject_words[step->value]);
    if (step->verb == STEP_PRESS)
        key_write((int)step->value, text);
    else if (step->verb == STEP_AUTO)
        buffer_print(text, "%s", auto_words[step->value]);
    else if (step->verb == STEP_SPEED)
        buffer_print(text, "%s", step->value ? thousandths_text(step->value).text : "instant");
    else if (step->verb == STEP_SLEEP)
        buffer_print(text, "%s", ticks_text(step->value).text);
    else if (step->text)
        take_write_quoted(step->text, text);
    else if (step->verb == STEP_CHOOSE)
        buffer_print(text, "%" PRId64, step->value);
    else
        buffer_cut(text, text->length - 1);
}

static void write_detail(const char *name, const char *value, buffer *text)
{
    if (!value)
        return;
    buffer_print(text, " %s ", name);
    take_write_quoted(value, text);
}

void take_write_step(const take_step *step, buffer *text)
{
    buffer_print(text, "%s ", step_verbs[step->verb]);
    write_operand(step, text);
    if (step->tick >= 0)
        buffer_print(text, " tick %" PRId64, step->tick);
    if (step->task)
        buffer_print(text, " task %s", step->task);
    if (step->waited >= 0)
        buffer_print(text, " waited %" PRId64, step->waited);
    if (step->page != PAGE_NONE)
        buffer_print(text, " page %s", page_words[step->page]);
    if (step->among > 0)
        buffer_print(text, " among %" PRId64, step->among);
    write_detail(dialogue_words[step->dialogue], step->identity, text);
    write_detail("after", step->lead_in, text);
    write_detail("option", step->option, text);
    if (step->has_twin)
        buffer_print(text, " twin");
    if (step->note) {
        char note[NOTE_SIZE];
        cq_text_sanitize(step->note, note, sizeof note);
        buffer_print(text, "  # %s", note);
    }
    buffer_print(text, "\n");
}
