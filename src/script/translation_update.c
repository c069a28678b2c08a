/* Merges a script's lines into a translation's rows. A translator's cell is never dropped. */
#include "translation_write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Marks at the start of a comment. */
#define STALE_MARK "<<NEEDS UPDATE: "
#define REMOVED_MARK "<<LINE REMOVED>>"

typedef struct {
    cq_strings cells;
    bool is_written;
} old_row;

typedef struct {
    cq_translation_update *update;
    cq_translation_file file;
    const char *line_end;
    size_t width; /* with the columns that the file lacked */
    old_row *rows;
    size_t row_count;
    cq_table row_numbers; /* by ID: 1 for rows[0] */
    cq_table captions;    /* the IDs of those that are written */
} merger;

static bool starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* ---- Reading the old rows ---- */

static bool note_mistake(merger *self, const char *cause)
{
    cq_buffer_print(&self->update->mistakes, "%s:%lu: %s\n", self->update->path,
                    (unsigned long)self->file.csv.row, cause);
    return false;
}

static void check_text(merger *self, const char *id, const char *text)
{
    const cq_yarn_statement *line = cq_yarn_find_line(self->update->program, id);
    cq_buffer cause = {0};
    if (line && cq_is_translated(text, cq_translation_cell(&self->file, CQ_COLUMN_LOCK)) &&
        cq_translation_is_wrong(text, line, &cause))
        note_mistake(self, cause.failed ? "out of memory" : cause.text);
    free(cause.text);
}

/* Of rows with one ID, the first that is translated is the line's, as in play. */
static bool index_row(merger *self, const char *id)
{
    cq_entry *entry = cq_table_add(&self->row_numbers, id);
    const size_t *columns = self->file.columns;
    const cq_strings *earlier =
        entry && entry->number ? &self->rows[entry->number - 1].cells : NULL;
    if (entry && (!earlier || !cq_is_translated(cq_csv_cell(earlier, columns[CQ_COLUMN_TEXT]),
                                                cq_csv_cell(earlier, columns[CQ_COLUMN_LOCK]))))
        entry->number = self->row_count + 1;
    return entry != NULL;
}

static bool read_rows(merger *self)
{
    cq_translation_file *file = &self->file;
    for (size_t capacity = 0; cq_translation_next(file);) {
        const char *id = cq_translation_cell(file, CQ_COLUMN_ID);
        if (cq_translation_damage(file))
            return note_mistake(self, cq_translation_damage(file));
        check_text(self, id, cq_translation_cell(file, CQ_COLUMN_TEXT));
        if (self->row_count == capacity) {
            old_row *rows = realloc(self->rows, (capacity = 2 * capacity + 64) * sizeof *rows);
            if (!rows)
                return note_mistake(self, "out of memory");
            self->rows = rows;
        }
        if (!index_row(self, id))
            return note_mistake(self, "out of memory");
        self->width = file->csv.cells.count > self->width ? file->csv.cells.count : self->width;
        self->rows[self->row_count++] = (old_row){.cells = file->csv.cells};
        file->csv.cells = (cq_strings){0};
    }
    return !file->csv.cells.failed || note_mistake(self, "out of memory");
}

/* ---- Writing ---- */

/* Each of `changes` that is not NULL replaces the cell of its column. */
static void write_row(merger *self, const cq_strings *cells, const char *const changes[CQ_COLUMNS])
{
    cq_buffer *out = &self->update->bytes;
    size_t width = changes ? self->width : cells->count;
    for (size_t i = 0; i < width; i++) {
        const char *cell = cq_csv_cell(cells, i);
        for (int column = 0; changes && column < CQ_COLUMNS; column++)
            cell = self->file.columns[column] == i && changes[column] ? changes[column] : cell;
        cq_buffer_add(out, &self->file.csv.separator, i > 0);
        cq_csv_write_cell(out, cell, self->file.csv.separator);
    }
    cq_buffer_print(out, "%s", self->line_end);
}

