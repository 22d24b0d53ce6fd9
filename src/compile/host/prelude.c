#include "compile/host/prelude.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "compile/builtin.h"
#include "source/lexer.h"

#define COMMON_HEADERS "jitkiln/@(prelude|scalar|span|narrow).h"

enum part {
    LIBRARY = 1,
    ATOMICS = 2,
    SYNC = 4,
    VECTOR_TYPES = 8,
    INTRINSICS = 16,
    DIVISION = 32,
    NARROW_FUNCTIONS = 64,
    ALL_PARTS = 127
};

// In the order of the bits above. The last part is included by the header of its type.
static const char *const part_files[] = {"library",      "atomics",    "sync",
                                         "vector_types", "intrinsics", "division"};

// The first pattern that a name matches decides.
static const struct {
    const char *pattern;
    unsigned parts;
} triggers[] = {
    {"atomic*", ATOMICS | NARROW_FUNCTIONS},
    {"__*sync*", SYNC},
    {"__activemask", SYNC},
    {"@(__builtin_*|__cplusplus|?(__)?(nv_)@(half|bfloat16))", 0},
    {"@(*half*|*bfloat16*|CUDART_*16|h?(2)@(ceil|floor|rint|trunc|?(r)sqrt|rcp|sin|cos|tanh|exp*|"
     "log*))",
     NARROW_FUNCTIONS},
    {"__[a-z]*[!_]", INTRINSICS | NARROW_FUNCTIONS},
    {"*@(char|short|int|long|float|double)[1-4]?(_[13][62]a)", VECTOR_TYPES},
    {"@(sin|cos|sincos)pi?(f)", LIBRARY},
    {"@(erf*inv|erfcx|rcbrt|rhypot|?(r)norm|cyl_bessel_|fdividef|clock)*", LIBRARY},
    {"@(@(u|ll|ull)@(min|max)|new|delete|virtual)", LIBRARY},
};

struct scan {
    const struct compiler *compiler;
    const struct environment *environment;
    ARRAY_OF(const struct header *) seen;
    struct text name;
    unsigned parts;
};

static void scan_text(struct scan *scan, const char *text, bool is_builtin);

static const char *spell(struct scan *scan, const char *start, size_t length)
{
    scan->name.length = 0;
    text_add_bytes(&scan->name, start, length);
    if (scan->name.failed)
        scan->parts = ALL_PARTS;
    return text_string(&scan->name);
}

static void scan_name(struct scan *scan, struct token token)
{
    const char *name = spell(scan, token.start, token.length);
    for (size_t index = 0; index < COUNT_OF(triggers); index++)
        if (fnmatch(triggers[index].pattern, name, FNM_EXTMATCH) == 0) {
            scan->parts |= triggers[index].parts;
            return;
        }
}

static void scan_header(struct scan *scan, const struct header *header, bool is_builtin)
{
    for (size_t index = 0; index < scan->seen.count; index++)
        if (scan->seen.items[index] == header)
            return;
    if (array_push(&scan->seen, header))
        scan_text(scan, header->text, is_builtin);
    else
        scan->parts = ALL_PARTS;
}

// Only built-in headers are followed, and any other may need anything. The CPU's own include what
// they need. Outside debug mode, the common ones name a part's functions only to overload them,
// and divide no integers. Moves `lexer` past the name, whose slashes divide nothing.
static void scan_include(struct scan *scan, struct lexer *lexer)
{
    const char *operand = lexer->at + strspn(lexer->at, " \t"), *name = "";
    if (*operand == '<' || *operand == '"') {
        size_t length = strcspn(operand + 1, ">\"\n");
        name = spell(scan, operand + 1, length);
        lexer->at = operand + 1 + length + (operand[1 + length] == '"');
    }

    for (size_t index = 0; index < scan->environment->headers.count; index++)
        if (strcmp(scan->environment->headers.items[index].name, name) == 0)
            name = "";
    for (const struct header *const *list = scan->compiler->builtin_headers; *list; list++)
        for (const struct header *header = *list; header->name; header++)
            if (strcmp(header->name, name) == 0) {
                if (*list != builtin_cpu_headers && fnmatch(COMMON_HEADERS, name, FNM_EXTMATCH))
                    scan_header(scan, header, true);
                return;
            }
    scan->parts = ALL_PARTS;
}

static void scan_text(struct scan *scan, const char *text, bool is_builtin)
{
    struct lexer lexer = {text, text};
    struct token previous = {}, token;
    while (scan->parts != ALL_PARTS && (token = lexer_next(&lexer)).kind != TOKEN_END) {
        bool follows_hash = previous.length == 1 && *previous.start == '#';
        if (follows_hash && token_is(token, "include"))
            scan_include(scan, &lexer);
        else if (follows_hash && token_is(token, "#") && !is_builtin)
            scan->parts = ALL_PARTS; // Pasting can make any name.
        else if (token_is(token, "~"))
            scan->parts |= LIBRARY; // It may be a destructor.
        else if (token_is(token, "/") || token_is(token, "%"))
            scan->parts |= DIVISION;
        else if (token.kind == TOKEN_NAME)
            scan_name(scan, token);
        previous = token;
    }
}

void host_prelude_add(struct text *source, const struct compiler *compiler,
                      const struct program *program, const char *directives)
{
    struct scan scan = {.compiler = compiler,
                        .environment = program->environment,
                        .parts = program->environment->debug ? ALL_PARTS : 0};
    scan_text(&scan, directives, false);
    scan_text(&scan, program->shared, false);
    scan_text(&scan, program->own, false);
    free(scan.seen.items);
    text_free(&scan.name);

    text_add(source, "#include <jitkiln/cpu/core.h>\n#include <jitkiln/cpu/language.h>\n"
                     "#include <jitkiln/cpu/math.h>\n");
    for (size_t index = 0; index < COUNT_OF(part_files); index++)
        if (scan.parts >> index & 1)
            text_format(source, "#include <jitkiln/cpu/%s.h>\n", part_files[index]);
    text_add(source, scan.parts & NARROW_FUNCTIONS ? "#define JK_CPU_NARROW_FUNCTIONS\n" : "");
    text_add(source, directives);
    text_add(source, "#include <jitkiln/cpu/nvrtc.h>\n");
}
