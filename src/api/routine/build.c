// From a variant and a plan to something that can be launched.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "api/routine/warm.h"
#include "source/explain.h"
#include "source/input.h"

static struct unit unit_of(const struct variant *variant)
{
    const struct routine *routine = variant->routine;
    return (struct unit){routine->name, routine->body, &routine->names, routine->index_count,
                         variant->types};
}

jk_status order_create(struct variant *variant, const struct plan *plan, struct order *order)
{
    *order = (struct order){.variant = variant, .plan = *plan};
    if (variant->routine->module_kernel)
        return fail(JK_ERROR_UNAVAILABLE, "a module's kernel has no source of its own to assemble");
    struct unit unit = unit_of(variant);
    struct unit_text *text = &order->unit;
    jk_status status = unit_assemble(&unit, plan, variant->routine->context->debug, text);
    if (status != JK_OK)
        return status;
    const struct library_routine *library = variant->routine->library;
    order->program =
        (struct program){.name = unit.name, .own = text->text, .identity = text->identity};
    return snapshot_program(variant->snapshot, text->needs, library ? library->header : NULL,
                            &order->program);
}

void order_free(struct order *order)
{
    image_release(order->image);
    unit_text_free(&order->unit);
    free((char *)order->program.shared);
}

void build_destroy(struct build *build)
{
    if (!build)
        return;
    image_release(build->image);
    free(build->warm_layout);
    free(build->entry);
    free(build);
}

// `image` is NULL for a plan that could not be built.
static jk_status build_create(struct variant *variant, const struct plan *plan, struct image *image,
                              const char *entry, struct build **build)
{
    struct build *made = calloc(1, sizeof *made);
    if (!made)
        return fail_memory();
    made->plan = *plan;
    made->origin = made;
    *build = made;
    if (!image)
        return JK_OK;

    made->image = image_retain(image);
    if (!(made->entry = strdup(entry)))
        return fail_memory();
    struct device *device = image->context->device;
    if (!device)
        return JK_OK;
    jk_status status =
        device->modules->find_function(device, image->module, entry, &made->function);
    return status == JK_OK && plan->shape == JK_SHAPE_PLAIN ? warm_lay_out(variant, made) : status;
}

static void publish(struct variant *variant, struct build *build)
{
    build->next = variant->builds;
    variant->builds = build;
    if (build->plan.shape == JK_SHAPE_PLAIN)
        variant->plain = build;
}

jk_status variant_adopt(struct variant *variant, struct image *image, const char *entry)
{
    struct build *build = NULL;
    jk_status status = build_create(variant, &PLAIN_PLAN, image, entry, &build);
    if (status == JK_OK)
        publish(variant, build);
    else
        build_destroy(build);
    return status;
}

// Programs that were compiled together share a binary, which need be loaded only once. In debug
// mode each keeps a record of faults and a source file of its own.
static jk_status load_image(struct order *order, struct binary *binary)
{
    jk_context *context = order->variant->routine->context;
    if (order->image && order->image->binary == binary && !context->debug)
        return JK_OK;
    image_release(order->image);
    order->image = NULL;
    return image_create(context, &order->program, binary, order->variant->snapshot->constant_count,
                        &order->image);
}

static jk_status install(struct order *order, struct binary *binary)
{
    struct variant *variant = order->variant;
    struct build *build = NULL, *plain = NULL;
    jk_status status = load_image(order, binary);
    if (status == JK_OK)
        status = build_create(variant, &order->plan, order->image, order->unit.entry, &build);
    if (status == JK_OK && !variant->plain && order->plan.shape != JK_SHAPE_PLAIN)
        status = build_create(variant, &PLAIN_PLAN, order->image, order->unit.plain_entry, &plain);
    if (status != JK_OK) {
        build_destroy(build);
        build_destroy(plain);
        return status;
    }

    publish(variant, build);
    if (plain) {
        plain->origin = build;
        publish(variant, plain);
    }
    return JK_OK;
}

