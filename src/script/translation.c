/* Finds a script's translations, and reads the one that is picked. */
#include "translation.h"

#include "folder.h"
#include "host.h"
#include "translation_file.h"

#include <stdlib.h>

/* ---- Finding ---- */

/* A translation lies beside the project or beside a source. NULL past the last of those. */
static const char *owner_at(const cq_script *script, size_t index)
{
    const cq_strings *sources = &script->translations->sources;
    if (script->project && index-- == 0)
        return script->project;
    return index < sources->count ? sources->items[index] : NULL;
}

static const char *known_code(const cq_translations *all, const char *code)
{
    for (size_t i = 0; i < all->codes.count; i++)
        if (cq_same_name(all->codes.items[i], code))
            return all->codes.items[i];
    return NULL;
}

static bool is_readable(const cq_script *script, const char *name)
{
    const char *cause;
    return cq_stage_read(script->stage, (cq_source){0}, name, NULL, &cause) != NULL;
}

static void add_file(cq_script *script, const char *code, const char *name)
{
    cq_translations *all = script->translations;
    if (!cq_is_language_code(code) || known_code(all, code) == all->codes.items[0] ||
        !is_readable(script, name))
        return;
    if (!known_code(all, code))
        cq_strings_take(&all->codes, cq_duplicate(code));
    cq_strings_take(&all->files, cq_duplicate(code));
    cq_strings_take(&all->files, cq_duplicate(name));
}

static void add_if_beside(cq_script *script, const char *owner, const char *name)
{
    const char *end = strrchr(name, '.'), *start = end;
    while (start > name && start[-1] != '.')
        start--;
    cq_buffer code = {0};
    cq_buffer_add(&code, start, (size_t)(end - start));
    char *expected = code.failed ? NULL : cq_translation_name(owner, code.text);
    script->translations->files.failed |= !expected;
    if (expected && strcmp(expected, name) == 0)
        add_file(script, code.text, name);
    free(expected);
    free(code.text);
}

/* Sources are in order of name, so a folder is listed once for each run of them. */
static void find_beside_owners(cq_script *script)
{
    cq_buffer folder = {0};
    cq_strings found = {0};
    const char *owner;
    for (size_t i = 0; (owner = owner_at(script, i)) && !folder.failed && !found.failed; i++) {
        const char *slash = strrchr(owner, '/');
        size_t length = slash ? (size_t)(slash + 1 - owner) : 0;
        if (i == 0 || length != folder.length || strncmp(owner, folder.text, length) != 0) {
            folder.length = 0;
            cq_buffer_add(&folder, owner, length);
            cq_strings_release(&found);
            cq_folder_find(cq_stage_folder(script->stage), folder.text, "*.*.csv", &found);
            cq_strings_sort(&found);
        }
        for (size_t j = 0; j < found.count; j++)
            add_if_beside(script, owner, found.items[j]);
    }
    script->translations->files.failed |= folder.failed || found.failed;
    cq_strings_release(&found);
    free(folder.text);
}

bool cq_translations_find(cq_script *script, cq_strings *sources, cq_strings *named)
{
    cq_translations *all = script->translations = calloc(1, sizeof *all);
    if (!all)
        return false;
    *all = (cq_translations){.sources = *sources, .named = *named};
    *sources = *named = (cq_strings){0};
    const char *own = script->language ? script->language : CQ_ORIGINAL_LANGUAGE;
    if (all->named.failed || !(all->current = cq_strings_take(&all->codes, cq_duplicate(own))))
        return false;
    for (size_t i = 0; i < all->named.count; i += 2)
        add_file(script, all->named.items[i], all->named.items[i + 1]);
    find_beside_owners(script);
    return !all->codes.failed && !all->files.failed;
}

void cq_translations_release(cq_script *script)
{
    cq_translations *all = script->translations;
    if (!all)
        return;
    cq_strings_release(&all->sources);
    cq_strings_release(&all->named);
    cq_strings_release(&all->files);
    cq_strings_release(&all->codes);
    cq_table_release(&all->texts, free);
    free(all);
}

/* ---- Reading ---- */

