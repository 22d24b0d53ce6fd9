// Makes one chosen allocation or file operation go wrong, in any thread. It reaches the calls that
// the library and the tests make themselves, not those inside other libraries.
//
//     for (size_t nth = 1, struck = true; struck; nth++) {
//         fault_arm(FAULT_ALLOCATION, nth);
//         jk_status status = ...;
//         struck = fault_disarm();
//         ...
//     }
#pragma once

#include <stddef.h>

enum fault {
    FAULT_ALLOCATION, // It returns NULL.
    FAULT_FILE,       // It fails with EIO. A write gets half of its bytes out first.
    FAULT_KILL,       // The process is killed at a file operation, or halfway through a write.
};

// `nth` counts from 1.
void fault_arm(enum fault fault, size_t nth);

// Says whether the fault struck.
bool fault_disarm(void);

// How many folders this process has listed.
size_t folder_listings(void);
