/* Reads a command's options, and describes them. */
#include "options.h"

#include "../base/ticks.h"
#include "../take/take.h"

#include <cueline/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct option option;

/* Adds to `flaw` if the value will not do. */
typedef void reader(const option *self, const char *value, arguments *args, buffer *flaw);

struct option {
    option_flag flag;
    const char *name;
    const char *value; /* as help shows it; NULL if it takes none */
    const char *help;
    reader *read;
    size_t member; /* of arguments */
    int least, most;
};

static void *member_of(const option *self, arguments *args)
{
    return (char *)args + self->member;
}

static void read_text(const option *self, const char *value, arguments *args, buffer *flaw)
{
    if (!*value)
        buffer_print(flaw, "its %s is empty", self->value);
    *(const char **)member_of(self, args) = value;
}

static void read_seconds(const option *self, const char *value, arguments *args, buffer *flaw)
{
    if (!ticks_parse(value, member_of(self, args)))
        buffer_print(flaw, "'%s' is not a number of seconds from 0 to %d", value, MOST_SECONDS);
}

static bool parse_within(const option *self, const char *value, int *result)
{
    uint64_t number;
    bool good =
        whole_parse(value, (uint64_t)self->most, &number) && number >= (uint64_t)self->least;
    *result = (int)number;
    return good;
}

static void read_count(const option *self, const char *value, arguments *args, buffer *flaw)
{
    if (!parse_within(self, value, member_of(self, args)))
        buffer_print(flaw, "'%s' is not a whole number from %d to %d", value, self->least,
                     self->most);
}

static void read_size(const option *self, const char *value, arguments *args, buffer *flaw)
{
    char columns[8] = "";
    size_t length = strcspn(value, "xX");
    if (length < sizeof columns)
        memcpy(columns, value, length);
    if (!value[length] || !parse_within(self, columns, &args->columns) ||
        !parse_within(self, value + length + 1, &args->rows))
        buffer_print(flaw, "'%s' is not a size from 1x1 to %dx%d", value, self->most, self->most);
}

static void read_seed(const option *self, const char *value, arguments *args, buffer *flaw)
{
    (void)self;
    if (!whole_parse(value, UINT64_MAX, &args->seed))
        buffer_print(flaw, "'%s' is not a whole number from 0 to 2^64 - 1", value);
}

static void read_variable(const option *self, const char *value, arguments *args, buffer *flaw)
{
    if (*value == '=' || !strchr(value, '='))
        buffer_print(flaw, "'%s' is not %s", value, self->value);
    args->sets[args->set_count++] = value;
}

static void read_keys(const option *self, const char *value, arguments *args, buffer *flaw)
{
    (void)self;
    struct take trial = {0};
    take_add_keys(&trial, value, flaw);
    take_release(&trial);
    args->keys = value;
}

static void read_choices(const option *self, const char *value, arguments *args, buffer *flaw)
{
    (void)self;
    if (value[strspn(value, "0123456789" CHOICE_SEPARATORS)])
        buffer_print(flaw, "'%s' is not a list of options' numbers, such as \"2 1\"", value);
    args->choose = value;
}

#define INTO(name) .member = offsetof(arguments, name)

