// Reads and adjusts the shared objects that the host compiler makes.
#pragma once

#include <elf.h>

#include "base/error.h"
#include "compile/program.h"

struct elf_symbols {
    const Elf64_Sym *items;
    size_t count;
    const char *names;
    size_t name_bytes;
};

// Finds the table of type SHT_DYNSYM or SHT_SYMTAB. False if the file is damaged or has none.
bool elf_find_symbols(const char *file, size_t bytes, uint32_t type, struct elf_symbols *symbols);
const char *elf_symbol_name(const struct elf_symbols *symbols, size_t index);

// Gives every `extern __shared__` array the same memory, which the linker cannot. If the code uses
// something that nothing defines, `*undefined` is its name, in the file; else it is NULL. False if
// the file is damaged.
bool host_finish_object(char *file, size_t bytes, const char **undefined);

bool host_has_state(const struct binary *binary);
size_t host_static_shared_bytes(const struct binary *binary);
