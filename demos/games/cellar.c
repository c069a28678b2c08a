/* A small ncurses game that keeps its own loop, and plays demos/intro.c, unchanged, as its intro.
 * The scene is compiled with -DCQ_SCENE_NAME=intro. An argument names the folder of its art. */
#include <cueline/curses.h>

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

cq_task *intro(cq_stage *stage);

enum { STAGE_COLUMNS = 80, STAGE_ROWS = 24, FRAME_MILLISECONDS = 16 };
enum { WALL = 1, TREASURE, HERO };
enum { MAP_ROWS = 9, MAP_COLUMNS = 41, LANTERN_REACH = 4 };

typedef struct {
    char name[128];
    char map[MAP_ROWS][MAP_COLUMNS + 1];
    bool seen[MAP_ROWS][MAP_COLUMNS];
    int x, y, coins;
} game;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Zero if no key came in time. */
static int read_key(int milliseconds)
{
    wint_t key = 0;
    timeout(milliseconds);
    int result = get_wch(&key);
    return result == ERR ? 0 : cq_curses_key((int)key, result == KEY_CODE_YES);
}

static void draw_stage(cq_stage *stage)
{
    int columns = COLS < STAGE_COLUMNS ? COLS : STAGE_COLUMNS;
    int rows = LINES < STAGE_ROWS ? LINES : STAGE_ROWS;
    WINDOW *middle = derwin(stdscr, rows, columns, (LINES - rows) / 2, (COLS - columns) / 2);
    erase();
    cq_curses_draw(stage, middle);
    delwin(middle);
    refresh();
}

/* Esc skips it. */
static void play_intro(cq_stage *stage)
{
    cq_queue *queue = cq_stage_queue(stage);
    cq_id scene = cq_add(queue, intro(stage));
    for (double before = seconds_now(); !cq_finished(queue, scene);) {
        int key = read_key(FRAME_MILLISECONDS);
        if (key == CQ_KEY_ESCAPE)
            cq_skip(queue, scene);
        else if (key)
            cq_press(queue, key);
        double now = seconds_now();
        cq_update(queue, now - before);
        before = now;
        draw_stage(stage);
    }
}

static void draw_game(game *state)
{
    int left = (COLS - MAP_COLUMNS) / 2, top = (LINES - MAP_ROWS) / 2;
    erase();
    for (int y = 0; y < MAP_ROWS; y++) {
        for (int x = 0; x < MAP_COLUMNS; x++) {
            char tile = state->map[y][x];
            bool lit = abs(x - state->x) / 2 + abs(y - state->y) <= LANTERN_REACH;
            state->seen[y][x] |= lit;
            attrset(COLOR_PAIR(tile == '#' ? WALL : TREASURE) | (lit ? A_BOLD : A_DIM));
            mvaddch(top + y, left + x, state->seen[y][x] ? (chtype)tile : ' ');
        }
    }
    attrset(COLOR_PAIR(HERO) | A_BOLD);
    mvaddch(top + state->y, left + state->x, '@');
    if (state->map[state->y][state->x] == '>')
        mvprintw(top - 2, left, "The stairs go on down. Well done, %s.", state->name);
    else
        mvprintw(top - 2, left, "Welcome to the cellar, %s.", state->name);
    attrset(A_NORMAL);
    mvprintw(top + MAP_ROWS + 1, left, "Coins: %d    Arrows walk, q quits.", state->coins);
    refresh();
}

static void play_game(game *state)
{
    for (int key = 0; key != 'q'; key = read_key(-1)) {
        int x = state->x + (key == CQ_KEY_RIGHT) - (key == CQ_KEY_LEFT);
        int y = state->y + (key == CQ_KEY_DOWN) - (key == CQ_KEY_UP);
        char *tile = &state->map[y][x];
        if (*tile != '#') {
            state->x = x;
            state->y = y;
        }
        if (*tile == '$') {
            *tile = '.';
            state->coins++;
        }
        draw_game(state);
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
    set_escdelay(50);
    start_color();
    use_default_colors();
    init_pair(WALL, COLOR_BLUE, -1);
    init_pair(TREASURE, COLOR_YELLOW, -1);
    init_pair(HERO, COLOR_WHITE, -1);
}

int main(int argc, char **argv)
{
    /* clang-format off */
    game state = {.x = 2, .y = 1, .map = {
        "#########################################",
        "#....$....#.........#.........#....$....#",
        "#.........#...###...#...$.....#.........#",
        "#....#........#$#.......#.........###...#",
        "######....#...#.#...#####.....#...#.#...#",
        "#.........#.........#.........#...#.....#",
        "#..$..#####...#######...#######...#######",
        "#.....#.............#.$.#.............>.#",
        "#########################################"}};
    /* clang-format on */
    cq_stage *stage = cq_stage_new(STAGE_COLUMNS, STAGE_ROWS);
    if (!stage || !cq_stage_set_folder(stage, argc > 1 ? argv[1] : ART_FOLDER)) {
        fputs("cellar: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    open_screen();
    play_intro(stage);
    const char *name = cq_get(stage, "name");
    snprintf(state.name, sizeof state.name, "%s", name && *name ? name : "stranger");
    play_game(&state);
    endwin();
    const cq_problem *problem;
    for (size_t i = 0; (problem = cq_stage_problem(stage, i)); i++)
        fprintf(stderr, "cellar: %s\n", problem->message);
    cq_stage_free(stage);
    return EXIT_SUCCESS;
}
