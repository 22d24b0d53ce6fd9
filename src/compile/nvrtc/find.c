#include "compile/nvrtc/find.h"

#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "compile/nvrtc/build_id.h"

enum { OLDEST_MAJOR = 12 };

// Only the versioned name: the bare one may be a stub for linking, and wheels do not have it.
#define LIBRARY_STEM "libnvrtc.so."
#define LIBRARY "/" LIBRARY_STEM "[1-9][0-9]"

// Where the library may lie below each kind of place.
#define WHEEL_LIBRARY                                                                              \
    "/lib{,64}/python3*/{site,dist}-packages/nvidia/{cu[1-9]*,cuda_nvrtc}/lib" LIBRARY
static const char IN_FOLDER[] = LIBRARY;
static const char IN_TOOLKIT[] = "{/lib64,/lib,/targets/*/lib,}" LIBRARY;
static const char IN_WHEELS[] = WHEEL_LIBRARY;
static const char BESIDE_PROGRAMS[] = "/.." WHEEL_LIBRARY;
static const char TOOLKIT_OF_PROGRAMS[] = "/../lib{64,}" LIBRARY;

// In search order. A variable may hold several folders, split by colons.
static const struct place {
    const char *variable, *folder, *pattern;
} PLACES[] = {
    {"CUDA_HOME", "", IN_TOOLKIT},
    {"CUDA_PATH", "", IN_TOOLKIT},
    {"CONDA_PREFIX", "", IN_TOOLKIT},
    {"LD_LIBRARY_PATH", "", IN_FOLDER},
    {"VIRTUAL_ENV", "", IN_WHEELS},
    {"CONDA_PREFIX", "", IN_WHEELS},
    {"HOME", "/.local", IN_WHEELS},
    {"PATH", "", BESIDE_PROGRAMS},
    {NULL, "/usr/local/cuda", IN_TOOLKIT},
    {NULL, "/opt/cuda", IN_TOOLKIT},
    {"PATH", "", TOOLKIT_OF_PROGRAMS},
    {NULL, "/usr/local", "/cuda-*/lib64" LIBRARY},
    {NULL, "/usr", "/{lib/*-linux-gnu,lib64,lib}" LIBRARY},
};

// Where headers may lie, seen from a library folder whose path matches `folder`.
static const struct {
    const char *folder, *pattern;
} HEADER_PLACES[] = {
    {"*", "/../{include,targets/*/include}{,/cccl}"},
    {"*/cuda_nvrtc/lib", "/../../{cuda_runtime,cuda_cccl,cuda_nvcc,curand}/include"},
    {"*/lib/*-linux-gnu", "/../../include{,/cccl}"},
};

// A header from each of the packages that a toolkit may be split into.
static const char *const LANDMARKS[] = {"cuda_fp16.h", "cuda/std/limits", "crt/host_defines.h",
                                        "curand_kernel.h"};

struct search {
    int driver_version;
    struct toolkit *toolkit;
    struct text tried;
    struct text refusals;
    bool out_of_memory;
};

// Lists what `pattern` matches below `folder`, whose own name is taken literally.
static void expand(struct search *search, const char *folder, const char *pattern, glob_t *matches)
{
    struct text whole = {};
    for (const char *at = folder; *at; at++) {
        text_add(&whole, strchr("\\*?[]{},", *at) ? "\\" : "");
        text_add_bytes(&whole, at, 1);
    }
    text_add(&whole, pattern);
    *matches = (glob_t){};
    search->out_of_memory |=
        whole.failed || glob(whole.data, GLOB_BRACE, NULL, matches) == GLOB_NOSPACE;
    text_free(&whole);
}

// Takes `path`, and returns it with links followed, or NULL if it leads nowhere.
static char *resolve(struct search *search, char *path)
{
    char *resolved = path ? realpath(path, NULL) : NULL;
    search->out_of_memory |= !resolved && (!path || errno == ENOMEM);
    free(path);
    return resolved;
}

static char *folder_of(struct search *search, const char *file)
{
    const char *slash = strrchr(file, '/');
    return resolve(search, slash ? strndup(file, (size_t)(slash - file) + 1) : strdup("."));
}

static bool holds(struct search *search, const char *folder, const char *name)
{
    char *path = string_format("%s/%s", folder, name);
    search->out_of_memory |= !path;
    bool found = path && access(path, F_OK) == 0;
    free(path);
    return found;
}

// Adds each folder that is the first to hold one of the landmarks.
static void add_include_dirs(struct search *search, const glob_t *folders, bool *seen)
{
    for (size_t i = 0; i < folders->gl_pathc; i++) {
        bool adds = false;
        for (size_t mark = 0; mark < COUNT_OF(LANDMARKS); mark++)
            if (!seen[mark] && holds(search, folders->gl_pathv[i], LANDMARKS[mark]))
                adds = seen[mark] = true;
        if (adds)
            search->out_of_memory |=
                !strings_take(&search->toolkit->include_dirs, realpath(folders->gl_pathv[i], NULL));
    }
}

