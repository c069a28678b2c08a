/* Pools, lists, text buffers and tables. */
#include "memory.h"

#include <stdlib.h>
#include <string.h>

/* ---- Pools ---- */

enum { FIRST_CHUNK = 1000, LARGEST_CHUNK = 64000 };

typedef union {
    void *pointer;
    uint64_t number;
} unit;

struct cq_yarn_chunk {
    struct cq_yarn_chunk *older;
    size_t size;
    unit units[];
};

void *cq_yarn_allocate(cq_yarn_pool *pool, size_t size)
{
    size = (size + sizeof(unit) - 1) / sizeof(unit) * sizeof(unit);
    if (!pool->chunk || size > pool->left) {
        size_t room = pool->bytes < LARGEST_CHUNK ? pool->bytes + FIRST_CHUNK : LARGEST_CHUNK;
        room = size > room ? size : room;
        struct cq_yarn_chunk *chunk = malloc(sizeof *chunk + room);
        if (!chunk) {
            pool->failed = true;
            return NULL;
        }
        chunk->older = pool->chunk;
        chunk->size = pool->left = room;
        pool->chunk = chunk;
    }
    void *block = (char *)pool->chunk->units + (pool->chunk->size - pool->left);
    pool->left -= size;
    pool->bytes += size;
    return block;
}

void *cq_yarn_duplicate(cq_yarn_pool *pool, const void *block, size_t size)
{
    void *copy = cq_yarn_allocate(pool, size);
    return copy && size ? memcpy(copy, block, size) : copy;
}

const char *cq_yarn_copy(cq_yarn_pool *pool, const char *text, size_t length)
{
    char *copy = cq_yarn_allocate(pool, length + 1);
    if (!copy)
        return "";
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

void cq_yarn_pool_clear(cq_yarn_pool *pool)
{
    struct cq_yarn_chunk *kept = pool->chunk;
    if (kept && kept->older) {
        cq_yarn_pool_release(&(cq_yarn_pool){.chunk = kept->older});
        kept->older = NULL;
    }
    *pool = (cq_yarn_pool){.chunk = kept, .left = kept ? kept->size : 0};
}

void cq_yarn_pool_release(cq_yarn_pool *pool)
{
    while (pool->chunk) {
        struct cq_yarn_chunk *older = pool->chunk->older;
        free(pool->chunk);
        pool->chunk = older;
    }
    *pool = (cq_yarn_pool){0};
}

/* ---- Lists and buffers ---- */

void *cq_yarn_grow(void *items, uint32_t *capacity, size_t item_size, bool *failed)
{
    size_t wanted = *capacity ? (size_t)*capacity * 2 : 8;
    bool fits = *capacity <= UINT32_MAX / 4 && wanted <= SIZE_MAX / item_size;
    void *grown = fits ? realloc(items, wanted * item_size) : NULL;
    if (!grown) {
        *failed = true;
        return items;
    }
    *capacity = (uint32_t)wanted;
    return grown;
}

void cq_yarn_append(cq_yarn_buffer *buffer, const char *bytes, size_t length)
{
    if (length >= buffer->capacity - buffer->length) {
        size_t wanted = (buffer->length + length) * 2 + 256;
        char *grown = wanted > buffer->length + length ? realloc(buffer->bytes, wanted) : NULL;
        if (!grown) {
            buffer->failed = true;
            return;
        }
        buffer->bytes = grown;
        buffer->capacity = wanted;
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
}

void cq_yarn_append_text(cq_yarn_buffer *buffer, const char *text)
{
    cq_yarn_append(buffer, text, strlen(text));
}

const char *cq_yarn_buffer_text(cq_yarn_buffer *buffer)
{
    if (!buffer->bytes)
        return "";
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes;
}

/* ---- Tables ---- */

struct cq_yarn_entry {
    const char *name; /* NULL if the entry is free */
    uint32_t hash, scope, number;
};

/* FNV-1a. Saves hold names made from it, so it must never change. */
uint32_t cq_yarn_hash(uint32_t seed, const char *text, size_t length)
{
    uint32_t hash = 2166136261U ^ seed;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash;
}

static uint32_t first_slot(const cq_yarn_table *table, uint32_t hash)
{
    return (uint32_t)((uint64_t)(hash * 2654435769U) * table->capacity >> 32);
}

/* The name's entry, or the free one where it belongs. */
static struct cq_yarn_entry *find_entry(const cq_yarn_table *table, uint32_t hash, uint32_t scope,
                                        const char *name, size_t length)
{
    for (uint32_t slot = first_slot(table, hash);; slot++) {
        struct cq_yarn_entry *entry = &table->entries[slot & (table->capacity - 1)];
        if (!entry->name || (entry->hash == hash && entry->scope == scope &&
                             strncmp(entry->name, name, length) == 0 && !entry->name[length]))
            return entry;
    }
}

uint32_t cq_yarn_look_up(const cq_yarn_table *table, uint32_t scope, const char *name,
                         size_t length)
{
    if (!table->count)
        return CQ_YARN_NONE;
    const struct cq_yarn_entry *entry =
        find_entry(table, cq_yarn_hash(scope, name, length), scope, name, length);
    return entry->name ? entry->number : CQ_YARN_NONE;
}

static bool enlarge(cq_yarn_table *table)
{
    cq_yarn_table larger = {.count = table->count,
                            .capacity = table->capacity ? table->capacity * 2 : 16};
    larger.entries = calloc(larger.capacity, sizeof *larger.entries);
    if (!larger.entries)
        return false;
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (!table->entries[i].name)
            continue;
        uint32_t slot = first_slot(&larger, table->entries[i].hash);
        while (larger.entries[slot].name)
            slot = (slot + 1) & (larger.capacity - 1);
        larger.entries[slot] = table->entries[i];
    }
    free(table->entries);
    *table = larger;
    return true;
}

void cq_yarn_enter(cq_yarn_table *table, uint32_t scope, const char *name, uint32_t number,
                   bool *failed)
{
    if (table->count >= table->capacity / 4 * 3 && !enlarge(table)) {
        *failed = true;
        return;
    }
    size_t length = strlen(name);
    uint32_t hash = cq_yarn_hash(scope, name, length);
    struct cq_yarn_entry *entry = find_entry(table, hash, scope, name, length);
    table->count += !entry->name;
    *entry = (struct cq_yarn_entry){name, hash, scope, number};
}

uint32_t cq_yarn_count_use(cq_yarn_table *table, uint32_t scope, const char *name, bool *failed)
{
    uint32_t before = cq_yarn_look_up(table, scope, name, strlen(name));
    uint32_t count = before == CQ_YARN_NONE ? 1 : before + 1;
    cq_yarn_enter(table, scope, name, count, failed);
    return count;
}
