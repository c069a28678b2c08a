/* Names a task in a way that outlasts edits of timing and wording. */
#include "address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Starts the address of a task in any tree but the scene's own. */
static const char beside[] = "beside/";

enum { KIND_SIZE = 48 };

cq_info task_info(cq_queue *queue, cq_id task)
{
    cq_info info = {.size = sizeof info};
    return task.bits && cq_inspect(queue, task, &info) ? info : (cq_info){0};
}

void task_label(cq_queue *queue, cq_id task, char *text, size_t size)
{
    cq_info info = task_info(queue, task);
    cq_description description = {0};
    cq_describe(queue, task, &description);
    const char *detail = description.text;
    (void)snprintf(text, size, "%.60s%s%.120s%s%s%s%s", info.kind ? info.kind : "",
                   info.name ? " \"" : "", info.name ? info.name : "", info.name ? "\"" : "",
                   *detail ? " (" : "", detail, *detail ? ")" : "");
    for (char *line_end = text; (line_end = strchr(line_end, '\n'));)
        *line_end = ' ';
}

/* By name and not by trait: the take format says so, and recorded addresses must keep working. */
static bool makes_no_part(const char *kind)
{
    return strcmp(kind, "seq") == 0 || strcmp(kind, "par") == 0 || strcmp(kind, "race") == 0;
}

/* A custom kind may have any name, and an address is one lower-case word. */
static const char *plain_kind(const char *kind, char plain[KIND_SIZE])
{
    size_t length = 0;
    for (; kind && kind[length] && length < KIND_SIZE - 1; length++) {
        int letter = kind[length] >= 'A' && kind[length] <= 'Z' ? kind[length] + 32 : kind[length];
        bool kept = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        plain[length] = (char)(kept ? letter : '-');
    }
    plain[length] = '\0';
    return plain;
}

/* The tasks that one part of an address counts among. */
typedef struct {
    cq_queue *queue;
    cq_id scene, top; /* `top` is zero for the first part */
    bool beside;
} scope;

/* Stops at `task`, or at the one with that `*number`, whichever is given. With neither, it sets
 * `*number` to how many there are. */
static cq_id count_in(const scope *in, const char *kind, cq_id task, long *number)
{
    bool in_scene = !in->top.bits && !in->beside;
    cq_id top = in_scene ? in->scene : in->top;
    long count = 0;
    for (cq_id at = in_scene ? top : cq_first_child(in->queue, top); at.bits;) {
        char plain[KIND_SIZE];
        plain_kind(task_info(in->queue, at).kind, plain);
        bool counts = in_scene || at.bits != in->scene.bits;
        if (counts && strcmp(plain, kind) == 0 && (++count == *number || at.bits == task.bits)) {
            *number = count;
            return at;
        }
        at = cq_walk_next(in->queue, top, at, counts && makes_no_part(plain));
    }
    *number = task.bits ? 0 : count;
    return (cq_id){0};
}

static bool prepend(char address[ADDRESS_SIZE], const char *part)
{
    size_t length = strlen(part);
    size_t rest = strlen(address) + 1;
    if (length + rest > ADDRESS_SIZE)
        return false;
    memmove(address + length, address, rest);
    for (size_t i = 0; i < length; i++)
        address[i] = part[i];
    return true;
}

/* The nearest ancestor that makes a part. Without one, `beside` tells which tree the task is in. */
static scope scope_of(cq_queue *queue, cq_id scene, cq_id task)
{
    for (;;) {
        cq_id parent = task_info(queue, task).parent;
        char plain[KIND_SIZE];
        if (!parent.bits || !makes_no_part(plain_kind(task_info(queue, parent).kind, plain)))
            return (scope){queue, scene, parent, !parent.bits && task.bits != scene.bits};
        task = parent;
    }
}

int64_t address_write(cq_queue *queue, cq_id scene, cq_id task, char address[ADDRESS_SIZE])
{
    int64_t among = 0;
    address[0] = '\0';
    while (task.bits) {
        scope in = scope_of(queue, scene, task);
        char kind[KIND_SIZE], part[KIND_SIZE + 48];
        long number = 0, count = 0;
        count_in(&in, plain_kind(task_info(queue, task).kind, kind), task, &number);
        count_in(&in, kind, (cq_id){0}, &count);
        among += count;
        (void)snprintf(part, sizeof part, "%s%s:%ld%s", in.beside ? beside : "", kind, number,
                       address[0] ? "/" : "");
        if (number == 0 || !prepend(address, part)) {
            address[0] = '\0';
            return 0;
        }
        task = in.top;
    }
    return among;
}

cq_id address_find(cq_queue *queue, cq_id scene, const char *address)
{
    scope in = {queue, scene, {0}, strncmp(address, beside, strlen(beside)) == 0};
    address += in.beside ? strlen(beside) : 0;
    for (;;) {
        char kind[KIND_SIZE] = {0};
        size_t length = strcspn(address, ":");
        if (length >= sizeof kind || !address[length])
            return (cq_id){0};
        memcpy(kind, address, length);
        char *end;
        long number = strtol(address + length + 1, &end, 10);
        in.top = count_in(&in, kind, (cq_id){0}, &number);
        if (!in.top.bits || *end != '/')
            return in.top;
        address = end + 1;
    }
}

bool address_is_unique(cq_queue *queue, cq_id scene, cq_id task)
{
    while (task.bits && task.bits != scene.bits) {
        task = task_info(queue, task).parent;
        if (task_info(queue, task).traits & CQ_TRAIT_LOOP)
            return false;
    }
    return task.bits != 0;
}
