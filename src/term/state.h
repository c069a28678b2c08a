/* The terminal's state, shared by its output half (term.c) and its input half (wait.c). */
#ifndef CUELINE_TERM_STATE_H
#define CUELINE_TERM_STATE_H

#include "backlog.h"
#include "keys.h"
#include "screen.h"
#include "term.h"

struct terminal {
    term_screen *screen;
    cq_grid canvas;
    char enter[SCREEN_SEQUENCE_SIZE], leave[SCREEN_SEQUENCE_SIZE];
    bool ansi, mouse;
    int signals;
    bool quit, gone;

    struct {
        char *bytes;
        size_t written, length, capacity;
    } output;
    backlog link;
    bool held_back; /* a TERM_DRAINED is owed */

    struct {
        unsigned char bytes[4096];
        size_t used, length;
        double time;
    } input;
    key_decoder keys;
};

static inline bool term_writing(const terminal *term)
{
    return term->output.written < term->output.length;
}

void term_flush(terminal *term);
bool term_take_over(terminal *term);
void term_give_back(terminal *term);

/* Fits the canvas to the window, blank; the next frame repaints all. */
bool term_fit(terminal *term);

/* Reads input until the answers still on their way have come. */
void term_settle(terminal *term);

#endif
