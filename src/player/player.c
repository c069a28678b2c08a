/* The player's loop: it routes input, steps by the clock, draws when it can, and otherwise sleeps.
 */
#include "player.h"

#include "../grid/text.h"
#include "pane_input.h"
#include "pause.h"

#include <string.h>

enum { PANE_TICKS_A_FRAME = 2, SETTLE_MILLISECONDS = 100, LONGEST_ANSWER = 256 };

enum { OWN_DESCRIPTORS = RELOAD_DESCRIPTORS + 2 }; /* the sound's, and a preview's compiler's */

static const double slow_build_seconds = 0.5;

typedef struct {
    const player_options *options;
    playback *play;
    transport time;
    player_view view;
    pause_menu menu;
    reloader reload;
    skipper skip;
    staging staging;

    player_outcome outcome;
    int last_key;
    bool dirty, fault_seen;
    double drawn_at, building_since;
    double leave_at; /* for the demo menu, once the scene has ended */
} player;

static bool menu_is_open(const player *self)
{
    return self->menu.state != MENU_CLOSED;
}

static void run_clock(player *self)
{
    bool unseen = term_too_small(self->view.term) && !self->options->automatic;
    bool build_waits =
        self->reload.build.state == BUILD_DONE || self->reload.build.state == BUILD_FAILED;
    bool held = menu_is_open(self) || unseen || build_waits || staging_waits(&self->staging);
    transport_run(&self->time, held);
    self->dirty |= view_follow_sound(&self->view, held);
}

static void pause_in_pane(player *self)
{
    self->time.paused = true;
    view_set_pane(&self->view, PANE_FOCUSED);
}

static void start_watching(player *self)
{
    if (!reload_start(&self->reload, self->play))
        view_notify(&self->view, "Out of memory: files are not being watched");
}

/* ---- Following the playback ---- */

static void accept_arrival(player *self, const playback_status *now)
{
    if (now->goal.kind == GOAL_TASK && !now->found)
        self->outcome = PLAYER_TASK_NOT_FOUND;
    if (now->goal.kind == GOAL_EVENT && !now->found)
        view_notify(&self->view, "No event is coming");
    view_notify_of_news(&self->view);
    skipper_note_arrival(&self->skip);
    if (now->at_break)
        pause_in_pane(self);
}

/* What happens may change the view, which is more work. */
static void work(player *self, int milliseconds)
{
    const playback_status *now = playback_now(self->play);
    playback_progress progress;
    do {
        progress = transport_work(&self->time, milliseconds);
        if (progress == PLAYBACK_ARRIVED)
            accept_arrival(self, now);
        if (now->fault && !self->fault_seen && !self->options->release) {
            /* The pane opens on the tree as the fault left it, and a saved fix goes on from there.
             */
            view_set_pane(&self->view, PANE_FOCUSED);
            start_watching(self);
        }
        self->dirty |= now->fault && !self->fault_seen;
        self->fault_seen = now->fault != NULL;
        if (progress == PLAYBACK_ARRIVED || progress == PLAYBACK_REDRAWN) {
            self->dirty = true;
            view_arrange(&self->view);
            reload_follow(&self->reload, self->play);
        }
    } while (progress != PLAYBACK_BUSY && playback_now(self->play)->busy);
    run_clock(self);
}

/* A build waits for the playback to come to rest, so that no input is on its way when it loads.
 * The clock is held meanwhile, or a scene that is slower than real time would never rest. */
static void reload_if_built(player *self)
{
    build_state state = reload_poll(&self->reload);
    self->building_since =
        state == BUILD_RUNNING ? fmin(self->building_since, term_now()) : INFINITY;
    if (term_now() >= self->building_since + slow_build_seconds && !self->view.notice.length) {
        view_notify(&self->view, "Compiling…");
        self->dirty = true;
    }
    if (state != BUILD_DONE && state != BUILD_FAILED)
        return;
    view_clear_notice(&self->view);
    transport_catch_up(&self->time);
    work(self, SETTLE_MILLISECONDS);
    const playback_status *now = playback_now(self->play);
    if (now->busy && now->goal.kind != GOAL_MOMENT && !now->fault)
        return;
    if (playback_reload(self->play, &self->reload.build))
        staging_note_reload(&self->staging);
    staging_work(&self->staging, true);
    self->dirty = true;
}

