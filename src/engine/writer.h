/* Text for errors and descriptions: bounded, the same in any locale, and safe to print. */
#ifndef CUELINE_ENGINE_WRITER_H
#define CUELINE_ENGINE_WRITER_H

#include <stddef.h>

typedef struct {
    char *text;
    size_t size;
    size_t length; /* of all that was written, whether or not it fitted */
} cq_writer;

cq_writer cq_writer_on(char *text, size_t size);

/* Knows %s (anybody's text, or NULL: controls and bad UTF-8 become '?'), %g, %d, %lld and %llu. */
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void cq_write(cq_writer *writer, const char *format, ...);

/* Fills an array, such as a description's. */
#define CQ_WRITE_INTO(array, ...)                                                                  \
    do {                                                                                           \
        cq_writer into = cq_writer_on(array, sizeof(array));                                       \
        cq_write(&into, __VA_ARGS__);                                                              \
    } while (0)

#endif
