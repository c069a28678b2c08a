/* The format of a save. Each function here both writes and reads its part: see fields.h. */
#include "snapshot.h"

#include "fields.h"
#include "task.h"
#include "values.h"

#include <float.h>
#include <limits.h>
#include <stdio.h>

#define TITLE "cueline stage "
#define LAST_LINE "\nend "
enum { FORMAT_VERSION = 1, CHECKSUM_DIGITS = 16, SHORTEST_LINE = 4 };

static const uint64_t most_serials = INT64_MAX / 2;

void *cq_snapshot_alloc(cq_snapshot *snapshot, size_t count, size_t size)
{
    void *items = count ? calloc(count, size) : NULL;
    if (items && cq_array_push(&snapshot->memory, items))
        return items;
    free(items);
    snapshot->out_of_memory |= count > 0;
    return NULL;
}

void cq_snapshot_release(cq_snapshot *snapshot)
{
    cq_array_release(&snapshot->memory, free);
}

/* ---- Fields ---- */

typedef struct {
    cq_fields fields;
    cq_snapshot *snapshot;
} format;

static void flag(format *io, bool *value)
{
    *value = cq_field_count(&io->fields, *value, 1);
}

static void count(format *io, uint64_t *value, uint64_t most)
{
    *value = cq_field_count(&io->fields, *value, most);
}

static void number(format *io, double *value, double least, double most)
{
    *value = cq_field_number(&io->fields, *value, least, most);
}

static void real(format *io, float *value, double least, double most)
{
    *value = (float)cq_field_number(&io->fields, *value, least, most);
}

static void integer(format *io, int *value, int least, int most)
{
    *value = (int)cq_field_number(&io->fields, *value, least, most);
}

static void text(format *io, const char **value)
{
    *value = cq_field_text(&io->fields, *value);
}

static void needed_text(format *io, const char **value)
{
    text(io, value);
    if (!*value)
        cq_fields_fail(&io->fields, "a string is missing");
}

static void color(format *io, cq_color *value)
{
    *value = (cq_color)cq_field_count(&io->fields, *value, UINT32_MAX);
    if (!cq_is_color(*value))
        cq_fields_fail(&io->fields, "a number is no colour");
}

/* One of the first `objects` objects. */
static void object_number(format *io, cq_object_number *value, size_t objects)
{
    *value = (size_t)cq_field_count(&io->fields, *value, CQ_FIRST_OBJECT + objects - 1);
}

static void any_object(format *io, cq_object_number *value)
{
    object_number(io, value, io->snapshot->objects.count);
}

/* How many items a list has. Returns them; when reading, room for them. */
static void *list(format *io, void *items, size_t *length, size_t size)
{
    cq_fields *fields = &io->fields;
    size_t most = fields->in ? (size_t)(fields->in_end - fields->in) / SHORTEST_LINE : SIZE_MAX;
    *length = (size_t)cq_field_count(fields, *length, most);
    if (!fields->in)
        return items;
    items = cq_snapshot_alloc(io->snapshot, *length, size);
    if (io->snapshot->out_of_memory)
        cq_fields_fail(fields, "memory ran out");
    return items;
}

/* Ends the line with a list's length. The statement that follows does item `i`. */
#define EACH_OF(io, all)                                                                           \
    (all).items = list(io, (all).items, &(all).count, sizeof *(all).items);                        \
    for (size_t i = 0; i < (all).count && !(io)->fields.error; i++)

static void line(format *io, const char *word)
{
    cq_field_line(&io->fields, word);
}

/* ---- Lines ---- */

static void values(format *io, cq_saved_values *all)
{
    EACH_OF(io, *all)
    {
        line(io, "value");
        needed_text(io, &all->items[i].name);
        text(io, &all->items[i].value);
    }
}

static void transition(format *io, cq_transition *state, double least, double most)
{
    real(io, &state->shown, least, most);
    state->effect = (cq_effect)cq_field_count(&io->fields, state->effect, CQ_SCRAMBLE);
    flag(io, &state->leaving);
}

static void style(format *io, cq_saved_style *saved)
{
    cq_say_options *options = &saved->options;
    color(io, &options->color);
    text(io, &options->portrait);
    number(io, &options->speed, 0, DBL_MAX);
    if (options->speed > 0 && options->speed < 0.01)
        cq_fields_fail(&io->fields, "a number is out of range");
    options->place = (cq_box_place)cq_field_count(&io->fields, options->place, CQ_BOX_TOP);
    number(io, &options->seconds, 0, 1e9);
    any_object(io, &saved->over);
}

static void pose(format *io, const char **name, cq_pose_progress *progress)
{
    if (!cq_field_optional_line(&io->fields, "pose", *name || progress->seconds_left > 0))
        return;
    text(io, name);
    count(io, &progress->step, most_serials);
    number(io, &progress->seconds_left, 0, 1e9);
}

