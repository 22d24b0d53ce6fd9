// Goes as far as the names of headers, and opens no file.
#include <string.h>

#include "cache/directives.h"
#include "cache/macros.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes)
{
    struct text list = {};
    struct macros macros = {};
    struct strings headers = {};
    directives_parse((const char *)data, bytes, &list);
    for (size_t at = 0; at < list.length; at += strlen(list.data + at) + 1) {
        const char *operand = list.data + at + 1;
        if (list.data[at] == DIRECTIVE_DEFINE)
            macros_define(&macros, operand);
        else if (list.data[at] == DIRECTIVE_CONDITION)
            macros_find_probed(&macros, operand, &headers);
        else
            macros_find_included(&macros, operand, &headers);
    }
    strings_free(&headers);
    macros_free(&macros);
    text_free(&list);
    return 0;
}
