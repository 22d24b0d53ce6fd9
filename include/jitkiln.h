// jitkiln: CUDA kernels and parallel loops, written as strings and compiled at run time.
//
// These hold for every call:
// - A call that can fail returns a jk_status and leaves a message for jk_last_error(). Its output
//   handle is then NULL, and every object stays usable.
// - Any thread may make any call. Only destroying an object must not race with its own use.
// - An object keeps alive what it needs, so objects can be destroyed in any order, with work still
//   queued. A destroy call accepts NULL and never changes the last error.
// - Strings and arrays are borrowed for the length of the call. An empty array may be NULL, and so
//   may an empty list of parameters or captures.
// - A call that returns no status answers 0 or NULL for a NULL handle.
// - Zero means "default" in every struct. Leave `reserved` zeroed.
#ifndef JITKILN_H
#define JITKILN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define JK_VERSION "0.1.0"

#define JK_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct jk_context jk_context;
typedef struct jk_stream jk_stream;
typedef struct jk_vector jk_vector;
typedef struct jk_object jk_object;
typedef struct jk_for jk_for;
typedef struct jk_kernel jk_kernel;

// ---- Errors -------------------------------------------------------------------------------------

typedef enum jk_status {
    JK_OK = 0,
    JK_ERROR_ARGUMENT = 1,    // The call's own input is wrong.
    JK_ERROR_COMPILE = 2,     // The source does not compile; the message holds the diagnostics.
    JK_ERROR_MEMORY = 3,      // Host or device memory ran out.
    JK_ERROR_LIMIT = 4,       // Past a limit of the library or the device, named in the message.
    JK_ERROR_UNAVAILABLE = 5, // No driver, device or compiler, or this device cannot do that.
    JK_ERROR_DEVICE = 6,      // The driver failed, or device code faulted.
    JK_ERROR_FILE = 7,        // A file cannot be read or written, or is damaged.
} jk_status;

// The calling thread's last error, or "". Valid until that thread's next failing call.
JK_API const char *jk_last_error(void);

// The version of the library that is loaded, in the form of JK_VERSION.
JK_API const char *jk_version(void);

// Frees text that a call handed to the caller, or does nothing with NULL.
JK_API void jk_free(void *text);

// ---- Devices ------------------------------------------------------------------------------------

typedef struct jk_device_info {
    char name[256];
    char architecture[16]; // "sm_90", or "cpu".
    uint64_t memory_bytes;
    uint64_t max_shared_bytes; // For one block, static and dynamic together.
    int32_t multiprocessors;   // On the CPU, the threads in use.
    int32_t max_block_size;
    int32_t ordinal; // The N of "cuda:N". 0 on the CPU.
    uint64_t reserved[8];
} jk_device_info;

// Counts the CUDA devices. Without a working driver it stores 0 and fails with the reason.
JK_API jk_status jk_device_count(int *count);

// Says whether a context on `device` could compile and launch, and if not, why. `device` is as in
// jk_options. `info` may be NULL. It makes no CUDA context.
JK_API jk_status jk_device_probe(const char *device, jk_device_info *info);

// ---- Contexts -----------------------------------------------------------------------------------

typedef enum jk_log_level {
    JK_LOG_WARNING = 1, // Compiler warnings, and trouble that the library worked around.
    JK_LOG_VERBOSE = 2, // Assembled source, and each decision of the cache. Verbose mode only.
} jk_log_level;

// Called from any thread, possibly from several at once. It must not call the library.
typedef void (*jk_log_fn)(void *user, jk_log_level level, const char *message);

// A switch left at 0 follows its environment variable.
enum { JK_ON = 1, JK_OFF = -1 };

