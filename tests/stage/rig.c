/* A stage for each test, and ways to play it and read its screen. */
#include "rig.h"

#include <stdlib.h>

enum { MOST_CELLS = 120 * 40 };

cq_stage *stage;
cq_queue *queue;
char notes[256];

static cq_cell cells[MOST_CELLS];

__attribute__((destructor)) void close_stage(void)
{
    cq_stage_free(stage);
    stage = NULL;
}

void open_stage(int columns, int rows)
{
    close_stage();
    stage = cq_stage_new(columns, rows);
    ck_assert_ptr_nonnull(stage);
    queue = cq_stage_queue(stage);
    notes[0] = '\0';
}

cq_id play(cq_task *task)
{
    cq_id id = cq_add(queue, task);
    ck_assert_msg(id.bits != 0, "refused: %s", cq_error(queue));
    cq_update(queue, 0);
    return id;
}

void wait_for(double seconds)
{
    cq_update(queue, seconds);
}

void press(int key)
{
    cq_press(queue, key);
    cq_update(queue, 0);
}

void type_text(const char *ascii)
{
    for (; *ascii; ascii++)
        cq_press(queue, *ascii);
    cq_update(queue, 0);
}

static int draw_whole(void)
{
    int count = cq_stage_columns(stage) * cq_stage_rows(stage);
    ck_assert_int_le(count, MOST_CELLS);
    cq_stage_draw(stage, cells, cq_stage_columns(stage), cq_stage_rows(stage));
    return count;
}

const char *view(int columns, int rows)
{
    static char text[MOST_CELLS * sizeof cells->text];
    ck_assert(columns * rows <= MOST_CELLS);
    cq_stage_draw(stage, cells, columns, rows);
    char *end = text;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++)
            end = stpcpy(end, cells[y * columns + x].text);
        while (end > text && end[-1] == ' ')
            end--;
        end = stpcpy(end, "\n");
    }
    return text;
}

const char *screen(void)
{
    return view(cq_stage_columns(stage), cq_stage_rows(stage));
}

const char *row(int y)
{
    static char text[1024];
    const char *line = screen();
    while (y-- > 0)
        line += strcspn(line, "\n") + 1;
    snprintf(text, sizeof text, "%.*s", (int)strcspn(line, "\n"), line);
    return text;
}

cq_cell cell_at(int x, int y)
{
    draw_whole();
    return cells[y * cq_stage_columns(stage) + x];
}

bool shows(const char *text)
{
    return strstr(screen(), text) != NULL;
}

int glyphs_shown(void)
{
    int glyphs = 0;
    for (int i = draw_whole(); i-- > 0;)
        glyphs += cells[i].text[0] != ' ';
    return glyphs;
}

uint64_t fingerprint(void)
{
    uint64_t print = 0;
    for (int i = draw_whole(); i-- > 0;) {
        for (const char *byte = cells[i].text; *byte; byte++)
            print = print * 1000003 + (unsigned char)*byte;
        print = ((print * 1000003 + cells[i].fg) * 1000003 + cells[i].bg) * 31 + cells[i].style;
    }
    return print;
}

static void add_note(cq_queue *from, void *data)
{
    const char *word = data;
    size_t length = strlen(notes);
    if (word[strlen(word) - 1] == '@')
        snprintf(notes + length, sizeof notes - length, "%s%g ", word, cq_now(from));
    else
        snprintf(notes + length, sizeof notes - length, "%s ", word);
}

cq_task *note(const char *word)
{
    return cq_call(add_note, (void *)word);
}

static char *add_outline(char *end, cq_id id)
{
    cq_info info = {.size = sizeof info};
    ck_assert(cq_inspect(queue, id, &info));
    end = stpcpy(end, info.kind);
    const char *separator = "(";
    for (cq_id child = cq_first_child(queue, id); child.bits;
         child = cq_next_sibling(queue, child)) {
        end = add_outline(stpcpy(end, separator), child);
        separator = " ";
    }
    return *separator == ' ' ? stpcpy(end, ")") : end;
}

const char *outline(cq_id id)
{
    static char text[1024];
    add_outline(text, id);
    return text;
}

cq_ending ending_of(const char *name)
{
    cq_info info = {.size = sizeof info};
    ck_assert(cq_inspect(queue, cq_find(queue, name), &info) && info.finished);
    return info.ending;
}

const cq_prompt *prompt(void)
{
    return cq_stage_prompt(stage);
}

const char *first_problem(void)
{
    const cq_problem *problem = cq_stage_problem(stage, 0);
    return problem ? problem->message : "";
}

uint64_t music_print(void)
{
    cq_sound_event music = {.size = sizeof music};
    char text[256] = "";
    /* The offset keeps a round number from falling on either side of a printed digit. */
    if (cq_stage_music(stage, &music))
        snprintf(text, sizeof text, "%s %s %.4f %.4f %.4f %.4f", music.file, music.caption,
                 music.position, music.volume_from + 1e-7, music.volume, music.fade);
    uint64_t print = 0;
    for (const char *byte = text; *byte; byte++)
        print = print * 31 + (unsigned char)*byte;
    return print;
}
