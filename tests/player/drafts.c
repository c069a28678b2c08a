/* Staging's changes to source text: which numbers change, and that nothing else does. */
#include "../../src/player/staging/change.h"
#include "../support/command.h"
#include "../support/suite.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    draft changes;
    draft_file *file;
    bool in_script;
    buffer message;
} desk;

static desk *open_bytes(const char *path, const void *bytes, size_t size)
{
    static desk self;
    self.file = draft_add(&self.changes, path, &(buffer){(char *)bytes, .length = size});
    self.in_script = strstr(path, ".yarn") != NULL;
    return &self;
}

static desk *open_text(const char *path, const char *text)
{
    return open_bytes(path, text, strlen(text));
}

static const char *make(desk *self, inspector_change change)
{
    change.count = 1;
    change.calls->file = self->file->path;
    buffer_clear(&self->message);
    change_apply(&self->changes, &self->file, self->in_script, &change, &self->message);
    return buffer_text(&self->file->bytes);
}

static const char *shift(desk *self, int line, const char *kind, int x, int y)
{
    return make(self, (inspector_change){{{.line = line, .kind = kind}}, .x = x, .y = y});
}

/* Each is moved by 3, -2. */
static const struct {
    const char *path, *kind, *before, *after;
} moves[] = {
    {"a.yarn", "object", "  <<object a  y=9\tx=2 >> // x=2", "  <<object a  y=7\tx=5 >> // x=2"},
    {"a.yarn", "object", "<<object a text=\"x=1 >> \\\" y=1\">>",
     "<<object a text=\"x=1 >> \\\" y=1\" x=3 y=-2>>"},
    {"a.yarn", "object", "<<spawn a y=2 &rain>>", "<<spawn a y=0 x=3 &rain>>"},
    {"a.yarn", "object", "<<object a x=1 x=\"-3.25\" y=+.5>>",
     "<<object a x=1 x=\"-0.25\" y=-1.5>>"},
    {"a.yarn", "move", "<<move \"a 1\" ease=linear 1e1 9 1.50 &>>",
     "<<move \"a 1\" ease=linear 13 7 1.50 &>>"},
    {"a.yarn", "walk", "<<walk {f(\"} \", 1)} 1 2 3>>", "<<walk {f(\"} \", 1)} 4 0 3>>"},
    {"a.yarn", "place", "<<place a {$x + 1} 4>>", "<<place a {$x + 1} 2>>"},
    {"a.yarn", "place", "<<place a 1{$x} {$y}>>", "<<place a 1{$x} {$y}>>"},
    {"a.c", "object", "cq_object_new(s, .text = \",)\", .y=1.5f /* .x = 1 */);",
     "cq_object_new(s, .text = \",)\", .y=-0.5f, .x = 3 /* .x = 1 */);"},
    {"a.c", "move", "/* cq_move(a, 1, 1, 1) */ cq_move(at(1, 2), GATE - 4,\n p->y, 2)",
     "/* cq_move(a, 1, 1, 1) */ cq_move(at(1, 2), GATE - 1,\n p->y - 2, 2)"},
    {"a.c", "move", "cq_move(a, far ? 1 : 2, y + 2, 2)", "cq_move(a, (far ? 1 : 2) + 3, y, 2)"},
    {"a.c", "move", "cq_move(a, x * - 4, 0x10, 2)", "cq_move(a, x * - 4 + 3, 0x10 - 2, 2)"},
    {"a.c", "move", "STEP(a, 1, 2)", "STEP(a, 1, 2)"},
};

TEST_EACH(a_move_changes_only_its_numbers, COUNT(moves))
{
    desk *self = open_text(moves[_i].path, moves[_i].before);
    ck_assert_str_eq(shift(self, 1, moves[_i].kind, 3, -2), moves[_i].after);
    draft_undo(&self->changes);
    ck_assert_str_eq(self->file->bytes.bytes, moves[_i].before);
}
END_TEST