typedef struct jk_options {
    // "cuda", "cuda:N", "cpu", or "auto" for CUDA where it is usable and else the CPU. "cuda" is
    // the calling thread's CUDA context if it has one, else the primary context of device 0.
    // Default: $JITKILN_DEVICE, or "cuda".
    const char *device;
    // Instead of a device, a target such as "sm_90". The context then only compiles, and never
    // touches the driver.
    const char *architecture;
    // The NVRTC library, or a folder or toolkit that holds it. Default: $JITKILN_NVRTC, or a
    // search.
    const char *nvrtc_path;
    // "" turns the disk cache off. Default: $JITKILN_CACHE_DIR, or $XDG_CACHE_HOME/jitkiln.
    const char *cache_dir;
    uint64_t cache_max_bytes; // Default: 1 GiB.
    // NVRTC options, one to a string. They win over the library's defaults.
    const char *const *compiler_options;
    size_t compiler_option_count;
    // A file that gains every program this context needs, for `jitkiln bake`.
    // Default: $JITKILN_RECORD, or none.
    const char *record_path;
    // Receives warnings and verbose output. Without it only verbose mode prints, to stderr.
    jk_log_fn log;
    void *log_user;
    int32_t debug;   // Bounds checks and synchronous launches. Default: $JITKILN_DEBUG.
    int32_t verbose; // Default: $JITKILN_VERBOSE.
    // Use a cache folder even if other users can write to it. Its entries are executable code.
    // Default: $JITKILN_CACHE_SHARED.
    int32_t cache_shared;
    uint64_t reserved[8];
} jk_options;

typedef struct jk_stats {
    uint64_t compiles; // Runs of the compiler, successful or not. A batch is one.
    uint64_t memory_hits;
    uint64_t disk_hits;
    uint64_t bundle_hits;
    uint64_t compile_ns;        // Time in the compiler, summed over threads.
    uint64_t vector_bytes;      // Device memory that live vectors own.
    uint64_t peak_vector_bytes; // The most that it has been, the algorithms' scratch included.
    uint64_t reserved[9];
} jk_stats;

// `options` may be NULL. The environment is read here and never again.
JK_API jk_status jk_context_create(const jk_options *options, jk_context **context);
JK_API void jk_context_destroy(jk_context *context);

JK_API jk_status jk_context_device(const jk_context *context, jk_device_info *info);
JK_API jk_status jk_context_stats(const jk_context *context, jk_stats *stats);

// Waits for the work queued on all of the context's streams, and reports its errors.
JK_API jk_status jk_wait(jk_context *context);

// The calls below shape every program of the context, those of existing loops and kernels too.
// None compiles anything, so a fault in the text is reported by the next launch.

// Searches `dir` for headers, after the folders added before it.
JK_API jk_status jk_add_include_dir(jk_context *context, const char *dir);

// Makes `#include <name>` read `text`, ahead of any file. The same name again replaces the text.
JK_API jk_status jk_add_header(jk_context *context, const char *name, const char *text);

// Includes the header `name`, or adds a block of code, to every program, in call order.
JK_API jk_status jk_add_include(jk_context *context, const char *name);
JK_API jk_status jk_add_code(jk_context *context, const char *text);

// Takes back the latest jk_add_include or jk_add_code that was given the same string.
JK_API jk_status jk_remove_include(jk_context *context, const char *name);
JK_API jk_status jk_remove_code(jk_context *context, const char *text);

// Makes the programs in a file from `jitkiln bake` available with no compiler and no header files.
// The context keeps its own copy. A damaged bundle is refused whole.
JK_API jk_status jk_add_bundle(jk_context *context, const void *data, size_t bytes);
JK_API jk_status jk_add_bundle_file(jk_context *context, const char *path);

// ---- Vectors ------------------------------------------------------------------------------------

// Allocates `count` elements of `type` on the device, copied from `host`, or zeroed if that is
// NULL. `type` is any type that device code can name: "float", "uint8_t", "half", "bfloat16",
// "complex<double>", "float4", or a struct from the context's code.
JK_API jk_status jk_vector_create(jk_context *context, const char *type, size_t count,
                                  const void *host, jk_vector **vector);

// Treats the caller's device memory as a vector. The memory must outlive the work that uses it.
JK_API jk_status jk_vector_wrap(jk_context *context, const char *type, size_t count, void *address,
                                jk_vector **vector);

