#include "api/tune/candidates.h"

#include <inttypes.h>
#include <stdckdint.h>
#include <stdlib.h>

#include "base/divide.h"
#include "compile/program.h"
#include "source/input.h"

enum { SMALLEST_BLOCK_SIZE = 32, DEFAULT_BLOCK_SIZES = 6 };
enum {
    BLOCK_EFFECTS = JK_TUNE_BLOCK_X | JK_TUNE_BLOCK_Y | JK_TUNE_BLOCK_Z,
    ITEM_EFFECTS = JK_TUNE_ITEMS_X | JK_TUNE_ITEMS_Y | JK_TUNE_ITEMS_Z,
    ALL_EFFECTS = BLOCK_EFFECTS | ITEM_EFFECTS | JK_TUNE_SHARED,
};

static jk_status check_tunable(const jk_tuning *tuning, const jk_tunable *tunable,
                               unsigned earlier_effects)
{
    if (!tunable->values || !tunable->count)
        return fail(JK_ERROR_ARGUMENT, "it has no values");
    if (tunable->effects > ALL_EFFECTS)
        return fail(JK_ERROR_ARGUMENT, "its effects are not JK_TUNE_ flags");
    if (tunable->effects & earlier_effects & BLOCK_EFFECTS)
        return fail(JK_ERROR_ARGUMENT, "another tunable already sets that axis of the block");
    if ((tunable->effects & ITEM_EFFECTS) && !tuning->items.x && tuning->launch.grid.x)
        return fail(JK_ERROR_ARGUMENT, "it divides the tuning's `items`, but the grid is fixed");
    return JK_OK;
}

static jk_status add_tunable(struct candidates *candidates, const jk_tunable *tunable)
{
    if (!tunable->name)
        return fail(JK_ERROR_ARGUMENT, "its name is NULL");
    size_t most = JK_MAX_CANDIDATES / candidate_count(candidates);
    if (tunable->count > most)
        return fail(JK_ERROR_LIMIT, "it brings the candidates past the limit of %d",
                    JK_MAX_CANDIDATES);
    for (size_t i = 0; i < tunable->count && tunable->effects; i++)
        if (tunable->values[i] < 1 || tunable->values[i] > INT32_MAX)
            return fail(JK_ERROR_ARGUMENT, "%" PRId64 " cannot be a size in a launch",
                        tunable->values[i]);

    char *name;
    jk_status status = input_identifier("name", tunable->name, &name);
    if (status != JK_OK)
        return status;
    hash_add_string(&candidates->hash, name);
    hash_add(&candidates->hash, tunable->values, tunable->count * sizeof *tunable->values);
    hash_add_number(&candidates->hash, tunable->effects);
    candidates->form_count *= tunable->count;
    status = input_identifiers("name", name, &candidates->names);
    free(name);
    return status;
}

// Sizes within a factor of two share a choice.
static void hash_magnitudes(struct hash *hash, jk_dim3 size)
{
    const int64_t axes[] = {size.x, size.y, size.z};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        hash_add_number(hash, axes[i] ? (uint64_t)__builtin_clzll((uint64_t)axes[i]) : 64);
}

static struct hash hash_common(const struct routine *routine, const jk_tuning *tuning)
{
    const jk_launch *launch = &tuning->launch;
    struct hash hash = {};
    hash_add_string(&hash, routine->name);
    hash_add_string(&hash, routine->body);
    for (size_t i = 0; i < routine->names.count; i++)
        hash_add_string(&hash, routine->names.items[i]);
    hash_magnitudes(&hash, tuning->items);
    hash_magnitudes(&hash, launch->grid);
    hash_add(&hash, &launch->block, sizeof launch->block);
    hash_add(&hash, &launch->cluster, sizeof launch->cluster);
    hash_add_number(&hash, launch->shared_bytes);
    hash_add_number(&hash, launch->shared_bytes_per_thread);
    hash_add_number(&hash, launch->cooperative != 0);
    return hash;
}

static jk_status check_tuning(const jk_tuning *tuning)
{
    if (tuning->tunable_count && !tuning->tunables)
        return fail(JK_ERROR_ARGUMENT, "`tunables` is NULL, but its count is not 0");
    if (tuning->tunable_count > JK_MAX_TUNABLES)
        return fail(JK_ERROR_LIMIT, "there are %zu tunables; the limit is %d",
                    tuning->tunable_count, JK_MAX_TUNABLES);
    if (tuning->items.x < 0 || tuning->items.y < 0 || tuning->items.z < 0)
        return fail(JK_ERROR_ARGUMENT, "the tuning's `items` is negative");
    return JK_OK;
}

static bool has_block_size(const jk_tuning *tuning)
{
    bool has = tuning->launch.block.x && tuning->launch.block.x != JK_AUTO;
    for (size_t i = 0; i < tuning->tunable_count; i++)
        has |= tuning->tunables[i].effects & JK_TUNE_BLOCK_X;
    return has;
}

