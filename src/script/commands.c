/* The table of the stage's commands, and the builder of each. */
#include "commands.h"

#include "live.h"
#include "parameters.h"
#include "translation.h"

/* A task is a part of its statement's row, unless it needs a line of its own to report a file at.
 * Dialogue and waits for input are never parts, since takes address them. */
static cq_source task_source(const cq_arguments *in)
{
    return in->has_row && !in->reads_file ? CQ_PART : in->source;
}

/* The warning of an unknown pose needs the line. */
static cq_source move_source(const cq_arguments *in)
{
    return in->options.move.pose ? in->source : task_source(in);
}

/* ---- Objects ---- */

static cq_task *out_of_memory(const cq_arguments *in)
{
    return cq_invalid_at(in->source, NULL);
}

static const char *name_of(cq_object object)
{
    cq_object_info info = {.size = sizeof info};
    return cq_object_inspect(object, &info) ? info.name : "";
}

static void end_live_text(const cq_arguments *in, const char *name)
{
    if (!in->is_restored)
        cq_live_stop(in->script, name);
}

/* Turns Yarn's markup in `*text` into the stage's. The script follows live text itself, since that
 * may hold any expression. False if memory ran out. */
static bool prepare_text(cq_arguments *in, const char *name, const char **text, bool *markup,
                         bool *live)
{
    bool follows = *live && *text;
    cq_source source = *markup ? in->source : (cq_source){0};
    *markup = *text && (*markup || *live);
    *live = false;
    if (*markup &&
        !(*text = cq_strings_take(&in->memory, cq_markup_of_word(in->script, source, in->art))))
        return false;
    if (follows && !in->is_restored)
        return cq_live_follow(in->script, name, in->phrase->statement);
    end_live_text(in, name);
    return true;
}

static bool prepare_object(cq_arguments *in)
{
    cq_object_options *options = &in->options.object;
    options->name = in->name;
    return prepare_text(in, in->name, &options->text, &options->markup, &options->live);
}

/* It replaces any object of that name, so that a node that is played again piles nothing up. */
static cq_task *build_object(cq_arguments *in)
{
    cq_object older = cq_object_find(in->script->stage, in->name);
    if (!prepare_object(in))
        return out_of_memory(in);
    cq_object_new_at(in->source, in->script->stage, &in->options.object);
    cq_object_destroy(older);
    return NULL;
}

static cq_task *build_spawn(cq_arguments *in)
{
    if (!in->is_restored)
        cq_object_destroy(cq_object_find(in->script->stage, in->name));
    return prepare_object(in) ? cq_spawn_at(in->source, &in->options.object) : out_of_memory(in);
}

static cq_task *build_change(cq_arguments *in)
{
    cq_change_options *options = &in->options.change;
    if ((options->text || options->file) &&
        !prepare_text(in, name_of(in->object), &options->text, &options->markup, &options->live))
        return out_of_memory(in);
    return cq_change_at(task_source(in), in->object, options);
}

static cq_task *build_animate(cq_arguments *in)
{
    end_live_text(in, name_of(in->object));
    return cq_animate_at(task_source(in), in->object, in->seconds, in->list);
}

static cq_task *build_animate_files(cq_arguments *in)
{
    end_live_text(in, name_of(in->object));
    return cq_animate_files_at(in->source, in->object, in->seconds, in->list);
}

static const char *art_mistake(const char *text, const char *file, const char *font, bool markup)
{
    return text && file      ? "it has both text= and file="
           : font && !text   ? "font= needs text="
           : markup && !text ? "markup= and live= need text="
                             : NULL;
}

static const char *object_mistake(const cq_arguments *in)
{
    const cq_object_options *options = &in->options.object;
    if (in->name && strcmp(name_of(options->parent), in->name) == 0)
        return "an object cannot be its own parent";
    return art_mistake(options->text, options->file, options->font,
                       options->markup || options->live);
}

static const char *change_mistake(const cq_arguments *in)
{
    const cq_change_options *options = &in->options.change;
    return art_mistake(options->text, options->file, options->font,
                       options->markup || options->live);
}

static const char *move_mistake(const cq_arguments *in)
{
    const cq_move_options *options = &in->options.move;
    if (options->relative && options->origin.stage)
        return "it has both relative= and origin=";
    if (options->pose && (options->frames || options->frame_files || options->frame_seconds != 0))
        return "a pose= has its own frames and times";
    return options->frames && options->frame_files ? "it has both frames= and frame_files=" : NULL;
}

