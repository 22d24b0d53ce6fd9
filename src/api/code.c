// Adding folders, headers, includes and code to a context.
#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "base/file.h"
#include "source/input.h"

void code_free(struct code *code)
{
    environment_free(&code->environment);
    for (size_t i = 0; i < code->blocks.count; i++)
        free(code->blocks.items[i].text);
    free(code->blocks.items);
    table_free(&code->header_numbers);
    table_free(&code->ever_included);
    snapshot_release(code->bare);
    snapshot_release(code->latest);
}

// Retires every build made so far. The caller holds the lock.
static void note_change(struct code *code)
{
    snapshot_release(code->latest);
    code->latest = NULL;
    code->generation++;
}

// Each of the edits below runs under the lock, and either keeps `*text`, setting it to NULL, or
// leaves it to be freed.
typedef jk_status edit_fn(struct code *code, char **text, const void *detail);

static jk_status edit(jk_context *context, jk_status status, edit_fn *apply, char **text,
                      const void *detail)
{
    if (status == JK_OK) {
        pthread_mutex_lock(&context->code.lock);
        status = apply(&context->code, text, detail);
        pthread_mutex_unlock(&context->code.lock);
    }
    free(*text);
    return status;
}

static jk_status add_dir(struct code *code, char **dir, const void *)
{
    if (strings_contain(&code->environment.include_dirs, *dir))
        return JK_OK;
    if (!strings_add(&code->environment.include_dirs, *dir))
        return fail_memory();
    note_change(code);
    return JK_OK;
}

static jk_status add_header(struct code *code, char **text, const void *name)
{
    size_t count = code->environment.headers.count;
    size_t number = table_get(&code->header_numbers, hash_string(name));
    struct header *header = number ? &code->environment.headers.items[number - 1] : NULL;
    if (!header) {
        char *kept_name = strdup(name);
        if (!kept_name ||
            !array_push(&code->environment.headers, (struct header){kept_name, *text}) ||
            !table_set(&code->header_numbers, hash_string(name), count + 1)) {
            code->environment.headers.count = count;
            free(kept_name);
            return fail_memory();
        }
        *text = NULL;
    } else if (strcmp(header->text, *text) != 0) {
        char *replaced = (char *)header->text;
        header->text = *text;
        *text = replaced;
    } else {
        return JK_OK;
    }
    note_change(code);
    code->revision++;
    return JK_OK;
}

static struct block *find_block(struct code *code, enum block_kind kind, const char *text)
{
    for (size_t i = code->blocks.count; i-- > 0;)
        if (code->blocks.items[i].kind == kind && strcmp(code->blocks.items[i].text, text) == 0)
            return &code->blocks.items[i];
    return NULL;
}

static jk_status check_code_block(const struct block *block)
{
    char *name = code_block_name(block->number);
    jk_status status = name ? input_check_code(name, block->text) : fail_memory();
    free(name);
    return status;
}

static jk_status add_block(struct code *code, char **text, const void *pattern)
{
    struct block block = *(const struct block *)pattern;
    block.text = *text;
    block.number = code->code_blocks_added + 1;
    if (block.kind == BLOCK_INCLUDE) {
        struct hash key = hash_string(block.text);
        if (table_get(&code->ever_included, key) && find_block(code, block.kind, block.text))
            return JK_OK;
        if (!table_set(&code->ever_included, key, 1))
            return fail_memory();
    }

    jk_status status = block.kind == BLOCK_CODE ? check_code_block(&block) : JK_OK;
    if (status != JK_OK)
        return status;
    if (!array_push(&code->blocks, block))
        return fail_memory();
    *text = NULL;
    code->code_blocks_added += block.kind == BLOCK_CODE;
    note_change(code);
    return JK_OK;
}

static jk_status remove_block(struct code *code, char **text, const void *pattern)
{
    struct block *block = find_block(code, ((const struct block *)pattern)->kind, *text);
    if (!block)
        return fail(JK_ERROR_ARGUMENT, "that was never added, or has been removed");

    free(block->text);
    struct block *end = code->blocks.items + --code->blocks.count;
    memmove(block, block + 1, (size_t)(end - block) * sizeof *block);
    note_change(code);
    code->revision++;
    return JK_OK;
}

static jk_status edit_dirs(jk_context *context, const char *dir)
{
    if (!*dir)
        return fail(JK_ERROR_ARGUMENT, "the folder's name is empty");
    char *absolute = NULL;
    return edit(context, path_absolute(dir, &absolute), add_dir, &absolute, NULL);
}

static jk_status edit_includes(jk_context *context, edit_fn *apply, const char *name)
{
    char *clean;
    return edit(context, input_header_name(name, &clean), apply, &clean,
                &(struct block){.kind = BLOCK_INCLUDE});
}

static jk_status edit_code(jk_context *context, edit_fn *apply, const char *text)
{
    char *clean;
    return edit(context, input_source(text, &clean), apply, &clean,
                &(struct block){.kind = BLOCK_CODE});
}

jk_status jk_add_include_dir(jk_context *context, const char *dir)
{
    REQUIRE(context);
    REQUIRE(dir);
    return finish(edit_dirs(context, dir));
}

jk_status jk_add_header(jk_context *context, const char *name, const char *text)
{
    REQUIRE(context);
    REQUIRE(name);
    REQUIRE(text);
    char *clean_name, *clean_text;
    jk_status status = input_header_name(name, &clean_name);
    if (status == JK_OK)
        status =
            edit(context, input_source(text, &clean_text), add_header, &clean_text, clean_name);
    free(clean_name);
    return finish(status);
}

jk_status jk_add_include(jk_context *context, const char *name)
{
    REQUIRE(context);
    REQUIRE(name);
    return finish(edit_includes(context, add_block, name));
}

jk_status jk_remove_include(jk_context *context, const char *name)
{
    REQUIRE(context);
    REQUIRE(name);
    return finish(edit_includes(context, remove_block, name));
}

jk_status jk_add_code(jk_context *context, const char *text)
{
    REQUIRE(context);
    REQUIRE(text);
    return finish(edit_code(context, add_block, text));
}

jk_status jk_remove_code(jk_context *context, const char *text)
{
    REQUIRE(context);
    REQUIRE(text);
    return finish(edit_code(context, remove_block, text));
}

jk_status code_declare_constant(jk_context *context, const char *name, const struct type *type)
{
    char *copy = strdup(name);
    return edit(context, copy ? JK_OK : fail_memory(), add_block, &copy,
                &(struct block){.kind = BLOCK_CONSTANT, .type = type});
}

// The value of `option` if it has either spelling, or NULL.
static const char *option_value(const char *option, const char *long_form, const char *short_form)
{
    const char *form = string_starts_with(option, long_form) ? long_form : short_form;
    if (!string_starts_with(option, form))
        return NULL;
    return option + strlen(form) + strspn(option + strlen(form), " =");
}

// Options that bring in files become ordinary folders and includes, which the cache tracks.
jk_status code_add_option(jk_context *context, const char *option)
{
    if (!option)
        return fail(JK_ERROR_ARGUMENT, "one of the compiler options is NULL");
    char *clean;
    jk_status status = input_line("compiler option", option, &clean);
    if (status != JK_OK)
        return status;

    const char *dir = option_value(clean, "--include-path", "-I");
    const char *header = option_value(clean, "--pre-include", "-include");
    if (dir)
        status = edit_dirs(context, dir);
    else if (header)
        status = edit_includes(context, add_block, header);
    else if (!strings_add(&context->code.environment.options, clean))
        status = fail_memory();
    free(clean);
    return status;
}
