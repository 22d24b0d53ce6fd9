// What a tuning can choose from. A form is a value for each tunable, and so one kernel; a candidate
// is a form with a block size. Both are numbered from 0.
#pragma once

#include "api/routine/kernel.h"

struct candidates {
    jk_kernel *kernel;
    const jk_tuning *tuning;
    struct strings names; // The kernel's parameters, then the tunables.
    size_t form_count;
    size_t block_count; // For each form.
    struct hash hash;   // Of all that the choice depends on, the arguments and the device aside.
};

// Checks the tuning. Call candidates_free whatever the outcome.
jk_status candidates_read(jk_kernel *kernel, const jk_tuning *tuning,
                          struct candidates *candidates);
void candidates_free(struct candidates *candidates);

static inline size_t candidate_count(const struct candidates *candidates)
{
    return candidates->form_count * candidates->block_count;
}

// Sets the choice's values and launch.
void candidate_describe(const struct candidates *candidates, size_t number, jk_choice *choice);

// The kernel of a form, which the caller destroys whatever the outcome. One that is
// `for_messages` has its errors at the user's own columns, but cannot share a compile.
jk_status form_create(const struct candidates *candidates, size_t form, bool for_messages,
                      jk_kernel **kernel);
