/* Keeps the story in step with a node's rows. The rows lead: the story is put at the row that has
 * started, so that any row may be cancelled. A step passes silent statements, so the way that it
 * went is then marked on their rows, which play at that same instant. */
#include "node.h"

#include "live.h"

static void put(const cq_frame *frame, uint32_t index, cq_yarn_moment moment, cq_yarn_thread *place)
{
    cq_yarn_place places[CQ_YARN_MOST_PLACES];
    places[frame->depth] = (cq_yarn_place){frame->node, index};
    for (const cq_frame *caller = frame->caller; caller; caller = caller->caller)
        places[caller->depth] = (cq_yarn_place){caller->node, caller->due};
    cq_yarn_start(place, CQ_YARN_NONE);
    cq_yarn_put(frame->thread->run->script->program, place, places, frame->depth + 1, moment);
}

void cq_node_note_test(void *script, const cq_yarn_statement *statement, bool result)
{
    cq_frame *frame = ((const cq_script *)script)->stepped;
    if (frame && statement->node == frame->node)
        frame->rows[statement->index].held = result;
}

static void note_once_flags(cq_frame *frame, const cq_yarn_story *story)
{
    const cq_yarn_statement *statements = cq_frame_node(frame)->statements;
    for (uint32_t i = frame->first_once; i != CQ_YARN_NONE; i = frame->rows[i].next_once)
        frame->rows[i].spent = cq_yarn_get_record(story, statements[i].once) != 0;
}

/* Follows a step from `index` to `goal`, or to a statement that leaves the node, and returns that.
 */
static uint32_t mark_way(cq_frame *frame, uint32_t index, uint32_t goal)
{
    const cq_yarn_node *node = cq_frame_node(frame);
    while (index < node->statement_count) {
        const cq_yarn_statement *statement = &node->statements[index];
        cq_row *row = &frame->rows[index];
        if (goal != CQ_YARN_NONE && (goal == index || node->statements[goal].group == index)) {
            frame->rows[goal].taken = true;
            return goal;
        }
        if (goal == CQ_YARN_NONE &&
            (statement->kind == CQ_YARN_JUMP || statement->kind == CQ_YARN_RETURN ||
             statement->kind == CQ_YARN_STOP))
            return index;
        bool holds = statement->condition == CQ_YARN_NONE || row->held;
        row->taken =
            statement->kind == CQ_YARN_IF ? holds && !row->spent : statement->kind != CQ_YARN_LINE;
        index = statement->kind == CQ_YARN_IF && !row->taken ? statement->other : statement->next;
    }
    return node->statement_count;
}

static void fault(cq_frame *frame, const cq_yarn_event *event)
{
    const cq_yarn_node *node = cq_frame_node(frame);
    cq_story_run *run = frame->thread->run;
    cq_run_fault(run,
                 event->statement ? cq_script_source(run->script, event->statement)
                                  : (cq_source){node->file, (int)node->line},
                 event->fault);
}

/* False after a fault. */
static bool step(cq_frame *frame, uint32_t from, cq_yarn_event *event)
{
    cq_thread *thread = frame->thread;
    cq_yarn_story *story = thread->run->script->story;
    const cq_yarn_node *node = cq_frame_node(frame);
    cq_yarn_thread place;
    put(frame, from, CQ_YARN_BEFORE, &place);
    note_once_flags(frame, story);
    if (cq_yarn_step(story, &place, event) == CQ_YARN_EVENT_FAULT)
        return false;
    uint32_t goal = event->kind == CQ_YARN_EVENT_ENTERED ? place.places[frame->depth].statement
                    : event->statement                   ? event->statement->index
                                                         : CQ_YARN_NONE;
    frame->due = mark_way(frame, from, goal);

    bool leaves_all = goal == CQ_YARN_NONE && frame->due < node->statement_count &&
                      node->statements[frame->due].kind != CQ_YARN_RETURN;
    while (leaves_all && event->kind == CQ_YARN_EVENT_LEFT)
        cq_yarn_step(story, &place, event);
    return event->kind != CQ_YARN_EVENT_FAULT;
}

bool cq_frame_reach(cq_frame *frame, uint32_t index)
{
    if (frame->due != CQ_YARN_NONE && frame->due >= index)
        return true;
    cq_thread *thread = frame->thread;
    cq_story_run *run = thread->run;
    cq_script *script = run->script;
    cq_yarn_event event;
    cq_thread_move_on(thread);
    frame->playing = (cq_id){0};
    frame->after = index;
    script->stepped = frame;
    script->is_busy = true;
    bool went = step(frame, index, &event);
    script->stepped = NULL;
    script->is_busy = false;

    if (!went)
        fault(frame, &event);
    else if (run->running && !cq_thread_note_event(thread, &event))
        cq_run_out_of_memory(run, (cq_source){0});
    frame->target = went && event.kind == CQ_YARN_EVENT_ENTERED ? event.node : CQ_YARN_NONE;
    script->live_is_stale |= went && (event.kind == CQ_YARN_EVENT_LEFT ||
                                      event.kind == CQ_YARN_EVENT_ENTERED); /* for visited() */
    cq_live_refresh(script);
    /* A game's function may have ended the thread. */
    return !cq_finished(run->queue, frame->id);
}

void cq_node_choose(cq_queue *queue, void *data)
{
    (void)queue;
    cq_row *row = data;
    cq_frame *frame = row->frame;
    const cq_yarn_statement *statements = cq_frame_node(frame)->statements;
    const cq_yarn_statement *chosen = &statements[row - frame->rows];
    uint32_t number = 0;
    for (uint32_t i = statements[chosen->group].other; i != chosen->index; i = statements[i].other)
        number++;
    cq_yarn_thread place;
    put(frame, chosen->group, CQ_YARN_AFTER, &place);
    cq_yarn_choose(frame->thread->run->script->story, &place, number);
    row->taken = true;
    frame->after = chosen->next;
}
