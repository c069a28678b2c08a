/* cueline: finds the subcommand and runs it. */
#include "options.h"
#include "paths.h"
#include "script_search.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const command *const commands[] = {
    &play_command,   &shot_command,  &trace_command,     &transcript_command,
    &check_command,  &test_command,  &translate_command, &export_command,
    &attach_command, &build_command, &new_command,       NULL,
};

static int print_help(void)
{
    printf("Usage: cueline [COMMAND [ARGUMENT...]]\n\n"
           "Play, debug and test cutscenes. With no command, a menu of the demos.\n\n"
           "Commands:\n");
    for (const command *const *each = commands; *each; each++) {
        const char *operands = (*each)->operands;
        int first = (int)strcspn(operands, " "); /* there is room for one */
        printf("  %-10s %-9.*s %s\n", (*each)->name, first, operands, (*each)->summary);
    }
    buffer demos = {0};
    paths_list_demos(&demos);
    printf("\nSCENE is a .yarn script, a .yarnproject, a .c file, a folder of either,\na built "
           "module, or a demo's name.\nDemos: %s\n\n"
           "'cueline COMMAND --help' lists a command's options; --version prints the version.\n"
           "Exit status: 0 success or a quit, 1 the scene or a check failed, 2 wrong usage.\n",
           demos.length ? demos.bytes : "none");
    buffer_release(&demos);
    return STATUS_OK;
}

static const command *find_command(const char *name)
{
    for (const command *const *each = commands; *each; each++)
        if (strcmp((*each)->name, name) == 0)
            return *each;
    complain(STATUS_USAGE, "unknown %s '%s'", name[0] == '-' ? "option" : "command", name);
    (void)fputs("Try 'cueline --help'.\n", stderr);
    return NULL;
}

static int dispatch(char **words, int count)
{
    if (count == 0)
        return run_menu();
    if (strcmp(words[0], "--version") == 0 || strcmp(words[0], "-V") == 0) {
        puts("cueline " PACKAGE_VERSION);
        return STATUS_OK;
    }
    bool helps = strcmp(words[0], "help") == 0 || options_ask_for_help(words, 1);
    if (helps && count == 1)
        return print_help();
    const command *chosen = find_command(words[helps]);
    if (!chosen)
        return STATUS_USAGE;
    if (helps || options_ask_for_help(words, count)) {
        options_print_help(chosen);
        return STATUS_OK;
    }
    arguments args;
    int status = options_parse(chosen, words + 1, count - 1, &args);
    if (status == STATUS_OK)
        status = args.from ? run_from_node(chosen, &args) : chosen->run(&args);
    options_release(&args);
    return status;
}

/* Whoever started us may have closed a standard descriptor, which a socket would then take, or
 * ignored SIGCHLD, which would lose the exit status of the compiler and of scenes. */
static void reset_inherited_state(void)
{
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0)
            (void)open("/dev/null", O_RDONLY);
    (void)signal(SIGCHLD, SIG_DFL);
}

int main(int argc, char **argv)
{
    reset_inherited_state();
    paths_set_program(argv[0]);
    int status = dispatch(argv + 1, argc > 0 ? argc - 1 : 0);
    if (fflush(stdout) != 0)
        return complain(STATUS_FAILED, "cannot write to standard output: %s", strerror(errno));
    return ferror(stdout) ? complain(STATUS_FAILED, "cannot write to standard output") : status;
}
