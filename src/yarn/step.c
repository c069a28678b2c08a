/* Moves a thread through a program, from one event to the next. */
#include "story.h"

#include <string.h>

/* What a thread does next at its last place. */
enum { PHASE_ENTER, PHASE_RUN, PHASE_GIVE, PHASE_GO_ON, PHASE_UNWIND /* and then enter `goal` */ };

typedef enum { GOES_ON, HAS_EVENT, FAULTS } outcome;

void cq_yarn_start(cq_yarn_thread *thread, uint32_t node)
{
    thread->count = node != CQ_YARN_NONE;
    thread->phase = PHASE_ENTER;
    thread->goal = CQ_YARN_NONE;
    thread->places[0] = (cq_yarn_place){node, 0};
}

/* NULL at a node's end. */
static const cq_yarn_statement *statement_at(const cq_yarn_program *program, cq_yarn_place place)
{
    const cq_yarn_node *node = &program->nodes.items[place.node];
    return place.statement < node->statement_count ? &node->statements[place.statement] : NULL;
}

static outcome move_to(cq_yarn_thread *thread, uint32_t statement, uint32_t phase)
{
    thread->places[thread->count - 1].statement = statement;
    thread->phase = phase;
    return GOES_ON;
}

bool cq_yarn_put(const cq_yarn_program *program, cq_yarn_thread *thread,
                 const cq_yarn_place *places, size_t count, cq_yarn_moment moment)
{
    if (count > CQ_YARN_MOST_PLACES)
        return false;
    const cq_yarn_statement *last = NULL;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && (!last || (last->kind != CQ_YARN_DETOUR && last->kind != CQ_YARN_NODE_GROUP)))
            return false;
        if (places[i].node >= program->nodes.count ||
            places[i].statement > program->nodes.items[places[i].node].statement_count)
            return false;
        last = statement_at(program, places[i]);
    }
    if (!count) {
        cq_yarn_start(thread, CQ_YARN_NONE);
        return true;
    }
    memmove(thread->places, places, count * sizeof *places);
    thread->count = (uint32_t)count;
    thread->goal = CQ_YARN_NONE;
    thread->phase = !last || moment == CQ_YARN_BEFORE ? PHASE_RUN
                    : moment == CQ_YARN_AGAIN         ? PHASE_GIVE
                                                      : PHASE_GO_ON;
    if (last && last->kind == CQ_YARN_OPTION)
        thread->places[count - 1].statement = last->group;
    return true;
}

bool cq_yarn_choose(cq_yarn_story *story, cq_yarn_thread *thread, uint32_t option)
{
    if (!thread->count || thread->phase != PHASE_GO_ON)
        return false;
    const cq_yarn_statement *chosen =
        statement_at(story->program, thread->places[thread->count - 1]);
    if (!chosen || chosen->kind != CQ_YARN_OPTIONS)
        return false;
    const cq_yarn_statement *statements = chosen - chosen->index;
    for (uint32_t i = 0; option != CQ_YARN_NONE && i <= option; i++) {
        if (chosen->other == CQ_YARN_NONE)
            return false;
        chosen = &statements[chosen->other];
    }
    cq_yarn_count(story, chosen->once);
    move_to(thread, chosen->next, PHASE_RUN);
    return true;
}

/* ---- Nodes ---- */

static outcome leave(cq_yarn_story *story, cq_yarn_thread *thread, cq_yarn_event *event)
{
    event->kind = CQ_YARN_EVENT_LEFT;
    event->statement = NULL;
    cq_yarn_count(story, story->program->nodes.items[event->node].visits);
    if (--thread->count == 0)
        cq_yarn_start(thread, thread->goal);
    else if (thread->phase != PHASE_UNWIND)
        thread->phase = PHASE_GO_ON;
    return HAS_EVENT;
}

static outcome unwind(cq_yarn_thread *thread, uint32_t goal)
{
    thread->phase = PHASE_UNWIND;
    thread->goal = goal;
    return GOES_ON;
}

static outcome detour(cq_yarn_run *run, cq_yarn_thread *thread, uint32_t node)
{
    if (thread->count == CQ_YARN_MOST_PLACES) {
        cq_yarn_fault(run, "detours nest more than %d deep", CQ_YARN_MOST_PLACES);
        return FAULTS;
    }
    thread->places[thread->count++] = (cq_yarn_place){node, 0};
    thread->phase = PHASE_ENTER;
    return GOES_ON;
}

