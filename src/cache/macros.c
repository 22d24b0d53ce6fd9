#include "cache/macros.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "source/lexer.h"

enum {
    MAX_STEPS = 100000,
    MAX_NESTING = 32, // Of replacements within one expansion, each of which takes stack.
    MAX_MENTION_DEPTH = 128,
    MAX_ARGUMENTS = 16,
    MAX_CHOICES = 64,
    MAX_EXPANSION_BYTES = 4096,
};

// Definitions are numbered from 1, and 0 stands for "not defined".
struct definition {
    const char *rest; // What follows the name: a body, or parameters and a body.
    size_t previous;  // The definition of the same name before this one.
    size_t judged_at; // How many definitions there were when `probes` was worked out.
    bool probes;      // The name can expand to __has_include.
};

// One combination of definitions: that in force for each name met so far, in the order met.
struct expansion {
    struct macros *macros;
    struct {
        size_t latest, chosen;
    } choices[MAX_CHOICES];
    size_t choice_count;
    int nesting;
};

// A macro that is being replaced, and so is not replaced again until only `after_bytes` are left.
struct active {
    size_t definition, after_bytes;
    const struct active *outer;
};

struct span {
    const char *start, *end;
};

struct arguments {
    struct span items[MAX_ARGUMENTS];
    size_t count; // Can be above MAX_ARGUMENTS.
    const char *after;
};

static jk_status too_intricate(void)
{
    return fail(JK_ERROR_LIMIT, "its macros are too intricate to follow");
}

static size_t latest_of(const struct macros *macros, struct token name)
{
    if (name.kind != TOKEN_NAME)
        return 0;
    return table_get(&macros->latest, hash_bytes(name.start, name.length));
}

static struct definition *definition_at(const struct macros *macros, size_t number)
{
    return &macros->definitions.items[number - 1];
}

jk_status macros_define(struct macros *macros, const char *line)
{
    struct lexer lexer = {line, line};
    struct token name = lexer_next(&lexer);
    struct definition definition = {.rest = lexer.at, .previous = latest_of(macros, name)};
    if (!array_push(&macros->definitions, definition) ||
        !table_set(&macros->latest, hash_bytes(name.start, name.length), macros->definitions.count))
        return fail_memory();
    return JK_OK;
}

void macros_free(struct macros *macros)
{
    free(macros->definitions.items);
    table_free(&macros->latest);
}

static jk_status choose(struct expansion *expansion, struct token name, size_t *chosen)
{
    size_t latest = *chosen = latest_of(expansion->macros, name), at = 0;
    if (!latest)
        return JK_OK;
    while (at < expansion->choice_count && expansion->choices[at].latest != latest)
        at++;
    if (at == MAX_CHOICES)
        return too_intricate();
    if (at == expansion->choice_count) {
        expansion->choices[at].latest = expansion->choices[at].chosen = latest;
        expansion->choice_count++;
    }
    *chosen = expansion->choices[at].chosen;
    return JK_OK;
}

// Counts like an odometer. False once every combination has been tried.
static bool next_combination(struct expansion *expansion)
{
    for (; expansion->choice_count; expansion->choice_count--) {
        size_t *chosen = &expansion->choices[expansion->choice_count - 1].chosen;
        if (*chosen) {
            *chosen = definition_at(expansion->macros, *chosen)->previous;
            return true;
        }
    }
    return false;
}

// Splits "(a, b)" at its outer commas. False if `text` does not start with such a list.
static bool split_arguments(const char *text, struct arguments *arguments)
{
    struct lexer lexer = {text, text};
    if (!token_is(lexer_next(&lexer), "("))
        return false;
    arguments->count = 0;
    struct span item = {};
    int depth = 0;
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (depth || (*token.start != ',' && *token.start != ')')) {
            depth += (*token.start == '(') - (*token.start == ')');
            item = (struct span){item.start ? item.start : token.start, lexer.at};
            continue;
        }
        if (arguments->count++ < MAX_ARGUMENTS)
            arguments->items[arguments->count - 1] = item.start ? item : (struct span){text, text};
        item = (struct span){};
        arguments->after = lexer.at;
        if (*token.start == ')')
            return true;
    }
    return false;
}

