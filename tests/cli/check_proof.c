/* The check of scripts against a walk of every route, one by one, on random scripts. The walk
 * merges nothing, forgets nothing, and has its own rules for timed menus and objects. */
#include "../../src/base/buffer.h"
#include "../../src/yarn/yarn.h"
#include "../support/scenes.h"

enum { NODES = 4, MOST_LINES = 2000, MOST_WORDS = 200, MOST_DEPTH = 120, MOST_STEPS = 150000 };

/* ---- Random scripts ---- */

static uint64_t random_state;
static buffer source;
static int said;

static int below(int count)
{
    random_state = random_state * UINT64_C(6364136223846793005) + 1442695040888963407U;
    return (int)((random_state >> 33) % (uint64_t)count);
}

static const char *condition(void)
{
    static const char *const forms[] = {"$a == %d",     "$b > %d",
                                        "$a + $b < %d", "$on or $a > %d",
                                        "$n > %d",      "visited_count(\"N1\") > %d",
                                        "dice(2) > %d", "not $rich and $b < %d"};
    const char *form = forms[below(COUNT(forms))], *hole = strstr(form, "%d");
    return format_text("%.*s%d%s", (int)(hole - form), form, below(3), hole + 2);
}

static const char *guard(void)
{
    return below(2) ? "" : below(3) ? format_text(" <<if %s>>", condition()) : " <<once>>";
}

static void write_block(int node, int depth);

static void write_choices(int node, int depth, bool is_menu) /* NOLINT(misc-no-recursion) */
{
    static const char *const tags[] = {"", "", "", " #fallback", " #default"};
    bool is_timed = is_menu && below(3) == 0;
    buffer_print(&source, "%*s%s\n", 4 * depth, "", is_timed ? "<<menu seconds=1>>" : "<<wait 0>>");
    for (int left = 2 + below(2); left > 0; left--) {
        buffer_print(&source, "%*s%s L%d%s", 4 * depth, "", is_menu ? "->" : "=>", said++, guard());
        buffer_print(&source, "%s\n", is_timed ? tags[below(COUNT(tags))] : "");
        if (below(4))
            write_block(node, depth + 1);
    }
}

static void write_block(int node, int depth) /* NOLINT(misc-no-recursion) */
{
    static const char *const simple[] = {
        "<<set $a = ($a + 1) % 3>>", "<<set $b = $a>>", "<<set $b = dice(2)>>",
        "<<set $on = not $on>>",     "<<set $n += 1>>", "<<set $a = 2>>",
        "<<destroy cat>>",           "<<show cat>>",    "<<object cat text=x>>",
        "<<detour Aside>>",          "<<detour Aside>>"};
    for (int left = 1 + below(depth ? 2 : 4); left > 0; left--) {
        int kind = below(depth < 2 ? 12 : 7);
        if (kind >= 9) {
            write_choices(node, depth, kind > 9);
            continue;
        }
        buffer_print(&source, "%*s", 4 * depth, "");
        if (kind < 2) {
            buffer_print(&source, "L%d {$n}%s\n", said++, guard());
        } else if (kind < 6) {
            buffer_print(&source, "%s\n", simple[below(COUNT(simple) - (node == NODES ? 2 : 0))]);
        } else if (kind == 6) {
            buffer_print(&source, "<<jump N%d>>\n", depth && below(2) ? below(NODES) : NODES);
        } else {
            buffer_print(&source, "<<if %s>>\n", condition());
            write_block(node, depth + 1);
            buffer_print(&source, "%*s<<endif>>\n", 4 * depth, "");
        }
    }
}

/* Every node begins with a line, so that no loop takes no time. The last may be a trap, and
 * Aside is most often a node group. */
static void write_script(uint64_t seed)
{
    random_state = seed * UINT64_C(0x9E3779B97F4A7C15);
    said = 0;
    buffer_clear(&source);
    buffer_print(&source,
                 "title: Start\n---\n<<declare $a = 0>>\n<<declare $b = 0>>\n"
                 "<<declare $n = 0>>\n<<declare $on = false>>\n<<declare $rich = $n > 1>>\n"
                 "<<object cat text=x>>\n<<jump N0>>\n===\n");
    for (int node = 0; node < NODES; node++) {
        buffer_print(&source, "title: N%d\n---\nL%d\n", node, said++);
        write_block(node, 0);
        buffer_print(&source, "<<jump N%d>>\n===\n", node + 1);
    }
    for (int members = below(4), i = 0; i == 0 || i < members; i++) {
        const char *when = below(2) ? condition() : below(2) ? "once" : "always";
        buffer_print(&source, "title: Aside\n%s---\nL%d\n",
                     members ? format_text("when: %s\n", when) : "", said++);
        if (below(3))
            write_block(NODES, 1);
        buffer_print(&source, "===\n");
    }
    buffer_print(&source, "title: N%d\n---\nCell\n-> Wait\n-> Out <<if %s>>\n    <<stop>>\n", NODES,
                 condition());
    buffer_print(&source, "<<jump N%d>>\n===\n", NODES);
}

