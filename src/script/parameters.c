/* The types of a command's arguments and options. */
#include "parameters.h"

#include "names.h"

#include "../grid/text.h"

#include <cueline/inspect.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define READER(name)                                                                               \
    static bool name(cq_arguments *arguments CQ_MAYBE_UNUSED,                                      \
                     const cq_parameter_type *type CQ_MAYBE_UNUSED, const cq_yarn_word *word,      \
                     void *member)

bool cq_arguments_refuse(cq_arguments *arguments, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    vsnprintf(arguments->cause, sizeof arguments->cause, format, list);
    va_end(list);
    return false;
}

bool cq_arguments_refuse_name(cq_arguments *arguments, const char *what, cq_yarn_guess guess)
{
    return cq_arguments_refuse(arguments, "there is no %s \"%.60s\"%s%.60s%s", what, guess.typed,
                               guess.likely ? "; did you mean " : "",
                               guess.likely ? guess.likely : "", guess.likely ? "?" : "");
}

/* ---- Numbers ---- */

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Not Yarn's floats, in which 0.2 s would end a tick late, and not strtod, which reads the locale.
 * Returns the text after the number, or NULL. */
static const char *scan_number(const char *text, double *number)
{
    double sign = *text == '-' ? -1 : 1, digits = 0, scale = 1;
    text += *text == '-' || *text == '+';
    if (!is_digit(text[*text == '.']))
        return NULL;
    for (; is_digit(*text); text++)
        digits = digits * 10 + (*text - '0');
    if (*text == '.')
        for (text++; is_digit(*text); text++) {
            digits = scale < 1e15 ? digits * 10 + (*text - '0') : digits;
            scale *= scale < 1e15 ? 10 : 1;
        }
    if ((*text == 'e' || *text == 'E') && is_digit(text[1 + (text[1] == '-' || text[1] == '+')])) {
        char *end;
        long exponent = strtol(text + 1, &end, 10);
        for (long i = 0; i < 300 && (i < exponent || -i > exponent); i++)
            *(exponent < 0 ? &scale : &digits) *= 10;
        text = end;
    }
    *number = sign * digits / scale;
    return text;
}

READER(read_number)
{
    double *number = member;
    const char *end = scan_number(word->text, number);
    return end && !*end && *number >= type->least && *number <= type->most;
}

/* To the stage a volume of 0 means the default, so silence is one that is too low to hear. */
READER(read_volume)
{
    double *volume = member;
    if (!read_number(arguments, type, word, volume))
        return false;
    *volume = fmax(*volume, 1e-9);
    return true;
}

READER(read_integer)
{
    double number;
    if (!read_number(arguments, type, word, &number) || number != floor(number))
        return false;
    *(int *)member = (int)number;
    return true;
}

/* A depth may also be "front". */
READER(read_depth)
{
    *(int *)member = CQ_FRONT;
    return strcmp(word->text, "front") == 0 || read_integer(arguments, type, word, member);
}

READER(read_points)
{
    size_t count = 0;
    for (const char *text = word->text; *(text += strspn(text, ", ")); count++) {
        double number;
        if (!(text = scan_number(text, &number)) || fabs(number) > 1e6)
            return false;
        cq_buffer_add(&arguments->points, (const char *)&number, sizeof number);
    }
    /* The end mark lies outside the length, so that a further via= adds to the points. */
    cq_buffer_add(&arguments->points, (const char *)&(double){CQ_POINTS_END}, sizeof(double));
    if (arguments->points.failed)
        return false;
    arguments->points.length -= sizeof(double);
    *(const void **)member = arguments->points.text;
    return count && count % 2 == 0;
}

/* ---- Constants ---- */

READER(read_bool)
{
    cq_yarn_value value;
    if (!cq_yarn_value_parse(word->text, CQ_YARN_BOOL, &value))
        return false;
    *(bool *)member = value.truth;
    return true;
}

/* Its index, or -1 with a cause. */
static int find_constant(cq_arguments *arguments, const cq_parameter_type *type, const char *name)
{
    cq_yarn_guess guess = {.typed = name};
    for (int i = 0; type->constants[i]; i++) {
        if (strcmp(type->constants[i], name) == 0)
            return i;
        cq_yarn_guess_offer(&guess, type->constants[i]);
    }
    if (guess.likely)
        cq_arguments_refuse_name(arguments, type->name, guess);
    return -1;
}

READER(read_constant)
{
    int index = find_constant(arguments, type, word->text);
    int value = (int)type->least + index;
    memcpy(member, &value, sizeof value);
    return index >= 0;
}

/* A writer will say "top" for box_top. */
READER(read_place)
{
    for (int i = 0; type->constants[i]; i++)
        if (strcmp(type->constants[i] + strlen("box_"), word->text) == 0)
            return read_constant(arguments, type, &(cq_yarn_word){.text = type->constants[i]},
                                 member);
    return read_constant(arguments, type, word, member);
}

