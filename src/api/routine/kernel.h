#pragma once

#include "api/routine/routine.h"

struct jk_kernel {
    struct routine routine;
};
