/* Seeded random scripts, saved at any tick: the restored run shows the same cells from then on. */
#include "rig.h"

#include "../../src/script/commands.h"

#include <stdlib.h>

enum { NODES = 5, TICKS = 420, SAVES = 6, SCRIPTS = 150 };

/* %o is an object, %n a position, %t a time, %l a label and %N a node. */
static const char *const commands[] = {
    "object %o text=\"(o)\\n/ \\\\\" x=%n y=%n fg=yellow z=%n",
    "object %o text=\"{$n} [b]{$name}[/b] {dice(9)}\" live=true x=%n keep=true",
    "object %o file=a.txt parent=%o x=%n",
    "object %o text=^ origin=%o y=%n parallax=0.5",
    "spawn %o text=\"*{$n}\" live=true x=%n y=%n",
    "destroy %o",
    "clear_stage",
    "attach %o %o",
    "place %o %n %n",
    "move %o %n {dice(9)} %t ease=out_back",
    "move %o %n %n %t origin=%o via=%n,%n frames=a frames=b frame_seconds=0.05",
    "walk %o %n %n 14 relative=true",
    "change %o text=\"{$n}!\" live=true bg=blue",
    "change %o file=b.txt",
    "animate %o %t 1 2 {$n}",
    "animate_files %o %t a.txt b.txt",
    "object %o file=cat.sheet pose=walk flip=true x=%n",
    "change %o file=cat.sheet",
    "pose %o wave",
    "pose %o",
    "flip %o",
    "flip %o false",
    "walk %o %n %n 9 pose=walk",
    "speaker Cat portrait=cat.sheet pose=walk",
    "tint %o #ff4080 %t",
    "show %o",
    "hide %o",
    "reveal %o scramble %t",
    "conceal %o dissolve %t",
    "speaker Cat color=green portrait=a.txt speed=90",
    "speaker Cat over=%o seconds=%t",
    "say Dog \"Woof {$n}[page/]woof\" seconds=%t place=top",
    "ask $name \"Who, {$n}?\" fallback=Ann",
    "menu color=red",
    "choose_within 0.4 \"Quick {$n}\"",
    "resize 4%n 14",
    "world 70 30",
    "focus %n %n",
    "pan %n %n %t",
    "follow %o %t",
    "shake 2 %t",
    "blackout",
    "fade_out %t color=blue",
    "fade_in %t",
    "cover iris %t",
    "uncover wipe %t",
    "emit rain",
    "emit sparks on=%o burst=12",
    "emit smoke x=%n y=%n seconds=%t",
    "glow on=%o radius=5 seconds=%t",
    "sound a.txt volume=%t caption=Bang",
    "music a.txt volume=%t fade=%t caption=\"Tune {$n}\"",
    "music b.txt",
    "music fade=%t",
    "wait %t",
    "wait {random()}",
    "key",
    "signal go",
    "await go",
    "run %N",
    "run %N with=%o",
    "join",
    "join %l",
    "race %l %l",
    "cancel %l",
    "skip %l",
};

static uint64_t chance;
static char source[60000], *end;

static int below(int count)
{
    chance = chance * 6364136223846793005U + 1442695040888963407U;
    return (int)((chance >> 33) % (uint64_t)count);
}

/* A node leads only to later ones, but for the story's last jump. */
static void put(int node, int depth, const char *format)
{
    end += sprintf(end, "%*s", 4 * depth, "");
    for (; *format; format++) {
        if (*format != '%')
            *end++ = *format;
        else if (*++format == 'o')
            *end++ = (char)('a' + below(3));
        else if (*format == 'l')
            *end++ = (char)('p' + below(3));
        else if (*format == 'N')
            end += sprintf(end, "N%d", node + 1 + below(NODES - node));
        else
            end += sprintf(end, *format == 't' ? "0.%d" : "%d", below(*format == 't' ? 7 : 10));
    }
}

static void put_command(int node, int depth)
{
    const char *command = commands[below(COUNT(commands))];
    bool never_ends = strstr("spawn await", (char[]){command[0], command[1], command[2], 0}) ||
                      strcmp(command, "emit rain") == 0;
    bool is_flow = strstr("join race cancel skip menu choose",
                          (char[]){command[0], command[1], command[2], command[3], 0});
    put(node, depth, "<<");
    put(node, 0, command);
    put(node, 0,
        is_flow || (!never_ends && below(2)) ? ">>\n"
        : never_ends || below(2)             ? " &%l>>\n"
                                             : " &>>\n");
}