READER(read_style)
{
    for (const char *text = word->text; *(text += strspn(text, ",+| "));) {
        char name[32];
        size_t length = strcspn(text, ",+| ");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        int index = find_constant(arguments, type, name);
        if (index < 0)
            return false;
        *(unsigned *)member |= 1U << index;
        text += length;
    }
    return true;
}

READER(read_color)
{
    if (cq_color_from_text(word->text, member))
        return true;
    find_constant(arguments, type, word->text);
    return false;
}

READER(read_key)
{
    static const int named[] = {CQ_ANY_KEY,   CQ_KEY_BACKSPACE, CQ_KEY_TAB,
                                CQ_KEY_ENTER, CQ_KEY_ESCAPE,    CQ_KEY_SPACE};
    int *key = member;
    size_t length = strlen(word->text);
    if (length && cq_text_decode(word->text, length, key) == length)
        return true;
    char names[CQ_COUNT(named) + CQ_KEY_F1 + 12 - CQ_KEY_UP][CQ_KEY_NAME_SIZE];
    cq_yarn_guess guess = {.typed = word->text};
    for (size_t i = 0; i < CQ_COUNT(names); i++) {
        *key = i < CQ_COUNT(named) ? named[i] : CQ_KEY_UP + (int)(i - CQ_COUNT(named));
        if (strcmp(cq_key_name(*key, names[i]), word->text) == 0)
            return true;
        char *dash = strchr(names[i], '-');
        if (dash)
            *dash = '_';
        if (strcmp(names[i], word->text) == 0)
            return true;
        cq_yarn_guess_offer(&guess, names[i]);
    }
    return cq_arguments_refuse_name(arguments, "key", guess);
}

/* ---- Text ---- */

static bool keep(cq_arguments *arguments, char *text, void *member)
{
    return (*(const char **)member = cq_strings_take(&arguments->memory, text)) != NULL;
}

READER(read_word)
{
    *(const char **)member = word->text;
    return word->text[0] != '\0';
}

READER(read_speaker)
{
    return keep(arguments, cq_markup_of_plain(word->text), member);
}

/* The word's template, in which \n has become a line end. A value's \n stays as it is. */
static bool read_template(cq_arguments *arguments, const cq_yarn_word *word, cq_yarn_text *text)
{
    *text = arguments->phrase ? cq_phrase_text(arguments->phrase) : (cq_yarn_text){0};
    return keep(arguments, cq_duplicate(word->unfilled), &text->text);
}

READER(read_dialogue)
{
    cq_yarn_text text;
    return read_template(arguments, word, &text) &&
           keep(arguments, cq_markup_of_word(arguments->script, arguments->source, text), member);
}

READER(read_art)
{
    cq_yarn_text text;
    if (!read_template(arguments, word, &text))
        return false;
    arguments->art = text;
    return keep(arguments, cq_yarn_fill(text), member);
}

static bool leaves_folder(const char *name)
{
    if (name[0] == '/' || strpbrk(name, "\\:"))
        return true;
    for (const char *dots = name; (dots = strstr(dots, "..")); dots++)
        if ((dots == name || dots[-1] == '/') && (dots[2] == '\0' || dots[2] == '/'))
            return true;
    return false;
}

READER(read_file)
{
    arguments->reads_file = true;
    if (word->value_at != CQ_YARN_NONE && leaves_folder(word->text))
        return cq_arguments_refuse(
            arguments, "\"%.80s\" is made from a value, so it may not leave the script's folder",
            word->text);
    return read_word(arguments, type, word, member);
}

/* ---- Names ---- */

READER(read_variable)
{
    *(const char **)member = word->text + 1;
    return word->text[0] == '$' && word->text[1] && word->value_at == CQ_YARN_NONE;
}

READER(read_node)
{
    const cq_script *script = arguments->script;
    if (cq_yarn_find_node(script->program, word->text) != CQ_YARN_NONE)
        return read_word(arguments, type, word, member);
    return cq_arguments_refuse_name(arguments, "node", cq_names_guess_node(script, word->text));
}

READER(read_label)
{
    const cq_script_names *names = cq_names_of(arguments->script);
    const char *label = word->text + (word->bare && word->text[0] == '&');
    *(const char **)member = label;
    return names->computes_labels || cq_strings_has(&names->labels, label) ||
           cq_arguments_refuse_name(arguments, "label", cq_names_guess(&names->labels, label));
}

READER(read_object)
{
    cq_stage *stage = arguments->script->stage;
    cq_object *object = member;
    if (cq_object_exists(*object = cq_object_find(stage, word->text)) || arguments->is_restored)
        return true;
    const cq_script_names *names = cq_names_of(arguments->script);
    bool is_made = cq_strings_has(&names->objects, word->text);
    if ((!arguments->phrase || arguments->note) && (is_made || names->computes_objects))
        return true;
    if (is_made)
        return cq_arguments_refuse(arguments, "the object \"%.60s\" is not on the stage now",
                                   word->text);
    return cq_arguments_refuse_name(arguments, "object",
                                    cq_names_guess(&names->objects, word->text));
}

/* ---- The types ---- */

#define NUMBER(name, help, least, most)                                                            \
    {                                                                                              \
        name, help, "number", read_number, least, most, NULL                                       \
    }
