/* Decodes terminal input. Curses would hand on an unknown sequence as keys, and so as commands. */
#include "keys.h"

#include "../grid/text.h"

#include <cueline/cueline.h>
#include <math.h>
#include <string.h>

enum { CTRL_C = 3, ESC = 27, BEL = 7, DEL = 127, MOST_NUMBERS = 3, LARGEST_NUMBER = 99999 };
enum { PASTE_BEGINS = 200, PASTE_ENDS = 201 };

typedef struct {
    int values[MOST_NUMBERS];
    int count;
} parameters;

static keys_result enter(key_decoder *keys, keys_state state)
{
    keys->state = state;
    keys->length = 0;
    return KEYS_NOTHING;
}

static void keep_byte(key_decoder *keys, unsigned char byte)
{
    if (keys->length < sizeof keys->bytes)
        keys->bytes[keys->length] = (char)byte;
    keys->length++;
}

static void add_to_paste(key_decoder *keys, int key)
{
    if (key < ' ' || key >= CQ_KEY_UP || keys->paste_is_full)
        return;
    char text[5];
    size_t length = cq_text_encode(key, text);
    keys->paste_is_full = keys->paste_length + length > TERM_LONGEST_PASTE;
    if (keys->paste_is_full)
        return;
    memcpy(keys->paste + keys->paste_length, text, length);
    keys->paste_length += length;
}

static keys_result end_paste(key_decoder *keys, term_event *event)
{
    size_t length = keys->paste_length;
    keys->pasting = keys->paste_is_full = false;
    keys->paste_length = 0;
    if (!length)
        return KEYS_NOTHING;
    keys->paste[length] = '\0';
    *event = (term_event){.type = TERM_PASTED, .text = keys->paste};
    return KEYS_EVENT;
}

static keys_result give_key(key_decoder *keys, int key, term_event *event)
{
    if (keys->pasting)
        add_to_paste(keys, key);
    if (keys->pasting || !key || keys->after_escape)
        return KEYS_NOTHING;
    *event = (term_event){.type = TERM_KEY, .key = key};
    return KEYS_EVENT;
}

/* The ESC before this sequence has proved to be the Esc key. */
static keys_result give_escape_first(key_decoder *keys, term_event *event)
{
    keys->after_escape = false;
    give_key(keys, CQ_KEY_ESCAPE, event);
    return KEYS_EVENT_BEFORE;
}

static keys_result give_mouse(const key_decoder *keys, int code, int x, int y, bool released,
                              term_event *event)
{
    enum { MODIFIERS = 4 | 8 | 16, LEFT = 0, NO_BUTTON = 3, DRAG = 32, UP = 64, DOWN = 65 };
    if (keys->pasting || x < 1 || y < 1)
        return KEYS_NOTHING;
    *event = (term_event){.type = TERM_MOUSE, .x = x - 1, .y = y - 1};
    code &= ~MODIFIERS;
    if (code == NO_BUTTON || (code == LEFT && released))
        event->mouse = TERM_RELEASE;
    else if (code == LEFT)
        event->mouse = TERM_PRESS;
    else if (code == DRAG || code == DRAG + NO_BUTTON)
        event->mouse = code == DRAG ? TERM_DRAG : TERM_HOVER;
    else if (code == UP || code == DOWN)
        event->mouse = code == UP ? TERM_WHEEL_UP : TERM_WHEEL_DOWN;
    else
        return KEYS_NOTHING;
    return KEYS_EVENT;
}

static int key_of_letter(unsigned char letter)
{
    static const char letters[] = "ABCDHFabcd"; /* rxvt's arrows are small with Shift or Ctrl */
    static const int named[] = {CQ_KEY_UP,   CQ_KEY_DOWN, CQ_KEY_RIGHT,
                                CQ_KEY_LEFT, CQ_KEY_HOME, CQ_KEY_END};
    const char *found = memchr(letters, letter, sizeof letters - 1);
    return found ? named[(found - letters) % 6] : 0;
}

static int key_of_number(int number)
{
    static const int editing[] = {0,          CQ_KEY_HOME,    CQ_KEY_INSERT,    CQ_KEY_DELETE,
                                  CQ_KEY_END, CQ_KEY_PAGE_UP, CQ_KEY_PAGE_DOWN, CQ_KEY_HOME,
                                  CQ_KEY_END};
    static const int function[] = {11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24};
    if (number < (int)(sizeof editing / sizeof *editing))
        return editing[number];
    for (int i = 0; i < (int)(sizeof function / sizeof *function); i++)
        if (function[i] == number)
            return CQ_KEY_F1 + i;
    return 0;
}

