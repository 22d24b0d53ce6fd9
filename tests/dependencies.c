// The finder of header files, by itself and against the real compilers.
#include "cache/dependencies.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "support/nvrtc.h"
#include "support/rig.h"

static struct manifest *manifest;

TestSuite(dependencies, .init = rig_start, .fini = rig_stop);

static void find_with(const struct compiler *compiler, const struct environment *environment,
                      const char *own)
{
    struct memory known = MEMORY_EMPTY;
    struct program program = rig_program(own);
    program.environment = environment;
    manifest_release(manifest);
    assert_ok(dependencies_find(&known, compiler, &program, WITH_TOOLKIT, &manifest));
    memory_clear(&known);
}

static void find(const char *own)
{
    find_with(&rig.compiler, &rig.environment, own);
}

static bool lists(const char *path)
{
    struct reader list = manifest->list;
    for (struct dependency listed; dependency_next(&list, &listed);)
        if (strcmp(listed.path, path) == 0)
            return true;
    return false;
}

static void assert_reaches(const char *own, const char *name)
{
    find(own);
    cr_assert_null(manifest->obstacle, "%s in:\n%s", manifest->obstacle, own);
    cr_assert(lists(scratch_path(name)), "%s is not listed for:\n%s", name, own);
}

static void assert_uncacheable(const char *own, const char *reason)
{
    find(own);
    cr_assert_not_null(manifest->obstacle, "no obstacle in:\n%s", own);
    assert_contains(manifest->obstacle, reason);
    cr_assert(hash_equal(manifest_digest(manifest), (struct hash){}));
}

// Each of these reads dir/x.h.
static const char *const INCLUDES[] = {
    "  #  include\"dir/x.h\" // why\n",
    "int a;\r\n#include <dir/x.h>\r\n",
    "#inc\\\r\nlude \"dir/\\\nx.h\"",
    "/* one\ntwo */ # /**/ include /**/ <dir/x.h>\n",
    "%:include <dir/x.h>\n",
    "#if 0\ndon't\n#endif\n#include <dir/x.h>\n",
    "const char *const s = \"/*\";\n#include <dir/x.h>\n// */\n",
    "#define H \"dir/x.h\"\n#include H\n",
    "#define ROOT dir\n#define H <ROOT/x.h>\n#include H\n",
    "#if 1\n#define H <dir/x.h>\n#else\n#define H <y.h>\n#endif\n#include H\n",
    "#define x y\n#undef x\n#define H <dir/x.h>\n#include H\n",
    "#define Q(a) #a\n#define S(a) Q(a)\n#define F dir/x.h\n#include S(F)\n",
    "#define Q(a) # a\n#define ALIAS Q\n#include ALIAS( dir/x.h )\n",
    "#define P(a, b) <a ## b/x.h>\n#include P(d, ir)\n",
    "#define P(a) H_##a\n#define H_1 <dir/x.h>\n#include P(1)\n",
    "#define dir dir\n#define H <dir/x.h>\n#include H\n",
    "#define FIRST <names.h>\n#include FIRST\n#include SECOND\n",
};

static void write_headers_of_includes(void)
{
    scratch_write("late/dir/x.h", "#warning reached\n");
    scratch_write("late/names.h", "#define SECOND <dir/x.h>\n");
}

Test(dependencies, every_spelling_of_an_include_is_followed)
{
    write_headers_of_includes();
    for (size_t i = 0; i < COUNT_OF(INCLUDES); i++) {
        assert_reaches(INCLUDES[i], "late/dir/x.h");
        cr_assert(lists(scratch_path("early/dir/x.h")));
    }
}

Test(dependencies, nvrtc_reads_those_spellings_the_same_way)
{
    write_headers_of_includes();
    bench.environment = rig.environment;
    for (size_t i = 0; i < COUNT_OF(INCLUDES); i++) {
        compile_text(INCLUDES[i]);
        assert_contains(bench.binary ? bench.binary->warnings : jk_last_error(), "reached");
    }
}

Test(dependencies, comments_strings_and_unused_macros_name_nothing)
{
    find("// #include <a.h>\n/*\n#include <b.h>\n__DATE__ */\n// \\\n#include <c.h>\n"
         "auto s = R\"(\n#include <d.h>\n)\", t = \"__TIME__\";\n"
         "#ifdef USER_CONFIG\n#include USER_CONFIG\n#endif\n");
    cr_assert_null(manifest->obstacle);
    cr_assert_eq(manifest->list.left, 0);
}