/* clang-format off */
static const option options[] = {
    {OPTION_OUTPUT, "output", "FILE", "write to this file", .read = read_text, INTO(output)},
    {OPTION_AT, "at", "SECONDS", "go to this moment, whatever waits", .read = read_seconds, INTO(at)},
    {OPTION_FROM, "from", "NAME", "start where the task of that name starts",
     .read = read_text, INTO(from)},
    {OPTION_RESUME, "resume", .help = "go on from the end of --take, or of the last play"},
    {OPTION_DEBUG, "debug", .help = "show the inspector"},
    {OPTION_WATCH, "watch", .help = "reload when the scene, a header, its art or a sound is saved"},
    {OPTION_MUTE, "mute", .help = "play no sound, and show its captions"},
    {OPTION_RELEASE, "release", .help = "for a story's players: no inspector, and their place is kept"},
    {OPTION_PLAIN, "plain", .help = "print lines and numbered options, and read answers"},
    {OPTION_VISITORS, "visitors", "FOLDER", "--release for sshd: each visitor's saves go in here",
     .read = read_text, INTO(visitors)},
    {OPTION_RECORD, "record", "FILE", "write the take to this file", .read = read_text, INTO(record)},
    {OPTION_SAVE, "save", "FILE", "also write a save of that moment", .read = read_text, INTO(save)},
    {OPTION_CHOOSE, "choose", "NUMBERS", "the option to take at each menu: \"2 1\"",
     .read = read_choices},
    {OPTION_JSON, "json", .help = "print JSON Lines"},
    {OPTION_FPS, "fps", "N", "draw at most N frames a second",
     .read = read_count, INTO(fps), .least = 1, .most = 1000},
    {OPTION_SIZE, "size", "COLSxROWS", "the screen's size, such as 80x24",
     .read = read_size, .least = 1, .most = CQ_STAGE_LIMIT},
    {OPTION_COLOR, "color", .help = "print colours, as escape sequences"},
    {OPTION_FONT, "font", "NAME", "a GIF's font: a family or a file", .read = read_text, INTO(font)},
    {OPTION_FONT_SIZE, "font-size", "PIXELS", "its size (15)",
     .read = read_count, INTO(font_size), .least = 4, .most = 96},
    {OPTION_HOLD, "hold", "SECONDS", "keep the last frame on show for this long",
     .read = read_seconds, INTO(hold)},
    {OPTION_UPDATE, "update", .help = "rewrite the screen files"},
    {OPTION_TAP, "tap", .help = "report in the Test Anything Protocol"},
    {OPTION_ONCE, "once", .help = "print the tree and exit"},
    {OPTION_STRICT, "strict", .help = "also fail on a warning, on anything unreached, or if cut short"},
    {OPTION_GRAPH, "graph", "FILE", "write the story's graph, for Graphviz", .read = read_text, INTO(graph)},
    {OPTION_TAKES, "takes", "FOLDER", "write takes that show every line and every ending",
     .read = read_text, INTO(takes)},
    {OPTION_SAVES, "saves", "FOLDER", "fail if a save in here would not resume at its own line",
     .read = read_text, INTO(saves)},
    {OPTION_MEMORY, "memory", "MIB", "the most memory for a script's states (1024)",
     .read = read_count, INTO(memory), .least = 1, .most = 65536},
    {OPTION_PLAYS, "plays", "N", "play the scene at most N times (500)",
     .read = read_count, INTO(plays), .least = 1, .most = 1000000},
    {OPTION_KEYS, "keys", "KEYS", "press keys at given times: \"1.5:enter 2:down 2.5:a\"",
     .read = read_keys},
    {OPTION_TAKE, "take", "FILE", "replay this take", .read = read_text, INTO(take)},
    {OPTION_LOAD, "load", "FILE", "start from this save", .read = read_text, INTO(load)},
    {OPTION_NODE, "node", "NAME", "start a script at this node", .read = read_text, INTO(node)},
    {OPTION_LANGUAGE, "language", "CODE", "play a script in this language, such as fr",
     .read = read_text, INTO(language)},
    {OPTION_SEED, "seed", "N", "the seed of cq_random (the take's, or else 0)", .read = read_seed},
    {OPTION_SET, "set", "NAME=VALUE", "set a variable; may be repeated", .read = read_variable},
    {OPTION_AUTO, "auto", .help = "turn pages, pass key waits, take each first option"},
    {OPTION_LIMIT, "limit", "SECONDS", "fail if the scene has not ended by then",
     .read = read_seconds, INTO(limit)},
    {OPTION_LOG, "log", .help = "copy what the scene prints to standard error"},
};
/* clang-format on */

static const option *const options_end = options + sizeof options / sizeof *options;

/* Sets `*attached` to the value in "--seed=7" or "-ocat.gif". */
static const option *find_option(const char *word, const char **attached)
{
    bool is_long = word[1] == '-';
    const char *name = is_long ? word + 2 : "output";
    size_t length = strcspn(name, "=");
    if (is_long)
        *attached = name[length] ? name + length + 1 : NULL;
    else
        *attached = word[2] ? word + 2 : NULL;
    for (const option *each = options; (is_long || word[1] == 'o') && each < options_end; each++)
        if (strlen(each->name) == length && strncmp(each->name, name, length) == 0)
            return each;
    return NULL;
}

static int misuse(const command *self, const buffer *flaw)
{
    complain(STATUS_USAGE, "%s: %s", self->name, buffer_text(flaw));
    (void)fprintf(stderr, "Try 'cueline %s --help'.\n", self->name);
    return STATUS_USAGE;
}