static size_t length_of(struct span span)
{
    return (size_t)(span.end - span.start);
}

static jk_status expand(struct expansion *expansion, const char *text, const struct active *active,
                        struct text *output);

static jk_status expand_span(struct expansion *expansion, struct span span, struct text *output)
{
    char *text = strndup(span.start, length_of(span));
    jk_status status = text ? expand(expansion, text, NULL, output) : fail_memory();
    free(text);
    return status;
}

static const struct span *argument_for(struct token name, const struct arguments *parameters,
                                       const struct arguments *arguments)
{
    for (size_t i = 0; i < parameters->count && i < arguments->count; i++)
        if (length_of(parameters->items[i]) == name.length &&
            memcmp(parameters->items[i].start, name.start, name.length) == 0)
            return &arguments->items[i];
    return NULL;
}

// Writes a macro's body with its arguments put in, and # and ## carried out.
static jk_status substitute(struct expansion *expansion, const struct arguments *parameters,
                            const struct arguments *arguments, struct text *output)
{
    const char *body = parameters->after + (*parameters->after == ' ');
    if (parameters->count > MAX_ARGUMENTS || strstr(body, "__VA_"))
        return too_intricate();

    jk_status status = JK_OK;
    struct lexer lexer = {body, body};
    int hashes = 0; // Just before the token.
    for (struct token token; !status && (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        bool spaced = token.start > body && token.start[-1] == ' ';
        bool pastes_next = string_starts_with(lexer.at + (*lexer.at == ' '), "##");
        if (spaced && !hashes && !string_starts_with(token.start, "##"))
            text_add(output, " ");
        const struct span *argument = argument_for(token, parameters, arguments);
        if (!argument)
            text_add_bytes(output, token.start, *token.start == '#' ? 0 : token.length);
        else if (hashes == 1)
            text_format(output, "\"%.*s\"", (int)length_of(*argument), argument->start);
        else if (hashes || pastes_next)
            text_add_bytes(output, argument->start, length_of(*argument));
        else
            status = expand_span(expansion, *argument, output);
        hashes = *token.start == '#' ? hashes + 1 : 0;
        if (!status && output->length > MAX_EXPANSION_BYTES)
            status = too_intricate();
    }
    return status;
}

// Replaces one use of a macro, and then expands the result along with what followed the use.
static jk_status replace(struct expansion *expansion, size_t definition,
                         const struct arguments *arguments, const struct active *active,
                         struct text *output)
{
    if (expansion->nesting == MAX_NESTING || ++expansion->macros->steps > MAX_STEPS)
        return too_intricate();
    struct arguments parameters = {.after = definition_at(expansion->macros, definition)->rest};
    if (*parameters.after == '(')
        split_arguments(parameters.after, &parameters);

    expansion->nesting++;
    struct text text = {};
    jk_status status = substitute(expansion, &parameters, arguments, &text);
    text_add(&text, arguments->after);
    struct active inner = {definition, strlen(arguments->after), active};
    if (status == JK_OK)
        status = text.failed ? fail_memory() : expand(expansion, text.data, &inner, output);
    text_free(&text);
    expansion->nesting--;
    return status;
}

static jk_status expand(struct expansion *expansion, const char *text, const struct active *active,
                        struct text *output)
{
    const char *end = text + strlen(text);
    if (end - text > MAX_EXPANSION_BYTES)
        return too_intricate();
    struct lexer lexer = {text, text};
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        while (active && (size_t)(end - token.start) <= active->after_bytes)
            active = active->outer;
        size_t definition;
        jk_status status = choose(expansion, token, &definition);
        if (status != JK_OK)
            return status;
        for (const struct active *outer = active; outer; outer = outer->outer)
            definition = outer->definition == definition ? 0 : definition;

        struct arguments arguments = {.after = lexer.at};
        if (definition && (*definition_at(expansion->macros, definition)->rest != '(' ||
                           split_arguments(lexer.at, &arguments))) {
            text_add_bytes(output, text, (size_t)(token.start - text));
            return replace(expansion, definition, &arguments, active, output);
        }
    }
    text_add(output, text);
    return JK_OK;
}

