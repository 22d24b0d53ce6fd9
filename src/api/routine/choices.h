// The builds that a loop's last few launches got, by their buffers of warm.h. One holds wherever
// the range, the spans and the pitch recur, since nothing else that led to it can change.
#pragma once

#include "api/routine/routine.h"

// For a variant whose plain build has a warm layout. NULL if memory runs out; `free` releases it.
struct choices *choices_create(const struct variant *variant, uint32_t pitch_leaves);

// Both do nothing if `choices` is NULL, or in use on another thread.
struct build *choices_recall(struct choices *choices, jk_shape wanted, const char *buffer);
void choices_keep(struct choices *choices, jk_shape wanted, const char *buffer,
                  struct build *build);
