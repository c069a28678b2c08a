/* The text of a save. */
#include "save_text.h"

#include "../grid/encoding.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1 };

static const char heading[] = "cueline save ";
static const char last_word[] = "checksum";

uint32_t cq_save_hash(uint32_t hash, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 16777619U;
    return hash;
}

/* ---- Writing ---- */

void cq_save_begin(cq_buffer *save)
{
    cq_buffer_print(save, "%s%d", heading, FORMAT);
}

void cq_save_line(cq_buffer *save, const char *word)
{
    cq_buffer_add(save, "\n", 1);
    cq_buffer_add(save, word, strlen(word));
}

void cq_save_number(cq_buffer *save, uint32_t number)
{
    char digits[16];
    cq_buffer_add(save, digits,
                  (size_t)snprintf(digits, sizeof digits, " %lu", (unsigned long)number));
}

static bool is_plain(char character)
{
    return character >= ' ' && character <= '~' && character != '"' && character != '\\';
}

void cq_save_string(cq_buffer *save, const char *text)
{
    cq_buffer_add(save, " \"", 2);
    while (*text) {
        size_t length = 0;
        while (is_plain(text[length]))
            length++;
        if (length)
            cq_buffer_add(save, text, length);
        else
            cq_buffer_print(save, "\\%02x", (unsigned char)*text);
        text += length ? length : 1;
    }
    cq_buffer_add(save, "\"", 1);
}

void cq_save_end(cq_buffer *save)
{
    if (!save->failed)
        cq_buffer_print(save, "%s %08lx\n", last_word,
                        (unsigned long)cq_save_hash(CQ_EMPTY_HASH, save->text, save->length));
}

/* ---- Reading ---- */

bool cq_save_refuse(cq_save_reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!reader->cause[0])
        vsnprintf(reader->cause, sizeof reader->cause, format, arguments);
    va_end(arguments);
    return false;
}

bool cq_save_refuse_damage(cq_save_reader *reader)
{
    return cq_save_refuse(reader, "the save is damaged at byte %lu",
                          (unsigned long)(reader->at - reader->text));
}

static bool check_sum(cq_save_reader *reader, size_t length)
{
    char *text = reader->text, expected[32];
    while (strchr(" \t\n", text[length - 1]))
        text[--length] = '\0';
    char *last = strrchr(text, '\n');
    last = last ? last + 1 : text;
    snprintf(expected, sizeof expected, "%s %08lx", last_word,
             (unsigned long)cq_save_hash(CQ_EMPTY_HASH, text, (size_t)(last - text)));
    if (strcmp(last, expected) == 0)
        return true;
    bool is_whole =
        strncmp(last, last_word, strlen(last_word)) == 0 && strlen(last) >= strlen(expected);
    return cq_save_refuse(reader, is_whole
                                      ? "the save is damaged: its checksum does not match"
                                      : "the save is cut short: it does not end with its checksum");
}

bool cq_save_open(cq_save_reader *reader, const char *text)
{
    size_t length;
    *reader = (cq_save_reader){.text = cq_text_from_file(text, strlen(text), &length)};
    if (!reader->text)
        return cq_save_refuse(reader, "out of memory");
    if (length <= strlen(heading) && strncmp(reader->text, heading, length) == 0)
        return cq_save_refuse(reader, length ? "the save is cut short" : "the save is empty");
    if (strncmp(reader->text, heading, strlen(heading)) != 0)
        return cq_save_refuse(reader,
                              "this is not a save: it does not start with \"cueline save\"");
    reader->at = reader->text + strlen(heading) - 1;
    uint32_t version = cq_save_read_number(reader, UINT32_MAX);
    if (version > FORMAT)
        return cq_save_refuse(reader,
                              "the save is from a newer Cueline: its format is %lu, and this one "
                              "reads up to %d",
                              (unsigned long)version, FORMAT);
    return version ? check_sum(reader, length) : cq_save_refuse_damage(reader);
}

bool cq_save_has_line(cq_save_reader *reader, const char *word)
{
    size_t length = strlen(word);
    if (reader->cause[0] || *reader->at != '\n' || strncmp(reader->at + 1, word, length) != 0 ||
        !strchr(" \n", reader->at[1 + length]))
        return false;
    reader->at += 1 + length;
    return true;
}

bool cq_save_line_goes_on(const cq_save_reader *reader)
{
    return !reader->cause[0] && *reader->at == ' ';
}

uint32_t cq_save_read_number(cq_save_reader *reader, uint32_t most)
{
    size_t length = cq_save_line_goes_on(reader) ? strspn(reader->at + 1, "0123456789") : 0;
    uint64_t number = length && length <= 10 ? strtoull(reader->at + 1, NULL, 10) : UINT64_MAX;
    if (number > most)
        return cq_save_refuse_damage(reader);
    reader->at += 1 + length;
    return (uint32_t)number;
}

static int hex_digit(char digit)
{
    static const char digits[] = "0123456789abcdef";
    const char *found = digit ? strchr(digits, digit) : NULL;
    return found ? (int)(found - digits) : -1;
}

const char *cq_save_read_string(cq_save_reader *reader)
{
    if (!cq_save_line_goes_on(reader) || reader->at[1] != '"') {
        cq_save_refuse_damage(reader);
        return "";
    }
    char *text = reader->at += 2, *end = text;
    for (char *at; *(at = reader->at++) != '"'; end++) {
        if (is_plain(*at)) {
            *end = *at;
        } else if (*at == '\\' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            *end = (char)(hex_digit(at[1]) * 16 + hex_digit(at[2]));
            reader->at += 2;
        } else {
            cq_save_refuse_damage(reader);
            return "";
        }
    }
    *end = '\0';
    return text;
}
