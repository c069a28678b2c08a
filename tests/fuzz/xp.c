/* Fuzzes REXPaint files: as they are, and gzipped here, to get past the checksum. */
#include "../art/gzip.h"
#include "valid_art.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_art("fuzz.xp", data, size);
    unsigned char *packed = gzip(data, &size, Z_NO_COMPRESSION);
    try_art("fuzz.xp", packed, size);
    free(packed);
    return 0;
}