static void put_block(int node, int depth, int count)
{
    static const char *const others[] = {
        "Cat: %n is {$n}.[pause=100/] Then {dice(6)}. #pose:wave\n",
        "Hello, {$name}. <<once>>\n",
        "<<set $n += visited_count(\"N2\") + random_range(1, 3)>>\n",
        "<<detour %N>>\n",
        "<<run %N &%l>>\n",
        "=> One.\n=> Two {$n}.\n=> Three. <<once>>\n"};
    while (count--) {
        int kind = below(depth < 2 ? 20 : 18);
        if (kind < 12) {
            put_command(node, depth);
        } else if (kind < 18) {
            put(node, depth, others[kind == 17 && depth ? 0 : kind - 12]);
        } else if (kind == 18) {
            put(node, depth, below(2) ? "<<menu seconds=0.6>>\n" : "<<wait 0>>\n");
            put(node, depth, "Cat: Which?\n");
            for (int i = 0; i < 3; i++) {
                put(node, depth,
                    (const char *[]){"-> A {dice(9)} <<once>>\n", "-> B <<if dice(2) == 1>>\n",
                                     "-> C #default\n"}[i]);
                put_block(node, depth + 1, below(3));
            }
        } else {
            bool is_once = below(2);
            put(node, depth, is_once ? "<<once>>\n" : "<<if dice(2) == 1>>\n");
            put_block(node, depth + 1, 2);
            put(node, depth, "<<else>>\n");
            put_block(node, depth + 1, 1);
            put(node, depth, is_once ? "<<endonce>>\n" : "<<endif>>\n");
        }
    }
}

static void write_script(int seed)
{
    chance = (uint64_t)seed * 7919;
    end = source;
    put(0, 0,
        "<<declare $n = 0>>\n<<declare $name = \"\">>\n<<object a text=A x=%n y=%n>>\n"
        "<<object b text=B x=%n>>\n<<object c text=C y=%n>>\n<<run %N &%l>>\n");
    for (int node = 0; node < NODES; node++) {
        put_block(node, 0, node ? 6 : 14);
        end += sprintf(end, "%s===\ntitle: N%d\n---\n",
                       node ? "" : "<<wait 0.1>>\n<<jump Start>>\n", node + 1);
    }
    sprintf(end, "<<wait 0.2>>\n");
}

static void open_script(void)
{
    open_stage(40, 14);
    cq_stage_add_file(stage, "a.txt", "/\\\n\\/\n", 6);
    cq_stage_add_file(stage, "b.txt", "[]\n", 3);
    static const char sheet[] = "file a.txt\nframe 1 1\npose walk 1-3\npose wave 4 3 1 times=2";
    cq_stage_add_file(stage, "cat.sheet", sheet, strlen(sheet));
    load_on_this_stage(source);
}

static void play_tick(int seed, int tick)
{
    static const int keys[] = {CQ_KEY_ENTER, CQ_KEY_ENTER, CQ_KEY_ENTER, CQ_KEY_DOWN, 'x', '2'};
    chance = (uint64_t)(seed * TICKS + tick) * 0x9E3779B97F4A7C15U;
    if (below(5) == 0)
        cq_press(queue, keys[below(COUNT(keys))]);
    cq_update(queue, 1.0 / 60);
}

TEST_EACH(a_restored_run_shows_the_same_cells_from_then_on, SCRIPTS)
{
    static uint64_t frames[TICKS];
    char *saves[TICKS] = {0};
    write_script(_i);
    open_script();
    cq_stage_set_seed(stage, (uint64_t)_i);
    play(cq_script_run(script, NULL));
    for (int tick = 0; tick < TICKS; play_tick(_i, tick++)) {
        frames[tick] = fingerprint() + music_print();
        saves[tick] = (tick + _i) % (TICKS / SAVES) ? NULL : save();
    }
    ck_assert_msg(!cq_error(queue), "%s", cq_error(queue));

    for (int from = 0; from < TICKS; free(saves[from++])) {
        for (int tick = from; saves[from] && tick < TICKS; play_tick(_i, tick++)) {
            /* Once more on the way, so that a save of a restored run is tested too. */
            if (tick == from || tick == from + 7) {
                char *again = tick == from ? NULL : save();
                open_script();
                play(cq_script_restore(script, again ? again : saves[from]));
                free(again);
                SAME(strstr(problems(), "gone") ? problems() : "", "");
            }
            if (fingerprint() + music_print() != frames[tick])
                ck_abort_msg("script %d, saved at tick %d, differs at %d", _i, from, tick);
        }
    }
}

TEST(the_random_scripts_have_every_command)
{
    for (const cq_stage_command *command = cq_stage_commands(); command->name; command++) {
        size_t i = 0, length = strlen(command->name);
        while (i < COUNT(commands) &&
               (strncmp(commands[i], command->name, length) != 0 || commands[i][length] > ' '))
            i++;
        ck_assert_msg(i < COUNT(commands), "they lack %s", command->name);
    }
}
