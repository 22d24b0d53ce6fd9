// Where code runs: memory, streams, loading and launching. cuda/ and cpu/ implement it.
// Every operation is thread-safe.
#pragma once

#include "base/log.h"
#include "device/module.h"

// No attribute gives this. It is from "Function Parameters" in CUDA's programming guide.
enum { MAX_ARGUMENT_BYTES = 32764, MAX_ARGUMENT_BYTES_BEFORE_VOLTA = 4096 };

struct device;
struct device_event;
struct device_graph;
struct device_node;

// Streams belong to their device and live as long as it does; a closed one may be opened again.
struct device_stream {
    uint64_t bit; // Its bit in a `struct usage`, or 0 if it has none of its own.
    void *handle; // As the user's CUDA code knows it.
};

// The streams that have used some memory or a module. It lets the device order a stream's first use
// after the resource became ready, and the resource's release after every use.
struct usage {
    _Atomic uint64_t streams;
    struct device_stream *_Atomic home; // Where it was made ready, or NULL if it needs no wait.
};

struct geometry {
    uint32_t grid[3], block[3];
    uint32_t shared_bytes;
    uint8_t cluster[3]; // All 0 if the blocks form none.
    bool cooperative;
};

static inline int geometry_cluster_size(const struct geometry *geometry)
{
    return geometry->cluster[0] * geometry->cluster[1] * geometry->cluster[2];
}

// The first parameter of every loop's entry point: jk::range in device code.
struct range {
    int64_t begin;
    uint64_t count;
};

// In a launch, `params` holds the address of each of the entry point's parameters.
struct device_ops {
    void (*destroy)(struct device *device);

    // `bytes` is above 0. The memory is aligned to 256 bytes, and usable in `stream`'s order.
    jk_status (*allocate)(struct device *device, struct device_stream *stream, size_t bytes,
                          void **address);
    void (*release)(struct device *device, void *address, const struct usage *usage);
    // The same for host memory that device code can reach. Its release waits for every stream.
    jk_status (*allocate_pinned)(struct device *device, size_t bytes, void **address);
    void (*release_pinned)(struct device *device, void *address);
    // Refuses an address of the caller's that device code cannot reach.
    jk_status (*check_address)(struct device *device, const void *address, size_t bytes);
    // These two are queued. Either side of a copy may be host memory.
    jk_status (*zero)(struct device *device, struct device_stream *stream, void *address,
                      size_t bytes);
    jk_status (*copy)(struct device *device, struct device_stream *stream, void *to,
                      const void *from, size_t bytes);

    // Makes a stream, or with `wrap` borrows the caller's `handle`.
    jk_status (*open_stream)(struct device *device, bool wrap, void *handle,
                             struct device_stream **stream);
    void (*close_stream)(struct device *device, struct device_stream *stream);
    // Waits for one stream, or for all if it is NULL.
    jk_status (*wait)(struct device *device, struct device_stream *stream);
    // Whether the caller is capturing the stream's work into a graph.
    bool (*is_capturing)(struct device *device, struct device_stream *stream);

    // Makes `stream` the resource's home and only user: it is ready once the work queued there
    // ends.
    jk_status (*publish)(struct device *device, struct device_stream *stream, struct usage *usage);
    // Orders `stream` after the resource became ready, and notes it as a user. See device_use.
    jk_status (*first_use)(struct device *device, struct device_stream *stream,
                           struct usage *usage);
    // Orders `stream` after the work queued so far by every user.
    jk_status (*join)(struct device *device, struct device_stream *stream,
                      const struct usage *usage);

