/* What must hold of any art that was read, and of any error instead. */
#ifndef CUELINE_TESTS_VALID_ART_H
#define CUELINE_TESTS_VALID_ART_H

#include "../../src/grid/text.h"
#include "../support/first_frame.h"
#include "fuzz.h"

#include <string.h>

static inline void require_printable(const char *text)
{
    char safe[sizeof(cq_art_error)];
    cq_text_sanitize(text, safe, sizeof safe);
    REQUIRE(strcmp(text, safe) == 0);
}

/* Releases the art. */
static inline void require_valid_art(bool read, cq_grid *art, const cq_art_error *error)
{
    if (!read) {
        REQUIRE(!art->cells && strstr(error->text, ": "));
        require_printable(error->text);
    }
    REQUIRE(art->columns * art->rows <= CQ_ART_MAX_CELLS);
    for (int y = 0; y < art->rows; y++) {
        bool after_wide = false;
        for (int x = 0; x < art->columns; x++) {
            const cq_cell *cell = cq_grid_at(art, x, y);
            REQUIRE(cell->width <= 2 && (cell->width == 0) == after_wide);
            if (cell->text[0])
                require_printable(cell->text);
            after_wide = cell->width == 2;
        }
        REQUIRE(!after_wide);
    }
    cq_grid_release(art);
}

static inline void try_art(const char *name, const void *data, size_t size)
{
    cq_grid art;
    cq_art_error error;
    require_valid_art(decode_first_frame(&art, name, data, size, &error), &art, &error);
}

#endif
