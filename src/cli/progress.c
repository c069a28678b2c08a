/* One line on standard error that shows long work going on, if that is a terminal. */
#include "progress.h"

#include "../base/buffer.h"
#include "../base/clock.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static const double quiet_seconds = 0.2, seconds_a_line = 0.1;

void progress_show(progress *self, const char *format, ...)
{
    double now = clock_seconds();
    if (self->next_at == 0)
        self->next_at = isatty(STDERR_FILENO) ? now + quiet_seconds : INFINITY;
    if (now < self->next_at)
        return;
    self->next_at = now + seconds_a_line;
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
