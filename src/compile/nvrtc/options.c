#include "compile/nvrtc/options.h"

#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"
#define DEFINE "--define-macro="
#define UNDEFINE "--undefine-macro="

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

// NULL if there is no memory. What is no option stays as it is, for NVRTC to refuse.
static char *long_form(const char *option)
{
    option += strspn(option, SPACE);
    if (*option != '-')
        return strdup(option);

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

// What follows `prefix` in a long-form option, if that is a one-letter macro; else NULL.
static const char *one_letter_macro(const char *option, const char *prefix)
{
    if (!option || !string_starts_with(option, prefix))
        return NULL;
    const char *macro = option + strlen(prefix);
    return strcspn(macro, "=(" SPACE) == 1 ? macro : NULL;
}

static void put_users(struct merger *merger, const struct strings *options)
{
    for (size_t i = 0; i < options->count; i++) {
        char *option = long_form(options->items[i]);
        if ((option && !*option) || one_letter_macro(option, DEFINE) ||
            one_letter_macro(option, UNDEFINE))
            free(option);
        else
            put(merger, option);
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
    if (choices->create_pch)
        put(&merger, string_format("--create-pch=%s", choices->create_pch));
    if (choices->use_pch)
        put(&merger, string_format("--use-pch=%s", choices->use_pch));
    if (environment->debug)
        put(&merger, strdup(DEFINE "JK_DEBUG"));
    put_include_dirs(&merger, &environment->include_dirs);
    put_users(&merger, &environment->options);
    put_include_dirs(&merger, choices->system_dirs);

    if (choices->relocatable)
        put(&merger, strdup("--relocatable-device-code=true"));
    put_default(&merger, choices->link_time, "--dlink-time-opt");
    put_default(&merger, true, "--std=c++17");
    put_default(&merger, true, "--device-as-default-execution-space");
    put_default(&merger, true, "--device-int128");
    put_default(&merger, true, "--modify-stack-limit=false");
    // NVRTC's own cache calls cuInit, after which a forked child could not use the GPU.
    put_default(&merger, choices->version >= NVRTC_WITH_CACHE, "--no-cache");
    put_default(&merger, choices->minimal && choices->version >= NVRTC_WITH_MINIMAL, "--minimal");
    put_default(&merger, choices->many_kernels && choices->version >= NVRTC_WITH_SPLIT_ASSEMBLY,
                "--ptxas-options=--split-compile=8");
    put_default(&merger, environment->debug && !find(options, "--device-debug"),
                "--generate-line-info");
    // Templates wait for the end of the program, as they do with no precompiled header.
    put_default(&merger, choices->create_pch || choices->use_pch,
                "--instantiate-templates-in-pch=false");
    return merger.out_of_memory ? fail_memory() : JK_OK;
}

void nvrtc_late_macros(const struct environment *environment, struct text *directives)
{
    for (size_t i = 0; i < environment->options.count; i++) {
        char *option = long_form(environment->options.items[i]);
        directives->failed |= !option;
        const char *defined = one_letter_macro(option, DEFINE);
        const char *macro = defined ? defined : one_letter_macro(option, UNDEFINE);
        if (macro)
            text_format(directives, "#undef %c\n", *macro);
        if (defined) {
            const char *equals = strchrnul(defined, '=');
            text_format(directives, "#define %.*s %s\n", (int)(equals - defined), defined,
                        *equals ? equals + 1 : "1");
        }
        free(option);
    }
}
