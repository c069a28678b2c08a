/* PNG, through libpng: any colour type and depth, as 8-bit RGBA. */
#include "frames.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const cq_art_file *file;
    size_t used;
} input;

bool cq_art_is_png(const cq_art_file *file)
{
    return cq_art_file_starts_with(file, "\x89PNG") ||
           (!file->may_stand_in && cq_art_file_has_extension(file, "png"));
}

static void on_error(png_structp png, png_const_charp cause)
{
    const input *in = png_get_error_ptr(png);
    cq_art_file_fail(in->file, 0, "is damaged: %s", cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause)
{
    (void)png;
    (void)cause;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    input *in = png_get_io_ptr(png);
    if (count > in->file->size - in->used) {
        cq_art_file_fail(in->file, 0, "is cut short: the image ends early");
        png_longjmp(png, 1);
    }
    memcpy(bytes, in->file->bytes + in->used, count);
    in->used += count;
}

/* Gamma and colour profiles are passed over, so that every libpng gives the same colours. */
static bool read_pixels(png_structp png, png_infop info, const cq_art_file *file, cq_image *image)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours give the better message */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    image->width = image->stride = (long)png_get_image_width(png, info);
    image->height = (long)png_get_image_height(png, info);
    if (!cq_image_check_size(file, image->width, image->height))
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    if (!(image->pixels = calloc((size_t)(image->width * image->height), 4)))
        return cq_art_file_out_of_memory(file);
    for (int pass = 0; pass < passes; pass++)
        for (long y = 0; y < image->height; y++)
            png_read_row(png, cq_image_at(image, 0, y), NULL);
    png_read_end(png, NULL);
    return true;
}

/* By itself, so that no variable changes between setjmp and longjmp. */
static bool try_to_read(png_structp png, png_infop info, const cq_art_file *file, cq_image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, file, image);
}

bool cq_art_read_png(const cq_art_file *file, cq_image *image)
{
    *image = (cq_image){0};
    if (file->size >= 4 && !cq_art_file_starts_with(file, "\x89PNG"))
        return cq_art_file_fail(file, 0, "is not a PNG file, whatever its name says");
    input in = {.file = file};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &in, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info)
        png_set_read_fn(png, &in, read_bytes);
    bool read = info ? try_to_read(png, info, file, image) : cq_art_file_out_of_memory(file);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}
