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
enum { REVERSE = 1, PING_PONG = 2 };
enum { TILES_ELSEWHERE = 1, TILES_HERE = 2 };

/* ---- Bytes ---- */

/* Reading past the end gives zeros, and sets `is_short`. */
typedef struct {
    const uint8_t *bytes;
    size_t left;
    bool is_short;
} span;

static span take(span *in, size_t size)
{
    in->is_short |= size > in->left;
    span part = {in->bytes, in->is_short ? 0 : size, in->is_short};
    in->bytes += part.left;
    in->left -= part.left;
    return part;
}

static uint32_t number(span *in, int size)
{
    span part = take(in, (size_t)size);
    return (uint32_t)cq_little_endian(part.bytes, (int)part.left);
}

static long signed_word(span *in)
{
    return (long)(number(in, 2) ^ 0x8000) - 0x8000;
}

static span string(span *in)
{
    return take(in, number(in, 2));
}

/* A frame or a chunk, whose first four bytes give its whole size. */
static span sized_part(span *in)
{
    uint32_t size = number(in, 4);
    in->is_short |= size < 4;
    return take(in, size - 4);
}

/* ---- Chunks ---- */

typedef struct {
    cq_ase_sprite sprite;
    bool layers_have_opacity, has_new_palette;
    long frame, frame_count;
    int milliseconds[CQ_ART_MAX_FRAMES];
    cq_ase_cel *cels; /* of every frame so far, since a later one may link to them */
    size_t cel_count, cel_room;
    size_t first_cel[CQ_ART_MAX_FRAMES + 1];
    bool visible_at[CQ_ASE_DEEPEST_GROUP + 1]; /* of the last layer at each depth */
    cq_ase_layer layers[MOST_LAYERS];
    cq_ase_tileset tilesets[MOST_TILESETS];
    span tags;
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

static bool read_layer(reader *in, span *chunk)
{
    size_t index = in->sprite.layer_count;
    if (index == MOST_LAYERS)
        return too_many(in, "layers", MOST_LAYERS);
    cq_ase_layer *layer = &in->layers[index];
    uint32_t flags = number(chunk, 2);
    uint32_t type = number(chunk, 2);
    layer->depth = (int)number(chunk, 2);
    take(chunk, 4);
    layer->blend_mode = (int)number(chunk, 2);
    layer->opacity = (int)number(chunk, 1);
    take(chunk, 3);
    string(chunk);
    layer->is_group = type == GROUP_LAYER;
    layer->has_tiles = type == TILED_LAYER;
    layer->tileset = layer->has_tiles ? number(chunk, 4) : 0;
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

static bool read_image_of_cel(const reader *in, span *chunk, uint32_t type, cq_ase_cel *cel)
{
    if (type > TILED_CEL || (type == TILED_CEL) != in->layers[cel->layer].has_tiles)
        return damaged(in, "a cel is not of its layer's type");
    cel->data.width = (long)number(chunk, 2);
    cel->data.height = (long)number(chunk, 2);
    if (type == TILED_CEL) {
        if (number(chunk, 2) != 32)
            return damaged(in, "a tile is not of 32 bits");
        cel->tile_mask = number(chunk, 4);
        cel->x_flip = number(chunk, 4);
        cel->y_flip = number(chunk, 4);
        cel->diagonal_flip = number(chunk, 4);
        take(chunk, 10);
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

static bool read_cel(reader *in, span *chunk)
{
    cq_ase_cel cel = {.layer = (long)number(chunk, 2)};
    cel.x = signed_word(chunk);
    cel.y = signed_word(chunk);
    cel.opacity = (int)number(chunk, 1);
    uint32_t type = number(chunk, 2);
    cel.z = signed_word(chunk);
    take(chunk, 5);
    if ((size_t)cel.layer >= in->sprite.layer_count || in->layers[cel.layer].is_group)
        return damaged(in, "a cel is on no layer");
    if (!in->layers[cel.layer].visible)
        return true;
    return (type == LINKED_CEL ? follow_link(in, &cel, (long)number(chunk, 2))
                               : read_image_of_cel(in, chunk, type, &cel)) &&
           add_cel(in, &cel);
}

static bool read_tileset(reader *in, span *chunk)
{
    if (in->sprite.tileset_count == MOST_TILESETS)
        return too_many(in, "tilesets", MOST_TILESETS);
    cq_ase_tileset set = {.id = number(chunk, 4), .data.is_packed = true};
    uint32_t flags = number(chunk, 4);
    uint32_t tiles = number(chunk, 4);
    set.data.width = (long)number(chunk, 2);
    set.tile_height = (long)number(chunk, 2);
    take(chunk, 16);
    string(chunk);
    take(chunk, flags & TILES_ELSEWHERE ? 8 : 0);
    if (!(flags & TILES_HERE))
        return true; /* which is an error only if a visible layer uses them */
    if (!set.data.width || !set.tile_height || tiles > INT32_MAX / (uint32_t)set.tile_height)
        return damaged(in, "a tileset has an impossible size");
    span packed = take(chunk, number(chunk, 4));
    set.data.height = (long)tiles * set.tile_height;
    set.data.bytes = packed.bytes;
    set.data.size = packed.left;
    in->tilesets[in->sprite.tileset_count++] = set;
    return true;
}

static void read_palette(reader *in, span *chunk)
{
    take(chunk, 4);
    uint32_t first = number(chunk, 4);
    uint32_t last = number(chunk, 4);
    take(chunk, 8);
    for (uint32_t index = first; index <= last && index < CQ_ASE_COLORS; index++) {
        bool has_name = number(chunk, 2) & 1;
        for (int channel = 0; channel < 4; channel++)
            in->sprite.palette[index][channel] = (uint8_t)number(chunk, 1);
        if (has_name)
            string(chunk);
    }
    in->has_new_palette = true;
}

static void read_old_palette(reader *in, span *chunk, bool has_6_bits)
{
    uint32_t index = 0;
    for (uint32_t packets = number(chunk, 2); packets && !chunk->is_short; packets--) {
        index += number(chunk, 1);
        uint32_t count = number(chunk, 1);
        for (count = count ? count : 256; count && index < CQ_ASE_COLORS; count--, index++) {
            for (int channel = 0; channel < 3; channel++) {
                uint32_t level = number(chunk, 1);
                in->sprite.palette[index][channel] =
                    (uint8_t)(has_6_bits ? level << 2 | level >> 4 : level);
            }
            in->sprite.palette[index][3] = 255;
        }
    }
}

static bool read_chunk(reader *in, span *chunk)
{
    uint32_t type = number(chunk, 2);
    if (type == PALETTE)
        read_palette(in, chunk);
    else if ((type == OLD_PALETTE || type == OLD_6_BIT_PALETTE) && !in->has_new_palette)
        read_old_palette(in, chunk, type == OLD_6_BIT_PALETTE);
    else if (type == TAGS)
        in->tags = *chunk;
    bool read = type == LAYER     ? read_layer(in, chunk)
                : type == CEL     ? read_cel(in, chunk)
                : type == TILESET ? read_tileset(in, chunk)
                                  : true;
    return chunk->is_short ? damaged(in, "a chunk ends early") : read;
}

/* ---- Frames and tags ---- */

static bool read_frame(reader *in, span *rest, int usual_milliseconds)
{
    span frame = sized_part(rest);
    if (frame.is_short)
        return cq_art_file_fail(in->sprite.file, 0, "is cut short in frame %ld", in->frame + 1);
    if (number(&frame, 2) != FRAME_MAGIC)
        return damaged(in, "the frame's mark is missing");
    uint32_t old_count = number(&frame, 2);
    int milliseconds = (int)number(&frame, 2);
    take(&frame, 2);
    uint32_t count = number(&frame, 4);
    in->milliseconds[in->frame] = milliseconds ? milliseconds : usual_milliseconds;
    for (count = count ? count : old_count; count; count--) {
        span chunk = sized_part(&frame);
        if (!read_chunk(in, &chunk))
            return false;
    }
    in->first_cel[in->frame + 1] = in->cel_count;
    return true;
}

/* Going back and forth shows each end once, and each way counts as one of the `times`. */
static bool add_pose(const reader *in, cq_art *art, span name, long from, long to,
                     uint32_t direction, uint32_t times)
{
    size_t count = (size_t)(to - from + 1);
    bool turns = (direction & PING_PONG) && count > 1;
    size_t steps = turns ? 2 * count - 2 : count;
    cq_art_pose *pose =
        cq_art_add_pose(in->sprite.file, art, (const char *)name.bytes, name.left, steps);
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
static bool read_tags(reader *in, cq_art *art)
{
    span *chunk = &in->tags;
    long last = in->frame_count - 1;
    uint32_t count = number(chunk, 2);
    take(chunk, 8);
    for (; count; count--) {
        long from = (long)number(chunk, 2);
        long to = (long)number(chunk, 2);
        uint32_t direction = number(chunk, 1);
        uint32_t times = number(chunk, 2);
        take(chunk, 10);
        span name = string(chunk);
        if (chunk->is_short)
            return cq_art_file_fail(in->sprite.file, 0, "is damaged: its tags end early");
        to = to < last ? to : last;
        if (name.left && from <= to && !add_pose(in, art, name, from, to, direction, times))
            return false;
    }
    return art->pose_count ||
           add_pose(in, art, (span){.bytes = (const uint8_t *)""}, 0, last, 0, 0);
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
static bool read_header(reader *in, span *rest, int *milliseconds)
{
    cq_ase_sprite *sprite = &in->sprite;
    const cq_art_file *file = sprite->file;
    if (file->size >= 6 && cq_little_endian(file->bytes + 4, 2) != FILE_MAGIC)
        return cq_art_file_fail(file, 0, "is not an Aseprite file, whatever its name says");
    span header = take(rest, HEADER_SIZE);
    if (header.is_short)
        return cq_art_file_fail(file, 0, "is cut short in its header");
    take(&header, 6);
    in->frame_count = (long)number(&header, 2);
    sprite->canvas.width = sprite->canvas.stride = (long)number(&header, 2);
    sprite->canvas.height = (long)number(&header, 2);
    uint32_t bits = number(&header, 2);
    uint32_t flags = number(&header, 4);
    *milliseconds = (int)number(&header, 2);
    *milliseconds = *milliseconds ? *milliseconds : DEFAULT_MILLISECONDS;
    take(&header, 8);
    sprite->transparent_index = (int)number(&header, 1);
    sprite->pixel_size = (int)bits / 8;
    sprite->groups_blend = flags & GROUPS_BLEND;
    in->layers_have_opacity = flags & LAYERS_HAVE_OPACITY;
    if (bits != 8 && bits != 16 && bits != 32)
        return cq_art_file_fail(file, 0, "is damaged: it has %u bits a pixel", (unsigned)bits);
    if (!in->frame_count || !sprite->canvas.width || !sprite->canvas.height)
        return cq_art_file_fail(file, 0, "is damaged: it has no frames, or no size");
    return cq_image_check_size(file, sprite->canvas.width, sprite->canvas.height);
}

static bool read_sprite(reader *in, cq_art *art)
{
    const cq_art_file *file = in->sprite.file;
    cq_image *canvas = &in->sprite.canvas;
    span rest = {file->bytes, file->size, false};
    int milliseconds = 0;
    if (!read_header(in, &rest, &milliseconds) ||
        !cq_art_make_frames(file, art, canvas->width, cq_rows_of_pixels(canvas->height),
                            in->frame_count))
        return false;
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): a size of 0 was refused */
    if (!(canvas->pixels = malloc((size_t)(4 * canvas->width * canvas->height))))
        return cq_art_file_out_of_memory(file);
    for (; in->frame < in->frame_count; in->frame++) {
        size_t first = in->cel_count;
        if (!read_frame(in, &rest, milliseconds) ||
            !cq_ase_draw(&in->sprite, in->cels ? in->cels + first : NULL, in->cel_count - first))
            return false;
        cq_art_set_frame(art, (int)in->frame, canvas);
    }
    return read_tags(in, art);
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
