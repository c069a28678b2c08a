/* The machine's sound device, through OpenAL. A process opens it once. */
#ifndef CUELINE_SOUND_DEVICE_H
#define CUELINE_SOUND_DEVICE_H

#include "mix.h"

/* False if there is none. */
bool device_open(void);
void device_close(void);

/* Renders as much of the mix as the device has room for. Returns the seconds until it wants more:
 * INFINITY once it has been silent for a while, and negative if the device has gone. */
double device_feed(sound_mix *mix, double speed);

/* Drops what has been rendered and not yet played. */
void device_flush(void);

#endif
