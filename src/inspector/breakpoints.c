/* The user's breakpoints. A named task is known by its name, and any other by kind and place. */
#include "view.h"

#include <stdlib.h>
#include <string.h>

static bool matches_apart_from_line(const breakpoint *point, const task *on)
{
    return strcmp(point->name, on->name) == 0 &&
           (*point->name ||
            (strcmp(point->kind, on->kind) == 0 && strcmp(point->file, on->file) == 0));
}

static size_t find(const inspector *self, const task *on, bool at_finish)
{
    size_t i = 0;
    for (; i < self->breakpoint_count; i++) {
        const breakpoint *point = &self->breakpoints[i];
        if (point->at_finish == at_finish && (*point->name || point->line == on->line) &&
            matches_apart_from_line(point, on))
            break;
    }
    return i;
}

bool has_breakpoint(const inspector *self, const task *on, bool at_finish)
{
    return find(self, on, at_finish) < self->breakpoint_count;
}

static void anchor(breakpoint *point, const task *on)
{
    point->line = on->line;
    point->key = on->handles[BY_KEY];
    point->text_hash = on->first_text_hash;
}

bool toggle_breakpoint(inspector *self, const task *on, bool at_finish)
{
    size_t i = find(self, on, at_finish);
    if (i < self->breakpoint_count) {
        self->breakpoints[i] = self->breakpoints[--self->breakpoint_count];
        return true;
    }
    if (i == MOST_BREAKPOINTS)
        return false;
    breakpoint *point = &self->breakpoints[self->breakpoint_count++];
    point->at_finish = at_finish;
    snprintf(point->kind, sizeof point->kind, "%s", on->kind);
    snprintf(point->name, sizeof point->name, "%s", on->name);
    snprintf(point->file, sizeof point->file, "%s", on->file);
    anchor(point, on);
    return true;
}

/* The task at the breakpoint's key has another description. Either it was edited, or a task was
 * inserted before it: then a sibling has the old description. */
static const task *find_moved_task(const breakpoint *point, const task *in_its_place)
{
    const task *sibling = in_its_place->parent->first_child;
    const task *nearest = NULL;
    for (; sibling; sibling = sibling->next)
        if (sibling->first_text_hash == point->text_hash &&
            matches_apart_from_line(point, sibling) &&
            (!nearest || abs(sibling->line - point->line) < abs(nearest->line - point->line)))
            nearest = sibling;
    return nearest ? nearest : in_its_place;
}

void follow_moved_lines(inspector *self)
{
    /* Before the first sample, a tree may have arrived only in part. */
    if (!self->known.stream.samples)
        return;
    for (size_t i = 0; i < self->breakpoint_count; i++) {
        breakpoint *point = &self->breakpoints[i];
        const task *on = tree_find(&self->known.tree, BY_KEY, point->key);
        if (on && matches_apart_from_line(point, on))
            anchor(point,
                   on->first_text_hash == point->text_hash ? on : find_moved_task(point, on));
    }
}

const char *inspector_breakpoints(inspector *self)
{
    if (!self->breakpoint_count)
        return "";
    follow_moved_lines(self);

    const size_t each = sizeof(breakpoint) + sizeof "finished\t2147483647\t\t\t\t";
    if (!self->breakpoint_text)
        self->breakpoint_text = malloc(each * MOST_BREAKPOINTS);
    if (!self->breakpoint_text)
        return "";
    char *end = self->breakpoint_text;
    for (size_t i = 0; i < self->breakpoint_count; i++) {
        const breakpoint *point = &self->breakpoints[i];
        end += snprintf(end, each, "%s%s\t%d\t%s\t%s\t%s", i ? "\t" : "",
                        point->at_finish ? "finished" : "started", point->line, point->kind,
                        point->name, point->file);
    }
    return self->breakpoint_text;
}
