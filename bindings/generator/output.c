// Strings, lines and failures.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "api.h"

enum { LINE_WIDTH = 100, HANGING_INDENT = 8 };

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("generator: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

const char *format(const char *format, ...)
{
    char *string;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&string, format, arguments) < 0)
        die("out of memory");
    va_end(arguments);
    return string;
}

const char *join(const char *list, const char *next)
{
    return format("%s%s%s", list, *list && *next ? ", " : "", next);
}

void print_wrapped(const char *line, const char *continuation)
{
    int indent = 0, hanging = (int)strspn(line, " ") + HANGING_INDENT;
    while (indent + strlen(line) > LINE_WIDTH) {
        const char *comma = memrchr(line, ',', LINE_WIDTH - indent - strlen(continuation));
        if (!comma || !comma[1])
            break;
        printf("%*s%.*s%s\n", indent, "", (int)(comma + 1 - line), line, continuation);
        line = comma + 1 + strspn(comma + 1, " ");
        indent = hanging;
    }
    printf("%*s%s\n", indent, "", line);
}
