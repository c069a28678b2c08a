/* A story's slots: saves in its own folder, each with a preview beside it. See docs/saves.md. */
#ifndef CUELINE_TAKE_SLOTS_H
#define CUELINE_TAKE_SLOTS_H

#include "../base/buffer.h"

#include <stdint.h>

/* The player's own are numbered from 1. The place is where a play with --release was left. */
enum { SLOT_PLACE = 0, SLOTS = 9 };

enum { PICTURE_WIDTH = 24, PICTURE_HEIGHT = 14 };

typedef struct {
    int64_t saved_at; /* seconds since 1970 */
    char line[256];
    uint32_t pixels[PICTURE_HEIGHT][PICTURE_WIDTH]; /* 0xRRGGBB */
} slot_preview;

/* The story's folder in `parent`, or in the data folder if that is NULL. It is made when it is
 * first written to. False if there is no data folder. */
bool slots_find_folder(const char *parent, const char *scene, buffer *folder);

void slot_path(const char *folder, int slot, buffer *path);

/* False if the slot is empty. A save without a preview of its own has only its date. */
bool slot_look(const char *folder, int slot, slot_preview *preview);

/* These set errno if they fail. `preview` may be NULL. */
bool slot_read(const char *folder, int slot, buffer *save);
bool slot_write(const char *folder, int slot, const buffer *save, const slot_preview *preview);

void slot_remove(const char *folder, int slot);

#endif
