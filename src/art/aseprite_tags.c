/* Aseprite's tags, as poses. */
#include "aseprite.h"

/* The bits of a tag's direction. */
enum { REVERSE = 1, PING_PONG = 2 };

typedef struct {
    const cq_art_file *file;
    const int *milliseconds; /* of each frame */
} tagged_file;

/* Going back and forth shows each end once, and each way counts as one of the `times`. */
static bool add_pose(const tagged_file *in, cq_art *art, cq_span name, long from, long to,
                     uint32_t direction, uint32_t times)
{
    size_t count = (size_t)(to - from + 1);
    bool turns = (direction & PING_PONG) && count > 1;
    size_t steps = turns ? 2 * count - 2 : count;
    cq_art_pose *pose = cq_art_add_pose(in->file, art, (const char *)name.bytes, name.left, steps);
    for (size_t i = 0; pose && i < steps; i++) {
        long along = (long)(i < count ? i : steps - i);
        long frame = direction & REVERSE ? to - along : from + along;
        pose->steps[pose->step_count++] = (cq_art_step){(int)frame, in->milliseconds[frame]};
    }
    if (pose && times)
        pose->length = turns ? (uint64_t)times * (count - 1) + 1 : (uint64_t)times * count;
    return pose != NULL;
}

/* Aseprite keeps a tag that reaches past the last frame, so that is no damage. */
bool cq_ase_read_tags(const cq_art_file *file, cq_span tags, const int *milliseconds,
                      long frame_count, cq_art *art)
{
    const tagged_file *in = &(tagged_file){file, milliseconds};
    long last = frame_count - 1;
    uint32_t count = cq_span_number(&tags, 2);
    cq_span_take(&tags, 8);
    for (; count; count--) {
        long from = (long)cq_span_number(&tags, 2);
        long to = (long)cq_span_number(&tags, 2);
        uint32_t direction = cq_span_number(&tags, 1);
        uint32_t times = cq_span_number(&tags, 2);
        cq_span_take(&tags, 10);
        cq_span name = cq_span_string(&tags);
        if (tags.is_short)
            return cq_art_file_fail(file, 0, "is damaged: its tags end early");
        to = to < last ? to : last;
        if (name.left && from <= to && !add_pose(in, art, name, from, to, direction, times))
            return false;
    }
    return art->pose_count ||
           add_pose(in, art, (cq_span){.bytes = (const uint8_t *)""}, 0, last, 0, 0);
}
