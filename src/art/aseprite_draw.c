/* Draws one frame of an Aseprite file: its cels and tiles, in order, through their groups. */
#include "aseprite.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

/* A small file can repeat a large cel many times, so the work of a whole file has a limit. */
enum { MOST_WORK = 50000000, WORK_OF_A_BLEND_MODE = 10, TILE_SIZE = 4 };

/* For laying that many pixels by a layer's mode, or without a layer for unpacking them. */
static bool count_work(cq_ase_sprite *sprite, const cq_ase_layer *layer, int64_t pixels)
{
    sprite->work += layer && layer->blend_mode ? WORK_OF_A_BLEND_MODE * pixels : pixels;
    return sprite->work <= MOST_WORK ||
           cq_art_file_fail(sprite->file, 0, "has more pixels in its layers than the limit of %d",
                            MOST_WORK);
}

static bool check_unpacking(cq_ase_sprite *sprite, const cq_ase_data *data, int item_size)
{
    int64_t items = (int64_t)data->width * data->height;
    if (items * item_size > CQ_ART_MAX_BYTES)
        return cq_art_file_fail(sprite->file, 0, "has a cel or a tileset over the limit of %d MiB",
                                CQ_ART_MAX_BYTES >> 20);
    return count_work(sprite, NULL, items);
}

/* Items of `item_size` bytes, which the caller frees; NULL after an error. */
static uint8_t *unpack(const cq_ase_sprite *sprite, const cq_ase_data *data, int item_size)
{
    uLong wanted = (uLong)(data->width * data->height * item_size);
    uLong size = wanted;
    uint8_t *bytes = malloc(wanted + 1);
    int status = bytes ? Z_OK : Z_MEM_ERROR;
    if (bytes && data->is_packed)
        status = uncompress(bytes, &size, data->bytes, (uLong)data->size);
    else if (bytes)
        memcpy(bytes, data->bytes, size = data->size < wanted ? (uLong)data->size : wanted);
    if (status == Z_OK && size == wanted)
        return bytes;
    free(bytes);
    if (status == Z_MEM_ERROR)
        cq_art_file_out_of_memory(sprite->file);
    else
        cq_art_file_fail(sprite->file, 0, "is damaged: the pixels of a cel or tile are not whole");
    return NULL;
}

/* ---- One cel ---- */

typedef struct {
    const cq_ase_cel *cel;
    const cq_ase_layer *layer;
    const uint8_t *items;      /* its pixels or tiles */
    const cq_ase_tileset *set; /* NULL unless it has tiles */
} source;

/* The pixel at that place in a cel of tiles; NULL if there is none. */
static const uint8_t *pixel_of_tile(const cq_ase_sprite *sprite, const source *from, long x, long y)
{
    const cq_ase_cel *cel = from->cel;
    long width = from->set->data.width;
    long height = from->set->tile_height;
    const uint8_t *item = from->items + TILE_SIZE * (y / height * cel->data.width + x / width);
    uint32_t tile = (uint32_t)cq_little_endian(item, TILE_SIZE);
    x = tile & cel->x_flip ? width - 1 - x % width : x % width;
    y = tile & cel->y_flip ? height - 1 - y % height : y % height;
    long column = tile & cel->diagonal_flip ? y : x;
    long row = tile & cel->diagonal_flip ? x : y;
    int64_t top = (int64_t)(tile & cel->tile_mask) * height;
    if (top >= from->set->data.height || column >= width || row >= height)
        return NULL;
    return from->set->pixels + sprite->pixel_size * ((top + row) * width + column);
}

static void draw_pixel(const cq_ase_sprite *sprite, const source *from, const uint8_t *pixel,
                       uint8_t *under)
{
    uint8_t grey[4] = {pixel[0], pixel[0], pixel[0], pixel[sprite->pixel_size - 1]};
    if (sprite->pixel_size == 1 && *pixel == sprite->transparent_index &&
        !from->layer->is_background)
        return;
    const uint8_t *color = sprite->pixel_size == 1   ? sprite->palette[*pixel]
                           : sprite->pixel_size == 2 ? grey
                                                     : pixel;
    cq_ase_blend(under, color, from->layer->blend_mode,
                 cq_ase_times(from->cel->opacity, from->layer->opacity));
}

static long within(int64_t value, long most)
{
    return value < 0 ? 0 : value > most ? most : (long)value;
}

static bool draw_pixels(cq_ase_sprite *sprite, const source *from, const cq_image *image)
{
    const cq_ase_cel *cel = from->cel;
    int64_t width = (int64_t)cel->data.width * (from->set ? from->set->data.width : 1);
    int64_t height = (int64_t)cel->data.height * (from->set ? from->set->tile_height : 1);
    long left = within(cel->x, image->width), right = within(cel->x + width, image->width);
    long top = within(cel->y, image->height), bottom = within(cel->y + height, image->height);
    if (!image->pixels)
        return count_work(sprite, from->layer, (int64_t)(right - left) * (bottom - top));
    for (long y = top; y < bottom; y++) {
        for (long x = left; x < right; x++) {
            const uint8_t *pixel =
                from->set ? pixel_of_tile(sprite, from, x - cel->x, y - cel->y)
                          : from->items + sprite->pixel_size * ((y - cel->y) * width + x - cel->x);
            if (pixel)
                draw_pixel(sprite, from, pixel, cq_image_at(image, x, y));
        }
    }
    return true;
}

