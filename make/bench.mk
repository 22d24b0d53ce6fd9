# Each program prints figures, one to a line; bench/report.py runs them and sets them against the
# goals. Those for the GPU use the toolkit's headers and libraries to time the bare driver and NVRTC.

BENCH_CUDA_LIBS = -L$(CUDA_HOME)/lib64 -L$(CUDA_HOME)/lib64/stubs -Wl,-rpath,$(CUDA_HOME)/lib64 \
                  -lcuda -lnvrtc
GPU_BENCHES := $(patsubst %.c,$(BUILD)/%,$(filter-out %/support.c,$(wildcard bench/gpu/*.c)))
GPU_BENCHES := $(subst /gpu/,/,$(GPU_BENCHES))

$(GPU_BENCHES): $(BUILD)/bench/%: bench/gpu/%.c bench/gpu/support.c bench/gpu/support.h $(SHARED)
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) $(TOOLKIT_HEADERS) $(filter %.c,$^) $(LINK_JITKILN) $(BENCH_CUDA_LIBS) -o $@

# CUB's side is built ahead of time, for these GPUs. CUDA 13.0's nvcc goes up to C++20 and GCC 15;
# NVCC_CCBIN in the environment names its host compiler.
BENCH_ARCH ?= sm_90

$(BUILD)/obj/bench/%.o: bench/%.cu bench/gpu/support.h
	@mkdir -p $(@D)
	$(CUDA_HOME)/bin/nvcc -O2 -std=c++20 -arch=$(BENCH_ARCH) -Iinclude -c $< -o $@

$(BUILD)/bench/algorithms: $(BUILD)/obj/bench/gpu/algorithms.o $(BUILD)/obj/bench/gpu/support.o $(SHARED)
	$(CXX) $(filter %.o,$^) $(LINK_JITKILN) $(BENCH_CUDA_LIBS) -lcudart -o $@

$(BUILD)/obj/bench/gpu/support.o: CPPFLAGS += $(TOOLKIT_HEADERS)

.PHONY: bench bench-programs

bench-programs: $(GPU_BENCHES) $(BUILD)/bench/algorithms

bench: bench-programs python
	python3 bench/report.py $(BUILD)
