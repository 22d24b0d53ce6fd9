#include "source/type.h"

#include <string.h>
#include <sys/param.h>

#include "base/array.h"
#include "source/lexer.h"

#define SCALAR(spelling, size, flags)                                                              \
    {.name = (spelling), .bytes = (size), .alignment = (size), .needs = (flags)}

const struct type scalar_types[] = {
    [JK_KIND_BOOL] = SCALAR("bool", 1, 0),
    [JK_KIND_CHAR] = SCALAR("char", 1, 0),
    [JK_KIND_INT8] = SCALAR("int8_t", 1, 0),
    [JK_KIND_UINT8] = SCALAR("uint8_t", 1, 0),
    [JK_KIND_INT16] = SCALAR("int16_t", 2, 0),
    [JK_KIND_UINT16] = SCALAR("uint16_t", 2, 0),
    [JK_KIND_INT32] = SCALAR("int", 4, 0),
    [JK_KIND_UINT32] = SCALAR("unsigned", 4, 0),
    [JK_KIND_INT64] = SCALAR("int64_t", 8, 0),
    [JK_KIND_UINT64] = SCALAR("uint64_t", 8, 0),
    [JK_KIND_HALF] = SCALAR("__half", 2, NEEDS_HALF),
    [JK_KIND_BFLOAT16] = SCALAR("__nv_bfloat16", 2, NEEDS_BFLOAT16),
    [JK_KIND_FLOAT] = SCALAR("float", 4, 0),
    [JK_KIND_DOUBLE] = SCALAR("double", 8, 0),
    [JK_KIND_COMPLEX_FLOAT] = SCALAR("jk::complex<float>", 8, NEEDS_COMPLEX),
    [JK_KIND_COMPLEX_DOUBLE] = SCALAR("jk::complex<double>", 16, NEEDS_COMPLEX),
};

#define OPERATOR(spelling)                                                                         \
    {.kind = TYPE_RECORD,                                                                          \
     .needs = NEEDS_VIEWS,                                                                         \
     .name = "jk::" spelling,                                                                      \
     .template_name = "jk::" spelling,                                                             \
     .bytes = 1,                                                                                   \
     .alignment = 1}

const struct type operator_types[] = {
    [JK_PLUS] = OPERATOR("plus"),
    [JK_MINUS] = OPERATOR("minus"),
    [JK_TIMES] = OPERATOR("times"),
    [JK_DIVIDE] = OPERATOR("divide"),
    [JK_MODULO] = OPERATOR("modulo"),
    [JK_MIN] = OPERATOR("minimum"),
    [JK_MAX] = OPERATOR("maximum"),
    [JK_EQUAL] = OPERATOR("equal"),
    [JK_NOT_EQUAL] = OPERATOR("not_equal"),
    [JK_LESS] = OPERATOR("less"),
    [JK_LESS_EQUAL] = OPERATOR("less_equal"),
    [JK_GREATER] = OPERATOR("greater"),
    [JK_GREATER_EQUAL] = OPERATOR("greater_equal"),
    [JK_AND] = OPERATOR("logical_and"),
    [JK_OR] = OPERATOR("logical_or"),
    [JK_BIT_AND] = OPERATOR("bit_and"),
    [JK_BIT_OR] = OPERATOR("bit_or"),
    [JK_BIT_XOR] = OPERATOR("bit_xor"),
    [JK_IDENTITY] = OPERATOR("identity"),
    [JK_NEGATE] = OPERATOR("negate"),
    [JK_NOT] = OPERATOR("logical_not"),
    [JK_BIT_NOT] = OPERATOR("bit_not"),
};

static const struct {
    const char *name;
    jk_kind kind;
} aliases[] = {
    {"_Bool", JK_KIND_BOOL},
    {"signed char", JK_KIND_INT8},
    {"unsigned char", JK_KIND_UINT8},
    {"short", JK_KIND_INT16},
    {"unsigned short", JK_KIND_UINT16},
    {"int32_t", JK_KIND_INT32},
    {"uint32_t", JK_KIND_UINT32},
    {"unsigned int", JK_KIND_UINT32},
    {"long long", JK_KIND_INT64},
    {"unsigned long long", JK_KIND_UINT64},
    {"half", JK_KIND_HALF},
    {"_Float16", JK_KIND_HALF},
    {"bfloat16", JK_KIND_BFLOAT16},
    {"nv_bfloat16", JK_KIND_BFLOAT16},
    {"complex<float>", JK_KIND_COMPLEX_FLOAT},
    {"float complex", JK_KIND_COMPLEX_FLOAT},
    {"float _Complex", JK_KIND_COMPLEX_FLOAT},
    {"complex<double>", JK_KIND_COMPLEX_DOUBLE},
    {"double complex", JK_KIND_COMPLEX_DOUBLE},
    {"double _Complex", JK_KIND_COMPLEX_DOUBLE},
};

