/* The bundled demos, each with the line that describes it. */
#ifndef CUELINE_CLI_DEMOS_H
#define CUELINE_CLI_DEMOS_H

enum { MOST_DEMOS = 32 };

typedef struct {
    char name[64], description[200];
} demo;

/* Returns how many there are, in the menu's order. */
int demos_find(demo demos[MOST_DEMOS]);

#endif
