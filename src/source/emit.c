#include "source/emit.h"

#include "compile/program.h"
#include "source/lexer.h"

void emit_generated(struct text *out)
{
    add_line_directive(out, GENERATED_NAME);
}

void emit_user_text(struct text *out, const char *name, const char *text, const char *closer)
{
    const char *end = text;
    bool ends_in_directive = false;
    struct lexer lexer = {text, text};
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END; end = lexer.at)
        if (token.starts_line)
            ends_in_directive = token_is(token, "#");

    // Space and comments after the last token are dropped, so that they cannot swallow the closer.
    add_line_directive(out, name);
    text_add_bytes(out, text, (size_t)(end - text));
    text_add(out, ends_in_directive ? "\n\n" : "");
    text_format(out, *closer ? " %s" CLOSER_MARK "\n" : "%s\n", closer);
    emit_generated(out);
}

static void assert_unchanged(struct text *out, const struct type *type, const char *measure,
                             const char *noun, size_t value)
{
    text_format(out,
                "static_assert(%s(%s) == %zu, \"the %s of %s has changed since this argument was "
                "made\");\n",
                measure, type->name, value, noun, type->name);
}

void emit_type_support(struct text *out, const struct type *type, struct strings *seen)
{
    if (strings_contain(seen, type->name))
        return;
    out->failed |= !strings_add(seen, type->name);

    if (type->element)
        emit_type_support(out, type->element, seen);
    for (size_t i = 0; i < type->member_count; i++)
        emit_type_support(out, type->members[i].type, seen);

    if (type->definition)
        text_format(out, "#ifndef %s\n#define %s %s\n%s#endif\n", type->template_name,
                    type->template_name, type->template_name, type->definition);
    if (type->kind == TYPE_VALUE && (type->needs & NEEDS_USER_CODE)) {
        assert_unchanged(out, type, "sizeof", "size", type->bytes);
        assert_unchanged(out, type, "alignof", "alignment", type->alignment);
    }
}
