/* Any bytes as scripts: there are errors that can be shown, or a program that only leads forward.
 */
#include "../../src/yarn/yarn.h"
#include "fuzz.h"

#include <string.h>

static void check_diagnostic(const cq_yarn_diagnostic *diagnostic)
{
    int rows = 0;
    for (const char *byte = diagnostic->text; *byte; byte++) {
        rows += *byte == '\n';
        REQUIRE(*byte == '\n' || (unsigned char)*byte >= ' ');
    }
    REQUIRE(rows == 3 && diagnostic->line > 0 && diagnostic->column > 0);
    REQUIRE(strstr(diagnostic->text, diagnostic->cause));
}

static void check_node(const cq_yarn_program *program, const cq_yarn_node *node, uint32_t index)
{
    REQUIRE(cq_yarn_find_node(program, node->name) == index);
    for (uint32_t i = 0; i < node->statement_count; i++) {
        const cq_yarn_statement *statement = &node->statements[i];
        REQUIRE(statement->node == index && statement->index == i && statement->display);
        REQUIRE(statement->next > i && statement->next <= node->statement_count);
        REQUIRE(statement->other == CQ_YARN_NONE ||
                (statement->other > i && statement->other <= node->statement_count));
        REQUIRE(statement->next == node->statement_count ||
                !node->statements[statement->next].is_clause);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A form feed starts a second file. */
    const char *text = size ? (const char *)data : "", *feed = memchr(text, '\f', size);
    size_t first = feed ? (size_t)(feed - text) : size;
    cq_yarn_source sources[] = {{"a.yarn", text, first},
                                {"b.yarn", feed ? feed + 1 : "", feed ? size - first - 1 : 0}};
    cq_yarn_report report;
    cq_yarn_program *program =
        cq_yarn_compile(&(cq_yarn_job){.sources = sources, .source_count = 2}, &report);
    REQUIRE(!report.out_of_memory && !program == (report.error_count > 0));
    for (size_t i = 0; i < report.count; i++)
        check_diagnostic(&report.diagnostics[i]);
    uint32_t count = 0;
    const cq_yarn_node *nodes = program ? cq_yarn_nodes(program, &count) : NULL;
    for (uint32_t i = 0; i < count; i++)
        check_node(program, &nodes[i], i);
    cq_yarn_report_release(&report);
    cq_yarn_program_free(program);
    return 0;
}
