/* Unpacks gzip and ZIP, within the limit on size. */
#include "file.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW = MAX_WBITS + 16, RAW_WINDOW = -MAX_WBITS };

/* Where a ZIP archive's first header keeps its fields. */
enum { FLAGS = 6, METHOD = 8, CHECKSUM = 14, PACKED_SIZE = 18, NAME_SIZE = 26, EXTRA_SIZE = 28 };
enum { HEADER_SIZE = 30, ENCRYPTED = 1, CHECKSUM_FOLLOWS = 8, STORED = 0, ZIP64_FIELD = 1 };

static bool fail_as_cut(const cq_art_file *file)
{
    return cq_art_file_fail(file, 0, "is cut short: the compressed data ends early");
}

/* Declared sizes are never trusted: the output grows as it comes. */
static bool inflate_all(const cq_art_file *file, z_stream *stream, unsigned char **output)
{
    int status = Z_OK;
    for (size_t room = 1 << 16; status == Z_OK && stream->avail_out == 0; room *= 4) {
        room = room > CQ_ART_MAX_BYTES ? CQ_ART_MAX_BYTES + 1 : room;
        unsigned char *grown = realloc(*output, room);
        if (!grown)
            return cq_art_file_out_of_memory(file);
        *output = grown;
        stream->next_out = grown + stream->total_out;
        stream->avail_out = (uInt)(room - stream->total_out);
        status = inflate(stream, Z_NO_FLUSH);
        if (stream->total_out > CQ_ART_MAX_BYTES)
            return cq_art_file_fail(file, 0, "inflates past the limit of %d MiB",
                                    CQ_ART_MAX_BYTES >> 20);
    }
    if (status == Z_OK || status == Z_BUF_ERROR)
        return fail_as_cut(file);
    if (status == Z_MEM_ERROR)
        return cq_art_file_out_of_memory(file);
    return status == Z_STREAM_END ||
           cq_art_file_fail(file, 0, "is damaged: %s", stream->msg ? stream->msg : "bad data");
}

/* Sets `*end` to where the compressed data ends. The caller frees `*output` in any case. */
static bool unpack(const cq_art_file *file, int window, size_t *end, unsigned char **output,
                   size_t *size)
{
    z_stream stream = {.next_in = file->bytes + *end, .avail_in = (uInt)(file->size - *end)};
    if (inflateInit2(&stream, window) != Z_OK)
        return cq_art_file_out_of_memory(file);
    bool whole = inflate_all(file, &stream, output);
    *end += stream.total_in;
    *size = stream.total_out;
    inflateEnd(&stream);
    return whole;
}

bool cq_art_file_gunzip(cq_art_file *file)
{
    unsigned char *output = NULL;
    size_t end = 0;
    size_t size = 0;
    bool whole = unpack(file, GZIP_WINDOW, &end, &output, &size);
    cq_art_file_replace(file, output, size);
    return whole;
}

static size_t field(const cq_art_file *file, size_t at, int size)
{
    return (size_t)cq_little_endian(file->bytes + at, size);
}

/* ZIP64 moves the sizes to an extra field, between the name and the data. */
static size_t stored_size(const cq_art_file *file, size_t data)
{
    size_t at = HEADER_SIZE + field(file, NAME_SIZE, 2);
    for (; at + 12 <= data; at += 4 + field(file, at + 2, 2))
        if (field(file, at, 2) == ZIP64_FIELD && field(file, PACKED_SIZE, 4) == 0xFFFFFFFFU)
            return field(file, at + 4, 8);
    return field(file, PACKED_SIZE, 4);
}

static bool copy_stored(const cq_art_file *file, size_t *end, unsigned char **output, size_t *size)
{
    *size = stored_size(file, *end);
    if (*size > file->size - *end)
        return fail_as_cut(file);
    *output = malloc(*size + 1);
    if (!*output)
        return cq_art_file_out_of_memory(file);
    memcpy(*output, file->bytes + *end, *size);
    *end += *size;
    return true;
}

/* An archive that was written to a pipe has its checksum after the data, perhaps after a mark. */
static bool check_sum(const cq_art_file *file, size_t end, uLong sum)
{
    size_t at = CHECKSUM;
    if (field(file, FLAGS, 2) & CHECKSUM_FOLLOWS) {
        if (file->size - end < 8)
            return fail_as_cut(file);
        at = memcmp(file->bytes + end, "PK\7\10", 4) == 0 ? end + 4 : end;
    }
    return field(file, at, 4) == sum || cq_art_file_fail(file, 0, "is damaged: wrong checksum");
}

bool cq_art_file_unzip(cq_art_file *file)
{
    if (file->size < HEADER_SIZE)
        return fail_as_cut(file);
    size_t end = HEADER_SIZE + field(file, NAME_SIZE, 2) + field(file, EXTRA_SIZE, 2);
    size_t method = field(file, METHOD, 2);
    if (end > file->size)
        return fail_as_cut(file);
    if (field(file, FLAGS, 2) & ENCRYPTED)
        return cq_art_file_fail(file, 0, "is an encrypted archive");
    if (method != STORED && method != Z_DEFLATED)
        return cq_art_file_fail(file, 0, "is packed by ZIP method %zu; only deflate is read",
                                method);

    unsigned char *output = NULL;
    size_t size = 0;
    bool whole = (method == STORED ? copy_stored(file, &end, &output, &size)
                                   : unpack(file, RAW_WINDOW, &end, &output, &size)) &&
                 check_sum(file, end, crc32(0, output, (uInt)size));
    cq_art_file_replace(file, output, size);
    return whole;
}
