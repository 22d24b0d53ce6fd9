// A module's kernel is a routine whose variants all share one build, and differ only in the types
// of arguments that have been found to suit its parameters.
#include <stdlib.h>
#include <string.h>

#include "api/module/module.h"
#include "api/object/arg.h"
#include "api/routine/kernel.h"
#include "source/input.h"

struct module_kernel {
    jk_module *module;
    struct image *image; // The module's, or that of an instance that was compiled later.
    char *symbol;
    struct strings positions; // "1", "2" and so on: the names by which a graph knows parameters.
    size_t param_count;
    struct param {
        struct type type; // As module_param_accepts takes it.
        // The type of the first value that suited it, as written, to spare checking that again.
        char *_Atomic spelling;
    } params[];
};

void module_kernel_free(struct module_kernel *kernel)
{
    if (!kernel)
        return;
    image_release(kernel->image);
    module_release(kernel->module);
    strings_free(&kernel->positions);
    for (size_t i = 0; i < kernel->param_count; i++)
        free(kernel->params[i].spelling);
    free(kernel->symbol);
    free(kernel);
}

jk_status module_kernel_fit(struct variant *variant)
{
    const struct routine *routine = variant->routine;
    const struct module_kernel *kernel = routine->module_kernel;
    variant->generation = UINT64_MAX; // The context's later code is nothing to it.
    for (size_t i = 0; i < routine_param_count(routine); i++) {
        const struct type *type = variant->types[i], *param = &kernel->params[i].type;
        jk_status status =
            type == param ? JK_OK : module_param_accepts(routine->context, param, type);
        if (status != JK_OK)
            return routine_fail_argument(routine, i, status);
    }
    return variant_adopt(variant, kernel->image, kernel->symbol);
}

jk_status module_kernel_open_value(struct module_kernel *kernel, size_t position, const jk_arg *arg,
                                   struct object *object)
{
    struct param *param = &kernel->params[position];
    bool is_type_only = arg->flags & JK_ARG_TYPE_ONLY;
    if (!arg->type || (!is_type_only && !arg->bytes))
        return fail(JK_ERROR_ARGUMENT, "its type or value is NULL, or has no size");

    *object =
        (struct object){.type = &param->type, .bytes = is_type_only ? NULL : arg_value_bytes(arg)};
    struct type claimed = {.name = arg->type,
                           .bytes = is_type_only ? param->type.bytes : arg->bytes};
    char *first = param->spelling;
    if (first && claimed.bytes == param->type.bytes && strcmp(claimed.name, first) == 0)
        return JK_OK;
    jk_status status = module_param_accepts(kernel->module->context, &param->type, &claimed);
    char *copy = status == JK_OK && !first ? strdup(claimed.name) : NULL;
    if (copy && !atomic_compare_exchange_strong(&param->spelling, &first, copy))
        free(copy);
    return status;
}

const char *module_kernel_spelling(const struct module_kernel *kernel, size_t position)
{
    return kernel->params[position].spelling;
}

// Splits "pair<int, int>*, float" at its outer commas.
static bool split_types(const char *list, struct strings *types)
{
    int depth = 0;
    for (const char *start = list, *at = list; *start; at++) {
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (*at && (*at != ',' || depth))
            continue;
        if (!strings_take(types, strndup(start, (size_t)(at - start))))
            return false;
        start = at + strspn(at, ", ");
    }
    return true;
}

// In messages a parameter goes by its type, or else by its size.
static jk_status name_params(struct routine *routine, const struct row *row,
                             const place_list *places)
{
    bool has_types = strcmp(row->params, UNKNOWN_PARAMS) != 0;
    bool ok = !has_types || split_types(row->params, &routine->names);
    for (size_t i = 0; ok && !has_types && i < places->count; i++)
        ok = strings_take(&routine->names, string_format("%zu bytes", places->items[i].bytes));
    if (!ok)
        return fail_memory();
    if (routine->names.count > MAX_PARAMS)
        return fail(JK_ERROR_LIMIT, "%s has more than %d parameters", row->name, MAX_PARAMS);
    if (routine->context->device && routine->names.count != places->count)
        return fail(JK_ERROR_FILE, "%s(%s) has %zu parameters on the device", row->name,
                    row->params, places->count);
    return JK_OK;
}

