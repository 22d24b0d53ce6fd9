// On the CPU a kernel needs an entry point that names it in source. So a quick first compile of
// each unit of a module, the survey, shows what the real one must add to it.
#pragma once

#include "base/text.h"
#include "compile/program.h"

// A zeroed one is empty.
struct host_module {
    struct strings symbols; // Of the kernels, each at the number of its entry point.
    struct text directory;
};

// Adds what must follow the unit that has `instances`, in its survey.
void host_module_ask(const struct strings *instances, struct text *generated);

// Reads a survey's object file, and adds what must follow that unit in the real compile.
jk_status host_module_answer(struct host_module *module, const struct text *object,
                             const struct strings *instances, struct text *generated);

// Completes the directory from the shared object.
jk_status host_module_list(struct host_module *module, const struct text *library);

void host_module_free(struct host_module *module);
