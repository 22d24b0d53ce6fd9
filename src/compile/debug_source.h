// Puts the user's text on disk, where a debugger or profiler can show it.
#pragma once

#include "base/text.h"
#include "compile/program.h"

// The private folder that holds the files: $TMPDIR/jitkiln-source-UID. It is not made until it is
// needed. NULL if there is no memory.
char *debug_source_folder(void);

// Adds `source` to `relocated`. Each run of lines under `#line 1 "name"` is saved as
// folder/HASH/name and its directive names that file; a run that cannot be saved keeps its name.
// Files are named by their contents and outlive the process, as cached binaries refer to them.
void debug_source_save(const char *folder, const char *source, struct text *relocated);

// Saves a program's texts again, since a cached binary can outlast the temporary folder.
void debug_source_refresh(const struct program *program);

// Turns each such path in a compiler's messages back into its name, in place.
void debug_source_restore_names(const char *folder, char *messages);
