/* Bookmarks. One lists its statement and then, as landmarks, the statements on the way to it. The
 * way never leads through the body of an option that the player did not choose, and a statement is
 * accepted only under the options that they did. */
#include "bookmark.h"

#include "node.h"

#include <stdlib.h>

/* Saves hold these numbers. Those up to START make up the way back, nearest first. */
typedef enum {
    PASSED,    /* the bookmark's own statement, or one that had ended */
    SAID,      /* a line that had ended, and that has no condition */
    ENCLOSING, /* a branch, or a line of a group */
    CHOSEN,    /* an option */
    GROUP,     /* that of the landmark before it */
    START,     /* of the node */
    FOLLOWING, /* after the bookmark's statement, in order */
    OFFERED,   /* an option of the bookmark's own group */
    DECLINED   /* an option beside a chosen one */
} role;

enum { MOST_ON_THE_WAY = 32, MOST_FOLLOWING = 3, MOST_LANDMARKS = 4096, FURTHEST_LOOK = 200 };

typedef struct {
    role role;
    cq_signature signature;
    uint32_t twins; /* statements of the node that matched it, itself too; 0 off the way */
    uint32_t twins_now;
} landmark;

/* ---- Writing ---- */

typedef struct {
    cq_buffer *save;
    const cq_outline *outline;
    size_t count;
} writer;

static void write_landmark(writer *self, role kind, uint32_t index)
{
    if (self->count++ >= MOST_LANDMARKS)
        return;
    cq_signature signature =
        kind == START ? (cq_signature){0} : self->outline->entries[index].signature;
    cq_save_number(self->save, kind);
    cq_save_number(self->save, signature.id);
    cq_save_number(self->save, signature.text);
    cq_save_number(self->save, kind < START ? cq_outline_count(self->outline, signature) : 0);
}

static role role_before(const cq_yarn_node *node, uint32_t before, uint32_t index)
{
    const cq_yarn_statement *statement = &node->statements[before];
    if (index == node->statement_count || statement->depth == node->statements[index].depth)
        return statement->kind == CQ_YARN_LINE && statement->condition == CQ_YARN_NONE ? SAID
                                                                                       : PASSED;
    return statement->kind == CQ_YARN_OPTION         ? CHOSEN
           : node->statements[index].group == before ? GROUP
                                                     : ENCLOSING;
}

/* Past the limit, only the chosen options are written. */
static void write_way_back(writer *self, uint32_t index)
{
    const cq_outline_entry *entries = self->outline->entries;
    write_landmark(self, PASSED, index);
    for (; entries[index].before != CQ_YARN_NONE; index = entries[index].before) {
        role kind = role_before(self->outline->node, entries[index].before, index);
        if (self->count < MOST_ON_THE_WAY || kind == CHOSEN)
            write_landmark(self, kind, entries[index].before);
    }
    if (self->count < MOST_ON_THE_WAY)
        write_landmark(self, START, 0);
}

static void write_options(writer *self, role kind, uint32_t group, uint32_t except)
{
    const cq_yarn_statement *statements = self->outline->node->statements;
    for (uint32_t i = statements[group].other; i != CQ_YARN_NONE; i = statements[i].other)
        if (i != except)
            write_landmark(self, kind, i);
}

void cq_bookmark_write(cq_buffer *save, cq_script *script, cq_yarn_place place)
{
    writer self = {save, cq_outline_of(script, place.node), 0};
    if (!self.outline) {
        save->failed = true;
        return;
    }
    const cq_yarn_node *node = self.outline->node;
    uint32_t index = place.statement;
    bool is_end = index == node->statement_count;
    const char *id = is_end ? NULL : node->statements[index].id;
    cq_save_string(save, node->name);
    cq_save_number(save, self.outline->digest);
    cq_save_number(save, index);
    cq_save_string(save, id ? id : "");

    write_way_back(&self, index);
    for (uint32_t i = index + 1; i <= node->statement_count && i <= index + MOST_FOLLOWING; i++)
        write_landmark(&self, FOLLOWING, i);
    if (!is_end && node->statements[index].kind == CQ_YARN_OPTIONS)
        write_options(&self, OFFERED, index, CQ_YARN_NONE);
    while ((index = self.outline->entries[index].option) != CQ_YARN_NONE)
        write_options(&self, DECLINED, node->statements[index].group, index);
}

