/* What a subcommand is, what it is given, and how it reports. */
#ifndef CUELINE_CLI_COMMAND_H
#define CUELINE_CLI_COMMAND_H

#include "../base/buffer.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

/* options.c has a row for each: its name, its help and how it is read. */
typedef uint64_t option_flag;
#define OPTION_BIT(number) ((option_flag)1 << (number))
#define OPTION_KEYS OPTION_BIT(0)
#define OPTION_TAKE OPTION_BIT(1)
#define OPTION_SEED OPTION_BIT(2)
#define OPTION_SET OPTION_BIT(3)
#define OPTION_AUTO OPTION_BIT(4)
#define OPTION_LIMIT OPTION_BIT(5)
#define OPTION_RECORD OPTION_BIT(6)
#define OPTION_AT OPTION_BIT(7)
#define OPTION_FROM OPTION_BIT(8)
#define OPTION_RESUME OPTION_BIT(9)
#define OPTION_DEBUG OPTION_BIT(10)
#define OPTION_WATCH OPTION_BIT(11)
#define OPTION_FPS OPTION_BIT(12)
#define OPTION_SIZE OPTION_BIT(13)
#define OPTION_COLOR OPTION_BIT(14)
#define OPTION_LOG OPTION_BIT(15)
#define OPTION_OUTPUT OPTION_BIT(16)
#define OPTION_FONT OPTION_BIT(17)
#define OPTION_FONT_SIZE OPTION_BIT(18)
#define OPTION_UPDATE OPTION_BIT(19)
#define OPTION_TAP OPTION_BIT(20)
#define OPTION_ONCE OPTION_BIT(21)
#define OPTION_PLAYS OPTION_BIT(22)
#define OPTION_NODE OPTION_BIT(23)
#define OPTION_LOAD OPTION_BIT(24)
#define OPTION_SAVE OPTION_BIT(25)
#define OPTION_CHOOSE OPTION_BIT(26)
#define OPTION_JSON OPTION_BIT(27)
#define OPTION_RELEASE OPTION_BIT(28)
#define OPTION_PLAIN OPTION_BIT(29)
#define OPTION_VISITORS OPTION_BIT(30)
#define OPTION_MUTE OPTION_BIT(35)
#define OPTION_HOLD OPTION_BIT(38)
#define OPTION_LANGUAGE OPTION_BIT(40)
#define OPTION_STRICT OPTION_BIT(50)
#define OPTION_GRAPH OPTION_BIT(51)
#define OPTION_TAKES OPTION_BIT(52)
#define OPTION_SAVES OPTION_BIT(53)
#define OPTION_MEMORY OPTION_BIT(54)

/* What every command that runs a scene takes. */
#define SCENE_OPTIONS                                                                              \
    (OPTION_KEYS | OPTION_TAKE | OPTION_SEED | OPTION_SET | OPTION_AUTO | OPTION_LIMIT |           \
     OPTION_NODE | OPTION_LOAD | OPTION_LANGUAGE)

/* A checked command line. What was not given is zero. */
typedef struct {
    option_flag given;
    const char **operands;
    size_t operand_count;
    const char **sets; /* each NAME=VALUE */
    size_t set_count;
    const char *keys, *take, *record, *from, *output, *font, *node, *load, *save, *choose;
    const char *visitors, *language;
    uint64_t seed;
    const char *graph, *takes, *saves;
    int memory;              /* in MiB */
    int64_t at, limit, hold; /* in ticks */
    int fps, font_size, plays;
    int columns, rows; /* --size */
} arguments;

#define CHOICE_SEPARATORS " ,\t\r\n"

static inline bool has_option(const arguments *args, option_flag option)
{
    return (args->given & option) != 0;
}

typedef struct {
    const char *name;
    const char *operands; /* as the usage line shows them: "SCENE" */
    const char *summary;  /* one line, for `cueline --help` */
    const char *details;  /* wrapped paragraphs for its own --help, or NULL */
    size_t least_operands, most_operands;
    option_flag options, required_options;
    int (*run)(const arguments *args); /* returns the exit status */
} command;

extern const command play_command, shot_command, trace_command, transcript_command, check_command,
    test_command, export_command, attach_command, build_command, new_command, translate_command;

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
__attribute__((format(printf, 1, 2))) void announce(const char *format, ...); /* no prefix */

/* Adds text as complain_lines would print it, each line after `prefix`. */
void add_safe_lines(buffer *out, const char *prefix, const char *text);

/* Adds a space and the word, quoted if a shell would need that. */
void add_shell_word(buffer *out, const char *word);

/* The same for a scene or a file, whose name must not read as an option. */
void add_shell_operand(buffer *out, const char *path);

#endif
