// Works out which files a program reads, which NVRTC cannot be asked.
//
// It follows every directive whatever condition it is under, and where compilers search differently
// it does as each does. So it may list too much, which costs a compile now and then, but never too
// little, which would run stale code.
#pragma once

#include "cache/memory.h"
#include "compile/compiler.h"

enum dependency_scope { WITH_TOOLKIT, WITHOUT_TOOLKIT };

// Fails only for want of memory: any other trouble becomes the manifest's obstacle, and may change
// the last error. Programs that differ only in their code share one search, which `known` keeps.
jk_status dependencies_find(struct memory *known, const struct compiler *compiler,
                            const struct program *program, enum dependency_scope scope,
                            struct manifest **manifest);
