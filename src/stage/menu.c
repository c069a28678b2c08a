/* Menus. A menu starts all its children at once. Each option that starts adds itself to the menu
 * and waits, so an option inside a cq_if or a cq_when is offered only if that test holds. */
#include "box.h"
#include "resume.h"
#include "values.h"

#include <cueline/inspect.h>
#include <stdio.h>

enum { DIGITS = 9, SIGNAL_SIZE = 40 };

typedef struct cq_menu {
    cq_box box;
    struct cq_menu *outer; /* the menu that was collecting its options when this one started */
    cq_array options, labels;
    cq_id keys;
    bool decided, timed_out;
    uint64_t chosen_signature;
    size_t picked;    /* the option, from 1, that cq_stage_choose sent a signal for; or 0 */
    double picked_at; /* as cq_now */
    bool signalled;   /* that signal, and not a key, has ended the wait for input */
} menu;

typedef struct {
    cq_stage_task task; /* its row in the inspector, which starts once it is chosen */
    char *text, *id;
    uint64_t signature; /* of its ID, or else its text */
    cq_choice choice;
    menu *offered_by;
    cq_id wait;
    bool chosen;
} option;

/* ---- Deciding ---- */

/* Ends the wait of each option but `chosen`, which may be NULL. */
static void dismiss_options(cq_queue *queue, menu *state, const option *chosen)
{
    while (state->options.count) {
        option *other = state->options.items[--state->options.count];
        other->offered_by = NULL;
        if (other != chosen)
            cq_finish(queue, other->wait);
    }
}

static void decide(cq_queue *queue, menu *state, size_t index)
{
    option *chosen = state->options.items[index];
    cq_id chosen_wait = chosen->wait;
    chosen->chosen = true;
    state->decided = true;
    state->box.prompt.highlighted = index;
    state->chosen_signature = chosen->signature;
    if (state->box.link.item) /* it does not open if it resumes with its choice made */
        cq_box_log_answer(&state->box, chosen->choice.plain);
    cq_box_close(&state->box);
    cq_cancel(queue, state->keys);
    /* The chosen option's wait ends last, since its task may end the menu. */
    dismiss_options(queue, state, chosen);
    cq_finish(queue, chosen_wait);
}

static void close_unanswered(cq_queue *queue, menu *state)
{
    state->decided = state->timed_out = true;
    cq_box_close(&state->box);
    dismiss_options(queue, state, NULL);
}

/* A skip runs out timers before it passes waits, and it is to choose, not to time out. */
static void time_out(cq_queue *queue, void *data)
{
    menu *state = data;
    if (cq_skipping(queue))
        decide(queue, state, state->box.prompt.highlighted);
    else
        close_unanswered(queue, state);
}

static bool has_timed_out(cq_queue *queue, void *data)
{
    (void)queue;
    return ((menu *)data)->timed_out;
}

static void take_key(cq_queue *queue, menu *state, int key)
{
    cq_prompt *prompt = &state->box.prompt;
    size_t count = state->options.count;
    if (key == CQ_KEY_UP || key == CQ_KEY_DOWN)
        prompt->highlighted = (prompt->highlighted + (key == CQ_KEY_UP ? count - 1 : 1)) % count;
    else if (key == CQ_KEY_ENTER)
        decide(queue, state, prompt->highlighted);
    else if (key >= '1' && key <= '9' && (size_t)(key - '1') < count)
        decide(queue, state, (size_t)(key - '1'));
}

static void note_signal(cq_queue *queue, void *data)
{
    (void)queue;
    ((menu *)data)->signalled = true;
}

static void take_input(cq_queue *queue, void *data)
{
    menu *state = data;
    bool signalled = state->signalled;
    state->signalled = false;
    if (!state->options.count)
        return;
    if (cq_skipping(queue))
        take_key(queue, state, CQ_KEY_ENTER);
    else if (!signalled)
        take_key(queue, state, cq_last_key(queue));
    else if (state->picked)
        decide(queue, state, state->picked - 1);
    cq_stage_changed(cq_stage_of(queue));
}

/* ---- A host's pointer ---- */

