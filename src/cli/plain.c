/* `cueline play --plain`: a scene as lines of text, with answers from standard input. */
#include "plain.h"

#include "../grid/text.h"
#include "../player/place.h"
#include "../player/view.h"
#include "headless.h"

#include <stdio.h>

enum {
    LONGEST_INPUT_LINE = 1024,
    MOST_KEYS = 64,
    SILENT_TICKS = 60 * TICKS_A_SECOND /* after these, a key wait is offered again */
};

static void say_line(const char *speaker, const char *text)
{
    if (*text)
        announce("%s%s%s", speaker, *speaker ? ": " : "", text);
}

static void hear(const heard_dialogue *dialogue, void *data)
{
    plain_player *self = data;
    if (!self->play)
        return;
    say_line(dialogue->speaker, dialogue->text);
    self->heard_at = playback_now(self->play)->reached;
}

probe plain_probe(plain_player *self)
{
    self->listener = (dialogue_listener){hear, self};
    return dialogue_probe(&self->listener);
}

static void say_caption(const char *text)
{
    if (*text)
        announce("[%s]", text);
}

static void hear_sound(void *data, double time, const cq_sound_event *event)
{
    (void)time;
    plain_player *self = data;
    if (self->play)
        say_caption(event->caption);
    else if (event->music && (*event->caption || !event->continues))
        cq_text_sanitize(event->caption, self->music_caption, sizeof self->music_caption);
}

static void forget_music(void *data)
{
    ((plain_player *)data)->music_caption[0] = '\0';
}

probe plain_sound_probe(plain_player *self)
{
    self->sounds = (sound_listener){hear_sound, forget_music, self};
    return sound_probe(&self->sounds);
}

/* ---- Answers ---- */

/* Without controls, which would be keys, or outer spaces. False at the end of the input. */
static bool read_answer(plain_player *self, buffer *answer)
{
    int byte = EOF;
    buffer_clear(answer);
    while (fflush(stdout) == 0 && (byte = getchar()) != EOF && byte != '\n')
        if (byte >= ' ' && byte != 0x7F && answer->length < LONGEST_INPUT_LINE &&
            (byte != ' ' || answer->length > 0))
            buffer_add(answer, &(char){(char)byte}, 1);
    if (strncmp(buffer_text(answer), "\xEF\xBB\xBF", 3) == 0)
        buffer_drop_front(answer, 3); /* a byte order mark */
    while (answer->length > 0 && answer->bytes[answer->length - 1] == ' ')
        buffer_cut(answer, answer->length - 1);
    self->input_has_ended = byte != '\n' && answer->length == 0;
    self->answered_at = self->heard_at = playback_now(self->play)->tick;
    return !self->input_has_ended;
}

/* From 1, or 0 if the answer is no such number. With nothing to choose from, Enter will do. */
static size_t number_in(const buffer *answer, size_t count)
{
    uint64_t number;
    if (answer->length == 0)
        return count == 1;
    char digits[24] = "";
    for (size_t at = 0, used = 0; at < answer->length; used++) {
        int typed;
        at += cq_text_decode(answer->bytes + at, answer->length - at, &typed);
        typed = layout_latin(typed);
        if (typed > '9' || used + 1 == sizeof digits)
            return 0;
        digits[used] = (char)typed;
    }
    return whole_parse(digits, count, &number) ? number : 0;
}

/* From 1; 0 at the end of the input. */
static size_t read_number(plain_player *self, size_t count)
{
    buffer answer = {0};
    size_t number = 0;
    while (read_answer(self, &answer) && !(number = number_in(&answer, count)))
        announce("Type a number from 1 to %zu.", count);
    buffer_release(&answer);
    return number;
}

static void give(plain_player *self, scene_input input)
{
    playback_give(self->play, input);
    playback_work(self->play, -1);
}

static void press(plain_player *self, int key)
{
    give(self, (scene_input){STEP_PRESS, .value = key});
}

