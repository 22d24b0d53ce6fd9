# make bench-cpu times the CPU device beside the same work in C with OpenMP. It needs no GPU.

.PHONY: bench-cpu

$(BUILD)/bench/cpu: bench/cpu.c $(SHARED)
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) -O3 -march=native -ffp-contract=fast -fopenmp $< $(LINK_JITKILN) -o $@

bench-cpu: $(BUILD)/bench/cpu | need-compiler
	$<

# For GCC's omp.h.
tidy/bench/cpu.c: TIDY_FLAGS += -idirafter $$($(CC) -print-file-name=include)
