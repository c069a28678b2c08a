/* The records of the stream, one function each (docs/remote.md). False means no room. */
#ifndef CUELINE_REMOTE_RECORDS_H
#define CUELINE_REMOTE_RECORDS_H

#include "wire.h"

bool cq_record_word(cq_wire *wire, const char *verb);
bool cq_record_number(cq_wire *wire, const char *verb, uint64_t number);
bool cq_record_task(cq_wire *wire, cq_id id, const cq_info *info);
bool cq_record_text(cq_wire *wire, cq_queue *queue, cq_id id, const cq_info *info);
bool cq_record_start(cq_wire *wire, cq_id id, double time);
bool cq_record_end(cq_wire *wire, cq_id id, double time, const cq_info *info);
bool cq_record_change(cq_wire *wire, cq_id id, const cq_info *info);
bool cq_record_lost(cq_wire *wire, const cq_event *event);
bool cq_record_input(cq_wire *wire, const cq_event *event);
bool cq_record_error(cq_wire *wire, double time, const char *text);
bool cq_record_hit(cq_wire *wire, cq_id id, bool at_finish);
bool cq_record_host(cq_wire *wire, bool control, bool paused);
bool cq_record_time(cq_wire *wire, const char *verb, double time);
bool cq_record_watches(cq_wire *wire, const cq_queue *queue);

#endif