static bool is_running(const playback_status *now)
{
    return !now->ended && !now->fault && !now->take_is_full;
}

static void advance(plain_player *self, int64_t most_ticks)
{
    playback_advance(self->play, sooner(playback_now(self->play)->due_in, most_ticks));
    playback_work(self->play, -1);
}

/* Returns how many options the scene offers. */
static size_t list_options(plain_player *self)
{
    const runner_item *options;
    size_t count = playback_fetch(self->play, RUNNER_OPTIONS, &options);
    uint64_t serial = playback_now(self->play)->reading.serial;
    for (size_t i = 0; i < count && serial != self->listed_menu; i++)
        announce("  %zu. %s", i + 1, options[i].name);
    self->listed_menu = serial;
    return count;
}

static bool is_at(const playback_status *now, uint64_t serial)
{
    return is_running(now) && now->reading.serial == serial;
}

/* No clock runs while a person thinks, so running out of time is one more option. */
static void answer_menu(plain_player *self)
{
    const playback_status *now = playback_now(self->play);
    size_t count = list_options(self);
    uint64_t menu = now->reading.serial;
    if (now->reading.is_timed)
        announce("  %zu. (Let the time run out)", count + 1);
    size_t number = read_number(self, count + now->reading.is_timed);
    while (number > count && is_at(now, menu) && now->due_in != NEVER &&
           now->tick < self->answered_at + DEFAULT_LIMIT)
        advance(self, SILENT_TICKS);
    for (size_t i = 0; number > 0 && number <= count && i < count && is_at(now, menu); i++)
        press(self, key_for_option(number - 1, now->reading.highlighted));
}

static void answer_question(plain_player *self)
{
    buffer answer = {0};
    announce("  (Type your answer)");
    if (read_answer(self, &answer) && answer.length > 0)
        give(self, (scene_input){STEP_PASTE, .text = buffer_text(&answer)});
    if (!self->input_has_ended)
        press(self, CQ_KEY_ENTER);
    buffer_release(&answer);
}

/* Each awaited key once, newest first. Returns how many there are. */
static size_t list_keys(plain_player *self, int keys[MOST_KEYS])
{
    const runner_item *waits;
    size_t count = 0;
    for (size_t at = playback_fetch(self->play, RUNNER_KEYS, &waits);
         at-- > 0 && count < MOST_KEYS;) {
        size_t seen = 0;
        while (seen < count && keys[seen] != waits[at].number)
            seen++;
        if (seen == count)
            keys[count++] = (int)waits[at].number;
    }
    for (size_t i = 0; i < count; i++) {
        char name[CQ_KEY_NAME_SIZE];
        announce("  %zu. (Press %s)", i + 1,
                 keys[i] == CQ_ANY_KEY ? "any key" : cq_key_name(keys[i], name));
    }
    return count;
}

/* 0 unless the answer is the name of a key that is awaited. */
static int awaited_key_in(const buffer *answer, const int *keys, size_t count)
{
    int key = answer->length > 0 ? key_parse(buffer_text(answer)) : CQ_KEY_ENTER;
    for (size_t i = 0; i < count; i++)
        if (keys[i] == key || keys[i] == CQ_ANY_KEY)
            return key;
    return 0;
}

static void answer_key_wait(plain_player *self)
{
    const playback_status *now = playback_now(self->play);
    int keys[MOST_KEYS], key = 0;
    size_t count = list_keys(self, keys), options = count + (now->due_in != NEVER), number = 0;
    if (options > count)
        announce("  %zu. (Wait)", options);
    buffer answer = {0};
    while (read_answer(self, &answer) && !(number = number_in(&answer, options)) &&
           !(key = awaited_key_in(&answer, keys, count)))
        announce("Type a number from 1 to %zu, or the key.", options);
    buffer_release(&answer);
    if (number > count)
        self->declined_wait = now->reading.key_wait_at;
    else if (number > 0)
        key = keys[number - 1] == CQ_ANY_KEY ? CQ_KEY_ENTER : keys[number - 1];
    if (key)
        press(self, key);
}

