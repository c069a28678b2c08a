/* Collects errors and warnings, and writes each with its source line and a caret. */
#include "diagnostics.h"

#include "../grid/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CAUSE_SIZE = 400, BYTES_EACH_SIDE = 80 };

struct cq_yarn_note {
    bool is_error;
    uint32_t file, order;
    size_t offset;
    const char *cause, *likely;
};

static void add_note(cq_yarn_log *log, bool is_error, const char *at, const char *likely,
                     const char *cause)
{
    struct cq_yarn_note note = {.is_error = is_error, .order = log->notes.count};
    for (; note.file < log->files.count; note.file++) {
        note.offset = (uintptr_t)at - (uintptr_t)log->files.items[note.file].text;
        if (note.offset <= log->files.items[note.file].length)
            break;
    }
    if (log->pool.failed || note.file == log->files.count)
        return; /* only once memory has run out */
    note.cause = cq_yarn_copy(&log->pool, cause, strlen(cause));
    note.likely = likely ? cq_yarn_copy(&log->pool, likely, strlen(likely)) : NULL;
    PUSH(&log->pool.failed, log->notes, note);
}

bool cq_yarn_error(cq_yarn_log *log, const char *at, const char *likely, const char *format, ...)
{
    if (has_all_errors(log))
        return false;
    char cause[CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    log->errors++;
    if (has_all_errors(log))
        add_note(log, true, at, NULL, "there are too many errors, so the rest are left out");
    else
        add_note(log, true, at, likely, cause);
    return false;
}

void cq_yarn_warn(cq_yarn_log *log, const char *at, const char *likely, const char *format, ...)
{
    if (has_all_warnings(log))
        return;
    char cause[CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    log->warnings++;
    add_note(log, false, at, likely, cause);
}

/* ---- The report ---- */

static int compare_notes(const void *first, const void *second)
{
    const struct cq_yarn_note *a = first, *b = second;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static bool ends_line(char byte)
{
    return byte == '\0' || byte == '\n';
}

/* Appends text that is safe on a terminal, and returns its width. A tab is four spaces. */
static int append_safely(cq_yarn_buffer *out, const char *text, size_t length)
{
    int width = 0;
    for (size_t at = 0; at < length;) {
        cq_cell cell = {.text = "    ", .width = 4};
        at += text[at] == '\t' ? 1 : cq_text_grapheme(text + at, length - at, &cell);
        cq_yarn_append_text(out, cell.text);
        width += cell.width;
    }
    return width;
}

static void append_cause(cq_yarn_buffer *out, const struct cq_yarn_note *note)
{
    append_safely(out, note->cause, strlen(note->cause));
    if (note->likely) {
        cq_yarn_append_text(out, "; did you mean ");
        append_safely(out, note->likely, strlen(note->likely));
        cq_yarn_append_text(out, "?");
    }
}

static void append_excerpt(cq_yarn_buffer *out, const char *line, const char *at)
{
    const char *start = at - line > BYTES_EACH_SIDE ? at - BYTES_EACH_SIDE : line, *end = at;
    while (continues_character(*start))
        start++;
    while (!ends_line(*end) && (end - at < BYTES_EACH_SIDE || continues_character(*end)))
        end++;
    int width = append_safely(out, "...", start > line ? 3 : 0);
    width += append_safely(out, start, (size_t)(at - start));
    append_safely(out, at, (size_t)(end - at));
    cq_yarn_append_text(out, ends_line(*end) ? "\n" : "...\n");
    while (width-- > 0)
        cq_yarn_append_text(out, " ");
    cq_yarn_append_text(out, "^\n");
}

/* The diagnostic's strings share one block, which starts with its text. */
static bool write_diagnostic(cq_yarn_diagnostic *diagnostic, const struct cq_yarn_note *note,
                             const cq_yarn_file *file, const char *line, uint32_t line_number)
{
    const char *at = file->text + note->offset;
    uint32_t column = 1;
    for (const char *byte = line; byte < at; byte++)
        column += !continues_character(*byte);
    char numbers[64];
    snprintf(numbers, sizeof numbers, ":%lu:%lu: %s", (unsigned long)line_number,
             (unsigned long)column, note->is_error ? "" : "warning: ");

    cq_yarn_buffer out = {0};
    append_safely(&out, file->name, strlen(file->name));
    cq_yarn_append_text(&out, numbers);
    append_cause(&out, note);
    cq_yarn_append_text(&out, "\n");
    append_excerpt(&out, line, at);
    cq_yarn_append(&out, "", 1);
    size_t cause_at = out.length;
    append_cause(&out, note);
    cq_yarn_append(&out, "", 1);
    size_t name_at = out.length;
    cq_yarn_append(&out, file->name, strlen(file->name) + 1);
    size_t likely_at = out.length;
    if (note->likely)
        cq_yarn_append(&out, note->likely, strlen(note->likely) + 1);
    if (out.failed) {
        free(out.bytes);
        return false;
    }
    *diagnostic = (cq_yarn_diagnostic){.is_error = note->is_error,
                                       .file = out.bytes + name_at,
                                       .line = line_number,
                                       .column = column,
                                       .cause = out.bytes + cause_at,
                                       .likely = note->likely ? out.bytes + likely_at : NULL,
                                       .text = out.bytes};
    return true;
}

static bool write_report(cq_yarn_log *log, cq_yarn_report *report)
{
    report->diagnostics = calloc(log->notes.count, sizeof *report->diagnostics);
    if (!report->diagnostics)
        return false;
    qsort(log->notes.items, log->notes.count, sizeof *log->notes.items, compare_notes);
    size_t offset = 0, line_start = 0;
    uint32_t line_number = 1;
    for (uint32_t i = 0; i < log->notes.count; i++) {
        const struct cq_yarn_note *note = &log->notes.items[i];
        const cq_yarn_file *file = &log->files.items[note->file];
        if (i > 0 && note->file != note[-1].file) {
            offset = line_start = 0;
            line_number = 1;
        }
        for (; offset < note->offset; offset++) {
            if (ends_line(file->text[offset])) {
                line_start = offset + 1;
                line_number++;
            }
        }
        if (!write_diagnostic(&report->diagnostics[i], note, file, file->text + line_start,
                              line_number))
            return false;
        report->count++;
        report->error_count += note->is_error;
    }
    return true;
}

void cq_yarn_log_finish(cq_yarn_log *log, cq_yarn_report *report)
{
    *report = (cq_yarn_report){0};
    if (log->pool.failed || (log->notes.count && !write_report(log, report))) {
        cq_yarn_report_release(report);
        report->out_of_memory = true;
    }
    for (uint32_t i = 0; i < log->files.count; i++)
        free(log->files.items[i].text);
    free(log->files.items);
    free(log->notes.items);
    cq_yarn_pool_release(&log->pool);
}

void cq_yarn_report_release(cq_yarn_report *report)
{
    for (size_t i = 0; i < report->count; i++)
        free((char *)report->diagnostics[i].text);
    free(report->diagnostics);
    *report = (cq_yarn_report){0};
}
