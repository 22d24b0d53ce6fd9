// The compiler for GPUs.
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"
#include "compile/builtin.h"
#include "compile/debug_source.h"
#include "compile/diagnostics.h"
#include "compile/nvrtc_find.h"
#include "compile/nvrtc_input.h"
#include "compile/nvrtc_load.h"
#include "compile/nvrtc_options.h"
#include "compile/ptx_state.h"

struct nvrtc_compiler {
    struct compiler base;
    const struct log *log;
    int architecture; // 90 for sm_90.
    char *debug_folder;
    struct nvrtc_library library;
};

// What one call of NVRTC gave.
struct output {
    nvrtc_result result;
    struct text log, ptx, cubin;
};

// One run, as handed to the thread that does it.
struct job {
    struct nvrtc_compiler *compiler;
    const struct program *program;
    struct nvrtc_input input;
    struct nvrtc_choices choices;
    struct output output;

    jk_status status;
    struct binary *binary;
    char *message;
};

static void output_free(struct output *output)
{
    text_free(&output->log);
    text_free(&output->ptx);
    text_free(&output->cubin);
}

static bool fetch(nvrtc_program program, nvrtc_result (*get_size)(nvrtc_program, size_t *),
                  nvrtc_result (*get)(nvrtc_program, char *), struct text *text)
{
    size_t bytes = 0;
    get_size(program, &bytes);
    char *room = text_extend(text, bytes);
    return room && (bytes == 0 || get(program, room) == NVRTC_OK);
}

// Replaces the job's output. Source that does not compile is no failure here.
static jk_status call_nvrtc(struct job *job)
{
    const struct nvrtc_library *nvrtc = &job->compiler->library;
    const struct nvrtc_input *input = &job->input;
    struct output *output = &job->output;
    output_free(output);

    struct strings options = {0};
    nvrtc_program program;
    bool complete =
        nvrtc_options(&job->choices, job->program->environment, &options) == JK_OK &&
        nvrtc->CreateProgram(&program, input->source, NVRTC_SOURCE_NAME, (int)input->names.count,
                             input->texts.items, input->names.items) == NVRTC_OK;
    if (complete) {
        output->result =
            nvrtc->CompileProgram(program, (int)options.count, (const char *const *)options.items);
        complete = fetch(program, nvrtc->GetProgramLogSize, nvrtc->GetProgramLog, &output->log);
        if (complete && output->result == NVRTC_OK)
            complete = fetch(program, nvrtc->GetPTXSize, nvrtc->GetPTX, &output->ptx) &&
                       fetch(program, nvrtc->GetCUBINSize, nvrtc->GetCUBIN, &output->cubin);
        nvrtc->DestroyProgram(&program);
    }
    strings_free(&options);
    return complete && output->result != NVRTC_NO_MEMORY ? JK_OK : fail_memory();
}

// --minimal is faster, but leaves out textures, surfaces and the types of the CUDA runtime.
static jk_status compile(struct job *job)
{
    job->choices.minimal = job->choices.version >= NVRTC_WITH_MINIMAL;
    jk_status status = call_nvrtc(job);
    if (status != JK_OK || job->output.result != NVRTC_BAD_SOURCE || !job->choices.minimal)
        return status;
    job->choices.minimal = false;
    return call_nvrtc(job);
}

