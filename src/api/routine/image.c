#include "api/routine/image.h"

#include <stdlib.h>
#include <string.h>

#include "compile/debug_source.h"

static jk_status load(struct image *image, const struct program *program)
{
    jk_context *context = image->context;
    struct device *device = context->device;
    jk_status status = device->modules->load(device, image->binary, &image->module);
    if (status != JK_ERROR_FILE || !program)
        return status;

    log_write(&context->log, JK_LOG_VERBOSE, "%s: rebuilding: %s", program->name, jk_last_error());
    binary_release(image->binary);
    image->binary = NULL;
    status = cache_rebuild(context->cache, program, &image->binary);
    if (status == JK_OK)
        status = device->modules->load(device, image->binary, &image->module);
    return status == JK_ERROR_FILE ? JK_ERROR_DEVICE : status;
}

// Every program declares every constant, so it takes a second mention in the PTX to show a use.
enum { MENTIONS_OF_A_USE = 2 };

static void count_mentions(const struct constants *constants, const char *ptx, size_t *mentions,
                           size_t count)
{
    static const char separators[] = " \t\n[](){},;+";
    for (size_t length; *(ptx += strspn(ptx, separators)); ptx += length) {
        length = strcspn(ptx, separators);
        size_t position = constant_position(constants, ptx, length);
        if (position < count)
            mentions[position]++;
    }
}

static jk_status find_constants(struct image *image, size_t count)
{
    struct constants *constants = &image->context->constants;
    struct device *device = image->context->device;
    const char *ptx = image->binary->ptx;
    size_t *mentions = calloc(count, sizeof *mentions);
    if (!mentions)
        return fail_memory();

    jk_status status = JK_OK;
    pthread_rwlock_rdlock(&constants->lock);
    count_mentions(constants, ptx, mentions, count);
    for (size_t position = 0; position < count && status == JK_OK; position++) {
        const char *name = constants->list.items[position].name;
        struct device_variable copy = {};
        if (!*ptx || mentions[position] >= MENTIONS_OF_A_USE)
            status = device->modules->find_variable(device, image->module, name, &copy);
        if (status == JK_OK && copy.address &&
            !array_push(&image->constants, (struct constant_copy){position, copy.address}))
            status = fail_memory();
        image->constants_have_spans |=
            copy.address && constants->list.items[position].value.type->span_count;
    }
    pthread_rwlock_unlock(&constants->lock);
    free(mentions);
    return status;
}

jk_status image_create(jk_context *context, const struct program *program, struct binary *binary,
                       size_t constant_count, struct image **image)
{
    struct image *made = malloc(sizeof *made);
    if (!made)
        return fail_memory();
    *made = (struct image){.refs = 1,
                           .context = context,
                           .binary = binary_retain(binary),
                           .lock = PTHREAD_MUTEX_INITIALIZER};

    if (context->debug && program)
        debug_source_refresh(program);
    struct device *device = context->device;
    jk_status status = device ? load(made, program) : JK_OK;
    if (status == JK_OK && device && constant_count)
        status = find_constants(made, constant_count);
    if (status == JK_OK && device && context->debug)
        status = device->modules->find_variable(device, made->module, "jk_fault", &made->fault);
    made->is_simple = !made->constants.count && !context->debug;

    if (status == JK_OK)
        *image = made;
    else
        image_release(made);
    return status;
}

struct image *image_retain(struct image *image)
{
    refs_add(&image->refs);
    return image;
}

void image_release(struct image *image)
{
    if (!image || !refs_drop(&image->refs))
        return;

    char *callers_error = error_take();
    struct device *device = image->context->device;
    if (image->module)
        device->modules->unload(device, image->module, &image->usage);
    binary_release(image->binary);
    free(image->constants.items);
    free(image);
    error_restore(callers_error);
}

jk_status image_ptx(const struct image *image, char **ptx)
{
    if (*image->binary->ptx)
        return (*ptx = strdup(image->binary->ptx)) ? JK_OK : fail_memory();
    if (strcmp(image->context->compiler->target, "cpu") != 0)
        return fail(JK_ERROR_UNAVAILABLE, "a module from a cubin or a fatbin has no PTX to give");
    return fail(JK_ERROR_UNAVAILABLE, "the CPU device has no PTX; a context made for an "
                                      "architecture such as sm_90 does");
}

static const struct constant *constant_at(const struct image *image, size_t i)
{
    return &image->context->constants.list.items[image->constants.items[i].position];
}

// All streams share the copies, so an upload comes after the other streams' launches, and their
// next launches come after it. Under capture it is only recorded, and nothing is ordered.
[[gnu::noinline]] static jk_status upload_constants(struct image *image,
                                                    struct device_stream *stream, bool capturing)
{
    struct device *device = image->context->device;
    uint64_t known = image->was_captured ? 0 : image->constants_version;
    bool ordered = false;
    jk_status status = JK_OK;
    for (size_t i = 0; i < image->constants.count && status == JK_OK; i++) {
        const struct constant *constant = constant_at(image, i);
        if (constant->set_at <= known)
            continue;
        if (!ordered && !capturing)
            status = device->ops->join(device, stream, &image->usage);
        ordered = !capturing;
        if (status == JK_OK)
            status = device->modules->set_variable(
                device, stream, image->module, image->constants.items[i].address,
                constant->value.bytes, constant->value.type->bytes);
    }
    if (status == JK_OK && ordered)
        status = device->ops->publish(device, stream, &image->usage);
    if (status == JK_OK)
        image->constants_version = image->context->constants.version;
    return status;
}

static bool is_stale(const struct image *image)
{
    return image->was_captured || image->constants_version != image->context->constants.version;
}

[[gnu::noinline]] static jk_status refresh_constants(struct image *image,
                                                     struct device_stream *stream)
{
    struct device *device = image->context->device;
    jk_status status = JK_OK;
    for (size_t i = 0; i < image->constants.count && status == JK_OK; i++)
        status = object_use(&constant_at(image, i)->value, stream);

    // The default stream cannot be captured.
    bool capturing = stream->handle && device->ops->is_capturing(device, stream);
    if (capturing)
        image->was_captured = true;
    if (status == JK_OK && is_stale(image)) {
        pthread_mutex_lock(&image->lock);
        status = upload_constants(image, stream, capturing);
        pthread_mutex_unlock(&image->lock);
    }
    return status;
}

jk_status image_enter_slowly(struct image *image, struct device_stream *stream)
{
    jk_context *context = image->context;
    pthread_rwlock_rdlock(&context->constants.lock);
    bool may_need_work = image->constants_have_spans || stream->handle || is_stale(image);
    jk_status status = RARELY(may_need_work) ? refresh_constants(image, stream) : JK_OK;
    if (status == JK_OK)
        status = device_use(context->device, stream, &image->usage);

    if (status != JK_OK)
        pthread_rwlock_unlock(&context->constants.lock);
    else if (context->debug)
        pthread_mutex_lock(&image->lock);
    return status;
}

jk_status image_leave_slowly(struct image *image, struct device_stream *stream, jk_status status,
                             const struct launch_names *names, const struct box *box)
{
    if (image->context->debug) {
        if (status == JK_OK)
            status = debug_check(image, stream, names, box);
        pthread_mutex_unlock(&image->lock);
    }
    pthread_rwlock_unlock(&image->context->constants.lock);
    return status;
}
