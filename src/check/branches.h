/* The ways through a scene's menus: those that have been played, and those still to play. */
#ifndef CUELINE_CHECK_BRANCHES_H
#define CUELINE_CHECK_BRANCHES_H

#include "../runner/runner.h"

enum { MOST_CHOICES = 200, MOST_VISITS = 4, MOST_BRANCHES = 100000 };

/* A menu as it was met. */
typedef struct {
    const runner_item *options, *variables;
    size_t option_count, variable_count;
} open_menu;

/* Zero is a search whose first play is about to start. */
typedef struct {
    struct branch *all; /* a tree: each is one option at one meeting of a menu */
    size_t count, capacity, abandoned;
    void *tried; /* hashes of the options that have been chosen */

    /* The play under way. */
    size_t route[MOST_CHOICES]; /* indexes into `all` */
    uint64_t menus[MOST_CHOICES], picks[MOST_CHOICES];
    size_t planned, depth;
    bool unbranched; /* it has gone where no more branches are noted */

    bool hit_visits, hit_branches;
} branches;

/* The option to take, by the plan or else the least tried; the others are noted for later.
 * Call it at most MOST_CHOICES times a play. */
size_t branches_choose(branches *self, const open_menu *menu);

/* Plans the next play: options never tried come first, then those not tried with the same
 * variables, then the shortest routes. False if there is none (none untried, if `untried_only`). */
bool branches_next(branches *self, bool untried_only);

/* Plans a first play again. What is still to play is counted, but never planned. */
void branches_start_over(branches *self);

size_t branches_left(const branches *self);
void branches_release(branches *self);

#endif
