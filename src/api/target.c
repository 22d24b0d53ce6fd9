// Choosing the device, and the compiler that goes with it.
#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "base/setting.h"
#include "source/lexer.h"

struct choice {
    bool may_be_cuda, may_be_cpu;
    int ordinal; // -1 if none was given.
};

static bool word_is(struct token token, const char *word)
{
    return token.length == strlen(word) && strncasecmp(token.start, word, token.length) == 0;
}

static jk_status parse_choice(const char *name, struct choice *choice)
{
    name = name ? name : "cuda";
    struct lexer lexer = {name, name};
    struct token word = lexer_next(&lexer), next = lexer_next(&lexer);
    *choice = (struct choice){.may_be_cuda = word_is(word, "cuda") || word_is(word, "auto"),
                              .may_be_cpu = word_is(word, "cpu") || word_is(word, "auto"),
                              .ordinal = -1};

    if (word_is(word, "cuda") && token_is(next, ":")) {
        struct token digits = lexer_next(&lexer);
        if (digits.length && digits.length < 6 &&
            strspn(digits.start, "0123456789") == digits.length) {
            choice->ordinal = (int)strtol(digits.start, NULL, 10);
            next = lexer_next(&lexer);
        }
    }
    if ((!choice->may_be_cuda && !choice->may_be_cpu) || next.kind != TOKEN_END)
        return fail(JK_ERROR_ARGUMENT,
                    "unknown device \"%s\"; it must be cuda, cuda:N, cpu or auto", name);
    return JK_OK;
}

// Passes a new compiler's status through, or drops the compiler if its tool is missing.
static jk_status insist_on_tool(jk_status status, struct compiler **compiler)
{
    if (status != JK_OK || !(*compiler)->missing)
        return status;
    status = fail(JK_ERROR_UNAVAILABLE, "%s", (*compiler)->missing);
    (*compiler)->ops->destroy(*compiler);
    *compiler = NULL;
    return status;
}

static jk_status find_cuda(struct choice choice, const char *nvrtc_path, const struct log *log,
                           jk_device_info *info, struct compiler **compiler)
{
    struct nvrtc_settings settings = {nvrtc_path, info->architecture, .log = log};
    jk_status status = cuda_device_describe(choice.ordinal, info, &settings.driver_version);
    if (status == JK_ERROR_UNAVAILABLE && !choice.may_be_cpu)
        return fail(status, "%s; to run without a GPU, set JITKILN_DEVICE=cpu", jk_last_error());
    return status == JK_OK ? nvrtc_compiler_create(&settings, compiler) : status;
}

// Settles the choice, and describes the device. With `needs_tool`, a missing compiler is an error;
// otherwise it only steers `auto`, since a bundle may hold every program.
static jk_status find_target(struct choice *choice, const char *nvrtc_path, bool needs_tool,
                             const struct log *log, jk_device_info *info,
                             struct compiler **compiler)
{
    if (choice->may_be_cuda) {
        char *callers_error = error_take();
        jk_status status = find_cuda(*choice, nvrtc_path, log, info, compiler);
        if (needs_tool || choice->may_be_cpu)
            status = insist_on_tool(status, compiler);
        if (status != JK_OK && (!choice->may_be_cpu || status == JK_ERROR_MEMORY)) {
            free(callers_error);
            return status;
        }
        if (status != JK_OK)
            log_write(log, JK_LOG_VERBOSE, "using the CPU: %s", jk_last_error());
        error_restore(callers_error);
        choice->may_be_cuda = status == JK_OK;
        if (status == JK_OK)
            return JK_OK;
    }

    *info = (jk_device_info){};
    cpu_device_describe(info);
    jk_status status = host_compiler_create(log, compiler);
    return needs_tool ? insist_on_tool(status, compiler) : status;
}

jk_status context_open_target(jk_context *context, const jk_options *options)
{
    if (options->architecture) {
        struct nvrtc_settings settings = {options->nvrtc_path, options->architecture,
                                          .log = &context->log};
        context->has_shapes = !context->debug;
        return nvrtc_compiler_create(&settings, &context->compiler);
    }

    struct choice choice;
    jk_device_info info;
    jk_status status = parse_choice(options->device, &choice);
    if (status == JK_OK)
        status = find_target(&choice, options->nvrtc_path, false, &context->log, &info,
                             &context->compiler);
    if (status != JK_OK)
        return status;

    context->has_shapes = choice.may_be_cuda && !context->debug;
    return choice.may_be_cuda ? cuda_device_create(choice.ordinal, &context->device)
                              : cpu_device_create(context->debug, &context->device);
}

jk_status jk_device_probe(const char *device, jk_device_info *info)
{
    static const struct log silent;
    struct choice choice;
    jk_device_info found = {};
    struct compiler *compiler = NULL;
    jk_status status = parse_choice(setting(device, "JITKILN_DEVICE"), &choice);
    if (status == JK_OK)
        status =
            find_target(&choice, setting(NULL, "JITKILN_NVRTC"), true, &silent, &found, &compiler);
    if (status == JK_OK)
        compiler->ops->destroy(compiler);
    if (info)
        *info = found;
    return finish(status);
}

jk_status jk_device_count(int *count)
{
    REQUIRE(count);
    *count = 0;
    return finish(cuda_device_count(count));
}
