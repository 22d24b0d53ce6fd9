#include "source/lexer.h"

#include <string.h>

const char *skip_byte_order_mark(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// Not isalnum, which depends on the locale. Bytes above ASCII are parts of UTF-8 letters.
static bool is_name_part(char c)
{
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' ||
           (unsigned char)c >= 0x80;
}

// The length of the backslash and line end at `at`, or 0.
static size_t splice_length(const char *at)
{
    if (*at != '\\')
        return 0;
    size_t length = at[1] == '\r' ? 2 : 1;
    return at[length] == '\n' ? length + 1 : 0;
}

static const char *skip_to_line_end(const char *at)
{
    while (*at && *at != '\n')
        at += splice_length(at) ? splice_length(at) : 1;
    return at;
}

// Stops at a token, or at a comment that never closes.
static const char *skip_space(const char *at, bool *new_line)
{
    for (const char *close;;) {
        if (splice_length(at)) {
            at += splice_length(at);
        } else if (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
            *new_line |= *at++ == '\n';
        } else if (at[0] == '/' && at[1] == '/') {
            at = skip_to_line_end(at);
        } else if (at[0] == '/' && at[1] == '*' && (close = strstr(at + 2, "*/"))) {
            at = close + 2;
        } else {
            return at;
        }
    }
}

// A literal that is not closed ends with its line, as it does for the preprocessor.
static const char *skip_quoted(const char *at)
{
    char quote = *at++;
    while (*at && *at != '\n' && *at != quote) {
        if (splice_length(at))
            at += splice_length(at);
        else
            at += *at == '\\' && at[1] ? 2 : 1;
    }
    return at + (*at == quote);
}

static const char *skip_raw_string(const char *quote)
{
    enum { MAX_DELIMITER = 16 };
    const char *delimiter = quote + 1;
    const char *open = memchr(delimiter, '(', strnlen(delimiter, MAX_DELIMITER + 1));
    if (!open)
        return skip_quoted(quote);

    size_t length = (size_t)(open - delimiter);
    for (const char *at = open; (at = strchr(at + 1, ')'));)
        if (strncmp(at + 1, delimiter, length) == 0 && at[length + 1] == '"')
            return at + length + 2;
    return open + strlen(open);
}

static bool is_raw_prefix(struct token token)
{
    return token_is(token, "R") || token_is(token, "LR") || token_is(token, "uR") ||
           token_is(token, "UR") || token_is(token, "u8R");
}

struct token lexer_next(struct lexer *lexer)
{
    struct token token = {.starts_line = lexer->at == lexer->text};
    const char *at = token.start = skip_space(lexer->at, &token.starts_line);

    if (!*at) {
        token.kind = TOKEN_END;
    } else if (at[0] == '/' && at[1] == '*') {
        token.kind = TOKEN_OPEN_COMMENT;
        at += strlen(at);
    } else if (*at == '"' || *at == '\'') {
        token.kind = TOKEN_LITERAL;
        at = skip_quoted(at);
    } else if (is_digit(*at)) {
        token.kind = TOKEN_NUMBER;
        while (is_name_part(*at) || *at == '.' || (*at == '\'' && is_name_part(at[1])))
            at++;
    } else if (is_name_part(*at)) {
        token.kind = TOKEN_NAME;
        while (is_name_part(*at))
            at++;
        token.length = (size_t)(at - token.start);
        if (*at == '"' && is_raw_prefix(token)) {
            token.kind = TOKEN_LITERAL;
            at = skip_raw_string(at);
        }
    } else {
        token.kind = TOKEN_PUNCTUATION;
        at++;
    }

    token.length = (size_t)(at - token.start);
    lexer->at = at;
    return token;
}

bool token_is(struct token token, const char *spelling)
{
    return *token.start == *spelling && strncmp(token.start, spelling, token.length) == 0 &&
           spelling[token.length] == '\0';
}

bool token_is_among(struct token token, const char *words)
{
    const char *end = strchr(words, '\0');
    for (const char *at = words + 1;
         token.length && (at = memmem(at, (size_t)(end - at), token.start, token.length)); at++)
        if (at[-1] == ' ' && at[token.length] == ' ')
            return true;
    return false;
}

bool lexer_mentions(const char *text, const char *name)
{
    if (!strstr(text, name))
        return false;
    struct lexer lexer = {text, text};
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token_is(token, name))
            return true;
    return false;
}
