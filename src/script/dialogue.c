/* Lines and options as the stage's dialogue. */
#include "perform.h"

#include "translation.h"

#include <cueline/inspect.h>
#include <stdlib.h>

/* ---- Lines ---- */

typedef struct {
    char *speaker, *text;
    const char **tags; /* ends with NULL */
} spoken_line;

/* False if memory ran out. Release it either way. */
static bool speak(spoken_line *line, cq_script *script, const cq_phrase *phrase)
{
    const cq_yarn_statement *statement = phrase->statement;
    line->text = cq_markup_of_line(script, phrase, &line->speaker);
    line->tags = calloc((size_t)statement->tag_count + 1, sizeof *line->tags);
    for (size_t i = 0; line->tags && i < statement->tag_count; i++)
        line->tags[i] = statement->tags[i];
    return line->text && line->tags &&
           cq_translation_note(script, cq_statement_identity(statement), phrase);
}

static void release_line(spoken_line *line)
{
    free(line->speaker);
    free(line->text);
    free(line->tags);
}

static cq_task *say(cq_thread *thread, const cq_phrase *phrase)
{
    cq_source source = cq_script_source(thread->run->script, phrase->statement);
    spoken_line line;
    cq_task *task = speak(&line, thread->run->script, phrase)
                        ? cq_say_at(source, line.speaker, line.text,
                                    CQ_OPTIONS(cq_say_options, .tags = line.tags,
                                               .id = cq_statement_identity(phrase->statement)))
                        : cq_run_out_of_memory(thread->run, source);
    release_line(&line);
    thread->asks_player = true;
    return task;
}

/* The settings of the thread's <<menu>>, if it has one. */
typedef struct {
    cq_command_words words;
    cq_arguments arguments;
} menu_command;

static void read_menu(menu_command *menu, const cq_thread *thread)
{
    cq_script *script = thread->run->script;
    *menu = (menu_command){.arguments = {.script = script, .phrase = &thread->menu}};
    if (!thread->menu.statement)
        return;
    menu->arguments.source = cq_script_source(script, thread->menu.statement);
    menu->words = cq_command_split(cq_phrase_text(&thread->menu));
    if (!menu->words.split || !cq_command_read(&menu->arguments, &menu->words))
        cq_stage_report(script->stage, menu->arguments.source, !menu->arguments.cause[0],
                        menu->arguments.cause[0] ? menu->arguments.cause : "out of memory");
}

static void release_menu(menu_command *menu)
{
    cq_arguments_release(&menu->arguments);
    free(menu->words.split);
}

/* Between a <<menu>> without a prompt and its options, a line is that prompt. */
cq_task *cq_perform_line(cq_thread *thread, const cq_phrase *line)
{
    if (!thread->menu.statement || !line->statement->before_options)
        return say(thread, line);
    menu_command menu;
    read_menu(&menu, thread);
    bool has_prompt = menu.arguments.text != NULL;
    release_menu(&menu);
    if (has_prompt)
        return say(thread, line);
    return cq_phrase_set(&thread->prompt, line->statement, line->values)
               ? NULL
               : cq_run_out_of_memory(thread->run, (cq_source){0});
}

/* ---- Options ---- */

/* In a timed menu, an option tagged #fallback is taken only by time running out. */
static bool is_on_show(const cq_offered_option *option, bool is_timed)
{
    return option->available &&
           !(is_timed && cq_yarn_has_tag(option->phrase.statement, "fallback"));
}

static cq_task *take(cq_frame *frame, const cq_offered_option *option)
{
    return cq_call_at(CQ_PART, NULL, cq_node_choose, &frame->rows[option->phrase.statement->index]);
}

static cq_task *take_on_timeout(cq_frame *frame)
{
    const cq_thread *thread = frame->thread;
    for (const cq_offered_option *option = thread->options;
         option < thread->options + thread->option_count; option++)
        if (option->available && (cq_yarn_has_tag(option->phrase.statement, "fallback") ||
                                  cq_yarn_has_tag(option->phrase.statement, "default")))
            return take(frame, option);
    return NULL;
}

/* NULL if there are none to offer. Each has a row already, so the stage's own are parts. */
static cq_task *offers(cq_frame *frame, bool is_timed)
{
    const cq_thread *thread = frame->thread;
    cq_task *all = NULL;
    for (const cq_offered_option *option = thread->options;
         option < thread->options + thread->option_count; option++) {
        if (!is_on_show(option, is_timed))
            continue;
        char *text = cq_markup_of_line(thread->run->script, &option->phrase, NULL);
        const char *id = cq_statement_identity(option->phrase.statement);
        cq_task *offer = text && cq_translation_note(thread->run->script, id, &option->phrase)
                             ? cq_offer_at(CQ_PART, CQ_OPTIONS(cq_offer, .text = text, .id = id,
                                                               .task = take(frame, option)))
                             : cq_invalid_at(CQ_PART, NULL);
        all = cq_append_at(CQ_PART, all ? all : cq_par_at(CQ_PART, NULL), offer);
        free(text);
    }
    return all;
}

