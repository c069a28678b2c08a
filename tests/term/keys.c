/* Decoding of terminal input. */
#include "../../src/term/keys.h"
#include "../../src/term/layout.h"
#include "../support/suite.h"

#include <cueline/inspect.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* What the bytes decode to, then silence: "a up [p] press@3,4 answer ". */
static const char *decoded(const char *bytes)
{
    static const char *const actions[] = {"press",    "drag",       "release",
                                          "wheel-up", "wheel-down", "hover"};
    static char text[1024];
    FILE *out = fmemopen(text, sizeof text, "w");
    key_decoder keys = {0};
    term_event event;
    char name[CQ_KEY_NAME_SIZE];
    text[0] = '\0';
    while (*bytes) {
        keys_result result = keys_feed(&keys, (unsigned char)*bytes, &event);
        bytes += result != KEYS_EVENT_BEFORE;
        if (result == KEYS_ANSWER)
            fputs("answer ", out);
        else if (result != KEYS_NOTHING && event.type == TERM_MOUSE)
            fprintf(out, "%s@%d,%d ", actions[event.mouse], event.x, event.y);
        else if (result != KEYS_NOTHING && event.type == TERM_PASTED)
            fprintf(out, "[%s] ", event.text);
        else if (result != KEYS_NOTHING)
            fprintf(out, "%s ", cq_key_name(event.key, name));
    }
    while (keys_expire(&keys, &event))
        fputs("late-escape ", out);
    fclose(out);
    return text;
}

static const char *const known[][2] = {
    {"aZ\r\n\t", "a Z enter enter tab "},
    {"\x7f\b", "backspace backspace "},
    {"é标😀", "é 标 😀 "},
    {"\033[A\033[B\033[C\033[D", "up down right left "},
    {"\033OA\033OB\033OC\033OD\033OM", "up down right left enter "},
    {"\033[H\033OH\033[1~\033[7~", "home home home home "},
    {"\033[F\033OF\033[4~\033[8~", "end end end end "},
    {"\033[2~\033[3~\033[5~\033[6~", "insert delete page-up page-down "},
    {"\033OP\033[[B\033[13~\033[15~\033[17~\033[24~", "f1 f2 f3 f5 f6 f12 "},
    {"\033[1;5C\033[5;2~", "right page-up "},
    {"\033", "late-escape "},
    {"\033\033", "late-escape late-escape "},
    {"\033\033\033", "escape late-escape late-escape "},
    {"\033\033[0nx", "escape answer x "},
    {"\033\033[<0;4;5M\033\033[M q!", "escape press@3,4 escape press@80,0 "},
    {"\033\033[200~a\033[201~", "escape [a] "},
    {"\033\033qx", "escape x "},
    {"\033\003", "U+0003 "},
    {"\033[8$x\033[7^\033[3@\033[23$\033[11^", "end x home delete f11 f1 "},
    {"\033[a\033[b\033Oc\033Od", "up down right left "},
    {"a\033[0nb", "a answer b "},
    {"\033[<0;4;5M\033[<32;300;5M\033[<0;300;5m", "press@3,4 drag@299,4 release@299,4 "},
    {"\033[<35;7;2M\033[MC'\"", "hover@6,1 hover@6,1 "},
    {"\033[<64;1;1M\033[<65;1;1M", "wheel-up@0,0 wheel-down@0,0 "},
    {"\033[M q!\033[M#q!", "press@80,0 release@80,0 "},
    {"\033[200~q\t\r\003\033[Aé\033[201~q", "[qé] q "},
    {"\033[200~a\033[201~\033[201~\033[200~b\033[201~", "[a] [b] "},
    {"\033[200~\033]0;cut\033[201~q", "q "},
    {"\033[200~\033\033[201~q", "q "},
};

TEST_EACH(keys_of_every_common_terminal_are_read, COUNT(known))
{
    ck_assert_str_eq(decoded(known[_i][0]), known[_i][1]);
}
END_TEST

