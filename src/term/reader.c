/* Input from the terminal, read a block at a time and handed out an event at a time. */
#include "reader.h"

#include <errno.h>
#include <unistd.h>

void reader_read(term_reader *reader, double now)
{
    ssize_t got = read(STDIN_FILENO, reader->bytes, sizeof reader->bytes);
    reader->closed |= got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
    reader->used = 0;
    reader->length = got > 0 ? (size_t)got : 0;
    reader->read_at = now;
}

bool reader_next(term_reader *reader, flow *link, term_event *event)
{
    while (reader->used < reader->length) {
        keys_result result = keys_feed(&reader->keys, reader->bytes[reader->used], event);
        reader->used += result != KEYS_EVENT_BEFORE;
        if (result == KEYS_ANSWER)
            flow_answer(link, reader->read_at);
        else if (result != KEYS_NOTHING)
            return true;
    }
    return false;
}

double reader_expires_at(const term_reader *reader)
{
    return reader->read_at + keys_timeout(&reader->keys);
}

bool reader_expire(term_reader *reader, double now, term_event *event)
{
    return now >= reader_expires_at(reader) && keys_expire(&reader->keys, event);
}
