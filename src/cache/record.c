#include "cache/record.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/file.h"

static const struct wire_format FORMAT = {"JKRECORD", 1};

enum { FRAME_CONTEXT = 1, FRAME_PROGRAM = 2 };

// Each one can cost a pass over the rest of the file.
enum { MAX_DAMAGED_STRETCHES = 100 };

// The very first write may have been cut short within its magic, and followed by another.
static jk_status check_start(struct reader file, const char *path)
{
    size_t same = 0;
    while (same < file.left && same < WIRE_MAGIC_BYTES && file.at[same] == FORMAT.magic[same])
        same++;
    size_t next = MIN(file.left - same, WIRE_MAGIC_BYTES);
    if (same < WIRE_MAGIC_BYTES && memcmp(file.at + same, FORMAT.magic, next) != 0)
        return fail(JK_ERROR_FILE, "%s is not a jitkiln record", path);
    return JK_OK;
}

static jk_status check_damage(size_t damaged_count, const char *path)
{
    if (damaged_count >= MAX_DAMAGED_STRETCHES)
        return fail(JK_ERROR_FILE, "the record %s is too damaged to use; delete it", path);
    return JK_OK;
}

// Takes the next whole frame off `input`, and whatever damage lies before it.
static bool next_frame(struct reader *input, struct frame *frame, size_t *damaged_count)
{
    for (struct reader rest = *input; rest.left && *damaged_count < MAX_DAMAGED_STRETCHES;) {
        if (!wire_open(&rest, FORMAT, frame)) {
            *input = rest;
            return true;
        }
        ++*damaged_count;
        const char *next = memmem(rest.at + 1, rest.left - 1, FORMAT.magic, WIRE_MAGIC_BYTES);
        rest = (struct reader){.at = next, .left = next ? rest.left - (size_t)(next - rest.at) : 0};
    }
    return false;
}

// ---- Writing ------------------------------------------------------------------------------------

struct recorder {
    pthread_mutex_t lock;
    char *path;
    struct table frames; // The checksums of those in the file,
    size_t read_bytes;   // up to here.
};

// Learns what was added to the file since the last look, by any process.
static jk_status catch_up(struct recorder *recorder, int descriptor)
{
    if (lseek(descriptor, 0, SEEK_END) < (off_t)recorder->read_bytes) { // It was started afresh.
        table_free(&recorder->frames);
        recorder->read_bytes = 0;
    }
    struct text added = {};
    int error = file_try_read_open(descriptor, recorder->read_bytes, RECORD_MAX_BYTES, &added);
    jk_status status = file_status(error, "read the record", recorder->path);

    struct reader input = wire_reader(&added);
    if (status == JK_OK && !recorder->read_bytes)
        status = check_start(input, recorder->path);
    size_t damaged_count = 0;
    for (struct frame frame; !status && next_frame(&input, &frame, &damaged_count);)
        status = table_set(&recorder->frames, frame.checksum, 1) ? JK_OK : fail_memory();
    if (status == JK_OK)
        status = check_damage(damaged_count, recorder->path);
    if (status == JK_OK)
        recorder->read_bytes += added.length - input.left;
    text_free(&added);
    return status;
}

static void add_strings(struct text *output, const struct strings *strings)
{
    wire_add_number(output, strings->count);
    for (size_t i = 0; i < strings->count; i++)
        wire_add_string(output, strings->items[i]);
}

// Keeps the frame only if the file lacks it.
static struct hash seal_if_new(const struct recorder *recorder, struct text *output, size_t start)
{
    struct hash checksum = wire_seal(output, start);
    if (table_get(&recorder->frames, checksum))
        output->length = start;
    return checksum;
}

static void encode(const struct recorder *recorder, const struct program *program, bool was_needed,
                   struct text *output)
{
    const struct environment *environment = program->environment;
    size_t start = wire_begin(output, FORMAT);
    wire_add_number(output, FRAME_CONTEXT);
    wire_add_string(output, JK_VERSION);
    wire_add_string(output, program->shared);
    wire_add_number(output, environment->debug);
    add_strings(output, &environment->include_dirs);
    add_strings(output, &environment->options);
    wire_add_number(output, environment->headers.count);
    for (size_t i = 0; i < environment->headers.count; i++) {
        wire_add_string(output, environment->headers.items[i].name);
        wire_add_string(output, environment->headers.items[i].text);
    }
    struct hash context = seal_if_new(recorder, output, start);

    start = wire_begin(output, FORMAT);
    wire_add_number(output, FRAME_PROGRAM);
    wire_add_hash(output, context);
    wire_add_hash(output, program->identity);
    wire_add_string(output, program->name);
    wire_add_string(output, program->own);
    wire_add_number(output, program->batchable);
    wire_add_number(output, was_needed);
    add_strings(output, &program->units);
    add_strings(output, &program->instances);
    seal_if_new(recorder, output, start);
}

