/* The host's end of the remote protocol: whatever a viewer sends, the host runs on after it. */
#include "fuzz.h"

#include <cueline/remote.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { BYTES_A_FRAME = 32, MOST_BYTES = 8192 };

static char folder[] = "/tmp/cueline-fuzz-XXXXXX";
static struct sockaddr_un address;

static void remove_folder(void)
{
    rmdir(folder);
}

static void choose_address(void)
{
    REQUIRE(mkdtemp(folder));
    atexit(remove_folder);
    address.sun_family = AF_UNIX;
    snprintf(address.sun_path, sizeof address.sun_path, "%s/host", folder);
}

static void run_frame(cq_queue *queue, cq_remote *remote)
{
    cq_remote_poll(remote);
    cq_update(queue, 0.1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!address.sun_family)
        choose_address();
    float x = 0;
    cq_queue *queue = cq_queue_new();
    cq_remote *remote = cq_remote_open(queue, address.sun_path);
    cq_remote_allow_control(remote, true);
    cq_add(queue, cq_forever(cq_seq(cq_named("walk", cq_tween(&x, 1, 0.2)),
                                    cq_race(cq_key('a'), cq_delay(0.1)))));

    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    REQUIRE(connect(fd, (struct sockaddr *)&address, sizeof address) == 0);
    run_frame(queue, remote);
    for (size_t at = 0; at < size && at < MOST_BYTES; at += BYTES_A_FRAME) {
        send(fd, data + at, size - at < BYTES_A_FRAME ? size - at : BYTES_A_FRAME, MSG_NOSIGNAL);
        run_frame(queue, remote);
    }
    close(fd);
    run_frame(queue, remote);

    double before = cq_now(queue);
    run_frame(queue, remote);
    REQUIRE(cq_now(queue) > before);
    cq_remote_close(remote);
    cq_queue_free(queue);
    return 0;
}