/* Halfway through a seek the pane's tree is incomplete, so a short one is not drawn at all. */
static void draw_if_due(player *self)
{
    const playback_status *now = playback_now(self->play);
    bool wanted = now->busy && !now->fault ? transport_is_slow(&self->time) &&
                                                 term_now() >= self->drawn_at + SLOW_WORK_SECONDS
                                           : self->dirty;
    if (!wanted || !term_ready(self->view.term))
        return;
    const cq_grid *cells = view_draw(&self->view, menu_is_open(self));
    if (menu_is_open(self))
        pause_draw(&self->menu, term_canvas(self->view.term));
    term_show_cells(self->view.term, cells);
    self->dirty = false;
    self->drawn_at = term_now();
}

/* After a frame, so that each change gets on screen before the next is played. */
static void preview_if_due(player *self)
{
    if (!staging_work(&self->staging, transport_is_slow(&self->time)))
        return;
    self->dirty = true;
    work(self, 0);
    draw_if_due(self);
}

/* ---- Input ---- */

/* Input meets the scene as it is now, however long the player has slept. A key that is held in
 * the pane does not wait for the seek that it began, so its repeats merge into one. */
static void prepare_for_input(player *self, int key)
{
    view_clear_notice(&self->view);
    transport_catch_up(&self->time);
    const playback_status *now = playback_now(self->play);
    bool merges = self->view.pane_is == PANE_FOCUSED && key == self->last_key && now->seeking &&
                  now->goal.kind == GOAL_TICK;
    if (now->busy && !merges && !transport_shows_seek(&self->time))
        work(self, SETTLE_MILLISECONDS);
    if (term_now() >= self->drawn_at + SLOW_WORK_SECONDS)
        draw_if_due(self); /* or a flood of keys would freeze the screen */
    self->last_key = key;
}

static void give_to_scene(player *self, scene_input input)
{
    const playback_status *now = playback_now(self->play);
    if (now->seeking && self->options->release)
        view_notify(&self->view, "One moment…");
    else if (now->seeking)
        view_notify(&self->view, "The scene takes no keys during a seek; Esc goes back");
    else if (now->take_is_full)
        view_notify(&self->view, TAKE_IS_FULL);
    else
        transport_give(&self->time, input);
}

/* A load or a rollback has no way back, and a story's player could not go on from halfway. */
static void abandon_seek(player *self)
{
    if (self->options->release) {
        if (playback_now(self->play)->goal.kind == GOAL_DECISION)
            playback_cancel_seek(self->play);
        return;
    }
    if (transport_is_going_back(&self->time))
        playback_halt(self->play);
    else
        playback_cancel_seek(self->play);
    pause_in_pane(self);
}

/* A repeat that comes while the last rollback is still on its way is dropped. */
static void route_scene_key(player *self, int key)
{
    const playback_status *now = playback_now(self->play);
    bool rolls_back =
        key == CQ_KEY_PAGE_UP && !now->asking && (!now->reading.wants_page_up || now->fault);
    bool skips = key == CQ_KEY_PAGE_DOWN && !now->asking && !now->reading.wants_page_down;
    if (!rolls_back && !skips)
        give_to_scene(self, (scene_input){STEP_PRESS, .value = key});
    else if (rolls_back && !now->busy)
        view_roll_back(&self->view);
    else if (skips && !now->seeking)
        view_skip_read(&self->view);
}

/* What a key means while the stage has the focus. Q and й stand for q, and at a menu ２ stands for
 * 2, unless the scene waits for the key as it was typed. */
static int meaning_on_stage(player *self, int key)
{
    const playback_status *now = playback_now(self->play);
    int command = layout_command(key);
    bool chooses = now->deciding && !now->asking && command >= '1' && command <= '9';
    if (command == key || !(chooses || (command == 'q' && !now->wants_q)))
        return key;
    const runner_item *waits = NULL;
    size_t count =
        now->wants_key && !now->busy ? playback_fetch(self->play, RUNNER_KEYS, &waits) : 0;
    for (size_t i = 0; i < count; i++)
        if (waits[i].number == key)
            return key;
    return command;
}

static void quit_or_warn(player *self)
{
    if (staging_may_quit(&self->staging))
        self->outcome = PLAYER_QUIT;
    else
        pause_in_pane(self);
}

static void route_key(player *self, int key)
{
    bool focused = self->view.pane_is == PANE_FOCUSED;
    if (!focused && !menu_is_open(self))
        key = meaning_on_stage(self, key);
    if (self->skip.is_skipping && key != CQ_KEY_PAGE_DOWN) {
        skipper_stop(&self->skip);
        if (key != CQ_KEY_ESCAPE)
            return;
    }
    if (menu_is_open(self))
        pause_key(&self->menu, layout_command(key));
    else if (key == CQ_KEY_ESCAPE && transport_shows_seek(&self->time))
        abandon_seek(self);
    else if (focused && pane_takes_key(&self->view, &self->reload, key))
        return;
    else if (key == CQ_KEY_TAB)
        view_set_pane(&self->view, focused ? PANE_OPEN : PANE_FOCUSED);
    else if (key == CQ_KEY_ESCAPE)
        pause_open(&self->menu, &self->view);
    else if (focused ? layout_command(key) == 'q'
                     : key == 'q' && !playback_now(self->play)->wants_q)
        quit_or_warn(self);
    else if (!focused)
        route_scene_key(self, key);
    if (self->menu.state == MENU_QUIT) {
        self->menu.state = MENU_CLOSED;
        quit_or_warn(self);
    }
}

