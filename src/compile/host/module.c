#include "compile/host/module.h"

#include <stdlib.h>
#include <string.h>

#include "compile/directory.h"
#include "compile/elf.h"

#define INSTANCE_PREFIX "jk_instance_"

struct survey_reader {
    struct host_module *module;
    struct elf_symbols symbols;
    const struct strings *instances;
    size_t *instance_sections; // Where the code of each is. Every function has its own section.
    struct text *generated;
};

void host_module_ask(const struct strings *instances, struct text *generated)
{
    for (size_t i = 0; i < instances->count; i++)
        text_format(generated, "extern \"C\" { auto *" INSTANCE_PREFIX "%zu = &%s; }\n", i,
                    instances->items[i]);
}

// The number that follows `prefix` in `name`, or SIZE_MAX.
static size_t number_after(const char *name, const char *prefix)
{
    return string_starts_with(name, prefix) ? strtoul(name + strlen(prefix), NULL, 10) : SIZE_MAX;
}

static bool is_kernel(const struct elf_symbols *symbols, size_t index)
{
    enum { RETAINED = 1 << 21 }; // SHF_GNU_RETAIN, which an older elf.h lacks.
    const Elf64_Sym *symbol = &symbols->items[index];
    return ELF64_ST_TYPE(symbol->st_info) == STT_FUNC &&
           (ELF64_ST_VISIBILITY(symbol->st_other) == STV_PROTECTED ||
            (elf_section_flags(symbols, index) & RETAINED));
}

// `instance` is the user's expression for the kernel, or NULL.
static jk_status write_entry(struct survey_reader *reader, const char *symbol, const char *instance)
{
    struct demangled kernel;
    jk_status status = demangle(symbol, &kernel);
    if (status != JK_OK)
        return status;

    size_t number = reader->module->symbols.count;
    const char *name = instance ? instance : kernel.name;
    if (instance || strcmp(kernel.params, UNKNOWN_PARAMS) == 0)
        text_format(reader->generated, "using jk_type_%zu = decltype(%s);\n", number, name);
    else
        text_format(reader->generated, "using jk_type_%zu = void(%s);\n", number, kernel.params);
    text_format(reader->generated, "JK_CPU_MODULE_KERNEL(%zu, %s)\n", number, name);
    free(kernel.name);
    return strings_add(&reader->module->symbols, symbol) ? JK_OK : fail_memory();
}

static jk_status add_kernel(struct survey_reader *reader, size_t index)
{
    const Elf64_Sym *symbol = &reader->symbols.items[index];
    const char *name = elf_symbol_name(&reader->symbols, index), *instance = NULL;
    struct host_module *module = reader->module;
    // Two units may have the same instance of a template.
    if (ELF64_ST_BIND(symbol->st_info) != STB_LOCAL && strings_contain(&module->symbols, name))
        return JK_OK;

    for (size_t i = 0; i < reader->instances->count; i++) {
        if (reader->instance_sections[i] != symbol->st_shndx)
            continue;
        instance = reader->instances->items[i];
        text_format(&module->directory, "%c\t%s\t%zu\t\n", ROW_ALIAS, instance,
                    module->symbols.count);
    }
    return write_entry(reader, name, instance);
}

// The compiler takes a static variable that device code never writes for a constant, and drops one
// that it never reads, unless its address gets out.
static jk_status keep_static(struct survey_reader *reader, size_t index)
{
    struct demangled variable;
    jk_status status = demangle(elf_symbol_name(&reader->symbols, index), &variable);
    if (status == JK_OK && !strpbrk(variable.name, "(. ") && !strstr(variable.name, "jk::"))
        text_format(reader->generated,
                    "__attribute__((used)) static const volatile void *jk_keep_%zu = &%s;\n", index,
                    variable.name);
    free(variable.name);
    return status;
}

jk_status host_module_answer(struct host_module *module, const struct text *object,
                             const struct strings *instances, struct text *generated)
{
    struct survey_reader reader = {
        .module = module, .instances = instances, .generated = generated};
    struct elf_symbols *symbols = &reader.symbols;
    if (!elf_find_symbols(object->data, object->length, SHT_SYMTAB, symbols))
        return fail(JK_ERROR_UNAVAILABLE, "the host compiler's object file has no symbols");
    if (!(reader.instance_sections = calloc(instances->count + 1, sizeof(size_t))))
        return fail_memory();
    for (size_t i = 0; i < symbols->count; i++) {
        size_t number = number_after(elf_symbol_name(symbols, i), INSTANCE_PREFIX);
        if (number < instances->count)
            reader.instance_sections[number] = elf_section_pointed_to(symbols, i);
    }

    text_add(generated, SIGNATURE_TEMPLATE);
    jk_status status = JK_OK;
    for (size_t i = 0; i < symbols->count && status == JK_OK; i++) {
        if (is_kernel(symbols, i))
            status = add_kernel(&reader, i);
        else if (ELF64_ST_BIND(symbols->items[i].st_info) == STB_LOCAL &&
                 elf_is_variable(symbols, i))
            status = keep_static(&reader, i);
    }
    free(reader.instance_sections);
    return status;
}

static jk_status list_kernel(struct host_module *module, size_t number, const char *signature)
{
    const char *symbol = module->symbols.items[number];
    char *entry = string_format("%zu", number);
    struct demangled kernel = {}, typed = {};
    jk_status status = entry ? demangle(symbol, &kernel) : fail_memory();
    if (status == JK_OK)
        status = demangle_signature(signature, &typed);
    if (status == JK_OK) {
        directory_add(&module->directory,
                      (struct row){ROW_KERNEL, kernel.name, entry, typed.params});
        directory_add(&module->directory, (struct row){ROW_ALIAS, symbol, entry, NULL});
    }
    free(kernel.name);
    free(typed.name);
    free(entry);
    return status;
}

jk_status host_module_list(struct host_module *module, const struct text *library)
{
    struct elf_symbols symbols;
    if (!elf_find_symbols(library->data, library->length, SHT_SYMTAB, &symbols))
        return fail(JK_ERROR_UNAVAILABLE, "the host compiler's shared object has no symbols");
    jk_status status = JK_OK;
    for (size_t i = 0; i < symbols.count && status == JK_OK; i++) {
        const char *name = elf_symbol_name(&symbols, i);
        size_t number = number_after(name, SIGNATURE_PREFIX);
        if (number < module->symbols.count)
            status = list_kernel(module, number, name);
        else if (elf_is_variable(&symbols, i))
            status = directory_add_variable(&module->directory, name);
    }
    return status == JK_OK && module->directory.failed ? fail_memory() : status;
}

void host_module_free(struct host_module *module)
{
    strings_free(&module->symbols);
    text_free(&module->directory);
}
