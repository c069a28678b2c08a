/* Fuzzes the readers of art with frames: Aseprite's files, and sprite sheets. */
#include "../../src/art/frames.h"
#include "valid_art.h"

static bool open_picture(void *data, const char *name, cq_art_file *file)
{
    static const char picture[] = "ab日本/(\n\n  cd";
    (void)data;
    (void)name;
    file->may_stand_in = true;
    return cq_art_file_borrow(file, picture, strlen(picture));
}

static void require_valid_poses(const cq_art *art)
{
    for (const cq_art_pose *pose = art->poses; pose && pose < art->poses + art->pose_count;
         pose++) {
        REQUIRE(pose->name && pose->step_count > 0);
        for (const cq_art_step *step = pose->steps; step < pose->steps + pose->step_count; step++)
            REQUIRE(step->frame >= 0 && step->frame < art->frame_count && step->milliseconds > 0);
    }
}

static void try_frames(const char *name, const uint8_t *data, size_t size)
{
    cq_art art = {0};
    cq_art_error error;
    cq_art_file file = {.name = name, .error = &error};
    bool read =
        cq_art_file_borrow(&file, data, size) && cq_art_read(&art, &file, open_picture, NULL);
    cq_art_file_release(&file);
    require_valid_poses(&art);
    cq_grid mirrored;
    if (read && cq_art_mirror(&art, &mirrored))
        require_valid_art(true, &mirrored, &error);
    require_valid_art(read, &art.grid, &error);
    cq_art_release(&art);
}

/* A large canvas that is within the limits takes long, and reaches no further code. */
static bool is_slow(const uint8_t *data, size_t size)
{
    uint64_t pixels = 1;
    for (size_t at = 6; at <= 10 && size >= 12; at += 2)
        pixels *= cq_little_endian(data + at, 2);
    return pixels > 10000 && pixels <= 2ULL * CQ_ART_MAX_FRAME_CELLS;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!is_slow(data, size))
        try_frames("fuzz.aseprite", data, size);
    try_frames("fuzz.sheet", data, size);
    return 0;
}
