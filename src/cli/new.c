/* cueline new: a starter scene and its take. */
#include "../base/filename.h"
#include "command.h"

#include <cueline/script.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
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

static const char script_text[] =
    "// A cat hears something at the door. Lines are said, -> offers an option,\n"
    "// and <<commands>> act on the stage.\n"
    "title: Start\n"
    "---\n"
    "<<declare $fish = 0>>\n"
    "<<object floor text=_ x=4 y=11 columns=72 fg=gray>>\n"
    "<<object door text=\" ____\\n|    |\\n|    |\\n|o   |\\n|____|\" x=62 y=7 fg=cyan>>\n"
    "<<object cat text=\"=^.^=\" x=8 y=11 fg=yellow>>\n"
    "<<object score text=\"Fish: {$fish}\" x=4 y=1 live=true>>\n"
    "\n"
    "<<animate cat 0.3 \"=-.-=\" \"=o.o=\" \"=^.^=\">>\n"
    "Cat: Was that the [b]door[/b]?\n"
    "-> Go and look\n"
    "    // With &, the script goes on while the cat walks, until <<join>>.\n"
    "    <<move cat 55 11 1.5 ease=in_out_sine &>>\n"
    "    Cat: On my way.\n"
    "    <<join>>\n"
    "    <<set $fish += 1>>\n"
    "-> Sleep on\n"
    "    <<animate cat 0.4 \"=o.o=\" \"=-.-=\">>\n"
    "<<jump Supper>>\n"
    "===\n"
    "\n"
    "title: Supper\n"
    "---\n"
    "<<if $fish > 0>>\n"
    "    Cat: Somebody left a fish!\n"
    "<<else>>\n"
    "    Cat: It can wait.\n"
    "<<endif>>\n"
    "===\n";

static const char script_take_text[] =
    "cueline take 1\n"
    "# `cueline test` replays this against the script of the same name.\n"
    "\n"
    "wait \"Was that the door?\"    # until the stage shows this text\n"
    "press enter\n"
    "choose \"Go and look\"         # waits for the menu\n"
    "wait \"On my way.\"\n"
    "press enter\n"
    "wait \"Somebody left a fish!\"\n"
    "expect \"Fish: 1\"             # fails unless the stage shows it now\n"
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

/* It lets Yarn's editor complete the stage's commands. One serves all the scripts in a folder. */
static bool create_definitions(const char *scene)
{
    buffer path = {0};
    char *beside = filename_beside(scene, "cueline.ysls.json");
    size_t size = cq_script_definitions(NULL, 0) + 1;
    char *text = malloc(size);
    buffer_print(&path, "%s", beside ? beside : "");
    bool made = beside && text && size > 1 && cq_script_definitions(text, size) == size - 1
                    ? access(beside, F_OK) == 0 || create(&path, text)
                    : !complain(STATUS_FAILED, "out of memory");
    buffer_release(&path);
    free(beside);
    free(text);
    return made;
}

static int run(const arguments *args)
{
    const char *name = args->operands[0];
    bool is_script = filename_ends_with(name, ".yarn");
    int length = (int)strlen(name) - (is_script ? 5 : filename_ends_with(name, ".c") ? 2 : 0);
    if (length == 0 || name[length - 1] == '/')
        return complain(STATUS_USAGE, "new: '%s' is no name for a scene; try 'cueline new cat'",
                        name);
    buffer scene = {0}, take = {0};
    buffer_print(&scene, "%.*s.%s", length, name, is_script ? "yarn" : "c");
    buffer_print(&take, "%.*s.take", length, name);
    bool made = create(&scene, is_script ? script_text : scene_text);
    if (made && !create(&take, is_script ? script_take_text : take_text)) {
        unlink(scene.bytes);
        made = false;
    }
    made = made && (!is_script || create_definitions(scene.bytes));
    if (made)
        print_next_steps(scene.bytes, take.bytes);
    buffer_release(&scene);
    buffer_release(&take);
    return made ? STATUS_OK : STATUS_FAILED;
}

const command new_command = {
    .name = "new",
    .operands = "NAME",
    .summary = "write a starter scene, NAME.yarn or NAME.c, and its take",
    .details = "With NAME.yarn it is a script, and cueline.ysls.json tells Yarn's editor of the\n"
               "stage's commands. If the scene or its take exists, nothing is written.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
