/* Taking the fields of a record, one at a time. */
#include "fields.h"

#include <stdbool.h>
#include <string.h>

char *text_field(char **fields)
{
    char *field = *fields;
    char *tab = strchr(field, '\t');
    *fields = tab ? tab + 1 : field + strlen(field);
    if (tab)
        *tab = '\0';
    return field;
}

char *short_field(char **fields, size_t longest)
{
    char *field = text_field(fields);
    if (strlen(field) > longest)
        field[longest] = '\0';
    return field;
}

uint64_t number_field(char **fields)
{
    uint64_t number = 0;
    for (; **fields >= '0' && **fields <= '9'; ++*fields)
        number = number * 10 + (uint64_t)(**fields - '0');
    text_field(fields);
    return number;
}

int64_t count_field(char **fields)
{
    return (int64_t)(number_field(fields) & INT64_MAX);
}

double amount_field(char **fields)
{
    bool given = **fields && **fields != '\t';
    double amount = (double)count_field(fields) / 1e9;
    return given ? amount : -1;
}
