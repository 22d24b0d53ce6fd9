// Runs the kernels of an existing .cu file, one of them a template.
//
//     templates [PATH]     The default is samples/templates.cu.
#include "sample.h"

enum { COUNT = 100000, PER_THREAD = 4 };

int main(int argc, char **argv)
{
    jk_context *context = open_context();
    const char *instance = "scale<float, 4>";
    jk_module *module;
    check(jk_module_create_file(context, argc > 1 ? argv[1] : "samples/templates.cu",
                                &(jk_module_options){.instances = &instance, .instance_count = 1},
                                &module));
    for (size_t i = 0; i < jk_module_kernel_count(module); i++)
        printf("Kernel %s\n", jk_module_kernel_name(module, i));

    jk_kernel *ramp, *scale;
    jk_vector *values;
    check(jk_module_kernel(module, "ramp", &ramp));
    check(jk_module_kernel(module, instance, &scale));
    check(jk_vector_create(context, "float", COUNT, NULL, &values));
    check(jk_module_write(module, "offset", &(float){1}, sizeof(float)));
    check(jk_kernel_launch_n(ramp, COUNT, JK_ARGS(values, COUNT)));
    check(jk_kernel_launch_n(scale, COUNT / PER_THREAD, JK_ARGS(values, COUNT, 2.0f)));

    uint64_t scaled;
    float *host = allocate(COUNT, sizeof *host);
    check(jk_module_read(module, "elements_scaled", &scaled, sizeof scaled));
    check(jk_vector_read(values, 0, COUNT, host));
    bool right = scaled == COUNT;
    for (int i = 0; i < COUNT; i++)
        right &= host[i] == (float)(2 * i + 1);

    free(host);
    jk_vector_destroy(values);
    jk_kernel_destroy(ramp);
    jk_kernel_destroy(scale);
    jk_module_destroy(module);
    jk_context_destroy(context);
    return verdict(right);
}