// Whether the text holds a name like __CUDA_ARCH__, whose value only the compiler knows.
static bool has_predefined_macro(const char *text)
{
    size_t length;
    for (const char *at = text; (at = strstr(at, "__")); at += length) {
        length = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
        if (memmem(at + 2, length - 2, "__", 2) || string_starts_with(at, "__cplusplus"))
            return true;
    }
    return false;
}

// Anything but a header's name is a combination that would not have compiled.
static jk_status add_header(const char *text, struct strings *headers)
{
    text += strspn(text, " ");
    const char *close = *text == '<' || *text == '"' ? strpbrk(text + 1, ">\"") : NULL;
    char *header = close ? strndup(text, (size_t)(close + 1 - text)) : strdup(text);
    if (header && has_predefined_macro(header)) {
        free(header);
        return fail(JK_ERROR_LIMIT, "the name depends on one of the compiler's own macros");
    }
    return strings_take(headers, header) ? JK_OK : fail_memory();
}

static jk_status add_probed_headers(const char *text, struct strings *headers)
{
    jk_status status = JK_OK;
    for (const char *at = text; !status && (at = strstr(at, "__has_include"));) {
        at += strcspn(at, " (");
        at += strspn(at, " ");
        if (*at == '(')
            status = add_header(at + 1, headers);
    }
    return status;
}

// Hands `add` each text that `span` can expand to.
static jk_status expand_every_way(struct macros *macros, struct span span,
                                  jk_status (*add)(const char *, struct strings *),
                                  struct strings *headers)
{
    struct expansion expansion = {.macros = macros};
    jk_status status;
    do {
        struct text text = {};
        status = expand_span(&expansion, span, &text);
        if (status == JK_OK)
            status = text.failed ? fail_memory() : add(text_string(&text), headers);
        text_free(&text);
    } while (status == JK_OK && next_combination(&expansion));
    return status;
}

jk_status macros_find_included(struct macros *macros, const char *operand, struct strings *headers)
{
    struct span whole = {operand, operand + strlen(operand)};
    return expand_every_way(macros, whole, add_header, headers);
}

static bool can_probe(struct macros *macros, struct token name, int nesting)
{
    size_t number = latest_of(macros, name);
    if (!number)
        return token_is(name, "__has_include") || token_is(name, "__has_include_next");
    struct definition *latest = definition_at(macros, number);
    if (latest->judged_at == macros->definitions.count)
        return latest->probes;

    latest->judged_at = macros->definitions.count;
    // The first is defined by code that copes with old compilers. Too deep a nest is suspect too.
    latest->probes =
        string_starts_with(name.start, "__has_include") || nesting == MAX_MENTION_DEPTH;
    for (; number && !latest->probes; number = definition_at(macros, number)->previous) {
        const char *rest = definition_at(macros, number)->rest;
        struct lexer lexer = {rest, rest};
        for (struct token token; !latest->probes && (token = lexer_next(&lexer)).kind != TOKEN_END;)
            latest->probes = can_probe(macros, token, nesting + 1);
    }
    return latest->probes;
}

// Only the calls that matter are expanded: a whole condition can have too many combinations.
jk_status macros_find_probed(struct macros *macros, const char *condition, struct strings *headers)
{
    jk_status status = JK_OK;
    struct lexer lexer = {condition, condition};
    for (struct token token; !status && (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (!can_probe(macros, token, 0))
            continue;
        if (strnlen(condition, MAX_EXPANSION_BYTES) == MAX_EXPANSION_BYTES)
            return too_intricate();
        struct arguments arguments = {.after = lexer.at};
        split_arguments(lexer.at, &arguments);
        lexer.at = arguments.after;
        status = expand_every_way(macros, (struct span){token.start, lexer.at}, add_probed_headers,
                                  headers);
    }
    return status;
}