static void object(format *io, cq_saved_object *saved, size_t index)
{
    cq_object_options *options = &saved->options;
    line(io, "object");
    text(io, &options->name);
    object_number(io, &saved->parent, index);
    count(io, &saved->serial, most_serials);
    number(io, &options->x, -FLT_MAX, FLT_MAX);
    number(io, &options->y, -FLT_MAX, FLT_MAX);
    integer(io, &options->z, INT_MIN, INT_MAX);
    options->anchor = (cq_anchor)cq_field_count(&io->fields, options->anchor, CQ_BOTTOM_RIGHT);
    number(io, &options->parallax, -CQ_FAR, CQ_FAR);
    integer(io, &options->columns, 0, CQ_FAR);
    integer(io, &options->rows, 0, CQ_FAR);
    flag(io, &options->keep);

    line(io, "look");
    color(io, &options->fg);
    color(io, &options->bg);
    color(io, &options->gradient);
    options->style = (unsigned)cq_field_count(&io->fields, options->style, UINT16_MAX);
    flag(io, &options->solid);
    color(io, &saved->tinted_from);
    real(io, &saved->tint, -CQ_FAR, CQ_FAR);
    transition(io, &saved->transition, 0, 1);

    line(io, "art");
    text(io, &options->text);
    text(io, &options->file);
    text(io, &options->font);
    flag(io, &options->markup);
    flag(io, &options->live);
    if (cq_bad_art_source(&CQ_ART_SOURCE(options)))
        cq_fields_fail(&io->fields, "the art's text, file and font do not go together");
    values(io, &saved->values);
    pose(io, &options->pose, &saved->progress);
    if (cq_field_optional_line(&io->fields, "flip", options->flip))
        flag(io, &options->flip);
    if (cq_field_optional_line(&io->fields, "backdrop", options->backdrop))
        flag(io, &options->backdrop);
}

static void task_state(format *io, cq_task_state *state)
{
    line(io, "task");
    needed_text(io, &state->kind);
    count(io, &state->signature, UINT64_MAX);
    count(io, &state->serial, most_serials);
    any_object(io, &state->object);
    flag(io, &state->overruled);
    for (int i = 0; i < 2; i++) {
        real(io, &state->from[i], -FLT_MAX, FLT_MAX);
        number(io, &state->numbers[i], -1e9, 1e9);
        text(io, &state->texts[i]);
    }
    for (int i = 0; i < CQ_TASK_COUNTS; i++)
        count(io, &state->counts[i], UINT64_MAX);
    flag(io, &state->is_box);
    if (!state->is_box)
        return;
    line(io, "box");
    count(io, &state->box.signature, UINT64_MAX);
    count(io, &state->box.serial, most_serials);
    style(io, &state->box.style);
    values(io, &state->box.values);
    pose(io, &state->box.style.options.pose, &state->box.style.progress);
}

static void tree(format *io, cq_saved_tree *saved)
{
    line(io, "tasks");
    EACH_OF(io, saved->states)
    {
        task_state(io, &saved->states.items[i]);
    }
    line(io, "waits");
    EACH_OF(io, saved->waits)
    {
        cq_saved_wait *wait = &saved->waits.items[i];
        line(io, "wait");
        count(io, &wait->order, most_serials);
        number(io, &wait->duration, -1, 1e9);
        number(io, &wait->elapsed, 0, 1e9);
    }
}

static void view(format *io, cq_snapshot *all)
{
    cq_camera *camera = &all->camera;
    line(io, "camera");
    real(io, &camera->xy[0], -FLT_MAX, FLT_MAX);
    real(io, &camera->xy[1], -FLT_MAX, FLT_MAX);
    integer(io, &camera->world_columns, INT_MIN, INT_MAX);
    integer(io, &camera->world_rows, INT_MIN, INT_MAX);
    any_object(io, &all->followed);
    number(io, &camera->ahead.x, INT_MIN, INT_MAX);
    number(io, &camera->ahead.y, INT_MIN, INT_MAX);
    real(io, &camera->follow_amount, 0, 1);

    line(io, "focus");
    flag(io, &all->has_focus);
    integer(io, &all->focus_x, -CQ_FAR, CQ_FAR);
    integer(io, &all->focus_y, -CQ_FAR, CQ_FAR);
    any_object(io, &all->last_moved);
    flag(io, &all->has_used_bottom_box);

    line(io, "cover");
    transition(io, &all->cover, -CQ_FAR, CQ_FAR);
    color(io, &all->cover_color);
}

static void dialogue(format *io, cq_snapshot *all)
{
    line(io, "speakers");
    EACH_OF(io, all->speakers)
    {
        line(io, "speaker");
        needed_text(io, &all->speakers.items[i].name);
        cq_saved_style *saved = &all->speakers.items[i].style;
        style(io, saved);
        pose(io, &saved->options.pose, &saved->progress);
    }
    line(io, "backlog");
    EACH_OF(io, all->backlog)
    {
        cq_line *said = &all->backlog.items[i];
        line(io, "line");
        needed_text(io, &said->speaker);
        needed_text(io, &said->text);
        color(io, &said->color);
        flag(io, &said->answer);
    }
}

