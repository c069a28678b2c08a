/* Opening and closing dialogue boxes; speakers, the prompt and the backlog. */
#include "box.h"

#include "files.h"
#include "values.h"

enum { BACKLOG_LINES = 200 };

static const double default_speed = 40;

/* ---- Voices ---- */

typedef struct {
    char *name;
    cq_box_style style;
} character;

const char *cq_bad_say_options(const cq_say_options *options)
{
    bool speed_is_good = options->speed == 0 || options->speed >= 0.01;
    return CQ_FIRST_CAUSE(speed_is_good ? NULL : ".speed is negative, NaN or below 0.01",
                          (unsigned)options->place <= CQ_BOX_TOP ? NULL : "there is no such place",
                          cq_bad_seconds(options->seconds), CQ_BAD_COLOR(options->color, ".color"));
}

static bool copy_style(cq_box_style *style, const cq_say_options *options)
{
    *style = (cq_box_style){options->color, NULL,          options->speed,
                            options->place, options->over, options->seconds};
    return cq_copy_string(&style->portrait, options->portrait);
}

static void free_character(void *item)
{
    character *gone = item;
    if (!gone)
        return;
    free(gone->name);
    free(gone->style.portrait);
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
    const char *cause = cq_bad_say_options(&options);
    if (cause) {
        cq_stage_fail(stage, source, "speaker: %s", cause);
        return;
    }
    const char *name = speaker ? speaker : "";
    character *earlier = find_character(stage, name);
    character *added = calloc(1, sizeof *added);
    if (!added || !cq_copy_string(&added->name, name) || !copy_style(&added->style, &options) ||
        !cq_array_push(&stage->speakers, added)) {
        free_character(added);
        cq_stage_out_of_memory(stage, source);
        return;
    }
    cq_array_remove(&stage->speakers, earlier);
    free_character(earlier);
    if (options.portrait)
        cq_stage_art(stage, source, options.portrait); /* so that a missing one is named here */
}

static cq_box_style style_of(const cq_box *box)
{
    const character *speaker = find_character(box->task.stage, box->written_speaker);
    cq_box_style defaults = speaker ? speaker->style : (cq_box_style){0};
    cq_box_style own = box->written_style;
    defaults.speed = defaults.speed > 0 ? defaults.speed : default_speed;
    return (cq_box_style){
        .color = own.color ? own.color : defaults.color,
        .portrait = own.portrait ? own.portrait : defaults.portrait,
        .speed = own.speed > 0 ? own.speed : defaults.speed,
        .place = own.place ? own.place : defaults.place,
        .over = own.over.stage || own.place ? own.over : defaults.over,
        .seconds = own.seconds > 0 ? own.seconds : defaults.seconds,
    };
}

/* ---- The backlog ---- */

static void log_line(const cq_box *box, const char *speaker, const char *text, bool answer)
{
    cq_array *backlog = &box->task.stage->backlog;
    size_t speaker_size = strlen(speaker) + 1;
    size_t text_size = strlen(text) + 1;
    cq_line *line = malloc(sizeof *line + speaker_size + text_size);
    if (!line || !cq_array_push(backlog, line)) {
        free(line);
        cq_stage_out_of_memory(box->task.stage, box->task.source);
        return;
    }
    char *strings = (char *)(line + 1);
    *line = (cq_line){memcpy(strings, speaker, speaker_size),
                      memcpy(strings + speaker_size, text, text_size), box->style.color, answer};
    if (backlog->count > BACKLOG_LINES) {
        void *oldest = backlog->items[0];
        cq_array_remove(backlog, oldest);
        free(oldest);
    }
}

void cq_box_log_answer(const cq_box *box, const char *answer)
{
    log_line(box, "", answer, true);
}

const cq_line *cq_stage_backlog(const cq_stage *stage, size_t index)
{
    return cq_array_at(&stage->backlog, index);
}

/* ---- Boxes ---- */

bool cq_box_init(cq_box *box, const char *speaker, const char *text, const cq_say_options *options)
{
    return cq_copy_string(&box->written_speaker, speaker ? speaker : "") &&
           cq_copy_string(&box->written_text, text) &&
           (!options || copy_style(&box->written_style, options));
}

void cq_box_title(cq_box *box, const char *label)
{
    char bare[2 * sizeof box->task.text];
    cq_stage_task_title(&box->task, "%s%s%s", label, *label ? ": " : "",
                        cq_without_tags(box->written_text, bare, sizeof bare));
}

void cq_box_release(cq_stage_task *task)
{
    cq_box *box = (cq_box *)task;
    free(box->written_speaker);
    free(box->written_text);
    free(box->written_style.portrait);
}

static bool out_of_memory(const cq_box *box)
{
    cq_stage_out_of_memory(box->task.stage, box->task.source);
    return false;
}

static bool read_speaker(cq_box *box)
{
    if (!cq_rich_text_read(&box->text, box->task.stage, box->task.source, box->written_speaker, 1))
        return false;
    box->speaker = cq_rich_text_plain(&box->text, 0, box->text.count);
    return box->speaker != NULL;
}

bool cq_box_open(cq_box *box)
{
    cq_stage *stage = box->task.stage;
    cq_source source = box->task.source;
    box->style = style_of(box);
    box->portrait = box->style.portrait ? cq_stage_art(stage, source, box->style.portrait) : NULL;
    box->style.portrait = NULL;
    box->first = box->end = 0;
    if (!read_speaker(box) ||
        !cq_rich_text_read(&box->text, stage, source, box->written_text, box->style.speed) ||
        !cq_array_push(&stage->boxes, box))
        return out_of_memory(box);
    box->prompt =
        (cq_prompt){.task = box->task.id, .speaker = box->speaker, .text = "", .answer = ""};
    stage->has_used_bottom_box |= !box->style.over.stage && box->style.place <= CQ_BOX_BOTTOM;
    return true;
}

bool cq_box_show_page(cq_box *box, size_t first, size_t end, cq_prompt_state state)
{
    char *plain = cq_rich_text_plain(&box->text, first, end);
    if (!plain)
        return out_of_memory(box);
    free(box->plain_page);
    box->prompt.text = box->plain_page = plain;
    box->prompt.serial = ++box->task.stage->serials;
    box->first = first;
    box->end = end;
    cq_box_set_state(box, state);
    if (*plain)
        log_line(box, box->speaker, plain, false);
    return true;
}

void cq_box_set_state(cq_box *box, cq_prompt_state state)
{
    cq_stage *stage = box->task.stage;
    stage->animations += (state == CQ_PROMPT_TYPING) - (box->prompt.state == CQ_PROMPT_TYPING);
    box->prompt.state = state;
    box->prompt.since = cq_now(stage->queue);
    cq_stage_changed(stage);
}

void cq_box_close(cq_box *box)
{
    cq_box_set_state(box, CQ_PROMPT_NONE);
    cq_array_remove(&box->task.stage->boxes, box);
    cq_rich_text_release(&box->text);
    cq_rich_text_release(&box->answer);
    free(box->speaker);
    free(box->plain_page);
    box->speaker = box->plain_page = NULL;
}

static bool takes_keys(const cq_box *box)
{
    return box->prompt.state >= CQ_PROMPT_MENU || (box->prompt.state && box->style.seconds == 0);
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
    cq_array_release(&stage->boxes, NULL);
    cq_array_release(&stage->speakers, free_character);
    cq_array_release(&stage->backlog, free);
}