/* ---- Finding ---- */

typedef struct {
    const cq_outline *outline;
    landmark *landmarks;
    size_t count, way_count;
    uint32_t old_index;
} finder;

static bool is_at(const finder *self, size_t which, uint32_t index)
{
    const landmark *mark = &self->landmarks[which];
    if (index == CQ_YARN_NONE || mark->role == START)
        return index == CQ_YARN_NONE && mark->role == START;
    return cq_signatures_match(mark->signature, self->outline->entries[index].signature);
}

static bool has_role(const finder *self, role kind, uint32_t index)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->landmarks[i].role == kind && is_at(self, i, index))
            return true;
    return false;
}

static size_t count_options(const finder *self, role kind, uint32_t group)
{
    const cq_yarn_statement *statements = self->outline->node->statements;
    size_t count = 0;
    for (uint32_t i = statements[group].other; i != CQ_YARN_NONE; i = statements[i].other)
        count += has_role(self, kind, i);
    return count;
}

/* The first landmark of that role after `which`, or the end of the way. */
static size_t next_of(const finder *self, role kind, size_t which)
{
    do
        which++;
    while (which < self->way_count && self->landmarks[which].role != kind);
    return which;
}

static size_t count_same_before(const finder *self, size_t which, uint32_t index)
{
    size_t count = 0;
    while (index != CQ_YARN_NONE && which + count + 1 < self->way_count &&
           is_at(self, which + count + 1, index = self->outline->entries[index].before))
        count++;
    return count;
}

/* How many menus lie on the way back from an option to a landmark; SIZE_MAX if it is not there. */
static size_t count_menus_back_to(const finder *self, size_t which, uint32_t index)
{
    size_t menus = 0;
    for (int steps = 0; steps < FURTHEST_LOOK && index != CQ_YARN_NONE; steps++) {
        if (is_at(self, which, index = self->outline->entries[index].before))
            return menus;
        menus +=
            index != CQ_YARN_NONE && self->outline->node->statements[index].kind == CQ_YARN_OPTIONS;
    }
    return SIZE_MAX;
}

/* An option with no ID means nothing without its question: the last line before its menu. */
static bool has_lost_question(const finder *self, size_t which, uint32_t option)
{
    const cq_outline_entry *entries = self->outline->entries;
    if (self->landmarks[which].signature.id && entries[option].signature.id)
        return false;
    cq_signature any_menu = entries[entries[option].before].signature;
    for (size_t i = which + 2; i < self->way_count; i++) { /* past its own menu */
        const landmark *mark = &self->landmarks[i];
        if (mark->role == SAID)
            return mark->twins_now == 0;
        if (mark->role == CHOSEN || cq_signatures_match(mark->signature, any_menu))
            break;
    }
    return false;
}

/* Many menus have a "Yes". One is known by the line that leads to it. If that is not the only one
 * of its text, it is known by its number, if the node has as many such options as before. */
static bool is_in_same_menu(const finder *self, size_t which, uint32_t option)
{
    const cq_outline_entry *entries = self->outline->entries;
    const landmark *chosen = &self->landmarks[which];
    if (chosen->signature.id && entries[option].signature.id)
        return true;
    if (has_lost_question(self, which, option))
        return false;
    cq_signature any_menu = entries[entries[option].before].signature;
    size_t menus = 0;
    bool leads_to_it = true;
    for (size_t i = which + 1; i < self->way_count; i++) {
        const landmark *mark = &self->landmarks[i];
        if (cq_signatures_match(mark->signature, any_menu))
            leads_to_it &= ++menus == 1;
        else if (mark->role == START || (mark->twins == 1 && mark->twins_now == 1))
            return count_menus_back_to(self, i, option) == menus &&
                   (chosen->twins == chosen->twins_now ||
                    (leads_to_it && mark->role != START &&
                     count_same_before(self, which, option) >= i - which));
        else
            leads_to_it &= mark->role == PASSED && mark->twins != 1;
    }
    return chosen->twins == 1 && chosen->twins_now == 1;
}

