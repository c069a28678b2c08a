/* Taking the fields of a record, one at a time. A missing field reads as an empty one. */
#ifndef CUELINE_INSPECTOR_FIELDS_H
#define CUELINE_INSPECTOR_FIELDS_H

#include <stddef.h>
#include <stdint.h>

char *text_field(char **fields);
char *short_field(char **fields, size_t longest);
uint64_t number_field(char **fields);
int64_t count_field(char **fields);

/* From billionths; negative if the field is empty. */
double amount_field(char **fields);

#endif
