/* A small game that owns its loop, with a heist that `cueline attach` can look into.
 *
 *     vault [--read-only] [SOCKET]        and in another terminal:  cueline attach vault.sock
 */
#include <cueline/inspect.h>
#include <cueline/remote.h>

#include <curses.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* clang-format off */
static const char *const map[] = {
    "############################################",
    "#          #                    #          #",
    "#          #                    #          #",
    "#          #      ##    ##                 #",
    "#                 ##    ##                 #",
    "#          #      ##    ##                 #",
    "#          #                    #          #",
    "#          #                    #          #",
    "############################################",
};
/* clang-format on */

enum { TOP = 2, LEFT = 2, GATE_X = 32, GATE_Y = 3, GATE_HEIGHT = 3, MAP_ROWS = 9 };
enum { GOLD = 1, RED, BLUE, GREEN };

typedef struct {
    int x, y;
} spot;

static const spot door = {1, 4}, key = {7, 1}, lever = {22, 4}, gem = {39, 4};

static struct {
    spot thief;
    float guard[2];
    float gate; /* 0 shut, 1 open */
    float fuse; /* seconds until the gate drops */
    bool has_key, has_gem;
    int escapes;
    char hint[64];
} world;

/* ---- The heist, as tasks ---- */

static bool is_at(spot place)
{
    return world.thief.x == place.x && world.thief.y == place.y;
}

static bool at_key(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    return is_at(key);
}

static bool at_gem(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    return is_at(gem);
}

static bool at_door(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    return is_at(door);
}

static bool seen(cq_queue *queue, void *data)
{
    (void)data;
    return fabsf(cq_value(queue, &world.guard[0]) - (float)world.thief.x) < 2 &&
           fabsf(cq_value(queue, &world.guard[1]) - (float)world.thief.y) < 1;
}

static void tell(cq_queue *queue, void *hint)
{
    (void)queue;
    snprintf(world.hint, sizeof world.hint, "%s", (const char *)hint);
}

static void take(cq_queue *queue, void *flag)
{
    (void)queue;
    *(bool *)flag = true;
}

static void count_escape(cq_queue *queue, void *data)
{
    (void)data;
    world.escapes++;
    tell(queue, "Away with the gem! Enter to go again.");
}

static void set_up(cq_queue *queue, void *data)
{
    (void)data;
    world.thief = (spot){door.x + 2, door.y};
    world.has_key = world.has_gem = false;
    world.gate = 0;
    world.fuse = 20;
    tell(queue, "Find the key (k).");
}

/* clang-format off */
static cq_task *heist(void)
{
    return cq_seq(
        cq_named("find the key", cq_until(at_key, NULL)),
        cq_call(take, &world.has_key),
        cq_call(tell, "Stand on the lever (/) and press Space."),
        cq_wait("lever"),
        cq_named("raise the gate", cq_tween(&world.gate, 1, 2, .ease = CQ_OUT_BOUNCE)),
        cq_call(tell, "Take the gem (*) and get back to the door."),
        cq_race(
            cq_named("getaway", cq_seq(
                cq_until(at_gem, NULL),
                cq_call(take, &world.has_gem),
                cq_until(at_door, NULL),
                cq_call(count_escape, NULL))),
            cq_named("alarm", cq_seq(
                cq_tween(&world.fuse, 0, 20),
                cq_tween(&world.gate, 0, 0.4),
                cq_call(tell, "Too slow. Enter to try again.")))));
}

static cq_task *game(void)
{
    return cq_named("game", cq_repeat(1000, cq_seq(
        cq_call(set_up, NULL),
        cq_race(
            cq_named("caught", cq_seq(
                cq_until(seen, NULL),
                cq_call(tell, "Caught! Enter to try again."))),
            cq_named("heist", heist())),
        cq_key(CQ_KEY_ENTER))));
}

static cq_task *patrol(void)
{
    return cq_named("patrol", cq_forever(cq_seq(
        cq_tween_xy(world.guard, 29, 1, 3, .ease = CQ_IN_OUT_SINE),
        cq_tween_xy(world.guard, 29, 7, 1.5),
        cq_tween_xy(world.guard, 14, 7, 3, .ease = CQ_IN_OUT_SINE),
        cq_tween_xy(world.guard, 14, 1, 1.5),
        cq_delay(1))));
}
/* clang-format on */

/* ---- The game's own input, drawing and loop ---- */

