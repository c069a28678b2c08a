/* Numbers strings of bytes from 0, in the order in which they are first added. */
#ifndef CUELINE_CHECK_NAMES_H
#define CUELINE_CHECK_NAMES_H

#include "../base/buffer.h"

#include <stdint.h>

#define NO_NAME UINT32_MAX

/* Zero is an empty table. */
typedef struct {
    buffer bytes;
    size_t *ends, ends_capacity;
    uint32_t *slots, slot_count, count;
} name_table;

/* Both return its number; or NO_NAME if it is not there, or memory ran out. */
uint32_t names_find(const name_table *self, const void *bytes, size_t size);
uint32_t names_add(name_table *self, const void *bytes, size_t size);

/* The bytes last until the next addition, and are not aligned. `size` may be NULL. */
const char *names_get(const name_table *self, uint32_t number, size_t *size);

size_t names_memory(const name_table *self);
void names_release(name_table *self);

#endif
