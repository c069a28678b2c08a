/* Reads a FIGlet or TOIlet font: its header, and where each letter is. */
#include "figfont.h"

#include "../grid/text.h"
#include "file.h"

#include <stdlib.h>
#include <string.h>

/* The numbers of a header. The last two may be left out. */
enum { HEIGHT, BASELINE, LONGEST, OLD_LAYOUT, COMMENTS, DIRECTION, FULL_LAYOUT, FIELDS };

typedef struct {
    const cq_art_file *file;
    cq_font *font;
    const char *at;
    long line;
    size_t room;
} font_reader;

/* A font in UTF-8 may still have a few letters in Latin-1, left from an older version of it. */
static size_t next_character(const cq_font *font, const char *text, size_t length, int *code_point)
{
    unsigned char byte = (unsigned char)*text;
    size_t used = font->encoding == CQ_UTF8 ? cq_text_decode(text, length, code_point) : 1;
    if (used == 1)
        *code_point =
            font->encoding == CQ_CP437 && byte >= 0x80 ? cq_from_cp437(byte) : cq_from_cp1252(byte);
    return used;
}

/* Thin letters lack the runs by which art is known for CP437, so count its blocks and lines. */
static cq_encoding encoding_of(const char *letters)
{
    const unsigned char *bytes = (const unsigned char *)letters;
    size_t size = strlen(letters), mark_size, high = 0, drawing = 0;
    for (size_t at = 0; at < size; at++) {
        high += bytes[at] >= 0x80;
        drawing +=
            (bytes[at] >= 0xB0 && bytes[at] <= 0xB3) || (bytes[at] >= 0xB9 && bytes[at] <= 0xDF);
    }
    cq_encoding encoding = cq_encoding_detect(bytes, size, false, &mark_size);
    if (encoding == CQ_ASCII || encoding == CQ_UTF8)
        return CQ_UTF8;
    return drawing * 3 > high * 2 ? CQ_CP437 : CQ_CP1252;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return *text ? text + 1 : text;
}

int cq_font_row(const cq_font *font, const char **row, int characters[CQ_FONT_MAX_ROW_BYTES])
{
    size_t length = strcspn(*row, "\n");
    while (length && strchr(" \t\v\f", (*row)[length - 1]))
        length--;
    int count = 0;
    for (size_t at = 0; at < length; count++)
        at += next_character(font, *row + at, length - at, &characters[count]);
    for (int end_mark = count ? characters[count - 1] : 0;
         count && characters[count - 1] == end_mark;)
        count--;
    *row = next_line(*row);
    return count;
}

static bool read_number(const char **text, int base, long *number)
{
    *text += strspn(*text, " \t");
    if (!**text || !strchr("+-0123456789", **text))
        return false;
    char *end;
    *number = strtol(*text, &end, base);
    bool found = end != *text;
    *text = end;
    return found;
}

static bool skip_line(font_reader *reader)
{
    bool was_there = *reader->at != '\0';
    reader->at = next_line(reader->at);
    reader->line += was_there;
    return was_there;
}

static int layout_of(const long *fields, int count)
{
    if (count > FULL_LAYOUT)
        return (int)(fields[FULL_LAYOUT] & 0xFF);
    if (fields[OLD_LAYOUT] <= 0)
        return fields[OLD_LAYOUT] == 0 ? CQ_KERNING : 0;
    return (int)(fields[OLD_LAYOUT] & 31) | CQ_SMUSHING; /* figlet drops the sixth rule here */
}

static bool read_header(font_reader *reader)
{
    cq_font *font = reader->font;
    const char *at = reader->at;
    if ((strncmp(at, "flf2", 4) != 0 && strncmp(at, "tlf2", 4) != 0) || strcspn(at, "\n") < 6)
        return cq_art_file_fail(reader->file, 1, "is not a FIGlet font: it has no flf2a header");
    const char *hard_blank = at + 5;
    size_t left = strcspn(hard_blank, "\n");
    at = hard_blank + cq_text_decode(hard_blank, left, &font->hard_blank);

    long fields[FIELDS] = {0};
    int count = 0;
    while (count < FIELDS && read_number(&at, 10, &fields[count]))
        count++;
    if (count <= COMMENTS)
        return cq_art_file_fail(reader->file, 1, "is damaged: the header needs five numbers");
    if (fields[HEIGHT] < 1 || fields[HEIGHT] > CQ_FONT_MAX_HEIGHT)
        return cq_art_file_fail(reader->file, 1, "has a height of %ld; the limit is 1 to %d",
                                fields[HEIGHT], CQ_FONT_MAX_HEIGHT);
    font->height = (int)fields[HEIGHT];
    font->layout = layout_of(fields, count);
    font->right_to_left = fields[DIRECTION] == 1;

    skip_line(reader);
    for (long i = 0; i < fields[COMMENTS]; i++)
        if (!skip_line(reader))
            return cq_art_file_fail(reader->file, reader->line - 1, "is cut short in its comments");
    font->encoding = encoding_of(reader->at); /* the comments may be in another */
    next_character(font, hard_blank, left, &font->hard_blank);
    return true;
}

