/* Sound with no device: the mix as a .wav file, refused files, captions and takes. */
#include "../support/suite.h"
#include "../support/wav.h"

#include <math.h>
#include <unistd.h>

/* bang.wav is 1000 for 0.1 s. tune.wav goes from 2000 to 10000 in 1 s, and drone.wav is -8000. */
static void write_story(const char *body)
{
    enter_scratch_folder();
    write_ramp("bang.wav", 48000, 0.1, 1000, 0);
    write_ramp("tune.wav", 8000, 1, 2000, 8000);
    write_ramp("drone.wav", 44100, 0.01, -8000, 0);
    write_file("s.yarn", format_text("title: Start\n---\n%s===\n", body));
}

static const char knocking[] = "<<music tune.wav caption=\"A waltz\">>\nCat: Listen.\n"
                               "<<sound bang.wav caption=\"A knock\">>\nCat: Who?\n"
                               "<<sound bang.wav>>\n<<music>>\nCat: Gone.\n";

TEST(captions_are_in_plain_play_and_in_transcripts)
{
    write_story(knocking);
    ck_assert_str_eq(run_cueline("play", "s.yarn", "--plain").out,
                     "[A waltz]\nCat: Listen.\n[A knock]\nCat: Who?\nCat: Gone.\n");
    assert_contains(run_cueline("transcript", "s.yarn").out, ">>\n[A knock]\nCat: Who?\n");
    assert_contains(run_cueline("transcript", "s.yarn", "--json").out, "\"caption\"");
    run_cueline("shot", "s.yarn", "--at", "1", "--save", "a.save");
    assert_contains(run_cueline("play", "s.yarn", "--plain", "--load", "a.save").out,
                    "[A waltz]\nCat: Listen.\n");

    write_file("c.c",
               "#include <cueline/scene.h>\nCQ_SCENE(stage) { return cq_seq("
               "cq_sound(\"bang.wav\", .caption = \"A knock\"), cq_say(\"Cat\", \"Who?\")); }");
    ck_assert_str_eq(run_cueline("transcript", "c.c").out, "[A knock]\nCat: Who?\nThe end.\n");
}
END_TEST

TEST(a_transcript_has_the_captions_of_its_language)
{
    write_story("<<sound bang.wav caption=\"A bell\">>\n");
    write_file("s.fr.csv", "id,text\ncaption:4c4cacee,Une cloche\n");
    assert_contains(run_cueline("transcript", "s.yarn", "--language", "fr").out, "[Une cloche]\n");
}
END_TEST

static outcome test_take(const char *steps)
{
    write_file("s.take", format_text("cueline take 2\nwait \"Listen.\"\n%s", steps));
    return run_cueline("test", "s.take");
}

TEST(a_take_expects_a_sound_since_its_last_input_and_the_music_now)
{
    write_story(knocking);
    outcome result = test_take("press enter\nexpect sound \"bang.wav\"\nexpect music tune.wav\n"
                               "auto\nwait music none\nwait sound bang.wav\n");
    assert_status(result, 0);
    static const char *const failures[][2] = {
        {"expect sound bang.wav\n", "s.take:3: "},
        {"press enter\npress x\nexpect sound bang.wav\n", "has not played since the last input"},
        {"expect music none\n", "expected \"none\", which is not the music"},
        {"wait sound drone.wav\n", "the scene never plays \"drone.wav\""},
        {"expect sound\n", "expected \"sound\", which the stage does not show"}};
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++) {
        result = test_take(failures[i][0]);
        assert_status(result, 1);
        assert_contains(result.err, failures[i][1]);
    }
}
END_TEST

TEST(a_missing_damaged_or_huge_sound_is_a_problem_with_no_device)
{
    write_story("<<sound gone.wav>>\n<<sound empty.ogg>>\n<<music s.yarn>>\n<<sound tune.wav>>\n"
                "<<sound drone.wav>>\n<<sound bang.wav>>\n");
    write_file("empty.ogg", "");
    ck_assert(truncate("tune.wav", 5000) == 0 && truncate("drone.wav", 600 << 20) == 0);
    outcome result = run_cueline("shot", "s.yarn");
    assert_status(result, 1);
    assert_contains(result.err, "s.yarn:3: ");
    assert_contains(result.err, "gone.wav: cannot read: No such file");
    assert_contains(result.err, "empty.ogg: is empty");
    assert_contains(result.err, "s.yarn: is not WAV, Ogg or FLAC");
    assert_contains(result.err, "tune.wav: is cut short");
    assert_contains(result.err, "drone.wav: is larger than the limit of 512 MiB");
    assert_lacks(result.err, "bang.wav");
}
END_TEST

