/* In the child: listens to the stage, for the parent and for a take that expects a sound. */
#include "scene.h"

#include "../../grid/table.h"
#include "../sound_probe.h"

static cq_table started; /* the files that have, since the last input */

static void hear(void *stage, const cq_sound_event *event)
{
    if (event->file)
        cq_table_add(&started, event->file);
    sound_probe_send(cq_now(cq_stage_queue(stage)), event);
}

void sounds_listen(const running_scene *scene)
{
    cq_stage_set_sound_listener(scene->stage, hear, scene->stage);
}

void sounds_note_input(void)
{
    cq_table_release(&started, NULL);
}

bool sound_has_started(const char *file)
{
    return cq_table_find(&started, file) != NULL;
}

bool music_is(const running_scene *scene, const char *file)
{
    cq_sound_event music = {.size = sizeof music};
    return strcmp(cq_stage_music(scene->stage, &music) ? music.file : TAKE_NO_MUSIC, file) == 0;
}
