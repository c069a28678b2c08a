/* In the child: leaves the parent's world behind, builds the scene, and serves requests. */
#include "child.h"

#include "guard.h"
#include "outbox.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static void close_between(int first, int last)
{
#ifdef SYS_close_range
    if (first > last || syscall(SYS_close_range, first, last, 0) == 0)
        return;
#endif
    for (int file = first; file <= last && file < 1024; file++)
        close(file);
}

/* With a session of its own, it can neither reach the terminal nor hear Ctrl-C. */
static void leave_parent(const child_link *link, int module)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != link->parent)
        _exit(1);
    setsid();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int number = 1; number < NSIG; number++)
        (void)signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);

    dup2(link->log, STDOUT_FILENO);
    dup2(link->log, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    int low = module < link->socket ? module : link->socket;
    int high = module < link->socket ? link->socket : module;
    close_between(STDERR_FILENO + 1, low - 1);
    close_between(low + 1, high - 1);
    close_between(high + 1, INT32_MAX);

    (void)setvbuf(stdout, NULL, _IONBF, 0); /* what is printed just before a crash matters most */
    (void)setlocale(LC_ALL, "C");
    setenv("LC_ALL", "C", 1);
}

static void observe(cq_queue *queue, const cq_event *event, void *data)
{
    child *self = data;
    self->eventful |= event->type == CQ_EVENT_STARTED || event->type == CQ_EVENT_ENDED;
    self->reshaped |= event->type == CQ_EVENT_ADDED || event->type == CQ_EVENT_REMOVED;
    if (event->type == CQ_EVENT_STARTED && self->sought_name) {
        const char *name = task_info(queue, event->task).name;
        self->sought_started |= name && strcmp(name, self->sought_name) == 0;
    }
    if (event->type == CQ_EVENT_ERROR)
        report_error(self, event->text);
}

static void set_stage(child *self, const runner_setup *setup)
{
    self->stage = cq_stage_new(80, 24);
    bool ready = self->stage && cq_stage_set_folder(self->stage, setup->folder);
    for (size_t i = 0; ready && i < setup->variable_count; i++)
        ready = cq_put(self->stage, setup->variables[i].name, setup->variables[i].value);
    if (!ready)
        guard_refuse("out of memory");
    cq_stage_set_seed(self->stage, setup->seed);
    cq_stage_set_replaying(self->stage, setup->replaying);
    self->queue = cq_stage_queue(self->stage);
    cq_observe(self->queue, observe, self);
    for (int i = 0; i < MOST_TAPS; i++)
        if (self->taps[i].attach)
            self->taps[i].attach(&self->taps[i], self->queue);
}

static void build_scene(child *self, const runner_setup *setup)
{
    srand((unsigned)setup->seed);
    srand48((long)setup->seed);
    buffer error = {0};
    const cq_scene_entry *entry = module_load(setup->module, setup->file, &error);
    if (!entry)
        guard_refuse(buffer_text(&error));
    set_stage(self, setup);
    guard_watch(self->queue, entry->source);
    self->shared->phase = PHASE_BUILDING;
    cq_task *tree = setup->load_only ? cq_seq() : entry->build(self->stage);
    if (!tree)
        tree = cq_invalid_at(entry->source, "the scene returned NULL in place of a task");
    self->root = cq_add(self->queue, tree);
    report_dead_locals(self, __builtin_frame_address(0));
    self->shared->phase = PHASE_RUNNING;
}

static void enter_next_tick(const child *self)
{
    for (int i = 0; i < MOST_TAPS; i++)
        if (self->taps[i].enter)
            self->taps[i].enter(&self->taps[i], self->tick + 1);
}

static void act(child *self, const runner_action *action)
{
    switch (action->type) {
    case ACT_NOTHING:
        break;
    case ACT_PRESS:
        cq_press(self->queue, action->value);
        self->pressed = true;
        break;
    case ACT_SKIP:
        cq_skip(self->queue, action->task);
        break;
    case ACT_CANCEL:
        cq_cancel(self->queue, action->task);
        break;
    case ACT_AUTO:
        self->automatic = (auto_mode)action->value;
        break;
    case ACT_SPEED:
        self->text_speed = action->value;
        cq_stage_set_text_speed(self->stage, action->value == SPEED_INSTANT
                                                 ? INFINITY
                                                 : (double)action->value / SPEED_NORMAL);
        break;
    case ACT_HURRY:
        self->hurrying = true;
        self->hurry_began = self->tick;
        pilot_review(self);
        break;
    }
}

