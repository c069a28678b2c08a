/* The menu of demos, with a few seconds of the chosen one playing in it. */
#include "demo_menu.h"

#include "../playback/playback.h"
#include "poster.h"
#include "timestep.h"

/* The preview stops after that, so that the menu can sleep. */
enum { FIRST_TICK = 90, LAST_TICK = 285, FPS = 20 };

static playback *open_preview(const demo *shown, buffer *error)
{
    struct take take = {0};
    take_step automatic = step_of(STEP_AUTO, AUTO_ALL);
    steps_add(&take.steps, &automatic);
    playback_options options = {.file = buffer_text(&shown->scene),
                                .folder = buffer_text(&shown->art_folder),
                                .always_replaying = true};
    playback *preview = playback_open(&options, &take, error);
    if (preview)
        playback_seek(preview, FIRST_TICK);
    return preview;
}

static demo_choice handle_key(demo_list *list, int key)
{
    bool has_number = key >= '1' && key <= '9' && key - '1' < list->count;
    if (key == CQ_KEY_UP || key == 'k')
        list->chosen = (list->chosen + list->count - 1) % list->count;
    else if (key == CQ_KEY_DOWN || key == 'j')
        list->chosen = (list->chosen + 1) % list->count;
    else if (key == CQ_KEY_HOME || key == CQ_KEY_END)
        list->chosen = key == CQ_KEY_HOME ? 0 : list->count - 1;
    else if (has_number)
        list->chosen = key - '1';
    if (key == 'q' || key == CQ_KEY_ESCAPE)
        return DEMO_QUIT;
    if (key == CQ_KEY_TAB)
        return DEMO_INSPECT;
    return has_number || key == CQ_KEY_ENTER || key == ' ' ? DEMO_PLAY : DEMO_NONE;
}

/* Returns DEMO_NONE when the highlight moves to another demo. */
static demo_choice show_preview(terminal *term, demo_list *list, playback *preview)
{
    timestep clock = {.speed = 1};
    demo_choice choice = DEMO_NONE;
    for (int shown = list->chosen; choice == DEMO_NONE && list->chosen == shown;) {
        playback_work(preview, -1);
        const playback_status *now = playback_now(preview);
        timestep_run(&clock, now->tick < LAST_TICK && !now->ended && !now->fault, term_now());
        if (term_ready(term)) {
            poster_draw(term_canvas(term), list->demos, list->count, shown,
                        playback_screen(preview));
            term_show(term);
        }
        term_event event = term_wait(term, timestep_deadline(&clock, 1, FPS), NULL, 0);
        playback_advance(preview,
                         sooner(timestep_collect(&clock, term_now()), LAST_TICK - now->tick));
        if (event.type == TERM_KEY || event.type == TERM_QUIT)
            choice =
                event.type == TERM_KEY ? handle_key(list, layout_command(event.key)) : DEMO_QUIT;
    }
    return choice;
}

demo_choice demo_menu_run(terminal *term, demo_list *list, buffer *error)
{
    demo_choice choice = DEMO_NONE;
    while (choice == DEMO_NONE) {
        playback *preview = open_preview(&list->demos[list->chosen], error);
        choice = preview ? show_preview(term, list, preview) : DEMO_QUIT;
        if (preview)
            playback_close(preview, error);
    }
    return choice;
}
