#include "compile/nvrtc/input.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "compile/builtin.h"
#include "compile/debug_source.h"
#include "compile/nvrtc/options.h"
#include "source/input.h"

// Takes `string` and keeps it for as long as the input.
static const char *keep(struct nvrtc_input *input, char *string)
{
    if (strings_take(&input->owned, string))
        return string;
    input->out_of_memory = true;
    return "";
}

static const char *keep_text(struct nvrtc_input *input, struct text *text)
{
    char *string;
    text_finish(text, &string);
    return keep(input, string);
}

// Keeps `text` under a directive that gives it `name`.
static const char *keep_named(struct nvrtc_input *input, const char *prefix, const char *name,
                              const char *text, const char *debug_folder)
{
    struct text named = {}, relocated = {};
    text_add(&named, prefix);
    add_line_directive(&named, name);
    text_format(&named, "%s\n", text);
    if (debug_folder)
        debug_source_save(debug_folder, text_string(&named), &relocated);
    input->out_of_memory |= named.failed;

    const char *kept = keep_text(input, debug_folder ? &relocated : &named);
    text_free(&named);
    return kept;
}

static bool has_header(const struct nvrtc_input *input, const char *name)
{
    return table_get(&input->known_names, hash_string(name));
}

// The first header of a name wins.
static void add_header(struct nvrtc_input *input, const char *name, const char *text)
{
    if (!has_header(input, name))
        input->out_of_memory |= !array_push(&input->names, name) ||
                                !array_push(&input->texts, text) ||
                                !table_set(&input->known_names, hash_string(name), 1);
}

// Older libcu++ reaches its own headers by quoted names such as "type_traits", which a stand-in
// would hide. So in a program that may use it, each stand-in brings its namesake along.
static void add_stand_ins_for_old_toolkit(struct nvrtc_input *input)
{
    for (const struct header *header = builtin_std_headers; header->name; header++)
        add_header(input, header->name,
                   keep(input, string_format("#pragma once\n#if __has_include(<cuda/std/%s>)\n"
                                             "#include <cuda/std/%s>\n#endif\n#line 1\n%s",
                                             header->name, header->name, header->text)));
}

// The built-in includes end where the first of the user's texts starts.
static const char *with_late_macros(struct nvrtc_input *input, const struct program *program)
{
    const char *rest = strstr(program->shared, "#line ");
    rest = rest ? rest : strchr(program->shared, '\0');
    struct text shared = {};
    text_add_bytes(&shared, program->shared, (size_t)(rest - program->shared));
    nvrtc_late_macros(program->environment, &shared);
    text_add(&shared, rest);
    return keep_text(input, &shared);
}

static void fill(const struct compiler *compiler, const struct program *program,
                 struct survey survey, int version, const char *debug_folder,
                 struct nvrtc_input *input)
{
    const struct environment *environment = program->environment;
    input->source =
        keep_named(input, NVRTC_SOURCE_START, GENERATED_NAME, program->own, debug_folder);
    add_header(
        input, NVRTC_SHARED_NAME,
        keep_named(input, "", GENERATED_NAME, with_late_macros(input, program), debug_folder));

    for (size_t i = 0; i < environment->headers.count; i++) {
        const struct header *header = &environment->headers.items[i];
        const char *alias = keep(input, string_format(NOWHERE "%zu", i));
        add_header(input, header->name, keep(input, string_format("#include <%s>\n", alias)));
        add_header(input, alias, keep_named(input, "", header->name, header->text, debug_folder));
    }
    if (!survey.needs_overloads)
        add_header(input, "jitkiln/overloads.h", "");
    if (version < NVRTC_WITH_ANGLED_INCLUDES &&
        (survey.shared > WEIGHT_LIGHT || survey.own > WEIGHT_LIGHT))
        add_stand_ins_for_old_toolkit(input);
    for (const struct header *const *list = compiler->builtin_headers; *list; list++)
        for (const struct header *header = *list; header->name; header++)
            add_header(input, header->name, header->text);
}

void nvrtc_input_free(struct nvrtc_input *input)
{
    free(input->names.items);
    free(input->texts.items);
    table_free(&input->known_names);
    strings_free(&input->owned);
}