static jk_status make_binary(struct job *job, const char *messages)
{
    const struct output *output = &job->output;
    const char *name = job->program->name;
    const char *reason = job->compiler->library.GetErrorString(output->result);
    if (output->result == NVRTC_OK && output->cubin.length == 0)
        return fail(JK_ERROR_COMPILE, "%s: error: the compiler options leave no machine code",
                    name);
    if (output->result == NVRTC_OK) {
        job->binary =
            binary_create(output->cubin.data, output->cubin.length, output->ptx.data, messages);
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
    struct text messages = {0};
    if (job->program->environment->debug)
        debug_source_restore_names(job->compiler->debug_folder, job->output.log.data);
    diagnostics_rewrite(&job->compiler->base, job->program, job->output.log.data, &messages);
    jk_status status = messages.failed ? fail_memory() : make_binary(job, text_string(&messages));
    text_free(&messages);
    return status;
}

// For a GPU newer than NVRTC, the driver compiles the PTX of the newest one that NVRTC knows.
static jk_status choose_architecture(const struct nvrtc_compiler *compiler, char **architecture)
{
    const struct nvrtc_library *nvrtc = &compiler->library;
    if (compiler->architecture < nvrtc->oldest_architecture)
        return fail(JK_ERROR_UNAVAILABLE,
                    "%s is too old for NVRTC %d.%d (%s), which starts at sm_%d; set JITKILN_NVRTC "
                    "to an older NVRTC",
                    compiler->base.target, nvrtc->version / 100, nvrtc->version % 100,
                    compiler->base.path, nvrtc->oldest_architecture);

    *architecture = compiler->architecture > nvrtc->newest_architecture
                        ? string_format("sm_%d", nvrtc->newest_architecture)
                        : strdup(compiler->base.target);
    return *architecture ? JK_OK : fail_memory();
}

static void *run_job(void *argument)
{
    struct job *job = argument;
    struct nvrtc_compiler *compiler = job->compiler;
    const char *debug_folder = job->program->environment->debug ? compiler->debug_folder : NULL;
    char *architecture = NULL;

    jk_status status = nvrtc_load(compiler->base.path, &compiler->library);
    if (status == JK_OK)
        status = choose_architecture(compiler, &architecture);
    if (status == JK_OK)
        status = nvrtc_input_create(&compiler->base, job->program, debug_folder, &job->input);
    if (status == JK_OK) {
        job->choices = (struct nvrtc_choices){.version = compiler->library.version,
                                              .architecture = architecture,
                                              .system_dirs = &compiler->base.system_dirs};
        status = compile(job);
    }
    job->status = status == JK_OK ? conclude(job) : status;
    job->message = error_take();

    output_free(&job->output);
    nvrtc_input_free(&job->input);
    free(architecture);
    return NULL;
}

// NVRTC needs a deep stack, and the caller's may be tiny.
static jk_status run(struct compiler *base, const struct program *program, struct binary **binary)
{
    *binary = NULL;
    if (base->missing)
        return fail(JK_ERROR_UNAVAILABLE, "%s", base->missing);

    struct job job = {.compiler = (struct nvrtc_compiler *)base, .program = program};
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

static bool has_state(const struct binary *binary)
{
    return ptx_has_state(binary->ptx);
}

static void destroy(struct compiler *base)
{
    struct nvrtc_compiler *compiler = (struct nvrtc_compiler *)base;
    free(compiler->debug_folder);
    free(base->target);
    free(base->path);
    free(base->missing);
    strings_free(&base->system_dirs);
    free(compiler);
}

// The number in "sm_90", "sm_90a" or "sm_100f"; 0 for anything else.
static int architecture_number(const char *architecture)
{
    if (!architecture || !string_starts_with(architecture, "sm_"))
        return 0;
    const char *digits = architecture + strlen("sm_");
    size_t count = strspn(digits, "0123456789");
    const char *suffix = digits + count;
    bool valid = count >= 2 && count <= 3 && !suffix[*suffix == 'a' || *suffix == 'f'];
    return valid ? (int)strtol(digits, NULL, 10) : 0;
}

// The defaults are taken as the newest NVRTC gets them; which of them apply follows from the build.
static jk_status identify(struct compiler *compiler, struct hash build)
{
    struct nvrtc_choices choices = {.version = NVRTC_WITH_CACHE, .architecture = compiler->target};
    struct strings defaults = {0};
    jk_status status = nvrtc_options(&choices, &(struct environment){.debug = true}, &defaults);
    compiler->identity = build;
    hash_add_string(&compiler->identity, builtin_digest);
    for (size_t i = 0; i < defaults.count; i++)
        hash_add_string(&compiler->identity, defaults.items[i]);
    strings_free(&defaults);
    return status;
}

jk_status nvrtc_compiler_create(const struct nvrtc_settings *settings, struct compiler **created)
{
    static const struct compiler_ops OPS = {.run = run, .has_state = has_state, .destroy = destroy};
    static const struct header *const HEADERS[] = {builtin_jitkiln_headers, builtin_std_headers,
                                                   NULL};

    *created = NULL;
    int architecture = architecture_number(settings->architecture);
    if (!architecture)
        return fail(JK_ERROR_ARGUMENT, "the architecture \"%s\" is not of the form sm_90",
                    settings->architecture ? settings->architecture : "");
    struct nvrtc_compiler *compiler = malloc(sizeof *compiler);
    if (!compiler)
        return fail_memory();

    struct toolkit toolkit = {0};
    jk_status status = toolkit_find(settings->path, settings->driver_version, &toolkit);
    *compiler = (struct nvrtc_compiler){
        .base = {.ops = &OPS,
                 .target = strdup(settings->architecture),
                 .path = toolkit.library,
                 .missing = toolkit.missing,
                 .builtin_headers = HEADERS,
                 .system_dirs = toolkit.include_dirs},
        .log = settings->log,
        .architecture = architecture,
        .debug_folder = debug_source_folder(),
    };
    if (status == JK_OK && (!compiler->base.target || !compiler->debug_folder))
        status = fail_memory();
    if (status == JK_OK)
        status = identify(&compiler->base, toolkit.build);

    if (status == JK_OK)
        *created = &compiler->base;
    else
        destroy(&compiler->base);
    return status;
}
