/* The pages shown and the answers given so far. */
#include "box.h"
#include "values.h"

enum { BACKLOG_LINES = 200 };

static void log_line(const cq_box *box, const char *speaker, const char *text, bool answer)
{
    cq_array *backlog = &box->task.stage->backlog;
    size_t speaker_size = strlen(speaker) + 1;
    size_t text_size = strlen(text) + 1;
    cq_line *line = malloc(sizeof *line + speaker_size + text_size);
    if (!line || !cq_array_push(backlog, line)) {
        free(line);
        cq_stage_out_of_memory(box->task.stage, box->task.source);
        return;
    }
    char *strings = (char *)(line + 1);
    *line = (cq_line){memcpy(strings, speaker, speaker_size),
                      memcpy(strings + speaker_size, text, text_size), box->style.color, answer};
    if (backlog->count > BACKLOG_LINES) {
        void *oldest = backlog->items[0];
        cq_array_remove(backlog, oldest);
        free(oldest);
    }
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
