// Splits C++ text into tokens, well enough to find names, brackets and directives in it.
#pragma once

#include <stddef.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_LITERAL,      // A string, raw or not, or a character.
    TOKEN_PUNCTUATION,  // One character of it.
    TOKEN_OPEN_COMMENT, // A comment that runs off the end of the text.
};

struct token {
    enum token_kind kind;
    const char *start;
    size_t length;
    bool starts_line; // Only space and comments precede it on its line, spliced lines being one.
};

// Start one as `struct lexer lexer = {text, text}`. Copy it to look ahead.
struct lexer {
    const char *text;
    const char *at;
};

// The text after its byte-order mark, if it has one.
const char *skip_byte_order_mark(const char *text);

// Skips space and comments.
struct token lexer_next(struct lexer *lexer);

bool token_is(struct token token, const char *spelling);

// `words` has a space before and after each.
bool token_is_among(struct token token, const char *words);

// Whether `name` is one of the tokens of `text`.
bool lexer_mentions(const char *text, const char *name);
