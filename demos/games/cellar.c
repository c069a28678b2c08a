/* A small ncurses game that keeps its own loop. It plays demos/intro.c, unchanged, as its intro.
 * Then a hermit talks over its live map, and a rat walks on ints until a trap frees it in mid-walk.
 * The intro is compiled with -DCQ_SCENE_NAME=intro. An argument names the folder of its art. */
#include <cueline/curses.h>

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

cq_task *intro(cq_stage *stage);

enum { STAGE_COLUMNS = 80, STAGE_ROWS = 24, FRAME_MILLISECONDS = 16 };
enum { MAP_COLUMNS = 60, MAP_ROWS = 12, LEFT = 10, TOP = 2 };
enum { STONE = 1, WATER, GOLD, HERO, HERMIT, RAT };

/* clang-format off */
static char map[MAP_ROWS][MAP_COLUMNS + 1] = {
    "############################################################",
    "#....$..........####....................#####............$.#",
    "#...............####.........!..........#####......!.......#",
    "#........h......####....##........##.............~~~~~.....#",
    "#...............####....##....$...##....#####..~~~~~~~~~...#",
    "######.....#########....................#####...~~~~~~~~...#",
    "#.......................................#####......~~......#",
    "######...#############.........##############..............#",
    "#...........##########.........#....$...############...#####",
    "#..$...~~~.......#####.......!.#..................!........#",
    "#.....~~~~~...$..#####.....%............####.............>.#",
    "############################################################"};
/* clang-format on */

typedef struct {
    int x, y;
    bool has_cheese;
} monster;

static struct {
    int x, y, coins, cheeses;
    monster *rat; /* NULL once it is dead */
    cq_object lantern;
    cq_id conversation;
} game = {.x = 2, .y = 1, .cheeses = 99};

/* ---- The rat ---- */

static void steal(cq_queue *queue, void *rat)
{
    (void)queue;
    ((monster *)rat)->has_cheese = true;
    game.cheeses -= game.cheeses > 0;
}

static void eat(cq_queue *queue, void *rat)
{
    (void)queue;
    ((monster *)rat)->has_cheese = false;
}

/* clang-format off */
static cq_task *raid(monster *rat)
{
    return cq_bind(rat, cq_forever(cq_seq(
        cq_tween(&rat->x, 26, 3),
        cq_tween(&rat->y, 10, 1),
        cq_call(steal, rat),
        cq_tween(&rat->y, 6, 1),
        cq_tween(&rat->x, 1, 3),
        cq_call(eat, rat),
        cq_delay(1))));
}
/* clang-format on */

static void spring_trap(cq_stage *stage)
{
    cq_queue *queue = cq_stage_queue(stage);
    monster *rat = game.rat;
    map[rat->y][rat->x] = ',';
    cq_put(stage, "quest", "done");
    cq_run(queue, cq_emit(CQ_SPARKS, .x = LEFT + rat->x, .y = TOP + rat->y, .burst = 25));
    cq_run(queue, cq_say(NULL, "[bold]Snap![/] The cellar is quiet.", .seconds = 3));

    cq_forget(queue, rat, sizeof *rat); /* ends the raid: neither steal nor eat is called again */
    free(rat);
    game.rat = NULL;
}

/* ---- The hermit ---- */

static void pay(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    game.coins += 10;
}

/* clang-format off */
static cq_task *talk(void)
{
    return cq_seq(
        cq_when("quest", "paid", cq_say("Hermit", "Mind the stairs, {name}.")),
        cq_when("quest", "done", cq_seq(
            cq_set("quest", "paid"),
            cq_call(pay, NULL),
            cq_say("Hermit", "Peace at last. Here are [yellow]ten coins[/]."))),
        cq_when("quest", "taken", cq_say("Hermit", "Put it in the long passage.")),
        cq_when("quest", "open", cq_seq(
            cq_say("Hermit", "See that [red]rat[/], {name}?[pause] It is after my cheese again."),
            cq_choose("Will you help?",
                cq_option("Leave it to me.", cq_seq(
                    cq_set("quest", "taken"),
                    cq_say("Hermit", "Take my trap. [bold]Space[/] sets it down."))),
                cq_option("Rats must eat too.",
                    cq_say("Hermit", "So must [italic]hermits[/]."))))));
}
/* clang-format on */

