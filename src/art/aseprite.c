/* Aseprite's own files: frames made of chunks, which hold layers, cels, palettes and tags. */
#include "aseprite.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 128, FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA };
enum { MOST_LAYERS = 1000, MOST_TILESETS = 100, MOST_CELS = 100000, DEFAULT_MILLISECONDS = 100 };

/* The types of chunk that change the picture. */
enum { OLD_PALETTE = 0x0004, OLD_6_BIT_PALETTE = 0x0011, LAYER = 0x2004, CEL = 0x2005 };
enum { TAGS = 0x2018, PALETTE = 0x2019, TILESET = 0x2023 };

enum { LAYERS_HAVE_OPACITY = 1, GROUPS_BLEND = 2 };
enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
enum { GROUP_LAYER = 1, TILED_LAYER = 2 };
enum { RAW_CEL, LINKED_CEL, PACKED_CEL, TILED_CEL };
enum { TILES_ELSEWHERE = 1, TILES_HERE = 2 };

/* A frame or a chunk, whose first four bytes give its whole size. */
static cq_span sized_part(cq_span *in)
{
    uint32_t size = cq_span_number(in, 4);
    in->is_short |= size < 4;
    return cq_span_take(in, size - 4);
}

/* ---- Chunks ---- */

typedef struct {
    cq_ase_sprite sprite;
    bool layers_have_opacity;
    bool has_new_palette; /* in this frame, which may have the old kind too */
    long frame, frame_count;
    int milliseconds[CQ_ART_MAX_FRAMES];
    cq_ase_cel *cels; /* of every frame so far, since a later one may link to them */
    size_t cel_count, cel_room;
    size_t first_cel[CQ_ART_MAX_FRAMES + 1];
    bool visible_at[CQ_ASE_DEEPEST_GROUP + 1]; /* of the last layer at each depth */
    cq_ase_layer layers[MOST_LAYERS];
    cq_ase_tileset tilesets[MOST_TILESETS];
    cq_span tags;
} reader;

static bool damaged(const reader *in, const char *cause)
{
    return cq_art_file_fail(in->sprite.file, 0, "is damaged: in frame %ld, %s", in->frame + 1,
                            cause);
}

static bool too_many(const reader *in, const char *what, int most)
{
    return cq_art_file_fail(in->sprite.file, 0, "has more %s than the limit of %d", what, most);
}

static bool read_layer(reader *in, cq_span *chunk)
{
    size_t index = in->sprite.layer_count;
    if (index == MOST_LAYERS)
        return too_many(in, "layers", MOST_LAYERS);
    cq_ase_layer *layer = &in->layers[index];
    uint32_t flags = cq_span_number(chunk, 2);
    uint32_t type = cq_span_number(chunk, 2);
    layer->depth = (int)cq_span_number(chunk, 2);
    cq_span_take(chunk, 4);
    layer->blend_mode = (int)cq_span_number(chunk, 2);
    layer->opacity = (int)cq_span_number(chunk, 1);
    cq_span_take(chunk, 3);
    cq_span_string(chunk);
    layer->is_group = type == GROUP_LAYER;
    layer->has_tiles = type == TILED_LAYER;
    layer->tileset = layer->has_tiles ? cq_span_number(chunk, 4) : 0;
    layer->is_background = flags & BACKGROUND;
    if (!in->layers_have_opacity || layer->is_background)
        layer->opacity = 255;

    if (layer->depth > (index ? layer[-1].depth + layer[-1].is_group : 0))
        return damaged(in, "a layer is in no group");
    if (layer->depth > CQ_ASE_DEEPEST_GROUP)
        return too_many(in, "groups within groups", CQ_ASE_DEEPEST_GROUP);
    layer->visible = in->visible_at[layer->depth] =
        (flags & VISIBLE) && !(flags & REFERENCE) &&
        (!layer->depth || in->visible_at[layer->depth - 1]);
    in->sprite.layer_count++;
    return true;
}

/* A linked cel has the image of that layer's cel in an earlier frame. */
static bool follow_link(const reader *in, cq_ase_cel *cel, long frame)
{
    size_t end = frame < in->frame ? in->first_cel[frame + 1] : 0;
    for (size_t i = end ? in->first_cel[frame] : 0; i < end; i++) {
        cq_ase_cel linked = in->cels[i];
        if (linked.layer != cel->layer)
            continue;
        linked.x = cel->x;
        linked.y = cel->y;
        linked.z = cel->z;
        linked.opacity = cel->opacity;
        *cel = linked;
        return true;
    }
    return damaged(in, "a cel is linked to one that is not there");
}