/* Returns how many words it used. `next` may be NULL. */
static int read_option(const command *self, const char *word, const char *next, arguments *args,
                       buffer *flaw)
{
    const char *attached;
    const option *found = find_option(word, &attached);
    if (!found || !(self->options & found->flag))
        return buffer_fail(flaw, "unknown option '%s'", word);
    if (!found->value && attached)
        return buffer_fail(flaw, "--%s takes no value", found->name);
    if (found->value && !attached && !next)
        return buffer_fail(flaw, "%s needs a value: %s %s", word, word, found->value);
    if (found->flag & args->given & (OPTION_KEYS | OPTION_TAKE))
        return buffer_fail(flaw, "--%s is given twice, and the first would be lost", found->name);
    args->given |= found->flag;
    if (!found->value)
        return 1;
    buffer cause = {0};
    found->read(found, attached ? attached : next, args, &cause);
    if (buffer_text_or_null(&cause))
        buffer_print(flaw, "--%s: %s", found->name, buffer_text(&cause));
    buffer_release(&cause);
    return attached ? 1 : 2;
}

/* The first option of those that was given; NULL if none was. */
static const char *first_given(const arguments *args, option_flag flags)
{
    for (const option *each = options; each < options_end; each++)
        if (has_option(args, each->flag & flags))
            return each->name;
    return NULL;
}

static void check_modes(const arguments *args, buffer *flaw)
{
    const char *mode = first_given(args, OPTION_RELEASE | OPTION_PLAIN | OPTION_VISITORS);
    const char *inspects = first_given(args, OPTION_DEBUG | OPTION_WATCH | OPTION_AT);
    if (mode && inspects)
        buffer_print(flaw, "--%s is for the inspector, and --%s has none", inspects, mode);
    else if (args->visitors && args->record)
        buffer_print(flaw, "--record names one file, and --visitors is for many plays");
}

static void check_arguments(const command *self, const arguments *args, buffer *flaw)
{
    if (args->operand_count < self->least_operands)
        buffer_print(flaw, "%s is missing", self->operands);
    else if (args->operand_count > self->most_operands)
        buffer_print(flaw, "unexpected '%s'", args->operands[self->most_operands]);
    else if (self->required_options & OPTION_OUTPUT & ~args->given)
        buffer_print(flaw, "-o FILE is missing");
    else if (args->load && (args->node || has_option(args, OPTION_RESUME)))
        buffer_print(flaw, "--load and --%s both say where to start",
                     args->node ? "node" : "resume");
    else
        check_modes(args, flaw);
}

int options_parse(const command *self, char **words, int count, arguments *args)
{
    *args = (arguments){.operands = calloc((size_t)count + 1, sizeof *args->operands),
                        .sets = calloc((size_t)count + 1, sizeof *args->sets)};
    if (!args->operands || !args->sets)
        return complain(STATUS_FAILED, "out of memory");
    buffer flaw = {0};
    bool only_operands = false;
    for (int i = 0; i < count && !buffer_text_or_null(&flaw);) {
        if (only_operands || words[i][0] != '-' || !words[i][1]) {
            args->operands[args->operand_count++] = words[i++];
        } else if (strcmp(words[i], "--") == 0) {
            only_operands = true;
            i++;
        } else {
            i += read_option(self, words[i], i + 1 < count ? words[i + 1] : NULL, args, &flaw);
        }
    }
    if (!buffer_text_or_null(&flaw))
        check_arguments(self, args, &flaw);
    int status = buffer_text_or_null(&flaw) ? misuse(self, &flaw) : STATUS_OK;
    buffer_release(&flaw);
    return status;
}

void options_release(arguments *args)
{
    free(args->operands);
    free(args->sets);
}

bool options_ask_for_help(char **words, int count)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0)
            return true;
    return false;
}

void options_print_help(const command *self)
{
    printf("Usage: cueline %s %s%s%s\n\n%c%s.\n", self->name, self->operands,
           self->required_options & OPTION_OUTPUT ? " -o FILE" : "",
           self->options & ~self->required_options ? " [OPTION...]" : "",
           self->summary[0] - 'a' + 'A', self->summary + 1);
    if (strcmp(self->operands, "SCENE") == 0)
        printf("SCENE is a script, a .c file, a folder, a module, a demo's name, or a take.\n");
    if (self->details)
        printf("\n%s%s", self->details,
               self->details[strlen(self->details) - 1] == '\n' ? "" : "\n");
    printf("\nOptions:\n");
    for (const option *each = options; each < options_end; each++) {
        char form[40];
        (void)snprintf(form, sizeof form, "%s--%s %s", each->flag == OPTION_OUTPUT ? "-o, " : "",
                       each->name, each->value ? each->value : "");
        if (self->options & each->flag)
            printf("  %-19s %s\n", form, each->help);
    }
    printf("  %-19s %s\n", "-h, --help", "show this");
}
