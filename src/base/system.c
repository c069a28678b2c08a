/* File times, module formats and numbers, on each system. */
#include "system.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#include <xlocale.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

struct timespec system_modified(const struct stat *status)
{
    return status->st_mtim;
}

struct timespec system_changed(const struct stat *status)
{
    return status->st_ctim;
}

bool system_is_module(const char *bytes, size_t size)
{
    static const char *const signatures[] = {
        "\177ELF",          /* ELF */
        "\xCF\xFA\xED\xFE", /* Mach-O, 64 bits */
        "\xCA\xFE\xBA\xBE", /* Mach-O, for several processors */
    };
    for (size_t i = 0; size >= 4 && i < sizeof signatures / sizeof *signatures; i++)
        if (memcmp(bytes, signatures[i], 4) == 0)
            return true;
    return false;
}

double system_strtod(const char *text, char **end)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        if (end)
            *end = (char *)text;
        return 0;
    }
    locale_t before = uselocale(plain);
    double value = strtod(text, end);
    int cause = errno;
    uselocale(before);
    freelocale(plain);
    errno = cause;
    return value;
}