static const char *music_mistake(const cq_arguments *in)
{
    bool means_silence =
        in->name && (strcmp(in->name, "stop") == 0 || strcmp(in->name, "none") == 0 ||
                     strcmp(in->name, "off") == 0);
    return means_silence ? "to stop the music, leave out the file: write <<music>>" : NULL;
}

/* ---- Dialogue ---- */

static cq_task *build_say(cq_arguments *in)
{
    in->options.say.id = cq_statement_identity(in->phrase->statement);
    return cq_say_at(in->source, in->name, in->text, &in->options.say);
}

/* A script's variable is never unset, so an empty one takes the fallback as the question opens. */
static cq_task *build_ask(cq_arguments *in)
{
    cq_ask_options *options = &in->options.ask;
    const char *value = cq_get(in->script->stage, in->name);
    if (options->fallback && value && !*value && !in->is_restored)
        cq_put(in->script->stage, in->name, options->fallback);
    options->id = cq_statement_identity(in->phrase->statement);
    return cq_ask_at(in->source, in->text, in->name, options);
}

/* ---- Effects ---- */

static bool emit_is_endless(const cq_arguments *in)
{
    return in->options.emit.seconds == 0 && in->options.emit.burst == 0;
}

static bool glow_is_endless(const cq_arguments *in)
{
    return in->options.glow.seconds == 0;
}

/* ---- Builders of one call ---- */

static const cq_sound_options *with_translated_caption(cq_arguments *in)
{
    in->options.sound.caption = cq_translation_of_caption(in->script, in->options.sound.caption);
    return &in->options.sound;
}

#define TASK(name, call)                                                                           \
    static cq_task *build_##name(cq_arguments *in)                                                 \
    {                                                                                              \
        return call;                                                                               \
    }
#define ACTION(name, call)                                                                         \
    static cq_task *build_##name(cq_arguments *in)                                                 \
    {                                                                                              \
        call;                                                                                      \
        return NULL;                                                                               \
    }

TASK(destroy, cq_destroy_at(task_source(in), in->object))
TASK(attach, cq_attach_at(in->source, in->object, in->other))
TASK(move, cq_move_at(move_source(in), in->object, in->x, in->y, in->seconds, &in->options.move))
TASK(walk, cq_walk_at(move_source(in), in->object, in->x, in->y, in->amount, &in->options.move))
TASK(pose, cq_pose_at(in->source, in->object, in->name))
TASK(flip, cq_flip_at(task_source(in), in->object, in->flag))
TASK(tint, cq_tint_at(task_source(in), in->object, in->color, in->seconds, &in->options.tween))
TASK(show, cq_reveal_at(task_source(in), in->object, CQ_FADE, 0))
TASK(hide, cq_conceal_at(task_source(in), in->object, CQ_FADE, 0))
TASK(reveal, cq_reveal_at(task_source(in), in->object, (cq_effect)in->constant, in->seconds))
TASK(conceal, cq_conceal_at(task_source(in), in->object, (cq_effect)in->constant, in->seconds))
TASK(pan, cq_pan_at(task_source(in), in->x, in->y, in->seconds, &in->options.tween))
TASK(follow, cq_follow_at(task_source(in), in->object, in->seconds, &in->options.follow))
TASK(shake, cq_shake_at(task_source(in), in->amount, in->seconds))
TASK(cover, cq_cover_at(task_source(in), (cq_effect)in->constant, in->seconds, &in->options.cover))
TASK(uncover,
     cq_uncover_at(task_source(in), (cq_effect)in->constant, in->seconds, &in->options.cover))
TASK(emit, cq_emit_at(task_source(in), (cq_particles)in->constant, &in->options.emit))
TASK(glow, cq_glow_at(task_source(in), &in->options.glow))
TASK(sound, cq_sound_at(task_source(in), in->name, with_translated_caption(in)))
TASK(music, cq_music_at(task_source(in), in->name, with_translated_caption(in)))
TASK(wait, cq_delay_at(task_source(in), in->seconds))
TASK(key, cq_key_at(in->source, in->constant ? in->constant : CQ_ANY_KEY))
TASK(await, cq_wait_at(in->source, in->name))