/* No other menu waits for this signal. Returns `name`. */
static const char *own_signal(const menu *state, char name[SIGNAL_SIZE])
{
    snprintf(name, SIGNAL_SIZE, "cq_stage_choose %llx",
             (unsigned long long)state->box.prompt.serial);
    return name;
}

static menu *newest_menu(const cq_stage *stage)
{
    for (const cq_link *link = stage->boxes.newest; link; link = link->older)
        if (((const cq_box *)link->item)->prompt.state == CQ_PROMPT_MENU)
            return link->item;
    return NULL;
}

/* The newest open menu; NULL if there is none, it is paused, or it has no such option. */
static menu *menu_offering(const cq_stage *stage, int number)
{
    menu *state = newest_menu(stage);
    cq_info info = {.size = sizeof info};
    if (!state || number < 1 || (size_t)number > state->options.count ||
        !cq_inspect(stage->queue, state->box.task.id, &info) || info.speed == 0)
        return NULL;
    return state;
}

/* Sends a signal, so that the choice keeps its place among other input, and so that the options
 * stay valid while the host is still drawing them. A press would reach other dialogue too. */
bool cq_stage_choose(cq_stage *stage, int number)
{
    menu *state = menu_offering(stage, number);
    if (!state)
        return false;
    /* Of two choices before an update, the first counts. One from earlier was lost to a pause. */
    if (!state->picked || state->picked_at != cq_now(stage->queue))
        state->picked = (size_t)number;
    state->picked_at = cq_now(stage->queue);
    char name[SIGNAL_SIZE];
    cq_signal(stage->queue, own_signal(state, name));
    return true;
}

bool cq_stage_highlight(cq_stage *stage, int number)
{
    menu *state = menu_offering(stage, number);
    if (state && state->box.prompt.highlighted != (size_t)number - 1) {
        state->box.prompt.highlighted = (size_t)number - 1;
        cq_stage_changed(stage);
    }
    return state != NULL;
}

/* ---- Options ---- */

static void publish(menu *state)
{
    cq_prompt *prompt = &state->box.prompt;
    prompt->options = (const char *const *)state->labels.items;
    prompt->option_count = state->labels.count;
    cq_stage_changed(state->box.task.stage);
}

/* Keeps the label that it had if memory runs out. */
static bool read_label(cq_box *box, option *offer)
{
    cq_choice read = {0};
    if (cq_rich_text_read(&read.label, box->task.stage, offer->task.source,
                          cq_box_words(box, offer->id, false, offer->text), 1, &box->values))
        read.plain = cq_rich_text_plain(&read.label, 0, read.label.count);
    cq_rich_text_release(read.plain ? &offer->choice.label : &read.label);
    if (!read.plain)
        return false;
    free(offer->choice.plain);
    offer->choice = read;
    return true;
}

static bool reword(cq_box *box)
{
    menu *state = (menu *)box;
    for (size_t i = 0; i < state->options.count; i++) {
        option *offer = state->options.items[i];
        if (!read_label(box, offer))
            return false;
        state->labels.items[i] = offer->choice.plain;
    }
    return true;
}

static bool join(menu *state, option *offer)
{
    cq_choice *choice = &offer->choice;
    size_t count = state->options.count + 1;
    if (!read_label(&state->box, offer) || !cq_array_reserve(&state->options, count) ||
        !cq_array_reserve(&state->labels, count) ||
        !cq_array_reserve(&state->box.option_ids, count) ||
        !cq_array_push(&state->box.choices, choice))
        return false;
    cq_array_push(&state->options, offer);
    cq_array_push(&state->labels, choice->plain);
    cq_array_push(&state->box.option_ids, offer->id);
    offer->offered_by = state;
    return true;
}

static void withdraw_all(menu *state)
{
    for (size_t i = 0; i < state->options.count; i++)
        ((option *)state->options.items[i])->offered_by = NULL;
    state->options.count = state->labels.count = state->box.choices.count =
        state->box.option_ids.count = 0;
    state->box.prompt.highlighted = 0;
    publish(state);
}

