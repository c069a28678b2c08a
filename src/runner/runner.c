/* In the parent: sends requests to a scene's process, and sorts what comes back. */
#include "runner.h"

#include "process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LOG_KEPT = 64 << 10, CHUNK = 64 << 10, MILLISECONDS_A_CHECK = 200 };

typedef struct {
    buffer strings, pairs;
} pair_list;

struct runner {
    shared_memory *shared;
    int watcher; /* an epoll of the socket and the log */
    scene_process process;
    runner_setup setup;
    int64_t check_at;
    buffer inbox, outgoing;
    runner_news news;
    pair_list lists[RUNNER_LISTS];
    cq_grid screen;
};

runner *runner_new(void)
{
    runner *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->shared = mmap(NULL, sizeof *self->shared, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (self->shared == MAP_FAILED) {
        free(self);
        return NULL;
    }
    self->watcher = epoll_create1(EPOLL_CLOEXEC);
    if (self->watcher >= 0)
        return self;
    munmap(self->shared, sizeof *self->shared);
    free(self);
    return NULL;
}

static void end_child(runner *self)
{
    if (!self->process.id)
        return;
    epoll_ctl(self->watcher, EPOLL_CTL_DEL, self->process.socket, NULL);
    epoll_ctl(self->watcher, EPOLL_CTL_DEL, self->process.log, NULL);
    process_end(&self->process, &self->shared->fault);
}

void runner_free(runner *self)
{
    if (!self)
        return;
    end_child(self);
    close(self->watcher);
    munmap(self->shared, sizeof *self->shared);
    buffer *buffers[] = {&self->inbox,       &self->outgoing,      &self->news.fault,
                         &self->news.errors, &self->news.warnings, &self->news.log};
    for (size_t i = 0; i < sizeof buffers / sizeof(buffer *); i++)
        buffer_release(buffers[i]);
    for (int i = 0; i < RUNNER_LISTS; i++) {
        buffer_release(&self->lists[i].strings);
        buffer_release(&self->lists[i].pairs);
    }
    free(self);
}

static bool watch(const runner *self, int file)
{
    struct epoll_event wanted = {.events = EPOLLIN, .data.fd = file};
    return epoll_ctl(self->watcher, EPOLL_CTL_ADD, file, &wanted) == 0;
}

static void forget_last_child(runner *self)
{
    buffer_clear(&self->news.errors);
    buffer_clear(&self->news.warnings);
    buffer_clear(&self->news.log);
    for (const tap *each = self->setup.taps; each < self->setup.taps + MOST_TAPS; each++)
        if (each->restart)
            each->restart(each);
}

void runner_start(runner *self, const runner_setup *setup)
{
    end_child(self);
    self->setup = *setup;
    self->shared->tick = 0;
    self->shared->phase = PHASE_LOADING;
    self->shared->fault = (fault_record){0};
    buffer_clear(&self->inbox);
    buffer_clear(&self->news.fault);
    if (!setup->muted)
        forget_last_child(self);
    if (!process_start(&self->process, &self->setup, self->shared) ||
        !watch(self, self->process.socket) || !watch(self, self->process.log)) {
        buffer_print(&self->news.fault, "%s: cannot start a process for the scene: %s", setup->file,
                     strerror(errno));
        end_child(self);
    }
}

/* A failure here means that the child is dead, which runner_receive will find. */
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
    if (bytes->failed) {
        self->news.fault.failed = true;
        end_child(self);
    }
    process_keep_near(&self->process, request->until <= self->shared->tick + 2);
    self->shared->interrupted = false;
    self->check_at = monotonic_milliseconds() + MILLISECONDS_A_CHECK;
    for (size_t done = 0; self->process.id && done < bytes->length;) {
        ssize_t sent =
            send(self->process.socket, bytes->bytes + done, bytes->length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            break;
        done += sent < 0 ? 0 : (size_t)sent;
    }
}

void runner_interrupt(runner *self)
{
    self->shared->interrupted = true;
}

/* One read takes all that a pipe can hold. */
static void read_log(runner *self)
{
    char chunk[CHUNK];
    ssize_t size = read(self->process.log, chunk, sizeof chunk);
    if (size == 0)
        epoll_ctl(self->watcher, EPOLL_CTL_DEL, self->process.log, NULL);
    if (size <= 0 || self->setup.muted)
        return;
    if (self->setup.log_copy)
        self->setup.log_copy(chunk, (size_t)size);
    for (char *nul = chunk; (nul = memchr(nul, '\0', (size_t)(chunk + size - nul)));)
        *nul = '?';
    buffer *log = &self->news.log;
    buffer_add(log, chunk, (size_t)size);
    if (log->length > (size_t)2 * LOG_KEPT) {
        const char *kept = log->bytes + log->length - LOG_KEPT;
        const char *line_end = memchr(kept, '\n', LOG_KEPT / 2);
        buffer_drop_front(log, (size_t)((line_end ? line_end + 1 : kept) - log->bytes));
    }
}

static void store_list(pair_list *list, const char *bytes, size_t size)
{
    buffer_clear(&list->strings);
    buffer_clear(&list->pairs);
    buffer_add(&list->strings, bytes, size);
    const char *strings = list->strings.bytes;
    for (size_t at = 0; at < list->strings.length;) {
        size_t value = at + strlen(strings + at) + 1;
        if (value >= list->strings.length)
            break;
        buffer_add(&list->pairs, &(runner_pair){strings + at, strings + value},
                   sizeof(runner_pair));
        at = value + strlen(strings + value) + 1;
    }
}

static void accept_report(runner *self, const char *bytes, runner_report *report)
{
    memcpy(report, bytes, sizeof *report);
    self->news.built = true;
    if (!report->drawn)
        return;
    self->shared->shown_page = !self->shared->shown_page;
    self->screen =
        cq_grid_over(self->shared->pages[self->shared->shown_page], report->columns, report->rows);
}

static void sort_message(runner *self, message_header header, const char *bytes)
{
    if (header.type == MESSAGE_TAP && header.index < MOST_TAPS) {
        const tap *receiver = &self->setup.taps[header.index];
        if (receiver->receive)
            receiver->receive(receiver, bytes, header.size);
    } else if (header.type == MESSAGE_LIST && header.index < RUNNER_LISTS) {
        store_list(&self->lists[header.index], bytes, header.size);
    } else if (!self->setup.muted) {
        buffer *lines = header.type == MESSAGE_ERROR ? &self->news.errors : &self->news.warnings;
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
        if (header.type == MESSAGE_REPORT && header.size == sizeof *report) {
            accept_report(self, bytes, report);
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
    self->news.fault.failed |= self->inbox.failed;
    return self->inbox.failed || (size < 0 && errno != EAGAIN && errno != EINTR) ? 0 : size;
}

static runner_state accept_fault(runner *self, runner_report *report)
{
    if (self->process.id) {
        while (read_socket(self) > 0)
            sort_messages(self, report);
        read_log(self);
        end_child(self);
    }
    if (!buffer_text_or_null(&self->news.fault))
        fault_describe(self->shared, self->setup.file, &self->news.fault);
    self->news.fault_task = self->shared->fault.task;
    self->news.built = self->shared->phase >= PHASE_RUNNING;
    return RUNNER_FAULTED;
}

runner_state runner_receive(runner *self, int milliseconds, runner_report *report)
{
    if (!self->process.id)
        return accept_fault(self, report);
    struct epoll_event ready[2];
    if (milliseconds < 0 || milliseconds > MILLISECONDS_A_CHECK)
        milliseconds = MILLISECONDS_A_CHECK;
    int count = epoll_wait(self->watcher, ready, 2, milliseconds);
    bool has_messages = false;
    for (int i = 0; i < count; i++) {
        if (ready[i].data.fd == self->process.log)
            read_log(self);
        else
            has_messages = true;
    }
    if (has_messages && read_socket(self) == 0)
        return accept_fault(self, report);
    if (has_messages && sort_messages(self, report))
        return RUNNER_REPORTED;
    int64_t now = monotonic_milliseconds();
    if (now < self->check_at)
        return RUNNER_BUSY;
    self->check_at = now + MILLISECONDS_A_CHECK;

    /* A child with messages to give may have been held up by us, as by `trace | less`. */
    bool well = has_messages || process_is_well(&self->process, self->shared);
    return well ? RUNNER_BUSY : accept_fault(self, report);
}

int runner_descriptor(const runner *self)
{
    return self->watcher;
}

int64_t runner_progress(const runner *self)
{
    return self->shared->tick;
}

const runner_news *runner_heard(const runner *self)
{
    return &self->news;
}

const cq_grid *runner_screen(const runner *self)
{
    return &self->screen;
}

size_t runner_pairs(const runner *self, runner_list list, const runner_pair **pairs)
{
    *pairs = (const runner_pair *)(const void *)self->lists[list].pairs.bytes;
    return self->lists[list].pairs.length / sizeof **pairs;
}
