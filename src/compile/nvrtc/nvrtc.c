// The compiler for GPUs.
#include "compile/nvrtc/nvrtc.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"
#include "compile/builtin.h"
#include "compile/debug_source.h"
#include "compile/diagnostics.h"
#include "compile/nvrtc/find.h"
#include "compile/nvrtc/load.h"
#include "compile/nvrtc/nvjitlink.h"
#include "compile/nvrtc/pch.h"
#include "compile/nvrtc/ptx_state.h"

// After a compile this slow, the next one with the same shared text precompiles it.
enum { SLOW_NS = 100 * 1000 * 1000 };

struct nvrtc_compiler {
    struct compiler base;
    const struct log *log;
    int architecture; // 90 for sm_90.
    char *debug_folder;
    struct nvrtc_library library;
    struct pch_store *pch_store;
};

// One run, as handed to the thread that does it.
struct job {
    struct nvrtc_compiler *compiler;
    const struct program *program;
    struct nvrtc_extras *extras;
    struct binary *const *units; // To link, in place of compiling.
    struct survey survey;
    struct nvrtc_input input;
    struct nvrtc_choices choices;
    struct nvrtc_output output;

    jk_status status;
    struct binary *binary;
    char *message;
};

static jk_status call(struct job *job, const struct nvrtc_input *input,
                      struct nvrtc_choices choices)
{
    return nvrtc_call(&job->compiler->library, input, &choices, job->program->environment,
                      &job->output);
}

// Tries the fastest way first, then the full one, since a failure may not be the program's fault.
static jk_status compile_whole(struct job *job)
{
    const struct nvrtc_output *output = &job->output;
    struct nvrtc_choices choices = job->choices;

    // --minimal leaves out textures, surfaces and the CUDA runtime's types, which CUB needs.
    choices.minimal = choices.version >= NVRTC_WITH_MINIMAL && job->survey.shared != WEIGHT_HEAVY &&
                      job->survey.own != WEIGHT_HEAVY;
    choices.many_kernels = job->program->is_batch;
    jk_status status = call(job, &job->input, choices);
    if (status == JK_OK && output->result == NVRTC_BAD_SOURCE && choices.minimal)
        status = call(job, &job->input, job->choices);
    return status;
}

static char *make_pch(void *user, const char *path)
{
    struct job *job = user;
    struct nvrtc_input shared_only = job->input;
    struct nvrtc_choices choices = job->choices;
    shared_only.source = NVRTC_SOURCE_START;
    choices.create_pch = path;
    bool made = call(job, &shared_only, choices) == JK_OK && job->output.result == NVRTC_OK;
    log_write(job->compiler->log, JK_LOG_VERBOSE, "%s: %s the shared text", job->program->name,
              made ? "precompiled" : "cannot precompile");
    return made ? strdup(job->output.log.data) : NULL;
}

// False if the program has yet to be compiled. Errors are left to a whole compile, so that they
// read the same either way.
static bool compile_after_pch(struct job *job, struct hash key, const struct pch *pch)
{
    struct nvrtc_choices choices = job->choices;
    choices.use_pch = pch->path;
    if (call(job, &job->input, choices) != JK_OK)
        return false;

    struct text *log = &job->output.log, whole_log = {};
    if (!strstr(log->data, "using precompiled header file")) {
        pch_abandon(job->compiler->pch_store, key);
        return false;
    }
    text_format(&whole_log, "%s\n%s", pch->log, log->data);
    text_free(log);
    *log = whole_log;
    return !log->failed && job->output.result == NVRTC_OK;
}

static jk_status compile(struct job *job)
{
    const struct program *program = job->program;
    struct pch_store *store = job->compiler->pch_store;
    // Loading a precompiled header takes longer than parsing a light text.
    if (job->choices.version < NVRTC_WITH_PCH || job->survey.shared == WEIGHT_LIGHT ||
        hash_equal(program->dependencies, (struct hash){}))
        return compile_whole(job);

    // NVRTC does not notice when a header changes under a precompiled one, so the key must.
    struct hash key = program->dependencies;
    hash_add(&key, &program->environment->hash, sizeof program->environment->hash);
    hash_add_string(&key, program->shared);
    hash_add_number(&key, job->survey.needs_overloads);

    struct pch pch = pch_obtain(store, key, job->survey.shared == WEIGHT_HEAVY, make_pch, job);
    bool compiled = pch.path && compile_after_pch(job, key, &pch);
    pch_release(&pch);
    if (compiled)
        return JK_OK;

    uint64_t start_ns = monotonic_ns();
    jk_status status = compile_whole(job);
    if (status == JK_OK && job->output.result == NVRTC_OK && monotonic_ns() - start_ns > SLOW_NS)
        pch_request(store, key);
    return status;
}

