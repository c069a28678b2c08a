/* Finding a scene's art and fonts, in memory or beside the scene, and reading each once. */
#include "files.h"

#include "values.h"

#include <stdio.h>

typedef struct {
    const void *bytes;
    size_t size;
    char name[];
} memory_file;

typedef struct {
    bool is_font, is_on_disk;
    cq_picture *picture;
    cq_font *font;
    cq_art_error error; /* if it has neither */
    char path[];
} file;

bool cq_stage_set_folder(cq_stage *stage, const char *folder)
{
    char *copy;
    if (!cq_copy_string(&copy, folder))
        return false;
    free(stage->folder);
    stage->folder = copy;
    return true;
}

bool cq_stage_add_file(cq_stage *stage, const char *name, const void *bytes, size_t size)
{
    if (!name || (!bytes && size))
        return false;
    size_t name_size = strlen(name) + 1;
    memory_file *added = malloc(sizeof *added + name_size);
    if (!added || !cq_array_push(&stage->memory_files, added)) {
        free(added);
        return false;
    }
    added->bytes = bytes ? bytes : "";
    added->size = size;
    memcpy(added->name, name, name_size);
    return true;
}

static const memory_file *in_memory(const cq_stage *stage, const char *name)
{
    for (size_t i = stage->memory_files.count; i-- > 0;) {
        const memory_file *known = stage->memory_files.items[i];
        if (strcmp(known->name, name) == 0)
            return known;
    }
    return NULL;
}

/* The name in the scene's folder; with an empty name, that folder. NULL if memory ran out. */
static char *path_of(const cq_stage *stage, cq_source source, const char *name)
{
    const char *folder = stage->folder ? stage->folder : source.file ? source.file : "";
    size_t length = name[0] == '/' ? 0 : strlen(folder);
    while (!stage->folder && length && folder[length - 1] != '/')
        length--;
    size_t size = length + strlen(name) + 2;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%.*s%s%s", (int)length, folder,
                 length && folder[length - 1] != '/' ? "/" : "", name);
    return path;
}

static void read_art(file *entry, const char *name, const memory_file *memory)
{
    cq_grid grid;
    if (memory ? !cq_art_decode(&grid, name, memory->bytes, memory->size, &entry->error)
               : !cq_art_load(&grid, entry->path, &entry->error))
        return;
    entry->picture = cq_picture_adopt(&grid);
}

static void read_font(file *entry, const char *name, const memory_file *memory)
{
    if (memory) {
        entry->font = cq_font_decode(name, memory->bytes, memory->size, &entry->error);
        return;
    }
    /* The path ends with the name, so cutting it there for a moment leaves the folder. */
    char *cut = entry->path + strlen(entry->path) - strlen(name);
    *cut = '\0';
    entry->font = cq_font_open(name, entry->path[0] ? entry->path : NULL, &entry->error);
    *cut = name[0];
    entry->is_on_disk = !entry->font || cq_font_path(entry->font);
}

static file *find(const cq_stage *stage, const char *path, bool is_font)
{
    for (size_t i = 0; i < stage->files.count; i++) {
        file *known = stage->files.items[i];
        if (known->is_font == is_font && strcmp(known->path, path) == 0)
            return known;
    }
    return NULL;
}

static file *add(cq_stage *stage, const char *path, const char *name, bool is_font)
{
    size_t path_size = strlen(path) + 1;
    file *entry = calloc(1, sizeof *entry + path_size);
    if (!entry || !cq_array_push(&stage->files, entry)) {
        free(entry);
        return NULL;
    }
    const memory_file *memory = in_memory(stage, name);
    memcpy(entry->path, path, path_size);
    entry->is_font = is_font;
    entry->is_on_disk = !memory;
    (is_font ? read_font : read_art)(entry, name, memory);
    return entry;
}

static const file *fetch(cq_stage *stage, cq_source source, const char *name, bool is_font)
{
    char *path = path_of(stage, source, name);
    file *entry = path ? find(stage, path, is_font) : NULL;
    if (path && !entry)
        entry = add(stage, path, name, is_font);
    free(path);
    if (entry && (entry->picture || entry->font))
        return entry;
    if (entry && entry->error.text[0])
        cq_stage_fail(stage, source, "%s", entry->error.text);
    else
        cq_stage_out_of_memory(stage, source);
    return NULL;
}

cq_picture *cq_stage_art(cq_stage *stage, cq_source source, const char *name)
{
    const file *entry = fetch(stage, source, name, false);
    return entry ? entry->picture : NULL;
}

const cq_font *cq_stage_font(cq_stage *stage, cq_source source, const char *name)
{
    const file *entry = fetch(stage, source, name, true);
    return entry ? entry->font : NULL;
}

const char *cq_stage_file(const cq_stage *stage, size_t index)
{
    for (size_t i = 0; i < stage->files.count; i++) {
        const file *entry = stage->files.items[i];
        if (entry->is_on_disk && index-- == 0)
            return entry->font ? cq_font_path(entry->font) : entry->path;
    }
    return NULL;
}

static void free_file(void *item)
{
    file *entry = item;
    cq_picture_drop(entry->picture);
    cq_font_free(entry->font);
    free(entry);
}

void cq_stage_free_files(cq_stage *stage)
{
    cq_array_release(&stage->files, free_file);
    cq_array_release(&stage->memory_files, free);
    free(stage->folder);
}
