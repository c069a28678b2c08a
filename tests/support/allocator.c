/* The linker sends the allocator's calls here. */
#include "allocator.h"

#include <stddef.h>
#include <string.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

volatile struct allocator allocator;

static volatile long failing = -1;
static volatile bool failing_on;

void allocator_fail(long number, bool and_the_rest)
{
    allocator.calls = allocator.live = 0;
    failing = number;
    failing_on = and_the_rest && number >= 0;
}

static bool is_granted(void)
{
    long number = allocator.calls++;
    return failing_on ? number < failing : number != failing;
}

/* The linker also wraps what shared libraries refer to, and refuses to if these are hidden. */
#pragma GCC visibility push(default)

void *__wrap_realloc(void *memory, size_t size)
{
    void *moved = is_granted() ? __real_realloc(memory, size) : NULL;
    allocator.live += moved && !memory;
    return moved;
}

void *__wrap_malloc(size_t size)
{
    void *memory = is_granted() ? __real_malloc(size) : NULL;
    allocator.live += memory != NULL;
    return memory;
}

void *__wrap_calloc(size_t count, size_t size)
{
    void *memory = is_granted() ? __real_calloc(count, size) : NULL;
    allocator.live += memory != NULL;
    return memory;
}

char *__wrap_strdup(const char *text)
{
    char *copy = __wrap_malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void __wrap_free(void *memory)
{
    allocator.live -= memory != NULL;
    __real_free(memory);
}

#pragma GCC visibility pop