static jk_status make_binary(struct job *job, const char *messages)
{
    const struct nvrtc_output *output = &job->output;
    const char *name = job->program->name;
    const char *reason = job->compiler->library.GetErrorString(output->result);
    if (output->result == NVRTC_OK && output->cubin.length == 0)
        return fail(JK_ERROR_COMPILE, "%s: error: the compiler options leave no machine code",
                    name);
    if (output->result == NVRTC_OK) {
        job->binary = binary_create(output->cubin.data, output->cubin.length,
                                    text_string(&output->ptx), messages);
        return job->binary ? JK_OK : fail_memory();
    }
    if (output->result != NVRTC_BAD_SOURCE && output->result != NVRTC_BAD_OPTION)
        return fail(JK_ERROR_UNAVAILABLE, "%s failed with %s\n%s", job->compiler->base.path, reason,
                    messages);
    return *messages ? fail(JK_ERROR_COMPILE, "%s", messages)
                     : fail(JK_ERROR_COMPILE, "%s: error: %s", name, reason);
}

static jk_status conclude(struct job *job)
{
    struct text messages = {};
    if (job->program->environment->debug)
        debug_source_restore_names(job->compiler->debug_folder, job->output.log.data);
    diagnostics_rewrite(&job->compiler->base, job->program, job->output.log.data, &messages);
    jk_status status = messages.failed ? fail_memory() : make_binary(job, text_string(&messages));
    text_free(&messages);
    return status;
}

// A GPU that NVRTC does not know gets the code of the nearest one below it. That need not be its
// last: sm_103 came out after sm_120. If the cubin does not load, the driver compiles the PTX.
static jk_status choose_architecture(const struct nvrtc_compiler *compiler, char **architecture)
{
    const struct nvrtc_library *nvrtc = &compiler->library;
    if (compiler->architecture < nvrtc->architectures[0])
        return fail(JK_ERROR_UNAVAILABLE,
                    "%s is too old for NVRTC %d.%d (%s), which starts at sm_%d; set JITKILN_NVRTC "
                    "to an older NVRTC",
                    compiler->base.target, nvrtc->version / 100, nvrtc->version % 100,
                    compiler->base.path, nvrtc->architectures[0]);

    const int *nearest = nvrtc->architectures + nvrtc->architecture_count - 1;
    while (*nearest > compiler->architecture)
        nearest--;
    *architecture = *nearest == compiler->architecture ? strdup(compiler->base.target)
                                                       : string_format("sm_%d", *nearest);
    return *architecture ? JK_OK : fail_memory();
}

static jk_status translate(struct job *job)
{
    struct nvrtc_compiler *compiler = job->compiler;
    const char *debug_folder = job->program->environment->debug ? compiler->debug_folder : NULL;
    job->survey = survey_program(job->program);
    job->choices.relocatable = job->extras->product != NVRTC_MACHINE_CODE;
    job->choices.link_time = job->extras->product == NVRTC_LINK_TIME_CODE;

    jk_status status = nvrtc_input_create(&compiler->base, job->program, job->survey,
                                          compiler->library.version, debug_folder, &job->input);
    job->input.expressions = job->extras->expressions;
    if (status == JK_OK)
        status = compile(job);
    job->extras->symbols = job->output.symbols;
    job->output.symbols = (struct strings){};
    return status == JK_OK ? conclude(job) : status;
}

static jk_status link_units(struct job *job)
{
    struct strings options = {};
    struct link_request request = {job->compiler->base.path, job->choices.version / 100, &options,
                                   job->program, job->units};
    jk_status status = nvrtc_options(&job->choices, job->program->environment, &options);
    if (status == JK_OK)
        status = nvjitlink_run(&request, &job->binary);
    strings_free(&options);
    return status;
}

static void *run_job(void *argument)
{
    struct job *job = argument;
    struct nvrtc_compiler *compiler = job->compiler;
    char *architecture = NULL;

    jk_status status = nvrtc_load(compiler->base.path, &compiler->library);
    if (status == JK_OK)
        status = choose_architecture(compiler, &architecture);
    if (status == JK_OK) {
        job->choices = (struct nvrtc_choices){.version = compiler->library.version,
                                              .architecture = architecture,
                                              .system_dirs = &compiler->base.system_dirs};
        status = job->units ? link_units(job) : translate(job);
    }
    job->status = status;
    job->message = error_take();

    nvrtc_output_free(&job->output);
    nvrtc_input_free(&job->input);
    free(architecture);
    return NULL;
}

