#include "compile/module_unit.h"

#include <stdlib.h>
#include <string.h>

// The variables of the shared text must be defined in one unit only. So in the others the context's
// constants are extern, and debug mode's variables have other names.
static void add_as_later_unit(struct text *out, const char *shared, size_t index)
{
    static const char constant_start[] = "#line 1 \"jk_set_constant\"\n";
    text_format(out,
                "#define jk_fault jk_fault_%zu\n#define range_begin jk_range_begin_%zu\n"
                "#include <jitkiln/prelude.h>\n#undef range_begin\n",
                index, index);
    for (const char *at; (at = strstr(shared, constant_start)); shared = at) {
        at += strlen(constant_start);
        text_add_bytes(out, shared, (size_t)(at - shared));
        text_add(out, "extern ");
    }
    text_add(out, shared);
}

jk_status module_unit_create(const struct program *whole, size_t index,
                             const struct text *generated, struct program *unit)
{
    struct text shared = {};
    if (index)
        add_as_later_unit(&shared, whole->shared, index);
    else
        text_add(&shared, whole->shared);

    char *shared_text;
    jk_status status = text_finish(&shared, &shared_text);
    *unit = (struct program){
        .name = whole->name,
        .environment = whole->environment,
        .shared = shared_text,
        .own = string_format("%s%s", whole->units.items[index], text_string(generated)),
    };
    return status == JK_OK && (!unit->own || generated->failed) ? fail_memory() : status;
}

void module_unit_free(struct program *unit)
{
    free((char *)unit->shared);
    free((char *)unit->own);
}
