/* The main of every test program: a Check case for each file, reported as TAP.
 * An argument picks the tests whose file or name contains it. */
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TESTS = 2000, SECONDS_BEFORE_A_HANG = 120 };

static struct {
    const char *file;
    const TTest *test;
    int rounds;
} enrolled[MOST_TESTS];
static int enrolled_count;
static const char *skip_reason;

void suite_skip(const char *reason)
{
    skip_reason = reason;
}

void suite_enrol(const char *file, const TTest *test, int rounds)
{
    if (enrolled_count == MOST_TESTS)
        abort();
    const char *slash = strrchr(file, '/');
    enrolled[enrolled_count].file = slash ? slash + 1 : file;
    enrolled[enrolled_count].test = test;
    enrolled[enrolled_count++].rounds = rounds;
}

int main(int argc, char **argv)
{
    if (skip_reason) {
        printf("1..0 # SKIP %s\n", skip_reason);
        return EXIT_SUCCESS;
    }
    setenv("ALSOFT_DRIVERS", "null", 1); /* so that no player reaches a sound device */
    const char *wanted = argc > 1 ? argv[1] : "";
    Suite *suite = suite_create("cueline");
    TCase *file_case = NULL;
    const char *file = "";
    for (int i = 0; i < enrolled_count; i++) {
        if (!strstr(enrolled[i].file, wanted) && !strstr(enrolled[i].test->name, wanted))
            continue;
        if (strcmp(file, enrolled[i].file) != 0) {
            file = enrolled[i].file;
            file_case = tcase_create(file);
            tcase_set_timeout(file_case, SECONDS_BEFORE_A_HANG);
            suite_add_tcase(suite, file_case);
        }
        tcase_add_loop_test(file_case, enrolled[i].test, 0, enrolled[i].rounds);
    }
    SRunner *runner = srunner_create(suite);
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    int failed = srunner_ntests_failed(runner);
    int run = srunner_ntests_run(runner);
    srunner_free(runner);
    return failed || !run ? EXIT_FAILURE : EXIT_SUCCESS;
}
