/* Reads a take. */
#include "take.h"

#include "../grid/encoding.h"
#include "words.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TICKS = MOST_SECONDS * TICKS_A_SECOND, MOST_VARIABLES = 1000, SHOT_NAME_BYTES = 100 };

typedef struct {
    struct take *result;
    buffer *error;
    int line;
    line_words words;
    size_t used; /* words of this line */
} parser;

__attribute__((format(printf, 2, 3))) static bool fail(parser *self, const char *format, ...)
{
    buffer_print(self->error, "%s:%d: ", self->result->path, self->line);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(self->error, format, arguments);
    va_end(arguments);
    return false;
}

static bool has_more(const parser *self)
{
    return self->used < self->words.count;
}

static const char *next_word(parser *self)
{
    return word_at(&self->words, self->used++);
}

/* `count` if it is none of them. */
static size_t index_of(const char *word, const char *const *choices, size_t count)
{
    size_t index = 0;
    while (index < count && !same_word(word, choices[index]))
        index++;
    return index;
}

/* Says what should have stood in place of the word that was just read. */
static bool expected(parser *self, const char *wanted)
{
    const char *before = word_at(&self->words, self->used - 2);
    if (self->used > self->words.count)
        return fail(self, "'%.40s' needs %s", before, wanted);
    return fail(self, "'%.40s' needs %s, not '%.40s'", before, wanted,
                word_at(&self->words, self->used - 1));
}

static bool read_ticks(parser *self, int64_t *ticks)
{
    uint64_t number;
    if (!whole_parse(next_word(self), MOST_TICKS, &number))
        return expected(self, "a whole number of ticks, up to 60000000");
    *ticks = (int64_t)number;
    return true;
}

/* ---- The head ---- */

static bool read_version(parser *self)
{
    uint64_t version;
    if (!same_word(next_word(self), "cueline") || !same_word(next_word(self), "take") ||
        !whole_parse(next_word(self), UINT64_MAX, &version) || version == 0)
        return fail(self, "not a take: its first line should be 'cueline take %d'", TAKE_VERSION);
    if (version > TAKE_VERSION)
        return fail(
            self,
            "this take is version %s, which is newer than this cueline: it reads up to version %d",
            word_at(&self->words, 2), TAKE_VERSION);
    self->result->version = (int)version;
    return true;
}

static bool read_name(parser *self, char **name, const char *wanted)
{
    const char *word = next_word(self);
    if (!*word)
        return expected(self, wanted);
    free(*name);
    *name = strdup(word);
    return *name || fail(self, "out of memory");
}

static bool read_scene(parser *self)
{
    return read_name(self, &self->result->scene, "a file or a demo's name");
}

static bool read_node(parser *self)
{
    return read_name(self, &self->result->node, "a node's title");
}

/* Each line holds the next part of it. */
static bool read_save(parser *self)
{
    buffer_print(&self->result->save, "%s", next_word(self));
    return !self->result->save.failed || fail(self, "out of memory");
}

static bool read_seed(parser *self)
{
    return whole_parse(next_word(self), UINT64_MAX, &self->result->seed) ||
           expected(self, "a whole number below 2^64");
}

/* set NAME "VALUE", or as on the command line, set NAME=VALUE. */
static bool read_variable(parser *self)
{
    const char *name = next_word(self);
    size_t length = has_more(self) ? strlen(name) : strcspn(name, "=");
    if (length == 0 || (!has_more(self) && !name[length]))
        return fail(self, "'set' needs a name and a value: set hero \"Ada\"");
    const char *value = has_more(self) ? next_word(self) : name + length + 1;
    if (self->result->variable_count == MOST_VARIABLES)
        return fail(self, "a take sets at most %d variables", MOST_VARIABLES);
    return take_set(self->result, name, length, value) || fail(self, "out of memory");
}

static bool read_resume(parser *self)
{
    self->result->resumes = true;
    return same_word(next_word(self), "tick") ? read_ticks(self, &self->result->resume_at)
                                              : expected(self, "'tick' and a number");
}

/* ---- Steps ---- */

static bool read_text(parser *self, take_step *step)
{
    step->text = (char *)next_word(self);
    return *step->text || expected(self, "some text in double quotes");
}

/* With no file after it, "sound" is a text like any other. */
static bool read_awaited(parser *self, take_step *step)
{
    size_t subject = index_of(word_at(&self->words, self->used), subject_words, ABOUT_MUSIC + 1);
    if (subject > ABOUT_TEXT && subject <= ABOUT_MUSIC && self->used + 1 < self->words.count &&
        !self->words.quoted[self->used]) {
        step->value = (int64_t)subject;
        self->used++;
    }
    return read_text(self, step);
}

