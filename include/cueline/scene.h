/* The stage: objects, dialogue, a camera and effects, as ordinary tasks. See docs/stage.md.
 * Strings, lists and options are copied. In options, zero means the default. */
#ifndef CUELINE_SCENE_H
#define CUELINE_SCENE_H

#include <cueline/cell.h>
#include <cueline/cueline.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The stage ---- */

typedef struct cq_stage cq_stage;

/* The stage of this queue, whatever its cq_owner is; NULL for a queue of cq_queue_new. */
CQ_API cq_stage *cq_stage_of(const cq_queue *queue);
CQ_API cq_queue *cq_stage_queue(const cq_stage *stage);

/* False, and a problem, unless both are from 1 to CQ_STAGE_LIMIT. */
#define CQ_STAGE_LIMIT 1000
CQ_API bool cq_stage_resize(cq_stage *stage, int columns, int rows);
CQ_API int cq_stage_columns(const cq_stage *stage);
CQ_API int cq_stage_rows(const cq_stage *stage);

/* Zeroed memory that lasts until the stage is reset or freed; NULL if memory ran out. */
CQ_API void *cq_stage_alloc(cq_stage *stage, size_t size);

/* Seeded, in [0, 1). Call it at most once a statement: compilers evaluate arguments in different
 * orders. */
CQ_API double cq_random(cq_stage *stage);

/* True while a take is replayed for a rewind or a reload. Hold back sounds and file writes then. */
CQ_API bool cq_replaying(const cq_stage *stage);

/* ---- Objects ---- */

/* A handle that is safe after its object is gone, for as long as the stage lasts. Zero is none. */
typedef struct {
    cq_stage *stage;
    uint32_t slot, generation;
} cq_object;

/* clang-format off */
typedef enum {
    CQ_TOP_LEFT,    CQ_TOP,    CQ_TOP_RIGHT,
    CQ_LEFT,        CQ_CENTER, CQ_RIGHT,
    CQ_BOTTOM_LEFT, CQ_BOTTOM, CQ_BOTTOM_RIGHT
} cq_anchor;
/* clang-format on */

/* From this depth on, things are drawn in front of fades and wipes. */
enum { CQ_FRONT = 1000 };

typedef cq_task *cq_life(cq_object self, void *data);

typedef struct {
    size_t size;
    const char *text; /* lines of glyphs; spaces are transparent */
    const char *file; /* art, relative to the scene's file */
    const char *font; /* a FIGlet font's name or path, for .text */
    const char *name;
    double x, y;
    int z;             /* higher is nearer; among equals, the newer is */
    cq_color fg, bg;   /* for cells that have no colour of their own */
    cq_color gradient; /* .fg shades into this towards the last row */
    unsigned style;    /* CQ_BOLD, CQ_DIM, ... */
    bool hidden;
    bool solid;        /* spaces between a row's first and last glyph hide what is behind */
    bool markup;       /* .text is read as dialogue is: colours, emphasis and {variables} */
    bool fixed;        /* the camera does not move it */
    double parallax;   /* the share of the camera's movement that it takes; 1 by default */
    int columns, rows; /* repeats the art to fill this size */
    cq_anchor anchor;  /* this point of the art goes on that of the stage, or of .parent */
    cq_object parent;  /* it moves, hides and is destroyed with this; .x and .y are offsets */
    cq_life *life;     /* builds a task that runs while the object exists */
    void *data;        /* for .life */
    cq_object origin;  /* .x, .y and .anchor count from where this object is; it is not followed */
    bool live;         /* as .markup, and the text follows its {variables} as they change */
    bool keep;         /* cq_clear_stage leaves it and its children: for a HUD or a hero */
    const char *pose;  /* the pose of its .file that it starts in */
    bool flip;         /* mirrors the art from left to right */
    bool backdrop;     /* draws each whole block as a blank of that background, for scenery */
} cq_object_options;

/* What cq_change alters. Zero leaves a thing as it is. */
typedef struct {
    size_t size;
    const char *text, *file, *font;
    bool markup;
    cq_color fg, bg;
    unsigned style;
    bool live; /* of the new .text; other new art ends an object's .live */
} cq_change_options;

/* Missing art is a problem of the stage, and gives an object that shows nothing. */
CQ_API cq_object cq_object_new_at(cq_source source, cq_stage *stage,
                                  const cq_object_options *options);

/* These act at once, for callbacks and hosts. On an object that is gone they do nothing. */
CQ_API cq_object cq_object_find(cq_stage *stage, const char *name);
CQ_API bool cq_object_exists(cq_object object);
CQ_API double cq_object_x(cq_object object); /* as of cq_now */
CQ_API double cq_object_y(cq_object object);
CQ_API void cq_object_place(cq_object object, double x, double y);
CQ_API void cq_object_destroy(cq_object object);

/* Replaces its text, and keeps the .font, .markup and .live of the art that it has. */
CQ_API void cq_object_set_text(cq_object object, const char *text);

/* Ends a list of x, y pairs. */
#define CQ_POINTS_END 1e300

typedef struct {
    size_t size;
    cq_ease ease; /* these four are a tween's options */
    bool relative;
    cq_curve *curve;
    void *curve_data;
    const double *via;              /* CQ_POINTS(x, y, ...) to pass on the way */
    const char *const *frames;      /* CQ_FRAMES(text, ...) that play while it moves */
    const char *const *frame_files; /* the same, as art files */
    double frame_seconds;           /* 0.15 by default */
    cq_object
        origin; /* x, y and .via are offsets from this object's top left, as the move starts */
    const char *pose; /* a pose of the object's art that plays while it moves */
} cq_move_options;

