#include "api/routine/routine.h"

#include <stdlib.h>
#include <string.h>

#include "api/module/module.h"
#include "api/routine/box.h"
#include "source/input.h"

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
    if (status == JK_OK && !(routine->name = strdup(routine_noun(routine))))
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
    free(variant->choices);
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
        status =
            fail(JK_ERROR_ARGUMENT, "the %s has been used; name it first", routine_noun(routine));
        free(clean);
    } else {
        free(routine->name);
        routine->launch_names.routine = routine->name = clean;
    }
    pthread_mutex_unlock(&routine->lock);
    return status;
}

static jk_status check_bytes(const struct variant *variant)
{
    const struct routine *routine = variant->routine;
    size_t bytes = routine->index_count ? sizeof(struct range) : 0;
    bytes += routine->index_count > 1 ? routine->index_count * sizeof(struct axis) : 0;
    for (size_t i = 0; i < routine_param_count(routine); i++) {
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
    return JK_OK;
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
    jk_status status = check_bytes(variant);
    if (status == JK_OK)
        status = code_snapshot(variant->routine->context, is_bare, &variant->snapshot);
    if (status == JK_OK)
        variant->generation = variant->snapshot->generation;
    return status;
}

jk_status routine_add_variant(struct routine *routine, const struct type *const *types,
                              size_t param_count, struct variant **variant)
{
    size_t count = routine_param_count(routine);
    struct variant *made = calloc(1, sizeof *made + count * sizeof *made->types);
    if (!made)
        return fail_memory();
    made->routine = routine;
    made->param_count = param_count;
    sem_init(&made->gate, 0, 1);
    bool is_bare = routine->library;
    for (size_t i = 0; i < count; i++) {
        made->types[i] = types[i];
        made->span_count += types[i]->span_count;
        is_bare &= !(types[i]->needs & NEEDS_USER_CODE);
    }

    jk_status status =
        routine->module_kernel ? module_kernel_fit(made) : start_variant(made, is_bare);
    if (status != JK_OK) {
        variant_destroy(made);
        return status;
    }

    pthread_mutex_lock(&routine->lock);
    struct variant *unreachable = retire(routine, routine->context->code.generation);
    *variant = variant_seek(routine->variants, made->generation, types, count);
    if (*variant) {
        made->next_retired = unreachable;
        unreachable = made;
    } else {
        made->next = routine->variants;
        routine->variants = *variant = made;
    }
    pthread_mutex_unlock(&routine->lock);
    destroy_retired(unreachable);
    return JK_OK;
}

jk_status routine_fail_argument(const struct routine *routine, size_t position, jk_status status)
{
    return fail(status, "argument %zu (%s): %s", position + 1,
                routine->names.items[routine->index_count + position], jk_last_error());
}