/* Copies any title rows, and adds Yarn's columns that the header lacks. */
static void write_head(merger *self, const cq_strings *header, size_t header_row)
{
    cq_csv_reader titles = {.at = self->file.text, .separator = self->file.csv.separator};
    while (titles.row + 1 < header_row && cq_csv_next(&titles)) {
        if (titles.row == 1 && strcmp(titles.cells.items[0], "sep=") == 0) /* Excel's own */
            cq_buffer_print(&self->update->bytes, "sep=%c%s", titles.separator, self->line_end);
        else
            write_row(self, &titles.cells, NULL);
    }
    self->update->bytes.failed |= titles.cells.failed;
    cq_strings_release(&titles.cells);
    const char *added[CQ_COLUMNS] = {0};
    for (int column = 0; column < CQ_COLUMNS; column++) {
        if (self->file.columns[column] == SIZE_MAX) {
            self->file.columns[column] = self->width++;
            added[column] = cq_column_names[column];
        }
    }
    write_row(self, header, added);
}

static const char *after_mark(const char *comment, const char *mark)
{
    const char *end = starts(comment, mark) ? strstr(comment, ">>") : NULL;
    if (!end)
        return comment;
    end += strspn(end, ">");
    return end + (*end == ' ');
}

/* Adds a row's new comment, and counts the row if it is stale. */
static void add_comment(merger *self, const cq_strings *cells, const cq_yarn_statement *line,
                        bool is_translated, cq_buffer *comment)
{
    const size_t *columns = self->file.columns;
    const char *lock = cq_csv_cell(cells, columns[CQ_COLUMN_LOCK]);
    const char *old = after_mark(cq_csv_cell(cells, columns[CQ_COLUMN_COMMENT]), REMOVED_MARK);
    if (is_translated && *lock && !cq_lock_fits(lock, line->text)) {
        old = after_mark(old, STALE_MARK);
        cq_buffer_print(comment, STALE_MARK "%s>>%s", line->text, *old ? " " : "");
    }
    cq_buffer_print(comment, "%s", old);
    self->update->stale += comment->text && starts(comment->text, STALE_MARK);
}

static void write_line(merger *self, const cq_yarn_node *node, const cq_yarn_statement *line)
{
    cq_translation_update *update = self->update;
    const size_t *columns = self->file.columns;
    const cq_entry *entry = cq_table_find(&self->row_numbers, line->id);
    old_row *row = entry ? &self->rows[entry->number - 1] : &(old_row){0};
    const char *text = cq_csv_cell(&row->cells, columns[CQ_COLUMN_TEXT]);
    const char *lock = cq_csv_cell(&row->cells, columns[CQ_COLUMN_LOCK]);
    bool is_translated = cq_is_translated(text, lock) && strcmp(text, line->text) != 0;

    cq_buffer comment = {0};
    add_comment(self, &row->cells, line, is_translated, &comment);
    char number[16];
    snprintf(number, sizeof number, "%lu", (unsigned long)line->line);
    cq_lock new_lock = cq_lock_of(line->text);
    const char *file =
        node->file + (starts(node->file, update->folder) ? strlen(update->folder) : 0);
    write_row(self, &row->cells,
              (const char *[]){update->language, line->id, is_translated ? text : line->text,
                               file + (*update->folder && *file == '/'), node->title, number,
                               new_lock.digits, comment.text});
    row->is_written = true;
    update->lines++;
    update->untranslated += !is_translated;
    update->bytes.failed |= comment.failed;
    free(comment.text);
}

/* Commands with the same caption share a row. */
static void write_caption(merger *self, const cq_yarn_node *node, const cq_yarn_statement *command)
{
    cq_buffer caption = {0};
    cq_caption_of(command, &caption);
    if (caption.length > 0 && !caption.failed) {
        cq_caption_id id = cq_caption_id_of(caption.text);
        cq_yarn_statement line = {.id = id.text, .text = caption.text, .line = command->line};
        if (!cq_table_find(&self->captions, id.text))
            write_line(self, node, &line);
        caption.failed = !cq_table_add(&self->captions, id.text);
    }
    self->update->bytes.failed |= caption.failed;
    free(caption.text);
}

