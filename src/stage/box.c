/* Opening and closing dialogue boxes; speakers, the prompt and the backlog. */
#include "box.h"

#include "files.h"
#include "values.h"

enum { BACKLOG_LINES = 200 };

static const double usual_speed = 40;

/* ---- Voices ---- */

typedef struct {
    char *name;
    cq_voice voice;
} character;

const char *cq_bad_voice(const cq_say_options *options)
{
    bool speed_is_good = options->speed == 0 || options->speed >= 0.01;
    return CQ_FIRST_FAULT(speed_is_good ? NULL : ".speed is negative, NaN or below 0.01",
                          (unsigned)options->place <= CQ_BOX_TOP ? NULL : "there is no such place",
                          cq_bad_seconds(options->seconds), CQ_BAD_COLOR(options->color, ".color"));
}

static bool copy_voice(cq_voice *voice, const cq_say_options *options)
{
    *voice = (cq_voice){options->color, NULL,          options->speed,
                        options->place, options->over, options->seconds};
    return cq_copy_string(&voice->portrait, options->portrait);
}

static void free_character(void *item)
{
    character *gone = item;
    if (!gone)
        return;
    free(gone->name);
    free(gone->voice.portrait);
    free(gone);
}

static character *find_character(const cq_stage *stage, const char *name)
{
    for (size_t i = 0; name && i < stage->speakers.count; i++) {
        character *known = stage->speakers.items[i];
        if (strcmp(known->name, name) == 0)
            return known;
    }
    return NULL;
}

void cq_speaker_at(cq_source source, cq_stage *stage, const char *speaker,
                   const cq_say_options *given)
{
    cq_say_options options;
    cq_read_options(&options, sizeof options, given);
    const char *fault = cq_bad_voice(&options);
    if (fault) {
        cq_stage_fail(stage, source, "speaker: %s", fault);
        return;
    }
    const char *name = speaker ? speaker : "";
    character *earlier = find_character(stage, name);
    character *added = calloc(1, sizeof *added);
    if (!added || !cq_copy_string(&added->name, name) || !copy_voice(&added->voice, &options) ||
        !cq_list_push(&stage->speakers, added)) {
        free_character(added);
        cq_stage_starve(stage, source);
        return;
    }
    cq_list_remove(&stage->speakers, earlier);
    free_character(earlier);
    if (options.portrait)
        cq_stage_art(stage, source, options.portrait); /* so that a missing one is named here */
}

static cq_voice voice_of(const cq_box *box)
{
    const character *speaker = find_character(box->cue.stage, box->written_speaker);
    cq_voice usual = speaker ? speaker->voice : (cq_voice){0};
    cq_voice own = box->written_voice;
    usual.speed = usual.speed > 0 ? usual.speed : usual_speed;
    return (cq_voice){
        .color = own.color ? own.color : usual.color,
        .portrait = own.portrait ? own.portrait : usual.portrait,
        .speed = own.speed > 0 ? own.speed : usual.speed,
        .place = own.place ? own.place : usual.place,
        .over = own.over.stage || own.place ? own.over : usual.over,
        .seconds = own.seconds > 0 ? own.seconds : usual.seconds,
    };
}

/* ---- The backlog ---- */

static void log_line(const cq_box *box, const char *speaker, const char *text, bool answer)
{
    cq_list *backlog = &box->cue.stage->backlog;
    size_t speaker_size = strlen(speaker) + 1;
    size_t text_size = strlen(text) + 1;
    cq_line *line = malloc(sizeof *line + speaker_size + text_size);
    if (!line || !cq_list_push(backlog, line)) {
        free(line);
        cq_stage_starve(box->cue.stage, box->cue.source);
        return;
    }
    char *strings = (char *)(line + 1);
    *line = (cq_line){memcpy(strings, speaker, speaker_size),
                      memcpy(strings + speaker_size, text, text_size), box->voice.color, answer};
    if (backlog->count > BACKLOG_LINES) {
        void *oldest = backlog->items[0];
        cq_list_remove(backlog, oldest);
        free(oldest);
    }
}

void cq_box_log_answer(const cq_box *box, const char *answer)
{
    log_line(box, "", answer, true);
}

const cq_line *cq_stage_backlog(const cq_stage *stage, size_t index)
{
    return cq_list_at(&stage->backlog, index);
}

