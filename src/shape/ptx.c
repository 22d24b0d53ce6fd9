#include "shape/ptx.h"

#include <string.h>

#include "base/text.h"

static const char space[] = " \t\r\n";

bool slice_equal(struct slice left, struct slice right)
{
    return left.length == right.length &&
           (!left.length || memcmp(left.start, right.start, left.length) == 0);
}

bool slice_is(struct slice slice, const char *text)
{
    return slice_equal(slice, (struct slice){text, strlen(text)});
}

static const char *skip_comment(const char *at)
{
    if (string_starts_with(at, "//"))
        return at + strcspn(at, "\n");
    const char *close = string_starts_with(at, "/*") ? strstr(at, "*/") : NULL;
    return close ? close + 2 : at;
}

// Inline assembly nests braces, and may put them anywhere on a line.
static const char *find_closing_brace(const char *at)
{
    for (size_t depth = 0; *(at = skip_comment(at)); at++) {
        depth += *at == '{';
        if (*at == '}' && --depth == 0)
            return at;
    }
    return NULL;
}

bool ptx_open(const char *ptx, const char *entry, struct ptx_reader *reader)
{
    static const char keyword[] = ".entry ";
    for (const char *at = ptx; (at = strstr(at, keyword));) {
        at += strlen(keyword);
        if (string_starts_with(at, entry) && at[strlen(entry)] == '(') {
            reader->at = strchr(at, '{');
            reader->end = reader->at ? find_closing_brace(reader->at) : NULL;
            return reader->end;
        }
    }
    return false;
}

static void skip_between_statements(struct ptx_reader *reader)
{
    for (const char *before = NULL; before != reader->at && reader->at < reader->end;) {
        before = reader->at;
        reader->at = skip_comment(reader->at + strspn(reader->at, " \t\r\n{};"));
    }
}

static struct slice take_word(struct ptx_reader *reader)
{
    reader->at += strspn(reader->at, space);
    struct slice word = {reader->at, strcspn(reader->at, " \t\r\n;{[(")};
    reader->at += word.length;
    return word;
}

static void take_operands(struct ptx_reader *reader, struct instruction *instruction)
{
    while (reader->at < reader->end && *(reader->at += strspn(reader->at, ", \t\r\n")) != ';') {
        const char *start = reader->at;
        for (int depth = 0;
             reader->at < reader->end && *reader->at != ';' && (depth || *reader->at != ',');
             reader->at++)
            depth += !!strchr("{[(", *reader->at) - !!strchr("}])", *reader->at);

        // Operands past the last slot are folded into it.
        if (instruction->operand_count < MAX_OPERANDS)
            instruction->operands[instruction->operand_count++].start = start;
        struct slice *operand = &instruction->operands[instruction->operand_count - 1];
        operand->length = (size_t)(reader->at - operand->start);
    }
}

bool ptx_next(struct ptx_reader *reader, struct instruction *instruction)
{
    *instruction = (struct instruction){};
    for (;;) {
        skip_between_statements(reader);
        if (reader->at >= reader->end)
            return false;

        struct slice word = take_word(reader);
        if (!word.length) {
            reader->at++;
        } else if (word.start[word.length - 1] == ':') {
            instruction->label = (struct slice){word.start, word.length - 1};
        } else if (*word.start == '@') {
            instruction->guard = (struct slice){word.start + 1, word.length - 1};
        } else {
            instruction->opcode = word;
            if (*word.start == '.')
                reader->at += strcspn(reader->at, ";\n");
            else
                take_operands(reader, instruction);
            return true;
        }
    }
}

struct slice ptx_next_word(struct slice *operand)
{
    static const char separators[] = " \t\r\n{}[](),|+!";
    const char *at = operand->start, *end = at + operand->length;
    while (at < end && strchr(separators, *at))
        at++;
    const char *start = at;
    while (at < end && !strchr(separators, *at))
        at++;
    *operand = (struct slice){at, (size_t)(end - at)};
    return (struct slice){start, (size_t)(at - start)};
}

static bool is_among(struct slice word, const char *list)
{
    struct slice rest = {list, strlen(list)};
    for (struct slice item; (item = ptx_next_word(&rest)).length;)
        if (slice_equal(word, item))
            return true;
    return false;
}

// The piece of the opcode from `start` up to the next dot or scope.
static struct slice piece_at(const struct instruction *instruction, const char *start)
{
    const char *at = start, *end = instruction->opcode.start + instruction->opcode.length;
    while (at < end && *at != '.' && *at != ':')
        at++;
    return (struct slice){start, (size_t)(at - start)};
}

bool ptx_is(const struct instruction *instruction, const char *names)
{
    return is_among(piece_at(instruction, instruction->opcode.start), names);
}

bool ptx_has(const struct instruction *instruction, const char *modifiers)
{
    const struct slice opcode = instruction->opcode;
    for (const char *at = opcode.start; at < opcode.start + opcode.length; at++)
        if (*at == '.' && is_among(piece_at(instruction, at + 1), modifiers))
            return true;
    return false;
}
