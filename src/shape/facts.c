// An abstract interpretation that ignores control flow: each register gets one description that
// covers every value assigned to it.
#include "shape/facts.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "shape/ptx.h"
#include "shape/value.h"

enum { MAX_INSTRUCTIONS = 1000, TABLE_SIZE = 4096, MAX_PASSES = 16, MAX_REACH = 8 };

struct name {
    struct slice spelling;
    struct value value;
    bool is_written; // A register, rather than a symbol.
    bool is_label;   // And one that has been passed.
};

struct analysis {
    struct facts *facts;
    const char *entry;
    size_t span_count;
    size_t pointer_params[MAX_PLANNED_SPANS];
    size_t element_bytes[MAX_PLANNED_SPANS];
    size_t value_count;
    size_t value_params[MAX_PITCH_LEAVES];

    ARRAY_OF(struct instruction) code;
    ARRAY_OF(struct slice) guards; // Of the branches.
    struct name names[TABLE_SIZE];
    size_t name_count;
    bool changed;
};

static struct name *name_of(struct analysis *analysis, struct slice spelling)
{
    size_t at = hash_bytes(spelling.start, spelling.length).low % TABLE_SIZE;
    struct name *names = analysis->names;
    while (names[at].spelling.length && !slice_equal(names[at].spelling, spelling))
        at = (at + 1) % TABLE_SIZE;

    if (!names[at].spelling.length && analysis->name_count == TABLE_SIZE - 1) {
        analysis->facts->plain_only = true;
    } else if (!names[at].spelling.length) {
        names[at].spelling = spelling;
        analysis->name_count++;
    }
    return &names[at];
}

static struct value value_of_word(struct analysis *analysis, struct slice word)
{
    if (*word.start == '-' || (*word.start >= '0' && *word.start <= '9')) {
        char *end;
        struct value value = number(0);
        value.offset = strtoull(word.start, &end, 0);
        return end == word.start + word.length ? value : number(TERM_ARGUMENT);
    }
    struct name *name = name_of(analysis, word);
    if (name->is_written)
        return name->value;
    return *word.start == '%' ? number(TERM_TANGLED) : (struct value){.origins = FROM_VARIABLE};
}

// The value of a plain operand, or the address in a bracketed one.
static struct value value_of(struct analysis *analysis, struct slice operand)
{
    struct value value = number(0);
    for (struct slice word; (word = ptx_next_word(&operand)).length;)
        value = sum(value, value_of_word(analysis, word));
    return value;
}

static struct value parameter(struct analysis *analysis, struct slice address)
{
    struct slice name = ptx_next_word(&address);
    size_t prefix = strlen(analysis->entry) + strlen("_param_");
    if (name.length <= prefix || !string_starts_with(name.start, analysis->entry))
        return number(TERM_LOADED); // What a call returned.

    size_t position = strtoul(name.start + prefix, NULL, 10);
    for (size_t span = 0; span < analysis->span_count; span++)
        if (analysis->pointer_params[span] == position)
            return (struct value){.origins = UINT64_C(1) << span};
    for (unsigned leaf = 0; leaf < analysis->value_count; leaf++)
        if (analysis->value_params[leaf] == position)
            return (struct value){.origins = FROM_ELSEWHERE, .multiple = 1, .argument = leaf + 1};
    return number(position ? TERM_ARGUMENT : TERM_TANGLED);
}

static void note_escape(struct analysis *analysis, struct value value)
{
    for (size_t span = 0; span < analysis->span_count; span++)
        analysis->facts->spans[span].pinned |= value.origins >> span & 1;
    analysis->facts->changes_variables |= (value.origins & FROM_VARIABLE) != 0;
}

// The result of an instruction that is not followed in detail.
static struct value untracked(struct analysis *analysis, const struct instruction *instruction,
                              size_t first_input)
{
    struct value result = number(0);
    for (size_t i = first_input; i < instruction->operand_count; i++) {
        struct slice rest = instruction->operands[i];
        for (struct slice word;
             *instruction->operands[i].start != '[' && (word = ptx_next_word(&rest)).length;) {
            struct value input = value_of_word(analysis, word);
            note_escape(analysis, input);
            result.terms |= input.origins ? tangle(input) : 0;
        }
    }
    return result;
}

