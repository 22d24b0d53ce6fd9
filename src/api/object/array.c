// The view of a vector as an N-dimensional array.
#include "api/object/array.h"

#include <inttypes.h>
#include <stdckdint.h>
#include <stdlib.h>

#include "api/context.h"
#include "api/object/record.h"

struct shape {
    size_t rank;
    int64_t numbers[2 * JK_MAX_RANK]; // The extents and then the strides, as in jk::layout.
    int64_t size;
    bool is_dense;
};

static jk_status read_shape(const int64_t *extents, const int64_t *strides, jk_order order,
                            struct shape *shape)
{
    shape->size = 1;
    shape->is_dense = true;
    for (size_t place = 0; place < shape->rank; place++) {
        size_t axis = order == JK_ORDER_FORTRAN ? place : shape->rank - 1 - place;
        if (extents[axis] < 0)
            return fail(JK_ERROR_ARGUMENT, "extent %zu is negative (%" PRId64 ")", axis,
                        extents[axis]);
        int64_t stride = strides && extents[axis] > 1 ? strides[axis] : shape->size;
        shape->is_dense &= stride == shape->size;
        shape->numbers[axis] = extents[axis];
        shape->numbers[shape->rank + axis] = stride;
        if (ckd_mul(&shape->size, shape->size, extents[axis]))
            return fail(JK_ERROR_ARGUMENT, "the product of the extents overflows");
    }
    return JK_OK;
}

static jk_status check_reach(const struct shape *shape, size_t first, int64_t available)
{
    int64_t lowest = (int64_t)first, highest = lowest;
    bool overflows = false;
    for (size_t axis = 0; axis < shape->rank; axis++) {
        int64_t reach;
        overflows |= ckd_mul(&reach, shape->numbers[axis] - 1, shape->numbers[shape->rank + axis]);
        int64_t *end = reach < 0 ? &lowest : &highest;
        overflows |= ckd_add(end, *end, reach);
    }
    if (overflows)
        return fail(JK_ERROR_ARGUMENT, "the strides overflow");
    if (lowest < 0 || highest >= available)
        return fail(JK_ERROR_ARGUMENT,
                    "the array reaches from element %" PRId64 " to %" PRId64
                    " of a vector of %" PRId64,
                    lowest, highest, available);
    return JK_OK;
}

static jk_status create(const jk_vector *source, struct shape *shape, int64_t first, jk_order order,
                        jk_vector **view)
{
    bool is_large = source->count > INT32_MAX || shape->size > INT32_MAX;
    char *name =
        string_format("jk::layout<%zu, %d, %d, %s>", shape->rank, order == JK_ORDER_FORTRAN,
                      shape->is_dense, is_large ? "int64_t" : "int");
    struct type layout = {.name = name,
                          .needs = NEEDS_VIEWS,
                          .bytes = 2 * shape->rank * sizeof(int64_t),
                          .alignment = sizeof(int64_t)};
    struct object members[] = {
        source->object, {.bytes = (char *)shape->numbers}, int64_object(&first)};
    jk_status status =
        name ? type_intern(source->context, &layout, &members[1].type) : fail_memory();
    free(name);

    struct recipe recipe = {"jk::array", .view = VIEW_REINDEXED,
                            .element = source->object.type->element, .fixed_members = 1};
    if (status == JK_OK)
        status = view_create(source->context, recipe, members, COUNT_OF(members),
                             (size_t)shape->size, view);
    return status;
}

uint64_t array_pitch(const struct type *leaf, const void *bytes)
{
    int64_t numbers[4];
    if (leaf->bytes != sizeof numbers || !string_starts_with(leaf->name, "jk::layout<2,"))
        return 0;
    memcpy(numbers, bytes, sizeof numbers);
    return (uint64_t)(numbers[2] > numbers[3] ? numbers[2] : numbers[3]);
}

jk_status jk_view_array(const jk_vector *source, size_t rank, const int64_t *extents,
                        const int64_t *strides, size_t first, jk_order order, jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(source);
    REQUIRE(extents);
    if (rank < 1 || rank > JK_MAX_RANK)
        return finish(
            fail(JK_ERROR_LIMIT, "the rank is %zu; it must be from 1 to %d", rank, JK_MAX_RANK));
    if ((unsigned)order > JK_ORDER_FORTRAN)
        return finish(fail(JK_ERROR_ARGUMENT, "%d is not a jk_order", (int)order));

    struct shape shape = {.rank = rank};
    jk_status status = read_shape(extents, strides, order, &shape);
    if (status == JK_OK && shape.size)
        status = check_reach(&shape, first, source->count);

    // A dense array covers all of its source, which is what lets a[i] be as fast as a vector's.
    jk_vector *part = NULL;
    if (status == JK_OK && shape.is_dense && shape.size && shape.size != source->count)
        status = error_unfinish(jk_vector_slice(source, first, (size_t)shape.size, &part));
    if (status == JK_OK)
        status =
            create(part ? part : source, &shape, shape.is_dense ? 0 : (int64_t)first, order, view);
    jk_vector_destroy(part);
    return finish(status);
}
