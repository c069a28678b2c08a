/* The process that decodes, mixes and feeds the device. OpenAL starts threads, may block, and
 * prints to the terminal, none of which the player can have: it forks for every rewind. */
#ifndef CUELINE_SOUND_PROCESS_H
#define CUELINE_SOUND_PROCESS_H

#include "mix.h"

#include <sys/types.h>

typedef enum { SOUND_UNSTARTED, SOUND_STARTING, SOUND_READY, SOUND_UNAVAILABLE } sound_state;

/* Zero is unstarted. */
typedef struct {
    sound_state state;
    pid_t id;
    int socket;
    buffer replies;
} sound_process;

/* It does not wait for the device. */
void sound_process_start(sound_process *self);

/* Leaves it unavailable. */
void sound_process_end(sound_process *self);

/* Call sound_process_poll when this is readable. -1 if there is no process. */
int sound_process_descriptor(const sound_process *self);

/* Brings `state` up to date. If files have been refused, `refusal` becomes the last "path: cause".
 */
void sound_process_poll(sound_process *self, buffer *refusal);

/* Both do nothing unless it is ready. The first replaces all that is playing. */
void sound_process_set(sound_process *self, const sound_voice *voices, size_t count, double speed);
void sound_process_play(sound_process *self, const cq_sound_event *event);

#endif
