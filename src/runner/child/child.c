/* In the child: cuts itself off from the parent, builds the scene, and serves requests. */
#include "scene.h"

#include "../../grid/text.h"
#include "guard.h"
#include "outbox.h"

#include <fcntl.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    running_scene scene;
    shared_memory *shared;
    const probe *probes;
    buffer breakpoints; /* those that the first probe has */
    const runner_request *request;
    bool found; /* the event or the task that the request searches for */
} child;

/* With a session of its own, it can neither reach the terminal nor hear Ctrl-C. */
static void leave_parent(const child_link *link, int module)
{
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
    system_close_others(module, link->socket);
    system_end_with_parent(link->parent);

    (void)setvbuf(stdout, NULL, _IONBF, 0); /* what is printed just before a crash matters most */
    (void)setlocale(LC_ALL, "C");
    setenv("LC_ALL", "C", 1);
}

static void observe(cq_queue *queue, const cq_event *event, void *data)
{
    child *self = data;
    runner_search search = self->request ? self->request->search : FIND_NOTHING;
    if (search == FIND_EVENT)
        self->found |= event->type == CQ_EVENT_STARTED || event->type == CQ_EVENT_ENDED;
    if (search == FIND_TASK && event->type == CQ_EVENT_STARTED) {
        const char *name = task_info(queue, event->task).name;
        self->found |= name && strcmp(name, self->request->search_name) == 0;
    }
    if (event->type == CQ_EVENT_ADDED || event->type == CQ_EVENT_REMOVED)
        await_note_tree_change();
    if (event->type == CQ_EVENT_ERROR)
        report_error(event->text);
}

static void make_stage(child *self, const runner_setup *setup)
{
    const scene_module *module = setup->module;
    cq_stage *stage = module->stage ? module->stage : cq_stage_new(STAGE_COLUMNS, STAGE_ROWS);
    bool ready = module->stage || (stage && cq_stage_set_folder(stage, setup->folder));
    if (!ready)
        guard_refuse("out of memory");
    cq_stage_set_seed(stage, setup->seed);
    cq_stage_set_replaying(stage, setup->replaying);
    self->scene = (running_scene){stage, cq_stage_queue(stage), module->script,
                                  module->problems_at_load, .text_speed = SPEED_NORMAL};
    cq_observe(self->scene.queue, observe, self);
    sounds_listen(&self->scene);
    if (setup->notes_placings)
        objects_follow(&self->scene);
    for (int i = 0; i < MOST_PROBES; i++)
        if (self->probes[i].attach)
            self->probes[i].attach(&self->probes[i], self->scene.queue);
}

/* A script may refuse a value, which is a problem of the stage. */
static void set_variables(const running_scene *scene, const runner_setup *setup)
{
    for (size_t i = 0; i < setup->variable_count; i++)
        if (!cq_put(scene->stage, setup->variables[i].name, setup->variables[i].value) &&
            !scene->script)
            guard_refuse("out of memory");
}

/* The library does not know a save's file, so its refusal is worded here. */
static cq_task *restore_script(const running_scene *scene, const runner_setup *setup)
{
    cq_task *tree = cq_script_restore(scene->script, setup->save);
    const cq_problem *problem;
    for (size_t i = 0; (problem = cq_stage_problem(scene->stage, i)); i++)
        if (problem->fatal) {
            buffer error = {0};
            buffer_print(&error, "%s: %s", setup->save_file ? setup->save_file : "the take",
                         problem->message);
            guard_refuse(buffer_text(&error));
        }
    return tree;
}

/* A take outlasts a translation, and then goes on in the language that it was in. */
static void set_language(const running_scene *scene, const char *code)
{
    char message[128];
    (void)snprintf(message, sizeof message, "there is no translation into '%.40s'", code);
    if (!cq_script_set_language(scene->script, code))
        cq_stage_report(scene->stage, (cq_source){0}, false, message);
}

static void start_script(running_scene *scene, const runner_setup *setup)
{
    guard_watch(scene->queue, (cq_source){0});
    guard_enter(PHASE_BUILDING);
    cq_script_set_language(scene->script, setup->language); /* before a saved line opens */
    cq_task *tree =
        setup->save ? restore_script(scene, setup) : cq_script_run(scene->script, setup->node);
    set_variables(scene, setup); /* afterwards, so that they win over a save's */
    scene->root = cq_add(scene->queue, tree);
    guard_enter(PHASE_RUNNING);
    if (setup->save)
        cq_update(scene->queue, 0); /* so that tick 0 shows what was saved */
}

static void build_scene(child *self, const runner_setup *setup)
{
    srand((unsigned)setup->seed);
    srand48((long)setup->seed);
    buffer error = {0};
    if (setup->save)
        buffer_print(&error, "%s: this is a script's save, and %s is a C scene",
                     setup->save_file ? setup->save_file : "the take", setup->module->file);
    else if (setup->node)
        buffer_print(&error, "%s: a C scene has no nodes; --from starts at a named task",
                     setup->module->file);
    const cq_scene_entry *entry = error.length ? NULL : module_load(setup->module, &error);
    if (!entry)
        guard_refuse(buffer_text(&error));
    make_stage(self, setup);
    self->scene.entry = entry;
    set_variables(&self->scene, setup);
    guard_watch(self->scene.queue, entry->source);
    guard_enter(PHASE_BUILDING);
    cq_task *tree = setup->load_only ? cq_seq() : entry->build(self->scene.stage);
    if (!tree)
        tree = cq_invalid_at(entry->source, "the scene returned NULL in place of a task");
    self->scene.root = cq_add(self->scene.queue, tree);
    report_dead_locals(&self->scene, __builtin_frame_address(0));
    guard_enter(PHASE_RUNNING);
}

