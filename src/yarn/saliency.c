/* Picks the line of a line group, or the member of a node group, that suits the story best. */
#include "story.h"

typedef struct {
    uint32_t once, views, complexity;
    uint32_t next; /* the next candidate, or none */
} candidate;

static candidate describe(const cq_yarn_program *program, const cq_yarn_statement *group,
                          uint32_t index)
{
    if (group->kind == CQ_YARN_NODE_GROUP) {
        const cq_yarn_node *member = &program->nodes.items[index];
        return (candidate){member->once, member->views, member->complexity, member->next_member};
    }
    const cq_yarn_statement *line = &program->nodes.items[group->node].statements[index];
    return (candidate){line->once, line->views, line->complexity, line->other};
}

static bool counts_views(const cq_yarn_story *story)
{
    return story->saliency == CQ_YARN_RANDOM_BEST_LEAST_RECENT ||
           story->saliency == CQ_YARN_BEST_LEAST_RECENT;
}

/* The lowest wins: the fewest views, and then the most complex condition. */
static uint64_t rank(const cq_yarn_story *story, const candidate *subject)
{
    uint64_t views = counts_views(story) ? cq_yarn_get_record(story, subject->views) : 0;
    return story->saliency == CQ_YARN_FIRST ? 0 : views << 32 | (UINT32_MAX - subject->complexity);
}

/* Leaves the best candidates in story->ties. */
static bool find_best(cq_yarn_run *run, const cq_yarn_statement *group)
{
    cq_yarn_story *story = run->story;
    const cq_yarn_node *nodes = story->program->nodes.items, *node = &nodes[group->node];
    bool of_nodes = group->kind == CQ_YARN_NODE_GROUP, failed = false;
    uint64_t best = UINT64_MAX;
    story->ties.count = 0;
    for (uint32_t index = of_nodes ? node->next_member : group->other; index != CQ_YARN_NONE;) {
        candidate subject = describe(story->program, group, index);
        bool passes;
        if (of_nodes ? !cq_yarn_test_member(run, &nodes[index], &passes)
                     : !cq_yarn_test(run, &node->statements[index], &passes))
            return false;
        uint64_t its_rank = rank(story, &subject);
        if (passes && its_rank <= best) {
            story->ties.count = its_rank < best ? 0 : story->ties.count;
            best = its_rank;
            PUSH(&failed, story->ties, index);
        }
        index = subject.next;
    }
    return !failed || cq_yarn_fault(run, "out of memory");
}

bool cq_yarn_pick_salient(cq_yarn_run *run, const cq_yarn_statement *group, uint32_t *picked)
{
    cq_yarn_story *story = run->story;
    *picked = CQ_YARN_NONE;
    if (!find_best(run, group))
        return false;
    if (!story->ties.count)
        return true;
    bool by_chance = story->saliency == CQ_YARN_RANDOM_BEST_LEAST_RECENT;
    *picked = story->ties.items[by_chance ? pick_one_of(story, story->ties.count) : 0];
    candidate winner = describe(story->program, group, *picked);
    cq_yarn_count(story, winner.once);
    if (counts_views(story))
        cq_yarn_count(story, winner.views);
    return true;
}
