// Learns a type's layout with no device: the compiler puts the numbers in an array, behind a
// marker, and they are read out of the binary.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "source/emit.h"
#include "source/explain.h"
#include "source/input.h"

static const uint64_t marker[2] = {0x6c6e696b74696a21, 0x9d3f74756f79616c};

static jk_status write_query(const struct type *type, const char *member, char **query)
{
    struct text out = {};
    struct strings seen = {};
    emit_generated(&out);
    if (type->bytes)
        emit_type_support(&out, type, &seen);
    strings_free(&seen);

    text_add(&out, member ? "#include <stddef.h>\n" : "");
    text_format(&out, "using jk_type = %s;\n", type->name);
    text_format(&out,
                "extern \"C\" { __device__ uint64_t jk_layout[] = {%#" PRIx64 ", %#" PRIx64 ", ",
                marker[0], marker[1]);
    text_add(&out, "sizeof(jk_type), alignof(jk_type), ");
    if (member)
        text_format(&out, "offsetof(jk_type, %s)", member);
    text_add(&out, member ? "}; }\n" : "0}; }\n");
    return text_finish(&out, query);
}

static jk_status read_answer(const struct binary *binary, struct layout *layout)
{
    const char *found = memmem(binary->code, binary->code_bytes, marker, sizeof marker);
    if (!found || found + sizeof marker + sizeof *layout > binary->code + binary->code_bytes)
        return fail(JK_ERROR_COMPILE, "the compiler's output does not hold it");
    memcpy(layout, found + sizeof marker, sizeof *layout);
    return JK_OK;
}

jk_status layout_query(jk_context *context, const struct type *type, const char *member,
                       struct layout *layout)
{
    struct program program = {.name = type->name};
    hash_add_string(&program.identity, type->name);
    hash_add_string(&program.identity, member ? member : "");

    char *query = NULL;
    struct snapshot *snapshot = NULL;
    struct binary *binary = NULL;
    jk_status status = write_query(type, member, &query);
    if (status == JK_OK)
        status = code_snapshot(context, false, &snapshot);
    program.own = query;
    if (status == JK_OK)
        status = snapshot_program(snapshot, type->needs | NEEDS_OWN_PROGRAM, NULL, &program);
    if (status == JK_OK)
        status = cache_obtain(context->cache, &program, &binary);
    if (status == JK_OK)
        status = read_answer(binary, layout);
    if (status == JK_ERROR_COMPILE && member)
        error_set("cannot find \"%s\" in the type \"%s\"\n%s", member, type->name, jk_last_error());
    else if (status == JK_ERROR_COMPILE)
        explain_layout_error(type->name);

    binary_release(binary);
    free((char *)program.shared);
    snapshot_release(snapshot);
    free(query);
    return status;
}

jk_status jk_type_layout(jk_context *context, const char *type, size_t *bytes, size_t *alignment)
{
    REQUIRE(context);
    REQUIRE(type);
    const struct type *found;
    jk_status status = type_named(context, type, &found);
    if (status == JK_OK && bytes)
        *bytes = found->bytes;
    if (status == JK_OK && alignment)
        *alignment = found->alignment;
    return finish(status);
}

static jk_status find_offset(jk_context *context, const char *type, const char *member,
                             size_t *offset)
{
    char *path;
    const struct type *found;
    struct layout layout;
    jk_status status = input_member_path(member, &path);
    if (status == JK_OK)
        status = type_named(context, type, &found);
    if (status == JK_OK)
        status = layout_query(context, found, path, &layout);
    if (status == JK_OK)
        *offset = layout.offset;
    free(path);
    return status;
}

jk_status jk_type_offset(jk_context *context, const char *type, const char *member, size_t *offset)
{
    REQUIRE(context);
    REQUIRE(type);
    REQUIRE(member);
    REQUIRE(offset);
    return finish(find_offset(context, type, member, offset));
}

jk_status jk_type_check_offset(jk_context *context, const char *type, const char *member,
                               size_t offset)
{
    REQUIRE(context);
    REQUIRE(type);
    REQUIRE(member);
    size_t on_device;
    jk_status status = find_offset(context, type, member, &on_device);
    if (status == JK_OK && on_device != offset)
        status = fail(JK_ERROR_ARGUMENT,
                      "%s of %s is at offset %zu on the host, but at %zu on the device", member,
                      type, offset, on_device);
    return finish(status);
}
