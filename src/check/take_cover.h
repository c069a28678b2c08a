/* A small set of takes that between them show every line. */
#ifndef CUELINE_CHECK_TAKE_COVER_H
#define CUELINE_CHECK_TAKE_COVER_H

#include "names.h"

/* Zero is an empty set. */
typedef struct {
    name_table lines;
    struct offered_take *takes;
    size_t count, capacity;
    bool *is_picked; /* for each line: a picked take shows it */
    bool failed;
} take_cover;

/* Offers a take that ends well. `lines` has a number for each line that it shows, of the caller's
 * choosing, such as a hash. One that shows no new line is dropped, unless it is the first. */
void take_cover_offer(take_cover *self, const buffer *take, const uint64_t *lines, size_t count);

/* After the last offer: the take that shows most lines that no picked take does, or NULL. */
const char *take_cover_pick(take_cover *self);
void take_cover_release(take_cover *self);

#endif
