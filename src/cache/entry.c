#include "cache/entry.h"

static const struct wire_format FORMAT = {"JK-ENTRY", 1};

struct entry entry_retain(struct entry entry)
{
    manifest_retain(entry.manifest);
    if (entry.binary)
        binary_retain(entry.binary);
    return entry;
}

void entry_release(struct entry *entry)
{
    manifest_release(entry->manifest);
    binary_release(entry->binary);
    *entry = (struct entry){};
}

void entry_encode(struct text *file, const struct entry_label *label, const struct entry *entry)
{
    size_t start = wire_begin(file, FORMAT);
    wire_add_hash(file, label->key);
    wire_add_string(file, label->name);
    wire_add_string(file, label->target);
    wire_add_bytes(file, entry->manifest->list.at, entry->manifest->list.left);
    wire_add_binary(file, entry->binary);
    wire_seal(file, start);
}

const char *entry_decode(struct reader file, struct entry_label *label, struct entry *entry)
{
    *entry = (struct entry){};
    struct frame frame;
    const char *problem = wire_open(&file, FORMAT, &frame);
    if (problem)
        return problem;

    label->key = wire_hash(&frame.fields);
    label->name = wire_string(&frame.fields);
    label->target = wire_string(&frame.fields);
    entry->manifest = manifest_create(wire_bytes(&frame.fields), NULL);
    entry->binary = wire_binary(&frame.fields);

    if (!wire_ended_cleanly(&frame.fields) || file.left)
        problem = "is damaged";
    else if (!entry->manifest || !entry->binary)
        problem = "does not fit in memory";
    if (problem)
        entry_release(entry);
    else
        entry->binary->dependencies = manifest_digest(entry->manifest);
    return problem;
}
