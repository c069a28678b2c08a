/* In the child: messages to the parent, gathered so that few system calls carry them. */
#include "outbox.h"

#include "guard.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

static struct {
    int socket;
    const probe *probes;
    volatile sig_atomic_t in_use;
    size_t length;
    char bytes[1 << 16];
} outbox;

static void close_socket(void)
{
    close(outbox.socket);
}

/* The parent learns of this process's death by the socket closing, so no fork may keep it open. */
void outbox_open(int socket, const probe *probes)
{
    outbox.socket = socket;
    outbox.probes = probes;
    pthread_atfork(NULL, NULL, close_socket);
}

static void write_whole(const void *bytes, size_t size)
{
    if (!send_whole(outbox.socket, bytes, size))
        guard_die(FAULT_CLOSED, 0);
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
        write_whole(&header, sizeof header);
        write_whole(bytes, size);
    } else {
        memcpy(outbox.bytes + outbox.length, &header, sizeof header);
        memcpy(outbox.bytes + outbox.length + sizeof header, bytes, size);
        outbox.length += total;
    }
    outbox.in_use = false;
}

void outbox_sample_probes(void)
{
    for (int i = 0; i < MOST_PROBES; i++)
        if (outbox.probes[i].sample)
            outbox.probes[i].sample(&outbox.probes[i]);
}

void outbox_flush_probes(void)
{
    for (int i = 0; i < MOST_PROBES; i++)
        if (outbox.probes[i].flush)
            outbox.probes[i].flush(&outbox.probes[i]);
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

void probe_emit(const probe *self, const void *bytes, size_t size)
{
    outbox_send(MESSAGE_PROBE, (int)(self - outbox.probes), bytes, size);
}
