/* Sends strokes by background and then by pen, since a colour costs more bytes than a move. */
#include "strokes.h"

#include "../base/array.h"
#include "../grid/sgr.h"
#include "pens.h"

#include <stdlib.h>
#include <string.h>

/* A move takes 3 or 4 bytes, and a line feed or a backspace takes 1. */
enum { MOST_SPARE = 3, MOST_SINGLE_STEPS = 3, MOVE_SIZE = 32 };

/* Strokes side by side that one pen can draw. */
struct stroke_run {
    stroke whole;
    size_t start;  /* of its bytes in the list's text */
    uint32_t next; /* the run that is sent after it; 0 for none */
};

/* ---- Gathering ---- */

/* Of two strokes with one background, whether one pen draws both. */
static bool share_pen(const stroke *a, const stroke *b)
{
    if (a->is_blank || b->is_blank)
        return !((a->pen.style | b->pen.style) & PENS_SPACE_STYLES);
    return pens_equal(a->pen, b->pen);
}

static bool extend_last(stroke_list *list, const stroke *added)
{
    stroke *last = &list->runs[list->count - 1].whole;
    if (added->y != last->y || added->x != last->x + last->columns + list->spare ||
        added->pen.bg != last->pen.bg || !share_pen(last, added))
        return false;
    if (added->is_on_screen &&
        (list->spare == MOST_SPARE || added->length > 1 || (last->is_blank && !added->is_blank)))
        return false;
    buffer_add(&list->text, added->bytes, added->length);
    if (added->is_on_screen) {
        list->spare++;
        return true;
    }
    if (last->is_blank)
        last->pen = added->pen;
    last->is_blank &= added->is_blank;
    last->is_doubtful |= added->is_doubtful;
    last->columns += list->spare + added->columns;
    last->length += (size_t)list->spare + added->length;
    list->spare = 0;
    return true;
}

void strokes_add(stroke_list *list, const stroke *added)
{
    if ((list->count && extend_last(list, added)) || added->is_on_screen)
        return;
    if (!array_reserve(&list->runs, &list->capacity, list->count + 1, sizeof *list->runs)) {
        list->text.failed = true;
        return;
    }
    list->runs[list->count++] = (stroke_run){.whole = *added, .start = list->text.length};
    list->spare = 0;
    buffer_add(&list->text, added->bytes, added->length);
}

/* Links each run after the last with its pen, or else with its background, or else to the end. The
 * hints may be stale or shared, which costs only bytes. */
static void link_runs(stroke_list *list)
{
    stroke_run *runs = list->runs;
    uint32_t last = 0;
    for (uint32_t run = 0; run < list->count; run++) {
        cq_pen pen = runs[run].whole.pen;
        uint32_t *of_pen = &list->last_of_pen[pens_hash(pen) % STROKES_HINTS];
        uint32_t *of_background =
            &list->last_of_background[pens_hash((cq_pen){.bg = pen.bg}) % STROKES_HINTS];
        bool has_background = *of_background < run && runs[*of_background].whole.pen.bg == pen.bg;
        bool has_pen = *of_pen < run && pens_equal(runs[*of_pen].whole.pen, pen);
        uint32_t before = has_pen ? *of_pen : has_background ? *of_background : last;
        if (run) {
            runs[run].next = runs[before].next;
            runs[before].next = run;
        }
        if (!has_background || before == *of_background)
            *of_background = run;
        if (before == last)
            last = run;
        *of_pen = run;
    }
}

/* ---- Sending ---- */

/* A parameter of 1 is left out. */
static char *add_parameter(char *end, int number, char after)
{
    if (number > 1)
        end = cq_sgr_number(end, (unsigned)number);
    *end = after;
    return end + 1;
}

static char *add_step(char *end, int distance, char command, char single_step)
{
    if (distance <= 0)
        return end;
    if (single_step && distance <= MOST_SINGLE_STEPS)
        return (char *)memset(end, single_step, (size_t)distance) + distance;
    *end++ = '\033';
    *end++ = '[';
    return add_parameter(end, distance, command);
}

static size_t write_jump(char *text, int x, int y)
{
    text[0] = '\033';
    text[1] = '[';
    char *end = cq_sgr_number(text + 2, (unsigned)y + 1);
    if (x > 0) {
        *end++ = ';';
        end = cq_sgr_number(end, (unsigned)x + 1);
    }
    *end++ = 'H';
    return (size_t)(end - text);
}

static size_t write_steps(char *text, const stroke_list *from, int x, int y)
{
    char *end = add_step(add_step(text, y - from->y, 'B', '\n'), from->y - y, 'A', 0);
    if (x == 0 && from->x > 0)
        *end++ = '\r';
    else
        end = add_step(add_step(end, x - from->x, 'C', 0), from->x - x, 'D', '\b');
    return (size_t)(end - text);
}

static void move(stroke_list *list, int x, int y, buffer *out)
{
    if (list->knows_place && x == list->x && y == list->y)
        return;
    char jump[MOVE_SIZE], steps[MOVE_SIZE];
    size_t jump_length = write_jump(jump, x, y);
    size_t steps_length =
        list->knows_place && !list->doubts_place ? write_steps(steps, list, x, y) : MOVE_SIZE;
    if (steps_length < jump_length)
        buffer_add(out, steps, steps_length);
    else
        buffer_add(out, jump, jump_length);
    list->doubts_place = false;
}

static void send_stroke(stroke_list *list, const stroke *sent, buffer *out)
{
    if (sent->x >= 0)
        move(list, sent->x, sent->y, out);
    cq_pen pen = sent->pen;
    if (sent->is_blank && !(list->pen.style & PENS_SPACE_STYLES))
        pen = (cq_pen){list->pen.fg, pen.bg, list->pen.style};
    if (!pens_equal(pen, list->pen)) {
        char change[CQ_SGR_SIZE];
        cq_sgr_change(list->pen, pen, change);
        buffer_add(out, change, strlen(change));
    }
    buffer_add(out, sent->bytes, sent->length);
    list->pen = pen;
    list->x = sent->x + sent->columns;
    list->y = sent->y;
    list->knows_place = sent->x >= 0;
    list->doubts_place |= sent->is_doubtful;
}

void strokes_flush(stroke_list *list, buffer *out)
{
    out->failed |= list->text.failed;
    link_runs(list);
    for (size_t done = 0, at = 0; done < list->count && !out->failed; done++) {
        stroke_run *run = &list->runs[at];
        run->whole.bytes = list->text.bytes + run->start;
        send_stroke(list, &run->whole, out);
        at = run->next;
    }
    list->count = 0;
    buffer_clear(&list->text);
}

void strokes_send(stroke_list *list, const stroke *sent, buffer *out)
{
    strokes_flush(list, out);
    send_stroke(list, sent, out);
}

void strokes_release(stroke_list *list)
{
    free(list->runs);
    buffer_release(&list->text);
}
