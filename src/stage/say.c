/* A line of dialogue: cut into pages, each typed and then turned. */
#include "../grid/text.h"
#include "box.h"
#include "resume.h"
#include "values.h"

#include <cueline/inspect.h>
#include <stdio.h>

typedef struct {
    cq_box box;
    cq_area room; /* for a page, fixed as the line starts; of no size if the host draws it */
    size_t next;  /* where the next page starts */
    int64_t page, pages;
    double typing_seconds; /* of this page, at the text speed that it began with */
} say_task;

/* What a line saves, besides its typing time. */
enum { PAGE, PAGES, IS_TYPED, ROOM_COLUMNS, ROOM_ROWS };

/* ---- Pages ---- */

static bool is(const cq_rich_text *text, size_t index, const char *characters)
{
    return index < text->count && strchr(characters, text->glyphs[index].text[0]);
}

/* Both return where the page from `first` ends, and set `*next` past it. */
static size_t fill_room(const cq_rich_text *text, cq_area room, size_t first, size_t *next)
{
    /* Looks no further than the page's cells and line ends, and one row more to finish a word. */
    size_t reach = first + (size_t)(room.columns + 2) * (size_t)(room.rows + 1);
    size_t limit = first;
    for (; limit < text->count && text->glyphs[limit].text[0] != '\f'; limit++) {
        reach += !text->glyphs[limit].width;
        if (limit >= reach && !is(text, limit, " "))
            break;
    }

    size_t end = first;
    *next = first;
    for (int row = 0; row < room.rows && *next < limit; row++) {
        size_t used;
        end = *next + cq_text_wrap(text->glyphs + *next, limit - *next, room.columns, &used);
        *next += used;
    }
    return end;
}

static size_t find_page_tag(const cq_rich_text *text, size_t first, size_t *next)
{
    *next = first;
    while (*next < text->count && !is(text, *next, "\f"))
        ++*next;
    return *next;
}

/* Returns where the page from `first` ends, and sets `*next` to where the next one starts. */
static size_t cut_page(const say_task *line, size_t first, size_t *next)
{
    const cq_rich_text *text = &line->box.text;
    size_t end = line->room.columns ? fill_room(text, line->room, first, next)
                                    : find_page_tag(text, first, next);
    while (is(text, *next, "\n\f") || (*next > first && is(text, *next, " ")))
        ++*next;
    while (end > first && is(text, end - 1, " \n"))
        end--; /* so that the page is complete as its last glyph shows */
    return end;
}

static int64_t count_pages(const say_task *line)
{
    int64_t pages = 0;
    size_t next = 0;
    do {
        cut_page(line, next, &next);
        pages++;
    } while (next < line->box.text.count);
    return pages;
}

/* ---- Typing ---- */

static double typed_by(const cq_rich_text *text, size_t count)
{
    return count ? text->due[count - 1] : 0;
}

static cq_task *advance_key(void)
{
    return CQ_PART_RACE(cq_key_at(CQ_PART, CQ_KEY_ENTER), cq_key_at(CQ_PART, CQ_KEY_SPACE));
}

static void complete_page(cq_queue *queue, void *data)
{
    (void)queue;
    cq_box_set_state(data, CQ_PROMPT_PAGE);
}

/* Returns where the next page ends, and sets `*first` to where it starts. */
static size_t next_page(say_task *line, size_t *first)
{
    cq_box *box = &line->box;
    *first = line->next;
    size_t end = cut_page(line, *first, &line->next);
    box->prompt.last_page = ++line->page == line->pages;
    box->typed_before = typed_by(&box->text, *first);
    box->page_seconds = typed_by(&box->text, end) - box->typed_before;
    return end;
}

/* How long a timed page stays once it is typed. A [pause] at its end counts, as typing would. */
static double stay_seconds(const say_task *line)
{
    const cq_box *box = &line->box;
    double pauses = cq_rich_text_pauses(&box->text, box->end, line->next);
    return fmin(box->style.seconds + pauses / box->task.stage->text_speed, 1e9);
}

static cq_task *turn_page(cq_queue *queue, void *data)
{
    (void)queue;
    say_task *line = data;
    cq_box *box = &line->box;
    const cq_task_state *saved = box->task.resumed;
    bool is_unchanged = cq_box_is_unchanged(box);
    if (line->page == line->pages) /* it has been reworded, to fewer pages */
        return CQ_PART_SEQ();
    size_t first, end = next_page(line, &first);
    box->task.clock = 0;
    if (!cq_box_show_page(box, first, end, CQ_PROMPT_TYPING))
        return CQ_PART_SEQ();

    double seconds = fmin(box->page_seconds / box->task.stage->text_speed, 1e9);
    line->typing_seconds = is_unchanged ? fmax(saved->numbers[0], 0) : seconds;
    seconds = saved && saved->counts[IS_TYPED] ? 0 : line->typing_seconds;
    cq_task *typing = cq_tween_at(CQ_PART, &box->task.clock, 1, seconds, NULL);
    if (box->style.seconds > 0)
        return CQ_PART_SEQ(typing, CQ_PART_CALL(complete_page, box),
                           cq_delay_at(CQ_PART, stay_seconds(line)));
    return CQ_PART_SEQ(CQ_PART_RACE(typing, advance_key()), CQ_PART_CALL(complete_page, box),
                       advance_key());
}

