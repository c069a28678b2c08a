/* Check tests that enrol themselves, so that none can be written and then left out. */
#ifndef CUELINE_TESTS_SUITE_H
#define CUELINE_TESTS_SUITE_H

#include <check.h>

#ifdef __cplusplus
extern "C" {
#endif

void suite_enrol(const char *file, const TTest *test, int rounds);

/* Has the whole program reported as skipped. Call it from a constructor. */
void suite_skip(const char *reason);

#ifdef __cplusplus
}
#endif

/* Runs once for each `_i` from 0 to rounds - 1. */
#ifdef __cplusplus /* where the variable that START_TEST defines cannot be declared before it */
#define TEST_EACH(name, rounds)                                                                    \
    static void name(int);                                                                         \
    __attribute__((constructor)) static void name##_enrol()                                        \
    {                                                                                              \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        suite_enrol(__FILE__, &test, (int)(rounds));                                               \
    }                                                                                              \
    static void name([[maybe_unused]] int _i)
#else
#define TEST_EACH(name, rounds)                                                                    \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void name##_enrol(void)                                    \
    {                                                                                              \
        suite_enrol(__FILE__, name, (int)(rounds));                                                \
    }                                                                                              \
    START_TEST(name)
#endif

#define TEST(name) TEST_EACH(name, 1)

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
