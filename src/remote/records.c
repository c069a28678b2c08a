/* The records of the stream, one function each. */
#include "records.h"

enum { MOST_WATCHES = 64 };

static bool end(cq_wire *wire)
{
    cq_wire_end(wire);
    return true;
}

static bool begin_about(cq_wire *wire, const char *verb, cq_id id)
{
    if (!cq_wire_begin(wire, verb))
        return false;
    cq_wire_number(wire, id.bits);
    return true;
}

static bool begin_event(cq_wire *wire, const char *verb, cq_id id, double time)
{
    if (!begin_about(wire, verb, id))
        return false;
    cq_wire_amount(wire, time);
    return true;
}

bool cq_record_word(cq_wire *wire, const char *verb)
{
    return cq_wire_begin(wire, verb) && end(wire);
}

bool cq_record_number(cq_wire *wire, const char *verb, uint64_t number)
{
    if (!cq_wire_begin(wire, verb))
        return false;
    cq_wire_number(wire, number);
    return end(wire);
}

bool cq_record_task(cq_wire *wire, cq_id id, const cq_info *info)
{
    if (!begin_about(wire, "task", id))
        return false;
    cq_wire_number(wire, info->parent.bits);
    cq_wire_amount(wire, info->duration);
    cq_wire_number(wire, info->source.line > 0 ? (uint64_t)info->source.line : 0);
    cq_wire_text(wire, info->kind);
    cq_wire_text(wire, info->name);
    cq_wire_text(wire, info->source.file);
    cq_wire_number(wire, info->traits);
    return end(wire);
}

bool cq_record_text(cq_wire *wire, cq_queue *queue, cq_id id, const cq_info *info)
{
    cq_description description;
    if (!cq_describe(queue, id, &description))
        return true;
    description.text[sizeof description.text - 1] = '\0';
    description.waits_for[sizeof description.waits_for - 1] = '\0';

    if (!begin_about(wire, "text", id))
        return false;
    cq_wire_text(wire, description.text);
    if (info->started && !info->finished) {
        cq_wire_text(wire, description.waits_for);
        cq_wire_amount(wire, description.progress);
        cq_wire_amount(wire, info->speed);
    }
    return end(wire);
}

bool cq_record_start(cq_wire *wire, cq_id id, double time)
{
    return begin_event(wire, "start", id, time) && end(wire);
}

bool cq_record_end(cq_wire *wire, cq_id id, double time, const cq_info *info)
{
    static const char *const endings[] = {"finished", "skipped", "cancelled"};
    if (!begin_event(wire, "end", id, time))
        return false;
    cq_wire_text(wire, endings[info->ending]);
    cq_wire_number(wire, info->started);
    return end(wire);
}

bool cq_record_change(cq_wire *wire, cq_id id, const cq_info *info)
{
    if (!begin_about(wire, "change", id))
        return false;
    cq_wire_number(wire, (uint64_t)info->pass);
    cq_wire_number(wire, info->paused);
    cq_wire_number(wire, info->overruled);
    return end(wire);
}

bool cq_record_lost(cq_wire *wire, const cq_event *event)
{
    if (!begin_event(wire, "lost", event->task, event->time))
        return false;
    cq_wire_number(wire, event->other.bits);
    return end(wire);
}

bool cq_record_input(cq_wire *wire, const cq_event *event)
{
    char key[CQ_KEY_NAME_SIZE];
    if (!begin_event(wire, event->text ? "signal" : "press", event->task, event->time))
        return false;
    cq_wire_text(wire, event->text ? event->text : cq_key_name(event->key, key));
    return end(wire);
}

bool cq_record_error(cq_wire *wire, double time, const char *text)
{
    if (!cq_wire_begin(wire, "error"))
        return false;
    cq_wire_amount(wire, time);
    cq_wire_text(wire, text);
    return end(wire);
}

bool cq_record_hit(cq_wire *wire, cq_id id, bool at_finish)
{
    if (!begin_about(wire, "hit", id))
        return false;
    cq_wire_text(wire, at_finish ? "finished" : "started");
    return end(wire);
}

bool cq_record_host(cq_wire *wire, bool control, bool paused)
{
    if (!cq_wire_begin(wire, "host"))
        return false;
    cq_wire_number(wire, control);
    cq_wire_number(wire, paused);
    return end(wire);
}

bool cq_record_time(cq_wire *wire, const char *verb, double time)
{
    if (!cq_wire_begin(wire, verb))
        return false;
    cq_wire_amount(wire, time);
    return end(wire);
}

bool cq_record_watches(cq_wire *wire, const cq_queue *queue)
{
    for (size_t i = 0; i < MOST_WATCHES; i++) {
        char value[128];
        const char *name = cq_watched(queue, i, value, sizeof value);
        if (!name)
            break;
        if (!cq_wire_begin(wire, "watch"))
            return false;
        cq_wire_text(wire, name);
        cq_wire_text(wire, value);
        cq_wire_end(wire);
    }
    return true;
}
