/* Text that grows, and lists of strings. Both remember a failed allocation, to be tested once. */
#ifndef CUELINE_SCRIPT_BUFFER_H
#define CUELINE_SCRIPT_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __GNUC__
#define CQ_FORMAT(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define CQ_FORMAT(index)
#endif

#define CQ_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    char *text;
    size_t length, capacity;
    bool failed;
} cq_buffer;

/* Lengthens the text, and returns the new bytes to fill in; NULL if memory ran out. */
char *cq_buffer_extend(cq_buffer *buffer, size_t length);
void cq_buffer_add(cq_buffer *buffer, const char *bytes, size_t length);
CQ_FORMAT(2) void cq_buffer_print(cq_buffer *buffer, const char *format, ...);

/* Empties the buffer and returns its text, which the caller frees; NULL if memory ran out. */
char *cq_buffer_take(cq_buffer *buffer);

/* NULL if memory ran out. */
char *cq_duplicate(const char *text);

typedef struct {
    char **items; /* ends with NULL, unless there are none */
    size_t count, capacity;
    bool failed;
} cq_strings;

/* Takes `text`, which is NULL if memory ran out. Returns it, or NULL. */
char *cq_strings_take(cq_strings *strings, char *text);
bool cq_strings_has(const cq_strings *strings, const char *text);

/* By their bytes, and without repeats. */
void cq_strings_sort(cq_strings *strings);
void cq_strings_release(cq_strings *strings);

#endif
