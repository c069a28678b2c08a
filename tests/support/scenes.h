/* Writes small scenes for tests, and reads what cueline says of them. */
#ifndef CUELINE_TESTS_SCENES_H
#define CUELINE_TESTS_SCENES_H

#include "command.h"
#include "suite.h"

#include <stdlib.h>

/* `helpers` goes on line 2 and `body` on line 3 of the file, if neither has a line end. */
static inline void write_scene(const char *path, const char *helpers, const char *body)
{
    write_file(path, format_text("#include <cueline/scene.h>\n%s\nCQ_SCENE(stage) { %s }\n",
                                 helpers, body));
}

/* As a.c in a new folder, with the usual headers of the C library. */
static inline void start_with_scene(const char *helpers, const char *body)
{
    enter_scratch_folder();
    write_file("libc.h", "#include <assert.h>\n#include <locale.h>\n#include <signal.h>\n"
                         "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                         "#define ACTION(name) static void name(cq_queue *queue, void *data)\n");
    write_scene("a.c", format_text("#include \"libc.h\"\n#line 2\n%s", helpers), body);
}

/* Builds a locale in the scratch folder and selects it. False without Debian's `locales`. */
static inline bool use_locale(const char *name, const char *charset)
{
    if (!file_exists(format_text("/usr/share/i18n/locales/%s", name)))
        return false;
    const char *folder = format_text("%s/locales", enter_scratch_folder());
    write_file("locales/none", "");
    outcome built =
        run_program("localedef", "-i", name, "-f", charset, format_text("locales/%s", name));
    assert_status(built, 0);
    setenv("LOCPATH", folder, 1);
    setenv("LC_ALL", name, 1);
    return true;
}

static inline int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}

/* When a trace says that the task of that name first had that event; negative if it never did. */
static inline double traced_time(const char *trace, const char *event, const char *name)
{
    const char *named = format_text("\"name\":\"%s\"", name);
    const char *happened = format_text("\"event\":\"%s\"", event);
    for (size_t length; *trace; trace += length + 1) {
        length = strcspn(trace, "\n");
        if (memmem(trace, length, named, strlen(named)) &&
            memmem(trace, length, happened, strlen(happened)))
            return strtod(strstr(trace, "\"time\":") + strlen("\"time\":"), NULL);
    }
    return -1;
}

#define assert_traced(result, event, name, time)                                                   \
    ck_assert_double_eq_tol(traced_time((result).out, event, name), time, 1e-9)

#endif