TEST(a_sound_named_by_a_value_stays_in_the_folder)
{
    write_story("<<declare $x = \"\">>\n<<sound {$x}.wav>>\n<<music {$x}.wav>>\n");
    outcome result = run_cueline("shot", "s.yarn", "--set", "x=../bang");
    assert_contains(result.err, "sound: \"../bang.wav\" is made from a value, so it may not leave");
    assert_contains(result.err, "music: \"../bang.wav\" is made from a value, so it may not leave");
    ck_assert_str_eq(run_cueline("shot", "s.yarn", "--set", "x=bang").err, "");
}
END_TEST

#ifdef HAVE_SOUND

#include <sndfile.h>

#define EXPORT(...) exported(run_cueline("export", "s.yarn", "-o", "out.wav", __VA_ARGS__))

static recording exported(outcome result)
{
    assert_status(result, 0);
    return read_recording("out.wav");
}

/* The ramps are cut to whole numbers, which is worth one step. */
#define assert_level(sound, seconds, level)                                                        \
    ck_assert_double_eq_tol((sound).frames[lround((seconds)*48000)][0], level, 2)

TEST(a_sound_is_mixed_at_its_exact_sample_and_the_file_is_as_long_as_the_scene)
{
    write_story("<<wait 0.51>>\n<<sound bang.wav>>\n<<wait 0.05>>\n<<sound bang.wav volume=0.5>>\n"
                "<<sound tune.wav volume=0>>\n<<wait 0.44>>\n");
    recording sound = EXPORT(NULL);
    wav_header header = wav_header_for(48000, 2, 48000);
    ck_assert_mem_eq(&sound.header, &header, sizeof header);
    ck_assert_uint_eq(sound.count, 48000);
    for (size_t i = 0; i < sound.count; i++) {
        int level = 1000 * (i >= 24480 && i < 29280) + 500 * (i >= 26880 && i < 31680);
        if (sound.frames[i][0] != level || sound.frames[i][1] != level)
            ck_abort_msg("frame %zu is %d, not %d", i, sound.frames[i][0], level);
    }
}
END_TEST

TEST(music_loops_keeps_its_place_crosses_over_and_stops)
{
    write_story("<<music tune.wav>>\n<<wait 1.5>>\n<<music tune.wav volume=0.5>>\n<<wait 0.5>>\n"
                "<<music drone.wav fade=1>>\n<<wait 2>>\n<<music fade=1>>\n<<wait 2>>\n");
    recording sound = EXPORT(NULL);
    assert_level(sound, 0.25, 4000);
    assert_level(sound, 1.25, 4000);
    assert_level(sound, 1.75, 8000 * 0.5);
    assert_level(sound, 2.25, 4000 * 0.5 * 0.75 - 8000 * 0.25);
    assert_level(sound, 3.5, -8000);
    assert_level(sound, 4.75, -2000);
    assert_level(sound, 5.01, 0);
}
END_TEST

TEST(a_save_and_a_later_start_have_the_music_at_its_place)
{
    write_story("<<music tune.wav fade=4>>\n<<wait 2.25>>\n<<wait 1 &late>>\n<<join>>\n");
    run_cueline("shot", "s.yarn", "--at", "2.25", "--save", "a.save");
    for (int i = 0; i < 2; i++) {
        recording sound = i ? EXPORT("--from", "late") : EXPORT("--load", "a.save");
        ck_assert_uint_eq(sound.count, 48000);
        assert_level(sound, 0, 4000 * 2.25 / 4);
        assert_level(sound, 0.5, 8000 * 2.75 / 4);
    }
}
END_TEST

TEST(a_skip_is_silent_and_leaves_the_last_music)
{
    write_story("<<run Film &film>>\n<<wait 0.5>>\n<<skip film>>\n<<wait 0.5>>\n===\n"
                "title: Film\n---\n<<music drone.wav>>\n<<wait 9>>\n<<sound bang.wav>>\n"
                "<<music tune.wav>>\n<<wait 9>>\n");
    recording sound = EXPORT(NULL);
    assert_level(sound, 0.45, -8000);
    assert_level(sound, 0.55, 2400);
}
END_TEST

