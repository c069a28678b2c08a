/* The socket's file and descriptors. */
#include "host.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(the_socket_is_private_whatever_the_umask)
{
    umask(0);
    host_open(false);
    struct stat file;
    ck_assert_int_eq(stat(SOCKET, &file), 0);
    ck_assert(S_ISSOCK(file.st_mode));
    ck_assert_uint_eq(file.st_mode & 07777, 0600);
}
END_TEST

static int count_sockets(bool inherited)
{
    int count = 0;
    for (int fd = 0; fd < 256; fd++) {
        struct stat file;
        count += fstat(fd, &file) == 0 && S_ISSOCK(file.st_mode) &&
                 !(fcntl(fd, F_GETFD) & FD_CLOEXEC) == inherited;
    }
    return count;
}

TEST(no_descriptor_outlives_an_exec_or_the_close)
{
    int inherited = count_sockets(true), others = count_sockets(false);
    host *game = host_open(false);
    int viewer = viewer_connect(game);
    ck_assert_int_eq(count_sockets(true), inherited);
    ck_assert_int_eq(count_sockets(false), others + 3);
    cq_remote_close(game->remote);
    game->remote = NULL;
    ck_assert(viewer_is_dismissed(viewer));
    ck_assert_int_eq(count_sockets(false), others + 1);
    ck_assert(!file_exists(SOCKET));
}
END_TEST

TEST(a_dead_socket_is_replaced)
{
    host *game = host_open(false);
    close(socket_at("dead.sock"));
    cq_remote *second = cq_remote_open(game->queue, "dead.sock");
    ck_assert(second);
    close(socket_to("dead.sock"));
    cq_remote_close(second);
}
END_TEST

TEST(a_live_socket_a_file_and_a_link_are_left_alone)
{
    host *game = host_open(false);
    write_file("notes", "precious");
    close(socket_at("dead.sock"));
    ck_assert_int_eq(symlink("dead.sock", "link"), 0);
    const char *taken[] = {SOCKET, "notes", "link", "."};
    for (size_t i = 0; i < COUNT(taken); i++) {
        bool refused = !cq_remote_open(game->queue, taken[i]) && errno == EADDRINUSE;
        ck_assert_msg(refused && file_exists(taken[i]), "%s", taken[i]);
    }
    ck_assert_str_eq(read_file("notes"), "precious");
    assert_contains(viewer_hear(viewer_connect(game)), "cueline\t1\n");
}
END_TEST

TEST(closing_leaves_a_file_that_has_taken_the_path)
{
    host *game = host_open(false);
    write_file("other", "precious");
    ck_assert_int_eq(rename("other", SOCKET), 0);
    cq_remote_close(game->remote);
    game->remote = NULL;
    ck_assert_str_eq(read_file(SOCKET), "precious");
}
END_TEST

static int open_error(cq_queue *queue, const char *path)
{
    return cq_remote_open(queue, path) ? 0 : errno;
}

TEST(a_bad_path_sets_errno_and_null_is_harmless)
{
    host *game = host_open(false);
    ck_assert_int_eq(open_error(game->queue, format_text("%0200d", 0)), ENAMETOOLONG);
    ck_assert_int_eq(open_error(game->queue, "no/such/folder"), ENOENT);
    ck_assert_int_eq(open_error(game->queue, ""), ENOENT);
    ck_assert_int_eq(open_error(game->queue, NULL), EINVAL);
    ck_assert_int_eq(open_error(NULL, "x"), EINVAL);
    cq_remote_allow_control(NULL, true);
    cq_remote_poll(NULL);
    ck_assert_int_eq(cq_remote_fd(NULL), -1);
    ck_assert(!cq_remote_paused(NULL));
    cq_remote_close(NULL);
}
END_TEST
