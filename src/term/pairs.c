/* Hands out colour pairs from the top down, since programs number theirs from 1. alloc_pair will
 * not do: when the table is full it recycles any pair, a host's too. */
#include "pairs.h"

#include <curses.h>
#include <limits.h>

enum { MOST_PAIRS = 8192, MOST_COMPARED = 256 };

typedef struct {
    int fg, bg;
    unsigned round; /* when it was last asked for; 0 if it was never ours */
} borrowed_pair;

/* Static, like the table in curses that it mirrors. */
static struct {
    borrowed_pair pairs[MOST_PAIRS];
    unsigned round;
    int passed;   /* how far the search for a free pair has come, over all rounds */
    int searched; /* pairs that it has tried in this round */
    bool scarce;
} pool;

static int pair_limit(void)
{
    return COLOR_PAIRS < MOST_PAIRS ? COLOR_PAIRS : MOST_PAIRS;
}

void cq_pairs_begin(void)
{
    pool.round = pool.round == UINT_MAX ? 1 : pool.round + 1;
    pool.searched = 0;
}

bool cq_pairs_scarce(void)
{
    return pool.scarce;
}

static int find(int fg, int bg)
{
    int pair = find_pair(fg, bg);
    if (pair > 0 && pair < MOST_PAIRS && pool.pairs[pair].round)
        pool.pairs[pair].round = pool.round;
    return pair;
}

void cq_pairs_keep(int fg, int bg)
{
    find(fg, bg);
}

typedef enum { UNDEFINED, OURS, THEIRS } pair_owner;

static pair_owner owner_of(int pair)
{
    const borrowed_pair *ours = &pool.pairs[pair];
    int fg, bg;
    if (extended_pair_content(pair, &fg, &bg) == ERR)
        return THEIRS;
    if (ours->round && fg == ours->fg && bg == ours->bg)
        return OURS;
    return fg == 0 && bg == 0 ? UNDEFINED : THEIRS;
}

static bool is_free(int pair)
{
    pair_owner owner = owner_of(pair);
    if (owner != UNDEFINED)
        return owner == OURS && pool.pairs[pair].round != pool.round;
    /* Black on black reads as undefined, so a pair beside one of the host's may be the host's. */
    return (pair == 1 || owner_of(pair - 1) != THEIRS) &&
           (pair + 1 == pair_limit() || owner_of(pair + 1) != THEIRS);
}

int cq_pairs_get(int fg, int bg)
{
    int pair = find(fg, bg), count = pair_limit() - 1;
    if (pair >= 0)
        return pair;
    while (pool.searched < count) {
        pool.searched++;
        if (pool.passed >= count) {
            pool.passed = 0;
            pool.scarce = true;
        }
        pair = count - pool.passed++;
        if (is_free(pair) && init_extended_pair(pair, fg, bg) == OK) {
            pool.pairs[pair] = (borrowed_pair){fg, bg, pool.round};
            return pair;
        }
    }
    pool.scarce = true;
    return -1;
}

static long distance(unsigned a, unsigned b)
{
    long sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        long difference = (long)(a >> shift & 0xFF) - (long)(b >> shift & 0xFF);
        sum += difference * difference;
    }
    return sum;
}

int cq_pairs_nearest(int fg, int bg, unsigned (*rgb_of)(int color, bool background))
{
    unsigned ink = rgb_of(fg, false), paper = rgb_of(bg, true);
    int best = 0, step = pair_limit() / MOST_COMPARED + 1;
    long least = LONG_MAX;
    for (int pair = 0; pair < pair_limit(); pair += step) {
        int other_fg, other_bg;
        if (extended_pair_content(pair, &other_fg, &other_bg) == ERR ||
            (other_fg == other_bg && pair > 0))
            continue;
        long apart =
            distance(ink, rgb_of(other_fg, false)) + 2 * distance(paper, rgb_of(other_bg, true));
        if (apart < least) {
            least = apart;
            best = pair;
        }
    }
    return best;
}
