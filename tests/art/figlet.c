/* Banners, held against the real figlet and toilet. */
#include "samples.h"

#include <glob.h>
#include <stdlib.h>

static cq_art_error error;

/* Without trailing blanks, which do not show. */
static const char *trimmed(const char *text)
{
    static char rows[1 << 18];
    size_t length = 0;
    ck_assert_uint_lt(strlen(text), sizeof rows);
    for (; *text; text++) {
        while (*text == '\n' && length && rows[length - 1] == ' ')
            length--;
        rows[length++] = *text;
    }
    rows[length] = '\0';
    return rows;
}

static void assert_as_set_by(const char *program, const char *font, const char *text)
{
    setenv("LC_ALL", "C.UTF-8", 1);
    outcome real = strcmp(program, "figlet") == 0
                       ? run_program(program, "-C", "utf8", "-lw9999", "-f", font, "--", text)
                       : run_program(program, "-w9999", "-f", font, "--", text);
    assert_status(real, 0);
    const char *ours = banner_in(cq_font_open(font, NULL, &error), text);
    ck_assert_msg(strcmp(ours, trimmed(real.out)) == 0, "%s differs in %s on \"%s\"", program, font,
                  text);
}

static const char *some_text(unsigned *seed)
{
    static char text[61];
    for (size_t i = 0; i < sizeof text - 1; i++) {
        *seed = *seed * 1664525 + 1013904223;
        text[i] = (char)(' ' + (*seed >> 16) % 95);
    }
    return text;
}

TEST(banners_equal_those_of_figlet_in_every_installed_font)
{
    glob_t fonts;
    ck_assert_int_eq(glob("/usr/share/figlet/*.[ft]lf", 0, NULL, &fonts), 0);
    unsigned seed = 1;
    for (size_t i = 0; i < fonts.gl_pathc; i++) {
        assert_as_set_by("figlet", fonts.gl_pathv[i], " Hello,  World! |/\\[]{}()<>_><][/\\");
        for (int round = 0; round < 6; round++)
            assert_as_set_by("figlet", fonts.gl_pathv[i], some_text(&seed));
    }
    globfree(&fonts);
}
END_TEST

TEST(lines_and_accents_are_set_as_figlet_sets_them)
{
    assert_as_set_by("figlet", "standard", "One\n\n two  \nÄßé Łž 猫!");
    assert_as_set_by("figlet", "smblock", "One\n\n two  \nÄßé Łž 猫!");
}
END_TEST

static const char *const toilet_fonts[] = {"future", "smblock", "smbraille", "mono9", "wideterm"};

TEST_EACH(banners_equal_those_of_toilet_in_its_own_fonts, COUNT(toilet_fonts))
{
    assert_as_set_by("toilet", toilet_fonts[_i], "Cueline, 1 + 2 = 3?");
}
END_TEST

static const int layouts[] = {0, 64, 128, 129, 130, 132, 136, 144, 160, 191, 192, 63};

TEST_EACH(each_layout_rule_works_as_in_figlet_in_both_directions, COUNT(layouts))
{
    enter_scratch_folder();
    const char *rest = strchr(read_file("/usr/share/figlet/slant.flf"), '\n');
    int comments = 0;
    for (const char *line = rest; strncmp(line, "\n     $$@", 9) != 0; comments++)
        line = strchr(line + 1, '\n');
    unsigned seed = 2;
    for (int direction = 0; direction < 2; direction++) {
        write_file("f.flf", format_text("flf2a$ 6 5 16 0 %d %d %d%s", comments, direction,
                                        layouts[_i], rest));
        for (int round = 0; round < 8; round++)
            assert_as_set_by("figlet", "./f.flf", some_text(&seed));
    }
}
END_TEST
