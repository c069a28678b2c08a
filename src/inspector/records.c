/* What each record of the stream (docs/remote.md) does to the model. Nothing in it is trusted. */
#include "model.h"

#include "fields.h"
#include "index.h"
#include "words.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PROTOCOL_VERSION = 1, LONGEST_NAME = 127, LONGEST_TEXT = 159 };

/* NULL unless the task is known, and still in the queue. */
static task *task_field(const model *known, char **fields)
{
    task *found = tree_find(&known->tree, BY_ID, number_field(fields));
    return found && !found->gone ? found : NULL;
}

/* ---- Records about one task ---- */

/* Returns the event's tick. A snapshot's starts and ends lie in the past, and are no events. */
static int64_t note_event(model *known, double time)
{
    int64_t tick = known->tick >= 0 && known->stream.complete ? known->tick : tick_at(time);
    if (known->stream.complete && time >= 0) {
        event_ticks_add(&known->past.events, tick);
        known->stream.time = fmax(known->stream.time, time);
    }
    return tick;
}

static void replace(char **text, const char *with)
{
    if (strcmp(*text ? *text : "", with) == 0)
        return;
    free(*text);
    *text = *with ? strdup(with) : NULL;
}

static void on_text(model *known, task *subject, char *fields)
{
    const char *text = short_field(&fields, LONGEST_TEXT);
    if (!subject->first_text_hash)
        subject->first_text_hash = hash_text(text) | 1;
    replace(&subject->text, text);
    replace(&subject->waits_for, short_field(&fields, LONGEST_TEXT));
    subject->progress = amount_field(&fields);
    subject->speed = amount_field(&fields);
    subject->described_at = known->stream.time;
}

static void on_start(model *known, task *subject, char *fields)
{
    if (task_running(subject))
        return;
    tree_start(&known->tree, subject);
    subject->started_at = subject->described_at = fmax(amount_field(&fields), 0);
    subject->started_tick = note_event(known, subject->started_at);
    subject->progress = subject->duration > 0 ? 0 : -1;
    subject->speed = 1;
}

static void on_end(model *known, task *subject, char *fields)
{
    if (subject->finished)
        return;
    double time = amount_field(&fields);
    const char *ending = text_field(&fields);
    subject->ending = strcmp(ending, "skipped") == 0     ? CQ_SKIPPED
                      : strcmp(ending, "cancelled") == 0 ? CQ_CANCELLED
                                                         : CQ_FINISHED;
    subject->ended_at = time;
    if (!task_running(subject))
        subject->started_at = -1;
    else if (time >= 0)
        subject->last_span =
            past_add_span(&known->past, (span){subject->started_at, time, subject->ending,
                                               .before = subject->last_span});
    tree_end(&known->tree, subject);
    subject->started = number_field(&fields) != 0;
    known->last_ended = subject->handles[BY_ID];
    note_event(known, time);
}

static void on_reset(model *known, task *subject, char *fields)
{
    (void)fields;
    tree_reset(&known->tree, subject);
}

static void on_remove(model *known, task *subject, char *fields)
{
    (void)fields;
    tree_retire(&known->tree, subject);
}

static void on_change(model *known, task *subject, char *fields)
{
    (void)known;
    subject->pass = count_field(&fields);
    subject->paused = number_field(&fields) != 0;
    subject->overruled = number_field(&fields) != 0;
}

static void on_lost(model *known, task *subject, char *fields)
{
    double time = amount_field(&fields);
    const task *winner = task_field(known, &fields);
    subject->overruled = true;
    past_add_note(&known->past, time, false, "%s lost its value to %s",
                  title_and_place(subject).text,
                  winner ? title_and_place(winner).text : "another tween");
}

/* ---- Other records ---- */

/* An older host sends no traits, so those that the inspector uses are guessed from the kind. */
static unsigned traits_of_old_host(const char *kind)
{
    static const struct {
        const char *kind;
        unsigned traits;
    } kinds[] = {{"seq", CQ_TRAIT_GROUP},
                 {"par", CQ_TRAIT_GROUP},
                 {"race", CQ_TRAIT_GROUP | CQ_TRAIT_RACE},
                 {"forever", CQ_TRAIT_LOOP | CQ_TRAIT_ENDLESS},
                 {"until", CQ_TRAIT_TEST},
                 {"key", CQ_TRAIT_KEY},
                 {"wait", CQ_TRAIT_SIGNAL}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(kind, kinds[i].kind) == 0)
            return kinds[i].traits;
    return 0;
}

