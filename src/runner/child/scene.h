/* In the child: the running scene. child.c plays it, and the other files only look at it. */
#ifndef CUELINE_RUNNER_CHILD_SCENE_H
#define CUELINE_RUNNER_CHILD_SCENE_H

#include "../wire.h"
#include "address.h"

typedef struct running_scene {
    cq_stage *stage;
    cq_queue *queue;
    cq_script *script;       /* NULL for a C scene */
    size_t problems_at_load; /* which the parent has shown as the compiler's warnings */
    cq_id root;
    int64_t tick;
    bool pressed; /* a press waits for the next update */
    int text_speed;
    const runner_view *view;     /* of the request under way */
    const cq_scene_entry *entry; /* NULL for a script */
} running_scene;

static inline bool has_ended(const running_scene *scene)
{
    return !scene->root.bits || cq_finished(scene->queue, scene->root);
}

/* Whether a menu is open, and no press is about to change it. */
static inline bool menu_is_open(const running_scene *scene)
{
    return !scene->pressed && cq_stage_prompt(scene->stage)->state == CQ_PROMPT_MENU;
}

/* ---- child.c: for a probe that drives the scene ---- */

void scene_give(running_scene *scene, const scene_input *input);
void scene_play_tick(running_scene *scene);

/* ---- autoplay.c: the presses that --auto and a hurry make ---- */

/* The tick in which a time of the queue falls. */
int64_t tick_of(double seconds);

/* The waits that a press would reach, oldest first. They last until the next call. */
size_t awaited_keys(const running_scene *scene, const cq_awaited **awaited);

void autoplay_set_mode(auto_mode mode);
auto_mode autoplay_mode(void);
void autoplay_hurry(const running_scene *scene);
bool autoplay_is_hurrying(void);

/* The tick of its next press, if nothing changes, or NEVER. `key` may be NULL. */
int64_t autoplay_due(const running_scene *scene, int *key);

/* After each update: ends a hurry that has reached a decision. */
void autoplay_review(const running_scene *scene);

/* ---- await.c: what the next line of a take waits for ---- */

typedef enum {
    AWAITED_MET,
    AWAITED_EARLY, /* time alone will bring it */
    AWAITED_ABSENT,
    AWAITED_OTHER,
    AWAITED_OVER,
    AWAITED_OVERDUE
} await_state;

/* `first` is true at a request's first test. */
await_state await_test(const running_scene *scene, const runner_await *await, bool first);
void await_note_tree_change(void);
void await_name_receiver(const running_scene *scene, const runner_await *await, stop_reason reason,
                         runner_receiver *receiver);

/* ---- identity.c: which dialogue a recorded input belongs to ---- */

/* Of the newest dialogue that takes keys. */
dialogue_type identify_dialogue(const running_scene *scene, char identity[IDENTITY_SIZE]);

/* False unless the key would pick an option of an open menu. */
bool identify_choice(const running_scene *scene, int key, runner_receiver *receiver);

bool is_known_as(const running_scene *scene, const char *identity, const char *recorded);

/* After each update. */
void identity_follow(const running_scene *scene);

/* How the open dialogue is like the awaited one. */
typedef struct {
    bool by_words;
    bool by_address; /* it has the same address, among as many tasks */
} dialogue_match;

/* Changes `key` if another now leads to the awaited option. */
match_verdict judge_dialogue(const running_scene *scene, const runner_await *await,
                             dialogue_match match, int *key);

/* ---- reading.c: where a reader is ---- */

/* At the start, and after each update. */
void reading_follow(const running_scene *scene);
runner_reading reading_describe(const running_scene *scene);

/* Whether the task is an open line, menu or question. */
bool is_dialogue(const running_scene *scene, cq_id task);

/* ---- sounds.c ---- */

void sounds_listen(const running_scene *scene);
void sounds_note_input(void);

/* Each takes a file as the scene wrote it. The first looks back as far as the last input. */
bool sound_has_started(const char *file);
bool music_is(const running_scene *scene, const char *file);

/* ---- text_search.c ---- */

bool stage_shows(cq_stage *stage, const char *text, bool first);

/* ---- lists.c ---- */

/* A bit for each runner_list. */
void send_lists(const running_scene *scene, unsigned lists);

void add_item(buffer *list, runner_item item);

/* ---- objects.c ---- */

/* Before the scene is built: from now on, notes which calls place its objects. */
void objects_follow(const running_scene *scene);

/* Before the stage is drawn. */
void objects_aim(const running_scene *scene, const runner_aim *aim);
void list_objects(const running_scene *scene, buffer *list);

/* ---- report.c ---- */

void report_error(const char *text);
void report_problems(const running_scene *scene); /* each once */

/* Once the scene's function has returned: reports the tasks that point into the stack below
 * `frame`, its caller's, and cancels the tweens among them. */
void report_dead_locals(const running_scene *scene, const void *frame);

/* Draws on the page of `shared` that the parent is not reading. */
void report_send(const running_scene *scene, const runner_request *request, stop_reason reason,
                 shared_memory *shared);

#endif