// Follows the arithmetic that addresses are made of. That in 32 bits is followed for a pitch,
// which is often an int, and for two indices, which arrays combine in one.
static bool arithmetic(struct analysis *analysis, const struct instruction *instruction,
                       struct value *result)
{
    bool is_narrow = ptx_has(instruction, "b32 s32 u32") || ptx_is(instruction, "cvt");
    if (!ptx_has(instruction, "b64 s64 u64 b32 s32 u32") || ptx_has(instruction, "hi cc"))
        return false;
    struct value in[MAX_OPERANDS] = {{}};
    for (size_t i = 0; i < instruction->operand_count; i++) {
        if (*instruction->operands[i].start == '{')
            return false;
        in[i] = value_of(analysis, instruction->operands[i]);
        if (i && is_narrow &&
            (in[i].origins & ~FROM_ELSEWHERE || (in[i].scale && !analysis->facts->has_two_indices)))
            return false;
    }
    bool is_number = !(in[1].origins & ~FROM_ELSEWHERE);
    bool can_shift = is_number && is_constant(in[2]) && in[2].offset < 64;

    if (ptx_is(instruction, "mov cvta cvt")) {
        *result = in[1];
    } else if (ptx_is(instruction, "add")) {
        *result = sum(in[1], in[2]);
    } else if (ptx_is(instruction, "sub") && !(in[2].origins & ~FROM_ELSEWHERE)) {
        *result = sum(in[1], times(in[2], UINT64_MAX));
    } else if (ptx_is(instruction, "neg not") && is_number) {
        *result = times(in[1], UINT64_MAX);
        result->offset -= ptx_is(instruction, "not");
    } else if (ptx_is(instruction, "shl") && can_shift) {
        *result = times(in[1], UINT64_C(1) << in[2].offset);
    } else if (ptx_is(instruction, "shr") && can_shift && analysis->facts->has_two_indices) {
        return shift_back(in[1], in[2].offset, result);
    } else if (ptx_is(instruction, "mul mad") && multiply(in[1], in[2], result)) {
        *result = ptx_is(instruction, "mad") ? sum(*result, in[3]) : *result;
    } else if (ptx_is(instruction, "min max selp") && is_clamp(in[1], in[2])) {
        *result = in[1].scale ? in[1] : in[2];
        analysis->facts->clamps |= !ptx_is(instruction, "selp");
    } else if (ptx_is(instruction, "selp")) {
        *result = either(in[1], in[2]);
    } else {
        return false;
    }
    return true;
}

// Finds or adds a row within reach of `place`, and makes its offset one from that row.
static bool join_row(struct facts *facts, struct row_facts *place)
{
    struct row_facts *row = facts->rows, *end = row + facts->row_count;
    while (row < end &&
           (row->pitches != place->pitches || abs(row->offset - place->offset) > MAX_REACH))
        row++;
    if (row == facts->rows + MAX_ROWS)
        return false;
    if (row == end) {
        *row =
            (struct row_facts){place->pitches, abs(place->offset) > MAX_REACH ? place->offset : 0};
        facts->row_count++;
    }
    place->offset -= row->offset;
    return true;
}

static bool to_elements(uint64_t bytes, size_t element_bytes, int32_t *elements)
{
    *elements = (int32_t)((int64_t)bytes / (int64_t)element_bytes);
    return (uint64_t)*elements * element_bytes == bytes && labs(*elements) <= MAX_ROW_DISTANCE;
}

static enum pattern pattern_of(struct value address, size_t element_bytes, struct access *access,
                               struct facts *facts)
{
    if (address.terms & TERM_LOADED || (!address.scale && !(address.terms & TERM_TANGLED)))
        return PATTERN_LOOKUP;
    struct row_facts place;
    if (address.terms || address.scale != element_bytes || address.rows ||
        address.pitched_rows != (facts->has_two_indices ? element_bytes : 0) ||
        !to_elements(address.multiple, element_bytes, &place.pitches) ||
        !to_elements(address.offset, element_bytes, &place.offset))
        return PATTERN_COMPUTED;

