// Prints the low-level layer of a binding, or the test of its structs' sizes.
#include <stdio.h>

#include "api.h"

static const struct {
    const char *name;
    void (*write)(const struct api *api);
} outputs[] = {
    {"fortran", write_fortran},
    {"fortran-sizes", write_fortran_sizes},
    {"julia", write_julia},
    {"julia-sizes", write_julia_sizes},
};

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 3 && i < COUNT_OF(outputs); i++) {
        if (!is(argv[1], outputs[i].name))
            continue;
        struct api api = {};
        api_read(&api, argv[2]);
        outputs[i].write(&api);
        if (fflush(stdout) != 0 || ferror(stdout))
            die("cannot write the output");
        return 0;
    }
    die("usage: generator fortran|fortran-sizes|julia|julia-sizes HEADER");
}
