/* The plural and ordinal categories of Unicode's CLDR, by language. */
#include "template.h"

#include <math.h>
#include <string.h>

typedef enum { ZERO, ONE, TWO, FEW, MANY, OTHER } category;

/* CLDR's operands. `whole` and `fraction` keep their last digits, which is all that a rule asks. */
typedef struct {
    long whole;    /* i */
    long fraction; /* f: the digits after the point, as a number */
    long exact;    /* n if it is whole; else -1, which no rule matches, with or without % */
    bool has_two_places;
} operands;

static operands take_apart(float number)
{
    enum { KEPT = 10000000 };
    double whole = floor(fabs((double)number));
    operands n = {.whole = whole < KEPT ? (long)whole : KEPT + (long)fmod(whole, KEPT)};
    n.exact = whole == fabs((double)number) ? n.whole : -1;
    if (n.exact < 0) {
        char digits[CQ_YARN_NUMBER_SIZE];
        int point = cq_yarn_shortest_digits(number, digits);
        for (const char *digit = digits + (point > 0 ? point : 0); *digit; digit++)
            n.fraction = n.fraction * 10 + (*digit - '0');
        n.has_two_places = (int)strlen(digits) - point == 2;
    }
    return n;
}

static bool within(long number, long least, long most)
{
    return number >= least && number <= most;
}

/* 21 ends in 1, and 11 does not. */
static bool ends_in(long number, long least, long most)
{
    return within(number % 10, least, most) && !within(number % 100, 11, 19);
}

/* ---- Plurals ---- */

static category no_forms(operands n)
{
    (void)n;
    return OTHER;
}

static category only_one(operands n)
{
    return n.exact == 1 ? ONE : OTHER;
}

static category zero_or_one(operands n)
{
    return within(n.exact, 0, 1) ? ONE : OTHER;
}

static category up_to_one(operands n)
{
    return n.whole == 0 || n.exact == 1 ? ONE : OTHER;
}

static category under_two(operands n)
{
    return n.whole < 2 ? ONE : OTHER;
}

static category spanish(operands n)
{
    return n.exact > 0 && n.exact % 1000000 == 0 ? MANY : only_one(n);
}

static category french(operands n)
{
    return n.whole < 2 ? ONE : spanish(n);
}

static category danish(operands n)
{
    return n.exact == 0 ? OTHER : under_two(n);
}

static category icelandic(operands n)
{
    return ends_in(n.exact, 1, 1) || ends_in(n.fraction, 1, 1) ? ONE : OTHER;
}

static category filipino(operands n)
{
    long last = (n.exact < 0 ? n.fraction : n.exact) % 10;
    return last == 4 || last == 6 || last == 9 ? OTHER : ONE;
}

static category russian(operands n)
{
    return n.exact < 0 ? OTHER : ends_in(n.exact, 1, 1) ? ONE : ends_in(n.exact, 2, 4) ? FEW : MANY;
}

static category polish(operands n)
{
    return n.exact < 0 ? OTHER : n.exact == 1 ? ONE : ends_in(n.exact, 2, 4) ? FEW : MANY;
}

static category czech(operands n)
{
    return n.exact < 0 ? MANY : within(n.exact, 2, 4) ? FEW : only_one(n);
}

static category serbian(operands n)
{
    return ends_in(n.exact, 2, 4) || ends_in(n.fraction, 2, 4) ? FEW : icelandic(n);
}

static category slovenian(operands n)
{
    long last = n.exact % 100;
    return last == 1 ? ONE : last == 2 ? TWO : last < 0 || within(last, 3, 4) ? FEW : OTHER;
}

static category romanian(operands n)
{
    return n.exact == 1 ? ONE : n.exact <= 0 || within(n.exact % 100, 1, 19) ? FEW : OTHER;
}

static category lithuanian(operands n)
{
    return n.exact < 0 ? MANY : ends_in(n.exact, 1, 1) ? ONE : ends_in(n.exact, 2, 9) ? FEW : OTHER;
}

static category latvian(operands n)
{
    if (n.exact % 10 == 0 || within(n.exact % 100, 11, 19) ||
        (n.has_two_places && within(n.fraction, 11, 19)))
        return ZERO;
    return n.exact % 10 == 1 || n.fraction % 10 == 1 ? ONE : OTHER;
}

static category arabic(operands n)
{
    long last = n.exact % 100;
    return within(n.exact, 0, 2) ? (category)n.exact
           : within(last, 3, 10) ? FEW
           : last > 10           ? MANY
                                 : OTHER;
}

static category hebrew(operands n)
{
    return n.exact == 2 ? TWO : n.exact == 0 ? OTHER : up_to_one(n);
}

static category irish(operands n)
{
    return within(n.exact, 1, 2)    ? (category)n.exact
           : within(n.exact, 3, 6)  ? FEW
           : within(n.exact, 7, 10) ? MANY
                                    : OTHER;
}