static void explain_compile_error(const struct variant *variant)
{
    // An unclosed brace or comment is what the user needs to hear of, not the errors that follow
    // it.
    const struct routine *routine = variant->routine;
    char *diagnostics = error_take();
    if (input_check_closed(routine->name, routine->body) == JK_OK)
        error_restore(diagnostics);
    else
        free(diagnostics);

    struct text types = {};
    for (size_t i = 0; i < routine_param_count(routine); i++) {
        text_format(&types, "%s%s: ", i ? ", " : " with ", routine->launch_names.params[i]);
        explain_type(variant->types[i], &types);
    }
    error_set("cannot compile %s%s\n%s", routine->name, text_string(&types), jk_last_error());
    text_free(&types);
}

// Why a binary in a faster shape must not be used, or NULL.
static const char *objection_to(const struct order *order, const struct binary *binary)
{
    if (order->plan.shape == JK_SHAPE_PACKED &&
        !facts_confirm_packed(binary->ptx, order->unit.entry))
        return "its elements did not stay in registers";
    const struct build *plain = order->variant->plain;
    if (plain && binary_files_may_differ(plain->image->binary, binary))
        return "its headers may have changed since its plain shape was built";
    return NULL;
}

static jk_status give_up_on(struct order *order)
{
    struct variant *variant = order->variant;
    log_write(&variant->routine->context->log, JK_LOG_VERBOSE, "%s: trying a simpler shape: %s",
              variant->routine->name, jk_last_error());
    if (!variant->plain) {
        variant->guess_failed = true;
        return JK_OK;
    }

    struct build *build;
    jk_status status = build_create(variant, &order->plan, NULL, NULL, &build);
    if (status == JK_OK)
        publish(variant, build);
    return status;
}

jk_status order_deliver(struct order *order, jk_status status, struct binary *binary)
{
    const char *objection = status == JK_OK ? objection_to(order, binary) : NULL;
    if (objection)
        status = fail(JK_ERROR_COMPILE, "%s", objection);
    if (status == JK_OK)
        status = install(order, binary);

    bool may_pass = status == JK_ERROR_MEMORY || status == JK_ERROR_DEVICE;
    if (status != JK_OK && order->plan.shape != JK_SHAPE_PLAIN && !may_pass)
        return give_up_on(order);
    if (status == JK_ERROR_COMPILE)
        explain_compile_error(order->variant);
    return status;
}

struct build *variant_find(const struct variant *variant, const struct plan *plan)
{
    struct build *build = variant->builds;
    while (build && memcmp(&build->plan, plan, sizeof *plan) != 0)
        build = build->next;
    return build;
}

void variant_take_gate(struct variant *variant)
{
    while (sem_wait(&variant->gate) != 0 && errno == EINTR)
        continue;
}

static jk_status build_now(struct variant *variant, const struct plan *plan)
{
    struct order order;
    struct binary *binary = NULL;
    jk_status status = order_create(variant, plan, &order);
    if (status == JK_OK) {
        status = cache_obtain(variant->routine->context->cache, &order.program, &binary);
        status = order_deliver(&order, status, binary);
    }
    binary_release(binary);
    order_free(&order);
    return status;
}

jk_status variant_build(struct variant *variant, const struct plan *plan)
{
    // Setbacks on the way to a success must not replace the thread's last error.
    char *callers_error = error_take();
    variant_take_gate(variant);
    jk_status status = variant_find(variant, plan) ? JK_OK : build_now(variant, plan);
    sem_post(&variant->gate);

    if (status == JK_OK)
        error_restore(callers_error);
    else
        free(callers_error);
    return status;
}

jk_status variant_source(struct variant *variant, const struct plan *plan, char **source)
{
    struct order order;
    jk_status status = order_create(variant, plan, &order);
    if (status == JK_OK &&
        !(*source = string_format("%s%s", order.program.shared, order.program.own)))
        status = fail_memory();
    order_free(&order);
    return status;
}
