#include "compile/nvrtc_input.h"

#include <stdlib.h>
#include <string.h>

#include "compile/debug_source.h"

#define SHARED_NAME NOWHERE "shared"

// Takes `string` and keeps it for as long as the input.
static const char *keep(struct nvrtc_input *input, char *string)
{
    if (strings_take(&input->owned, string))
        return string;
    input->out_of_memory = true;
    return "";
}

// Keeps `text` under a directive that gives it `name`.
static const char *keep_named(struct nvrtc_input *input, const char *prefix, const char *name,
                              const char *text, const char *debug_folder)
{
    struct text named = {0}, relocated = {0};
    text_format(&named, "%s#line 1 \"", prefix);
    for (const char *at = name; *at; at++)
        text_format(&named, strchr("\"\\\n", *at) ? "\\%03o" : "%c", *at);
    text_format(&named, "\"\n%s\n", text);
    if (debug_folder)
        debug_source_save(debug_folder, text_string(&named), &relocated);
    input->out_of_memory |= named.failed;

    char *kept;
    text_finish(debug_folder ? &relocated : &named, &kept);
    text_free(&named);
    return keep(input, kept);
}

// The first header of a name wins.
static void add_header(struct nvrtc_input *input, const char *name, const char *text)
{
    for (size_t i = 0; i < input->names.count; i++)
        if (strcmp(input->names.items[i], name) == 0)
            return;
    input->out_of_memory |= !array_push(&input->names, name) || !array_push(&input->texts, text);
}

jk_status nvrtc_input_create(const struct compiler *compiler, const struct program *program,
                             const char *debug_folder, struct nvrtc_input *input)
{
    // Only what precedes the first #line can be precompiled, so the shared text is a header.
    input->source = keep_named(input, "#include <" SHARED_NAME ">\n", GENERATED_NAME, program->own,
                               debug_folder);
    add_header(input, SHARED_NAME,
               keep_named(input, "", GENERATED_NAME, program->shared, debug_folder));

    for (size_t i = 0; i < program->environment->headers.count; i++) {
        const struct header *header = &program->environment->headers.items[i];
        const char *alias = keep(input, string_format(NOWHERE "%zu", i));
        add_header(input, header->name, keep(input, string_format("#include <%s>\n", alias)));
        add_header(input, alias, keep_named(input, "", header->name, header->text, debug_folder));
    }
    for (const struct header *const *list = compiler->builtin_headers; *list; list++)
        for (const struct header *header = *list; header->name; header++)
            add_header(input, header->name, header->text);
    return input->out_of_memory ? fail_memory() : JK_OK;
}

void nvrtc_input_free(struct nvrtc_input *input)
{
    free(input->names.items);
    free(input->texts.items);
    strings_free(&input->owned);
}
