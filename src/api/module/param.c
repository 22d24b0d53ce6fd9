// Whether an argument suits a parameter of a module's kernel. Nothing is converted, so the two must
// agree in size and, where both types are known, in what the bytes mean.
#include <stdlib.h>
#include <string.h>

#include "api/module/module.h"
#include "source/lexer.h"

// What the spelling of a type tells. Users write `const float *`, and symbols `float const*`.
struct spelled {
    int pointers;
    bool is_const; // Of what the pointers lead to, which the rest describes.
    enum { NAMED, VOID, INTEGER, BUILT_IN } family;
    const struct type *scalar; // If it is an integer or another built-in type.
    char *name;                // Without the qualifiers around it.
};

static bool is_qualifier(struct token token)
{
    return token_is(token, "const") || token_is(token, "volatile") || token_is(token, "restrict") ||
           token_is(token, "__restrict__") || token_is(token, "struct");
}

static void classify(const char *name, struct spelled *spelled)
{
    static const struct {
        const char *name, *same_as;
    } synonyms[] = {
        {"long", "int64_t"},
        {"unsigned long", "uint64_t"},
        {"size_t", "uint64_t"},
        {"ptrdiff_t", "int64_t"},
    };
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (strcmp(name, synonyms[i].name) == 0)
            name = synonyms[i].same_as;

    const struct type *scalar = type_scalar_named(name);
    if (strcmp(name, "void") == 0) {
        spelled->family = VOID;
    } else if (scalar) {
        spelled->family = type_is_scalar(scalar, JK_KIND_CHAR, JK_KIND_UINT64) ? INTEGER : BUILT_IN;
        spelled->scalar = scalar;
    }
}

static jk_status spell(const char *type, struct spelled *spelled)
{
    *spelled = (struct spelled){};
    const char *start = NULL, *end = type;
    int depth = 0;
    struct lexer lexer = {type, type};
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        depth += token_is(token, "<") - token_is(token, ">");
        if (!depth && token_is(token, "*")) {
            spelled->pointers++;
        } else if (!depth && is_qualifier(token)) {
            spelled->is_const |= token_is(token, "const") && !spelled->pointers;
        } else {
            start = start ? start : token.start;
            end = lexer.at;
        }
    }
    char *name = start ? strndup(start, (size_t)(end - start)) : strdup("");
    if (!name)
        return fail_memory();
    classify(name, spelled);
    spelled->name = name;
    return JK_OK;
}

// CUDA's own complex numbers are its pairs.
static bool is_complex_as_pair(const struct spelled *complex, const struct spelled *pair)
{
    return (complex->scalar == &scalar_types[JK_KIND_COMPLEX_FLOAT] &&
            strcmp(pair->name, "float2") == 0) ||
           (complex->scalar == &scalar_types[JK_KIND_COMPLEX_DOUBLE] &&
            strcmp(pair->name, "double2") == 0);
}

// For an argument whose type is built in.
static bool is_same(const struct spelled *param, const struct spelled *argument)
{
    return param->scalar == argument->scalar || is_complex_as_pair(argument, param);
}

static bool is_byte(const struct spelled *spelled)
{
    return spelled->family == INTEGER && spelled->scalar->bytes == 1;
}

// Names that differ may still be one type, which only the compiler can tell.
static jk_status ask_if_same(jk_context *context, const struct type *element, const char *pointee,
                             bool *same)
{
    char *name = string_format("decltype(true ? (%s **)0 : (%s **)0)", element->name, pointee);
    if (!name)
        return fail_memory();
    struct type query = {.name = name, .needs = element->needs | text_needs(pointee)};
    jk_status status = layout_query(context, &query, NULL, &(struct layout){});
    free(name);
    *same = status == JK_OK;
    return status == JK_ERROR_COMPILE ? JK_OK : status;
}

// `argument` is a pointer. `element` is the type of a vector's elements, or NULL.
static jk_status pointer_suits(jk_context *context, const struct spelled *param,
                               const struct spelled *argument, const struct type *element,
                               bool *suits)
{
    bool is_untyped = (param->family == VOID && param->pointers == 1) ||
                      (argument->family == VOID && argument->pointers == 1);
    // Bytes can stand for a struct that only the module knows.
    bool is_raw = is_byte(argument) && argument->pointers == 1 && param->pointers == 1 &&
                  (param->family == NAMED || is_byte(param));
    *suits = param->pointers && (is_untyped || is_raw);
    if (*suits || param->pointers != argument->pointers)
        return JK_OK;

    *suits = argument->family == NAMED ? !element || strcmp(param->name, argument->name) == 0
                                       : is_same(param, argument);
    bool may_be_alias = element && argument->family == NAMED && param->pointers == 1;
    return *suits || !may_be_alias ? JK_OK : ask_if_same(context, element, param->name, suits);
}

// For two of one size. An integer may differ in sign, or stand for an enum.
static bool value_suits(const struct spelled *param, const struct spelled *argument)
{
    if (argument->family == NAMED)
        return true; // It may be an alias of anything.
    if (param->pointers)
        return false;
    return argument->family == INTEGER ? param->family == INTEGER || param->family == NAMED
                                       : is_same(param, argument);
}

static jk_status fail_mismatch(const struct type *argument, const char *problem)
{
    struct text described = {};
    type_describe(argument, &described);
    error_set("got %s, %s", text_string(&described), problem);
    text_free(&described);
    return JK_ERROR_ARGUMENT;
}

static jk_status check_type(jk_context *context, const char *param_name, const struct type *type)
{
    const struct type *element = type->element;
    struct spelled param = {}, argument = {};
    bool suits = false;
    jk_status status = spell(param_name, &param);
    if (status == JK_OK)
        status = spell(element ? element->name : type->name, &argument);
    if (status == JK_OK && element) {
        argument.is_const |= type->read_only && !argument.pointers;
        argument.pointers++;
    }

    if (status == JK_OK && argument.pointers)
        status = pointer_suits(context, &param, &argument, element, &suits);
    else if (status == JK_OK)
        suits = value_suits(&param, &argument);
    if (status == JK_OK && !suits)
        status = fail_mismatch(type, "and no type is converted");
    else if (status == JK_OK && argument.pointers == 1 && argument.is_const && !param.is_const)
        status = fail_mismatch(type, "but the kernel may write through it");
    free(param.name);
    free(argument.name);
    return status;
}

jk_status module_param_accepts(jk_context *context, const struct type *param,
                               const struct type *argument)
{
    if (argument->kind == TYPE_RECORD)
        return fail(JK_ERROR_ARGUMENT,
                    "a view, tuple or functor must be compiled into the code that "
                    "uses it, so a module's kernel cannot take one");
    size_t bytes = argument->kind == TYPE_SPAN ? sizeof(void *) : argument->bytes;
    if (param->bytes && bytes != param->bytes) {
        fail_mismatch(argument, "which is passed in");
        return fail(JK_ERROR_ARGUMENT, "%s %zu bytes, but the parameter has %zu", jk_last_error(),
                    bytes, param->bytes);
    }
    return param->name ? check_type(context, param->name, argument) : JK_OK;
}
