/* A draft's changes line by line: to list them, and to carry them over to a file that was edited.
 */
#include "draft.h"

#include "../../base/filename.h"
#include "../../grid/encoding.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* One line of a file's bytes, without its end. */
typedef struct {
    const buffer *bytes;
    code_unit unit;
    char *text;
    size_t at, end; /* in `text` */
    int number;
} file_line;

/* Before the first line. The caller frees `text`. */
static file_line lines_of(const buffer *bytes)
{
    return (file_line){bytes, draft_unit(bytes), .text = draft_text(bytes)};
}

static bool next_line(file_line *line)
{
    if (!line->text)
        return false;
    line->at = line->number++ ? line_after(line->text, line->end) : 0;
    line->end = line_end(line->text, line->at);
    return line->text[line->at] != '\0';
}

static buffer bytes_of(const file_line *line)
{
    return (buffer){line->bytes->bytes + line->at * line->unit.size,
                    .length = (line->end - line->at) * line->unit.size};
}

static bool are_same_lines(const file_line *a, const file_line *b)
{
    buffer first = bytes_of(a), second = bytes_of(b);
    return draft_same_bytes(&first, &second);
}

static bool next_change(file_line *before, file_line *after)
{
    while (next_line(before) && next_line(after))
        if (!are_same_lines(before, after))
            return true;
    return false;
}

static void add_line(const file_line *line, size_t indent, buffer *text)
{
    buffer marked = {0}, bytes = bytes_of(line);
    if (line->unit.size == 2)
        buffer_add(&marked, line->unit.low ? "\xFE\xFF" : "\xFF\xFE", 2);
    buffer_add(&marked, bytes.bytes, bytes.length);
    char *decoded = cq_text_from_file(buffer_text(&marked), marked.length, NULL);
    size_t blanks = decoded ? strspn(decoded, " \t") : 0;
    buffer_print(text, "  %s\n", decoded ? decoded + (blanks < indent ? blanks : indent) : "");
    free(decoded);
    buffer_release(&marked);
}

/* In C, with the other lines of its call. Returns the number of the last line that it added. */
static int describe_change(const char *path, const file_line *before, const file_line *after,
                           const char *note, buffer *text)
{
    size_t same = 0;
    while (after->at + same < after->end &&
           before->text[before->at + same] == after->text[after->at + same])
        same++;
    text_span call = {after->at, after->at};
    if (!filename_ends_with(path, ".yarn"))
        call = c_call_around(after->text, after->at + same);
    file_line line = *after;
    for (line.number = 0; next_line(&line) && line.end < call.start;)
        continue;
    buffer_print(text, "%s:%d%s\n", path, line.number, note);
    size_t indent = strspn(line.text + line.at, " \t");
    do
        add_line(&line, indent, text);
    while (line.end < call.end && next_line(&line));
    return line.number;
}

size_t draft_describe(const draft *self, buffer *text)
{
    size_t count = 0;
    for (const draft_file *file = self->files; file; file = file->next) {
        file_line before = lines_of(&file->saved), after = lines_of(&file->bytes);
        for (int described = 0; next_change(&before, &after); count++)
            if (after.number > described)
                described = describe_change(file->path, &before, &after, "", text);
        free(before.text);
        free(after.text);
    }
    return count;
}

/* How many lines of `among`, up to that number, are the same as `line`. */
static int count_alike(file_line among, const file_line *line, int last_number)
{
    int count = 0;
    for (among.number = 0; among.number < last_number && next_line(&among);)
        count += are_same_lines(&among, line);
    return count;
}

/* Lines that are alike are told apart by their order, so long as there are as many as before.
 * False if the change is lost, and not if an editor has made the same one. */
static bool carry_over(draft *self, draft_file *file, const file_line *before,
                       const file_line *after)
{
    file_line saved = lines_of(&file->saved), now = lines_of(&file->bytes);
    int order = count_alike(*before, before, before->number);
    bool is_kept = count_alike(saved, before, INT_MAX) == count_alike(*before, before, INT_MAX);
    if (is_kept) {
        while (next_line(&saved) && next_line(&now) && (order -= are_same_lines(&saved, before)))
            continue;
        buffer old = bytes_of(&now), changed = bytes_of(after), bytes = {0};
        buffer_add(&bytes, changed.bytes, changed.length);
        is_kept = draft_splice_in(self, file, now.at * now.unit.size, old.length, bytes);
    } else {
        is_kept = count_alike(saved, after, INT_MAX) > count_alike(*before, after, INT_MAX);
    }
    free(saved.text);
    free(now.text);
    return is_kept;
}

static size_t follow_file(draft *self, draft_file *file, const buffer *now)
{
    buffer saved = file->saved, changed = file->bytes;
    file->saved = file->bytes = (buffer){0};
    buffer_add(&file->saved, now->bytes, now->length);
    buffer_add(&file->bytes, now->bytes, now->length);
    size_t dropped = 0;
    file_line before = lines_of(&saved), after = lines_of(&changed);
    while (next_change(&before, &after)) {
        if (carry_over(self, file, &before, &after))
            continue;
        describe_change(file->path, &before, &after, ", dropped: the line was edited",
                        &self->dropped);
        dropped++;
    }
    free(before.text);
    free(after.text);
    buffer_release(&saved);
    buffer_release(&changed);
    return dropped;
}

bool draft_follow(draft *self, draft_reader *read, void *data, size_t *dropped)
{
    buffer now = {0};
    bool differs = false;
    for (const draft_file *file = self->files; file && !differs; file = file->next) {
        buffer_clear(&now);
        differs = !read(data, file->path, &now) || !draft_same_bytes(&now, &file->saved);
    }
    *dropped = 0;
    if (differs)
        draft_forget_history(self);
    for (draft_file *file = self->files; file && differs; file = file->next) {
        buffer_clear(&now);
        read(data, file->path, &now);
        *dropped += follow_file(self, file, &now);
    }
    buffer_release(&now);
    return differs;
}
