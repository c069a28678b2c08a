/* cueline build: a module, for a machine with no compiler. */
#include "../base/filename.h"
#include "../base/system.h"
#include "../runner/runner.h"
#include "../runner/wording.h"
#include "paths.h"
#include "source.h"
#include "write.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* A missing function shows only on loading, so try that while there is a compiler at hand. */
static bool loads(const scene_module *module, const scene_source *source, buffer *error)
{
    runner *process = runner_new();
    if (!process)
        return buffer_fail(error, "%s: cannot start: %s", source->file, strerror(errno));
    runner_start(process,
                 &(runner_setup){.module = module, .folder = source->folder, .load_only = true});
    runner_send(process, &(runner_request){0});
    runner_report report;
    runner_news news = RUNNER_NO_NEWS;
    while (news == RUNNER_NO_NEWS)
        news = runner_receive(process, INFINITY, &report);
    if (news == RUNNER_FAULTED)
        word_fault(runner_fault(process), source->file, true, error);
    runner_free(process);
    return news == RUNNER_REPORTED;
}

/* A scene, a take, or any other file that is there and that no build made. */
static bool must_not_overwrite(const char *path)
{
    if (path[source_stem_length(path)] || filename_ends_with(path, ".take"))
        return true;
    struct stat old;
    if (filename_ends_with(path, ".so") || stat(path, &old) != 0 || !S_ISREG(old.st_mode) ||
        old.st_size == 0)
        return false;
    buffer bytes = {0};
    bool is_module =
        buffer_read_file(&bytes, path, MODULE_LIMIT) && system_is_module(bytes.bytes, bytes.length);
    buffer_release(&bytes);
    return !is_module;
}

static int build(const scene_source *source, const char *output)
{
    if (filename_same_file(source->file, output) || must_not_overwrite(output))
        return complain(
            STATUS_USAGE,
            "build: %s: a module must not replace a scene, a take or any file but a module",
            output);
    scene_module module;
    buffer error = {0};
    module_open(&module, source->file, paths_headers());
    bool built = module_wait(&module, INFINITY) == BUILD_DONE;
    complain_lines(STATUS_FAILED, buffer_text(&module.built.messages));
    if (module.script)
        built = buffer_fail(&error, "%s: a script plays as it is, with no compiler and no module",
                            source->file);
    built = built && loads(&module, source, &error) &&
            write_whole_file(output, &module.built.bytes, &error);
    complain_lines(STATUS_FAILED, buffer_text(&error));
    buffer_release(&error);
    module_release(&module);
    return built ? STATUS_OK : STATUS_FAILED;
}

static int run(const arguments *args)
{
    scene_source source;
    struct take take = {0};
    buffer error = {0};
    int status = source_find(&source, args->operands[0], args, &take, &error)
                     ? build(&source, args->output)
                     : complain_lines(STATUS_FAILED, buffer_text(&error));
    buffer_release(&error);
    take_release(&take);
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
