// jitkiln cache
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/setting.h"
#include "cache/usage.h"
#include "cli/cli.h"

static jk_status print_stats(const struct store *store, const struct stored_files *files)
{
    printf("folder   %s\nentries  %zu\nbytes    %" PRIu64 "\n", store->dir, files->count,
           files->bytes);
    return JK_OK;
}

static void print_entry(const struct stored_file *file)
{
    struct tm used;
    localtime_r(&file->used.tv_sec, &used);
    printf("%04d-%02d-%02d %02d:%02d  %10" PRIu64 "  %.12s  ", used.tm_year + 1900, used.tm_mon + 1,
           used.tm_mday, used.tm_hour, used.tm_min, file->bytes, basename(file->path));

    struct text contents = {};
    struct entry_label label;
    struct entry entry = {};
    const char *problem = file_try_read(file->path, STORE_MAX_ENTRY_BYTES, &contents)
                              ? "cannot be read"
                              : entry_decode(wire_reader(&contents), &label, &entry);
    if (problem)
        printf("%-8s(%s)\n", "", problem);
    else
        printf("%-8s%s\n", label.target, label.name);
    entry_release(&entry);
    text_free(&contents);
}

static jk_status print_list(const struct store *, const struct stored_files *files)
{
    printf("%-16s  %10s  %-12s  %-8s%s\n", "last used", "bytes", "key", "target", "name");
    for (size_t i = 0; i < files->count; i++)
        print_entry(&files->items[i]);
    return JK_OK;
}

static jk_status clear(const struct store *store, const struct stored_files *files)
{
    jk_status status = files->count ? usage_clear(store) : JK_OK;
    if (status == JK_OK)
        printf("deleted %zu file%s from %s\n", files->count, plural(files->count), store->dir);
    return status;
}

static jk_status act(const char *dir,
                     jk_status (*action)(const struct store *, const struct stored_files *))
{
    if (dir && !*dir)
        return fail(JK_ERROR_ARGUMENT, "the folder's name is empty");
    // Nothing is run from the folder, so it need not be trusted; but what is made in it is private.
    struct store store;
    jk_status status = store_open(&(struct cache_settings){.dir = dir, .shared = true}, &store);
    store.shared = false;

    struct stored_files files = {};
    if (status == JK_OK)
        status = usage_list(&store, &files);
    if (status == JK_OK)
        status = action(&store, &files);
    stored_files_free(&files);
    store_close(&store);
    return status;
}

static jk_status run(int argc, char **argv)
{
    static const struct option names[] = {{"dir", required_argument, NULL, 'd'}, {}};
    const char *dir = setting(NULL, "JITKILN_CACHE_DIR");
    jk_status status = JK_OK;
    while (next_option(argc, argv, ":d:", names, &status))
        dir = optarg;
    if (status != JK_OK)
        return status;

    const char *action = optind == argc - 1 ? argv[optind] : "";
    if (strcmp(action, "stats") == 0)
        return act(dir, print_stats);
    if (strcmp(action, "list") == 0)
        return act(dir, print_list);
    if (strcmp(action, "clear") == 0)
        return act(dir, clear);
    return fail(JK_ERROR_ARGUMENT, "cache takes one of stats, list and clear");
}

const struct command cache_command = {
    "cache",
    "shows or empties the disk cache",
    "usage: jitkiln cache stats|list|clear [--dir FOLDER]\n\n"
    "  stats             the folder, and the number and size of its entries\n"
    "  list              each entry, the one used longest ago first\n"
    "  clear             deletes the entries, and no other file\n"
    "  -d, --dir FOLDER  default: $JITKILN_CACHE_DIR, or $XDG_CACHE_HOME/jitkiln\n",
    run,
};