static void on_task(model *known, char *fields)
{
    task_identity identity;
    identity.id = number_field(&fields);
    identity.parent = number_field(&fields);
    identity.duration = amount_field(&fields);
    identity.line = (int)(number_field(&fields) & INT_MAX);
    identity.kind = short_field(&fields, LONGEST_NAME);
    identity.name = short_field(&fields, LONGEST_NAME);
    identity.file = text_field(&fields);
    bool has_traits = *fields >= '0' && *fields <= '9';
    identity.traits =
        has_traits ? (unsigned)number_field(&fields) : traits_of_old_host(identity.kind);
    tree_add(&known->tree, &identity);
}

static void on_tick(model *known, char *fields)
{
    known->tick = count_field(&fields);
}

static void on_input(model *known, char *fields, const char *noun)
{
    uint64_t receiver = number_field(&fields);
    double time = amount_field(&fields);
    if (!receiver)
        past_add_note(&known->past, time, false, "nobody wanted the %s \"%s\"", noun,
                      short_field(&fields, LONGEST_NAME));
}

static void on_press(model *known, char *fields)
{
    on_input(known, fields, "key");
}

static void on_signal(model *known, char *fields)
{
    on_input(known, fields, "signal");
}

static void on_error(model *known, char *fields)
{
    double time = amount_field(&fields);
    past_add_note(&known->past, time, true, "%s", text_field(&fields));
}

static void on_hit(model *known, char *fields)
{
    known->hit = number_field(&fields);
    known->hit_at_finish = strcmp(text_field(&fields), "finished") == 0;
    known->hit_time = -1;
    known->hit_count++;
}

static void on_host(model *known, char *fields)
{
    known->stream.control = number_field(&fields) != 0;
    known->stream.paused = number_field(&fields) != 0;
}

static void on_sample(model *known, char *fields)
{
    known->stream.time = fmax(amount_field(&fields), 0);
    known->watches_arriving = 0;
    if (known->hit_time < 0)
        known->hit_time = known->stream.time;
    else if (known->hit_time < known->stream.time)
        known->hit = 0;
}

static void on_watch(model *known, char *fields)
{
    if (known->watches_arriving == MOST_WATCHES)
        return;
    watch *arriving = &known->watches[known->watches_arriving++];
    snprintf(arriving->name, sizeof arriving->name, "%s", text_field(&fields));
    snprintf(arriving->value, sizeof arriving->value, "%s", text_field(&fields));
}

static void on_sampled(model *known, char *fields)
{
    (void)fields;
    known->watch_count = known->watches_arriving;
    known->stream.samples++;
}

static void on_snapshot(model *known, char *fields)
{
    (void)fields;
    tree_clear(&known->tree);
    known->stream.complete = false;
}

static void on_complete(model *known, char *fields)
{
    (void)fields;
    known->stream.complete = true;
}

/* The commonest come first. */
static const struct {
    const char *verb;
    void (*about_task)(model *known, task *subject, char *fields);
    void (*other)(model *known, char *fields);
} records[] = {
    {"text", on_text, NULL},         {"start", on_start, NULL},   {"end", on_end, NULL},
    {"tick", NULL, on_tick},         {"reset", on_reset, NULL},   {"change", on_change, NULL},
    {"task", NULL, on_task},         {"remove", on_remove, NULL}, {"lost", on_lost, NULL},
    {"press", NULL, on_press},       {"signal", NULL, on_signal}, {"error", NULL, on_error},
    {"sample", NULL, on_sample},     {"watch", NULL, on_watch},   {"sampled", NULL, on_sampled},
    {"hit", NULL, on_hit},           {"host", NULL, on_host},     {"snapshot", NULL, on_snapshot},
    {"complete", NULL, on_complete},
};

static void greet(model *known, const char *verb, char *fields)
{
    uint64_t version = number_field(&fields);
    if (strcmp(verb, "cueline") != 0)
        snprintf(known->failure, sizeof known->failure, "it does not speak Cueline's protocol");
    else if (version != PROTOCOL_VERSION)
        snprintf(known->failure, sizeof known->failure,
                 "it speaks version %llu of the protocol, and this cueline speaks version %d",
                 (unsigned long long)version, PROTOCOL_VERSION);
    known->greeted = true;
}

void model_apply(model *known, char *record)
{
    const char *verb = text_field(&record);
    if (!known->greeted) {
        greet(known, verb, record);
        return;
    }
    for (size_t i = 0; i < sizeof records / sizeof records[0]; i++) {
        if (*verb != *records[i].verb || strcmp(verb, records[i].verb) != 0)
            continue;
        task *subject = records[i].about_task ? task_field(known, &record) : NULL;
        if (subject)
            records[i].about_task(known, subject, record);
        else if (records[i].other)
            records[i].other(known, record);
        return;
    }
}
