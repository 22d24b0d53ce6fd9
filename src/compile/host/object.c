#include "compile/host/object.h"

#include <fnmatch.h>
#include <string.h>

#include "compile/elf.h"
#include "device/cpu/abi.h"

// A thread-local variable of jitkiln/cpu/core.h, which makes sure that there is such a segment.
#define SHARED_ANCHOR "jk_cpu_shared_anchor"

bool host_finish_object(char *file, size_t bytes, const char **undefined)
{
    struct elf_symbols symbols;
    if (!elf_find_symbols(file, bytes, SHT_DYNSYM, &symbols))
        return false;
    size_t anchor = 0;
    while (anchor < symbols.count && strcmp(elf_symbol_name(&symbols, anchor), SHARED_ANCHOR))
        anchor++;
    Elf64_Phdr *locals = (Elf64_Phdr *)elf_find_segment(file, bytes, PT_TLS);
    if (anchor == symbols.count || !locals || !locals->p_align)
        return false;

    // An `extern __shared__` array is an undefined thread-local one. It goes after all the others.
    uint64_t shared_offset = (locals->p_memsz + locals->p_align - 1) & -locals->p_align;
    *undefined = NULL;
    for (size_t index = 1; index < symbols.count; index++) {
        Elf64_Sym *symbol = (Elf64_Sym *)&symbols.items[index];
        if (symbol->st_shndx != SHN_UNDEF)
            continue;
        if (ELF64_ST_TYPE(symbol->st_info) == STT_TLS) {
            symbol->st_info = ELF64_ST_INFO(STB_LOCAL, STT_TLS);
            symbol->st_shndx = symbols.items[anchor].st_shndx;
            symbol->st_value = shared_offset;
            locals->p_memsz = shared_offset + JK_CPU_MAX_SHARED_BYTES;
        } else if (ELF64_ST_BIND(symbol->st_info) == STB_GLOBAL &&
                   !elf_is_from_library(&symbols, index)) {
            *undefined = elf_symbol_name(&symbols, index);
        }
    }
    return true;
}

bool host_has_state(const struct binary *binary)
{
    struct elf_symbols symbols;
    if (!elf_find_symbols(binary->code, binary->code_bytes, SHT_SYMTAB, &symbols))
        return true;

    for (size_t index = 0; index < symbols.count; index++)
        if (elf_is_variable(&symbols, index) &&
            ELF64_ST_VISIBILITY(symbols.items[index].st_other) != STV_PROTECTED)
            return true;
    return false;
}

// Whether a thread-local variable is the prelude's, by its mangled name.
static bool is_builtin(const char *name)
{
    static const char *const patterns[] = {
        "_Z*N2jk3cpu*", "_ZL9threadIdx*", "_ZL8blockIdx*", "_ZL8blockDim*", "_ZL7gridDim*",
        SHARED_ANCHOR,  "threadIdx",      "blockIdx",      "blockDim",      "gridDim",
    };
    for (size_t index = 0; index < COUNT_OF(patterns); index++)
        if (fnmatch(patterns[index], name, 0) == 0)
            return true;
    return false;
}

size_t host_static_shared_bytes(const struct binary *binary)
{
    struct elf_symbols symbols;
    if (!elf_find_symbols(binary->code, binary->code_bytes, SHT_SYMTAB, &symbols))
        return 0;
    size_t bytes = 0;
    for (size_t index = 0; index < symbols.count; index++)
        if (ELF64_ST_TYPE(symbols.items[index].st_info) == STT_TLS &&
            !is_builtin(elf_symbol_name(&symbols, index)))
            bytes += symbols.items[index].st_size;
    return bytes;
}
