/* Reports what the search did not cover, what it never reached, and conditions that never change.
 */
#include "survey.h"

#include <stdlib.h>

enum { MOST_LISTED = 50 }; /* of what a search that was not complete did not reach */

void report_doubts(survey *self)
{
    for (uint32_t mark = self->script.point_count; mark < self->space.marks_known; mark++)
        if (note_of(&self->story, mark)->kind == NOTE_DOUBT)
            findings_add(self->found, FINDING_DOUBT, NULL, note_of(&self->story, mark)->text, NULL);
}

void report_constant_conditions(survey *self)
{
    for (uint32_t at = 0; at < self->script.point_count; at++) {
        const cq_yarn_statement *statement = self->script.points[at].statement;
        unsigned results = self->story.tested[at];
        if (results == 1 || results == 2)
            survey_say(self, FINDING_WARNING, at, "this condition is %s true: %s",
                       results == 2 ? "always" : "never", statement->display);
    }
}

/* NULL for what is not listed by itself. */
static const char *kind_of(const survey *self, uint32_t at)
{
    const point *each = &self->script.points[at];
    const cq_yarn_node *node = &self->script.program->nodes.items[each->node];
    if (!each->statement)
        return node->group == NONE ||
                       is_reached(&self->space, end_of_node(&self->script, node->group))
                   ? "node"
                   : NULL;
    if (!is_reached(&self->space, end_of_node(&self->script, each->node)))
        return NULL;
    return each->statement->kind == CQ_YARN_LINE     ? "line"
           : each->statement->kind == CQ_YARN_OPTION ? "option"
           : each->effect                            ? "command"
                                                     : NULL;
}

/* What no jump leads to is unreached for certain, however far the search got. */
void report_unreached(survey *self, bool is_complete)
{
    const model *script = &self->script;
    bool *has_way = must_allocate(script->point_count, sizeof *has_way);
    model_flood(script, &(numbers){&script->node_starts[self->walk.node], 1, 1}, true, has_way);
    size_t in_doubt = 0;
    for (uint32_t at = 0; at < script->point_count; at++) {
        const point *each = &script->points[at];
        const char *kind =
            is_reached(&self->space, at) || self->is_played[at] ? NULL : kind_of(self, at);
        const char *text = each->statement ? each->statement->display
                                           : script->program->nodes.items[each->node].title;
        if (kind &&
            (is_complete || !has_way[each->statement ? at : script->node_starts[each->node]]))
            survey_say(self, FINDING_UNREACHED, at, "never reached: %s (%s)", kind, text);
        else if (kind && in_doubt++ < MOST_LISTED)
            survey_say(self, FINDING_WARNING, at, "not reached by this search: %s (%s)", kind,
                       text);
    }
    if (in_doubt > MOST_LISTED)
        findings_print(self->found, FINDING_WARNING, "%zu more were not reached by this search",
                       in_doubt - MOST_LISTED);
    free(has_way);
}