ACTION(place, cq_object_place(in->object, in->x, in->y))
ACTION(speaker, cq_speaker_at(in->source, in->script->stage, in->name, &in->options.say))
ACTION(resize, cq_stage_resize(in->script->stage, in->columns, in->rows))
ACTION(world, cq_stage_set_world(in->script->stage, in->columns, in->rows))
ACTION(focus, cq_stage_set_focus(in->script->stage, in->columns, in->rows))
ACTION(blackout, cq_stage_blackout(in->script->stage))
ACTION(signal, cq_signal(cq_stage_queue(in->script->stage), in->name))

static cq_task *build_clear_stage(cq_arguments *in)
{
    return cq_clear_stage_at(task_source(in));
}

/* ---- The table ---- */

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): these name members */
#define PARAMETER(name, type, member, times) \
    {name, &cq_##type##_type, offsetof(cq_arguments, member), times}
#define ARGUMENT(name, type, member) PARAMETER(name, type, member, CQ_ONCE)
#define OPTION(set, name, type) PARAMETER(#name, type, options.set.name, CQ_OPTIONAL)
#define LIST_OPTION(set, name, type) PARAMETER(#name, type, options.set.name, CQ_ANY_NUMBER)
#define OPTIONS(set) .options = set##_options, .options_size = sizeof(cq_##set##_options)
/* NOLINTEND(bugprone-macro-parentheses) */

#define OBJECT ARGUMENT("OBJECT", object, object)
#define XY ARGUMENT("X", number, x), ARGUMENT("Y", number, y)
#define SECONDS ARGUMENT("SECONDS", seconds, seconds)
#define EFFECT ARGUMENT("EFFECT", effect, constant)
#define PROMPT PARAMETER("PROMPT", dialogue, text, CQ_OPTIONAL)
#define LABELS(times) PARAMETER("LABEL", label, list, times)
#define ART_OPTIONS(set) \
    OPTION(set, text, art), OPTION(set, file, file), OPTION(set, font, file), \
    OPTION(set, markup, flag), OPTION(set, live, flag), OPTION(set, fg, color), \
    OPTION(set, bg, color), OPTION(set, style, style)
#define BOX_OPTIONS(set) \
    OPTION(set, color, color), OPTION(set, portrait, file), OPTION(set, place, place)
#define LAYER_OPTIONS(set) \
    OPTION(set, x, number), OPTION(set, y, number), OPTION(set, on, object), \
    OPTION(set, z, depth), OPTION(set, seconds, seconds), OPTION(set, color, color)

static const cq_parameter
    object_options[] = {
        ART_OPTIONS(object), OPTION(object, gradient, color), OPTION(object, x, number),
        OPTION(object, y, number), OPTION(object, z, depth), OPTION(object, anchor, anchor),
        OPTION(object, parent, object), OPTION(object, origin, object),
        OPTION(object, columns, count), OPTION(object, rows, count), OPTION(object, hidden, flag),
        OPTION(object, solid, flag), OPTION(object, fixed, flag), OPTION(object, parallax, number),
        OPTION(object, keep, flag), OPTION(object, pose, word), OPTION(object, flip, flag),
        OPTION(object, backdrop, flag), {0}},
    change_options[] = {ART_OPTIONS(change), {0}},
    move_options[] = {
        OPTION(move, ease, ease), OPTION(move, relative, flag), OPTION(move, origin, object),
        OPTION(move, via, points), LIST_OPTION(move, frames, art),
        LIST_OPTION(move, frame_files, file), OPTION(move, frame_seconds, period),
        OPTION(move, pose, word), {0}},
    tween_options[] = {OPTION(tween, ease, ease), OPTION(tween, relative, flag), {0}},
    tint_options[] = {OPTION(tween, ease, ease), {0}},
    say_options[] = {
        BOX_OPTIONS(say), OPTION(say, speed, speed), OPTION(say, over, object),
        OPTION(say, seconds, seconds), OPTION(say, pose, word), {0}},
    ask_options[] = {
        OPTION(ask, speaker, speaker), OPTION(ask, fallback, word), OPTION(ask, limit, limit), {0}},
    menu_options[] = {
        OPTION(menu, speaker, speaker), BOX_OPTIONS(menu), OPTION(menu, seconds, seconds), {0}},
    follow_options[] = {OPTION(follow, x, integer), OPTION(follow, y, integer), {0}},
    cover_options[] = {OPTION(cover, color, color), OPTION(cover, ease, ease), {0}},
    emit_options[] = {
        LAYER_OPTIONS(emit), OPTION(emit, color_to, color), OPTION(emit, glyphs, art),
        OPTION(emit, columns, amount), OPTION(emit, rows, amount), OPTION(emit, rate, amount),
        OPTION(emit, burst, burst), OPTION(emit, lifetime, seconds), OPTION(emit, dx, number),
        OPTION(emit, dy, number), OPTION(emit, spread, amount), OPTION(emit, gravity, number), {0}},
    glow_options[] = {LAYER_OPTIONS(glow), OPTION(glow, radius, amount), {0}},
    sound_options[] = {
        OPTION(sound, volume, volume), OPTION(sound, fade, seconds), OPTION(sound, caption, word),
        {0}},
    run_options[] = {PARAMETER("with", object, object, CQ_OPTIONAL), {0}};

static const cq_stage_command commands[] = {
    {"object", "Makes an object, in place of any of that name.", {ARGUMENT("NAME", word, name)},
     OPTIONS(object), .build = build_object, .mistake = object_mistake, .makes_object = true},
    {"spawn", "Does the same, and lasts until the object is destroyed.", {ARGUMENT("NAME", word, name)},
     OPTIONS(object), .build = build_spawn, .mistake = object_mistake, .makes_object = true},
    {"destroy", "Removes an object and its children.", {OBJECT}, .build = build_destroy},
    {"clear_stage", "Removes objects without keep=true, and effects, and resets the camera.", {{0}},
     .build = build_clear_stage},
    {"attach", "Makes an object move with a parent. Without one, it detaches.",
     {OBJECT, PARAMETER("PARENT", object, other, CQ_OPTIONAL)}, .build = build_attach},
    {"place", "Puts an object somewhere at once.", {OBJECT, XY}, .build = build_place},
    {"move", "Moves an object in that time.", {OBJECT, XY, SECONDS}, OPTIONS(move),
     .build = build_move, .mistake = move_mistake},
    {"walk", "Moves an object at that many cells a second.",
     {OBJECT, XY, ARGUMENT("SPEED", speed, amount)}, OPTIONS(move), .build = build_walk,
     .mistake = move_mistake},
    {"change", "Gives an object other art, colours or style.", {OBJECT}, OPTIONS(change),
     .build = build_change, .mistake = change_mistake},
    {"animate", "Shows each frame for that long.",
     {OBJECT, SECONDS, PARAMETER("FRAME", art, list, CQ_AT_LEAST_ONCE)}, .build = build_animate},
    {"animate_files", "Shows each file for that long.",
     {OBJECT, SECONDS, PARAMETER("FILE", file, list, CQ_AT_LEAST_ONCE)},
     .build = build_animate_files},
    {"pose", "Shows, or loops, the frames of that name. Without one, the art as it first showed.",
     {OBJECT, PARAMETER("POSE", word, name, CQ_OPTIONAL)}, .build = build_pose},
    {"flip", "Mirrors an object, or with false turns it back.",
     {OBJECT, PARAMETER("FLIPPED", flag, flag, CQ_OPTIONAL)}, .build = build_flip},
    {"tint", "Shades an object into a colour.", {OBJECT, ARGUMENT("COLOR", color, color), SECONDS},
     tint_options, sizeof(cq_tween_options), .build = build_tint},
    {"show", "Shows an object.", {OBJECT}, .build = build_show},
    {"hide", "Hides an object.", {OBJECT}, .build = build_hide},
    {"reveal", "Shows an object by an effect.", {OBJECT, EFFECT, SECONDS}, .build = build_reveal},
    {"conceal", "Hides an object by an effect.", {OBJECT, EFFECT, SECONDS}, .build = build_conceal},

    {"speaker", "Sets the options of a speaker's lines.", {ARGUMENT("SPEAKER", speaker, name)},
     OPTIONS(say), .build = build_speaker},
    {"say", "Says a line with options of its own. Write \"\" for no speaker.",
     {ARGUMENT("SPEAKER", speaker, name), ARGUMENT("TEXT", dialogue, text)}, OPTIONS(say),
     .build = build_say, .asks_player = true},
    {"ask", "Puts a typed answer in a variable.", {ARGUMENT("$VARIABLE", variable, name), PROMPT},
     OPTIONS(ask), .build = build_ask, .asks_player = true},
    {"menu", "Sets the prompt, the look and the time limit of the next options.", {PROMPT},
     OPTIONS(menu), .flow = CQ_FLOW_MENU},
    {"choose_within", "Sets the time limit of the next options.",
     {ARGUMENT("SECONDS", period, options.menu.seconds), PROMPT}, OPTIONS(menu),
     .flow = CQ_FLOW_MENU},

    {"resize", "Sets the stage's size.",
     {ARGUMENT("COLUMNS", size, columns), ARGUMENT("ROWS", size, rows)}, .build = build_resize},
    {"world", "Keeps the camera inside a world of this size.",
     {ARGUMENT("COLUMNS", count, columns), ARGUMENT("ROWS", count, rows)}, .build = build_world},
    {"focus", "Sets the cell around which a smaller view crops.",
     {ARGUMENT("X", integer, columns), ARGUMENT("Y", integer, rows)}, .build = build_focus},
    {"pan", "Brings a cell of the world to the top left.", {XY, SECONDS}, OPTIONS(tween),
     .build = build_pan},
    {"follow", "Centres an object in that time, and keeps it so.", {OBJECT, SECONDS},
     OPTIONS(follow), .build = build_follow},
    {"shake", "Shakes the camera.", {ARGUMENT("CELLS", amount, amount), SECONDS},
     .build = build_shake},

    {"blackout", "Covers the stage at once.", {{0}}, .build = build_blackout},
    {"fade_out", "Fades the stage out.", {SECONDS}, OPTIONS(cover), .build = build_cover},
    {"fade_in", "Fades the stage in.", {SECONDS}, OPTIONS(cover), .build = build_uncover},
    {"cover", "Covers the stage by an effect.", {EFFECT, SECONDS}, OPTIONS(cover),
     .build = build_cover},
    {"uncover", "Uncovers the stage by an effect.", {EFFECT, SECONDS}, OPTIONS(cover),
     .build = build_uncover},
    {"emit", "Makes particles, without end unless it has seconds= or burst=.",
     {ARGUMENT("PARTICLES", particles, constant)}, OPTIONS(emit), .build = build_emit,
     .is_endless = emit_is_endless},
    {"glow", "Lights up what is behind it, without end unless it has seconds=.", {{0}},
     OPTIONS(glow), .build = build_glow, .is_endless = glow_is_endless},

    {"sound", "Plays a sound once, and does not wait for it.", {ARGUMENT("FILE", file, name)},
     OPTIONS(sound), .build = build_sound},
    {"music", "Loops music in place of any other. Without a file, it stops the music.",
     {PARAMETER("FILE", file, name, CQ_OPTIONAL)}, OPTIONS(sound), .build = build_music,
     .mistake = music_mistake},

    {"wait", "Waits that long.", {SECONDS}, .build = build_wait},
    {"key", "Waits for that key, or for any.", {PARAMETER("KEY", key, constant, CQ_OPTIONAL)},
     .build = build_key, .asks_player = true},
    {"signal", "Sends a signal, to the script or the game.", {ARGUMENT("NAME", word, name)},
     .build = build_signal},
    {"await", "Waits for a signal.", {ARGUMENT("NAME", word, name)}, .build = build_await},
    {"run", "Plays a node as a thread, which ends early if the with= object is destroyed.",
     {ARGUMENT("NODE", node, name)}, run_options, .flow = CQ_FLOW_RUN},
    {"join", "Waits for those labels, or for all that this thread has started.",
     {LABELS(CQ_ANY_NUMBER)}, .flow = CQ_FLOW_JOIN},
    {"race", "Waits for the first of those labels, and cancels the rest.",
     {LABELS(CQ_AT_LEAST_ONCE)}, .flow = CQ_FLOW_RACE},
    {"cancel", "Stops what has those labels, where it is.", {LABELS(CQ_AT_LEAST_ONCE)},
     .flow = CQ_FLOW_CANCEL},
    {"skip", "Ends what has those labels, as if watched to its end.", {LABELS(CQ_AT_LEAST_ONCE)},
     .flow = CQ_FLOW_SKIP},
    {0}};
/* clang-format on */

const cq_stage_command *cq_stage_commands(void)
{
    return commands;
}

const cq_stage_command *cq_stage_command_named(const char *name)
{
    const cq_stage_command *command = commands;
    while (command->name && strcmp(command->name, name) != 0)
        command++;
    return command->name ? command : NULL;
}
