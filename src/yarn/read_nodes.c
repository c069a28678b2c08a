/* Reads a file, line by line, as nodes: headers, ---, a body, and ===. */
#include "read.h"

#include <stdlib.h>
#include <string.h>

enum { TAB_WIDTH = 8 };

typedef struct {
    cq_yarn_compiler *compiler;
    uint32_t source;
    char *next, *end; /* the text still to be read */
    const char *at;   /* the line's first character after its indentation */
    cq_yarn_indent indent;
    bool is_held;       /* the line is to be read once more */
    bool has_no_dashes; /* already reported, so a missing === need not be */
    LIST(cq_yarn_header) headers;
} file_reader;

static bool next_line(file_reader *reader)
{
    cq_yarn_compiler *compiler = reader->compiler;
    if (*failure(compiler) || has_all_errors(&compiler->log))
        return false;
    if (reader->is_held) {
        reader->is_held = false;
        return true;
    }
    if (reader->next == reader->end)
        return false;
    char *line = reader->next, *line_end = memchr(line, '\n', (size_t)(reader->end - line));
    reader->next = line_end ? line_end + 1 : reader->end;
    line_end = line_end ? line_end : reader->end;
    *line_end = '\0';
    compiler->line++;
    compiler->line_start = reader->at = line;
    reader->indent = (cq_yarn_indent){0};
    if (line_end - line > CQ_YARN_MOST_TEXT_BYTES) {
        cq_yarn_error(&compiler->log, line, NULL, "this line is longer than %d MiB",
                      CQ_YARN_MOST_TEXT_BYTES >> 20);
        reader->at = line_end;
    }
    /* Files that were joined together have byte-order marks between their nodes. */
    if (starts_with(reader->at, BYTE_ORDER_MARK))
        reader->at += 3;
    for (; is_blank(*reader->at); reader->at++) {
        reader->indent.width += *reader->at == '\t' ? TAB_WIDTH : 1;
        reader->indent.has_tab |= *reader->at == '\t';
    }
    return true;
}

/* ---- Headers ---- */

static void read_title(cq_yarn_compiler *compiler, const char *at, const char *title)
{
    cq_yarn_node *node = &LAST(compiler->program->nodes);
    if (node->title) {
        cq_yarn_error(&compiler->log, at, NULL, "this node already has a title; is a --- missing?");
        return;
    }
    node->name = node->title = title;
    node->line = compiler->line;
    LAST(compiler->nodes).at = at;
    size_t valid = (size_t)(cq_yarn_name_end(title) - title);
    if (!*title)
        cq_yarn_error(&compiler->log, at, NULL, "this title is empty");
    else if (title[valid])
        cq_yarn_error(&compiler->log, at + valid, NULL,
                      "a title has only letters, digits and _, and does not start with a digit");
}

/* Returns where it ends. A node's conditions are joined into one with `and`. */
static const char *read_when(cq_yarn_compiler *compiler, const char *start)
{
    cq_yarn_program *program = compiler->program;
    cq_yarn_node *node = &LAST(program->nodes);
    cq_yarn_statement when = new_statement(CQ_YARN_IF);
    uint32_t code = program->code.count;
    const char *at = start;
    bool is_read = cq_yarn_accept(&at, "always") ||
                   (cq_yarn_accept(&at, "once") ? cq_yarn_read_once(compiler, &at, &when)
                                                : cq_yarn_read_condition(compiler, &at, &when));
    LAST(compiler->nodes).has_when = true;
    if (!is_read ||
        (!at_line_end(at) && !cq_yarn_unexpected(compiler, at, "the end of the line"))) {
        cq_yarn_drop_code(compiler, code);
        return at;
    }
    node->complexity += when.complexity;
    if (when.once != CQ_YARN_NONE)
        node->once = WANTS_RECORD;
    if (when.condition != CQ_YARN_NONE && node->condition == CQ_YARN_NONE) {
        node->condition = when.condition;
    } else if (when.condition != CQ_YARN_NONE) {
        /* first END second END becomes first second AND END. */
        LAST(program->code).code = OP_AND;
        cq_yarn_op *first_end = &program->code.items[code - 1];
        memmove(first_end, first_end + 1, (program->code.count - code) * sizeof *first_end);
        const char **places = &compiler->code.items[code - 1];
        memmove(places, places + 1, (program->code.count - code) * sizeof *places);
        LAST(program->code).code = OP_END_CONDITION;
    }
    return at;
}

