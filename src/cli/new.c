/* cueline new: a starter scene and its take. */
#include "../base/filename.h"
#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char scene_text[] =
    "/* A cat hears something at the door. */\n"
    "#include <cueline/scene.h>\n"
    "\n"
    "CQ_SCENE(stage)\n"
    "{\n"
    "    /* This runs once, to build the tree: its locals are gone when the tasks run. */\n"
    "    cq_object_new(stage, .text = \"_\", .x = 4, .y = 11, .columns = 72, .fg = CQ_GRAY);\n"
    "    cq_object door = cq_object_new(stage, .text = \" ____\\n|    |\\n|    |\\n|o   "
    "|\\n|____|\",\n"
    "                                   .x = 62, .y = 7, .fg = CQ_CYAN, .name = \"door\");\n"
    "    cq_object cat = cq_object_new(stage, .text = \"=^.^=\", .x = 8, .y = 11,\n"
    "                                  .fg = CQ_YELLOW, .name = \"cat\");\n"
    "\n"
    "    return cq_seq(\n"
    "        cq_animate(cat, 0.3, \"=-.-=\", \"=o.o=\", \"=^.^=\"),\n"
    "        cq_say(\"Cat\", \"Was that the [bold]door[/]?\"),\n"
    "        cq_choose(\"Go and look?\",\n"
    "            cq_option(\"Yes\", cq_seq(\n"
    "                cq_named(\"walk\", cq_move(cat, 55, 11, 1.5, .ease = CQ_IN_OUT_SINE)),\n"
    "                cq_destroy(door),\n"
    "                cq_say(\"Cat\", \"Only the wind.\"))),\n"
    "            cq_option(\"No\", cq_seq(\n"
    "                cq_animate(cat, 0.4, \"=o.o=\", \"=-.-=\"),\n"
    "                cq_say(\"Cat\", \"It can wait.\")))));\n"
    "}\n";

static const char take_text[] =
    "cueline take 1\n"
    "# `cueline test` replays this against the scene of the same name.\n"
    "\n"
    "wait \"Was that the door?\"    # until the stage shows this text\n"
    "press enter\n"
    "choose \"Yes\"                 # waits for the menu\n"
    "wait \"Only the wind.\"\n"
    "expect \"=^.^=\"               # fails unless the stage shows it now\n"
    "\n"
    "# To compare the whole screen, colours too, take the # off the next line and run\n"
    "# `cueline test --update` once.\n"
    "# shot at-the-door\n"
    "\n"
    "press enter\n";

static bool create(const buffer *path, const char *text)
{
    int file = path->failed ? -1 : open(path->bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno == EEXIST)
        return !complain(STATUS_FAILED, "%s already exists; nothing was written", path->bytes);
    buffer bytes = {0};
    buffer_print(&bytes, "%s", text);
    bool written = file >= 0 && buffer_write(&bytes, file);
    written = (file < 0 || close(file) == 0) && written;
    if (!written)
        complain(STATUS_FAILED, "%s: cannot write: %s", buffer_text(path), strerror(errno));
    if (!written && file >= 0)
        unlink(path->bytes);
    buffer_release(&bytes);
    return written;
}

static void print_next_steps(const char *scene, const char *take)
{
    buffer text = {0};
    buffer_print(&text, "Wrote %s and %s. Try:\n  cueline play", scene, take);
    add_shell_operand(&text, scene);
    buffer_print(&text, " --debug --watch\n  cueline test");
    add_shell_operand(&text, take);
    print_lines("", buffer_text(&text));
    buffer_release(&text);
}

static int run(const arguments *args)
{
    const char *name = args->operands[0];
    int length = (int)strlen(name) - (filename_ends_with(name, ".c") ? 2 : 0);
    if (length == 0 || name[length - 1] == '/')
        return complain(STATUS_USAGE, "new: '%s' is no name for a scene; try 'cueline new cat'",
                        name);
    buffer scene = {0}, take = {0};
    buffer_print(&scene, "%.*s.c", length, name);
    buffer_print(&take, "%.*s.take", length, name);
    bool made = create(&scene, scene_text);
    if (made && !create(&take, take_text)) {
        unlink(scene.bytes);
        made = false;
    }
    if (made)
        print_next_steps(scene.bytes, take.bytes);
    buffer_release(&scene);
    buffer_release(&take);
    return made ? STATUS_OK : STATUS_FAILED;
}

const command new_command = {
    .name = "new",
    .operands = "NAME",
    .summary = "write a starter scene, NAME.c, and its take, NAME.take",
    .details = "If either file exists, nothing is written.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
