// Reading and writing a module's variables.
#include <stdlib.h>
#include <string.h>

#include "api/module/module.h"
#include "api/stream.h"
#include "source/input.h"

// A loaded module lists no variables, so the symbol of `physics::gravity` is worked out.
static jk_status mangle(const char *name, char **symbol)
{
    struct text out = {};
    bool is_nested = strstr(name, "::");
    text_add(&out, is_nested ? "_ZN" : name);
    for (const char *at = name; is_nested && *(at += strspn(at, ":")); at += strcspn(at, ":"))
        text_format(&out, "%zu%.*s", strcspn(at, ":"), (int)strcspn(at, ":"), at);
    text_add(&out, is_nested ? "E" : "");
    return text_finish(&out, symbol);
}

static jk_status find_symbol(const jk_module *module, const char *name, char **symbol)
{
    if (!module->snapshot)
        return mangle(name, symbol);
    const struct row *row;
    jk_status status = module_need(module, ROW_VARIABLE, name, &row);
    if (status != JK_OK)
        return status;
    return (*symbol = strdup(row->symbol)) ? JK_OK : fail_memory();
}

static jk_status find_variable(const jk_module *module, const char *name,
                               struct device_variable *variable)
{
    struct device *device = module->context->device;
    char *clean = NULL, *symbol = NULL;
    jk_status status = context_need_device(module->context);
    if (status == JK_OK)
        status = input_line("name", name, &clean);
    if (status == JK_OK)
        status = find_symbol(module, clean, &symbol);
    if (status == JK_OK)
        status = device->modules->find_variable(device, module->contents.image->module, symbol,
                                                variable);
    if (status == JK_OK && !variable->address)
        status = module_fail_unknown(module, ROW_VARIABLE, clean);
    free(clean);
    free(symbol);
    return status;
}

jk_status jk_module_variable_bytes(jk_module *module, const char *name, size_t *bytes)
{
    REQUIRE(module);
    REQUIRE(name);
    REQUIRE(bytes);
    struct device_variable variable = {};
    jk_status status = find_variable(module, name, &variable);
    *bytes = variable.bytes;
    return finish(status);
}

// One of `to` and `from` is NULL, and stands for the variable.
static jk_status copy_variable(jk_module *module, const char *name, void *to, const void *from,
                               size_t bytes)
{
    struct device_variable variable = {};
    jk_status status = find_variable(module, name, &variable);
    if (status != JK_OK)
        return status;
    if (bytes != variable.bytes)
        return fail(JK_ERROR_ARGUMENT, "%s has %zu bytes, not %zu", name, variable.bytes, bytes);

    struct device *device = module->context->device;
    struct device_stream *stream;
    status = stream_choose(module->context, NULL, &stream);
    if (status == JK_OK)
        status = stream_need_live(module->context, stream);
    if (status == JK_OK)
        status = device->ops->join(device, stream, &module->contents.image->usage);
    if (status == JK_OK)
        status = device_copy_and_wait(device, stream, to ? to : variable.address,
                                      from ? from : variable.address, bytes);
    return status;
}

jk_status jk_module_read(jk_module *module, const char *name, void *host, size_t bytes)
{
    REQUIRE(module);
    REQUIRE(name);
    REQUIRE(host);
    return finish(copy_variable(module, name, host, NULL, bytes));
}

jk_status jk_module_write(jk_module *module, const char *name, const void *host, size_t bytes)
{
    REQUIRE(module);
    REQUIRE(name);
    REQUIRE(host);
    return finish(copy_variable(module, name, NULL, host, bytes));
}