static outcome go_to_node(cq_yarn_run *run, cq_yarn_thread *thread, const cq_yarn_statement *jump)
{
    const cq_yarn_program *program = run->story->program;
    cq_yarn_value name = string_value(jump->target_name);
    if (!jump->target_name && !cq_yarn_compute(run, jump->values, &name))
        return FAULTS;
    uint32_t node = jump->target_name ? jump->target : cq_yarn_find_node(program, name.string);
    if (node != CQ_YARN_NONE)
        return jump->kind == CQ_YARN_JUMP ? unwind(thread, node) : detour(run, thread, node);
    const char *likely = cq_yarn_likely_node(program, name.string);
    if (likely)
        cq_yarn_fault(run, "there is no node %.60s; did you mean %s?", name.string, likely);
    else
        cq_yarn_fault(run, "there is no node %.60s", name.string);
    return FAULTS;
}

/* ---- Statements ---- */

static outcome give_text(cq_yarn_run *run, cq_yarn_thread *thread, cq_yarn_event *event)
{
    event->kind = run->where->kind == CQ_YARN_LINE ? CQ_YARN_EVENT_LINE : CQ_YARN_EVENT_COMMAND;
    thread->phase = PHASE_GO_ON;
    cq_yarn_count(run->story, run->where->once);
    return cq_yarn_compute_text(run, run->where, &event->text) ? HAS_EVENT : FAULTS;
}

static outcome give_options(cq_yarn_run *run, cq_yarn_thread *thread, cq_yarn_event *event)
{
    cq_yarn_story *story = run->story;
    const cq_yarn_statement *group = run->where, *statements = group - group->index;
    story->options.count = 0;
    for (uint32_t index = group->other; index != CQ_YARN_NONE; index = statements[index].other) {
        cq_yarn_option option = {.statement = &statements[index]};
        bool failed = false;
        if (!cq_yarn_test(run, option.statement, &option.available) ||
            !cq_yarn_compute_text(run, option.statement, &option.text))
            return FAULTS;
        if (!PUSH(&failed, story->options, option)) {
            cq_yarn_fault(run, "out of memory");
            return FAULTS;
        }
    }
    event->kind = CQ_YARN_EVENT_OPTIONS;
    event->options = story->options.items;
    event->option_count = story->options.count;
    thread->phase = PHASE_GO_ON;
    return HAS_EVENT;
}

static outcome run_line(cq_yarn_run *run, cq_yarn_thread *thread, cq_yarn_event *event)
{
    const cq_yarn_statement *line = run->where;
    bool passes = true;
    if (thread->phase != PHASE_GIVE && !cq_yarn_test(run, line, &passes))
        return FAULTS;
    if (passes)
        return give_text(run, thread, event);
    if (line->group != CQ_YARN_NONE)
        line -= line->index - line->group; /* so that its body is passed over too */
    return move_to(thread, line->next, PHASE_RUN);
}

static outcome run_branch(cq_yarn_run *run, cq_yarn_thread *thread, const cq_yarn_statement *branch)
{
    bool passes;
    if (!cq_yarn_test(run, branch, &passes))
        return FAULTS;
    if (passes)
        cq_yarn_count(run->story, branch->once);
    return move_to(thread, passes ? branch->next : branch->other, PHASE_RUN);
}

static outcome run_group(cq_yarn_run *run, cq_yarn_thread *thread, const cq_yarn_statement *group)
{
    uint32_t picked;
    if (!cq_yarn_pick_salient(run, group, &picked))
        return FAULTS;
    if (picked == CQ_YARN_NONE)
        return move_to(thread, group->next, PHASE_RUN);
    return group->kind == CQ_YARN_NODE_GROUP ? detour(run, thread, picked)
                                             : move_to(thread, picked, PHASE_GIVE);
}