/* Each took 2 s. */
static const struct {
    const char *path, *kind;
    double seconds;
    const char *before, *after;
} timings[] = {
    {"a.yarn", "wait", 0.52, "<<wait 2>>", "<<wait 2.5>>"},
    {"a.yarn", "delay", -9, "<<wait 2 &>>", "<<wait 0.1 &>>"},
    {"a.yarn", "cover", 1, "<<fade_out 2 &>>", "<<fade_out 3 &>>"},
    {"a.yarn", "walk", 2, "<<walk a 20 0 10>>", "<<walk a 20 0 5>>"},
    {"a.yarn", "animate", 1, "<<animate a 0.5 1 2 3 4>>", "<<animate a 0.75 1 2 3 4>>"},
    {"a.yarn", "glow", 1, "<<glow seconds=2 x=2>>", "<<glow seconds=3 x=2>>"},
    {"a.yarn", "glow", 1, "<<glow x=2>>", "<<glow x=2>>"},
    {"a.yarn", "wait", 1, "<<wait {$t}>>", "<<wait {$t}>>"},
    {"a.c", "delay", 1, "cq_seq(cq_delay(1), cq_delay(2))", "cq_seq(cq_delay(1), cq_delay(3))"},
    {"a.c", "delay", 1, "cq_seq(cq_delay(2), cq_delay(2))", "cq_seq(cq_delay(2), cq_delay(2))"},
    {"a.c", "tween", -0.5, "cq_tween_xy(p, 1, 1, BEAT)", "cq_tween_xy(p, 1, 1, BEAT - 0.5)"},
};

TEST_EACH(a_new_length_changes_only_the_number_that_times_it, COUNT(timings))
{
    inspector_change change = {{{.line = 1, .kind = timings[_i].kind}},
                               .seconds = timings[_i].seconds,
                               .step = 0.1,
                               .length = 2};
    ck_assert_str_eq(make(open_text(timings[_i].path, timings[_i].before), change),
                     timings[_i].after);
}
END_TEST

TEST(a_c_call_is_found_by_its_last_line_too_and_is_listed_whole)
{
    desk *self = open_text("a.c", "f();\n    cq_move(a,\n        1, 2,\n        3);\ng();\n");
    shift(self, 4, "move", 1, 0);
    ck_assert_str_eq(self->message.bytes, "a.c:4  cq_move(a, 2, 2, 3)");
    buffer list = {0};
    draft_describe(&self->changes, &list);
    ck_assert_str_eq(list.bytes, "a.c:2\n  cq_move(a,\n      2, 2,\n      3);\n");
    buffer_release(&list);
}
END_TEST

/* Forms 0 to 2 are 8-bit, and 3 to 6 are UTF-16. The text is Latin-1, and ¤ stands for U+0A0D. */
static buffer saved_as(int form, const char *text)
{
    static const char *const marks[] = {"", "\xEF\xBB\xBF", "", "\xFF\xFE", "\xFE\xFF", "", ""};
    buffer bytes = {0};
    buffer_print(&bytes, "%s", marks[form]);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        unsigned code = *at == 0xA4 && form > 2 ? 0x0A0D : *at;
        if (form > 2)
            buffer_add(
                &bytes,
                (char[]){(char)(form % 2 ? code : code >> 8), (char)(form % 2 ? code >> 8 : code)},
                2);
        else if (form < 2 && code > 0x7F)
            buffer_add(&bytes, (char[]){(char)(0xC0 | code >> 6), (char)(code & 0xBF)}, 2);
        else
            buffer_add(&bytes, at, 1);
    }
    return bytes;
}

