/* A node's statements as hashes, by which a save knows them again after an edit. */
#ifndef CUELINE_SCRIPT_OUTLINE_H
#define CUELINE_SCRIPT_OUTLINE_H

#include "program.h"

typedef struct {
    uint32_t id; /* of its #line: ID; 0 if it has none */
    uint32_t text;
} cq_signature;

/* By ID if both have one, so a line may be reworded, or else by text, so it may be tagged. */
static inline bool cq_signatures_match(cq_signature a, cq_signature b)
{
    return a.id && b.id ? a.id == b.id : a.text == b.text;
}

typedef struct {
    cq_signature signature;
    uint32_t before; /* the statement before it on every way to it, which may enclose it; or none */
    uint32_t option; /* the nearest whose body it is in; or none */
} cq_outline_entry;

/* It has one more entry than the node has statements, for the node's end. */
typedef struct cq_outline {
    const cq_yarn_node *node;
    uint32_t digest; /* of the whole node */
    cq_outline_entry entries[];
} cq_outline;

/* Made when it is first asked for, and kept with the script. NULL if memory ran out. */
const cq_outline *cq_outline_of(cq_script *script, uint32_t index);
void cq_outlines_release(cq_script *script);

/* How many of the node's statements match. */
uint32_t cq_outline_count(const cq_outline *outline, cq_signature signature);

/* A hash of a command's first two words, which outlasts an edit of the rest. */
uint32_t cq_command_head(const cq_yarn_statement *command);

/* ---- Telling one story from another ---- */

enum { CQ_SAMPLE_SIZE = 16 };

/* The lowest hashes of a script's lines, or of its commands if it has no lines. */
typedef struct {
    uint32_t hashes[CQ_SAMPLE_SIZE];
    size_t count;
} cq_story_sample;

cq_story_sample cq_story_sample_of(const cq_script *script);

/* How many of the sample's statements the script has. */
size_t cq_story_sample_count(const cq_story_sample *sample, const cq_script *script);

/* The last name in the script's path, up to its first dot. */
void cq_story_name(const cq_script *script, char *name, size_t size);

#endif
