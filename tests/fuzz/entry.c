#include "cache/entry.h"

#include "fuzz.h"

static void parse(struct reader file)
{
    struct entry_label label;
    struct entry entry;
    if (!entry_decode(file, &label, &entry))
        manifest_digest(entry.manifest); // Walks the list, without touching the paths in it.
    entry_release(&entry);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes)
{
    return fuzz_file(data, bytes, "JK-ENTRY", parse);
}
