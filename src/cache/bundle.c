#include "cache/bundle.h"

#include <stdlib.h>
#include <string.h>

#include "compile/compiler.h"

static const struct wire_format FORMAT = {"JKBUNDLE", 1};

enum { MAX_TARGETS = 256 };

// Folders differ from one machine to the next, so a file is known by its last name and contents.
static struct hash fingerprint_of(const struct dependency *file)
{
    struct hash name_hash = hash_string(basename(file->path));
    return (struct hash){name_hash.low ^ file->contents.low, name_hash.high ^ file->contents.high};
}

// ---- Writing ------------------------------------------------------------------------------------

static size_t index_of_binary(struct bundle_writer *writer, const struct binary *binary)
{
    struct hash key = hash_bytes(binary->code, binary->code_bytes);
    hash_add_string(&key, binary->directory);
    hash_add_string(&key, binary->ptx);
    hash_add_string(&key, binary->warnings);
    size_t number = table_get(&writer->binary_numbers, key);
    if (!number) {
        number = ++writer->binary_count;
        wire_add_binary(&writer->binaries, binary);
        writer->binaries.failed |= !table_set(&writer->binary_numbers, key, number);
    }
    return number - 1;
}

void bundle_writer_add(struct bundle_writer *writer, const struct program *program,
                       const char *target, const struct binary *binary,
                       const struct manifest *manifest)
{
    struct text headers = {};
    struct reader list = manifest->list;
    for (struct dependency file; dependency_next(&list, &file);)
        if (file.kind != DEPENDENCY_ABSENT)
            wire_add_hash(&headers, fingerprint_of(&file));

    struct text *output = &writer->programs;
    wire_add_hash(output, program->identity);
    wire_add_string(output, target);
    wire_add_string(output, program->name);
    wire_add_number(output, index_of_binary(writer, binary));
    wire_add_bytes(output, headers.data, headers.length);
    output->failed |= headers.failed;
    writer->program_count++;
    text_free(&headers);
}

jk_status bundle_writer_finish(const struct bundle_writer *writer, struct text *file)
{
    size_t start = wire_begin(file, FORMAT);
    wire_add_number(file, writer->binary_count);
    text_add_bytes(file, writer->binaries.data, writer->binaries.length);
    wire_add_number(file, writer->program_count);
    text_add_bytes(file, writer->programs.data, writer->programs.length);
    wire_seal(file, start);
    if (writer->binaries.failed || writer->programs.failed || file->failed)
        return fail_memory();
    if (file->length > BUNDLE_MAX_BYTES)
        return fail(JK_ERROR_LIMIT, "a bundle holds %zu bytes at most", BUNDLE_MAX_BYTES);
    return JK_OK;
}

void bundle_writer_free(struct bundle_writer *writer)
{
    text_free(&writer->binaries);
    text_free(&writer->programs);
    table_free(&writer->binary_numbers);
}

// ---- Reading ------------------------------------------------------------------------------------

// 0 if code for `baked` cannot run on `wanted`. The newest that can is the best: with the same
// major version its cubin loads, and otherwise the driver compiles its PTX.
static int fitness_of(const char *baked, const char *wanted)
{
    if (strcmp(baked, wanted) == 0)
        return INT32_MAX;
    int have = architecture_number(baked), want = architecture_number(wanted);
    bool runs = strchr(baked, 'a')   ? have == want
                : strchr(baked, 'f') ? have <= want && have / 10 == want / 10
                                     : have <= want;
    return runs ? have : 0;
}

static int compare_hashes(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(struct hash));
}

static int compare_programs(const void *left, const void *right)
{
    const struct baked *first = left, *second = right;
    int order = compare_hashes(&first->identity, &second->identity);
    return order ? order : second->fitness - first->fitness;
}

// What opening a bundle needs until it is open.
struct opener {
    struct reader fields;
    const char *target;
    ARRAY_OF(struct binary_slot) binaries;
    struct strings targets;
};

// A binary is copied only once a program for the target needs it.
struct binary_slot {
    struct reader fields;
    struct binary *binary;
};

// These return false if there is no memory. Damage shows in the opener's reader.
static bool read_binaries(struct opener *opener)
{
    struct reader *fields = &opener->fields;
    for (uint64_t count = wire_number(fields); count && !fields->failed; count--) {
        if (!array_push(&opener->binaries, (struct binary_slot){.fields = *fields}))
            return false;
        for (int part = 0; part < WIRE_BINARY_PARTS; part++)
            wire_bytes(fields);
    }
    return true;
}

