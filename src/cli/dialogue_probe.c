/* A probe that brings each line, menu and question to the parent as it opens. */
#include "dialogue_probe.h"

#include "../base/buffer.h"
#include "../runner/child/address.h"

#include <cueline/scene.h>

/* In the child. */
static cq_queue *watched;
static buffer started; /* the ids of the tasks that have started in this tick */

static void observe(cq_queue *queue, const cq_event *event, void *data)
{
    (void)queue, (void)data;
    if (event->type == CQ_EVENT_STARTED)
        buffer_add(&started, &event->task, sizeof event->task);
}

static void attach(const probe *self, cq_queue *queue)
{
    (void)self;
    cq_observe(watched = queue, observe, NULL);
}

static bool has_just_started(cq_id task)
{
    for (size_t at = 0; at < started.length; at += sizeof task)
        if (memcmp(started.bytes + at, &task, sizeof task) == 0)
            return true;
    return false;
}

static void add_option(buffer *message, bool available, const char *text)
{
    buffer_print(message, "%c%s%c", available ? '+' : '-', text, '\0');
}

/* The stage lists only what is offered. The menu's tree has the hidden options too, in order.
 * False if the two cannot be paired, as when an option's text has a variable in it. */
static bool add_all_options(buffer *message, const cq_dialogue *menu)
{
    size_t offered = 0;
    bool is_option = false;
    for (cq_id task = menu->task;
         (task = cq_walk_next(watched, menu->task, task, !is_option)).bits;) {
        cq_description description;
        is_option = strcmp(task_info(watched, task).kind, "option") == 0;
        if (!is_option || !cq_describe(watched, task, &description))
            continue;
        bool available =
            offered < menu->option_count && strcmp(description.text, menu->options[offered]) == 0;
        add_option(message, available, description.text);
        offered += available;
    }
    return offered == menu->option_count;
}

/* A message is the struct, the speaker and the text, and then each option after a + or a -. */
static void send_dialogue(const probe *self, const cq_dialogue *open)
{
    heard_dialogue heard = {.type = open->state == CQ_PROMPT_MENU       ? DIALOGUE_MENU
                                    : open->state == CQ_PROMPT_QUESTION ? DIALOGUE_QUESTION
                                                                        : DIALOGUE_LINE,
                            .takes_keys = open->takes_keys,
                            .seconds = open->seconds};
    buffer message = {0};
    buffer_add(&message, &heard, sizeof heard);
    buffer_print(&message, "%s%c%s%c", open->speaker, '\0', open->text, '\0');
    size_t before_options = message.length;
    if (open->option_count > 0 && !add_all_options(&message, open)) {
        buffer_cut(&message, before_options);
        for (size_t i = 0; i < open->option_count; i++)
            add_option(&message, true, open->options[i]);
    }
    if (!message.failed)
        probe_emit(self, message.bytes, message.length);
    buffer_release(&message);
}

static void begin_tick(const probe *self, int64_t tick)
{
    (void)tick;
    cq_dialogue open = {.size = sizeof open};
    for (size_t i = 0; started.length > 0 && cq_stage_dialogue(cq_stage_of(watched), i, &open); i++)
        if (has_just_started(open.task))
            send_dialogue(self, &open);
    buffer_clear(&started);
}

static void receive(const probe *self, const char *bytes, size_t size)
{
    heard_dialogue heard;
    buffer options = {0};
    memcpy(&heard, bytes, sizeof heard);
    heard.speaker = bytes + sizeof heard;
    heard.text = heard.speaker + strlen(heard.speaker) + 1;
    for (const char *at = heard.text + strlen(heard.text) + 1; at < bytes + size;
         at += strlen(at) + 1)
        buffer_add(&options, &(transcript_option){at + 1, *at == '+', false},
                   sizeof(transcript_option));
    heard.options = (const transcript_option *)(void *)options.bytes;
    heard.option_count = options.length / sizeof(transcript_option);
    const dialogue_listener *listener = self->data;
    listener->hear(&heard, listener->data);
    buffer_release(&options);
}

probe dialogue_probe(dialogue_listener *listener)
{
    return (probe){
        .data = listener, .attach = attach, .begin_tick = begin_tick, .receive = receive};
}