static void withdraw(cq_queue *queue, menu *state, option *offer)
{
    cq_prompt *prompt = &state->box.prompt;
    size_t index = cq_array_remove(&state->options, offer);
    cq_array_remove_at(&state->labels, index);
    cq_array_remove_at(&state->box.choices, index);
    cq_array_remove_at(&state->box.option_ids, index);
    offer->offered_by = NULL;
    if (prompt->highlighted && prompt->highlighted >= index)
        prompt->highlighted--;
    if (state->picked > index)
        state->picked = state->picked == index + 1 ? 0 : state->picked - 1;
    publish(state);
    if (!state->options.count)
        cq_cancel(queue, state->keys);
}

static void start_offer(cq_queue *queue, void *data)
{
    option *offer = data;
    cq_stage *stage = cq_stage_of(queue);
    menu *state = stage ? stage->collecting_menu : NULL;
    offer->chosen = false;
    offer->wait = cq_current(queue);
    if (state && !state->decided) {
        if (join(state, offer))
            return;
        cq_stage_out_of_memory(stage, offer->task.source);
    } else if (stage && !state) {
        cq_stage_fail(stage, offer->task.source, "option: it did not start with a cq_choose");
    }
    cq_finish(queue, offer->wait);
}

static void stop_offer(cq_queue *queue, void *data, cq_ending ending)
{
    option *offer = data;
    menu *state = offer->offered_by;
    if (state && ending == CQ_CANCELLED && cq_finished(queue, state->box.task.id))
        withdraw_all(state); /* one at a time would take quadratic time */
    else if (state && ending == CQ_CANCELLED)
        withdraw(queue, state, offer);
    else if (state) /* a skip has passed the wait */
        decide(queue, state, state->box.prompt.highlighted);
    cq_rich_text_release(&offer->choice.label);
    free(offer->choice.plain);
    offer->choice.plain = NULL;
}

static bool is_chosen(cq_queue *queue, void *data)
{
    (void)queue;
    return ((option *)data)->chosen;
}

/* An option's task starts unchosen only if cq_from starts inside it. That decides the menu, which
 * is still collecting its options, and so never opens. */
static bool start_option(cq_stage_task *task)
{
    option *offer = (option *)task;
    menu *state = task->stage->collecting_menu;
    if (!offer->chosen && state && !state->decided) {
        state->decided = true;
        state->box.prompt.highlighted = state->options.count;
        state->chosen_signature = offer->signature;
        dismiss_options(task->stage->queue, state, NULL);
    }
    offer->chosen = false;
    return true;
}

static void release_option(cq_stage_task *task)
{
    free(((option *)task)->text);
    free(((option *)task)->id);
}

static const cq_kind offer_kind = {.start = start_offer, .stop = stop_offer};
static const cq_stage_task_type option_type = {CQ_STAGE_KIND("option"), .start = start_option,
                                               .release = release_option};

static cq_task *build_option(cq_source source, const char *text, const char *id, cq_task *task)
{
    option *offer = text ? cq_stage_task_new(&option_type, sizeof *offer, source, CQ_NOBODY) : NULL;
    if (!offer || !cq_copy_string(&offer->text, text) || !cq_copy_string(&offer->id, id)) {
        cq_task_free(task);
        return text ? cq_stage_task_out_of_memory((cq_stage_task *)offer)
                    : cq_stage_task_refuse(&option_type, source, "the text is NULL");
    }
    cq_sign_text(&offer->signature, id ? id : text);
    char bare[2 * sizeof offer->task.text];
    cq_stage_task_title(&offer->task, "%s", cq_without_tags(text, bare, sizeof bare));
    cq_task *row = cq_stage_task_wrap(&offer->task, CQ_PART_SEQ(task));
    return CQ_PART_SEQ(cq_custom_at(CQ_PART, &offer_kind, offer),
                       cq_if_at(CQ_PART, NULL, is_chosen, offer, row, NULL));
}

cq_task *cq_option_at(cq_source source, const char *text, cq_task *task)
{
    return build_option(source, text, NULL, task);
}

cq_task *cq_offer_at(cq_source source, const cq_offer *given)
{
    cq_offer offer;
    CQ_READ_OPTIONS(&offer, given, id);
    return build_option(source, offer.text, offer.id, offer.task);
}

