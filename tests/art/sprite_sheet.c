/* Sprite sheets: their lines, and their mistakes. */
#include "samples.h"

static void write_picture(void)
{
    enter_scratch_folder();
    write_file("my cat.txt", "aab日c\nddee\n");
}

TEST(a_sheet_names_frames_times_and_poses)
{
    write_picture();
    const cq_art *art = frames_from(
        "cat.sheet",
        BYTES("\xEF\xBB\xBF# A cat\r\nfile \"my cat.txt\"\r\n\r\n\tframe 2 1 # cells\r\n"
              "pose \"sit up\" 1\r\npose walk 4-2, 6 seconds=.05 times=2\r\nseconds 1.25"));
    ck_assert_int_eq(art->frame_count, 6);
    ck_assert_str_eq(poses_of(art), "sit up: 0/1250\nwalk: 3/50 2/50 1/50 5/50 stops after 8\n");
    cq_grid split = cq_art_frame(&art->grid, 1);
    ck_assert(split.cells[0].text[0] == 'b' && cq_art_is_transparent(&split.cells[1]));

    art = frames_from("cat.sheet", BYTES("file \"my cat.txt\"\nframe 4 2"));
    ck_assert_str_eq(poses_of(art), ": 0/150 1/150\n");
}
END_TEST

TEST(a_mistake_in_a_sheet_is_named_with_its_line)
{
    static const char *const mistakes[][2] = {
        {"", "a.sheet: does not give the size of a frame: frame 16 12"},
        {"frame 2", "a.sheet:2: a frame's height must be a whole number from 1 to 20000"},
        {"frame 2x2", "a.sheet:2: a frame's width must be"},
        {"frame 99999999999999999999 1", "a.sheet:2: a frame's width must be"},
        {"frame 2 1 1", "a.sheet:2: \"1\" is a word too many"},
        {"frame 10000 10000", "a.sheet: at 10000 by 10000, is over the limit"},
        {"size 2 1", "a.sheet:2: \"size\" is not file, frame, seconds or pose"},
        {"seconds 0", "a.sheet:2: seconds must be a number from 0.001 to 3600"},
        {"seconds 1e3", "a.sheet:2: seconds must be"},
        {"pose walk", "a.sheet:2: a pose needs a name and frames"},
        {"pose walk 0-2", "a.sheet:2: \"0-2\" is not a frame from 1"},
        {"pose walk 1 times=0", "a.sheet:2: times must be"},
        {"pose a 1-2000 1", "a.sheet:2: the pose is over the limit of 2000 frames"},
        {"pose a 1\npose a 2", "a.sheet:3: there is already a pose \"a\""},
        {"pose a 5-7\nframe 2 1", "a.sheet:2: there is no frame 7: the picture has 6"},
        {"frame 2 1\nfile gone.png", "gone.png: cannot read"},
        {"frame 2 1\nfile a.sheet", "a.sheet: names a file that has frames of its own"}};
    write_picture();
    write_file("a.sheet", "");
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        const char *text = format_text("file \"my cat.txt\"\n%s", mistakes[i][0]);
        assert_contains(refusal_of("a.sheet", text, strlen(text)), mistakes[i][1]);
    }
}
END_TEST