/* ---- The play ---- */

static bool key_wait_is_due(const plain_player *self, const playback_status *now)
{
    return now->reading.key_wait_at >= 0 &&
           (now->reading.key_wait_at > self->declined_wait || now->due_in == NEVER ||
            now->tick >= self->heard_at + SILENT_TICKS);
}

/* Nothing is answered while a take or --auto gives the input. */
static void step(plain_player *self, int64_t limit)
{
    const playback_status *now = playback_now(self->play);
    bool answers = now->take_is_over && now->automatic != AUTO_ALL;
    if (now->deciding && !now->asking && !answers)
        list_options(self);
    if (answers && now->asking)
        answer_question(self);
    else if (answers && now->deciding)
        answer_menu(self);
    else if (answers && now->reading.serial)
        press(self, CQ_KEY_ENTER);
    else if (answers && key_wait_is_due(self, now))
        answer_key_wait(self);
    else
        advance(self, sooner(limit - now->tick, SILENT_TICKS));
}

static void offer_to_continue(plain_player *self, const char *folder, bool asks)
{
    slot_preview place;
    place_state state = place_offer(self->play, folder, &place);
    if (state == PLACE_REFUSED)
        announce("%s.", PLACE_IS_REFUSED);
    if (state != PLACE_OFFERED)
        return;
    if (asks)
        announce("Welcome back.%s%s\n  1. Continue\n  2. Start from the beginning",
                 *place.line ? " You were at: " : "", place.line);
    if (asks && read_number(self, 2) != 1)
        return;
    buffer error = {0};
    playback *play = self->play;
    self->play = NULL;
    if (!saves_load(play, folder, SLOT_PLACE, &error)) {
        announce("%s\nThe story starts from the beginning.", SAVE_IS_REFUSED);
        place_hold_refusal(buffer_text(&error));
    }
    playback_work(play, -1);
    self->play = play;
    buffer_release(&error);
}

/* What led up to a save is not printed again, but what is open there is. */
static bool begin(plain_player *self, playback *play, const player_options *options)
{
    const playback_status *now = playback_now(play);
    if (options->from)
        playback_search(play, GOAL_TASK, SEARCH_TICKS, options->from);
    else if (options->resume)
        playback_resume(play);
    playback_work(play, -1);
    if (options->from && !now->found)
        return false;
    self->play = play;
    if (options->greeting)
        announce("%s.", options->greeting);
    if (options->offers_place)
        offer_to_continue(self, options->saves, !options->takes_place);
    place_print_refusals();
    if (now->save_is_stale)
        announce("%s.", SAVE_IS_STALE);
    say_caption(self->music_caption);
    const runner_item *open;
    for (size_t i = 0, count = playback_fetch(play, RUNNER_DIALOGUE, &open); i < count; i++)
        say_line(open[i].name, open[i].value);
    self->answered_at = self->heard_at = now->tick;
    self->declined_wait = -1;
    return true;
}

player_outcome plain_run(plain_player *self, playback *play, const player_options *options)
{
    const playback_status *now = playback_now(play);
    player_outcome outcome = begin(self, play, options) ? PLAYER_PLAYING : PLAYER_TASK_NOT_FOUND;
    while (outcome == PLAYER_PLAYING) {
        int64_t limit =
            options->limit != NEVER ? options->limit : self->answered_at + DEFAULT_LIMIT;
        if (!is_running(now) || now->stopped)
            outcome = PLAYER_FINISHED;
        else if (self->input_has_ended || ferror(stdout))
            outcome = PLAYER_QUIT;
        else if (now->tick >= limit)
            outcome = PLAYER_OUT_OF_TIME;
        else
            step(self, limit);
    }
    self->play = NULL;
    if (now->take_is_full)
        announce("%s", TAKE_IS_FULL);
    return outcome;
}
