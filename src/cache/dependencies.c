#include "cache/dependencies.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "cache/directives.h"
#include "cache/macros.h"
#include "compile/nvrtc/options.h"

enum {
    MAX_PATHS = 200000, // Tried, that is. It is the only limit on how deep plain includes nest.
    MAX_DIRECTIVE_BYTES = 256 << 20,
    MAX_MACRO_DEPTH = 32, // Of includes through macros that such includes define.
};

enum { ABSENT = 1, PRESENT };

struct source {
    char *name;      // For messages. A file's is its path.
    bool is_on_disk; // So that quoted names are sought beside it.
    struct text directives;
};

struct finder {
    const struct compiler *compiler;
    const struct environment *environment;
    struct strings dirs; // In search order.
    // The user's headers in memory, numbered from 1, in a chain for each last part of a name.
    struct table first_namesake;
    size_t *next_namesake;

    ARRAY_OF(struct source) sources;
    size_t followed;        // The sources whose plain includes have been followed.
    size_t directive_bytes; // In all of them.
    struct macros macros;
    struct table paths; // To ABSENT or PRESENT.
    struct table done;  // The searches that were made, and the texts that were parsed.

    struct text list;
    char *obstacle;
};

// Says whether this is the first time that `key` comes up.
static jk_status note(struct finder *finder, struct hash key, bool *is_new)
{
    *is_new = !table_get(&finder->done, key);
    return !*is_new || table_set(&finder->done, key, 1) ? JK_OK : fail_memory();
}

// Keeps the first failure as the obstacle, so that the search can go on to list what it can.
static jk_status tolerate(struct finder *finder, const char *where, jk_status status)
{
    if (status == JK_OK || status == JK_ERROR_MEMORY)
        return status;
    if (!finder->obstacle)
        finder->obstacle = string_format("%s: %s", where, jk_last_error());
    return finder->obstacle ? JK_OK : fail_memory();
}

static jk_status add_source(struct finder *finder, const char *name, bool is_on_disk,
                            const char *text, size_t bytes)
{
    if (finder->directive_bytes > MAX_DIRECTIVE_BYTES)
        return fail(JK_ERROR_LIMIT, "the headers hold over %d bytes of directives",
                    MAX_DIRECTIVE_BYTES);
    struct source source = {.name = strdup(name), .is_on_disk = is_on_disk};
    directives_parse(text, bytes, &source.directives);
    finder->directive_bytes += source.directives.length;
    if (source.name && !source.directives.failed && array_push(&finder->sources, source))
        return JK_OK;
    free(source.name);
    text_free(&source.directives);
    return fail_memory();
}

// One file has endless paths ("a/../a/x.h"), but its includes lead to the same files from all of
// those that end in the same folder.
static jk_status add_file(struct finder *finder, const struct dependency *file,
                          const struct text *contents)
{
    char *folder = string_format("%.*s.", (int)(basename(file->path) - file->path), file->path);
    if (!folder)
        return fail_memory();
    struct stat facts;
    struct hash key = file->contents;
    if (stat(folder, &facts) == 0)
        hash_add(&key, (uint64_t[]){facts.st_dev, facts.st_ino}, 2 * sizeof(uint64_t));
    else
        hash_add_string(&key, folder);
    free(folder);

    bool is_new;
    jk_status status = note(finder, key, &is_new);
    if (status == JK_OK && is_new)
        status = add_source(finder, file->path, true, contents->data, contents->length);
    return status;
}

static bool is_in_toolkit(const struct finder *finder, const char *path)
{
    const struct strings *dirs = &finder->compiler->system_dirs;
    for (size_t i = 0; i < dirs->count; i++)
        if (string_starts_with(path, dirs->items[i]) && path[strlen(dirs->items[i])] == '/')
            return true;
    return false;
}

static jk_status read_path(struct finder *finder, const char *path, struct hash key)
{
    if (finder->paths.count == MAX_PATHS)
        return fail(JK_ERROR_LIMIT, "finding the headers takes over %d paths", MAX_PATHS);
    struct dependency file;
    struct text contents = {};
    int error = dependency_read(path, is_in_toolkit(finder, path), &file, &contents);
    bool present = file.kind != DEPENDENCY_ABSENT;
    jk_status status = table_set(&finder->paths, key, present ? PRESENT : ABSENT)
                           ? file_status(error, "read", path)
                           : fail_memory();
    if (status == JK_OK)
        dependency_write(&finder->list, &file);
    if (status == JK_OK && present)
        status = add_file(finder, &file, &contents);
    text_free(&contents);
    return status;
}

// Takes `path`, which may be the NULL of a failed allocation.
static jk_status probe(struct finder *finder, char *path, bool *found)
{
    if (!path)
        return fail_memory();
    struct hash key = hash_string(path);
    jk_status status = table_get(&finder->paths, key) ? JK_OK : read_path(finder, path, key);
    *found |= table_get(&finder->paths, key) == PRESENT;
    free(path);
    return status;
}