/* How things appear and disappear. */
typedef enum {
    CQ_FADE,
    CQ_WIPE, /* from left to right */
    CQ_WIPE_DOWN,
    CQ_DISSOLVE,
    CQ_IRIS,       /* from the middle outwards */
    CQ_TYPEWRITER, /* cell by cell, in reading order */
    CQ_SCRAMBLE    /* random glyphs settle into the right ones */
} cq_effect;

/* A task whose object is destroyed ends as cancelled. `options` may always be NULL. */
CQ_API cq_task *cq_spawn_at(cq_source source, const cq_object_options *options);
CQ_API cq_task *cq_destroy_at(cq_source source, cq_object object);
CQ_API cq_task *cq_with_at(cq_source source, cq_object object, cq_task *task);
CQ_API cq_task *cq_attach_at(cq_source source, cq_object object, cq_object parent);
CQ_API cq_task *cq_move_at(cq_source source, cq_object object, double x, double y, double seconds,
                           const cq_move_options *options);
CQ_API cq_task *cq_walk_at(cq_source source, cq_object object, double x, double y,
                           double cells_a_second, const cq_move_options *options);
CQ_API cq_task *cq_change_at(cq_source source, cq_object object, const cq_change_options *options);
CQ_API cq_task *cq_tint_at(cq_source source, cq_object object, cq_color fg, double seconds,
                           const cq_tween_options *options);
CQ_API cq_task *cq_reveal_at(cq_source source, cq_object object, cq_effect effect, double seconds);
CQ_API cq_task *cq_conceal_at(cq_source source, cq_object object, cq_effect effect, double seconds);

/* Both finish at once. A pose is an Aseprite tag or a part of a sprite sheet, and plays until the
 * next pose or other art; NULL is the art as it first showed. A flip outlasts changes of art. */
CQ_API cq_task *cq_pose_at(cq_source source, cq_object object, const char *name);
CQ_API cq_task *cq_flip_at(cq_source source, cq_object object, bool flipped);

/* Readies the stage for a new location. It destroys each object without .keep, cancels the
 * particles, glows and painters that are not on a kept object, and cancels pans, follows and
 * shakes. The camera is at (0, 0) again, with no world or focus. Dialogue and the cover stay. */
CQ_API cq_task *cq_clear_stage_at(cq_source source);

/* `frames` and `files` end with NULL. */
CQ_API cq_task *cq_animate_at(cq_source source, cq_object object, double seconds_a_frame,
                              const char *const *frames);
CQ_API cq_task *cq_animate_files_at(cq_source source, cq_object object, double seconds_a_frame,
                                    const char *const *files);

/* Starts each task that long after the one before it. `tasks` ends with CQ_END. */
CQ_API cq_task *cq_stagger_at(cq_source source, double seconds, cq_task *const *tasks);

/* Runs `task`, and the `background` beside it for as long as it lasts. That ends with CQ_END. */
CQ_API cq_task *cq_during_at(cq_source source, cq_task *task, cq_task *const *background);

/* ---- Dialogue ---- */

typedef enum { CQ_BOX_BOTTOM = 1, CQ_BOX_MIDDLE, CQ_BOX_TOP } cq_box_place;

typedef struct {
    size_t size;
    cq_color color;       /* of the speaker's name and the frame */
    const char *portrait; /* an art file, shown in the box */
    double speed;         /* graphemes a second; 40 by default */
    cq_box_place place;
    cq_object over; /* a speech bubble that follows this object, in place of the box */
    double seconds; /* each page stays this long once typed, and takes no keys */
    const char
        *id; /* any string that stays the same across edits and languages; not for speakers */
    const char *const *tags; /* CQ_TAGS(text, ...), for a host to read; not for speakers */
    const char *pose;        /* of the portrait. A tag "pose:NAME" says the same, on a menu too */
} cq_say_options;

typedef struct {
    size_t size;
    const char *speaker;
    const char *fallback; /* the answer to an empty line, if the variable has no value yet */
    int limit;            /* in graphemes; 256 by default, which is also the most */
    const char *id;       /* as a line's */
} cq_ask_options;

/* What is left out comes from the speaker, as for a line. */
typedef struct {
    size_t size;
    const char *speaker;
    const char *portrait;
    cq_color color;
    cq_box_place place;
    const char *id; /* these two are as a line's */
    const char *const *tags;
    double seconds;      /* a time limit, which is on show; none by default */
    cq_task *on_timeout; /* runs if that passes with no choice. The menu takes this task */
} cq_menu_options;

/* One option of a menu: cq_option(text, task, .id = "spare"). */
typedef struct {
    size_t size;
    const char *text;
    cq_task *task;
    const char *id; /* as a line's */
} cq_offer;

/* Sets the options that this speaker's lines have unless they say otherwise. */
CQ_API void cq_speaker_at(cq_source source, cq_stage *stage, const char *speaker,
                          const cq_say_options *options);

/* `speaker` may be NULL. Text takes {variables}, [red], [#ff8800], [bold], [italic], [underline],
 * [dim], [reverse] and [speed 0.5], each up to [/]; and [pause], [pause 1.5] and [page]. */
CQ_API cq_task *cq_say_at(cq_source source, const char *speaker, const char *text,
                          const cq_say_options *options);
