/* The text of a save: lines of words, numbers and quoted strings, and a checksum. docs/scripts.md
 * describes the format. */
#ifndef CUELINE_SCRIPT_SAVE_TEXT_H
#define CUELINE_SCRIPT_SAVE_TEXT_H

#include "buffer.h"

#include <stdint.h>

/* FNV-1a. Start from CQ_EMPTY_HASH. Saves hold these, so it can never change. */
#define CQ_EMPTY_HASH 2166136261U
uint32_t cq_save_hash(uint32_t hash, const char *bytes, size_t length);

/* ---- Writing ---- */

void cq_save_begin(cq_buffer *save);
void cq_save_line(cq_buffer *save, const char *word);
void cq_save_number(cq_buffer *save, uint32_t number);
void cq_save_string(cq_buffer *save, const char *text);

/* Call it at the start of a line. */
void cq_save_end(cq_buffer *save);

/* ---- Reading ---- */

/* After a failure, reading gives zeros and empty strings, and finds no line. */
typedef struct {
    char *text; /* a copy, in which strings are decoded in place */
    char *at;
    char cause[400]; /* why the save is refused; empty so far */
} cq_save_reader;

/* Checks the version and the checksum. Free `text` either way. */
bool cq_save_open(cq_save_reader *reader, const char *text);

/* Keeps the first cause. Both return false. */
CQ_FORMAT(2) bool cq_save_refuse(cq_save_reader *reader, const char *format, ...);
bool cq_save_refuse_damage(cq_save_reader *reader);

/* Passes the next line's first word, if it is that one. */
bool cq_save_has_line(cq_save_reader *reader, const char *word);
bool cq_save_line_goes_on(const cq_save_reader *reader);

uint32_t cq_save_read_number(cq_save_reader *reader, uint32_t most);
const char *cq_save_read_string(cq_save_reader *reader);

#endif
