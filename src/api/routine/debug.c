// Debug mode's report of an access that was out of range.
#include <inttypes.h>

#include "api/routine/image.h"

// jk::fault in builtin_headers/jitkiln/debug.h.
struct fault {
    uint64_t happened;
    int64_t label, index, size;
    int64_t iteration;
    uint32_t block[3], thread[3];
};

static jk_status add_point(const struct box *box, uint64_t number)
{
    int64_t indices[MAX_INDICES] = {};
    for (size_t i = box->rank; i-- > 0; number /= box->axes[i].extent)
        indices[i] = box->axes[i].begin + (int64_t)(number % box->axes[i].extent);
    for (size_t i = 0; i < box->rank; i++)
        error_set("%s, %s%" PRId64, jk_last_error(), i ? "" : "in iteration (", indices[i]);
    return fail(JK_ERROR_DEVICE, "%s)", jk_last_error());
}

static jk_status report(const struct image *image, const struct fault *fault,
                        const struct launch_names *names, const struct box *box)
{
    const struct constants *constants = &image->context->constants;
    const char *vector = "a vector";
    if (fault->label > 0 && (size_t)fault->label <= names->param_count)
        vector = names->params[fault->label - 1];
    for (size_t i = 0; i < constants->list.count; i++)
        if (fault->label == constant_label(i))
            vector = constants->list.items[i].name;

    error_set("%s: index %" PRId64 " is out of range for %s, whose size is %" PRId64,
              names->routine, fault->index, vector, fault->size);
    if (box)
        return add_point(box, (uint64_t)fault->iteration);
    if (names->is_loop)
        return fail(JK_ERROR_DEVICE, "%s, in iteration %" PRId64, jk_last_error(),
                    fault->iteration);
    return fail(JK_ERROR_DEVICE, "%s, in thread (%u, %u, %u) of block (%u, %u, %u)",
                jk_last_error(), fault->thread[0], fault->thread[1], fault->thread[2],
                fault->block[0], fault->block[1], fault->block[2]);
}

jk_status debug_check(struct image *image, struct device_stream *stream,
                      const struct launch_names *names, const struct box *box)
{
    struct device *device = image->context->device;
    if (device->ops->is_capturing(device, stream))
        return JK_OK;

    struct fault fault = {};
    jk_status status = device->ops->wait(device, stream);
    if (status != JK_OK)
        return fail(status, "%s: %s", names->routine, jk_last_error());
    if (!image->fault.address)
        return JK_OK;

    status = device_copy_and_wait(device, stream, &fault, image->fault.address, sizeof fault);
    if (status != JK_OK || !fault.happened)
        return status;
    status = device->ops->zero(device, stream, image->fault.address, sizeof fault);
    if (status == JK_OK)
        status = device->ops->wait(device, stream);
    return status == JK_OK ? report(image, &fault, names, box) : status;
}
