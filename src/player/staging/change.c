/* Turns a change into edits of the numbers that it concerns, and says what became of it. */
#include "change.h"

#include "../../inspector/words.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_EDITS = 4 }; /* an x and a y in each of two calls */

enum { LONGEST_CALL_SHOWN = 40 }; /* a narrow pane would cut the numbers off a longer one */

typedef struct {
    draft_file *file;
    int line;
    const char *name;
    text_edit edit;
} planned_edit;

typedef struct {
    planned_edit edits[MOST_EDITS];
    size_t count;
    phrase refusal; /* the first */
} plan;

/* In a loop, a move may start where the same move ended. */
static bool is_planned(const plan *self, const planned_edit *edit)
{
    for (const planned_edit *each = self->edits; each < self->edits + self->count; each++)
        if (each->file == edit->file && each->edit.span.start == edit->edit.span.start &&
            each->name == edit->name)
            return true;
    return false;
}

static void plan_call(plan *self, draft_file *file, bool in_script, const inspector_call *call,
                      const inspector_change *change)
{
    char *text = draft_text(&file->bytes);
    bool is_timing = change->step > 0;
    for (number_role role = is_timing ? NUMBER_TIME : NUMBER_X;
         role <= (is_timing ? NUMBER_TIME : NUMBER_Y); role++) {
        call_number number = {0};
        planned_edit made = {file, .line = call->line};
        const char *missing =
            text ? call_find_number(text, in_script, call, change->length, role, &number)
                 : "out of memory";
        const char *why =
            missing ? missing : number_change(text, in_script, &number, role, change, &made.edit);
        made.name = number.name;
        if (why && !*self->refusal.text)
            self->refusal = phrased("%s  %s%s%s", place_in(call->file, call->line).text,
                                    missing ? "" : number.name, missing ? "" : " ", why);
        if (!why && *made.edit.text && !is_planned(self, &made))
            self->edits[self->count++] = made;
    }
    free(text);
}

/* The last in a file goes first, so that the offsets of the others still hold. */
static bool carry_out(const plan *self, draft *changes)
{
    bool done[MOST_EDITS] = {false};
    for (size_t left = self->count; left > 0; left--) {
        const planned_edit *last = NULL;
        for (const planned_edit *each = self->edits; each < self->edits + self->count; each++)
            if (!done[each - self->edits] &&
                (!last || each->edit.span.start >= last->edit.span.start))
                last = each;
        if (!last || !draft_replace(changes, last->file, last->edit.span, last->edit.text))
            return false;
        done[last - self->edits] = true;
    }
    return true;
}

static void describe_numbers(const plan *self, buffer *message)
{
    for (const planned_edit *each = self->edits; each < self->edits + self->count; each++) {
        if (each == self->edits)
            buffer_print(message, "%s  ", place_in(each->file->path, each->line).text);
        else if (each->line != each[-1].line || each->file != each[-1].file)
            buffer_print(message, "; %s  ", place_in(each->file->path, each->line).text);
        else
            buffer_print(message, ", ");
        buffer_print(message, "%s %s → %s", each->name, each->edit.before, each->edit.after);
    }
}

/* On one line, however it is laid out. The first edit of a file is still at its offset. */
static void describe_c_call(const plan *self, buffer *message)
{
    const planned_edit *first = self->edits;
    for (const planned_edit *each = first; each < self->edits + self->count; each++)
        if (each->file == first->file && each->edit.span.start < first->edit.span.start)
            first = each;
    const char *text = buffer_text(&first->file->bytes);
    text_span call = c_call_around(text, first->edit.span.start);
    bool are_literal = true;
    for (size_t i = 0; i < self->count; i++)
        are_literal &= *self->edits[i].edit.after != '\0';
    if (are_literal && call.end - call.start > LONGEST_CALL_SHOWN) {
        describe_numbers(self, message);
        buffer_print(message, "  (w shows the call)");
        return;
    }
    buffer_print(message, "%s ", place_in(first->file->path, first->line).text);
    for (size_t at = call.start; at < call.end; at = line_after(text, at)) {
        at += strspn(text + at, " \t");
        size_t end = line_end(text, at);
        buffer_print(message, " %.*s", (int)((end < call.end ? end : call.end) - at), text + at);
    }
}

bool change_apply(draft *changes, draft_file *const *files, bool in_script,
                  const inspector_change *change, buffer *message)
{
    plan made = {.count = 0};
    draft_begin_step(changes, change->replaces);
    for (size_t i = 0; i < change->count; i++)
        plan_call(&made, files[i], in_script, &change->calls[i], change);
    if (!carry_out(&made, changes))
        made.refusal = phrased("out of memory");

    if (*made.refusal.text)
        buffer_print(message, "%s%s", made.refusal.text, made.count ? "; " : "");
    if (made.count && in_script)
        describe_numbers(&made, message);
    else if (made.count)
        describe_c_call(&made, message);
    else if (!*made.refusal.text)
        buffer_print(message, "as it was");
    return made.count > 0;
}
