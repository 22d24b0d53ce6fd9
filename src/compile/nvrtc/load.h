// NVRTC's entry points, loaded at run time. Loading and calling need the stack that thread_start
// gives.
#pragma once

#include "compile/nvrtc/input.h"
#include "compile/nvrtc/options.h"

typedef struct _nvrtcProgram *nvrtc_program;
typedef unsigned nvrtc_result;

enum { NVRTC_OK = 0, NVRTC_NO_MEMORY = 1, NVRTC_BAD_OPTION = 5, NVRTC_BAD_SOURCE = 6 };

// Each is named as in nvrtc.h, less the prefix.
#define NVRTC_ENTRY_POINTS(X)                                                                      \
    X(nvrtc_result, Version, int *major, int *minor)                                               \
    X(const char *, GetErrorString, nvrtc_result)                                                  \
    X(nvrtc_result, GetNumSupportedArchs, int *count)                                              \
    X(nvrtc_result, GetSupportedArchs, int *ascending)                                             \
    X(nvrtc_result, CreateProgram, nvrtc_program *, const char *source, const char *name,          \
      int header_count, const char *const *header_texts, const char *const *header_names)          \
    X(nvrtc_result, DestroyProgram, nvrtc_program *)                                               \
    X(nvrtc_result, AddNameExpression, nvrtc_program, const char *expression)                      \
    X(nvrtc_result, GetLoweredName, nvrtc_program, const char *expression, const char **symbol)    \
    X(nvrtc_result, GetLTOIRSize, nvrtc_program, size_t *)                                         \
    X(nvrtc_result, GetLTOIR, nvrtc_program, char *)                                               \
    X(nvrtc_result, CompileProgram, nvrtc_program, int option_count, const char *const *options)   \
    X(nvrtc_result, GetProgramLogSize, nvrtc_program, size_t *)                                    \
    X(nvrtc_result, GetProgramLog, nvrtc_program, char *)                                          \
    X(nvrtc_result, GetPTXSize, nvrtc_program, size_t *)                                           \
    X(nvrtc_result, GetPTX, nvrtc_program, char *)                                                 \
    X(nvrtc_result, GetCUBINSize, nvrtc_program, size_t *)                                         \
    X(nvrtc_result, GetCUBIN, nvrtc_program, char *)

enum { MAX_ARCHITECTURES = 128 };

struct nvrtc_library {
#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
    NVRTC_ENTRY_POINTS(DECLARE)
#undef DECLARE
    int version;                          // 1208 for 12.8.
    int architectures[MAX_ARCHITECTURES]; // Ascending; 90 for sm_90.
    int architecture_count;
    bool disturbs_process; // Its next compile changes signal handlers or the locale.
};

// Loads the library at `path` for good, unless `library`, which starts zeroed, already holds it.
// Thread-safe.
jk_status nvrtc_load(const char *path, struct nvrtc_library *library);

// Loads for good the library at `name`, as seen from the folder of the NVRTC at `path`, or stores
// NULL. Takes `name`, which may be the NULL of a failed allocation. Fails only for want of memory.
jk_status nvrtc_open_sibling(const char *path, char *name, void **library);

struct nvrtc_output {
    nvrtc_result result;
    struct text log, ptx;
    struct text cubin;      // Or link-time code.
    struct strings symbols; // One for each of the input's expressions.
};

// Compiles once, and replaces `output`, which starts zeroed. Fails only for want of memory.
jk_status nvrtc_call(const struct nvrtc_library *library, const struct nvrtc_input *input,
                     const struct nvrtc_choices *choices, const struct environment *environment,
                     struct nvrtc_output *output);
void nvrtc_output_free(struct nvrtc_output *output);
