/* Sound in the player. OpenAL Soft's "wave" back end stands in for a device, and writes a file. */
#include "../support/wav.h"
#include "playing.h"

#include <time.h>

#define LOCAL "env -u SSH_CONNECTION "
#define WITH_DEVICE LOCAL "ALSOFT_DRIVERS=wave ALSOFT_CONF=alsoft.conf "

/* The music's level is 1000, and 100 more for each of its seconds. */
static tmux *new_story(void)
{
    enter_scratch_folder();
    tmux *pane = tmux_new(100, 30);
    write_ramp(format_text("%s/tune.wav", tmux_folder(pane)), 100, 300, 1000, 100);
    write_ramp(format_text("%s/bang.wav", tmux_folder(pane)), 100, 300, -20000, 0);
    tmux_save(pane, "alsoft.conf",
              "channels = stereo\nsample-type = int16\ndither = false\noutput-limiter = false\n"
              "[wave]\nfile = heard.wav\n");
    tmux_save(pane, "s.yarn",
              "title: Start\n---\n<<music tune.wav caption=\"A waltz\">>\nCat: Listen.\n"
              "<<sound bang.wav caption=\"A knock\">>\nCat: Who?\n===\n");
    return pane;
}

static const char *heard_file(const tmux *pane)
{
    return format_text("%s/heard.wav", tmux_folder(pane));
}

TEST_EACH(captions_show_when_mute_over_ssh_and_with_no_device, 3)
{
    tmux *pane = new_story();
    tmux_run(pane, "%s cueline play s.yarn %s",
             (const char *[]){WITH_DEVICE, WITH_DEVICE "SSH_CONNECTION=x", LOCAL}[_i],
             _i == 0 ? "--mute" : "");
    tmux_wait(pane, "[A waltz]");
    tmux_wait(pane, "Listen.");
    press_for(pane, "Enter", "[A knock]");
    if (_i == 0)
        tmux_wait_gone(pane, "[A knock]"); /* with no key to wake the player */
    ck_assert(!file_exists(heard_file(pane)));
    quit_and_stop(pane);
}
END_TEST

TEST(the_opening_hint_does_not_cover_a_caption)
{
    tmux *pane = tmux_start(80, 24, "cueline play letter --release --mute --language fr");
    tmux_wait(pane, "[Une valse au concertina]");
    quit_and_stop(pane);
}
END_TEST

#ifdef HAVE_SOUND

/* Waits until the device's latest sample is in that range. The suite's time limit ends a wait that
 * is vain. */
static void wait_for_level(const tmux *pane, int least, int most)
{
    const char *file = heard_file(pane);
    for (;; nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL)) {
        recording sound = read_recording(file);
        int level = sound.count ? sound.frames[sound.count - 1][0] : INT16_MIN;
        if (level >= least && level <= most)
            return;
    }
}

TEST(sound_follows_a_seek_a_pause_a_rewind_and_a_saved_file)
{
    tmux *pane = new_story();
    tmux_run(pane, WITH_DEVICE "cueline play s.yarn --watch --at 200");
    tmux_wait(pane, "Listen.");
    ck_assert(!file_exists(heard_file(pane)));
    tmux_keys(pane, "Space");
    wait_for_level(pane, 21000, 31000);
    ck_assert(!tmux_shows(pane, "[A waltz]"));
    tmux_keys(pane, "Space");
    wait_for_level(pane, 0, 0);
    tmux_keys(pane, "Home");
    tmux_wait(pane, " 0:00.00 ");
    tmux_keys(pane, "Space");
    wait_for_level(pane, 1000, 13000);

    tmux_wait(pane, "▸─╯"); /* the line is typed */
    tmux_keys(pane, "Tab Enter");
    wait_for_level(pane, -19000, -7000);
    write_ramp(format_text("%s/bang.wav", tmux_folder(pane)), 100, 300, 18000, 0);
    wait_for_level(pane, 19000, 31000);
    tmux_keys(pane, "Escape");
    wait_for_level(pane, 0, 0);
    quit_and_stop(pane);
}
END_TEST

TEST(only_play_opens_the_device)
{
    tmux *pane = new_story();
    tmux_save(pane, "s.take", "cueline take 1\nwait music \"tune.wav\"\nauto\n");
    tmux_run(pane, WITH_DEVICE "sh -c 'cueline test s.take && cueline check s.yarn && "
                               "cueline export s.yarn --auto -o s.wav'");
    tmux_wait(pane, "[exit 0]");
    ck_assert(!file_exists(heard_file(pane)));
    tmux_stop(pane);
}
END_TEST

TEST(a_loaded_save_plays_from_its_place_and_a_damaged_file_is_named)
{
    tmux *pane = new_story();
    tmux_save(pane, "bang.wav", "OggS, and then nothing that any decoder could make sense of");
    tmux_run(pane, "cueline shot s.yarn --at 150 --save a.save >/dev/null && " WITH_DEVICE
                   "cueline play s.yarn --load a.save");
    wait_for_level(pane, 16000, 28000);
    press_for(pane, "Enter", "bang.wav: is damaged");
    quit_and_stop(pane);
}
END_TEST

#endif