/* A row with no ID and a second one for a line stay as they are. The translation of a line that has
 * moved to another source is still played, so it can become stale. */
static void write_leftover(merger *self, size_t index)
{
    const cq_strings *cells = &self->rows[index].cells;
    const size_t *columns = self->file.columns;
    const char *id = cq_csv_cell(cells, columns[CQ_COLUMN_ID]);
    const cq_yarn_statement *line = *id ? cq_yarn_find_line(self->update->program, id) : NULL;
    const cq_entry *entry = cq_table_find(&self->row_numbers, id);
    cq_buffer comment = {0};
    cq_lock lock = {""};
    if (*id && !line) {
        const char *old = after_mark(cq_csv_cell(cells, columns[CQ_COLUMN_COMMENT]), REMOVED_MARK);
        cq_buffer_print(&comment, REMOVED_MARK "%s%s", *old ? " " : "", old);
        self->update->removed++;
    } else if (line && entry && entry->number == index + 1 &&
               cq_is_translated(cq_csv_cell(cells, columns[CQ_COLUMN_TEXT]),
                                cq_csv_cell(cells, columns[CQ_COLUMN_LOCK]))) {
        add_comment(self, cells, line, true, &comment);
        lock = cq_lock_of(line->text);
    }
    write_row(self, cells,
              (const char *[CQ_COLUMNS]){[CQ_COLUMN_LOCK] = *lock.digits ? lock.digits : NULL,
                                         [CQ_COLUMN_COMMENT] = comment.text});
    self->update->bytes.failed |= comment.failed;
    free(comment.text);
}

static void write_rows(merger *self)
{
    uint32_t node_count, source = self->update->source;
    const cq_yarn_node *nodes = cq_yarn_nodes(self->update->program, &node_count);
    for (const cq_yarn_node *node = nodes; node < nodes + node_count; node++) {
        if (source != CQ_YARN_NONE && source != node->source)
            continue;
        for (uint32_t i = 0; i < node->statement_count; i++)
            if (node->statements[i].id)
                write_line(self, node, &node->statements[i]);
            else if (node->statements[i].kind == CQ_YARN_COMMAND)
                write_caption(self, node, &node->statements[i]);
    }
    for (size_t i = 0; i < self->row_count; i++)
        if (!self->rows[i].is_written)
            write_leftover(self, i);
}

/* Without a byte-order mark, Excel does not take a file for UTF-8. */
static void mark_unless_ascii(cq_buffer *bytes)
{
    size_t length = bytes->length, ascii = 0;
    while (ascii < length && (unsigned char)bytes->text[ascii] < 0x80)
        ascii++;
    if (ascii < length && cq_buffer_extend(bytes, 3)) {
        memmove(bytes->text + 3, bytes->text, length);
        memcpy(bytes->text, (const unsigned char[]){0xEF, 0xBB, 0xBF}, 3);
    }
}

bool cq_translation_update_file(cq_translation_update *update, const char *bytes, size_t size)
{
    merger self = {.update = update, .line_end = memchr(bytes, '\r', size) ? "\r\n" : "\n"};
    const char *cause = cq_translation_open(&self.file, update->language, bytes, size);
    cq_strings header = self.file.csv.cells;
    size_t header_row = self.file.csv.row;
    self.file.csv.cells = (cq_strings){0};
    self.file.csv.row = cause ? 1 : header_row;
    self.width = header.count;
    bool good = cause ? note_mistake(&self, cause) : read_rows(&self);
    if (good) {
        write_head(&self, &header, header_row);
        write_rows(&self);
        mark_unless_ascii(&update->bytes);
        good = !update->bytes.failed || note_mistake(&self, "out of memory");
    }
    for (size_t i = 0; i < self.row_count; i++)
        cq_strings_release(&self.rows[i].cells);
    free(self.rows);
    cq_strings_release(&header);
    cq_table_release(&self.row_numbers, NULL);
    cq_table_release(&self.captions, NULL);
    cq_translation_close(&self.file);
    return good;
}
