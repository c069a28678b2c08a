/* Variables: the stage's own, and those that a library owns. */
#include "stage.h"
#include "values.h"

static const cq_variable_owner *owner_of(const cq_stage *stage, const char *name)
{
    for (size_t i = 0; name && i < stage->variable_owners.count; i++) {
        const cq_variable_owner *owner = stage->variable_owners.items[i];
        if (owner->get(owner->data, name))
            return owner;
    }
    return NULL;
}

const char *cq_get(const cq_stage *stage, const char *name)
{
    const cq_variable_owner *owner = owner_of(stage, name);
    return owner ? owner->get(owner->data, name) : cq_table_get(&stage->variables, name);
}

static bool put_own(cq_stage *stage, const char *name, const char *value)
{
    char *copy;
    if ((value && !name) || !cq_copy_string(&copy, value))
        return false;
    cq_entry *entry =
        value ? cq_table_add(&stage->variables, name) : cq_table_find(&stage->variables, name);
    if (!entry) {
        free(copy);
        return !value;
    }
    free(entry->value);
    entry->value = copy;
    if (!value)
        cq_table_remove(&stage->variables, entry);
    return true;
}

bool cq_put(cq_stage *stage, const char *name, const char *value)
{
    const cq_variable_owner *owner = owner_of(stage, name);
    if (owner ? !owner->put(owner->data, name, value) : !put_own(stage, name, value))
        return false;
    cq_stage_variables_changed(stage);
    return true;
}

bool cq_stage_put(cq_stage *stage, cq_source source, const char *name, const char *value)
{
    if (cq_put(stage, name, value))
        return true;
    if (!owner_of(stage, name))
        cq_stage_out_of_memory(stage, source);
    return false;
}

/* How many variables an owner has, given that it has at most `most`. */
static size_t count_names(const cq_variable_owner *owner, size_t most)
{
    size_t low = 0;
    while (low < most) {
        size_t middle = low + (most - low) / 2;
        if (owner->name(owner->data, middle))
            low = middle + 1;
        else
            most = middle;
    }
    return low;
}

const char *cq_stage_variable(const cq_stage *stage, size_t index)
{
    const cq_entry *entry = cq_chain_at(&stage->variables.entries, index);
    if (entry)
        return entry->name;
    index -= stage->variables.entries.count;
    for (size_t i = 0; i < stage->variable_owners.count; i++) {
        const cq_variable_owner *owner = stage->variable_owners.items[i];
        const char *name = owner->name(owner->data, index);
        if (name)
            return name;
        index -= count_names(owner, index);
    }
    return NULL;
}

/* The stage's copy of the owner with that data, added if it is new. NULL if memory ran out. */
static cq_variable_owner *place_for_owner(cq_stage *stage, const void *data)
{
    cq_variable_owner *owner;
    for (size_t i = 0; (owner = cq_array_at(&stage->variable_owners, i)); i++)
        if (owner->data == data)
            return owner;
    owner = malloc(sizeof *owner);
    if (owner && cq_array_push(&stage->variable_owners, owner))
        return owner;
    free(owner);
    return NULL;
}

bool cq_stage_own_variables(cq_stage *stage, const cq_variable_owner *given)
{
    cq_variable_owner owner;
    CQ_READ_OPTIONS(&owner, given, name);
    cq_variable_owner *place =
        owner.get && owner.put && owner.name ? place_for_owner(stage, owner.data) : NULL;
    if (!place)
        return false;
    *place = owner;
    for (cq_link *link = stage->variables.entries.oldest; link;) {
        cq_entry *entry = link->item;
        link = link->newer;
        if (!owner.get(owner.data, entry->name))
            continue;
        owner.put(owner.data, entry->name, entry->value);
        free(entry->value);
        cq_table_remove(&stage->variables, entry);
    }
    cq_stage_variables_changed(stage);
    return true;
}