// NVRTC needs a deep stack, and the caller's may be tiny.
static jk_status run_on_thread(struct compiler *base, struct job job, struct binary **binary)
{
    *binary = NULL;
    if (base->missing)
        return fail(JK_ERROR_UNAVAILABLE, "%s", base->missing);

    job.compiler = (struct nvrtc_compiler *)base;
    pthread_t thread;
    jk_status status = thread_start(&thread, run_job, &job);
    if (status != JK_OK)
        return status;
    pthread_join(thread, NULL);

    *binary = job.binary;
    if (job.status != JK_OK)
        error_set("%s", job.message ? job.message : "out of host memory");
    free(job.message);
    return job.status;
}

jk_status nvrtc_run(struct compiler *compiler, const struct program *program,
                    struct nvrtc_extras *extras, struct binary **binary)
{
    return run_on_thread(compiler, (struct job){.program = program, .extras = extras}, binary);
}

jk_status nvrtc_link(struct compiler *compiler, const struct program *program,
                     struct binary *const *units, struct binary **binary)
{
    return run_on_thread(compiler, (struct job){.program = program, .units = units}, binary);
}

static jk_status run(struct compiler *compiler, const struct program *program,
                     struct binary **binary)
{
    return program->units.count ? nvrtc_run_module(compiler, program, binary)
                                : nvrtc_run(compiler, program, &(struct nvrtc_extras){}, binary);
}

static bool has_state(const struct binary *binary)
{
    return ptx_has_state(binary->ptx);
}

static void destroy(struct compiler *base)
{
    struct nvrtc_compiler *compiler = (struct nvrtc_compiler *)base;
    pch_store_destroy(compiler->pch_store);
    free(compiler->debug_folder);
    free(base->target);
    free(base->path);
    free(base->missing);
    strings_free(&base->system_dirs);
    free(compiler);
}

int architecture_number(const char *target)
{
    if (fnmatch("sm_[0-9][0-9]?([0-9])?([af])", target, FNM_EXTMATCH) != 0)
        return 0;
    return (int)strtol(target + strlen("sm_"), NULL, 10);
}

// The defaults are taken as the newest NVRTC gets them; which of them apply follows from the build.
static jk_status identify(struct compiler *compiler, struct hash build)
{
    struct nvrtc_choices choices = {.version = NVRTC_WITH_CACHE, .architecture = compiler->target};
    struct strings defaults = {};
    jk_status status = nvrtc_options(&choices, &(struct environment){.debug = true}, &defaults);
    compiler->identity = build;
    hash_add_string(&compiler->identity, builtin_digest);
    for (size_t i = 0; i < defaults.count; i++)
        hash_add_string(&compiler->identity, defaults.items[i]);
    strings_free(&defaults);
    return status;
}

jk_status nvrtc_compiler_create(const struct nvrtc_settings *settings, struct compiler **compiler)
{
    static const struct compiler_ops OPS = {.run = run, .has_state = has_state, .destroy = destroy};
    static const struct header *const HEADERS[] = {builtin_jitkiln_headers, builtin_std_headers,
                                                   NULL};

    *compiler = NULL;
    int architecture = architecture_number(settings->architecture);
    if (!architecture)
        return fail(JK_ERROR_ARGUMENT, "the architecture \"%s\" is not of the form sm_90",
                    settings->architecture);
    struct nvrtc_compiler *nvrtc = malloc(sizeof *nvrtc);
    if (!nvrtc)
        return fail_memory();

    struct toolkit toolkit = {};
    jk_status status = toolkit_find(settings->path, settings->driver_version, &toolkit);
    *nvrtc = (struct nvrtc_compiler){
        .base = {.ops = &OPS,
                 .target = strdup(settings->architecture),
                 .path = toolkit.library,
                 .missing = toolkit.missing,
                 .builtin_headers = HEADERS,
                 .system_dirs = toolkit.include_dirs,
                 .programs_per_turn = 4},
        .log = settings->log,
        .architecture = architecture,
        .debug_folder = debug_source_folder(),
        .pch_store = pch_store_create(),
    };
    if (status == JK_OK && (!nvrtc->base.target || !nvrtc->debug_folder || !nvrtc->pch_store))
        status = fail_memory();
    if (status == JK_OK)
        status = identify(&nvrtc->base, toolkit.build);

    if (status == JK_OK)
        *compiler = &nvrtc->base;
    else
        destroy(&nvrtc->base);
    return status;
}
