// The CPU as a device. All work is done by the time its call returns, so streams order nothing.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/thread.h"
#include "compile/host/processor.h"
#include "device/cpu/block.h"
#include "device/cpu/event.h"

enum { ALIGNMENT_BYTES = 256 }; // As on a GPU.

struct cpu_stream {
    struct device_stream stream;
    atomic_bool open;
    struct cpu_stream *next;
};

struct cpu_device {
    struct device device;
    struct workers workers;
    struct device_stream default_stream;
    _Atomic(struct cpu_stream *) streams;
};

static struct cpu_device *cpu_of(struct device *device)
{
    return (struct cpu_device *)device;
}

static void destroy(struct device *device)
{
    struct cpu_device *cpu = cpu_of(device);
    pool_free(&cpu->workers.pool);
    for (int worker = 0; worker < cpu->workers.pool.size; worker++)
        block_destroy(cpu->workers.each[worker].block);
    free(cpu->workers.each);
    for (struct cpu_stream *stream = cpu->streams, *next; stream; stream = next) {
        next = stream->next;
        free(stream);
    }
    free(cpu);
}

static jk_status allocate(struct device *device, struct device_stream *, size_t bytes,
                          void **address)
{
    // Linux may grant more than it has, and then kill the process for using it.
    if (bytes <= device->info.memory_bytes && posix_memalign(address, ALIGNMENT_BYTES, bytes) == 0)
        return JK_OK;
    return fail(JK_ERROR_MEMORY, "out of memory: cannot allocate %zu bytes of the CPU's %" PRIu64,
                bytes, device->info.memory_bytes);
}

static void release(struct device *, void *address, const struct usage *)
{
    free(address);
}

static jk_status allocate_pinned(struct device *device, size_t bytes, void **address)
{
    return allocate(device, NULL, bytes, address);
}

static void release_pinned(struct device *device, void *address)
{
    release(device, address, NULL);
}

static jk_status check_address(struct device *, const void *address, size_t bytes)
{
    // With MS_ASYNC this does nothing, but it fails if a page is not mapped.
    size_t offset = (uintptr_t)address % (size_t)sysconf(_SC_PAGESIZE);
    if (bytes < PTRDIFF_MAX && msync((char *)address - offset, offset + bytes, MS_ASYNC) == 0)
        return JK_OK;
    return fail(JK_ERROR_ARGUMENT, "the %zu bytes at %p are not memory that the CPU can reach",
                bytes, address);
}

static jk_status zero(struct device *, struct device_stream *, void *address, size_t bytes)
{
    memset(address, 0, bytes);
    return JK_OK;
}

static jk_status copy(struct device *, struct device_stream *, void *to, const void *from,
                      size_t bytes)
{
    memmove(to, from, bytes);
    return JK_OK;
}

static jk_status open_stream(struct device *device, bool wrap, void *handle,
                             struct device_stream **stream)
{
    struct cpu_device *cpu = cpu_of(device);
    struct cpu_stream *opened = cpu->streams;
    while (opened && atomic_exchange(&opened->open, true))
        opened = opened->next;
    if (!opened) {
        if (!(opened = malloc(sizeof *opened)))
            return fail_memory();
        *opened = (struct cpu_stream){.stream = cpu->default_stream, .open = true};
        while (!atomic_compare_exchange_weak(&cpu->streams, &opened->next, opened))
            continue;
    }
    opened->stream.handle = wrap ? handle : opened;
    *stream = &opened->stream;
    return JK_OK;
}

static void close_stream(struct device *, struct device_stream *stream)
{
    ((struct cpu_stream *)stream)->open = false;
}

static jk_status wait_for(struct device *, struct device_stream *)
{
    return JK_OK;
}

static bool is_capturing(struct device *, struct device_stream *)
{
    return false;
}

static jk_status note_use(struct device *, struct device_stream *stream, struct usage *usage)
{
    usage->streams = stream->bit; // Every stream has the same one.
    return JK_OK;
}

static jk_status join(struct device *, struct device_stream *, const struct usage *)
{
    return JK_OK;
}

static jk_status resident_blocks(struct device *device, const struct device_function *function,
                                 int block_size, size_t shared_bytes, int *blocks)
{
    bool fits = block_size <= MAX_BLOCK_SIZE && shared_bytes <= JK_CPU_MAX_SHARED_BYTES &&
                function->static_shared_bytes <= JK_CPU_MAX_SHARED_BYTES - shared_bytes;
    *blocks = fits ? device->info.multiprocessors : 0;
    return JK_OK;
}

static jk_status describe(struct device *, const struct device_function *,
                          jk_attributes *attributes)
{
    attributes->registers = attributes->local_bytes = 0;
    return JK_OK;
}

static jk_status launch_kernel(struct device *device, struct device_stream *,
                               const struct device_function *function,
                               const struct geometry *geometry, void **params)
{
    const struct entry_point *entry = function->handle;
    pthread_rwlock_rdlock(&entry->module->variables);
    jk_status status = run_kernel(&cpu_of(device)->workers, entry, geometry, params);
    pthread_rwlock_unlock(&entry->module->variables);
    return status;
}

static jk_status launch_loop(struct device *device, struct device_stream *,
                             const struct device_function *function, struct range range, int, int,
                             void **params)
{
    struct entry_point *entry = function->handle;
    pthread_rwlock_rdlock(&entry->module->variables);
    jk_status status = run_loop(&cpu_of(device)->workers, entry, range, params);
    pthread_rwlock_unlock(&entry->module->variables);
    return status;
}

static const struct device_ops ops = {
    .destroy = destroy,
    .allocate = allocate,
    .release = release,
    .allocate_pinned = allocate_pinned,
    .release_pinned = release_pinned,
    .check_address = check_address,
    .zero = zero,
    .copy = copy,
    .open_stream = open_stream,
    .close_stream = close_stream,
    .wait = wait_for,
    .is_capturing = is_capturing,
    .publish = note_use,
    .first_use = note_use,
    .join = join,
    .resident_blocks = resident_blocks,
    .describe = describe,
    .launch_kernel = launch_kernel,
    .launch_loop = launch_loop,
};

void cpu_device_describe(jk_device_info *info)
{
    *info = (jk_device_info){
        .architecture = "cpu",
        .memory_bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
        .max_shared_bytes = JK_CPU_MAX_SHARED_BYTES,
        .multiprocessors = processor_count(),
        .max_block_size = MAX_BLOCK_SIZE,
    };
    char *model = host_processor_field("model name");
    snprintf(info->name, sizeof info->name, "%s", model ? model : "CPU");
    free(model);
}

jk_status cpu_device_create(bool debug, struct device **device)
{
    jk_device_info info;
    cpu_device_describe(&info);
    size_t worker_bytes = (size_t)info.multiprocessors * sizeof(struct worker);
    struct worker *each = aligned_alloc(alignof(struct worker), worker_bytes);
    struct cpu_device *cpu = malloc(sizeof *cpu);
    if (!each || !cpu) {
        free(each);
        free(cpu);
        return fail_memory();
    }

    *cpu = (struct cpu_device){
        .device = {.ops = &ops,
                   .modules = &cpu_module_ops,
                   .events = &cpu_event_ops,
                   .info = info,
                   .max_param_bytes = MAX_ARGUMENT_BYTES,
                   .default_stream = &cpu->default_stream,
                   .refs = 1},
        .workers = {.pool.size = info.multiprocessors,
                    .each = memset(each, 0, worker_bytes),
                    .debug = debug},
        .default_stream.bit = 1,
    };
    *device = &cpu->device;
    return JK_OK;
}
