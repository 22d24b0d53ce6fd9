#include "compile/debug_source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/setting.h"
#include "compile/program.h"

#define FIRST_LINE "#line 1 \""

enum { HASH_DIGITS = 16 };

char *debug_source_folder(void)
{
    // The path goes into string literals as it is.
    const char *temporary = setting_temporary_folder();
    if (strpbrk(temporary, "\"\\\n"))
        temporary = "/tmp";
    return string_format("%s/jitkiln-source-%u", temporary, geteuid());
}

// Its name can be guessed, so another user may have made it first.
static bool make_private(const char *folder)
{
    struct stat status;
    return folder_try_create(folder) == 0 && lstat(folder, &status) == 0 &&
           S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

// Returns the path of the file, or NULL if it was not saved.
static char *save(const char *folder, const char *name, int name_length, const char *lines,
                  size_t line_bytes)
{
    if (name[0] == '/' || string_starts_with(name, GENERATED_NAME) ||
        memchr(name, '\\', (size_t)name_length) || memmem(name, (size_t)name_length, "../", 3))
        return NULL;
    char *path = string_format("%s/%0*" PRIx64 "/%.*s", folder, HASH_DIGITS,
                               hash_bytes(lines, line_bytes).low, name_length, name);
    char *parent = path ? strndup(path, (size_t)(strrchr(path, '/') - path)) : NULL;
    bool saved = parent && make_private(folder) && folder_try_create(parent) == 0 &&
                 (access(path, F_OK) == 0 || file_try_replace(path, lines, line_bytes, 0600) == 0);
    free(parent);
    if (saved)
        return path;
    free(path);
    return NULL;
}

void debug_source_save(const char *folder, const char *source, struct text *relocated)
{
    for (const char *run = source, *end; *run; run = end) {
        end = strstr(run, "\n#line ");
        end = end ? end + 1 : strchr(run, '\0');

        const char *lines = strchrnul(run, '\n');
        if (*lines && string_starts_with(run, FIRST_LINE)) {
            const char *name = run + strlen(FIRST_LINE);
            char *path = save(folder, name, (int)strcspn(name, "\"\n"), lines + 1,
                              (size_t)(end - lines - 1));
            if (path) {
                text_format(relocated, FIRST_LINE "%s\"", path);
                run = lines;
            }
            free(path);
        }
        text_add_bytes(relocated, run, (size_t)(end - run));
    }
}

void debug_source_restore_names(const char *folder, char *messages)
{
    size_t prefix_length = strlen(folder) + 1 + HASH_DIGITS + 1;
    char *kept = messages;
    for (const char *at = messages; *at;) {
        if (string_starts_with(at, folder) && strnlen(at, prefix_length) == prefix_length)
            at += prefix_length;
        else
            *kept++ = *at++;
    }
    *kept = '\0';
}

void debug_source_refresh(const struct program *program)
{
    char *folder = debug_source_folder();
    struct text unused = {};
    if (folder) {
        debug_source_save(folder, program->shared, &unused);
        debug_source_save(folder, program->own, &unused);
    }
    text_free(&unused);
    free(folder);
}