static bool read_image_of_cel(const reader *in, cq_span *chunk, uint32_t type, cq_ase_cel *cel)
{
    if (type > TILED_CEL || (type == TILED_CEL) != in->layers[cel->layer].has_tiles)
        return damaged(in, "a cel is not of its layer's type");
    cel->data.width = (long)cq_span_number(chunk, 2);
    cel->data.height = (long)cq_span_number(chunk, 2);
    if (type == TILED_CEL) {
        if (cq_span_number(chunk, 2) != 32)
            return damaged(in, "a tile is not of 32 bits");
        cel->tile_mask = cq_span_number(chunk, 4);
        cel->x_flip = cq_span_number(chunk, 4);
        cel->y_flip = cq_span_number(chunk, 4);
        cel->diagonal_flip = cq_span_number(chunk, 4);
        cq_span_take(chunk, 10);
    }
    cel->data.is_packed = type != RAW_CEL;
    cel->data.bytes = chunk->bytes;
    cel->data.size = chunk->left;
    return true;
}

static bool add_cel(reader *in, const cq_ase_cel *cel)
{
    if (in->cel_count == MOST_CELS)
        return too_many(in, "cels", MOST_CELS);
    if (in->cel_count - in->first_cel[in->frame] == in->sprite.layer_count)
        return damaged(in, "there are more cels than layers");
    if (in->cel_count == in->cel_room) {
        cq_ase_cel *cels = realloc(in->cels, (2 * in->cel_room + 16) * sizeof *cels);
        if (!cels)
            return cq_art_file_out_of_memory(in->sprite.file);
        in->cels = cels;
        in->cel_room = 2 * in->cel_room + 16;
    }
    in->cels[in->cel_count++] = *cel;
    return true;
}

static bool read_cel(reader *in, cq_span *chunk)
{
    cq_ase_cel cel = {.layer = (long)cq_span_number(chunk, 2)};
    cel.x = cq_span_signed_word(chunk);
    cel.y = cq_span_signed_word(chunk);
    cel.opacity = (int)cq_span_number(chunk, 1);
    uint32_t type = cq_span_number(chunk, 2);
    cel.z = cq_span_signed_word(chunk);
    cq_span_take(chunk, 5);
    if ((size_t)cel.layer >= in->sprite.layer_count || in->layers[cel.layer].is_group)
        return damaged(in, "a cel is on no layer");
    if (!in->layers[cel.layer].visible)
        return true;
    return (type == LINKED_CEL ? follow_link(in, &cel, (long)cq_span_number(chunk, 2))
                               : read_image_of_cel(in, chunk, type, &cel)) &&
           add_cel(in, &cel);
}

static bool read_tileset(reader *in, cq_span *chunk)
{
    if (in->sprite.tileset_count == MOST_TILESETS)
        return too_many(in, "tilesets", MOST_TILESETS);
    cq_ase_tileset set = {.id = cq_span_number(chunk, 4), .data.is_packed = true};
    uint32_t flags = cq_span_number(chunk, 4);
    uint32_t tiles = cq_span_number(chunk, 4);
    set.data.width = (long)cq_span_number(chunk, 2);
    set.tile_height = (long)cq_span_number(chunk, 2);
    cq_span_take(chunk, 16);
    cq_span_string(chunk);
    cq_span_take(chunk, flags & TILES_ELSEWHERE ? 8 : 0);
    if (!(flags & TILES_HERE))
        return true; /* which is an error only if a visible layer uses them */
    if (!set.data.width || !set.tile_height || tiles > INT32_MAX / (uint32_t)set.tile_height)
        return damaged(in, "a tileset has an impossible size");
    cq_span packed = cq_span_take(chunk, cq_span_number(chunk, 4));
    set.data.height = (long)tiles * set.tile_height;
    set.data.bytes = packed.bytes;
    set.data.size = packed.left;
    in->tilesets[in->sprite.tileset_count++] = set;
    return true;
}

static bool read_chunk(reader *in, cq_span *chunk)
{
    uint32_t type = cq_span_number(chunk, 2);
    in->has_new_palette |= type == PALETTE;
    if (type == PALETTE)
        cq_ase_read_palette(&in->sprite, chunk);
    else if ((type == OLD_PALETTE || type == OLD_6_BIT_PALETTE) && !in->has_new_palette)
        cq_ase_read_old_palette(&in->sprite, chunk, type == OLD_6_BIT_PALETTE);
    else if (type == TAGS)
        in->tags = *chunk;
    bool read = type == LAYER     ? read_layer(in, chunk)
                : type == CEL     ? read_cel(in, chunk)
                : type == TILESET ? read_tileset(in, chunk)
                                  : true;
    return chunk->is_short ? damaged(in, "a chunk ends early") : read;
}

/* ---- Frames ---- */

static bool read_frame(reader *in, cq_span *rest, int usual_milliseconds)
{
    cq_span frame = sized_part(rest);
    if (frame.is_short)
        return cq_art_file_fail(in->sprite.file, 0, "is cut short in frame %ld", in->frame + 1);
    if (cq_span_number(&frame, 2) != FRAME_MAGIC)
        return damaged(in, "the frame's mark is missing");
    uint32_t old_count = cq_span_number(&frame, 2);
    int milliseconds = (int)cq_span_number(&frame, 2);
    cq_span_take(&frame, 2);
    uint32_t count = cq_span_number(&frame, 4);
    in->milliseconds[in->frame] = milliseconds ? milliseconds : usual_milliseconds;
    in->has_new_palette = false;
    for (count = count ? count : old_count; count; count--) {
        cq_span chunk = sized_part(&frame);
        if (!read_chunk(in, &chunk))
            return false;
    }
    in->first_cel[in->frame + 1] = in->cel_count;
    return true;
}