// A vector that shares `count` elements of `vector`, from `first` on.
JK_API jk_status jk_vector_slice(const jk_vector *vector, size_t first, size_t count,
                                 jk_vector **slice);

JK_API void jk_vector_destroy(jk_vector *vector);

// Copy `count` elements, from `first` on, after the work on the thread's current stream. The copy
// is complete when they return.
JK_API jk_status jk_vector_read(const jk_vector *vector, size_t first, size_t count, void *host);
JK_API jk_status jk_vector_write(jk_vector *vector, size_t first, size_t count, const void *host);

// These return 0 or NULL for a NULL vector.
JK_API size_t jk_vector_count(const jk_vector *vector);
JK_API size_t jk_vector_element_bytes(const jk_vector *vector);
JK_API const char *jk_vector_type(const jk_vector *vector); // Valid while the vector lives.
JK_API void *jk_vector_address(const jk_vector *vector);

// ---- Arguments ----------------------------------------------------------------------------------

typedef enum jk_kind {
    JK_KIND_BOOL = 1,
    JK_KIND_CHAR,
    JK_KIND_INT8,
    JK_KIND_UINT8,
    JK_KIND_INT16,
    JK_KIND_UINT16,
    JK_KIND_INT32,
    JK_KIND_UINT32,
    JK_KIND_INT64,
    JK_KIND_UINT64,
    JK_KIND_HALF,
    JK_KIND_BFLOAT16,
    JK_KIND_FLOAT,
    JK_KIND_DOUBLE,
    JK_KIND_COMPLEX_FLOAT,
    JK_KIND_COMPLEX_DOUBLE,
    JK_KIND_VALUE = 32, // Of the type that `type` names.
    JK_KIND_VECTOR,
    JK_KIND_OBJECT,
    JK_KIND_OPERATOR,
} jk_kind;

enum { JK_ARG_READ_ONLY = 1, JK_ARG_TYPE_ONLY = 2 };

// One argument of a launch. Make it with JK_ARG or a jk_arg_ function. It owns nothing.
typedef struct jk_arg {
    uint16_t kind;  // A jk_kind.
    uint16_t flags; // JK_ARG_ flags.
    uint32_t bytes; // The size of a JK_KIND_VALUE.
    const char *type;
    union {
        uint64_t words[2];   // A scalar, or a value of up to 16 bytes.
        const void *address; // A larger value.
        const jk_vector *vector;
        const jk_object *object;
    } as;
} jk_arg;

JK_API jk_arg jk_arg_bool(bool value);
JK_API jk_arg jk_arg_char(char value);
JK_API jk_arg jk_arg_int8(int8_t value);
JK_API jk_arg jk_arg_uint8(uint8_t value);
JK_API jk_arg jk_arg_int16(int16_t value);
JK_API jk_arg jk_arg_uint16(uint16_t value);
JK_API jk_arg jk_arg_int32(int32_t value);
JK_API jk_arg jk_arg_uint32(uint32_t value);
JK_API jk_arg jk_arg_int64(int64_t value);
JK_API jk_arg jk_arg_uint64(uint64_t value);
JK_API jk_arg jk_arg_half(double value);     // Rounded to nearest, ties to even.
JK_API jk_arg jk_arg_bfloat16(double value); // Likewise.
JK_API jk_arg jk_arg_float(float value);
JK_API jk_arg jk_arg_double(double value);
JK_API jk_arg jk_arg_complex_float(float real, float imaginary);
JK_API jk_arg jk_arg_complex_double(double real, double imaginary);
JK_API jk_arg jk_arg_vector(const jk_vector *vector);

// A value of any device type, such as a struct. A launch refuses it unless `bytes` is that type's
// size. Up to 16 bytes are copied now; a larger value, like `type`, is read at the launch.
JK_API jk_arg jk_arg_value(const char *type, const void *value, size_t bytes);

// A device address or NULL, with its full type: "const float *".
JK_API jk_arg jk_arg_pointer(const char *type, const void *address);

// The same vector argument, with elements that the body cannot write.
JK_API jk_arg jk_arg_read_only(jk_arg vector);

