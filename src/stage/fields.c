/* Writing and reading the fields of a save. */
#include "fields.h"

#include "values.h"

#include <stdio.h>

static const char hex_digits[] = "0123456789abcdef";

static void write_byte(cq_fields *fields, char byte)
{
    if (fields->length < fields->size)
        fields->out[fields->length] = byte;
    fields->length++;
    fields->checksum = cq_hash_byte(fields->checksum, (unsigned char)byte);
}

void cq_fields_write(cq_fields *fields, const char *text)
{
    for (; *text; text++)
        write_byte(fields, *text);
}

void cq_fields_fail(cq_fields *fields, const char *cause)
{
    if (!fields->error)
        fields->error = cause;
}

/* Reads past `text`, if that comes next. */
static bool take(cq_fields *fields, const char *text)
{
    size_t length = strlen(text);
    if (fields->error || strncmp(fields->in, text, length) != 0)
        return false;
    fields->in += length;
    return true;
}

/* Writes or reads that very text. */
static void literal(cq_fields *fields, const char *text, const char *cause)
{
    if (!fields->in)
        cq_fields_write(fields, text);
    else if (!take(fields, text))
        cq_fields_fail(fields, cause);
}

static void start_field(cq_fields *fields)
{
    literal(fields, " ", "a field is missing");
}

void cq_field_line(cq_fields *fields, const char *word)
{
    literal(fields, "\n", "the line is too long");
    fields->line += !fields->error;
    literal(fields, word, "the line is out of place");
}

bool cq_field_optional_line(cq_fields *fields, const char *word, bool wanted)
{
    const char *in = fields->in;
    size_t length = strlen(word);
    if (in)
        wanted = !fields->error && *in == '\n' && strncmp(in + 1, word, length) == 0 &&
                 in[1 + length] == ' ';
    if (wanted)
        cq_field_line(fields, word);
    return wanted;
}

/* ---- Numbers ---- */

static uint64_t read_digits(cq_fields *fields, uint64_t most)
{
    uint64_t value = 0;
    if (*fields->in < '0' || *fields->in > '9')
        cq_fields_fail(fields, "a number is missing");
    for (; !fields->error && *fields->in >= '0' && *fields->in <= '9'; fields->in++) {
        uint64_t digit = (uint64_t)(*fields->in - '0');
        if (digit > most || value > (most - digit) / 10)
            cq_fields_fail(fields, "a number is out of range");
        value = value * 10 + digit;
    }
    return fields->error ? 0 : value;
}

static void write_digits(cq_fields *fields, uint64_t value)
{
    char text[24];
    snprintf(text, sizeof text, "%llu", (unsigned long long)value);
    cq_fields_write(fields, text);
}

uint64_t cq_field_count(cq_fields *fields, uint64_t value, uint64_t most)
{
    start_field(fields);
    if (fields->in)
        return read_digits(fields, most);
    write_digits(fields, value < most ? value : most);
    return value;
}

/* A whole number, perhaps times a power of two, which is exact: 2.5 is 5p-1. */
static void write_number(cq_fields *fields, double value)
{
    int exponent = 0;
    double whole = fabs(value);
    if (whole != floor(whole) || whole > 0x1p53) {
        whole = ldexp(frexp(whole, &exponent), 53);
        for (exponent -= 53; (uint64_t)whole % 2 == 0; exponent++)
            whole /= 2;
    }
    cq_fields_write(fields, value < 0 ? "-" : "");
    write_digits(fields, (uint64_t)whole);
    if (exponent) {
        cq_fields_write(fields, exponent < 0 ? "p-" : "p");
        write_digits(fields, (uint64_t)abs(exponent));
    }
}

static double read_number(cq_fields *fields)
{
    double sign = take(fields, "-") ? -1 : 1;
    double whole = sign * (double)read_digits(fields, UINT64_C(1) << 53);
    if (!take(fields, "p"))
        return whole;
    int direction = take(fields, "-") ? -1 : 1;
    return ldexp(whole, direction * (int)read_digits(fields, 1100));
}

double cq_field_number(cq_fields *fields, double value, double least, double most)
{
    start_field(fields);
    if (!fields->in) {
        write_number(fields, cq_clamp(value, least, most));
        return value;
    }
    value = read_number(fields);
    if (value < least || value > most)
        cq_fields_fail(fields, "a number is out of range");
    return fields->error ? 0 : value;
}

/* ---- Strings ---- */

static bool is_plain(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

/* In double quotes. Any other than a plain byte is a backslash and two hex digits. */
static void write_text(cq_fields *fields, const char *text)
{
    write_byte(fields, '"');
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (is_plain(*text))
            write_byte(fields, *text);
        else
            cq_fields_write(fields,
                            (char[]){'\\', hex_digits[byte >> 4], hex_digits[byte & 15], '\0'});
    }
    write_byte(fields, '"');
}

/* 0 if no escape comes next. */
static char read_escape(cq_fields *fields)
{
    const char *in = fields->in;
    if (*in != '\\' || !in[1] || !in[2] || !strchr(hex_digits, in[1]) || !strchr(hex_digits, in[2]))
        return 0;
    fields->in += 3;
    return (char)(16 * (strchr(hex_digits, in[1]) - hex_digits) +
                  (strchr(hex_digits, in[2]) - hex_digits));
}

static const char *read_text(cq_fields *fields)
{
    literal(fields, "\"", "a string is missing");
    char *text = fields->in;
    char *end = text;
    while (!fields->error && !take(fields, "\"")) {
        if (is_plain(*fields->in))
            *end++ = *fields->in++;
        else if (!(*end++ = read_escape(fields)))
            cq_fields_fail(fields, "a string is not well formed");
    }
    if (fields->error)
        return NULL;
    *end = '\0';
    return text;
}

const char *cq_field_text(cq_fields *fields, const char *text)
{
    start_field(fields);
    if (fields->in)
        return take(fields, "-") ? NULL : read_text(fields);
    if (text)
        write_text(fields, text);
    else
        write_byte(fields, '-');
    return text;
}
