#include "compile/nvrtc/ptx_state.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"

// String literals, the names that assert prints, and the tables of math functions.
static const char *const READ_ONLY_PREFIXES[] = {"$str", "__unnamed_", "__cudart_"};

// `declaration` runs from `.global` on: `.global .align 4 .b8 name[16] = {...};`.
static bool is_state(const char *ptx, const char *declaration)
{
    const char *end = declaration + strcspn(declaration, "[=;\n");
    while (end[-1] == ' ')
        end--;
    const char *name = end;
    while (name > declaration && name[-1] != ' ')
        name--;
    for (size_t i = 0; i < COUNT_OF(READ_ONLY_PREFIXES); i++)
        if (string_starts_with(name, READ_ONLY_PREFIXES[i]))
            return false;

    // Library headers leave many objects that nothing refers to.
    size_t length = (size_t)(end - name);
    return memmem(end, strlen(end), name, length) ||
           memmem(ptx, (size_t)(name - ptx), name, length);
}

bool ptx_has_state(const char *ptx)
{
    // In an instruction, such as ld.global, the word has no space before it.
    for (const char *at = ptx; (at = strstr(at, ".global ")); at++)
        if ((at == ptx || strchr(" \t\n", at[-1])) && is_state(ptx, at))
            return true;
    return false;
}
