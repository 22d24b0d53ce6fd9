#include "source/unit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "source/emit.h"
#include "source/input.h"
#include "source/lexer.h"

enum { MAX_ENTRY_STEM = 40 };

struct writer {
    struct text out;
    const struct unit *unit;
    const struct plan *plan;
    bool debug;
    size_t span_count;
    struct token bounds; // A kernel's opening `__launch_bounds__(...)`, or empty.
    uint64_t id;         // Makes the unit's names its own.
};

// Counts off an entry point's parameters: values are jk_value0..., spans jk_data0, jk_size0...
struct cursor {
    size_t value, span;
    size_t param;
    bool shaped; // In the plan's entry point, rather than the plain one.
    bool staged; // In the part of a packed one that works on registers.
};

static bool is_packed(const struct writer *writer)
{
    return writer->plan->shape == JK_SHAPE_PACKED;
}

static bool gives_pitch(const struct writer *writer, size_t value)
{
    return value < MAX_PITCH_LEAVES && writer->plan->pitch_leaves >> value & 1;
}

static struct token find_launch_bounds(const struct unit *unit)
{
    struct lexer lexer = {unit->body, unit->body};
    struct token bounds = lexer_next(&lexer), token = bounds;
    if (unit->index_count || !token_is(bounds, "__launch_bounds__"))
        return (struct token){};
    for (int depth = 0; token.kind != TOKEN_END && (depth || !token_is(token, ")"));) {
        token = lexer_next(&lexer);
        depth += token_is(token, "(") - token_is(token, ")");
    }
    bounds.length = (size_t)(lexer.at - bounds.start);
    return bounds;
}

// Launch bounds belong on the entry point. In the body they are blanked, which keeps its columns.
static void write_body_text(struct writer *writer)
{
    char *body = strdup(writer->unit->body);
    writer->out.failed |= !body;
    for (size_t i = 0; body && i < writer->bounds.length; i++) {
        char *at = body + (writer->bounds.start - writer->unit->body) + i;
        *at = *at == '\n' ? '\n' : ' ';
    }
    if (body)
        emit_user_text(&writer->out, writer->unit->name, body, "}");
    free(body);
}

static void write_rows(const struct writer *writer, struct text *out)
{
    const struct plan *plan = writer->plan;
    text_format(out, "far_rows<%s", writer->unit->index_count > 1 ? "true" : "false");
    for (int row = 0; row < MAX_ROWS && plan->rows[row]; row++)
        text_format(out, ", %d", plan->rows[row]);
    text_add(out, ">");
}

// The body is a function of its own, so it sees no generated name and `return` ends one iteration.
static void write_body(struct writer *writer)
{
    const struct unit *unit = writer->unit;
    struct text *out = &writer->out;
    struct text window = {};
    write_rows(writer, &window);
    text_add(&window, "::window");
    out->failed |= window.failed;
    text_format(out, "namespace jk_%016" PRIx64 " {\n", writer->id);
    for (size_t i = 0; i < unit_param_count(unit); i++) {
        text_format(out, "using jk_type%zu = ", i);
        type_spell(unit->types[i], is_packed(writer) ? text_string(&window) : "span", out);
        text_add(out, ";\n");
    }

    text_free(&window);

    text_add(out, "static __device__ __forceinline__ void jk_body(");
    for (size_t i = 0; i < unit->names->count; i++) {
        text_add(out, i ? ", " : "");
        if (i < unit->index_count)
            text_add(out, "::int64_t");
        else
            text_format(out, "jk_%016" PRIx64 "::jk_type%zu", writer->id, i - unit->index_count);
        text_format(out, " %s", unit->names->items[i]);
    }
    text_add(out, ") {\n");
    write_body_text(writer);
    text_add(out, "}\n");
}

