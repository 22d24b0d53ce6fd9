#include "source/input.h"

#include <stdlib.h>
#include <string.h>

#include "source/lexer.h"

static const char keywords[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t "
    "char32_t "
    "class compl const constexpr const_cast continue decltype default delete do double "
    "dynamic_cast else enum explicit export extern false float for friend goto if inline int long "
    "mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
    "register reinterpret_cast return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename union unsigned using "
    "virtual void volatile wchar_t while xor xor_eq __device__ __global__ __host__ __shared__ "
    "__constant__ __managed__ __restrict__ __forceinline__ ";

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static jk_status trim(const char *what, const char *text, size_t length, char **clean)
{
    *clean = NULL;
    if (length > MAX_NAME_BYTES)
        return fail(JK_ERROR_LIMIT, "the %s is longer than %d bytes", what, MAX_NAME_BYTES);

    const char *end = text + length;
    for (text = skip_byte_order_mark(text); text < end && is_space(*text);)
        text++;
    while (end > text && is_space(end[-1]))
        end--;
    if (text >= end)
        return fail(JK_ERROR_ARGUMENT, "the %s is empty", what);
    *clean = strndup(text, (size_t)(end - text));
    return *clean ? JK_OK : fail_memory();
}

static jk_status trim_string(const char *what, const char *text, char **clean)
{
    return trim(what, text, strnlen(text, MAX_NAME_BYTES + 1), clean);
}

// Ends a check: `problem` is what is wrong with the text, or NULL.
static jk_status judge(const char *what, char **clean, const char *problem)
{
    if (!problem)
        return JK_OK;
    error_set("the %s \"%s\" %s", what, *clean, problem);
    free(*clean);
    *clean = NULL;
    return JK_ERROR_ARGUMENT;
}

jk_status input_source(const char *text, char **clean)
{
    *clean = NULL;
    if (strnlen(text, MAX_SOURCE_BYTES + 1) > MAX_SOURCE_BYTES)
        return fail(JK_ERROR_LIMIT, "the text is longer than %d MiB", MAX_SOURCE_BYTES >> 20);
    if (string_starts_with(text, "\xFF\xFE") || string_starts_with(text, "\xFE\xFF"))
        return fail(JK_ERROR_ARGUMENT, "the text is UTF-16; save it as UTF-8");

    char *to = *clean = strdup(skip_byte_order_mark(text));
    if (!to)
        return fail_memory();
    for (const char *from = to; *from; from++)
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    *to = '\0';
    return JK_OK;
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

static const char *identifier_problem(const char *name)
{
    struct lexer lexer = {name, name};
    struct token token = lexer_next(&lexer);
    if (token.kind == TOKEN_NAME && lexer_next(&lexer).kind == TOKEN_NAME)
        return "is not one name; give names alone, with commas between them and no types";
    if (token.kind != TOKEN_NAME || token.length != strlen(name))
        return "is not an identifier";
    if (!is_ascii(name))
        return "holds an accent, a non-breaking space or another character outside ASCII, which "
               "CUDA does not allow in names";
    return token_is_among(token, keywords) ? "is a C++ keyword" : NULL;
}

static jk_status identifier(const char *what, const char *text, size_t length, char **clean)
{
    jk_status status = trim(what, text, length, clean);
    return status == JK_OK ? judge(what, clean, identifier_problem(*clean)) : status;
}

jk_status input_identifier(const char *what, const char *text, char **clean)
{
    return identifier(what, text, strnlen(text, MAX_NAME_BYTES + 1), clean);
}

jk_status input_identifiers(const char *what, const char *list, struct strings *names)
{
    list = skip_byte_order_mark(list);
    if (!list[strspn(list, " \t\r\n")])
        return JK_OK;

    for (size_t added = 0;; added++, list++) {
        if (added == MAX_PARAMS)
            return fail(JK_ERROR_LIMIT, "there are more than %d %ss", MAX_PARAMS, what);
        char *name;
        size_t length = strcspn(list, ",");
        jk_status status = identifier(what, list, length, &name);
        if (status == JK_OK)
            status = judge(what, &name, strings_contain(names, name) ? "is used twice" : NULL);
        if (status != JK_OK)
            return status;
        if (!strings_take(names, name))
            return fail_memory();
        list += length;
        if (!*list)
            return JK_OK;
    }
}

static bool has_control_character(const char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            return true;
    return false;
}

jk_status input_line(const char *what, const char *text, char **clean)
{
    jk_status status = trim_string(what, text, clean);
    if (status != JK_OK)
        return status;
    return judge(what, clean, has_control_character(*clean) ? "is not one line of text" : NULL);
}

jk_status input_header_name(const char *text, char **clean)
{
    jk_status status = trim_string("header name", text, clean);
    if (status != JK_OK)
        return status;

    char *name = *clean;
    size_t last = strlen(name) - 1;
    if (last > 1 && ((*name == '<' && name[last] == '>') || (*name == '"' && name[last] == '"'))) {
        memmove(name, name + 1, last - 1);
        name[last - 1] = '\0';
    }
    bool breaks_out = has_control_character(name) || strpbrk(name, "\"\\");
    return judge("header name", clean,
                 breaks_out ? "holds a quote, a backslash or a line break" : NULL);
}

static bool is_word(struct token token)
{
    return token.kind == TOKEN_NAME || token.kind == TOKEN_NUMBER;
}

// Writes the tokens of a type with one space between words, after a comma and before a `*`.
static bool respace_type(const char *name, struct text *out)
{
    struct lexer lexer = {name, name};
    struct token token, previous = {.start = ""};
    int depth = 0;
    while ((token = lexer_next(&lexer)).kind != TOKEN_END && depth >= 0) {
        bool allowed = is_word(token) || token_is(token, ":") || token_is(token, "*") ||
                       token_is(token, "<") || (depth && strchr(">,-", *token.start));
        if (!allowed)
            return false;
        depth += token_is(token, "<") - token_is(token, ">");
        if (token_is(previous, ",") || (is_word(previous) && is_word(token)) ||
            (token_is(token, "*") && !token_is(previous, "*")))
            text_add(out, " ");
        text_add_bytes(out, token.start, token.length);
        previous = token;
    }
    return depth == 0 && *previous.start;
}

jk_status input_type_name(const char *text, char **clean)
{
    jk_status status = trim_string("type", text, clean);
    if (status != JK_OK)
        return status;

    struct text respaced = {};
    status =
        judge("type", clean, respace_type(*clean, &respaced) ? NULL : "is not the name of a type");
    if (status == JK_OK) {
        free(*clean);
        status = text_finish(&respaced, clean);
    }
    text_free(&respaced);
    return status;
}

static bool is_member_path(const char *path)
{
    struct lexer lexer = {path, path};
    struct token token = lexer_next(&lexer);
    for (; token.kind == TOKEN_NAME; token = lexer_next(&lexer)) {
        while (token_is(token = lexer_next(&lexer), "["))
            if (lexer_next(&lexer).kind != TOKEN_NUMBER || !token_is(lexer_next(&lexer), "]"))
                return false;
        if (!token_is(token, "."))
            return token.kind == TOKEN_END && !strchr(path, '/');
    }
    return false;
}

jk_status input_member_path(const char *text, char **clean)
{
    jk_status status = input_line("member", text, clean);
    if (status != JK_OK)
        return status;
    return judge("member", clean, is_member_path(*clean) ? NULL : "is not the name of a member");
}

static jk_status fail_at(const char *name, const char *text, const char *at, const char *problem)
{
    int line = 1;
    const char *line_start = text;
    for (const char *c = text; c < at; c++) {
        if (*c == '\n') {
            line++;
            line_start = c + 1;
        }
    }
    int column = (int)(at - line_start) + 1;
    return fail(JK_ERROR_COMPILE, "%s:%d:%d: error: %s\n  %.*s\n  %*s", name, line, column, problem,
                (int)strcspn(line_start, "\n"), line_start, column, "^");
}

jk_status input_check_closed(const char *name, const char *text)
{
    struct lexer lexer = {text, text};
    const char *outermost = NULL, *stray = NULL;
    bool has_directives = false; // They can hide braces, or supply them.
    size_t depth = 0;
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_OPEN_COMMENT)
            return fail_at(name, text, token.start, "this comment is never closed");
        has_directives |= token_is(token, "#");
        if (token_is(token, "{") && depth++ == 0)
            outermost = token.start;
        else if (token_is(token, "}") && depth)
            depth--;
        else if (token_is(token, "}") && !stray)
            stray = token.start;
    }
    if (stray && !has_directives)
        return fail_at(name, text, stray, "this brace closes nothing");
    if (depth && !has_directives)
        return fail_at(name, text, outermost, "this brace is never closed");
    return JK_OK;
}