static bool read_parameters(const char *text, size_t length, parameters *read)
{
    *read = (parameters){.count = length > 0};
    for (size_t i = 0; i < length; i++) {
        int *value = &read->values[read->count - 1];
        if (text[i] == ';' && read->count < MOST_NUMBERS)
            read->count++;
        else if (text[i] >= '0' && text[i] <= '9' && *value <= LARGEST_NUMBER)
            *value = *value * 10 + (text[i] - '0');
        else
            return false;
    }
    return true;
}

/* Whether the sequence that `last` ends is an answer, the mouse or a paste. Alt never leads one. */
static bool is_report(const key_decoder *keys, unsigned char last)
{
    return last == 'n' || last == 'M' || last == 'm' ||
           (keys->length == 3 && memcmp(keys->bytes, "200", 3) == 0);
}

static keys_result end_csi(key_decoder *keys, unsigned char last, term_event *event)
{
    enum { SHIFT = 1, CTRL = 4 };
    if (keys->after_escape && is_report(keys, last))
        return give_escape_first(keys, event);
    size_t length = keys->length;
    enter(keys, KEYS_GROUND);
    if (length == 0 && (last == '[' || last == 'M') && !keys->pasting)
        return enter(keys, last == '[' ? KEYS_LINUX_FUNCTION : KEYS_OLD_MOUSE);
    size_t mark = length > 0 && keys->bytes[0] == '<';
    parameters read;
    if (length > sizeof keys->bytes || !read_parameters(keys->bytes + mark, length - mark, &read))
        return KEYS_NOTHING;
    const int *values = read.values;
    if (mark && read.count == 3 && (last == 'M' || last == 'm'))
        return give_mouse(keys, values[0], values[1], values[2], last == 'm', event);
    bool modified = read.count == 2 && !((values[1] - 1) & ~(SHIFT | CTRL));
    if (mark || (read.count > 1 && !modified))
        return KEYS_NOTHING;
    if (last == 'n')
        return KEYS_ANSWER;
    if (last == '$' || last == '^' || last == '@') /* rxvt's ~ with Shift, Ctrl or both */
        return give_key(keys, key_of_number(values[0]), event);
    if (last != '~')
        return give_key(keys, values[0] <= 1 ? key_of_letter(last) : 0, event);
    if (values[0] == PASTE_ENDS)
        return end_paste(keys, event);
    keys->pasting |= values[0] == PASTE_BEGINS;
    return give_key(keys, key_of_number(values[0]), event);
}

static keys_result end_ss3(key_decoder *keys, unsigned char last, term_event *event)
{
    enter(keys, KEYS_GROUND);
    if (last >= 'P' && last <= 'S')
        return give_key(keys, CQ_KEY_F1 + (last - 'P'), event);
    return give_key(keys, last == 'M' ? CQ_KEY_ENTER : key_of_letter(last), event);
}

static keys_result feed_ground(key_decoder *keys, unsigned char byte, term_event *event)
{
    enter(keys, KEYS_GROUND);
    keys->after_escape = false;
    if (byte == ESC)
        return enter(keys, KEYS_ESCAPE);
    if (byte == 0x9B) /* CSI in one byte */
        return enter(keys, KEYS_CSI);
    if (byte >= 0xC2) {
        keys->state = KEYS_UTF8;
        keep_byte(keys, byte);
    }
    if (byte >= 0x80)
        return KEYS_NOTHING;
    return give_key(keys,
                    byte == '\r'  ? CQ_KEY_ENTER
                    : byte == DEL ? CQ_KEY_BACKSPACE
                                  : byte,
                    event);
}

static keys_result feed_utf8(key_decoder *keys, unsigned char byte, term_event *event)
{
    if ((byte & 0xC0) != 0x80)
        return feed_ground(keys, byte, event);
    keep_byte(keys, byte);
    unsigned char lead = (unsigned char)keys->bytes[0];
    size_t wanted = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (keys->length < wanted)
        return KEYS_NOTHING;
    int key;
    bool valid = cq_text_decode(keys->bytes, wanted, &key) == wanted;
    enter(keys, valid && key == 0x9B ? KEYS_CSI : KEYS_GROUND);
    return give_key(keys, valid && key >= 0xA0 ? key : 0, event);
}

