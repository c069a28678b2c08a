/* Records as lines of tab-separated fields: written into a bounded buffer, and read. */
#ifndef CUELINE_REMOTE_WIRE_H
#define CUELINE_REMOTE_WIRE_H

#include "feed.h"

#include <signal.h>

enum { CQ_WIRE_VERSION = 1 };

/* Longer text is cut. No record has more than three texts, so none outgrows CQ_WIRE_RECORD. */
enum { CQ_WIRE_TEXT = 1024, CQ_WIRE_RECORD = 4096 };

typedef struct {
    char *bytes;
    size_t capacity;
    volatile size_t used; /* whole records only, for the sake of a crash handler */
    char *cursor;         /* in the record being written */
    volatile sig_atomic_t flushing;
    cq_feed_sink *sink;
    void *sink_data;
} cq_wire;

/* False, with nothing written, if there is no room even after a flush. */
bool cq_wire_begin(cq_wire *wire, const char *verb);
void cq_wire_number(cq_wire *wire, uint64_t number);
void cq_wire_text(cq_wire *wire, const char *text);

/* In billionths; an empty field if the amount is negative or not a number. */
void cq_wire_amount(cq_wire *wire, double amount);
void cq_wire_end(cq_wire *wire);
void cq_wire_flush(cq_wire *wire);

/* Whether `field` is what cq_wire_text makes of the first `longest` bytes of `text`. */
bool cq_wire_equals(const char *field, const char *text, size_t longest);

/* Cuts the next field off a line; "" once there are no more. */
char *cq_wire_field(char **line);

#endif