// Stand for a value or a vector of `type`, in every call that takes arguments but launches nothing.
JK_API jk_arg jk_arg_type(const char *type);
JK_API jk_arg jk_arg_vector_type(const char *type);

// Declares the __constant__ object `name` in every program, or updates it, which compiles nothing.
// A launch sees the value last set before its call. The type cannot change. A constant of a struct
// type is visible to code added after it; any other is visible to all code.
JK_API jk_status jk_set_constant(jk_context *context, const char *name, jk_arg value);

// The size and alignment of a device type. Needs no device. Either output may be NULL.
JK_API jk_status jk_type_layout(jk_context *context, const char *type, size_t *bytes,
                                size_t *alignment);

// The offset of a struct's member, which may be nested: "position.x".
JK_API jk_status jk_type_offset(jk_context *context, const char *type, const char *member,
                                size_t *offset);

// Fails unless the member is at `offset`. The macro is for a struct of one name on both sides.
JK_API jk_status jk_type_check_offset(jk_context *context, const char *type, const char *member,
                                      size_t offset);
#define JK_CHECK_OFFSET(context, type, member)                                                     \
    jk_type_check_offset(context, #type, #member, offsetof(type, member))

// ---- Loops --------------------------------------------------------------------------------------

// A loop whose `body` runs once for each value of `index`, in no particular order. `params` is a
// list of names, "a, x, y", which take their types from each launch's arguments. `index` may be a
// list of up to four, for jk_for_launch_nd.
JK_API jk_status jk_for_create(jk_context *context, const char *params, const char *index,
                               const char *body, jk_for **loop);
JK_API void jk_for_destroy(jk_for *loop);

// Names the loop in messages and profilers. The default is "loop". Refused once it has been built.
JK_API jk_status jk_for_set_name(jk_for *loop, const char *name);

JK_API size_t jk_for_param_count(const jk_for *loop);

// Run `loop` for each index in [0, n) or [begin, end), on the thread's current stream or on
// `stream`, and return without waiting. The first launch with new argument types compiles.
JK_API jk_status jk_for_launch_n(jk_for *loop, int64_t n, const jk_arg *args, size_t count);
JK_API jk_status jk_for_launch(jk_for *loop, int64_t begin, int64_t end, const jk_arg *args,
                               size_t count);
JK_API jk_status jk_for_launch_on(jk_for *loop, jk_stream *stream, int64_t begin, int64_t end,
                                  const jk_arg *args, size_t count);

// Runs a loop with `rank` indices over [begin[0], end[0]) x [begin[1], end[1]) x ... `begin` may be
// NULL, for zeroes, and `stream` too. Neighbouring threads take neighbouring values of the last
// index.
JK_API jk_status jk_for_launch_nd(jk_for *loop, jk_stream *stream, size_t rank,
                                  const int64_t *begin, const int64_t *end, const jk_arg *args,
                                  size_t count);

// How iterations are dealt to GPU threads. It changes the speed of a launch and nothing else.
typedef enum jk_shape {
    JK_SHAPE_AUTO = 0,
    JK_SHAPE_PLAIN,  // One iteration a thread.
    JK_SHAPE_TILED,  // Several, a block apart.
    JK_SHAPE_PACKED, // Several adjacent ones, with 16-byte loads and stores.
} jk_shape;

// Uses `shape` at any size. A launch for which it is not safe takes the next simpler one.
JK_API jk_status jk_for_set_shape(jk_for *loop, jk_shape shape);

// What a launch over [0, n) with these arguments would run: its shape, its assembled source and its
// PTX. They build it if need be, though source that does not compile is still returned. The caller
// frees the text with jk_free.
JK_API jk_status jk_for_shape(jk_for *loop, int64_t n, const jk_arg *args, size_t count,
                              jk_shape *shape);
JK_API jk_status jk_for_source(jk_for *loop, int64_t n, const jk_arg *args, size_t count,
                               char **source);
JK_API jk_status jk_for_ptx(jk_for *loop, int64_t n, const jk_arg *args, size_t count, char **ptx);

// ---- Kernels ------------------------------------------------------------------------------------

enum { JK_AUTO = INT32_MIN };

typedef struct jk_dim3 {
    int64_t x, y, z; // An unset y or z is 1.
} jk_dim3;

typedef struct jk_launch {
    jk_dim3 grid;  // An x of 0 launches nothing; JK_AUTO is as many blocks as fill the device.
    jk_dim3 block; // If unset, the size with the best occupancy.
    size_t shared_bytes;            // Dynamic shared memory for each block,
    size_t shared_bytes_per_thread; // plus this much for each of its threads.
    jk_stream *stream;              // Default: the thread's current stream.
    // Groups the blocks into clusters of this size, which divides the grid. GPUs from sm_90 on.
    jk_dim3 cluster;
    // If not 0, all blocks run at once, so that the grid can synchronize. GPUs only.
    int32_t cooperative;
    uint64_t reserved[4];
} jk_launch;

// A kernel whose `body` sees threadIdx, __shared__ and the rest. `params` is as for a loop.
JK_API jk_status jk_kernel_create(jk_context *context, const char *params, const char *body,
                                  jk_kernel **kernel);
JK_API void jk_kernel_destroy(jk_kernel *kernel);

// As for loops.
JK_API jk_status jk_kernel_set_name(jk_kernel *kernel, const char *name);
JK_API size_t jk_kernel_param_count(const jk_kernel *kernel);
JK_API jk_status jk_kernel_source(jk_kernel *kernel, const jk_arg *args, size_t count,
                                  char **source);
JK_API jk_status jk_kernel_ptx(jk_kernel *kernel, const jk_arg *args, size_t count, char **ptx);

// Queues the kernel and returns without waiting.
JK_API jk_status jk_kernel_launch(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                                  size_t count);

// Launches whole blocks of the best size, just enough of them for `n` threads.
JK_API jk_status jk_kernel_launch_n(jk_kernel *kernel, int64_t n, const jk_arg *args, size_t count);

// The block size with the best occupancy for the shared memory in `launch`, which may be NULL.
JK_API jk_status jk_kernel_block_size(jk_kernel *kernel, const jk_launch *launch,
                                      const jk_arg *args, size_t count, int *block_size);

// The blocks that the whole device holds at once, for the block and shared memory in `launch`.
JK_API jk_status jk_kernel_resident_blocks(jk_kernel *kernel, const jk_launch *launch,
                                           const jk_arg *args, size_t count, int *blocks);

// ---- Compiling ahead ----------------------------------------------------------------------------

// A launch to get ready for. Set `loop` or `kernel`.
typedef struct jk_example {
    jk_for *loop;
    jk_kernel *kernel;
    int64_t n; // The loop's expected length. The shape that suits any length is always built.
    const jk_arg *args;
    size_t count;
    uint64_t reserved[4];
} jk_example;

// Builds all the examples together, far faster than one by one. If some do not compile, the others
// are still built, the message covers each failure, and `statuses` (NULL, or `count` long) says
// which they were.
JK_API jk_status jk_prepare(jk_context *context, const jk_example *examples, size_t count,
                            jk_status *statuses);

// The same on other threads: it checks the examples and returns. A launch that needs one of them
// waits for it, and reports the error if it did not compile. jk_context_destroy waits for them
// all, and so does exit() on the thread that loaded the library. On any other thread exit() can
// crash a running compile, so destroy the context first.
JK_API jk_status jk_prepare_in_background(jk_context *context, const jk_example *examples,
                                          size_t count);

#ifdef __cplusplus
}
#endif

#include "jitkiln/graph.h"
#include "jitkiln/module.h"
#include "jitkiln/stream.h"
#include "jitkiln/tune.h"
#include "jitkiln/view.h"

// JK_ARG(value) makes a jk_arg from a scalar, a vector, a jk_object or a jk_arg. JK_ARGS(a, b, ...)
// does so for up to 32 values and expands to the `args, count` pair that launches take.
#include "jitkiln/args.h"

#endif
