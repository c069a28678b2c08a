/* Bytes from a terminal, decoded into keys, pasted text and mouse actions. */
#ifndef CUELINE_TERM_KEYS_H
#define CUELINE_TERM_KEYS_H

#include "input.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    KEYS_GROUND,
    KEYS_UTF8,
    KEYS_ESCAPE,
    KEYS_INTERMEDIATE,
    KEYS_CSI,
    KEYS_SS3,
    KEYS_LINUX_FUNCTION,
    KEYS_OLD_MOUSE,
    KEYS_STRING,
    KEYS_STRING_ESCAPE
} keys_state;

/* Starts zeroed. */
typedef struct {
    keys_state state;
    char bytes[32]; /* the sequence so far; `length` goes on counting when it is full */
    size_t length;
    bool after_escape; /* an ESC came just before it: the Alt key, or else the Esc key */

    bool pasting, paste_is_full;
    char paste[TERM_LONGEST_PASTE + 1];
    size_t paste_length;
} key_decoder;

typedef enum {
    KEYS_NOTHING,
    KEYS_EVENT,
    KEYS_EVENT_BEFORE, /* an event that this byte only revealed: feed the byte again */
    KEYS_ANSWER        /* the terminal's answer to a status query */
} keys_result;

keys_result keys_feed(key_decoder *keys, unsigned char byte, term_event *event);

/* Seconds of silence after which keys_expire is due; INFINITY if nothing is half read. */
double keys_timeout(const key_decoder *keys);

/* Gives up on what is half read. True if that makes an event: the Esc key, or a paste whose end
 * never came. Two presses of Esc take two calls. */
bool keys_expire(key_decoder *keys, term_event *event);

#endif
