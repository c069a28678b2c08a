/* A recorded take on an edited scene makes the same decisions, or stops. */
#include "../support/scenes.h"

#include <stdio.h>

#define SAY(text) "cq_say(\"A\", \"" text "\"),"
#define OPTION(text) "cq_option(\"" text "\", cq_call(tell, \"" text "\"))"
#define MENU(prompt, ...) "cq_choose(\"" prompt "\"," __VA_ARGS__ "),"
#define FATE MENU("Well?", OPTION("Spare him") "," OPTION("Kill him"))
#define YES_NO(prompt) MENU(prompt, OPTION("Yes") "," OPTION("No"))

static void write_story(const char *tasks)
{
    write_scene("a.c",
                "#include <stdio.h>\n"
                "static void tell(cq_queue *q, void *text) { printf(\"<%s>\", (char *)text); }",
                format_text("return cq_seq(%s cq_key('z'));", tasks));
}

static outcome replay_edited(const char *before, const char *keys, const char *after)
{
    enter_scratch_folder();
    write_story(before);
    outcome first = run_cueline("shot", "a.c", "--keys", keys, "--at", "12", "--record", "a.take");
    assert_status(first, 0);
    write_story(after);
    return run_cueline("shot", "a.take", "--at", "40", "--log");
}

static const struct {
    const char *before, *keys, *after, *chosen, *shown;
} survived[] = {
    {FATE, "1:1", MENU("Well?", OPTION("Kill him") "," OPTION("Spare him")), "<Spare him>", ""},
    {FATE, "1:enter", MENU("Well?", OPTION("Kill him") "," OPTION("Spare him!")), "<Spare him!>",
     ""},
    {FATE, "1:3 2:down 3:enter",
     MENU("Well?", OPTION("Kill him") "," OPTION("Spare him") "," OPTION("Run")), "<Kill him>", ""},
    {FATE, "1:1",
     MENU(
         "Well?",
         OPTION("1") "," OPTION("2") "," OPTION("3") "," OPTION("4") "," OPTION("5") "," OPTION(
             "6") "," OPTION("7") "," OPTION("8") "," OPTION("9") "," OPTION("10") "," OPTION("Spar"
                                                                                              "e "
                                                                                              "hi"
                                                                                              "m")),
     "<Spare him>", ""},
    {SAY("a") SAY("b") FATE SAY("c"), "1:enter 2:enter 3:2",
     SAY("new") SAY("a") SAY("b") SAY("newer") FATE SAY("c") SAY("d"), "<Kill him>", "│ c"},
    {SAY("a") SAY("b") FATE SAY("c"), "1:enter 2:enter 3:2", SAY("b") FATE SAY("c"), "<Kill him>",
     "│ c"},
    {SAY("a") SAY("b") FATE, "1:enter 2:enter 3:2", FATE, "<Kill him>", ""},
    {SAY("a") YES_NO("Go?") YES_NO("Burn it?"), "1:enter 2:1 3:2", YES_NO("Go?") YES_NO("Burn it?"),
     "<Yes><No>", ""},
    {SAY("a") SAY("b") SAY("c"), "1:enter 2:enter", SAY("new") SAY("a") SAY("b") SAY("c"), "",
     "│ c"},
    {SAY("a") SAY("b") SAY("c"), "1:enter 2:enter", SAY("a") SAY("c") SAY("d") SAY("e"), "", "│ c"},
    {SAY("a") SAY("b") SAY("c"), "1:enter 2:enter", SAY("a") SAY("B!?") SAY("C!?"), "", "│ C!?"},
    {SAY("a") SAY("b") "cq_key('k')," FATE, "1:enter 2:enter 3:k 4:1", SAY("a") "cq_key('k')," FATE,
     "<Spare him>", ""},
    {"cq_choose(0, cq_option(\"Old\", cq_call(tell, \"x\"), .id = \"x\"), " OPTION("Other") "),",
     "1:1",
     "cq_choose(0, " OPTION("Other") ", cq_option(\"New\", cq_call(tell, \"x\"), .id = \"x\")),",
     "<x>", ""},
};

TEST_EACH(a_take_outlasts_lines_and_options_that_come_go_and_move, COUNT(survived))
{
    outcome result = replay_edited(survived[_i].before, survived[_i].keys, survived[_i].after);
    assert_status(result, 0);
    ck_assert_str_eq(result.err,
                     *survived[_i].chosen ? format_text("%s\n", survived[_i].chosen) : "");
    assert_contains(result.out, survived[_i].shown);
}
END_TEST

