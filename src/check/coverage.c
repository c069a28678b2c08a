/* Which of a scene's tasks have started, over all its plays. */
#include "coverage.h"

#include "../base/array.h"
#include "../runner/child/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct site {
    char file[512], kind[48];
    int line;
    bool reached;
    char detail[NOTE_SIZE];
} site;

static int compare(const site *known, const char *file, int line, const char *kind)
{
    int order = strncmp(known->file, file, sizeof known->file - 1);
    if (order == 0)
        order = (known->line > line) - (known->line < line);
    return order ? order : strncmp(known->kind, kind, sizeof known->kind - 1);
}

/* Adds the site if it is new. NULL if memory ran out. */
static site *find_site(coverage *self, const char *file, int line, const char *kind, bool *is_new)
{
    size_t low = 0;
    for (size_t high = self->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare(&self->sites[middle], file, line, kind) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *is_new = low == self->count || compare(&self->sites[low], file, line, kind) != 0;
    if (!*is_new)
        return &self->sites[low];
    if (!array_reserve(&self->sites, &self->capacity, self->count + 1, sizeof *self->sites)) {
        self->failed = true;
        return NULL;
    }
    site *added = &self->sites[low];
    memmove(added + 1, added, (self->count++ - low) * sizeof *added);
    *added = (site){.line = line};
    (void)snprintf(added->file, sizeof added->file, "%s", file);
    (void)snprintf(added->kind, sizeof added->kind, "%s", kind);
    return added;
}

/* The child starts with a copy of what the parent knows, and so sends only what is new. */
static void note_task(const probe *this_probe, cq_queue *queue, cq_id task, bool reached)
{
    cq_info info = task_info(queue, task);
    bool is_new;
    site *known = info.kind && info.source.file ? find_site(this_probe->data, info.source.file,
                                                            info.source.line, info.kind, &is_new)
                                                : NULL;
    if (!known || (!is_new && (known->reached || !reached)))
        return;
    known->reached = reached;
    if (!reached)
        task_label(queue, task, known->detail, sizeof known->detail);
    probe_emit(this_probe, known, sizeof *known);
}

/* An empty message tells the parent that a key has won a race. */
static void note_press(const probe *this_probe, cq_queue *queue, cq_id task)
{
    coverage *self = this_probe->data;
    cq_info info = task_info(queue, task);
    if (self->key_won_race || !(info.traits & CQ_TRAIT_KEY))
        return;
    while (info.kind && !(info.traits & CQ_TRAIT_RACE))
        info = task_info(queue, info.parent);
    self->key_won_race = info.kind != NULL;
    if (self->key_won_race)
        probe_emit(this_probe, "", 0);
}

static void observe(cq_queue *queue, const cq_event *event, void *this_probe)
{
    if (event->type == CQ_EVENT_INPUT)
        note_press(this_probe, queue, event->task);
    if (event->type == CQ_EVENT_STARTED)
        note_task(this_probe, queue, event->task, true);
    if (event->type == CQ_EVENT_ADDED)
        for (cq_id task = event->task; task.bits;
             task = cq_walk_next(queue, event->task, task, true))
            note_task(this_probe, queue, task, false);
}

static void attach(const probe *this_probe, cq_queue *queue)
{
    cq_observe(queue, observe, (void *)this_probe);
}

static void receive(const probe *this_probe, const char *bytes, size_t size)
{
    site news;
    ((coverage *)this_probe->data)->key_won_race |= size == 0;
    if (size != sizeof news)
        return;
    memcpy(&news, bytes, sizeof news);
    bool is_new;
    site *known = find_site(this_probe->data, news.file, news.line, news.kind, &is_new);
    if (known && !known->reached)
        *known = news;
}

probe coverage_probe(coverage *self)
{
    return (probe){.data = self, .attach = attach, .receive = receive};
}

void coverage_expect(coverage *self, const char *file, int line, const char *kind, const char *name)
{
    bool is_new;
    site *known = find_site(self, file, line, kind, &is_new);
    if (known && is_new)
        (void)snprintf(known->detail, sizeof known->detail, "%s (%s)", kind, name);
}

size_t coverage_list_unreached(const coverage *self, buffer *text)
{
    size_t count = 0;
    for (size_t i = 0; i < self->count; i++) {
        const site *each = &self->sites[i];
        if (each->reached)
            continue;
        buffer_print(text, "%s:%d: never reached: %s\n", each->file, each->line, each->detail);
        count++;
    }
    return count;
}

void coverage_release(coverage *self)
{
    free(self->sites);
}