/* ---- The walk ---- */

typedef struct {
    uint32_t words[MOST_WORDS];
    uint32_t has_cat, is_timed, decisions;
    cq_yarn_thread thread;
} moment;

static struct {
    cq_yarn_story *story;
    cq_yarn_state state;
    uint32_t *picks, *counts, picked, planned;
    const cq_yarn_node *nodes;
    moment path[MOST_DEPTH];
    long steps;
    bool gave_up, ends, is_trapped;
    bool enters_aside; /* a group that is never entered is listed once, for all its members */
    bool shown[MOST_LINES], lacks_cat[MOST_LINES];
    uint8_t tested[MOST_LINES];
} walk;

static uint32_t pick(void *data, uint32_t count)
{
    (void)data;
    if (walk.picked == walk.planned) {
        walk.picks[walk.planned] = 0;
        walk.counts[walk.planned++] = count;
    }
    return walk.picks[walk.picked++];
}

static void note_test(void *data, const cq_yarn_statement *statement, bool result)
{
    (void)data;
    walk.tested[statement->line] |= (uint8_t)(1 << result);
}

static void choose(moment *next, const cq_yarn_event *menu)
{
    uint32_t ways[8], count = 0, on_timeout = CQ_YARN_NONE;
    for (uint32_t i = (uint32_t)menu->option_count; i-- > 0;) {
        bool is_fallback = cq_yarn_has_tag(menu->options[i].statement, "fallback");
        if (menu->options[i].available && !(next->is_timed && is_fallback))
            ways[count++] = i;
        if (menu->options[i].available &&
            (is_fallback || cq_yarn_has_tag(menu->options[i].statement, "default")))
            on_timeout = i;
    }
    if (next->is_timed || count == 0)
        ways[count++] = next->is_timed ? on_timeout : CQ_YARN_NONE;
    uint32_t taken = ways[pick(NULL, count)];
    if (taken != CQ_YARN_NONE)
        walk.shown[menu->options[taken].statement->line] = true;
    next->is_timed = false;
    cq_yarn_choose(walk.story, &next->thread, taken);
}

static void obey(moment *next, const cq_yarn_statement *command)
{
    bool needs_cat = strcmp(command->text, "show cat") == 0 || command->text[0] == 'd';
    walk.lacks_cat[command->line] |= needs_cat && !next->has_cat;
    next->has_cat = command->text[0] == 'o' || (next->has_cat && command->text[0] != 'd');
    next->is_timed |= command->text[0] == 'm';
}

/* Plays up to the next node or past the next menu. False at the story's end. */
static bool play_on(moment *next)
{
    memcpy(walk.state.words, next->words, walk.state.count * sizeof(uint32_t));
    cq_yarn_event event;
    do {
        cq_yarn_step(walk.story, &next->thread, &event);
        ck_assert_int_ne(event.kind, CQ_YARN_EVENT_FAULT);
        if (event.kind == CQ_YARN_EVENT_LINE || event.kind == CQ_YARN_EVENT_COMMAND)
            walk.shown[event.statement->line] = true;
        if (event.kind == CQ_YARN_EVENT_COMMAND)
            obey(next, event.statement);
        walk.enters_aside |=
            event.kind == CQ_YARN_EVENT_ENTERED && walk.nodes[event.node].group != CQ_YARN_NONE;
        if (event.kind == CQ_YARN_EVENT_OPTIONS)
            choose(next, &event);
    } while (event.kind == CQ_YARN_EVENT_LINE || event.kind == CQ_YARN_EVENT_COMMAND ||
             event.kind == CQ_YARN_EVENT_LEFT);
    memcpy(next->words, walk.state.words, walk.state.count * sizeof(uint32_t));
    return event.kind != CQ_YARN_EVENT_END;
}

static bool is_same(const moment *a, const moment *b)
{
    return a->has_cat == b->has_cat && a->is_timed == b->is_timed &&
           memcmp(&a->thread, &b->thread, cq_yarn_thread_size(&a->thread)) == 0 &&
           memcmp(a->words, b->words, walk.state.deciding * sizeof(uint32_t)) == 0;
}

/* Whether any route from path[depth] ends. A route stops where it repeats itself since `first`.
 * On the outer walk, a new walk from there tells whether that place is a dead end. */
