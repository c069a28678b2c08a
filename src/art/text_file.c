/* Text files, from plain text to ANSI art: takes off SAUCE, and tells the dialect. */
#include "reading.h"
#include "typist.h"

#include <string.h>

enum { END_OF_FILE = 0x1A, DOS_COLUMNS = 80 };

/* Where a SAUCE record keeps its fields, and what they may say. */
enum { DATA_TYPE = 94, FILE_TYPE = 95, WIDTH = 96, COMMENT_LINES = 104, FLAGS = 105 };
enum { SAUCE_SIZE = 128, COMMENT_SIZE = 64, CHARACTERS = 1, ANSIMATION = 2, ICE_COLORS = 1 };

static bool holds(const cq_input *input, const char *text)
{
    return memmem(input->bytes, input->size, text, strlen(text)) != NULL;
}

static const unsigned char *take_sauce(cq_input *input)
{
    if (input->size < SAUCE_SIZE)
        return NULL;
    const unsigned char *record = input->bytes + input->size - SAUCE_SIZE;
    if (memcmp(record, "SAUCE0", 6) != 0)
        return NULL;
    input->size -= SAUCE_SIZE;
    size_t comments = 5 + (size_t)record[COMMENT_LINES] * COMMENT_SIZE;
    if (comments <= input->size && memcmp(record - comments, "COMNT", 5) == 0)
        input->size -= comments;
    return record;
}

static bool follow_sauce(const cq_input *input, const unsigned char *record, cq_dialect *dialect)
{
    if (record[DATA_TYPE] == 0)
        return true;
    if (record[DATA_TYPE] != CHARACTERS || record[FILE_TYPE] > ANSIMATION)
        return cq_input_fail(input, 0, "is not ANSI art: its SAUCE record gives type %d.%d",
                             record[DATA_TYPE], record[FILE_TYPE]);
    dialect->columns = (long)cq_little_endian(record + WIDTH, 2);
    dialect->ice_colors = record[FLAGS] & ICE_COLORS;
    return cq_input_allows(input, 0, dialect->columns, 1);
}

/* What follows DOS's end mark is no part of the art, but may show that the file was cut. */
static bool stop_at_end_mark(cq_input *input, bool had_sauce)
{
    const unsigned char *mark = memchr(input->bytes, END_OF_FILE, input->size);
    if (!mark)
        return true;
    cq_input rest = {.bytes = mark + 1, .size = input->size - (size_t)(mark + 1 - input->bytes)};
    input->size -= rest.size + 1;
    bool cut = cq_input_starts_with(&rest, "COMNT") ||
               (cq_input_starts_with(&rest, "SAUCE") && rest.size < SAUCE_SIZE);
    return had_sauce || !cut || cq_input_fail(input, 0, "is cut short in its SAUCE record");
}

static bool starts_as_utf16(const cq_input *input)
{
    return cq_input_starts_with(input, "\xFF\xFE") || cq_input_starts_with(input, "\xFE\xFF");
}

bool cq_art_read_text(cq_input *input, cq_grid *art)
{
    cq_dialect dialect = {0};
    const unsigned char *record = take_sauce(input);
    bool sauced = record != NULL;
    bool ansi = sauced || cq_input_has_extension(input, "ans");
    bool from_dos = !starts_as_utf16(input) && (ansi || cq_input_has_extension(input, "nfo") ||
                                                cq_input_has_extension(input, "diz"));
    if ((sauced && !follow_sauce(input, record, &dialect)) ||
        (from_dos && !stop_at_end_mark(input, sauced)))
        return false;

    cq_encoding encoding = cq_input_encoding(input, from_dos);
    bool modern = !sauced && (holds(input, "8;5;") || holds(input, "8;2;"));
    if (encoding == CQ_ASCII && from_dos && !modern)
        encoding = CQ_CP437;
    dialect.dos = encoding == CQ_CP437 && (ansi || holds(input, "\033["));
    dialect.wrap = dialect.dos && !dialect.columns ? DOS_COLUMNS : dialect.columns;

    if (!cq_input_to_utf8(input, encoding))
        return false;
    if (input->size && input->bytes[input->size - 1] == END_OF_FILE)
        input->size--;
    return cq_art_type(input, dialect, art);
}
