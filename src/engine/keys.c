/* Which numbers are keys, and their names. */
#include <stdio.h>

#include "queue.h"
#include "writer.h"

enum { LAST_KEY = CQ_KEY_F1 + 11 };

bool cq_is_key(int key)
{
    return key > 0 && key <= LAST_KEY;
}

static const char *word_for(int key)
{
    static const struct {
        int key;
        const char *name;
    } named[] = {
        {CQ_ANY_KEY, "any"},         {CQ_KEY_BACKSPACE, "backspace"}, {CQ_KEY_TAB, "tab"},
        {CQ_KEY_ENTER, "enter"},     {CQ_KEY_ESCAPE, "escape"},       {CQ_KEY_SPACE, "space"},
        {CQ_KEY_UP, "up"},           {CQ_KEY_DOWN, "down"},           {CQ_KEY_LEFT, "left"},
        {CQ_KEY_RIGHT, "right"},     {CQ_KEY_HOME, "home"},           {CQ_KEY_END, "end"},
        {CQ_KEY_PAGE_UP, "page-up"}, {CQ_KEY_PAGE_DOWN, "page-down"}, {CQ_KEY_INSERT, "insert"},
        {CQ_KEY_DELETE, "delete"},
    };
    for (size_t i = 0; i < sizeof named / sizeof named[0]; i++)
        if (named[i].key == key)
            return named[i].name;
    return NULL;
}

static void encode_utf8(unsigned code, char text[5])
{
    static const unsigned char lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    int size = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text[size] = '\0';
    for (int i = size - 1; i > 0; i--, code >>= 6)
        text[i] = (char)(0x80U | (code & 0x3FU));
    text[0] = (char)(lead[size] | code);
}

const char *cq_key_name(int key, char text[CQ_KEY_NAME_SIZE])
{
    cq_writer writer = cq_writer_on(text, CQ_KEY_NAME_SIZE);
    bool unprintable = key < ' ' || (key >= 0x7F && key < 0xA0) || (key >= 0xD800 && key < 0xE000);
    if (word_for(key))
        cq_write(&writer, "%s", word_for(key));
    else if (!cq_is_key(key))
        cq_write(&writer, "key-%d", key);
    else if (unprintable)
        snprintf(text, CQ_KEY_NAME_SIZE, "U+%04X", (unsigned)key);
    else if (key >= CQ_KEY_F1)
        cq_write(&writer, "f%d", key - CQ_KEY_F1 + 1);
    else
        encode_utf8((unsigned)key, text);
    return text;
}
