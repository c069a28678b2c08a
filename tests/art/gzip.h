/* Gzips bytes, to make the files that the readers are tried on. */
#ifndef CUELINE_TESTS_GZIP_H
#define CUELINE_TESTS_GZIP_H

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

/* Changes `*size` to that of the result, which the caller frees. */
static inline unsigned char *gzip(const void *bytes, size_t *size, int level)
{
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)*size};
    if (deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        abort();
    stream.avail_out = (uInt)deflateBound(&stream, *size) + 64;
    unsigned char *packed = stream.next_out = malloc(stream.avail_out);
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END)
        abort();
    *size = stream.total_out;
    deflateEnd(&stream);
    return packed;
}

#endif
