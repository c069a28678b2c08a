/* Finding a scene's art and fonts, in memory or beside the scene, and reading each once. */
#include "files.h"

#include "../art/file.h"
#include "sound_file.h"
#include "values.h"

#include <stdio.h>

#ifdef _WIN32
#define SEPARATORS "/\\"
#else
#define SEPARATORS "/"
#endif

typedef struct {
    const void *bytes;
    size_t size;
} memory_file;

typedef enum { ART, FONT, SOUND, BYTES } file_kind;

typedef struct {
    cq_picture *picture;
    cq_font *font;
    char *bytes;
    size_t size;
    char *path;  /* where it was read or tried; NULL if it came from memory */
    char *error; /* NULL if it was read */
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

const char *cq_stage_folder(const cq_stage *stage)
{
    return stage->folder;
}

bool cq_stage_add_file(cq_stage *stage, const char *name, const void *bytes, size_t size)
{
    if (!name || (!bytes && size))
        return false;
    cq_entry *entry = cq_table_add(&stage->memory_files, name);
    if (entry && !entry->value)
        entry->value = malloc(sizeof(memory_file));
    if (!entry || !entry->value)
        return false;
    *(memory_file *)entry->value = (memory_file){bytes ? bytes : "", size};
    return true;
}

/* ---- Paths ---- */

static bool is_separator(char character)
{
    return character && strchr(SEPARATORS, character);
}

/* The length of the folder that the first `length` bytes of a path are in, with its separator. */
static size_t folder_length(const char *path, size_t length)
{
    while (length && !is_separator(path[length - 1]))
        length--;
    return length;
}

/* The name, in the first `length` bytes of `folder`. NULL if memory ran out. */
static char *join(const char *folder, size_t length, const char *name)
{
    length = cq_path_is_absolute(name) ? 0 : length;
    size_t size = length + strlen(name) + 2;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%.*s%s%s", (int)length, folder,
                 length && !is_separator(folder[length - 1]) ? "/" : "", name);
    return path;
}

/* Where a file is looked for first, and is said to be missing. */
static char *first_path(const cq_stage *stage, const char *source_file, const char *name)
{
    if (stage->folder)
        return join(stage->folder, strlen(stage->folder), name);
    return join(source_file, folder_length(source_file, strlen(source_file)), name);
}

static bool exists(const char *path, bool is_font)
{
    return is_font ? cq_font_exists(path) : cq_path_exists(path);
}

/* A name in an included file, such as story/act1.h, may be relative to the scene's folder. A host
 * that set no folder does not know which that is, so each above the source file is tried. */
static char *search(const cq_stage *stage, const char *source_file, const char *name, bool is_font)
{
    char *first = first_path(stage, source_file, name);
    if (!first || stage->folder || exists(first, is_font))
        return first;
    size_t length = folder_length(source_file, strlen(source_file));
    while (length > 1) {
        length = folder_length(source_file, length - 1);
        char *path = join(source_file, length, name);
        if (!path || exists(path, is_font)) {
            free(first);
            return path;
        }
        free(path);
    }
    return first;
}

/* ---- Reading ---- */

/* A file that is being read. */
typedef struct {
    cq_stage *stage;
    const char *source_file;
    const char *name; /* as the scene wrote it */
} file_request;

static const file *find(cq_stage *stage, cq_source source, const char *name, file_kind kind);

/* A sheet's picture is found, and watched, as any file that the scene names. */
static bool open_picture(void *data, const char *beside, cq_art_file *picture)
{
    const file_request *sheet = data;
    char *name = join(sheet->name, folder_length(sheet->name, strlen(sheet->name)), beside);
    const file *entry =
        name ? find(sheet->stage, (cq_source){.file = sheet->source_file}, name, BYTES) : NULL;
    free(name);
    if (!entry)
        return cq_art_file_out_of_memory(picture);
    if (entry->error)
        snprintf(picture->error->text, sizeof picture->error->text, "%s", entry->error);
    return !entry->error && cq_art_file_borrow(picture, entry->bytes, entry->size);
}

static bool get_bytes(cq_art_file *in, const memory_file *memory)
{
    return memory ? cq_art_file_borrow(in, memory->bytes, memory->size) : cq_art_file_read(in);
}

/* Each returns false if memory ran out, and sets the error if the file is bad. */
static bool read_art(file *entry, file_request *request, const memory_file *memory,
                     cq_art_error *error)
{
    const char *name = request->name;
    cq_art art = {0};
    cq_art_file in = {
        .name = memory ? name : entry->path, .error = error, .may_stand_in = memory != NULL};
    if (get_bytes(&in, memory))
        cq_art_read(&art, &in, open_picture, request);
    cq_art_file_release(&in);
    entry->picture = cq_picture_adopt(&art, &(cq_art_source){.file = name});
    return entry->picture != NULL;
}

