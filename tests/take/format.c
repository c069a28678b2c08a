/* Reading and writing the text of takes and --keys. */
#include "../../src/take/take.h"
#include "../support/scenes.h"

#include <locale.h>

static const char *written(const struct take *take)
{
    buffer text = {0};
    take_write_head(take, take->scene, &text);
    for (size_t i = 0; i < take->steps.count; i++)
        take_write_step(&take->steps.steps[i], &text);
    const char *result = format_text("%s", buffer_text(&text));
    buffer_release(&text);
    return result;
}

/* What the bytes mean, as a take is written; or else the error. */
static const char *reread(const char *bytes, size_t size)
{
    struct take take = {0};
    buffer error = {0};
    const char *result = take_parse(&take, "a.take", bytes, size, &error)
                             ? written(&take)
                             : format_text("%s", buffer_text(&error));
    take_release(&take);
    buffer_release(&error);
    return result;
}

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
    const char *bytes;
    size_t size;
} spellings[] = {
    {BYTES("cueline take 1\nseed 7\nwait \"é #\"\npress enter\n")},
    {BYTES("cueline take 1\r\nseed 7\r\nwait \"é #\"\r\npress enter\r\n\032")},
    {BYTES("cueline take 1\rseed 7\rwait \"é #\"\rpress enter")},
    {BYTES("\xEF\xBB\xBF"
           "cueline take 1\nseed 7\nwait \"é #\"\npress enter\n")},
    {BYTES(
        "# about\n\n  Cueline   TAKE\t1 \n\n SEED 7#c\nWait  \"é #\"  # c \"\nPRESS Enter  \n\n")},
    {BYTES("cueline take 1\nseed\xC2\xA0"
           "7\nwait “é #”\npress return\n")},
    {BYTES("cueline take 1\nseed 7\nwait 'é #'\npress \"enter\"\n")},
    {BYTES("cueline take 1\nseed 7\nwait \x93\xE9 #\x94\npress enter\n")},
    {BYTES("cueline take 1\nseed 7\nwait \"\\x{c3}\\x{a9} #\"\npress U+000a\n")},
};

static const char meaning[] = "cueline take 1\nseed 7\nwait \"é #\"\npress enter\n";

TEST_EACH(a_take_as_people_save_it_means_the_same, COUNT(spellings))
{
    ck_assert_str_eq(reread(spellings[_i].bytes, spellings[_i].size), meaning);
}
END_TEST

TEST_EACH(so_does_utf_16_in_either_order_with_or_without_a_mark, 4)
{
    static const char latin[] = "\377cueline take 1\r\nseed 7\r\nwait \"\xE9 #\"\r\npress enter";
    char bytes[2 * sizeof latin] = {0};
    int big = _i & 1;
    size_t skipped = _i & 2 ? 2 : 0;
    for (size_t i = 0; latin[i]; i++)
        bytes[2 * i + big] = latin[i];
    bytes[!big] = (char)0xFE;
    ck_assert_str_eq(reread(bytes + skipped, 2 * strlen(latin) - skipped), meaning);
}
END_TEST

TEST(every_kind_of_line_is_written_as_it_was_read)
{
    static const char text[] =
        "cueline take 1\n"
        "scene \"my scenes/cat.c\"\n"
        "seed 18446744073709551615\n"
        "set \"a b\" \"\\\"\\\\\\x{0a}\\x{ff}\"\n"
        "expect \"=^.^=\"\n"
        "shot \"leaving\"\n"
        "sleep 0.017\n"
        "type \"Ada\"\n"
        "choose \"2\"\n"
        "choose 2\n"
        "press A\n"
        "press \"#\"\n"
        "press f12\n"
        "press U+001F\n"
        "press page-down tick 5 task none\n"
        "press space tick 9 task choose:1/option:2/say:3 waited 4 page turn\n"
        "skip tick 10 task beside/par:1 waited 0\n"
        "cancel task delay:2\n"
        "auto dialogue tick 11\n"
        "speed 0.5\n"
        "speed instant\n"
        "hurry tick 12\n"
        "end tick 13\n";
    ck_assert_str_eq(reread(BYTES(text)), text);
}
END_TEST

/* The player takes on the user's locale. Turkish has a decimal comma, and I is not its i. */
TEST(no_locale_changes_how_a_take_is_read_or_written)
{
    if (use_locale("tr_TR", "ISO-8859-9")) {
        ck_assert_ptr_nonnull(setlocale(LC_ALL, ""));
        ck_assert_str_eq(localeconv()->decimal_point, ",");
    }
    ck_assert_str_eq(reread(BYTES("CUELINE TAKE 1\nSLEEP 0.5\nPRESS RIGHT\nWAIT x\nSPEED 1.5")),
                     "cueline take 1\nseed 0\nsleep 0.5\npress right\nwait \"x\"\nspeed 1.5\n");
    (void)setlocale(LC_ALL, "C");
}
END_TEST

