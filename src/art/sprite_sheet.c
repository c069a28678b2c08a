/* Sprite sheets: a .sheet file says how a picture is cut into frames, and names the poses. */
#include "frames.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MILLISECONDS = 150, MOST_SECONDS = 3600, MOST_TIMES = 65535 };

typedef struct {
    cq_art_file *file;
    cq_art *art;
    long line;
    char *rest; /* of the line */

    const char *picture;
    long width, height; /* of a frame */
    int milliseconds;
    long last_frame, last_frame_line; /* the highest that a pose names, and where */
} sheet;

/* ---- Words ---- */

/* Ends the word in place. NULL at the line's end, or at a comment. */
static char *next_word(sheet *in)
{
    char *word = in->rest + strspn(in->rest, " \t,");
    if (!*word || *word == '#')
        return NULL;
    bool quoted = *word == '"';
    word += quoted;
    in->rest = word + strcspn(word, quoted ? "\"" : " \t,");
    if (*in->rest)
        *in->rest++ = '\0';
    return word;
}

/* Reads past a whole number from 1 to `most`; 0 if none comes next. */
static long take_number(const char **text, long most)
{
    long value = 0;
    for (; **text >= '0' && **text <= '9' && value <= most; ++*text)
        value = 10 * value + (**text - '0');
    return value <= most ? value : 0;
}

static bool read_number(sheet *in, const char *word, const char *what, long most, long *value)
{
    *value = word ? take_number(&word, most) : 0;
    return (*value && !*word) ||
           cq_art_file_fail(in->file, in->line, "%s must be a whole number from 1 to %ld", what,
                            most);
}

/* Without strtod, which reads the locale. */
static bool read_seconds(sheet *in, const char *word, int *milliseconds)
{
    const char *end = word ? word : "";
    double seconds = 0;
    for (; *end >= '0' && *end <= '9'; end++)
        seconds = 10 * seconds + (*end - '0');
    end += *end == '.';
    for (double unit = 1; *end >= '0' && *end <= '9'; end++)
        seconds += (unit /= 10) * (*end - '0');
    *milliseconds = seconds <= MOST_SECONDS ? (int)(seconds * 1000 + 0.5) : 0;
    return (*milliseconds && !*end) ||
           cq_art_file_fail(in->file, in->line, "seconds must be a number from 0.001 to %d",
                            MOST_SECONDS);
}

/* ---- Lines ---- */

/* "3", or a range such as "2-5" or "5-2". */
static bool read_frames(sheet *in, const char *word, cq_art_pose *pose)
{
    const char *end = word;
    long from = take_number(&end, CQ_ART_MAX_FRAMES);
    long to = from;
    if (*end == '-') {
        end++;
        to = take_number(&end, CQ_ART_MAX_FRAMES);
    }
    if (!from || !to || *end)
        return cq_art_file_fail(in->file, in->line,
                                "\"%.40s\" is not a frame from 1, a range such as 2-5, "
                                "seconds= or times=",
                                word);
    for (long frame = from, way = from <= to ? 1 : -1; frame != to + way; frame += way) {
        if (pose->step_count == CQ_ART_MAX_FRAMES)
            return cq_art_file_fail(in->file, in->line, "the pose is over the limit of %d frames",
                                    CQ_ART_MAX_FRAMES);
        pose->steps[pose->step_count++].frame = (int)frame - 1;
        if (frame > in->last_frame) {
            in->last_frame = frame;
            in->last_frame_line = in->line;
        }
    }
    return true;
}

/* A step without a time of its own gets the sheet's, once that is known. */
static bool read_pose(sheet *in)
{
    const char *name = next_word(in);
    if (name && cq_art_find_pose(in->art, name))
        return cq_art_file_fail(in->file, in->line, "there is already a pose \"%.40s\"", name);
    name = name ? name : "";
    cq_art_pose *pose = cq_art_add_pose(in->file, in->art, name, strlen(name), CQ_ART_MAX_FRAMES);
    if (!pose)
        return false;
    int milliseconds = 0;
    long times = 0;
    for (const char *word; (word = next_word(in));) {
        bool read = strncmp(word, "seconds=", 8) == 0 ? read_seconds(in, word + 8, &milliseconds)
                    : strncmp(word, "times=", 6) == 0
                        ? read_number(in, word + 6, "times", MOST_TIMES, &times)
                        : read_frames(in, word, pose);
        if (!read)
            return false;
    }
    for (size_t i = 0; i < pose->step_count; i++)
        pose->steps[i].milliseconds = milliseconds;
    pose->length = (uint64_t)times * pose->step_count;
    return (*name && pose->step_count) ||
           cq_art_file_fail(in->file, in->line, "a pose needs a name and frames: pose walk 2-5");
}

static bool read_setting(sheet *in, const char *word)
{
    if (strcmp(word, "pose") == 0)
        return read_pose(in);
    if (strcmp(word, "seconds") == 0)
        return read_seconds(in, next_word(in), &in->milliseconds);
    if (strcmp(word, "frame") == 0)
        return read_number(in, next_word(in), "a frame's width", CQ_ART_MAX_SIDE, &in->width) &&
               read_number(in, next_word(in), "a frame's height", 2L * CQ_ART_MAX_SIDE,
                           &in->height);
    if (strcmp(word, "file") == 0)
        return (in->picture = next_word(in)) ||
               cq_art_file_fail(in->file, in->line, "file needs a name");
    return cq_art_file_fail(in->file, in->line, "\"%.40s\" is not file, frame, seconds or pose",
                            word);
}