// The host compiler sees these headers as files, which it can reach as "../x.h" too.
static jk_status probe_memory(struct finder *finder, const struct header *header, const char *name,
                              bool *found)
{
    if (strcmp(basename(header->name), basename(name)) != 0)
        return JK_OK;
    *found |= strcmp(header->name, name) == 0;
    bool is_new;
    jk_status status = note(finder, hash_bytes(header, sizeof *header), &is_new);
    if (status == JK_OK && is_new)
        status = add_source(finder, header->name, false, header->text, strlen(header->text));
    return status;
}

// With `try_all` it does not stop at the first match, as #include_next might not.
static jk_status search(struct finder *finder, const char *name, bool try_all)
{
    struct hash key = {.low = try_all};
    hash_add_string(&key, name);
    bool is_new, found = false;
    jk_status status = note(finder, key, &is_new);
    if (!is_new)
        return status;

    const struct environment *environment = finder->environment;
    size_t number = table_get(&finder->first_namesake, hash_string(basename(name)));
    for (; !status && number; number = finder->next_namesake[number])
        status = probe_memory(finder, &environment->headers.items[number - 1], name, &found);
    for (const struct header *const *list = finder->compiler->builtin_headers; *list; list++)
        for (const struct header *header = *list; !status && header->name; header++)
            status = probe_memory(finder, header, name, &found);
    if (status != JK_OK || (found && !try_all))
        return status;
    if (*name == '/')
        return probe(finder, strdup(name), &found);

    for (size_t i = 0; !status && i < finder->dirs.count && (try_all || !found); i++)
        status = probe(finder, string_format("%s/%s", finder->dirs.items[i], name), &found);
    return status;
}

static bool is_header_name(const char *text)
{
    return *text == '<' || *text == '"';
}

// `header` starts with a quote or an angle bracket. Anything else names nothing.
static jk_status follow(struct finder *finder, struct source from, const char *header, bool try_all)
{
    if (!is_header_name(header))
        return JK_OK;
    char *name = strndup(header + 1, strcspn(header + 1, *header == '<' ? ">" : "\""));
    if (!name)
        return fail_memory();

    // A file beside the includer does not end the search: NVRTC puts the headers in memory before
    // it, and ignores it if given --no-source-include.
    jk_status status = JK_OK;
    bool found = false;
    int folder_length = (int)(basename(from.name) - from.name);
    if (from.is_on_disk && *header == '"' && *name != '/')
        status = probe(finder, string_format("%.*s%s", folder_length, from.name, name), &found);
    if (status == JK_OK)
        status = search(finder, name, try_all);
    free(name);
    return status;
}

static jk_status follow_plain(struct finder *finder, struct source from, const char *directive)
{
    switch (*directive) {
    case DIRECTIVE_DEFINE:
        return macros_define(&finder->macros, directive + 1);
    case DIRECTIVE_CLOCK:
        return fail(JK_ERROR_LIMIT, "it uses __DATE__, __TIME__ or __TIMESTAMP__");
    case DIRECTIVE_CONDITION:
        return JK_OK;
    default:
        return follow(finder, from, directive + 1, *directive == DIRECTIVE_INCLUDE_NEXT);
    }
}

static jk_status follow_macros(struct finder *finder, struct source from, const char *directive)
{
    struct strings headers = {};
    jk_status status = JK_OK;
    bool try_all = *directive == DIRECTIVE_INCLUDE_NEXT;
    if (*directive == DIRECTIVE_CONDITION) {
        status = macros_find_probed(&finder->macros, directive + 1, &headers);
        try_all = true; // It may be __has_include_next.
    } else if ((*directive == DIRECTIVE_INCLUDE || try_all) && !is_header_name(directive + 1)) {
        status = macros_find_included(&finder->macros, directive + 1, &headers);
    }
    if (status == JK_ERROR_LIMIT)
        error_set("cannot tell which header `%.200s` names: %s", directive + 1, jk_last_error());
    for (size_t i = 0; !status && i < headers.count; i++)
        status = follow(finder, from, headers.items[i], try_all);
    strings_free(&headers);
    return status;
}

// `source` is a copy, since visiting adds sources and so moves them.
static jk_status visit(struct finder *finder, struct source source,
                       jk_status (*visitor)(struct finder *, struct source, const char *))
{
    jk_status status = JK_OK;
    const char *at = text_string(&source.directives), *end = at + source.directives.length;
    for (; !status && at < end; at += strlen(at) + 1)
        status = tolerate(finder, source.name, visitor(finder, source, at));
    return status;
}

