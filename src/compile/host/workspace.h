// The private folder in which one run of the host compiler works.
#pragma once

#include "base/text.h"

struct workspace {
    char *root;
    char *folder; // Where the files go: some way below the root, so that "../" stays private too.
};

// Makes it inside `parent`. The caller removes it whatever the outcome.
jk_status workspace_create(const char *parent, struct workspace *workspace);
void workspace_remove(struct workspace *workspace);

// Creates or replaces a file, and the folders on its way. A name that would lead out is refused.
jk_status workspace_write(const struct workspace *workspace, const char *subfolder,
                          const char *name, const char *text);
jk_status workspace_read(const struct workspace *workspace, const char *name,
                         struct text *contents);

// Runs a program there, without a shell and with no input, and puts all that it prints in `output`.
// `arguments` starts with its path. Both lists end in NULL.
jk_status workspace_run(const struct workspace *workspace, char *const *arguments,
                        char *const *variables, struct text *output);
