#include <stdlib.h>
#include <string.h>

#include "compile/builtin.h"
#include "compile/debug_source.h"
#include "compile/directory.h"
#include "compile/host/diagnostics.h"
#include "compile/host/host.h"
#include "compile/host/module.h"
#include "compile/host/object.h"
#include "compile/host/options.h"
#include "compile/host/prelude.h"
#include "compile/host/workspace.h"
#include "compile/module_unit.h"

#define OBJECT_NAME "jk_object.so"
#define SURVEY_NAME "jk_survey.o"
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
    // division.h turns a division that would end the process into an error of the launch.
    "-fsanitize=integer-divide-by-zero,signed-integer-overflow",
    "-fno-sanitize-recover=integer-divide-by-zero",
    // Fibers have no use for these, which some distributions turn on.
    "-fno-stack-protector", "-fcf-protection=none", "-fno-asynchronous-unwind-tables",
    // The object binds to its own names, and has no start-up code to change the process.
    "-shared", "-fPIC", "-fno-plt", "-fno-semantic-interposition", "-Wl,-Bsymbolic,-z,relro",
    "-nostdinc", "-nostdlib", "-I", USER_HEADERS, "-I", BUILTIN_HEADERS,
};

// One of these lists follows the sources.
static const char *const library_flags[] = {"-o", OBJECT_NAME, "-lm", "-lc", "-lgcc", NULL};
static const char *const survey_flags[] = {
    "-o", SURVEY_NAME, "-c", "-O0", "-w", "-DJK_CPU_SURVEY", "-ffunction-sections", "-fdata-sections",
    NULL,
};
// clang-format on

// Flags for g++ alone, in a file that clang++ does not read, so neither has to be recognised. An
// `extern __shared__` array has no initialiser to call, and a unique symbol would be shared between
// loads and keep its object loaded for ever. The front end checks divisions for overflow, and the
// pass that is disabled would check all other arithmetic.
static const char specs[] = "*cc1plus:\n+ -fno-extern-tls-init -fno-gnu-unique "
                            "-fno-sanitize-recover=all -fdisable-tree-ubsan\n";

const struct header *const host_builtin_headers[] = {builtin_cpu_headers, builtin_jitkiln_headers,
                                                     builtin_std_headers, NULL};

// What one compile owns.
struct job {
    const struct host_compiler *host;
    const struct program *program;
    struct host_options options;
    struct workspace workspace;
    struct strings sources; // The names of those that have been written.
    struct host_module module;
    struct text output, object, diagnostics;
};

void host_hash_flags(struct hash *identity)
{
    hash_add_string(identity, specs);
    for (size_t index = 0; index < COUNT_OF(default_flags); index++)
        hash_add_string(identity, default_flags[index]);
}

