/* A turn-based game for the tests: it sleeps until a key comes, and each key is one second.
 * Its loop is the one in docs/remote.md. */
#include <cueline/inspect.h>
#include <cueline/remote.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

static void announce(cq_queue *queue, void *text)
{
    (void)queue;
    puts(text);
}

int main(void)
{
    int turns = 0;
    cq_queue *queue = cq_queue_new();
    cq_watch(queue, "turns", &turns);
    cq_run(queue, cq_seq(cq_named("fuse", cq_delay(3)), cq_call(announce, "Boom."),
                         cq_named("smoke", cq_delay(50)), cq_call(announce, "The air clears.")));
    cq_remote *remote = cq_remote_open(queue, "turns.sock");
    cq_remote_allow_control(remote, true);
    puts("Enter takes a turn.");

    for (char key = 0; key != 'q';) {
        cq_update(queue, 0); /* starts what is due, such as the task after a skipped one */
        struct pollfd ready[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                                 {.fd = cq_remote_fd(remote), .events = POLLIN}};
        poll(ready, 2, -1);
        cq_remote_poll(remote);
        if (!ready[0].revents)
            continue;
        if (read(STDIN_FILENO, &key, 1) != 1)
            break;
        if (cq_remote_paused(remote)) {
            puts("Paused.");
        } else {
            turns++;
            cq_update(queue, 1);
        }
    }
    cq_remote_close(remote);
    cq_queue_free(queue);
    return 0;
}
