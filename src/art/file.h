/* What the readers of art and fonts share: a file's bytes, its errors, and archives. */
#ifndef CUELINE_ART_FILE_H
#define CUELINE_ART_FILE_H

#include "../grid/encoding.h"
#include "art.h"

typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
    void *owned; /* what `bytes` points into, if the file is to free it */
    cq_art_error *error;
    bool may_stand_in; /* a host gave it, so it may be text under a picture's name */
} cq_art_file;

/* These set the error and return false. Line 0 is none. */
CQ_PRINTF(3) bool cq_art_file_fail(const cq_art_file *file, long line, const char *format, ...);
bool cq_art_file_out_of_memory(const cq_art_file *file);
bool cq_art_file_too_large(const cq_art_file *file);

/* Each fills a file that has its name and error. Release it whatever they return. Anything but a
 * regular file is refused without waiting. */
bool cq_art_file_read(cq_art_file *file);
bool cq_art_file_borrow(cq_art_file *file, const void *bytes, size_t size);
void cq_art_file_release(cq_art_file *file);

/* As cq_art_file_read, for only the first `most` bytes of a file of any size. */
bool cq_art_file_read_start(cq_art_file *file, size_t most, uint64_t *whole_size);

/* Replaces the file's bytes with these, which it then owns. */
void cq_art_file_replace(cq_art_file *file, void *bytes, size_t size);

/* Text that is made in memory. All zero is empty. */
typedef struct {
    char *bytes;
    size_t size, capacity;
    bool failed; /* memory ran out */
} cq_art_output;

void cq_art_output_add(cq_art_output *output, const char *text);

/* As cq_art_file_replace, with the output's bytes. Fails if the output did. */
bool cq_art_file_take_output(cq_art_file *file, cq_art_output *output);

bool cq_art_file_contains(const cq_art_file *file, const char *text);
bool cq_art_file_starts_with(const cq_art_file *file, const char *magic);
bool cq_art_file_has_extension(const cq_art_file *file, const char *extension);

/* Guesses the encoding, and steps over a byte-order mark. */
cq_encoding cq_art_file_encoding(cq_art_file *file, bool from_dos);

/* Fails, with the line, on text that is not in that encoding. */
bool cq_art_file_to_utf8(cq_art_file *file, cq_encoding encoding);

/* Each replaces an archive with its contents: of a ZIP archive, the first file. */
bool cq_art_file_gunzip(cq_art_file *file);
bool cq_art_file_unzip(cq_art_file *file);

/* Whether art of that size is within the limits; the error says which it is past. */
bool cq_art_file_check_size(const cq_art_file *file, long line, long columns, long rows);

/* Wholly transparent art. */
bool cq_art_make(const cq_art_file *file, cq_grid *art, long columns, long rows);

bool cq_art_read_xp(cq_art_file *file, cq_grid *art);
bool cq_art_read_text(cq_art_file *file, cq_grid *art);

static inline uint64_t cq_little_endian(const unsigned char *bytes, int count)
{
    uint64_t value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

#endif