CQ_API cq_task *cq_ask_at(cq_source source, const char *prompt, const char *name,
                          const cq_ask_options *options);

/* `options` ends with CQ_END. An option inside a cq_when or a cq_if is offered only if that holds.
 */
CQ_API cq_task *cq_choose_at(cq_source source, const char *prompt, cq_task *const *options);
CQ_API cq_task *cq_option_at(cq_source source, const char *text, cq_task *task);
CQ_API cq_task *cq_offer_at(cq_source source, const cq_offer *offer);

/* cq_menu("Well?", (.speaker = "Cat", .seconds = 5), cq_option(...), ...). `settings` may be NULL.
 */
CQ_API cq_task *cq_menu_at(cq_source source, const char *prompt, const cq_menu_options *settings,
                           cq_task *const *options);

/* A menu with a time limit, above 0. The clock stops at the choice. `on_timeout` may be NULL. */
CQ_API cq_task *cq_choose_within_at(cq_source source, double seconds, const char *prompt,
                                    cq_task *on_timeout, cq_task *const *options);

/* Writes `text` in a form that dialogue and .markup show as it is, with nothing in it read as a tag
 * or a {variable}. Quoted texts and tags may be joined in any order. As snprintf, it returns the
 * length that it needs, which is at most twice that of `text`. */
CQ_API size_t cq_quote(const char *text, char *quoted, size_t size);

/* ---- Variables ---- */

/* NULL if it has no value. The text lasts until the variable is set again. */
CQ_API const char *cq_get(const cq_stage *stage, const char *name);

/* Sets one at once; a NULL value unsets it. False if memory ran out, or its owner refused. */
CQ_API bool cq_put(cq_stage *stage, const char *name, const char *value);

/* For these too, a NULL value stands for "unset". */
CQ_API cq_task *cq_set_at(cq_source source, const char *name, const char *value);
CQ_API cq_task *cq_when_at(cq_source source, const char *name, const char *value, cq_task *task);
CQ_API cq_task *cq_unless_at(cq_source source, const char *name, const char *value, cq_task *task);

/* ---- The camera ---- */

/* Keeps the camera inside a world of this size, whose top-left cell is (0, 0). */
CQ_API void cq_stage_set_world(cq_stage *stage, int columns, int rows);

/* The cell of the stage around which a smaller view crops. By default it follows the
 * object that speaks, is followed or moved last. */
CQ_API void cq_stage_set_focus(cq_stage *stage, int x, int y);

/* Brings the world's cell (x, y) to the stage's top left. */
CQ_API cq_task *cq_pan_at(cq_source source, double x, double y, double seconds,
                          const cq_tween_options *options);

typedef struct {
    size_t size;
    int x, y; /* the camera looks this far from the object's middle */
} cq_follow_options;

/* Takes that long to centre the object, which then stays centred until the next pan. */
CQ_API cq_task *cq_follow_at(cq_source source, cq_object object, double seconds,
                             const cq_follow_options *options);
CQ_API cq_task *cq_shake_at(cq_source source, double cells, double seconds);

/* ---- Effects ---- */

typedef struct {
    size_t size;
    cq_color color; /* what covers the stage; the terminal's background by default */
    cq_ease ease;
} cq_cover_options;

/* Covers the stage at once, for a scene that opens with a fade in. */
CQ_API void cq_stage_blackout(cq_stage *stage);

/* Dialogue, and whatever is at CQ_FRONT, shows on a covered stage. */
CQ_API cq_task *cq_cover_at(cq_source source, cq_effect effect, double seconds,
                            const cq_cover_options *options);
CQ_API cq_task *cq_uncover_at(cq_source source, cq_effect effect, double seconds,
                              const cq_cover_options *options);

typedef enum { CQ_RAIN, CQ_SNOW, CQ_FIRE, CQ_SPARKS, CQ_SMOKE } cq_particles;

/* Whatever is left out comes from the kind of particle. */
typedef struct {
    size_t size;
    double x, y, columns, rows; /* where they are born; rain and snow fill the stage by default */
    cq_object on;               /* .x and .y are offsets from this object */
    int z;
    double seconds;  /* for how long they are born; until the task is ended by default */
    double rate;     /* how many a second */
    int burst;       /* that many at once, in place of .rate and .seconds */
    double lifetime; /* of each, in seconds */
    double dx, dy;   /* cells a second */
    double spread;   /* the most that chance adds to that, in any direction */
    double gravity;
    const char *glyphs;       /* from birth to death; for rain and snow, from near to far */
    cq_color color, color_to; /* likewise */
} cq_emit_options;

/* Finishes when its last particle has died. */
CQ_API cq_task *cq_emit_at(cq_source source, cq_particles particles,
                           const cq_emit_options *options);

typedef struct {
    size_t size;
    double x, y;  /* its middle */
    cq_object on; /* .x and .y are offsets from this object */
    int z;
    double radius;  /* in columns; 10 by default */
    cq_color color; /* that of a flame by default */
    double seconds; /* it dies away in this time; steady until the task is ended by default */
} cq_glow_options;

/* Lights up what is behind it. */
CQ_API cq_task *cq_glow_at(cq_source source, const cq_glow_options *options);

/* The stage's cells, with everything behind the painter already drawn. */
typedef struct {
    cq_cell *cells; /* row by row */
    int columns, rows;
    int camera_x, camera_y; /* the world's cell at the top left */
    double time;            /* seconds since the task started */
    double progress;        /* 0 to 1; 0 without .seconds */
} cq_canvas;