static keys_result feed_escape(key_decoder *keys, unsigned char byte, term_event *event)
{
    if (keys->after_escape && byte != '[' && byte != 'O')
        return give_escape_first(keys, event);
    if (byte == ESC) {
        keys->after_escape = !keys->pasting;
        return enter(keys, KEYS_ESCAPE);
    }
    if (byte == CTRL_C)
        return feed_ground(keys, byte, event);
    if (byte >= 0xC2) { /* Alt with a letter of several bytes */
        feed_ground(keys, byte, event);
        keys->after_escape = !keys->pasting;
        return KEYS_NOTHING;
    }
    if (byte == '[' || byte == 'O')
        return enter(keys, byte == '[' ? KEYS_CSI : KEYS_SS3);
    if (byte == ']' || byte == 'P' || byte == '_' || byte == '^' || byte == 'X')
        return enter(keys, KEYS_STRING);
    return enter(keys, byte >= ' ' && byte < '0' ? KEYS_INTERMEDIATE : KEYS_GROUND);
}

/* rxvt ends a key's number with a $, which in any other sequence is not the last byte. */
static bool ends_rxvt_key(const key_decoder *keys, unsigned char byte)
{
    parameters read;
    return byte == '$' && keys->length <= 2 && read_parameters(keys->bytes, keys->length, &read) &&
           read.count == 1;
}

static keys_result feed_sequence(key_decoder *keys, unsigned char byte, term_event *event)
{
    if (byte < ' ')
        return feed_ground(keys, byte, event);
    if (keys->state == KEYS_INTERMEDIATE)
        return enter(keys, byte < '0' ? KEYS_INTERMEDIATE : KEYS_GROUND);
    if (keys->state == KEYS_LINUX_FUNCTION) {
        enter(keys, KEYS_GROUND);
        return give_key(keys, byte >= 'A' && byte <= 'E' ? CQ_KEY_F1 + (byte - 'A') : 0, event);
    }
    if (byte >= '@' || ends_rxvt_key(keys, byte))
        return keys->state == KEYS_CSI ? end_csi(keys, byte, event) : end_ss3(keys, byte, event);
    keep_byte(keys, byte);
    return KEYS_NOTHING;
}

/* X10's three bytes, from terminals that lack the decimal form. */
static keys_result feed_old_mouse(key_decoder *keys, unsigned char byte, term_event *event)
{
    keep_byte(keys, byte);
    if (keys->length < 3)
        return KEYS_NOTHING;
    const unsigned char *bytes = (const unsigned char *)keys->bytes;
    enter(keys, KEYS_GROUND);
    return give_mouse(keys, bytes[0] - ' ', bytes[1] - ' ', bytes[2] - ' ', false, event);
}

keys_result keys_feed(key_decoder *keys, unsigned char byte, term_event *event)
{
    switch (keys->state) {
    case KEYS_GROUND:
        return feed_ground(keys, byte, event);
    case KEYS_UTF8:
        return feed_utf8(keys, byte, event);
    case KEYS_ESCAPE:
        return feed_escape(keys, byte, event);
    case KEYS_OLD_MOUSE:
        return feed_old_mouse(keys, byte, event);
    case KEYS_STRING:
        if (byte == ESC || byte == BEL)
            enter(keys, byte == ESC ? KEYS_STRING_ESCAPE : KEYS_GROUND);
        return KEYS_NOTHING;
    case KEYS_STRING_ESCAPE:
        return byte < ' ' ? feed_ground(keys, byte, event) : feed_escape(keys, byte, event);
    default:
        return feed_sequence(keys, byte, event);
    }
}

double keys_timeout(const key_decoder *keys)
{
    if (keys->pasting)
        return 2;
    if (keys->state == KEYS_GROUND)
        return INFINITY;
    return keys->state == KEYS_ESCAPE ? 0.04 : 0.5;
}

bool keys_expire(key_decoder *keys, term_event *event)
{
    bool was_escape = keys->state == KEYS_ESCAPE;
    enter(keys, was_escape && keys->after_escape ? KEYS_ESCAPE : KEYS_GROUND);
    keys->after_escape = false;
    if (keys->pasting)
        return end_paste(keys, event) == KEYS_EVENT;
    return give_key(keys, was_escape ? CQ_KEY_ESCAPE : 0, event) == KEYS_EVENT;
}
