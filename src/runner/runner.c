/* In the parent: sends requests to a scene's process, and sorts what comes back. */
#include "runner.h"

#include "../base/clock.h"
#include "../base/system.h"
#include "process.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LOG_KEPT = 64 << 10, CHUNK = 64 << 10 };

static const double seconds_between_checks = 0.2;

struct runner {
    shared_memory *shared;
    scene_process process;
    runner_setup setup;
    double check_at; /* for a hang; never while no request is under way */
    buffer inbox, outgoing;
    scene_output output;
    struct {
        buffer bytes, items;
    } lists[RUNNER_LISTS];
    cq_grid screen;
};

runner *runner_new(void)
{
    runner *self = calloc(1, sizeof *self);
    if (self && !(self->shared = system_shared_memory(sizeof *self->shared))) {
        free(self);
        return NULL;
    }
    return self;
}

void runner_free(runner *self)
{
    if (!self)
        return;
    process_end(&self->process);
    munmap(self->shared, sizeof *self->shared);
    buffer *buffers[] = {&self->inbox,           &self->outgoing,      &self->output.errors,
                         &self->output.warnings, &self->output.advice, &self->output.log};
    for (size_t i = 0; i < sizeof buffers / sizeof(buffer *); i++)
        buffer_release(buffers[i]);
    for (int i = 0; i < RUNNER_LISTS; i++) {
        buffer_release(&self->lists[i].bytes);
        buffer_release(&self->lists[i].items);
    }
    free(self);
}

/* For a failure on the parent's side. */
static void abandon_child(runner *self, const char *failure, int cause)
{
    process_end(&self->process);
    scene_fault *fault = &self->shared->fault;
    *fault = (scene_fault){.type = FAULT_REFUSED};
    (void)snprintf(fault->name, sizeof fault->name, "%s: %s: %s", self->setup.module->file, failure,
                   strerror(cause));
}

void runner_start(runner *self, const runner_setup *setup)
{
    process_end(&self->process);
    self->setup = *setup;
    self->shared->tick = 0;
    self->shared->fault = (scene_fault){.phase = PHASE_LOADING};
    self->check_at = INFINITY;
    buffer_clear(&self->inbox);
    if (setup->muted) {
        memset(self->setup.probes, 0, sizeof self->setup.probes);
    } else {
        buffer_clear(&self->output.errors);
        buffer_clear(&self->output.warnings);
        buffer_clear(&self->output.advice);
        buffer_clear(&self->output.log);
    }
    for (const probe *each = self->setup.probes; each < self->setup.probes + MOST_PROBES; each++)
        if (each->restart)
            each->restart(each);
    if (!process_start(&self->process, &self->setup, self->shared))
        abandon_child(self, "cannot start a process for the scene", errno);
}

/* A failure to send means that the child is dead, which runner_receive will find. */
void runner_send(runner *self, const runner_request *request)
{
    request_header header = {.request = *request};
    for (int i = 0; i < REQUEST_TEXTS; i++) {
        const char *text = *request_text(&header.request, i);
        header.sizes[i] = text ? strlen(text) + 1 : 0;
    }
    buffer *bytes = &self->outgoing;
    buffer_clear(bytes);
    buffer_add(bytes, &header, sizeof header);
    for (int i = 0; i < REQUEST_TEXTS; i++)
        buffer_add(bytes, *request_text(&header.request, i), header.sizes[i]);
    if (bytes->failed)
        abandon_child(self, "cannot run the scene", ENOMEM);
    process_keep_near(&self->process, request->until <= self->shared->tick + 2);
    self->shared->interrupted = false;
    self->check_at = clock_seconds() + seconds_between_checks;
    if (self->process.id)
        (void)send_whole(self->process.socket, bytes->bytes, bytes->length);
}

void runner_interrupt(runner *self)
{
    self->shared->interrupted = true;
}

/* One read takes all that a pipe can hold. */
static void read_log(runner *self)
{
    char chunk[CHUNK];
    size_t size = process_read_log(&self->process, chunk, sizeof chunk);
    if (size == 0 || self->setup.muted)
        return;
    for (char *nul = chunk; (nul = memchr(nul, '\0', (size_t)(chunk + size - nul)));)
        *nul = '?';
    if (self->setup.log_copy)
        self->setup.log_copy(chunk, size);
    buffer *log = &self->output.log;
    buffer_add(log, chunk, size);
    if (log->length > (size_t)2 * LOG_KEPT) {
        const char *kept = log->bytes + log->length - LOG_KEPT;
        const char *line_end = memchr(kept, '\n', LOG_KEPT / 2);
        buffer_drop_front(log, (size_t)((line_end ? line_end + 1 : kept) - log->bytes));
    }
}

static const char *next_string(const char **at, const char *end)
{
    const char *string = *at < end ? *at : "";
    *at += *at < end ? strlen(string) + 1 : 0;
    return string;
}

