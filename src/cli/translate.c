/* cueline translate: gives a script's lines their IDs, and writes or updates a translation. */
#include "../base/file.h"
#include "../runner/module.h"
#include "../runner/scene_files.h"
#include "../script/translation.h"
#include "../script/translation_write.h"
#include "command.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILE_BYTES = 16 << 20 }; /* that a stage reads */

static const char *folder_of(const cq_script *script)
{
    const char *folder = cq_stage_folder(script->stage);
    return folder ? folder : "";
}

static void add_path(buffer *path, const cq_script *script, const char *name)
{
    const char *folder = name[0] == '/' ? "" : folder_of(script);
    size_t length = strlen(folder);
    buffer_print(path, "%s%s%s", folder, length && folder[length - 1] != '/' ? "/" : "", name);
}

static int write_file(const char *path, const cq_buffer *bytes)
{
    if (bytes->failed)
        return complain(STATUS_FAILED, "out of memory");
    if (bytes->length > MOST_FILE_BYTES)
        return complain(STATUS_FAILED, "%s: it would be larger than 16 MiB", path);
    bool is_protected = access(path, W_OK) != 0 && errno != ENOENT;
    int file =
        is_protected ? -1 : file_replace(path, &(buffer){bytes->text, .length = bytes->length});
    if (file < 0)
        return complain(STATUS_FAILED, "%s: cannot write: %s", path, strerror(errno));
    close(file);
    return STATUS_OK;
}

static int tag_sources(const cq_script *script)
{
    const cq_strings *sources = &script->translations->sources;
    cq_table given = {0};
    int status = STATUS_OK;
    for (uint32_t i = 0; i < sources->count && status == STATUS_OK; i++) {
        size_t size;
        const char *bytes =
            cq_stage_read(script->stage, (cq_source){0}, sources->items[i], &size, NULL);
        cq_buffer tagged = {0};
        buffer path = {0};
        add_path(&path, script, sources->items[i]);
        size_t count =
            bytes ? cq_translation_tag(script->program, i, bytes, size, &given, &tagged) : 0;
        if (count > 0 && (status = write_file(buffer_text(&path), &tagged)) == STATUS_OK)
            announce("%s: added %zu line ID%s", buffer_text(&path), count, count == 1 ? "" : "s");
        free(tagged.text);
        buffer_release(&path);
    }
    cq_table_release(&given, NULL);
    return status;
}

/* A trial says nothing unless the file cannot be updated, and writes nothing. */
static int update_file(const cq_script *script, const char *code, const char *name, uint32_t source,
                       bool is_trial)
{
    if (!name)
        return complain(STATUS_FAILED, "out of memory");
    buffer path = {0}, old = {0};
    add_path(&path, script, name);
    cq_translation_update update = {script->program, source, code, folder_of(script),
                                    .path = buffer_text(&path)};
    struct stat about;
    int status = STATUS_OK;
    if (stat(update.path, &about) == 0 && !S_ISREG(about.st_mode))
        status = complain(STATUS_FAILED, "%s: it is not an ordinary file", update.path);
    else if (!buffer_read_file(&old, update.path, MOST_FILE_BYTES) && errno != ENOENT)
        status = complain(STATUS_FAILED, "%s: cannot read: %s", update.path, strerror(errno));
    else if (!cq_translation_update_file(&update, buffer_text(&old), old.length))
        status = STATUS_FAILED;
    if (update.mistakes.text && (status != STATUS_OK || !is_trial))
        complain_lines(status, update.mistakes.text);
    if (status == STATUS_OK && !is_trial &&
        (!old.bytes || !update.bytes.text || old.length != update.bytes.length ||
         memcmp(old.bytes, update.bytes.text, old.length) != 0))
        status = write_file(update.path, &update.bytes);
    if (status == STATUS_OK && !is_trial)
        announce("%s: %zu line%s, %zu to translate, %zu stale, %zu removed", update.path,
                 update.lines, update.lines == 1 ? "" : "s", update.untranslated, update.stale,
                 update.removed);
    free(update.bytes.text);
    free(update.mistakes.text);
    buffer_release(&path);
    buffer_release(&old);
    return status;
}

/* A project has one file for a language. Without a project, each source has its own. */
static int update_files(const cq_script *script, const char *code, bool is_trial)
{
    const cq_translations *all = script->translations;
    for (size_t i = 0; i < all->named.count; i += 2)
        if (cq_same_name(all->named.items[i], code))
            return update_file(script, all->named.items[i], all->named.items[i + 1], CQ_YARN_NONE,
                               is_trial);
    for (size_t i = 1; i < all->codes.count; i++) /* pt-br updates the file of pt-BR */
        code = cq_same_name(all->codes.items[i], code) ? all->codes.items[i] : code;
    int status = STATUS_OK;
    for (uint32_t i = 0; i < (script->project ? 1 : all->sources.count) && status == STATUS_OK;
         i++) {
        char *name =
            cq_translation_name(script->project ? script->project : all->sources.items[i], code);
        status = update_file(script, code, name, script->project ? CQ_YARN_NONE : i, is_trial);
        free(name);
    }
    return status;
}

static int load(scene_module *module, const char *file)
{
    module_release(module);
    struct stat about;
    buffer c_files = {0};
    bool is_other = stat(file, &about) == 0 && scene_kind_of(file, &c_files) != SCENE_SCRIPT;
    buffer_release(&c_files);
    if (is_other)
        return complain(STATUS_FAILED,
                        "%s: not a script: give a .yarn file, a .yarnproject or a folder", file);
    module_open(module, file, NULL);
    return module->script ? STATUS_OK
                          : complain_lines(STATUS_FAILED, buffer_text(&module->built.messages));
}

static int run(const arguments *args)
{
    const char *file = args->operands[0], *code = args->operands[1];
    if (!cq_is_language_code(code) || cq_same_name(code, CQ_ORIGINAL_LANGUAGE))
        return complain(STATUS_USAGE,
                        "translate: '%s' is not a language's code, such as fr or pt-BR", code);
    scene_module module = {0};
    int status = load(&module, file);
    if (status == STATUS_OK && cq_same_name(code, cq_script_languages(module.script, 0)))
        status = complain(STATUS_FAILED, "%s: %s is its baseLanguage, which needs no translation",
                          file, code);
    if (status == STATUS_OK)
        status = update_files(module.script, code, true);
    if (status == STATUS_OK)
        status = tag_sources(module.script);
    if (status == STATUS_OK)
        status = load(&module, file); /* with its new IDs */
    if (status == STATUS_OK)
        status = update_files(module.script, code, false);
    module_release(&module);
    return status;
}

const command translate_command = {
    .name = "translate",
    .operands = "SCRIPT LANGUAGE",
    .summary = "write or update a script's translation into a LANGUAGE, such as fr",
    .details =
        "It gives each line without one a #line: ID, and writes NAME.LANGUAGE.csv beside the\n"
        "script, or the file that its project names. Translate that file's text column, and\n"
        "play with --language. An update keeps all that is translated, and marks stale lines.",
    .least_operands = 2,
    .most_operands = 2,
    .run = run,
};