TEST(a_hold_lets_the_last_sound_ring_out)
{
    write_story("<<wait 0.5>>\n<<sound tune.wav>>\n");
    recording sound = EXPORT("--hold", "1");
    ck_assert_uint_eq(sound.count, 72000);
    assert_level(sound, 1, 6000);
    assert_contains(run_cueline("export", "s.yarn", "-o", "out.wav", "--hold", "21600").err,
                    "at most 6 hours");
}
END_TEST

TEST(a_crowd_of_sounds_clips_and_never_ousts_the_music)
{
    write_story("<<declare $n = 0>>\n<<music drone.wav>>\n<<jump More>>\n===\ntitle: More\n---\n"
                "<<sound bang.wav volume=10>>\n<<set $n += 1>>\n<<if $n < 50>>\n<<jump More>>\n"
                "<<endif>>\n<<wait 0.2>>\n");
    recording sound = EXPORT(NULL);
    assert_level(sound, 0.05, 32767);
    assert_level(sound, 0.15, -8000);
}
END_TEST

/* Two seconds of 440 Hz on the left, and of 660 Hz in any other channel. */
static double tone(int channel, double seconds)
{
    return 0.5 * sin(2 * M_PI * (channel ? 660 : 440) * seconds);
}

static void write_tone(const char *path, SF_INFO info)
{
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    ck_assert_msg(file, "%s", sf_strerror(NULL));
    for (int i = 0; i < 2 * info.samplerate; i++) {
        double frame[8];
        for (int channel = 0; channel < info.channels; channel++)
            frame[channel] = tone(channel, (double)i / info.samplerate);
        sf_writef_double(file, frame, 1);
    }
    sf_close(file);
}

static const SF_INFO formats[] = {{0, 44100, 2, SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 0, 0},
                                  {0, 22050, 2, SF_FORMAT_OGG | SF_FORMAT_VORBIS, 0, 0},
                                  {0, 24000, 1, SF_FORMAT_OGG | SF_FORMAT_OPUS, 0, 0},
                                  {0, 96000, 2, SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 0, 0},
                                  {0, 11025, 1, SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 0, 0}};

/* From the middle, and over the loop's seam. */
TEST_EACH(each_format_and_rate_plays_in_tune_from_any_place, 5)
{
    write_story("<<music tone>>\n<<wait 1.35>>\n<<wait 1 &late>>\n<<join>>\n");
    write_tone("tone", formats[_i]);
    recording sound = EXPORT("--from", "late");
    double error = 0;
    for (size_t i = 0; i < sound.count; i++)
        for (int side = 0; side < 2; side++)
            error += fabs(sound.frames[i][side] / 32768.0 -
                          tone(side % formats[_i].channels, 1.35 + (double)i / 48000));
    ck_assert_uint_eq(sound.count, 48000);
    ck_assert_double_lt(error / 96000, 0.02);
}
END_TEST

TEST_EACH(a_file_that_cannot_be_decoded_is_refused_by_name_and_nothing_is_written, 4)
{
    static const char *const causes[] = {"bad: is damaged or cut short", "bad: is cut short",
                                         "bad: has more than two channels", "bad: is damaged: "};
    write_story("<<sound bad>>\n<<wait 3>>\n");
    SF_INFO info = formats[_i % 2];
    info.channels = _i == 2 ? 6 : 2;
    write_tone("bad", info);
    if (_i < 2)
        ck_assert_int_eq(truncate("bad", _i ? 7000 : 40000), 0);
    if (_i == 3)
        write_file("bad", "OggS, and then nothing that any decoder could make sense of");
    write_file("out.wav", "earlier");
    outcome result = run_cueline("export", "s.yarn", "-o", "out.wav");
    assert_status(result, 1);
    assert_contains(result.err, causes[_i]);
    ck_assert_str_eq(read_file("out.wav"), "earlier");
}
END_TEST

#else

TEST(a_build_without_sound_says_why_it_exports_none)
{
    write_story(knocking);
    outcome result = run_cueline("export", "s.yarn", "-o", "out.wav", "--auto");
    assert_status(result, 1);
    assert_contains(result.err, "out.wav: this cueline was built without sound");
}
END_TEST

#endif
