/* Sends and reads the records of a play. */
#include "record.h"

#include "../runner/child/guard.h"

void record_send(const probe *sender, record_type type, uint64_t number, const void *bytes,
                 size_t size)
{
    static buffer whole;
    buffer_clear(&whole);
    buffer_add(&whole, &(record){number, type, (uint32_t)size}, sizeof(record));
    buffer_add(&whole, size ? bytes : "", size);
    if (whole.failed)
        guard_refuse("out of memory");
    probe_emit(sender, whole.bytes, whole.length);
}

const char *record_read(const buffer *records, size_t *at, record *header)
{
    if (records->length - *at < sizeof *header)
        return NULL;
    memcpy(header, records->bytes + *at, sizeof *header);
    size_t start = *at + sizeof *header;
    if (records->length - start < header->size)
        return NULL;
    *at = start + header->size;
    return records->bytes + start;
}
