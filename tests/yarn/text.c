/* Markup, speakers, plurals, and the words of a command. */
#include "rig.h"

static const cq_yarn_value values[] = {{.type = CQ_YARN_STRING, .string = "[b]x: \"%\" {1} &"},
                                       {.type = CQ_YARN_NUMBER, .number = 2},
                                       {.type = CQ_YARN_STRING, .string = ""}};

/* speaker>what is said, then |name start+length property=text for each span, then !problem. */
static const char *const lines[][2] = {
    {"Cat:  a: b", "Cat>a: b"},
    {"a\\: b \\[c\\]", ">a: b [c]"},
    {"[b]Cat:[/b] a", "Cat>a|b 0+4"},
    {"[character name=\"A B\"]X: [/character]c: d", "A B>c: d"},
    {"[a]é[b]2[/a]3[/]4", ">é234|a 0+3|b 2+2"},
    {"a?[pause/] Hm [p=5 trimwhitespace=false /] b",
     ">a?Hm  b|pause 2+0|p 5+0 p=5 trimwhitespace=false"},
    {"[c x=\"a\\\":]\" y = -1.5]t[/c]", ">t|c 0+1 x=a\":] y=-1.5"},
    {"[nomarkup][b]a:[/i]{1}[/nomarkup]", ">[b]a:[/i]2"},
    {"{0}", ">[b]x: \"%\" {1} &"},
    {"{1}: [w={0}]a[/w]", "2>a|w 3+1 w=[b]x: \"%\" {1} &"},
    {"[select value={1} 1=a 2=\"%\\% {0}\"/] b", ">2% [b]x: \"%\" {1} & b"},
    {"[select value=z a=b other=c/]", ">c"},
    {"[plural value={1} one=\"a\" other=\"% cats\"/], [ordinal value={1} two=\"%nd\"/]",
     ">2 cats, 2nd"},
    {"Cat: [sighs] {1}",
     "Cat>[sighs] 2![sighs] has no [/sighs]: close it, or write \\[ for a bracket"},
    {"a [b", ">a [b!the tag [b has no ]"},
    {"[plural value=a/]", ">[plural value=a/]![plural] needs a number, not \"a\""},
    {"[b]{3}[/b]", ">{3}|b 0+3!there is no value for {3}"}};

TEST_EACH(a_line_renders_as_speaker_text_and_spans, COUNT(lines))
{
    cq_yarn_line *line = cq_yarn_render((cq_yarn_text){lines[_i][0], values, 3}, NULL, true);
    char shown[300], *end = shown;
    end += sprintf(end, "%s>%s", line->speaker ? line->speaker : "", line->text + line->said);
    for (const cq_yarn_span *span = line->spans; span < line->spans + line->span_count; span++) {
        end += sprintf(end, "|%s %zu+%zu", span->name, span->start, span->length);
        for (size_t i = 0; i < span->property_count; i++)
            end += sprintf(end, " %s=%s", span->properties[i].name, span->properties[i].text);
    }
    if (line->problem)
        sprintf(end, "!%s", line->problem);
    ck_assert_str_eq(shown, lines[_i][1]);
    free(line);
}

TEST(properties_have_types)
{
    cq_yarn_line *line =
        cq_yarn_render((cq_yarn_text){.text = "a: [t=1.5 u=True v=\"2\"/]"}, NULL, false);
    const cq_yarn_property *found = line->spans[0].properties;
    ck_assert(found[0].value.type == CQ_YARN_NUMBER && found[0].value.number == 1.5F);
    ck_assert(found[1].value.type == CQ_YARN_BOOL && found[1].value.truth);
    ck_assert_str_eq(found[2].value.string, "2");
    ck_assert(!line->speaker && line->said == 0);
    free(line);
}

/* For 0, 1, 1.5, 2, 3, 5, 11, 21, 22 and 111: zero, 1, 2, few, many or other. */
static const char *const forms[][3] = {
    {"plural", "en-AU", "o1oooooooo"},   {"plural", "fr", "111ooooooo"},
    {"plural", "pt-BR", "111ooooooo"},   {"plural", "pt_PT", "o1oooooooo"},
    {"plural", "RU", "m1offmm1fm"},      {"plural", "pl", "m1offmmmfm"},
    {"plural", "cs", "o1mffooooo"},      {"plural", "ar", "z1o2ffmmmm"},
    {"plural", "zh-Hans", "oooooooooo"}, {"ordinal", "en", "o1o2foo12o"},
    {"ordinal", "fr", "o1oooooooo"},     {"ordinal", "de", "oooooooooo"}};

TEST_EACH(plurals_and_ordinals_follow_the_language, COUNT(forms))
{
    static const float numbers[] = {0, 1, 1.5F, 2, 3, 5, 11, 21, 22, 111};
    char text[100], found[COUNT(numbers) + 1] = "";
    snprintf(text, sizeof text, "[%s value={0} zero=z one=1 two=2 few=f many=m other=o/]",
             forms[_i][0]);
    for (size_t i = 0; i < COUNT(numbers); i++) {
        cq_yarn_value value = {.type = CQ_YARN_NUMBER, .number = numbers[i]};
        cq_yarn_line *line = cq_yarn_render((cq_yarn_text){text, &value, 1}, forms[_i][1], false);
        found[i] = *line->text;
        free(line);
    }
    ck_assert_str_eq(found, forms[_i][2]);
}

TEST(a_value_never_starts_a_word_or_an_option)
{
    static const cq_yarn_word expected[] = {
        {"say", 3, CQ_YARN_NONE, false, "say"},          {"[b]x: \"%\" {1} &", 0, 0, false, "{0}"},
        {"text=a \"2\\n", 5, 8, true, "text=a \"{1}\n"}, {"", 0, 0, false, "{2}"},
        {"x=1", 0, CQ_YARN_NONE, true, "x=1"},           {"&", 1, CQ_YARN_NONE, false, "&"}};
    cq_yarn_words *split =
        cq_yarn_split((cq_yarn_text){"say  {0} text=\"a \\\"{1}\\n\"\t{2} \"x=1\" &", values, 3});
    ck_assert_uint_eq(split->count, COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++) {
        ck_assert_str_eq(split->words[i].text, expected[i].text);
        ck_assert_str_eq(split->words[i].unfilled, expected[i].unfilled);
        ck_assert_uint_eq(split->words[i].bare, expected[i].bare);
        ck_assert_uint_eq(split->words[i].value_at, expected[i].value_at);
        ck_assert(split->words[i].is_quoted == expected[i].is_quoted);
    }
    free(split);
}
