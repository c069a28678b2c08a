/* Arrays that grow. */
#include "../../src/base/array.h"
#include "../support/suite.h"

#include <stdint.h>
#include <stdlib.h>

TEST(an_array_keeps_its_items_and_grows_by_doubling)
{
    int *items = NULL;
    size_t capacity = 0;
    int growths = 0;
    for (size_t count = 0; count < 1000; count++) {
        size_t before = capacity;
        ck_assert(array_reserve(&items, &capacity, count + 1, sizeof *items));
        growths += capacity != before;
        items[count] = (int)count;
    }
    ck_assert_int_eq(growths, 8); /* 8, 16, ... 1024 */
    ck_assert(array_reserve(&items, &capacity, 5000, sizeof *items) && capacity >= 5000);
    for (int i = 0; i < 1000; i++)
        ck_assert_int_eq(items[i], i);
    free(items);
}
END_TEST

TEST(a_size_that_would_overflow_is_refused_and_changes_nothing)
{
    double *items = NULL;
    size_t capacity = 0;
    ck_assert(!array_reserve(&items, &capacity, SIZE_MAX / 8 + 2, sizeof *items));
    ck_assert(items == NULL && capacity == 0);
}
END_TEST
