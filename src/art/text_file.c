/* Text files, from plain text to ANSI art: removes SAUCE, and detects the dialect. */
#include "ansi.h"
#include "file.h"

#include <string.h>

enum { END_OF_FILE = 0x1A, DOS_COLUMNS = 80 };

/* Where a SAUCE record keeps its fields, and what they may say. */
enum { DATA_TYPE = 94, FILE_TYPE = 95, WIDTH = 96, COMMENT_LINES = 104, FLAGS = 105 };
enum { SAUCE_SIZE = 128, COMMENT_SIZE = 64, CHARACTERS = 1, ANSIMATION = 2, ICE_COLORS = 1 };

static const unsigned char *take_sauce(cq_art_file *file)
{
    if (file->size < SAUCE_SIZE)
        return NULL;
    const unsigned char *record = file->bytes + file->size - SAUCE_SIZE;
    if (memcmp(record, "SAUCE0", 6) != 0)
        return NULL;
    file->size -= SAUCE_SIZE;
    size_t comments = 5 + (size_t)record[COMMENT_LINES] * COMMENT_SIZE;
    if (comments <= file->size && memcmp(record - comments, "COMNT", 5) == 0)
        file->size -= comments;
    return record;
}

static bool follow_sauce(const cq_art_file *file, const unsigned char *record, cq_dialect *dialect)
{
    if (record[DATA_TYPE] == 0)
        return true;
    if (record[DATA_TYPE] != CHARACTERS || record[FILE_TYPE] > ANSIMATION)
        return cq_art_file_fail(file, 0, "is not ANSI art: its SAUCE record gives type %d.%d",
                                record[DATA_TYPE], record[FILE_TYPE]);
    dialect->columns = (long)cq_little_endian(record + WIDTH, 2);
    dialect->ice_colors = record[FLAGS] & ICE_COLORS;
    return cq_art_file_check_size(file, 0, dialect->columns, 1);
}

/* What follows DOS's end mark is no part of the art, but may show that the file was cut. */
static bool stop_at_end_mark(cq_art_file *file, bool had_sauce)
{
    const unsigned char *mark = memchr(file->bytes, END_OF_FILE, file->size);
    if (!mark)
        return true;
    cq_art_file rest = {.bytes = mark + 1, .size = file->size - (size_t)(mark + 1 - file->bytes)};
    file->size -= rest.size + 1;
    bool cut = cq_art_file_starts_with(&rest, "COMNT") ||
               (cq_art_file_starts_with(&rest, "SAUCE") && rest.size < SAUCE_SIZE);
    return had_sauce || !cut || cq_art_file_fail(file, 0, "is cut short in its SAUCE record");
}

static bool starts_as_utf16(const cq_art_file *file)
{
    return cq_art_file_starts_with(file, "\xFF\xFE") || cq_art_file_starts_with(file, "\xFE\xFF");
}

/* 256 or RGB colours, or the end of `tput sgr0`: DOS knew none of these. */
static bool is_for_a_terminal(const cq_art_file *file)
{
    return cq_art_file_contains(file, "8;5;") || cq_art_file_contains(file, "8;2;") ||
           cq_art_file_contains(file, "\033[m\017") || cq_art_file_contains(file, "\033(B");
}

bool cq_art_read_text(cq_art_file *file, cq_grid *art)
{
    cq_dialect dialect = {0};
    const unsigned char *record = take_sauce(file);
    bool sauced = record != NULL;
    bool ansi = sauced || cq_art_file_has_extension(file, "ans");
    bool from_dos = !starts_as_utf16(file) && (ansi || cq_art_file_has_extension(file, "nfo") ||
                                               cq_art_file_has_extension(file, "diz"));
    if ((sauced && !follow_sauce(file, record, &dialect)) ||
        (from_dos && !stop_at_end_mark(file, sauced)))
        return false;

    cq_encoding encoding = cq_art_file_encoding(file, from_dos);
    if (encoding == CQ_ASCII && from_dos && (sauced || !is_for_a_terminal(file)))
        encoding = CQ_CP437;
    dialect.dos = encoding == CQ_CP437 && (ansi || cq_art_file_contains(file, "\033["));
    dialect.wrap = dialect.dos && !dialect.columns ? DOS_COLUMNS : dialect.columns;

    if (!cq_art_file_to_utf8(file, encoding))
        return false;
    if (file->size && file->bytes[file->size - 1] == END_OF_FILE)
        file->size--;
    return cq_art_from_ansi(file, dialect, art);
}
