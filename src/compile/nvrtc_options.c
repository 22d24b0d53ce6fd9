#include "compile/nvrtc_options.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define SPACE " \t\r\n"

// The options whose short name is not just the long one, and those that may be repeated.
static const struct spelling {
    const char *name, *short_name;
    bool repeatable;
} SPELLINGS[] = {
    {"define-macro", "D", true},
    {"undefine-macro", "U", true},
    {"include-path", "I", true},
    {"pre-include", "include", true},
    {"ptxas-options", "Xptxas", true},
    {"diag-error", "diag-error", true},
    {"diag-suppress", "diag-suppress", true},
    {"diag-warn", "diag-warn", true},
    {"gpu-architecture", "arch", false},
    {"device-as-default-execution-space", "default-device", false},
    {"device-debug", "G", false},
    {"generate-line-info", "lineinfo", false},
    {"disable-warnings", "w", false},
    {"relocatable-device-code", "rdc", false},
};

// A list of options, each as "--name" or "--name=value".
struct merger {
    struct strings *options;
    bool out_of_memory;
};

static bool is_named(const char *name, size_t length, const char *candidate)
{
    return strlen(candidate) == length && memcmp(name, candidate, length) == 0;
}

static const struct spelling *spelling_of(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (is_named(name, length, SPELLINGS[i].name) ||
            is_named(name, length, SPELLINGS[i].short_name))
            return &SPELLINGS[i];
    return NULL;
}

// Where the option that has the same name as `option` is kept, or NULL.
static char **find(const struct strings *options, const char *option)
{
    size_t length = strcspn(option, "=");
    for (size_t i = 0; i < options->count; i++)
        if (strcspn(options->items[i], "=") == length &&
            memcmp(options->items[i], option, length) == 0)
            return &options->items[i];
    return NULL;
}

// Takes `option`. It replaces an earlier one of the same name, since NVRTC may refuse a repeat.
static void put(struct merger *merger, char *option)
{
    char **earlier = NULL;
    if (option && string_starts_with(option, "--")) {
        const struct spelling *spelling = spelling_of(option + 2, strcspn(option + 2, "="));
        earlier = spelling && spelling->repeatable ? NULL : find(merger->options, option);
    }
    if (earlier) {
        free(*earlier);
        *earlier = option;
    } else {
        merger->out_of_memory |= !strings_take(merger->options, option);
    }
}

// Rewrites an option, which starts with a dash, in its long form.
static char *long_form(const char *option)
{
    const char *name = option + strspn(option, "-");
    bool joined = name == option + 1 && *name && strchr("DUI", *name); // -DN=5
    size_t name_length = joined ? 1 : strcspn(name, "=" SPACE);

    const char *value = name + name_length;
    value += strspn(value, SPACE);
    value += *value == '=';
    value += strspn(value, SPACE);
    size_t value_length = strlen(value);
    while (value_length && strchr(SPACE, value[value_length - 1]))
        value_length--;

    const struct spelling *spelling = spelling_of(name, name_length);
    if (spelling) {
        name = spelling->name;
        name_length = strlen(name);
    }
    // A virtual architecture would give no cubin. The real one gives the same PTX as well.
    bool is_virtual =
        is_named(name, name_length, "gpu-architecture") && string_starts_with(value, "compute_");
    size_t skipped = is_virtual ? strlen("compute_") : 0;
    return string_format("--%.*s%s%s%.*s", (int)name_length, name, value_length ? "=" : "",
                         is_virtual ? "sm_" : "", (int)(value_length - skipped), value + skipped);
}

static void put_users(struct merger *merger, const struct strings *options)
{
    for (size_t i = 0; i < options->count; i++) {
        const char *option = options->items[i] + strspn(options->items[i], SPACE);
        if (*option)
            put(merger, *option == '-' ? long_form(option) : strdup(option));
    }
}

static void put_include_dirs(struct merger *merger, const struct strings *dirs)
{
    for (size_t i = 0; dirs && i < dirs->count; i++)
        put(merger, string_format("--include-path=%s", dirs->items[i]));
}

static void put_default(struct merger *merger, bool wanted, const char *option)
{
    if (wanted && !find(merger->options, option))
        put(merger, strdup(option));
}

jk_status nvrtc_options(const struct nvrtc_choices *choices, const struct environment *environment,
                        struct strings *options)
{
    struct merger merger = {options, false};
    if (choices->architecture)
        put(&merger, string_format("--gpu-architecture=%s", choices->architecture));
    if (choices->pch_dir)
        put(&merger, string_format("--pch-dir=%s", choices->pch_dir));
    if (environment->debug)
        put(&merger, strdup("--define-macro=JK_DEBUG"));
    put_include_dirs(&merger, &environment->include_dirs);
    put_users(&merger, &environment->options);
    put_include_dirs(&merger, choices->system_dirs);

    put_default(&merger, true, "--std=c++17");
    put_default(&merger, true, "--device-as-default-execution-space");
    put_default(&merger, true, "--device-int128");
    put_default(&merger, true, "--modify-stack-limit=false");
    // NVRTC's own cache calls cuInit, after which a forked child could not use the GPU.
    put_default(&merger, choices->version >= NVRTC_WITH_CACHE, "--no-cache");
    put_default(&merger, choices->minimal && choices->version >= NVRTC_WITH_MINIMAL, "--minimal");
    put_default(&merger, environment->debug && !find(options, "--device-debug"),
                "--generate-line-info");
    put_default(&merger, choices->pch_dir, "--pch");
    put_default(&merger, choices->pch_dir, "--pch-messages=false");
    put_default(&merger, choices->pch_dir, "--pch-verbose=false");
    return merger.out_of_memory ? fail_memory() : JK_OK;
}
