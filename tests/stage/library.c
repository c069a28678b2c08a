/* What the stage offers to a library that builds on it. */
#include "rig.h"

TEST(a_library_reports_a_problem_at_its_own_line)
{
    open_stage(9, 2);
    cq_stage_report(stage, (cq_source){"a.yarn", 7}, false, "100%s \033[2J");
    const cq_problem *problem = cq_stage_problem(stage, 0);
    SAME(problem->file, "a.yarn");
    HAS(problem->message, "100%s ");
    ck_assert(problem->line == 7 && !problem->fatal && !strchr(problem->message, '\033'));
}
END_TEST

static void add_word(void *word)
{
    ck_assert_uint_eq(cq_count(queue), 0);
    snprintf(notes + strlen(notes), sizeof notes - strlen(notes), "%s", (const char *)word);
}

TEST(clean_ups_run_once_newest_first_after_the_tasks)
{
    open_stage(9, 2);
    cq_stage_defer(stage, add_word, "a");
    cq_stage_defer(stage, add_word, "b");
    play(cq_key('x'));
    cq_stage_reset(stage);
    SAME(notes, "ba");
    cq_stage_defer(stage, add_word, "c");
    play(cq_key('x'));
    close_stage();
    SAME(notes, "bac");
}
END_TEST

TEST(a_file_is_read_as_art_is_and_listed_even_if_missing)
{
    open_stage(9, 2);
    ck_assert_ptr_null(cq_stage_folder(stage));
    cq_stage_set_folder(stage, "/no/such");
    SAME(cq_stage_folder(stage), "/no/such");
    cq_stage_add_file(stage, "a.yarn", "abcdef", 3);
    size_t size;
    const char *error;
    SAME(cq_stage_read(stage, CQ_HERE, "a.yarn", &size, &error), "abc");
    ck_assert(size == 3 && !error);
    ck_assert_ptr_null(cq_stage_read(stage, CQ_HERE, "b.yarn", &size, &error));
    HAS(error, "/no/such/b.yarn: cannot read");
    SAME(cq_stage_file(stage, 0), "/no/such/b.yarn");
    SAME(first_problem(), "");
    cq_stage_read(stage, CQ_HERE, "b.yarn", NULL, NULL);
    SAME(first_problem(), error);
}
END_TEST

/* Owns one variable, of one digit. */
typedef struct {
    const char *name;
    char digit[2];
} counter;

static const char *get_digit(void *data, const char *name)
{
    counter *own = data;
    return strcmp(name, own->name) == 0 ? own->digit : NULL;
}

static bool put_digit(void *data, const char *name, const char *value)
{
    (void)name;
    if (!value || strlen(value) != 1)
        return false;
    ((counter *)data)->digit[0] = *value;
    return true;
}

static const char *name_digit(void *data, size_t index)
{
    return index ? NULL : ((counter *)data)->name;
}

TEST(an_owner_keeps_its_variables_and_may_refuse_a_value)
{
    static counter owners[] = {{"gold", "0"}, {"keys", "1"}};
    open_stage(9, 1);
    cq_put(stage, "gold", "5");
    cq_put(stage, "name", "Al");
    for (int i = 0; i < 2; i++)
        ck_assert(cq_stage_own_variables(stage, CQ_OPTIONS(cq_variable_owner, .data = &owners[i],
                                                           .get = get_digit, .put = put_digit,
                                                           .name = name_digit)));
    cq_object_new(stage, .text = "{gold} {keys}", .live = true);
    SAME(row(0), "5 1");
    ck_assert(cq_put(stage, "keys", "2") && !cq_put(stage, "gold", "lots"));
    play(cq_set("gold", "lots"));
    SAME(first_problem(), "");
    SAME(row(0), "5 2");
    owners[0].digit[0] = '9';
    cq_stage_variables_changed(stage);
    SAME(row(0), "9 2");
    SAME(cq_stage_variable(stage, 0), "name");
    SAME(cq_stage_variable(stage, 1), "gold");
    SAME(cq_stage_variable(stage, 2), "keys");
    ck_assert_ptr_null(cq_stage_variable(stage, 3));
    cq_stage_reset(stage);
    ck_assert_ptr_null(cq_get(stage, "gold"));
}
END_TEST

TEST(quoted_text_is_never_markup_whatever_is_joined_to_it)
{
    static const char *const pieces[] = {"[red]", "{a}", "\\",      "[",  "bold]",
                                         "{",     "a}",  "\\[dim]", "[/]"};
    enum { COUNT = sizeof pieces / sizeof pieces[0] };
    for (int i = 0; i < COUNT * COUNT; i++) {
        char first[32];
        char second[32];
        char text[96];
        open_stage(40, 5);
        cq_put(stage, "a", "1");
        cq_quote(pieces[i / COUNT], first, sizeof first);
        cq_quote(pieces[i % COUNT], second, sizeof second);
        snprintf(text, sizeof text, "[bold]%s%s[/]!", first, second);
        play(cq_say(NULL, text));
        snprintf(text, sizeof text, "%s%s!", pieces[i / COUNT], pieces[i % COUNT]);
        SAME(prompt()->text, text);
    }
}
END_TEST

TEST(quoting_measures_and_cuts_as_snprintf_does)
{
    char text[4];
    ck_assert_uint_eq(cq_quote("a[b", NULL, 0), 4);
    ck_assert_uint_eq(cq_quote("abcdef", text, sizeof text), 6);
    SAME(text, "abc");
}
END_TEST

TEST(a_colour_is_read_by_name_or_in_hex)
{
    cq_color color;
    ck_assert(cq_color_from_text("bright_blue", &color) && color == CQ_BRIGHT_BLUE);
    ck_assert(cq_color_from_text("#ff8800", &color) && color == CQ_HEX(0xFF8800));
    ck_assert(!cq_color_from_text("reddish", &color) && !cq_color_from_text(NULL, &color));
}
END_TEST