/* Whether the statement is under the options that landmark `which` was under. If it `is_certain` to
 * be the same statement, it may have left an option, and an option may have been reworded. */
static bool keeps_decisions(const finder *self, size_t which, uint32_t index, bool is_certain)
{
    const cq_yarn_statement *statements = self->outline->node->statements;
    bool has_id = self->landmarks[which].signature.id && self->outline->entries[index].signature.id;
    while ((index = self->outline->entries[index].option) != CQ_YARN_NONE) {
        if ((which = next_of(self, CHOSEN, which)) >= self->way_count ||
            (!has_id && has_lost_question(self, which, index)))
            return false;
        if (!is_certain && is_at(self, which, index) && !is_in_same_menu(self, which, index))
            return false;
        if (!is_at(self, which, index) && (!is_certain || has_role(self, DECLINED, index) ||
                                           (!has_role(self, CHOSEN, index) &&
                                            count_options(self, CHOSEN, statements[index].group))))
            return false;
    }
    return is_certain || next_of(self, CHOSEN, which) >= self->way_count;
}

static size_t count_same_after(const finder *self, uint32_t index)
{
    const cq_yarn_node *node = self->outline->node;
    if (index < node->statement_count && node->statements[index].kind == CQ_YARN_OPTIONS)
        return count_options(self, OFFERED, index);
    size_t count = 0;
    for (size_t i = self->way_count; i < self->count && self->landmarks[i].role == FOLLOWING &&
                                     index < node->statement_count && is_at(self, i, ++index);
         i++)
        count++;
    return count;
}

/* 0 unless the statement may be the landmark. More neighbours in common make it higher. */
static size_t rate(const finder *self, size_t which, uint32_t index)
{
    const landmark *mark = &self->landmarks[which];
    uint32_t twins = mark->twins_now;
    const cq_yarn_node *node = self->outline->node;
    cq_yarn_statement_kind kind =
        index < node->statement_count ? node->statements[index].kind : CQ_YARN_RETURN;
    bool has_id = mark->signature.id && self->outline->entries[index].signature.id;
    bool says_little = kind == CQ_YARN_OPTIONS || kind == CQ_YARN_OPTION || kind == CQ_YARN_ELSE ||
                       kind == CQ_YARN_LINE_GROUP;
    bool is_certain = has_id || (mark->twins == 1 && twins == 1 && !says_little);
    if (!keeps_decisions(self, which, index, is_certain) ||
        (kind == CQ_YARN_OPTION && !is_in_same_menu(self, which, index)))
        return 0;
    size_t before = count_same_before(self, which, index);
    size_t after = which == 0 ? count_same_after(self, index) : 0;
    bool may_be_a_twin = !is_certain && (twins < mark->twins || says_little);
    return may_be_a_twin && before + after == 0 ? 0 : 1 + before + after;
}

static uint32_t distance(uint32_t a, uint32_t b)
{
    return a > b ? a - b : b - a;
}

static uint32_t find(const finder *self, size_t which)
{
    uint32_t best = CQ_YARN_NONE;
    size_t best_rating = 0;
    for (uint32_t i = 0; i <= self->outline->node->statement_count; i++) {
        size_t rating = is_at(self, which, i) ? rate(self, which, i) : 0;
        if (rating > best_rating ||
            (rating && rating == best_rating &&
             distance(i, self->old_index) < distance(best, self->old_index))) {
            best = i;
            best_rating = rating;
        }
    }
    return best;
}

