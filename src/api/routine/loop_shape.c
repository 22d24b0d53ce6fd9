// Which build of a loop a launch gets.
#include <stdlib.h>
#include <string.h>

#include "api/object/array.h"
#include "api/routine/choices.h"
#include "api/routine/loop.h"
#include "api/routine/warm.h"

// Each costs a compile, so a loop that is run with more pitches than this is tiled for the rest.
enum { MAX_PITCHED_BUILDS = 4 };

// Where a vector that exists only as a type is taken to be: aligned, and apart from the others.
static struct extent ideal_extent(size_t span, struct range range, const struct type *element)
{
    return (struct extent){(uintptr_t)(span + 1) << 56, range.begin + (int64_t)range.count,
                           element};
}

// Notes what a value leaf, numbered from 1, may be to a stencil. `bytes` is NULL for a type alone.
static void add_value(struct situation *situation, size_t number, const void *bytes,
                      const struct type *type, struct range range)
{
    enum { NEAR = 16 };
    if (!bytes)
        return;
    bool is_integer = type_is_scalar(type, JK_KIND_INT32, JK_KIND_UINT64);
    uint64_t value = is_integer ? 0 : array_pitch(type, bytes);
    memcpy(&value, bytes, is_integer ? type->bytes : 0);
    if (number <= MAX_PITCH_LEAVES && value <= MAX_ROW_DISTANCE)
        situation->pitches[number - 1] = (int32_t)value;
    if (is_integer && number <= UINT8_MAX && !situation->bound &&
        value - ((uint64_t)range.begin + range.count) + NEAR <= 2 * NEAR)
        situation->bound = (uint8_t)number;
}

static void add_span(struct situation *situation, const struct span *span,
                     const struct type *element, struct range range)
{
    size_t number = situation->span_count++;
    situation->spans[number] = span
                                   ? (struct extent){(uintptr_t)span->address, span->count, element}
                                   : ideal_extent(number, range, element);
}

void loop_situation(const jk_for *loop, const struct variant *variant, void *const *params,
                    struct range range, const struct box *box, struct situation *situation)
{
    jk_shape wanted = loop->wanted;
    memset(situation, 0, offsetof(struct situation, spans));
    memset(situation->pitches, 0, sizeof situation->pitches);
    situation->begin = range.begin;
    situation->count = range.count;
    situation->plane = box_plane(box);
    situation->wanted = wanted;
    situation->ceiling = wanted == JK_SHAPE_AUTO ? JK_SHAPE_PACKED : wanted;
    if (!loop->routine.context->has_shapes || variant->span_count > MAX_PLANNED_SPANS)
        situation->ceiling = JK_SHAPE_PLAIN;
    if (variant->span_count > MAX_PLANNED_SPANS)
        return;

    size_t values = 0;
    void *const *param = params + routine_leading_params(&loop->routine);
    for (size_t i = 0; i < routine_param_count(&loop->routine); i++) {
        for (size_t j = 0; j < type_leaf_count(variant->types[i]); j++) {
            const struct type *leaf = type_leaf(variant->types[i], j).type;
            if (leaf->kind == TYPE_SPAN)
                add_span(situation, *param, leaf->element, range);
            else
                add_value(situation, ++values, *param, leaf, range);
            param += 1 + leaf->span_count;
        }
    }
}

// Read when a long launch first needs them, to keep them off the way to a first short one.
static jk_status need_facts(struct variant *variant)
{
    if (variant->facts)
        return JK_OK;
    struct facts *facts = malloc(sizeof *facts), *none = NULL;
    if (!facts)
        return fail_memory();

    const struct build *plain = variant->plain;
    const struct binary *binary = plain->image->binary;
    jk_status status = facts_read(binary->ptx, plain->entry, variant->routine->index_count,
                                  variant->types, routine_param_count(variant->routine), facts);
    // Another shape would be another module, with variables of its own.
    facts->plain_only |=
        facts->changes_variables && variant->routine->context->compiler->ops->has_state(binary);

    struct choices *choices = NULL;
    if (status == JK_OK && plain->warm_layout &&
        !(choices = choices_create(variant, facts->pitch_leaves)))
        status = fail_memory();
    if (status == JK_OK && atomic_compare_exchange_strong(&variant->facts, &none, facts)) {
        variant->choices = choices;
    } else {
        free(choices);
        free(facts);
    }
    return status;
}

static bool may_build(const struct variant *variant, const struct plan *plan)
{
    int pitched = 0;
    for (const struct build *build = variant->builds; plan->pitch && build; build = build->next)
        pitched += build->plan.pitch != 0;
    return pitched < MAX_PITCHED_BUILDS;
}

static struct build *choose(const struct variant *variant, struct situation *situation,
                            struct plan *plan)
{
    jk_shape ceiling = situation->ceiling;
    struct build *build;
    for (;; situation->ceiling = (jk_shape)(plan->shape - 1)) {
        *plan = plan_choose(situation, variant->facts);
        build = variant_find(variant, plan);
        if (build ? build->image != NULL : may_build(variant, plan))
            break;
    }
    situation->ceiling = ceiling;
    return build;
}

jk_status loop_find_build(struct variant *variant, struct situation *situation, struct plan *plan,
                          struct build **build)
{
    bool allows_shapes = situation_allows_shapes(situation);
    *build = variant->plain;
    if (!*build || !allows_shapes) {
        *plan = allows_shapes && !variant->guess_failed ? plan_choose(situation, NULL) : PLAIN_PLAN;
        return JK_OK;
    }

    jk_status status = need_facts(variant);
    if (status == JK_OK)
        *build = choose(variant, situation, plan);
    return status;
}

struct build *loop_find_warm_build(const jk_for *loop, struct variant *variant, char *buffer,
                                   struct range range, const struct box *box)
{
    void *params[variant->param_count] = {};
    for (size_t i = 0; i < variant->param_count; i++)
        params[i] = buffer + variant->plain->warm_layout->params[i].offset;
    struct situation situation;
    struct plan plan;
    struct build *build;
    loop_situation(loop, variant, params, range, box, &situation);
    if (loop_find_build(variant, &situation, &plan, &build) != JK_OK || !build)
        return NULL;
    choices_keep(variant->choices, situation.wanted, buffer, build);
    return build;
}

static void record(struct variant *variant, struct plan plan)
{
    struct order order;
    if (order_create(variant, &plan, &order) == JK_OK)
        cache_record(variant->routine->context->cache, &order.program);
    order_free(&order);
}

void loop_record_shapes(struct variant *variant, const struct situation *situation)
{
    jk_context *context = variant->routine->context;
    if (!cache_is_recording(context->cache))
        return;

    record(variant, PLAIN_PLAN);
    if (context->debug || situation->span_count != variant->span_count)
        return;
    // Without PTX to read, as on the CPU, only the usual guess can be recorded.
    bool has_facts = context->has_shapes && need_facts(variant) == JK_OK;
    struct situation longer = *situation;
    longer.begin = 0;
    longer.count = INT32_MAX - MAX_ROW_DISTANCE;
    longer.plane = (struct plane){};
    for (size_t span = 0; span < longer.span_count; span++) {
        size_t first = 0;
        while (situation->spans[first].address != situation->spans[span].address)
            first++;
        longer.spans[span] =
            ideal_extent(first, (struct range){0, longer.count}, longer.spans[span].element);
    }
    for (longer.ceiling = JK_SHAPE_PACKED; longer.ceiling > JK_SHAPE_PLAIN; longer.ceiling--) {
        record(variant, plan_choose(&longer, NULL));
        if (has_facts)
            record(variant, plan_choose(&longer, variant->facts));
    }
}