static void find_headers(struct search *search, const char *library)
{
    bool seen[COUNT_OF(LANDMARKS)] = {};
    char *folder = folder_of(search, library);
    for (size_t i = 0; folder && i < COUNT_OF(HEADER_PLACES); i++) {
        if (fnmatch(HEADER_PLACES[i].folder, folder, 0) != 0)
            continue;
        glob_t folders;
        expand(search, folder, HEADER_PLACES[i].pattern, &folders);
        add_include_dirs(search, &folders, seen);
        globfree(&folders);
    }
    free(folder);
}

// 0 if the name does not say.
static int major_version(const char *path)
{
    const char *name = basename(path);
    bool versioned = string_starts_with(name, LIBRARY_STEM);
    return versioned ? (int)strtol(name + strlen(LIBRARY_STEM), NULL, 10) : 0;
}

// Code from a newer major version than the driver's does not load.
static bool is_usable(struct search *search, const char *path, const char *real_path)
{
    int major = major_version(path) ? major_version(path) : major_version(real_path);
    int driver = search->driver_version;
    struct text *refusals = &search->refusals;
    if (strstr(real_path, "/stubs/lib"))
        text_format(refusals, "%s is a stub for linking. ", path);
    else if (major && major < OLDEST_MAJOR)
        text_format(refusals, "%s is NVRTC %d, and %d is the oldest that works. ", path, major,
                    OLDEST_MAJOR);
    else if (driver && major > driver / 1000)
        text_format(refusals, "%s is NVRTC %d, but the driver supports only up to CUDA %d.%d. ",
                    path, major, driver / 1000, driver % 1000 / 10);
    else if (!build_id_read(path, &search->toolkit->build))
        text_format(refusals, "%s is not a readable shared library. ", path);
    else
        return true;
    return false;
}

static void try_library(struct search *search, const char *path)
{
    struct toolkit *toolkit = search->toolkit;
    char *real_path = resolve(search, strdup(path));
    char *folder = folder_of(search, path);
    if (real_path && folder && is_usable(search, path, real_path)) {
        toolkit->library = string_format("%s/%s", folder, basename(path));
        search->out_of_memory |= !toolkit->library;
        find_headers(search, path);
        if (toolkit->include_dirs.count == 0)
            find_headers(search, real_path);
    }
    free(folder);
    free(real_path);
}

static int newest_first(const void *left, const void *right)
{
    const char *one = *(char *const *)left, *other = *(char *const *)right;
    int newer = major_version(other) - major_version(one);
    return newer ? newer : strverscmp(other, one);
}

static void try_folder(struct search *search, const char *folder, const char *pattern)
{
    glob_t matches;
    expand(search, folder, pattern, &matches);
    if (matches.gl_pathc > 1)
        qsort(matches.gl_pathv, matches.gl_pathc, sizeof *matches.gl_pathv, newest_first);
    for (size_t i = 0; i < matches.gl_pathc && !search->toolkit->library; i++)
        try_library(search, matches.gl_pathv[i]);
    globfree(&matches);
}

static void try_place(struct search *search, const struct place *place)
{
    const char *list = place->variable ? secure_getenv(place->variable) : "";
    const char *kind =
        place->pattern == IN_WHEELS || place->pattern == BESIDE_PROGRAMS ? "pip wheels under " : "";
    text_format(&search->tried, "\n  %s%s%s%s", kind, place->variable ? "$" : "",
                place->variable ? place->variable : "", place->folder);
    if (place->variable)
        text_format(&search->tried, " (%s)", list ? list : "unset");

    for (const char *at = list; at && !search->toolkit->library;) {
        const char *end = strchrnul(at, ':');
        char *folder = string_format("%.*s%s", (int)(end - at), at, place->folder);
        search->out_of_memory |= !folder;
        // A relative entry would load code from wherever the program was started.
        if (folder && folder[0] == '/')
            try_folder(search, folder, place->pattern);
        free(folder);
        at = *end ? end + 1 : NULL;
    }
}

static void try_given(struct search *search, const char *path)
{
    struct stat status;
    text_format(&search->tried, " %s", path);
    if (stat(path, &status) != 0) {
        text_format(&search->tried, " (%s)", strerror(errno));
    } else if (!S_ISDIR(status.st_mode)) {
        try_library(search, path);
    } else {
        try_folder(search, path, IN_TOOLKIT);
        if (!search->toolkit->library)
            try_folder(search, path, IN_WHEELS);
    }
}

jk_status toolkit_find(const char *path, int driver_version, struct toolkit *toolkit)
{
    struct search search = {.driver_version = driver_version, .toolkit = toolkit};
    if (path)
        try_given(&search, path);
    for (size_t i = 0; !path && !toolkit->library && i < COUNT_OF(PLACES); i++)
        try_place(&search, &PLACES[i]);

    if (!toolkit->library) {
        toolkit->missing = string_format(
            "found no usable NVRTC (" LIBRARY_STEM "%d or later). %sInstall it from the "
            "CUDA toolkit, conda or pip, or set JITKILN_NVRTC to its path. Tried:%s",
            OLDEST_MAJOR, text_string(&search.refusals), text_string(&search.tried));
        search.out_of_memory |= !toolkit->missing || search.refusals.failed || search.tried.failed;
    }
    text_free(&search.tried);
    text_free(&search.refusals);
    return search.out_of_memory ? fail_memory() : JK_OK;
}
