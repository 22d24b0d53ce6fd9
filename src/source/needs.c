#include "source/needs.h"

#include <string.h>

#include "base/text.h"
#include "source/lexer.h"

static bool token_holds(struct token token, const char *part)
{
    return memmem(token.start, token.length, part, strlen(part));
}

// A bare `half` is as likely a variable as a type, and its header is slow to compile.
static bool names_half(struct token token, struct token previous, struct token next)
{
    if (token_is(token, "half"))
        return next.kind == TOKEN_NAME || token_is(next, "(") ||
               (token_is(previous, "(") && token_is(next, ")")) ||
               (token_is(previous, "<") && token_is(next, ">")) ||
               (previous.kind == TOKEN_END && next.kind == TOKEN_END) ||
               ((token_is(next, "*") || token_is(next, "&")) &&
                (previous.kind == TOKEN_END || token_is(previous, "const") ||
                 strchr("(,;{}<", *previous.start)));
    return token_is(token, "half2") || token_is(token, "make_half2") ||
           (string_starts_with(token.start, "__") && token_holds(token, "half"));
}

static unsigned complex_needs(struct token previous, struct token next)
{
    if (token_is(previous, "struct") || token_is(previous, "class") ||
        token_is(previous, "using") || token_is(previous, "/") || token_is(next, ";"))
        return BRINGS_COMPLEX;
    return token_is(next, "<") && !token_is(previous, ":") ? MENTIONS_COMPLEX : 0;
}

static bool is_in_jk(const char *text, struct token token)
{
    return token.start - text >= 4 && string_starts_with(token.start - 4, "jk::");
}

unsigned text_needs(const char *text)
{
    unsigned needs = 0;
    struct lexer lexer = {text, text};
    struct token previous = {.start = ""}, token = lexer_next(&lexer);
    while (token.kind != TOKEN_END) {
        struct token next = lexer_next(&lexer);
        if (names_half(token, previous, next))
            needs |= NEEDS_HALF;
        else if (token.kind == TOKEN_NAME && token_holds(token, "bfloat16"))
            needs |= NEEDS_BFLOAT16;
        else if (token_is(token, "random") && is_in_jk(text, token))
            needs |= NEEDS_RANDOM;
        else if (token_is(token, "atomicMin") || token_is(token, "atomicMax"))
            needs |= NEEDS_REAL_ATOMICS;
        else if (token_is(token, "complex"))
            needs |= is_in_jk(text, token) ? NEEDS_COMPLEX : complex_needs(previous, next);
        else if (token_is(token, "#") || token_is(token, "_Pragma") || token_is(token, "static") ||
                 token_is(token, "extern") || token_is(token, "__COUNTER__"))
            needs |= NEEDS_OWN_PROGRAM;
        previous = token;
        token = next;
    }
    return needs;
}
