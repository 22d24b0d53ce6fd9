// jitkiln compile
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cli/cli.h"
#include "device/device.h"
#include "source/emit.h"
#include "source/input.h"
#include "source/shared.h"

#define ENTRY_MARK "Compiling entry function '"
#define SPILL_MARK "spilled to local memory in function '"

struct order {
    const char *path, *architecture, *output;
    struct environment environment;
    jk_device_info gpu;
};

static jk_status add_option(struct order *order, const char *prefix, const char *value)
{
    char *option = string_format("%s%s", prefix, value);
    return strings_take(&order->environment.options, option) ? JK_OK : fail_memory();
}

static jk_status read_command_line(int argc, char **argv, struct order *order)
{
    static const struct option names[] = {
        {"arch", required_argument, NULL, 'a'},
        {"output", required_argument, NULL, 'o'},
        {"option", required_argument, NULL, 'X'},
        {},
    };
    jk_status status = JK_OK;
    for (int letter; (letter = next_option(argc, argv, ":a:o:I:D:X:", names, &status));) {
        if (letter == 'a')
            order->architecture = optarg;
        else if (letter == 'o')
            order->output = optarg;
        else if (letter == 'I')
            status = add_folder(&order->environment.include_dirs, optarg);
        else
            status = add_option(order, letter == 'D' ? "-D" : "", optarg);
    }
    if (status != JK_OK)
        return status;
    if (optind != argc - 1)
        return fail(JK_ERROR_ARGUMENT, "compile takes one source file");
    order->path = argv[optind];
    return order->output ? check_output(order->output, argv + optind, 1) : JK_OK;
}

static jk_status settle_architecture(struct order *order)
{
    int driver_version;
    if (!order->architecture && cuda_device_describe(-1, &order->gpu, &driver_version) != JK_OK)
        return fail(JK_ERROR_ARGUMENT, "there is no GPU to compile for, so name one: --arch sm_90");
    if (!order->architecture)
        order->architecture = order->gpu.architecture;
    if (strcmp(order->architecture, "cpu") == 0)
        return fail(JK_ERROR_ARGUMENT, "compile is for GPUs, such as --arch sm_90");
    return JK_OK;
}

// The file's folder is searched first, as if the compiler had opened the file itself.
static jk_status complete_environment(struct order *order)
{
    struct strings *dirs = &order->environment.include_dirs;
    jk_status status = add_folder(dirs, order->path);
    if (status != JK_OK)
        return status;
    char *folder = dirs->items[dirs->count - 1], *slash = strrchr(folder, '/');
    slash[slash == folder] = '\0';
    memmove(dirs->items + 1, dirs->items, (dirs->count - 1) * sizeof *dirs->items);
    dirs->items[0] = folder;

    status = add_option(order, "--ptxas-options=", "--verbose");
    return status == JK_OK ? add_option(order, "--ptxas-options=", "--warn-on-spills") : status;
}

static jk_status read_source(const char *path, char **source)
{
    struct text file = {}, named = {};
    char *clean = NULL;
    jk_status status = file_read(path, MAX_SOURCE_BYTES, &file);
    if (status == JK_OK && strlen(file.data) != file.length)
        status = fail(JK_ERROR_FILE, "%s holds NUL bytes; if it is UTF-16, save it as UTF-8", path);
    if (status == JK_OK && input_source(file.data, &clean) != JK_OK)
        status = fail(JK_ERROR_FILE, "%s: %s", path, jk_last_error());
    if (status == JK_OK)
        status = input_check_closed(path, clean);
    if (status == JK_OK) {
        emit_user_text(&named, path, clean, "");
        status = text_finish(&named, source);
    }
    free(clean);
    text_free(&file);
    return status;
}

// The number before `unit` on the line that starts at `line`, or 0.
static long number_before(const char *line, const char *unit)
{
    const char *at = line ? memmem(line, strcspn(line, "\n"), unit, strlen(unit)) : NULL;
    while (at && at > line && at[-1] >= '0' && at[-1] <= '9')
        at--;
    return at ? strtol(at, NULL, 10) : 0;
}