/* Called only when the stage is drawn, so it must change nothing but the canvas. */
typedef void cq_painter(cq_canvas *canvas, void *data);

typedef struct {
    size_t size;
    double seconds; /* until the task is ended by default */
    int z;
} cq_paint_options;

CQ_API cq_task *cq_paint_at(cq_source source, const char *label, cq_painter *painter, void *data,
                            const cq_paint_options *options);

/* One line of text, clipped, on the background that is there. */
CQ_API void cq_canvas_print(cq_canvas *canvas, int x, int y, cq_color fg, const char *text);

/* Exactly `from` at 0 and `to` at 1. The default colour counts as black. */
CQ_API cq_color cq_mix(cq_color from, cq_color to, double amount);

/* Reads a name such as "red", "bright-blue" or "bright_blue", or "#rrggbb". False if it is no
 * colour. */
CQ_API bool cq_color_from_text(const char *text, cq_color *color);

/* ---- Sound. See docs/sound.md. ---- */

typedef struct {
    size_t size;
    double volume;       /* 1 by default, as recorded; at most 10 */
    double fade;         /* seconds in which it fades in, and the music before it fades out */
    const char *caption; /* plain text, for whoever cannot hear it */
} cq_sound_options;

/* Both finish at once. `file` is WAV, Ogg or FLAC, and is found as art is. Music loops until other
 * music replaces it; NULL stops it. The music that is playing already only changes its volume. */
CQ_API cq_task *cq_sound_at(cq_source source, const char *file, const cq_sound_options *options);
CQ_API cq_task *cq_music_at(cq_source source, const char *file, const cq_sound_options *options);

/* What a mixer is to play, from cq_now on. Its strings last until the queue next runs a task. */
typedef struct {
    size_t size;
    bool music;          /* it loops, and all other music fades out in `fade` seconds */
    bool continues;      /* this music is playing already, so only its volume changes */
    const char *file;    /* as the scene wrote it; NULL when the music stops */
    const char *path;    /* where that is; NULL if cq_stage_add_file gave it, or it is a problem */
    const char *caption; /* one line that is safe to print; empty if there is none */
    double position;     /* seconds since it began: for music, take that modulo its length */
    double volume_from, volume, fade; /* the volume goes from one to the other in `fade` seconds */
} cq_sound_event;

typedef void cq_sound_listener(void *data, const cq_sound_event *event);

/* The listener gets each event as it happens, and must not change the stage. A skip leaves out its
 * sounds, but not its music. A restore gives the saved music, and a reset stops the music. */
CQ_API void cq_stage_set_sound_listener(cq_stage *stage, cq_sound_listener *listener, void *data);

/* The music as of cq_now, as the event that would start it there; false if there is none. The
 * caller sets `size`. */
CQ_API bool cq_stage_music(const cq_stage *stage, cq_sound_event *music);

/* ---- For hosts ---- */

/* NULL if a size is not from 1 to CQ_STAGE_LIMIT, or memory has run out. */
CQ_API cq_stage *cq_stage_new(int columns, int rows);
CQ_API void cq_stage_free(cq_stage *stage);

/* Readies the stage for its next scene. It cancels every tree, destroys every object, frees what
 * cq_stage_alloc gave, and forgets the speakers, backlog, camera, cover, music and problems. It
 * keeps its queue, size, variables and all that the host has set. False, with a problem, from a
 * callback. */
CQ_API bool cq_stage_reset(cq_stage *stage);

/* Fills columns * rows cells, row by row. A larger view has the stage at its top left. A smaller
 * one crops it, and re-wraps the page on show. Drawing never changes how a scene runs. */
CQ_API void cq_stage_draw(cq_stage *stage, cq_cell *cells, int columns, int rows);

/* The same, over what `cells` holds: where the stage has nothing, they stay as they are. A glyph
 * without a background takes that of the cell under it. Fades, lights and painters act on all. */
CQ_API void cq_stage_overlay(cq_stage *stage, cq_cell *cells, int columns, int rows);

/* A cell's colour as 0xRRGGBB, by xterm's palette; `fallback` for the default colour. */
CQ_API uint32_t cq_rgb(cq_color color, uint32_t fallback);

/* While this number stays the same, so does the picture. */
CQ_API uint64_t cq_stage_revision(cq_stage *stage);

/* Call these before the scene is built. The seed is 0 by default. Without a folder, art is looked
 * for beside the source file that names it, and then in the folders above that. */
CQ_API void cq_stage_set_seed(cq_stage *stage, uint64_t seed);
CQ_API bool cq_stage_set_folder(cq_stage *stage, const char *folder);

/* Art or a font from memory, used in place of the file of that name. `bytes` is borrowed. */
CQ_API bool cq_stage_add_file(cq_stage *stage, const char *name, const void *bytes, size_t size);

CQ_API void cq_stage_set_replaying(cq_stage *stage, bool replaying);

/* Multiplies typing speed, from the next page on; INFINITY shows pages whole. It changes when
 * things happen, so a replay must set it at the same moment. */
CQ_API void cq_stage_set_text_speed(cq_stage *stage, double factor);

/* The name of variable `index`: the stage's in order of first setting, and then each owner's. NULL
 * past the last. */
CQ_API const char *cq_stage_variable(const cq_stage *stage, size_t index);