const struct type *type_scalar_named(const char *name)
{
    for (size_t kind = JK_KIND_BOOL; kind < COUNT_OF(scalar_types); kind++)
        if (strcmp(name, scalar_types[kind].name) == 0)
            return &scalar_types[kind];
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(name, aliases[i].name) == 0)
            return &scalar_types[aliases[i].kind];
    return NULL;
}

// The size of one lane of char2, uint3, float4 and the like, or 0.
static size_t lane_bytes(const char *name, size_t stem_length)
{
    static const struct {
        const char *stem;
        size_t bytes;
    } stems[] = {{"char", 1},  {"uchar", 1},    {"short", 2},     {"ushort", 2},
                 {"int", 4},   {"uint", 4},     {"float", 4},     {"long", 8},
                 {"ulong", 8}, {"longlong", 8}, {"ulonglong", 8}, {"double", 8}};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (strlen(stems[i].stem) == stem_length && string_starts_with(name, stems[i].stem))
            return stems[i].bytes;
    return 0;
}

static bool is_built_in_pointer(const char *name)
{
    struct lexer lexer = {name, name};
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        bool known = token_is(token, "*") || token_is(token, "const") || token_is(token, "void");
        for (size_t kind = JK_KIND_BOOL; kind < COUNT_OF(scalar_types); kind++)
            known |= token_is(token, scalar_types[kind].name);
        if (!known)
            return false;
    }
    return true;
}

// These are as wide as int64_t and uint64_t, but in device code they are other types.
static bool is_long(const char *name)
{
    return strcmp(name, "long") == 0 || strcmp(name, "unsigned long") == 0 ||
           strcmp(name, "size_t") == 0;
}

bool type_is_integer(const struct type *type)
{
    return type_is_scalar(type, JK_KIND_BOOL, JK_KIND_UINT64) || is_long(type->name);
}

bool type_from_name(const char *name, struct type *type)
{
    size_t last = strlen(name) - 1;
    *type = (struct type){.name = name, .bytes = 8, .alignment = 8};
    if (is_long(name))
        return true;
    if (name[last] == '*') {
        type->needs = text_needs(name) | (is_built_in_pointer(name) ? 0 : NEEDS_USER_CODE);
        return true;
    }

    size_t lanes = (size_t)(name[last] - '0'), each = lane_bytes(name, last);
    if (!each || lanes < 1 || lanes > 4)
        return false;
    type->bytes = lanes * each;
    type->alignment = lanes == 3 ? each : MIN(type->bytes, 16);
    return true;
}

void type_spell(const struct type *type, const char *span_template, struct text *out)
{
    if (type->name && !type->span_count) {
        text_add(out, type->name);
    } else if (type->kind == TYPE_SPAN) {
        text_format(out, "jk::%s<%s%s>", span_template, type->element->name,
                    type->read_only ? " const" : "");
    } else {
        text_add(out, type->template_name);
        if (type->takes_element)
            text_format(out, "<%s", type->element->name);
        for (size_t i = 0; i < type->argument_count; i++) {
            text_add(out, i || type->takes_element ? ", " : "<");
            type_spell(type->members[i].type, span_template, out);
        }
        text_add(out, type->takes_element || type->argument_count ? ">" : "");
    }
}

void type_hash(const struct type *type, struct hash *hash)
{
    hash_add_string(hash, type->name);
    hash_add_number(hash, type->bytes);
    if (type->needs & NEEDS_USER_CODE)
        hash_add_number(hash, type->alignment);
    if (type->kind != TYPE_VALUE)
        hash_add(hash, &type->contents, sizeof type->contents);
}

void type_describe(const struct type *type, struct text *out)
{
    if (type->element)
        text_format(out, "%s%s of %s", type->read_only ? "read-only " : "",
                    type->kind == TYPE_SPAN ? "vector" : "view", type->element->name);
    else
        text_add(out, type->name);
}
