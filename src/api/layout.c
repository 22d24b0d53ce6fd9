// Learns a type's layout with no device: the compiler puts the numbers in an array, behind a
// marker, and they are read out of the binary.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "source/emit.h"

static const uint64_t marker[2] = {0x6c6e696b74696a21, 0x9d3f74756f79616c};

static jk_status write_query(const struct type *type, const char *member, char **query)
{
    struct text out = {0};
    struct strings seen = {0};
    emit_generated(&out);
    if (type->bytes)
        emit_type_support(&out, type, &seen);
    strings_free(&seen);

    text_format(&out, "using jk_type = %s;\n", type->name);
    text_format(&out,
                "extern \"C\" { __device__ uint64_t jk_layout[] = {%#" PRIx64 ", %#" PRIx64 ", ",
                marker[0], marker[1]);
    text_add(&out, "sizeof(jk_type), alignof(jk_type), ");
    if (member)
        text_format(&out, "JK_OFFSET_OF(jk_type, %s)", member);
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
    struct hash identity = {0};
    hash_add_string(&identity, type->name);
    hash_add_string(&identity, member ? member : "");

    char *query = NULL;
    struct snapshot *snapshot = NULL;
    struct program program = {0};
    struct binary *binary = NULL;
    jk_status status = write_query(type, member, &query);
    if (status == JK_OK)
        status = code_snapshot(context, &snapshot);
    if (status == JK_OK)
        status = snapshot_program(snapshot, type->name, query, type->needs | NEEDS_OWN_PROGRAM,
                                  identity, &program);
    if (status == JK_OK)
        status = cache_obtain(context->cache, &program, &binary);
    if (status == JK_OK)
        status = read_answer(binary, layout);
    if (status == JK_ERROR_COMPILE)
        error_set("cannot find the layout of the type \"%s\"\n%s", type->name, jk_last_error());

    binary_release(binary);
    free((char *)program.shared);
    snapshot_release(snapshot);
    free(query);
    return status;
}
