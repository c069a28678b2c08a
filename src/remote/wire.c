/* Records as lines of tab-separated fields: written into a bounded buffer, and read. */
#include "wire.h"

#include <stdatomic.h>
#include <string.h>

static bool has_room(const cq_wire *wire)
{
    return wire->capacity - wire->used >= CQ_WIRE_RECORD;
}

bool cq_wire_begin(cq_wire *wire, const char *verb)
{
    if (!has_room(wire))
        cq_wire_flush(wire);
    if (!has_room(wire))
        return false;
    char *cursor = wire->bytes + wire->used;
    while (*verb)
        *cursor++ = *verb++;
    wire->cursor = cursor;
    return true;
}

/* Without printf, which would cost more than the rest of a replay. */
void cq_wire_number(cq_wire *wire, uint64_t number)
{
    char digits[20];
    size_t count = 0;
    do {
        digits[count++] = (char)('0' + number % 10);
        number /= 10;
    } while (number);

    char *cursor = wire->cursor;
    *cursor++ = '\t';
    while (count)
        *cursor++ = digits[--count];
    wire->cursor = cursor;
}

void cq_wire_amount(cq_wire *wire, double amount)
{
    const double most = 9e9;
    if (amount >= 0)
        cq_wire_number(wire, (uint64_t)((amount < most ? amount : most) * 1e9 + 0.5));
    else
        *wire->cursor++ = '\t';
}

static char within_field(char byte)
{
    if (byte == '\t' || byte == '\n')
        return ' ';
    return byte;
}

void cq_wire_text(cq_wire *wire, const char *text)
{
    char *cursor = wire->cursor;
    *cursor++ = '\t';
    for (size_t i = 0; text && text[i] && i < CQ_WIRE_TEXT; i++)
        *cursor++ = within_field(text[i]);
    wire->cursor = cursor;
}

void cq_wire_end(cq_wire *wire)
{
    *wire->cursor++ = '\n';
    atomic_signal_fence(memory_order_release);
    wire->used = (size_t)(wire->cursor - wire->bytes);
}

void cq_wire_flush(cq_wire *wire)
{
    /* A signal in mid-flush cannot know what has gone, and must not send it twice. */
    if (wire->flushing || !wire->used)
        return;
    wire->flushing = true;
    size_t taken = wire->sink(wire->bytes, wire->used, wire->sink_data);
    if (taken)
        memmove(wire->bytes, wire->bytes + taken, wire->used - taken);
    wire->used -= taken;
    wire->flushing = false;
}

bool cq_wire_equals(const char *field, const char *text, size_t longest)
{
    size_t i = 0;
    for (; text && text[i] && i < longest; i++)
        if (field[i] != within_field(text[i]))
            return false;
    return field[i] == '\0';
}

char *cq_wire_field(char **line)
{
    char *field = *line;
    *line += strcspn(field, "\t");
    if (**line)
        *(*line)++ = '\0';
    return field;
}