static void print_kernel(FILE *report, const char *messages, const char *name)
{
    size_t length = strcspn(name, "'");
    const char *used = strstr(name, "Used "), *spills = messages;
    while ((spills = strstr(spills, SPILL_MARK)) &&
           strncmp(spills += strlen(SPILL_MARK), name, length + 1) != 0)
        continue;
    fprintf(report, "%9ld  %12ld  %11ld  %12ld  %.*s\n", number_before(used, " registers"),
            number_before(spills, " bytes spill stores"),
            number_before(spills, " bytes spill loads"), number_before(used, " bytes smem"),
            (int)length, name);
}

// The assembler's remarks come among the warnings, and become the table.
static void print_report(FILE *report, const char *messages)
{
    for (const char *line = messages; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        if (!memmem(line, (size_t)length, ": info: ", strlen(": info: ")))
            fprintf(stderr, "%.*s\n", length, line);
        line += length;
    }
    fputs("registers  spill stores  spill loads  shared bytes  kernel\n", report);
    for (const char *at = messages; (at = strstr(at, ENTRY_MARK));)
        print_kernel(report, messages, at += strlen(ENTRY_MARK));
}

static jk_status deliver(const struct order *order, const struct binary *binary)
{
    const char *output = order->output;
    bool to_stdout = output && strcmp(output, "-") == 0;
    print_report(to_stdout ? stderr : stdout, binary->warnings);
    if (!output)
        return JK_OK;
    const char *suffix = strrchr(output, '.');
    if (to_stdout || (suffix && strcmp(suffix, ".ptx") == 0))
        return write_output(output, binary->ptx, strlen(binary->ptx));
    return write_output(output, binary->code, binary->code_bytes);
}

static jk_status compile(const struct order *order, const char *source)
{
    struct compiler *compiler;
    jk_status status = open_compiler(order->architecture, &compiler);
    if (status != JK_OK)
        return status;
    char *shared;
    struct binary *binary = NULL;
    status = shared_assemble(&(struct declarations){.text = ""}, text_needs(source), NULL, &shared);
    struct program program = {
        .name = order->path, .environment = &order->environment, .shared = shared, .own = source};
    if (status == JK_OK)
        status = compiler->ops->run(compiler, &program, &binary);
    if (status == JK_OK)
        status = deliver(order, binary);
    binary_release(binary);
    free(shared);
    compiler->ops->destroy(compiler);
    return status;
}

static jk_status run(int argc, char **argv)
{
    struct order order = {};
    char *source = NULL;
    jk_status status = read_command_line(argc, argv, &order);
    if (status == JK_OK)
        status = read_source(order.path, &source);
    if (status == JK_OK)
        status = settle_architecture(&order);
    if (status == JK_OK)
        status = complete_environment(&order);
    if (status == JK_OK)
        status = compile(&order, source);
    free(source);
    strings_free(&order.environment.include_dirs);
    strings_free(&order.environment.options);
    return status;
}

const struct command compile_command = {
    "compile",
    "compiles a file to PTX or a cubin, and shows registers, spills and shared memory",
    "usage: jitkiln compile FILE [OPTION]...\n\n"
    "Compiles CUDA source as the library would, and shows what each kernel uses. Spills are in\n"
    "bytes. It needs NVRTC, but no GPU.\n\n"
    "  -a, --arch ARCH      such as sm_90; default: that of the first GPU\n"
    "  -o, --output FILE    PTX if the name ends in .ptx or is -, and otherwise a cubin\n"
    "  -I FOLDER            searched for headers, after the file's own folder\n"
    "  -D NAME[=VALUE]      defines a macro\n"
    "  -X, --option OPTION  passed to NVRTC: -X --use_fast_math\n",
    run,
};
