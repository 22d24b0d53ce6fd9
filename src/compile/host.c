// The host's C++ compiler, which turns a program into a shared object for the CPU device.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "compile/builtin.h"
#include "compile/compiler.h"
#include "compile/debug_source.h"
#include "compile/host_diagnostics.h"
#include "compile/host_elf.h"
#include "compile/host_options.h"
#include "compile/host_prelude.h"
#include "compile/host_processor.h"
#include "compile/host_workspace.h"

#define SOURCE_NAME "jk_source.cpp"
#define OBJECT_NAME "jk_object.so"
#define SPECS_NAME "jk_specs"
#define USER_HEADERS "jk_user"
#define BUILTIN_HEADERS "jk_builtin"

// Both g++ and clang++ take all of these.
// clang-format off
static const char *const default_flags[] = {
    "-std=c++17", "-O3", "-march=native", "-pipe", ("-specs=" SPECS_NAME),
    // As on a GPU. CUDA code reinterprets memory freely.
    "-fsigned-char", "-ffp-contract=fast", "-fno-math-errno", "-fno-trapping-math",
    "-fno-strict-aliasing", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics",
    "-Wno-narrowing", "-Wframe-larger-than=524288",
    // core.h turns this into an error of the launch. It would end the process.
    "-fsanitize=integer-divide-by-zero", "-fno-sanitize-recover=all",
    // Fibers have no use for these, which some distributions turn on.
    "-fno-stack-protector", "-fcf-protection=none", "-fno-asynchronous-unwind-tables",
    // The object binds to its own names, and has no start-up code to change the process.
    "-shared", "-fPIC", "-fno-plt", "-fno-semantic-interposition", "-Wl,-Bsymbolic,-z,relro",
    "-nostdinc", "-nostdlib", "-I", USER_HEADERS, "-I", BUILTIN_HEADERS,
    "-o", OBJECT_NAME, SOURCE_NAME, "-lm", "-lc", "-lgcc",
};
// clang-format on

// Flags for g++ alone, in a file that clang++ does not read, so neither has to be recognised. An
// `extern __shared__` array has no initialiser to call, and a unique symbol would be shared between
// loads and keep its object loaded for ever.
static const char specs[] = "*cc1plus:\n+ -fno-extern-tls-init -fno-gnu-unique\n";

static const struct header *const builtin_headers[] = {builtin_cpu_headers, builtin_jitkiln_headers,
                                                       builtin_std_headers, NULL};

struct host_compiler {
    struct compiler compiler;
    struct strings command;   // The program's path, and the further words of $CXX.
    struct strings variables; // Its environment, ending in NULL.
    char *temporary_dir;
    char *debug_folder;
    const struct log *log;
};

// What one compile owns.
struct job {
    const struct host_compiler *host;
    const struct program *program;
    struct host_options options;
    struct workspace workspace;
    struct text output, object, diagnostics;
};

// ---- Compiling ----------------------------------------------------------------------------------

// Takes `text`. In debug mode, a copy of the user's lines stays where a debugger finds it.
static jk_status write_file(const struct job *job, const char *subfolder, const char *name,
                            struct text *text, bool is_users)
{
    if (is_users && job->program->environment->debug && !text->failed) {
        struct text relocated = {0};
        debug_source_save(job->host->debug_folder, text->data, &relocated);
        text_free(text);
        *text = relocated;
    }
    jk_status status = text->failed ? fail_memory()
                                    : workspace_write(&job->workspace, subfolder, name, text->data);
    text_free(text);
    return status;
}

static jk_status write_header(const struct job *job, const struct header *header, bool is_users)
{
    struct text text = {0};
    host_line_directive(&text, header->name);
    text_add(&text, header->text);
    return write_file(job, is_users ? USER_HEADERS : BUILTIN_HEADERS, header->name, &text,
                      is_users);
}

static jk_status write_headers(const struct job *job)
{
    jk_status status = JK_OK;
    for (size_t list = COUNT_OF(builtin_headers) - 1; list-- > 0;) // The first list's win.
        for (const struct header *at = builtin_headers[list]; status == JK_OK && at->name; at++)
            status = write_header(job, at, false);

    const struct environment *environment = job->program->environment;
    for (size_t index = 0; status == JK_OK && index < environment->headers.count; index++)
        status = write_header(job, &environment->headers.items[index], true);
    return status;
}

static jk_status write_source(const struct job *job)
{
    struct text source = {0};
    host_line_directive(&source, GENERATED_NAME);
    host_prelude_add(&source, &job->host->compiler, job->program,
                     text_string(&job->options.directives));
    text_add(&source, job->program->shared);
    text_add(&source, job->program->own);
    return write_file(job, ".", SOURCE_NAME, &source, true);
}

