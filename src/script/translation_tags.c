/* Puts #line: IDs into a source's own bytes, so that nothing else in it changes. */
#include "translation_write.h"

#include "../grid/encoding.h"
#include "../grid/text.h"

#include <stdlib.h>
#include <string.h>

/* Counts rows and offsets as cq_text_from_file would give them. */
typedef struct {
    const char *bytes;
    size_t size, at, copied;
    cq_encoding encoding;
    uint32_t row, offset;
    int previous;
} source_cursor;

static int next_letter(const source_cursor *self)
{
    int letter = CQ_NO_CHARACTER;
    if (self->at < self->size)
        cq_encoding_next((const unsigned char *)self->bytes + self->at, self->size - self->at,
                         self->encoding, &letter);
    return letter;
}

static void move_to(source_cursor *self, uint32_t row, uint32_t offset)
{
    while (self->at < self->size && (self->row < row || self->offset < offset)) {
        int letter;
        char encoded[8];
        self->at += cq_encoding_next((const unsigned char *)self->bytes + self->at,
                                     self->size - self->at, self->encoding, &letter);
        if (letter == '\r' || letter == '\n') {
            self->row += letter == '\r' || self->previous != '\r';
            self->offset = 0;
        } else {
            self->offset += (uint32_t)cq_text_encode(letter > 0 ? letter : 0xFFFD, encoded);
        }
        self->previous = letter;
    }
}

static void insert(source_cursor *self, const char *ascii, cq_buffer *out)
{
    cq_buffer_add(out, self->bytes + self->copied, self->at - self->copied);
    self->copied = self->at;
    for (; *ascii; ascii++) {
        cq_buffer_add(out, "", self->encoding == CQ_UTF16_BE);
        cq_buffer_add(out, ascii, 1);
        cq_buffer_add(out, "", self->encoding == CQ_UTF16_LE);
    }
}

/* From the node's name and the line's place too, so that files that are tagged one at a time do
 * not share IDs. NULL if memory ran out. */
static const char *new_id(const cq_yarn_program *program, const cq_yarn_node *node,
                          const cq_yarn_statement *line, cq_table *given)
{
    const char *slash = strrchr(node->file, '/');
    for (unsigned long attempt = 0;; attempt++) {
        cq_buffer seed = {0};
        cq_buffer_print(&seed, "%s\n%s\n%lu %lu\n%s", slash ? slash + 1 : node->file, node->name,
                        (unsigned long)line->line, attempt, line->text);
        char id[16] = "line:", *text = cq_buffer_take(&seed);
        if (!text)
            return NULL;
        memcpy(id + strlen(id), cq_lock_of(text).digits, sizeof(cq_lock));
        free(text);
        if (!cq_yarn_find_line(program, id) && !cq_table_find(given, id)) {
            const cq_entry *entry = cq_table_add(given, id);
            return entry ? entry->name : NULL;
        }
    }
}

size_t cq_translation_tag(const cq_yarn_program *program, uint32_t source, const char *bytes,
                          size_t size, cq_table *given, cq_buffer *out)
{
    source_cursor cursor = {bytes, size, .row = 1,
                            .encoding = cq_encoding_of_text((const unsigned char *)bytes, size)};
    uint32_t node_count;
    size_t count = 0;
    const cq_yarn_node *nodes = cq_yarn_nodes(program, &node_count);
    for (const cq_yarn_node *node = nodes; node < nodes + node_count; node++) {
        for (uint32_t i = 0; node->source == source && i < node->statement_count; i++) {
            const cq_yarn_statement *line = &node->statements[i];
            if ((line->kind != CQ_YARN_LINE && line->kind != CQ_YARN_OPTION) || line->id ||
                line->shadow)
                continue;
            const char *id = new_id(program, node, line, given);
            out->failed |= !id;
            move_to(&cursor, line->line, line->tag_offset);
            insert(&cursor, " #", out);
            insert(&cursor, id ? id : "", out);
            /* A tag runs to the next blank, and would take in a comment that follows at once. */
            if (next_letter(&cursor) == '/')
                insert(&cursor, " ", out);
            count++;
        }
    }
    cq_buffer_add(out, bytes + cursor.copied, size - cursor.copied);
    return count;
}