/* A group has no ID, and its options may change. So it goes by the line or the option that leads to
 * it, or else by its node. */
static char *identify_menu(const cq_yarn_node *node, const cq_yarn_statement *group)
{
    cq_buffer id = {0};
    uint32_t depth = group->depth;
    for (const cq_yarn_statement *before = group; before > node->statements;) {
        if ((--before)->depth > depth)
            continue;
        bool encloses = before->depth < depth;
        depth = before->depth;
        if (before->kind == CQ_YARN_LINE || (before->kind == CQ_YARN_OPTION && encloses)) {
            cq_buffer_print(&id, "after %s", cq_statement_identity(before));
            return cq_buffer_take(&id);
        }
    }
    cq_buffer_print(&id, "in %s", node->name);
    return cq_buffer_take(&id);
}

static cq_task *open_menu(cq_frame *frame, const cq_yarn_statement *group, cq_arguments *given,
                          cq_task *options)
{
    cq_thread *thread = frame->thread;
    cq_source source = cq_script_source(thread->run->script, group);
    cq_menu_options *settings = &given->options.menu;
    spoken_line prompt = {0};
    char *id = identify_menu(cq_frame_node(frame), group);
    cq_task *task = NULL;
    if (id && cq_translation_note(thread->run->script, id, &thread->prompt) &&
        (!thread->prompt.statement || speak(&prompt, thread->run->script, &thread->prompt))) {
        settings->size = sizeof *settings;
        settings->id = id;
        settings->tags = prompt.tags;
        settings->speaker = settings->speaker ? settings->speaker : prompt.speaker;
        settings->on_timeout = settings->seconds > 0 ? take_on_timeout(frame) : NULL;
        task =
            cq_menu_at(source, prompt.text ? prompt.text : given->text, settings, CQ_LIST(options));
        thread->asks_player = true;
    } else {
        cq_task_free(options);
        cq_run_out_of_memory(thread->run, source);
    }
    release_line(&prompt);
    free(id);
    return task;
}

cq_task *cq_perform_options(cq_frame *frame, const cq_yarn_statement *group)
{
    cq_thread *thread = frame->thread;
    menu_command menu;
    read_menu(&menu, thread);
    bool is_timed = menu.arguments.options.menu.seconds > 0;
    cq_task *task = offers(frame, is_timed);
    if (task)
        task = open_menu(frame, group, &menu.arguments, task);
    else
        task = CQ_SEQ_PART(thread->prompt.statement ? say(thread, &thread->prompt) : NULL,
                           is_timed ? take_on_timeout(frame) : NULL);
    release_menu(&menu);
    return task;
}

/* ---- For a game ---- */

static cq_id row_above(cq_queue *queue, cq_id task)
{
    cq_info info = {.size = sizeof info};
    return cq_inspect(queue, task, &info) && !info.finished ? info.parent : (cq_id){0};
}

static const cq_yarn_statement *open_line(const cq_thread *thread, cq_id row, int number)
{
    if (!thread || !thread->frame || !row.bits ||
        row_above(thread->run->queue, thread->frame->playing).bits != row.bits)
        return NULL;
    if (number == 0)
        return (thread->options           ? thread->prompt
                : thread->recap.statement ? thread->recap
                                          : thread->phrase)
            .statement;
    menu_command menu;
    read_menu(&menu, thread);
    bool is_timed = menu.arguments.options.menu.seconds > 0;
    release_menu(&menu);
    for (size_t i = 0; i < thread->option_count; i++)
        if (is_on_show(&thread->options[i], is_timed) && --number == 0)
            return thread->options[i].phrase.statement;
    return NULL;
}

bool cq_script_inspect(const cq_script *script, cq_id dialogue, int option, cq_script_line *line)
{
    if (!script || option < 0)
        return false;
    cq_id row = row_above(cq_stage_queue(script->stage), dialogue);
    const cq_yarn_statement *found = NULL;
    for (const cq_story_run *run = script->runs; run && !found; run = run->next) {
        found = open_line(run->story, row, option);
        for (const cq_job *job = run->jobs.oldest; job && !found; job = job->newer)
            found = open_line(job->thread, row, option);
    }
    if (!found)
        return false;
    cq_script_line whole = {line->size, found->id, script->nodes[found->node].title, found->tags,
                            found->tag_count};
    memcpy(line, &whole, line->size < sizeof whole ? line->size : sizeof whole);
    return true;
}
