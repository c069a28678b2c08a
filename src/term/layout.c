/* Finds the US key that a key of another layout stands for. */
#include "layout.h"

#include <stddef.h>
#include <stdint.h>

static const char us_keys[] = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
static const char us_keys_shifted[] = "QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>?";

/* What those keys type. A blank is a key that types ASCII, or the same as in a row above. */
static const uint_least16_t layouts[][sizeof us_keys] = {
    u"йцукенгшщзхъфывапролджэячсмитьбю ",                           /* Russian */
    u"        ў  ї і        є          ",                           /* Ukrainian and Belarusian */
    u" ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ   ",                           /* Greek */
    u"  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ ",                           /* Hebrew */
    u"ضصثقفغعهخحجدشسيبلاتنمكطئءؤرﻻىةوزظ",                           /* Arabic */
    u"ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใฝ",                                 /* Thai */
    u"ქწერტყუიოპ  ასდფგჰჯკლ  ზხცვბნმ   ",                           /* Georgian */
    u"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ   ", /* Korean */
    u"          「」                  、。・",                      /* Japanese */
};

/* Arabic, Persian, the scripts of India, Thai, Lao, Tibetan, Burmese and Khmer. */
static const int zeros[] = {0x660, 0x6F0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66,  0xBE6,
                            0xC66, 0xCE6, 0xD66, 0xE50, 0xED0, 0xF20, 0x1040, 0x17E0};

/* Of Greek and Cyrillic. towlower would depend on the locale. */
static int small_letter(int key)
{
    if ((key >= u'Α' && key <= u'Ω') || (key >= u'А' && key <= u'Я'))
        return key + (u'я' - u'Я');
    return key >= u'Ѐ' && key <= u'Џ' ? key + (u'џ' - u'Џ') : key;
}

int layout_latin(int key)
{
    if (key < 0x80)
        return key;
    if (key == u'\u3000') /* this and the next are the full-width forms of an input method */
        return ' ';
    if (key >= u'！' && key <= u'～')
        return key - u'！' + '!';
    for (size_t i = 0; i < sizeof zeros / sizeof *zeros; i++)
        if (key >= zeros[i] && key <= zeros[i] + 9)
            return key - zeros[i] + '0';
    int small = small_letter(key);
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++)
        for (size_t place = 0; us_keys[place]; place++)
            if (layouts[i][place] == small)
                return small == key ? us_keys[place] : us_keys_shifted[place];
    return key;
}

int layout_command(int key)
{
    key = layout_latin(key);
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}
