/* Lists the demos. A demo's description is the comment that its source opens with. */
#include "demos.h"

#include "paths.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The showpieces come first, and the lessons last. */
static int rank(const demo *entry)
{
    static const char *const lessons[] = {"story", "tour", "loop"};
    for (int i = 0; i < (int)(sizeof lessons / sizeof *lessons); i++)
        if (strcmp(entry->name, lessons[i]) == 0)
            return 2 + i;
    return strcmp(entry->name, "intro") != 0;
}

static int compare(const void *first, const void *second)
{
    const demo *a = first, *b = second;
    return rank(a) != rank(b) ? rank(a) - rank(b) : strcmp(a->name, b->name);
}

static void describe(demo *entry)
{
    char path[PATH_MAX], line[sizeof entry->description];
    snprintf(path, sizeof path, "%s/%s.c", paths_demo_sources(), entry->name);
    FILE *source = fopen(path, "r");
    if (!source)
        return;
    if (fgets(line, sizeof line, source) && strncmp(line, "/* ", 3) == 0) {
        const char *text = line + 3, *end = strstr(text, " */");
        int length = (int)(end ? (size_t)(end - text) : strcspn(text, "\r\n"));
        snprintf(entry->description, sizeof entry->description, "%.*s", length, text);
    }
    fclose(source);
}

int demos_find(demo demos[MOST_DEMOS])
{
    buffer names = {0};
    paths_list_demos(&names);
    int count = 0;
    for (const char *name = buffer_text(&names); *name && count < MOST_DEMOS; count++) {
        size_t length = strcspn(name, "\n");
        demos[count] = (demo){0};
        snprintf(demos[count].name, sizeof demos[count].name, "%.*s", (int)length, name);
        describe(&demos[count]);
        name += length + (name[length] == '\n');
    }
    buffer_release(&names);
    qsort(demos, (size_t)count, sizeof *demos, compare);
    return count;
}
