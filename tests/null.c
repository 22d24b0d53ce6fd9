// NULL for each pointer of each public call. The headers are read to see that none is left out.
#include "support/module.h"

#include <glob.h>
#include <stdlib.h>

#include <jitkiln/algorithms.h>

#include "base/file.h"
#include "base/table.h"
#include "source/lexer.h"

// ---- Running a call once for each of its pointers -----------------------------------------------

static struct table covered; // The name of each call, and its number of pointers.

static struct {
    const char *call;
    size_t seen, nulled; // Pointers, as they are evaluated.
    bool is_allowed;
} turn;

// Where calls put what they make.
static struct {
    jk_context *context;
    jk_vector *vector;
    jk_object *value;
    jk_for *loop;
    jk_kernel *kernel;
    jk_module *module;
    jk_stream *stream;
    jk_event *event;
    jk_graph *graph;
    char *text;
} made;

static bool is_nulled(bool is_allowed)
{
    if (turn.seen++ != turn.nulled)
        return false;
    turn.is_allowed = is_allowed;
    return true;
}

#define NEED(pointer) (is_nulled(false) ? NULL : (pointer))
#define MAY(pointer) (is_nulled(true) ? NULL : (pointer))

static void destroy_made(void)
{
    jk_context_destroy(made.context);
    jk_vector_destroy(made.vector);
    jk_object_destroy(made.value);
    jk_for_destroy(made.loop);
    jk_kernel_destroy(made.kernel);
    jk_module_destroy(made.module);
    jk_stream_destroy(made.stream);
    jk_event_destroy(made.event);
    jk_graph_destroy(made.graph);
    jk_free(made.text);
    memset(&made, 0, sizeof made);
}

// Checks one turn, and says whether another is due. `reporter` is the call that was to notice.
static bool judge(const char *reporter, jk_status status)
{
    const char *message = status == JK_OK ? "it succeeded" : jk_last_error();
    bool is_clear = status == JK_ERROR_ARGUMENT && string_starts_with(message, reporter) &&
                    message[strlen(reporter)] == ':' && strstr(message, "NULL");
    cr_expect(turn.is_allowed ? status == JK_OK : is_clear, "%s: %s", turn.call, message);
    destroy_made();
    size_t count = turn.seen;
    cr_assert(table_set(&covered, hash_string(turn.call), count));
    turn.seen = 0;
    return ++turn.nulled < count;
}

