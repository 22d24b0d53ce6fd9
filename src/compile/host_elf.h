// Reads ELF files, and adjusts the shared objects that the host compiler makes.
#pragma once

#include <elf.h>

#include "base/error.h"
#include "compile/program.h"

struct elf_symbols {
    const char *file;
    size_t file_bytes;
    const Elf64_Sym *items;
    size_t count;
    const char *names;
    size_t name_bytes;
};

// Finds the table of type SHT_DYNSYM or SHT_SYMTAB. False if the file is damaged or has none.
bool elf_find_symbols(const char *file, size_t bytes, uint32_t type, struct elf_symbols *symbols);
const char *elf_symbol_name(const struct elf_symbols *symbols, size_t index);

// The flags of the section that a symbol is in, or 0.
uint64_t elf_section_flags(const struct elf_symbols *symbols, size_t index);

// Whether a symbol names data that can be written once the file is loaded.
bool elf_is_variable(const struct elf_symbols *symbols, size_t index);

// In an object file, the section that a pointer with a section of its own points into, or 0.
size_t elf_section_pointed_to(const struct elf_symbols *symbols, size_t index);

// Whether all of a file's tables, sections and segments lie inside it.
bool elf_is_whole(const char *file, size_t bytes);

// Gives every `extern __shared__` array the same memory, which the linker cannot. If the code uses
// something that nothing defines, `*undefined` is its name, in the file; else it is NULL. False if
// the file is damaged.
bool host_finish_object(char *file, size_t bytes, const char **undefined);

bool host_has_state(const struct binary *binary);
size_t host_static_shared_bytes(const struct binary *binary);
