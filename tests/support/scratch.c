#include "scratch.h"

#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/text.h"

static char folder[] = "/tmp/jitkiln-test-XXXXXX";
static pid_t owner; // A child that a test forks must leave the folder alone.
static struct strings paths;

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    remove(path);
    return 0;
}

static void remove_folder(void)
{
    if (getpid() == owner)
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static char *keep(char *path)
{
    cr_assert(strings_take(&paths, path));
    return path;
}

const char *scratch_path(const char *name)
{
    if (!owner) {
        cr_assert_not_null(mkdtemp(folder));
        owner = getpid();
        atexit(remove_folder);
    }
    return keep(string_format("%s/%s", folder, name));
}

const char *scratch_write(const char *name, const char *text)
{
    char *path = keep(strdup(scratch_path(name)));
    for (char *slash = path + sizeof folder; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    cr_assert_not_null(file, "cannot write %s", path);
    fputs(text, file);
    cr_assert_eq(fclose(file), 0);
    return path;
}

const char *built_path(const char *name)
{
    char *program = keep(realpath("/proc/self/exe", NULL));
    return keep(string_format("%s/%s", dirname(dirname(program)), name));
}

uint64_t random_below(uint64_t *state, uint64_t bound)
{
    uint64_t mixed = *state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return (mixed ^ mixed >> 31) % bound;
}
