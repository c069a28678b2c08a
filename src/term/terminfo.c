/* Chooses a description from TERM and COLORTERM, among those that are installed. */
#include "terminfo.h"

#include <curses.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

typedef struct {
    bool is_installed, is_ansi, is_like_xterm, is_direct;
} description;

static bool has_string(const char *capability, const char *part)
{
    const char *value = tigetstr(capability);
    return value && strstr(value, part);
}

/* Asked first, since a newterm that fails leaks. */
static description describe(const char *name)
{
    int verdict;
    if (setupterm(name, STDOUT_FILENO, &verdict) != OK)
        return (description){0};
    description found = {.is_installed = true,
                         .is_ansi = has_string("cup", "\033["),
                         .is_direct = tigetnum("colors") >= 1 << 24};
    found.is_like_xterm = found.is_ansi && tigetnum("colors") == 256 &&
                          tigetnum("pairs") >= 0x7FFF && tigetflag("am") > 0 &&
                          tigetflag("xenl") > 0 && has_string("op", "\033[") &&
                          (has_string("setaf", "38;5;") || has_string("setaf", "38:5:"));
    del_curterm(cur_term);
    return found;
}

/* GNU screen hands on the COLORTERM of the terminal outside it, but not its colours. */
static bool claims_direct(void)
{
    const char *claim = getenv("COLORTERM");
    return claim && (strcmp(claim, "truecolor") == 0 || strcmp(claim, "24bit") == 0) &&
           (!getenv("STY") || getenv("TMUX"));
}

/* Direct colour is drawn through a description of 256: the terminal's own, or else xterm's. */
static bool choose_direct(const char *type, terminfo_choice *choice)
{
    snprintf(choice->name, sizeof choice->name, "%.*s-256color", (int)strcspn(type, "-"), type);
    if (!describe(choice->name).is_like_xterm)
        snprintf(choice->name, sizeof choice->name, "xterm-256color");
    choice->direct = choice->is_like_xterm = describe(choice->name).is_like_xterm;
    return choice->direct;
}

/* A server often lacks the entry of a newer terminal, and nearly all of those follow xterm. */
bool terminfo_choose(terminfo_choice *choice)
{
    const char *types[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    bool direct = claims_direct() || (types[0] && strstr(types[0], "-direct"));
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        description found = types[i] && *types[i] ? describe(types[i]) : (description){0};
        if (!found.is_installed)
            continue;
        if ((direct || found.is_direct) && found.is_ansi && !found.is_like_xterm &&
            choose_direct(types[i], choice))
            return true;
        snprintf(choice->name, sizeof choice->name, "%s", types[i]);
        choice->is_like_xterm = found.is_like_xterm;
        choice->direct = direct && found.is_like_xterm;
        return true;
    }
    return false;
}