TEST(a_backslash_in_art_stands_for_itself)
{
    assert_contains(reread(BYTES("cueline take 1\nexpect \"\\o/\\n\"")), "\"\\\\o/\\\\n\"");
}
END_TEST

static const struct {
    const char *line, *message;
} wrong_lines[] = {
    {"jump 3", "unknown verb 'jump'"},
    {"wait", "'wait' needs some text"},
    {"wait \"\"", "'wait' needs some text"},
    {"wait two words", "unexpected 'words'"},
    {"wait \"open", "a quote is not closed"},
    {"press", "'press' needs a key"},
    {"press entre", "not 'entre'"},
    {"press a tick -1", "'tick' needs a whole number"},
    {"press a task ../x", "'task' needs a task's address"},
    {"press a page up", "'page' needs fill, turn or close"},
    {"sleep -1", "not '-1'"},
    {"sleep nan", "not 'nan'"},
    {"sleep 0,5", "not '0,5'"},
    {"sleep 1e7", "from 0 to 1000000"},
    {"shot ../up", "no slash"},
    {"choose 0", "number from 1"},
    {"skip", "'skip' needs a task"},
    {"speed 0", "above 0"},
    {"auto maybe", "off, dialogue, needed, keys or all"},
    {"seed 2", "must come before the first step, which is on line 2"},
};

TEST_EACH(a_wrong_line_is_named_with_its_cause, COUNT(wrong_lines))
{
    const char *text = format_text("cueline take 1\r\nsleep 1\r\n\r\n%s\r\n", wrong_lines[_i].line);
    const char *error = reread(text, strlen(text));
    assert_contains(error, "a.take:4: ");
    assert_contains(error, wrong_lines[_i].message);
}
END_TEST

TEST(other_files_and_newer_versions_are_refused)
{
    assert_contains(reread(BYTES("")), "a.take:1: not a take: it is empty");
    assert_contains(reread(BYTES("press a\n")), "a.take:1: not a take");
    assert_contains(reread(BYTES("cueline take 3 beta\nfly\n")), "version 3, which is newer");
    assert_contains(reread(BYTES("cueline take 1\nseed 18446744073709551616")), "a.take:2: 'seed'");
}
END_TEST

TEST(a_line_may_reach_its_limit_but_not_pass_it)
{
    int most = TAKE_LINE_BYTES - (int)strlen("wait ");
    const char *fits = format_text("cueline take 1\nwait %0*d", most, 0);
    const char *over = format_text("%s0", fits);
    assert_contains(reread(fits, strlen(fits)), "wait \"000");
    assert_contains(reread(over, strlen(over)), "a.take:2: this line is longer than 64 KiB");
}
END_TEST

TEST(an_endless_file_is_refused)
{
    outcome result = run_cueline("shot", "story", "--take", "/dev/zero");
    assert_status(result, 1);
    assert_contains(result.err, "at most 64 MiB");
}
END_TEST

TEST(keys_are_sorted_by_time_and_then_stay_in_order)
{
    struct take take = {0};
    buffer error = {0};
    ck_assert(take_add_keys(&take, " 2:b  1.5:Enter\t2:: .1:é 2:B ", &error));
    static const int expected[][2] = {
        {6, 0xE9}, {90, CQ_KEY_ENTER}, {120, 'b'}, {120, ':'}, {120, 'B'}};
    ck_assert_uint_eq(take.keys.count, COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++) {
        ck_assert_int_eq(take.keys.steps[i].tick, expected[i][0]);
        ck_assert_int_eq(take.keys.steps[i].value, expected[i][1]);
    }
    take_release(&take);
}
END_TEST

/* These files were written by released versions. They are never edited or updated. */
TEST(the_takes_and_screens_of_version_1_still_pass)
{
    outcome result = run_cueline("test", SOURCE_DIR "/tests/take/version-1");
    assert_status(result, 0);
    assert_contains(result.out, "3 passed");
}
END_TEST

TEST(the_take_and_the_save_of_version_2_still_open)
{
    outcome result = run_cueline("test", SOURCE_DIR "/tests/take/version-2");
    assert_status(result, 0);
    assert_contains(result.out, "1 passed");
    result = run_cueline("shot", SOURCE_DIR "/tests/take/version-2/harbour.c", "--load",
                         SOURCE_DIR "/tests/take/version-2/farewell.save", "--at", "0");
    assert_status(result, 0);
    assert_contains(result.out, "Farewell, É.");
    assert_contains(result.out, "\n                              \\_船_/\n");
}
END_TEST