TEST_EACH(writing_keeps_the_encoding_the_line_ends_the_mode_and_a_link, 7)
{
    const char *form = "title: S\r\n---\r\xA4\xE9\n<<object a text=\xE9 x=%s>>\r\n===";
    buffer before = saved_as(_i, format_text(form, "9")), now = {0}, error = {0};
    buffer after = saved_as(_i, format_text(form, "10 y=1"));
    enter_scratch_folder();
    write_bytes("real/a.yarn", before.bytes, before.length);
    ck_assert(chmod("real/a.yarn", 0640) == 0 && symlink("real/a.yarn", "a.yarn") == 0);

    desk *self = open_bytes("a.yarn", before.bytes, before.length);
    shift(self, 4, "object", 1, 1);
    draft_describe(&self->changes, &error);
    ck_assert_str_eq(error.bytes, "a.yarn:4\n  <<object a text=é x=10 y=1>>\n");
    ck_assert(draft_write(&self->changes, &error));
    ck_assert(buffer_read_file(&now, "real/a.yarn", 1000) && draft_same_bytes(&now, &after));
    struct stat file;
    ck_assert(lstat("a.yarn", &file) == 0 && S_ISLNK(file.st_mode));
    ck_assert(stat("a.yarn", &file) == 0 && (file.st_mode & 0777) == 0640);
    for (buffer **each = (buffer *[]){&before, &after, &now, &error, NULL}; *each; each++)
        buffer_release(*each);
}
END_TEST

TEST(no_file_is_written_if_one_has_changed_on_disk)
{
    enter_scratch_folder();
    write_file("a.yarn", "<<place a 1 1>>");
    write_file("b.yarn", "<<place b 1 1>> ");
    shift(open_text("a.yarn", "<<place a 1 1>>"), 1, "place", 1, 0);
    desk *self = open_text("b.yarn", "<<place b 1 1>>");
    shift(self, 1, "place", 1, 0);
    buffer_clear(&self->message);
    ck_assert(!draft_write(&self->changes, &self->message));
    assert_contains(self->message.bytes, "b.yarn has changed on disk");
    ck_assert_str_eq(read_file("a.yarn"), "<<place a 1 1>>");
}
END_TEST

TEST(a_drag_is_one_step_and_a_new_step_ends_redo)
{
    desk *self = open_text("a.yarn", "<<place a 1 1>>");
    shift(self, 1, "place", 10, 10);
    for (int x = 1; x <= 3; x++)
        make(self, (inspector_change){{{.line = 1, .kind = "place"}}, .x = x, .replaces = x > 1});
    ck_assert_str_eq(self->file->bytes.bytes, "<<place a 14 11>>");
    ck_assert(draft_undo(&self->changes) && draft_undo(&self->changes));
    ck_assert(!draft_undo(&self->changes) && draft_redo(&self->changes));
    ck_assert_str_eq(shift(self, 1, "place", 0, 1), "<<place a 11 12>>");
    ck_assert(!draft_redo(&self->changes));
}
END_TEST

static bool read_given(void *data, const char *path, buffer *bytes)
{
    (void)path;
    buffer_print(bytes, "%s", (const char *)data);
    return true;
}

TEST(a_reload_moves_changes_with_their_lines_and_names_those_it_drops)
{
    desk *self = open_text("a.yarn", "<<place a 1 1>>\n<<place a 1 1>>\n<<place b 1 1>>\n"
                                     "<<place c 1 1>>\n");
    for (int line = 2; line <= 4; line++)
        shift(self, line, "place", line, 0);
    size_t dropped;
    ck_assert(draft_follow(&self->changes, read_given,
                           "New.\r\n<<place a 1 1>>\r\n<<place a 1 1>>\r\n<<place b 1 7>>\r\n"
                           "<<place c 5 1>>",
                           &dropped));
    ck_assert_str_eq(self->file->bytes.bytes, "New.\r\n<<place a 1 1>>\r\n<<place a 3 1>>\r\n"
                                              "<<place b 1 7>>\r\n<<place c 5 1>>");
    ck_assert_uint_eq(dropped, 1);
    ck_assert_str_eq(self->changes.dropped.bytes,
                     "a.yarn:3, dropped: the line was edited\n  <<place b 4 1>>\n");
}
END_TEST