TEST(the_key_after_9_is_not_recorded_as_choosing_the_tenth_option)
{
    const char *three = OPTION("a") "," OPTION("b") "," OPTION("c") ",";
    const char *before = format_text("cq_race(cq_key(':'), cq_choose(\"Well?\", %s%s%s %s)),",
                                     three, three, three, OPTION("Ten"));
    const char *after = "cq_race(cq_key(':'), " MENU("Well?", OPTION("Ten")) "NULL)," SAY("on");
    outcome result = replay_edited(before, "1::", after);
    assert_status(result, 0);
    ck_assert_str_eq(result.err, "");
    assert_contains(result.out, "│ on");
}
END_TEST

static const struct {
    const char *before, *keys, *after, *message;
} doubtful[] = {
    {FATE, "1:1", MENU("Well?", OPTION("Torture him") "," OPTION("Kill him")),
     "the menu has no option \"Spare him\"; it offers \"Torture him\", \"Kill him\""},
    {YES_NO("Spare him?"), "1:1", YES_NO("Kill him?"), "in doubt"},
    {MENU("Spare him?", OPTION("Do it")), "1:1", MENU("Kill him?", OPTION("Do it")), "in doubt"},
    {SAY("A thief.") FATE SAY("A king.") FATE, "1:enter 2:2", SAY("A king.") FATE, "in doubt"},
    {YES_NO("Go?") YES_NO("Burn it?"), "1:1", YES_NO("Burn it?") YES_NO("Go?"), "in doubt"},
    {YES_NO("Go?"), "1:1", YES_NO("Burn it?") YES_NO("Go?"),
     "cannot reach task choose:1 (option \"Yes\")"},
    {SAY("Go?") YES_NO("") SAY("Burn it?") YES_NO(""), "1:enter 2:1",
     SAY("Burn it?") YES_NO("") SAY("Go?") YES_NO(""), "in doubt"},
    {SAY("a") SAY("b"), "1:enter", FATE SAY("a") SAY("b"),
     "cannot reach task say:1 (line \"A: a\")"},
    {"cq_key('1'),", "1:1", "cq_par(" FATE "cq_key('1')),", "in doubt"},
    {"cq_ask(\"Name?\", \"n\"), cq_ask(\"Age?\", \"a\"),", "1:x",
     "cq_ask(\"Age?\", \"a\"), cq_ask(\"Name?\", \"n\"),", "in doubt"},
};

TEST_EACH(a_decision_that_is_in_doubt_stops_the_replay, COUNT(doubtful))
{
    outcome result = replay_edited(doubtful[_i].before, doubtful[_i].keys, doubtful[_i].after);
    assert_status(result, 1);
    assert_contains(result.err, doubtful[_i].message);
    assert_lacks(result.err, "<");
}
END_TEST

/* ---- Random stories, read at run time so that one build serves for all ---- */

static const char reader[] =
    "cq_task *story = cq_seq(), *menu[9]; char kind, word[4][99]; int count = 0;"
    "for (FILE *f = fopen(\"story\", \"r\"); fscanf(f, \" %c '%[^']' '%[^']'\", &kind, word[0], "
    "word[1]) == 3;) {"
    "  if (kind == 's') story = cq_append(story, cq_say(0, word[0]));"
    "  if (kind == 'o') menu[count++] = cq_option(word[0], cq_call(tell, strdup(word[1])));"
    "  if (kind == 'm') menu[count] = CQ_END, count = 0,"
    "    story = cq_append(story, cq_choose_at(CQ_HERE, word[0] + 1, menu));"
    "} return story;";

enum { MOST_PARTS = 24, EDITS_A_STORY = 12 };

/* A line, or a menu after its question. Numbers stand for meanings, which no edit changes. */
typedef struct {
    int number, wording;
    enum { LINE, MENU_WITH_PROMPT, MENU_AFTER_LINE } form;
    bool is_yes_no;
    int options[6], option_wordings[6], option_count;
} part;

typedef struct {
    part parts[MOST_PARTS];
    int count, numbers;
} story;

static int below(unsigned *seed, int limit)
{
    *seed = *seed * 1103515245 + 12345;
    return (int)(*seed >> 16) % limit;
}

