/* Input from the terminal, read a block at a time and handed out an event at a time. */
#ifndef CUELINE_TERM_READER_H
#define CUELINE_TERM_READER_H

#include "flow.h"
#include "keys.h"

/* Starts zeroed. */
typedef struct {
    unsigned char bytes[4096];
    size_t used, length;
    double read_at;
    bool closed; /* the terminal has hung up */
    key_decoder keys;
} term_reader;

/* Call when standard input is readable and reader_next has no more. */
void reader_read(term_reader *reader, double now);

/* False once the block is used up. Answers to status queries go to `link`. */
bool reader_next(term_reader *reader, flow *link, term_event *event);

/* When a half-read sequence will be given up; INFINITY if there is none. */
double reader_expires_at(const term_reader *reader);

/* True if that time has come, and giving up makes an event. */
bool reader_expire(term_reader *reader, double now, term_event *event);

#endif
