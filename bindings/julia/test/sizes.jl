# Written by `make bindings`: the size of each struct in C.
@test sizeof(Jitkiln.C.jk_device_info) == 368
@test sizeof(Jitkiln.C.jk_options) == 160
@test sizeof(Jitkiln.C.jk_stats) == 128
@test sizeof(Jitkiln.C.jk_arg) == 32
@test sizeof(Jitkiln.C.jk_dim3) == 24
@test sizeof(Jitkiln.C.jk_launch) == 136
@test sizeof(Jitkiln.C.jk_example) == 72
@test sizeof(Jitkiln.C.jk_module_options) == 104
@test sizeof(Jitkiln.C.jk_source) == 56
@test sizeof(Jitkiln.C.jk_attributes) == 104
@test sizeof(Jitkiln.C.jk_tunable) == 64
@test sizeof(Jitkiln.C.jk_tuning) == 240
@test sizeof(Jitkiln.C.jk_choice) == 344
