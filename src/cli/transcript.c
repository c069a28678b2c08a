/* cueline transcript: one route through a scene, with no waiting. */
#include "../runner/sound_probe.h"
#include "../runner/wording.h"
#include "../script/thread.h"
#include "../script/translation.h"
#include "../script/translation_file.h"
#include "dialogue_probe.h"
#include "headless.h"

#include <stdlib.h>

enum { MOST_EVENTS = 1000000, MOST_COMMANDS_IN_A_ROW = 10000, MOST_NESTED_RUNS = 100 };

typedef struct {
    const arguments *args;
    const char *choices; /* the numbers that are left */
    int status, events;
    int commands;     /* since the last line or menu */
    int runs;         /* the <<run>> commands that it is inside */
    bool is_timed;    /* a command has given the next menu a time limit */
    bool has_begun;   /* what is replayed on the way to a save is not printed */
    buffer available; /* a bool for each option of the last menu */
} route;

static void print(route *self, transcript_event event)
{
    self->events++;
    if (event.type != SAID_CAPTION)
        self->commands = event.type == SAID_COMMAND ? self->commands + 1 : 0;
    if (event.type == SAID_OPTIONS)
        buffer_clear(&self->available);
    for (size_t i = 0; i < event.option_count; i++)
        buffer_add(&self->available, &event.options[i].available, sizeof(bool));
    if (self->status == STATUS_OK && self->has_begun &&
        !transcript_write(stdout, &event, has_option(self->args, OPTION_JSON)))
        self->status = ferror(stdout) ? STATUS_FAILED : complain(STATUS_FAILED, "out of memory");
}

/* How many of the last menu's options before that one, from 0, are available. */
static size_t available_before(const route *self, size_t option)
{
    size_t count = 0;
    for (size_t i = 0; i < option; i++)
        count += self->available.bytes[i] != 0;
    return count;
}

/* Prints and returns the next number of --choose. 0 if there is none, or it will not do. */
static size_t choose(route *self)
{
    char *end;
    self->choices += strspn(self->choices, CHOICE_SEPARATORS);
    size_t number = strtoul(self->choices, &end, 10), count = self->available.length;
    if (end == self->choices)
        return 0;
    if (number == 0 || number > count)
        self->status =
            complain(STATUS_FAILED, "--choose: this menu has no option %.*s, only 1 to %zu",
                     (int)(end - self->choices), self->choices, count);
    else if (!self->available.bytes[number - 1])
        self->status = complain(STATUS_FAILED, "--choose: option %zu is not available", number);
    self->choices = end;
    print(self, (transcript_event){SAID_CHOICE, .number = number});
    return self->status == STATUS_OK ? number : 0;
}

/* ---- A script, stepped here with no stage commands ---- */

static cq_yarn_line *render(route *self, const cq_script *script,
                            const cq_yarn_statement *statement, cq_yarn_text text,
                            bool find_speaker)
{
    cq_yarn_line *line = cq_translation_of(script, statement)
                             ? cq_translation_render(script, statement, text)
                             : cq_yarn_render(text, script->language, find_speaker);
    if (!line)
        self->status = complain(STATUS_FAILED, "out of memory");
    else if (line->problem)
        cq_stage_report(script->stage, cq_script_source(script, statement), false, line->problem);
    return line;
}

static void print_options(route *self, const cq_script *script, const cq_yarn_event *event)
{
    transcript_option *options = calloc(event->option_count, sizeof *options);
    cq_yarn_line **lines = calloc(event->option_count, sizeof(cq_yarn_line *));
    size_t count = 0;
    if (!options || !lines)
        self->status = complain(STATUS_FAILED, "out of memory");
    for (; options && lines && count < event->option_count; count++) {
        const cq_yarn_option *each = &event->options[count];
        lines[count] = render(self, script, each->statement, each->text, false);
        options[count] =
            (transcript_option){lines[count] ? lines[count]->text : "", each->available,
                                self->is_timed && cq_yarn_has_tag(each->statement, "fallback")};
    }
    self->is_timed = false;
    print(self, (transcript_event){SAID_OPTIONS, .options = options, .option_count = count});
    while (count > 0)
        free(lines[--count]);
    free(lines);
    free(options);
}

/* A menu with nothing available is passed, and a 0 in --choose may stand for that. */
static bool pass_menu(route *self, const cq_script *script, cq_yarn_thread *thread)
{
    if (available_before(self, self->available.length) > 0) {
        size_t number = choose(self);
        return number > 0 && cq_yarn_choose(cq_script_story(script), thread, (uint32_t)number - 1);
    }
    char *end;
    if (strtoul(self->choices + strspn(self->choices, CHOICE_SEPARATORS), &end, 10) == 0)
        self->choices = end;
    return cq_yarn_choose(cq_script_story(script), thread, CQ_YARN_NONE);
}

