/* Bytes from a terminal: every event is well formed, and no byte is fed more than twice. */
#include "../../src/term/keys.h"
#include "fuzz.h"

#include <cueline/cueline.h>
#include <string.h>

static void check_paste(const char *text)
{
    REQUIRE(*text && strlen(text) <= TERM_LONGEST_PASTE);
    for (; *text; text++)
        REQUIRE((unsigned char)*text >= ' ');
}

static void check(const term_event *event)
{
    if (event->type == TERM_MOUSE)
        REQUIRE(event->x >= 0 && event->y >= 0);
    else if (event->type == TERM_PASTED)
        check_paste(event->text);
    else
        REQUIRE(event->key > 0 && event->key < CQ_KEY_F1 + 12);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    key_decoder keys = {0};
    term_event event;
    for (size_t i = 0; i < size; i++) {
        keys_result result = keys_feed(&keys, data[i], &event);
        if (result == KEYS_EVENT_BEFORE) {
            check(&event);
            result = keys_feed(&keys, data[i], &event);
        }
        REQUIRE(result != KEYS_EVENT_BEFORE);
        if (result == KEYS_EVENT)
            check(&event);
    }
    if (keys_expire(&keys, &event))
        check(&event);
    return 0;
}