static bool is_one_of(struct token token, const char *characters)
{
    return token.kind == TOKEN_PUNCTUATION && strchr(characters, *token.start);
}

// Unlike what comes before the bracket of a structured binding, or of most lambdas.
static bool ends_value(struct token token)
{
    return is_one_of(token, ")]") || (token.kind == TOKEN_NAME && !token_is_among(token, keywords));
}

static bool may_open_template(struct token previous, struct token token)
{
    return previous.kind == TOKEN_NAME && token_is(token, "<") && token.start[1] != '<' &&
           token.start[1] != '=';
}

// Reads on from a comma in square brackets, to see whether it parts a template's arguments or a
// lambda's captures.
static bool is_separator(struct lexer lexer, bool in_template)
{
    for (int depth = 0; depth >= 0;) {
        struct token token = lexer_next(&lexer);
        if (token.kind == TOKEN_END || (in_template && !depth && token_is(token, ">")))
            return true;
        depth += is_one_of(token, "([{") - is_one_of(token, ")]}");
    }
    struct token next = lexer_next(&lexer);
    return is_one_of(next, "({") || token_is(next, "__device__") || token_is(next, "__host__");
}

// Passes over what need not be code: conditional text, and directives other than #define.
static struct token next_code_token(struct lexer *lexer)
{
    bool in_directive = false;
    for (int conditionals = 0;;) {
        struct token token = lexer_next(lexer);
        if (token.starts_line && token_is(token, "#")) {
            token = lexer_next(lexer);
            conditionals += string_starts_with(token.start, "if") - token_is(token, "endif");
            in_directive = !token_is(token, "define");
        } else if (token.starts_line) {
            in_directive = false;
        }
        if (token.kind == TOKEN_END || (!in_directive && !conditionals))
            return token;
    }
}

jk_status input_check_subscripts(const char *name, const char *text)
{
    // Each has a bit for each open bracket of any kind, the innermost lowest.
    uint64_t subscripts = 0, templates = 0;
    struct lexer lexer = {text, text};
    for (struct token token, previous = {.start = ""};
         (token = next_code_token(&lexer)).kind != TOKEN_END; previous = token) {
        if (is_one_of(token, "([{")) {
            subscripts = subscripts << 1 | (token_is(token, "[") && ends_value(previous));
            templates <<= 1;
        } else if (is_one_of(token, ")]}")) {
            subscripts >>= 1;
            templates >>= 1;
        } else if (may_open_template(previous, token)) {
            templates |= 1;
        } else if (token_is(token, ",") && (subscripts & 1)) {
            if (!is_separator(lexer, templates & 1))
                return fail_at(name, text, token.start,
                               "x[r, c] would mean x[c]; write x(r, c) for an array view, or "
                               "x[r][c] for a C array");
            subscripts ^= 1;
        }
    }
    return JK_OK;
}

jk_status input_check_code(const char *name, const char *text)
{
    jk_status status = input_check_closed(name, text);
    return status == JK_OK ? input_check_subscripts(name, text) : status;
}
