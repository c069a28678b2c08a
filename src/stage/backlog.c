/* The pages shown and the answers given so far. */
#include "box.h"
#include "values.h"

enum { BACKLOG_LINES = 200 };

bool cq_backlog_add(cq_stage *stage, cq_line line)
{
    cq_array *backlog = &stage->backlog;
    size_t speaker_size = strlen(line.speaker) + 1;
    size_t text_size = strlen(line.text) + 1;
    cq_line *copy = malloc(sizeof *copy + speaker_size + text_size);
    if (!copy || !cq_array_push(backlog, copy)) {
        free(copy);
        return false;
    }
    char *strings = (char *)(copy + 1);
    *copy =
        (cq_line){memcpy(strings, line.speaker, speaker_size),
                  memcpy(strings + speaker_size, line.text, text_size), line.color, line.answer};
    if (backlog->count > BACKLOG_LINES) {
        free(backlog->items[0]);
        cq_array_remove_at(backlog, 0);
    }
    return true;
}

static void log_line(const cq_box *box, const char *speaker, const char *text, bool answer)
{
    if (!cq_backlog_add(box->task.stage, (cq_line){speaker, text, box->style.color, answer}))
        cq_stage_out_of_memory(box->task.stage, box->task.source);
}

void cq_box_log_page(const cq_box *box)
{
    log_line(box, box->speaker, box->plain_page, false);
}

void cq_box_log_answer(const cq_box *box, const char *answer)
{
    log_line(box, "", answer, true);
}

const cq_line *cq_stage_backlog(const cq_stage *stage, size_t index)
{
    return cq_array_at(&stage->backlog, index);
}
