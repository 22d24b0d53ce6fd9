#include "compile/host/processor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

char *host_processor_field(const char *name)
{
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return NULL;

    // An empty line ends the first processor. Linux takes its time over each further one.
    char *line = NULL, *value = NULL;
    size_t capacity = 0;
    while (!value && getline(&line, &capacity, file) > 1) {
        if (!string_starts_with(line, name))
            continue;
        const char *rest = line + strlen(name);
        rest += strspn(rest, " \t");
        if (string_starts_with(rest, ": "))
            value = strndup(rest + 2, strcspn(rest + 2, "\n"));
    }
    free(line);
    (void)fclose(file);
    return value;
}

bool host_processor_hash(struct hash *hash)
{
    char *features = host_processor_field("flags"); // x86-64
    if (!features)
        features = host_processor_field("Features"); // AArch64
    if (!features)
        return false;
    hash_add_string(hash, features);
    free(features);
    return true;
}