/* Returns false if the line is not a header. */
static bool read_header(file_reader *reader)
{
    cq_yarn_compiler *compiler = reader->compiler;
    const char *key_end = cq_yarn_name_end(reader->at), *at = skip_blanks(key_end);
    if (key_end == reader->at || !cq_yarn_accept(&at, ":"))
        return false;
    cq_yarn_header header = {.key = keep_text(compiler, reader->at, key_end)};
    bool is_when = strcmp(header.key, "when") == 0;
    const char *end = is_when ? read_when(compiler, at) : strstr(at, "//");
    header.value = keep_text(compiler, at, trim_end(at, end ? end : strchr(at, '\0')));
    PUSH(failure(compiler), reader->headers, header);

    cq_yarn_node_source *source = &LAST(compiler->nodes);
    if (is_when)
        source->when_digest = cq_yarn_hash(source->when_digest, header.value, strlen(header.value));
    else if (strcmp(header.key, "title") == 0)
        read_title(compiler, at, header.value);
    else if (strcmp(header.key, "subtitle") == 0 && *header.value)
        source->subtitle = header.value;
    else if (strcmp(header.key, "tracking") == 0)
        source->is_untracked = strcmp(header.value, "never") == 0;
    return true;
}

static void refuse_untitled(file_reader *reader, const char *at)
{
    const char *likely = NULL;
    for (uint32_t i = 0; i < reader->headers.count && !likely; i++) {
        cq_yarn_guess guess = {.typed = reader->headers.items[i].key};
        cq_yarn_guess_offer(&guess, "title");
        likely = guess.likely;
    }
    cq_yarn_error(&reader->compiler->log, at, likely,
                  "this node has no title: start it with `title: Name` and ---");
}

/* Leaves the reader on the line where the body starts. Returns false if there is none. */
static bool read_headers(file_reader *reader)
{
    cq_yarn_compiler *compiler = reader->compiler;
    const char *start = reader->at;
    bool has_line = true, has_dashes = false;
    reader->headers.count = 0;
    for (; has_line; has_line = next_line(reader)) {
        has_dashes = cq_yarn_accept(&reader->at, "---");
        if (has_dashes || (!at_line_end(reader->at) && !read_header(reader)))
            break;
    }
    cq_yarn_node *node = &LAST(compiler->program->nodes);
    if (!node->title) {
        refuse_untitled(reader, start);
        node->name = node->title = "";
    } else if (!has_dashes) {
        cq_yarn_error(&compiler->log, has_line ? reader->at : start, NULL,
                      has_line ? "expected a header, or the --- that starts the node's body"
                               : "this node has no body: add --- and ===");
    }
    node->header_count = reader->headers.count;
    node->headers = cq_yarn_duplicate(&compiler->program->pool, reader->headers.items,
                                      node->header_count * sizeof *node->headers);
    reader->is_held = has_line;
    reader->has_no_dashes = !has_dashes;
    return has_line;
}

/* ---- Bodies ---- */

static void read_body(file_reader *reader)
{
    cq_yarn_compiler *compiler = reader->compiler;
    cq_yarn_body body = {.compiler = compiler};
    bool has_end = false, follows_statement = false;
    const char *title = NULL; /* a line that looks like the start of another node */
    while (!has_end && next_line(reader)) {
        const char *at = reader->at;
        has_end = cq_yarn_accept(&reader->at, "===");
        if (!*at && follows_statement) {
            body.gap = at;
            body.gap_width = reader->indent.width;
        }
        follows_statement = !at_line_end(at);
        if (has_end || !follows_statement || body.is_too_deep)
            continue;
        if (starts_with(at, "title:"))
            title = at;
        if (title && starts_with(at, "---") && at_line_end(skip_blanks(at + 3))) {
            cq_yarn_warn(&compiler->log, title, NULL,
                         "this is shown as a line, since the node above has no ===");
            title = NULL;
        }
        body.indent = reader->indent;
        cq_yarn_read_statements(&body, at);
    }
    LAST(compiler->program->nodes).end_line = compiler->line;
    cq_yarn_refuse_open_enum(&body);
    cq_yarn_end_body(&body);
    if (has_end && !at_line_end(reader->at))
        cq_yarn_unexpected(compiler, reader->at, "nothing more after ===");
    if (!has_end && !reader->has_no_dashes)
        cq_yarn_error(&compiler->log, LAST(compiler->nodes).at, NULL,
                      "this node has no === at its end");
}

static void read_node(file_reader *reader)
{
    cq_yarn_compiler *compiler = reader->compiler;
    cq_yarn_node node = new_node();
    node.file = compiler->file;
    node.source = reader->source;
    cq_yarn_node_source source = {.at = reader->at, .first = compiler->program->statements.count};
    if (PUSH(failure(compiler), compiler->nodes, source) &&
        PUSH(failure(compiler), compiler->program->nodes, node) && read_headers(reader))
        read_body(reader);
}

void cq_yarn_read_file(cq_yarn_compiler *compiler, uint32_t index)
{
    const cq_yarn_file *file = &compiler->log.files.items[index];
    file_reader reader = {.compiler = compiler,
                          .source = index,
                          .next = file->text,
                          .end = file->text + file->length};
    compiler->file = file->name;
    compiler->line = 0;
    while (next_line(&reader))
        if (!at_line_end(reader.at) && *reader.at != '#') /* a file's own tags mean nothing here */
            read_node(&reader);
    free(reader.headers.items);
}
