#include "compile/nvrtc/nvjitlink.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "compile/nvrtc/load.h"

struct linker {
#define DECLARE(name, ...) link_result (*name)(__VA_ARGS__);
    NVJITLINK_ENTRY_POINTS(DECLARE)
#undef DECLARE
    const struct link_request *request;
    struct strings options;
};

// Before CUDA 13, pip gave each library a folder of its own.
static jk_status open_library(const struct link_request *request, void **library)
{
    static const char *const places[] = {"", "../../nvjitlink/lib/"};
    const char *nvrtc = request->nvrtc_path;
    jk_status status = JK_OK;
    for (size_t i = 0; i < COUNT_OF(places) && status == JK_OK && !*library; i++) {
        char *name = string_format("%slibnvJitLink.so.%d", places[i], request->nvrtc_major);
        status = nvrtc_open_sibling(nvrtc, name, library);
    }
    if (status == JK_OK && !*library)
        return fail(JK_ERROR_UNAVAILABLE,
                    "linking needs libnvJitLink.so.%d beside %s; install it from the same toolkit",
                    request->nvrtc_major, nvrtc);
    return status;
}

// Every release of a major version has the names of its first.
static jk_status find_function(void *library, const char *name, int major, void *function)
{
    char *symbol = string_format("__nvJitLink%s_%d_0", name, major);
    if (!symbol)
        return fail_memory();
    void *address = dlsym(library, symbol);
    free(symbol);
    memcpy(function, &address, sizeof address);
    return address ? JK_OK : fail(JK_ERROR_UNAVAILABLE, "nvJitLink has no nvJitLink%s", name);
}

static jk_status load(struct linker *linker)
{
    void *library = NULL;
    jk_status status = open_library(linker->request, &library);
#define BIND(name, ...)                                                                            \
    if (status == JK_OK)                                                                           \
        status = find_function(library, #name, linker->request->nvrtc_major, &linker->name);
    NVJITLINK_ENTRY_POINTS(BIND)
#undef BIND
    return status;
}

// Link-time code does not carry the options for arithmetic, so the linker must be told them too.
static jk_status choose_options(struct linker *linker)
{
    static const struct {
        const char *nvrtc, *linker;
    } spellings[] = {
        {"--gpu-architecture=", "-arch="},   {"--maxrregcount=", "-maxrregcount="},
        {"--ptxas-options=", "-Xptxas="},    {"--generate-line-info", "-lineinfo"},
        {"--fmad=false", "-fma=0"},          {"--ftz=true", "-ftz=1"},
        {"--prec-div=false", "-prec-div=0"}, {"--prec-sqrt=false", "-prec-sqrt=0"},
        {"--no-cache", "-no-cache"}, // Its cache calls cuInit, as NVRTC's does.
    };
    const struct strings *given = linker->request->options;
    for (size_t i = 0; i < given->count; i++)
        for (size_t j = 0; j < COUNT_OF(spellings); j++)
            if (string_starts_with(given->items[i], spellings[j].nvrtc) &&
                !strings_take(&linker->options,
                              string_format("%s%s", spellings[j].linker,
                                            given->items[i] + strlen(spellings[j].nvrtc))))
                return fail_memory();
    return strings_add(&linker->options, "-lto") && strings_add(&linker->options, "-ptx")
               ? JK_OK
               : fail_memory();
}

static jk_status fail_with_log(const struct linker *linker, link_handle handle, link_result result)
{
    struct text log = {};
    size_t bytes = 0;
    if (handle && linker->GetErrorLogSize(handle, &bytes) == LINK_OK && text_extend(&log, bytes))
        linker->GetErrorLog(handle, log.data);
    error_set("%s: error: linking failed (nvJitLink error %u)\n%s", linker->request->program->name,
              result, text_string(&log));
    text_free(&log);
    return JK_ERROR_COMPILE;
}

// The linker gives PTX or machine code, but not both. So the first run optimises the units into
// `ptx`, with `cubin` NULL, and the second assembles that.
static jk_status link_once(const struct linker *linker, struct text *ptx, struct text *cubin)
{
    enum { PTX_OPTIONS = 2 }; // The last ones.
    const struct link_request *request = linker->request;
    const char *name = request->program->name;
    link_handle handle = NULL;
    link_result result =
        linker->Create(&handle, (uint32_t)linker->options.count - (cubin ? PTX_OPTIONS : 0),
                       (const char **)linker->options.items);
    for (size_t i = 0; !cubin && i < request->program->units.count && result == LINK_OK; i++)
        result = linker->AddData(handle, LINK_INPUT_LTOIR, request->units[i]->code,
                                 request->units[i]->code_bytes, name);
    if (cubin && result == LINK_OK)
        result = linker->AddData(handle, LINK_INPUT_PTX, ptx->data, strlen(ptx->data) + 1, name);
    if (result == LINK_OK)
        result = linker->Complete(handle);

    size_t bytes = 0;
    struct text *output = cubin ? cubin : ptx;
    if (result == LINK_OK)
        result = (cubin ? linker->GetLinkedCubinSize : linker->GetLinkedPtxSize)(handle, &bytes);
    if (result == LINK_OK && text_extend(output, bytes))
        result = cubin ? linker->GetLinkedCubin(handle, output->data)
                       : linker->GetLinkedPtx(handle, output->data);

    jk_status status = result != LINK_OK ? fail_with_log(linker, handle, result)
                       : output->failed  ? fail_memory()
                                         : JK_OK;
    if (handle)
        linker->Destroy(&handle);
    return status;
}

jk_status nvjitlink_run(const struct link_request *request, struct binary **binary)
{
    struct linker linker = {.request = request};
    struct text ptx = {}, cubin = {};
    jk_status status = load(&linker);
    if (status == JK_OK)
        status = choose_options(&linker);
    if (status == JK_OK)
        status = link_once(&linker, &ptx, NULL);
    if (status == JK_OK)
        status = link_once(&linker, &ptx, &cubin);
    if (status == JK_OK && !(*binary = binary_create(cubin.data, cubin.length, ptx.data, "")))
        status = fail_memory();
    strings_free(&linker.options);
    text_free(&ptx);
    text_free(&cubin);
    return status;
}
