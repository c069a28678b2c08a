/* Any bytes as a translation, whose update reads back, and as a cell, which reads back whole. */
#include "../../src/script/translation_write.h"
#include "fuzz.h"

#include <string.h>

static void check_cell(const char *text)
{
    cq_buffer row = {0};
    cq_csv_write_cell(&row, text, ',');
    cq_buffer_add(&row, "\n", 1);
    REQUIRE(!row.failed && !strchr("=+-@", row.text[row.text[0] == '"']));
    cq_csv_reader reader = {.at = row.text, .separator = ','};
    REQUIRE(cq_csv_next(&reader) && reader.cells.count == 1);
    REQUIRE(strcmp(reader.cells.items[0], text) == 0 && !cq_csv_next(&reader));
    free(row.text);
}

static void check_update(const char *bytes, size_t size)
{
    static const char source[] = "title: A\n---\nCat: {1} #line:a\n-> =[b]Go[/b] #line:b\n===\n";
    cq_yarn_report report;
    cq_yarn_job job = {&(cq_yarn_source){"a.yarn", source, sizeof source - 1}, .source_count = 1};
    cq_yarn_program *program = cq_yarn_compile(&job, &report);
    REQUIRE(program);
    cq_translation_update first = {program, CQ_YARN_NONE, "fr", "", .path = "a.fr.csv"};
    cq_translation_update second = first;
    if (cq_translation_update_file(&first, bytes, size)) {
        REQUIRE(cq_translation_update_file(&second, first.bytes.text, first.bytes.length));
        REQUIRE(second.lines == 2 && second.untranslated == first.untranslated &&
                second.stale == first.stale && second.removed == first.removed);
    }
    free(first.bytes.text);
    free(first.mistakes.text);
    free(second.bytes.text);
    free(second.mistakes.text);
    cq_yarn_report_release(&report);
    cq_yarn_program_free(program);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    if (size)
        memcpy(text, data, size);
    check_cell(text);
    check_update(text, size);
    free(text);
    return 0;
}
