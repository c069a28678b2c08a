/* Scripts on the stage of ../stage/rig.h. */
#include "rig.h"

#include <stdlib.h>

cq_script *script;

static cq_task *add_note(cq_queue *from, int count, const char *const *words, void *data)
{
    (void)data;
    for (int i = 1; i < count; i++) {
        size_t length = strlen(notes);
        if (words[i][0] && words[i][strlen(words[i]) - 1] == '@')
            snprintf(notes + length, sizeof notes - length, "%s%g ", words[i], cq_now(from));
        else
            snprintf(notes + length, sizeof notes - length, "%s ", words[i]);
    }
    return NULL;
}

void load_on_this_stage(const char *body)
{
    size_t size = strlen(body) + 32;
    char *text = cq_stage_alloc(stage, size);
    snprintf(text, size, "title: Start\n---\n%s===\n", body);
    cq_stage_add_file(stage, "story.yarn", text, strlen(text));
    script = cq_script_load(stage, "story.yarn");
    ck_assert_msg(script, "%.2000s", cq_script_errors(stage));
    cq_script_command(script, "note", add_note, NULL);
}

void load(const char *body)
{
    open_stage(40, 12);
    load_on_this_stage(body);
}

cq_id run(const char *body)
{
    load(body);
    return play(cq_script_run(script, NULL));
}

void turn(void)
{
    if (prompt()->state == CQ_PROMPT_TYPING)
        press(CQ_KEY_ENTER);
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_PAGE);
    press(CQ_KEY_ENTER);
}

const char *problems(void)
{
    static char text[3000];
    size_t used = 0;
    text[0] = '\0';
    const cq_problem *problem;
    for (size_t i = 0; used < sizeof text && (problem = cq_stage_problem(stage, i)); i++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%d: %s\n", problem->line,
                                 problem->message);
    return text;
}

static char *add_rows(char *end, cq_id id, int depth)
{
    cq_info info = {.size = sizeof info};
    cq_description description;
    ck_assert(cq_inspect(queue, id, &info) && cq_describe(queue, id, &description));
    end += sprintf(end, "%*s%c%d %s%s%s%s%s\n", depth, "", "-+x."[info.started + 2 * info.finished],
                   info.source.line, info.name ? info.name : "", info.name ? ": " : "", info.kind,
                   description.text[0] ? " " : "", description.text);
    for (cq_id child = cq_first_child(queue, id); child.bits; child = cq_next_sibling(queue, child))
        end = add_rows(end, child, depth + 1);
    return end;
}

const char *rows(cq_id root)
{
    static char text[8000];
    add_rows(text, root, 0);
    return text;
}

static cq_id find_row(cq_id parent, int line)
{
    for (cq_id child = cq_first_child(queue, parent); child.bits;
         child = cq_next_sibling(queue, child)) {
        cq_info info = {.size = sizeof info};
        cq_inspect(queue, child, &info);
        cq_id found = info.source.line == line ? child : find_row(child, line);
        if (found.bits)
            return found;
    }
    return (cq_id){0};
}

cq_id row_at(int line)
{
    cq_id found = find_row((cq_id){0}, line);
    ck_assert_msg(found.bits, "no row is on line %d", line);
    return found;
}

cq_dialogue open_dialogue(void)
{
    cq_dialogue open = {.size = sizeof open};
    ck_assert(cq_stage_dialogue(stage, 0, &open));
    return open;
}

char *save(void)
{
    size_t size = cq_script_save(script, NULL, 0) + 1;
    char *text = malloc(size);
    ck_assert(text && size > 1 && cq_script_save(script, text, size) == size - 1);
    return text;
}
