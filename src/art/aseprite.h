/* An Aseprite file, parsed: what aseprite.c reads and aseprite_draw.c draws. It points into the
 * file's bytes. */
#ifndef CUELINE_ART_ASEPRITE_H
#define CUELINE_ART_ASEPRITE_H

#include "frames.h"
#include "span.h"

enum { CQ_ASE_DEEPEST_GROUP = 16, CQ_ASE_COLORS = 256 };

/* Pixels or tiles, perhaps packed by zlib. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    long width, height;
    bool is_packed;
} cq_ase_data;

typedef struct {
    bool visible; /* it and all its groups */
    bool is_group, is_background, has_tiles;
    int depth, blend_mode, opacity;
    uint32_t tileset;
} cq_ase_layer;

typedef struct {
    long layer;
    long x, y, z;
    int opacity;
    cq_ase_data data;
    uint32_t tile_mask, x_flip, y_flip, diagonal_flip; /* the bits of a tile, on a tiled layer */
} cq_ase_cel;

typedef struct {
    uint32_t id;
    long tile_height;
    cq_ase_data data; /* the tiles, one under another */
    uint8_t *pixels;  /* those unpacked, once they are needed */
} cq_ase_tileset;

typedef struct {
    const cq_art_file *file;
    cq_image canvas;
    int pixel_size; /* 1 indexed, 2 grey, 4 RGBA */
    int transparent_index;
    bool groups_blend; /* a group is drawn by itself first, and has its own opacity and mode */
    uint8_t palette[CQ_ASE_COLORS][4];

    cq_ase_layer *layers;
    cq_ase_tileset *tilesets;
    size_t layer_count, tileset_count;
    int64_t work; /* in pixels */
} cq_ase_sprite;

/* Replaces the canvas with one frame's cels, whose order it changes. While the canvas has no
 * pixels, it only checks the cels against the limits, which must come first. */
bool cq_ase_draw(cq_ase_sprite *sprite, cq_ase_cel *cels, size_t count);
bool cq_ase_check_tilesets(cq_ase_sprite *sprite);

/* Each sets the colours that its chunk holds. The caller looks at `is_short`. */
void cq_ase_read_palette(cq_ase_sprite *sprite, cq_span *chunk);
void cq_ase_read_old_palette(cq_ase_sprite *sprite, cq_span *chunk, bool has_6_bits);

/* Adds a pose for each tag of that chunk, or without any, one that plays every frame. */
bool cq_ase_read_tags(const cq_art_file *file, cq_span tags, const int *milliseconds,
                      long frame_count, cq_art *art);

/* Lays `over` on `under`, both RGBA, by one of Aseprite's modes and an opacity up to 255. */
void cq_ase_blend(uint8_t under[4], const uint8_t over[4], int mode, int opacity);

/* The product of two fractions of 255. */
static inline int cq_ase_times(int a, int b)
{
    return (a * b + 127) / 255;
}

#endif