static void write_signature(struct writer *writer, const char *entry, bool shaped)
{
    const struct unit *unit = writer->unit;
    struct text *out = &writer->out;
    text_add(out, "extern \"C\" __global__ void ");
    if (writer->bounds.length)
        text_format(out, "%.*s ", (int)writer->bounds.length, writer->bounds.start);
    if (shaped)
        text_format(out, "__launch_bounds__(%d) ", LOOP_BLOCK_SIZE);
    text_format(out, "%s(%s", entry, unit->index_count ? "jk::range jk_range" : "");
    if (unit->index_count > 1)
        text_format(out, ", jk::box<%zu> jk_box", unit->index_count);

    const char *separator = unit->index_count ? ", " : "";
    const char *promise = shaped && writer->plan->no_alias ? "__restrict__ " : "";
    struct cursor at = {};
    for (size_t i = 0; i < unit_param_count(unit); i++) {
        for (size_t j = 0; j < type_leaf_count(unit->types[i]); j++, separator = ", ") {
            const struct type *leaf = type_leaf(unit->types[i], j).type;
            if (leaf->kind == TYPE_VALUE) {
                text_format(out, "%s%s jk_value%zu", separator, leaf->name, at.value++);
            } else {
                text_format(out, "%s%s *%sjk_data%zu, int64_t jk_size%zu", separator,
                            leaf->element->name, promise, at.span, at.span);
                at.span++;
            }
        }
    }
    text_add(out, ")\n{\n");
}

static void write_span(struct writer *writer, struct cursor *at)
{
    size_t span = at->span++;
    size_t data = at->shaped ? writer->plan->spans[span].same_as : span;
    text_format(&writer->out, "jk_data%zu, jk_size%zu", data, span);
    if (at->staged && writer->plan->spans[data].staging != STAGING_NONE)
        text_format(&writer->out, ", jk_pack%zu.slot(jk_step, %s)", data,
                    writer->unit->index_count > 1
                        ? "jk_plane.number<int64_t>(jk_point), jk_plane.number<int>(jk_point)"
                        : "jk_index");
}

// Puts an argument back together from its leaves.
static void write_argument(struct writer *writer, const struct type *type, struct cursor *at)
{
    if (type->kind == TYPE_VALUE) {
        if (at->staged && gives_pitch(writer, at->value))
            text_format(&writer->out, "jk::with_pitch<%d>(jk_value%zu)", writer->plan->pitch,
                        at->value);
        else
            text_format(&writer->out, "jk_value%zu", at->value);
        at->value++;
        return;
    }

    text_add(&writer->out, "{");
    if (type->kind == TYPE_SPAN)
        write_span(writer, at);
    for (size_t i = 0; i < type->member_count; i++) {
        text_add(&writer->out, i ? ", " : "");
        write_argument(writer, type->members[i].type, at);
    }
    if (writer->debug && type->element)
        text_format(&writer->out, ", %zu", at->param + 1);
    text_add(&writer->out, "}");
}

static const char *point_of(const struct writer *writer, struct cursor at)
{
    if (at.staged)
        return "jk_plane.in_run(jk_run, jk_step)";
    if (!at.shaped)
        return "JK_LOCATE(jk_box, jk_index)";
    return is_packed(writer) ? "jk_plane.locate(jk_index)" : "jk_box.locate(jk_index)";
}

static void write_call(struct writer *writer, struct cursor at)
{
    const struct unit *unit = writer->unit;
    struct text *out = &writer->out;
    bool has_box = unit->index_count > 1;
    if (has_box)
        text_format(out, "{ const auto jk_point = %s; ", point_of(writer, at));
    text_format(out, "jk_%016" PRIx64 "::jk_body(%s", writer->id,
                unit->index_count == 1 ? "jk_index" : "");
    for (size_t i = 0; has_box && i < unit->index_count; i++)
        text_format(out, "%sjk_point.jk_indices[%zu]", i ? ", " : "", i);
    for (; at.param < unit_param_count(unit); at.param++) {
        text_add(out, at.param || unit->index_count ? ", " : "");
        write_argument(writer, unit->types[at.param], &at);
    }
    text_add(out, has_box ? "); }" : ");");
}

