#pragma once

#include "api/routine.h"

struct jk_kernel {
    struct routine routine;
};
