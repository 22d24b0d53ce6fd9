// Where a context's warnings and verbose output go.
#pragma once

#include "base/error.h"

struct log {
    jk_log_fn callback;
    void *user;
    bool verbose;
};

PRINTF_LIKE(3) void log_write(const struct log *log, jk_log_level level, const char *format, ...);
