/* Finding tasks and shared strings by hash. */
#include "index.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_BUCKETS = 256, SHARED_SLOTS = MOST_SHARED_STRINGS * 2 };

uint64_t hash_mix(uint64_t hash, uint64_t more)
{
    hash = (hash ^ hash >> 29 ^ more) * 0xBF58476D1CE4E5B9U;
    return (hash ^ hash >> 32) + 1;
}

uint64_t hash_text(const char *text)
{
    size_t length = strlen(text);
    uint64_t hash = length;
    for (size_t at = 0; at < length; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (length - at >= sizeof word)
            memcpy(&word, text + at, sizeof word);
        else
            for (size_t i = at; i < length; i++)
                word = word << 8 | (unsigned char)text[i];
        hash = hash_mix(hash, word);
    }
    return hash;
}

/* Salted with an address, so that a host cannot choose ids that all share a bucket. */
static task **bucket_of(const task_tree *tree, task_index index, uint64_t handle)
{
    uint64_t hash = hash_mix(hash_mix((uintptr_t)tree, handle), 0);
    return &tree->buckets[index][hash & (tree->bucket_count - 1)];
}

task *tree_find(const task_tree *tree, task_index index, uint64_t handle)
{
    task *found = tree->bucket_count ? *bucket_of(tree, index, handle) : NULL;
    while (found && found->handles[index] != handle)
        found = found->chains[index];
    return found;
}

static void chain(task_tree *tree, task *added)
{
    for (task_index index = BY_ID; index < TASK_INDEXES; index++) {
        task **bucket = bucket_of(tree, index, added->handles[index]);
        added->chains[index] = *bucket;
        *bucket = added;
    }
}

static bool grow(task_tree *tree)
{
    size_t count = tree->bucket_count ? tree->bucket_count * 4 : LEAST_BUCKETS;
    task **buckets = calloc(count * TASK_INDEXES, sizeof(task *));
    if (!buckets)
        return false;
    free(tree->buckets[BY_ID]);
    tree->buckets[BY_ID] = buckets;
    tree->buckets[BY_KEY] = buckets + count;
    tree->bucket_count = count;
    for (task *each = tree->root->first_child; each; each = task_following(each, NULL))
        chain(tree, each);
    return true;
}

bool index_insert(task_tree *tree, task *added)
{
    if (tree->count >= tree->bucket_count && !grow(tree))
        return false;
    chain(tree, added);
    tree->count++;
    return true;
}

void index_remove(task_tree *tree, const task *removed)
{
    for (task_index index = BY_ID; index < TASK_INDEXES; index++) {
        task **link = bucket_of(tree, index, removed->handles[index]);
        while (*link != removed)
            link = &(*link)->chains[index];
        *link = removed->chains[index];
    }
    tree->count--;
}

const char *index_share(task_tree *tree, const char *text)
{
    size_t slot = hash_text(text) % SHARED_SLOTS;
    while (tree->shared[slot] && strcmp(tree->shared[slot], text) != 0)
        slot = (slot + 1) % SHARED_SLOTS;
    if (!tree->shared[slot] && tree->shared_count < MOST_SHARED_STRINGS) {
        tree->shared[slot] = strdup(text);
        tree->shared_count++;
    }
    return tree->shared[slot] ? tree->shared[slot] : "?";
}

void index_clear(task_tree *tree)
{
    for (size_t slot = 0; slot < SHARED_SLOTS; slot++)
        free(tree->shared[slot]);
    memset(tree->shared, 0, sizeof tree->shared);
    free(tree->buckets[BY_ID]);
    tree->buckets[BY_ID] = tree->buckets[BY_KEY] = NULL;
    tree->shared_count = tree->bucket_count = 0;
}