static const char *const unknown[] = {
    "\033[2 q",
    "\033[99;99q",
    "\033[?1;2c",
    "\033[>0;276;0c",
    "\033[I",
    "\033[12;40R",
    "\033[99;99H",
    "\033[999~",
    "\033[27;5;13~",
    "\033[113;5u",
    "\033Oq",
    "\033]11;rgb:q/q/q\a",
    "\033]0;q\033\\",
    "\033P1$rq\033\\",
    "\033_Gq\033\\",
    "\033(q",
    "\033q",
    "\033\t", /* Shift-Tab on the Linux console */
    "\033[Z",
    "\033\b",
    "\033\177",
    "\033\r",
    "\033\001",
    "\033Л", /* its last byte is CSI's */
    "\033\033[A",
    "\033\033OA",
    "\033\033[[A",
    "\033\033[5~",
    "\033\033[8$",
    "\033\033[Z",
    "\033[1;3A",
    "\033[G",
    "\033[4;2$y",
    "\033[?2026;2$y",
    "\033[<2;1;1M",
    "\033[<0;0;0M",
    "\2332q",
    "\302\2332q",
    "\xff\xfe\x80",
    "\xed\xa0\x80",
    "\xe6\xa0",
    "\033[99999999999999999999A",
    "\033[1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1A",
};

TEST_EACH(an_unknown_sequence_gives_nothing_and_spares_the_next_key, COUNT(unknown))
{
    char bytes[128];
    snprintf(bytes, sizeof bytes, "%sx", unknown[_i]);
    ck_assert_str_eq(decoded(bytes), "x ");
}
END_TEST

/* The keys q, j, b and 2, from the layouts of xkeyboard-config and from input methods. */
static const wchar_t *const same_places[] = {L"qjb2",    L"QJB2",     L"йои2",    L"ЙОИ2", L"qξβ2",
                                             L"qΞΒ2",    L"qחנ2",     L"ضتﻻ٢",    L"ๆ่ิ๒",   L"ქჯბ२",
                                             L"ㅂㅓㅠ2", L"ｑｊｂ２", L"ＱＪＢ２"};

TEST_EACH(a_command_is_the_key_in_the_same_place_on_any_layout, COUNT(same_places))
{
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(layout_command(same_places[_i][i]), "qjb2"[i]);
}
END_TEST

TEST(capitals_keep_their_shift_and_other_keys_stay_as_they_are)
{
    ck_assert(layout_latin(L'И') == 'B' && layout_latin(L'Ю') == '>' && layout_latin(L'І') == 'S');
    ck_assert(layout_latin(L'「') == '[' && layout_latin(L'。') == '.');
    ck_assert(layout_command(L'é') == L'é' && layout_command(L'猫') == L'猫');
    ck_assert_int_eq(layout_command(CQ_KEY_UP), CQ_KEY_UP);
}
END_TEST

TEST(a_lone_escape_is_decided_within_a_tenth_of_a_second_and_rest_needs_no_timer)
{
    key_decoder keys = {0};
    term_event event;
    ck_assert(isinf(keys_timeout(&keys)));
    keys_feed(&keys, 27, &event);
    ck_assert_double_le(keys_timeout(&keys), 0.05);
}
END_TEST

TEST(a_paste_that_never_ends_is_given_up)
{
    key_decoder keys = {0};
    term_event event;
    for (const char *byte = "\033[200~a"; *byte; byte++)
        keys_feed(&keys, (unsigned char)*byte, &event);
    ck_assert(isfinite(keys_timeout(&keys)));
    ck_assert(keys_expire(&keys, &event));
    ck_assert_int_eq(event.type, TERM_PASTED);
    ck_assert_str_eq(event.text, "a");
    ck_assert_int_eq(keys_feed(&keys, 'q', &event), KEYS_EVENT);
    ck_assert_int_eq(event.type, TERM_KEY);
}
END_TEST

static int events_in(key_decoder *keys, const char *bytes, term_event *event)
{
    int count = 0;
    for (; *bytes; bytes++)
        count += keys_feed(keys, (unsigned char)*bytes, event) != KEYS_NOTHING;
    return count;
}

TEST(a_long_paste_is_one_event_cut_between_characters)
{
    key_decoder keys = {0};
    term_event event;
    int events = events_in(&keys, "\033[200~", &event);
    for (int i = 0; i < 33000; i++)
        events += events_in(&keys, "标", &event);
    events += events_in(&keys, "x\033[201~", &event);
    ck_assert_int_eq(events, 1);
    ck_assert_uint_eq(strlen(event.text), 16383);
    ck_assert_str_eq(event.text + 16380, "标");

    ck_assert_int_eq(events_in(&keys, "\033[200~next\033[201~", &event), 1);
    ck_assert_str_eq(event.text, "next");
}
END_TEST