    bool is_far = place.pitches || abs(place.offset) > MAX_REACH;
    if (is_far && !join_row(facts, &place))
        return PATTERN_COMPUTED;
    if (place.pitches || address.pitched_rows)
        facts->pitch_leaves |= UINT32_C(1) << (address.argument - 1);
    access->has_rows |= is_far;
    access->before = (uint8_t)MAX(access->before, -place.offset);
    access->after = (uint8_t)MAX(access->after, place.offset);
    return PATTERN_NEAR;
}

static size_t access_bytes(const struct instruction *instruction)
{
    if (ptx_has(instruction, "v2 v4 v8 b128"))
        return 16;
    if (ptx_has(instruction, "b8 s8 u8"))
        return 1;
    if (ptx_has(instruction, "b16 s16 u16"))
        return 2;
    return ptx_has(instruction, "b32 s32 u32 f32") ? 4 : 8;
}

static void note_access(struct analysis *analysis, const struct instruction *instruction,
                        struct value address)
{
    struct facts *facts = analysis->facts;
    bool writes = !ptx_is(instruction, "ld ldu");
    bool ordinary =
        ptx_is(instruction, "ld ldu st") &&
        !ptx_has(instruction, "volatile relaxed acquire release mmio ca cg cs lu cv wb wt");
    facts->opaque |= (address.origins & FROM_ELSEWHERE) != 0;
    facts->changes_variables |= writes && (address.origins & FROM_VARIABLE);

    for (size_t span = 0; span < analysis->span_count; span++) {
        if (!(address.origins >> span & 1))
            continue;
        struct access *access = &facts->spans[span];
        size_t element_bytes = analysis->element_bytes[span];
        access->written |= writes;
        access->pinned |= !ordinary || access_bytes(instruction) > element_bytes;
        access->pattern =
            pattern_join(access->pattern, pattern_of(address, element_bytes, access, facts));
    }
}

static struct value memory_operation(struct analysis *analysis,
                                     const struct instruction *instruction, struct slice address)
{
    bool has_result = *instruction->operands[0].start != '[';
    untracked(analysis, instruction, has_result);
    if (has_result && ptx_has(instruction, "param"))
        return parameter(analysis, address);

    if (!ptx_is(instruction, "ld ldu st atom red"))
        analysis->facts->plain_only = true;
    else if (!ptx_has(instruction, "param local shared const"))
        note_access(analysis, instruction, value_of(analysis, address));
    return number(ptx_has(instruction, "const") ? TERM_ARGUMENT : TERM_LOADED);
}

static struct value evaluate(struct analysis *analysis, const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++)
        if (*instruction->operands[i].start == '[')
            return memory_operation(analysis, instruction, instruction->operands[i]);

    // JK_PLAIN and JK_LOCATE pass the indices through registers of these names.
    if (slice_is(instruction->operands[0], "jk_loop_row"))
        return (struct value){.origins = FROM_ELSEWHERE, .rows = 1};
    if (slice_is(instruction->operands[0], "jk_loop_index"))
        return (struct value){.origins = FROM_ELSEWHERE, .scale = 1};
    struct value result;
    return arithmetic(analysis, instruction, &result) ? result
                                                      : untracked(analysis, instruction, 1);
}

static void assign(struct analysis *analysis, struct slice targets, struct value value)
{
    for (struct slice word; (word = ptx_next_word(&targets)).length;) {
        struct name *name = name_of(analysis, word);
        struct value joined = either(name->value, value);
        analysis->changed |=
            joined.origins != name->value.origins || joined.terms != name->value.terms;
        name->value = joined;
    }
}

