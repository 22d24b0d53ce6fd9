#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void log_write(const struct log *log, jk_log_level level, const char *format, ...)
{
    if (!log->verbose && !(log->callback && level == JK_LOG_WARNING))
        return;

    char *message;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&message, format, args);
    va_end(args);
    if (length < 0)
        return;

    if (log->callback)
        log->callback(log->user, level, message);
    else
        fprintf(stderr, "jitkiln: %s\n", message);
    free(message);
}
