// Modules from source.
#include <stdlib.h>
#include <string.h>

#include "api/module/module.h"
#include "base/file.h"
#include "source/emit.h"
#include "source/input.h"
#include "source/lexer.h"

enum { MAX_SOURCES = 1024, MAX_INSTANCES = 4096 };

static bool is_word(struct token token)
{
    return token.kind == TOKEN_NAME || token.kind == TOKEN_NUMBER;
}

// Accepts a qualified name and one list of arguments, which holds nothing that could end a
// declaration, a directive or a macro's arguments, or start a comment or a literal.
static bool respace_instance(const char *text, struct text *out)
{
    struct lexer lexer = {text, text};
    struct token token, previous = {.start = ""};
    int angles = 0, parentheses = 0;
    for (; (token = lexer_next(&lexer)).kind != TOKEN_END; previous = token) {
        const char *allowed = parentheses ? ":<>,()[]*&|^+-~!=?"
                              : angles    ? ":<>,([]*&|^+-~!"
                                          : ":<";
        bool has_ended = !angles && token_is(previous, ">");
        if (has_ended || token_is(token, "_Pragma") ||
            (!angles && is_word(token) && is_word(previous)) ||
            !(is_word(token) || (token.kind == TOKEN_PUNCTUATION && strchr(allowed, *token.start))))
            return false;
        parentheses += token_is(token, "(") - token_is(token, ")");
        angles += parentheses ? 0 : token_is(token, "<") - token_is(token, ">");
        if (token_is(previous, ",") || (is_word(previous) && is_word(token)))
            text_add(out, " ");
        text_add_bytes(out, token.start, token.length);
    }
    return !angles && token_is(previous, ">");
}

jk_status module_clean_instance(const char *text, char **clean)
{
    *clean = NULL;
    char *line;
    jk_status status = input_line("instance", text, &line);
    if (status != JK_OK)
        return status;
    struct text respaced = {};
    status = respace_instance(line, &respaced)
                 ? text_finish(&respaced, clean)
                 : fail(JK_ERROR_ARGUMENT,
                        "\"%s\" is not an instance of a template, as \"scale<float, 4>\" is", line);
    text_free(&respaced);
    free(line);
    return status;
}

static jk_status read_instances(const jk_module_options *options, struct strings *instances)
{
    size_t count = options ? options->instance_count : 0;
    if (count > MAX_INSTANCES)
        return fail(JK_ERROR_LIMIT, "there are %zu instances; the limit is %d", count,
                    MAX_INSTANCES);
    for (size_t i = 0; i < count; i++) {
        if (!options->instances || !options->instances[i])
            return fail(JK_ERROR_ARGUMENT, "instance %zu of the options is NULL", i + 1);
        char *clean;
        jk_status status = module_clean_instance(options->instances[i], &clean);
        if (status != JK_OK)
            return status;
        if (strings_contain(instances, clean))
            free(clean);
        else if (!strings_take(instances, clean))
            return fail_memory();
    }
    return JK_OK;
}

static jk_status read_file(const char *path, char **clean)
{
    struct text contents = {};
    jk_status status = file_read(path, MAX_SOURCE_BYTES, &contents);
    if (status == JK_OK)
        status = input_source(text_string(&contents), clean);
    if (status == JK_OK && strlen(text_string(&contents)) != contents.length)
        status = fail(JK_ERROR_ARGUMENT, "it is not text; for a binary, use jk_module_load_file");
    text_free(&contents);
    return status == JK_ERROR_ARGUMENT ? fail(status, "%s: %s", path, jk_last_error()) : status;
}

// A file is included, so that it finds its neighbours and is tracked as they are.
static jk_status emit_file(struct text *unit, const char *path)
{
    char *absolute;
    jk_status status = path_absolute(path, &absolute);
    if (status != JK_OK)
        return status;
    if (strpbrk(absolute, "\"\\\r\n"))
        status = fail(JK_ERROR_ARGUMENT, "the path %s holds a quote, a backslash or a line break",
                      absolute);
    emit_generated(unit);
    text_format(unit, "#include \"%s\"\nstatic_assert(true, \"\");\n", absolute);
    free(absolute);
    return status;
}

static jk_status add_unit(jk_module *module, const char *path, const char *name, const char *text)
{
    char *clean = NULL, *finished;
    struct text unit = {};
    jk_status status = path ? read_file(path, &clean) : input_source(text, &clean);
    if (status == JK_OK)
        status = input_check_closed(path ? path : name, clean);
    if (status == JK_OK && path)
        status = emit_file(&unit, path);
    else if (status == JK_OK)
        emit_user_text(&unit, name, clean, FILE_SCOPE_CLOSER);
    if (status == JK_OK)
        status = text_finish(&unit, &finished);
    if (status == JK_OK) {
        module->needs |= text_needs(clean);
        hash_add_string(&module->identity, clean);
        status = strings_take(&module->units, finished) ? JK_OK : fail_memory();
    }
    text_free(&unit);
    free(clean);
    return status;
}

