#include "source/explain.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "source/emit.h"
#include "source/lexer.h"

#define ERROR_MARK ": error: "
#define NON_BREAKING_SPACE "\xC2\xA0"
#define NO_CARET "\n"

#define ONLY_STATEMENTS                                                                            \
    "a body holds only statements; give an #include to jk_add_include, a function to "             \
    "jk_add_code, and source with whole __global__ kernels to jk_module_create"
#define USE_RETURN "`return` leaves a body; in a parallel loop it ends just that iteration"
#define NEEDS_HEADER                                                                               \
    "std:: names need their header, as in jk_add_include(context, \"cmath\"), and device code "    \
    "has only part of the standard library"
#define USE_DATA "a vector is no pointer: it has x[i], x.size(), and x.data() for its address"
#define USE_RANDOM "device code gets its random numbers from jk::random"
#define USE_SPACE "this is a non-breaking space (U+00A0); use a plain one"

// Each mistake as NVRTC, g++ and clang++ word it.
static const struct {
    const char *words;
    const char *at_caret; // How the source starts where the error points.
    const char *note;
} mistakes[] = {
    {"continue statement", "", USE_RETURN},
    {"break statement", "", USE_RETURN},
    {"statement not in loop", "", USE_RETURN},
    {"expected a \";\"", "{", ONLY_STATEMENTS},
    {"definition is not allowed", "", ONLY_STATEMENTS},
    {"linkage specification is not allowed", "", ONLY_STATEMENTS},
    {"expected unqualified-id", "\"C\"", ONLY_STATEMENTS},
    {"template declaration is not allowed", "", ONLY_STATEMENTS},
    {"template declaration cannot appear", "", ONLY_STATEMENTS},
    {"declared using a local type", "", ONLY_STATEMENTS},
    {"namespace \"std\" has no member", "", NEEDS_HEADER},
    {"is not a member of 'std'", "", NEEDS_HEADER},
    {"in namespace 'std'", "", NEEDS_HEADER},
    {"\"rand\" is undefined", "", USE_RANDOM},
    {"'rand'", "", USE_RANDOM},
    {"jk::span<", "", USE_DATA},
    {"'span<", "", USE_DATA},
    {"unrecognized token", "\xE2", "this is a typographic dash, quote or space; use a plain one"},
    {"unrecognized token", NON_BREAKING_SPACE, USE_SPACE},
    {"character " NON_BREAKING_SPACE, "", USE_SPACE},
    {"expected a \")\"", NO_CARET, "is the name of a parameter also that of a macro?"},
};

static const char *const numpy_types[] = {
    [JK_KIND_INT8] = "int8",
    [JK_KIND_UINT8] = "uint8",
    [JK_KIND_INT16] = "int16",
    [JK_KIND_UINT16] = "uint16",
    [JK_KIND_INT32] = "int32",
    [JK_KIND_UINT32] = "uint32",
    [JK_KIND_INT64] = "int64",
    [JK_KIND_UINT64] = "uint64",
    [JK_KIND_HALF] = "float16",
    [JK_KIND_FLOAT] = "float32",
    [JK_KIND_DOUBLE] = "float64",
    [JK_KIND_COMPLEX_FLOAT] = "complex64",
    [JK_KIND_COMPLEX_DOUBLE] = "complex128",
};

// The functions that take `at` each know one thing that may start there. They add what should
// stand in its place and return its end, or else return NULL.

static void add_plainly(const char *own, const char *at, const char *end, struct text *out);

// `"jk_type0" (aka "float")`, in any compiler's quotes and brackets.
static const char *replace_aka(const char *own, const char *at, struct text *out)
{
    const char *close = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    if (!close || !memmem(at, (size_t)(close - at), "jk_", 3) ||
        !(string_starts_with(close + 1, " (aka ") || string_starts_with(close + 1, " {aka ")))
        return NULL;
    const char *meaning = close + 1 + strlen(" (aka ");
    if (*meaning != *at || !(close = strchr(meaning + 1, *at)) || !close[1])
        return NULL;
    add_plainly(own, meaning, close + 1, out);
    return close + 2;
}

// `jk_type0`, which stands for the type of a parameter.
static const char *replace_alias(const char *own, struct token name, struct text *out)
{
    if (!string_starts_with(name.start, "jk_type"))
        return NULL;
    char *declaration = string_format("\nusing %.*s = ", (int)name.length, name.start);
    const char *type = declaration ? strstr(own, declaration) : NULL;
    if (type)
        add_plainly("", type + strlen(declaration), strchrnul(type, ';'), out);
    free(declaration);
    return type ? name.start + name.length : NULL;
}

