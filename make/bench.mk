# Each program prints figures, one to a line; bench/report.py runs them and sets them against the
# goals. Those for the GPU use the toolkit's headers and libraries to time the bare driver and NVRTC.

BENCH_CUDA_LIBS = -L$(CUDA_HOME)/lib64 -L$(CUDA_HOME)/lib64/stubs -Wl,-rpath,$(CUDA_HOME)/lib64 \
                  -lcuda -lnvrtc
GPU_BENCHES := $(patsubst %.c,$(BUILD)/%,$(filter-out %/support.c,$(wildcard bench/gpu/*.c)))
GPU_BENCHES := $(subst /gpu/,/,$(GPU_BENCHES))

$(GPU_BENCHES): $(BUILD)/bench/%: bench/gpu/%.c bench/gpu/support.c bench/gpu/support.h $(SHARED)
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) $(TOOLKIT_HEADERS) $(filter %.c,$^) $(LINK_JITKILN) $(BENCH_CUDA_LIBS) -o $@

.PHONY: bench bench-programs

bench-programs: $(GPU_BENCHES)

bench: bench-programs
	python3 bench/report.py $(BUILD)
