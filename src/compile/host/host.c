#include "compile/host/host.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/setting.h"
#include "compile/builtin.h"
#include "compile/debug_source.h"
#include "compile/host/object.h"
#include "compile/host/processor.h"

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = setting(NULL, name);
    return value ? value : fallback;
}

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

// Leaves `*path` NULL if there is no such program.
static jk_status find_program(const char *name, const char *search_path, char **path)
{
    if (strchr(name, '/'))
        return is_program(name) ? path_absolute(name, path) : JK_OK;

    for (const char *dir = search_path; *dir && !*path; dir += strspn(dir, ":")) {
        int length = (int)strcspn(dir, ":");
        char *candidate = string_format("%.*s/%s", length, dir, name);
        if (!candidate)
            return fail_memory();
        if (*dir == '/' && is_program(candidate)) // Never one in the working folder.
            *path = candidate;
        else
            free(candidate);
        dir += length;
    }
    return JK_OK;
}

// As for make, $CXX may have several words, such as "ccache g++". A path may hold spaces too.
static jk_status find_command(struct host_compiler *host, const char *search_path)
{
    const char *command = variable_or("CXX", "c++");
    const char *separators = is_program(command) && strchr(command, '/') ? "" : " \t";
    struct strings *words = &host->command;
    for (const char *at = command; *(at += strspn(at, separators)); at += strcspn(at, separators))
        if (!strings_take(words, strndup(at, strcspn(at, separators))))
            return fail_memory();

    struct compiler *compiler = &host->compiler;
    jk_status status = find_program(words->items[0], search_path, &compiler->path);
    if (status != JK_OK)
        return status;
    if (!compiler->path) {
        compiler->missing = string_format("the CPU device needs a host C++ compiler, and `%s` was "
                                          "not found (PATH is %s); install "
                                          "g++ or clang++, or set CXX",
                                          words->items[0], search_path);
        return compiler->missing ? JK_OK : fail_memory();
    }
    free(words->items[0]);
    words->items[0] = strdup(compiler->path);
    return words->items[0] ? JK_OK : fail_memory();
}

// Only what the tool needs to run: variables such as CPATH would change results behind the cache.
static bool choose_variables(struct strings *variables, const char *search_path)
{
    static const char *const inherited[] = {"HOME", "LD_LIBRARY_PATH"};
    bool ok = strings_add(variables, "LC_ALL=C") && strings_add(variables, "TMPDIR=.") &&
              strings_take(variables, string_format("PATH=%s", search_path));
    for (size_t index = 0; ok && index < COUNT_OF(inherited); index++) {
        const char *value = setting(NULL, inherited[index]);
        ok = !value || strings_take(variables, string_format("%s=%s", inherited[index], value));
    }
    return ok && array_push(variables, NULL);
}

// A program is known by its size and time, which an upgrade changes. Any word may name one.
static jk_status identify(struct host_compiler *host, const char *search_path)
{
    struct hash *identity = &host->compiler.identity;
    if (!host_processor_hash(identity))
        return fail(JK_ERROR_UNAVAILABLE, "cannot read the CPU's features from /proc/cpuinfo");
    hash_add_string(identity, JK_VERSION);
    hash_add_string(identity, builtin_digest);
    host_hash_flags(identity);

    jk_status status = JK_OK;
    for (size_t index = 0; status == JK_OK && index < host->command.count; index++) {
        char *path = NULL;
        struct stat file;
        hash_add_string(identity, host->command.items[index]);
        status = find_program(host->command.items[index], search_path, &path);
        if (path && stat(path, &file) == 0) {
            hash_add_number(identity, (uint64_t)file.st_size);
            hash_add(identity, &file.st_mtim, sizeof file.st_mtim);
        }
        free(path);
    }
    return status;
}

static void destroy(struct compiler *compiler)
{
    struct host_compiler *host = (struct host_compiler *)compiler;
    free(compiler->target);
    free(compiler->path);
    free(compiler->missing);
    strings_free(&host->command);
    strings_free(&host->variables);
    free(host->temporary_dir);
    free(host->debug_folder);
    free(host);
}

jk_status host_compiler_create(const struct log *log, struct compiler **compiler)
{
    static const struct compiler_ops ops = {host_run, host_has_state, destroy};
    struct host_compiler *host = malloc(sizeof *host);
    if (!host)
        return fail_memory();
    *host = (struct host_compiler){
        .compiler = {.ops = &ops, .target = strdup("cpu"), .builtin_headers = host_builtin_headers},
        .debug_folder = debug_source_folder(),
        .log = log,
    };

    const char *search_path = variable_or("PATH", "/usr/local/bin:/usr/bin:/bin");
    jk_status status = host->compiler.target && host->debug_folder &&
                               choose_variables(&host->variables, search_path)
                           ? path_absolute(setting_temporary_folder(), &host->temporary_dir)
                           : fail_memory();
    if (status == JK_OK)
        status = find_command(host, search_path);
    if (status == JK_OK)
        status = identify(host, search_path);
    if (status != JK_OK) {
        destroy(&host->compiler);
        return status;
    }
    *compiler = &host->compiler;
    return JK_OK;
}
