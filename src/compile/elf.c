#include "compile/elf.h"

#include <string.h>
#include <sys/param.h>

// The `count` items at `offset`, or NULL unless they are aligned and inside the file.
static const void *items_at(const char *file, size_t bytes, uint64_t offset, uint64_t count,
                            size_t item_bytes)
{
    size_t alignment = MIN(item_bytes, 8);
    bool inside = offset <= bytes && count <= (bytes - offset) / item_bytes;
    return inside && offset % alignment == 0 ? file + offset : NULL;
}

static const Elf64_Shdr *section_at(const char *file, size_t bytes, size_t index)
{
    const Elf64_Ehdr *header = items_at(file, bytes, 0, 1, sizeof *header);
    if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) || index >= header->e_shnum)
        return NULL;
    const Elf64_Shdr *all = items_at(file, bytes, header->e_shoff, header->e_shnum, sizeof *all);
    return all ? &all[index] : NULL;
}

static const Elf64_Shdr *find_section(const char *file, size_t bytes, uint32_t type)
{
    const Elf64_Shdr *section;
    for (size_t index = 0; (section = section_at(file, bytes, index)); index++)
        if (section->sh_type == type)
            break;
    return section;
}

const Elf64_Phdr *elf_find_segment(const char *file, size_t bytes, uint32_t type)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
    const Elf64_Phdr *all = items_at(file, bytes, header->e_phoff, header->e_phnum, sizeof *all);
    for (size_t index = 0; all && index < header->e_phnum; index++)
        if (all[index].p_type == type)
            return &all[index];
    return NULL;
}

bool elf_find_symbols(const char *file, size_t bytes, uint32_t type, struct elf_symbols *symbols)
{
    const Elf64_Shdr *table = find_section(file, bytes, type);
    const Elf64_Shdr *names = table ? section_at(file, bytes, table->sh_link) : NULL;
    if (!names || !names->sh_size)
        return false;

    symbols->file = file;
    symbols->file_bytes = bytes;
    symbols->count = table->sh_size / sizeof(Elf64_Sym);
    symbols->items = items_at(file, bytes, table->sh_offset, symbols->count, sizeof(Elf64_Sym));
    symbols->name_bytes = names->sh_size;
    symbols->names = items_at(file, bytes, names->sh_offset, names->sh_size, 1);
    return symbols->items && symbols->names && !symbols->names[names->sh_size - 1];
}

const char *elf_symbol_name(const struct elf_symbols *symbols, size_t index)
{
    size_t offset = symbols->items[index].st_name;
    return offset < symbols->name_bytes ? symbols->names + offset : "";
}

uint64_t elf_section_flags(const struct elf_symbols *symbols, size_t index)
{
    const Elf64_Shdr *section =
        section_at(symbols->file, symbols->file_bytes, symbols->items[index].st_shndx);
    return section ? section->sh_flags : 0;
}

bool elf_is_variable(const struct elf_symbols *symbols, size_t index)
{
    const Elf64_Sym *symbol = &symbols->items[index];
    if (ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT || !symbol->st_size ||
        !(elf_section_flags(symbols, index) & SHF_WRITE))
        return false;
    // What only the loader writes, such as a table of addresses, lies in this segment.
    const Elf64_Phdr *fixed = elf_find_segment(symbols->file, symbols->file_bytes, PT_GNU_RELRO);
    return !fixed || symbol->st_value - fixed->p_vaddr >= fixed->p_memsz;
}

size_t elf_section_pointed_to(const struct elf_symbols *symbols, size_t index)
{
    const Elf64_Shdr *section;
    for (size_t at = 0; (section = section_at(symbols->file, symbols->file_bytes, at)); at++) {
        if (section->sh_type != SHT_RELA || section->sh_info != symbols->items[index].st_shndx)
            continue;
        const Elf64_Rela *target =
            items_at(symbols->file, symbols->file_bytes, section->sh_offset, 1, sizeof *target);
        if (target && ELF64_R_SYM(target->r_info) < symbols->count)
            return symbols->items[ELF64_R_SYM(target->r_info)].st_shndx;
    }
    return 0;
}

static bool is_inside(const char *file, size_t bytes, uint64_t offset, uint64_t count)
{
    return items_at(file, bytes, offset, count, 1);
}

// The tables are copied out, since NVRTC 13.5 does not align those of a cubin.
bool elf_is_whole(const char *file, size_t bytes)
{
    Elf64_Shdr section;
    Elf64_Phdr segment;
    const Elf64_Ehdr *header = items_at(file, bytes, 0, 1, sizeof *header);
    if (!header || header->e_shentsize != sizeof section || header->e_shstrndx >= header->e_shnum ||
        !is_inside(file, bytes, header->e_shoff, header->e_shnum * sizeof section) ||
        !is_inside(file, bytes, header->e_phoff, header->e_phnum * sizeof segment))
        return false;

    // A cubin's other sections, such as that of shared memory, have a size but no bytes.
    for (size_t index = 0; index < header->e_shnum; index++) {
        memcpy(&section, file + header->e_shoff + index * sizeof section, sizeof section);
        bool has_bytes = section.sh_type != SHT_NOBITS && section.sh_type < SHT_LOOS;
        if (!is_inside(file, bytes, section.sh_offset, has_bytes ? section.sh_size : 0))
            return false;
    }
    for (size_t index = 0; index < header->e_phnum; index++) {
        memcpy(&segment, file + header->e_phoff + index * sizeof segment, sizeof segment);
        if (!is_inside(file, bytes, segment.p_offset, segment.p_filesz))
            return false;
    }
    return true;
}

// The linker notes a version for each such symbol.
bool elf_is_from_library(const struct elf_symbols *symbols, size_t index)
{
    const char *file = symbols->file;
    size_t bytes = symbols->file_bytes;
    const Elf64_Shdr *section = find_section(file, bytes, SHT_GNU_versym);
    const Elf64_Versym *versions =
        section ? items_at(file, bytes, section->sh_offset, index + 1, sizeof *versions) : NULL;
    return versions && versions[index] > VER_NDX_GLOBAL;
}
