/* A question, whose answer is a line of typed text. */
#include "../grid/text.h"
#include "box.h"
#include "resume.h"
#include "values.h"

#include <stdio.h>

enum { LONGEST_ANSWER = 256, ANSWER_SIZE = 4096, KILL_LINE = 'U' - '@', RUB_OUT = 0x7F };

typedef struct {
    cq_box box;
    char *name, *fallback;
    size_t limit;
    char *typed; /* ANSWER_SIZE bytes, while it is open */
    bool entered;
} question;

/* What an empty line answers. */
static const char *hint(const question *ask)
{
    const char *value = cq_get(ask->box.task.stage, ask->name);
    return value ? value : ask->fallback ? ask->fallback : "";
}

static void show_answer(question *ask, const char *if_empty)
{
    cq_box *box = &ask->box;
    bool is_empty = !ask->typed[0];
    free(box->hint);
    box->hint = NULL;
    if (!cq_rich_text_quote(&box->answer, is_empty ? if_empty : ask->typed) ||
        (is_empty && !(box->hint = cq_rich_text_plain(&box->answer, 0, box->answer.count))))
        cq_stage_out_of_memory(box->task.stage, box->task.source);
    cq_stage_changed(box->task.stage);
}

/* Returns how many graphemes the text has, and sets `*last` to where the last one starts. */
static size_t count_graphemes(const char *text, size_t *last)
{
    size_t count = 0;
    size_t length = strlen(text);
    *last = 0;
    cq_cell glyph, before = {0};
    for (size_t at = 0, used; at < length; at += used, before = glyph) {
        used = cq_text_grapheme(text + at, length - at, &glyph);
        if (at && cq_text_continues(&before, &glyph))
            continue;
        *last = at;
        count++;
    }
    return count;
}

static bool is_text(int key)
{
    return key >= ' ' && key < CQ_KEY_UP && (key < RUB_OUT || key >= 0xA0);
}

static void type(question *ask, int key)
{
    size_t length = strlen(ask->typed);
    size_t last;
    if (length + 5 > ANSWER_SIZE)
        return;
    cq_text_encode(key, ask->typed + length);
    if (count_graphemes(ask->typed, &last) > ask->limit)
        ask->typed[length] = '\0';
}

static void take_key(cq_queue *queue, void *data)
{
    question *ask = data;
    int key = cq_skipping(queue) ? CQ_KEY_ENTER : cq_last_key(queue);
    size_t last;
    if (key == CQ_KEY_ENTER) {
        ask->entered = true;
    } else if (key == CQ_KEY_BACKSPACE || key == RUB_OUT) {
        count_graphemes(ask->typed, &last);
        ask->typed[last] = '\0';
    } else if (key == KILL_LINE) {
        ask->typed[0] = '\0';
    } else if (is_text(key)) {
        type(ask, key);
    }
    show_answer(ask, hint(ask));
}

static bool is_open(cq_queue *queue, void *data)
{
    (void)queue;
    return !((question *)data)->entered;
}

static bool start(cq_stage_task *task)
{
    question *ask = (question *)task;
    cq_box *box = &ask->box;
    const cq_task_state *saved = task->resumed;
    bool is_unchanged = cq_box_is_unchanged(box);
    cq_box_start(box);
    ask->entered = false;
    ask->typed = calloc(1, ANSWER_SIZE);
    if (!ask->typed)
        cq_stage_out_of_memory(task->stage, task->source);
    if (!ask->typed || !cq_box_open(box) ||
        !cq_box_show_page(box, 0, box->text.count, CQ_PROMPT_QUESTION))
        return false;
    box->prompt.answer = ask->typed;
    if (saved && saved->texts[0])
        cq_restore_plain_text(ask->typed, ANSWER_SIZE, saved->texts[0]);
    for (size_t last; count_graphemes(ask->typed, &last) > ask->limit;)
        ask->typed[last] = '\0';
    show_answer(ask, saved && is_unchanged && saved->texts[1] ? saved->texts[1] : hint(ask));
    return true;
}

static void save(const cq_stage_task *task, cq_task_state *state)
{
    const question *ask = (const question *)task;
    state->is_box = true;
    state->texts[0] = ask->typed;
    state->texts[1] = ask->box.hint;
}

static void accept(question *ask)
{
    const cq_stage_task *task = &ask->box.task;
    if (cq_stage_put(task->stage, task->source, ask->name, ask->typed[0] ? ask->typed : hint(ask)))
        cq_box_log_answer(&ask->box, cq_get(task->stage, ask->name));
}

static void stop(cq_stage_task *task, cq_ending ending)
{
    question *ask = (question *)task;
    if (ending != CQ_CANCELLED && ask->typed)
        accept(ask);
    cq_box_close(&ask->box);
    free(ask->typed);
    ask->typed = NULL;
}

static void release(cq_stage_task *task)
{
    question *ask = (question *)task;
    cq_box_release(task);
    free(ask->name);
    free(ask->fallback);
}

static void describe(const cq_stage_task *task, cq_description *description)
{
    (void)task;
    snprintf(description->waits_for, sizeof description->waits_for, "typed text, then key enter");
}

static const cq_stage_task_type ask_type = {CQ_STAGE_KIND("ask"), .start = start,
                                            .stop = stop,         .release = release,
                                            .describe = describe, .save = save};

cq_task *cq_ask_at(cq_source source, const char *prompt, const char *name,
                   const cq_ask_options *given)
{
    cq_ask_options options;
    CQ_READ_OPTIONS(&options, given, limit);
    if (!name || !*name)
        return cq_stage_task_refuse(&ask_type, source, "the variable has no name");
    if (options.limit < 0 || options.limit > LONGEST_ANSWER)
        return cq_stage_task_refuse(&ask_type, source, ".limit is from 1 to 256");
    question *ask = cq_stage_task_new(&ask_type, sizeof *ask, source, CQ_NOBODY);
    if (!ask ||
        !cq_box_init(&ask->box, options.speaker, prompt, &(cq_say_options){.id = options.id}) ||
        !cq_copy_string(&ask->name, name) || !cq_copy_string(&ask->fallback, options.fallback))
        return cq_stage_task_out_of_memory((cq_stage_task *)ask);
    ask->limit = options.limit ? (size_t)options.limit : LONGEST_ANSWER;
    cq_sign_text(&ask->box.task.signature, name);
    cq_sign_text(&ask->box.signature, options.fallback);
    cq_box_title(&ask->box, name);
    cq_task *key = CQ_PART_SEQ(cq_key_at(CQ_PART, CQ_ANY_KEY), CQ_PART_CALL(take_key, ask));
    return cq_stage_task_wrap(&ask->box.task,
                              CQ_PART_SEQ(cq_while_at(CQ_PART, NULL, is_open, ask, key)));
}
