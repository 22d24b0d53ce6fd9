// An NVTX profiler that writes down the ranges it is told of, as "(name)". Tests find the text with
// dlsym as `fake_ranges`.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef void (*function)(void);

struct callbacks {
    size_t bytes;
    int (*get_table)(unsigned module, function ***table, unsigned *size);
};

char *fake_ranges;
static size_t length;
static FILE *ranges;

static int push(const char *name)
{
    return fprintf(ranges, "(%s", name);
}

static int pop(void)
{
    fputc(')', ranges);
    return fflush(ranges);
}

int InitializeInjectionNvtx2(const void *(*get_export)(uint32_t));

int InitializeInjectionNvtx2(const void *(*get_export)(uint32_t))
{
    enum { CALLBACKS = 1, CORE = 1, PUSH = 9, POP = 11 };
    const struct callbacks *callbacks = get_export(CALLBACKS);
    function **table;
    unsigned size;
    if (!callbacks || callbacks->bytes < sizeof *callbacks ||
        !callbacks->get_table(CORE, &table, &size) || size <= POP)
        return 0;
    *table[PUSH] = (function)push;
    *table[POP] = (function)pop;
    ranges = open_memstream(&fake_ranges, &length);
    return ranges != NULL;
}
