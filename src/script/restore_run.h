/* Reads a run's threads and jobs from a save. */
#ifndef CUELINE_SCRIPT_RESTORE_RUN_H
#define CUELINE_SCRIPT_RESTORE_RUN_H

#include "bookmark.h"
#include "run.h"

/* Sets up a run that has not started. It changes neither the story nor the stage, but for a warning
 * of each thing that an edit has removed. */
void cq_restore_run(cq_save_reader *reader, cq_story_run *run);

/* Gives values to what an edit has reworded. Call it once the variables are restored. */
void cq_restore_phrases(cq_story_run *run);

#endif
