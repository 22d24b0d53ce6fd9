#include "compile/nvrtc/load.h"

#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

// Signal handlers and the locale belong to the process, so the calls that disturb them take turns
// even across contexts.
static pthread_mutex_t process_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

// During its first compile NVRTC installs signal handlers, and it puts the old ones back without
// their flags and masks. The oldest releases also leave LC_NUMERIC set to "C", every time.
static nvrtc_result compile_and_repair(const struct nvrtc_library *library, nvrtc_program program,
                                       int option_count, const char *const *options)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGXFSZ};
    struct sigaction actions[COUNT_OF(SIGNALS)];

    pthread_mutex_lock(&process_lock);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaction(SIGNALS[i], NULL, &actions[i]);
    char *locale = strdup(setlocale(LC_NUMERIC, NULL));

    nvrtc_result result =
        locale ? library->CompileProgram(program, option_count, options) : NVRTC_NO_MEMORY;

    if (locale && strcmp(locale, setlocale(LC_NUMERIC, NULL)) != 0)
        setlocale(LC_NUMERIC, locale);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaction(SIGNALS[i], &actions[i], NULL);
    pthread_mutex_unlock(&process_lock);
    free(locale);
    return result;
}

static bool fetch(nvrtc_program program, nvrtc_result (*get_size)(nvrtc_program, size_t *),
                  nvrtc_result (*get)(nvrtc_program, char *), struct text *text)
{
    size_t bytes = 0;
    get_size(program, &bytes);
    char *room = text_extend(text, bytes);
    return room && (bytes == 0 || get(program, room) == NVRTC_OK);
}

static bool compile(const struct nvrtc_library *library, nvrtc_program program,
                    const struct strings *options, struct nvrtc_output *output)
{
    int count = (int)options->count;
    const char *const *items = (const char *const *)options->items;
    output->result = library->disturbs_process ? compile_and_repair(library, program, count, items)
                                               : library->CompileProgram(program, count, items);
    if (!fetch(program, library->GetProgramLogSize, library->GetProgramLog, &output->log))
        return false;
    return output->result != NVRTC_NO_MEMORY;
}

static bool collect(const struct nvrtc_library *library, nvrtc_program program,
                    const struct strings *expressions, bool link_time, struct nvrtc_output *output)
{
    for (size_t i = 0; i < expressions->count; i++) {
        const char *symbol = "";
        library->GetLoweredName(program, expressions->items[i], &symbol);
        if (!strings_add(&output->symbols, symbol))
            return false;
    }
    if (link_time)
        return fetch(program, library->GetLTOIRSize, library->GetLTOIR, &output->cubin);
    return fetch(program, library->GetPTXSize, library->GetPTX, &output->ptx) &&
           fetch(program, library->GetCUBINSize, library->GetCUBIN, &output->cubin);
}

jk_status nvrtc_call(const struct nvrtc_library *library, const struct nvrtc_input *input,
                     const struct nvrtc_choices *choices, const struct environment *environment,
                     struct nvrtc_output *output)
{
    nvrtc_output_free(output);
    struct strings options = {};
    nvrtc_program program;
    bool complete =
        nvrtc_options(choices, environment, &options) == JK_OK &&
        library->CreateProgram(&program, input->source, NVRTC_SOURCE_NAME, (int)input->names.count,
                               input->texts.items, input->names.items) == NVRTC_OK;
    if (complete) {
        for (size_t i = 0; complete && i < input->expressions.count; i++)
            complete = library->AddNameExpression(program, input->expressions.items[i]) == NVRTC_OK;
        complete = complete && compile(library, program, &options, output) &&
                   (output->result != NVRTC_OK ||
                    collect(library, program, &input->expressions, choices->link_time, output));
        library->DestroyProgram(&program);
    }
    strings_free(&options);
    return complete ? JK_OK : fail_memory();
}

void nvrtc_output_free(struct nvrtc_output *output)
{
    text_free(&output->log);
    text_free(&output->ptx);
    text_free(&output->cubin);
    strings_free(&output->symbols);
}

static jk_status bind(void *handle, const char *path, struct nvrtc_library *library)
{
#define BIND(result, name, ...)                                                                    \
    library->name = dlsym(handle, "nvrtc" #name);                                                  \
    if (!library->name)                                                                            \
        return fail(JK_ERROR_UNAVAILABLE, "%s is not NVRTC: it has no nvrtc" #name, path);
    NVRTC_ENTRY_POINTS(BIND)
#undef BIND
    return JK_OK;
}

static jk_status query(const char *path, struct nvrtc_library *library)
{
    int major = 0, minor = 0, count = 0;
    library->Version(&major, &minor);
    library->GetNumSupportedArchs(&count);
    library->version = major * 100 + minor;
    if (major < 12 || count <= 0)
        return fail(JK_ERROR_UNAVAILABLE, "%s is NVRTC %d.%d, and 12.0 is the oldest that works",
                    path, major, minor);
    if (count > MAX_ARCHITECTURES)
        return fail(JK_ERROR_UNAVAILABLE, "%s knows %d architectures; the limit is %d", path, count,
                    MAX_ARCHITECTURES);
    library->GetSupportedArchs(library->architectures);
    library->architecture_count = count;
    return JK_OK;
}

jk_status nvrtc_open_sibling(const char *path, char *name, void **library)
{
    char *real_path = realpath(path, NULL);
    const char *beside = real_path ? real_path : path;
    char *sibling =
        name ? string_format("%.*s%s", (int)(basename(beside) - beside), beside, name) : NULL;
    *library = sibling ? dlopen(sibling, RTLD_LAZY | RTLD_LOCAL) : NULL;
    jk_status status = sibling ? JK_OK : fail_memory();
    free(sibling);
    free(real_path);
    free(name);
    return status;
}

// NVRTC opens this library by its bare name, which works off the loader's path only if it is
// already loaded. If it is not here, NVRTC may still find it, and says so if it does not.
static jk_status preload_builtins(const char *path, int version)
{
    char *name = string_format("libnvrtc-builtins.so.%d.%d", version / 100, version % 100);
    return nvrtc_open_sibling(path, name, &(void *){NULL});
}

// Gets the first compile over with, on a program that stops at once.
static jk_status start_up(struct nvrtc_library *library)
{
    struct nvrtc_input input = {.source = "#error"};
    struct nvrtc_choices choices = {.version = library->version, .minimal = true};
    struct nvrtc_output output = {};
    library->disturbs_process = true;
    jk_status status = nvrtc_call(library, &input, &choices, &(struct environment){}, &output);
    library->disturbs_process = library->version < NVRTC_WITH_OWN_LOCALE;
    nvrtc_output_free(&output);
    return status;
}

static jk_status load(const char *path, struct nvrtc_library *library)
{
    void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!handle)
        return fail(JK_ERROR_UNAVAILABLE, "cannot load NVRTC: %s", dlerror());

    struct nvrtc_library loaded = {};
    jk_status status = bind(handle, path, &loaded);
    if (status == JK_OK)
        status = query(path, &loaded);
    if (status == JK_OK)
        status = preload_builtins(path, loaded.version);
    if (status == JK_OK)
        status = start_up(&loaded);
    if (status == JK_OK)
        *library = loaded;
    return status;
}

jk_status nvrtc_load(const char *path, struct nvrtc_library *library)
{
    pthread_mutex_lock(&process_lock);
    jk_status status = library->version ? JK_OK : load(path, library);
    pthread_mutex_unlock(&process_lock);
    return status;
}
