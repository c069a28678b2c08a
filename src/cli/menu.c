/* `cueline` alone: a menu of the demos, which each return to it. */
#include "../player/player.h"
#include "../player/poster.h"
#include "../player/preview.h"
#include "paths.h"

typedef struct {
    terminal *term;
    demo demos[MOST_DEMOS];
    int count, chosen;
    preview glimpse;
    bool quit, broken;
} demo_menu;

static void choose(demo_menu *menu, int index)
{
    menu->chosen = (index + menu->count) % menu->count;
    preview_close(&menu->glimpse);
}

static void play_chosen(demo_menu *menu, bool inspected)
{
    const arguments line = {.given = inspected ? OPTION_DEBUG : 0};
    player scene;
    preview_close(&menu->glimpse);
    menu->broken = player_open(&scene, menu->demos[menu->chosen].name, &line) != STATUS_OK;
    if (menu->broken)
        return;
    scene.from_menu = true;
    player_run(&scene, menu->term);
    menu->quit = scene.outcome == PLAYER_INTERRUPTED;
    player_close(&scene);
}

static void handle_key(demo_menu *menu, int key)
{
    if (key == 'q' || key == CQ_KEY_ESCAPE) {
        menu->quit = true;
    } else if (key == CQ_KEY_UP || key == 'k') {
        choose(menu, menu->chosen - 1);
    } else if (key == CQ_KEY_DOWN || key == 'j') {
        choose(menu, menu->chosen + 1);
    } else if (key == CQ_KEY_HOME || key == CQ_KEY_END) {
        choose(menu, key == CQ_KEY_HOME ? 0 : -1);
    } else if (key == CQ_KEY_ENTER || key == ' ' || key == CQ_KEY_TAB) {
        play_chosen(menu, key == CQ_KEY_TAB);
    } else if (key >= '1' && key <= '9' && key - '1' < menu->count) {
        choose(menu, key - '1');
        play_chosen(menu, false);
    }
}

static int open_preview(demo_menu *menu)
{
    return preview_open(&menu->glimpse, menu->demos[menu->chosen].name, term_now());
}

static void show_menu(demo_menu *menu)
{
    while (!menu->quit && !menu->broken) {
        menu->broken = !menu->glimpse.open && open_preview(menu) != STATUS_OK;
        if (menu->broken)
            return;
        if (term_ready(menu->term)) {
            poster_draw(term_canvas(menu->term), menu->demos, menu->count, menu->chosen,
                        preview_picture(&menu->glimpse));
            term_show(menu->term);
        }
        term_event event = term_wait(menu->term, preview_deadline(&menu->glimpse), NULL, 0);
        if (event.type == TERM_KEY)
            handle_key(menu, event.key);
        else if (event.type == TERM_TIMEOUT)
            preview_step(&menu->glimpse, term_now());
        menu->quit |= event.type == TERM_QUIT;
    }
}

int run_menu(void)
{
    demo_menu menu = {0};
    if (!term_present())
        return complain(STATUS_USAGE, "the menu of demos needs a terminal; see `cueline --help`, "
                                      "or try `cueline shot story --auto`");
    menu.count = demos_find(menu.demos);
    if (!menu.count)
        return complain(STATUS_FAILED, "there are no demos in %s", paths_demo_modules());
    const char *error;
    menu.term = term_open(&error);
    if (!menu.term)
        return complain(STATUS_FAILED, "%s", error);
    show_menu(&menu);
    term_close(menu.term);
    /* The reason went to the screen that has just been put away, so have it said again. */
    if (menu.broken)
        open_preview(&menu);
    preview_close(&menu.glimpse);
    term_exit();
    return menu.broken ? STATUS_FAILED : STATUS_OK;
}