static outcome run_code(cq_yarn_run *run, cq_yarn_thread *thread,
                        const cq_yarn_statement *statement)
{
    cq_yarn_value value;
    if (!cq_yarn_compute(run, statement->values, &value))
        return FAULTS;
    if (statement->kind == CQ_YARN_SET && !cq_yarn_store(run->story, statement->target, value)) {
        cq_yarn_fault(run, "out of memory");
        return FAULTS;
    }
    return move_to(thread, statement->next, PHASE_RUN);
}

static outcome run_statement(cq_yarn_run *run, cq_yarn_thread *thread, cq_yarn_event *event)
{
    const cq_yarn_statement *statement = run->where;
    switch (statement->kind) {
    case CQ_YARN_LINE:
        return run_line(run, thread, event);
    case CQ_YARN_COMMAND:
        return give_text(run, thread, event);
    case CQ_YARN_OPTIONS:
        return give_options(run, thread, event);
    case CQ_YARN_JUMP:
    case CQ_YARN_DETOUR:
        return go_to_node(run, thread, statement);
    case CQ_YARN_RETURN:
        return leave(run->story, thread, event);
    case CQ_YARN_STOP:
        return unwind(thread, CQ_YARN_NONE);
    case CQ_YARN_SET:
    case CQ_YARN_CALL:
        return run_code(run, thread, statement);
    case CQ_YARN_IF:
        return run_branch(run, thread, statement);
    case CQ_YARN_LINE_GROUP:
    case CQ_YARN_NODE_GROUP:
        return run_group(run, thread, statement);
    default:
        return move_to(thread, statement->next, PHASE_RUN);
    }
}

static outcome advance(cq_yarn_story *story, cq_yarn_thread *thread, cq_yarn_event *event)
{
    cq_yarn_run *run = &story->step;
    cq_yarn_place place = thread->places[thread->count - 1];
    const cq_yarn_statement *statement = statement_at(story->program, place);
    event->node = place.node;
    if (thread->phase == PHASE_ENTER) {
        event->kind = CQ_YARN_EVENT_ENTERED;
        event->statement = NULL;
        thread->phase = PHASE_RUN;
        return HAS_EVENT;
    }
    if (!statement || thread->phase == PHASE_UNWIND)
        return leave(story, thread, event);
    if (thread->phase == PHASE_GO_ON && statement->kind != CQ_YARN_OPTIONS)
        return move_to(thread, statement->next, PHASE_RUN);

    event->statement = run->where = statement;
    /* Only a jump or a detour can make a loop, so that is where one is reported. */
    if (story->silent_statements < story->host.most_silent_statements) {
        story->silent_statements++;
    } else if (statement->kind == CQ_YARN_JUMP || statement->kind == CQ_YARN_DETOUR) {
        cq_yarn_fault(run, "this loop takes no time: it has no line, options or command");
        return FAULTS;
    }
    if (story->step_pool.bytes)
        cq_yarn_pool_clear(&story->step_pool);
    cq_yarn_sweep_strings(story);
    return run_statement(run, thread, event);
}

const cq_yarn_statement *cq_yarn_due(const cq_yarn_program *program, const cq_yarn_thread *thread)
{
    bool runs = thread->count && thread->phase == PHASE_RUN;
    return runs ? statement_at(program, thread->places[thread->count - 1]) : NULL;
}

bool cq_yarn_advance(cq_yarn_story *story, cq_yarn_thread *thread, cq_yarn_event *event)
{
    *event = (cq_yarn_event){.kind = CQ_YARN_EVENT_END, .node = CQ_YARN_NONE};
    outcome last = thread->count ? advance(story, thread, event) : HAS_EVENT;
    if (last == GOES_ON)
        return false;
    if (last == FAULTS) {
        *event = (cq_yarn_event){.kind = CQ_YARN_EVENT_FAULT,
                                 .node = event->node,
                                 .statement = story->step.where,
                                 .fault = story->step.fault};
        cq_yarn_start(thread, CQ_YARN_NONE);
    }
    if (event->kind != CQ_YARN_EVENT_ENTERED && event->kind != CQ_YARN_EVENT_LEFT) {
        story->silent_statements = 0;
        story->step.work = 0;
    }
    return true;
}

cq_yarn_event_kind cq_yarn_step(cq_yarn_story *story, cq_yarn_thread *thread, cq_yarn_event *event)
{
    while (!cq_yarn_advance(story, thread, event))
        continue;
    return event->kind;
}
