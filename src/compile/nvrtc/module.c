// Builds a module for a GPU. One compile of a unit shows its kernels. A second one is needed only
// to learn the parameters that their symbols hide, or to make code for the linker.
#include <stdlib.h>
#include <string.h>

#include "compile/directory.h"
#include "compile/module_unit.h"
#include "compile/nvrtc/nvrtc.h"

struct builder {
    struct compiler *compiler;
    const struct program *program;
    struct strings listed; // The kernels' symbols so far. Two units may have the same instance.
    struct text directory, warnings;
};

static jk_status compile_unit(struct builder *builder, size_t index, struct nvrtc_extras *extras,
                              struct binary **binary)
{
    struct text generated = {};
    text_add(&generated, SIGNATURE_TEMPLATE);
    struct program unit;
    jk_status status = module_unit_create(builder->program, index, &generated, &unit);
    if (status == JK_OK)
        status = nvrtc_run(builder->compiler, &unit, extras, binary);
    module_unit_free(&unit);
    text_free(&generated);
    return status;
}

// Adds the name in each definition of `ptx` that has `keyword`: `.visible .entry name(`, or
// `.global .align 4 .b8 name[16] = {...};`. Only the lines of the top level start with a dot.
static bool find_definitions(const char *ptx, const char *keyword, struct strings *names)
{
    for (const char *line = ptx; (line = strstr(line, "\n.")); line++) {
        const char *end = line + 1 + strcspn(line + 1, "[=;\n");
        if (string_starts_with(line, "\n.extern") ||
            !memmem(line, (size_t)(end - line), keyword, strlen(keyword)))
            continue;
        while (strchr(" ()", end[-1]))
            end--;
        const char *name = end;
        while (!strchr(" \t\n", name[-1]))
            name--;
        if (!strings_take(names, strndup(name, (size_t)(end - name))))
            return false;
    }
    return true;
}

static jk_status list_variables(struct builder *builder, const char *ptx)
{
    struct strings symbols = {};
    jk_status status =
        find_definitions(ptx, ".global ", &symbols) && find_definitions(ptx, ".const ", &symbols)
            ? JK_OK
            : fail_memory();
    for (size_t i = 0; i < symbols.count && status == JK_OK; i++)
        status = directory_add_variable(&builder->directory, symbols.items[i]);
    strings_free(&symbols);
    return status;
}

// `signature` is the symbol of the kernel's jk_signature, or NULL to go by its own.
static jk_status list_kernel(struct builder *builder, const char *symbol, const char *signature)
{
    if (strings_contain(&builder->listed, symbol))
        return JK_OK;
    struct demangled kernel = {}, typed = {};
    jk_status status =
        strings_add(&builder->listed, symbol) ? demangle(symbol, &kernel) : fail_memory();
    if (status == JK_OK && signature)
        status = demangle_signature(signature, &typed);
    if (status == JK_OK)
        directory_add(&builder->directory, (struct row){ROW_KERNEL, kernel.name, symbol,
                                                        signature ? typed.params : kernel.params});
    free(kernel.name);
    free(typed.name);
    return status;
}

static bool ask_signature(struct nvrtc_extras *extras, const char *kernel)
{
    return strings_take(&extras->expressions,
                        string_format("jk_signature<0, decltype(%s)>", kernel));
}

// One unit on its way.
struct unit_job {
    struct nvrtc_extras first, second;
    struct strings kernels;
    ARRAY_OF(const char *) asked; // The kernel that each of the second's signatures is for.
};

// Lists the kernels whose symbols tell all, and asks for the signatures of the others.
static jk_status sort_kernels(struct builder *builder, struct unit_job *job)
{
    jk_status status = JK_OK;
    for (size_t i = 0; i < job->kernels.count && status == JK_OK; i++) {
        const char *symbol = job->kernels.items[i];
        struct demangled kernel;
        if ((status = demangle(symbol, &kernel)) != JK_OK)
            break;
        bool is_hidden = !string_starts_with(symbol, "_Z") ||
                         (strchr(kernel.name, '<') && strstr(kernel.params, "::"));
        if (!is_hidden)
            status = list_kernel(builder, symbol, NULL);
        else if (!ask_signature(&job->second, kernel.name) || !array_push(&job->asked, symbol))
            status = fail_memory();
        free(kernel.name);
    }
    return status;
}