/* ---- The game's own rules and drawing ---- */

static void move_trap(void)
{
    for (int y = 0; y < MAP_ROWS; y++)
        for (int x = 0; x < MAP_COLUMNS; x++)
            if (map[y][x] == '^')
                map[y][x] = '.';
    map[game.y][game.x] = '^';
}

static void act(cq_stage *stage, int key)
{
    int x = game.x + (key == CQ_KEY_RIGHT) - (key == CQ_KEY_LEFT);
    int y = game.y + (key == CQ_KEY_DOWN) - (key == CQ_KEY_UP);
    char *tile = &map[y][x];
    if (*tile == 'h')
        game.conversation = cq_run(cq_stage_queue(stage), talk());
    if (strchr("#h!%", *tile))
        return;
    game.x = x;
    game.y = y;
    if (*tile == '$') {
        *tile = '.';
        game.coins++;
    }
    if (key == ' ' && *tile == '.' && strcmp(cq_get(stage, "quest"), "taken") == 0)
        move_trap();
}

static void put(WINDOW *view, int x, int y, chtype look)
{
    mvwaddch(view, TOP + y, LEFT + x, look);
}

static chtype look_of(char tile, bool ripple)
{
    switch (tile) {
    case '#':
        return ACS_CKBOARD | COLOR_PAIR(STONE);
    case '.':
        return ACS_BULLET | COLOR_PAIR(STONE) | A_DIM;
    case '~':
        return (ripple ? '~' : '-') | COLOR_PAIR(WATER);
    case 'h':
        return 'h' | COLOR_PAIR(HERMIT) | A_BOLD;
    default:
        return (chtype)tile | COLOR_PAIR(GOLD) | A_BOLD;
    }
}

static void draw_game(cq_stage *stage, WINDOW *view)
{
    int wave = (int)(cq_now(cq_stage_queue(stage)) * 3);
    for (int y = 0; y < MAP_ROWS; y++)
        for (int x = 0; x < MAP_COLUMNS; x++)
            put(view, x, y, look_of(map[y][x], (x + 2 * y + wave) % 4));
    if (game.rat)
        put(view, game.rat->x, game.rat->y,
            'r' | COLOR_PAIR(game.rat->has_cheese ? GOLD : RAT) | A_BOLD);
    put(view, game.x, game.y, '@' | COLOR_PAIR(HERO) | A_BOLD);

    char line[MAP_COLUMNS * 4];
    int room = getmaxx(view) - LEFT; /* curses would wrap the rest */
    bool at_stairs = map[game.y][game.x] == '>';
    snprintf(line, sizeof line, "%s, %s.",
             at_stairs ? "The stairs go on down. Well done" : "Welcome to the cellar",
             cq_get(stage, "name"));
    mvwaddnstr(view, TOP - 1, LEFT, line, room);
    snprintf(line, sizeof line, "Coins: %-3d Cheeses: %-3d Walk into h to talk. q quits.",
             game.coins, game.cheeses);
    mvwaddnstr(view, TOP + MAP_ROWS, LEFT, line, room);
    cq_curses_overlay(stage, view); /* the lights, the sparks and the dialogue */
}

/* ---- The loop ---- */

/* Lets the time since the last frame pass. After a stall the game slows rather than jumps, so the
 * rat cannot leap the trap. */
static void update(cq_queue *queue)
{
    static double before;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    cq_update(queue, fmin(now - before, 0.1));
    before = now;
}

/* Zero if no key came within a frame. */
static int read_key(void)
{
    wint_t key = 0;
    int result = get_wch(&key);
    return result == ERR ? 0 : cq_curses_key((int)key, result == KEY_CODE_YES);
}

/* Esc skips the scene. */
static void give_key(cq_queue *queue, cq_id scene, int key)
{
    if (key == CQ_KEY_ESCAPE)
        cq_skip(queue, scene);
    else if (key)
        cq_press(queue, key);
}

