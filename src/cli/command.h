/* What a subcommand is, what it is given, and how it reports. */
#ifndef CUELINE_CLI_COMMAND_H
#define CUELINE_CLI_COMMAND_H

#include "../base/buffer.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

/* options.c has a row for each: its name, its help and how it is read. */
typedef enum {
    OPTION_KEYS = 1 << 0,
    OPTION_TAKE = 1 << 1,
    OPTION_SEED = 1 << 2,
    OPTION_SET = 1 << 3,
    OPTION_AUTO = 1 << 4,
    OPTION_LIMIT = 1 << 5,
    OPTION_RECORD = 1 << 6,
    OPTION_AT = 1 << 7,
    OPTION_FROM = 1 << 8,
    OPTION_RESUME = 1 << 9,
    OPTION_DEBUG = 1 << 10,
    OPTION_WATCH = 1 << 11,
    OPTION_FPS = 1 << 12,
    OPTION_SIZE = 1 << 13,
    OPTION_COLOR = 1 << 14,
    OPTION_LOG = 1 << 15,
    OPTION_OUTPUT = 1 << 16,
    OPTION_FONT = 1 << 17,
    OPTION_FONT_SIZE = 1 << 18,
    OPTION_UPDATE = 1 << 19,
    OPTION_TAP = 1 << 20,
    OPTION_ONCE = 1 << 21,
    OPTION_PLAYS = 1 << 22,
    OPTION_NODE = 1 << 23,
    OPTION_LOAD = 1 << 24,
    OPTION_SAVE = 1 << 25,
    OPTION_CHOOSE = 1 << 26,
    OPTION_JSON = 1 << 27,

    /* What every command that runs a scene takes. */
    SCENE_OPTIONS = OPTION_KEYS | OPTION_TAKE | OPTION_SEED | OPTION_SET | OPTION_AUTO |
                    OPTION_LIMIT | OPTION_NODE | OPTION_LOAD
} option_flag;

/* A checked command line. What was not given is zero. */
typedef struct {
    unsigned given; /* option_flags */
    const char **operands;
    size_t operand_count;
    const char **sets; /* each NAME=VALUE */
    size_t set_count;
    const char *keys, *take, *record, *from, *output, *font, *node, *load, *save, *choose;
    uint64_t seed;
    int64_t at, limit; /* in ticks */
    int fps, font_size, plays;
    int columns, rows; /* --size */
} arguments;

#define CHOICE_SEPARATORS " ,\t\r\n"

static inline bool has_option(const arguments *args, option_flag option)
{
    return (args->given & (unsigned)option) != 0;
}

typedef struct {
    const char *name;
    const char *operands; /* as the usage line shows them: "SCENE" */
    const char *summary;  /* one line, for `cueline --help` */
    const char *details;  /* wrapped paragraphs for its own --help, or NULL */
    size_t least_operands, most_operands;
    unsigned options, required_options;
    int (*run)(const arguments *args); /* returns the exit status */
} command;

extern const command play_command, shot_command, trace_command, check_command, test_command,
    export_command, attach_command, build_command, new_command;

/* `cueline` alone: the menu of demos. */
int run_menu(void);

/* Prints "cueline: " and the message to standard error, with placeholders for all controls, and
 * returns `status`. */
__attribute__((format(printf, 2, 3))) int complain(int status, const char *format, ...);

/* The same for text of several lines, such as a playback's errors, and with no prefix. */
int complain_lines(int status, const char *text);

/* While they are held, both keep their text: the screen is taken, and would hide it. */
void hold_complaints(bool held);

/* As complain_lines, to standard output, each line after `prefix`. */
void print_lines(const char *prefix, const char *text);

/* Adds text as complain_lines would print it, each line after `prefix`. */
void add_safe_lines(buffer *out, const char *prefix, const char *text);

/* Adds a space and the word, quoted if a shell would need that. */
void add_shell_word(buffer *out, const char *word);

/* The same for a scene or a file, whose name must not read as an option. */
void add_shell_operand(buffer *out, const char *path);

#endif
