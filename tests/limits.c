// The stated limits: input past them is refused, and input at them works on a small stack.
#include "support/module.h"

#include <pthread.h>
#include <stdlib.h>

#include <jitkiln/algorithms.h>

#include "source/input.h"

enum { SMALL_STACK_BYTES = 64 << 10, MAX_PARTS = 2048 };

// `format` with each number below `count`, and commas between.
static char *list_of(const char *format, int count)
{
    struct text list = {};
    for (int i = 0; i < count; i++) {
        text_add(&list, i ? ", " : "");
        text_format(&list, format, i);
    }
    char *kept = memcpy(test_memory(list.length), list.data, list.length);
    text_free(&list);
    return kept;
}

static jk_arg *copies_of(jk_arg arg, int count)
{
    jk_arg *args = test_memory((size_t)count * sizeof *args);
    for (int i = 0; i < count; i++)
        args[i] = arg;
    return args;
}

static jk_arg tuple_of(jk_arg member, int count)
{
    jk_object *tuple;
    assert_ok(jk_tuple_create(test_context(), list_of("m%d", count), copies_of(member, count),
                              (size_t)count, &tuple));
    return JK_ARG(keep_value(tuple));
}

static void on_small_stack(void *(*run)(void *))
{
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK_BYTES);
    pthread_attr_setguardsize(&attributes, SMALL_STACK_BYTES); // So that no array can leap it.
    cr_assert_eq(pthread_create(&thread, &attributes, run, NULL), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void *use_the_most_arguments(void *unused)
{
    // With a loop's range and two for the vector, these are one part short of the limit.
    jk_vector *sum = new_vector("int", 1, NULL);
    jk_arg *args = copies_of(tuple_of(JK_ARG((char)1), 4), MAX_PARAMS);
    args[0] = JK_ARG(sum);
    const char *params = list_of("p%d", MAX_PARAMS), *body = "p0[0] += p511.m3;";
    jk_for *loop = new_loop(params, body);
    jk_kernel *kernel = new_kernel(params, body), *tuned;

    jk_example example = {.loop = loop, .args = args, .count = MAX_PARAMS};
    assert_ok(jk_prepare(test_context(), &example, 1, NULL));
    jk_graph *graph;
    assert_ok(jk_graph_begin(test_context(), &graph));
    assert_ok(jk_for_launch_n(loop, 1, args, MAX_PARAMS));
    assert_ok(jk_graph_end(graph));
    assert_ok(jk_graph_launch(graph, NULL));
    jk_graph_destroy(graph);
    assert_ok(jk_for_launch_n(loop, 1, args, MAX_PARAMS));
    jk_tuning tuning = {.launch = {.grid.x = 1, .block.x = 1}};
    assert_ok(jk_kernel_tune(kernel, &tuning, args, MAX_PARAMS, &(jk_choice){}, &tuned));
    jk_kernel_destroy(tuned);
    assert_elements(sum, int, 3);
    return unused;
}

Test(limits, the_most_arguments_fit_a_small_stack)
{
    on_small_stack(use_the_most_arguments);
}

static void *use_the_largest_records(void *unused)
{
    jk_vector *x = new_vector("int", 2, (int[]){2, 1}), *wide, *deep = x;
    assert_ok(jk_view_zip(test_context(), list_of("m%d", MAX_PARAMS),
                          copies_of(JK_ARG(x), MAX_PARAMS), MAX_PARAMS, &wide));
    cr_assert_eq(jk_vector_element_bytes(keep_vector(wide)), MAX_PARAMS * sizeof(int));
    for (int depth = 0; depth < 60; depth++)
        deep = NEW_VIEW(jk_view_reverse, deep);
    assert_ok(jk_sort(deep, jk_arg_operator(JK_LESS)));
    assert_elements(x, int, 1, 2);
    return unused;
}

Test(limits, wide_and_deep_views_fit_a_small_stack)
{
    on_small_stack(use_the_largest_records);
}

Test(limits, too_many_parameters_or_parts_are_refused_without_a_compile)
{
    jk_for *loop;
    jk_object *tuple;
    const char *names = list_of("p%d", 10 * MAX_PARAMS);
    assert_fails(jk_for_create(test_context(), names, "i", "", &loop), JK_ERROR_LIMIT, "512");
    assert_fails(jk_tuple_create(test_context(), names, NULL, 0, &tuple), JK_ERROR_LIMIT, "512");

    jk_arg quarter = tuple_of(JK_ARG(1), MAX_PARTS / 4);
    assert_fails(jk_for_launch_n(new_loop("a, b, c, d", ""), 1, copies_of(quarter, 4), 4),
                 JK_ERROR_LIMIT, "the limit is 2048");
    cr_assert_eq(stats_of(test_context()).compiles, 0);
}

Test(limits, module_kernel_with_too_many_parameters_is_refused)
{
    char *source = string_format("__global__ void k(%s) {}", list_of("int p%d", MAX_PARAMS + 1));
    jk_kernel *kernel;
    assert_fails(jk_module_kernel(new_module(source, (jk_module_options){}), "k", &kernel),
                 JK_ERROR_LIMIT, "512");
    free(source);
}

Test(limits, every_call_that_takes_source_refuses_too_much)
{
    char *text = memset(test_memory(MAX_SOURCE_BYTES + 1), ' ', MAX_SOURCE_BYTES + 1);
    jk_context *context = test_context();
    void *made;
#define assert_too_long(call) assert_fails(call, JK_ERROR_LIMIT, "64 MiB")
    assert_too_long(jk_add_code(context, text));
    assert_too_long(jk_add_header(context, "long.h", text));
    assert_too_long(jk_for_create(context, "", "i", text, (jk_for **)&made));
    assert_too_long(jk_kernel_create(context, "", text, (jk_kernel **)&made));
    assert_too_long(jk_module_create(context, text, NULL, (jk_module **)&made));
    assert_too_long(jk_functor_create(context, NULL, "", text, "", NULL, 0, (jk_object **)&made));
    assert_too_long(
        jk_view_custom(context, "int", 1, text, NULL, "", NULL, 0, (jk_vector **)&made));
}

static void check_endless_includes(jk_context *context)
{
    jk_module *module;
    assert_ok(jk_add_header(context, "ping.h", "#include <pong.h>"));
    assert_ok(jk_add_header(context, "pong.h", "#include <ping.h>"));
    assert_fails(jk_module_create(context, "#include <ping.h>", NULL, &module), JK_ERROR_COMPILE,
                 "ng.h:1:");
    cr_assert_lt(strlen(jk_last_error()), 1000, "%s", jk_last_error());
}

Test(limits, endless_includes_are_a_short_error)
{
    check_endless_includes(test_context());
    check_endless_includes(compile_only_context());
}

Test(limits, thousands_of_types_headers_and_constants_keep_their_names)
{
    enum { COUNT = 1000 };
    for (int i = 0; i < COUNT; i++) {
        char *name = string_format("c%d", i), *text = string_format("enum { e%d = %d };", i, i);
        assert_ok(jk_set_constant(test_context(), name, JK_ARG(i)));
        assert_ok(jk_add_header(test_context(), name, text));
        assert_ok(jk_add_include(test_context(), name));
        new_functor("", text);
        free(name);
        free(text);
    }
    assert_ok(jk_set_constant(test_context(), "c77", JK_ARG(-1)));
    assert_ok(jk_add_header(test_context(), "c78", "enum { e78 = -2 };"));
    assert_ok(jk_add_include(test_context(), "c79"));
    jk_vector *out = new_vector("int", 4, NULL);
    run_body("out", "out[0] = c77, out[1] = e78, out[2] = c999, out[3] = e79;", 1, JK_ARGS(out));
    assert_elements(out, int, -1, -2, 999, 79);
}
