#include "cpu.h"

#include <stdlib.h>

#include "base/text.h"

struct environment cpu_environment;

jk_status cpu_compile(const char *code, const char *own, struct binary **binary)
{
    static const struct log silent;
    struct compiler *compiler;
    assert_ok(host_compiler_create(&silent, &compiler));
    char *shared = string_format("#include <jitkiln/prelude.h>\n#line 1 \"code\"\n%s\n"
                                 "#line 1 \"" GENERATED_NAME "\"\n",
                                 code);
    struct program program = {
        .name = "sample", .environment = &cpu_environment, .shared = shared, .own = own};
    jk_status status = compiler->ops->run(compiler, &program, binary);
    compiler->ops->destroy(compiler);
    free(shared);
    return status;
}

jk_status cpu_compile_loop(const char *code, const char *body, struct binary **binary)
{
    char *own = string_format("static __forceinline__ void body(int64_t i, long long *out) {\n"
                              "#line 1 \"body\"\n%s\n#line 1 \"" GENERATED_NAME "\"\n}\n"
                              "extern \"C\" __global__ void sample(jk::range range, long long *out)"
                              "{ JK_PLAIN(range, jk_i) body(jk_i, out); }\n"
                              "JK_LOOP_ENTRY(sample)\n",
                              body);
    jk_status status = cpu_compile(code, own, binary);
    free(own);
    return status;
}

struct cpu_loop cpu_load_loop(const struct binary *binary)
{
    struct cpu_loop loop;
    assert_ok(cpu_device_create(cpu_environment.debug, &loop.device));
    const struct module_ops *modules = loop.device->modules;
    assert_ok(modules->load(loop.device, binary, &loop.module));
    assert_ok(modules->find_function(loop.device, loop.module, "sample", &loop.function));
    return loop;
}

struct cpu_loop cpu_build_loop(const char *code, const char *body)
{
    struct binary *binary;
    assert_ok(cpu_compile_loop(code, body, &binary));
    struct cpu_loop loop = cpu_load_loop(binary);
    binary_release(binary);
    return loop;
}

jk_status cpu_run_loop(const struct cpu_loop *loop, int64_t begin, uint64_t count, long long *out)
{
    void *params[] = {NULL, &out};
    return loop->device->ops->launch_loop(loop->device, loop->device->default_stream,
                                          &loop->function, (struct range){begin, count}, 1, 1,
                                          params);
}

void cpu_free_loop(struct cpu_loop *loop)
{
    loop->device->modules->unload(loop->device, loop->module, NULL);
    device_release(loop->device);
}

long long cpu_evaluate(const char *code, const char *expression)
{
    char *body = string_format("*out = %s;", expression);
    struct cpu_loop loop = cpu_build_loop(code, body);
    long long value;
    assert_ok(cpu_run_loop(&loop, 0, 1, &value));
    cpu_free_loop(&loop);
    free(body);
    return value;
}
