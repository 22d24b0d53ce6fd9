#include "source/record.h"

#include <inttypes.h>
#include <stdlib.h>

#include "source/emit.h"
#include "source/input.h"

static struct hash identity_of(const struct strings *members, const struct method *methods,
                               size_t method_count)
{
    struct hash hash = {};
    for (size_t i = 0; i < members->count; i++)
        hash_add_string(&hash, members->items[i]);
    for (const struct method *method = methods; method < methods + method_count; method++) {
        hash_add_number(&hash, method->params->count);
        for (size_t i = 0; i < method->params->count; i++)
            hash_add_string(&hash, method->params->items[i]);
        hash_add_string(&hash, method->result);
        hash_add_string(&hash, method->body);
    }
    return hash;
}

static void write_template_head(struct text *out, const char *stem, size_t first, size_t count)
{
    for (size_t i = first; i < count; i++)
        text_format(out, "%sclass %s%zu%s", i == first ? "template <" : ", ", stem, i,
                    i + 1 == count ? ">\n" : "");
}

static void write_method(struct text *out, const struct method *method)
{
    write_template_head(out, "jk_param", method->takes_index, method->params->count);
    text_format(out, "__device__ __forceinline__ %s %s(", method->result, method->name);
    for (size_t i = 0; i < method->params->count; i++) {
        if (i == 0 && method->takes_index)
            text_add(out, "int64_t");
        else
            text_format(out, "%sjk_param%zu", i ? ", " : "", i);
        text_format(out, " %s", method->params->items[i]);
    }
    text_add(out, ") const {\n");
    emit_user_text(out, method->label, method->body, "}");
}

static void write_tuple_methods(struct text *out, const char *name, const struct strings *members)
{
    text_add(out, "using jk_is_tuple = void;\n"
                  "template <class jk_function> __device__ __forceinline__ auto "
                  "jk_apply(jk_function jk_call) const "
                  "{ return jk_call(");
    for (size_t i = 0; i < members->count; i++)
        text_format(out, "%s%s", i ? ", " : "", members->items[i]);
    text_format(out, "); }\nstatic __device__ %s jk_convert(", name);
    for (size_t i = 0; i < members->count; i++)
        text_format(out, "%sjk_member%zu jk_%zu", i ? ", " : "", i, i);
    text_add(out, ") { return {");
    for (size_t i = 0; i < members->count; i++)
        text_format(out, "%sjk_%zu", i ? ", " : "", i);
    text_add(out, "}; }\n");
}

static jk_status check_texts(const struct strings *members, const struct method *methods,
                             size_t method_count)
{
    for (size_t i = 0; i < members->count; i++)
        if (string_starts_with(members->items[i], "jk_"))
            return fail(JK_ERROR_ARGUMENT, "the name \"%s\" is the library's own",
                        members->items[i]);

    jk_status status = JK_OK;
    for (const struct method *method = methods; method < methods + method_count && status == JK_OK;
         method++) {
        for (size_t i = 0; i < method->params->count; i++)
            if (strings_contain(members, method->params->items[i]))
                return fail(JK_ERROR_ARGUMENT, "\"%s\" is both a parameter and a capture",
                            method->params->items[i]);
        status = input_check_code(method->label, method->body);
    }
    return status;
}

jk_status record_template_create(const char *stem, const struct strings *members,
                                 const struct method *methods, size_t method_count,
                                 struct record_template *out)
{
    *out = (struct record_template){.needs = NEEDS_VIEWS};
    jk_status status = check_texts(members, methods, method_count);
    if (status != JK_OK)
        return status;
    out->name =
        string_format("jk_%s_%016" PRIx64, stem, identity_of(members, methods, method_count).low);
    if (!out->name)
        return fail_memory();

    struct text text = {};
    text_add(&text, method_count ? "JK_FUNCTOR_BEGIN\n" : "");
    write_template_head(&text, "jk_member", 0, members->count);
    text_format(&text, "struct %s {\n", out->name);
    for (size_t i = 0; i < members->count; i++)
        text_format(&text, "jk_member%zu %s;\n", i, members->items[i]);
    if (!method_count)
        write_tuple_methods(&text, out->name, members);
    for (size_t i = 0; i < method_count; i++) {
        write_method(&text, &methods[i]);
        out->needs |= NEEDS_USER_CODE | text_needs(methods[i].body) | text_needs(methods[i].result);
    }
    text_add(&text, method_count ? "};\nJK_FUNCTOR_END\n" : "};\n");
    return text_finish(&text, &out->definition);
}

void record_template_free(struct record_template *template)
{
    free(template->name);
    free(template->definition);
}
