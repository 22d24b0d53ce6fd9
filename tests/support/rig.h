// A cache around a compiler that takes no time, for tests that need thousands of compiles.
//
// The "binary" is the program's text, followed by that of the file rig.header if there is one. A
// line that starts with ERROR fails, one with WARNING is a warning, and STATE gives it state.
#pragma once

#include "base/text.h"
#include "cache/cache.h"
#include "scratch.h"

// A test may change any field between calls.
struct rig {
    struct compiler compiler;
    struct cache_settings settings;
    struct environment environment;
    const char *shared;
    const char *header;
    void (*during_compile)(void);

    struct cache *cache;
    struct log log;
    struct text logged; // What the cache has said since it was opened, warnings marked "warning: ".
};

extern struct rig rig;

// For a suite's .init and .fini. The cache's folder is "cache", and the include folders are "early"
// and "late", all in the test's own.
void rig_start(void);
void rig_stop(void);

// Makes a new cache, as a new process would.
jk_status rig_try_reopen(void);
void rig_reopen(void);

// The program called "sample" whose own text is `own`.
struct program rig_program(const char *own);

// Obtains that program, and asserts that its binary is what compiling it now would give.
void rig_obtain(const char *own);

// The same in a new cache, and says whether that took a compile.
bool rig_compiles_anew(const char *own);

jk_stats rig_stats(void);

// The paths in the test's folder that match a shell pattern, sorted.
struct strings files_matching(const char *pattern);
size_t count_matching(const char *pattern);

// Runs `body` in a child process that exits with 0 afterwards. A child must not assert.
pid_t start_child(void (*body)(void));

// Its status, as waitpid gives it.
int await_child(pid_t child);
