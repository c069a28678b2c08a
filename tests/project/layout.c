/* Prints how text is laid out, for tools/cross to compare between two versions of utf8proc. */
#include "../../src/grid/ascii.h"
#include "../../src/grid/sentence.h"
#include "../../src/grid/text.h"
#include "../support/languages.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* Each cell with its width, its stand-in and whether typing rests; then the lines at each width. */
static void print_layout(const char *text, int widest)
{
    cq_cell cells[256];
    size_t count = 0;
    cq_sentence sentence = CQ_IN_SENTENCE;
    for (; *text; count++) {
        char ascii[3];
        cq_cell *cell = &cells[count];
        text += cq_text_cell(text, strlen(text), cell);
        printf("%s%d%s%d ", cell->text, cell->width, cq_cell_ascii(cell, ascii),
               cq_sentence_step(&sentence, cell));
    }
    for (int columns = 2; columns <= widest; columns++)
        for (size_t at = 0, used; at < count; at += used)
            printf("%zu ", cq_text_wrap(cells + at, count - at, columns, &used));
    putchar('\n');
}

int main(void)
{
    fprintf(stderr, "%s\n", utf8proc_version());
    for (size_t i = 0; i < sizeof language_samples / sizeof *language_samples; i++)
        print_layout(language_samples[i], 60);
    /* Every character of the planes in use: alone, doubled, and between a virama and a letter. */
    for (int code = 1; code < 0xE1000; code = code == 0x3FFFF ? 0xE0000 : code + 1) {
        char one[5], text[32];
        cq_text_encode(code, one);
        snprintf(text, sizeof text, "%s%s क्%sक", one, one, one);
        print_layout(text, 2);
    }
    return ferror(stdout) != 0;
}
