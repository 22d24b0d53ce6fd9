#include "compile/nvrtc/build_id.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_ID_BYTES = 64 };

static bool read_at(int file, uint64_t offset, void *bytes, size_t count)
{
    return pread(file, bytes, count, (off_t)offset) == (ssize_t)count;
}

static uint64_t padded(uint64_t bytes)
{
    return (bytes + 3) / 4 * 4;
}

static bool find_in_notes(int file, const Elf64_Phdr *segment, struct hash *build)
{
    struct {
        Elf64_Nhdr header;
        char owner[sizeof ELF_NOTE_GNU];
        unsigned char id[MAX_ID_BYTES];
    } note;

    for (uint64_t at = 0; at < segment->p_filesz;) {
        if (!read_at(file, segment->p_offset + at, &note, sizeof note))
            return false;
        if (note.header.n_type == NT_GNU_BUILD_ID && note.header.n_descsz <= sizeof note.id &&
            memcmp(note.owner, ELF_NOTE_GNU, sizeof note.owner) == 0) {
            *build = hash_bytes(note.id, note.header.n_descsz);
            return true;
        }
        at += sizeof note.header + padded(note.header.n_namesz) + padded(note.header.n_descsz);
    }
    return false;
}

static bool identify(int file, struct hash *build)
{
    Elf64_Ehdr header;
    struct stat status;
    if (!read_at(file, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        header.e_ident[EI_CLASS] != ELFCLASS64 || fstat(file, &status) != 0)
        return false;

    for (size_t i = 0; i < header.e_phnum; i++) {
        Elf64_Phdr segment;
        if (!read_at(file, header.e_phoff + i * sizeof segment, &segment, sizeof segment))
            return false;
        if (segment.p_type == PT_NOTE && find_in_notes(file, &segment, build))
            return true;
    }
    *build = hash_bytes(&status.st_mtim, sizeof status.st_mtim);
    hash_add_number(build, (uint64_t)status.st_size);
    return true;
}

bool build_id_read(const char *path, struct hash *build)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool identified = identify(file, build);
    close(file);
    return identified;
}
