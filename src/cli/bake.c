// jitkiln bake
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/file.h"
#include "cache/bundle.h"
#include "cache/dependencies.h"
#include "cache/record.h"
#include "cli/cli.h"
#include "compile/batch.h"
#include "source/explain.h"

// Progress is shown between rounds, and each is large enough to keep the threads busy.
enum { ROUND_PROGRAMS = 192 };

struct bakery {
    struct strings targets, include_dirs;
    const char *output;
    bool quiet;

    ARRAY_OF(struct text) files;
    struct record record;
    struct bundle_writer writer;
    size_t failure_count;
};

static jk_status add_targets(struct strings *targets, const char *list)
{
    for (const char *at = list; *(at += strspn(at, ",; ")); at += strcspn(at, ",; ")) {
        const char *prefix = *at >= '0' && *at <= '9' ? "sm_" : "";
        char *target = string_format("%s%.*s", prefix, (int)strcspn(at, ",; "), at);
        if (target && strings_contain(targets, target))
            free(target);
        else if (!strings_take(targets, target))
            return fail_memory();
    }
    return JK_OK;
}

static jk_status read_command_line(int argc, char **argv, struct bakery *bakery)
{
    static const struct option names[] = {
        {"arch", required_argument, NULL, 'a'},
        {"output", required_argument, NULL, 'o'},
        {"quiet", no_argument, NULL, 'q'},
        {},
    };
    jk_status status = JK_OK;
    for (int letter; (letter = next_option(argc, argv, ":a:o:I:q", names, &status));) {
        if (letter == 'a')
            status = add_targets(&bakery->targets, optarg);
        else if (letter == 'I')
            status = add_folder(&bakery->include_dirs, optarg);
        else if (letter == 'o')
            bakery->output = optarg;
        else
            bakery->quiet = true;
    }
    if (status != JK_OK)
        return status;
    if (optind == argc || !bakery->targets.count || !bakery->output)
        return fail(JK_ERROR_ARGUMENT, "bake needs a record, --arch and --output");
    return check_output(bakery->output, argv + optind, argc - optind);
}

// A slip in the last name should not come to light after the others have been baked.
static jk_status check_target(const char *target)
{
    struct compiler *compiler;
    jk_status status = open_compiler(target, &compiler);
    if (status == JK_OK)
        compiler->ops->destroy(compiler);
    return status;
}

static jk_status read_record(struct bakery *bakery, const char *path)
{
    if (!array_push(&bakery->files, (struct text){}))
        return fail_memory();
    struct text *file = &bakery->files.items[bakery->files.count - 1];
    jk_status status = file_read(path, RECORD_MAX_BYTES, file);
    if (status != JK_OK)
        return status;
    return record_parse(&bakery->record, wire_reader(file), path, &bakery->include_dirs);
}

static jk_status check_record(const struct record *record)
{
    if (record->damaged_count)
        fprintf(stderr,
                "jitkiln: warning: skipped %zu damaged part%s of the record; running the "
                "application again adds what is missing\n",
                record->damaged_count, plural(record->damaged_count));
    if (record->foreign_count)
        fprintf(stderr, "jitkiln: warning: skipped %zu program%s recorded by another release\n",
                record->foreign_count, plural(record->foreign_count));
    if (!record->programs.count)
        return fail(JK_ERROR_FILE, "the record holds no programs; run the application with "
                                   "JITKILN_RECORD set to its path");
    return JK_OK;
}

// A program that does not compile is shown and counted, so that one run reveals them all.
static jk_status collect(struct bakery *bakery, const char *target, const struct batch_job *job,
                         bool was_needed, const struct manifest *manifest)
{
    const char *message = job->message ? job->message : "out of host memory";
    if (job->status == JK_ERROR_COMPILE && !was_needed)
        return JK_OK;
    if (job->status == JK_ERROR_COMPILE) {
        struct text plain = {};
        explain_diagnostics(job->program.own, message, &plain);
        fprintf(stderr, "%s\njitkiln: %s does not compile for %s\n", text_string(&plain),
                job->program.name, target);
        text_free(&plain);
        bakery->failure_count++;
        return JK_OK;
    }
    if (job->status != JK_OK)
        return fail(JK_ERROR_UNAVAILABLE, "%s", message);
    const char *touched = manifest_touched_path(manifest);
    if (touched)
        return fail(JK_ERROR_FILE, "%s changed while it was being compiled", touched);
    bundle_writer_add(&bakery->writer, &job->program, target, job->binary, manifest);
    return JK_OK;
}

