#include "nvrtc.h"

#include <stdlib.h>
#include <unistd.h>

struct bench bench;

static void keep_message(void *, jk_log_level, const char *message)
{
    text_format(&bench.log, "%s\n", message);
}

struct compiler *nvrtc_for(const char *path, const char *architecture, int driver_version)
{
    static const struct log LOG = {.callback = keep_message, .verbose = true};
    struct compiler *compiler;
    struct nvrtc_settings settings = {path, architecture, driver_version, &LOG};
    assert_ok(nvrtc_compiler_create(&settings, &compiler));
    return compiler;
}

static struct compiler *need_compiler(void)
{
    if (bench.compiler)
        return bench.compiler;
    bench.compiler = nvrtc_for(getenv("JITKILN_NVRTC"), "sm_80", 0);
    if (bench.compiler->missing)
        cr_skip_test("%s", bench.compiler->missing);
    return bench.compiler;
}

jk_status compile_text(const char *text)
{
    struct compiler *compiler = need_compiler();
    char *shared =
        string_format("#include <jitkiln/prelude.h>\n%s\n", bench.shared ? bench.shared : "");
    char *own = string_format("#line 1 \"mine\"\n%s\n", text);
    struct program program = {.name = "program",
                              .environment = &bench.environment,
                              .shared = shared,
                              .own = own,
                              .dependencies = bench.dependencies};
    binary_release(bench.binary);
    jk_status status = compiler->ops->run(compiler, &program, &bench.binary);
    free(shared);
    free(own);
    return status;
}

void need_toolkit_header(const char *name)
{
    const struct strings *dirs = &need_compiler()->system_dirs;
    bool found = false;
    for (size_t i = 0; i < dirs->count; i++) {
        char *path = string_format("%s/%s", dirs->items[i], name);
        found |= access(path, F_OK) == 0;
        free(path);
    }
    if (!found)
        cr_skip_test("the toolkit has no %s", name);
}