    // The blocks of this size that the whole device holds at once; 0 if one does not fit.
    jk_status (*resident_blocks)(struct device *device, const struct device_function *function,
                                 int block_size, size_t shared_bytes, int *blocks);
    // The same in clusters of the geometry's size, which it readies the function for. Only where
    // the device has clusters.
    jk_status (*resident_clusters)(struct device *device, const struct device_function *function,
                                   const struct geometry *geometry, int *clusters);
    // Sets the registers and the local memory.
    jk_status (*describe)(struct device *device, const struct device_function *function,
                          jk_attributes *attributes);
    // The geometry is within the device's limits, and not empty.
    jk_status (*launch_kernel)(struct device *device, struct device_stream *stream,
                               const struct device_function *function,
                               const struct geometry *geometry, void **params);
    // The same, with the parameters laid out in one buffer, and no grouping of blocks. NULL on a
    // device that gains nothing by it.
    jk_status (*launch_buffer)(struct device *device, struct device_stream *stream,
                               const struct device_function *function,
                               const struct geometry *geometry, void *buffer, size_t bytes);
    // Runs a range that is not empty, in parts if need be, setting params[0] to each part's range.
    // On a GPU a block has `block_size` threads, and a thread `per_thread` iterations.
    jk_status (*launch_loop)(struct device *device, struct device_stream *stream,
                             const struct device_function *function, struct range range,
                             int block_size, int per_thread, void **params);
};

struct event_ops {
    jk_status (*create)(struct device *device, struct device_event **event);
    void (*destroy)(struct device *device, struct device_event *event);
    jk_status (*record)(struct device *device, struct device_event *event,
                        struct device_stream *stream);
    // Orders `stream` after the event.
    jk_status (*precede)(struct device *device, struct device_event *event,
                         struct device_stream *stream);
    jk_status (*wait)(struct device *device, struct device_event *event);
    jk_status (*query)(struct device *device, struct device_event *event, bool *reached);
    // Both have been recorded and reached.
    jk_status (*elapsed_ms)(struct device *device, struct device_event *start,
                            struct device_event *end, double *elapsed_ms);
};

struct copy {
    void *to;
    const void *from;
    size_t bytes;
};

// A graph is a chain of nodes, replayed as one. Calls on one graph must not overlap.
struct graph_ops {
    jk_status (*create)(struct device *device, struct device_graph **graph);
    void (*destroy)(struct device *device, struct device_graph *graph);
    // With a NULL `*node` it adds one and stores it there. Once the graph is sealed, it changes the
    // parameters of `*node` for later launches. The parameters are copied.
    jk_status (*put_kernel)(struct device *device, struct device_graph *graph,
                            const struct device_function *function, const struct geometry *geometry,
                            void **params, struct device_node **node);
    jk_status (*add_copy)(struct device *device, struct device_graph *graph, struct copy copy);
    jk_status (*seal)(struct device *device, struct device_graph *graph);
    jk_status (*launch)(struct device *device, struct device_graph *graph,
                        struct device_stream *stream);
};

struct device {
    const struct device_ops *ops;
    const struct module_ops *modules;
    const struct event_ops *events;
    const struct graph_ops *graphs; // NULL if it has none.
    jk_device_info info;
    int driver_version; // 0 on the CPU.
    size_t max_param_bytes;
    int threads_per_multiprocessor; // 0 on the CPU.
    bool has_clusters, has_cooperative_launches;
    struct device_stream *default_stream;

    atomic_size_t refs;
    _Atomic uint64_t vector_bytes, peak_vector_bytes;
};

static inline struct device *device_retain(struct device *device)
{
    refs_add(&device->refs);
    return device;
}

static inline void device_release(struct device *device)
{
    if (device && refs_drop(&device->refs))
        device->ops->destroy(device);
}

// Call before queueing work that uses a resource. Past the first time it is one load and a test.
static inline jk_status device_use(struct device *device, struct device_stream *stream,
                                   struct usage *usage)
{
    if (USUALLY(atomic_load_explicit(&usage->streams, memory_order_acquire) & stream->bit))
        return JK_OK;
    return device->ops->first_use(device, stream, usage);
}

// Host memory may be pinned, and so be read or written long after a copy has been queued.
static inline jk_status device_copy_and_wait(struct device *device, struct device_stream *stream,
                                             void *to, const void *from, size_t bytes)
{
    jk_status status = device->ops->copy(device, stream, to, from, bytes);
    return status == JK_OK ? device->ops->wait(device, stream) : status;
}

// An `ordinal` of -1 is the calling thread's CUDA context, or else device 0.
jk_status cuda_device_count(int *count);
jk_status cuda_device_describe(int ordinal, jk_device_info *info, int *driver_version);
jk_status cuda_device_create(int ordinal, struct device **device);

void cpu_device_describe(jk_device_info *info);
jk_status cpu_device_create(bool debug, struct device **device);
