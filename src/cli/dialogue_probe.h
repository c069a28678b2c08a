/* A probe that brings each line, menu and question to the parent as it opens. */
#ifndef CUELINE_CLI_DIALOGUE_PROBE_H
#define CUELINE_CLI_DIALOGUE_PROBE_H

#include "../export/transcript.h"
#include "../runner/probe.h"
#include "../take/input.h"

/* Whole, unpaged and without markup. It lasts only for the call. */
typedef struct {
    dialogue_type type;
    bool takes_keys; /* false for a timed line */
    const char *speaker, *text;
    double seconds; /* a menu's time limit, or 0 */
    const transcript_option *options;
    size_t option_count;
} heard_dialogue;

typedef struct {
    void (*hear)(const heard_dialogue *dialogue, void *data);
    void *data;
} dialogue_listener;

/* Borrows the listener. A rewind reports everything again. */
probe dialogue_probe(dialogue_listener *listener);

#endif