/* With its pixels unpacked, if the sprite is being drawn; NULL after an error. */
static const cq_ase_tileset *find_tileset(cq_ase_sprite *sprite, uint32_t id)
{
    for (size_t i = 0; i < sprite->tileset_count; i++) {
        cq_ase_tileset *set = &sprite->tilesets[i];
        if (set->id != id)
            continue;
        if (!sprite->canvas.pixels)
            return set;
        if (!set->pixels)
            set->pixels = unpack(sprite, &set->data, sprite->pixel_size);
        return set->pixels ? set : NULL;
    }
    cq_art_file_fail(sprite->file, 0, "has a layer whose tiles are not in this file");
    return NULL;
}

static bool draw_cel(cq_ase_sprite *sprite, const cq_ase_cel *cel, const cq_image *image)
{
    source from = {.cel = cel, .layer = &sprite->layers[cel->layer]};
    if (!cel->data.width || !cel->data.height)
        return true;
    if (from.layer->has_tiles && !(from.set = find_tileset(sprite, from.layer->tileset)))
        return false;
    int item_size = from.set ? TILE_SIZE : sprite->pixel_size;
    if (!image->pixels)
        return check_unpacking(sprite, &cel->data, item_size) && draw_pixels(sprite, &from, image);
    uint8_t *items = unpack(sprite, &cel->data, item_size);
    from.items = items;
    bool drawn = items && draw_pixels(sprite, &from, image);
    free(items);
    return drawn;
}

/* ---- Order and groups ---- */

/* A cel's z moves it that many layers up, and past a cel that is already there. */
static int by_depth(const void *first, const void *second)
{
    const cq_ase_cel *a = first;
    const cq_ase_cel *b = second;
    long order = a->layer + a->z - (b->layer + b->z);
    order = order ? order : a->z - b->z;
    return (order > 0) - (order < 0);
}

static size_t end_of_group(const cq_ase_sprite *sprite, size_t group)
{
    size_t end = group + 1;
    while (end < sprite->layer_count && sprite->layers[end].depth > sprite->layers[group].depth)
        end++;
    return end;
}

/* Of the layers from `first` on, the outermost group around `layer` that has an opacity or a mode
 * of its own to apply; or else `layer` itself. */
static size_t blending_group(const cq_ase_sprite *sprite, size_t first, size_t layer)
{
    size_t found = layer;
    int depth = sprite->layers[layer].depth;
    while (sprite->groups_blend && depth && layer-- > first) {
        if (sprite->layers[layer].depth < depth) {
            depth = sprite->layers[layer].depth;
            found = layer;
        }
    }
    return found;
}

static bool draw_layers(cq_ase_sprite *sprite, const cq_ase_cel *cels, size_t count, size_t first,
                        const cq_image *image);

/* Draws the cels by themselves, and lays the result on the image as the group says. */
/* NOLINTNEXTLINE(misc-no-recursion): groups nest CQ_ASE_DEEPEST_GROUP deep at most */
static bool draw_group(cq_ase_sprite *sprite, const cq_ase_cel *cels, size_t count, size_t group,
                       const cq_image *image)
{
    long pixels = image->width * image->height;
    const cq_ase_layer *layer = &sprite->layers[group];
    if (!image->pixels)
        return count_work(sprite, layer, pixels) &&
               draw_layers(sprite, cels, count, group + 1, image);
    cq_image own = *image;
    if (!(own.pixels = calloc((size_t)pixels, 4)))
        return cq_art_file_out_of_memory(sprite->file);
    bool drawn = draw_layers(sprite, cels, count, group + 1, &own);
    for (long i = 0; drawn && i < pixels; i++)
        cq_ase_blend(image->pixels + 4 * i, own.pixels + 4 * i, layer->blend_mode, layer->opacity);
    free(own.pixels);
    return drawn;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool draw_layers(cq_ase_sprite *sprite, const cq_ase_cel *cels, size_t count, size_t first,
                        const cq_image *image)
{
    for (size_t i = 0, next; i < count; i = next) {
        size_t group = blending_group(sprite, first, (size_t)cels[i].layer);
        size_t end = end_of_group(sprite, group);
        for (next = i + 1;
             next < count && (size_t)cels[next].layer > group && (size_t)cels[next].layer < end;)
            next++;
        if (!(sprite->layers[group].is_group ? draw_group(sprite, cels + i, next - i, group, image)
                                             : draw_cel(sprite, &cels[i], image)))
            return false;
    }
    return true;
}

bool cq_ase_draw(cq_ase_sprite *sprite, cq_ase_cel *cels, size_t count)
{
    if (sprite->canvas.pixels)
        memset(sprite->canvas.pixels, 0,
               (size_t)(4 * sprite->canvas.width * sprite->canvas.height));
    if (count)
        qsort(cels, count, sizeof *cels, by_depth);
    return draw_layers(sprite, cels, count, 0, &sprite->canvas);
}

bool cq_ase_check_tilesets(cq_ase_sprite *sprite)
{
    for (size_t i = 0; i < sprite->tileset_count; i++)
        if (!check_unpacking(sprite, &sprite->tilesets[i].data, sprite->pixel_size))
            return false;
    return true;
}
