/* play --plain, and what --visitors does that needs no sshd. */
#include "playing.h"

#include <sys/stat.h>

static outcome with_input(const char *input, const char *arguments)
{
    write_file("input", input);
    return run_program("/bin/sh", "-c",
                       format_text("exec '" CUELINE_PROGRAM "' play %s <input", arguments));
}

#define PLAIN(scene) "'" SCENES scene ".c' --plain"

TEST(lines_questions_menus_and_key_waits_are_text_and_can_be_recorded)
{
    enter_scratch_folder();
    outcome result =
        with_input("\xEF\xBB\xBFZoë \r\n7\n\n２\r\nq", PLAIN("talk") " --record talk.take");
    assert_status(result, 0);
    ck_assert_str_eq(result.out, "Cat: Was that the door?\n"
                                 "Dog: Only the wind.\n"
                                 "Who goes there?\n"
                                 "  (Type your answer)\n"
                                 "Well, <Zoë>?\n"
                                 "  1. Stay\n"
                                 "  2. Leave\n"
                                 "Type a number from 1 to 2.\n"
                                 "Type a number from 1 to 2.\n"
                                 "Cat: We left.\n"
                                 "  1. (Press q)\n");
    ck_assert_str_eq(result.err, "");
    assert_contains(run_cueline("shot", "talk.take").out, "got q");
    assert_contains(with_input("", "talk.take --plain").out, "  2. Leave\nCat: We left.\n");
    ck_assert(!file_exists("state") && !file_exists("data"));
}
END_TEST

TEST(nothing_waits_for_the_clock_and_letting_time_pass_is_an_option)
{
    enter_scratch_folder();
    ck_assert_str_eq(with_input("2\n2\n", PLAIN("timed")).out, "Owl: A timed line.\n"
                                                               "Owl: A bubble ␛[2J.\n"
                                                               "Quick!\n"
                                                               "  1. Duck\n"
                                                               "  2. (Let the time run out)\n"
                                                               "Owl: Too slow.\n"
                                                               "  1. (Press j)\n"
                                                               "  2. (Wait)\n"
                                                               "Owl: Jump missed.\n");
    assert_contains(with_input("1\nj\n", PLAIN("timed")).out,
                    "Ducked.\n  1. (Press j)\n  2. (Wait)\nOwl: Jump made.\n");
}
END_TEST

TEST(the_end_of_the_input_decides_nothing)
{
    enter_scratch_folder();
    outcome result = with_input("", PLAIN("tale"));
    assert_status(result, 0);
    assert_lacks(result.out, "He was");
    assert_contains(result.err, "the input ended before the story did");
}
END_TEST

TEST(a_load_prints_what_is_open_and_not_what_led_to_it)
{
    enter_scratch_folder();
    assert_status(run_cueline("shot", (SCENES "tale.c"), "--keys", "1:enter 3:enter 5:enter",
                              "--at", "6", "--save", "menu.save"),
                  0);
    ck_assert_str_eq(with_input("2\n", PLAIN("tale") " --load menu.save").out,
                     "Well?\n  1. Spare\n  2. Strike\nAnn: He was struck.\n  1. (Press any key)\n");
}
END_TEST

TEST(a_fault_and_an_endless_scene_fail)
{
    enter_scratch_folder();
    outcome result = with_input("", PLAIN("tale") " --set trap=1");
    assert_status(result, 1);
    assert_contains(result.err, "SIGABRT");
    result = with_input("", "loop --plain");
    assert_status(result, 1);
    assert_contains(result.err, "went on for an hour");
}
END_TEST

TEST(with_release_the_place_is_kept_and_offered)
{
    enter_scratch_folder();
    with_input("2\n", PLAIN("tale") " --release");
    ck_assert_str_eq(with_input("1\n\n\n", PLAIN("tale") " --release").out,
                     "Welcome back. You were at: Ann: He was struck.\n"
                     "  1. Continue\n"
                     "  2. Start from the beginning\n"
                     "  1. (Press any key)\n"
                     "  1. (Press page-up)\n"
                     "Ann: Last line.\n");
}
END_TEST

#define STORY_SAVES "data/cueline/saves/story/"

static const char *start_two_stories_of_one_name(void)
{
    enter_scratch_folder();
    write_file("a/story.yarn", "title: Start\n---\nAlpha.\n-> x\n-> y\n===\n");
    write_file("b/story.yarn", "title: Start\n---\nBeta.\n-> p\n-> q\n===\n");
    with_input("", "a/story.yarn --plain --release");
    return read_file(STORY_SAVES "place.save");
}