/* ---- The menu ---- */

static void end_collecting(menu *state)
{
    cq_stage *stage = state->box.task.stage;
    if (stage->collecting_menu == state)
        stage->collecting_menu = state->outer;
}

/* What a menu saves. The option is the chosen one, or else the marked one. */
enum { OPTION_INDEX, OPTION_SIGNATURE, IS_DECIDED, HAS_TIMED_OUT };

static void save(const cq_stage_task *task, cq_task_state *saved)
{
    const menu *state = (const menu *)task;
    const option *marked = cq_array_at(&state->options, state->box.prompt.highlighted);
    saved->is_box = !state->decided;
    saved->counts[OPTION_INDEX] = state->box.prompt.highlighted;
    saved->counts[OPTION_SIGNATURE] = marked ? marked->signature : state->chosen_signature;
    saved->counts[IS_DECIDED] = state->decided;
    saved->counts[HAS_TIMED_OUT] = state->timed_out;
}

/* The index of the saved option; the count if it is gone, or has moved among others just like it.
 */
static size_t find_saved_option(const menu *state, const cq_task_state *saved)
{
    size_t found = 0;
    size_t matches = 0;
    for (size_t i = 0; i < state->options.count; i++) {
        if (((const option *)state->options.items[i])->signature != saved->counts[OPTION_SIGNATURE])
            continue;
        if (i == saved->counts[OPTION_INDEX])
            return i;
        found = i;
        matches++;
    }
    return matches == 1 ? found : state->options.count;
}

/* Returns which option to mark. It decides the menu, if that was decided. */
static size_t resume(cq_queue *queue, menu *state, const cq_task_state *saved)
{
    size_t index = find_saved_option(state, saved);
    bool is_found = index < state->options.count;
    if (saved->counts[HAS_TIMED_OUT])
        time_out(queue, state);
    else if (saved->counts[IS_DECIDED] && is_found)
        decide(queue, state, index);
    else if (saved->counts[IS_DECIDED])
        state->box.task.resumed = NULL;
    return is_found ? index : 0;
}

static cq_task *open_menu(cq_queue *queue, void *data)
{
    menu *state = data;
    cq_box *box = &state->box;
    end_collecting(state);
    state->keys = cq_current(queue);
    size_t marked =
        state->options.count && box->task.resumed ? resume(queue, state, box->task.resumed) : 0;
    if (!state->options.count)
        return CQ_PART_SEQ();
    if (!cq_box_open(box) || !cq_box_show_page(box, 0, box->text.count, CQ_PROMPT_MENU)) {
        cq_cancel(queue, box->task.id);
        return CQ_PART_SEQ();
    }
    box->prompt.highlighted = marked;
    publish(state);

    cq_task *key = CQ_PART_RACE(cq_key_at(CQ_PART, CQ_KEY_ENTER), cq_key_at(CQ_PART, CQ_KEY_UP),
                                cq_key_at(CQ_PART, CQ_KEY_DOWN));
    for (size_t i = 0; i < state->options.count && i < DIGITS; i++)
        key = cq_append_at(CQ_PART, key, cq_key_at(CQ_PART, '1' + (int)i));
    char name[SIGNAL_SIZE];
    cq_task *choice = cq_wait_at(CQ_PART, own_signal(state, name));
    key = cq_append_at(CQ_PART, key, CQ_PART_SEQ(choice, CQ_PART_CALL(note_signal, state)));
    cq_task *keys = cq_forever_at(CQ_PART, CQ_PART_SEQ(key, CQ_PART_CALL(take_input, state)));
    if (box->time_limit == 0)
        return keys;
    cq_task *clock = cq_tween_at(CQ_PART, &box->task.clock, 1, box->time_limit, NULL);
    return CQ_PART_RACE(keys, CQ_PART_SEQ(clock, CQ_PART_CALL(time_out, state)));
}

/* If cq_from starts inside .on_timeout, it has passed over open_menu. */
static void start_on_timeout(cq_queue *queue, void *data)
{
    menu *state = data;
    end_collecting(state);
    if (!state->decided)
        close_unanswered(queue, state);
}

static const cq_kind on_timeout_kind = {.start = start_on_timeout};

