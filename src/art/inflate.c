/* Unpacks gzip and ZIP, within the limit on size. */
#include "reading.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW = MAX_WBITS + 16, RAW_WINDOW = -MAX_WBITS };

/* Where a ZIP archive's first header keeps its fields. */
enum { FLAGS = 6, METHOD = 8, CHECKSUM = 14, PACKED_SIZE = 18, NAME_SIZE = 26, EXTRA_SIZE = 28 };
enum { HEADER_SIZE = 30, ENCRYPTED = 1, CHECKSUM_FOLLOWS = 8, STORED = 0, ZIP64_FIELD = 1 };

static bool fail_as_cut(const cq_input *input)
{
    return cq_input_fail(input, 0, "is cut short: the compressed data ends early");
}

/* Declared sizes are never trusted: the output grows as it comes. */
static bool inflate_all(const cq_input *input, z_stream *stream, unsigned char **output)
{
    int status = Z_OK;
    for (size_t room = 1 << 16; status == Z_OK && stream->avail_out == 0; room *= 4) {
        room = room > CQ_ART_MAX_BYTES ? CQ_ART_MAX_BYTES + 1 : room;
        unsigned char *grown = realloc(*output, room);
        if (!grown)
            return cq_input_no_memory(input);
        *output = grown;
        stream->next_out = grown + stream->total_out;
        stream->avail_out = (uInt)(room - stream->total_out);
        status = inflate(stream, Z_NO_FLUSH);
        if (stream->total_out > CQ_ART_MAX_BYTES)
            return cq_input_fail(input, 0, "inflates past the limit of %d MiB",
                                 CQ_ART_MAX_BYTES >> 20);
    }
    if (status == Z_OK || status == Z_BUF_ERROR)
        return fail_as_cut(input);
    if (status == Z_MEM_ERROR)
        return cq_input_no_memory(input);
    return status == Z_STREAM_END ||
           cq_input_fail(input, 0, "is damaged: %s", stream->msg ? stream->msg : "bad data");
}

/* Sets `*end` to where the compressed data ends. The caller frees `*output` in any case. */
static bool unpack(const cq_input *input, int window, size_t *end, unsigned char **output,
                   size_t *size)
{
    z_stream stream = {.next_in = input->bytes + *end, .avail_in = (uInt)(input->size - *end)};
    if (inflateInit2(&stream, window) != Z_OK)
        return cq_input_no_memory(input);
    bool whole = inflate_all(input, &stream, output);
    *end += stream.total_in;
    *size = stream.total_out;
    inflateEnd(&stream);
    return whole;
}

bool cq_input_gunzip(cq_input *input)
{
    unsigned char *output = NULL;
    size_t end = 0;
    size_t size = 0;
    bool whole = unpack(input, GZIP_WINDOW, &end, &output, &size);
    cq_input_replace(input, output, size);
    return whole;
}

static size_t field(const cq_input *input, size_t at, int size)
{
    return (size_t)cq_little_endian(input->bytes + at, size);
}

/* ZIP64 moves the sizes to an extra field, between the name and the data. */
static size_t stored_size(const cq_input *input, size_t data)
{
    size_t at = HEADER_SIZE + field(input, NAME_SIZE, 2);
    for (; at + 12 <= data; at += 4 + field(input, at + 2, 2))
        if (field(input, at, 2) == ZIP64_FIELD && field(input, PACKED_SIZE, 4) == 0xFFFFFFFFU)
            return field(input, at + 4, 8);
    return field(input, PACKED_SIZE, 4);
}

static bool copy_stored(const cq_input *input, size_t *end, unsigned char **output, size_t *size)
{
    *size = stored_size(input, *end);
    if (*size > input->size - *end)
        return fail_as_cut(input);
    *output = malloc(*size + 1);
    if (!*output)
        return cq_input_no_memory(input);
    memcpy(*output, input->bytes + *end, *size);
    *end += *size;
    return true;
}

/* An archive that was written to a pipe has its checksum after the data, perhaps after a mark. */
static bool check_sum(const cq_input *input, size_t end, uLong sum)
{
    size_t at = CHECKSUM;
    if (field(input, FLAGS, 2) & CHECKSUM_FOLLOWS) {
        if (input->size - end < 8)
            return fail_as_cut(input);
        at = memcmp(input->bytes + end, "PK\7\10", 4) == 0 ? end + 4 : end;
    }
    return field(input, at, 4) == sum || cq_input_fail(input, 0, "is damaged: wrong checksum");
}

bool cq_input_unzip(cq_input *input)
{
    if (input->size < HEADER_SIZE)
        return fail_as_cut(input);
    size_t end = HEADER_SIZE + field(input, NAME_SIZE, 2) + field(input, EXTRA_SIZE, 2);
    size_t method = field(input, METHOD, 2);
    if (end > input->size)
        return fail_as_cut(input);
    if (field(input, FLAGS, 2) & ENCRYPTED)
        return cq_input_fail(input, 0, "is an encrypted archive");
    if (method != STORED && method != Z_DEFLATED)
        return cq_input_fail(input, 0, "is packed by ZIP method %zu; only deflate is read", method);

    unsigned char *output = NULL;
    size_t size = 0;
    bool whole = (method == STORED ? copy_stored(input, &end, &output, &size)
                                   : unpack(input, RAW_WINDOW, &end, &output, &size)) &&
                 check_sum(input, end, crc32(0, output, (uInt)size));
    cq_input_replace(input, output, size);
    return whole;
}