// The path of `name` in the first `length` bytes of `folder`, or NULL if no such file is there.
// Links in its folder are followed, so that a file has one path and keeps its neighbours.
static const char *file_in(struct nvrtc_input *input, const char *folder, size_t length,
                           const char *name)
{
    const char *path = keep(input, string_format("%.*s/%s", (int)length, folder, name));
    if (access(path, F_OK) != 0)
        return NULL;
    const char *parent = keep(input, strndup(path, (size_t)(basename(path) - path)));
    return keep(input, string_format("%s/%s", keep(input, realpath(parent, NULL)), basename(path)));
}

// The user's file that `#include` finds for the bracketed or quoted name at `spelling`, or NULL.
static const char *resolve(struct nvrtc_input *input, const struct strings *include_dirs,
                           const char *includer, const char *spelling, size_t length)
{
    const char *name = keep(input, strndup(spelling + 1, length)), *path = NULL;
    if (has_header(input, name))
        return NULL;
    if (name[0] == '/')
        return file_in(input, "", 0, name);
    if (spelling[0] == '"' && includer[0] == '/')
        path = file_in(input, includer, (size_t)(basename(includer) - includer), name);
    for (size_t i = 0; !path && i < include_dirs->count; i++)
        path = file_in(input, include_dirs->items[i], strlen(include_dirs->items[i]), name);
    return path;
}

// NVRTC refuses a byte-order mark, and takes a lone CR for a space, even at the end of a comment.
static bool trips_nvrtc(const char *text)
{
    for (const char *at = text; (at = strchr(at, '\r')); at++)
        if (at[1] != '\n')
            return true;
    return skip_byte_order_mark(text) != text;
}

// A file that cannot be read is left for NVRTC to report.
static void add_file(struct nvrtc_input *input, const char *path, bool *any)
{
    struct text contents = {};
    if (!has_header(input, path) && file_try_read(path, MAX_SOURCE_BYTES, &contents) == 0) {
        const char *text = text_string(&contents);
        *any |= trips_nvrtc(text);
        char *clean;
        jk_status status = input_source(text, &clean);
        if (status == JK_OK || status == JK_ERROR_MEMORY)
            add_header(input, path, keep(input, clean));
    }
    text_free(&contents);
}

// Adds the user's files that `text` includes to the table, and returns it with their full paths.
static const char *redirect(struct nvrtc_input *input, const struct strings *include_dirs,
                            const char *name, const char *text, bool *any)
{
    struct text rewritten = {};
    struct lexer lexer = {text, text};
    for (const char *spelling; (spelling = next_include(&lexer));) {
        if (*spelling != '"' && *spelling != '<')
            continue;
        size_t length = strcspn(spelling + 1, *spelling == '"' ? "\"\n" : ">\n");
        const char *end = spelling + 1 + length;
        const char *path = resolve(input, include_dirs, name, spelling, length);
        if (!path || (*end != '"' && *end != '>'))
            continue;
        add_file(input, path, any);
        text_format(&rewritten, "%.*s\"%s\"", (int)(spelling - text), text, path);
        lexer.at = text = end + 1;
    }
    text_add(&rewritten, text);
    return keep_text(input, &rewritten);
}

// Moves clean copies of the user's header files into the table, and rewrites each #include of one
// to name it there. `*any` is set if one of them needed it.
static void clean_files(struct nvrtc_input *input, const struct strings *include_dirs, bool *any)
{
    input->source = redirect(input, include_dirs, NVRTC_SOURCE_NAME, input->source, any);
    for (size_t i = 0; i < input->texts.count && !input->out_of_memory; i++) {
        const char *text =
            redirect(input, include_dirs, input->names.items[i], input->texts.items[i], any);
        input->texts.items[i] = text; // Only now, since the table may have moved.
    }
}

jk_status nvrtc_input_create(const struct compiler *compiler, const struct program *program,
                             struct survey survey, int version, const char *debug_folder,
                             struct nvrtc_input *input)
{
    fill(compiler, program, survey, version, debug_folder, input);
    if (survey.shared == WEIGHT_LIGHT && survey.own == WEIGHT_LIGHT)
        return input->out_of_memory ? fail_memory() : JK_OK;

    bool any = false;
    clean_files(input, &program->environment->include_dirs, &any);
    if (!any && !input->out_of_memory) { // NVRTC is better left to read the files itself.
        nvrtc_input_free(input);
        *input = (struct nvrtc_input){};
        fill(compiler, program, survey, version, debug_folder, input);
    }
    return input->out_of_memory ? fail_memory() : JK_OK;
}
