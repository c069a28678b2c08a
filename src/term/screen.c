/* Sets curses up for whatever terminal there is, and renders frames through it. */
#include "screen.h"

#include "../base/system.h"
#include "paint.h"
#include "pairs.h"
#include "shorten.h"
#include "term.h"
#include "terminfo.h"

#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SPOOL_BLOCK = 1 << 14, SPOOL_BYTES = 1 << 16 /* past this, the spool starts afresh */ };

struct term_screen {
    FILE *spool;
    off_t spool_read;
    SCREEN *curses;
    terminfo_choice type;
    cq_palette palette;
    pen_table *pens; /* these two are NULL unless the terminal is like xterm, and has colours */
    shortener *shortener;
    buffer refresh, frame;
    bool was_reset;
    cq_grid shown;
    cq_painted painted; /* since the last refresh */
    int last_row;
};

static FILE *open_spool(void)
{
    int fd = system_scratch_file("cueline-screen");
    FILE *spool = fd >= 0 ? fdopen(fd, "w+") : NULL;
    if (fd >= 0 && !spool)
        close(fd);
    return spool;
}

static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value ? value : "";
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
        return refuse(screen, error, "out of memory or temporary files for the screen");
    setlocale(LC_CTYPE, "");
    if (terminfo_choose(&screen->type))
        screen->curses = newterm(screen->type.name, screen->spool, stdin);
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
    screen->spool_read = lseek(fileno(screen->spool), 0, SEEK_CUR);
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
    shorten_free(screen->shortener);
    pens_free(screen->pens);
    buffer_release(&screen->refresh);
    buffer_release(&screen->frame);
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
        append(leave, "\033[?1003l\033[?1002l\033[?1000l\033[?1006l\033[?2004l");
    }
    append(leave, capability("sgr0"));
    append(leave, capability("smam"));
    append(leave, capability("clear")); /* for terminals with no second screen */
    append(leave, capability("rmcup"));
    append(leave, capability("cnorm"));
}

static bool reset_pens(term_screen *screen, int columns, int rows)
{
    pen_table *pens = pens_new((size_t)columns * (size_t)rows, screen->type.direct);
    shortener *fresh = pens ? shorten_new(columns, rows, pens) : NULL;
    if (!fresh) {
        pens_free(pens);
        return false;
    }
    shorten_free(screen->shortener);
    pens_free(screen->pens);
    screen->shortener = fresh;
    screen->palette.data = screen->pens = pens;
    screen->palette.pair_of = pens_pair;
    return true;
}

bool screen_reset(term_screen *screen, int columns, int rows)
{
    cq_grid shown;
    if (!cq_grid_init(&shown, columns, rows))
        return false;
    cq_grid_release(&screen->shown);
    screen->shown = shown;
    screen->painted = CQ_CHANGED;
    if (resize_term(rows, columns) == ERR)
        return false;
    werase(stdscr);
    clearok(curscr, TRUE);
    cq_pairs_begin();
    screen->was_reset = true;
    return !screen->type.is_like_xterm || !screen->palette.size ||
           reset_pens(screen, columns, rows);
}

static void paint_row(term_screen *screen, const cq_grid *grid, int y)
{
    cq_painted painted = cq_paint_changes(stdscr, &screen->palette, grid, y, &screen->shown);
    screen->painted = painted > screen->painted ? painted : screen->painted;
}

/* Adds what curses has written since the last call. */
static void read_spool(term_screen *screen, buffer *bytes)
{
    char block[SPOOL_BLOCK];
    int spool = fileno(screen->spool);
    for (ssize_t got = sizeof block; got == sizeof block;) {
        got = pread(spool, block, sizeof block, screen->spool_read);
        buffer_add(bytes, block, got > 0 ? (size_t)got : 0);
        screen->spool_read += got > 0 ? got : 0;
    }
    if (screen->spool_read > SPOOL_BYTES && ftruncate(spool, 0) == 0)
        screen->spool_read = lseek(spool, 0, SEEK_SET);
}

/* Returns the frame's bytes so far. */
static size_t refresh_painted(term_screen *screen)
{
    if (screen->painted == CQ_UNCHANGED)
        return screen->frame.length;
    if (screen->painted == CQ_SHORT_OF_PAIRS)
        cq_paint_all(stdscr, &screen->palette, &screen->shown);
    screen->painted = CQ_UNCHANGED;
    wrefresh(stdscr);
    buffer_clear(&screen->refresh);
    read_spool(screen, screen->shortener ? &screen->refresh : &screen->frame);
    if (screen->shortener)
        shorten(screen->shortener, &screen->refresh, &screen->frame);
    screen->frame.failed |= screen->refresh.failed;
    return screen->frame.length;
}

/* Letters and digits, roughly: not punctuation, lines or blocks, of which scenery is made. */
static bool is_text(const cq_cell *cell)
{
    unsigned char lead = (unsigned char)cell->text[0];
    return lead < 0x80 ? isalnum(lead) != 0 : lead != 0xC2 && lead != 0xE2;
}

static bool text_changed(const term_screen *screen, const cq_grid *grid, int y)
{
    for (int x = 0; x < grid->columns; x++) {
        const cq_cell *cell = cq_grid_at(grid, x, y), *old = cq_grid_at(&screen->shown, x, y);
        if ((is_text(cell) || is_text(old)) && !cq_cell_equal(cell, old))
            return true;
    }
    return false;
}

/* Rows whose text changed go first, since they show what a key did. The rest take turns. */
static bool paint_within(term_screen *screen, const cq_grid *grid, size_t allowance)
{
    for (int y = 0; y < grid->rows; y++)
        if (text_changed(screen, grid, y))
            paint_row(screen, grid, y);
    for (int done = 1; done <= grid->rows; done++) {
        screen->last_row = (screen->last_row + 1) % grid->rows;
        paint_row(screen, grid, screen->last_row);
        if (refresh_painted(screen) >= allowance)
            return done == grid->rows;
    }
    return true;
}

const buffer *screen_render(term_screen *screen, const cq_grid *grid, size_t allowance, bool *whole)
{
    buffer_clear(&screen->frame);
    if (screen->was_reset && screen->shortener)
        buffer_print(&screen->frame, "\033[m");
    screen->was_reset = false;
    if (screen->pens)
        pens_tidy(screen->pens, &screen->shown);
    *whole = !allowance || paint_within(screen, grid, allowance);
    for (int y = 0; !allowance && y < grid->rows; y++)
        paint_row(screen, grid, y);
    refresh_painted(screen);
    return &screen->frame;
}
