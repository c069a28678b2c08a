/* Poses, flips and backdrops, on art that is cut from text by sprite sheets. */
#include "rig.h"

static void add_file(const char *name, const char *text)
{
    cq_stage_add_file(stage, name, text, strlen(text));
}

static void open_with_art(void)
{
    open_stage(50, 12);
    add_file("art/cat.txt", "A(B(C(D(");
    add_file("art/cat.sheet", "file cat.txt\nframe 2 1\nseconds 0.25\npose sit 2\npose walk 2-4\n"
                              "pose wave 4 3 seconds=0.5 times=1\n");
    add_file("art/fire.sheet", "file cat.txt\nframe 4 1\nseconds 1\n");
}

/* The first glyph of the stage, now and after each of that many quarters of a second. */
static const char *frames_shown(int quarters)
{
    static char seen[32];
    memset(seen, 0, sizeof seen);
    for (int i = 0; i <= quarters; i++) {
        wait_for(i ? 0.25 : 0);
        seen[i] = row(0)[0];
    }
    return seen;
}

TEST(a_pose_finishes_at_once_and_loops_until_the_next)
{
    open_with_art();
    cq_object cat = cq_object_new(stage, .file = "art/cat.sheet");
    SAME(frames_shown(2), "AAA");
    ck_assert(cq_finished(queue, play(cq_pose(cat, "walk"))));
    ck_assert_double_eq(cq_next_due(queue), 0.25);
    SAME(frames_shown(4), "BCDBC");
    play(cq_pose(cat, "walk"));
    SAME(frames_shown(1), "CD");
    play(cq_pose(cat, "sit"));
    SAME(frames_shown(2), "BBB");
    play(cq_pose(cat, NULL));
    SAME(frames_shown(1), "AA");
    ck_assert_uint_eq(cq_count(queue), 0);
    ck_assert_ptr_null(cq_stage_problem(stage, 0));
}
END_TEST

TEST(a_pose_with_a_count_stays_on_its_last_frame_and_can_play_again)
{
    open_with_art();
    cq_object cat = cq_object_new(stage, .file = "art/cat.sheet", .pose = "wave");
    SAME(frames_shown(6), "DDCCCCC");
    ck_assert_uint_eq(cq_count(queue), 0);
    play(cq_pose(cat, "wave"));
    SAME(frames_shown(2), "DDC");
}
END_TEST

TEST(art_without_poses_loops_by_itself_until_it_is_replaced_or_destroyed)
{
    open_with_art();
    cq_object fire = cq_object_new(stage, .file = "art/fire.sheet");
    uint64_t revision = cq_stage_revision(stage);
    SAME(frames_shown(4), "AAAAC");
    ck_assert_uint_ne(cq_stage_revision(stage), revision);
    play(cq_change(fire, .text = "x"));
    ck_assert_uint_eq(cq_count(queue), 0);
    play(cq_change(fire, .file = "art/fire.sheet"));
    SAME(frames_shown(8), "AAAACCCCA");
    cq_object_destroy(fire);
    ck_assert_uint_eq(cq_count(queue), 0);
}
END_TEST

TEST(a_move_plays_its_pose_and_then_the_objects_own_returns)
{
    open_with_art();
    cq_object cat = cq_object_new(stage, .file = "art/cat.sheet", .pose = "sit");
    play(cq_move(cat, 0, 0, 0.6, .pose = "walk"));
    SAME(frames_shown(4), "BCDBB");
}
END_TEST

TEST(art_without_poses_says_where_they_come_from)
{
    open_with_art();
    play(cq_pose(cq_object_new(stage, .name = "cat", .text = "=^.^="), "walk"));
    SAME(
        first_problem(),
        "cat has no pose \"walk\": it has none; poses come from a .sheet file, or Aseprite's tags");
}
END_TEST

TEST(an_unknown_pose_is_a_warning_that_lists_the_known)
{
    open_with_art();
    cq_object cat = cq_object_new(stage, .file = "art/cat.sheet", .pose = "sit");
    play(cq_pose(cat, "wlak"));
    SAME(first_problem(), "art/cat.sheet has no pose \"wlak\": it has sit, walk, wave");
    ck_assert(!cq_stage_problem(stage, 0)->fatal);
    SAME(row(0), "B(");
}
END_TEST

TEST(a_missing_picture_of_a_sheet_is_named_and_listed_for_watching)
{
    open_with_art();
    cq_stage_set_folder(stage, "nowhere");
    add_file("art/dog.sheet", "frame 2 2");
    cq_object_new(stage, .file = "art/dog.sheet", .pose = "sit");
    HAS(first_problem(), "nowhere/art/dog.png: cannot read");
    ck_assert_ptr_null(cq_stage_problem(stage, 1));
    SAME(cq_stage_file(stage, 0), "nowhere/art/dog.png");
}
END_TEST

TEST(a_flip_mirrors_glyphs_and_outlasts_new_art)
{
    open_with_art();
    cq_object it = cq_object_new(stage, .text = "/(<▌a日\n┌⠇", .flip = true);
    cq_object_new(stage, .file = "art/cat.sheet", .y = 2);
    SAME(view(50, 3), "日a▐>)\\\n     ⠸┐\nA(\n");
    play(cq_seq(cq_change(it, .file = "art/cat.sheet"), cq_pose(it, "wave")));
    SAME(view(50, 3), ")D\n\nA(\n");

    cq_object_info info = {.size = sizeof info};
    cq_object_inspect(it, &info);
    SAME(info.pose, "wave");
    ck_assert(info.flipped && info.frame == 3 && info.art_columns == 2 && info.art_rows == 1);
    SAME(info.art[1].text, "D");
    play(cq_flip(it, false));
    SAME(row(0), "D(");
}
END_TEST

TEST(a_backdrop_draws_whole_blocks_as_backgrounds)
{
    open_with_art();
    cq_object_new(stage, .text = "█▄", .fg = CQ_BLUE, .backdrop = true);
    SAME(row(0), " ▄");
    ck_assert(cell_at(0, 0).bg == CQ_BLUE && cell_at(1, 0).fg == CQ_BLUE);
}
END_TEST

TEST(a_portrait_has_the_pose_of_its_line_or_else_of_its_speaker)
{
    open_with_art();
    cq_speaker(stage, "Cat", .portrait = "art/cat.sheet", .pose = "sit");
    cq_id line = play(cq_say("Cat", "One"));
    ck_assert(shows("B("));
    cq_cancel(queue, line);

    line = play(cq_say("Cat", "Two", .tags = CQ_TAGS("loud", "pose:wave")));
    ck_assert(shows("D("));
    wait_for(0.5);
    ck_assert(shows("C("));
    cq_dialogue open = {.size = sizeof open};
    cq_stage_dialogue(stage, 0, &open);
    SAME(open.pose, "wave");
    cq_cancel(queue, line);

    line = play(
        cq_menu("Three", (.speaker = "Cat", .tags = CQ_TAGS("pose:walk")), cq_option("Yes", NULL)));
    wait_for(0.5);
    ck_assert(shows("D("));
    cq_cancel(queue, line);
    ck_assert_uint_eq(cq_count(queue), 0);

    play(cq_say("Dog", "A pose without a portrait is for a host", .pose = "wave"));
    ck_assert_ptr_null(cq_stage_problem(stage, 0));
}
END_TEST
