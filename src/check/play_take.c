/* Turns a play of the search into a take, by giving its inputs to the playback. That records each
 * with its line or option, so the take outlasts edits as any recording does. */
#include "exploration.h"

static void seek(playback *play, int64_t tick)
{
    playback_seek(play, tick);
    playback_work(play, -1);
}

void replay_play(playback *play, int64_t start, const scene_play *played)
{
    const playback_status *now = playback_now(play);
    bool has_faulted = played->end.outcome == PLAY_FAULTED;
    bool hangs =
        has_faulted && (played->fault.type == FAULT_SPIN || played->fault.type == FAULT_BLOCKED);
    seek(play, start);
    record header;
    const char *bytes;
    for (size_t at = 0; (bytes = record_read(&played->records, &at, &header));) {
        if (header.type != RECORD_INPUT || header.size <= sizeof(scene_input))
            continue;
        scene_input input;
        memcpy(&input, bytes, sizeof input);
        input.text = input.verb == STEP_PASTE ? bytes + sizeof input : NULL;
        int64_t tick = (int64_t)header.number;
        if (tick > now->tick)
            seek(play, tick);
        playback_give(play, input);

        /* An input is recorded before it is played, so there is no need to wait out a hang. */
        if (hangs && tick == played->end.tick && !is_setting(input.verb)) {
            while (playback_work(play, 1) == PLAYBACK_BUSY && now->goal.inputs_queued > 0)
                continue;
            return;
        }
        playback_work(play, -1);
    }
    seek(play, played->end.tick + (has_faulted && !hangs));
}

void write_take_of(exploration *self, const scene_play *played, buffer *take)
{
    replay_play(self->play, self->rules.start, played);
    playback_write_take(self->play, take);
}
