#include "source/shared.h"

#include <stdlib.h>

#include "source/emit.h"

char *code_block_name(size_t number)
{
    return string_format("code block %zu", number);
}

static void emit_block(struct text *out, const struct block *block, struct strings *seen)
{
    char *text = NULL;
    switch (block->kind) {
    case BLOCK_INCLUDE:
        if ((text = string_format("#include \"%s\"", block->text)))
            emit_user_text(out, "jk_add_include", text, "");
        break;
    case BLOCK_CODE:
        if ((text = code_block_name(block->number)))
            emit_user_text(out, text, block->text, FILE_SCOPE_CLOSER);
        break;
    case BLOCK_CONSTANT:
        emit_type_support(out, block->type, seen);
        if ((text = string_format("__constant__ %s %s", block->type->name, block->text)))
            emit_user_text(out, "jk_set_constant", text, ";");
        break;
    }
    out->failed |= !text;
    free(text);
}

// A constant that needs none of the user's code goes first, where all of that code can see it.
static bool goes_first(const struct block *block)
{
    return block->kind == BLOCK_CONSTANT && !(block->type->needs & NEEDS_USER_CODE);
}

jk_status declarations_assemble(const struct block *blocks, size_t count, struct declarations *out)
{
    *out = (struct declarations){};
    struct text text = {};
    struct strings seen = {};
    for (size_t i = 0; i < count; i++)
        if (goes_first(&blocks[i]))
            emit_block(&text, &blocks[i], &seen);

    for (const struct block *block = blocks; block < blocks + count; block++) {
        if (!goes_first(block))
            emit_block(&text, block, &seen);
        hash_add_number(&out->identity, block->kind);
        hash_add_string(&out->identity, block->text);
        if (block->kind == BLOCK_CONSTANT) {
            type_hash(block->type, &out->identity);
            out->needs |= block->type->needs;
        } else if (block->kind == BLOCK_CODE) {
            out->needs |= text_needs(block->text);
        }
    }
    strings_free(&seen);
    return text_finish(&text, &out->text);
}

jk_status shared_assemble(const struct declarations *declarations, unsigned needs,
                          const char *header, char **text)
{
    static const struct {
        unsigned need;
        const char *header;
    } optional[] = {
        {NEEDS_HALF, "half"},       {NEEDS_BFLOAT16, "bfloat16"},
        {NEEDS_COMPLEX, "complex"}, {NEEDS_VIEWS, "view"},
        {NEEDS_PACKED, "packed"},   {NEEDS_BOXES, "box"},
        {NEEDS_RANDOM, "random"},   {NEEDS_REAL_ATOMICS, "real_atomics"},
    };

    needs |= declarations->needs;
    if ((needs & MENTIONS_COMPLEX) && !(needs & BRINGS_COMPLEX))
        needs |= NEEDS_COMPLEX;

    // Built-in headers come before the user's text, out of reach of its macros.
    struct text out = {};
    text_add(&out, "#include <jitkiln/prelude.h>\n");
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (needs & optional[i].need)
            text_format(&out, "#include <jitkiln/%s.h>\n", optional[i].header);
    if (header)
        text_format(&out, "#include <%s>\n", header);
    text_add(&out, declarations->text);
    return text_finish(&out, text);
}