static bool start(cq_stage_task *task)
{
    menu *state = (menu *)task;
    state->outer = task->stage->collecting_menu;
    task->stage->collecting_menu = state;
    state->decided = state->timed_out = state->signalled = false;
    cq_box_start(&state->box);
    state->picked = 0;
    state->keys = (cq_id){0};
    state->box.prompt.highlighted = 0;
    return true;
}

static void stop(cq_stage_task *task, cq_ending ending)
{
    (void)ending;
    menu *state = (menu *)task;
    end_collecting(state);
    cq_box_close(&state->box);
    withdraw_all(state);
    cq_array_release(&state->options, NULL);
    cq_array_release(&state->labels, NULL);
    cq_array_release(&state->box.choices, NULL);
    cq_array_release(&state->box.option_ids, NULL);
}

static void describe(const cq_stage_task *task, cq_description *description)
{
    const menu *state = (const menu *)task;
    if (!state->decided && state->box.time_limit > 0)
        snprintf(description->waits_for, sizeof description->waits_for,
                 "one of %zu options: key enter, or a digit, within %.3g s", state->options.count,
                 cq_box_seconds_left(&state->box));
    else if (!state->decided)
        snprintf(description->waits_for, sizeof description->waits_for,
                 "one of %zu options: key enter, or a digit", state->options.count);
}

static const cq_stage_task_type choose_type = {
    CQ_STAGE_KIND("choose"),   .start = start,       .stop = stop,
    .release = cq_box_release, .describe = describe, .save = save};

/* Takes the options and .on_timeout, whatever happens. `cause` is why the caller found an argument
 * bad, or NULL. */
static cq_task *build_menu(cq_source source, const char *prompt, const cq_menu_options *settings,
                           cq_task *const *options, const char *cause)
{
    cq_say_options look = {.color = settings->color,
                           .portrait = settings->portrait,
                           .place = settings->place,
                           .id = settings->id,
                           .tags = settings->tags};
    cause = CQ_FIRST_CAUSE(
        cq_bad_say_options(&look), cq_bad_seconds(settings->seconds), cause,
        settings->on_timeout && settings->seconds == 0 ? ".on_timeout needs .seconds" : NULL);
    cq_task *offers = cq_par_at(CQ_PART, options);
    menu *state = cause ? NULL : cq_stage_task_new(&choose_type, sizeof *state, source, CQ_NOBODY);
    if (!state || !cq_box_init(&state->box, settings->speaker, prompt, &look)) {
        cq_task_free(offers);
        cq_task_free(settings->on_timeout);
        return cause ? cq_stage_task_refuse(&choose_type, source, cause)
                     : cq_stage_task_out_of_memory((cq_stage_task *)state);
    }
    state->box.reword = reword;
    state->box.time_limit = settings->seconds;
    cq_box_title(&state->box, state->box.written_speaker);
    cq_task *open = CQ_PART_LAZY(open_menu, state);
    if (settings->on_timeout) {
        cq_task *late = cq_wrap_at(CQ_PART, &on_timeout_kind, state, settings->on_timeout);
        open = CQ_PART_SEQ(open, cq_if_at(CQ_PART, NULL, has_timed_out, state, late, NULL));
    }
    return cq_stage_task_wrap(&state->box.task, CQ_PART_PAR(offers, open));
}

cq_task *cq_menu_at(cq_source source, const char *prompt, const cq_menu_options *given,
                    cq_task *const *options)
{
    cq_menu_options settings;
    CQ_READ_OPTIONS(&settings, given, on_timeout);
    return build_menu(source, prompt, &settings, options, NULL);
}

cq_task *cq_choose_at(cq_source source, const char *prompt, cq_task *const *options)
{
    return cq_menu_at(source, prompt, NULL, options);
}

cq_task *cq_choose_within_at(cq_source source, double seconds, const char *prompt,
                             cq_task *on_timeout, cq_task *const *options)
{
    return build_menu(source, prompt,
                      &(cq_menu_options){.seconds = seconds, .on_timeout = on_timeout}, options,
                      seconds == 0 ? "the time is not above 0" : NULL);
}