static jk_status run_tool(struct job *job)
{
    const struct environment *environment = job->program->environment;
    ARRAY_OF(const char *) arguments = {0};
    bool ok = true;
    for (size_t index = 0; index < job->host->command.count; index++)
        ok = ok && array_push(&arguments, job->host->command.items[index]);
    for (size_t index = 0; index < COUNT_OF(default_flags); index++)
        ok = ok && array_push(&arguments, default_flags[index]);
    for (size_t index = 0; index < environment->include_dirs.count; index++)
        ok = ok && array_push(&arguments, "-I") &&
             array_push(&arguments, environment->include_dirs.items[index]);
    if (environment->debug)
        ok = ok && array_push(&arguments, "-g") && array_push(&arguments, "-DJK_DEBUG");
    for (size_t index = 0; index < job->options.flags.count; index++)
        ok = ok && array_push(&arguments, job->options.flags.items[index]);
    ok = ok && array_push(&arguments, NULL);

    jk_status status = ok ? workspace_run(&job->workspace, (char *const *)arguments.items,
                                          job->host->variables.items, &job->output)
                          : fail_memory();
    free(arguments.items);
    return status;
}

static jk_status collect(struct job *job, struct binary **binary)
{
    const char *name = job->program->name, *tool = job->host->compiler.path, *undefined;
    char *lines = strdup(text_string(&job->output));
    if (!lines)
        return fail_memory();
    debug_source_restore_names(job->host->debug_folder, lines);
    struct text *shown = &job->diagnostics;
    bool has_error = host_diagnostics_add(shown, lines, &job->host->compiler, job->program);
    free(lines);
    if (shown->failed)
        return fail_memory();
    if (has_error)
        return fail(JK_ERROR_COMPILE, "%s", shown->data);

    jk_status status = workspace_read(&job->workspace, OBJECT_NAME, &job->object);
    if (status == JK_ERROR_MEMORY)
        return status;
    if (status != JK_OK || !host_finish_object(job->object.data, job->object.length, &undefined))
        return fail(JK_ERROR_UNAVAILABLE, "the host compiler %s made no code for %s, and said: %s",
                    tool, name, job->output.length ? job->output.data : "nothing");
    if (undefined)
        return fail(JK_ERROR_COMPILE, "%s: error: `%s` is used but never defined", name, undefined);

    *binary = binary_create(job->object.data, job->object.length, "",
                            job->options.hide_warnings ? "" : text_string(shown));
    return *binary ? JK_OK : fail_memory();
}

static jk_status run(struct compiler *compiler, const struct program *program,
                     struct binary **binary)
{
    if (compiler->missing)
        return fail(JK_ERROR_UNAVAILABLE, "%s", compiler->missing);

    struct job job = {.host = (struct host_compiler *)compiler, .program = program};
    log_write(job.host->log, JK_LOG_VERBOSE, "compiling %s with %s", program->name, compiler->path);
    jk_status status = host_options_translate(&program->environment->options, &job.options);
    if (status == JK_OK)
        status = workspace_create(job.host->temporary_dir, &job.workspace);
    if (status == JK_OK)
        status = workspace_write(&job.workspace, ".", SPECS_NAME, specs);
    if (status == JK_OK)
        status = write_headers(&job);
    if (status == JK_OK)
        status = write_source(&job);
    if (status == JK_OK)
        status = run_tool(&job);
    if (status == JK_OK)
        status = collect(&job, binary);

    workspace_remove(&job.workspace);
    host_options_free(&job.options);
    text_free(&job.output);
    text_free(&job.object);
    text_free(&job.diagnostics);
    return status;
}

// ---- Finding the compiler -----------------------------------------------------------------------

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = secure_getenv(name);
    return value && value[strspn(value, " \t")] ? value : fallback;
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
        const char *value = variable_or(inherited[index], NULL);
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
    hash_add_string(identity, specs);
    for (size_t index = 0; index < COUNT_OF(default_flags); index++)
        hash_add_string(identity, default_flags[index]);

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
    static const struct compiler_ops ops = {run, host_has_state, destroy};
    struct host_compiler *host = malloc(sizeof *host);
    if (!host)
        return fail_memory();
    *host = (struct host_compiler){
        .compiler = {.ops = &ops, .target = strdup("cpu"), .builtin_headers = builtin_headers},
        .debug_folder = debug_source_folder(),
        .log = log,
    };

    const char *search_path = variable_or("PATH", "/usr/local/bin:/usr/bin:/bin");
    jk_status status = host->compiler.target && host->debug_folder &&
                               choose_variables(&host->variables, search_path)
                           ? path_absolute(variable_or("TMPDIR", "/tmp"), &host->temporary_dir)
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