static jk_status bake_round(struct bakery *bakery, struct compiler *compiler, struct memory *known,
                            const struct recorded *programs, size_t count)
{
    struct batch_job jobs[ROUND_PROGRAMS] = {}, *queue[ROUND_PROGRAMS];
    struct manifest *manifests[ROUND_PROGRAMS] = {};
    jk_status status = JK_OK;
    for (size_t i = 0; !status && i < count; i++) {
        queue[i] = &jobs[i];
        jobs[i].program = programs[i].program;
        status = dependencies_find(known, compiler, &jobs[i].program, WITH_TOOLKIT, &manifests[i]);
        if (status == JK_OK)
            jobs[i].program.dependencies = manifest_digest(manifests[i]);
    }
    if (status == JK_OK)
        batch_compile(compiler, queue, count, &(struct batch_costs){});

    for (size_t i = 0; i < count; i++) {
        if (status == JK_OK)
            status =
                collect(bakery, compiler->target, &jobs[i], programs[i].was_needed, manifests[i]);
        manifest_release(manifests[i]);
        binary_release(jobs[i].binary);
        free(jobs[i].message);
    }
    return status;
}

static jk_status bake_target(struct bakery *bakery, const char *target)
{
    struct compiler *compiler;
    jk_status status = open_compiler(target, &compiler);
    if (status != JK_OK)
        return status;

    struct memory known = MEMORY_EMPTY;
    size_t total = bakery->record.programs.count;
    for (size_t done = 0, count; !status && done < total; done += count) {
        count = MIN(total - done, ROUND_PROGRAMS);
        if (!bakery->quiet)
            fprintf(stderr, "%s: compiling %zu to %zu of %zu\n", target, done + 1, done + count,
                    total);
        status = bake_round(bakery, compiler, &known, bakery->record.programs.items + done, count);
    }
    memory_clear(&known);
    compiler->ops->destroy(compiler);
    return status;
}

static jk_status write_bundle(const struct bakery *bakery)
{
    if (bakery->failure_count)
        return fail(JK_ERROR_FILE, "%s was not written, as %zu compile%s failed", bakery->output,
                    bakery->failure_count, plural(bakery->failure_count));
    struct text file = {};
    jk_status status = bundle_writer_finish(&bakery->writer, &file);
    if (status == JK_OK)
        status = write_output(bakery->output, file.data, file.length);
    size_t programs = bakery->writer.program_count, targets = bakery->targets.count;
    if (status == JK_OK && !bakery->quiet)
        fprintf(stderr, "wrote %s: %zu program%s across %zu architecture%s, %zu bytes\n",
                bakery->output, programs, plural(programs), targets, plural(targets), file.length);
    text_free(&file);
    return status;
}

static jk_status run(int argc, char **argv)
{
    struct bakery bakery = {};
    jk_status status = read_command_line(argc, argv, &bakery);
    for (size_t i = 0; !status && i < bakery.targets.count; i++)
        status = check_target(bakery.targets.items[i]);
    for (int i = optind; !status && i < argc; i++)
        status = read_record(&bakery, argv[i]);
    if (status == JK_OK)
        status = check_record(&bakery.record);
    for (size_t i = 0; !status && i < bakery.targets.count; i++)
        status = bake_target(&bakery, bakery.targets.items[i]);
    if (status == JK_OK)
        status = write_bundle(&bakery);

    bundle_writer_free(&bakery.writer);
    record_free(&bakery.record);
    for (size_t i = 0; i < bakery.files.count; i++)
        text_free(&bakery.files.items[i]);
    free(bakery.files.items);
    strings_free(&bakery.targets);
    strings_free(&bakery.include_dirs);
    return status;
}

const struct command bake_command = {
    "bake",
    "compiles recorded programs into a bundle that runs without NVRTC",
    "usage: jitkiln bake RECORD... --arch LIST --output BUNDLE [OPTION]...\n\n"
    "A run with JITKILN_RECORD=FILE records every program it needs. This compiles them into one\n"
    "file for jk_add_bundle. It needs NVRTC and the programs' header files, but no GPU.\n\n"
    "  -a, --arch LIST      such as sm_80,sm_90; `cpu` is this machine's processor\n"
    "  -o, --output BUNDLE  replaced only if everything compiles\n"
    "  -I FOLDER            searched for headers before the recorded folders\n"
    "  -q, --quiet          shows no progress\n",
    run,
};
