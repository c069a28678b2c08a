/* Plays a pose. Its frames are stepped by a tree of its own, so that whatever set the pose goes on
 * at once. */
#include "poser.h"

#include "../grid/text.h"
#include "task.h"
#include "values.h"

#include <stdio.h>

/* The engine's. A saved time is rounded to them, so that it is the same however it was reached. */
static const double units_a_second = 705600000;

/* ---- Finding a pose ---- */

static void warn_of_unknown(const cq_posed *who, const char *name)
{
    const cq_art *art = who->picture ? &who->picture->art : &(cq_art){0};
    char known[200] = "";
    size_t used = 0;
    for (size_t i = 0; i < art->pose_count && used < sizeof known; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "",
                                 art->poses[i].name);
    const char *file = who->picture ? who->picture->made_from.file : NULL;
    cq_stage_warn(who->stage, who->source, "%s has no pose \"%s\": it has %s",
                  file ? file : who->label, name,
                  *known ? known : "none; poses come from a .sheet file, or Aseprite's tags");
}

const cq_art_pose *cq_pose_named(const cq_posed *who, const char *name)
{
    const cq_picture *picture = who->picture;
    const cq_art_pose *pose = picture ? cq_art_find_pose(&picture->art, name ? name : "") : NULL;
    bool is_unreadable = picture && !picture->art.grid.cells; /* which is a problem already */
    if (!pose && name && *name && !is_unreadable)
        warn_of_unknown(who, name);
    return pose;
}

/* ---- Its tree ---- */

static cq_task *wait_out_step(cq_queue *queue, void *data)
{
    cq_poser *poser = data;
    poser->step_began = cq_now(queue);
    return cq_delay_at(CQ_PART, poser->progress.seconds_left);
}

static void take_step(cq_queue *queue, void *data)
{
    (void)queue;
    cq_poser *poser = data;
    cq_art_step next = cq_pose_step(poser->pose, ++poser->progress.step);
    poser->progress.seconds_left = next.milliseconds / 1000.0;
    poser->stage->revision++;
}

/* A plain loop, which the inspector knows to be in the background. */
static cq_task *build_tree(cq_poser *poser, const cq_posed *who)
{
    const cq_art_pose *pose = poser->pose;
    char written[160], name[80];
    snprintf(written, sizeof written, "%s of %s", *pose->name ? pose->name : "frames", who->label);
    cq_text_sanitize(written, name, sizeof name);
    cq_task *step = CQ_PART_SEQ(CQ_PART_LAZY(wait_out_step, poser), CQ_PART_CALL(take_step, poser));
    uint64_t steps_left = pose->length - 1 - poser->progress.step;
    return cq_named_at(who->source, name,
                       pose->length ? cq_repeat_at(who->source, (double)steps_left, step)
                                    : cq_forever_at(who->source, step));
}

/* ---- Starting and stopping ---- */

void cq_poser_stop(cq_poser *poser)
{
    if (poser->task.bits)
        cq_cancel(poser->stage->queue, poser->task);
    *poser = (cq_poser){0};
}

void cq_poser_start(cq_poser *poser, const cq_posed *who, const cq_art_pose *pose,
                    const cq_pose_progress *saved)
{
    cq_poser_stop(poser);
    who->stage->revision++;
    if (!pose)
        return;
    cq_pose_progress from = saved ? *saved : (cq_pose_progress){.seconds_left = INFINITY};
    from.seconds_left =
        fmin(from.seconds_left, cq_pose_step(pose, from.step).milliseconds / 1000.0);
    *poser = (cq_poser){.stage = who->stage, .pose = pose, .progress = from, .step_began = -1};
    bool has_steps_left = pose->step_count > 1 && (!pose->length || from.step + 1 < pose->length);
    if (has_steps_left && from.seconds_left > 0)
        poser->task = cq_run(who->stage->queue, build_tree(poser, who));
}

cq_pose_progress cq_poser_progress(const cq_poser *poser)
{
    cq_pose_progress now = poser->progress;
    if (!poser->task.bits || cq_finished(poser->stage->queue, poser->task))
        return (cq_pose_progress){.step = now.step};
    if (poser->step_began >= 0)
        now.seconds_left -= cq_now(poser->stage->queue) - poser->step_began;
    now.seconds_left = fmax(floor(now.seconds_left * units_a_second + 0.5), 1) / units_a_second;
    return now;
}
