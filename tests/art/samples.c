/* Reads art that a test has made, and says what came of it. */
#include "samples.h"

#include <stdlib.h>

static cq_grid art;
static cq_art_error error;

const cq_grid *art_from(const char *name, const void *bytes, size_t size)
{
    cq_grid_release(&art);
    ck_assert_msg(decode_first_frame(&art, name, bytes, size, &error), "%s", error.text);
    return &art;
}

const cq_art *frames_from(const char *name, const void *bytes, size_t size)
{
    static cq_art frames;
    cq_art_release(&frames);
    cq_art_file file = {.name = name, .error = &error};
    ck_assert_msg(cq_art_file_borrow(&file, bytes, size) &&
                      cq_art_read(&frames, &file, open_picture_on_disk, NULL),
                  "%s", error.text);
    cq_art_file_release(&file);
    return &frames;
}

const char *poses_of(const cq_art *frames)
{
    const char *text = "";
    for (const cq_art_pose *pose = frames->poses; pose < frames->poses + frames->pose_count;
         pose++) {
        text = format_text("%s%s:", text, pose->name);
        for (size_t i = 0; i < pose->step_count; i++)
            text = format_text("%s %d/%d", text, pose->steps[i].frame, pose->steps[i].milliseconds);
        text = pose->length ? format_text("%s stops after %d\n", text, (int)pose->length)
                            : format_text("%s\n", text);
    }
    return text;
}

const char *refusal_of(const char *name, const void *bytes, size_t size)
{
    cq_grid_release(&art);
    ck_assert_msg(!decode_first_frame(&art, name, bytes, size, &error), "%zu bytes were read",
                  size);
    ck_assert_ptr_null(art.cells);
    return error.text;
}

const char *banner_in(cq_font *font, const char *text)
{
    ck_assert_ptr_nonnull(font);
    cq_grid_release(&art);
    ck_assert_msg(cq_font_render(font, text, &art, &error), "%s", error.text);
    cq_font_free(font);
    return rows_of(&art);
}

const char *repeated(const char *piece, size_t times)
{
    static char *text;
    free(text);
    char *end = text = calloc(strlen(piece) * times + 1, 1);
    ck_assert_ptr_nonnull(text);
    while (times--)
        end = stpcpy(end, piece);
    return text;
}
