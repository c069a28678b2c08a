/* Sets curses up for whatever terminal there is, and renders frames through it. */
#include "screen.h"

#include "paint.h"
#include "pairs.h"
#include "term.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SPOOL_BYTES = 2048 }; /* past this, the next frame starts the spool afresh */

struct term_screen {
    FILE *spool;
    off_t frame_start, frame_end;
    SCREEN *curses;
    cq_palette palette;
    cq_grid shown;
    bool cleared;
};

static FILE *open_spool(void)
{
#ifdef MFD_CLOEXEC
    int fd = memfd_create("cueline-screen", MFD_CLOEXEC);
    if (fd >= 0)
        return fdopen(fd, "w+");
#endif
    return tmpfile();
}

static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value ? value : "";
}

/* Most terminals that have direct colour say so only in COLORTERM. Their other description goes
 * by a suffix: xterm-256color has xterm-direct256, and tmux-256color has tmux-direct. */
static SCREEN *open_direct(const char *name, FILE *spool)
{
    const char *claim = getenv("COLORTERM"), *suffix = strstr(name, "-256color");
    if (!claim || (strcmp(claim, "truecolor") != 0 && strcmp(claim, "24bit") != 0) || !suffix)
        return NULL;
    SCREEN *curses = NULL;
    for (int tried = 0; !curses && tried < 2; tried++) {
        char direct[128];
        snprintf(direct, sizeof direct, "%.*s-direct%s", (int)(suffix - name), name,
                 tried ? "" : "256");
        curses = newterm(direct, spool, stdin);
    }
    return curses;
}

/* A server often lacks the entry of a newer terminal, and nearly all of those follow xterm. */
static SCREEN *open_curses(FILE *spool)
{
    const char *names[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    SCREEN *curses = NULL;
    for (size_t i = 0; !curses && i < sizeof names / sizeof *names; i++)
        if (names[i] && *names[i] && !(curses = open_direct(names[i], spool)))
            curses = newterm(names[i], spool, stdin);
    return curses;
}

static term_screen *refuse(term_screen *screen, const char **error, const char *cause)
{
    screen_close(screen);
    *error = cause;
    return NULL;
}

term_screen *screen_open(const char **error)
{
    term_screen *screen = calloc(1, sizeof *screen);
    if (!screen || !(screen->spool = open_spool()))
        return refuse(screen, error, "out of memory for the screen");
    setlocale(LC_CTYPE, "");
    screen->curses = open_curses(screen->spool);
    if (!screen->curses)
        return refuse(screen, error, "no terminal descriptions are installed (ncurses-base)");
    if (!*capability("cup"))
        return refuse(screen, error,
                      "this terminal cannot move its cursor; set TERM, or use `cueline shot`");
    typeahead(-1);
    leaveok(stdscr, TRUE);
    if (has_colors() && start_color() == OK)
        use_default_colors();
    screen->palette = cq_palette_of_screen();
    /* What this writes is dropped. Until its first endwin, curses flushes at every cursor move. */
    doupdate();
    endwin();
    doupdate();
    lseek(fileno(screen->spool), 0, SEEK_SET);
    return screen;
}

void screen_close(term_screen *screen)
{
    if (!screen)
        return;
    if (screen->curses) {
        endwin();
        delscreen(screen->curses);
    }
    if (screen->spool)
        fclose(screen->spool);
    cq_grid_release(&screen->shown);
    free(screen);
}

bool term_has_unicode(void)
{
    return cq_locale_is_utf8();
}

bool screen_is_ansi(void)
{
    return strncmp(capability("cup"), "\033[", 2) == 0;
}

/* Appends a capability without its delays, which are written $<5>. */
static void append(char *sequence, const char *text)
{
    size_t length = strlen(sequence);
    for (; text && *text && length + 1 < SCREEN_SEQUENCE_SIZE; text++) {
        const char *end = strncmp(text, "$<", 2) == 0 ? strchr(text, '>') : NULL;
        if (end)
            text = end;
        else
            sequence[length++] = *text;
    }
    sequence[length] = '\0';
}

void screen_sequences(char enter[SCREEN_SEQUENCE_SIZE], char leave[SCREEN_SEQUENCE_SIZE])
{
    enter[0] = leave[0] = '\0';
    append(enter, capability("smcup"));
    append(enter, capability("sgr0"));
    append(enter, capability("civis"));
    if (screen_is_ansi()) {
        append(enter, "\033[?2004h");
        append(leave, "\033[?1002l\033[?1000l\033[?1006l\033[?2004l");
    }
    append(leave, capability("sgr0"));
    append(leave, capability("smam"));
    append(leave, capability("clear")); /* for terminals with no second screen */
    append(leave, capability("rmcup"));
    append(leave, capability("cnorm"));
}

bool screen_reset(term_screen *screen, int columns, int rows)
{
    cq_grid shown;
    if (!cq_grid_init(&shown, columns, rows))
        return false;
    cq_grid_release(&screen->shown);
    screen->shown = shown;
    screen->cleared = true;
    if (resize_term(rows, columns) == ERR)
        return false;
    werase(stdscr);
    clearok(curscr, TRUE);
    cq_pairs_begin();
    return true;
}

size_t screen_render(term_screen *screen, const cq_grid *grid)
{
    if (!cq_paint_changes(stdscr, &screen->palette, grid, &screen->shown) && !screen->cleared)
        return 0;
    screen->cleared = false;
    int fd = fileno(screen->spool);
    if (screen->frame_end > SPOOL_BYTES)
        screen->frame_end = lseek(fd, 0, SEEK_SET);
    screen->frame_start = screen->frame_end;
    wrefresh(stdscr);
    screen->frame_end = lseek(fd, 0, SEEK_CUR);
    return (size_t)(screen->frame_end - screen->frame_start);
}

size_t screen_read(term_screen *screen, char *bytes, size_t count)
{
    ssize_t got = pread(fileno(screen->spool), bytes, count, screen->frame_start);
    return got > 0 ? (size_t)got : 0;
}
