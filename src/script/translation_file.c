/* Finds the columns of a translation's file, and the mistakes in its rows. */
#include "translation_file.h"

#include "../grid/encoding.h"
#include "../yarn/template.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { LONGEST_CODE = 35, MOST_TITLE_ROWS = 100 };

const char *const cq_column_names[CQ_COLUMNS] = {"language", "id",         "text", "file",
                                                 "node",     "lineNumber", "lock", "comment"};

bool cq_is_language_code(const char *code)
{
    size_t first = strspn(code, LETTERS), length = strspn(code, LETTERS "0123456789-_");
    return first >= 2 && first <= 8 && strchr("-_", code[first]) && !code[length] &&
           length <= LONGEST_CODE && !strchr("-_", code[length - 1]);
}

static int small_letter(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool cq_same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " \t-_");
        b += strspn(b, " \t-_");
        if (!*a || small_letter(*a) != small_letter(*b))
            return !*a && !*b;
    }
}

char *cq_translation_name(const char *owner, const char *code)
{
    const char *dot = strrchr(owner, '.');
    size_t length = dot && !strchr(dot, '/') ? (size_t)(dot - owner) : strlen(owner);
    cq_buffer name = {0};
    cq_buffer_print(&name, "%.*s.%s.csv", (int)length, owner, code);
    return cq_buffer_take(&name);
}

/* ---- The header ---- */

static bool is_header(cq_translation_file *file)
{
    const cq_strings *cells = &file->csv.cells;
    for (int column = 0; column < CQ_COLUMNS; column++) {
        file->columns[column] = SIZE_MAX;
        for (size_t i = cells->count; i-- > 0;)
            if (cq_same_name(cells->items[i], cq_column_names[column]))
                file->columns[column] = i;
    }
    file->width = cells->count;
    return file->columns[CQ_COLUMN_ID] != SIZE_MAX && file->columns[CQ_COLUMN_TEXT] != SIZE_MAX;
}

/* A spreadsheet saves other languages in other code pages, which the bytes do not tell apart. */
static bool is_written_in_cp1252(const char *code)
{
    static const char codes[][4] = {"af", "br",  "ca", "da", "de", "en", "es", "eu",
                                    "fi", "fil", "fo", "fr", "fy", "ga", "gd", "gl",
                                    "id", "is",  "it", "lb", "ms", "nb", "nl", "nn",
                                    "no", "oc",  "pt", "rm", "sv", "sw", "tl"};
    char language[9];
    snprintf(language, sizeof language, "%.*s", (int)strcspn(code, "-_"), code);
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
        if (cq_same_name(codes[i], language))
            return true;
    return false;
}

const char *cq_translation_open(cq_translation_file *file, const char *code, const char *bytes,
                                size_t size)
{
    *file = (cq_translation_file){.text = cq_text_from_file(bytes, size, NULL)};
    if (!file->text)
        return "out of memory";
    if (!is_written_in_cp1252(code) &&
        cq_encoding_of_text((const unsigned char *)bytes, size) == CQ_CP1252)
        return "this file is not UTF-8, so its letters cannot be read; save it as UTF-8 (\"CSV "
               "UTF-8\" in a spreadsheet)";
    const char *text = file->text[strspn(file->text, " \t\n")]
                           ? file->text
                           : "language,id,text,file,node,lineNumber,lock,comment";
    for (const char *separator = ",;\t|"; *separator; separator++) {
        cq_strings_release(&file->csv.cells);
        file->csv = (cq_csv_reader){.at = text, .separator = *separator};
        while (file->csv.row <= MOST_TITLE_ROWS && cq_csv_next(&file->csv))
            if (is_header(file))
                return NULL;
        if (file->csv.cells.failed)
            return "out of memory";
    }
    return "no row names the columns id and text, so this is not a translation";
}

void cq_translation_close(cq_translation_file *file)
{
    cq_strings_release(&file->csv.cells);
    free(file->text);
}

/* ---- Rows ---- */

static bool is_empty_from(const cq_strings *cells, size_t first)
{
    for (size_t i = first; i < cells->count; i++)
        if (cells->items[i][strspn(cells->items[i], " \t\n")])
            return false;
    return true;
}

static void trim(cq_translation_file *file, cq_column column)
{
    if (file->columns[column] >= file->csv.cells.count)
        return;
    char *cell = file->csv.cells.items[file->columns[column]];
    const char *start = cell + strspn(cell, " \t\n");
    size_t length = strlen(start);
    while (length > 0 && strchr(" \t\n", start[length - 1]))
        length--;
    memmove(cell, start, length);
    cell[length] = '\0';
}

