/* cueline shot: a scene's screen as text. */
#include "../grid/sgr.h"
#include "../take/save.h"
#include "headless.h"
#include "write.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void print_row(const cq_grid *screen, int y, bool colored)
{
    const cq_cell *row = cq_grid_at(screen, 0, y);
    int end = screen->columns;
    while (end > 0 && strcmp(row[end - 1].text, " ") == 0 &&
           !(colored && (row[end - 1].bg || row[end - 1].style)))
        end--;
    char change[CQ_SGR_SIZE];
    cq_pen pen = {0};
    for (int x = 0; x < end; x++) {
        cq_pen next = colored ? cq_cell_pen(&row[x]) : pen;
        printf("%s%s", cq_sgr_change(pen, next, change), row[x].text);
        pen = next;
    }
    puts(cq_sgr_change(pen, (cq_pen){0}, change));
}

/* Only an earlier save is replaced. */
static bool must_not_overwrite(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return false;
    buffer bytes = {0};
    bool is_save = buffer_read_file(&bytes, path, TAKE_BYTES) && save_is_in(buffer_text(&bytes));
    buffer_release(&bytes);
    return !is_save;
}

static int write_save(session *scene, const char *path)
{
    buffer text = {0}, error = {0};
    if (must_not_overwrite(path))
        buffer_print(&error, "%s: will not write over a file that is not a save", path);
    else if (!playback_write_save(scene->play, &text))
        buffer_print(&error, "%s: %s", path, buffer_text(&text));
    else
        write_whole_file(path, &text, &error);
    int status = buffer_text_or_null(&error) ? complain_lines(STATUS_FAILED, buffer_text(&error))
                                             : STATUS_OK;
    buffer_release(&text);
    buffer_release(&error);
    return status;
}

static int shoot(session *scene, const arguments *args)
{
    const playback_status *now = playback_now(scene->play);
    if (now->fault)
        return headless_verdict(scene, args);
    playback_view(scene->play, 0, 0, scene->pane.model != NULL);
    headless_go(scene, args, headless_goal(scene, args, DEFAULT_LIMIT));

    /* Only now is the size known, for a scene may resize its stage as it runs. */
    cq_grid screen;
    if (!headless_size_screen(scene, args, &screen))
        return complain(STATUS_FAILED, "out of memory");
    headless_draw(scene, &screen);
    for (int y = 0; y < screen.rows; y++)
        print_row(&screen, y, has_option(args, OPTION_COLOR));
    cq_grid_release(&screen);
    int status = headless_verdict(scene, args);
    return status == STATUS_OK && args->save ? write_save(scene, args->save) : status;
}

static int run(const arguments *args)
{
    session scene;
    int status = headless_open(&scene, args->operands[0], args, (playback_options){0});
    return status == STATUS_OK ? session_close(&scene, shoot(&scene, args)) : status;
}

const command shot_command = {
    .name = "shot",
    .operands = "SCENE",
    .summary = "print the screen as text, at a moment or at the end",
    .details = "Without --at, it fails and names the tasks that still wait when only input can\n"
               "move the scene on and none is left, or at --limit (an hour by default).",
    .least_operands = 1,
    .most_operands = 1,
    .options = SCENE_OPTIONS | OPTION_AT | OPTION_DEBUG | OPTION_SIZE | OPTION_COLOR |
               OPTION_RECORD | OPTION_SAVE | OPTION_LOG,
    .run = run,
};
