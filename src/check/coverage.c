/* Which of a scene's tasks have started, over all its plays. */
#include "coverage.h"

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
    if (self->count == self->capacity) {
        site *sites = realloc(self->sites, (2 * self->capacity + 64) * sizeof *sites);
        self->failed |= !sites;
        if (!sites)
            return NULL;
        self->sites = sites;
        self->capacity = 2 * self->capacity + 64;
    }
    site *added = &self->sites[low];
    memmove(added + 1, added, (self->count++ - low) * sizeof *added);
    *added = (site){.line = line};
    (void)snprintf(added->file, sizeof added->file, "%s", file);
    (void)snprintf(added->kind, sizeof added->kind, "%s", kind);
    return added;
}

/* The child starts with a copy of what the parent knows, and so sends only what is new. */
static void note_task(const tap *link, cq_queue *queue, cq_id task, bool reached)
{
    cq_info info = task_info(queue, task);
    bool is_new;
    site *known = info.kind && info.source.file ? find_site(link->data, info.source.file,
                                                            info.source.line, info.kind, &is_new)
                                                : NULL;
    if (!known || (!is_new && (known->reached || !reached)))
        return;
    known->reached = reached;
    if (!reached)
        task_label(queue, task, known->detail, sizeof known->detail);
    tap_emit(link, known, sizeof *known);
}

/* An empty message says so. */
static void note_press(const tap *link, cq_queue *queue, cq_id task)
{
    coverage *self = link->data;
    cq_info info = task_info(queue, task);
    if (self->key_cut_in || !info.kind || strcmp(info.kind, "key") != 0)
        return;
    while (info.kind && strcmp(info.kind, "race") != 0)
        info = task_info(queue, info.parent);
    self->key_cut_in = info.kind != NULL;
    if (self->key_cut_in)
        tap_emit(link, "", 0);
}

static void observe(cq_queue *queue, const cq_event *event, void *link)
{
    if (event->type == CQ_EVENT_INPUT)
        note_press(link, queue, event->task);
    if (event->type == CQ_EVENT_STARTED)
        note_task(link, queue, event->task, true);
    if (event->type == CQ_EVENT_ADDED)
        for (cq_id task = event->task; task.bits; task = task_after(queue, event->task, task, true))
            note_task(link, queue, task, false);
}

static void attach(const tap *link, cq_queue *queue)
{
    cq_observe(queue, observe, (void *)link);
}

static void receive(const tap *link, const char *bytes, size_t size)
{
    site news;
    ((coverage *)link->data)->key_cut_in |= size == 0;
    if (size != sizeof news)
        return;
    memcpy(&news, bytes, sizeof news);
    bool is_new;
    site *known = find_site(link->data, news.file, news.line, news.kind, &is_new);
    if (known && !known->reached)
        *known = news;
}

tap coverage_tap(coverage *self)
{
    return (tap){.data = self, .attach = attach, .receive = receive};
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