static void begin_next_tick(const child *self)
{
    for (int i = 0; i < MOST_PROBES; i++)
        if (self->probes[i].begin_tick)
            self->probes[i].begin_tick(&self->probes[i], self->scene.tick + 1);
    report_problems(&self->scene);
}

static void press(running_scene *scene, int key)
{
    cq_press(scene->queue, key);
    scene->pressed = true;
}

static void paste(running_scene *scene, const char *text)
{
    for (size_t at = 0, length = strlen(text); at < length;) {
        int key;
        at += cq_text_decode(text + at, length - at, &key);
        press(scene, key);
    }
}

void scene_give(running_scene *scene, const scene_input *input)
{
    if (input->verb != STEP_NONE && !is_setting(input->verb))
        sounds_note_input();
    if (input->verb == STEP_PRESS)
        press(scene, input->value);
    else if (input->verb == STEP_PASTE)
        paste(scene, input->text);
    else if (input->verb == STEP_SKIP)
        cq_skip(scene->queue, input->task);
    else if (input->verb == STEP_CANCEL)
        cq_cancel(scene->queue, input->task);
    else if (input->verb == STEP_AUTO)
        autoplay_set_mode((auto_mode)input->value);
    else if (input->verb == STEP_LANGUAGE)
        set_language(scene, input->text);
    else if (input->verb == STEP_HURRY)
        autoplay_hurry(scene);
    else if (input->verb == STEP_SPEED)
        cq_stage_set_text_speed(scene->stage, speed_factor(scene->text_speed = input->value));
}

static void play_tick(child *self)
{
    running_scene *scene = &self->scene;
    int key;
    if (!scene->pressed && autoplay_due(scene, &key) <= scene->tick)
        press(scene, key);
    cq_update(scene->queue, 1.0 / TICKS_A_SECOND);
    scene->pressed = false;
    atomic_store_explicit(&self->shared->tick, ++scene->tick, memory_order_relaxed);
    guard_enter(PHASE_RUNNING);
    begin_next_tick(self);
    autoplay_review(scene);
    identity_follow(scene);
    reading_follow(scene);
}

/* The scene is the child's first member. */
void scene_play_tick(running_scene *scene)
{
    play_tick((child *)scene);
}

static bool has_found(const child *self, runner_search search)
{
    return self->found || (search == FIND_MENU && menu_is_open(&self->scene)) ||
           (search == FIND_DECISION && !autoplay_is_hurrying());
}

static bool is_idle(const running_scene *scene)
{
    return scene->tick > 0 && !scene->pressed && isinf(cq_next_due(scene->queue)) &&
           autoplay_due(scene, NULL) == NEVER;
}

static stop_reason run(child *self, const runner_request *request)
{
    const running_scene *scene = &self->scene;
    for (bool first = true;; first = false) {
        bool ended = has_ended(scene);
        if (has_found(self, request->search))
            return STOP_FOUND;
        if (scene->tick >= request->until && !first && !ended)
            return STOP_REACHED;
        await_state awaited = await_test(scene, &request->await, first);
        if (awaited == AWAITED_MET || awaited == AWAITED_OTHER)
            return awaited == AWAITED_MET ? STOP_AWAITED : STOP_OTHER_TASK;
        if (awaited == AWAITED_OVER || awaited == AWAITED_OVERDUE)
            return awaited == AWAITED_OVER ? STOP_TASK_OVER : STOP_OVERDUE;
        if (ended || scene->tick >= request->until ||
            atomic_load_explicit(&self->shared->interrupted, memory_order_relaxed))
            return STOP_REACHED;
        if (request->stop_when_idle && awaited == AWAITED_ABSENT && is_idle(scene))
            return STOP_IDLE;
        cq_stage_set_replaying(scene->stage, scene->tick < request->replaying_until);
        play_tick(self);
        if (self->breakpoints.length > 0 && self->probes->met_breakpoint(self->probes))
            return STOP_BREAK;
    }
}

static void set_breakpoints(child *self, const char *text)
{
    if (!self->probes->set_breakpoints || strcmp(text, buffer_text(&self->breakpoints)) == 0)
        return;
    buffer_clear(&self->breakpoints);
    buffer_print(&self->breakpoints, "%s", text);
    self->probes->set_breakpoints(self->probes, text);
}

static void serve(child *self, const runner_request *request)
{
    guard_enter(PHASE_RUNNING);
    if (request->until > self->scene.tick)
        set_breakpoints(self, request->breakpoints ? request->breakpoints : "");
    self->request = request;
    self->scene.view = &request->view;
    self->found = false;
    cq_stage_set_replaying(self->scene.stage, self->scene.tick < request->replaying_until);
    scene_give(&self->scene, &request->input);
    if (self->probes->drive)
        self->probes->drive(self->probes, &self->scene);
    report_send(&self->scene, request, self->probes->drive ? STOP_REACHED : run(self, request),
                self->shared);
    self->request = NULL;
}

/* This falls short when the parent has gone. */
static void read_whole(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = read(socket, (char *)bytes + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            guard_die(FAULT_CLOSED, 0);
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
    serve(self, &header.request);
    for (int i = 0; i < REQUEST_TEXTS; i++)
        free(texts[i]);
}

void child_main(const runner_setup *setup, const child_link *link)
{
    child self = {.shared = link->shared, .probes = setup->probes};
    leave_parent(link, setup->module->descriptor);
    outbox_open(link->socket, self.probes);
    guard_start(link->shared);
    if (setup->module->script) {
        make_stage(&self, setup);
        start_script(&self.scene, setup);
    } else {
        build_scene(&self, setup);
    }
    identity_follow(&self.scene);
    reading_follow(&self.scene);
    begin_next_tick(&self);
    for (;;)
        serve_next(&self, link->socket);
}
