// Reads ELF files that are in memory: the host compiler's, and cubins.
#pragma once

#include <elf.h>
#include <stddef.h>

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

// Whether the linker found an undefined dynamic symbol in the C library.
bool elf_is_from_library(const struct elf_symbols *symbols, size_t index);

// In an object file, the section that a pointer with a section of its own points into, or 0.
size_t elf_section_pointed_to(const struct elf_symbols *symbols, size_t index);

// The first segment of that type, or NULL. The file's header must be known to be whole.
const Elf64_Phdr *elf_find_segment(const char *file, size_t bytes, uint32_t type);

// Whether all of a file's tables, sections and segments lie inside it.
bool elf_is_whole(const char *file, size_t bytes);