static bool keep_program(struct bundle *bundle, struct baked baked, struct binary_slot *slot,
                         struct reader headers)
{
    if (!slot->binary && !(slot->binary = wire_binary(&slot->fields)))
        return false;
    baked.header_count = headers.left / WIRE_HASH_BYTES;
    baked.headers = calloc(baked.header_count + 1, sizeof *baked.headers);
    baked.binary = slot->binary;
    if (!baked.headers || !array_push(&bundle->programs, baked)) {
        free(baked.headers);
        return false;
    }
    binary_retain(baked.binary);
    for (size_t i = 0; i < baked.header_count; i++)
        baked.headers[i] = wire_hash(&headers);
    qsort(baked.headers, baked.header_count, sizeof *baked.headers, compare_hashes);
    return true;
}

static bool read_program(struct opener *opener, struct bundle *bundle)
{
    struct reader *fields = &opener->fields;
    struct baked baked = {.identity = wire_hash(fields)};
    const char *target = wire_string(fields);
    wire_string(fields); // The name is there for people who look into the file.
    uint64_t index = wire_number(fields);
    struct reader headers = wire_bytes(fields);
    fields->failed |= index >= opener->binaries.count || headers.left % WIRE_HASH_BYTES ||
                      opener->targets.count > MAX_TARGETS;
    if (fields->failed)
        return true;

    if (!strings_contain(&opener->targets, target) && !strings_add(&opener->targets, target))
        return false;
    baked.fitness = fitness_of(target, opener->target);
    return !baked.fitness || keep_program(bundle, baked, &opener->binaries.items[index], headers);
}

static jk_status read_fields(struct opener *opener, const char *name, struct bundle *bundle)
{
    bool ok = read_binaries(opener);
    struct reader *fields = &opener->fields;
    for (uint64_t count = wire_number(fields); ok && count && !fields->failed; count--)
        ok = read_program(opener, bundle);
    if (!ok)
        return fail_memory();
    if (!wire_ended_cleanly(fields))
        return fail(JK_ERROR_FILE, "%s is damaged", name);

    if (bundle->programs.count)
        qsort(bundle->programs.items, bundle->programs.count, sizeof(struct baked),
              compare_programs);
    struct text targets = {};
    for (size_t i = 0; i < opener->targets.count; i++)
        text_format(&targets, "%s%s", i ? ", " : "", opener->targets.items[i]);
    return text_finish(&targets, &bundle->targets);
}

jk_status bundle_open(struct reader file, const char *name, const char *target,
                      struct bundle *bundle)
{
    *bundle = (struct bundle){};
    struct frame frame;
    const char *problem = wire_open(&file, FORMAT, &frame);
    if (problem || file.left)
        return fail(JK_ERROR_FILE, "%s %s", name, problem ? problem : "has bytes after its end");

    struct opener opener = {.fields = frame.fields, .target = target};
    jk_status status = read_fields(&opener, name, bundle);
    for (size_t i = 0; i < opener.binaries.count; i++)
        binary_release(opener.binaries.items[i].binary);
    free(opener.binaries.items);
    strings_free(&opener.targets);
    return status;
}

void bundle_close(struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->programs.count; i++) {
        binary_release(bundle->programs.items[i].binary);
        free(bundle->programs.items[i].headers);
    }
    free(bundle->programs.items);
    free(bundle->targets);
    *bundle = (struct bundle){};
}

const struct baked *bundle_find(const struct bundle *bundle, struct hash identity)
{
    if (!bundle->programs.count)
        return NULL;
    // The identity is the first member, and the fittest of equals is the first of them.
    const struct baked *found = bsearch(&identity, bundle->programs.items, bundle->programs.count,
                                        sizeof *found, compare_hashes);
    while (found && found > bundle->programs.items && hash_equal(found[-1].identity, identity))
        found--;
    return found;
}

const char *baked_foreign_header(const struct baked *baked, const struct manifest *manifest)
{
    struct reader list = manifest->list;
    for (struct dependency file; dependency_next(&list, &file);) {
        struct hash fingerprint = fingerprint_of(&file);
        if (file.kind != DEPENDENCY_ABSENT &&
            !bsearch(&fingerprint, baked->headers, baked->header_count, sizeof fingerprint,
                     compare_hashes))
            return file.path;
    }
    return NULL;
}
