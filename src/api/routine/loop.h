// Loops, and the search for the build that suits a launch.
#pragma once

#include "api/routine/binding.h"
#include "shape/choose.h"

struct jk_for {
    struct routine routine;
    _Atomic jk_shape wanted;
};

// Describes a launch over `range`.
void loop_situation(const jk_for *loop, const struct binding *binding, struct range range,
                    struct situation *situation);

// The build for a situation. If there is none yet, `*build` is NULL and `*plan` is what to build
// before asking again.
jk_status loop_find_build(struct variant *variant, struct situation *situation, struct plan *plan,
                          struct build **build);

// Adds to the context's record the shapes that a longer launch would need.
void loop_record_shapes(struct variant *variant, const struct situation *situation);