/* ---- Boxes ---- */

bool cq_box_init(cq_box *box, const char *speaker, const char *text, const cq_say_options *options)
{
    return cq_copy_string(&box->written_speaker, speaker ? speaker : "") &&
           cq_copy_string(&box->written_text, text) &&
           (!options || copy_voice(&box->written_voice, options));
}

void cq_box_title(cq_box *box, const char *label)
{
    char bare[2 * sizeof box->cue.text];
    cq_cue_title(&box->cue, "%s%s%s", label, *label ? ": " : "",
                 cq_without_tags(box->written_text, bare, sizeof bare));
}

void cq_box_release(cq_cue *cue)
{
    cq_box *box = (cq_box *)cue;
    free(box->written_speaker);
    free(box->written_text);
    free(box->written_voice.portrait);
}

static bool starve(const cq_box *box)
{
    cq_stage_starve(box->cue.stage, box->cue.source);
    return false;
}

static bool read_speaker(cq_box *box)
{
    if (!cq_passage_read(&box->text, box->cue.stage, box->cue.source, box->written_speaker, 1))
        return false;
    box->speaker = cq_passage_plain(&box->text, 0, box->text.count);
    return box->speaker != NULL;
}

bool cq_box_open(cq_box *box)
{
    cq_stage *stage = box->cue.stage;
    cq_source source = box->cue.source;
    box->voice = voice_of(box);
    box->portrait = box->voice.portrait ? cq_stage_art(stage, source, box->voice.portrait) : NULL;
    box->voice.portrait = NULL;
    box->first = box->end = 0;
    if (!read_speaker(box) ||
        !cq_passage_read(&box->text, stage, source, box->written_text, box->voice.speed) ||
        !cq_list_push(&stage->boxes, box))
        return starve(box);
    box->prompt =
        (cq_prompt){.task = box->cue.id, .speaker = box->speaker, .text = "", .answer = ""};
    stage->has_spoken |= !box->voice.over.stage && box->voice.place <= CQ_BOX_BOTTOM;
    return true;
}

bool cq_box_show_page(cq_box *box, size_t first, size_t end, cq_prompt_state state)
{
    char *plain = cq_passage_plain(&box->text, first, end);
    if (!plain)
        return starve(box);
    free(box->plain_page);
    box->prompt.text = box->plain_page = plain;
    box->prompt.serial = ++box->cue.stage->serials;
    box->first = first;
    box->end = end;
    cq_box_set_state(box, state);
    if (*plain)
        log_line(box, box->speaker, plain, false);
    return true;
}

void cq_box_set_state(cq_box *box, cq_prompt_state state)
{
    cq_stage *stage = box->cue.stage;
    stage->animations += (state == CQ_PROMPT_TYPING) - (box->prompt.state == CQ_PROMPT_TYPING);
    box->prompt.state = state;
    box->prompt.since = cq_now(stage->queue);
    cq_stage_touch(stage);
}

void cq_box_close(cq_box *box)
{
    cq_box_set_state(box, CQ_PROMPT_NONE);
    cq_list_remove(&box->cue.stage->boxes, box);
    cq_passage_release(&box->text);
    cq_passage_release(&box->answer);
    free(box->speaker);
    free(box->plain_page);
    box->speaker = box->plain_page = NULL;
}

static bool takes_keys(const cq_box *box)
{
    return box->prompt.state >= CQ_PROMPT_MENU || (box->prompt.state && box->voice.seconds == 0);
}

const cq_prompt *cq_stage_prompt(const cq_stage *stage)
{
    static const cq_prompt none = {.speaker = "", .text = "", .answer = ""};
    for (size_t i = stage->boxes.count; i-- > 0;) {
        const cq_box *box = stage->boxes.items[i];
        if (takes_keys(box))
            return &box->prompt;
    }
    return &none;
}

void cq_stage_set_text_speed(cq_stage *stage, double factor)
{
    if (factor >= 0.01)
        stage->text_speed = factor;
}

void cq_stage_free_dialogue(cq_stage *stage)
{
    cq_list_release(&stage->boxes, NULL);
    cq_list_release(&stage->speakers, free_character);
    cq_list_release(&stage->backlog, free);
}
