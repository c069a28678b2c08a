/* A pen as the escape sequence that selects it. */
#include "sgr.h"

enum { FOREGROUND = 30, BACKGROUND = 40 };

/* snprintf would take most of a frame's time. */
char *cq_sgr_number(char *text, unsigned number)
{
    char *end = text + 1;
    for (unsigned rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > text; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

static char *add(char *end, unsigned parameter)
{
    end = cq_sgr_number(end, parameter & 0xFFU);
    *end = ';';
    return end + 1;
}

static char *add_color(char *end, unsigned ground, cq_color color)
{
    unsigned index = color & 0xFFU;
    if (CQ_IS_RGB(color))
        return add(add(add(add(add(end, ground + 8), 2), color >> 16), color >> 8), color);
    if (!CQ_IS_INDEXED(color))
        return add(end, ground + 9);
    if (index >= 16)
        return add(add(add(end, ground + 8), 5), index);
    return add(end, index < 8 ? ground + index : ground + 60 + index - 8);
}

const char *cq_sgr_change(cq_pen from, cq_pen to, char text[CQ_SGR_SIZE])
{
    static const unsigned styles[][2] = {
        {CQ_BOLD, 1}, {CQ_DIM, 2}, {CQ_ITALIC, 3}, {CQ_UNDERLINE, 4}, {CQ_REVERSE, 7}};
    char *end = text + 2;
    bool to_plain = !to.fg && !to.bg && !to.style && (from.fg || from.bg);
    if (to_plain || (from.style & ~to.style)) {
        end = add(end, 0);
        from = (cq_pen){0};
    }
    for (size_t i = 0; i < sizeof styles / sizeof styles[0]; i++)
        if ((unsigned)(to.style & ~from.style) & styles[i][0])
            end = add(end, styles[i][1]);
    if (to.fg != from.fg)
        end = add_color(end, FOREGROUND, to.fg);
    if (to.bg != from.bg)
        end = add_color(end, BACKGROUND, to.bg);

    text[0] = end == text + 2 ? '\0' : '\033';
    text[1] = '[';
    end[-1] = 'm';
    end[0] = '\0';
    return text;
}