/* The path of each file that the stage has read, or tried to; NULL past the last. */
CQ_API const char *cq_stage_file(const cq_stage *stage, size_t index);

/* A page that was shown, or an answer that was given. Its text has no markup. */
typedef struct {
    const char *speaker; /* empty if there is none */
    const char *text;    /* may hold line ends */
    cq_color color;
    bool answer;
} cq_line;

/* The last 200 lines, oldest first; NULL past the last. Valid until the queue next runs. */
CQ_API const cq_line *cq_stage_backlog(const cq_stage *stage, size_t index);

typedef struct {
    const char *file; /* of the scene's call; NULL if unknown */
    int line;
    const char *message; /* safe to print */
    bool fatal;          /* unreadable art or a bad argument; false for a warning */
    bool advice;         /* a warning of what is most likely a slip, but may be meant */
} cq_problem;

/* Each distinct problem once, oldest first, up to 100; NULL past the last. The stage plays on. */
CQ_API const cq_problem *cq_stage_problem(const cq_stage *stage, size_t index);

typedef enum {
    CQ_PROMPT_NONE,
    CQ_PROMPT_TYPING,  /* Enter or Space completes the page */
    CQ_PROMPT_PAGE,    /* Enter or Space turns it */
    CQ_PROMPT_MENU,    /* up and down (which wrap round) and Enter, or a digit from 1 to 9 */
    CQ_PROMPT_QUESTION /* every key is text, up to Enter */
} cq_prompt_state;

/* Its texts have no markup, and are never NULL. */
typedef struct {
    cq_prompt_state state;
    cq_id task;
    uint64_t serial; /* differs for each page, menu and question */
    double since;    /* when it reached this state, as cq_now */
    const char *speaker;
    const char *text;   /* the whole page, typed or not */
    const char *answer; /* what a question holds so far */
    const char *const *options;
    size_t option_count, highlighted;
    bool last_page; /* turning this page ends the task */
} cq_prompt;

/* The newest dialogue that takes keys. Never NULL; valid until the queue next runs. */
CQ_API const cq_prompt *cq_stage_prompt(const cq_stage *stage);

/* Picks that option, from 1, of the newest open menu, as its key would: in the next update. No
 * other task gets a key. False if no menu is open, it is paused, or it has no such option. */
CQ_API bool cq_stage_choose(cq_stage *stage, int number);

/* Moves that menu's highlight to the option at once, for a mouse that hovers. False likewise. */
CQ_API bool cq_stage_highlight(cq_stage *stage, int number);

/* ---- For hosts that draw everything themselves ---- */

/* The caller sets `size` in each struct below; with 0, members that later releases add are not
 * filled. Their pointers last until the queue next runs, or the stage is next changed. */

/* Says that the host draws the dialogue. The stage then draws no box, reads no portrait's file, and
 * cuts a line into pages only at [page]. Set it before the scene runs. */
CQ_API void cq_stage_set_own_dialogue(cq_stage *stage, bool own);

/* An open line, menu or question. Its strings are UTF-8 without markup. Only an ID may be NULL. */
typedef struct {
    size_t size;
    cq_prompt_state state;
    cq_id task;
    bool takes_keys; /* false for a line with .seconds */
    double since;    /* when it reached this state, as cq_now */
    const char *speaker;
    const char *portrait; /* as the scene wrote it */
    cq_color color;
    cq_box_place place;
    cq_object over; /* of a bubble; otherwise none */

    const char *text;            /* every page; may hold line ends */
    size_t page_start, page_end; /* the page on show, as byte offsets in `text` */
    size_t typed;                /* the offset up to which it shows, between those two */
    bool last_page;

    const char *const *options;
    size_t option_count, highlighted; /* `highlighted` counts from 0 */
    const char *answer;               /* what a question holds so far */
    const char *hint;                 /* while that is empty: what Enter would answer */

    const char *id;
    const char *const *tags;       /* ends with NULL */
    const char *const *option_ids; /* one for each option */
    double seconds, seconds_left;  /* a menu's time limit; both are 0 without one */
    const char *pose;              /* of the portrait, from the line or its speaker */
    int rows_cut;                  /* how many rows of a menu do not fit on the stage */
} cq_dialogue;

/* Each that is open, oldest first; false past the last. */
CQ_API bool cq_stage_dialogue(const cq_stage *stage, size_t index, cq_dialogue *dialogue);

/* A stretch of text in one colour and style. */
typedef struct {
    size_t size;
    size_t end; /* the byte offset at which the next span starts */
    cq_color fg;
    unsigned style;
} cq_text_span;

/* The span from byte `start` in the text of dialogue `index`; or in its option of that number, from
 * 1, unless `option` is 0. False at the end of that text. */
CQ_API bool cq_stage_span(const cq_stage *stage, size_t index, int option, size_t start,
                          cq_text_span *span);

/* Each object, hidden ones too, from back to front; past the last, one that does not exist. */
CQ_API cq_object cq_stage_object(cq_stage *stage, size_t index);

/* An object as it shows now. Its strings are never NULL. */
typedef struct {
    size_t size;
    const char *name;
    cq_object parent;
    double x, y; /* its top left on the stage, unrounded, after its anchor, parents and camera */
    int z;
    int columns, rows;

    const char *file, *text; /* the art or frame on show, as the scene wrote it; one is empty */
    const cq_cell *art;      /* its cells; one column without text is transparent */
    int art_columns, art_rows;

    cq_color fg, bg; /* `fg` follows a cq_tint */
    unsigned style;
    double opacity; /* from 0, hidden, to 1: how far it and its parents are revealed */

    const char *pose; /* the one on show; empty if it has none */
    int frame;        /* of its file, from 0 */
    bool flipped;     /* `art` is mirrored already */
} cq_object_info;