static category welsh(operands n)
{
    return within(n.exact, 0, 3) ? (category)n.exact : n.exact == 6 ? MANY : OTHER;
}

/* ---- Ordinals ---- */

static category english_ordinal(operands n)
{
    return ends_in(n.exact, 1, 3) ? (category)(n.exact % 10) : OTHER;
}

static category swedish_ordinal(operands n)
{
    return ends_in(n.exact, 1, 2) ? ONE : OTHER;
}

static category italian_ordinal(operands n)
{
    return n.exact == 8 || n.exact == 11 || n.exact == 80 || n.exact == 800 ? MANY : OTHER;
}

static category catalan_ordinal(operands n)
{
    return n.exact == 1 || n.exact == 3 ? ONE : n.exact == 2 ? TWO : n.exact == 4 ? FEW : OTHER;
}

static category hungarian_ordinal(operands n)
{
    return n.exact == 1 || n.exact == 5 ? ONE : OTHER;
}

static category marathi_ordinal(operands n)
{
    return within(n.exact, 2, 3) ? TWO : n.exact == 4 ? FEW : only_one(n);
}

static category hindi_ordinal(operands n)
{
    return n.exact == 6 ? MANY : marathi_ordinal(n);
}

static category bengali_ordinal(operands n)
{
    return n.exact == 5 || within(n.exact, 7, 10) ? ONE : hindi_ordinal(n);
}

static category ukrainian_ordinal(operands n)
{
    return ends_in(n.exact, 3, 3) ? FEW : OTHER;
}

static category belarusian_ordinal(operands n)
{
    return ends_in(n.exact, 2, 3) ? FEW : OTHER;
}

static category macedonian_ordinal(operands n)
{
    return ends_in(n.exact, 1, 2)   ? (category)(n.exact % 10)
           : ends_in(n.exact, 7, 8) ? MANY
                                    : OTHER;
}

static category albanian_ordinal(operands n)
{
    return ends_in(n.exact, 4, 4) ? MANY : only_one(n);
}

static category welsh_ordinal(operands n)
{
    static const category first[] = {ZERO, ONE, TWO, FEW, FEW, MANY, MANY, ZERO, ZERO, ZERO};
    return within(n.exact, 0, 9) ? first[n.exact] : OTHER;
}

/* ---- Languages ---- */

typedef struct {
    const char *languages; /* each with a space on both sides; NULL for all others */
    category (*of)(operands n);
} rule;

static const rule plurals[] = {{" bo id ig ja jv km ko lo ms my su th vi yo yue zh ", no_forms},
                               {" ak ln mg pa ti ", zero_or_one},
                               {" am as bn fa gu hi kn zu ", up_to_one},
                               {" ff hy kab ", under_two},
                               {" ca es it pt-pt ", spanish},
                               {" fr pt ", french},
                               {" da ", danish},
                               {" is mk ", icelandic},
                               {" ceb fil tl ", filipino},
                               {" be ru uk ", russian},
                               {" pl ", polish},
                               {" cs sk ", czech},
                               {" bs hr sr ", serbian},
                               {" sl ", slovenian},
                               {" ro ", romanian},
                               {" lt ", lithuanian},
                               {" lv ", latvian},
                               {" ar ", arabic},
                               {" he ", hebrew},
                               {" ga ", irish},
                               {" cy ", welsh},
                               {NULL, only_one}};

static const rule ordinals[] = {{" en ", english_ordinal},
                                {" fil fr ga hy lo ms ro tl vi ", only_one},
                                {" sv ", swedish_ordinal},
                                {" it ", italian_ordinal},
                                {" ca ", catalan_ordinal},
                                {" hu ", hungarian_ordinal},
                                {" mr ", marathi_ordinal},
                                {" gu hi ", hindi_ordinal},
                                {" as bn ", bengali_ordinal},
                                {" uk ", ukrainian_ordinal},
                                {" be ", belarusian_ordinal},
                                {" mk ", macedonian_ordinal},
                                {" sq ", albanian_ordinal},
                                {" cy ", welsh_ordinal},
                                {NULL, no_forms}};

const char *cq_yarn_plural_category(const char *language, float number, bool is_ordinal)
{
    static const char *const names[] = {"zero", "one", "two", "few", "many", "other"};
    if (!isfinite(number))
        return names[OTHER];
    language = language && *language ? language : "en";
    /* Portugal is the one region whose rule differs from its language's. */
    char code[8] = " pt-pt ";
    if (!cq_yarn_same_in_any_case(language, "pt-PT") &&
        !cq_yarn_same_in_any_case(language, "pt_PT")) {
        size_t length = 0;
        for (; length < 4 && is_ascii_letter(language[length]); length++)
            code[1 + length] = (char)lower_case(language[length]);
        memcpy(code + 1 + length, " ", 2);
    }
    const rule *found = is_ordinal ? ordinals : plurals;
    while (found->languages && !strstr(found->languages, code))
        found++;
    return names[found->of(take_apart(number))];
}
