#include "compile/host_diagnostics.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum kind { CONTEXT, NOTE, WARNING, ERROR };

// One line of the form `file:line:column: kind: message`.
struct remark {
    const char *file;
    unsigned long line, column;
    enum kind kind;
    const char *message;
};

static const struct {
    const char *label;
    enum kind kind;
} labels[] = {
    {"error: ", ERROR},     {"fatal error: ", ERROR}, {"Error: ", ERROR},
    {"warning: ", WARNING}, {"note: ", NOTE},
};

#define NO_PTX "inline PTX cannot run on the CPU device; put it under #ifndef JK_CPU"
#define NO_TEXTURES "textures and surfaces are not available on the CPU device"
#define NO_TENSOR_CORES "tensor cores are not available on the CPU device"

// What lies behind errors that the host compiler can only describe in its own terms.
static const struct {
    const char *pattern, *cause;
} causes[] = {
    {"*[ ']asm[ ']*", NO_PTX},
    {"*[ ']asm", NO_PTX},
    {"*instruction*", NO_PTX},
    {"*register name*", NO_PTX},
    {"*'tex[123C][DdU]*", NO_TEXTURES},
    {"*'texCubemap*", NO_TEXTURES},
    {"*'surf[123C][Du]*", NO_TEXTURES},
    {"*'cudaTextureObject_t'*", NO_TEXTURES},
    {"*'cudaSurfaceObject_t'*", NO_TEXTURES},
    {"*mma.h*", NO_TENSOR_CORES},
    {"*'nvcuda'*", NO_TENSOR_CORES},
    {"*'wmma'*", NO_TENSOR_CORES},
};

static bool parse_remark(char *line, struct remark *remark)
{
    if (isspace((unsigned char)*line) || string_starts_with(line, "In file included from "))
        return false;
    for (char *colon = line; (colon = strchr(colon, ':')); colon++) {
        if (!isdigit((unsigned char)colon[1]))
            continue;
        char *end;
        *remark = (struct remark){.file = line, .line = strtoul(colon + 1, &end, 10), .column = 1};
        if (*end == ':' && isdigit((unsigned char)end[1]))
            remark->column = strtoul(end + 1, &end, 10);
        if (!string_starts_with(end, ": "))
            continue;

        *colon = '\0';
        remark->message = end + 2;
        for (size_t index = 0; index < COUNT_OF(labels); index++)
            if (string_starts_with(end + 2, labels[index].label)) {
                remark->kind = labels[index].kind;
                remark->message += strlen(labels[index].label);
            }
        return true;
    }
    return false;
}

static bool is_users(const struct compiler *compiler, const struct remark *remark)
{
    for (const struct header *const *list = compiler->builtin_headers; *list; list++)
        for (const struct header *header = *list; header->name; header++)
            if (strcmp(header->name, remark->file) == 0)
                return false;
    return !strchr("<{", *remark->file) && !string_starts_with(remark->file, "jk_");
}

static const char *cause_of(const struct remark *remark)
{
    for (size_t index = 0; remark->kind == ERROR && index < COUNT_OF(causes); index++)
        if (fnmatch(causes[index].pattern, remark->message, 0) == 0)
            return causes[index].cause;
    return NULL;
}

static void show(struct text *shown, const struct remark *place, const struct remark *remark)
{
    static const char *const kinds[] = {"note", "note", "warning", "error"};
    const char *message = remark->message + strspn(remark->message, " "), *cause = cause_of(remark);
    text_format(shown, "%s:%lu:%lu: %s: ", place->file, place->line, place->column,
                kinds[remark->kind]);
    if (cause)
        text_format(shown, "%s (%s)\n", cause, message);
    else
        text_format(shown, "%s\n", message);
}

// Shows `main` with the remarks around it. One that lies in built-in or generated text is moved to
// the user's line that led there.
static void show_group(struct text *shown, const struct remark *first, const struct remark *main,
                       const struct remark *end, const struct compiler *compiler,
                       const struct program *program)
{
    const struct remark start = {.file = program->name, .line = 1, .column = 1};
    const struct remark *place = is_users(compiler, main) ? main : NULL;
    for (const struct remark *remark = first; !place && remark < end; remark++)
        if (is_users(compiler, remark))
            place = remark;
    if (!place && main->kind == WARNING)
        return;

    show(shown, place ? place : &start, main);
    for (const struct remark *remark = first; remark < end; remark++)
        if (remark != main && remark != place && is_users(compiler, remark))
            show(shown, remark, remark);
}

bool host_diagnostics_add(struct text *shown, char *output, const struct compiler *compiler,
                          const struct program *program)
{
    ARRAY_OF(struct remark) remarks = {0};
    struct remark remark;
    for (char *line; (line = strsep(&output, "\n"));)
        if (parse_remark(line, &remark) && !array_push(&remarks, remark))
            shown->failed = true;

    // g++ gives the way to a diagnostic before it. Notes come after it.
    bool has_error = false;
    for (size_t first = 0, main = 0; main < remarks.count; main++) {
        struct remark *all = remarks.items;
        if (all[main].kind < WARNING)
            continue;
        if (strstr(all[main].message, "-Wframe-larger-than")) {
            all[main].kind = ERROR;
            all[main].message = "a thread's local variables exceed the limit of 512 KiB";
        }
        size_t end = main + 1;
        while (end < remarks.count && all[end].kind == NOTE)
            end++;
        show_group(shown, all + first, all + main, all + end, compiler, program);
        has_error |= all[main].kind == ERROR;
        first = end;
    }
    free(remarks.items);
    return has_error;
}