TEST(the_end_clears_only_a_place_that_was_offered)
{
    const char *place = start_two_stories_of_one_name();
    assert_lacks(with_input("1\n", "b/story.yarn --plain --release").out, "Welcome back");
    ck_assert_str_eq(read_file(STORY_SAVES "place.save"), place);
    assert_status(with_input("", "a/story.yarn --plain --release --auto"), 0);
    ck_assert_str_eq(read_file(STORY_SAVES "place.save"), place);
    with_input("2\n1\n", "a/story.yarn --plain --release");
    ck_assert(!file_exists(STORY_SAVES "place.save"));
}
END_TEST

TEST(two_stories_of_one_name_each_keep_their_place)
{
    const char *place = start_two_stories_of_one_name();
    with_input("", "b/story.yarn --plain --release");
    ck_assert_str_eq(read_file(STORY_SAVES "refused.save"), place);
    assert_contains(with_input("1\n", "a/story.yarn --plain --release").out, "  1. x");
    const char *out = with_input("1\n", "b/story.yarn --plain --release").out;
    assert_contains(out, "Welcome back");
    assert_contains(out, "  1. p");
}
END_TEST

TEST(why_a_place_was_refused_goes_to_standard_error)
{
    enter_scratch_folder();
    write_file("data/cueline/saves/tale/place.save",
               "cueline take 2\nexpect \"a dragon\"\nend tick 5\n");
    outcome result = with_input("1\n", PLAIN("tale") " --release");
    assert_contains(result.out, "changed too much");
    assert_lacks(result.out, "place.save");
    assert_contains(result.err, "replay stopped");
}
END_TEST

TEST(a_place_that_is_recovered_after_an_interrupt_names_its_line)
{
    enter_scratch_folder();
    run_program(
        "/bin/sh", "-c",
        "mkfifo keys; '" CUELINE_PROGRAM "' play " PLAIN(
            "tale") " --release <keys >out & "
                    "exec 3>keys; until grep -q Strike out; do sleep 0.1; done; kill -9 $!; wait");
    assert_contains(with_input("", PLAIN("tale") " --release").out, "You were at: Well?");
}
END_TEST

/* ---- Visitors ---- */

static void open_the_house(const char *scene)
{
    enter_scratch_folder();
    ck_assert_int_eq(mkdir("visitors", 0700), 0);
    assert_status(run_cueline("build", format_text(SCENES "%s.c", scene), "-o", "tale.so"), 0);
    setenv("SSH_USER_AUTH", "login", 1);
}

static outcome visit(const char *login, const char *input)
{
    write_file("login", login);
    return with_input(input, "./tale.so --visitors visitors");
}

TEST(a_visitor_past_the_limit_or_without_a_key_plays_and_leaves_nothing)
{
    open_the_house("tale");
    for (int number = 1; number < 250; number++)
        write_file(format_text("visitors/%d/key", number), format_text("ssh-ed25519 %d\n", number));
    visit("password\npublickey ssh-ed25519 ../last\n", "");
    ck_assert(file_exists("visitors/250/tale/place.save"));
    const char *before = run_program("/bin/ls", "-R").out;
    assert_contains(visit("publickey ssh-ed25519 late\n", "1\n").out,
                    "This server is full, so your place will not be kept.\nAnn: Line one.");
    assert_contains(visit("password\n", "1\n").out, "without an SSH key");
    ck_assert_str_eq(run_program("/bin/ls", "-R").out, before);
    assert_contains(visit("publickey ssh-ed25519 ../last\n", "").out, "Welcome back");
}
END_TEST

TEST(a_visitors_take_and_place_stop_growing_at_the_limit)
{
    open_the_house("rain");
    assert_status(run_program("/bin/sh", "-c", "yes x | head -n 100000 >many"), 0);
    outcome result = visit("publickey ssh-ed25519 eager\n", read_file("many"));
    assert_contains(result.out + strlen(result.out) - 100, "as long as this server allows");
    struct stat place;
    ck_assert_int_eq(stat("visitors/1/tale/place.save", &place), 0);
    ck_assert(place.st_size > 1 << 20 && place.st_size <= 2 << 20);
}
END_TEST

TEST(a_visitor_is_told_of_no_file_and_starts_no_compiler)
{
    open_the_house("tale");
    outcome result = with_input("", "secret/missing.so --visitors visitors");
    assert_status(result, 1);
    ck_assert_str_eq(result.err, "");
    ck_assert_str_eq(result.out,
                     "Sorry: the story cannot go on, because of a problem on this server.\n");
    result = with_input("", "'" SCENES "tale.c' --visitors visitors");
    assert_status(result, 2);
    assert_contains(result.err, "runs no compiler");
}
END_TEST
