/* Fails each allocation of the readers in turn. */
#include "../support/allocator.h"
#include "gzip.h"
#include "samples.h"

static const char *const sources[] = {"a.txt", "a.xp", "tiny", "smblock", "mono9"};

static bool make_art(const char *source, cq_grid *art, cq_art_error *error)
{
    if (strchr(source, '.'))
        return load_first_frame(art, source, error);
    cq_font *font = cq_font_open(source, NULL, error);
    bool set = font && cq_font_render(font, "ab\nc", art, error);
    cq_font_free(font);
    return set;
}

TEST_EACH(a_failed_allocation_is_an_error, COUNT(sources))
{
    static const char layer[] = "\1\0\0\0\1\0\0\0\1\0\0\0x\0\0\0rgbrgb";
    size_t size = sizeof layer - 1;
    unsigned char *packed = gzip(layer, &size, Z_BEST_SPEED);
    enter_scratch_folder();
    write_bytes("a.xp", packed, size);
    write_file("a.txt", "text");
    free(packed);

    for (long failing = 1;; failing++) {
        cq_grid art = {0};
        cq_art_error error;
        allocator_fail(failing - 1, false);
        bool made = make_art(sources[_i], &art, &error);
        bool failed = allocator.calls >= failing;
        allocator_fail(-1, false);
        cq_grid_release(&art);
        ck_assert(made != failed && (failed || failing > 3));
        if (made)
            break;
        assert_contains(error.text, ": out of memory");
    }
}
END_TEST
