// Lets one of the threads and processes that miss the same entry compile it while the others wait.
// A claim only saves work: where locks fail, everybody gets it.
//
// A claim is a lock on a range of one empty file, which the kernel drops when its holder dies. The
// range starts at a place that the key picks, and its length is the holder's process id.
#pragma once

#include "cache/store.h"

// One caller's claims. A zeroed one holds none.
struct claims {
    bool opened;
    int descriptor;
    uint64_t deadline_ns;
};

// False if someone else has it.
bool claims_take(struct claims *claims, const struct store *store, struct hash key);

// Gives up all the claims. Do so before waiting.
void claims_drop(struct claims *claims);

// Waits until nobody is working on `key`. All waits together last 20 seconds at most.
void claims_wait(struct claims *claims, struct hash key);

void claims_close(struct claims *claims);