static bool read_lines(sheet *in, char *text)
{
    for (in->line = 1; *text; in->line++) {
        in->rest = text;
        char *end = text + strcspn(text, "\r\n");
        text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        *end = '\0';
        const char *word = next_word(in);
        if (word && !read_setting(in, word))
            return false;
        if (word && (word = next_word(in)))
            return cq_art_file_fail(in->file, in->line, "\"%.40s\" is a word too many", word);
    }
    return true;
}

/* ---- Cutting ---- */

static bool make_frames(const sheet *in, long across, long down, long rows)
{
    if (in->last_frame > across * down)
        return cq_art_file_fail(in->file, in->last_frame_line,
                                "there is no frame %ld: the picture has %ld", in->last_frame,
                                across * down);
    return cq_art_make_frames(in->file, in->art, in->width, rows, across * down);
}

static bool cut_pixels(const sheet *in, const cq_image *image)
{
    if (image->width % in->width || image->height % in->height)
        return cq_art_file_fail(in->file, 0,
                                "its picture is %ld by %ld pixels, which frames of %ld by %ld do "
                                "not divide",
                                image->width, image->height, in->width, in->height);
    long across = image->width / in->width;
    if (!make_frames(in, across, image->height / in->height, cq_rows_of_pixels(in->height)))
        return false;
    for (int i = 0; i < in->art->frame_count; i++) {
        uint8_t *corner = cq_image_at(image, i % across * in->width, i / across * in->height);
        cq_art_set_frame(in->art, i, &(cq_image){corner, in->width, in->height, image->stride});
    }
    return true;
}

/* Text has no trailing blanks, so the last frames may reach past its edge. */
static bool cut_cells(const sheet *in, const cq_grid *whole)
{
    long across = whole->columns ? (whole->columns + in->width - 1) / in->width : 1;
    long down = whole->rows ? (whole->rows + in->height - 1) / in->height : 1;
    if (!cq_art_file_check_size(in->file, 0, in->width, in->height) ||
        !make_frames(in, across, down, in->height))
        return false;
    for (int y = 0; y < whole->rows; y++) {
        for (int x = 0; x < whole->columns; x++) {
            const cq_cell *cell = cq_grid_at(whole, x, y);
            long column = x % in->width;
            bool is_split = cell->width ? column + cell->width > in->width : column == 0;
            cq_grid frame =
                cq_art_frame(&in->art->grid, (int)(y / in->height * across + x / in->width));
            if (!is_split)
                *cq_grid_at(&frame, (int)column, (int)(y % in->height)) = *cell;
        }
    }
    return true;
}

static bool cut(const sheet *in, cq_art_file *picture)
{
    if (!in->width || !in->height)
        return cq_art_file_fail(in->file, 0, "does not give the size of a frame: frame 16 12");
    if (cq_art_is_aseprite(picture) || cq_art_file_has_extension(picture, "sheet"))
        return cq_art_file_fail(in->file, 0, "names a file that has frames of its own");
    cq_image image = {0};
    cq_grid cells = {0};
    bool is_cut = cq_art_is_png(picture)
                      ? cq_art_read_png(picture, &image) && cut_pixels(in, &image)
                      : cq_art_read_cells(picture, &cells) && cut_cells(in, &cells);
    free(image.pixels);
    cq_grid_release(&cells);
    return is_cut;
}

static bool finish_poses(const sheet *in)
{
    cq_art *art = in->art;
    if (!art->pose_count) {
        cq_art_pose *all = cq_art_add_pose(in->file, art, "", 0, (size_t)art->frame_count);
        if (!all)
            return false;
        for (int frame = 0; frame < art->frame_count; frame++)
            all->steps[all->step_count++].frame = frame;
    }
    for (cq_art_pose *pose = art->poses; pose < art->poses + art->pose_count; pose++)
        for (size_t i = 0; i < pose->step_count; i++)
            if (!pose->steps[i].milliseconds)
                pose->steps[i].milliseconds = in->milliseconds;
    return true;
}

/* The file that the sheet names, or else the PNG of its own name. */
static bool read_picture(const sheet *in, cq_art_opener *open, void *data)
{
    const char *own = in->file->name;
    size_t stem = (size_t)(strrchr(own, '.') - own);
    size_t folder = stem;
    while (folder && own[folder - 1] != '/' && own[folder - 1] != '\\')
        folder--;
    folder = in->picture && cq_path_is_absolute(in->picture) ? 0 : folder;
    const char *ending = in->picture ? in->picture : ".png";
    size_t size = stem + strlen(ending) + 1;
    char *path = malloc(size);
    if (!path)
        return cq_art_file_out_of_memory(in->file);
    snprintf(path, size, "%.*s%s", (int)(in->picture ? folder : stem), own, ending);
    cq_art_file picture = {.name = path, .error = in->file->error};
    bool read = open(data, path + folder, &picture) && cut(in, &picture);
    cq_art_file_release(&picture);
    free(path);
    return read;
}

bool cq_art_read_sheet(cq_art_file *file, cq_art *art, cq_art_opener *open, void *data)
{
    if (!cq_art_file_to_utf8(file, cq_art_file_encoding(file, false)))
        return false;
    if (memchr(file->bytes, '\0', file->size))
        return cq_art_file_fail(file, 0, "is not text: it holds a NUL byte");
    char *text = calloc(file->size + 1, 1);
    if (!text)
        return cq_art_file_out_of_memory(file);
    memcpy(text, file->bytes, file->size);
    sheet in = {.file = file, .art = art, .milliseconds = DEFAULT_MILLISECONDS};
    bool read = read_lines(&in, text) && read_picture(&in, open, data) && finish_poses(&in);
    free(text);
    return read;
}
