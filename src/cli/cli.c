#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/setting.h"

int next_option(int argc, char **argv, const char *letters, const struct option *names,
                jk_status *status)
{
    if (*status != JK_OK)
        return 0;
    int letter = getopt_long(argc, argv, letters, names, NULL);
    if (letter == ':')
        *status = fail(JK_ERROR_ARGUMENT, "%s needs a value", argv[optind - 1]);
    else if (letter == '?' && optopt)
        *status = fail(JK_ERROR_ARGUMENT, "unknown option -%c", optopt);
    else if (letter == '?')
        *status = fail(JK_ERROR_ARGUMENT, "unknown option %s", argv[optind - 1]);
    return letter == -1 || *status != JK_OK ? 0 : letter;
}

jk_status add_folder(struct strings *dirs, const char *dir)
{
    char *absolute;
    jk_status status = path_absolute(dir, &absolute);
    return status != JK_OK || strings_take(dirs, absolute) ? status : fail_memory();
}

jk_status open_compiler(const char *target, struct compiler **compiler)
{
    static const struct log silent;
    struct nvrtc_settings settings = {setting(NULL, "JITKILN_NVRTC"), target, .log = &silent};
    jk_status status = strcmp(target, "cpu") == 0 ? host_compiler_create(&silent, compiler)
                                                  : nvrtc_compiler_create(&settings, compiler);
    if (status == JK_OK && (*compiler)->missing) {
        status = fail(JK_ERROR_UNAVAILABLE, "%s", (*compiler)->missing);
        (*compiler)->ops->destroy(*compiler);
    }
    if (status != JK_OK)
        *compiler = NULL;
    return status;
}

jk_status check_output(const char *output, char *const *inputs, int input_count)
{
    struct stat written, read;
    for (int i = 0; i < input_count && stat(output, &written) == 0; i++)
        if (stat(inputs[i], &read) == 0 && read.st_dev == written.st_dev &&
            read.st_ino == written.st_ino)
            return fail(JK_ERROR_ARGUMENT, "the output would overwrite the input %s", inputs[i]);
    return JK_OK;
}

jk_status write_output(const char *path, const void *bytes, size_t count)
{
    if (strcmp(path, "-") == 0) {
        fwrite(bytes, 1, count, stdout); // main checks for errors.
        return JK_OK;
    }
    // A device, a pipe or a link must be written through, not replaced.
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return file_replace(path, bytes, count, 0666);

    FILE *file = fopen(path, "we");
    bool written = file && fwrite(bytes, 1, count, file) == count;
    written = file && fclose(file) == 0 && written;
    return file_status(written ? 0 : errno, "write", path);
}
