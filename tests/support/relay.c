/* relay BYTES_A_SECOND DELAY PID_FILE PROGRAM...: a slow link to a program's input and output.
 * The delay is each way. Its buffers are deep, like a real link's, so nothing pushes back.
 * PID_FILE.longest-queue holds the most bytes that have been on their way at once. */
#include <math.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { PACKET_BYTES = 256, MOST_PACKETS = 1 << 15 };

typedef struct {
    double due;
    ssize_t size; /* 0 marks the end */
    char bytes[PACKET_BYTES];
} packet;

typedef struct {
    int from, to;
    double free_at;
    size_t first, end;
    ssize_t queued_bytes;
    packet packets[MOST_PACKETS];
} lane;

static double rate, delay;
static FILE *queue_file;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void note_queue(ssize_t bytes)
{
    static ssize_t longest;
    if (bytes <= longest)
        return;
    longest = bytes;
    rewind(queue_file);
    fprintf(queue_file, "%zd\n", longest);
    fflush(queue_file);
}

static void take_packet(lane *way)
{
    packet *next = &way->packets[way->end++ % MOST_PACKETS];
    next->size = read(way->from, next->bytes, PACKET_BYTES);
    if (next->size <= 0)
        way->from = -1;
    way->free_at = fmax(way->free_at, seconds_now()) + (double)next->size / rate;
    next->due = way->free_at + delay;
    note_queue(way->queued_bytes += next->size);
}

/* Returns the seconds until the next packet is due. */
static double deliver(lane *way)
{
    for (; way->first < way->end; way->first++) {
        const packet *next = &way->packets[way->first % MOST_PACKETS];
        double left = next->due - seconds_now();
        if (left > 0)
            return left;
        if (next->size <= 0 || write(way->to, next->bytes, (size_t)next->size) != next->size)
            exit(EXIT_SUCCESS);
        way->queued_bytes -= next->size;
    }
    return 60;
}

static int start(char **words)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        exit(EXIT_FAILURE);
    if (fork() == 0) {
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        execv(words[0], words);
        perror(words[0]);
        _exit(127);
    }
    close(ends[1]);
    return ends[0];
}

int main(int argc, char **argv)
{
    static lane lanes[2];
    FILE *pid_file = argc > 4 ? fopen(argv[3], "w") : NULL;
    if (!pid_file)
        return EXIT_FAILURE;
    fprintf(pid_file, "%d\n", (int)getpid());
    fclose(pid_file);
    char path[4096];
    snprintf(path, sizeof path, "%s.longest-queue", argv[3]);
    queue_file = fopen(path, "we");
    if (!queue_file)
        return EXIT_FAILURE;
    rate = strtod(argv[1], NULL);
    delay = strtod(argv[2], NULL);
    lanes[0].to = lanes[1].from = start(argv + 4);
    lanes[0].from = STDIN_FILENO;
    lanes[1].to = STDOUT_FILENO;
    for (;;) {
        double seconds = fmin(deliver(&lanes[0]), deliver(&lanes[1]));
        struct pollfd fds[2];
        for (int i = 0; i < 2; i++) {
            bool room = lanes[i].end - lanes[i].first < MOST_PACKETS;
            fds[i] = (struct pollfd){.fd = room ? lanes[i].from : -1, .events = POLLIN};
        }
        poll(fds, 2, (int)ceil(seconds * 1000));
        for (int i = 0; i < 2; i++)
            if (fds[i].revents)
                take_packet(&lanes[i]);
    }
}
