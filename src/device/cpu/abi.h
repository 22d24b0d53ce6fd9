// The records that the device shares with the code it runs.
#pragma once

#include "../../../builtin_headers/cpu/jitkiln/cpu/abi.h"