static void write_plain(struct writer *writer, const char *entry)
{
    bool is_loop = writer->unit->index_count;
    write_signature(writer, entry, false);
    if (writer->unit->index_count > 1)
        text_format(&writer->out, "    JK_PLAIN_BOX(jk_range, jk_box, %zu, jk_index)\n        ",
                    writer->unit->index_count);
    else
        text_add(&writer->out, is_loop ? "    JK_PLAIN(jk_range, jk_index)\n        " : "    ");
    write_call(writer, (struct cursor){});
    text_format(&writer->out, "\n}\nJK_%s_ENTRY(%s)\n", is_loop ? "LOOP" : "KERNEL", entry);
}

static void write_tiled(struct writer *writer, const char *entry)
{
    write_signature(writer, entry, true);
    text_format(&writer->out, "    JK_TILED(jk_range, jk_index, %d, %d,\n        ", LOOP_BLOCK_SIZE,
                writer->plan->per_thread);
    write_call(writer, (struct cursor){.shaped = true});
    text_add(&writer->out, ")\n}\n");
}

// Writes `before`, the name and `after` for each size that a run must lie within.
static void write_bounds(struct writer *writer, const char *before, const char *after)
{
    const struct plan *plan = writer->plan;
    for (size_t span = 0; span < writer->span_count; span++)
        if (plan->spans[plan->spans[span].same_as].staging != STAGING_NONE)
            text_format(&writer->out, "%sjk_size%zu%s", before, span, after);
    if (plan->bound)
        text_format(&writer->out, "%sjk_value%d%s", before, plan->bound - 1, after);
}

// Places the thread's run, and decides whether it can be packed.
static void write_run(struct writer *writer)
{
    struct text *out = &writer->out;
    const struct plan *plan = writer->plan;
    size_t lead = 0;
    while (plan->spans[lead].staging == STAGING_NONE || plan->spans[lead].staging == STAGING_SKEWED)
        lead++;

    bool has_box = writer->unit->index_count > 1;
    text_format(out, "    const jk::run<%d, %d, %d, jk::", LOOP_BLOCK_SIZE, plan->per_thread,
                plan_reach(plan, writer->span_count));
    write_rows(writer, out);
    text_format(out, "> jk_run(jk_range, jk_data%zu);\n", lead);
    if (has_box)
        text_format(out, "    const jk::plane<%d> jk_plane(jk_box, jk_run.jk_first);\n",
                    plan->pitch);
    text_add(out, "    const bool jk_packs = jk_run.is_whole()");
    text_add(out, has_box ? " && jk_plane.holds_run(jk_run)" : "");
    for (size_t value = 0; value < MAX_PITCH_LEAVES; value++)
        if (gives_pitch(writer, value))
            text_format(out, " && jk::has_pitch<%d>(jk_value%zu)", plan->pitch, value);
    write_bounds(writer, " && jk_run.fits(", ")");
    text_add(out, ";\n");
}

static void write_packed(struct writer *writer, const char *entry)
{
    struct text *out = &writer->out;
    const struct span_plan *spans = writer->plan->spans;
    bool has_box = writer->unit->index_count > 1;
    write_signature(writer, entry, true);
    write_run(writer);

    text_add(out, "    if (jk_packs) {\n");
    for (size_t span = 0; span < writer->span_count; span++)
        if (spans[span].staging == STAGING_READ || spans[span].staging == STAGING_SKEWED)
            text_format(out, "        auto jk_pack%zu = jk_run.input<%d, %d, %d>(jk_data%zu);\n",
                        span, spans[span].before, spans[span].after,
                        spans[span].staging == STAGING_SKEWED, span);
        else if (spans[span].staging == STAGING_WRITE)
            text_format(out, "        auto jk_pack%zu = jk_run.output(jk_data%zu);\n", span, span);
    text_add(out, "        JK_PACKED(jk_run, jk_step, jk_index,\n            ");
    if (!has_box)
        write_bounds(writer,
                     writer->plan->clamps ? "jk_run.assume_inside<true>(jk_index, "
                                          : "jk_run.assume_inside<false>(jk_index, ",
                     ");\n            ");
    write_call(writer, (struct cursor){.shaped = true, .staged = true});
    text_add(out, ")\n");
    for (size_t span = 0; span < writer->span_count; span++)
        if (spans[span].staging == STAGING_WRITE)
            text_format(out, "        jk_pack%zu.store();\n", span);

    text_add(out, "    }\n    JK_UNPACKED(jk_run, jk_packs, jk_index)\n        ");
    text_add(out, has_box ? "if (jk_plane.holds(jk_plane.locate(jk_index))) " : "");
    write_call(writer, (struct cursor){.shaped = true});
    text_add(out, "\n}\n");
}

