/* Runs the manual's raylib sample, the file that SAMPLE names, for one frame. In place of raylib,
 * these functions print each glyph with its colour and that of the rectangle behind it. */
#ifdef SAMPLE
#include <cueline/scene.h>

#include <stdio.h>

typedef unsigned Color;
typedef int Font;
typedef struct {
    float x, y;
} Vector2;

#define GetCharPressed() 0
#define IsKeyPressed(key) false
#define GetFrameTime() 0.016f
#define GetColor(rgba) (rgba)

static Color behind;
static int behind_width;

static void DrawRectangle(int x, int y, int width, int height, Color color)
{
    (void)x, (void)y, (void)height;
    behind = color;
    behind_width = width;
}

static void DrawTextEx(Font font, const char *text, Vector2 at, float size, float gap, Color color)
{
    (void)font, (void)at, (void)size, (void)gap;
    if (*text && *text != ' ')
        printf("%s %08x on %08x, %d wide\n", text, color, behind, behind_width);
}

#include SAMPLE

int main(void)
{
    const cq_color red = CQ_HEX(0xFF0000), blue = CQ_HEX(0x0000FF);
    cq_stage *stage = cq_stage_new(80, 24);
    cq_object_new(stage, .text = "a", .x = 0, .fg = red, .bg = blue);
    cq_object_new(stage, .text = "b", .x = 1, .fg = red, .bg = blue, .style = CQ_REVERSE);
    cq_object_new(stage, .text = "c猫", .x = 2, .style = CQ_REVERSE);
    play_frame(stage, 0);
    cq_stage_free(stage);
}
#endif
