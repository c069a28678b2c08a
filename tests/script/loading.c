/* Files, folders and projects. */
#include "rig.h"

#include "../support/command.h"

static void write_node(const char *path, const char *title, const char *body)
{
    write_file(path, format_text("title: %s\n---\n%s\n===\n", title, body));
}

static const char *files_read(void)
{
    const char *list = "";
    for (size_t i = 0; cq_stage_file(stage, i); i++)
        list = format_text("%s%s ", list, cq_stage_file(stage, i));
    return list;
}

static void open_in_folder(void)
{
    enter_scratch_folder();
    open_stage(40, 12);
}

TEST(a_folder_is_all_of_its_scripts_and_starts_at_the_first_node)
{
    open_in_folder();
    write_node("tale/b.yarn", "B", "Second.");
    write_node("tale/a.yarn", "A", "<<jump Deep>>");
    write_node("tale/more/c.yarn", "Deep", "Deep down.");
    write_node("tale/.old/a.yarn", "A", "Stale.");
    play(cq_script_run(cq_script_load(stage, "tale"), NULL));
    SAME(prompt()->text, "Deep down.");
    SAME(files_read(), "tale/a.yarn tale/b.yarn tale/more/c.yarn ");
}

TEST_EACH(a_project_names_its_sources_and_definitions, 2)
{
    open_in_folder();
    write_file(
        "game/tale.yarnproject",
        "\xEF\xBB\xBF{ // ours\r\n\"sourceFiles\": [\"acts/**/*.yarn\", \"..\\\\shared.yarn\"],"
        "\"excludeFiles\": [\"**/draft*\"], \"baseLanguage\": \"ru\", /* \" */"
        "\"definitions\": \"game.ysls.json\", }");
    write_file("game/game.ysls.json",
               _i ? "{\"Commands\": [{\"YarnName\": \"explode\"}], \"Functions\": "
                    "[{\"YarnName\": \"luck\", \"ReturnType\": \"number\"}]}"
                  : "{\"commands\": [{\"yarnName\": \"explode\"}], \"functions\": "
                    "[{\"yarnName\": \"luck\", \"return\": {\"type\": \"number\"}}]}");
    write_node("game/acts/1/one.yarn", "Start",
               "<<explode>>\n[plural value=3 one=a few=b many=c other=d/]\n{luck()}");
    write_node("game/acts/draft2.yarn", "Start", "Twice.");
    write_node("shared.yarn", "Shared", "Hi.");
    cq_stage_set_folder(stage, "game");
    play(cq_script_run(cq_script_load(stage, _i ? "." : "tale.yarnproject"), NULL));
    SAME(prompt()->text, "b");
    SAME(problems(), "");
    SAME(files_read(), "game/tale.yarnproject game/../shared.yarn game/acts/1/one.yarn "
                       "game/game.ysls.json ");
}

TEST(every_error_of_every_file_is_reported_and_each_file_is_listed)
{
    open_in_folder();
    write_node("tale/a.yarn", "Start", "<<set $a = 1 +>>\nFine.\n<<set $b = )>>");
    write_node("tale/b.yarn", "B", "{");
    ck_assert_ptr_null(cq_script_load(stage, "tale"));
    SAME(files_read(), "tale/a.yarn tale/b.yarn ");
    HAS(cq_script_errors(stage), "tale/a.yarn:3:");
    HAS(cq_script_errors(stage), "<<set $b = )>>\n");
    HAS(cq_script_errors(stage), "^");
    const cq_problem *last = cq_stage_problem(stage, 2);
    ck_assert(last && last->fatal && last->line == 3);
    SAME(last->file, "tale/b.yarn");
}

static const struct {
    const char *file, *text, *path, *error;
} failures[] = {
    {"x", "", "gone.yarn", "gone.yarn: cannot read: No such file or directory"},
    {"tale/x.txt", "", "tale", "tale: there is no .yarn file in this folder"},
    {"a.yarnproject", "{\n\"sourceFiles\": [", "a.yarnproject", "a.yarnproject:2:"},
    {"a.yarnproject", "{\"sourceFiles\": [3]}", "a.yarnproject", "must be a list of strings"},
    {"a.yarnproject", "{}", "a.yarnproject", "its sourceFiles match no file"},
    {"a.yarn", "", "a.yarn", "a.yarn"},
};

TEST_EACH(what_cannot_be_loaded_is_a_fatal_problem, COUNT(failures))
{
    open_in_folder();
    write_file(failures[_i].file, failures[_i].text);
    ck_assert_ptr_null(cq_script_load(stage, failures[_i].path));
    HAS(cq_script_errors(stage), failures[_i].error);
    ck_assert(cq_stage_problem(stage, 0)->fatal);
}
