/* `cueline` alone: a menu of the demos, which each return to it. */
#include "../player/demo_menu.h"
#include "paths.h"
#include "play.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The showpieces come first, and the lessons last. Any other demo goes at the empty name. */
static int rank(const demo *entry)
{
    static const char *const order[] = {"letter", "intro", "", "story", "tour", "loop"};
    int other = 0;
    for (int i = 0; i < (int)(sizeof order / sizeof *order); i++) {
        if (strcmp(entry->name, order[i]) == 0)
            return i;
        other = *order[i] ? other : i;
    }
    return other;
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
    if (!source) {
        snprintf(path, sizeof path, "%s/%s.yarn", buffer_text(&entry->scene), entry->name);
        source = fopen(path, "r");
    }
    if (!source)
        return;
    if (fgets(line, sizeof line, source) &&
        (strncmp(line, "/* ", 3) == 0 || strncmp(line, "// ", 3) == 0)) {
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
        paths_find_demo(entry->name, &entry->scene, &entry->art_folder);
        describe(entry);
    }
    buffer_release(&names);
    qsort(list->demos, (size_t)list->count, sizeof *list->demos, compare);
}

static void release_demos(demo_list *list)
{
    for (int i = 0; i < list->count; i++) {
        buffer_release(&list->demos[i].scene);
        buffer_release(&list->demos[i].art_folder);
    }
}

int run_menu(void)
{
    if (!term_present())
        return complain(STATUS_USAGE, "the menu of demos needs a terminal; see `cueline --help`, "
                                      "or try `cueline shot story --auto`");
    demo_list list = {0};
    find_demos(&list);
    if (!list.count)
        return complain(STATUS_FAILED, "there are no demos in %s", paths_demo_sources());
    terminal *term = open_terminal();
    if (!term) {
        release_demos(&list);
        return STATUS_FAILED;
    }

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
    release_demos(&list);
    term_exit();
    return status;
}