static jk_status add_source(jk_module *module, const jk_source *source, bool is_alone)
{
    static const uint64_t zeroes[COUNT_OF(source->reserved)];
    size_t number = module->units.count + 1;
    if (!source->text == !source->path || memcmp(source->reserved, zeroes, sizeof zeroes) != 0)
        return fail(JK_ERROR_ARGUMENT,
                    "source %zu must start from {0}, and set either its text or its path", number);

    char *name = NULL;
    jk_status status = JK_OK;
    if (source->name)
        status = input_line("name", source->name, &name);
    else if (!(name = is_alone ? strdup(module->name) : string_format("source %zu", number)))
        status = fail_memory();
    if (status == JK_OK)
        status = add_unit(module, source->path, name, source->text);
    free(name);
    return status;
}

static jk_status fail_to_compile(const jk_module *module, const struct strings *instances)
{
    struct text with = {};
    for (size_t i = 0; i < instances->count; i++)
        text_format(&with, "%s%s", i ? ", " : " with ", instances->items[i]);
    error_set("cannot compile %s%s\n%s", module->name, text_string(&with), jk_last_error());
    text_free(&with);
    return JK_ERROR_COMPILE;
}

// The context's constants are declared in every program, but are not the module's own.
static void hide_constants(const jk_module *module, struct directory *directory)
{
    struct constants *constants = &module->context->constants;
    pthread_rwlock_rdlock(&constants->lock);
    size_t kept = 0;
    for (size_t i = 0; i < directory->rows.count; i++) {
        struct row row = directory->rows.items[i];
        if (row.kind != ROW_VARIABLE || constant_position(constants, row.name, strlen(row.name)) >=
                                            module->snapshot->constant_count)
            directory->rows.items[kept++] = row;
    }
    directory->rows.count = kept;
    pthread_rwlock_unlock(&constants->lock);
}

jk_status module_compile(const jk_module *module, const struct strings *instances,
                         struct contents *contents)
{
    struct text own = {};
    for (size_t i = 0; i < module->units.count; i++)
        text_add(&own, module->units.items[i]);
    struct program program = {.name = module->name,
                              .own = text_string(&own),
                              .units = module->units,
                              .instances = *instances};
    unsigned needs = module->needs | NEEDS_OWN_PROGRAM;
    hash_add_string(&program.identity, "a module");
    hash_add(&program.identity, &module->identity, sizeof module->identity);
    for (size_t i = 0; i < instances->count; i++) {
        hash_add_string(&program.identity, instances->items[i]);
        needs |= text_needs(instances->items[i]);
    }

    struct binary *binary = NULL;
    jk_status status =
        own.failed ? fail_memory() : snapshot_program(module->snapshot, needs, NULL, &program);
    if (status == JK_OK)
        status = cache_obtain(module->context->cache, &program, &binary);
    if (status == JK_OK)
        status = image_create(module->context, &program, binary, module->snapshot->constant_count,
                              &contents->image);
    if (status == JK_OK)
        status = directory_read(contents->image->binary->directory, &contents->directory);
    if (status == JK_OK)
        hide_constants(module, &contents->directory);
    binary_release(binary);
    free((char *)program.shared);
    text_free(&own);
    return status == JK_ERROR_COMPILE ? fail_to_compile(module, instances) : status;
}

// An expression can also name a function or a variable, which the compilers let pass.
static jk_status check_instances(const jk_module *module, const struct strings *instances)
{
    const struct row *row;
    jk_status status = JK_OK;
    for (size_t i = 0; i < instances->count && status == JK_OK; i++)
        status = module_need(module, ROW_KERNEL, instances->items[i], &row);
    return status;
}

static jk_status create(jk_context *context, const jk_source *sources, size_t count,
                        const jk_module_options *options, jk_module **module)
{
    if (count < 1 || count > MAX_SOURCES)
        return fail(count ? JK_ERROR_LIMIT : JK_ERROR_ARGUMENT,
                    "a module has 1 to %d sources, not %zu", MAX_SOURCES, count);
    const char *file_name = count == 1 && sources->path ? basename(sources->path) : "";

    jk_module *made = NULL;
    struct strings instances = {};
    jk_status status = module_begin(context, options, *file_name ? file_name : "module", &made);
    if (status == JK_OK)
        status = read_instances(options, &instances);
    for (size_t i = 0; i < count && status == JK_OK; i++)
        status = add_source(made, &sources[i], count == 1);
    if (status == JK_OK)
        status = code_snapshot(context, false, &made->snapshot);
    if (status == JK_OK)
        status = module_compile(made, &instances, &made->contents);
    if (status == JK_OK)
        status = check_instances(made, &instances);
    strings_free(&instances);
    return module_end(made, status, options, module);
}

jk_status jk_module_create(jk_context *context, const char *source,
                           const jk_module_options *options, jk_module **module)
{
    REQUIRE_OUTPUT(module);
    REQUIRE(context);
    REQUIRE(source);
    return finish(create(context, &(jk_source){.text = source}, 1, options, module));
}

jk_status jk_module_create_file(jk_context *context, const char *path,
                                const jk_module_options *options, jk_module **module)
{
    REQUIRE_OUTPUT(module);
    REQUIRE(context);
    REQUIRE(path);
    return finish(create(context, &(jk_source){.path = path}, 1, options, module));
}

jk_status jk_module_link(jk_context *context, const jk_source *sources, size_t count,
                         const jk_module_options *options, jk_module **module)
{
    REQUIRE_OUTPUT(module);
    REQUIRE(context);
    REQUIRE(sources);
    return finish(create(context, sources, count, options, module));
}