// Each header can define macros that change what an earlier directive names, so the directives
// that use macros are gone over until they lead to nothing new.
static jk_status follow_all(struct finder *finder)
{
    jk_status status = JK_OK;
    for (int depth = 0; !status && finder->followed < finder->sources.count; depth++) {
        if (depth > MAX_MACRO_DEPTH)
            return fail(JK_ERROR_LIMIT, "includes through macros nest over %d deep",
                        MAX_MACRO_DEPTH);
        while (!status && finder->followed < finder->sources.count)
            status = visit(finder, finder->sources.items[finder->followed++], follow_plain);
        for (size_t i = 0; !status && i < finder->followed; i++)
            status = visit(finder, finder->sources.items[i], follow_macros);
    }
    return status;
}

// The value of the option at `at`: what follows its "=", or else the next string.
static const char *option_value(const struct strings *options, size_t at)
{
    const char *equals = strchr(options->items[at], '=');
    if (equals)
        return equals + 1;
    return at + 1 < options->count ? options->items[at + 1] : "";
}

// Takes the folders to search from NVRTC's options, which the host compiler follows too, and reads
// the others as the directives they stand for, in a file of the working folder.
static jk_status add_options(struct finder *finder, enum dependency_scope scope)
{
    struct nvrtc_choices choices = {
        .system_dirs = scope == WITH_TOOLKIT ? &finder->compiler->system_dirs : NULL};
    struct strings options = {};
    struct text lines = {};
    lines.failed = nvrtc_options(&choices, finder->environment, &options) != JK_OK;
    nvrtc_late_macros(finder->environment, &lines);
    for (size_t i = 0; i < options.count; i++) {
        const char *option = options.items[i], *value = option_value(&options, i);
        if (string_starts_with(option, "--include-path")) {
            lines.failed |= !strings_add(&finder->dirs, value);
        } else if (string_starts_with(option, "--pre-include")) {
            text_format(&lines, "#include \"%s\"\n", value);
        } else if (string_starts_with(option, "--define-macro")) {
            int name_length = (int)strcspn(value, "=");
            text_format(&lines, "#define %.*s %s\n\n", name_length, value,
                        value[name_length] ? value + name_length + 1 : "1");
        }
    }
    jk_status status = lines.failed ? fail_memory()
                                    : add_source(finder, "the compiler options", true,
                                                 text_string(&lines), lines.length);
    text_free(&lines);
    strings_free(&options);
    return status;
}

static jk_status chain_namesakes(struct finder *finder)
{
    const struct environment *environment = finder->environment;
    finder->next_namesake = calloc(environment->headers.count + 1, sizeof *finder->next_namesake);
    bool ok = finder->next_namesake;
    for (size_t number = environment->headers.count; ok && number; number--) {
        struct hash key = hash_string(basename(environment->headers.items[number - 1].name));
        finder->next_namesake[number] = table_get(&finder->first_namesake, key);
        ok = table_set(&finder->first_namesake, key, number);
    }
    return ok ? JK_OK : fail_memory();
}

static void finder_free(struct finder *finder)
{
    for (size_t i = 0; i < finder->sources.count; i++) {
        free(finder->sources.items[i].name);
        text_free(&finder->sources.items[i].directives);
    }
    free(finder->sources.items);
    strings_free(&finder->dirs);
    table_free(&finder->first_namesake);
    free(finder->next_namesake);
    macros_free(&finder->macros);
    table_free(&finder->paths);
    table_free(&finder->done);
    text_free(&finder->list);
    free(finder->obstacle);
}

static jk_status find(struct finder *finder, const struct program *program,
                      enum dependency_scope scope, struct manifest **manifest)
{
    jk_status status = chain_namesakes(finder);
    if (status == JK_OK)
        status = add_options(finder, scope);
    if (status == JK_OK)
        status = add_source(finder, "the context's code", false, program->shared,
                            strlen(program->shared));
    if (status == JK_OK)
        status = follow_all(finder);
    status = tolerate(finder, program->name, status);
    if (status != JK_OK)
        return status;

    struct reader list = wire_reader(&finder->list);
    *manifest = finder->list.failed ? NULL : manifest_create(list, finder->obstacle);
    return *manifest ? JK_OK : fail_memory();
}

jk_status dependencies_find(struct memory *known, const struct compiler *compiler,
                            const struct program *program, enum dependency_scope scope,
                            struct manifest **manifest)
{
    *manifest = NULL;
    struct finder finder = {.compiler = compiler, .environment = program->environment};
    jk_status status =
        add_source(&finder, program->name, false, program->own, strlen(program->own));
    if (status == JK_OK) {
        const struct text *own = &finder.sources.items[0].directives;
        struct hash key = program->environment->hash;
        hash_add_number(&key, scope);
        hash_add_string(&key, program->shared);
        hash_add(&key, text_string(own), own->length);

        struct entry earlier = memory_get(known, key);
        if (earlier.manifest && !manifest_touched_path(earlier.manifest))
            *manifest = manifest_retain(earlier.manifest);
        else if ((status = find(&finder, program, scope, manifest)) == JK_OK &&
                 !(*manifest)->obstacle)
            memory_put(known, key, (struct entry){.manifest = *manifest});
        entry_release(&earlier);
    }
    finder_free(&finder);
    return status;
}
