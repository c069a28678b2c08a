/* Finding objects by name, and warning of names that none has had. */
#include "object.h"
#include "values.h"

/* A game may look for any number of names, such as those that a player types. */
enum { MOST_UNKNOWN_NAMES = 1000 };

cq_entry *cq_object_name_entry(cq_stage *stage, const char *name)
{
    cq_entry *entry = cq_table_add(&stage->object_names, name);
    if (entry && !entry->value)
        entry->value = calloc(1, sizeof(cq_chain));
    return entry && entry->value ? entry : NULL;
}

bool cq_object_set_name(cq_object_state *object, const char *name)
{
    if (!name)
        return true;
    cq_entry *entry = cq_object_name_entry(object->self.stage, name);
    if (!entry)
        return false;
    object->name = entry;
    cq_chain_append(entry->value, &object->name_link, object);
    return true;
}

void cq_object_drop_name(cq_object_state *object)
{
    if (object->name)
        cq_chain_remove(object->name->value, &object->name_link);
    object->name = NULL;
}

/* Asking for an absent object is no mistake, but using the answer is. So the handle carries the
 * name: no object has generation 0, and its slot is the name's number in `unknown_names`. */
static cq_object unknown_object(cq_stage *stage, const char *name)
{
    cq_table *names = &stage->unknown_names;
    cq_entry *entry = cq_table_find(names, name);
    if (!entry && names->entries.count < MOST_UNKNOWN_NAMES && (entry = cq_table_add(names, name)))
        entry->number = names->entries.count;
    return (cq_object){stage, entry ? (uint32_t)entry->number : 0, 0};
}

cq_object cq_object_find(cq_stage *stage, const char *name)
{
    const cq_chain *namesakes = name ? cq_table_get(&stage->object_names, name) : NULL;
    if (name && !namesakes)
        return unknown_object(stage, name);
    const cq_link *newest = namesakes ? namesakes->newest : NULL;
    return newest ? ((const cq_object_state *)newest->item)->self : cq_gone_object(stage);
}

void cq_warn_if_unknown(cq_object object, cq_source source, const char *user)
{
    if (!object.stage || object.generation || !object.slot)
        return;
    const cq_entry *entry = cq_chain_at(&object.stage->unknown_names.entries, object.slot - 1);
    if (entry)
        cq_stage_warn(object.stage, source,
                      "%s: no object had the name \"%s\" when cq_object_find looked for it", user,
                      entry->name);
}
