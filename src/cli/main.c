// The jitkiln command.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "cli/cli.h"

enum { EXIT_FAILED = 1, EXIT_MISUSED = 2 };

static const struct command *const commands[] = {&info_command, &compile_command, &bake_command,
                                                 &cache_command};

static void print_overview(void)
{
    puts("usage: jitkiln COMMAND [ARGUMENT]...\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        printf("  %-9s%s\n", commands[i]->name, commands[i]->summary);
    puts("\n  jitkiln COMMAND --help\n  jitkiln --version\n\n"
         "The exit status is 0 for success, 1 for a failure, and 2 for a wrong command line.");
}

static bool asks_for_help(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return true;
    return false;
}

static const struct command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

static jk_status run(const struct command *command, int argc, char **argv)
{
    if (argc < 2)
        return fail(JK_ERROR_ARGUMENT, "no command was given");
    if (command && asks_for_help(argc, argv))
        fputs(command->help, stdout);
    else if (command)
        return command->run(argc - 1, argv + 1);
    else if (asks_for_help(2, argv) || strcmp(argv[1], "help") == 0)
        print_overview();
    else if (strcmp(argv[1], "--version") == 0)
        printf("jitkiln %s\n", jk_version());
    else
        return fail(JK_ERROR_ARGUMENT, "unknown command %s", argv[1]);
    return JK_OK;
}

int main(int argc, char **argv)
{
    const struct command *command = argc > 1 ? find_command(argv[1]) : NULL;
    jk_status status = run(command, argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == JK_OK)
        status = file_status(errno ? errno : EIO, "write", "the standard output");
    if (status == JK_OK)
        return 0;

    // Diagnostics start with their own place, where an editor expects it.
    fprintf(stderr, "%s%s\n", status == JK_ERROR_COMPILE ? "" : "jitkiln: ", jk_last_error());
    if (status != JK_ERROR_ARGUMENT)
        return EXIT_FAILED;
    fprintf(stderr, "See `jitkiln %s%s--help`.\n", command ? command->name : "",
            command ? " " : "");
    return EXIT_MISUSED;
}