static void store_list(buffer *copy, buffer *items, const char *bytes, size_t size)
{
    buffer_clear(copy);
    buffer_clear(items);
    buffer_add(copy, bytes, size);
    const char *at = buffer_text(copy), *end = at + copy->length;
    for (runner_item item; end - at > (ptrdiff_t)sizeof item.number;) {
        memcpy(&item.number, at, sizeof item.number);
        at += sizeof item.number;
        item.name = next_string(&at, end);
        item.value = next_string(&at, end);
        item.detail = next_string(&at, end);
        buffer_add(items, &item, sizeof item);
    }
}

static void accept_report(runner *self, const char *bytes, size_t size, runner_report *report)
{
    memcpy(report, bytes, size);
    memset((char *)report + size, 0, sizeof *report - size);
    self->check_at = INFINITY;
    if (!report->drawn)
        return;
    self->shared->shown_page = !self->shared->shown_page;
    self->screen =
        cq_grid_over(self->shared->pages[self->shared->shown_page], report->columns, report->rows);
}

static void sort_message(runner *self, message_header header, const char *bytes)
{
    if (header.type == MESSAGE_PROBE && header.index < MOST_PROBES) {
        const probe *receiver = &self->setup.probes[header.index];
        if (receiver->receive)
            receiver->receive(receiver, bytes, header.size);
    } else if (header.type == MESSAGE_LIST && header.index < RUNNER_LISTS) {
        store_list(&self->lists[header.index].bytes, &self->lists[header.index].items, bytes,
                   header.size);
    } else if (!self->setup.muted) {
        buffer *lines = header.type == MESSAGE_ERROR    ? &self->output.errors
                        : header.type == MESSAGE_ADVICE ? &self->output.advice
                                                        : &self->output.warnings;
        buffer_print(lines, "%s%.*s", lines->length ? "\n" : "", (int)header.size, bytes);
    }
}

/* Returns whether a report was among them. */
static bool sort_messages(runner *self, runner_report *report)
{
    size_t used = 0;
    bool reported = false;
    for (message_header header; self->inbox.length - used >= sizeof header;) {
        memcpy(&header, self->inbox.bytes + used, sizeof header);
        if (self->inbox.length - used - sizeof header < header.size)
            break;
        const char *bytes = self->inbox.bytes + used + sizeof header;
        used += sizeof header + header.size;
        if (header.type == MESSAGE_REPORT &&
            (header.size == sizeof *report || header.size == SHORT_REPORT_BYTES)) {
            accept_report(self, bytes, header.size, report);
            reported = true;
        } else {
            sort_message(self, header, bytes);
        }
    }
    buffer_drop_front(&self->inbox, used);
    return reported;
}

/* Returns the bytes read: 0 once the child has gone, and negative if there are none yet. */
static ssize_t read_socket(runner *self)
{
    char chunk[CHUNK];
    ssize_t size = recv(self->process.socket, chunk, sizeof chunk, MSG_DONTWAIT);
    if (size > 0)
        buffer_add(&self->inbox, chunk, (size_t)size);
    return self->inbox.failed || (size < 0 && errno != EAGAIN && errno != EINTR) ? 0 : size;
}

static runner_news accept_fault(runner *self, runner_report *report)
{
    if (self->inbox.failed)
        abandon_child(self, "cannot run the scene", ENOMEM);
    if (self->process.id) {
        while (read_socket(self) > 0)
            sort_messages(self, report);
        read_log(self);
        process_find_fault(&self->process, self->shared);
    }
    return RUNNER_FAULTED;
}

runner_news runner_receive(runner *self, double seconds, runner_report *report)
{
    if (!self->process.id)
        return RUNNER_FAULTED;
    struct pollfd ready[] = {{self->process.socket, POLLIN, 0}, {self->process.log, POLLIN, 0}};
    system_poll(ready, 2, fmin(seconds, seconds_between_checks));
    if (ready[1].revents)
        read_log(self);
    if (ready[0].revents) {
        if (read_socket(self) == 0)
            return accept_fault(self, report);
        /* This skips the check below: we may have held the child up, as in `trace | less`. */
        return sort_messages(self, report) ? RUNNER_REPORTED : RUNNER_NO_NEWS;
    }
    if (clock_seconds() < self->check_at)
        return RUNNER_NO_NEWS;
    self->check_at = clock_seconds() + seconds_between_checks;
    return process_is_well(&self->process, self->shared) ? RUNNER_NO_NEWS
                                                         : accept_fault(self, report);
}

void runner_descriptors(const runner *self, int descriptors[RUNNER_DESCRIPTORS])
{
    descriptors[0] = self->process.id ? self->process.socket : -1;
    descriptors[1] = self->process.id ? self->process.log : -1;
}

int64_t runner_progress(const runner *self)
{
    return self->shared->tick;
}

const scene_fault *runner_fault(const runner *self)
{
    return &self->shared->fault;
}

const scene_output *runner_output(const runner *self)
{
    return &self->output;
}

const cq_grid *runner_screen(const runner *self)
{
    return &self->screen;
}

size_t runner_items(const runner *self, runner_list list, const runner_item **items)
{
    *items = (const runner_item *)(const void *)self->lists[list].items.bytes;
    return self->lists[list].items.length / sizeof **items;
}