static bool ask_instances(struct nvrtc_extras *extras, const struct strings *instances)
{
    for (size_t i = 0; i < instances->count; i++)
        if (!strings_add(&extras->expressions, instances->items[i]))
            return false;
    return true;
}

static jk_status compile_again(struct builder *builder, size_t index, struct unit_job *job,
                               const struct strings *instances, struct binary **binary)
{
    bool links = job->second.product == NVRTC_LINK_TIME_CODE;
    jk_status status = ask_instances(&job->second, instances)
                           ? compile_unit(builder, index, &job->second, binary)
                           : fail_memory();
    bool answered = status == JK_OK;
    if (status == JK_ERROR_COMPILE && job->asked.count) {
        // An overloaded name has no type. The kernels then go without theirs.
        struct nvrtc_extras plain = {.product = job->second.product, .expressions = *instances};
        status = links ? compile_unit(builder, index, &plain, binary) : JK_OK;
        strings_free(&plain.symbols);
    }
    for (size_t i = 0; i < job->asked.count && status == JK_OK; i++)
        status = list_kernel(builder, job->asked.items[i],
                             answered ? job->second.symbols.items[i] : NULL);
    return status;
}

static jk_status build_unit(struct builder *builder, size_t index, struct binary **binary)
{
    bool links = builder->program->units.count > 1;
    const struct strings *instances = index ? &(struct strings){} : &builder->program->instances;
    struct unit_job job = {
        .first = {links ? NVRTC_RELOCATABLE_CODE : NVRTC_MACHINE_CODE, .expressions = *instances},
        .second = {.product = links ? NVRTC_LINK_TIME_CODE : NVRTC_MACHINE_CODE},
    };
    struct binary *first = NULL, *second = NULL;
    jk_status status = compile_unit(builder, index, &job.first, &first);
    if (status == JK_OK)
        status = find_definitions(first->ptx, ".entry ", &job.kernels) ? sort_kernels(builder, &job)
                                                                       : fail_memory();
    if (status == JK_OK && (links || job.asked.count))
        status = compile_again(builder, index, &job, instances, &second);

    if (status == JK_OK) {
        for (size_t i = 0; i < instances->count; i++)
            directory_add(&builder->directory, (struct row){ROW_ALIAS, instances->items[i],
                                                            job.first.symbols.items[i], NULL});
        text_add(&builder->warnings, builder->warnings.length && *first->warnings ? "\n" : "");
        text_add(&builder->warnings, first->warnings);
        *binary = binary_retain(links ? second : first);
    }
    binary_release(first);
    binary_release(second);
    strings_free(&job.first.symbols);
    strings_free(&job.second.expressions);
    strings_free(&job.second.symbols);
    strings_free(&job.kernels);
    free(job.asked.items);
    return status;
}

jk_status nvrtc_run_module(struct compiler *compiler, const struct program *program,
                           struct binary **binary)
{
    size_t count = program->units.count;
    struct builder builder = {.compiler = compiler, .program = program};
    struct binary **units = calloc(count, sizeof *units), *whole = NULL;
    if (!units)
        return fail_memory();

    jk_status status = JK_OK;
    for (size_t i = 0; i < count && status == JK_OK; i++)
        status = build_unit(&builder, i, &units[i]);
    if (status == JK_OK && count > 1)
        status = nvrtc_link(compiler, program, units, &whole);
    else if (status == JK_OK)
        whole = binary_retain(units[0]);
    if (status == JK_OK)
        status = list_variables(&builder, whole->ptx);
    if (status == JK_OK &&
        (builder.directory.failed || builder.warnings.failed ||
         !(*binary = binary_create_listed(whole->code, whole->code_bytes, whole->ptx,
                                          text_string(&builder.warnings),
                                          text_string(&builder.directory)))))
        status = fail_memory();

    for (size_t i = 0; i < count; i++)
        binary_release(units[i]);
    free(units);
    binary_release(whole);
    strings_free(&builder.listed);
    text_free(&builder.directory);
    text_free(&builder.warnings);
    return status;
}
