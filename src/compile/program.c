#include "compile/program.h"

#include <stdlib.h>
#include <string.h>

void add_line_directive(struct text *source, const char *name)
{
    text_add(source, "#line 1 \"");
    for (const char *at = name; *at; at++) {
        text_add(source, strchr("\"\\?", *at) ? "\\" : "");
        text_format(source, strchr("\r\n", *at) ? "\\%03o" : "%c", *at);
    }
    text_add(source, "\"\n");
}

struct binary *binary_create(const void *code, size_t code_bytes, const char *ptx,
                             const char *warnings)
{
    return binary_create_listed(code, code_bytes, ptx, warnings, "");
}

struct binary *binary_create_listed(const void *code, size_t code_bytes, const char *ptx,
                                    const char *warnings, const char *directory)
{
    size_t ptx_bytes = strlen(ptx) + 1, warning_bytes = strlen(warnings) + 1;
    size_t directory_bytes = strlen(directory) + 1;
    struct binary *binary =
        malloc(sizeof *binary + code_bytes + 1 + ptx_bytes + warning_bytes + directory_bytes);
    if (!binary)
        return NULL;

    atomic_init(&binary->refs, 1);
    binary->dependencies = BAKED_FILES;
    binary->code_bytes = code_bytes;
    binary->code = memcpy(binary + 1, code, code_bytes);
    binary->code[code_bytes] = '\0';
    binary->ptx = memcpy(binary->code + code_bytes + 1, ptx, ptx_bytes);
    binary->warnings = memcpy(binary->ptx + ptx_bytes, warnings, warning_bytes);
    binary->directory = memcpy(binary->warnings + warning_bytes, directory, directory_bytes);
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

bool binary_files_may_differ(const struct binary *left, const struct binary *right)
{
    if (hash_equal(left->dependencies, BAKED_FILES) || hash_equal(right->dependencies, BAKED_FILES))
        return false;
    return !hash_equal(left->dependencies, right->dependencies) ||
           hash_equal(left->dependencies, (struct hash){});
}
