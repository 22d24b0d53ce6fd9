// Loops, and the search for the build that suits a launch.
#pragma once

#include "api/routine/binding.h"
#include "shape/choose.h"

struct jk_for {
    struct routine routine;
    _Atomic jk_shape wanted;
};

// `box` is NULL for a loop with one index, or where only a count is known, here and below.
static inline struct plane box_plane(const struct box *box)
{
    if (!box || box->rank != 2)
        return (struct plane){};
    return (struct plane){box->axes[0].begin, box->axes[1].begin, box->axes[0].extent,
                          box->axes[1].extent};
}

// Describes a launch over `range`. `params` is as in a binding.
void loop_situation(const jk_for *loop, const struct variant *variant, void *const *params,
                    struct range range, const struct box *box, struct situation *situation);

// The build for a situation. If there is none yet, `*build` is NULL and `*plan` is what to build
// before asking again.
jk_status loop_find_build(struct variant *variant, struct situation *situation, struct plan *plan,
                          struct build **build);

// The same for a launch whose arguments are in the buffer of warm.h, or NULL if there is none
// yet. It is kept among the variant's choices.
struct build *loop_find_warm_build(const jk_for *loop, struct variant *variant, char *buffer,
                                   struct range range, const struct box *box);

// Adds to the context's record the shapes that a longer launch would need.
void loop_record_shapes(struct variant *variant, const struct situation *situation);
