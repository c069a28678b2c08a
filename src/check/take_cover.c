/* A small set of takes that between them show every line: the greedy cover. */
#include "take_cover.h"

#include "../base/array.h"

#include <stdlib.h>
#include <string.h>

typedef struct offered_take {
    char *text;
    uint32_t *lines; /* each once */
    size_t count;
} offered_take;

static int by_number(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

void take_cover_offer(take_cover *self, const buffer *take, const uint64_t *lines, size_t count)
{
    uint32_t known = self->lines.count;
    offered_take offered = {strdup(buffer_text(take)), calloc(count + 1, sizeof(uint32_t)), 0};
    self->failed |= take->failed || !offered.text || !offered.lines ||
                    !array_reserve(&self->takes, &self->capacity, self->count + 1, sizeof offered);
    for (size_t i = 0; i < count && !self->failed; i++) {
        offered.lines[i] = names_add(&self->lines, &lines[i], sizeof *lines);
        self->failed = offered.lines[i] == NO_NAME;
    }
    if (self->failed || (self->count > 0 && self->lines.count == known)) {
        free(offered.text);
        free(offered.lines);
        return;
    }
    qsort(offered.lines, count, sizeof *offered.lines, by_number);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || offered.lines[i] != offered.lines[offered.count - 1])
            offered.lines[offered.count++] = offered.lines[i];
    self->takes[self->count++] = offered;
}

const char *take_cover_pick(take_cover *self)
{
    const offered_take *best = NULL;
    if (!self->is_picked && self->count > 0) {
        self->is_picked = calloc(self->lines.count + 1, sizeof *self->is_picked);
        self->failed |= !self->is_picked;
        best = self->takes; /* a scene with no lines still gets a take */
    }
    if (!self->is_picked)
        return NULL;
    size_t most = 0;
    for (const offered_take *each = self->takes; each < self->takes + self->count; each++) {
        size_t fresh = 0;
        for (size_t i = 0; i < each->count; i++)
            fresh += !self->is_picked[each->lines[i]];
        if (fresh > most) {
            best = each;
            most = fresh;
        }
    }
    for (size_t i = 0; best && i < best->count; i++)
        self->is_picked[best->lines[i]] = true;
    return best ? best->text : NULL;
}

void take_cover_release(take_cover *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->takes[i].text);
        free(self->takes[i].lines);
    }
    free(self->takes);
    free(self->is_picked);
    names_release(&self->lines);
}