static bool read_shot_name(parser *self, take_step *step)
{
    step->text = (char *)next_word(self);
    bool plain = *step->text && strlen(step->text) <= SHOT_NAME_BYTES;
    for (const char *at = step->text; *at; at++)
        plain &= (unsigned char)*at >= ' ' && !strchr("/\\\x7F", *at);
    return plain || expected(self, "a name for its file, with no slash and of at most 100 bytes");
}

static bool read_option(parser *self, take_step *step)
{
    uint64_t number;
    if (!has_more(self) || self->words.quoted[self->used] ||
        !whole_parse(word_at(&self->words, self->used), INT32_MAX, &number))
        return read_text(self, step);
    self->used++;
    step->value = (int64_t)number;
    return number > 0 || expected(self, "an option's text, or its number from 1");
}

static bool read_auto(parser *self, take_step *step)
{
    const char *mode = has_more(self) ? next_word(self) : "on";
    step->value = (int64_t)index_of(same_word(mode, "on") ? "all" : mode, auto_words, AUTO_ALL + 1);
    return step->value <= AUTO_ALL || expected(self, "off, dialogue, needed, keys or all");
}

static bool read_speed(parser *self, take_step *step)
{
    const char *factor = next_word(self);
    return same_word(factor, "instant") ||
           (decimal_parse(factor, SPEED_NORMAL, &step->value) && step->value > 0) ||
           expected(self, "a factor above 0, or 'instant'");
}

static bool read_operand(parser *self, take_step *step)
{
    switch (step->verb) {
    case STEP_WAIT:
    case STEP_EXPECT:
        return read_awaited(self, step);
    case STEP_TYPE:
    case STEP_PASTE:
    case STEP_LANGUAGE:
        return read_text(self, step);
    case STEP_SHOT:
        return read_shot_name(self, step);
    case STEP_SLEEP:
        return ticks_parse(next_word(self), &step->value) ||
               expected(self, "a number of seconds from 0 to 1000000");
    case STEP_CHOOSE:
        return read_option(self, step);
    case STEP_PRESS:
        step->value = key_parse(next_word(self));
        return step->value || expected(self, "a key (" KEY_EXAMPLES ")");
    case STEP_AUTO:
        return read_auto(self, step);
    case STEP_SPEED:
        return read_speed(self, step);
    default:
        return true;
    }
}

