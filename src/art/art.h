/* Art as cells: its limits, its errors, and art from a string. See docs/art.md. */
#ifndef CUELINE_ART_ART_H
#define CUELINE_ART_ART_H

#include "../grid/grid.h"

/* To MinGW's gcc, "printf" means Microsoft's, but under -std=c11 it links a C99 one. */
#if defined(__MINGW32__) && !defined(__clang__)
#define CQ_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#elif defined(__GNUC__)
#define CQ_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define CQ_PRINTF(format_at)
#endif

enum {
    CQ_ART_MAX_BYTES = 16 << 20, /* of a file, and again of what it inflates to */
    CQ_ART_MAX_SIDE = 10000,     /* columns or rows */
    CQ_ART_MAX_CELLS = 1000000   /* columns times rows */
};

/* "door.ans:12: an escape sequence is cut short", or without the line. Safe to print. */
typedef struct {
    char text[512];
} cq_art_error;

/* By the rules of the system that this runs on. */
bool cq_path_exists(const char *path);
bool cq_path_is_absolute(const char *path);

/* From a string of a scene: UTF-8 with line ends and tabs. Other controls, ESC too, become
 * placeholders. The caller releases the grid, which may have no rows, and has none after a failure.
 */
bool cq_art_from_text(cq_grid *art, const char *text, cq_art_error *error);

/* Such a cell is one column without text, and is never to be put on a screen. Spaces are
 * transparent unless they have a background; a no-break space is a blank that hides. */
static inline bool cq_art_is_transparent(const cq_cell *cell)
{
    return cell->width == 1 && !cell->text[0];
}

#endif
