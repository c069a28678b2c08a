/* A save, as text: the story's step, the coins, and where each object stands. */
#include "ferry.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *const objects[] = {"fox", "frog", "boat", "lantern"};
enum { OBJECTS = sizeof objects / sizeof *objects };

/* It replaces the old save only once the new one is whole. */
bool save_game(cq_stage *stage, const char *path)
{
    char draft[FILENAME_MAX];
    int length = snprintf(draft, sizeof draft, "%s.new", path);
    FILE *file = length < (int)sizeof draft ? fopen(draft, "w") : NULL;
    if (!file)
        return false;
    const progress *now = story_progress(stage);
    fprintf(file, "step %s\ncoins %d\n", now->step, now->coins);
    for (int i = 0; i < OBJECTS; i++) {
        cq_object object = cq_object_find(stage, objects[i]);
        fprintf(file, "%s %.9g %.9g\n", objects[i], cq_object_x(object), cq_object_y(object));
    }
    bool written = !ferror(file);
    return fclose(file) == 0 && written && rename(draft, path) == 0;
}

static bool place_objects(cq_stage *stage, FILE *file)
{
    for (int i = 0; i < OBJECTS; i++) {
        char name[32];
        double x, y;
        if (fscanf(file, "%31s %lf %lf", name, &x, &y) != 3 || strcmp(name, objects[i]) != 0 ||
            !isfinite(x + y))
            return false;
        cq_object_place(cq_object_find(stage, name), x, y);
    }
    return true;
}

cq_stage *load_game(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return NULL;
    progress saved;
    cq_stage *stage = NULL;
    if (fscanf(file, "step %31[^\r\n] coins %9d", saved.step, &saved.coins) == 2)
        stage = story_start(&saved);
    if (stage && !place_objects(stage, file)) {
        cq_stage_free(stage);
        stage = NULL;
    }
    fclose(file);
    return stage;
}