static void answer_with(player *self, const char *text)
{
    size_t length = strlen(text), kept = 0;
    cq_cell cell, before = {0};
    for (int graphemes = 0; kept < length; before = cell) {
        size_t used = cq_text_grapheme(text + kept, length - kept, &cell);
        if (!cq_text_continues(&before, &cell) && ++graphemes > LONGEST_ANSWER)
            break;
        kept += used;
    }
    if (kept < length)
        view_notify(&self->view, "The pasted text was cut to fit the answer");
    buffer answer = {0};
    buffer_add(&answer, text, kept);
    if (!answer.failed)
        give_to_scene(self, (scene_input){STEP_PASTE, .text = buffer_text(&answer)});
    buffer_release(&answer);
}

static void route_paste(player *self, const char *text)
{
    bool focused = self->view.pane_is == PANE_FOCUSED;
    if (!menu_is_open(self) && focused && inspector_takes_text(self->view.pane->model))
        inspector_paste(self->view.pane->model, text);
    else if (!menu_is_open(self) && !focused && playback_now(self->play)->asking)
        answer_with(self, text);
    else
        view_notify(&self->view, "The paste was ignored: nothing is asking for text");
}

static void route_mouse(player *self, const term_event *event)
{
    pane_point(&self->view, event);
    if (event->mouse != TERM_HOVER && event->mouse != TERM_RELEASE)
        prepare_for_input(self, 0);
    pane_take_mouse(&self->view, &self->reload, event);
}

static bool takes_mouse(const player *self)
{
    return self->view.pane_is == PANE_FOCUSED && !menu_is_open(self);
}

/* All the input that has arrived is taken before any work is done, so that held keys merge. */
static void handle_events(player *self, term_event event)
{
    while (event.type != TERM_TIMEOUT && event.type != TERM_READABLE) {
        if (event.type == TERM_KEY || event.type == TERM_PASTED)
            prepare_for_input(self, event.type == TERM_KEY ? event.key : 0);
        if (event.type == TERM_MOUSE && takes_mouse(self))
            route_mouse(self, &event);
        else if (event.type == TERM_KEY)
            route_key(self, event.key);
        else if (event.type == TERM_PASTED)
            route_paste(self, event.text);
        else if (event.type == TERM_RESIZED)
            view_arrange(&self->view);
        else if (event.type == TERM_QUIT)
            self->outcome = PLAYER_INTERRUPTED;
        self->dirty = true;
        if (self->outcome != PLAYER_PLAYING)
            return;
        run_clock(self);
        event = term_wait(self->view.term, 0, NULL, 0);
    }
}

/* ---- The loop ---- */

/* The pane's bars move through a delay. At a prompt its clock runs only while it has the focus. */
static double next_frame_at(const player *self)
{
    pane_state pane = self->view.pane_is;
    return transport_next_frame(&self->time, pane == PANE_CLOSED ? NEVER : PANE_TICKS_A_FRAME,
                                pane == PANE_FOCUSED ? TICKS_A_SECOND : NEVER);
}

/* An arrival may be at something that the skip must stop at, so it is looked at before any sleep.
 */
static void skip_if_due(player *self)
{
    for (bool again = self->skip.is_skipping; again;) {
        skipper_work(&self->skip);
        again = playback_now(self->play)->busy;
        work(self, 0);
        again = again && !playback_now(self->play)->busy;
        self->dirty = true;
    }
}

/* Returns true if a tick is under way that can be collected when the next is due. In steady motion
 * that saves a wake-up a frame. */
static bool step_if_due(player *self)
{
    const playback_status *now = playback_now(self->play);
    if (now->busy || term_now() < next_frame_at(self))
        return false;
    transport_catch_up(&self->time);
    work(self, 0);
    skip_if_due(self);
    draw_if_due(self);
    return now->busy && now->due_in == 1 && self->time.clock.running && !self->time.fps &&
           self->time.clock.speed >= 1 && !self->skip.is_skipping;
}