/* False if the object is gone. */
CQ_API bool cq_object_inspect(cq_object object, cq_object_info *info);

typedef struct {
    size_t size;
    double x, y;    /* the world's point at the stage's top left, with any shake */
    double covered; /* from 0 to 1: how far a fade or wipe hides what is behind CQ_FRONT */
    cq_color cover_color;
} cq_camera_info;

CQ_API void cq_stage_camera(cq_stage *stage, cq_camera_info *info);

/* ---- For libraries that build on the stage ---- */

/* Adds a problem. Both strings are copied, and the message is made one line that is safe to print.
 */
CQ_API void cq_stage_report(cq_stage *stage, cq_source source, bool fatal, const char *message);

/* Calls `clean_up` once, at the next reset or free, newest first: after every task has been freed,
 * and before objects, files and cq_stage_alloc's memory go. False if memory ran out. */
CQ_API bool cq_stage_defer(cq_stage *stage, void (*clean_up)(void *data), void *data);

/* Each block that cq_stage_alloc gave, oldest first, with its size; NULL past the last. */
CQ_API const void *cq_stage_block(const cq_stage *stage, size_t index, size_t *size);

/* As cq_stage_report, for a problem that is advice. */
CQ_API void cq_stage_advise(cq_stage *stage, cq_source source, const char *message);

/* What cq_stage_set_folder was given; NULL if there is none. */
CQ_API const char *cq_stage_folder(const cq_stage *stage);

/* The bytes of a file of up to 16 MiB, with a NUL after them, until the stage is reset or freed. It
 * is found as art is, read once, and listed by cq_stage_file even if it is missing. NULL if it
 * cannot be read: `*error` is then "path: cause", or if `error` is NULL, that is a problem at
 * `source`. */
CQ_API const char *cq_stage_read(cq_stage *stage, cq_source source, const char *name, size_t *size,
                                 const char **error);

/* Gives the markup to show for the text, or the speaker, of the dialogue or option with that `.id`;
 * NULL for what the scene wrote. It must last until the next call. */
typedef const char *cq_translator(void *data, const char *id, bool wants_speaker);

/* Lasts until the next reset. Each call, made between updates, also rewords the dialogue that is
 * open, which keeps its task, serial, highlight and time. A speaker keeps its options. */
CQ_API void cq_stage_set_translator(cq_stage *stage, cq_translator *translator, void *data);

/* Keeps some of the stage's variables itself. Every function is needed. */
typedef struct {
    size_t size;
    void *data;

    /* A variable's text, which lasts until that variable changes; NULL unless this owns it. */
    const char *(*get)(void *data, const char *name);

    /* Sets one that it owns; `value` is NULL to unset. To refuse, it reports why and returns false.
     */
    bool (*put)(void *data, const char *name, const char *value);

    /* The name of each that it owns; NULL past the last. */
    const char *(*name)(void *data, size_t index);
} cq_variable_owner;

/* Until the next reset, cq_get, cq_put, cq_stage_variable and {variables} go through this owner,
 * which is copied. Each variable that the stage already has and that it owns is handed to its
 * `put`. Call this again, with the same .data, if it comes to own more. False if memory ran out. */
CQ_API bool cq_stage_own_variables(cq_stage *stage, const cq_variable_owner *owner);

/* An owner calls this after changing a variable other than in `put`, so that live objects follow.
 */
CQ_API void cq_stage_variables_changed(cq_stage *stage);

/* ---- Saves ---- */

/* To save: between updates, call cq_stage_save with the ID of each running task that is to come
 * back, and keep what is needed to build those tasks again.
 *
 * To restore: on a fresh stage that has its folder and files, call cq_stage_restore. Then, with no
 * time passing, start the tree that cq_stage_resume gives for each of those tasks, in any order and
 * from any callback. Call cq_update(queue, 0) before the first press or drawing. The stage then
 * shows the same cells as the original, at that moment and at every later one.
 *
 * A save holds the stage's size, objects, speakers, own variables, random state, camera, cover,
 * music and backlog. It does not hold an owner's variables, painters, .life tasks, pauses, speeds,
 * presses that are not yet delivered, or the host's other settings. */

/* Writes lines of ASCII, and returns the length that they need, as snprintf does; 0 if memory ran
 * out. It changes nothing.
 *
 * Each of `tasks` is one stage task, cq_delay, cq_key or cq_wait; or a tree around it that starts
 * it at once, such as a wrap, a cq_with or what cq_stage_resume gave. The place in a cq_seq, a loop
 * or a cq_stagger is not saved. The ID of a task that is not running saves nothing, and keeps its
 * index. */
CQ_API size_t cq_stage_save(cq_stage *stage, const cq_id *tasks, size_t count, char *text,
                            size_t size);

typedef struct {
    size_t size;
    cq_source source; /* of problems; without a folder, art is looked for beside its file */

    /* A save that names a file outside the stage's folder is refused, unless cq_stage_add_file gave
     * that file, or this returns true because the scene itself names it. */
    bool (*allows_file)(void *data, const char *name);
    void *data;
} cq_restore_options;

