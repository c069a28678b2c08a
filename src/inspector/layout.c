/* Where the stage and the inspector go on a screen of a given size. */
#include "inspector.h"

enum {
    ROWS_UNDER = 12,   /* eight tasks, and four rows around them */
    ROOMY_BESIDE = 52, /* columns in which a row still has room for its description */
    LEAST_BESIDE = 40, /* and in which it is still better than cropping the stage */
    LEAST_ANNEX = 5,   /* rows */
    TWO_COLUMNS = 130, /* from here on, an inspector with no stage has an annex at its side */
};

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static inspector_layout alone(int columns, int rows)
{
    int width = columns >= TWO_COLUMNS ? columns * 11 / 20 : columns;
    return (inspector_layout){.pane = {0, 0, width, rows},
                              .annex = {width, 0, columns - width, width < columns ? rows : 0}};
}

static inspector_layout beside(int columns, int rows, int stage_columns, int stage_rows)
{
    int shown = smaller(stage_rows, rows);
    int spare = rows - shown >= LEAST_ANNEX ? rows - shown : 0;
    return (inspector_layout){.stage = {0, 0, stage_columns, shown},
                              .pane = {stage_columns, 0, columns - stage_columns, rows},
                              .annex = {0, shown, stage_columns, spare}};
}

static inspector_layout under(int columns, int rows, int stage_columns, int stage_rows)
{
    int width = smaller(stage_columns, columns);
    int shown = smaller(stage_rows, rows - smaller(ROWS_UNDER, (rows + 1) / 2));
    return (inspector_layout){.stage = {(columns - width) / 2, 0, width, shown},
                              .pane = {0, shown, columns, rows - shown}};
}

inspector_layout inspector_arrange(int columns, int rows, int stage_columns, int stage_rows)
{
    if (stage_columns <= 0 || stage_rows <= 0)
        return alone(columns, rows);
    bool fits_under = rows >= stage_rows + ROWS_UNDER;
    if (columns - stage_columns >= (fits_under ? ROOMY_BESIDE : LEAST_BESIDE))
        return beside(columns, rows, stage_columns, stage_rows);
    return under(columns, rows, stage_columns, stage_rows);
}