/* The story goes on after the last statement that is left, so nothing runs twice. */
static void fall_back(const finder *self, cq_bookmark *bookmark)
{
    const cq_yarn_node *node = self->outline->node;
    bool has_place = false;
    bookmark->place.statement = 0;
    for (size_t i = 1; i < self->way_count && !bookmark->earlier_line; i++) {
        role kind = self->landmarks[i].role;
        uint32_t index =
            kind == START || (has_place && kind != SAID) ? CQ_YARN_NONE : find(self, i);
        if (index >= node->statement_count)
            continue;
        const cq_yarn_statement *found = &node->statements[index];
        if (!has_place)
            bookmark->place.statement = kind == GROUP  ? index
                                        : kind <= SAID ? cq_statement_after(node, found)
                                                       : found->next;
        has_place = true;
        if (kind == SAID && found->kind == CQ_YARN_LINE)
            bookmark->earlier_line = found;
    }
}

/* False if memory ran out. */
static bool look_in(finder *self, cq_script *script, uint32_t node)
{
    self->outline = cq_outline_of(script, node);
    for (size_t i = 0; self->outline && i < self->way_count; i++)
        self->landmarks[i].twins_now =
            cq_outline_count(self->outline, self->landmarks[i].signature);
    return self->outline != NULL;
}

static bool find_in(finder *self, cq_script *script, uint32_t node, cq_bookmark *bookmark)
{
    uint32_t index = look_in(self, script, node) ? find(self, 0) : CQ_YARN_NONE;
    if (index == CQ_YARN_NONE)
        return false;
    bool is_same =
        self->outline->entries[index].signature.text == self->landmarks[0].signature.text;
    *bookmark = (cq_bookmark){is_same ? CQ_FOUND : CQ_FOUND_REWORDED, {node, index}, NULL};
    return true;
}

/* A member of a node group is named after its `when` headers, which an edit may change. */
static bool find_in_group(finder *self, cq_script *script, const char *name, cq_bookmark *bookmark)
{
    size_t length = strcspn(name, ".");
    for (uint32_t i = 0; name[length] && i < script->node_count; i++)
        if (strncmp(script->nodes[i].name, name, length + 1) == 0 &&
            find_in(self, script, i, bookmark))
            return true;
    return false;
}

static bool refuse_node(cq_save_reader *reader, const char *name)
{
    return cq_save_refuse(reader, "the save was made in the node \"%.100s\", which is gone", name);
}

static void locate(finder *self, cq_save_reader *reader, cq_script *script, const char *name,
                   const char *id, cq_bookmark *bookmark)
{
    uint32_t node = cq_yarn_find_node(script->program, name);
    const cq_yarn_statement *moved = *id ? cq_yarn_find_line(script->program, id) : NULL;
    if (node == CQ_YARN_NONE) {
        if (!find_in_group(self, script, name, bookmark))
            refuse_node(reader, name);
    } else if (!find_in(self, script, moved ? moved->node : node, bookmark)) {
        *bookmark = (cq_bookmark){.finding = CQ_NOT_FOUND, .place.node = node};
        if (look_in(self, script, node))
            fall_back(self, bookmark);
        else
            cq_save_refuse(reader, "out of memory");
    }
}

