/* A command line as a search of a script's states. */
#include "script_search.h"

#include "../base/filename.h"
#include "../runner/scene_files.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

bool script_search_open(script_search *self, const arguments *args)
{
    *self = (script_search){0};
    const scene_source *source = &self->source;
    buffer error = {0};
    bool is_found = source_find(&self->source, args->operands[0], args, &self->start, &error);
    buffer_release(&error);
    self->job = (script_job){{.file = source->file,
                              .folder = source->folder,
                              .demo = source->is_demo ? source->name : NULL,
                              .always_replaying = true,
                              .keeps_no_old_takes = true},
                             &self->start,
                             args->from ? 0 : args->limit,
                             (size_t)(args->memory ? args->memory : DEFAULT_SEARCH_MIB) << 20};
    return is_found && scene_kind_of(source->file, NULL) == SCENE_SCRIPT;
}

void script_search_release(script_search *self)
{
    source_release(&self->source);
    take_release(&self->start);
}

/* The take has the seed that the route needs, which is that of --seed if that will do. */
static int run_with_take(const command *chosen, arguments *args, const buffer *take)
{
    buffer path = {0};
    buffer_print(&path, "%s/cueline-XXXXXX", temporary_folder());
    int file = path.failed ? -1 : mkstemp(path.bytes);
    int status = file >= 0 && buffer_write(take, file)
                     ? STATUS_OK
                     : complain(STATUS_FAILED, "--from: cannot write %s: %s", buffer_text(&path),
                                strerror(errno));
    if (file >= 0)
        close(file);
    args->take = buffer_text(&path);
    args->given &= ~OPTION_SEED;
    status = status == STATUS_OK ? chosen->run(args) : status;
    if (file >= 0)
        unlink(buffer_text(&path));
    buffer_release(&path);
    return status;
}

int run_from_node(const command *chosen, arguments *args)
{
    if (args->operand_count == 0 || args->take || filename_ends_with(args->operands[0], ".take"))
        return chosen->run(args);
    script_search search;
    buffer take = {0};
    bool has_route = script_search_open(&search, args) && script_is_at_start(&search.start) &&
                     script_route_to(&search.job, args->from, &take);
    script_search_release(&search);
    int status = has_route         ? run_with_take(chosen, args, &take)
                 : take.length > 0 ? complain(STATUS_FAILED, "--from: %s", buffer_text(&take))
                                   : chosen->run(args);
    buffer_release(&take);
    return status;
}