static bool is_barred(int x, int y)
{
    int bars = GATE_HEIGHT - (int)lroundf(world.gate * GATE_HEIGHT);
    return x == GATE_X && y >= GATE_Y && y < GATE_Y + bars;
}

static void handle(cq_queue *queue, int pressed)
{
    spot to = {world.thief.x + (pressed == KEY_RIGHT) - (pressed == KEY_LEFT),
               world.thief.y + (pressed == KEY_DOWN) - (pressed == KEY_UP)};
    if (map[to.y][to.x] != '#' && !is_barred(to.x, to.y))
        world.thief = to;
    if (pressed == ' ' && is_at(lever))
        cq_signal(queue, "lever");
    if (pressed == '\n')
        cq_press(queue, CQ_KEY_ENTER);
}

static void show(spot place, char glyph, int color)
{
    mvaddch(TOP + place.y, LEFT + place.x, (chtype)glyph | COLOR_PAIR(color) | A_BOLD);
}

static void draw(const char *socket, bool paused)
{
    erase();
    mvprintw(0, LEFT, "THE VAULT   escapes: %d   %s", world.escapes, paused ? "(paused)" : "");
    for (int y = 0; y < MAP_ROWS; y++) {
        mvaddstr(TOP + y, LEFT, map[y]);
        if (is_barred(GATE_X, y))
            show((spot){GATE_X, y}, '|', BLUE);
    }
    show(door, '<', GREEN);
    show(lever, '/', BLUE);
    if (!world.has_key)
        show(key, 'k', GOLD);
    if (!world.has_gem)
        show(gem, '*', GOLD);
    show((spot){(int)lroundf(world.guard[0]), (int)lroundf(world.guard[1])}, 'G', RED);
    show(world.thief, '@', GREEN);
    mvaddstr(TOP + MAP_ROWS + 1, LEFT, world.hint);
    if (world.gate > 0)
        printw("  %.0f s", (double)world.fuse);
    mvprintw(TOP + MAP_ROWS + 3, LEFT, "Arrows move, q quits. Look inside: cueline attach %s",
             socket);
    refresh();
}

static void open_screen(void)
{
    initscr();
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, true);
    nodelay(stdscr, true);
    start_color();
    use_default_colors();
    init_pair(GOLD, COLOR_YELLOW, -1);
    init_pair(RED, COLOR_RED, -1);
    init_pair(BLUE, COLOR_CYAN, -1);
    init_pair(GREEN, COLOR_GREEN, -1);
}

static void play(cq_queue *queue, cq_remote *remote, const char *socket)
{
    const struct timespec frame = {.tv_nsec = 1000000000 / 60};
    for (int pressed = 0; pressed != 'q' && isatty(STDIN_FILENO); nanosleep(&frame, NULL)) {
        cq_remote_poll(remote);
        while ((pressed = getch()) != ERR && pressed != 'q')
            if (!cq_remote_paused(remote))
                handle(queue, pressed);
        cq_update(queue, 1.0 / 60);
        draw(socket, cq_remote_paused(remote));
    }
}

int main(int count, char **words)
{
    bool read_only = count > 1 && strcmp(words[1], "--read-only") == 0;
    const char *socket = count > 1 + read_only ? words[1 + read_only] : "vault.sock";
    if (count > 2 + read_only || *socket == '-' || !isatty(STDIN_FILENO)) {
        fputs("usage, in a terminal: vault [--read-only] [SOCKET]\n", stderr);
        return 2;
    }

    cq_queue *queue = cq_queue_new();
    cq_remote *remote = cq_remote_open(queue, socket);
    if (!remote) {
        fprintf(stderr, "vault: cannot listen on %s: %s\n", socket, strerror(errno));
        cq_queue_free(queue);
        return 1;
    }
    cq_remote_allow_control(remote, !read_only);

    world.guard[0] = 14;
    world.guard[1] = 1;
    set_up(queue, NULL);
    cq_add(queue, game());
    cq_run(queue, patrol());
    cq_watch(queue, "x", &world.thief.x);
    cq_watch(queue, "y", &world.thief.y);
    cq_watch(queue, "has_key", &world.has_key);
    cq_watch(queue, "gate", &world.gate);

    open_screen();
    play(queue, remote, socket);
    endwin();
    cq_remote_close(remote);
    cq_queue_free(queue);
    return 0;
}
