/* The menu of demos, with a few seconds of the chosen one playing in it. */
#ifndef CUELINE_PLAYER_DEMO_MENU_H
#define CUELINE_PLAYER_DEMO_MENU_H

#include "../base/buffer.h"
#include "../term/term.h"

enum { MOST_DEMOS = 32 };

typedef struct {
    char name[64], description[200];
    buffer scene, art_folder;
} demo;

typedef struct {
    demo demos[MOST_DEMOS];
    int count, chosen;
} demo_list;

typedef enum { DEMO_NONE, DEMO_PLAY, DEMO_INSPECT, DEMO_QUIT } demo_choice;

/* Sets `chosen`. If a demo cannot be opened it quits, with the reason in `error`. */
demo_choice demo_menu_run(terminal *term, demo_list *list, buffer *error);

#endif
