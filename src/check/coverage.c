/* A scene's tasks, and which have started in any play. */
#include "coverage.h"

#include "../base/array.h"

#include <stdlib.h>
#include <string.h>

void coverage_add(coverage *self, uint64_t key, const char *bytes, size_t size)
{
    if (size < sizeof(task_site) || table_find(&self->indexes, key))
        return;
    size_t text_at = self->texts.length;
    buffer_add(&self->texts, bytes + sizeof(task_site), size - sizeof(task_site));
    self->texts.failed |=
        !array_reserve(&self->sites, &self->capacity, self->count + 1, sizeof *self->sites);
    size_t *index = self->texts.failed ? NULL : table_add(&self->indexes, key);
    if (!index)
        return;
    *index = self->count++;
    memcpy(&self->sites[*index], bytes, sizeof(task_site));
    self->sites[*index].key = key;
    self->sites[*index].text_at = text_at;
}

void coverage_reach(coverage *self, uint64_t key)
{
    const size_t *index = table_find(&self->indexes, key);
    if (!index)
        return;
    self->sites[*index].is_reached = true;
    table_add(&self->reached_looks, self->sites[*index].look);
}

const task_site *coverage_find(const coverage *self, uint64_t key)
{
    static const task_site none = {.text_at = SIZE_MAX};
    const size_t *index = table_find(&self->indexes, key);
    return index ? &self->sites[*index] : &none;
}

static const char *text_of(const coverage *self, const task_site *site, int index)
{
    if (site->text_at == SIZE_MAX)
        return "";
    const char *text = self->texts.bytes + site->text_at;
    while (index-- > 0)
        text += strlen(text) + 1;
    return text;
}

const char *coverage_file(const coverage *self, const task_site *site)
{
    return text_of(self, site, 0);
}

const char *coverage_label(const coverage *self, const task_site *site)
{
    return text_of(self, site, 1);
}

const char *coverage_words(const coverage *self, const task_site *site)
{
    return text_of(self, site, *text_of(self, site, 2) ? 2 : 1);
}

bool coverage_is_unreached(const coverage *self, const task_site *site)
{
    return !site->is_reached && *coverage_file(self, site) &&
           (site->stands_alone || !table_find(&self->reached_looks, site->look));
}

typedef struct {
    const char *file;
    const task_site *site;
} listed_site;

static int by_place(const void *a, const void *b)
{
    const listed_site *left = a, *right = b;
    int order = strcmp(left->file, right->file);
    order = order ? order : left->site->line - right->site->line;
    return order ? order : (left->site > right->site) - (left->site < right->site);
}

void coverage_list_unreached(const coverage *self, findings *found)
{
    listed_site *list = calloc(self->count + 1, sizeof *list);
    found->failed |=
        !list || self->texts.failed || self->indexes.failed || self->reached_looks.failed;
    if (!list)
        return;
    size_t count = 0;
    for (size_t i = 0; i < self->count; i++)
        if (coverage_is_unreached(self, &self->sites[i]))
            list[count++] = (listed_site){coverage_file(self, &self->sites[i]), &self->sites[i]};
    qsort(list, count, sizeof *list, by_place);
    for (size_t i = 0; i < count; i++)
        findings_print(found, FINDING_UNREACHED, "%s:%d: never reached: %s", list[i].file,
                       list[i].site->line, coverage_label(self, list[i].site));
    free(list);
}

void coverage_release(coverage *self)
{
    table_release(&self->indexes);
    table_release(&self->reached_looks);
    free(self->sites);
    buffer_release(&self->texts);
}
