/* The Last Ferry: a small SDL2 game that draws its own sprites and dialogue, and can be saved at
 * any moment. story.c and save.c know nothing of SDL. */
#ifndef FERRY_H
#define FERRY_H

#include <cueline/scene.h>

/* The window, one cell of the stage, and one pixel of a sprite, all in pixels. */
enum { WIDTH = 960, HEIGHT = 540, CELL = 32, PIXEL = 4 };

/* All that a save holds, beside the objects' positions. */
typedef struct {
    char step[32]; /* the last that the story reached */
    int coins;
} progress;

/* A stage with the story queued from its beginning, or from a save's step. NULL if there is no such
 * step, or memory has run out. */
cq_stage *story_start(const progress *saved);
progress *story_progress(cq_stage *stage);

bool save_game(cq_stage *stage, const char *path);

/* A new stage; NULL if the file is not a whole save of this story. */
cq_stage *load_game(const char *path);

#endif
