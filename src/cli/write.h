/* Writes bytes to a file, whole or not at all. */
#ifndef CUELINE_CLI_WRITE_H
#define CUELINE_CLI_WRITE_H

#include "../base/buffer.h"
#include "../export/output.h"

static inline bool write_whole_file(const char *path, const buffer *bytes, buffer *error)
{
    output_file file;
    export_error cause;
    if (bytes->failed)
        return buffer_fail(error, "%s: out of memory", path);
    if (!output_open(&file, path, &cause))
        return buffer_fail(error, "%s", cause.text);
    (void)fwrite(buffer_text(bytes), 1, bytes->length, file.stream);
    return output_commit(&file, &cause) || buffer_fail(error, "%s", cause.text);
}

#endif