jk_status candidates_read(jk_kernel *kernel, const jk_tuning *tuning, struct candidates *candidates)
{
    const struct routine *routine = &kernel->routine;
    *candidates = (struct candidates){
        .kernel = kernel, .tuning = tuning, .form_count = 1, .hash = hash_common(routine, tuning)};
    jk_status status = check_tuning(tuning);
    if (status != JK_OK)
        return status;
    candidates->block_count = has_block_size(tuning) ? 1 : DEFAULT_BLOCK_SIZES;
    for (size_t i = 0; i < routine->names.count; i++)
        if (!strings_add(&candidates->names, routine->names.items[i]))
            return fail_memory();

    unsigned effects = 0;
    for (size_t i = 0; i < tuning->tunable_count; effects |= tuning->tunables[i++].effects) {
        status = check_tunable(tuning, &tuning->tunables[i], effects);
        if (status == JK_OK)
            status = add_tunable(candidates, &tuning->tunables[i]);
        if (status != JK_OK)
            return fail(status, "tunable %zu: %s", i, jk_last_error());
    }
    return JK_OK;
}

void candidates_free(struct candidates *candidates)
{
    strings_free(&candidates->names);
}

static void form_values(const jk_tuning *tuning, size_t form, int64_t *values)
{
    for (size_t i = 0; i < tuning->tunable_count; form /= tuning->tunables[i++].count)
        values[i] = tuning->tunables[i].values[form % tuning->tunables[i].count];
}

// Rounds up. A divisor that is unset is 1, and one that is negative is left for the launch to
// refuse.
static int64_t divide(int64_t count, int64_t divisor)
{
    return divisor > 0 ? divide_up(count, divisor) : count;
}

// Saturates, rather than overflow.
static size_t multiply(size_t bytes, int64_t factor)
{
    return ckd_mul(&bytes, bytes, factor) ? SIZE_MAX : bytes;
}

static void apply(unsigned effects, int64_t value, jk_launch *launch, jk_dim3 *threads)
{
    int64_t *block[] = {&launch->block.x, &launch->block.y, &launch->block.z};
    int64_t *needed[] = {&threads->x, &threads->y, &threads->z};
    for (size_t axis = 0; axis < COUNT_OF(block); axis++) {
        if (effects & JK_TUNE_BLOCK_X << axis)
            *block[axis] = value;
        if (effects & JK_TUNE_ITEMS_X << axis)
            *needed[axis] = divide(*needed[axis], value);
    }
    if (effects & JK_TUNE_SHARED) {
        launch->shared_bytes = multiply(launch->shared_bytes, value);
        launch->shared_bytes_per_thread = multiply(launch->shared_bytes_per_thread, value);
    }
}

// Whole clusters of whole blocks.
static int64_t blocks_for(int64_t threads, int64_t block, int64_t cluster)
{
    int64_t blocks = divide(threads ? threads : 1, block);
    bool rounds = cluster > 0 && cluster <= INT32_MAX && blocks <= INT32_MAX;
    return rounds ? divide(blocks, cluster) * cluster : blocks;
}

void candidate_describe(const struct candidates *candidates, size_t number, jk_choice *choice)
{
    const jk_tuning *tuning = candidates->tuning;
    jk_launch *launch = &choice->launch;
    jk_dim3 threads = tuning->items;
    *launch = tuning->launch;
    if (candidates->block_count > 1)
        launch->block.x = SMALLEST_BLOCK_SIZE << number % candidates->block_count;

    form_values(tuning, number / candidates->block_count, choice->values);
    for (size_t i = 0; i < tuning->tunable_count; i++)
        apply(tuning->tunables[i].effects, choice->values[i], launch, &threads);
    if (threads.x)
        launch->grid = (jk_dim3){blocks_for(threads.x, launch->block.x, launch->cluster.x),
                                 blocks_for(threads.y, launch->block.y, launch->cluster.y),
                                 blocks_for(threads.z, launch->block.z, launch->cluster.z)};
}

// The constants share the body's first line, since any directive would keep it out of a batch.
static void write_body(const struct candidates *candidates, size_t form, bool for_messages,
                       struct text *body)
{
    const struct routine *routine = &candidates->kernel->routine;
    int64_t values[JK_MAX_TUNABLES];
    form_values(candidates->tuning, form, values);
    for (size_t i = 0; i < candidates->tuning->tunable_count; i++)
        text_format(body, "__attribute__((unused)) constexpr %s %s = %" PRId64 "; ",
                    values[i] == (int32_t)values[i] ? "int" : "long long",
                    candidates->names.items[routine->names.count + i], values[i]);
    if (body->length && (for_messages || strchr(routine->body, '#'))) {
        text_add(body, "\n");
        add_line_directive(body, routine->name);
    }
    text_add(body, routine->body);
}

jk_status form_create(const struct candidates *candidates, size_t form, bool for_messages,
                      jk_kernel **kernel)
{
    struct routine *routine = &candidates->kernel->routine;
    if (routine->module_kernel) { // It is its own only form.
        refs_add(&routine->refs);
        *kernel = candidates->kernel;
        return JK_OK;
    }

    struct text params = {}, body = {};
    for (size_t i = 0; i < routine->names.count; i++)
        text_format(&params, "%s%s", i ? ", " : "", routine->names.items[i]);
    write_body(candidates, form, for_messages, &body);

    jk_status status = params.failed || body.failed
                           ? fail_memory()
                           : error_unfinish(jk_kernel_create(routine->context, text_string(&params),
                                                             text_string(&body), kernel));
    if (status == JK_OK)
        status = routine_set_name(&(*kernel)->routine, routine->name);
    text_free(&params);
    text_free(&body);
    return status;
}
