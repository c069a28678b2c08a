/* ASCII stand-ins, for terminals without UTF-8. */
#include "ascii.h"

#include "text.h"
#include "unicode.h"

#include <string.h>
#include <utf8proc.h>

static const struct {
    char stand_in;
    const char *symbols;
} look_alikes[] = {
    {'-', "─━┄┅┈┉╌╍╴╶╸╺╼╾‐‑‒–—―−⁃▔▬¬⌐⎯↔⟷ー¯‾"},
    {'=', "═≡≈≠☰▭⏸"},
    {'|', "│┃┆┇┊┋╎╏║╵╷╹╻╽╿▏▎▕¦‖↕❙❚∣⌠⌡"},
    {'/', "╱⁄∕↗↙÷"},
    {'\\', "╲↖↘"},
    {'_', "▁▂‗␣"},
    {',', "▃▄▖▗‚„¸、"},
    {'"', "▀“”«»″¨"},
    {'\'', "▘▝‘’′´"},
    {'.', "░·∙⋅…⋯‥˙。∘▫"},
    {':', "▒⋮∶⁚"},
    {'%', "▓‰"},
    {'#', "■□▪▣▤▥▦▧▨▩▮◼◻◾⬛⬜⏹♯"},
    {'<', "←⇐⇠⟵◀◁◂◃◄◅‹〈⟨≤❮↩↵⏎⏪⏮"},
    {'>', "→⇒⇢⟶➜➔➤▶▷▸▹►▻›〉⟩≥❯↪↳⏩⏭⏵"},
    {'^', "↑⇑⇡▲△▴▵∧⌃⌂"},
    {'v', "↓⇓⇣▼▽▾▿∨⌄√✓✔☑"},
    {'x', "╳×✕✖✗✘☒⊗"},
    {'*', "•●◆★☆✦✧✩✪✫✭✯✰✱✲✳✴✵✶✷✸✹✺✻✼✽❄❅❆❀✿❁⁎∗⋆☼☀♦♠♣♥♡❤◉※¤✨⭐"},
    {'o', "○◯◌◍◎◦◇◊◐◑◒◓◔◕°ºøœο☺☻⊙⊘"},
    {'~', "∼∽≋〜∿∞"},
    {'+', "±†‡✚⊕"},
    {'!', "¡‼⚠⚡"},
    {'@', "↺↻⟲⟳"},
    {'(', "☾◖"},
    {')', "☽◗"},
    {'[', "「『【"},
    {']', "」』】"},
    {'d', "♩♪♫♬đð"},
    {'a', "æα"},
    {'A', "Æ"},
    {'c', "©¢"},
    {'D', "ĐÐ"},
    {'E', "€"},
    {'i', "ı"},
    {'l', "ł"},
    {'L', "Ł£"},
    {'O', "ØŒΩ"},
    {'p', "þπ¶"},
    {'r', "®"},
    {'s', "ß"},
    {'S', "§"},
    {'u', "µμ"},
    {'Y', "¥"},
};

static char look_alike(int code_point)
{
    char symbol[5];
    cq_text_encode(code_point, symbol);
    for (size_t i = 0; i < sizeof look_alikes / sizeof look_alikes[0]; i++)
        if (strstr(look_alikes[i].symbols, symbol))
            return look_alikes[i].stand_in;
    return '\0';
}

static char braille_by_weight(unsigned dots)
{
    int count = 0;
    for (; dots; dots >>= 1)
        count += (int)(dots & 1);
    return " ..::**##"[count];
}

/* The letter under an accent, or behind a ligature or a full-width form. */
static char base_letter(int code_point)
{
    if (cq_character_of(code_point).traits & CQ_UNASSIGNED)
        return '?'; /* a newer utf8proc may know it, but a banner must be the same everywhere */
    utf8proc_int32_t parts[20];
    int boundary = 0;
    utf8proc_ssize_t count = utf8proc_decompose_char(
        code_point, parts, 20, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, &boundary);
    return (char)(count > 0 && count <= 20 && parts[0] >= ' ' && parts[0] <= '~' ? parts[0] : '?');
}

static char stand_in(int code_point)
{
    if (code_point <= '~')
        return (char)(code_point < ' ' ? ' ' : code_point);
    char alike = look_alike(code_point);
    if (alike)
        return alike;
    if (code_point >= 0x2500 && code_point <= 0x257F)
        return '+';
    if (code_point >= 0x2580 && code_point <= 0x259F)
        return '#';
    if (code_point >= 0x2800 && code_point <= 0x28FF)
        return braille_by_weight((unsigned)code_point & 0xFFU);
    return base_letter(code_point);
}

const char *cq_cell_ascii(const cq_cell *cell, char text[3])
{
    int code_point;
    cq_text_decode(cell->text, sizeof cell->text, &code_point);
    text[0] = stand_in(code_point);
    text[1] = text[0] == '?' && code_point != 0xFF1F ? '?' : ' ';
    text[cell->width < 2 ? cell->width : 2] = '\0';
    return text;
}
