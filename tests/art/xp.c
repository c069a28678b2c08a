/* REXPaint files. */
#include "gzip.h"
#include "samples.h"

#define FORMAT "\xFF\xFF\xFF\xFF"
#define NUMBER(byte) byte "\0\0\0"
#define CELL(glyph) NUMBER(glyph) "\1\2\3\4\5\6"
#define CLEAR(glyph) NUMBER(glyph) "\0\0\0\xFF\0\xFF"

static const char two_layers[] = FORMAT NUMBER("\2")                       /* layers */
    NUMBER("\2") NUMBER("\2") CELL("a") CELL("\1") CELL("\xDB") CLEAR("d") /* the lower */
    NUMBER("\2") NUMBER("\2") CELL("\0") CLEAR("x") CLEAR("y") CLEAR("z");

static const unsigned char *packed(const void *bytes, size_t *size)
{
    static unsigned char *last;
    free(last);
    return last = gzip(bytes, size, Z_BEST_SPEED);
}

TEST_EACH(layers_stack_column_by_column_with_or_without_a_version, 2)
{
    size_t skipped = _i ? 4 : 0;
    size_t size = sizeof two_layers - 1 - skipped;
    const void *file = packed(two_layers + skipped, &size);
    const cq_grid *art = art_from("from memory", file, size);
    ck_assert_str_eq(rows_of(art), " █\n☺\n");
    assert_pen(art->cells, CQ_RGB(1, 2, 3), CQ_RGB(4, 5, 6), 0);
    ck_assert(!cq_art_is_transparent(cq_grid_at(art, 0, 0)));
    ck_assert(cq_art_is_transparent(cq_grid_at(art, 1, 1)));
}
END_TEST

TEST(a_file_cut_anywhere_is_named_as_cut)
{
    size_t size = sizeof two_layers - 1;
    const void *file = packed(two_layers, &size);
    while (size--)
        assert_contains(refusal_of("a.xp", file, size), "a.xp: is cut short");
    for (size_t kept = 0; kept < sizeof two_layers - 1; kept++) {
        size = kept;
        file = packed(two_layers, &size);
        assert_contains(refusal_of("a.xp", file, size), "a.xp: is cut short");
    }
}
END_TEST

TEST(a_wrong_checksum_or_no_gzip_is_named)
{
    size_t size = sizeof two_layers - 1;
    unsigned char *file = gzip(two_layers, &size, Z_BEST_SPEED);
    file[size - 6] ^= 1;
    assert_contains(refusal_of("a.xp", file, size), "a.xp: is damaged: ");
    assert_contains(refusal_of("a.xp", BYTES("plain")), "a.xp: is not a REXPaint file");
    free(file);
}
END_TEST

static const struct {
    const char *bytes;
    size_t size;
    const char *error;
} headers[] = {
    {BYTES(FORMAT NUMBER("\0")), "1 to 64 layers"},
    {BYTES(FORMAT NUMBER("\101")), "1 to 64 layers"},
    {BYTES(FORMAT NUMBER("\1") FORMAT NUMBER("\1")), "is damaged: a layer is -1 by 1"},
    {BYTES(FORMAT NUMBER("\1") "\xFF\xFF\xFF\x7F\xFF\xFF\xFF\x7F"), "limit of 10000 columns"},
    {BYTES(FORMAT NUMBER("\1") "\x10\x27\0\0\x10\x27\0\0"), "limit of 1000000 cells"},
};

TEST_EACH(an_impossible_header_is_refused, COUNT(headers))
{
    size_t size = headers[_i].size;
    const void *file = packed(headers[_i].bytes, &size);
    assert_contains(refusal_of("a.xp", file, size), headers[_i].error);
}
END_TEST

static const size_t inflated_sizes[] = {16 << 20, (16 << 20) + 1, 200 << 20};

TEST_EACH(inflation_stops_at_sixteen_mebibytes, COUNT(inflated_sizes))
{
    size_t size = inflated_sizes[_i];
    char *padded = calloc(size, 1);
    ck_assert_ptr_nonnull(padded);
    memcpy(padded, two_layers, sizeof two_layers);
    const void *file = packed(padded, &size);
    free(padded);
    if (_i == 0)
        ck_assert_int_eq(art_from("a.xp", file, size)->columns, 2);
    else
        ck_assert_str_eq(refusal_of("a.xp", file, size), "a.xp: inflates past the limit of 16 MiB");
}
END_TEST