bool cq_translation_next(cq_translation_file *file)
{
    while (cq_csv_next(&file->csv)) {
        if (is_empty_from(&file->csv.cells, 0))
            continue;
        trim(file, CQ_COLUMN_ID);
        trim(file, CQ_COLUMN_TEXT);
        trim(file, CQ_COLUMN_FILE);
        trim(file, CQ_COLUMN_LINE);
        trim(file, CQ_COLUMN_LOCK);
        return true;
    }
    return false;
}

/* A spreadsheet may format it, as 3.00 or 1,200. */
static bool is_line_number(const char *cell)
{
    return *cell >= '0' && *cell <= '9' && !cell[strspn(cell, "0123456789.,' ")];
}

/* A project's sources may have any name: then a line number after it shows that it is in place. */
static bool has_file_name(const cq_translation_file *file)
{
    const char *ending = strrchr(cq_translation_cell(file, CQ_COLUMN_FILE), '.');
    return (ending && cq_same_name(ending, ".yarn")) ||
           (file->columns[CQ_COLUMN_LINE] > file->columns[CQ_COLUMN_FILE] &&
            is_line_number(cq_translation_cell(file, CQ_COLUMN_LINE)));
}

/* Whether the cell after the text is one that an update replaces, and reads as more of the text. */
static bool has_words_after_text(const cq_translation_file *file)
{
    size_t next = file->columns[CQ_COLUMN_TEXT] + 1;
    const char *cell = cq_csv_cell(&file->csv.cells, next);
    if (next == file->columns[CQ_COLUMN_LANGUAGE])
        return cell[strspn(cell, " ")] && !cq_is_language_code(cell);
    if (next == file->columns[CQ_COLUMN_NODE])
        return cell[strspn(cell, " ")] && strpbrk(cell, " !?");
    return next == file->columns[CQ_COLUMN_LOCK] && cell[strspn(cell, "0123456789abcdefABCDEF.,+")];
}

/* A separator in a text without quotes pushes the rest of it into the next columns. */
const char *cq_translation_damage(const cq_translation_file *file)
{
    const char *number = cq_translation_cell(file, CQ_COLUMN_LINE);
    if (file->csv.has_open_quote)
        return "a cell starts with a double quote, and does not end with one";
    if (!is_empty_from(&file->csv.cells, file->width))
        return "this row has more cells than the header; put its text in double quotes";
    if (!*cq_translation_cell(file, CQ_COLUMN_ID)) /* a title or a note, which stays as it is */
        return NULL;
    if (*number && !is_line_number(number))
        return "this row's lineNumber is not a number; put its text in double quotes";
    if (*cq_translation_cell(file, CQ_COLUMN_FILE) && !has_file_name(file))
        return "this row's file does not end in .yarn; put its text in double quotes";
    if (has_words_after_text(file))
        return "this row's text runs into the next column; put it in double quotes";
    return NULL;
}

bool cq_is_translated(const char *text, const char *lock)
{
    return *text && strcmp(cq_lock_of(text).digits, lock) != 0;
}

/* ---- Texts ---- */

/* A value that only picks a plural or a [select] is not shown, and another language may not need
 * it. */
static bool has_value(const char *text, size_t wanted, bool only_shown)
{
    bool in_tag = false;
    for (size_t number; *text; text++) {
        if (*text == '\\' && (text[1] == '[' || text[1] == ']'))
            text++;
        else if (*text == '[' || *text == ']')
            in_tag = *text == '[';
        else if (cq_yarn_read_placeholder(text, &number) && number == wanted &&
                 !(in_tag && only_shown))
            return true;
    }
    return false;
}

static bool has_wrong_value(const char *text, const cq_yarn_statement *line, cq_buffer *cause)
{
    size_t number;
    for (const char *at = text; (at = strchr(at, '{')); at++) {
        if (cq_yarn_read_placeholder(at, &number) && number >= line->value_count) {
            cq_buffer_print(cause, "the source has no {%lu}", (unsigned long)number);
            return true;
        }
        if (at[1] == '$' && !strstr(line->text, "{$")) {
            cq_buffer_print(cause, "a value is written as {0} or {1} here, not by its name");
            return true;
        }
    }
    for (number = 0; number < line->value_count; number++) {
        if (!has_value(text, number, false) && has_value(line->text, number, true)) {
            cq_buffer_print(cause, "the source's {%lu} is missing", (unsigned long)number);
            return true;
        }
    }
    return false;
}

bool cq_translation_is_wrong(const char *text, const cq_yarn_statement *line, cq_buffer *cause)
{
    if (has_wrong_value(text, line, cause))
        return true;
    cq_yarn_markup_problem own = {0}, of_source = {0};
    cause->failed |= !cq_yarn_check_markup(text, &own) ||
                     (own.at && !cq_yarn_check_markup(line->text, &of_source));
    if (own.at && !of_source.at)
        cq_buffer_print(cause, "%s", own.cause);
    return cause->failed || (own.at && !of_source.at);
}
