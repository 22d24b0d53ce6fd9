// Modules from PTX, cubins and fatbins. The driver takes an address with no size, and reads as far
// as the data tells it to, so each is first checked to end inside the buffer.
#include <stdlib.h>
#include <string.h>

#include "api/module/module.h"
#include "base/file.h"
#include "compile/elf.h"
#include "source/input.h"
#include "source/lexer.h"

enum { MAX_BINARY_BYTES = INT32_MAX };

#define FATBIN_MAGIC "\x50\xed\x55\xba"

struct fatbin_header {
    uint32_t magic;
    uint16_t version, header_bytes;
    uint64_t body_bytes;
};

// How each part of the body starts.
struct fatbin_part {
    uint16_t kind, version;
    uint32_t header_bytes;
    uint64_t body_bytes;
};

static bool fatbin_is_whole(const char *data, size_t bytes)
{
    enum { MIN_PART_HEADER_BYTES = 48 };
    struct fatbin_header header;
    if (bytes < sizeof header)
        return false;
    memcpy(&header, data, sizeof header);
    if (header.header_bytes < sizeof header || header.header_bytes > bytes ||
        header.body_bytes > bytes - header.header_bytes)
        return false;

    struct fatbin_part part;
    const char *end = data + header.header_bytes + header.body_bytes;
    for (size_t left = header.body_bytes; left; left -= part.header_bytes + part.body_bytes) {
        if (left < sizeof part)
            return false;
        memcpy(&part, end - left, sizeof part);
        if (part.header_bytes < MIN_PART_HEADER_BYTES || part.header_bytes > left ||
            part.body_bytes > left - part.header_bytes)
            return false;
    }
    return header.body_bytes;
}

static bool starts_as_ptx(const char *text)
{
    struct lexer lexer = {text, text};
    return token_is(lexer_next(&lexer), ".") && token_is(lexer_next(&lexer), "version");
}

// Replaces a binary that holds PTX as it was saved with one that holds it clean.
static jk_status clean_ptx(const char *name, struct binary **binary)
{
    const struct binary *saved = *binary;
    bool is_text = strlen(saved->code) + 1 >= saved->code_bytes;
    char *ptx = NULL;
    jk_status status = is_text ? input_source(saved->code, &ptx) : JK_OK;
    if (status == JK_OK && (!ptx || !starts_as_ptx(ptx)))
        status = fail(JK_ERROR_FILE, "%s is not PTX, a cubin or a fatbin", name);
    if (status == JK_OK && input_check_closed(name, ptx) != JK_OK)
        status = fail(JK_ERROR_FILE, "the PTX is cut short or damaged: %s", jk_last_error());
    if (status == JK_OK) {
        binary_release(*binary);
        status = (*binary = binary_create(ptx, strlen(ptx), ptx, "")) ? JK_OK : fail_memory();
    }
    free(ptx);
    return status;
}

static jk_status check_binary(const char *name, struct binary **binary)
{
    const char *code = (*binary)->code;
    size_t bytes = (*binary)->code_bytes;
    if (string_starts_with(code, FATBIN_MAGIC))
        return fatbin_is_whole(code, bytes)
                   ? JK_OK
                   : fail(JK_ERROR_FILE, "the fatbin %s is cut short or damaged", name);
    if (!string_starts_with(code, ELFMAG))
        return clean_ptx(name, binary);

    const Elf64_Ehdr *header = (const Elf64_Ehdr *)code;
    if (bytes >= sizeof *header &&
        (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_machine != EM_CUDA))
        return fail(JK_ERROR_FILE, "%s is an ELF file, but not a cubin", name);
    return elf_is_whole(code, bytes)
               ? JK_OK
               : fail(JK_ERROR_FILE, "the cubin %s is cut short or damaged", name);
}

static jk_status list_kernel(struct text *directory, const char *symbol)
{
    struct demangled kernel;
    jk_status status = demangle(symbol, &kernel);
    if (status != JK_OK)
        return status;
    // A template's symbol spells a type such as `Traits<float>::type` without resolving it.
    bool is_unresolved = strchr(kernel.name, '<') && strstr(kernel.params, "::");
    directory_add(directory, (struct row){ROW_KERNEL, kernel.name, symbol,
                                          is_unresolved ? UNKNOWN_PARAMS : kernel.params});
    free(kernel.name);
    return JK_OK;
}

static jk_status load(jk_module *module, struct binary *binary)
{
    struct device *device = module->context->device;
    struct contents *contents = &module->contents;
    if (!device->modules->list_kernels)
        return fail(JK_ERROR_UNAVAILABLE, "the CPU device cannot run PTX, a cubin or a fatbin; "
                                          "give it the source, with jk_module_create");

    struct strings symbols = {};
    struct text directory = {};
    jk_status status = image_create(module->context, NULL, binary, 0, &contents->image);
    if (status == JK_OK)
        status = device->modules->list_kernels(device, contents->image->module, &symbols);
    for (size_t i = 0; i < symbols.count && status == JK_OK; i++)
        status = list_kernel(&directory, symbols.items[i]);
    if (status == JK_OK)
        status = directory.failed ? fail_memory()
                                  : directory_read(text_string(&directory), &contents->directory);
    strings_free(&symbols);
    text_free(&directory);
    return status;
}

static jk_status create(jk_context *context, const char *name, const void *data, size_t bytes,
                        const jk_module_options *options, jk_module **module)
{
    if (bytes > MAX_BINARY_BYTES)
        return fail(JK_ERROR_LIMIT, "it has %zu bytes; the limit is %d", bytes, MAX_BINARY_BYTES);
    if (options && options->instance_count)
        return fail(JK_ERROR_ARGUMENT, "only a module from source can be given instances");

    jk_module *made = NULL;
    struct binary *binary = binary_create(data, bytes, "", "");
    jk_status status = binary ? module_begin(context, options, name, &made) : fail_memory();
    if (status == JK_OK)
        status = check_binary(made->name, &binary);
    if (status == JK_OK)
        status = context_need_device(context);
    if (status == JK_OK)
        status = load(made, binary);
    binary_release(binary);
    return module_end(made, status, options, module);
}

jk_status jk_module_load(jk_context *context, const void *data, size_t bytes,
                         const jk_module_options *options, jk_module **module)
{
    REQUIRE_OUTPUT(module);
    REQUIRE(context);
    REQUIRE(data);
    return finish(create(context, "module", data, bytes, options, module));
}

jk_status jk_module_load_file(jk_context *context, const char *path,
                              const jk_module_options *options, jk_module **module)
{
    REQUIRE_OUTPUT(module);
    REQUIRE(context);
    REQUIRE(path);
    struct text file = {};
    jk_status status = file_read(path, MAX_BINARY_BYTES, &file);
    if (status == JK_OK)
        status = create(context, basename(path), text_string(&file), file.length, options, module);
    text_free(&file);
    return finish(status);
}
