// NVIDIA's linker, loaded at run time from the toolkit that NVRTC came from.
#pragma once

#include "base/error.h"
#include "compile/program.h"

typedef struct nvJitLink *link_handle;
typedef unsigned link_result;

enum { LINK_OK = 0, LINK_INPUT_PTX = 2, LINK_INPUT_LTOIR = 3 };

// Each is named as in nvJitLink.h, less the prefix.
#define NVJITLINK_ENTRY_POINTS(X)                                                                  \
    X(Create, link_handle *, uint32_t option_count, const char **options)                          \
    X(Destroy, link_handle *)                                                                      \
    X(AddData, link_handle, unsigned type, const void *data, size_t bytes, const char *name)       \
    X(Complete, link_handle)                                                                       \
    X(GetLinkedCubinSize, link_handle, size_t *)                                                   \
    X(GetLinkedCubin, link_handle, void *)                                                         \
    X(GetLinkedPtxSize, link_handle, size_t *)                                                     \
    X(GetLinkedPtx, link_handle, char *)                                                           \
    X(GetErrorLogSize, link_handle, size_t *)                                                      \
    X(GetErrorLog, link_handle, char *)

struct link_request {
    const char *nvrtc_path;
    int nvrtc_major;
    const struct strings *options; // NVRTC's, in their long forms. Some apply to linking too.
    const struct program *program;
    struct binary *const *units; // Link-time code, one for each of the program's.
};

// Needs the stack that thread_start gives.
jk_status nvjitlink_run(const struct link_request *request, struct binary **binary);
