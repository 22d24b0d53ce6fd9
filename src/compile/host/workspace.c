#include "compile/host/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

#define NESTING "1/2/3/4"
#define OUTPUT_NAME "jk_output"

enum { NESTING_DEPTH = sizeof NESTING / 2, MAX_FILE_BYTES = 1 << 30 };

jk_status workspace_create(const char *parent, struct workspace *workspace)
{
    *workspace = (struct workspace){};
    char *root = string_format("%s/jitkiln-XXXXXX", parent);
    if (!root)
        return fail_memory();
    if (!mkdtemp(root)) {
        jk_status status = file_status(errno, "make the compiler's folder (see TMPDIR) in", parent);
        free(root);
        return status;
    }
    workspace->root = root;
    workspace->folder = string_format("%s/" NESTING, root);
    return workspace->folder ? folder_create(workspace->folder) : fail_memory();
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    (void)remove(path);
    return 0;
}

void workspace_remove(struct workspace *workspace)
{
    if (workspace->root)
        nftw(workspace->root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(workspace->root);
    free(workspace->folder);
}

static int create_file(char *path)
{
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    int descriptor = open(path, flags, 0600);
    if (descriptor >= 0 || errno != ENOENT)
        return descriptor;

    char *slash = strrchr(path, '/');
    *slash = '\0';
    folder_try_create(path);
    *slash = '/';
    return open(path, flags, 0600);
}

static bool stays_inside(const char *name)
{
    int climbs = 0;
    for (const char *at = name; (at = strstr(at, "../")); at++)
        climbs++;
    return *name != '/' && climbs <= NESTING_DEPTH;
}

jk_status workspace_write(const struct workspace *workspace, const char *subfolder,
                          const char *name, const char *text)
{
    if (!stays_inside(name))
        return fail(
            JK_ERROR_ARGUMENT,
            "on the CPU device, a header's name cannot be absolute or hold \"../\" more than "
            "%d times, as `%s` does",
            NESTING_DEPTH, name);

    char *path = string_format("%s/%s/%s", workspace->folder, subfolder, name);
    if (!path)
        return fail_memory();
    int descriptor = create_file(path);
    int error = descriptor < 0 ? errno : file_try_write_open(descriptor, text, strlen(text));
    if (descriptor >= 0)
        close(descriptor);
    jk_status status = file_status(error, "write", path);
    free(path);
    return status;
}

jk_status workspace_read(const struct workspace *workspace, const char *name, struct text *contents)
{
    char *path = string_format("%s/%s", workspace->folder, name);
    jk_status status = path ? file_read(path, MAX_FILE_BYTES, contents) : fail_memory();
    free(path);
    return status;
}

// The child starts with default signals: one that ignores SIGCHLD could not wait for its own.
static int spawn(pid_t *child, const char *folder, char *const *arguments, char *const *variables)
{
    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    bool ready = !posix_spawn_file_actions_addchdir_np(&actions, folder) &&
                 !posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0) &&
                 !posix_spawn_file_actions_addopen(&actions, 1, OUTPUT_NAME,
                                                   O_WRONLY | O_CREAT | O_TRUNC, 0600) &&
                 !posix_spawn_file_actions_adddup2(&actions, 1, 2);
    int error = ready
                    ? posix_spawn(child, arguments[0], &actions, &attributes, arguments, variables)
                    : ENOMEM;
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

jk_status workspace_run(const struct workspace *workspace, char *const *arguments,
                        char *const *variables, struct text *output)
{
    pid_t child;
    int error = spawn(&child, workspace->folder, arguments, variables);
    if (error)
        return fail(JK_ERROR_UNAVAILABLE, "cannot start %s: %s", arguments[0], strerror(error));

    // If the host program reaps or ignores its children, this still lasts until the child has
    // ended, but yields no exit status. So a caller judges a run by the files that it left.
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return workspace_read(workspace, OUTPUT_NAME, output);
}