static cq_task *all_pages(cq_queue *queue, void *data)
{
    (void)queue;
    say_task *line = data;
    if (line->page == line->pages)
        return CQ_PART_SEQ();
    cq_task *pages =
        cq_repeat_at(CQ_PART, (double)(line->pages - line->page), CQ_PART_LAZY(turn_page, line));
    /* Only a line with an ID can be reworded, perhaps to more pages. */
    return line->box.id ? CQ_PART_SEQ(pages, CQ_PART_LAZY(all_pages, line)) : pages;
}

/* ---- The task ---- */

static void save(const cq_stage_task *task, cq_task_state *state)
{
    const say_task *line = (const say_task *)task;
    state->is_box = true;
    state->counts[PAGE] = (uint64_t)line->page;
    state->counts[PAGES] = (uint64_t)line->pages;
    state->counts[IS_TYPED] = line->box.prompt.state == CQ_PROMPT_PAGE;
    state->counts[ROOM_COLUMNS] = (uint64_t)line->room.columns;
    state->counts[ROOM_ROWS] = (uint64_t)line->room.rows;
    state->numbers[0] = line->typing_seconds;
}

/* An unchanged line keeps its pages, even if the stage's size has changed since it began. */
static cq_area room_for(const cq_box *box)
{
    const cq_task_state *saved = box->task.resumed;
    if (box->task.stage->own_dialogue)
        return (cq_area){0};
    if (!cq_box_is_unchanged(box) || !saved->counts[ROOM_COLUMNS] || !saved->counts[ROOM_ROWS])
        return cq_box_page_size(box);
    return (cq_area){.columns = (int)cq_saved_count(saved, ROOM_COLUMNS, CQ_STAGE_LIMIT),
                     .rows = (int)cq_saved_count(saved, ROOM_ROWS, CQ_STAGE_LIMIT)};
}

/* Passes as large a share of the pages as had been turned, since the text may differ. */
static void pass_turned_pages(say_task *line, int64_t page, int64_t pages)
{
    line->next = 0;
    line->page = 0;
    line->pages = count_pages(line);
    for (; page && line->page < (page - 1) * line->pages / pages; line->page++)
        cut_page(line, line->next, &line->next);
}

static bool reword(cq_box *box)
{
    say_task *line = (say_task *)box;
    pass_turned_pages(line, line->page, line->pages);
    box->end = next_page(line, &box->first);
    return true;
}

static bool start(cq_stage_task *task)
{
    say_task *line = (say_task *)task;
    cq_box_start(&line->box);
    if (!cq_box_open(&line->box))
        return false;
    line->room = room_for(&line->box);
    line->box.reword = reword;
    size_t pages = task->resumed ? cq_saved_count(task->resumed, PAGES, CQ_RICH_TEXT_LIMIT) : 0;
    size_t page = task->resumed ? cq_saved_count(task->resumed, PAGE, pages) : 0;
    pass_turned_pages(line, (int64_t)page, (int64_t)pages);
    return true;
}

static void stop(cq_stage_task *task, cq_ending ending)
{
    (void)ending;
    cq_box_close((cq_box *)task);
}

/* Of a timed line's page. It asks the running tween or delay, which allows for pauses and saves. */
static double seconds_left(const say_task *line)
{
    const cq_box *box = &line->box;
    cq_queue *queue = box->task.stage->queue;
    double left = box->prompt.state == CQ_PROMPT_TYPING ? stay_seconds(line) : 0;
    for (cq_id id = box->task.id; id.bits; id = cq_next_running(queue, box->task.id, id)) {
        cq_info info = {.size = sizeof info};
        if (cq_inspect(queue, id, &info) && info.order)
            left += info.duration - info.elapsed;
    }
    return left;
}

static void describe(const cq_stage_task *task, cq_description *description)
{
    const say_task *line = (const say_task *)task;
    const cq_box *box = &line->box;
    bool typing = box->prompt.state == CQ_PROMPT_TYPING;
    if (!line->page)
        return;
    description->progress =
        ((double)(line->page - 1) + (typing ? task->clock : 1)) / (double)line->pages;
    if (box->style.seconds > 0)
        snprintf(description->waits_for, sizeof description->waits_for, "its %s in %g s",
                 box->prompt.last_page ? "box to close" : "page to turn",
                 round(seconds_left(line) * 100) / 100);
    else
        snprintf(description->waits_for, sizeof description->waits_for, "%skey enter or space",
                 typing ? "typing to end, or " : "");
}

static const cq_stage_task_type say_type = {CQ_STAGE_KIND("say"), .start = start,
                                            .stop = stop,         .release = cq_box_release,
                                            .describe = describe, .save = save};

cq_task *cq_say_at(cq_source source, const char *speaker, const char *text,
                   const cq_say_options *given)
{
    cq_say_options options;
    CQ_READ_OPTIONS(&options, given, seconds);
    const char *cause = text ? cq_bad_say_options(&options) : "the text is NULL";
    if (cause)
        return cq_stage_task_refuse(&say_type, source, cause);
    say_task *line = cq_stage_task_new(&say_type, sizeof *line, source, CQ_NOBODY);
    if (!line || !cq_box_init(&line->box, speaker, text, &options))
        return cq_stage_task_out_of_memory((cq_stage_task *)line);
    cq_box_title(&line->box, line->box.written_speaker);
    line->box.task.object = options.over;
    cq_warn_if_unknown(options.over, source, "say");
    return cq_stage_task_wrap(&line->box.task, CQ_PART_LAZY(all_pages, line));
}
