/* `cueline` alone: a menu of the demos, which each return to it. */
#include "../player/demo_menu.h"
#include "paths.h"
#include "play.h"

#include <limits.h>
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

/* A demo's description is the comment that its source opens with. */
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

static void find_demos(demo_list *list)
{
    buffer names = {0};
    paths_list_demos(&names);
    for (char *rest = names.bytes; rest && list->count < MOST_DEMOS; list->count++) {
        demo *entry = &list->demos[list->count];
        snprintf(entry->name, sizeof entry->name, "%s", strsep(&rest, " "));
        describe(entry);
    }
    buffer_release(&names);
    qsort(list->demos, (size_t)list->count, sizeof *list->demos, compare);
}

int run_menu(void)
{
    if (!term_present())
        return complain(STATUS_USAGE, "the menu of demos needs a terminal; see `cueline --help`, "
                                      "or try `cueline shot story --auto`");
    demo_list list = {.module_folder = paths_demo_modules(), .art_folder = paths_demo_sources()};
    find_demos(&list);
    if (!list.count)
        return complain(STATUS_FAILED, "there are no demos in %s", list.module_folder);
    terminal *term = open_terminal();
    if (!term)
        return STATUS_FAILED;

    buffer error = {0};
    int status = STATUS_OK;
    player_outcome outcome = PLAYER_QUIT;
    hold_complaints(true);
    for (demo_choice choice; status == STATUS_OK && outcome != PLAYER_INTERRUPTED &&
                             (choice = demo_menu_run(term, &list, &error)) != DEMO_QUIT;)
        status = play_scene(list.demos[list.chosen].name,
                            &(arguments){.given = choice == DEMO_INSPECT ? OPTION_DEBUG : 0}, term,
                            &outcome);
    term_close(term);
    hold_complaints(false);
    if (buffer_text_or_null(&error))
        status = complain_lines(STATUS_FAILED, buffer_text(&error));
    buffer_release(&error);
    term_exit();
    return status;
}
