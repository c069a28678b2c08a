/* What the engine's tests share. */
#include "rig.h"

cq_queue *q;
float x, y;

static char log_text[1 << 20];
static size_t log_length;

__attribute__((constructor)) static void make_queue(void)
{
    q = cq_queue_new();
}

const char *logged(void)
{
    return log_text + (log_length > 0);
}

void log_entry(const char *what, double time)
{
    size_t room = sizeof log_text - log_length;
    size_t length = (size_t)snprintf(log_text + log_length, room, " %s@%.9g", what, time);
    if (length >= room)
        ck_abort_msg("the log is full");
    log_length += length;
}

void log_clear(void)
{
    log_length = 0;
    log_text[0] = '\0';
}

void note(cq_queue *queue, void *text)
{
    log_entry(text, cq_now(queue));
}

void count_up(cq_queue *queue, void *counter)
{
    (void)queue;
    ++*(int *)counter;
}

bool is_set(cq_queue *queue, void *flag)
{
    (void)queue;
    return *(bool *)flag;
}

bool always(cq_queue *queue, void *unused)
{
    return !never(queue, unused);
}

bool never(cq_queue *queue, void *unused)
{
    (void)queue;
    (void)unused;
    return false;
}

void cancel_named(cq_queue *queue, void *name)
{
    cq_cancel(queue, cq_find(queue, name));
}

void skip_named(cq_queue *queue, void *name)
{
    cq_skip(queue, cq_find(queue, name));
}

void pause_named(cq_queue *queue, void *name)
{
    cq_pause(queue, cq_find(queue, name));
}

void resume_named(cq_queue *queue, void *name)
{
    cq_resume(queue, cq_find(queue, name));
}

void send(cq_queue *queue, void *name)
{
    cq_signal(queue, name);
}

static void probe_start(cq_queue *queue, void *state)
{
    (void)queue;
    ((probe *)state)->starts++;
}

static bool probe_step(cq_queue *queue, void *state, double elapsed)
{
    (void)queue;
    probe *self = state;
    self->elapsed += elapsed;
    self->last_elapsed = elapsed;
    return ++self->steps == self->steps_needed;
}

static void probe_stop(cq_queue *queue, void *state, cq_ending ending)
{
    (void)queue;
    ((probe *)state)->stops++;
    ((probe *)state)->ending = ending;
}

static void probe_destroy(void *state)
{
    ((probe *)state)->destroys++;
}

const cq_kind stepping_probe = {"probe", probe_start, probe_step, probe_stop, probe_destroy, NULL};
const cq_kind quiet_probe = {"probe", probe_start, NULL, probe_stop, probe_destroy, NULL};

void run_for(int updates, double seconds)
{
    while (updates--)
        cq_update(q, seconds);
}

cq_info info_of(cq_id id)
{
    cq_info info = {.size = sizeof info};
    ck_assert(cq_inspect(q, id, &info));
    return info;
}

unsigned random_below(uint64_t *state, unsigned limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(*state >> 33) % limit;
}
