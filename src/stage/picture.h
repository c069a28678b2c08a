/* Art that objects and tasks share, and lists of it. */
#ifndef CUELINE_STAGE_PICTURE_H
#define CUELINE_STAGE_PICTURE_H

#include "stage.h"

/* NULL is a picture of nothing. */
typedef struct {
    cq_grid grid;
    size_t users;
    bool from_file;
    char source[]; /* the file's name or the text, as the scene wrote it */
} cq_picture;

/* Takes the grid. Returns NULL, having released it, if memory ran out. */
cq_picture *cq_picture_adopt(cq_grid *grid, const char *source, bool from_file);
cq_picture *cq_picture_share(cq_picture *picture);
void cq_picture_drop(cq_picture *picture);

/* Drops what is there, and takes `picture`. */
void cq_picture_replace(cq_picture **place, cq_picture *picture);

/* Where a picture comes from. */
typedef struct {
    const char *text, *file, *font;
    bool markup;
} cq_art_source;

const char *cq_bad_art_source(const cq_art_source *art_source);

/* Replaces its strings with copies that it owns. Release it even if this fails. */
bool cq_art_source_keep(cq_art_source *art_source);
void cq_art_source_release(cq_art_source *art_source);

/* A failure is a problem of the stage. The caller drops the picture. */
cq_picture *cq_picture_make(cq_stage *stage, cq_source source, const cq_art_source *art_source);

/* The frames of an animation, made when a stage first needs them. */
typedef struct {
    cq_array names, pictures;
    bool are_files;
} cq_frames;

/* `names` ends with NULL, or is NULL. Release the frames even if this fails. */
bool cq_frames_init(cq_frames *frames, const char *const *names, bool are_files);
void cq_frames_make(cq_frames *frames, cq_stage *stage, cq_source source);
void cq_frames_release(cq_frames *frames);

#endif