static bool follow_thread(route *self, const cq_script *script, cq_yarn_thread *thread);

/* Of the commands, only those that bear on what is said are followed. False if the route ends. */
static bool print_command(route *self, const cq_script *script, const cq_yarn_event *event)
{
    char *text = cq_yarn_fill(event->text);
    print(self, (transcript_event){SAID_COMMAND, .text = text ? text : "out of memory"});
    free(text);
    cq_yarn_words *split = cq_yarn_split(event->text);
    size_t count = split ? split->count : 0;
    const cq_yarn_word *words = split ? split->words : NULL;
    bool is_awaited = count > 1 && !(words[count - 1].bare && words[count - 1].text[0] == '&');
    const char *name = is_awaited ? words[0].text : "";
    uint32_t node =
        strcmp(name, "run") == 0 ? cq_yarn_find_node(script->program, words[1].text) : CQ_YARN_NONE;
    self->is_timed |= strcmp(name, "choose_within") == 0;
    for (size_t i = 1; strcmp(name, "menu") == 0 && i < count; i++)
        self->is_timed |= strncmp(words[i].text, "seconds=", strlen("seconds=")) == 0;
    const char *caption = cq_translation_of_caption(script, cq_caption_among(split));
    if (caption)
        print(self, (transcript_event){SAID_CAPTION, .text = caption});
    free(split);

    if (self->commands >= MOST_COMMANDS_IN_A_ROW || self->runs >= MOST_NESTED_RUNS) {
        cq_stage_report(script->stage, cq_script_source(script, event->statement), true,
                        self->runs >= MOST_NESTED_RUNS
                            ? "it has not ended inside 100 run commands"
                            : "it has not ended after 10,000 commands with no line");
        return false;
    }
    if (node == CQ_YARN_NONE)
        return true;
    cq_yarn_thread inner;
    cq_yarn_start(&inner, node);
    self->runs++;
    bool has_ended = follow_thread(self, script, &inner);
    self->runs--;
    return has_ended;
}

/* Returns whether the route goes on. */
static bool print_event(route *self, const cq_script *script, cq_yarn_thread *thread,
                        const cq_yarn_event *event)
{
    if (event->kind == CQ_YARN_EVENT_COMMAND)
        return print_command(self, script, event);
    if (event->kind == CQ_YARN_EVENT_OPTIONS) {
        print_options(self, script, event);
        return self->status == STATUS_OK && pass_menu(self, script, thread);
    }
    if (event->kind == CQ_YARN_EVENT_LINE) {
        cq_yarn_line *line = render(self, script, event->statement, event->text, true);
        /* A translation that names no speaker keeps the source's. */
        cq_yarn_line *source = line && !line->speaker && cq_translation_of(script, event->statement)
                                   ? cq_yarn_render(event->text, script->language, true)
                                   : NULL;
        if (line)
            print(self, (transcript_event){SAID_LINE, (source ? source : line)->speaker,
                                           .text = line->text + line->said});
        free(source);
        free(line);
    } else if (event->kind == CQ_YARN_EVENT_FAULT) {
        cq_stage_report(script->stage,
                        event->statement ? cq_script_source(script, event->statement)
                                         : (cq_source){0},
                        true, event->fault);
    }
    return event->kind < CQ_YARN_EVENT_END;
}

/* Returns whether it came to its end. */
static bool follow_thread(route *self, const cq_script *script, cq_yarn_thread *thread)
{
    for (cq_yarn_event event; self->status == STATUS_OK;) {
        if (cq_yarn_step(cq_script_story(script), thread, &event) == CQ_YARN_EVENT_END)
            return true;
        if (!print_event(self, script, thread, &event))
            break;
        if (self->events >= MOST_EVENTS)
            self->status =
                complain(STATUS_FAILED, "%s: it has not ended after %d lines and commands",
                         script->path, MOST_EVENTS);
    }
    return false;
}

static void print_problems(route *self, const cq_stage *stage, size_t first)
{
    buffer text = {0};
    for (const cq_problem *problem; (problem = cq_stage_problem(stage, first)); first++) {
        word_problem(problem, &text);
        buffer_print(&text, "\n");
        self->status = problem->fatal ? STATUS_FAILED : self->status;
    }
    complain_lines(self->status, buffer_text(&text));
    buffer_release(&text);
}

/* From where a thread of the run is about to start: the top of its node, or a save's place. If it
 * waits there for a <<run>>, the rest of that node comes first. */
