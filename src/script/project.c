/* Which files make up a script. */
#include "project.h"

#include "../grid/encoding.h"
#include "folder.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    cq_project *project;
    cq_stage *stage;
    char *folder; /* where patterns start */
    cq_buffer *errors;
} finder;

/* Yarn's own tools allow comments and a comma after the last item, and jansson does not. */
static void blank_extensions(char *text)
{
    for (char *comma = NULL; *text; text++) {
        if (*text == '/' && (text[1] == '/' || text[1] == '*')) {
            const char *close = text[1] == '*' ? strstr(text + 2, "*/") : NULL;
            const char *end = close ? close + 2 : text + strcspn(text, "\n");
            for (; text < end; text++)
                *text = *text == '\n' ? '\n' : ' ';
            text--;
        } else if (!strchr(" \t\n", *text)) {
            if (comma && (*text == ']' || *text == '}'))
                *comma = ' ';
            comma = *text == ',' ? text : NULL;
            if (*text == '"')
                while (text[1] && *++text != '"')
                    text += *text == '\\' && text[1];
        }
    }
}

json_t *cq_project_read_json(cq_stage *stage, const char *name, cq_buffer *errors)
{
    size_t size;
    const char *cause = NULL;
    const char *bytes = cq_stage_read(stage, (cq_source){0}, name, &size, &cause);
    char *text = bytes ? cq_text_from_file(bytes, size, NULL) : NULL;
    if (!text) {
        cq_buffer_print(errors, "%s\n", !bytes && cause ? cause : "out of memory");
        return NULL;
    }
    blank_extensions(text);
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    free(text);
    if (json_is_object(json))
        return json;
    if (json)
        cq_buffer_print(errors, "%s:1:1: this is a list, not a JSON object\n", name);
    else
        cq_buffer_print(errors, "%s:%d:%d: %s\n", name, error.line, error.column, error.text);
    json_decref(json);
    return NULL;
}

/* ---- Patterns ---- */

static void find(const finder *self, const char *pattern, cq_strings *found)
{
    if (!cq_folder_find(cq_stage_folder(self->stage), self->folder, pattern, found))
        cq_buffer_print(self->errors, "%s: there are more than %d files to search for %s\n",
                        *self->folder ? self->folder : ".", CQ_MOST_FOLDER_ENTRIES, pattern);
    cq_strings_sort(found);
}

static void exclude(const finder *self, const char *pattern, cq_strings *found)
{
    size_t kept = 0, skipped = strlen(self->folder);
    for (size_t i = 0; i < found->count; i++) {
        char *name = found->items[i];
        const char *rest = strncmp(name, self->folder, skipped) == 0 ? name + skipped : name;
        if (cq_folder_matches(pattern, rest))
            free(name);
        else
            found->items[kept++] = name;
    }
    found->count = kept;
}

/* Applies each pattern of a member that is a string or a list of them. False if there is none. */
static bool apply(const finder *self, const json_t *json, const char *key,
                  void (*action)(const finder *, const char *, cq_strings *), cq_strings *found)
{
    const json_t *member = json_object_get(json, key);
    if (!member || json_is_null(member))
        return false;
    size_t count = json_is_array(member) ? json_array_size(member) : 1;
    for (size_t i = 0; i < count; i++) {
        const char *written =
            json_string_value(json_is_array(member) ? json_array_get(member, i) : member);
        char *pattern = written ? cq_duplicate(written) : NULL;
        if (!written)
            cq_buffer_print(self->errors, "%s: %s must be a list of strings\n", self->project->file,
                            key);
        found->failed |= written && !pattern;
        for (char *at = pattern; at && (at = strchr(at, '\\'));)
            *at = '/';
        if (pattern && *pattern)
            action(self, pattern + (strncmp(pattern, "./", 2) == 0 ? 2 : 0), found);
        free(pattern);
    }
    return true;
}

/* ---- The three kinds ---- */

static void read_localisation(const finder *self, json_t *languages)
{
    const char *code;
    json_t *language;
    json_object_foreach(languages, code, language)
    {
        const char *written = json_string_value(json_object_get(language, "strings"));
        if (!written || !*written)
            continue;
        cq_strings *files = &self->project->translations;
        cq_strings_take(files, cq_duplicate(code));
        for (char *at = cq_strings_take(files, cq_folder_join(self->folder, written));
             at && (at = strchr(at, '\\'));)
            *at = '/';
    }
}

static bool read_project(const finder *self, const char *name)
{
    cq_project *project = self->project;
    if (!(project->file = cq_duplicate(name)))
        return false;
    json_t *json = cq_project_read_json(self->stage, name, self->errors);
    if (!json)
        return true;
    if (!apply(self, json, "sourceFiles", find, &project->sources))
        find(self, "**/*.yarn", &project->sources);
    apply(self, json, "excludeFiles", exclude, &project->sources);
    apply(self, json, "definitions", find, &project->definitions);
    read_localisation(self, json_object_get(json, "localisation"));
    const char *language = json_string_value(json_object_get(json, "baseLanguage"));
    bool whole = !language || (project->language = cq_duplicate(language));
    json_decref(json);
    return whole;
}

static bool read_folder(const finder *self)
{
    cq_strings projects = {0};
    find(self, "*.yarnproject", &projects);
    bool whole = !projects.failed;
    if (projects.count == 1) {
        whole &= read_project(self, projects.items[0]);
    } else {
        find(self, "**/*.yarn", &self->project->sources);
        find(self, "*.ysls.json", &self->project->definitions);
    }
    cq_strings_release(&projects);
    return whole;
}

static bool read_file(const finder *self, const char *path)
{
    char *slash = strrchr(self->folder, '/');
    *(slash ? slash + 1 : self->folder) = '\0';
    if (cq_folder_matches("*.yarnproject", path + strlen(self->folder)))
        return read_project(self, path);
    find(self, "*.ysls.json", &self->project->definitions);
    return cq_strings_take(&self->project->sources, cq_duplicate(path)) != NULL;
}

bool cq_project_find(cq_project *project, cq_stage *stage, const char *path, cq_buffer *errors)
{
    *project = (cq_project){0};
    char *on_disk = cq_folder_join(cq_stage_folder(stage), path);
    bool is_folder = on_disk && cq_folder_exists(on_disk);
    finder self = {project, stage, NULL, errors};
    self.folder =
        is_folder ? cq_folder_join(strcmp(path, ".") ? path : "", "") : cq_duplicate(path);
    bool whole =
        on_disk && self.folder && (is_folder ? read_folder(&self) : read_file(&self, path));
    if (!whole || project->sources.failed || project->definitions.failed)
        cq_buffer_print(errors, "out of memory\n");
    else if (!errors->length && !project->sources.count)
        cq_buffer_print(errors, "%s: %s\n", on_disk,
                        project->file ? "its sourceFiles match no file"
                                      : "there is no .yarn file in this folder");
    free(on_disk);
    free(self.folder);
    return !errors->length && !errors->failed;
}

void cq_project_release(cq_project *project)
{
    free(project->file);
    free(project->language);
    cq_strings_release(&project->sources);
    cq_strings_release(&project->definitions);
    cq_strings_release(&project->translations);
}
