/* What a search has found, and its summary. */
#include "findings.h"

#include "../base/array.h"

#include <stdlib.h>
#include <string.h>

static buffer key_of(finding_kind kind, const char *key)
{
    buffer text = {0};
    buffer_print(&text, "%d %s", (int)kind, key);
    return text;
}

bool findings_has(const findings *self, finding_kind kind, const char *key)
{
    buffer text = key_of(kind, key);
    bool has = names_find(&self->keys, text.bytes, text.length) != NO_NAME;
    buffer_release(&text);
    return has;
}

bool findings_add(findings *self, finding_kind kind, const char *key, const char *message,
                  const buffer *take)
{
    if (findings_has(self, kind, key ? key : message))
        return false;
    buffer text = key_of(kind, key ? key : message);
    finding added = {kind, strdup(message), take ? strdup(buffer_text(take)) : NULL};
    bool kept = added.message && (!take || added.take) && !text.failed &&
                names_add(&self->keys, text.bytes, text.length) != NO_NAME &&
                array_reserve(&self->all, &self->capacity, self->count + 1, sizeof added);
    buffer_release(&text);
    if (!kept) {
        free(added.message);
        free(added.take);
        self->failed = true;
        return false;
    }
    self->all[self->count++] = added;
    self->counts[kind]++;
    if (kind == FINDING_FAULT && self->on_fault)
        self->on_fault(self->data, &added);
    return true;
}

bool findings_print(findings *self, finding_kind kind, const char *format, ...)
{
    buffer message = {0};
    va_list values;
    va_start(values, format);
    buffer_vprint(&message, format, values);
    va_end(values);
    self->failed |= message.failed;
    bool is_new = findings_add(self, kind, NULL, buffer_text(&message), NULL);
    buffer_release(&message);
    return is_new;
}

void findings_progress(findings *self, const char *format, ...)
{
    if (!self->on_progress)
        return;
    buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprint(&text, format, values);
    va_end(values);
    self->on_progress(self->data, buffer_text(&text));
    buffer_release(&text);
}

bool findings_interrupted(findings *self)
{
    if (!self->interrupted || !*self->interrupted)
        return false;
    findings_print(self, FINDING_DOUBT, "Ctrl-C cut the search short.");
    return true;
}

bool findings_pass(const findings *self, bool strict)
{
    const size_t *counts = self->counts;
    bool is_clean =
        !counts[FINDING_DOUBT] && !counts[FINDING_WARNING] && !counts[FINDING_UNREACHED];
    return !self->failed && !counts[FINDING_FAULT] && (is_clean || !strict);
}

static void write_kind(const findings *self, finding_kind kind, buffer *text)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->all[i].kind == kind)
            buffer_print(text, "%s\n", self->all[i].message);
}

void findings_write_summary(const findings *self, buffer *text)
{
    bool is_complete = !self->counts[FINDING_DOUBT] && !self->failed;
    buffer_print(text, is_complete ? "Every route was covered.\n" : "The search is incomplete:\n");
    if (self->failed)
        buffer_print(text, "Memory ran out, and some findings are lost.\n");
    write_kind(self, FINDING_DOUBT, text);
    write_kind(self, FINDING_WARNING, text);
    write_kind(self, FINDING_UNREACHED, text);
}

static void write_count(buffer *text, size_t count, const char *unit, const char *after)
{
    if (count > 0)
        buffer_print(text, ", %zu %s%s%s", count, unit, count == 1 ? "" : "s", after);
}

void findings_write_totals(const findings *self, const char *name, const char *unit, buffer *text)
{
    buffer_print(text, "%s: %s%s", name, buffer_text(&self->effort),
                 self->counts[FINDING_FAULT] ? "" : ", no faults");
    write_count(text, self->counts[FINDING_FAULT], "fault", "");
    write_count(text, self->counts[FINDING_WARNING], "warning", "");
    write_count(text, self->counts[FINDING_UNREACHED], unit, " never reached");
}

void findings_release(findings *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->all[i].message);
        free(self->all[i].take);
    }
    free(self->all);
    names_release(&self->keys);
    graph_release(&self->graph);
    take_cover_release(&self->takes);
    buffer_release(&self->effort);
}
