#include "compile/nvrtc/survey.h"

#include <string.h>
#include <sys/param.h>

#include "base/table.h"
#include "base/text.h"
#include "compile/builtin.h"

enum { MAX_LIGHT_BYTES = 64 << 10 };

static const char *const TEMPLATE_LIBRARIES[] = {"cub/", "thrust/", "cuda/", "cooperative_groups",
                                                 "curand"};

// What jitkiln/overloads.h declares, but for the atomics.
static const char OVERLOADED[] =
    " min max sqrt rsqrt cbrt exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan asin acos atan "
    "sinh cosh tanh asinh acosh atanh erf erfc lgamma tgamma fabs floor ceil round trunc rint "
    "nearbyint pow fmin fmax fmod atan2 hypot copysign fdim remainder fma isnan isinf isfinite "
    "signbit ";

// `name` runs on past its closing quote or bracket. `known` has the weights of headers, plus 1.
static enum weight weigh_include(const struct table *known, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(TEMPLATE_LIBRARIES); i++)
        if (string_starts_with(name, TEMPLATE_LIBRARIES[i]))
            return WEIGHT_HEAVY;
    size_t found = table_get(known, hash_bytes(name, strcspn(name, "\">\n")));
    if (found)
        return (enum weight)(found - 1);
    return string_starts_with(name, "jitkiln/") ? WEIGHT_LIGHT : WEIGHT_UNKNOWN;
}

static enum weight weigh(const struct table *known, const char *text)
{
    enum weight heaviest = strlen(text) > MAX_LIGHT_BYTES ? WEIGHT_UNKNOWN : WEIGHT_LIGHT;
    struct lexer lexer = {text, text};
    for (const char *spelling; (spelling = next_include(&lexer));) {
        bool literal = *spelling == '"' || *spelling == '<';
        enum weight weight = literal ? weigh_include(known, spelling + 1) : WEIGHT_UNKNOWN;
        heaviest = MAX(heaviest, weight);
    }
    return heaviest;
}

// A header that is left out, or included before its turn, is of unknown weight, which is safe.
static struct table weigh_headers(const struct environment *environment)
{
    struct table known = {};
    for (const struct header *header = builtin_std_headers; header->name; header++)
        table_set(&known, hash_string(header->name), WEIGHT_LIGHT + 1);
    for (size_t i = 0; i < environment->headers.count; i++) {
        const struct header *header = &environment->headers.items[i];
        table_set(&known, hash_string(header->name), weigh(&known, header->text) + 1);
    }
    return known;
}

static bool may_call_overloads(const char *text)
{
    // A name can be pasted together, split over two lines, or be in another header.
    if (strstr(text, "##") || strchr(text, '\\'))
        return true;
    struct lexer lexer = {text, text};
    for (const char *spelling; (spelling = next_include(&lexer));)
        if (!string_starts_with(spelling, "<jitkiln/prelude.h>"))
            return true;

    lexer.at = text;
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (string_starts_with(token.start, "atomic") ||
            (token.kind == TOKEN_NAME && token_is_among(token, OVERLOADED)))
            return true;
    }
    return false;
}

const char *next_include(struct lexer *lexer)
{
    for (struct token token; (token = lexer_next(lexer)).kind != TOKEN_END;) {
        struct lexer ahead = *lexer;
        if (token.starts_line && token_is(token, "#") && token_is(lexer_next(&ahead), "include"))
            return lexer_next(&ahead).start;
    }
    return NULL;
}

struct survey survey_program(const struct program *program)
{
    const struct environment *environment = program->environment;
    struct table known = weigh_headers(environment);
    struct survey survey = {
        .shared = weigh(&known, program->shared),
        .own = weigh(&known, program->own),
        .needs_overloads = environment->debug || may_call_overloads(program->shared) ||
                           may_call_overloads(program->own),
    };
    for (size_t i = 0; i < environment->options.count; i++)
        survey.needs_overloads |= may_call_overloads(environment->options.items[i]);
    table_free(&known);
    return survey;
}