static void music(format *io, cq_sound_event *saved)
{
    if (!cq_field_optional_line(&io->fields, "music", saved->file != NULL))
        return;
    needed_text(io, &saved->file);
    needed_text(io, &saved->caption);
    number(io, &saved->position, 0, 1e10);
    number(io, &saved->volume_from, 0, CQ_LOUDEST);
    number(io, &saved->volume, 0, CQ_LOUDEST);
    number(io, &saved->fade, 0, 1e9);
}

/* All between the first line and the last. */
static void body(format *io, cq_snapshot *all)
{
    line(io, "size");
    integer(io, &all->columns, 1, CQ_STAGE_LIMIT);
    integer(io, &all->rows, 1, CQ_STAGE_LIMIT);
    line(io, "random");
    count(io, &all->seed, UINT64_MAX);
    count(io, &all->draws, UINT64_MAX);
    count(io, &all->serials, most_serials);
    count(io, &all->task_serials, most_serials);
    line(io, "variables");
    values(io, &all->variables);
    line(io, "gone");
    values(io, &all->former_names);
    line(io, "objects");
    EACH_OF(io, all->objects)
    {
        object(io, &all->objects.items[i], i);
    }
    view(io, all);
    dialogue(io, all);
    music(io, &all->music);
    line(io, "trees");
    EACH_OF(io, all->trees)
    {
        tree(io, &all->trees.items[i]);
    }
}

/* ---- The whole text ---- */

static void spell_checksum(uint64_t checksum, char digits[CHECKSUM_DIGITS + 1])
{
    snprintf(digits, CHECKSUM_DIGITS + 1, "%016llx", (unsigned long long)checksum);
}

size_t cq_snapshot_write(cq_snapshot *snapshot, char *saved, size_t size)
{
    format io = {{.out = saved, .size = size, .checksum = CQ_HASH_START}, snapshot};
    char words[32];
    snprintf(words, sizeof words, TITLE "%d", FORMAT_VERSION);
    cq_fields_write(&io.fields, words);
    body(&io, snapshot);
    spell_checksum(io.fields.checksum, words);
    cq_fields_write(&io.fields, LAST_LINE);
    cq_fields_write(&io.fields, words);
    cq_fields_write(&io.fields, "\n");
    if (size)
        saved[io.fields.length < size ? io.fields.length : size - 1] = '\0';
    return io.fields.length;
}

/* Leaves out carriage returns, which a save has only if its line ends were converted. */
static const char *copy_checked(format *io, const char *saved)
{
    const char *last = strstr(saved, LAST_LINE);
    const char *stated = last ? last + strlen(LAST_LINE) : "";
    if (strlen(stated) < CHECKSUM_DIGITS)
        return "the save is cut short";
    char *end = cq_snapshot_alloc(io->snapshot, (size_t)(last - saved) + 1, 1);
    if (!end)
        return "out of memory";
    io->fields.in = end;
    uint64_t checksum = CQ_HASH_START;
    for (; saved < last; saved++)
        if (*saved != '\r')
            checksum = cq_hash_byte(checksum, (unsigned char)(*end++ = *saved));
    io->fields.in_end = end;
    char digits[CHECKSUM_DIGITS + 1];
    spell_checksum(checksum, digits);
    return memcmp(stated, digits, CHECKSUM_DIGITS) == 0
               ? NULL
               : "the save is damaged: its checksum is wrong";
}

static const char *bad_title(const char *saved)
{
    size_t length = strlen(saved);
    if (strncmp(saved, TITLE, length < strlen(TITLE) ? length : strlen(TITLE)) != 0)
        return "this is not a save of a stage";
    if (length <= strlen(TITLE))
        return length ? "the save is cut short" : "the save is empty";
    long version = strtol(saved + strlen(TITLE), NULL, 10);
    return version > FORMAT_VERSION ? "the save is from a newer version of Cueline"
           : version < 1            ? "the save is damaged: it has no version"
                                    : NULL;
}

bool cq_snapshot_read(cq_snapshot *snapshot, const char *saved, char *cause, size_t size)
{
    format io = {{.line = 1}, snapshot};
    saved += strncmp(saved, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const char *refusal = bad_title(saved);
    refusal = refusal ? refusal : copy_checked(&io, saved);
    if (!refusal) {
        io.fields.in += strcspn(io.fields.in, "\n");
        body(&io, snapshot);
        if (io.fields.in != io.fields.in_end)
            cq_fields_fail(&io.fields, "the line is too long");
        refusal = snapshot->out_of_memory ? "out of memory" : NULL;
    }
    if (refusal)
        snprintf(cause, size, "%s", refusal);
    else if (io.fields.error)
        snprintf(cause, size, "the save is damaged: in line %ld, %s", io.fields.line,
                 io.fields.error);
    return !refusal && !io.fields.error;
}