static bool read_font(file *entry, const char *name, const memory_file *memory, cq_art_error *error)
{
    if (memory) {
        entry->font = cq_font_decode(name, memory->bytes, memory->size, error);
        return true;
    }
    /* The path ends with the name, so cutting it there for a moment leaves the folder. */
    char *cut = entry->path + strlen(entry->path) - strlen(name);
    *cut = '\0';
    entry->font = cq_font_open(name, entry->path[0] ? entry->path : NULL, error);
    *cut = name[0];
    if (!entry->font)
        return true;
    free(entry->path);
    return cq_copy_string(&entry->path, cq_font_path(entry->font));
}

static bool read_bytes(file *entry, const char *name, const memory_file *memory,
                       cq_art_error *error)
{
    cq_art_file in = {.name = memory ? name : entry->path, .error = error};
    bool read = get_bytes(&in, memory);
    if (read && (entry->bytes = malloc(in.size + 1))) {
        memcpy(entry->bytes, in.bytes, in.size);
        entry->bytes[entry->size = in.size] = '\0';
    }
    cq_art_file_release(&in);
    return !read || entry->bytes;
}

static void free_file(void *item)
{
    file *entry = item;
    if (!entry)
        return;
    cq_picture_drop(entry->picture);
    cq_font_free(entry->font);
    free(entry->bytes);
    free(entry->path);
    free(entry->error);
    free(entry);
}

static bool read_as(file_kind kind, file *entry, file_request *request, const memory_file *memory,
                    cq_art_error *error)
{
    if (kind == ART)
        return read_art(entry, request, memory, error);
    if (kind == FONT)
        return read_font(entry, request->name, memory, error);
    if (kind == BYTES)
        return read_bytes(entry, request->name, memory, error);
    /* A mixer reads a sound, so only its start is checked. A host's may be in any format. */
    if (!memory)
        cq_sound_file_check(entry->path, error);
    return true;
}

/* NULL if memory ran out. */
static file *read_file(cq_stage *stage, const char *source_file, const char *name, file_kind kind)
{
    const memory_file *memory = cq_table_get(&stage->memory_files, name);
    cq_art_error error = {""};
    file *entry = calloc(1, sizeof *entry);
    if (entry && (memory || (entry->path = search(stage, source_file, name, kind == FONT))) &&
        read_as(kind, entry, &(file_request){stage, source_file, name}, memory, &error) &&
        cq_copy_string(&entry->error, error.text[0] ? error.text : NULL) &&
        (!entry->path || cq_array_push(&stage->disk_paths, entry->path)))
        return entry;
    free_file(entry);
    return NULL;
}

/* The file as it was first read. NULL if memory ran out. */
static const file *find(cq_stage *stage, cq_source source, const char *name, file_kind kind)
{
    cq_table *tables[] = {&stage->art_files, &stage->font_files, &stage->sound_files,
                          &stage->other_files};
    const char *source_file = source.file ? source.file : "";
    char *key = first_path(stage, source_file, name);
    cq_entry *known = key ? cq_table_add(tables[kind], key) : NULL;
    free(key);
    if (known && !known->value)
        known->value = read_file(stage, source_file, name, kind);
    return known ? known->value : NULL;
}

/* The same, and any failure is a problem. */
static const file *fetch(cq_stage *stage, cq_source source, const char *name, file_kind kind)
{
    const file *entry = find(stage, source, name, kind);
    if (!entry)
        cq_stage_out_of_memory(stage, source);
    else if (entry->error)
        cq_stage_fail(stage, source, "%s", entry->error);
    return entry;
}

cq_picture *cq_stage_art(cq_stage *stage, cq_source source, const char *name)
{
    const file *entry = fetch(stage, source, name, ART);
    return entry ? entry->picture : NULL;
}

const cq_font *cq_stage_font(cq_stage *stage, cq_source source, const char *name)
{
    const file *entry = fetch(stage, source, name, FONT);
    return entry ? entry->font : NULL;
}

const char *cq_stage_sound_path(cq_stage *stage, cq_source source, const char *name)
{
    const file *entry = fetch(stage, source, name, SOUND);
    return entry && !entry->error ? entry->path : NULL;
}

const char *cq_stage_read(cq_stage *stage, cq_source source, const char *name, size_t *size,
                          const char **error)
{
    const file *entry = (error ? find : fetch)(stage, source, name ? name : "", BYTES);
    if (error)
        *error = entry ? entry->error : "out of memory";
    if (size)
        *size = entry ? entry->size : 0;
    return entry ? entry->bytes : NULL;
}

const char *cq_stage_file(const cq_stage *stage, size_t index)
{
    return cq_array_at(&stage->disk_paths, index);
}

void cq_stage_free_read_files(cq_stage *stage)
{
    cq_table_release(&stage->art_files, free_file);
    cq_table_release(&stage->font_files, free_file);
    cq_table_release(&stage->sound_files, free_file);
    cq_table_release(&stage->other_files, free_file);
    cq_array_release(&stage->disk_paths, NULL);
}
