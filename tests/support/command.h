/* Runs the built cueline and other programs, in a temporary folder. Failures fail the test. */
#ifndef CUELINE_TESTS_COMMAND_H
#define CUELINE_TESTS_COMMAND_H

#include <check.h>
#include <stdbool.h>
#include <string.h>

#define CUELINE_PROGRAM BUILD_DIR "/cueline"

/* Makes a folder, moves into it and points XDG_STATE_HOME at its "state". It is removed when the
 * test exits. Returns its path. */
const char *enter_scratch_folder(void);

/* Strings from here last until the test exits. Writing makes the folders on the way. */
void write_file(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t size);
const char *read_file(const char *path);
bool file_exists(const char *path);
__attribute__((format(printf, 1, 2))) const char *format_text(const char *format, ...);

typedef struct {
    int status; /* 128 plus the signal, if one ended it */
    const char *out, *err;
} outcome;

/* With no shell and an empty standard input. `words` ends with NULL. */
outcome run_words(const char *const *words);
#define run_program(...) run_words((const char *const[]){__VA_ARGS__, NULL})
#define run_cueline(...) run_program((CUELINE_PROGRAM), __VA_ARGS__)

/* The start of a text: Check cannot carry a long message. */
#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%.3000s", part, text)
#define assert_lacks(text, part)                                                                   \
    ck_assert_msg(!strstr(text, part), "\"%s\" is in:\n%.3000s", part, text)
#define assert_status(result, wanted)                                                              \
    ck_assert_msg((result).status == (wanted), "status %d, not %d:\n%.1500s\n%.1500s",             \
                  (result).status, wanted, (result).err, (result).out)

#endif
