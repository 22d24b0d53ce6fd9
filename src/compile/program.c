#include "compile/program.h"

#include <stdlib.h>
#include <string.h>

struct binary *binary_create(const void *code, size_t code_bytes, const char *ptx,
                             const char *warnings)
{
    size_t ptx_bytes = strlen(ptx) + 1, warning_bytes = strlen(warnings) + 1;
    struct binary *binary = malloc(sizeof *binary + code_bytes + ptx_bytes + warning_bytes);
    if (!binary)
        return NULL;

    atomic_init(&binary->refs, 1);
    binary->dependencies = BAKED_FILES;
    binary->code_bytes = code_bytes;
    binary->code = memcpy(binary + 1, code, code_bytes);
    binary->ptx = memcpy(binary->code + code_bytes, ptx, ptx_bytes);
    binary->warnings = memcpy(binary->ptx + ptx_bytes, warnings, warning_bytes);
    return binary;
}

struct binary *binary_retain(struct binary *binary)
{
    refs_add(&binary->refs);
    return binary;
}

void binary_release(struct binary *binary)
{
    if (binary && refs_drop(&binary->refs))
        free(binary);
}