static bool note_letter(font_reader *reader, int code_point)
{
    cq_font *font = reader->font;
    if (font->letter_count == reader->room) {
        reader->room = reader->room ? reader->room * 2 : 128;
        cq_letter *grown = realloc(font->letters, reader->room * sizeof *grown);
        if (!grown)
            return cq_art_file_out_of_memory(reader->file);
        font->letters = grown;
    }
    font->letters[font->letter_count++] =
        (cq_letter){code_point, (uint32_t)(reader->at - font->text)};
    return true;
}

static bool read_letter(font_reader *reader, long code)
{
    if (code >= 0 && code <= 0x10FFFF && !note_letter(reader, (int)code))
        return false;
    for (int row = 0; row < reader->font->height; row++) {
        if (strcspn(reader->at, "\n") > CQ_FONT_MAX_ROW_BYTES)
            return cq_art_file_fail(reader->file, reader->line,
                                    "has a row over the limit of %d bytes", CQ_FONT_MAX_ROW_BYTES);
        if (!skip_line(reader))
            return cq_art_file_fail(reader->file, reader->line - 1,
                                    "is cut short in the letter of code %ld", code);
    }
    return true;
}

static bool read_letters(font_reader *reader)
{
    static const int german[] = {196, 214, 220, 228, 246, 252, 223};
    for (int code = ' '; code <= '~'; code++)
        if (!read_letter(reader, code))
            return false;
    if (!reader->at[strspn(reader->at, " \t\n\032")])
        return true; /* the format asks for more, but many fonts stop here */
    for (size_t i = 0; i < sizeof german / sizeof german[0]; i++)
        if (!read_letter(reader, german[i]))
            return false;
    for (long code; read_number(&reader->at, 0, &code);) {
        reader->at = next_line(reader->at);
        reader->line++;
        if (!read_letter(reader, code))
            return false;
    }
    return true;
}

static int compare_letters(const void *first, const void *second)
{
    const cq_letter *a = first;
    const cq_letter *b = second;
    if (a->code_point != b->code_point)
        return a->code_point - b->code_point;
    return (a->start > b->start) - (a->start < b->start);
}

/* Of two letters with one code, the later counts. */
static const char *find_letter(const cq_font *font, int code_point)
{
    size_t low = 0;
    for (size_t high = font->letter_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (font->letters[middle].code_point <= code_point)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low && font->letters[low - 1].code_point == code_point;
    return found ? font->text + font->letters[low - 1].start : NULL;
}

const char *cq_font_letter(const cq_font *font, int code_point)
{
    const char *letter = find_letter(font, code_point);
    return letter ? letter : find_letter(font, 0);
}

static bool unwrap(cq_art_file *file)
{
    if (cq_art_file_starts_with(file, "PK\3\4") && !cq_art_file_unzip(file))
        return false;
    if (cq_art_file_starts_with(file, "\x1F\x8B") && !cq_art_file_gunzip(file))
        return false;
    cq_encoding encoding = cq_art_file_encoding(file, false);
    return encoding < CQ_UTF16_LE || encoding > CQ_UTF32_BE || cq_art_file_to_utf8(file, encoding);
}

/* Some fonts draw the letter CR with a CR, so one ends a line only where there is no LF. */
static char *copy_with_line_feeds(const cq_art_file *file)
{
    char *text = calloc(file->size + 1, 1);
    if (!text)
        return NULL;
    bool has_feeds = memchr(file->bytes, '\n', file->size) != NULL;
    size_t length = 0;
    for (size_t at = 0; at < file->size; at++) {
        char next = (char)(file->bytes[at] == '\r' && !has_feeds ? '\n' : file->bytes[at]);
        while (next == '\n' && length && text[length - 1] == '\r')
            length--;
        if (next)
            text[length++] = next;
    }
    text[length] = '\0';
    return text;
}

static bool fill_font(cq_font *font, const cq_art_file *file)
{
    size_t name_size = strlen(file->name) + 1;
    font->name = malloc(name_size);
    font->text = copy_with_line_feeds(file);
    if (!font->name || !font->text)
        return cq_art_file_out_of_memory(file);
    memcpy(font->name, file->name, name_size);
    font_reader reader = {.file = file, .font = font, .at = font->text, .line = 1};
    if (!read_header(&reader) || !read_letters(&reader))
        return false;
    qsort(font->letters, font->letter_count, sizeof *font->letters, compare_letters);
    return true;
}

cq_font *cq_font_read(cq_art_file *file)
{
    if (!unwrap(file))
        return NULL;
    cq_font *font = calloc(1, sizeof *font);
    if (font ? fill_font(font, file) : cq_art_file_out_of_memory(file))
        return font;
    cq_font_free(font);
    return NULL;
}

void cq_font_free(cq_font *font)
{
    if (!font)
        return;
    free(font->name);
    free(font->text);
    free(font->letters);
    free(font);
}