/* Returns NULL, or else why the text is refused ("the save is cut short"), which lasts until the
 * next call. The stage is then as it was; or empty, if memory ran out or the art is too large.
 * Whatever follows the save's last line is ignored. `options` may be NULL.
 *
 * The save's objects, variables and backlog replace any that the stage has. Handles are new: find
 * an object by its name, or by its index in cq_stage_object, which is as it was. Missing art is a
 * problem, and no refusal. Whatever was in mid-motion is at its end until its task resumes, so a
 * task that never does leaves nothing half drawn. The object of such a cq_spawn stays. */
CQ_API const char *cq_stage_restore(cq_stage *stage, const char *text,
                                    const cq_restore_options *options);

/* Calls `build` at once, to build the task that was `tasks[index]` again from the same arguments,
 * and returns a part that runs it from where it was. That ends as finished however the task ends,
 * so put a wrap that needs the ending inside `build`. Each index resumes once.
 *
 * A task whose kind, object or arguments differ starts afresh, as it does for an index with
 * nothing saved. But dialogue is known by its .id if it has one, so its text may differ: a line
 * keeps its share of the pages, a question its answer, and a menu with as many options its clock. A
 * menu marks, or goes on with, the option that has the same .id, or without one the same text; the
 * tests around its options are asked again. {Variables} show the values that they had. An .origin
 * may be gone by now. */
CQ_API cq_task *cq_stage_resume(cq_stage *stage, size_t index, cq_builder *build, void *data);

/* ---- Modules ---- */

/* What a scene's module exports, under the name CQ_SCENE_SYMBOL. `version` always comes first. */
#define CQ_SCENE_VERSION 1
#define CQ_SCENE_SYMBOL "cq_scene"
typedef struct {
    uint32_t version;
    cq_source source;
    cq_task *(*build)(cq_stage *stage);
} cq_scene_entry;

#ifdef __cplusplus
}
#endif

/* ---- A scene's entry ---- */

#ifdef __GNUC__
#define CQ_MAYBE_UNUSED __attribute__((unused))
#else
#define CQ_MAYBE_UNUSED
#endif

#ifdef __cplusplus
#define CQ_EXTERN extern "C"
#else
#define CQ_EXTERN extern
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare a parameter */
#ifdef CQ_SCENE_NAME
#define CQ_SCENE(stage)                                                                            \
    CQ_EXTERN cq_task *CQ_SCENE_NAME(cq_stage *);                                                  \
    cq_task *CQ_SCENE_NAME(cq_stage *stage CQ_MAYBE_UNUSED)
#else
#define CQ_SCENE(stage)                                                                            \
    static cq_task *cq_scene_build(cq_stage *);                                                    \
    CQ_EXTERN CQ_API const cq_scene_entry cq_scene;                                                \
    const cq_scene_entry cq_scene = {CQ_SCENE_VERSION, {__FILE__, __LINE__}, cq_scene_build};      \
    static cq_task *cq_scene_build(cq_stage *stage CQ_MAYBE_UNUSED)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Builders, as macros that note their file and line ---- */

#ifndef __cplusplus

#define CQ_NOBODY ((cq_object){NULL, 0, 0})

