#include "cache/directives.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "source/lexer.h"

static size_t line_end_length(const char *at, const char *end)
{
    if (at == end || (*at != '\r' && *at != '\n'))
        return 0;
    return *at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
}

// A copy with "\n" for every kind of line end, with spliced lines joined, and with no NUL inside.
static char *clean_copy(const char *source, size_t bytes)
{
    char *copy = malloc(bytes + 1), *to = copy;
    if (!copy)
        return NULL;
    for (const char *at = source, *end = source + bytes; at < end;) {
        if (*at == '\\' && line_end_length(at + 1, end)) {
            at += 1 + line_end_length(at + 1, end);
        } else if (*at == '\r') {
            at += line_end_length(at, end);
            *to++ = '\n';
        } else {
            *to++ = (char)(*at ? *at : ' ');
            at++;
        }
    }
    *to = '\0';
    return copy;
}

static bool reads_clock(struct token token)
{
    return *token.start == '_' && (token_is(token, "__DATE__") || token_is(token, "__TIME__") ||
                                   token_is(token, "__TIMESTAMP__"));
}

// 0 for a directive that does not matter.
static char kind_named(struct token name)
{
    static const struct {
        const char *name;
        char kind;
    } kinds[] = {
        {"include", DIRECTIVE_INCLUDE}, {"include_next", DIRECTIVE_INCLUDE_NEXT},
        {"import", DIRECTIVE_INCLUDE},  {"embed", DIRECTIVE_INCLUDE},
        {"define", DIRECTIVE_DEFINE},   {"if", DIRECTIVE_CONDITION},
        {"elif", DIRECTIVE_CONDITION},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (token_is(name, kinds[i].name))
            return kinds[i].kind;
    return 0;
}

// Reads the next token if it is on the same line.
static bool next_on_line(struct lexer *lexer, struct token *token)
{
    struct lexer ahead = *lexer;
    *token = lexer_next(&ahead);
    if (token->kind == TOKEN_END || token->starts_line)
        return false;
    *lexer = ahead;
    return true;
}

// Copies what follows a directive's name, and says whether that reads the clock.
static bool copy_operand(struct lexer *lexer, char kind, struct text *list)
{
    bool clock = false, is_include = kind == DIRECTIVE_INCLUDE || kind == DIRECTIVE_INCLUDE_NEXT;
    const char *previous_end = NULL;
    for (struct token token; next_on_line(lexer, &token); previous_end = lexer->at) {
        if (is_include && !previous_end && *token.start == '<') {
            // A header's name is not made of tokens: it may hold "//" or a quote.
            token.length = strcspn(token.start, ">\n");
            lexer->at = token.start + token.length;
        }
        if (previous_end && token.start != previous_end)
            text_add(list, " ");
        text_add_bytes(list, token.start, token.length);
        clock |= reads_clock(token);
    }
    return clock;
}

static bool starts_directive(struct lexer *lexer, struct token token)
{
    bool is_digraph = token.starts_line && string_starts_with(token.start, "%:");
    lexer->at += is_digraph;
    return is_digraph || (token.starts_line && *token.start == '#');
}

void directives_parse(const char *source, size_t bytes, struct text *list)
{
    char *copy = clean_copy(source, bytes);
    if (!copy) {
        list->failed = true;
        return;
    }
    const char *text = skip_byte_order_mark(copy);

    bool clock = false;
    struct lexer lexer = {text, text};
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        clock |= reads_clock(token);
        if (!starts_directive(&lexer, token) || !next_on_line(&lexer, &token))
            continue;
        char kind = kind_named(token);
        if (kind) {
            text_add_bytes(list, &kind, 1);
            clock |= copy_operand(&lexer, kind, list);
            text_add_bytes(list, "", 1);
        }
    }
    if (clock)
        text_format(list, "%c%c", DIRECTIVE_CLOCK, '\0');
    free(copy);
}
