/* Runs a batch of the search's plays, each in a process of its own, on all the processors. */
#include "plays.h"

#include "../base/system.h"
#include "../runner/wording.h"

#include <stdlib.h>

static const double seconds_a_look = 0.1;

static void drive(const probe *self, struct running_scene *scene)
{
    driver_play(&((const scene_play *)self->data)->order, self, scene);
}

static void receive(const probe *self, const char *bytes, size_t size)
{
    buffer_add(&((scene_play *)self->data)->records, bytes, size);
}

/* With --log there is one at a time, so that the logs are not mixed. */
static size_t count_jobs(const play_pool *self)
{
    const char *asked = getenv("CUELINE_JOBS");
    long jobs = asked ? strtol(asked, NULL, 10) : 0;
    jobs = self->setup.log_copy ? 1 : jobs > 0 ? jobs : system_processor_count();
    return jobs < LARGEST_BATCH ? (size_t)jobs : LARGEST_BATCH;
}

static void start(const play_pool *self, runner *scene, scene_play *play)
{
    runner_setup setup = self->setup;
    memset(setup.probes, 0, sizeof setup.probes);
    setup.probes[0] = (probe){play, .drive = drive, .receive = receive};
    setup.replaying = true;
    setup.muted = false;
    runner_start(scene, &setup);

    /* The driver decides how far to play. A far `until` lets the child run on any processor. */
    runner_send(scene, &(runner_request){.until = NEVER,
                                         .replaying_until = NEVER,
                                         .view = {.columns = -1, .rows = -1}});
}

void play_add_faults(buffer *faults, const char *lines)
{
    for (size_t length; lines && *lines; lines += length + (lines[length] == '\n')) {
        length = strcspn(lines, "\n");
        buffer_print(faults, "\t%.*s\n", (int)length, lines);
    }
}

static void add_waits(const runner *scene, scene_play *play)
{
    const runner_item *waits;
    bool is_stuck = play->end.outcome == PLAY_STUCK;
    size_t count = is_stuck || play->order.rules->limit != NEVER
                       ? 0
                       : runner_items(scene, RUNNER_STALLED, &waits);
    count = count ? count : runner_items(scene, RUNNER_WAITING, &waits);
    for (size_t i = 0; i < count; i++) {
        word_wait(&waits[i], false, &play->faults);
        buffer_print(&play->faults, "\t");
        word_wait(&waits[i], true, &play->faults);
        if (is_stuck)
            buffer_print(&play->faults, "; nothing can satisfy it\n");
        else
            buffer_print(&play->faults, "; the scene has not ended at the limit of %s s\n",
                         ticks_text(play->end.tick).text);
    }
    if (count == 0)
        buffer_print(&play->faults, "\tthe scene has not ended, and no task is running\n");
}

static void finish(const runner *scene, scene_play *play, bool has_faulted)
{
    const scene_output *output = runner_output(scene);
    play->is_done = true;
    play->end = (play_end){PLAY_FAULTED, .tick = runner_progress(scene)};
    record header;
    const char *bytes;
    for (size_t at = 0; !has_faulted && (bytes = record_read(&play->records, &at, &header));)
        if (header.type == RECORD_END && header.size == sizeof play->end)
            memcpy(&play->end, bytes, sizeof play->end);
    play->fault = *runner_fault(scene);
    play_add_faults(&play->faults, buffer_text(&output->errors));
    play_add_faults(&play->faults, buffer_text(&output->warnings));
    play_add_faults(&play->advice, buffer_text(&output->advice));
    if (play->end.outcome == PLAY_STUCK || play->end.outcome == PLAY_OVERDUE)
        add_waits(scene, play);
}

static void wait_for_news(const play_pool *self, scene_play *const *running, size_t jobs)
{
    struct pollfd watched[LARGEST_BATCH * RUNNER_DESCRIPTORS];
    size_t count = 0;
    for (size_t i = 0; i < jobs; i++) {
        int descriptors[RUNNER_DESCRIPTORS] = {-1, -1};
        if (running[i])
            runner_descriptors(self->runners[i], descriptors);
        for (int each = 0; each < RUNNER_DESCRIPTORS; each++)
            watched[count++] = (struct pollfd){descriptors[each], POLLIN, 0};
    }
    system_poll(watched, count, seconds_a_look);
}

void plays_run(play_pool *self, scene_play *plays, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        plays[i].is_done = false;
        buffer_clear(&plays[i].records);
        buffer_clear(&plays[i].faults);
        buffer_clear(&plays[i].advice);
    }
    scene_play *running[LARGEST_BATCH] = {0};
    size_t jobs = count_jobs(self), started = 0, finished = 0;
    while (finished < count && !findings_interrupted(self->found) && !self->found->failed) {
        for (size_t i = 0; i < jobs && started < count; i++) {
            if (!self->runners[i] && !(self->runners[i] = runner_new()))
                self->found->failed = true;
            else if (!running[i])
                start(self, self->runners[i], running[i] = &plays[started++]);
        }
        wait_for_news(self, running, jobs);
        for (size_t i = 0; i < jobs; i++) {
            runner_report report;
            runner_news news =
                running[i] ? runner_receive(self->runners[i], 0, &report) : RUNNER_NO_NEWS;
            if (news == RUNNER_NO_NEWS)
                continue;
            finish(self->runners[i], running[i], news == RUNNER_FAULTED);
            self->played += running[i]->order.manner == PLAY_FREELY;
            running[i] = NULL;
            finished++;
        }
        findings_progress(self->found, "%d plays", self->played);
    }
}

void plays_release(play_pool *self)
{
    for (size_t i = 0; i < LARGEST_BATCH; i++)
        runner_free(self->runners[i]);
}

void play_release(scene_play *play)
{
    free(play->order.plan.edges);
    buffer_release(&play->records);
    buffer_release(&play->faults);
    buffer_release(&play->advice);
}
