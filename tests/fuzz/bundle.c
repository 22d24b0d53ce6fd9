#include "cache/bundle.h"

#include <assert.h>

#include "fuzz.h"

static void parse(struct reader file)
{
    struct bundle bundle;
    if (bundle_open(file, "input", "sm_90", &bundle) == JK_OK)
        for (size_t i = 0; i < bundle.programs.count; i++)
            assert(bundle_find(&bundle, bundle.programs.items[i].identity)->fitness >=
                   bundle.programs.items[i].fitness);
    bundle_close(&bundle);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes)
{
    return fuzz_file(data, bytes, "JKBUNDLE", parse);
}
