/* Finds a font by its name or path. */
#include "figfont.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 4096 };

static bool find_in(const char *folder, const char *name, char path[PATH_SIZE])
{
    /* A bare word is never a file's whole name: "big" may well be a folder or a program. */
    static const char *const endings[] = {".flf", ".tlf", ""};
    size_t count = strpbrk(name, "/.") ? 3 : 2;
    if (cq_path_is_absolute(name) || !folder)
        folder = "";
    const char *slash = *folder && folder[strlen(folder) - 1] != '/' ? "/" : "";
    for (size_t i = 0; i < count; i++) {

        if (snprintf(path, PATH_SIZE, "%s%s%s%s", folder, slash, name, endings[i]) < PATH_SIZE &&
            cq_path_exists(path))
            return true;
    }
    return false;
}

bool cq_font_exists(const char *path)
{
    const char *slash = strrchr(path, '/');
    char folder[PATH_SIZE];
    char found[PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", slash ? (int)(slash + 1 - path) : 0, path);
    return find_in(folder, slash ? slash + 1 : path, found);
}

static bool find_installed(const char *name, char path[PATH_SIZE])
{
    const char *const folders[] = {
        getenv("FIGLET_FONTDIR"),        "/usr/share/figlet",
        "/usr/share/figlet/fonts",       "/usr/local/share/figlet",
        "/usr/local/share/figlet/fonts", "/opt/homebrew/share/figlet/fonts"};
    for (size_t i = 0; i < sizeof folders / sizeof folders[0]; i++)
        if (folders[i] && *folders[i] && find_in(folders[i], name, path))
            return true;
    return false;
}

static cq_font *read_and_release(cq_art_file *file, bool filled)
{
    cq_font *font = filled ? cq_font_read(file) : NULL;
    cq_art_file_release(file);
    return font;
}

static cq_font *open_file(const char *path, cq_art_error *error)
{
    cq_art_file file = {.name = path, .error = error};
    cq_font *font = read_and_release(&file, cq_art_file_read(&file));
    if (font)
        font->from_file = true;
    return font;
}

cq_font *cq_font_open(const char *name, const char *folder, cq_art_error *error)
{
    char path[PATH_SIZE];
    cq_art_file file = {.name = name, .error = error};
    if (find_in(folder, name, path))
        return open_file(path, error);
    if (cq_font_is_built_in(name)) {
        cq_font *font = read_and_release(&file, cq_font_draw_built_in(&file));
        if (font)
            font->built_in = true;
        return font;
    }
    if (find_installed(name, path))
        return open_file(path, error);
    if (strchr(name, '/'))
        cq_art_file_fail(&file, 0, "no such font file");
    else
        cq_art_file_fail(
            &file, 0,
            "no such font beside the scene, in $FIGLET_FONTDIR or in /usr/share/figlet "
            "(pixel, tiny and marquee are built in)");
    return NULL;
}

cq_font *cq_font_decode(const char *name, const void *bytes, size_t size, cq_art_error *error)
{
    cq_art_file file = {.name = name ? name : "font", .error = error};
    return read_and_release(&file, cq_art_file_borrow(&file, bytes, size));
}

const char *cq_font_path(const cq_font *font)
{
    return font->from_file ? font->name : NULL;
}
