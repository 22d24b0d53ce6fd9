// Many programs at once.
#include <stdlib.h>

#include "support/nvrtc.h"
#include "support/rig.h"

enum { MANY = 64 };

static struct program programs[MANY];
static struct cache_request requests[MANY];
static struct strings texts;

// Each program's text is `form` with its number put in, up to twice.
static void make_programs(const char *form)
{
    for (int i = 0; i < MANY; i++) {
        cr_assert(strings_take(&texts, string_format(form, i, i)));
        programs[i] = rig_program(texts.items[texts.count - 1]);
        requests[i].program = &programs[i];
    }
}

static void start(void)
{
    rig_start();
    make_programs("body %d;\n");
}

static void stop(void)
{
    for (int i = 0; i < MANY; i++) {
        binary_release(requests[i].binary);
        free(requests[i].message);
        requests[i] = (struct cache_request){.program = &programs[i]};
    }
}

TestSuite(batch, .init = start, .fini = stop);

static void obtain_all(void)
{
    stop();
    cache_obtain_many(rig.cache, requests, MANY);
    for (int i = 0; i < MANY; i++)
        if (requests[i].status == JK_OK)
            assert_contains(requests[i].binary->code, programs[i].own);
}

static bool is_alone(int index)
{
    for (int i = 0; i < MANY; i++)
        if (i != index && requests[i].binary == requests[index].binary)
            return false;
    return true;
}

Test(batch, many_programs_take_few_compiles_and_each_is_cached)
{
    obtain_all();
    cr_assert_leq(rig_stats().compiles, MANY / 8);

    rig_reopen();
    struct binary *binary;
    assert_ok(cache_obtain(rig.cache, &programs[41], &binary));
    assert_contains(binary->code, "body 41;");
    binary_release(binary);
    obtain_all();
    cr_assert_eq(rig_stats().compiles, 0);
    cr_assert_eq(rig_stats().disk_hits, MANY);
}

Test(batch, a_repeated_request_is_compiled_once)
{
    programs[7] = programs[3];
    programs[20] = programs[21] = rig_program("ERROR twice\n");
    programs[20].batchable = programs[21].batchable = false;
    obtain_all();
    cr_assert_eq(requests[7].binary, requests[3].binary);
    cr_assert_null(strstr(strstr(requests[7].binary->code, "body 3;") + 1, "body 3;"));
    cr_assert_str_eq(requests[20].message, "ERROR twice\n");
    cr_assert_str_eq(requests[21].message, "ERROR twice\n");
}

Test(batch, a_bad_body_fails_alone_with_its_own_message)
{
    programs[5].own = "ERROR five\n";
    programs[6].own = "ERROR six\n";
    obtain_all();
    for (int i = 0; i < MANY; i++)
        cr_assert_eq(requests[i].status, i == 5 || i == 6 ? JK_ERROR_COMPILE : JK_OK);
    cr_assert_str_eq(requests[5].message, "ERROR five\n");
    cr_assert_str_eq(requests[6].message, "ERROR six\n");
    cr_assert_not(is_alone(MANY - 1), "the other batches stand");
}

Test(batch, only_programs_with_the_same_surroundings_are_joined)
{
    struct environment other = {.hash = {1, 2}};
    scratch_write("late/outer.h", "");
    programs[1].environment = &other;
    programs[2].shared = "other\n";
    programs[3].batchable = false;
    programs[4].own = "#include <outer.h>\n";
    programs[5].own = "__TIME__\n";
    obtain_all();
    for (int i = 0; i < MANY; i++)
        cr_assert_eq(is_alone(i), i >= 1 && i <= 5, "program %d", i);
}

Test(batch, state_is_never_shared)
{
    rig.shared = "STATE\n";
    make_programs("body %d;\n");
    obtain_all();
    for (int i = 0; i < MANY; i++)
        cr_assert(is_alone(i));
}

Test(batch, a_warning_goes_only_to_its_program)
{
    rig.shared = "WARNING of all\n";
    make_programs("body %d;\n");
    programs[9].own = "WARNING of nine\n";
    obtain_all();
    for (int i = 0; i < MANY; i++)
        cr_assert_str_eq(requests[i].binary->warnings,
                         i == 9 ? "WARNING of all\nWARNING of nine\n" : "WARNING of all\n");
    cr_assert_not(is_alone(MANY - 1), "a warning in the shared text does not stop batching");
}

static void join_with(struct compiler *compiler)
{
    if (compiler->missing)
        cr_skip_test("%s", compiler->missing);
    struct cache *cache;
    assert_ok(cache_create(&rig.settings, compiler, &rig.log, &cache));
    rig.shared = "#include <jitkiln/prelude.h>\n";
    make_programs("extern \"C\" __global__ void entry_%d(int *out) { *out = 1; }\n"
                  "JK_KERNEL_ENTRY(entry_%d)\n");
    cache_obtain_many(cache, requests, 12);
    for (int i = 0; i < 12; i++) {
        cr_assert_eq(requests[i].status, JK_OK, "%s", requests[i].message);
        cr_assert_eq(requests[i].binary, requests[0].binary);
    }
    cr_assert_not_null(memmem(requests[0].binary->code, requests[0].binary->code_bytes, "entry_11",
                              strlen("entry_11")));
    stop();

    programs[20].own = "#line 1 \"bad\"\n__global__ void bad() { typo; }\n";
    programs[22].own = "__device__ int calls;\nextern \"C\" __global__ void count() { calls++; }\n";
    cache_obtain_many(cache, requests + 20, 2);
    assert_contains(requests[20].message, "bad:1:");
    cr_assert_eq(requests[21].status, JK_OK);
    cache_obtain_many(cache, requests + 22, 2);
    cr_assert(requests[22].binary && is_alone(22));
    cache_destroy(cache);
    compiler->ops->destroy(compiler);
}

Test(batch, works_with_nvrtc)
{
    join_with(nvrtc_for(getenv("JITKILN_NVRTC"), "sm_80", 0));
}

Test(batch, works_with_the_host_compiler)
{
    struct compiler *compiler;
    assert_ok(host_compiler_create(&rig.log, &compiler));
    join_with(compiler);
}
