/* The player: one scene on the terminal, with the inspector and the pause menu. */
#ifndef CUELINE_PLAYER_PLAYER_H
#define CUELINE_PLAYER_PLAYER_H

#include "../base/watch.h"
#include "../cli/session.h"
#include "../term/term.h"
#include "timestep.h"

/* What the playback is being sent after, other than the next frame. */
typedef enum {
    SEEK_NONE,
    SEEK_MOMENT,
    SEEK_EVENT,
    SEEK_TASK,
    SEEK_RESUME,
    SEEK_DECISION
} seek_kind;

typedef enum {
    PLAYER_PLAYING,
    PLAYER_QUIT,
    PLAYER_INTERRUPTED, /* Ctrl-C, a signal or a hang-up: the demo menu ends too */
    PLAYER_FINISHED,
    PLAYER_OUT_OF_TIME, /* --limit */
    PLAYER_TASK_NOT_FOUND
} player_outcome;

typedef struct {
    bool open, in_backlog;
    int item;
    int scroll; /* rows up from the backlog's end */

    /* The two settings are inputs to the take, given when the menu closes. */
    bool automatic;
    double text_speed;
} pause_menu;

typedef struct {
    session scene;
    const arguments *line;
    terminal *term;
    bool from_menu;
    player_outcome outcome;

    pace clock;
    bool paused;
    bool working; /* the playback has not reached its goal */
    double working_since;
    seek_kind seeking;
    double leave_at; /* for the demo menu, once the scene has ended */

    bool pane_open, pane_focused;
    inspector_layout layout;
    pause_menu menu;
    watcher *files;
    int last_key;

    bool dirty;
    double drawn_at;
    bool fault_seen;
    int64_t break_tick; /* of the breakpoint that was last met */
    buffer notice, old_take;
    size_t warnings_told; /* how many bytes of them a notice has pointed to */
    double notice_until;
} player;

static inline const playback_status *player_status(const player *self)
{
    return playback_now(self->scene.play);
}

/* ---- player.c ---- */

/* Both return the exit status, and print what went wrong: call them with the terminal closed. */
int player_open(player *self, const char *scene, const arguments *line);
int player_close(player *self);

/* One passing line. It goes at the next key or a later frame, never by a timer of its own. */
__attribute__((format(printf, 2, 3))) void player_notify(player *self, const char *format, ...);

/* ---- loop.c ---- */

void player_run(player *self, terminal *term);

/* Call after giving the playback a new goal. */
void player_set_working(player *self);

/* Plays the ticks that are owed. */
void player_catch_up(player *self);

/* Waits a moment for the playback to arrive, so that what is known of the scene is current. */
void player_settle(player *self);

/* ---- transport.c ---- */

void transport_start(player *self);
void transport_request(player *self, inspector_request request);
void transport_press(player *self, int key);
void transport_restart(player *self);
void transport_skip_to_decision(player *self);
void transport_halt(player *self);
void transport_arrive(player *self);

/* ---- reload.c ---- */

void reload_start_watching(player *self);
void reload_follow_files(player *self);
void reload_if_saved(player *self);

/* After player_open has failed: if that is because the scene does not compile, shows the errors
 * until a save mends it, and returns true. A quit sets `status`. */
bool reload_await_first_build(const arguments *line, int *status);

/* ---- controls.c ---- */

void controls_handle(player *self, term_event event);
void controls_show_pane(player *self, bool open, bool focused);

/* ---- pause.c and history.c ---- */

void pause_open(player *self);
void pause_key(player *self, int key);
void pause_draw(player *self, cq_grid *screen);
void history_key(player *self, int key);
void history_draw(player *self, cq_grid *screen);

/* ---- view.c ---- */

/* Lays the screen out, and tells the playback what to draw. */
void view_arrange(player *self);
inspector_status view_pane_status(player *self);

/* A seek that is over in a blink is not worth showing, or interrupting. */
bool view_shows_seek(const player *self);
void view_draw(player *self);

/* The whole screen, while there is no scene to show. */
void view_draw_build_error(terminal *term, const char *errors);

#endif