/* Yarn's editor puts this before the text of a stale line. */
static const char *without_stale_mark(const char *text)
{
    static const char mark[] = "(NEEDS UPDATE) ";
    return strncmp(text, mark, sizeof mark - 1) == 0 ? text + sizeof mark - 1 : text;
}

/* False if memory ran out. */
static bool read_row(cq_script *script, const cq_translation_file *file, const char *path)
{
    const char *id = cq_translation_cell(file, CQ_COLUMN_ID);
    const char *text = without_stale_mark(cq_translation_cell(file, CQ_COLUMN_TEXT));
    const cq_yarn_statement *line = cq_yarn_find_line(script->program, id);
    if ((!line && !cq_is_caption_id(id)) ||
        !cq_is_translated(text, cq_translation_cell(file, CQ_COLUMN_LOCK)))
        return true;
    cq_source row = {path, (int)file->csv.row};
    cq_entry *entry = cq_table_add(&script->translations->texts, id);
    const char *damage = cq_translation_damage(file);
    cq_buffer cause = {.failed = !entry};
    if (entry && entry->value) {
        if (strcmp(entry->value, text) != 0)
            cq_script_report(script->stage, row, false,
                             "%s has another translation in an earlier row, which is used", id);
    } else if (damage || (line && cq_translation_is_wrong(text, line, &cause))) {
        if (!cause.failed)
            cq_script_report(script->stage, row, false, "%s is not translated: %s", id,
                             damage ? damage : cause.text);
    } else if (entry) {
        cause.failed = !(entry->value = cq_duplicate(text));
    }
    free(cause.text);
    return !cause.failed;
}

static void read_file(cq_script *script, const char *name)
{
    size_t size;
    const char *bytes = cq_stage_read(script->stage, (cq_source){0}, name, &size, NULL);
    char *path = cq_folder_join(cq_stage_folder(script->stage), name);
    cq_translation_file file;
    const char *cause =
        cq_translation_open(&file, script->translations->current, bytes ? bytes : "", size);
    bool whole = path != NULL;
    if (cause)
        cq_stage_report(script->stage, (cq_source){path, 1}, false, cause);
    while (!cause && whole && cq_translation_next(&file))
        whole = read_row(script, &file, path);
    if (!whole || file.csv.cells.failed)
        cq_stage_report(script->stage, (cq_source){0}, true, "out of memory");
    cq_translation_close(&file);
    free(path);
}

/* ---- Picking ---- */

/* A file from memory, or a newer one, is in no listing. */
static const char *look_for(cq_script *script, const char *code)
{
    const char *owner = owner_at(script, 0);
    if (!known_code(script->translations, code) && cq_is_language_code(code)) {
        char *name = cq_translation_name(owner, code);
        if (name)
            add_file(script, code, name);
        free(name);
    }
    return known_code(script->translations, code);
}

/* "fr-CA" makes do with "fr". Sources are taken for English unless the project says otherwise. */
const char *cq_script_find_language(cq_script *script, const char *code)
{
    if (!script)
        return NULL;
    const char *own = script->translations->codes.items[0];
    if (!code || strcmp(code, own) == 0 || cq_same_name(code, CQ_ORIGINAL_LANGUAGE))
        return own;
    const char *found = cq_is_language_code(code) ? look_for(script, code) : NULL;
    if (found || !cq_is_language_code(code))
        return found;
    char language[9] = "";
    memcpy(language, code, strcspn(code, "-_"));
    found = look_for(script, language);
    return !found && !script->language && cq_same_name(language, "en") ? own : found;
}

bool cq_script_set_language(cq_script *script, const char *code)
{
    if (!(code = cq_script_find_language(script, code)))
        return false;
    cq_translations *all = script->translations;
    if (code == all->current)
        return true;
    all->current = code;
    cq_table_release(&all->texts, free);
    for (size_t i = 0; !all->files.failed && i < all->files.count; i += 2)
        if (cq_same_name(all->files.items[i], code))
            read_file(script, all->files.items[i + 1]);
    cq_translation_show(script);
    return true;
}

const char *cq_script_language(const cq_script *script)
{
    return script ? script->translations->current : NULL;
}

const char *cq_script_languages(const cq_script *script, size_t index)
{
    const cq_strings *codes = script ? &script->translations->codes : NULL;
    return codes && index < codes->count ? codes->items[index] : NULL;
}
