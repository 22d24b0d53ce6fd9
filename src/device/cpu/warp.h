// What the lanes of a warp do together: shuffles, votes, matches and reductions.
#pragma once

#include <stdint.h>

#include "device/cpu/abi.h"

enum { WARP_SIZE = 32 };

// Runs the statement that follows with `lane` set to each bit of `lanes`, lowest first.
#define FOR_EACH_LANE(lane, lanes)                                                                 \
    for (uint32_t rest_ = (lanes), (lane); rest_ && ((lane) = (uint32_t)__builtin_ctz(rest_), 1);  \
         rest_ &= rest_ - 1)

// Gives their results to those of the `waiting` lanes whose partners have all arrived or exited,
// and returns them. `threads` starts at the warp's first lane.
uint32_t warp_exchange(struct jk_cpu_thread *threads, uint32_t waiting, uint32_t live);
