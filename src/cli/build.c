/* cueline build: a module, for a machine with no compiler. */
#include "../base/filename.h"
#include "paths.h"
#include "save.h"
#include "source.h"

#include <elf.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* Better to learn of a missing function here than where there is no compiler to mend it. */
static bool loads(const scene_module *module, const scene_source *source, buffer *error)
{
    static const tap no_taps[MOST_TAPS];
    runner *process = runner_new();
    if (!process)
        return buffer_fail(error, "%s: cannot start: %s", source->file, strerror(errno));
    runner_start(process, &(runner_setup){.module = module,
                                          .file = source->file,
                                          .folder = source->folder,
                                          .taps = no_taps,
                                          .load_only = true});
    runner_send(process, &(runner_request){0});
    runner_report report;
    runner_state state = RUNNER_BUSY;
    while (state == RUNNER_BUSY)
        state = runner_receive(process, -1, &report);
    buffer_print(error, "%s", buffer_text(&runner_heard(process)->fault));
    runner_free(process);
    return state == RUNNER_REPORTED;
}

/* A scene, a take, or any other file that is there and that no build made. */
static bool is_precious(const char *path)
{
    if (filename_ends_with(path, ".c") || filename_ends_with(path, ".take"))
        return true;
    struct stat old;
    if (filename_ends_with(path, ".so") || stat(path, &old) != 0 || !S_ISREG(old.st_mode) ||
        old.st_size == 0)
        return false;
    buffer bytes = {0};
    bool is_module = buffer_read_file(&bytes, path, MODULE_LIMIT) &&
                     strncmp(buffer_text(&bytes), ELFMAG, SELFMAG) == 0;
    buffer_release(&bytes);
    return !is_module;
}

static int build(const scene_source *source, const char *output)
{
    if (filename_same_file(source->file, output) || is_precious(output))
        return complain(
            STATUS_USAGE,
            "build: %s: a module must not replace a scene, a take or any file but a module",
            output);
    scene_module module;
    buffer error = {0};
    bool built = module_open(&module, source->file, paths_headers());
    complain_lines(STATUS_FAILED, buffer_text(&module.built.messages));
    built =
        built && loads(&module, source, &error) && save_file(output, &module.built.module, &error);
    complain_lines(STATUS_FAILED, buffer_text(&error));
    buffer_release(&error);
    module_release(&module);
    return built ? STATUS_OK : STATUS_FAILED;
}

static int run(const arguments *line)
{
    scene_source source;
    take script = {0};
    buffer error = {0};
    int status = source_find(&source, line->operands[0], line, &script, &error)
                     ? build(&source, line->output)
                     : complain_lines(STATUS_FAILED, buffer_text(&error));
    buffer_release(&error);
    take_release(&script);
    source_release(&source);
    return status;
}

const command build_command = {
    .name = "build",
    .operands = "SCENE",
    .summary = "compile a scene into a module, for a machine with no compiler",
    .details = "Every command takes the module in place of the .c file. It looks for its art\n"
               "beside itself, so copy that with it.",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTION_OUTPUT,
    .required_options = OPTION_OUTPUT,
    .run = run,
};
