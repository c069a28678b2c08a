/* In the child: messages to the parent, gathered so that few system calls carry them. */
#include "outbox.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static struct {
    int socket;
    const tap *taps;
    volatile sig_atomic_t in_use;
    size_t length;
    char bytes[1 << 16];
} outbox;

void outbox_open(int socket, const tap *taps)
{
    outbox.socket = socket;
    outbox.taps = taps;
}

static void write_whole(const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t sent = send(outbox.socket, bytes, size, MSG_NOSIGNAL);
        if (sent < 0 && errno == EINTR)
            continue;
        if (sent < 0)
            _exit(1);
        bytes += sent;
        size -= (size_t)sent;
    }
}

static void write_gathered(void)
{
    write_whole(outbox.bytes, outbox.length);
    outbox.length = 0;
}

void outbox_send(int type, int index, const void *bytes, size_t size)
{
    message_header header = {(uint16_t)type, (uint16_t)index, (uint32_t)size};
    size_t total = sizeof header + size;
    outbox.in_use = true;
    if (total > sizeof outbox.bytes - outbox.length)
        write_gathered();
    if (total > sizeof outbox.bytes) {
        write_whole((const char *)&header, sizeof header);
        write_whole(bytes, size);
    } else {
        memcpy(outbox.bytes + outbox.length, &header, sizeof header);
        memcpy(outbox.bytes + outbox.length + sizeof header, bytes, size);
        outbox.length += total;
    }
    outbox.in_use = false;
}

void outbox_flush_taps(void)
{
    for (int i = 0; i < MOST_TAPS; i++)
        if (outbox.taps[i].flush)
            outbox.taps[i].flush(&outbox.taps[i]);
}

void outbox_flush(void)
{
    outbox.in_use = true;
    write_gathered();
    outbox.in_use = false;
}

bool outbox_in_use(void)
{
    return outbox.in_use;
}

void tap_emit(const tap *self, const void *bytes, size_t size)
{
    outbox_send(MESSAGE_TAP, (int)(self - outbox.taps), bytes, size);
}
