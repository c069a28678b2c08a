/* The whole model as plain text, for `cueline attach --once`. */
#include "view.h"

#include "../grid/text.h"

enum { DEEPEST_INDENT = 32, TITLE_WIDTH = 44 };

/* The text is another program's, so none of it reaches the terminal raw. */
static int print_safely(FILE *file, const char *text)
{
    char safe[sizeof(phrase) * 3];
    cq_text_sanitize(text, safe, sizeof safe);
    fputs(safe, file);
    return cq_text_width(safe);
}

static void print_line(FILE *file, phrase line)
{
    print_safely(file, line.text);
    fputc('\n', file);
}

static void print_row(FILE *file, const model *known, const task *row)
{
    int indent = clamped(row->depth, 0, DEEPEST_INDENT) * 2;
    int width = print_safely(file, phrased("%*s%s", indent, "", title_of(row).text).text);
    print_line(file,
               phrased("%*s  %-7s  %-8s  %-10s  %s", clamped(TITLE_WIDTH - width, 0, TITLE_WIDTH),
                       "", row->started ? "yes" : "no", row->finished ? "yes" : "no",
                       state_of(row, known->stream.time).text,
                       *row->file ? place_of(row).text : "-"));
}

static void print_waits(FILE *file, const model *known, const task_list *list)
{
    for (const task *leaf = list->first; leaf; leaf = leaf->later)
        print_line(file, phrased("  %s: %s%s%s", title_of(leaf).text,
                                 wait_of(leaf, known->stream.time).text, *leaf->file ? ", " : "",
                                 place_of(leaf).text));
}

void inspector_print(inspector *self, FILE *file)
{
    const model *known = &self->known;
    const task_tree *tree = &known->tree;
    fprintf(file, "%-*s  started  finished  progress    source\n", TITLE_WIDTH, "task");
    for (const task *row = tree->root->first_child; row; row = task_following(row, NULL))
        print_row(file, known, row);
    if (!tree->count || tree->incomplete)
        fputs(tree->count ? "(too many tasks: some are left out)\n" : "(the queue is empty)\n",
              file);

    if (tree->leaves.count || tree->background_leaves.count)
        fprintf(file, "\nwaiting at %s:\n", clock_time(known->stream.time).text);
    print_waits(file, known, &tree->leaves);
    print_waits(file, known, &tree->background_leaves);

    if (known->watch_count)
        fputs("\nwatched:\n", file);
    for (size_t i = 0; i < known->watch_count; i++)
        print_line(file, phrased("  %s = %s", known->watches[i].name, known->watches[i].value));

    if (known->past.note_count)
        fputs("\nnoted:\n", file);
    for (uint64_t age = 0; past_note(&known->past, age); age++)
        print_line(file, phrased("  %s", past_note(&known->past, age)->text));
}
