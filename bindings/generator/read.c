// Reads the API from the headers with libclang.
#include <strings.h>

#include <clang-c/Index.h>

#include "api.h"

static const struct number numbers[] = {
    {"_Bool", "logical(c_bool)", "Bool"},         {"bool", "logical(c_bool)", "Bool"},
    {"char", "character(kind=c_char)", "Cchar"},  {"int", "integer(c_int)", "Cint"},
    {"size_t", "integer(c_size_t)", "Int"},       {"int8_t", "integer(c_int8_t)", "Int8"},
    {"uint8_t", "integer(c_int8_t)", "UInt8"},    {"int16_t", "integer(c_int16_t)", "Int16"},
    {"uint16_t", "integer(c_int16_t)", "UInt16"}, {"int32_t", "integer(c_int32_t)", "Int32"},
    {"uint32_t", "integer(c_int32_t)", "UInt32"}, {"int64_t", "integer(c_int64_t)", "Int64"},
    {"uint64_t", "integer(c_int64_t)", "UInt64"}, {"float", "real(c_float)", "Float32"},
    {"double", "real(c_double)", "Float64"},
};

static const char *take(CXString string)
{
    const char *copy = format("%s", clang_getCString(string));
    clang_disposeString(string);
    return copy;
}

static const char *name_of(CXCursor cursor)
{
    return take(clang_getCursorSpelling(cursor));
}

static const struct number *number_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (is(numbers[i].c, name))
            return &numbers[i];
    die("the type `%s` has no counterpart in the bindings", name);
}

static bool is_opaque(CXType type)
{
    return clang_getCanonicalType(type).kind == CXType_Record && clang_Type_getSizeOf(type) < 0;
}

static struct item describe(CXType type);

static struct item describe_pointer(CXType pointee)
{
    bool is_const = clang_isConstQualifiedType(pointee);
    struct item item = describe(pointee);
    if (item.form == FORM_VOID)
        return (struct item){.form = FORM_ADDRESS, .type = "", .is_const = is_const};
    if (is(item.type, "char"))
        return (struct item){.form = FORM_STRING, .type = "", .is_const = is_const};
    if (is_opaque(pointee))
        return (struct item){.form = FORM_HANDLE, .type = item.type, .is_const = is_const};
    item.role = is_const ? ROLE_REFERENCE : ROLE_OUTPUT;
    item.is_const = is_const;
    return item;
}

static struct item describe(CXType type)
{
    const char *name = take(clang_getTypeSpelling(type));
    if (strncmp(name, "const ", strlen("const ")) == 0)
        name += strlen("const ");
    struct item item = {.type = name};

    switch (clang_getCanonicalType(type).kind) {
    case CXType_Void:
        return item;
    case CXType_Pointer:
        if (type.kind == CXType_Pointer)
            return describe_pointer(clang_getPointeeType(type));
        item.form = FORM_CALLBACK;
        return item;
    case CXType_ConstantArray:
        item = describe(clang_getArrayElementType(type));
        item.role = ROLE_INLINE;
        item.inline_count = clang_getArraySize(type);
        return item;
    case CXType_Record:
        item.form = FORM_STRUCT;
        if (clang_getTypeDeclaration(type).kind != CXCursor_UnionDecl)
            return item;
        // Neither language has unions. The library fills this one in, so words will do.
        return (struct item){.role = ROLE_INLINE,
                             .form = FORM_NUMBER,
                             .type = "uint64_t",
                             .number = number_named("uint64_t"),
                             .inline_count = clang_Type_getSizeOf(type) / (int)sizeof(uint64_t)};
    case CXType_Enum:
        item.form = FORM_ENUM;
        item.number = number_named("int");
        return item;
    default:
        item.form = FORM_NUMBER;
        item.number = number_named(name);
        return item;
    }
}

static enum CXChildVisitResult add_member(CXCursor cursor, CXCursor, void *data)
{
    struct declaration *declaration = data;
    if (cursor.kind == CXCursor_ParmDecl || cursor.kind == CXCursor_FieldDecl) {
        struct item item = describe(clang_getCursorType(cursor));
        item.name = name_of(cursor);
        PUSH(&declaration->members, item);
    }
    return CXChildVisit_Continue;
}

static struct declaration read_declaration(CXCursor cursor)
{
    struct declaration declaration = {.name = name_of(cursor)};
    clang_visitChildren(cursor, add_member, &declaration);
    if (cursor.kind == CXCursor_FunctionDecl)
        declaration.result = describe(clang_getCursorResultType(cursor));
    else
        declaration.bytes = clang_Type_getSizeOf(clang_getCursorType(cursor));
    api_interpret(&declaration);
    return declaration;
}

static enum CXChildVisitResult add_declaration(CXCursor cursor, CXCursor parent, void *data)
{
    struct api *api = data;
    if (cursor.kind == CXCursor_EnumDecl)
        return CXChildVisit_Recurse;

    // Only the machinery of the macros ends in an underscore.
    const char *name = name_of(cursor);
    if (strncasecmp(name, "jk_", strlen("jk_")) != 0 || name[strlen(name) - 1] == '_')
        return CXChildVisit_Continue;

    if (cursor.kind == CXCursor_EnumConstantDecl) {
        // Newer versions of libclang describe an enum without a name, and older ones give "".
        const char *type = clang_Cursor_isAnonymous(parent) ? "" : name_of(parent);
        PUSH(&api->constants,
             (struct constant){name, type, clang_getEnumConstantDeclValue(cursor)});
    } else if (cursor.kind == CXCursor_FunctionDecl) {
        PUSH(&api->functions, read_declaration(cursor));
    } else if (cursor.kind == CXCursor_StructDecl && is_opaque(clang_getCursorType(cursor))) {
        PUSH(&api->handles, (char *)name);
    } else if (cursor.kind == CXCursor_StructDecl) {
        PUSH(&api->structs, read_declaration(cursor));
    }
    return CXChildVisit_Continue;
}

void api_read(struct api *api, const char *header)
{
    CXIndex index = clang_createIndex(/*excludeDeclarationsFromPCH=*/0, /*displayDiagnostics=*/1);
    CXTranslationUnit unit = clang_parseTranslationUnit(index, header, NULL, 0, NULL, 0, 0);
    if (!unit || clang_getNumDiagnostics(unit))
        die("%s does not compile cleanly", header);
    clang_visitChildren(clang_getTranslationUnitCursor(unit), add_declaration, api);
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
}