/* Lists that end with a marker. As with CQ_LIST, one item or none needs a form of its own. */
#define CQ_FRAMES(...) CQ_BY_COUNT_(CQ_ONE_FRAME_, CQ_MANY_FRAMES_, __VA_ARGS__)(__VA_ARGS__)
#define CQ_ONE_FRAME_(frame) (&((const char *const[3]){NULL, frame})[1])
#define CQ_MANY_FRAMES_(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CQ_TAGS(...) CQ_FRAMES(__VA_ARGS__)
#define CQ_POINTS(...) CQ_BY_COUNT_(CQ_ONE_NUMBER_, CQ_MANY_NUMBERS_, __VA_ARGS__)(__VA_ARGS__)
#define CQ_ONE_NUMBER_(x)                                                                          \
    (&((const double[3]){[2] = CQ_POINTS_END, [0] = 0, x})[sizeof #x > 1 ? 1 : 2])
#define CQ_MANY_NUMBERS_(...) ((const double[]){__VA_ARGS__, CQ_POINTS_END})

/* As CQ_THEN_OPTIONS_: a builder's last argument, and then the rest as a CQ_LIST or CQ_FRAMES. */
#define CQ_THEN_LIST_(list, ...)                                                                   \
    CQ_BY_COUNT_(CQ_NO_ITEMS_, CQ_SOME_ITEMS_, __VA_ARGS__)(list, __VA_ARGS__)
#define CQ_NO_ITEMS_(list, last) last, list()
#define CQ_SOME_ITEMS_(list, last, ...) last, list(__VA_ARGS__)

#define cq_object_new(...)                                                                         \
    cq_object_new_at(CQ_HERE, CQ_THEN_OPTIONS_(cq_object_options, __VA_ARGS__))
#define cq_spawn(...) cq_spawn_at(CQ_HERE, CQ_OPTIONS(cq_object_options, __VA_ARGS__))
#define cq_destroy(...) cq_destroy_at(CQ_HERE, __VA_ARGS__)
#define cq_with(...) cq_with_at(CQ_HERE, __VA_ARGS__)
#define cq_attach(...) cq_attach_at(CQ_HERE, __VA_ARGS__)
#define cq_move(object, x, y, ...)                                                                 \
    cq_move_at(CQ_HERE, object, x, y, CQ_THEN_OPTIONS_(cq_move_options, __VA_ARGS__))
#define cq_walk(object, x, y, ...)                                                                 \
    cq_walk_at(CQ_HERE, object, x, y, CQ_THEN_OPTIONS_(cq_move_options, __VA_ARGS__))
#define cq_change(...) cq_change_at(CQ_HERE, CQ_THEN_OPTIONS_(cq_change_options, __VA_ARGS__))
#define cq_tint(object, fg, ...)                                                                   \
    cq_tint_at(CQ_HERE, object, fg, CQ_THEN_OPTIONS_(cq_tween_options, __VA_ARGS__))
#define cq_reveal(...) cq_reveal_at(CQ_HERE, __VA_ARGS__)
#define cq_conceal(...) cq_conceal_at(CQ_HERE, __VA_ARGS__)
#define cq_show(...) cq_reveal_at(CQ_HERE, __VA_ARGS__, CQ_FADE, 0)
#define cq_hide(...) cq_conceal_at(CQ_HERE, __VA_ARGS__, CQ_FADE, 0)
#define cq_pose(...) cq_pose_at(CQ_HERE, __VA_ARGS__)
#define cq_flip(...) cq_flip_at(CQ_HERE, __VA_ARGS__)
#define cq_clear_stage() cq_clear_stage_at(CQ_HERE)
#define cq_animate(object, ...)                                                                    \
    cq_animate_at(CQ_HERE, object, CQ_THEN_LIST_(CQ_FRAMES, __VA_ARGS__))
#define cq_animate_files(object, ...)                                                              \
    cq_animate_files_at(CQ_HERE, object, CQ_THEN_LIST_(CQ_FRAMES, __VA_ARGS__))
#define cq_stagger(...) cq_stagger_at(CQ_HERE, CQ_THEN_LIST_(CQ_LIST, __VA_ARGS__))
#define cq_during(...) cq_during_at(CQ_HERE, CQ_THEN_LIST_(CQ_LIST, __VA_ARGS__))

#define cq_speaker(stage, ...)                                                                     \
    cq_speaker_at(CQ_HERE, stage, CQ_THEN_OPTIONS_(cq_say_options, __VA_ARGS__))
#define cq_say(speaker, ...)                                                                       \
    cq_say_at(CQ_HERE, speaker, CQ_THEN_OPTIONS_(cq_say_options, __VA_ARGS__))
#define cq_ask(prompt, ...)                                                                        \
    cq_ask_at(CQ_HERE, prompt, CQ_THEN_OPTIONS_(cq_ask_options, __VA_ARGS__))
#define cq_choose(...) cq_choose_at(CQ_HERE, CQ_THEN_LIST_(CQ_LIST, __VA_ARGS__))
#define cq_choose_within(seconds, prompt, ...)                                                     \
    cq_choose_within_at(CQ_HERE, seconds, prompt, CQ_THEN_LIST_(CQ_LIST, __VA_ARGS__))
#define cq_menu(prompt, settings, ...)                                                             \
    cq_menu_at(CQ_HERE, prompt, CQ_OPTIONS(cq_menu_options, CQ_UNWRAP_ settings),                  \
               CQ_LIST(__VA_ARGS__))
#define cq_option(...) cq_offer_at(CQ_HERE, CQ_OPTIONS(cq_offer, .text = __VA_ARGS__))
#define cq_set(...) cq_set_at(CQ_HERE, __VA_ARGS__)
#define cq_when(...) cq_when_at(CQ_HERE, __VA_ARGS__)
#define cq_unless(...) cq_unless_at(CQ_HERE, __VA_ARGS__)

#define cq_pan(x, y, ...) cq_pan_at(CQ_HERE, x, y, CQ_THEN_OPTIONS_(cq_tween_options, __VA_ARGS__))
#define cq_follow(object, ...)                                                                     \
    cq_follow_at(CQ_HERE, object, CQ_THEN_OPTIONS_(cq_follow_options, __VA_ARGS__))
#define cq_shake(...) cq_shake_at(CQ_HERE, __VA_ARGS__)

#define cq_cover(effect, ...)                                                                      \
    cq_cover_at(CQ_HERE, effect, CQ_THEN_OPTIONS_(cq_cover_options, __VA_ARGS__))
#define cq_uncover(effect, ...)                                                                    \
    cq_uncover_at(CQ_HERE, effect, CQ_THEN_OPTIONS_(cq_cover_options, __VA_ARGS__))
#define cq_fade_out(...) cq_cover(CQ_FADE, __VA_ARGS__)
#define cq_fade_in(...) cq_uncover(CQ_FADE, __VA_ARGS__)
#define cq_emit(...) cq_emit_at(CQ_HERE, CQ_THEN_OPTIONS_(cq_emit_options, __VA_ARGS__))
#define cq_glow(...) cq_glow_at(CQ_HERE, CQ_OPTIONS(cq_glow_options, __VA_ARGS__))
#define cq_paint(painter, ...)                                                                     \
    cq_paint_at(CQ_HERE, #painter, painter, CQ_THEN_OPTIONS_(cq_paint_options, __VA_ARGS__))

#define cq_sound(...) cq_sound_at(CQ_HERE, CQ_THEN_OPTIONS_(cq_sound_options, __VA_ARGS__))
#define cq_music(...) cq_music_at(CQ_HERE, CQ_THEN_OPTIONS_(cq_sound_options, __VA_ARGS__))

#endif
#endif