/* ---- The file ---- */

bool cq_art_is_aseprite(const cq_art_file *file)
{
    bool is_named =
        cq_art_file_has_extension(file, "aseprite") || cq_art_file_has_extension(file, "ase");
    return (is_named && !file->may_stand_in) ||
           (file->size >= HEADER_SIZE + 6 && cq_little_endian(file->bytes + 4, 2) == FILE_MAGIC &&
            cq_little_endian(file->bytes + HEADER_SIZE + 4, 2) == FRAME_MAGIC);
}

/* Sets `*milliseconds` to the time of a frame that states none. */
static bool read_header(reader *in, cq_span *rest, int *milliseconds)
{
    cq_ase_sprite *sprite = &in->sprite;
    const cq_art_file *file = sprite->file;
    if (file->size >= 6 && cq_little_endian(file->bytes + 4, 2) != FILE_MAGIC)
        return cq_art_file_fail(file, 0, "is not an Aseprite file, whatever its name says");
    cq_span header = cq_span_take(rest, HEADER_SIZE);
    if (header.is_short)
        return cq_art_file_fail(file, 0, "is cut short in its header");
    cq_span_take(&header, 6);
    in->frame_count = (long)cq_span_number(&header, 2);
    sprite->canvas.width = sprite->canvas.stride = (long)cq_span_number(&header, 2);
    sprite->canvas.height = (long)cq_span_number(&header, 2);
    uint32_t bits = cq_span_number(&header, 2);
    uint32_t flags = cq_span_number(&header, 4);
    *milliseconds = (int)cq_span_number(&header, 2);
    *milliseconds = *milliseconds ? *milliseconds : DEFAULT_MILLISECONDS;
    cq_span_take(&header, 8);
    sprite->transparent_index = (int)cq_span_number(&header, 1);
    sprite->pixel_size = (int)bits / 8;
    sprite->groups_blend = flags & GROUPS_BLEND;
    in->layers_have_opacity = flags & LAYERS_HAVE_OPACITY;
    if (bits != 8 && bits != 16 && bits != 32)
        return cq_art_file_fail(file, 0, "is damaged: it has %u bits a pixel", (unsigned)bits);
    if (!in->frame_count || !sprite->canvas.width || !sprite->canvas.height)
        return cq_art_file_fail(file, 0, "is damaged: it has no frames, or no size");
    return cq_image_check_size(file, sprite->canvas.width, sprite->canvas.height);
}

/* With NULL for `art`, it draws nothing. */
static bool read_frames(reader *in, cq_span rest, int usual_milliseconds, cq_art *art)
{
    cq_ase_sprite *sprite = &in->sprite;
    in->cel_count = sprite->layer_count = sprite->tileset_count = 0;
    for (in->frame = 0; in->frame < in->frame_count; in->frame++) {
        size_t first = in->cel_count;
        if (!read_frame(in, &rest, usual_milliseconds) ||
            !cq_ase_draw(sprite, in->cels ? in->cels + first : NULL, in->cel_count - first))
            return false;
        if (art)
            cq_art_set_frame(art, (int)in->frame, &sprite->canvas);
    }
    return true;
}

/* The first reading refuses a file that is cut short or too large before any pixel is touched. */
static bool read_sprite(reader *in, cq_art *art)
{
    const cq_art_file *file = in->sprite.file;
    cq_image *canvas = &in->sprite.canvas;
    cq_span rest = {file->bytes, file->size, false};
    int milliseconds = 0;
    if (!read_header(in, &rest, &milliseconds))
        return false;
    long rows = cq_rows_of_pixels(canvas->height);
    if (!cq_art_check_frames(file, canvas->width, rows, in->frame_count) ||
        !read_frames(in, rest, milliseconds, NULL) || !cq_ase_check_tilesets(&in->sprite) ||
        !cq_ase_read_tags(file, in->tags, in->milliseconds, in->frame_count, art) ||
        !cq_art_make_frames(file, art, canvas->width, rows, in->frame_count))
        return false;
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): a size of 0 was refused */
    if (!(canvas->pixels = malloc((size_t)(4 * canvas->width * canvas->height))))
        return cq_art_file_out_of_memory(file);
    memset(in->sprite.palette, 0, sizeof in->sprite.palette);
    return read_frames(in, rest, milliseconds, art);
}

bool cq_art_read_aseprite(const cq_art_file *file, cq_art *art)
{
    reader *in = calloc(1, sizeof *in);
    if (!in)
        return cq_art_file_out_of_memory(file);
    in->sprite = (cq_ase_sprite){.file = file, .layers = in->layers, .tilesets = in->tilesets};
    in->tags.bytes = file->bytes;
    bool read = read_sprite(in, art);
    for (size_t i = 0; i < in->sprite.tileset_count; i++)
        free(in->tilesets[i].pixels);
    free(in->sprite.canvas.pixels);
    free(in->cels);
    free(in);
    return read;
}
