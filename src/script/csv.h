/* Tables as spreadsheets save them. No cell that is written is a formula. */
#ifndef CUELINE_SCRIPT_CSV_H
#define CUELINE_SCRIPT_CSV_H

#include "buffer.h"

typedef struct {
    const char *at; /* in text from cq_text_from_file */
    char separator;
    size_t row;          /* of `cells`, from 1, as a spreadsheet counts */
    cq_strings cells;    /* the caller releases the last row's */
    bool has_open_quote; /* a cell of this row starts a quote that it does not end */
} cq_csv_reader;

/* Reads the next row into `cells`. False at the end, or if memory ran out: see `cells.failed`. */
bool cq_csv_next(cq_csv_reader *reader);

/* "" if the row has no such cell. */
static inline const char *cq_csv_cell(const cq_strings *cells, size_t column)
{
    return column < cells->count ? cells->items[column] : "";
}

/* A cell that a spreadsheet would compute gets an apostrophe, which cq_csv_next takes off. */
void cq_csv_write_cell(cq_buffer *out, const char *cell, char separator);

#endif
