/* One script under check: what the parts of its report share. */
#ifndef CUELINE_CHECK_SCRIPT_SURVEY_H
#define CUELINE_CHECK_SCRIPT_SURVEY_H

#include "check.h"
#include "rehearsal.h"

typedef struct {
    const script_job *job;
    findings *found;

    scene_module module; /* a copy of its own, whose story the machine takes over */
    model script;
    machine story;
    state_space space;
    walker walk;
    script_route route;
    rehearsal play;
    bool has_model, has_space;

    bool *is_played; /* by mark: the stage has played it */
    bool *is_trap;   /* by point */
    bool *is_faulty; /* likewise */
} survey;

/* ---- check.c ---- */

/* Adds a fault, unless its file and line have one. `take` may be NULL. */
void survey_add_fault(survey *self, const char *message, const buffer *take);

/* Adds a finding at a point. */
__attribute__((format(printf, 4, 5))) void survey_say(survey *self, finding_kind kind, uint32_t at,
                                                      const char *format, ...);

/* ---- plays.c ---- */

/* Each finds routes, plays them, and adds what it finds with their takes. */
void report_faults(survey *self);
void report_traps(survey *self);
void report_endings(survey *self);

/* Finds and plays a route to what the walker wants. False if none went as planned. */
bool play_to_goal(survey *self);

/* Plays `route`, and adds the problems that the stage meets. */
void play_route(survey *self);

/* Has the walker want the ending at that point, or for NONE any. */
void want_endings(survey *self, uint32_t at);
void describe_ending(const survey *self, uint32_t ending, buffer *text);

/* ---- cover.c ---- */

void play_every_line(survey *self);

/* ---- unreached.c ---- */

void report_doubts(survey *self);
void report_unreached(survey *self, bool is_complete);
void report_constant_conditions(survey *self);

/* ---- slips.c ---- */

void report_mistakes(survey *self);
void report_slips(survey *self);

/* `text` is that line's, in the source if `language` is NULL. */
void check_markup(survey *self, uint32_t at, const char *text, const char *language);

/* ---- translations.c ---- */

/* The languages to check, other than the sources' own; NULL past the last. */
const char *survey_language(survey *self, size_t index);
void report_translations(survey *self);

/* ---- node_graph.c ---- */

void draw_node_graph(survey *self);

#endif
