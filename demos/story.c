/* A robot wakes, has a word, moves, and makes something grow. */
#include <cueline/scene.h>

/* clang-format off */
#define ROBOT(lamp, eyes, wheels) "   " lamp "\n" \
                                  " ╭─┴─╮\n"      \
                                  " │" eyes "│\n" \
                                  "╶┤ ≡ ├╴\n"     \
                                  " " wheels

static const char *const rolling[] = {ROBOT("*", "o o", "(+=+)"), ROBOT("*", "o o", "(x=x)"), NULL};

CQ_SCENE(stage)
{
    cq_stage_set_focus(stage, 40, 11);
    cq_speaker(stage, "Bolt", .color = CQ_BRIGHT_CYAN);

    cq_object_new(stage, .text = " \\ | /\n-  O  -\n / | \\", .x = 66, .y = 7, .fg = CQ_BRIGHT_YELLOW);
    cq_object_new(stage, .text = "  .--.\n.(    ).\n(___.__)", .x = 28, .y = 7, .fg = CQ_WHITE);
    cq_object_new(stage, .text = "\"\"'\"\",\"'\"", .y = 15, .columns = 80, .fg = CQ_GREEN);
    cq_object_new(stage, .text = "\\___/", .x = 56, .y = 14, .fg = CQ_RED);
    cq_object plant = cq_object_new(stage, .name = "plant", .x = 57, .y = 10,
                                    .fg = CQ_BRIGHT_MAGENTA, .gradient = CQ_BRIGHT_GREEN);
    cq_object robot = cq_object_new(stage, .name = "robot", .text = ROBOT(".", "- -", "(+=+)"),
                                    .x = 8, .y = 10, .fg = CQ_BRIGHT_CYAN, .solid = true);

    return cq_seq(
        cq_named("wake", cq_animate(robot, 0.3,
            ROBOT(".", "- -", "(+=+)"),
            ROBOT("*", "- o", "(+=+)"),
            ROBOT(".", "- -", "(+=+)"),
            ROBOT("*", "O O", "(+=+)"),
            ROBOT("*", "o o", "(+=+)"))),

        cq_say("Bolt", "Morning already? Nobody has watered the [bright-magenta]flower[/]."),

        cq_named("roll", cq_move(robot, 48, 10, 2.5, .ease = CQ_IN_OUT_SINE, .frames = rolling)),

        cq_named("bloom", cq_animate(plant, 0.4,
            "\n\n\n .",
            "\n\n\n |",
            "\n\n .\n\\|",
            "\n o\n |/\n\\|",
            " _\n(@)\n |/\n\\|")),

        cq_animate(robot, 1.2, ROBOT("♥", "^ ^", "(+=+)")));
}