// Takes `text`. In debug mode, a copy of the user's lines stays where a debugger finds it.
static jk_status write_file(const struct job *job, const char *subfolder, const char *name,
                            struct text *text, bool is_users)
{
    if (is_users && job->program->environment->debug && !text->failed) {
        struct text relocated = {};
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
    struct text text = {};
    add_line_directive(&text, header->name);
    text_add(&text, header->text);
    return write_file(job, is_users ? USER_HEADERS : BUILTIN_HEADERS, header->name, &text,
                      is_users);
}

static jk_status write_headers(const struct job *job)
{
    jk_status status = JK_OK;
    for (size_t list = COUNT_OF(host_builtin_headers) - 1; list-- > 0;) // The first list's win.
        for (const struct header *at = host_builtin_headers[list]; status == JK_OK && at->name;
             at++)
            status = write_header(job, at, false);

    const struct environment *environment = job->program->environment;
    for (size_t index = 0; status == JK_OK && index < environment->headers.count; index++)
        status = write_header(job, &environment->headers.items[index], true);
    return status;
}

// `program` is the job's, or its unit of this number.
static jk_status write_source(struct job *job, const struct program *program, size_t number)
{
    if (number == job->sources.count &&
        !strings_take(&job->sources, string_format("jk_source_%zu.cpp", number)))
        return fail_memory();
    size_t unit_count = job->program->units.count;
    struct text source = {};
    add_line_directive(&source, GENERATED_NAME);
    text_add(&source, unit_count > 1 ? "#define JK_CPU_LINKED\n" : "");
    host_prelude_add(&source, &job->host->compiler, program, text_string(&job->options.directives));
    text_add(&source, unit_count ? "#include <jitkiln/cpu/module.h>\n" : "");
    text_add(&source, program->shared);
    text_add(&source, program->own);
    return write_file(job, ".", job->sources.items[number], &source, true);
}

// Compiles the sources from `first_source` on.
static jk_status run_tool(struct job *job, size_t first_source, const char *const *last_flags)
{
    const struct environment *environment = job->program->environment;
    ARRAY_OF(const char *) arguments = {};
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
    for (size_t index = first_source; index < job->sources.count; index++)
        ok = ok && array_push(&arguments, job->sources.items[index]);
    for (; *last_flags; last_flags++)
        ok = ok && array_push(&arguments, *last_flags);
    ok = ok && array_push(&arguments, NULL);

    text_free(&job->output);
    jk_status status = ok ? workspace_run(&job->workspace, (char *const *)arguments.items,
                                          job->host->variables.items, &job->output)
                          : fail_memory();
    free(arguments.items);
    return status;
}

static jk_status fail_without_code(const struct job *job)
{
    const char *name = job->program->name;
    const char *twice = strstr(text_string(&job->output), "multiple definition of ");
    if (twice)
        return fail(JK_ERROR_COMPILE, "%s: error: %.*s", name, (int)strcspn(twice, ";\n"), twice);
    return fail(JK_ERROR_UNAVAILABLE, "the host compiler %s made no code for %s, and said: %s",
                job->host->compiler.path, name, job->output.length ? job->output.data : "nothing");
}

static jk_status fail_undefined(const struct job *job, const char *symbol)
{
    struct demangled undefined;
    jk_status status = demangle(symbol, &undefined);
    error_set("%s: error: `%s` is used but never defined", job->program->name,
              status == JK_OK ? undefined.name : symbol);
    free(undefined.name);
    return JK_ERROR_COMPILE;
}

// Reads the diagnostics of the last run, and the file that it made.
static jk_status collect(struct job *job, const char *object_name)
{
    text_free(&job->diagnostics);
    text_free(&job->object);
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

    jk_status status = workspace_read(&job->workspace, object_name, &job->object);
    return status == JK_OK || status == JK_ERROR_MEMORY ? status : fail_without_code(job);
}

static jk_status write_unit(struct job *job, size_t index, struct text *generated)
{
    struct program unit;
    jk_status status = module_unit_create(job->program, index, generated, &unit);
    if (status == JK_OK)
        status = write_source(job, &unit, index);
    module_unit_free(&unit);
    text_free(generated);
    return status;
}

// Leaves the unit's source ready for the real compile.
static jk_status survey_unit(struct job *job, size_t index)
{
    const struct strings *instances = index ? &(struct strings){} : &job->program->instances;
    struct text generated = {};
    host_module_ask(instances, &generated);
    jk_status status = write_unit(job, index, &generated);
    if (status == JK_OK)
        status = run_tool(job, index, survey_flags);
    if (status == JK_OK)
        status = collect(job, SURVEY_NAME);
    if (status == JK_OK)
        status = host_module_answer(&job->module, &job->object, instances, &generated);
    if (status == JK_OK)
        status = write_unit(job, index, &generated);
    text_free(&generated);
    return status;
}

static jk_status make_binary(struct job *job, struct binary **binary)
{
    const char *undefined;
    if (!host_finish_object(job->object.data, job->object.length, &undefined))
        return fail_without_code(job);
    if (undefined)
        return fail_undefined(job, undefined);
    jk_status status =
        job->program->units.count ? host_module_list(&job->module, &job->object) : JK_OK;
    if (status != JK_OK)
        return status;

    const char *warnings = job->options.hide_warnings ? "" : text_string(&job->diagnostics);
    *binary = binary_create_listed(job->object.data, job->object.length, "", warnings,
                                   text_string(&job->module.directory));
    return *binary ? JK_OK : fail_memory();
}

jk_status host_run(struct compiler *compiler, const struct program *program, struct binary **binary)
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
    if (status == JK_OK && !program->units.count)
        status = write_source(&job, program, 0);
    for (size_t index = 0; status == JK_OK && index < program->units.count; index++)
        status = survey_unit(&job, index);
    if (status == JK_OK)
        status = run_tool(&job, 0, library_flags);
    if (status == JK_OK)
        status = collect(&job, OBJECT_NAME);
    if (status == JK_OK)
        status = make_binary(&job, binary);

    workspace_remove(&job.workspace);
    host_options_free(&job.options);
    strings_free(&job.sources);
    host_module_free(&job.module);
    text_free(&job.output);
    text_free(&job.object);
    text_free(&job.diagnostics);
    return status;
}