static bool read_address(parser *self, take_step *step)
{
    step->task = (char *)next_word(self);
    size_t length = strlen(step->task);
    for (char *at = step->task; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    bool nobody = step->verb == STEP_PRESS && strcmp(step->task, TAKE_NOBODY) == 0;
    return nobody ||
           (length < ADDRESS_SIZE && strchr(step->task, ':') &&
            strspn(step->task, "abcdefghijklmnopqrstuvwxyz0123456789-:/") == length) ||
           expected(self, "a task's address, such as say:2");
}

static bool read_page(parser *self, take_step *step)
{
    step->page = (page_effect)index_of(next_word(self), page_words, PAGE_CLOSE + 1);
    return step->page <= PAGE_CLOSE || expected(self, "fill, turn or close");
}

static bool read_identity(parser *self, char **identity)
{
    *identity = (char *)next_word(self);
    return self->used <= self->words.count || expected(self, "some text in double quotes");
}

/* What a recording adds to a line. A word that is none of these is left for the caller. */
static bool read_details(parser *self, take_step *step)
{
    bool timed = step->verb == STEP_END || step->verb >= STEP_PRESS;
    bool has_receiver = step->verb >= STEP_PRESS && step->verb <= STEP_CANCEL;
    for (bool good = true; good;) {
        const char *name = next_word(self);
        dialogue_type dialogue =
            (dialogue_type)index_of(name, dialogue_words, DIALOGUE_QUESTION + 1);
        if (timed && same_word(name, "tick")) {
            good = read_ticks(self, &step->tick);
        } else if (has_receiver && same_word(name, "task")) {
            good = read_address(self, step);
        } else if (has_receiver && same_word(name, "waited")) {
            good = read_ticks(self, &step->waited);
        } else if (step->verb == STEP_PRESS && same_word(name, "page")) {
            good = read_page(self, step);
        } else if (has_receiver && same_word(name, "among")) {
            good = read_ticks(self, &step->among);
        } else if (timed && dialogue > DIALOGUE_NONE && dialogue <= DIALOGUE_QUESTION) {
            step->dialogue = dialogue;
            good = read_identity(self, &step->identity);
        } else if (step->dialogue == DIALOGUE_MENU && same_word(name, "option")) {
            good = read_identity(self, &step->option);
        } else if (step->dialogue == DIALOGUE_MENU && same_word(name, "after")) {
            good = read_identity(self, &step->lead_in);
        } else if (step->option && same_word(name, "twin")) {
            step->has_twin = true;
        } else {
            self->used--;
            return true;
        }
    }
    return false;
}

static bool read_step(parser *self, step_verb verb)
{
    take_step step = step_of(verb, 0);
    step.line = self->line;
    if (!read_operand(self, &step) || !read_details(self, &step))
        return false;
    if (step.dialogue && verb != STEP_END && (verb > STEP_PASTE || !step.task))
        return fail(self, "'%s' goes with a press and its task", dialogue_words[step.dialogue]);
    if ((verb == STEP_SKIP || verb == STEP_CANCEL) && !step.task)
        return fail(self, "'%s' needs a task: %s task say:2", step_verbs[verb], step_verbs[verb]);
    if (verb == STEP_END && step.dialogue == DIALOGUE_LINE)
        (void)snprintf(self->result->open_at_end, IDENTITY_SIZE, "%s", step.identity);
    return steps_add(&self->result->steps, &step) || fail(self, "out of memory");
}

static bool read_verb(parser *self)
{
    static const char *const head_verbs[] = {"scene", "seed", "set", "node", "save"};
    static bool (*const head_readers[])(parser *) = {read_scene, read_seed, read_variable,
                                                     read_node, read_save};
    const size_t head_count = sizeof head_verbs / sizeof *head_verbs;

    const char *verb = next_word(self);
    size_t index = index_of(verb, head_verbs, head_count);
    if (index < head_count && self->result->steps.count > 0)
        return fail(self, "'%s' must come before the first step, which is on line %d", verb,
                    self->result->steps.steps[0].line);
    if (index < head_count)
        return head_readers[index](self);
    if (same_word(verb, "resume"))
        return read_resume(self);
    index = index_of(verb, step_verbs, STEP_VERBS);
    if (index > STEP_NONE && index < STEP_VERBS)
        return read_step(self, (step_verb)index);
    return fail(self,
                "unknown verb '%.40s': the usual ones are wait, press, choose, type, sleep, expect "
                "and shot",
                verb);
}

static bool read_line(parser *self, const char *line)
{
    if (strlen(line) > TAKE_LINE_BYTES)
        return fail(self, "this line is longer than %d KiB", TAKE_LINE_BYTES >> 10);
    const char *flaw = words_split(&self->words, line);
    self->used = 0;
    if (flaw)
        return fail(self, "%s%s", self->result->version ? "" : "not a take: ", flaw);
    if (!has_more(self))
        return true;
    if (!(self->result->version ? read_verb(self) : read_version(self)))
        return false;
    return !has_more(self) ||
           fail(self, "unexpected '%.40s': a line has one verb, and text with spaces needs quotes",
                next_word(self));
}

bool take_parse(struct take *self, const char *path, const char *bytes, size_t size, buffer *error)
{
    parser reader = {.result = self, .error = error};
    char *text = cq_text_from_file(bytes, size, NULL);
    self->path = strdup(path);
    bool good = (self->path && text) || buffer_fail(error, "%s: out of memory", path);
    for (char *rest = text; good && rest;) {
        reader.line++;
        good = read_line(&reader, strsep(&rest, "\n"));
    }
    if (good && !self->version)
        good =
            buffer_fail(error, "%s:1: not a take: it is empty, and should start 'cueline take %d'",
                        path, TAKE_VERSION);
    free(text);
    buffer_release(&reader.words.bytes);
    return good;
}

bool take_read(struct take *self, const char *path, buffer *error)
{
    buffer bytes = {0};
    bool good = buffer_read_file(&bytes, path, TAKE_BYTES);
    if (good)
        good = take_parse(self, path, bytes.bytes, bytes.length, error);
    else if (errno == EFBIG)
        buffer_print(error, "%s: a take may have at most %d MiB", path, TAKE_BYTES >> 20);
    else
        buffer_print(error, "%s: cannot read: %s", path, strerror(errno));
    buffer_release(&bytes);
    return good;
}
