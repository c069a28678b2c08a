/* A program that uses all five installed libraries, and prints a scene's screen after 3 s. */
#include <cueline/curses.h>
#include <cueline/remote.h>
#include <cueline/script.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 80, ROWS = 24 };

cq_task *intro(cq_stage *stage);

int main(int argc, char **argv)
{
    static cq_cell cells[ROWS * COLUMNS];
    (void)argv;
    cq_stage *stage = cq_stage_new(COLUMNS, ROWS);
    cq_queue *queue = cq_stage_queue(stage);
    cq_remote *remote = cq_remote_open(queue, "host.socket");
    cq_add(queue, intro(stage));
    static const char yarn[] = "title: Start\n---\n<<set $sum = 2 + 3>>\n===\n";
    cq_stage_add_file(stage, "sum.yarn", yarn, strlen(yarn));
    cq_run(queue, cq_script_run(cq_script_load(stage, "sum.yarn"), NULL));
    cq_remote_poll(remote);
    cq_update(queue, 3);
    if (argc > 1) /* never so: it only has to link */
        cq_curses_draw(stage, stdscr);
    cq_stage_draw(stage, cells, COLUMNS, ROWS);

    int drawn = 0;
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        drawn += strcmp(cells[i].text, " ") != 0;
        printf("%s%s", cells[i].text, i % COLUMNS == COLUMNS - 1 ? "\n" : "");
    }
    bool worked = drawn && remote && !cq_error(queue) && strcmp(cq_get(stage, "sum"), "5") == 0;
    cq_remote_close(remote);
    cq_stage_free(stage);
    return worked ? 0 : 1;
}
