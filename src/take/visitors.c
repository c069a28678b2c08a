/* The folders of a server's visitors. A folder's name is a number, and a file in it holds the whole
 * key, so nothing that a visitor sends is part of a path, and no two keys can share a folder. */
#include "visitors.h"

#include "store.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { LOGIN_BYTES = 16 << 10 };

/* sshd's file has a line for each way in which the visitor proved who they are. */
static bool read_key(const char *login, buffer *key)
{
    static const char method[] = "publickey ";
    buffer text = {0};
    if (login && buffer_read_file(&text, login, LOGIN_BYTES))
        for (char *rest = text.bytes, *line; !key->length && (line = strsep(&rest, "\n"));)
            if (strncmp(line, method, strlen(method)) == 0)
                buffer_print(key, "%s\n", line + strlen(method));
    buffer_release(&text);
    return key->length > 0 && !key->failed;
}

/* The number of the key's folder, or 0. Sets `*vacant` to the first that has no folder. */
static int find_number(const char *parent, const buffer *key, int *vacant)
{
    buffer path = {0}, text = {0};
    int found = 0;
    for (int number = 1; number <= MOST_VISITORS && !found; number++) {
        buffer_clear(&path);
        buffer_clear(&text);
        buffer_print(&path, "%s/%d", parent, number);
        if (!*vacant && access(buffer_text(&path), F_OK) != 0 && errno == ENOENT)
            *vacant = number;
        buffer_print(&path, "/key");
        if (buffer_read_file(&text, buffer_text(&path), LOGIN_BYTES) &&
            strcmp(buffer_text(&text), buffer_text(key)) == 0)
            found = number;
    }
    buffer_release(&path);
    buffer_release(&text);
    return found;
}

static bool find_or_make(const char *parent, const buffer *key, buffer *folder, buffer *why_not)
{
    int vacant = 0, number = find_number(parent, key, &vacant);
    if (!number && !vacant)
        return buffer_fail(why_not, "This server is full, so your place will not be kept");
    buffer path = {0};
    buffer_print(folder, "%s/%d", parent, number ? number : vacant);
    buffer_print(&path, "%s/key", buffer_text(folder));
    bool good = !folder->failed && (number || store_replace(buffer_text(&path), key));
    if (!good)
        rmdir(buffer_text(folder));
    buffer_release(&path);
    return good;
}

bool visitor_find_folder(const char *parent, const char *login, buffer *folder, buffer *why_not)
{
    buffer key = {0};
    bool has_key =
        read_key(login, &key) ||
        buffer_fail(why_not, "You came without an SSH key, so your place will not be kept");

    /* The lock keeps two first visits from taking the same number. */
    int lock = has_key ? open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    bool found =
        lock >= 0 && flock(lock, LOCK_EX) == 0 && find_or_make(parent, &key, folder, why_not);
    if (!found && why_not->length == 0)
        buffer_print(why_not, "This server cannot keep your place: %s", strerror(errno));
    if (lock >= 0)
        close(lock);
    buffer_release(&key);
    return found;
}