static void insert_part(story *self, int at, bool may_be_menu, unsigned *seed)
{
    memmove(self->parts + at + 1, self->parts + at, (size_t)(self->count++ - at) * sizeof(part));
    self->parts[at] = (part){.number = self->numbers++,
                             .form = may_be_menu && !below(seed, 3) ? 1 + below(seed, 2) : LINE,
                             .is_yes_no = below(seed, 2),
                             .options = {0, 1},
                             .option_count = 2};
}

/* Returns whether the edit leaves no decision in doubt. */
static bool edit_story(story *self, unsigned *seed)
{
    int at = below(seed, self->count), choice = below(seed, 8);
    part *chosen = &self->parts[at], old = *chosen;
    if (choice < 2) {
        insert_part(self, at, choice, seed);
        return self->parts[at].form == LINE;
    }
    if (choice == 2)
        memmove(chosen, chosen + 1, (size_t)(--self->count - at) * sizeof(part));
    if (choice == 3)
        chosen->wording++;
    if (choice == 4) {
        part *other = &self->parts[below(seed, self->count)];
        *chosen = *other;
        *other = old;
    }
    if (choice == 5) {
        chosen->options[0] = old.options[1];
        chosen->options[1] = old.options[0];
    }
    if (choice == 6 && old.option_count < 6) {
        chosen->options[chosen->option_count++] = old.options[0];
        chosen->options[0] = old.option_count;
    }
    if (choice == 7)
        chosen->option_wordings[below(seed, 2)]++;
    return choice == 5 || choice == 6 ||
           (old.form == LINE && chosen->form == LINE && choice != 2) ||
           (choice == 2 && old.form == LINE);
}

static void save_story(const story *self)
{
    FILE *file = fopen("story", "w");
    for (const part *each = self->parts; each < self->parts + self->count; each++) {
        const char *words = format_text("words %d.%d", each->number, each->wording);
        if (each->form != MENU_WITH_PROMPT)
            fprintf(file, "s '%s' '-'\n", words);
        for (int i = 0; each->form != LINE && i < each->option_count; i++) {
            int option = each->options[i], wording = each->option_wordings[option];
            fprintf(file, "o '%s' '%d:%d'\n",
                    each->is_yes_no && option < 2 && !wording
                        ? (option ? "No" : "Yes")
                        : format_text("act %d.%d.%d", each->number, option, wording),
                    each->number, option);
        }
        if (each->form != LINE)
            fprintf(file, "m '-%s' '-'\n", each->form == MENU_WITH_PROMPT ? words : "");
    }
    ck_assert_int_eq(fclose(file), 0);
}

TEST_EACH(after_random_edits_a_take_makes_the_same_decisions_or_stops, 20)
{
    start_with_scene("#include <string.h>\nACTION(tell) { printf(\"<%s>\", (char *)data); }",
                     reader);
    ck_assert_int_eq(run_cueline("build", "a.c", "-o", "a.so").status, 0);
    unsigned seed = (unsigned)_i;
    story first = {0};
    const char *keys = "";
    for (int second = 1; first.count < 10; second += 3) {
        insert_part(&first, first.count, true, &seed);
        int form = first.parts[first.count - 1].form;
        if (form != MENU_WITH_PROMPT)
            keys = format_text("%s %d:enter", keys, second);
        if (form != LINE)
            keys = format_text(below(&seed, 2) ? "%s %d:2" : "%s %d:enter", keys, second + 1);
    }
    save_story(&first);
    outcome played = run_cueline("trace", "a.so", "--keys", keys, "--log", "--record", "a.take");
    assert_status(played, 0);

    for (int round = 0; round < EDITS_A_STORY; round++) {
        story edited = first;
        bool is_harmless = true;
        for (int edits = 1 + below(&seed, 3); edits > 0; edits--)
            is_harmless &= edit_story(&edited, &seed);
        save_story(&edited);
        outcome again = run_cueline("trace", "a.take", "--log", "--at", "999");
        size_t decisions = *again.err == '<' ? strcspn(again.err, "\n") : 0;
        const char *context = format_text("%s%s%s", played.err, again.err, read_file("story"));
        ck_assert_msg(strncmp(again.err, played.err, decisions) == 0, "%.1500s", context);
        if (is_harmless || !strstr(again.err, "replay stopped"))
            ck_assert_msg(strcmp(again.err, played.err) == 0, "%.1500s", context);
    }
}
END_TEST