Test(dependencies, has_include_is_followed_through_macros)
{
    const char *texts[] = {
        "#if 1 && __has_include ( \"x.h\" )\n#endif\n",
        "#if 0\n#elif __has_include_next(<x.h>)\n#endif\n",
        "#define H <x.h>\n#if __has_include(H)\n#endif\n",
        "#define HAS(a) __has_include(a)\n#if defined(__CUDACC__) && HAS(<x.h>)\n#endif\n",
        "#define HAS(a) __has_include(<a.h>)\n#define HAVE HAS(x)\n#if HAVE\n#endif\n",
        "#ifndef __has_include\n#define __has_include(a) 0\n#endif\n#if __has_include(<x.h>)\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_reaches(texts[i], "late/x.h");
}

Test(dependencies, files_as_editors_save_them_are_followed)
{
    const char *texts[] = {"\xEF\xBB\xBF#include <x.h>\r\n", "// caf\xE9\r#include <x.h>\r"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        scratch_write("late/outer.h", texts[i]);
        assert_reaches("#include <outer.h>\n", "late/x.h");
    }
    assert_reaches("#include <it's a//café.h>\n", "late/it's a//café.h");
}

Test(dependencies, headers_in_memory_hide_files_and_lead_to_others)
{
    cr_assert(array_push(&rig.environment.headers, (struct header){"m.h", "#include <x.h>\n"}));
    assert_reaches("#include <m.h>\n", "late/x.h");
    cr_assert_not(lists(scratch_path("early/m.h")));
    assert_reaches("#include <builtin.h>\n", "late/from_builtin.h");
}

Test(dependencies, options_define_macros_and_add_folders_and_includes)
{
    char *folder = string_format("-I %s ", scratch_path("third"));
    cr_assert(strings_take(&rig.environment.options, folder));
    cr_assert(strings_add(&rig.environment.options, "-DH=<x.h>"));
    cr_assert(strings_add(&rig.environment.options, "--pre-include=first.h"));
    assert_reaches("#include H\n", "third/x.h");
    cr_assert(lists(scratch_path("late/first.h")));

    cr_assert(strings_add(&rig.environment.options, "--define-macro=BUILT=__DATE__"));
    assert_uncacheable("", "the compiler options: it uses __DATE__");
}

Test(dependencies, include_next_goes_past_the_first_match)
{
    scratch_write("early/x.h", "#include_next <x.h>\n");
    assert_reaches("#include <x.h>\n", "late/x.h");
}

Test(dependencies, cycles_end_and_deep_nests_are_followed)
{
    scratch_write("late/a/one.h", "#include \"../b/two.h\"\n#include \"./one.h\"\n");
    scratch_write("late/b/two.h", "#include \"../a/one.h\"\n#include <0.h>\n");
    for (int depth = 0; depth < 1000; depth++) {
        char *name = string_format("late/%d.h", depth);
        char *text = string_format("#include <%d.h>\n", depth + 1);
        scratch_write(name, text);
        free(name);
        free(text);
    }
    assert_reaches("#include <a/one.h>\n", "late/1000.h");
}

Test(dependencies, what_cannot_be_known_is_an_obstacle)
{
    assert_uncacheable("#define STAMP __TIMESTAMP__\n", "sample: it uses __DATE__");
    assert_uncacheable("#define H <sm/__CUDA_ARCH__.h>\n#include H\n", "the compiler's own macros");
    assert_uncacheable("#define H(...) <__VA_ARGS__>\n#include H(x.h)\n", "too intricate");
    assert_uncacheable("#include \"/dev/null\"\n", "Not a regular file");

    struct text explosive = {};
    for (int level = 0; level < 40; level++)
        text_format(&explosive, "#define M%d(a) M%d(M%d(a a))\n", level, level + 1, level + 1);
    text_add(&explosive, "#include M0(x)\n");
    assert_uncacheable(explosive.data, "too intricate");
    text_free(&explosive);
}

Test(dependencies, programs_that_read_the_same_files_have_the_same_digest)
{
    scratch_write("late/x.h", "1");
    find("#include <x.h>\n#include <y.h>\none");
    struct hash first = manifest_digest(manifest);
    find("#include <y.h>\n#include <x.h>\ntwo");
    cr_assert(hash_equal(manifest_digest(manifest), first));
    scratch_write("late/x.h", "2");
    find("#include <y.h>\n#include <x.h>\ntwo");
    cr_assert_not(hash_equal(manifest_digest(manifest), first));
    find("");
    cr_assert_not(hash_equal(manifest_digest(manifest), (struct hash){}));
}

// ---- Against the compilers ----------------------------------------------------------------------

Test(dependencies, the_toolkit_is_cacheable_and_all_that_nvrtc_reads_of_it_is_listed)
{
    const char *text = "#include <cuda_fp16.h>\n#include <cooperative_groups.h>\n"
                       "#include <cuda/std/atomic>\n#include <cub/block/block_reduce.cuh>\n";
    need_toolkit_header("cub/block/block_reduce.cuh");
    find_with(bench.compiler, &bench.environment, text);
    cr_assert_null(manifest->obstacle, "%s", manifest->obstacle);

    cr_assert(strings_take(&bench.environment.options,
                           string_format("--fdevice-time-trace=%s", scratch_path("trace"))));
    if (compile_text(text) != JK_OK && strstr(jk_last_error(), "fdevice-time-trace"))
        cr_skip_test("this NVRTC cannot say what it read");
    cr_assert_not_null(bench.binary, "%s", jk_last_error());

    struct text trace = {};
    assert_ok(file_read(scratch_path("trace.json"), SIZE_MAX, &trace));
    size_t read_count = 0;
    for (char *rest = trace.data, *string; (string = strsep(&rest, "\""));) {
        if (*string == '/' && access(string, F_OK) == 0) {
            cr_assert(lists(string), "%s is not listed", string);
            read_count++;
        }
    }
    cr_assert_gt(read_count, 100);
    text_free(&trace);
}

// Six names, each of which can lie in four places. A header includes only later names.
enum { NAMES = 6 };

static void add_random_include(uint64_t *seed, int name, struct text *text)
{
    static const char *const headers[] = {"<h%d.h>", "\"h%d.h\"", "<sub/h%d.h>", "\"sub/h%d.h\""};
    char *header = string_format(headers[random_below(seed, COUNT_OF(headers))], name);
    if (random_below(seed, 3))
        text_format(text, "#if __has_include(%s)\n#include %s\n#endif\n", header, header);
    else
        text_format(
            text, "#undef NEXT\n#define NEXT %s\n#if __has_include(NEXT)\n#include NEXT\n#endif\n",
            header);
    free(header);
}

// Writes or deletes one header. Each version of one announces itself with a warning.
static void change_random_header(uint64_t *seed)
{
    static const char *const places[] = {"early", "early/sub", "late", "late/sub"};
    int name = (int)random_below(seed, NAMES);
    char *path = string_format("%s/h%d.h", places[random_below(seed, COUNT_OF(places))], name);
    struct text text = {};
    text_format(&text, "#pragma once\n#warning version_%d\n", (int)random_below(seed, 1000000));
    for (int later = name + 1; later < NAMES; later++)
        if (random_below(seed, 3) == 0)
            add_random_include(seed, later, &text);
    scratch_write(path, text.data);
    if (random_below(seed, 4) == 0)
        unlink(scratch_path(path));
    text_free(&text);
    free(path);
}

// Whenever the cache has a hit, the compiler must agree with it.
static void check_random_trees(struct compiler *compiler, uint64_t seed)
{
    if (compiler->missing)
        cr_skip_test("%s", compiler->missing);
    struct cache *cache;
    rig.log.verbose = false;
    assert_ok(cache_create(&rig.settings, compiler, &rig.log, &cache));
    struct text own = {};
    text_add(&own, "#line 1 \"mine\"\n");
    add_random_include(&seed, 0, &own);
    add_random_include(&seed, 1, &own);
    struct program program = rig_program(own.data);
    for (int i = 0; i < 16; i++)
        change_random_header(&seed);

    jk_stats stats = {};
    for (int step = 0; step < 50; step++) {
        change_random_header(&seed);
        uint64_t hits_before = stats.memory_hits;
        struct binary *cached, *fresh;
        assert_ok(cache_obtain(cache, &program, &cached));
        cache_stats(cache, &stats);
        if (stats.memory_hits > hits_before) {
            assert_ok(compiler->ops->run(compiler, &program, &fresh));
            cr_assert_str_eq(cached->warnings, fresh->warnings, "step %d", step);
            binary_release(fresh);
        }
        binary_release(cached);
    }
    cr_assert(stats.memory_hits >= 5 && stats.compiles >= 5);
    text_free(&own);
    cache_destroy(cache);
    compiler->ops->destroy(compiler);
}

Test(dependencies, random_trees_are_never_stale_with_nvrtc)
{
    check_random_trees(nvrtc_for(getenv("JITKILN_NVRTC"), "sm_80", 0), 1);
}

Test(dependencies, random_trees_are_never_stale_with_the_host_compiler)
{
    struct compiler *compiler;
    assert_ok(host_compiler_create(&rig.log, &compiler));
    check_random_trees(compiler, 2);
}