#define INTEGER(help, least, most)                                                                 \
    {                                                                                              \
        "integer", help, "number", read_integer, least, most, NULL                                 \
    }
#define TEXT(name, help, reader)                                                                   \
    {                                                                                              \
        name, help, "string", reader, 0, 0, NULL                                                   \
    }
#define CONSTANTS(name, help, reader, first, ...)                                                  \
    {                                                                                              \
        name, help, "string", reader, first, 0, (const char *const[])                              \
        {                                                                                          \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }
#define EASINGS(curve) "in_" curve, "out_" curve, "in_out_" curve

/* clang-format off */
const cq_parameter_type
    cq_number_type = NUMBER("number", "a number, up to 1,000,000 from 0", -1e6, 1e6),
    cq_seconds_type = NUMBER("seconds", "a time in seconds, from 0 to 1,000,000,000", 0, 1e9),
    cq_period_type = NUMBER("period", "a time in seconds, from 0.001 to 1,000,000,000", 0.001, 1e9),
    cq_amount_type = NUMBER("amount", "a number from 0 to 1,000,000,000", 0, 1e9),
    cq_speed_type = NUMBER("speed", "a number from 0.01 to 1,000,000,000", 0.01, 1e9),
    cq_volume_type = {"volume", "a number from 0 to 10, where 1 is as recorded", "number",
        read_volume, 0, 10, NULL},

    cq_integer_type = INTEGER("a whole number, up to 1,000,000 from 0", -1e6, 1e6),
    cq_depth_type = {"depth", "a whole number, or front", "any", read_depth, -1e9, 1e9, NULL},
    cq_count_type = INTEGER("a whole number from 0 to 1,000,000", 0, 1e6),
    cq_size_type = INTEGER("a whole number from 1 to 1,000", 1, CQ_STAGE_LIMIT),
    cq_burst_type = INTEGER("a whole number from 0 to 100,000", 0, 1e5),
    cq_limit_type = INTEGER("a whole number from 1 to 256", 1, 256),

    cq_anchor_type = CONSTANTS("anchor",
        "top_left, top, top_right, left, center, right, bottom_left, bottom or bottom_right",
        read_constant, CQ_TOP_LEFT, "top_left", "top", "top_right", "left", "center", "right",
        "bottom_left", "bottom", "bottom_right"),
    cq_ease_type = CONSTANTS("easing",
        "linear, or in_, out_ or in_out_ with sine, quad, cubic, quart, quint, expo, circ, back, "
        "elastic or bounce",
        read_constant, CQ_LINEAR, "linear", EASINGS("sine"), EASINGS("quad"), EASINGS("cubic"),
        EASINGS("quart"), EASINGS("quint"), EASINGS("expo"), EASINGS("circ"), EASINGS("back"),
        EASINGS("elastic"), EASINGS("bounce")),
    cq_effect_type = CONSTANTS("effect",
        "fade, wipe, wipe_down, dissolve, iris, typewriter or scramble", read_constant, CQ_FADE,
        "fade", "wipe", "wipe_down", "dissolve", "iris", "typewriter", "scramble"),
    cq_place_type = CONSTANTS("place", "box_bottom, box_middle or box_top", read_place,
        CQ_BOX_BOTTOM, "box_bottom", "box_middle", "box_top"),
    cq_particles_type = CONSTANTS("particle", "rain, snow, fire, sparks or smoke", read_constant,
        CQ_RAIN, "rain", "snow", "fire", "sparks", "smoke"),
    cq_style_type = CONSTANTS("style",
        "bold, dim, italic, underline or reverse, or several with commas between", read_style, 0,
        "bold", "dim", "italic", "underline", "reverse"),
    cq_color_type = CONSTANTS("colour", "a colour, such as red, bright_blue, color208 or #ff8800",
        read_color, 0, "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white",
        "gray", "bright_red", "bright_green", "bright_yellow", "bright_blue", "bright_magenta",
        "bright_cyan", "bright_white", "default"),
    cq_key_type = TEXT("key", "one character, or any, enter, space, up, page_down, f1 and so on",
        read_key),

    cq_word_type = TEXT("word", "a word, or text in quotes", read_word),
    cq_speaker_type = TEXT("speaker", "a speaker's name", read_speaker),
    cq_dialogue_type = TEXT("dialogue", "text with markup", read_dialogue),
    cq_art_type = TEXT("art", "text, in which \\n starts a new row", read_art),
    cq_file_type = TEXT("file", "a file's name", read_file),
    cq_variable_type = TEXT("variable", "a variable, such as $name", read_variable),
    cq_node_type = {"node", "a node's title", "node", read_node, 0, 0, NULL},
    cq_label_type = TEXT("label", "the label after a command's &", read_label),

    cq_flag_type = {"bool", "true or false", "bool", read_bool, 0, 0, NULL},
    cq_object_type = TEXT("object", "an object's name", read_object),
    cq_points_type = TEXT("points", "pairs of numbers, such as \"10,2 30,8\"", read_points);
/* clang-format on */