// An alias, the namespace `jk_HASH::`, or a name like `jk_tuple_HASH` or `jk_member0`.
static const char *replace_name(const char *own, const char *at, struct text *out)
{
    enum { HASH_DIGITS = 16 };
    if (!string_starts_with(at, "jk_"))
        return NULL;
    struct token name = lexer_next(&(struct lexer){at, at});
    const char *stem = at + strlen("jk_"), *end = at + name.length;
    const char *last_part = (const char *)memrchr(at, '_', name.length) + 1;
    if (end - last_part == HASH_DIGITS && strspn(last_part, "0123456789abcdef") == HASH_DIGITS) {
        if (last_part == stem)
            return string_starts_with(end, "::") ? end + 2 : NULL;
        text_add_bytes(out, stem, (size_t)(last_part - 1 - stem));
        return end;
    }
    if (string_starts_with(stem, "member") || string_starts_with(stem, "param"))
        return stem;
    return replace_alias(own, name, out);
}

// What emit_user_text put after the user's last line.
static const char *replace_closer(const char *at)
{
    const char *mark = *at == ' ' ? at + 1 + strcspn(at + 1, " \n") : "";
    return string_starts_with(mark, CLOSER_MARK) ? mark + strlen(CLOSER_MARK) : NULL;
}

static void add_plainly(const char *own, const char *at, const char *end, struct text *out)
{
    for (const char *next; at < end; at = next) {
        if ((next = replace_aka(own, at, out)) || (next = replace_name(own, at, out)) ||
            (next = replace_closer(at)))
            continue;
        // A name goes whole, since one of the user's may have `jk_` inside it.
        next = at + MAX(strspn(at, NAME_CHARACTERS), 1);
        text_add_bytes(out, at, (size_t)(next - at));
    }
}

// A message runs on over indented lines, of which the last two may be the source and a caret.
static const char *end_of_message(const char *at)
{
    while ((at = strchrnul(at, '\n'))[0] && at[1] == ' ')
        at++;
    return at;
}

static const char *note_on(const char *error, const char *end)
{
    const char *at_caret = NO_CARET, *caret_line = memrchr(error, '\n', (size_t)(end - error));
    const char *quote = caret_line ? memrchr(error, '\n', (size_t)(caret_line - error)) : NULL;
    if (quote && end[-1] == '^') {
        ptrdiff_t column = end - 1 - caret_line;
        at_caret = quote + column < caret_line ? quote + column : "";
        end = quote;
    }
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        if (memmem(error, (size_t)(end - error), mistakes[i].words, strlen(mistakes[i].words)) &&
            string_starts_with(at_caret, mistakes[i].at_caret))
            return mistakes[i].note;
    return NULL;
}

void explain_diagnostics(const char *own, const char *diagnostics, struct text *out)
{
    struct text plain = {};
    add_plainly(own, diagnostics, strchr(diagnostics, '\0'), &plain);
    const char *start = text_string(&plain), *error = strstr(start, ERROR_MARK);
    const char *end = error ? end_of_message(error) : start;
    const char *note = error ? note_on(error, end) : NULL;
    text_format(out, "%.*s%s%s%s", (int)(end - start), start, note ? "\nnote: " : "",
                note ? note : "", end);
    out->failed |= plain.failed;
    text_free(&plain);
}

void explain_type(const struct type *type, struct text *out)
{
    struct text exact = {};
    type_describe(type, &exact);
    add_plainly("", text_string(&exact), text_string(&exact) + exact.length, out);
    text_free(&exact);
}

void explain_layout_error(const char *name)
{
    // The query bears the type's name. An error elsewhere is in the context's code.
    const char *error = jk_last_error();
    if (!string_starts_with(error, name) || !string_starts_with(error + strlen(name), ERROR_MARK)) {
        error_set("cannot find the layout of the type \"%s\"\n%s", name, error);
        return;
    }
    for (size_t kind = 0; kind < COUNT_OF(numpy_types); kind++) {
        if (numpy_types[kind] && strcmp(name, numpy_types[kind]) == 0) {
            error_set("there is no type \"%s\"; device code calls it \"%s\"", name,
                      scalar_types[kind].name);
            return;
        }
    }
    error += strlen(name) + strlen(ERROR_MARK);
    error_set("cannot find the layout of the type \"%s\": %.*s", name, (int)strcspn(error, "\n"),
              error);
}
