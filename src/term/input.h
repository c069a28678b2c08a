/* What comes from a terminal: keys, pasted text, the mouse, and news of the terminal itself. */
#ifndef CUELINE_TERM_INPUT_H
#define CUELINE_TERM_INPUT_H

/* The bytes that are kept of a paste. The rest is dropped. */
enum { TERM_LONGEST_PASTE = 16 * 1024 };

typedef enum {
    TERM_KEY,      /* `key` is a code point or a CQ_KEY_; Ctrl with a letter is 1 to 26 */
    TERM_PASTED,   /* `text` is one whole paste: text, never a command */
    TERM_MOUSE,    /* `mouse` happened at the cell `x`, `y` */
    TERM_RESIZED,  /* term_canvas is blank, and may have a new size; also after Ctrl-Z */
    TERM_READABLE, /* the caller's descriptor `fd` can be read, or has closed */
    TERM_DRAINED,  /* a frame that term_ready refused may now be drawn */
    TERM_TIMEOUT,  /* the deadline came */
    TERM_QUIT      /* Ctrl-C, a signal that asks to end, or a hang-up; every later wait says so */
} term_event_type;

/* Of the left button and the wheel. */
typedef enum {
    TERM_PRESS,
    TERM_DRAG,
    TERM_RELEASE,
    TERM_WHEEL_UP,
    TERM_WHEEL_DOWN,
    TERM_HOVER /* the pointer moved with no button down */
} term_mouse_action;

typedef struct {
    term_event_type type;
    int key;
    const char *text; /* printable UTF-8, never empty; lasts until the next term_wait */
    term_mouse_action mouse;
    int x, y;
    int fd;
} term_event;

#endif
