/* What cueline-remote adds to a host's frame: with no viewer, a stalled one, and one watching. */
#include "median.h"
#include "workloads.h"

#include <cueline/remote.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { MOVERS = 100, FRAMES = 600, ROUNDS = 21 };

typedef enum { NO_REMOTE, NO_VIEWER, STALLED_VIEWER, WATCHING_VIEWER } company;

static struct sockaddr_un address = {.sun_family = AF_UNIX};

static void say(int fd, const char *text)
{
    if (send(fd, text, strlen(text), 0) < 0)
        exit(EXIT_FAILURE);
}

static int connect_viewer(void)
{
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (connect(fd, (struct sockaddr *)&address, sizeof address) != 0)
        exit(EXIT_FAILURE);
    say(fd, "cueline\t1\nsample\n");
    return fd;
}

/* As cueline attach does: it reads everything, and asks for thirty samples a second. */
static void watch(int fd, int frame)
{
    static char bytes[1 << 16];
    while (recv(fd, bytes, sizeof bytes, 0) > 0)
        continue;
    if (frame % 2)
        say(fd, "sample\n");
}

/* Of the host's own calls, in nanoseconds: the median of the rounds' means. */
static double frame_cost(company with)
{
    static float places[MOVERS];
    cq_queue *queue = cq_queue_new();
    for (int i = 0; i < MOVERS; i++)
        cq_run(queue, cq_forever(cq_seq(cq_tween(&places[i], 9, 0.5 + i * 0.01),
                                        cq_tween(&places[i], 0, 0.5))));
    cq_remote *remote = with == NO_REMOTE ? NULL : cq_remote_open(queue, address.sun_path);
    int fd = with >= STALLED_VIEWER ? connect_viewer() : -1;

    double costs[ROUNDS] = {0};
    for (int frame = 0; frame < FRAMES * ROUNDS; frame++) {
        double began = cpu_nanoseconds();
        cq_remote_poll(remote);
        cq_update(queue, 1.0 / 60);
        costs[frame / FRAMES] += (cpu_nanoseconds() - began) / FRAMES;
        if (with == WATCHING_VIEWER)
            watch(fd, frame);
    }
    if (fd >= 0)
        close(fd);
    cq_remote_close(remote);
    cq_queue_free(queue);
    return median_of(costs, ROUNDS);
}

int main(void)
{
    static const char *const names[] = {[NO_VIEWER] = "no viewer",
                                        [STALLED_VIEWER] = "a stalled viewer",
                                        [WATCHING_VIEWER] = "an attached viewer"};
    char folder[] = "/tmp/cueline-bench-XXXXXX";
    if (!mkdtemp(folder))
        return EXIT_FAILURE;
    snprintf(address.sun_path, sizeof address.sun_path, "%s/host", folder);

    double alone = frame_cost(NO_REMOTE);
    for (company with = NO_VIEWER; with <= WATCHING_VIEWER; with++)
        printf("host with %d looping movers: a frame's cost of %s\t%.1f\tus\t\n", MOVERS,
               names[with], (frame_cost(with) - alone) / 1e3);
    return rmdir(folder);
}