static jk_status attach(struct routine *routine, jk_module *module, struct image *image,
                        const struct row *row, const place_list *places)
{
    size_t count = routine_param_count(routine);
    struct module_kernel *kernel = malloc(sizeof *kernel + count * sizeof *kernel->params);
    if (!kernel)
        return fail_memory();
    refs_add(&module->refs);
    *kernel = (struct module_kernel){.module = module,
                                     .image = image_retain(image),
                                     .symbol = strdup(row->symbol),
                                     .param_count = count};
    bool has_types = strcmp(row->params, UNKNOWN_PARAMS) != 0;
    for (size_t i = 0; i < count; i++)
        kernel->params[i] =
            (struct param){.type = {.name = has_types ? routine->names.items[i] : NULL,
                                    .bytes = i < places->count ? places->items[i].bytes : 0,
                                    .alignment = 1}};
    routine->module_kernel = kernel;
    bool ok = kernel->symbol;
    for (size_t i = 0; ok && i < count; i++)
        ok = strings_take(&kernel->positions, string_format("%zu", i + 1));
    routine->launch_names.params = kernel->positions.items;
    routine->launch_names.param_count = count;
    return ok ? JK_OK : fail_memory();
}

static jk_status kernel_create(jk_module *module, struct image *image, const struct row *row,
                               jk_kernel **kernel)
{
    struct device *device = module->context->device;
    struct routine *routine = NULL;
    place_list places = {};
    jk_status status = device ? device->modules->measure_params(device, image->module, row->symbol,
                                                                SIZE_MAX, &places)
                              : JK_OK;
    if (status == JK_OK)
        status = routine_create(module->context, sizeof **kernel, "", NULL, "", &routine);
    if (status == JK_OK)
        status = routine_set_name(routine, row->name);
    if (status == JK_OK)
        status = name_params(routine, row, &places);
    if (status == JK_OK)
        status = attach(routine, module, image, row, &places);
    free(places.items);

    if (status == JK_OK)
        *kernel = (jk_kernel *)routine;
    else if (routine)
        routine_release(routine);
    return status;
}

static const struct row *first_variable(const struct directory *directory)
{
    for (size_t i = 0; i < directory->rows.count; i++)
        if (directory->rows.items[i].kind == ROW_VARIABLE)
            return &directory->rows.items[i];
    return NULL;
}

// `late` is the module compiled again, with `instance`.
static jk_status take_instance(jk_module *module, const struct contents *late, const char *instance,
                               jk_kernel **kernel)
{
    const struct contents *own = &module->contents;
    const struct row *row, *known = NULL;
    jk_status status = module_find(&late->directory, ROW_KERNEL, instance, &row);
    if (status != JK_OK || !row)
        return status != JK_OK ? status : module_fail_unknown(module, ROW_KERNEL, instance);

    // The module may have it under another spelling.
    char *listed = module_kernel_name(row);
    status = listed ? module_find(&own->directory, ROW_KERNEL, listed, &known) : fail_memory();
    free(listed);
    if (status != JK_OK || known)
        return status != JK_OK ? status : kernel_create(module, own->image, known, kernel);

    const struct row *variable = first_variable(&late->directory);
    if (variable)
        return fail(JK_ERROR_ARGUMENT,
                    "%s, compiled now, would get its own copy of the variable %s; name it in the "
                    "`instances` of the module's options",
                    instance, variable->name);
    if (binary_files_may_differ(own->image->binary, late->image->binary))
        return fail(JK_ERROR_ARGUMENT,
                    "the files of %s may have changed since it was made; name %s in the "
                    "`instances` of its options",
                    module->name, instance);
    return kernel_create(module, late->image, row, kernel);
}

static jk_status compile_instance(jk_module *module, const char *name, jk_kernel **kernel)
{
    char *instance;
    struct contents late = {};
    jk_status status = module_clean_instance(name, &instance);
    if (status == JK_OK)
        status = module_compile(module, &(struct strings){&instance, 1, 1}, &late);
    if (status == JK_OK)
        status = take_instance(module, &late, instance, kernel);
    contents_free(&late);
    free(instance);
    return status;
}

jk_status jk_module_kernel(jk_module *module, const char *name, jk_kernel **kernel)
{
    REQUIRE_OUTPUT(kernel);
    REQUIRE(module);
    REQUIRE(name);
    char *clean;
    const struct row *row = NULL;
    jk_status status = input_line("name", name, &clean);
    if (status == JK_OK)
        status = module_find(&module->contents.directory, ROW_KERNEL, clean, &row);
    if (status == JK_OK && row)
        status = kernel_create(module, module->contents.image, row, kernel);
    else if (status == JK_OK && module->snapshot && strchr(clean, '<'))
        status = compile_instance(module, clean, kernel);
    else if (status == JK_OK)
        status = module_fail_unknown(module, ROW_KERNEL, clean);
    free(clean);
    return finish(status);
}

const char *jk_kernel_param_type(const jk_kernel *kernel, size_t index)
{
    if (index >= jk_kernel_param_count(kernel) || !kernel->routine.module_kernel)
        return NULL;
    return kernel->routine.module_kernel->params[index].type.name;
}