static void play_tick(child *self)
{
    int key;
    if (!self->pressed && pilot_due(self, &key) <= self->tick)
        cq_press(self->queue, key);
    cq_update(self->queue, 1.0 / TICKS_A_SECOND);
    self->pressed = false;
    self->tick++;
    atomic_store_explicit(&self->shared->tick, self->tick, memory_order_relaxed);
    guard_pulse(self->shared);
    enter_next_tick(self);
    pilot_review(self);
    report_problems(self);
}

static bool has_found(const child *self, runner_search search)
{
    return (search == FIND_EVENT && self->eventful) ||
           (search == FIND_TASK && self->sought_started) ||
           (search == FIND_MENU && !self->pressed &&
            cq_stage_prompt(self->stage)->state == CQ_PROMPT_MENU) ||
           (search == FIND_DECISION && !self->hurrying);
}

static bool is_idle(const child *self)
{
    int key;
    return self->tick > 0 && !self->pressed && isinf(cq_next_due(self->queue)) &&
           pilot_due(self, &key) == NEVER;
}

static bool meets_breakpoint(const child *self)
{
    bool met = false;
    for (int i = 0; i < MOST_TAPS; i++)
        met |= self->taps[i].breaks && self->taps[i].breaks(&self->taps[i]);
    return met;
}

static stop_reason run(child *self, const runner_request *request)
{
    for (bool first = true;; first = false) {
        bool ended = has_ended(self);
        if (has_found(self, request->search))
            return STOP_FOUND;
        if (self->tick >= request->until && !first && !ended)
            return STOP_REACHED;
        cue_state cue = cue_test(self, request, first);
        if (cue == CUE_COME)
            return STOP_CUED;
        if (cue == CUE_MISSED || cue == CUE_OVERDUE)
            return cue == CUE_MISSED ? STOP_TASK_OVER : STOP_OVERDUE;
        if (ended || self->tick >= request->until ||
            atomic_load_explicit(&self->shared->interrupted, memory_order_relaxed))
            return STOP_REACHED;
        if (request->stop_when_idle && cue == CUE_ABSENT && is_idle(self))
            return STOP_IDLE;
        cq_stage_set_replaying(self->stage, self->tick < request->replaying_until);
        play_tick(self);
        if (request->played && meets_breakpoint(self))
            return STOP_BREAK;
    }
}

static void serve(child *self, const runner_request *request)
{
    for (int i = 0; i < MOST_TAPS; i++)
        if (request->tells[i] && self->taps[i].listen)
            self->taps[i].listen(&self->taps[i], request->tells[i]);
    self->eventful = self->sought_started = false;
    self->sought_name = request->search_name;
    cq_stage_set_replaying(self->stage, self->tick < request->replaying_until);
    act(self, &request->action);
    report_send(self, request, run(self, request));
}

/* The parent has gone if this falls short. */
static void read_whole(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = read(socket, (char *)bytes + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            _exit(0);
        done += got < 0 ? 0 : (size_t)got;
    }
}

static void serve_next(child *self, int socket)
{
    request_header header;
    char *texts[REQUEST_TEXTS] = {0};
    read_whole(socket, &header, sizeof header);
    for (int i = 0; i < REQUEST_TEXTS; i++) {
        if (header.sizes[i] > 0 && !(texts[i] = malloc(header.sizes[i])))
            guard_refuse("out of memory");
        read_whole(socket, texts[i], header.sizes[i]);
        *request_text(&header.request, i) = texts[i];
    }
    guard_pulse(self->shared);
    serve(self, &header.request);
    for (int i = 0; i < REQUEST_TEXTS; i++)
        free(texts[i]);
}

void child_main(const runner_setup *setup, const child_link *link)
{
    static const tap no_taps[MOST_TAPS];
    child self = {.shared = link->shared,
                  .taps = setup->muted ? no_taps : setup->taps,
                  .text_speed = SPEED_NORMAL};
    leave_parent(link, setup->module->descriptor);
    outbox_open(link->socket, self.taps);
    guard_start(link->shared);
    build_scene(&self, setup);
    report_problems(&self);
    enter_next_tick(&self);
    for (;;)
        serve_next(&self, link->socket);
}