static bool walk_routes(int first, int depth) /* NOLINT(misc-no-recursion) */
{
    for (int i = first; i < depth; i++) {
        if (is_same(&walk.path[i], &walk.path[depth])) {
            walk.is_trapped |= first == 0 && !walk_routes(depth, depth);
            return false;
        }
    }
    uint32_t picks[64], counts[64], planned = 0;
    bool ends = false;
    do {
        if ((walk.gave_up |= depth + 1 == MOST_DEPTH || ++walk.steps > MOST_STEPS))
            return true;
        walk.picks = picks, walk.counts = counts, walk.planned = planned, walk.picked = 0;
        walk.path[depth + 1] = walk.path[depth];
        bool goes_on = play_on(&walk.path[depth + 1]);
        planned = walk.planned;
        ends |= !goes_on || walk_routes(first, depth + 1);
        while (planned > 0 && ++picks[planned - 1] == counts[planned - 1])
            planned--;
    } while (planned > 0 && !(ends && first > 0));
    return ends;
}

/* ---- The comparison ---- */

static bool reports(const char *text, uint32_t line, const char *what)
{
    return strstr(text, format_text("a.yarn:%u: %s", line, what)) != NULL;
}

static int compare_statements(const cq_yarn_node *node, outcome result, uint64_t seed)
{
    int faults = 0;
    bool is_entered = !reports(result.out, node->line, "never reached: node") &&
                      (node->group == CQ_YARN_NONE || walk.enters_aside);
    for (const cq_yarn_statement *each = node->statements;
         each < node->statements + node->statement_count; each++) {
        uint32_t line = each->line;
        bool is_reached = is_entered && !reports(result.out, line, "never reached");
        unsigned results = reports(result.out, line, "this condition is always")  ? 2
                           : reports(result.out, line, "this condition is never") ? 1
                                                                                  : 0;
        bool lacks_cat = reports(result.err, line, "show: the object") ||
                         reports(result.err, line, "destroy: the object");
        ck_assert_msg((!each->text || is_reached == walk.shown[line]) &&
                          results == walk.tested[line] % 3U && lacks_cat == walk.lacks_cat[line],
                      "seed %d differs at line %u:\n%.1500s%.1500s", (int)seed, line, result.err,
                      result.out);
        faults += lacks_cat;
    }
    return faults;
}

/* False if the script has too many routes to walk. */
static bool compare(uint64_t seed)
{
    write_script(seed);
    cq_yarn_report report;
    cq_yarn_program *program = cq_yarn_compile(
        &(cq_yarn_job){&(cq_yarn_source){"a.yarn", source.bytes, source.length}, .source_count = 1},
        &report);
    ck_assert_msg(program, "seed %d: %s", (int)seed, report.diagnostics[0].text);
    memset(&walk, 0, sizeof walk);
    walk.story = cq_yarn_story_new(program, &(cq_yarn_host){.pick = pick, .tested = note_test});
    walk.nodes = cq_yarn_nodes(program, &(uint32_t){0});
    walk.state = cq_yarn_story_state(walk.story);
    ck_assert_uint_le(walk.state.count, MOST_WORDS);
    memcpy(walk.path[0].words, walk.state.words, walk.state.count * sizeof(uint32_t));
    cq_yarn_start(&walk.path[0].thread, 0);
    walk.ends = walk_routes(0, 0);
    if (!walk.gave_up) {
        write_file("a.yarn", source.bytes);
        outcome result = run_cueline("check", "a.yarn", "--takes", "takes");
        ck_assert_msg(strstr(result.out, "Every route was covered.\n") == result.out &&
                          !strstr(result.out, "no take") && !strstr(result.err, "no take") &&
                          walk.ends == (strstr(result.out, ": ending: ") != NULL) &&
                          walk.ends != (strstr(result.out, ": endless: ") != NULL) &&
                          (walk.ends && walk.is_trapped) ==
                              (strstr(result.err, "dead end") != NULL),
                      "seed %d:\n%.1500s%.1500s", (int)seed, result.err, result.out);
        uint32_t count;
        int faults = walk.ends && walk.is_trapped;
        for (const cq_yarn_node *node = cq_yarn_nodes(program, &count); count > 0; count--, node++)
            faults += compare_statements(node, result, seed);
        assert_status(result, faults > 0);
        if (walk.ends) {
            outcome replayed = run_cueline("test", "takes");
            assert_status(replayed, 0);
        }
    }
    cq_yarn_story_free(walk.story);
    cq_yarn_program_free(program);
    cq_yarn_report_release(&report);
    return !walk.gave_up;
}

/* CUELINE_SEED=1000 tries other scripts, and CUELINE_SCRIPTS=100 that many in each round. */
TEST_EACH(the_verdicts_on_a_random_script_equal_those_of_a_walk_of_each_route, 4)
{
    const char *first = getenv("CUELINE_SEED"), *count = getenv("CUELINE_SCRIPTS");
    uint64_t seed = (first ? strtoull(first, NULL, 10) : 0) + 1000000 * (uint64_t)_i;
    enter_scratch_folder();
    for (long left = count ? strtol(count, NULL, 10) : 4; left > 0; seed++)
        left -= compare(seed);
    buffer_release(&source);
}
END_TEST
