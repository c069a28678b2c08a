/* Sounds and music, as a host's listener hears of them. */
#include "../support/allocator.h"
#include "rig.h"

static char heard[1024], saved[4096];

static void listen(void *data, const cq_sound_event *event)
{
    size_t length = strlen(data);
    snprintf((char *)data + length, sizeof heard - length,
             "%g: %s %s%s at %g, %g to %g in %g%s%s\n", cq_now(queue),
             event->music ? "music" : "sound", event->file ? event->file : "stops",
             event->continues ? " still" : "", event->position, event->volume_from, event->volume,
             event->fade, *event->caption ? " " : "", event->caption);
}

static void add_files(void)
{
    cq_stage_add_file(stage, "a", "", 0);
    cq_stage_add_file(stage, "b", "", 0);
}

static void open_listening(void)
{
    open_stage(20, 5);
    add_files();
    heard[0] = '\0';
    cq_stage_set_sound_listener(stage, listen, heard);
}

TEST(sound_takes_no_time_and_is_heard_at_its_exact_instant)
{
    open_listening();
    play(cq_seq(cq_music("a", .fade = 2), cq_delay(0.25), cq_sound("b", .volume = 0.5),
                cq_sound("b", .caption = "Bang\x1b[2J"), cq_delay(1), cq_music(NULL, .fade = 3)));
    wait_for(1.25);
    ck_assert_uint_eq(cq_count(queue), 0);
    HAS(heard, "0: music a at 0, 0 to 1 in 2\n0.25: sound b at 0, 0.5 to 0.5 in 0\n"
               "0.25: sound b at 0, 1 to 1 in 0 Bang");
    HAS(heard, "1.25: music stops at 0, 0 to 1 in 3\n");
    ck_assert(!strchr(heard, '\x1b') && !cq_stage_music(stage, &(cq_sound_event){0}));
}
END_TEST

TEST(music_that_is_playing_keeps_its_place_and_changes_its_volume)
{
    open_listening();
    play(cq_seq(cq_music("a", .fade = 4), cq_delay(1), cq_music("a", .volume = 0.75, .fade = 2)));
    wait_for(2);
    HAS(heard, "1: music a still at 1, 0.25 to 0.75 in 2\n");
    cq_sound_event music = {.size = sizeof music};
    ck_assert(cq_stage_music(stage, &music) && !music.continues);
    ck_assert(music.position == 2 && music.volume_from == 0.5 && music.fade == 1);
    ck_assert(isinf(cq_next_due(queue)));
}
END_TEST

TEST(a_skip_leaves_out_sounds_and_ends_on_the_right_music)
{
    open_listening();
    cq_id id = play(cq_seq(cq_delay(5), cq_sound("b"), cq_sound("missing.wav"), cq_music("a")));
    wait_for(1);
    cq_skip(queue, id);
    SAME(heard, "1: music a at 0, 1 to 1 in 0\n");
    HAS(first_problem(), "missing.wav: cannot read");
}
END_TEST

TEST(a_restore_gives_the_music_at_its_place_and_a_reset_stops_it)
{
    open_listening();
    play(cq_seq(cq_delay(1), cq_music("a", .fade = 4, .caption = "A waltz"), cq_sound("b")));
    wait_for(4);
    cq_stage_save(stage, NULL, 0, saved, sizeof saved);
    open_listening();
    wait_for(7);
    ck_assert_pstr_eq(cq_stage_restore(stage, saved, NULL), NULL);
    cq_stage_reset(stage);
    SAME(heard, "7: music a at 3, 0.75 to 1 in 1 A waltz\n7: music stops at 0, 0 to 0 in 0\n");
}
END_TEST

TEST(a_save_cannot_name_music_outside_the_folder)
{
    open_listening();
    play(cq_music("../a.wav"));
    cq_stage_save(stage, NULL, 0, saved, sizeof saved);
    open_listening();
    SAME(cq_stage_restore(stage, saved, NULL),
         "the save names a file outside the scene's folder: ../a.wav");
}
END_TEST

TEST(bad_sound_arguments_refuse_the_tree)
{
    open_listening();
    cq_add(queue, cq_sound(NULL));
    HAS(cq_error(queue), "sound: the file has no name");
    cq_add(queue, cq_music("a", .volume = NAN));
    HAS(cq_error(queue), "music: .volume is not from 0 to 10");
    cq_add(queue, cq_sound("a", .fade = -1));
    HAS(cq_error(queue), "sound: .fade is negative");
    SAME(heard, "");
}
END_TEST

TEST(each_allocation_of_a_sound_may_fail_in_turn)
{
    long number = 0;
    for (bool reached = true; reached; number++) {
        open_stage(20, 5);
        add_files();
        allocator_fail(number, false);
        cq_add(queue, cq_seq(cq_music("a", .caption = "A"), cq_sound("missing"), cq_music("b")));
        cq_update(queue, 0);
        if (cq_stage_save(stage, NULL, 0, saved, sizeof saved))
            cq_stage_restore(stage, saved, NULL);
        reached = allocator.calls > number;
        close_stage();
        allocator_fail(-1, false);
    }
    ck_assert_int_gt(number, 20);
}
END_TEST
