#include "api/routine.h"

#include <stdlib.h>
#include <string.h>

#include "api/arg.h"
#include "api/box.h"
#include "api/module.h"
#include "source/input.h"

// A launch keeps 8 bytes on the stack for each of these, and 24 for each of its MAX_PARAMS
// arguments. That leaves over half of a 64 KiB stack to the driver.
enum { MAX_ENTRY_PARAMS = 2048 };

static const char *noun(const struct routine *routine)
{
    return routine->index_count ? "loop" : "kernel";
}

static jk_status read_texts(struct routine *routine, const char *params, const char *index,
                            const char *body)
{
    jk_status status = index ? input_identifiers("index", index, &routine->names) : JK_OK;
    routine->index_count = routine->names.count;
    if (status == JK_OK && index &&
        (routine->index_count < 1 || routine->index_count > MAX_INDICES))
        status = fail(JK_ERROR_ARGUMENT, "a loop has 1 to %d indices, not %zu", MAX_INDICES,
                      routine->index_count);
    if (status == JK_OK)
        status = input_identifiers("parameter", params ? params : "", &routine->names);
    if (status == JK_OK)
        status = input_source(body, &routine->body);
    if (status == JK_OK && !(routine->name = strdup(noun(routine))))
        status = fail_memory();
    return status;
}

jk_status routine_create(jk_context *context, size_t struct_bytes, const char *params,
                         const char *index, const char *body, struct routine **routine)
{
    struct routine *made = calloc(1, struct_bytes);
    if (!made)
        return fail_memory();
    *made = (struct routine){
        .refs = 1, .context = context_retain(context), .lock = PTHREAD_MUTEX_INITIALIZER};

    jk_status status = read_texts(made, params, index, body);
    if (status != JK_OK) {
        routine_release(made);
        return status;
    }
    made->launch_names = (struct launch_names){
        .routine = made->name,
        .params = made->names.count ? made->names.items + made->index_count : NULL,
        .param_count = routine_param_count(made),
        .is_loop = made->index_count};
    *routine = made;
    return JK_OK;
}

static void variant_destroy(struct variant *variant)
{
    for (struct build *build; (build = variant->builds); build_destroy(build))
        variant->builds = build->next;
    snapshot_release(variant->snapshot);
    sem_destroy(&variant->gate);
    free(variant->facts);
    free(variant);
}

static void destroy_retired(struct variant *retired)
{
    for (struct variant *variant; (variant = retired); variant_destroy(variant))
        retired = variant->next_retired;
}

void routine_release(struct routine *routine)
{
    if (!refs_drop(&routine->refs))
        return;
    for (struct variant *variant; (variant = routine->variants); variant_destroy(variant))
        routine->variants = variant->next;
    destroy_retired(routine->retired);
    module_kernel_free(routine->module_kernel);
    strings_free(&routine->names);
    free(routine->name);
    free(routine->body);
    if (!routine->library)
        context_release(routine->context);
    free(routine);
}

jk_status routine_set_name(struct routine *routine, const char *name)
{
    char *clean;
    jk_status status = input_line("name", name, &clean);
    if (status != JK_OK)
        return status;

    pthread_mutex_lock(&routine->lock);
    if (routine->variants) {
        status = fail(JK_ERROR_ARGUMENT, "the %s has been used; name it first", noun(routine));
        free(clean);
    } else {
        free(routine->name);
        routine->launch_names.routine = routine->name = clean;
    }
    pthread_mutex_unlock(&routine->lock);
    return status;
}

static jk_status measure(struct variant *variant)
{
    const struct routine *routine = variant->routine;
    size_t bytes = routine->index_count ? sizeof(struct range) : 0;
    bytes += routine->index_count > 1 ? routine->index_count * sizeof(struct axis) : 0;
    variant->param_count = routine_leading_params(routine);
    for (size_t i = 0; i < routine_param_count(routine); i++) {
        variant->span_count += variant->types[i]->span_count;
        variant->param_count += type_leaf_count(variant->types[i]) + variant->types[i]->span_count;
        for (size_t j = 0; j < type_leaf_count(variant->types[i]); j++) {
            const struct type *leaf = type_leaf(variant->types[i], j).type;
            bytes = type_place(leaf, bytes) +
                    (leaf->kind == TYPE_SPAN ? offsetof(struct span, label) : leaf->bytes);
        }
    }

    const struct device *device = routine->context->device;
    size_t limit = device ? device->max_param_bytes : MAX_ARGUMENT_BYTES;
    if (bytes > limit)
        return fail(JK_ERROR_LIMIT,
                    "the arguments take %zu bytes, and the device's limit is %zu; put large values "
                    "in a vector",
                    bytes, limit);
    if (variant->param_count > MAX_ENTRY_PARAMS)
        return fail(JK_ERROR_LIMIT, "the arguments have %zu parts in all; the limit is %d",
                    variant->param_count, MAX_ENTRY_PARAMS);
    return JK_OK;
}

static inline struct variant *find_variant(const struct routine *routine, uint64_t generation,
                                           const struct object *objects, size_t count)
{
    for (struct variant *variant = routine->variants; variant; variant = variant->next) {
        size_t same = 0;
        while (same < count && variant->types[same] == objects[same].type)
            same++;
        if (same == count && variant->generation >= generation)
            return variant;
    }
    return NULL;
}

// Unlinks the variants older than `generation`, and returns all that no call can still reach.
static struct variant *retire(struct routine *routine, uint64_t generation)
{
    for (struct variant *_Atomic *link = &routine->variants; *link;) {
        struct variant *variant = *link;
        if (variant->generation < generation) {
            *link = variant->next;
            variant->next_retired = routine->retired;
            routine->retired = variant;
        } else {
            link = &variant->next;
        }
    }

