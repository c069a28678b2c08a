/* The model as a whole: starting afresh, and cutting bytes into records. */
#include "model.h"

#include <math.h>
#include <string.h>

void model_restart(model *known)
{
    tree_clear(&known->tree);
    past_clear(&known->past);
    known->stream = (inspector_stream){0};
    known->tick = -1;
    known->last_ended = known->hit = 0;
    known->watch_count = known->watches_arriving = known->partial_length = 0;
    known->greeted = false;
    known->failure[0] = '\0';
}

const char *model_read(model *known, const char *bytes, size_t size)
{
    while (size && !*known->failure) {
        const char *newline = memchr(bytes, '\n', size);
        size_t length = newline ? (size_t)(newline - bytes) : size;
        if (length >= sizeof known->partial - known->partial_length) {
            snprintf(known->failure, sizeof known->failure, "it sent a line of over %d bytes",
                     LONGEST_RECORD - 1);
            break;
        }
        memcpy(known->partial + known->partial_length, bytes, length);
        known->partial_length += length;
        if (!newline)
            break;

        known->partial[known->partial_length] = '\0';
        known->partial_length = 0;
        model_apply(known, known->partial);
        bytes += length + 1;
        size -= length + 1;
    }
    return *known->failure ? known->failure : NULL;
}

int64_t tick_at(double time)
{
    int64_t tick = (int64_t)ceil(time * TICKS_A_SECOND - 1e-6);
    return tick > 1 ? tick : 1;
}
