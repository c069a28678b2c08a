/* Scripts on the stage of ../stage/rig.h. */
#ifndef CUELINE_TESTS_SCRIPT_RIG_H
#define CUELINE_TESTS_SCRIPT_RIG_H

#include "../stage/rig.h"

#include <cueline/script.h>

extern cq_script *script;

/* Ends one node and begins another, inside the body of Start. */
#define NODE(title) "===\ntitle: " title "\n---\n"

/* Loads story.yarn, whose node Start has this body from line 3. In it, <<note WORD>> adds the word
 * to `notes`, with the time if it ends with "@". */
void load_on_this_stage(const char *body);

/* These two open a stage of 40 by 12 first. */
void load(const char *body);
cq_id run(const char *body);

/* Completes the page on show and turns it. */
void turn(void);

/* "line: message" for each of the stage's problems, one to a line. */
const char *problems(void);

/* Each row of the tree on a line: its depth, then + if it is running, . if it is over, x if it did
 * not run and - if it is to come; its line in the file; and its name, kind and text. */
const char *rows(cq_id root);

/* The first row on that line of the file. */
cq_id row_at(int line);

cq_dialogue open_dialogue(void);

/* The caller frees it. */
char *save(void);

#endif