bool cq_bookmark_read(cq_save_reader *reader, cq_script *script, cq_bookmark *bookmark)
{
    const char *name = cq_save_read_string(reader);
    uint32_t digest = cq_save_read_number(reader, UINT32_MAX);
    finder self = {.old_index = cq_save_read_number(reader, UINT32_MAX)};
    const char *id = cq_save_read_string(reader);
    landmark *landmarks = calloc(MOST_LANDMARKS, sizeof *landmarks);
    if (!landmarks)
        return cq_save_refuse(reader, "out of memory");
    for (; self.count < MOST_LANDMARKS && cq_save_line_goes_on(reader); self.count++) {
        landmark *mark = &landmarks[self.count];
        mark->role = (role)cq_save_read_number(reader, self.count ? DECLINED : PASSED);
        mark->signature.id = cq_save_read_number(reader, UINT32_MAX);
        mark->signature.text = cq_save_read_number(reader, UINT32_MAX);
        mark->twins = cq_save_read_number(reader, UINT32_MAX);
        self.way_count += self.way_count == self.count && mark->role <= START;
    }
    self.landmarks = landmarks;

    uint32_t node = cq_yarn_find_node(script->program, name);
    const cq_outline *outline = node != CQ_YARN_NONE ? cq_outline_of(script, node) : NULL;
    if (!self.count || reader->cause[0])
        cq_save_refuse_damage(reader);
    else if (outline && outline->digest == digest &&
             self.old_index <= outline->node->statement_count)
        *bookmark = (cq_bookmark){CQ_FOUND_UNCHANGED, {node, self.old_index}, NULL};
    else
        locate(&self, reader, script, name, id, bookmark);
    free(landmarks);
    return !reader->cause[0];
}

uint32_t cq_bookmark_read_node(cq_save_reader *reader, const cq_script *script)
{
    const char *name = cq_save_read_string(reader);
    uint32_t node = cq_yarn_find_node(script->program, name);
    if (node == CQ_YARN_NONE && *name)
        refuse_node(reader, name);
    return node;
}

/* ---- References ---- */

void cq_reference_write(cq_buffer *save, cq_script *script, const cq_yarn_statement *statement)
{
    const cq_outline *outline = cq_outline_of(script, statement->node);
    cq_signature signature =
        outline ? outline->entries[statement->index].signature : (cq_signature){0};
    save->failed |= !outline;
    cq_save_string(save, script->nodes[statement->node].name);
    cq_save_number(save, statement->index);
    cq_save_number(save, signature.id);
    cq_save_number(save, signature.text);
    cq_save_number(save, statement->kind == CQ_YARN_COMMAND ? cq_command_head(statement) : 0);
}

typedef struct {
    cq_yarn_statement_kind kind;
    uint32_t index, head;
    cq_signature signature;
} reference;

/* The nearest to where it was. */
static const cq_yarn_statement *find_like(const cq_outline *outline, const reference *wanted,
                                          bool by_head)
{
    const cq_yarn_statement *best = NULL;
    for (uint32_t i = 0; outline && i < outline->node->statement_count; i++) {
        const cq_yarn_statement *statement = &outline->node->statements[i];
        if (statement->kind == wanted->kind &&
            (by_head ? cq_command_head(statement) == wanted->head
                     : cq_signatures_match(outline->entries[i].signature, wanted->signature)) &&
            (!best || distance(i, wanted->index) < distance(best->index, wanted->index)))
            best = statement;
    }
    return best;
}

const cq_yarn_statement *cq_reference_read(cq_save_reader *reader, cq_script *script,
                                           cq_yarn_statement_kind kind, bool *is_reworded)
{
    uint32_t node = cq_yarn_find_node(script->program, cq_save_read_string(reader));
    reference wanted = {.kind = kind, .index = cq_save_read_number(reader, UINT32_MAX)};
    wanted.signature.id = cq_save_read_number(reader, UINT32_MAX);
    wanted.signature.text = cq_save_read_number(reader, UINT32_MAX);
    wanted.head = cq_save_read_number(reader, UINT32_MAX);
    const cq_outline *outline = node != CQ_YARN_NONE ? cq_outline_of(script, node) : NULL;
    const cq_yarn_statement *found = find_like(outline, &wanted, false);
    if (!found && kind == CQ_YARN_COMMAND)
        found = find_like(outline, &wanted, true);
    for (uint32_t i = 0; !found && !reader->cause[0] && i < script->node_count; i++)
        found = find_like(outline = cq_outline_of(script, i), &wanted, false);
    *is_reworded = found && outline->entries[found->index].signature.text != wanted.signature.text;
    return found;
}