static struct hash identity_of(const struct unit *unit, const struct plan *plan)
{
    struct hash hash = {};
    hash_add_string(&hash, unit->name);
    hash_add_string(&hash, unit->body);
    hash_add_number(&hash, unit->index_count);
    for (size_t i = 0; i < unit->names->count; i++)
        hash_add_string(&hash, unit->names->items[i]);
    for (size_t i = 0; i < unit_param_count(unit); i++)
        type_hash(unit->types[i], &hash);
    if (plan->shape != JK_SHAPE_PLAIN)
        hash_add(&hash, plan, sizeof *plan);
    return hash;
}

// Starts with as much of the user's name as an identifier can hold, since profilers show it.
static char *entry_name(const struct writer *writer, const char *suffix)
{
    const char *name = writer->unit->name;
    size_t length = strspn(name, NAME_CHARACTERS);
    return string_format("jk_%.*s_%016" PRIx64 "%s", (int)MIN(length, MAX_ENTRY_STEM), name,
                         writer->id, suffix);
}

jk_status unit_assemble(const struct unit *unit, const struct plan *plan, bool debug,
                        struct unit_text *out)
{
    static const char *const suffixes[] = {
        [JK_SHAPE_PLAIN] = "", [JK_SHAPE_TILED] = "_tiled", [JK_SHAPE_PACKED] = "_packed"};

    *out = (struct unit_text){.needs = text_needs(unit->body), .identity = identity_of(unit, plan)};
    jk_status status = input_check_subscripts(unit->name, unit->body);
    if (status != JK_OK)
        return status;

    struct writer writer = {.unit = unit,
                            .plan = plan,
                            .debug = debug,
                            .bounds = find_launch_bounds(unit),
                            .id = out->identity.low};
    out->entry = entry_name(&writer, suffixes[plan->shape]);
    out->plain_entry = is_packed(&writer) ? NULL : entry_name(&writer, "");
    if (!out->entry || (!is_packed(&writer) && !out->plain_entry)) {
        unit_text_free(out);
        return fail_memory();
    }

    struct strings seen = {};
    emit_generated(&writer.out);
    for (size_t i = 0; i < unit_param_count(unit); i++) {
        emit_type_support(&writer.out, unit->types[i], &seen);
        out->needs |= unit->types[i]->needs;
        writer.span_count += unit->types[i]->span_count;
    }
    strings_free(&seen);

    out->needs |= unit->index_count > 1 ? NEEDS_BOXES : 0;
    write_body(&writer);
    if (is_packed(&writer)) {
        out->needs |= NEEDS_PACKED;
        write_packed(&writer, out->entry);
    } else {
        write_plain(&writer, out->plain_entry);
    }
    if (plan->shape == JK_SHAPE_TILED)
        write_tiled(&writer, out->entry);

    status = text_finish(&writer.out, &out->text);
    if (status != JK_OK)
        unit_text_free(out);
    return status;
}

void unit_text_free(struct unit_text *text)
{
    free(text->text);
    free(text->entry);
    free(text->plain_entry);
    *text = (struct unit_text){};
}
