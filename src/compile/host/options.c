#include "compile/host/options.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

enum action { IGNORE, FLAG, DEFINE, UNDEFINE, INCLUDE_DIR, PRE_INCLUDE, HIDE_WARNINGS };

struct rule {
    const char *names; // Without their dashes, each between spaces.
    enum action action;
    const char *value; // The one value that the rule is for, or NULL for any.
    const char *flag;
};

// NVRTC's fast math neither reorders sums nor assumes away NaN, so -ffast-math would go too far.
static const struct rule rules[] = {
    {" define-macro D ", DEFINE, NULL, NULL},
    {" undefine-macro U ", UNDEFINE, NULL, NULL},
    {" include-path I ", INCLUDE_DIR, NULL, NULL},
    {" pre-include include ", PRE_INCLUDE, NULL, NULL},
    {" disable-warnings w ", HIDE_WARNINGS, NULL, NULL},
    {" std ", FLAG, "c++11", "-std=c++11"},
    {" std ", FLAG, "c++14", "-std=c++14"},
    {" std ", FLAG, "c++17", "-std=c++17"},
    {" std ", FLAG, "c++20", "-std=c++20"},
    {" fmad ", FLAG, "false", "-ffp-contract=off"},
    {" fmad ", FLAG, "true", "-ffp-contract=fast"},
    {" prec-div ", FLAG, "false", "-freciprocal-math"},
    {" prec-div ", FLAG, "true", "-fno-reciprocal-math"},
    {" use_fast_math ", FLAG, NULL, "-freciprocal-math"},
    {" device-debug G ", FLAG, NULL, "-g"},
    {" generate-line-info lineinfo ", FLAG, NULL, "-g"},
    {" gpu-architecture arch maxrregcount ptxas-options Xptxas ftz prec-sqrt dopt Ofast-compile Ofc"
     " relocatable-device-code rdc device-c dc device-w dw extensible-whole-program ewp dlto"
     " dlink-time-opt gen-opt-lto extra-device-vectorization restrict minimal split-compile"
     " device-as-default-execution-space default-device device-int128 device-float128"
     " builtin-move-forward builtin-initializer-list no-source-include no-cache frandom-seed"
     " modify-stack-limit pch create-pch use-pch pch-dir pch-verbose pch-messages"
     " instantiate-templates-in-pch diag-suppress diag-warn diag-error display-error-number err-no"
     " no-display-error-number no-err-no brief-diagnostics brief-diag optimization-info opt-info"
     " warning-as-error Werror Wreorder Wno-deprecated-gpu-targets version-ident dQ time"
     " fdevice-syntax-only fdevice-time-trace jump-table-density jtd device-stack-protector ",
     IGNORE, NULL, NULL},
};

static bool has_name(const struct rule *rule, const char *name, size_t length)
{
    for (const char *space = rule->names; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, name, length) == 0 && space[1 + length] == ' ')
            return true;
    return false;
}

static const struct rule *find_rule(const char *option, const char **value)
{
    size_t dashes = strspn(option, "-");
    const char *name = option + dashes;
    size_t length = dashes == 1 && *name && strchr("DUI", *name) ? 1 : strcspn(name, "= ");
    *value = name + length + strspn(name + length, "= ");

    for (const struct rule *rule = rules; dashes && rule < rules + COUNT_OF(rules); rule++)
        if (has_name(rule, name, length) && (!rule->value || strcmp(rule->value, *value) == 0))
            return rule;
    return NULL;
}

static jk_status add_directive(struct text *lines, enum action action, const char *value)
{
    if (strpbrk(value, action == PRE_INCLUDE ? "\r\n\"" : "\r\n"))
        return fail(JK_ERROR_ARGUMENT, "a compiler option cannot hold `%s`", value);

    // The empty line is for a value that ends in a backslash.
    int name_length = (int)strcspn(value, "=");
    if (action == DEFINE)
        text_format(lines, "#define %.*s %s\n\n", name_length, value,
                    value[name_length] ? value + name_length + 1 : "1");
    else if (action == UNDEFINE)
        text_format(lines, "#undef %s\n\n", value);
    else
        text_format(lines, "#include \"%s\"\n", value);
    return lines->failed ? fail_memory() : JK_OK;
}

static jk_status add_include_dir(struct strings *flags, const char *dir)
{
    char *absolute;
    jk_status status = path_absolute(dir, &absolute);
    if (status != JK_OK)
        return status;
    bool added = strings_take(flags, string_format("-I%s", absolute));
    free(absolute);
    return added ? JK_OK : fail_memory();
}

static jk_status translate(const char *option, struct host_options *options)
{
    const char *value;
    const struct rule *rule = find_rule(option + strspn(option, " "), &value);
    if (!rule)
        return fail(JK_ERROR_ARGUMENT, "the CPU device does not know the compiler option `%s`",
                    option);

    switch (rule->action) {
    case IGNORE:
        return JK_OK;
    case FLAG:
        return strings_add(&options->flags, rule->flag) ? JK_OK : fail_memory();
    case INCLUDE_DIR:
        return add_include_dir(&options->flags, value);
    case HIDE_WARNINGS:
        options->hide_warnings = true;
        return JK_OK;
    default:
        return add_directive(&options->directives, rule->action, value);
    }
}

jk_status host_options_translate(const struct strings *given, struct host_options *options)
{
    jk_status status = JK_OK;
    for (size_t index = 0; status == JK_OK && index < given->count; index++)
        status = translate(given->items[index], options);
    return status;
}

void host_options_free(struct host_options *options)
{
    strings_free(&options->flags);
    text_free(&options->directives);
}
