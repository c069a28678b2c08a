/* Art that objects and tasks share, and lists of it. */
#ifndef CUELINE_STAGE_PICTURE_H
#define CUELINE_STAGE_PICTURE_H

#include "../art/frames.h"
#include "stage.h"

/* Where a picture comes from. */
typedef struct {
    const char *text, *file, *font;
    bool markup, live;
} cq_art_source;

/* From an object's options, or a change's. */
#define CQ_ART_SOURCE(options)                                                                     \
    ((cq_art_source){(options)->text, (options)->file, (options)->font,                            \
                     (options)->markup || (options)->live, (options)->live})

/* NULL is a picture of nothing. */
typedef struct {
    cq_art art;
    cq_grid mirrored; /* of the art, once a flipped object has shown it */
    size_t users;
    cq_art_source made_from; /* as the scene wrote it */
    cq_table values;         /* of the variables that it shows */
} cq_picture;

/* Takes the art. Returns NULL, having released it, if memory ran out. */
cq_picture *cq_picture_adopt(cq_art *art, const cq_art_source *made_from);
cq_picture *cq_picture_share(cq_picture *picture);
void cq_picture_drop(cq_picture *picture);

/* Drops what is there, and takes `picture`. */
void cq_picture_replace(cq_picture **place, cq_picture *picture);

const char *cq_bad_art_source(const cq_art_source *art_source);

/* Replaces its strings with copies that it owns. Release it even if this fails. */
bool cq_art_source_keep(cq_art_source *art_source);
void cq_art_source_release(cq_art_source *art_source);

/* A failure is a problem of the stage. The caller drops the picture. */
cq_picture *cq_picture_make(cq_stage *stage, cq_source source, const cq_art_source *art_source);

/* The same, showing these values of variables. It takes them, and leaves the table empty. */
cq_picture *cq_picture_make_with(cq_stage *stage, cq_source source, const cq_art_source *art_source,
                                 cq_table *values);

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
