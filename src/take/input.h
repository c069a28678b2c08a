/* An input, in the one shape that it has from the player to the scene's process. */
#ifndef CUELINE_TAKE_INPUT_H
#define CUELINE_TAKE_INPUT_H

#include "../base/ticks.h"

#include <cueline/cueline.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    ADDRESS_SIZE = 1024,
    NOTE_SIZE = 400,
    IDENTITY_SIZE = 256,
    LONGEST_HURRY = 600 * TICKS_A_SECOND
};

/* What a line of a take does. Those from STEP_PRESS on are also the verbs of inputs. */
typedef enum {
    STEP_NONE,
    STEP_WAIT,
    STEP_EXPECT,
    STEP_SHOT,
    STEP_SLEEP,
    STEP_END,
    STEP_TYPE,
    STEP_CHOOSE,
    STEP_PRESS,    /* the key `value` */
    STEP_PASTE,    /* every character of `text`, in one tick */
    STEP_SKIP,     /* `task` */
    STEP_CANCEL,   /* `task` */
    STEP_AUTO,     /* the auto_mode `value` */
    STEP_SPEED,    /* the text speed `value` */
    STEP_LANGUAGE, /* the code `text` */
    STEP_HURRY,    /* through dialogue, to the next decision */
    STEP_VERBS
} step_verb;

typedef struct {
    step_verb verb;
    int value;
    cq_id task;
    const char *text;
} scene_input;

/* What a `wait` or an `expect` is about. */
typedef enum { ABOUT_TEXT, ABOUT_SOUND, ABOUT_MUSIC } step_subject;

/* In place of the music's file. */
#define TAKE_NO_MUSIC "none"

/* A setting takes no time. Any other input plays the tick that shows its effect. */
static inline bool is_setting(step_verb verb)
{
    return verb == STEP_AUTO || verb == STEP_SPEED || verb == STEP_LANGUAGE;
}

typedef enum {
    AUTO_OFF,
    AUTO_DIALOGUE, /* pages turn at reading speed: the pause menu's auto-advance */
    AUTO_NEEDED,   /* questions pass too, and key waits once nothing else can happen */
    AUTO_KEYS,     /* key waits pass promptly */
    AUTO_ALL       /* and menus take their first option: --auto */
} auto_mode;

/* Text speed is in thousandths, so that a take holds it exactly. */
enum { SPEED_NORMAL = 1000, SPEED_INSTANT = 0 };

static inline double speed_factor(int speed)
{
    return speed == SPEED_INSTANT ? INFINITY : (double)speed / SPEED_NORMAL;
}

static inline int speed_of_factor(double factor)
{
    return factor > 1000 ? SPEED_INSTANT : (int)lround(fmax(factor * SPEED_NORMAL, 1));
}

/* What a press does to dialogue. */
typedef enum { PAGE_NONE, PAGE_FILL, PAGE_TURN, PAGE_CLOSE } page_effect;

/* The next key on the way to picking a menu's option, counted from 0. Past the ninth, that is
 * Down until the highlight is on it. */
static inline int key_for_option(size_t option, size_t highlighted)
{
    if (option < 9)
        return '1' + (int)option;
    return option == highlighted ? CQ_KEY_ENTER : CQ_KEY_DOWN;
}

/* A recorded input names the dialogue that took it by an identity: its ID, or else its words. */
typedef enum { DIALOGUE_NONE, DIALOGUE_LINE, DIALOGUE_MENU, DIALOGUE_QUESTION } dialogue_type;

/* Whether two identities differ only in letter case, closing full stops and how accents are stored.
 */
bool same_words(const char *a, const char *b);

/* A variable that is set before the scene is built. */
typedef struct {
    char *name, *value;
} scene_variable;

#endif