// With no program, it only makes and checks the file.
static jk_status update(struct recorder *recorder, const struct program *program, bool was_needed)
{
    int descriptor = open(recorder->path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return file_status(errno, "open the record", recorder->path);

    struct text frames = {};
    jk_status status = catch_up(recorder, descriptor);
    if (status == JK_OK && program) {
        encode(recorder, program, was_needed, &frames);
        int error =
            frames.failed ? ENOMEM : file_try_write_open(descriptor, frames.data, frames.length);
        status = file_status(error, "add to the record", recorder->path);
    }
    text_free(&frames);
    close(descriptor);
    return status;
}

jk_status recorder_create(const char *path, struct recorder **recorder)
{
    *recorder = malloc(sizeof **recorder);
    if (!*recorder)
        return fail_memory();
    **recorder = (struct recorder){.lock = PTHREAD_MUTEX_INITIALIZER};
    jk_status status = path_absolute(path, &(*recorder)->path);
    if (status == JK_OK)
        status = update(*recorder, NULL, false);
    if (status != JK_OK) {
        recorder_destroy(*recorder);
        *recorder = NULL;
    }
    return status;
}

void recorder_destroy(struct recorder *recorder)
{
    if (!recorder)
        return;
    table_free(&recorder->frames);
    free(recorder->path);
    free(recorder);
}

jk_status recorder_add(struct recorder *recorder, const struct program *program, bool was_needed)
{
    pthread_mutex_lock(&recorder->lock);
    jk_status status = update(recorder, program, was_needed);
    pthread_mutex_unlock(&recorder->lock);
    return status;
}

// ---- Reading ------------------------------------------------------------------------------------

struct recorded_context {
    bool is_foreign;
    const char *shared;
    struct environment environment;
};

static bool read_strings(struct reader *fields, struct strings *strings)
{
    bool ok = true;
    for (uint64_t count = wire_number(fields); ok && count && !fields->failed; count--)
        ok = strings_add(strings, wire_string(fields));
    return ok;
}

// Reads a list that the record owns.
static bool read_list(struct record *record, struct reader *fields, struct strings *list)
{
    if (read_strings(fields, list) && (!list->count || array_push(&record->lists, *list)))
        return true;
    strings_free(list);
    return false;
}

// These two return false if there is no memory.
static bool read_context(struct record *record, struct frame *frame,
                         const struct strings *first_dirs)
{
    struct recorded_context *context = calloc(1, sizeof *context);
    if (!context || !array_push(&record->contexts, context)) {
        free(context);
        return false;
    }
    struct reader *fields = &frame->fields;
    struct environment *environment = &context->environment;
    context->is_foreign = strcmp(wire_string(fields), JK_VERSION) != 0;
    context->shared = wire_string(fields);
    environment->debug = wire_number(fields);
    environment->hash = frame->checksum;

    bool ok = true;
    for (size_t i = 0; ok && i < first_dirs->count; i++)
        ok = strings_add(&environment->include_dirs, first_dirs->items[i]);
    ok = ok && read_strings(fields, &environment->include_dirs) &&
         read_strings(fields, &environment->options);
    for (uint64_t count = wire_number(fields); ok && count && !fields->failed; count--) {
        struct header header = {.name = wire_string(fields)};
        header.text = wire_string(fields);
        ok = array_push(&environment->headers, header);
    }
    if (ok && wire_ended_cleanly(fields))
        return table_set(&record->by_checksum, frame->checksum, record->contexts.count);
    record->damaged_count++;
    return ok;
}

static bool read_program(struct record *record, struct reader *fields)
{
    size_t context_number = table_get(&record->by_checksum, wire_hash(fields));
    struct program program = {.identity = wire_hash(fields)};
    program.name = wire_string(fields);
    program.own = wire_string(fields);
    program.batchable = wire_number(fields);
    bool was_needed = wire_number(fields);
    if (!read_list(record, fields, &program.units) ||
        !read_list(record, fields, &program.instances))
        return false;
    if (!context_number || !wire_ended_cleanly(fields)) {
        record->damaged_count++;
        return true;
    }

    const struct recorded_context *context = record->contexts.items[context_number - 1];
    program.environment = &context->environment;
    program.shared = context->shared;
    // The table wants keys that are spread out, which the file's own word is no proof of.
    struct hash key = hash_bytes(&program.identity, sizeof program.identity);
    size_t number = table_get(&record->by_identity, key);
    if (context->is_foreign) {
        record->foreign_count++;
    } else if (number) {
        struct recorded *earlier = &record->programs.items[number - 1];
        *earlier = (struct recorded){program, was_needed || earlier->was_needed};
    } else {
        return array_push(&record->programs, (struct recorded){program, was_needed}) &&
               table_set(&record->by_identity, key, record->programs.count);
    }
    return true;
}

jk_status record_parse(struct record *record, struct reader file, const char *path,
                       const struct strings *first_dirs)
{
    jk_status status = check_start(file, path);
    for (struct frame frame; !status && next_frame(&file, &frame, &record->damaged_count);) {
        bool ok = wire_number(&frame.fields) == FRAME_CONTEXT
                      ? read_context(record, &frame, first_dirs)
                      : read_program(record, &frame.fields);
        status = ok ? JK_OK : fail_memory();
    }
    return status == JK_OK ? check_damage(record->damaged_count, path) : status;
}

void record_free(struct record *record)
{
    for (size_t i = 0; i < record->contexts.count; i++) {
        struct environment *environment = &record->contexts.items[i]->environment;
        free(environment->headers.items);
        strings_free(&environment->include_dirs);
        strings_free(&environment->options);
        free(record->contexts.items[i]);
    }
    for (size_t i = 0; i < record->lists.count; i++)
        strings_free(&record->lists.items[i]);
    free(record->lists.items);
    free(record->contexts.items);
    free(record->programs.items);
    table_free(&record->by_checksum);
    table_free(&record->by_identity);
    *record = (struct record){};
}