static void draw(cq_stage *stage, bool in_game)
{
    int columns = COLS < STAGE_COLUMNS ? COLS : STAGE_COLUMNS;
    int rows = LINES < STAGE_ROWS ? LINES : STAGE_ROWS;
    WINDOW *middle = derwin(stdscr, rows, columns, (LINES - rows) / 2, (COLS - columns) / 2);
    erase();
    if (in_game)
        draw_game(stage, middle);
    else
        cq_curses_draw(stage, middle);
    delwin(middle);
    refresh();
}

static void play_intro(cq_stage *stage)
{
    cq_queue *queue = cq_stage_queue(stage);
    for (cq_id scene = cq_add(queue, intro(stage)); !cq_finished(queue, scene);) {
        give_key(queue, scene, read_key());
        update(queue);
        draw(stage, false);
    }
}

static void set_up_game(cq_stage *stage)
{
    cq_queue *queue = cq_stage_queue(stage);
    cq_stage_reset(stage);           /* drops the intro's objects, and keeps {name} */
    cq_stage_set_focus(stage, 0, 0); /* a small terminal crops the stage as it crops the map */
    if (!cq_get(stage, "name"))
        cq_put(stage, "name", "stranger");
    cq_put(stage, "quest", "open");
    cq_speaker(stage, "Hermit", .color = CQ_BRIGHT_GREEN);

    game.lantern = cq_object_new(stage, .text = " ");
    cq_run(queue, cq_glow(.on = game.lantern, .radius = 8));
    for (int y = 0; y < MAP_ROWS; y++)
        for (int x = 0; x < MAP_COLUMNS; x++)
            if (map[y][x] == '!')
                cq_run(queue, cq_glow(.x = LEFT + x, .y = TOP + y, .radius = 6));

    *game.rat = (monster){.x = 1, .y = 6};
    cq_run(queue, raid(game.rat));
}

static void play_game(cq_stage *stage)
{
    cq_queue *queue = cq_stage_queue(stage);
    for (int key = 0; key != 'q'; key = read_key()) {
        if (cq_finished(queue, game.conversation))
            act(stage, key);
        else
            give_key(queue, game.conversation, key);
        cq_object_place(game.lantern, LEFT + game.x, TOP + game.y);
        update(queue);
        if (game.rat && map[game.rat->y][game.rat->x] == '^')
            spring_trap(stage);
        draw(stage, true);
    }
}

static void open_screen(void)
{
    setlocale(LC_ALL, "");
    initscr();
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    timeout(FRAME_MILLISECONDS);
    set_escdelay(50);
    start_color();
    use_default_colors();
    init_pair(STONE, COLORS >= 256 ? 137 : COLOR_BLUE, -1);
    init_pair(WATER, COLOR_CYAN, -1);
    init_pair(GOLD, COLOR_YELLOW, -1);
    init_pair(HERO, COLOR_WHITE, -1);
    init_pair(HERMIT, COLOR_GREEN, -1);
    init_pair(RAT, COLOR_RED, -1);
}

/* Leaves curses mode, until the next refresh, so that the messages outlast the game's screen. */
static void print_problems(cq_stage *stage)
{
    endwin();
    const cq_problem *problem;
    for (size_t i = 0; (problem = cq_stage_problem(stage, i)); i++)
        fprintf(stderr, "cellar: %s\n", problem->message);
    if (cq_error(cq_stage_queue(stage)))
        fprintf(stderr, "cellar: %s\n", cq_error(cq_stage_queue(stage)));
}

int main(int argc, char **argv)
{
    cq_stage *stage = cq_stage_new(STAGE_COLUMNS, STAGE_ROWS);
    game.rat = malloc(sizeof *game.rat);
    if (!stage || !game.rat || !cq_stage_set_folder(stage, argc > 1 ? argv[1] : ART_FOLDER)) {
        fputs("cellar: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    open_screen();
    play_intro(stage);
    if (cq_stage_problem(stage, 0))
        print_problems(stage); /* now, since a reset drops them */
    set_up_game(stage);
    play_game(stage);
    print_problems(stage);
    cq_stage_free(stage);
    free(game.rat);
    return EXIT_SUCCESS;
}
