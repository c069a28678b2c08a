/* Finding a task by its name, its kind or its description. */
#include "view.h"

#include "../grid/text.h"

#include <string.h>

static int lowered(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool contains(const char *text, const char *sought)
{
    for (; text && *text; text++) {
        size_t i = 0;
        while (sought[i] && lowered(text[i]) == lowered(sought[i]))
            i++;
        if (!sought[i])
            return true;
    }
    return false;
}

static bool matches(const task *candidate, const char *sought, bool by_name)
{
    return contains(candidate->name, sought) ||
           (!by_name && (contains(candidate->kind, sought) || contains(candidate->text, sought)));
}

/* Folded tasks count too, and the ends join up. */
static const task *neighbour(const task *root, const task *of, int direction)
{
    if (direction > 0) {
        const task *next = task_following(of, NULL);
        return next ? next : root->first_child;
    }
    if (!of->previous && !task_is_top_level(of))
        return of->parent;
    const task *before = of->previous ? of->previous : root;
    while (before->last_child)
        before = before->last_child;
    return before;
}

static bool select_match(inspector *self, const task *from, int direction, bool by_name)
{
    const task *candidate = from;
    do {
        candidate = neighbour(self->known.tree.root, candidate, direction);
        if (matches(candidate, self->search, by_name)) {
            select_task(self, candidate, self->page_rows / 2);
            return true;
        }
    } while (candidate != from);
    return false;
}

static void search(inspector *self, const inspector_status *status, int direction, bool names_first)
{
    const task *from = selected_task(self, status);
    if (!*self->search)
        self->message = phrased("press / to search");
    else if (!from || !((names_first && select_match(self, from, direction, true)) ||
                        select_match(self, from, direction, false)))
        self->message = phrased("no task matches \"%s\"", self->search);
}

void search_next(inspector *self, const inspector_status *status, int direction)
{
    search(self, status, direction, false);
}

static void erase_last(char *text)
{
    size_t length = strlen(text);
    while (length && ((unsigned char)text[--length] & 0xC0) == 0x80)
        continue;
    text[length] = '\0';
}

static bool append(inspector *self, int code_point)
{
    size_t length = strlen(self->search);
    return length + sizeof "\U0010FFFF" <= sizeof self->search &&
           cq_text_encode(code_point, self->search + length);
}

void search_key(inspector *self, const inspector_status *status, int key)
{
    if (key == CQ_KEY_ENTER) {
        self->searching = false;
        search(self, status, 1, true);
    } else if (key == CQ_KEY_ESCAPE || (key == CQ_KEY_BACKSPACE && !*self->search)) {
        self->searching = false;
    } else if (key == CQ_KEY_BACKSPACE) {
        erase_last(self->search);
    } else if (key >= ' ') {
        append(self, key);
    }
}

bool inspector_takes_text(const inspector *self)
{
    return self->searching;
}

void inspector_paste(inspector *self, const char *text)
{
    for (const char *end = text + strlen(text); self->searching && text < end;) {
        int code_point;
        text += cq_text_decode(text, (size_t)(end - text), &code_point);
        if (!append(self, code_point))
            break;
    }
}
