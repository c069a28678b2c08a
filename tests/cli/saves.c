/* --save and --load, for C scenes and scripts. */
#include "../support/scenes.h"

#include <unistd.h>

static const char fate[] =
    "return cq_seq(%s cq_say(0, \"Hello\"), cq_choose(\"Well?\", %s), cq_say(0, \"Bye\"));";
static const char spare[] = "cq_option(\"Spare him\", cq_say(0, \"You spared him, at last.\"))";
static const char slay[] = "cq_option(\"Kill him\", cq_say(0, \"You killed him.\"))";

/* In the middle of the line after the choice. */
static outcome save_after_sparing(void)
{
    start_with_scene("", format_text(fate, "", format_text("%s, %s", spare, slay)));
    outcome first = run_cueline("shot", "a.c", "--keys", "1:enter 2:1 9:enter", "--at", "2.25",
                                "--save", "one.save");
    assert_status(first, 0);
    return first;
}

TEST(a_loaded_save_shows_its_moment_and_times_count_from_there)
{
    outcome first = save_after_sparing();
    assert_lacks(first.out, "at last");
    ck_assert_str_eq(run_cueline("shot", "a.c", "--load", "one.save", "--at", "0").out, first.out);
    assert_contains(run_cueline("shot", "a.c", "--load", "one.save", "--at", "20").out, "at last");
    outcome on = run_cueline("shot", "a.c", "--load", "one.save", "--keys", "1:enter", "--at", "2",
                             "--record", "r.take");
    assert_contains(on.out, "Bye");
    ck_assert_int_eq(unlink("one.save"), 0);
    assert_contains(run_cueline("shot", "r.take", "--at", "5").out, "Bye");
}
END_TEST

TEST(a_save_outlasts_new_lines_and_swapped_options)
{
    save_after_sparing();
    write_scene(
        "a.c", "",
        format_text(fate, "cq_delay(9), cq_say(0, \"New\"),", format_text("%s, %s", slay, spare)));
    outcome result = run_cueline("shot", "a.c", "--load", "one.save", "--at", "1");
    assert_status(result, 0);
    assert_contains(result.out, "You spared him");
}
END_TEST

static void assert_refused(const char *scene, const char *text, const char *cause)
{
    write_file("bad.save", text);
    outcome result = run_cueline("shot", scene, "--load", "bad.save", "--at", "0");
    assert_status(result, 1);
    assert_contains(result.err, "bad.save");
    assert_contains(result.err, cause);
    ck_assert_str_eq(read_file("bad.save"), text);
}

TEST(a_save_that_cannot_be_used_is_refused_with_the_cause_and_left_alone)
{
    save_after_sparing();
    ck_assert_int_eq(run_cueline("build", "a.c", "-o", "a.so").status, 0);
    const char *whole = read_file("one.save");
    for (int length = 15; length < (int)strlen(whole) - 1; length += 7)
        assert_refused("a.so", format_text("%.*s", length, whole), "cut short");
    int at = (int)(strstr(whole, "press 1") - whole);
    assert_refused("a.so", format_text("%.*spress 2%s", at, whole, whole + at + 7), "damaged");
    assert_refused("a.so", format_text("cueline take 9%s", strchr(whole, '\n')), "newer");
    assert_refused("story", whole, "another story");
    assert_refused("a.so", "a shopping list\n", "not a save");
    assert_refused("a.so", "cueline save 1\n", "a script's save");
}
END_TEST

static const char ferry[] =
    "title: Start\n---\n<<declare $fare = 3>>\n<<object boat text=B y=3>>\n"
    "<<move boat 60 3 9 &>>\n%s<<run Cross>>\nYou paid {$fare}.\n===\n"
    "title: Cross\n---\n<<set $fare = 7>>\nMind the step, it is wet.\nWe are there.\n===\n";

static outcome save_on_the_ferry(void)
{
    enter_scratch_folder();
    write_file("a.yarn", format_text(ferry, ""));
    outcome first = run_cueline("shot", "a.yarn", "--at", "0.25", "--save", "one.save");
    assert_status(first, 0);
    assert_contains(read_file("one.save"), "cueline save 1\n");
    return first;
}

TEST(a_script_goes_on_from_its_save_with_the_same_cells)
{
    outcome first = save_on_the_ferry();
    ck_assert_str_eq(run_cueline("shot", "a.yarn", "--load", "one.save", "--at", "0").out,
                     first.out);
    outcome later =
        run_cueline("shot", "a.yarn", "--load", "one.save", "--at", "4", "--record", "r.take");
    ck_assert_str_eq(later.out, run_cueline("shot", "a.yarn", "--at", "4.25").out);
    ck_assert_int_eq(unlink("one.save"), 0);
    ck_assert_str_eq(run_cueline("shot", "r.take", "--at", "4").out, later.out);
}
END_TEST

TEST(a_transcript_starts_at_a_save_of_a_script_since_edited)
{
    save_on_the_ferry();
    write_file("a.yarn", format_text(ferry, "A new line.\n"));
    ck_assert_str_eq(run_cueline("transcript", "a.yarn", "--load", "one.save").out,
                     "Mind the step, it is wet.\nWe are there.\nYou paid 7.\nThe end.\n");
}
END_TEST

TEST(a_script_refuses_a_save_that_it_cannot_use)
{
    save_on_the_ferry();
    const char *whole = read_file("one.save");
    assert_refused("a.yarn", format_text("%.*s", (int)strlen(whole) / 2, whole), "cut short");
    assert_refused("a.yarn", format_text("cueline save 9%s", strchr(whole, '\n')), "newer");
    write_file("b.yarn", "title: Moon\n---\nIt is cold.\n===\n");
    assert_refused("b.yarn", whole, "another story");
}
END_TEST

TEST(a_save_replaces_only_a_save)
{
    save_after_sparing();
    ck_assert_int_eq(run_cueline("shot", "a.c", "--at", "1", "--save", "one.save").status, 0);
    outcome result = run_cueline("shot", "a.c", "--at", "1", "--save", "a.c");
    assert_status(result, 1);
    assert_contains(read_file("a.c"), "CQ_SCENE");
}
END_TEST