#define TURNS(name, reporter, status)                                                              \
    for (turn.call = #name, turn.nulled = 0; judge(#reporter, status);)                            \
    continue

#define CALL(name, ...) TURNS(name, name, name(__VA_ARGS__))
#define DOES_NOTHING(name) TURNS(name, name, (name(MAY(NULL)), JK_OK))
#define YIELDS_ZERO(name, ...) TURNS(name, name, name(__VA_ARGS__) ? JK_ERROR_LIMIT : JK_OK)
#define ARGUMENT(name, ...)                                                                        \
    TURNS(name, jk_set_constant, jk_set_constant(new_context(on_cpu), "c", name(__VA_ARGS__)))

// ---- The calls ----------------------------------------------------------------------------------

static const jk_options on_cpu = {.device = "cpu"};
static jk_context *context;
static jk_vector *x, *y;
static jk_stream *stream;
static int number;
static size_t size;

#define CONTEXT NEED(context)
#define STREAM MAY(stream)
#define X_ALONE NEED(&(jk_arg[]){JK_ARG(x)}[0]), 1

static void call_contexts(void)
{
    DOES_NOTHING(jk_free);
    CALL(jk_device_count, NEED(&number));
    CALL(jk_device_probe, MAY("cpu"), MAY(&(jk_device_info){}));
    CALL(jk_context_create, MAY(&on_cpu), NEED(&made.context));
    DOES_NOTHING(jk_context_destroy);
    CALL(jk_context_device, CONTEXT, NEED(&(jk_device_info){}));
    CALL(jk_context_stats, CONTEXT, NEED(&(jk_stats){}));
    CALL(jk_wait, CONTEXT);
    CALL(jk_add_include_dir, CONTEXT, NEED("dir"));
    CALL(jk_add_header, CONTEXT, NEED("name"), NEED(""));
    CALL(jk_add_include, CONTEXT, NEED("name"));
    CALL(jk_add_code, CONTEXT, NEED(""));
    CALL(jk_remove_include, CONTEXT, NEED("name"));
    CALL(jk_remove_code, CONTEXT, NEED(""));
    CALL(jk_add_bundle_file, CONTEXT, NEED("path"));
    CALL(jk_add_bundle, CONTEXT, NEED("data"), 4);
    CALL(jk_set_constant, CONTEXT, NEED("name"), JK_ARG(1));
    CALL(jk_type_layout, CONTEXT, NEED("int"), MAY(&size), MAY(&size));
    CALL(jk_type_offset, CONTEXT, NEED("int2"), NEED("y"), NEED(&size));
    CALL(jk_type_check_offset, CONTEXT, NEED("int2"), NEED("y"), 4);
}

static void call_vectors(void)
{
    CALL(jk_vector_create, CONTEXT, NEED("int"), 1, MAY(&number), NEED(&made.vector));
    CALL(jk_vector_create_pinned, CONTEXT, NEED("int"), 1, NEED(&made.vector));
    CALL(jk_vector_wrap, CONTEXT, NEED("int"), 1, NEED(jk_vector_address(x)), NEED(&made.vector));
    CALL(jk_vector_slice, NEED(x), 0, 1, NEED(&made.vector));
    DOES_NOTHING(jk_vector_destroy);
    CALL(jk_vector_read, NEED(x), 0, 1, NEED(&number));
    CALL(jk_vector_write, NEED(x), 0, 1, NEED(&number));
    CALL(jk_vector_read_async, NEED(x), 0, 1, NEED(&number), STREAM);
    CALL(jk_vector_write_async, NEED(x), 0, 1, NEED(&number), STREAM);
    CALL(jk_vector_copy_async, NEED(y), NEED(x), STREAM);
    YIELDS_ZERO(jk_vector_count, MAY(x));
    YIELDS_ZERO(jk_vector_element_bytes, MAY(x));
    YIELDS_ZERO(jk_vector_type, MAY(x));
    YIELDS_ZERO(jk_vector_address, MAY(x));

    ARGUMENT(jk_arg_vector, NEED(x));
    ARGUMENT(jk_arg_object, NEED(NULL));
    ARGUMENT(jk_arg_value, NEED("int"), NEED(&number), sizeof number);
    ARGUMENT(jk_arg_pointer, NEED("int *"), MAY(&number));
    ARGUMENT(jk_arg_type, NEED("int"));
    ARGUMENT(jk_arg_vector_type, NEED("int"));
}

static void call_views(void)
{
    jk_arg one = JK_ARG(1);
    int64_t ones[] = {1};
    CALL(jk_tuple_create, CONTEXT, NEED("a"), X_ALONE, NEED(&made.value));
    CALL(jk_functor_create, CONTEXT, MAY("int"), MAY("a"), NEED("return 1;"), MAY(""), MAY(&one), 0,
         NEED(&made.value));
    DOES_NOTHING(jk_object_destroy);
    CALL(jk_view_strided, NEED(x), 1, NEED(&made.vector));
    CALL(jk_view_reverse, NEED(x), NEED(&made.vector));
    CALL(jk_view_permutation, NEED(x), NEED(y), NEED(&made.vector));
    CALL(jk_view_constant, CONTEXT, 1, one, NEED(&made.vector));
    CALL(jk_view_counter, CONTEXT, 1, one, one, NEED(&made.vector));
    CALL(jk_view_discard, CONTEXT, NEED("int"), 1, NEED(&made.vector));
    CALL(jk_view_transform, NEED(x), MAY("int"), jk_arg_operator(JK_NEGATE), NEED(&made.vector));
    CALL(jk_view_zip, CONTEXT, NEED("a"), X_ALONE, NEED(&made.vector));
    CALL(jk_view_custom, CONTEXT, NEED("int"), 1, NEED("return 1;"), MAY(""), MAY(""), MAY(&one), 0,
         NEED(&made.vector));
    CALL(jk_view_array, NEED(x), 1, NEED(ones), MAY(ones), 0, JK_ORDER_C, NEED(&made.vector));
}

static void call_loops(void)
{
    jk_for *loop = new_loop("x", "");
    CALL(jk_for_create, CONTEXT, MAY("x"), NEED("i"), NEED(""), NEED(&made.loop));
    DOES_NOTHING(jk_for_destroy);
    CALL(jk_for_set_name, NEED(loop), NEED("name"));
    YIELDS_ZERO(jk_for_param_count, MAY(loop));
    CALL(jk_for_launch_n, NEED(loop), 1, X_ALONE);
    CALL(jk_for_launch, NEED(loop), 0, 1, X_ALONE);
    CALL(jk_for_launch_on, NEED(loop), STREAM, 0, 1, X_ALONE);
    CALL(jk_for_launch_nd, NEED(loop), STREAM, 1, MAY(&(int64_t){0}), NEED(&(int64_t){1}), X_ALONE);
    CALL(jk_for_set_shape, NEED(loop), JK_SHAPE_PLAIN);
    CALL(jk_for_shape, NEED(loop), 1, X_ALONE, NEED(&(jk_shape){}));
    CALL(jk_for_source, NEED(loop), 1, X_ALONE, NEED(&made.text));
    CALL(jk_for_ptx, NEED(loop), 1, X_ALONE, NEED(&made.text));
    CALL(jk_for_attributes, NEED(loop), 1, X_ALONE, NEED(&(jk_attributes){}));

    jk_example example = {.loop = loop, .args = (jk_arg[]){JK_ARG(x)}, .count = 1};
    CALL(jk_prepare, CONTEXT, NEED(&example), 1, MAY(&(jk_status){}));
    CALL(jk_prepare_in_background, CONTEXT, NEED(&example), 1);
}

static void call_kernels(void)
{
    jk_kernel *kernel = new_kernel("x", "");
    jk_launch launch = {.grid.x = 1};
    CALL(jk_kernel_create, CONTEXT, MAY("x"), NEED(""), NEED(&made.kernel));
    DOES_NOTHING(jk_kernel_destroy);
    CALL(jk_kernel_set_name, NEED(kernel), NEED("name"));
    YIELDS_ZERO(jk_kernel_param_count, MAY(kernel));
    CALL(jk_kernel_source, NEED(kernel), X_ALONE, NEED(&made.text));
    CALL(jk_kernel_ptx, NEED(kernel), X_ALONE, NEED(&made.text));
    CALL(jk_kernel_launch, NEED(kernel), NEED(&launch), X_ALONE);
    CALL(jk_kernel_launch_n, NEED(kernel), 1, X_ALONE);
    CALL(jk_kernel_block_size, NEED(kernel), MAY(&launch), X_ALONE, NEED(&number));
    CALL(jk_kernel_resident_blocks, NEED(kernel), MAY(&launch), X_ALONE, NEED(&number));
    CALL(jk_kernel_attributes, NEED(kernel), MAY(&launch), X_ALONE, NEED(&(jk_attributes){}));
    CALL(jk_kernel_tune, NEED(kernel), NEED(&(jk_tuning){.launch = launch}), X_ALONE,
         NEED(&(jk_choice){}), NEED(&made.kernel));
}

static void call_streams(void)
{
    jk_event *event;
    jk_stream *current;
    assert_ok(jk_event_create(context, &event));
    CALL(jk_stream_create, CONTEXT, NEED(&made.stream));
    CALL(jk_stream_wrap, CONTEXT, MAY(jk_stream_handle(stream)), NEED(&made.stream));
    DOES_NOTHING(jk_stream_destroy);
    YIELDS_ZERO(jk_stream_handle, MAY(stream));
    CALL(jk_stream_wait, NEED(stream));
    CALL(jk_set_stream, CONTEXT, STREAM);
    CALL(jk_get_stream, CONTEXT, NEED(&current));
    CALL(jk_event_create, CONTEXT, NEED(&made.event));
    DOES_NOTHING(jk_event_destroy);
    CALL(jk_event_record, NEED(event), STREAM);
    CALL(jk_event_wait, NEED(event));
    CALL(jk_event_query, NEED(event), NEED(&(bool){0}));
    CALL(jk_stream_wait_event, STREAM, NEED(event));
    CALL(jk_event_elapsed_ms, NEED(event), NEED(event), NEED(&(double){0}));
    jk_event_destroy(event);
}

static void call_graphs(void)
{
    jk_graph *graph;
    assert_ok(jk_graph_begin(context, &graph));
    assert_ok(jk_graph_end(graph));
    CALL(jk_graph_begin, CONTEXT, NEED(&made.graph));
    CALL(jk_graph_end, NEED(graph));
    DOES_NOTHING(jk_graph_destroy);
    YIELDS_ZERO(jk_graph_step_count, MAY(graph));
    CALL(jk_graph_launch, NEED(graph), STREAM);
    CALL(jk_graph_set, NEED(graph), NEED("a"), JK_ARG(1));
    CALL(jk_graph_set_step, NEED(graph), 0, NEED("a"), JK_ARG(1));
    jk_graph_destroy(graph);
}

// The CPU refuses to load anything, which is as far as a call gets whose pointers have passed.
static jk_status loaded(jk_status status)
{
    return status == JK_ERROR_UNAVAILABLE && !on_gpu() ? JK_OK : status;
}

static void call_modules(void)
{
    static const char source[] = "__device__ int v;";
    static const char ptx[] = ".version 8.0\n.target sm_75\n.address_size 64\n";
    const char *path = scratch_write("v.cu", source), *ptx_path = scratch_write("v.ptx", ptx);
    jk_module *module = new_module(source, (jk_module_options){});
#define OPTIONS_AND_OUTPUT MAY(&(jk_module_options){}), NEED(&made.module)
    CALL(jk_module_create, CONTEXT, NEED(source), OPTIONS_AND_OUTPUT);
    CALL(jk_module_create_file, CONTEXT, NEED(path), OPTIONS_AND_OUTPUT);
    CALL(jk_module_link, CONTEXT, NEED(&(jk_source){.text = source}), 1, OPTIONS_AND_OUTPUT);
    TURNS(jk_module_load, jk_module_load,
          loaded(jk_module_load(CONTEXT, NEED(ptx), sizeof ptx, OPTIONS_AND_OUTPUT)));
    TURNS(jk_module_load_file, jk_module_load_file,
          loaded(jk_module_load_file(CONTEXT, NEED(ptx_path), OPTIONS_AND_OUTPUT)));
    DOES_NOTHING(jk_module_destroy);
    CALL(jk_module_ptx, NEED(module), NEED(&made.text));
    CALL(jk_module_kernel, NEED(module), NEED("k"), NEED(&made.kernel));
    YIELDS_ZERO(jk_kernel_param_type, MAY(NULL), 0);
    YIELDS_ZERO(jk_module_kernel_count, MAY(module));
    YIELDS_ZERO(jk_module_kernel_name, MAY(module), 0);
    CALL(jk_module_variable_bytes, NEED(module), NEED("v"), NEED(&size));
    CALL(jk_module_read, NEED(module), NEED("v"), NEED(&number), 4);
    CALL(jk_module_write, NEED(module), NEED("v"), NEED(&number), 4);
}

static void call_algorithms(void)
{
    jk_arg zero = JK_ARG(0), plus = jk_arg_operator(JK_PLUS), less = jk_arg_operator(JK_LESS),
           equal = jk_arg_operator(JK_EQUAL);
    jk_vector *out = new_vector("int", 1, NULL), *more = new_vector("int", 1, NULL);
    jk_for *loop = new_loop("x", "return 1;");
    CALL(jk_fill, NEED(x), zero);
    CALL(jk_copy, NEED(x), NEED(y));
    CALL(jk_swap, NEED(x), NEED(y));
    CALL(jk_reduce, NEED(x), plus, zero, NEED(&number), 4);
    CALL(jk_reduce_to, NEED(x), plus, zero, NEED(out));
    CALL(jk_for_reduce, NEED(loop), 0, 1, X_ALONE, plus, zero, NEED(&number), 4);
    CALL(jk_min_element, NEED(x), less, NEED(&size));
    CALL(jk_max_element, NEED(x), less, NEED(&size));
    CALL(jk_count, NEED(x), zero, NEED(&size));
    CALL(jk_reduce_by_key, NEED(x), NEED(y), equal, plus, NEED(out), NEED(more), MAY(&size));
    CALL(jk_inclusive_scan, NEED(x), plus, NEED(out));
    CALL(jk_exclusive_scan, NEED(x), plus, zero, NEED(out));
    CALL(jk_inclusive_scan_by_key, NEED(x), NEED(y), equal, plus, NEED(out));
    CALL(jk_exclusive_scan_by_key, NEED(x), NEED(y), equal, plus, zero, NEED(out));
    CALL(jk_select, NEED(x), MAY(y), zero, NEED(out), MAY(&size));
    CALL(jk_partition, NEED(x), MAY(y), zero, NEED(out), MAY(&size));
    CALL(jk_unique, NEED(x), MAY(y), equal, NEED(out), MAY(&size));
    CALL(jk_find, NEED(x), zero, NEED(&size));
    CALL(jk_lower_bound, NEED(x), zero, less, NEED(&size));
    CALL(jk_upper_bound, NEED(x), zero, less, NEED(&size));
    CALL(jk_lower_bounds, NEED(x), NEED(y), less, NEED(out));
    CALL(jk_upper_bounds, NEED(x), NEED(y), less, NEED(out));
    CALL(jk_merge, NEED(x), NEED(y), less, NEED(out));
    CALL(jk_merge_by_key, NEED(x), NEED(y), NEED(x), NEED(y), less, NEED(out), NEED(more));
    CALL(jk_sort, NEED(x), less);
    CALL(jk_sort_by_key, NEED(x), NEED(y), less);
    CALL(jk_argsort, NEED(x), less, NEED(out));
}

// ---- Holding them against the headers -----------------------------------------------------------

// Reads a declaration from after its JK_API.
static void check_declaration(struct lexer *lexer)
{
    struct token name = {}, token;
    while (!token_is(token = lexer_next(lexer), "("))
        name = token;
    size_t pointers = 0;
    for (struct token last = token; !token_is(token = lexer_next(lexer), ")"); last = token)
        pointers += token_is(last, "*") && token.kind == TOKEN_NAME;
    size_t tested = table_get(&covered, hash_bytes(name.start, name.length));
    cr_expect_eq(tested, pointers, "%.*s has %zu pointers, and %zu are tested", (int)name.length,
                 name.start, pointers, tested);
}

static void check_coverage(void)
{
    glob_t headers;
    cr_assert_eq(glob("include/{,jitkiln/}*.h", GLOB_BRACE, NULL, &headers), 0,
                 "run the tests from the repository's root");
    for (size_t i = 0; i < headers.gl_pathc; i++) {
        struct text header = {};
        assert_ok(file_read(headers.gl_pathv[i], 1 << 20, &header));
        struct lexer lexer = {header.data, header.data};
        for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
            if (token.starts_line && token_is(token, "JK_API"))
                check_declaration(&lexer);
        text_free(&header);
    }
    globfree(&headers);
}

Test(null, each_pointer_of_each_public_call_is_refused_by_name_or_allowed)
{
    setenv("JITKILN_DEVICE", "auto", false);
    setenv("JITKILN_CACHE_DIR", scratch_path("cache"), true);
    context = test_context();
    x = new_vector("int", 1, NULL);
    y = new_vector("int", 1, NULL);
    stream = new_stream();

    call_contexts();
    call_vectors();
    call_views();
    call_loops();
    call_kernels();
    call_streams();
    call_graphs();
    call_modules();
    call_algorithms();
    check_coverage();
}