static bool follow_from(route *self, const cq_script *script, const cq_thread *from)
{
    bool is_in_run = from->inner && from->inner->thread;
    if (is_in_run && !follow_from(self, script, from->inner->thread))
        return false;
    cq_yarn_thread thread;
    cq_yarn_start(&thread, from->next_node);
    cq_yarn_moment moment = is_in_run              ? CQ_YARN_AFTER
                            : from->resumes_phrase ? CQ_YARN_AGAIN
                                                   : CQ_YARN_BEFORE;
    if (from->resume_count > 0)
        cq_yarn_put(cq_script_program(script), &thread, from->resume, (uint32_t)from->resume_count,
                    moment);
    return follow_thread(self, script, &thread);
}

static void follow_script(route *self, const scene_module *module, const struct take *take)
{
    cq_script *script = module->script;
    cq_stage_set_seed(module->stage, take->seed);
    cq_script_set_language(script, steps_first_language(&take->steps));
    cq_task *start = take->save.length ? cq_script_restore(script, buffer_text(&take->save))
                                       : cq_script_run(script, take->node);
    for (size_t i = 0; i < take->variable_count; i++)
        cq_put(module->stage, take->variables[i].name, take->variables[i].value);
    cq_queue *queue = cq_stage_queue(module->stage);
    if (!cq_add(queue, start).bits)
        self->status = complain_lines(STATUS_FAILED, cq_error(queue));
    else if (follow_from(self, script, script->runs->story))
        print(self, (transcript_event){.type = SAID_END});
    print_problems(self, module->stage, module->problems_at_load);
}

/* ---- A C scene, played ---- */

static void print_dialogue(const heard_dialogue *heard, void *self)
{
    print(self, (transcript_event){heard->type == DIALOGUE_MENU       ? SAID_OPTIONS
                                   : heard->type == DIALOGUE_QUESTION ? SAID_QUESTION
                                                                      : SAID_LINE,
                                   heard->speaker, heard->text, heard->options,
                                   .option_count = heard->option_count});
}

static void print_sound(void *self, double time, const cq_sound_event *event)
{
    (void)time;
    if (*event->caption)
        print(self, (transcript_event){SAID_CAPTION, .text = event->caption});
}

static void follow_scene(route *self, session *scene)
{
    playback *play = scene->play;
    const playback_status *now = playback_now(play);
    playback_give(play, (scene_input){STEP_AUTO, .value = AUTO_NEEDED});
    playback_work(play, -1);
    int64_t limit = headless_goal(scene, self->args, (int64_t)DEFAULT_LIMIT * 24);
    for (size_t number = 1; number > 0;) {
        playback_search(play, GOAL_MENU, later(limit - now->tick, 0), NULL);
        playback_work(play, -1);
        number = now->found && !now->ended ? choose(self) : 0;
        if (number > 0)
            playback_choose(play, available_before(self, number - 1));
    }
    if (now->ended)
        print(self, (transcript_event){.type = SAID_END});
    arguments stopped = *self->args; /* a menu is as good a place to stop as --at */
    stopped.given |= now->found ? OPTION_AT : 0;
    if (self->status == STATUS_OK)
        self->status = headless_verdict(scene, &stopped);
}

static int run(const arguments *args)
{
    route self = {.args = args, .choices = args->choose ? args->choose : ""};
    dialogue_listener listener = {print_dialogue, &self};
    sound_listener sounds = {print_sound, .data = &self};
    session scene;
    if (headless_open(&scene, args->operands[0], args,
                      (playback_options){.probes = {dialogue_probe(&listener),
                                                    sound_probe(&sounds)}}) != STATUS_OK)
        return STATUS_FAILED;
    const playback_status *now = playback_now(scene.play);
    self.has_begun = true;
    if (now->fault || now->errors || now->stopped)
        self.status = headless_verdict(&scene, args);
    else if (playback_module(scene.play)->script)
        follow_script(&self, playback_module(scene.play), playback_take(scene.play));
    else
        follow_scene(&self, &scene);
    buffer_release(&self.available);
    return session_close(&scene, self.status);
}

const command transcript_command = {
    .name = "transcript",
    .operands = "SCENE",
    .summary = "print what is said, offered and chosen on one route",
    .details = "It stops at the end, or at a menu that --choose has no number for. The numbers\n"
               "count options that are not available too. A script's commands are printed, and\n"
               "not run.",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTION_CHOOSE | OPTION_JSON | OPTION_SEED | OPTION_SET | OPTION_NODE | OPTION_LOAD |
               OPTION_LIMIT | OPTION_LOG | OPTION_LANGUAGE,
    .run = run,
};