// Notes what control flow shows, and keeps the instructions that compute something.
static jk_status read_code(struct analysis *analysis, struct ptx_reader *reader)
{
    struct facts *facts = analysis->facts;
    for (struct instruction instruction; !facts->plain_only && ptx_next(reader, &instruction);) {
        if (instruction.label.length)
            name_of(analysis, instruction.label)->is_label = true;
        if (*instruction.opcode.start == '.')
            continue;

        facts->plain_only |=
            ++facts->instructions > MAX_INSTRUCTIONS ||
            ptx_is(&instruction,
                   "exit bar barrier membar fence shfl vote match redux activemask brx");
        if (ptx_is(&instruction, "bra")) {
            facts->has_loops |= name_of(analysis, instruction.operands[0])->is_label;
            if (instruction.guard.length && !array_push(&analysis->guards, instruction.guard))
                return fail_memory();
        } else if (ptx_is(&instruction, "call")) {
            facts->opaque = true;
        } else if (instruction.operand_count) {
            struct slice targets = instruction.operands[0];
            for (struct slice word;
                 *instruction.operands[0].start != '[' && (word = ptx_next_word(&targets)).length;)
                name_of(analysis, word)->is_written = true;
            if (!array_push(&analysis->code, instruction))
                return fail_memory();
        }
    }
    return JK_OK;
}

static void interpret(struct analysis *analysis)
{
    analysis->changed = true;
    for (int pass = 0; pass < MAX_PASSES && analysis->changed; pass++) {
        // Only the last pass, in which every register is settled, decides the accesses.
        memset(analysis->facts->spans, 0, sizeof analysis->facts->spans);
        analysis->facts->row_count = analysis->facts->pitch_leaves = 0;
        analysis->changed = false;
        for (size_t i = 0; i < analysis->code.count; i++) {
            const struct instruction *instruction = &analysis->code.items[i];
            struct value result = evaluate(analysis, instruction);
            if (*instruction->operands[0].start != '[')
                assign(analysis, instruction->operands[0], result);
        }
    }
    for (size_t i = 0; i < analysis->guards.count; i++)
        if (value_of(analysis, analysis->guards.items[i]).terms & TERM_LOADED)
            analysis->facts->branches_on_data = true;
    analysis->facts->plain_only |= analysis->changed;
    analysis->facts->changes_variables |= analysis->facts->opaque;
}

static void locate_leaves(struct analysis *analysis, size_t position,
                          const struct type *const *types, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < type_leaf_count(types[i]); j++, position++) {
            const struct type *leaf = type_leaf(types[i], j).type;
            if (leaf->kind == TYPE_SPAN) {
                analysis->element_bytes[analysis->span_count] = leaf->element->bytes;
                analysis->pointer_params[analysis->span_count++] = position++;
            } else if (analysis->value_count < MAX_PITCH_LEAVES) {
                analysis->value_params[analysis->value_count++] = position;
            }
        }
    }
}

jk_status facts_read(const char *ptx, const char *entry, size_t index_count,
                     const struct type *const *types, size_t count, struct facts *facts)
{
    struct ptx_reader reader;
    *facts = (struct facts){.plain_only = !ptx_open(ptx, entry, &reader)};
    struct analysis *analysis = calloc(1, sizeof *analysis);
    if (!analysis)
        return fail_memory();
    analysis->facts = facts;
    analysis->entry = entry;
    facts->has_two_indices = index_count == 2;
    locate_leaves(analysis, MIN(index_count, 2), types, count);

    jk_status status = read_code(analysis, &reader);
    if (status == JK_OK && !facts->plain_only)
        interpret(analysis);
    free(analysis->code.items);
    free(analysis->guards.items);
    free(analysis);
    return status;
}

bool facts_confirm_packed(const char *ptx, const char *entry)
{
    struct ptx_reader reader;
    if (!ptx_open(ptx, entry, &reader))
        return false;
    for (struct instruction instruction; ptx_next(&reader, &instruction);)
        if (slice_is(instruction.opcode, ".local") || slice_is(instruction.label, "jk_stray"))
            return false;
    return true;
}
