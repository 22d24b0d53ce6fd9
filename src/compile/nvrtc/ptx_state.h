// Whether compiled GPU code keeps anything between launches.
#pragma once

// True if `ptx` uses a variable of its own in global memory, other than the compiler's read-only
// ones. PTX does not mark a user's table as constant, so that counts too.
bool ptx_has_state(const char *ptx);
