/* One line on standard error that shows long work going on, if that is a terminal. */
#ifndef CUELINE_CLI_PROGRESS_H
#define CUELINE_CLI_PROGRESS_H

/* Zero before use. */
typedef struct {
    double next_at;
    int width; /* of what is on show */
} progress;

/* Short work shows nothing. The text must be plain ASCII. */
__attribute__((format(printf, 2, 3))) void progress_show(progress *self, const char *format, ...);
void progress_hide(progress *self);

#endif
