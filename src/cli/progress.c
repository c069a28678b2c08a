/* One line on standard error that shows long work going on, if that is a terminal. */
#include "progress.h"

#include "../runner/runner.h"

#include <stdio.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 200, MILLISECONDS_A_LINE = 100 };

void progress_show(progress *self, const char *format, ...)
{
    int64_t now = monotonic_milliseconds();
    if (self->next_at == 0)
        self->next_at = isatty(STDERR_FILENO) ? now + QUIET_MILLISECONDS : NEVER;
    if (now < self->next_at)
        return;
    self->next_at = now + MILLISECONDS_A_LINE;
    buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprint(&text, format, values);
    va_end(values);
    self->width = fprintf(stderr, "\r%-*s", self->width, buffer_text(&text)) - 1;
    buffer_release(&text);
}

void progress_hide(progress *self)
{
    if (self->width > 0)
        (void)fprintf(stderr, "\r%*s\r", self->width, "");
    self->width = 0;
}
