/* Reads and writes the rows of a CSV file. */
#include "csv.h"

#include <stdlib.h>
#include <string.h>

/* Apostrophes are passed over, so that a cell that starts with its own one reads back whole. */
static bool needs_apostrophe(const char *cell)
{
    char first = cell[strspn(cell, "' \t\n")];
    return first && strchr("=+-@", first);
}

/* Returns the end of the cell, or NULL if its quotes are not those of a quoted cell. */
static const char *read_quoted(const char *at, char separator, cq_buffer *cell)
{
    at += strspn(at, " ");
    if (*at != '"')
        return NULL;
    for (const char *quote; (quote = strchr(at + 1, '"')); at = quote + 1) {
        bool is_doubled = quote[1] == '"';
        cq_buffer_add(cell, at + 1, (size_t)(quote - at) - !is_doubled);
        const char *end = quote + 1 + strspn(quote + 1, " ");
        if (!is_doubled)
            return !*end || *end == '\n' || *end == separator ? end : NULL;
    }
    return NULL;
}

/* As typed by hand, where quotes are only text: "Hello" she said. */
static const char *read_bare(cq_csv_reader *reader, cq_buffer *cell)
{
    const char *start = reader->at;
    size_t length = strcspn(start, (const char[]){reader->separator, '\n', '\0'}), quotes = 0;
    for (size_t i = 0; i < length; i++)
        quotes += start[i] == '"';
    reader->has_open_quote |= *start == '"' && quotes % 2 == 1;
    cell->length = 0;
    cq_buffer_add(cell, start, length);
    return start + length;
}

bool cq_csv_next(cq_csv_reader *reader)
{
    cq_strings_release(&reader->cells);
    reader->has_open_quote = false;
    if (!*reader->at)
        return false;
    reader->row++;
    for (bool has_more = true; has_more;) {
        cq_buffer cell = {0};
        const char *end = read_quoted(reader->at, reader->separator, &cell);
        end = end ? end : read_bare(reader, &cell);
        char *text = cq_strings_take(&reader->cells, cq_buffer_take(&cell));
        if (text && *text == '\'' && needs_apostrophe(text))
            memmove(text, text + 1, strlen(text));
        has_more = *end == reader->separator;
        reader->at = end + (*end != '\0');
    }
    return !reader->cells.failed;
}

void cq_csv_write_cell(cq_buffer *out, const char *cell, char separator)
{
    /* Every separator is quoted, since a spreadsheet may split at another one than ours. */
    bool is_quoted = strpbrk(cell, ",;\t\"\n") || strchr(cell, separator);
    cq_buffer_print(out, "%s%s", is_quoted ? "\"" : "", needs_apostrophe(cell) ? "'" : "");
    for (const char *quote; (quote = strchr(cell, '"')); cell = quote + 1) {
        cq_buffer_add(out, cell, (size_t)(quote - cell));
        cq_buffer_add(out, "\"\"", 2);
    }
    cq_buffer_print(out, "%s%s", cell, is_quoted ? "\"" : "");
}
