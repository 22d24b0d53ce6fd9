#include "compile/host/diagnostics.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_QUOTE_BYTES = 400 };

enum kind { CONTEXT, NOTE, WARNING, ERROR };

// One line of the form `file:line:column: kind: message`.
struct remark {
    const char *file;
    unsigned long line, column;
    enum kind kind;
    const char *message;
};

struct report {
    const struct compiler *compiler;
    const struct program *program;
    struct text *shown;
};

static const struct {
    const char *label;
    enum kind kind;
} labels[] = {
    {"error: ", ERROR},     {"fatal error: ", ERROR}, {"Error: ", ERROR},
    {"warning: ", WARNING}, {"note: ", NOTE},
};

// How clang++ gives up, naming no line, when PTX's "f" asks for an x87 register.
#define BACK_END_ERROR "fatal error: error in backend: "

#define NO_PTX "inline PTX cannot run on the CPU device; put it under #ifndef JK_CPU"
#define NO_TEXTURES "textures and surfaces are not available on the CPU device"
#define NO_TENSOR_CORES "tensor cores are not available on the CPU device"
#define NO_TOOLKIT "the CUDA toolkit's libraries are not available on the CPU device"

// What lies behind errors that the host compiler can only describe in its own terms.
static const struct {
    const char *pattern, *cause;
} causes[] = {
    {"*[ ']asm[ ']*", NO_PTX},
    {"*[ ']asm", NO_PTX},
    {"*instruction*", NO_PTX},
    {"*register name*", NO_PTX},
    {"*put constraint*", NO_PTX},
    {BACK_END_ERROR "*", NO_PTX},
    {"*'tex[123C][DdU]*", NO_TEXTURES},
    {"*'texCubemap*", NO_TEXTURES},
    {"*'surf[123C][Du]*", NO_TEXTURES},
    {"*'cudaTextureObject_t'*", NO_TEXTURES},
    {"*'cudaSurfaceObject_t'*", NO_TEXTURES},
    {"*mma.h*", NO_TENSOR_CORES},
    {"*'nvcuda'*", NO_TENSOR_CORES},
    {"?(')@(cooperative_groups|cuda/|cub/|thrust/|curand)*", NO_TOOLKIT},
    {"*'wmma'*", NO_TENSOR_CORES},
};

static bool parse_remark(char *line, struct remark *remark)
{
    if (isspace((unsigned char)*line) || string_starts_with(line, "In file included from "))
        return false;
    if (string_starts_with(line, BACK_END_ERROR)) {
        *remark = (struct remark){.file = GENERATED_NAME, .kind = ERROR, .message = line};
        return true;
    }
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

static bool is_users(const struct report *report, const struct remark *remark)
{
    if (strcmp(remark->file, report->program->name) == 0)
        return true;
    for (const struct header *const *list = report->compiler->builtin_headers; *list; list++)
        for (const struct header *header = *list; header->name; header++)
            if (strcmp(header->name, remark->file) == 0)
                return false;
    return !strchr("<{", *remark->file); // As in GENERATED_NAME and "{standard input}".
}

static const char *cause_of(const struct remark *remark)
{
    for (size_t index = 0; remark->kind == ERROR && index < COUNT_OF(causes); index++)
        if (fnmatch(causes[index].pattern, remark->message, FNM_EXTMATCH) == 0)
            return causes[index].cause;
    return NULL;
}

// The in-memory text of that name. NULL if there is none, or several, as in a batch.
static const char *find_text(const struct program *program, const char *name)
{
    const struct environment *environment = program->environment;
    for (size_t index = 0; index < environment->headers.count; index++)
        if (strcmp(environment->headers.items[index].name, name) == 0)
            return environment->headers.items[index].text;

    struct text directive = {};
    add_line_directive(&directive, name);
    const char *start = NULL;
    if (!directive.failed && !(start = strstr(program->own, directive.data)))
        start = strstr(program->shared, directive.data);
    const char *text =
        start && !strstr(start + 1, directive.data) ? start + directive.length : NULL;
    text_free(&directive);
    return text;
}

// g++ quotes only what it can open under its name.
static void quote(const struct report *report, const struct remark *place)
{
    const char *line = find_text(report->program, place->file);
    for (unsigned long number = 1; line && number < place->line; number++)
        if ((line = strchr(line, '\n')))
            line++;
    size_t length = line ? strcspn(line, "\r\n") : 0;
    if (length && length <= MAX_QUOTE_BYTES && place->column <= length + 1)
        text_format(report->shown, "\n  %.*s\n  %*s", (int)length, line, (int)place->column, "^");
}

// `place` is NULL if none of the user's lines is to blame.
static void show(const struct report *report, const struct remark *place,
                 const struct remark *remark)
{
    static const char *const kinds[] = {"note", "note", "warning", "error"};
    struct text *shown = report->shown;
    text_add(shown, shown->length ? "\n" : "");
    if (place)
        text_format(shown, "%s:%lu:%lu", place->file, place->line, place->column);
    else
        text_add(shown, report->program->name);

    const char *message = remark->message + strspn(remark->message, " "), *cause = cause_of(remark);
    if (cause)
        text_format(shown, ": error: %s (%s)", cause, message);
    else
        text_format(shown, ": %s: %s", kinds[remark->kind], message);
    if (place && remark->kind >= WARNING)
        quote(report, place);
}

// Shows `main` with the remarks around it. One that lies in built-in or generated text is moved to
// the user's line that led there.
static void show_group(const struct report *report, const struct remark *first,
                       const struct remark *main, const struct remark *end)
{
    const struct remark *place = is_users(report, main) ? main : NULL;
    for (const struct remark *remark = first; !place && remark < end; remark++)
        if (is_users(report, remark))
            place = remark;
    if (!place && main->kind == WARNING)
        return;

    show(report, place, main);
    for (const struct remark *remark = first; remark < end; remark++)
        if (remark != main && remark != place && is_users(report, remark))
            show(report, remark, remark);
}

bool host_diagnostics_add(struct text *shown, char *output, const struct compiler *compiler,
                          const struct program *program)
{
    ARRAY_OF(struct remark) remarks = {};
    struct remark remark;
    for (char *line; (line = strsep(&output, "\n"));)
        if (parse_remark(line, &remark) && !array_push(&remarks, remark))
            shown->failed = true;

    // g++ gives the way to a diagnostic before it. Notes come after it.
    const struct report report = {compiler, program, shown};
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
        show_group(&report, all + first, all + main, all + end);
        has_error |= all[main].kind == ERROR;
        first = end;
    }
    free(remarks.items);
    return has_error;
}