static term_event sleep_until_due(player *self, bool collects_later)
{
    int descriptors[OWN_DESCRIPTORS + RUNNER_DESCRIPTORS];
    double deadline = fmin(reload_waits(&self->reload, descriptors), self->leave_at);
    deadline = fmin(deadline, skipper_deadline(&self->skip));
    deadline = fmin(deadline, soundtrack_waits(self->view.sound, descriptors + RELOAD_DESCRIPTORS));
    deadline =
        fmin(deadline, staging_deadline(&self->staging, descriptors + RELOAD_DESCRIPTORS + 1));
    playback_descriptors(self->play, descriptors + OWN_DESCRIPTORS);
    bool awaits_child = playback_now(self->play)->busy && !collects_later;
    deadline = fmin(deadline, awaits_child ? term_now() + SLOW_WORK_SECONDS : next_frame_at(self));
    return term_wait(self->view.term, deadline, descriptors,
                     OWN_DESCRIPTORS + (collects_later ? 0 : RUNNER_DESCRIPTORS));
}

static void check_for_the_end(player *self)
{
    const playback_status *now = playback_now(self->play);
    if (self->outcome != PLAYER_PLAYING || now->busy)
        return;
    bool over = now->ended && !self->time.paused && !menu_is_open(self);
    if (over && self->options->automatic && !self->options->watch)
        self->outcome = PLAYER_FINISHED;
    else if (!now->ended && now->tick >= self->options->limit)
        self->outcome = PLAYER_OUT_OF_TIME;

    /* The last frame stays a moment, and for as long as it is being inspected. */
    bool leaving = over && self->options->from_menu && self->view.pane_is == PANE_CLOSED &&
                   !self->staging.shown.unwritten;
    self->leave_at = leaving ? fmin(self->leave_at, term_now() + 1) : INFINITY;
    if (term_now() >= self->leave_at)
        self->outcome = PLAYER_FINISHED;
}

static void begin(player *self)
{
    const player_options *options = self->options;
    buffer error = {0};
    if (!options->release && !playback_now(self->play)->take_file &&
        !playback_record(self->play, NULL, &error))
        view_notify(&self->view, "The take is not being kept: %s", buffer_text(&error));
    buffer_release(&error);
    view_notify_of_news(&self->view);
    view_set_pane(&self->view, options->debug ? PANE_OPEN : PANE_CLOSED);
    view_arrange(&self->view);
    read_lines_open(&self->skip.read, options->saves);
    if (options->greeting)
        view_notify(&self->view, "%s", options->greeting);
    else if (options->release && self->view.layout.stage.rows == term_canvas(self->view.term)->rows)
        view_notify(&self->view,
                    "Esc menu   PgUp roll back   PgDn skip read"); /* no row is spare */
    if (options->offers_place)
        pause_offer_place(&self->menu, &self->view, options->takes_place);
    if (options->watch)
        start_watching(self);
    if (options->from) {
        playback_search(self->play, GOAL_TASK, SEARCH_TICKS, options->from);
    } else if (options->at >= 0) {
        pause_in_pane(self);
        playback_seek(self->play, options->at);
    } else if (options->resume) {
        playback_resume(self->play);
    }
}

player_outcome player_run(terminal *term, playback *play, debug_pane *pane,
                          const player_options *options)
{
    player self = {.options = options,
                   .play = play,
                   .time = transport_for(play, options->limit, options->fps),
                   .view = {term, pane, &self.time, .from_menu = options->from_menu,
                            .release = options->release, .saves = options->saves,
                            .skip = &self.skip, .sound = options->sound, .staging = &self.staging},
                   .skip = {.time = &self.time},
                   .reload = {.file = options->file, .headers = options->headers},
                   .dirty = true,
                   .building_since = INFINITY,
                   .leave_at = INFINITY};
    staging_open(&self.staging, play, pane,
                 (preview){.file = options->file, .headers = options->headers}, options->is_demo);
    begin(&self);
    while (self.outcome == PLAYER_PLAYING) {
        reload_if_built(&self);
        work(&self, 0);
        skip_if_due(&self);
        draw_if_due(&self);
        preview_if_due(&self);
        bool collects_later = step_if_due(&self);
        term_report_mouse(term, takes_mouse(&self) ? TERM_BUTTONS_AND_HOVER : TERM_NO_MOUSE);
        check_for_the_end(&self);
        if (self.outcome == PLAYER_PLAYING)
            handle_events(&self, sleep_until_due(&self, collects_later));
    }
    /* So that the take ends at this very moment, even in the middle of a long delay. */
    transport_catch_up(&self.time);
    playback_work(play, SETTLE_MILLISECONDS);
    term_report_mouse(term, TERM_NO_MOUSE);
    staging_close(&self.staging);
    reload_release(&self.reload);
    read_lines_release(&self.skip.read);
    view_release(&self.view);
    return self.outcome;
}
