/* A hash table of names that keeps their order. */
#include "table.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* FNV-1a, with its high bits folded into the low ones that pick the bucket. */
static cq_entry **bucket_of(const cq_table *table, const char *name)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *name; name++)
        hash = (hash ^ (unsigned char)*name) * 0x100000001B3U;
    return &table->buckets[(hash ^ hash >> 32) & (table->bucket_count - 1)];
}

cq_entry *cq_table_find(const cq_table *table, const char *name)
{
    cq_entry *entry = name && table->buckets ? *bucket_of(table, name) : NULL;
    while (entry && strcmp(entry->name, name) != 0)
        entry = entry->next_in_bucket;
    return entry;
}

void *cq_table_get(const cq_table *table, const char *name)
{
    const cq_entry *entry = cq_table_find(table, name);
    return entry ? entry->value : NULL;
}

static void put_in_bucket(cq_table *table, cq_entry *entry)
{
    cq_entry **bucket = bucket_of(table, entry->name);
    entry->next_in_bucket = *bucket;
    *bucket = entry;
}

static bool grow(cq_table *table)
{
    size_t count = table->bucket_count ? 2 * table->bucket_count : 16;
    cq_entry **buckets = calloc(count, sizeof(cq_entry *));
    if (!buckets)
        return false;
    free(table->buckets);
    table->buckets = buckets;
    table->bucket_count = count;
    for (const cq_link *link = table->entries.oldest; link; link = link->newer)
        put_in_bucket(table, link->item);
    return true;
}

cq_entry *cq_table_add(cq_table *table, const char *name)
{
    cq_entry *entry = cq_table_find(table, name);
    if (entry || (table->entries.count == table->bucket_count && !grow(table)))
        return entry;
    size_t name_size = strlen(name) + 1;
    entry = malloc(sizeof *entry + name_size);
    if (!entry)
        return NULL;
    entry->value = NULL;
    memcpy(entry->name, name, name_size);
    cq_chain_append(&table->entries, &entry->link, entry);
    put_in_bucket(table, entry);
    return entry;
}

void cq_table_remove(cq_table *table, cq_entry *entry)
{
    cq_entry **place = bucket_of(table, entry->name);
    while (*place != entry)
        place = &(*place)->next_in_bucket;
    *place = entry->next_in_bucket;
    cq_chain_remove(&table->entries, &entry->link);
    free(entry);
}

void cq_table_release(cq_table *table, void (*free_value)(void *))
{
    for (cq_link *link = table->entries.oldest; link;) {
        cq_entry *entry = link->item;
        link = link->newer;
        if (free_value)
            free_value(entry->value);
        free(entry);
    }
    free(table->buckets);
    *table = (cq_table){0};
}
