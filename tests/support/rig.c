#include "rig.h"

#include <glob.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

struct rig rig;

static void add_lines_starting(const char *text, const char *word, struct text *lines)
{
    for (const char *at = text; (at = strstr(at, word)); at++)
        text_format(lines, "%.*s\n", (int)strcspn(at, "\n"), at);
}

static jk_status translate(const struct program *program, struct text *code)
{
    text_format(code, "%s%s", program->shared, program->own);
    jk_status status = rig.header ? file_read(rig.header, SIZE_MAX, code) : JK_OK;
    return code->failed ? fail_memory() : status;
}

static jk_status run(struct compiler *compiler, const struct program *program,
                     struct binary **binary)
{
    if (compiler->missing)
        return fail(JK_ERROR_UNAVAILABLE, "%s", compiler->missing);
    struct text code = {}, errors = {}, warnings = {};
    jk_status status = translate(program, &code);
    if (rig.during_compile)
        rig.during_compile();
    add_lines_starting(text_string(&code), "ERROR", &errors);
    add_lines_starting(text_string(&code), "WARNING", &warnings);

    if (errors.failed || warnings.failed)
        status = fail_memory();
    if (status == JK_OK && errors.length)
        status = fail(JK_ERROR_COMPILE, "%s", errors.data);
    if (status == JK_OK &&
        !(*binary = binary_create(code.data, code.length + 1, "ptx", text_string(&warnings))))
        status = fail_memory();
    text_free(&code);
    text_free(&errors);
    text_free(&warnings);
    return status;
}

static bool has_state(const struct binary *binary)
{
    return strstr(binary->code, "STATE");
}

static void keep_message(void *user, jk_log_level level, const char *message)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    text_format(user, "%s%s\n", level == JK_LOG_WARNING ? "warning: " : "", message);
    pthread_mutex_unlock(&lock);
}

void rig_start(void)
{
    static const struct compiler_ops ops = {.run = run, .has_state = has_state};
    static const struct header builtin[] = {{"builtin.h", "#include <from_builtin.h>\n"}, {}};
    static const struct header *const lists[] = {builtin, NULL};
    rig = (struct rig){
        .compiler = {.ops = &ops, .target = "sm_90", .builtin_headers = lists},
        .settings.dir = scratch_path("cache"),
        .shared = "",
        .log = {keep_message, &rig.logged, .verbose = true},
    };
    cr_assert(strings_add(&rig.environment.include_dirs, scratch_path("early")));
    cr_assert(strings_add(&rig.environment.include_dirs, scratch_path("late")));
    rig_reopen();
}

void rig_stop(void)
{
    cache_destroy(rig.cache);
    text_free(&rig.logged);
}

jk_status rig_try_reopen(void)
{
    rig_stop();
    return cache_create(&rig.settings, &rig.compiler, &rig.log, &rig.cache);
}

void rig_reopen(void)
{
    assert_ok(rig_try_reopen());
}

struct program rig_program(const char *own)
{
    return (struct program){.name = "sample",
                            .environment = &rig.environment,
                            .shared = rig.shared,
                            .own = own,
                            .batchable = true,
                            .identity = hash_bytes(own, strlen(own))};
}

void rig_obtain(const char *own)
{
    struct program program = rig_program(own);
    struct text expected = {};
    assert_ok(translate(&program, &expected));
    struct binary *binary;
    assert_ok(cache_obtain(rig.cache, &program, &binary));
    cr_assert(strcmp(binary->code, expected.data) == 0, "got:\n%s\nfor:\n%s", binary->code,
              expected.data);
    binary_release(binary);
    text_free(&expected);
}

bool rig_compiles_anew(const char *own)
{
    rig_reopen();
    rig_obtain(own);
    return rig_stats().compiles;
}

jk_stats rig_stats(void)
{
    jk_stats stats = {};
    cache_stats(rig.cache, &stats);
    return stats;
}

struct strings files_matching(const char *pattern)
{
    struct strings paths = {};
    glob_t found = {};
    glob(scratch_path(pattern), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        cr_assert(strings_add(&paths, found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

size_t count_matching(const char *pattern)
{
    struct strings paths = files_matching(pattern);
    size_t count = paths.count;
    strings_free(&paths);
    return count;
}

pid_t start_child(void (*body)(void))
{
    pid_t child = fork();
    if (child == 0) {
        body();
        _exit(0);
    }
    cr_assert_gt(child, 0);
    return child;
}

int await_child(pid_t child)
{
    int status;
    cr_assert_eq(waitpid(child, &status, WUNTRACED), child);
    return status;
}
