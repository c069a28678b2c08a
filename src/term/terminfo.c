/* Chooses a description from TERM and COLORTERM, among those that are installed. */
#include "terminfo.h"

#include <curses.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

/* Asked first, since a newterm that fails leaks. */
static bool is_installed(const char *name)
{
    int verdict;
    if (setupterm(name, STDOUT_FILENO, &verdict) != OK)
        return false;
    del_curterm(cur_term);
    return true;
}

/* Most terminals that have direct colour say so only in COLORTERM. Their other description goes
 * by a suffix: xterm-256color has xterm-direct256, and tmux-256color has tmux-direct. */
static bool choose_direct(const char *type, char name[TERMINFO_NAME_SIZE])
{
    static const char *const suffixes[] = {"-direct256", "-direct"};
    const char *claim = getenv("COLORTERM"), *end = strstr(type, "-256color");
    if (!claim || (strcmp(claim, "truecolor") != 0 && strcmp(claim, "24bit") != 0) || !end)
        return false;
    for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes; i++) {
        snprintf(name, TERMINFO_NAME_SIZE, "%.*s%s", (int)(end - type), type, suffixes[i]);
        if (is_installed(name))
            return true;
    }
    return false;
}

/* A server often lacks the entry of a newer terminal, and nearly all of those follow xterm. */
bool terminfo_choose(char name[TERMINFO_NAME_SIZE])
{
    const char *types[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (!types[i] || !*types[i])
            continue;
        if (choose_direct(types[i], name))
            return true;
        snprintf(name, TERMINFO_NAME_SIZE, "%s", types[i]);
        if (is_installed(name))
            return true;
    }
    return false;
}
