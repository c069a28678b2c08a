/* A probe that tells which rows of a script start, and which dialogue does not fit. */
#include "stage_probe.h"

#include "../../base/buffer.h"
#include "../../runner/child/address.h"

#include <cueline/scene.h>

/* A message is this, and then the kind and the file. */
typedef struct {
    int line, rows_cut; /* negative for a start */
} message_head;

/* In the child. */
static cq_queue *watched;
static bool has_news;

static void send_task(const probe *self, const cq_info *info, int rows_cut)
{
    static buffer message;
    buffer_clear(&message);
    buffer_add(&message, &(message_head){info->source.line, rows_cut}, sizeof(message_head));
    buffer_print(&message, "%s%c%s%c", info->kind, '\0', info->source.file, '\0');
    if (!message.failed)
        probe_emit(self, message.bytes, message.length);
}

/* The task that a row plays has the row's line, and is left out. So is a command's that runs beside
 * the script, which is in no node. */
static bool is_row(cq_queue *queue, const cq_info *info)
{
    if (strcmp(info->kind, "node") == 0 || strcmp(info->kind, "option") == 0 ||
        strcmp(info->kind, "line") == 0)
        return true;
    cq_info parent = task_info(queue, info->parent);
    return parent.kind && parent.source.line != info->source.line &&
           strcmp(parent.kind, "script") != 0;
}

static void observe(cq_queue *queue, const cq_event *event, void *data)
{
    if (event->type != CQ_EVENT_STARTED)
        return;
    cq_info info = task_info(queue, event->task);
    has_news = true;
    if (info.kind && info.source.file && is_row(queue, &info))
        send_task(data, &info, -1);
}

static void attach(const probe *self, cq_queue *queue)
{
    cq_observe(watched = queue, observe, (void *)self);
}

static void begin_tick(const probe *self, int64_t tick)
{
    (void)tick;
    cq_dialogue open = {.size = sizeof open};
    for (size_t i = 0; has_news && cq_stage_dialogue(cq_stage_of(watched), i, &open); i++) {
        cq_info info = task_info(watched, open.task);
        bool is_menu = open.state == CQ_PROMPT_MENU;
        if (info.source.file && (is_menu ? open.rows_cut > 0 : open.over.stage && !open.last_page))
            send_task(self, &info, is_menu ? open.rows_cut : 0);
    }
    has_news = false;
}

static void receive(const probe *self, const char *bytes, size_t size)
{
    (void)size;
    const stage_listener *listener = self->data;
    message_head head;
    memcpy(&head, bytes, sizeof head);
    const char *kind = bytes + sizeof head, *file = kind + strlen(kind) + 1;
    if (head.rows_cut < 0)
        listener->start(listener->data, kind, file, head.line);
    else
        listener->misfit(listener->data, file, head.line, head.rows_cut);
}

probe stage_probe(stage_listener *listener)
{
    return (probe){
        .data = listener, .attach = attach, .begin_tick = begin_tick, .receive = receive};
}
