/* Compiles a script from a string, and plays it into a transcript. */
#include "rig.h"

struct rig rig;

static char transcript[4096], *long_text;

static void note(const char *before, const char *text, const char *after)
{
    size_t length = strlen(transcript);
    snprintf(transcript + length, sizeof transcript - length, "%s%s%s", before, text, after);
}

static void note_problem(void *data, const cq_yarn_statement *where, const char *cause)
{
    (void)data, (void)where;
    note("|?", cause, "");
}

static uint32_t pick_last(void *data, uint32_t count)
{
    (void)data;
    return count - 1;
}

static double a_quarter(void *data)
{
    (void)data;
    return 0.25;
}

static void unload(void)
{
    cq_yarn_story_free(rig.story);
    cq_yarn_program_free(rig.program);
    cq_yarn_report_release(&rig.report);
    rig.story = NULL;
}

void compile_bytes(const char *bytes, size_t size)
{
    unload();
    cq_yarn_source source = {"a.yarn", bytes, size};
    cq_yarn_job job = rig.job;
    job.sources = &source;
    job.source_count = 1;
    rig.program = cq_yarn_compile(&job, &rig.report);
    if (!rig.program)
        return;
    rig.host.problem = note_problem;
    rig.host.pick = pick_last;
    rig.host.fraction = a_quarter;
    rig.story = cq_yarn_story_new(rig.program, &rig.host);
    cq_yarn_start(&rig.thread, 0);
}

void load(const char *script)
{
    compile_bytes(script, strlen(script));
    ck_assert_msg(rig.program, "%s", rig.report.count ? rig.report.diagnostics[0].text : "");
}

static void note_line(const char *before, cq_yarn_text text)
{
    cq_yarn_line *line = cq_yarn_render(text, NULL, true);
    note(before, line->text, "");
    free(line);
}

static void note_options(void)
{
    for (size_t i = 0; i < rig.event.option_count; i++) {
        note(i ? "/" : "|(", "", "");
        note_line(rig.event.options[i].available ? "" : "-", rig.event.options[i].text);
    }
    note(")", "", "");
}

const char *play(const char *choices)
{
    memset(transcript, 0, sizeof transcript);
    while (cq_yarn_step(rig.story, &rig.thread, &rig.event) < CQ_YARN_EVENT_END) {
        if (rig.event.kind == CQ_YARN_EVENT_LINE) {
            note_line("|", rig.event.text);
        } else if (rig.event.kind == CQ_YARN_EVENT_COMMAND) {
            char *text = cq_yarn_fill(rig.event.text);
            note("|<<", text, ">>");
            free(text);
        } else if (rig.event.kind == CQ_YARN_EVENT_OPTIONS) {
            note_options();
            if (!*choices)
                break;
            ck_assert(cq_yarn_choose(rig.story, &rig.thread, (uint32_t)(*choices++ - '1')));
        }
    }
    if (rig.event.fault)
        note("|!", rig.event.fault, "");
    return transcript + 1;
}

const char *repeated(const char *head, const char *pattern, int count, const char *tail)
{
    char *text = malloc(strlen(head) + (strlen(pattern) + 20) * (size_t)count + strlen(tail) + 1);
    char *end = stpcpy(text, head);
    for (int i = 0; i < count; i++) {
        int number = i;
        for (const char *at = pattern; *at; at++) {
            if (strncmp(at, "%d", 2) == 0)
                end += sprintf(end, "%d", number++), at++;
            else
                *end++ = *at;
        }
    }
    stpcpy(end, tail);
    free(long_text);
    return long_text = text;
}