    struct variant *unreachable = routine->calls == 1 ? routine->retired : NULL;
    if (unreachable)
        routine->retired = NULL;
    return unreachable;
}

static jk_status start_variant(struct variant *variant, bool is_bare)
{
    variant->span_params = 2;
    jk_status status = measure(variant);
    if (status == JK_OK)
        status = code_snapshot(variant->routine->context, is_bare, &variant->snapshot);
    if (status == JK_OK)
        variant->generation = variant->snapshot->generation;
    return status;
}

__attribute__((cold, noinline)) static jk_status add_variant(struct routine *routine,
                                                             const struct object *objects,
                                                             size_t count, struct variant **variant)
{
    struct variant *made = calloc(1, sizeof *made + count * sizeof *made->types);
    if (!made)
        return fail_memory();
    made->routine = routine;
    sem_init(&made->gate, 0, 1);
    bool is_bare = routine->library;
    made->is_flat = true;
    for (size_t i = 0; i < count; i++) {
        made->types[i] = objects[i].type;
        made->is_flat &= objects[i].type->kind == TYPE_SPAN ||
                         type_is_scalar(objects[i].type, JK_KIND_BOOL, JK_KIND_COMPLEX_DOUBLE);
        is_bare &= !(objects[i].type->needs & NEEDS_USER_CODE);
    }

    jk_status status =
        routine->module_kernel ? module_kernel_fit(made) : start_variant(made, is_bare);
    if (status != JK_OK) {
        variant_destroy(made);
        return status;
    }

    pthread_mutex_lock(&routine->lock);
    struct variant *unreachable = retire(routine, routine->context->code.generation);
    *variant = find_variant(routine, made->generation, objects, count);
    if (*variant) {
        made->next_retired = unreachable;
        unreachable = made;
    } else {
        made->next = routine->variants;
        routine->variants = *variant = made;
        if (made->is_flat)
            routine->has_flat_variant = true;
    }
    pthread_mutex_unlock(&routine->lock);
    destroy_retired(unreachable);
    return JK_OK;
}

static jk_status fail_count(const struct routine *routine, size_t count)
{
    size_t wanted = routine_param_count(routine);
    struct text names = {0};
    for (size_t i = 0; i < wanted; i++)
        text_format(&names, "%s%s%s", i ? ", " : " (",
                    routine->names.items[routine->index_count + i], i + 1 == wanted ? ")" : "");
    error_set("the %s takes %zu argument%s%s but got %zu", noun(routine), wanted,
              wanted == 1 ? "" : "s", text_string(&names), count);
    text_free(&names);
    return JK_ERROR_ARGUMENT;
}

jk_status routine_fail_argument(const struct routine *routine, size_t position, jk_status status)
{
    return fail(status, "argument %zu (%s): %s", position + 1,
                routine->names.items[routine->index_count + position], jk_last_error());
}

// Inlined twice, so that other launches pay nothing for each argument of a module's kernel.
__attribute__((always_inline)) static inline jk_status
begin(struct routine *routine, const struct module_kernel *kernel, const jk_arg *args, size_t count,
      struct object *objects, struct variant **variant)
{
    if (count != routine_param_count(routine))
        return fail_count(routine, count);
    if (count && !args)
        return fail(JK_ERROR_ARGUMENT, "`args` is NULL");
    for (size_t i = 0; i < count; i++) {
        jk_status status = kernel && args[i].kind == JK_KIND_VALUE
                               ? module_kernel_open_value(kernel, i, &args[i], &objects[i])
                               : arg_open(routine->context, &args[i], &objects[i]);
        if (status != JK_OK)
            return routine_fail_argument(routine, i, status);
    }

    routine->calls++;
    *variant = find_variant(routine, routine->context->code.generation, objects, count);
    jk_status status = *variant ? JK_OK : add_variant(routine, objects, count, variant);
    if (status != JK_OK)
        routine_end(routine);
    return status;
}

jk_status routine_begin(struct routine *routine, const jk_arg *args, size_t count,
                        struct object *objects, struct variant **variant)
{
    return routine->module_kernel
               ? begin(routine, routine->module_kernel, args, count, objects, variant)
               : begin(routine, NULL, args, count, objects, variant);
}

static jk_status bind_record(const struct object *object, struct device_stream *stream,
                             void ***params)
{
    for (size_t i = 0; i < object->type->leaf_count; i++) {
        struct part leaf = object->type->leaves[i];
        *(*params)++ = object->bytes + leaf.offset;
        if (leaf.type->kind == TYPE_SPAN)
            *(*params)++ = &object_span(object, leaf.offset)->count;
    }
    return object_use(object, stream);
}

jk_status variant_bind(const struct variant *variant, const struct object *objects,
                       struct device_stream *stream, void **params)
{
    const struct routine *routine = variant->routine;
    const struct object *end = objects + routine_param_count(routine);
    params += routine_leading_params(routine);
    jk_status status = JK_OK;
    for (const struct object *object = objects; object < end && status == JK_OK; object++) {
        if (!object->bytes) {
            status =
                routine_fail_argument(routine, (size_t)(object - objects), arg_fail_type_only());
        } else if (object->type->kind == TYPE_VALUE) {
            *params++ = object->bytes;
        } else if (object->type->kind == TYPE_SPAN) {
            params = variant_bind_span(variant, object, params);
            status = storage_use(object->storages[0], stream);
        } else {
            void **cursor = params;
            status = bind_record(object, stream, &cursor);
            params = cursor;
        }
    }
    return status;
}
