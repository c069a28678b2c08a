/* The options of each speaker, and the style that a line has from them. */
#include "box.h"
#include "files.h"
#include "slips.h"
#include "values.h"

static const double default_speed = 40;

const char *cq_bad_say_options(const cq_say_options *options)
{
    bool speed_is_good = options->speed == 0 || options->speed >= 0.01;
    return CQ_FIRST_CAUSE(speed_is_good ? NULL : ".speed is negative, NaN or below 0.01",
                          (unsigned)options->place <= CQ_BOX_TOP ? NULL : "there is no such place",
                          cq_bad_seconds(options->seconds), CQ_BAD_COLOR(options->color, ".color"));
}

/* A line's .pose, or else what its tag "pose:NAME" says; NULL if it has neither. */
static const char *pose_of(const cq_say_options *options)
{
    static const char prefix[] = "pose:";
    for (const char *const *tag = options->tags; !options->pose && tag && *tag; tag++)
        if (strncmp(*tag, prefix, strlen(prefix)) == 0)
            return *tag + strlen(prefix);
    return options->pose;
}

bool cq_box_style_init(cq_box_style *style, const cq_say_options *options)
{
    *style = (cq_box_style){options->color,   NULL, options->speed, options->place, options->over,
                            options->seconds, NULL};
    return cq_copy_string(&style->portrait, options->portrait) &&
           cq_copy_string(&style->pose, pose_of(options));
}

void cq_box_style_release(cq_box_style *style)
{
    free(style->portrait);
    free(style->pose);
    style->portrait = style->pose = NULL;
}

static void free_style(void *item)
{
    cq_box_style *style = item;
    if (style)
        cq_box_style_release(style);
    free(style);
}

void cq_speaker_at(cq_source source, cq_stage *stage, const char *speaker,
                   const cq_say_options *given)
{
    cq_say_options options;
    CQ_READ_OPTIONS(&options, given, seconds);
    const char *cause = cq_bad_say_options(&options);
    if (cause) {
        cq_stage_fail(stage, source, "speaker: %s", cause);
        return;
    }
    cq_entry *entry = cq_table_add(&stage->speakers, speaker ? speaker : "");
    cq_box_style *style = entry ? malloc(sizeof *style) : NULL;
    if (!style || !cq_box_style_init(style, &options)) {
        free_style(style);
        cq_stage_out_of_memory(stage, source);
        return;
    }
    free_style(entry->value);
    entry->value = style;
    cq_warn_if_unknown(options.over, source, "speaker");
    if (options.portrait && !stage->own_dialogue)
        cq_stage_art(stage, source, options.portrait); /* so that a missing one is named here */
}

bool cq_box_resolve_style(cq_box *box)
{
    const cq_box_style *speaker = cq_table_get(&box->task.stage->speakers, box->written_speaker);
    if (!speaker)
        cq_advise_on_speaker(box->task.stage, box->task.source, box->written_speaker);
    cq_box_style defaults = speaker ? *speaker : (cq_box_style){0};
    cq_box_style own = box->written_style;
    defaults.speed = defaults.speed > 0 ? defaults.speed : default_speed;
    box->style = (cq_box_style){
        .color = own.color ? own.color : defaults.color,
        .speed = own.speed > 0 ? own.speed : defaults.speed,
        .place = own.place ? own.place : defaults.place,
        .over = own.over.stage || own.place ? own.over : defaults.over,
        .seconds = own.seconds > 0 ? own.seconds : defaults.seconds,
    };
    return cq_copy_string(&box->style.portrait, own.portrait ? own.portrait : defaults.portrait) &&
           cq_copy_string(&box->style.pose, own.pose || own.portrait ? own.pose : defaults.pose);
}

void cq_stage_free_speakers(cq_stage *stage)
{
    cq_table_release(&stage->speakers, free_style);
}
