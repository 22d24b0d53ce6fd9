# Three whole programs, which bench/workloads/run.py times beside the same in CuPy.
# make test-workloads   runs each at a tiny size, on a GPU if there is one

WORKLOADS := $(BUILD)/bench/particles $(BUILD)/bench/query

$(WORKLOADS): $(BUILD)/bench/%: bench/workloads/%.c bench/workloads/workload.h $(SHARED)
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) $< $(LINK_JITKILN) -o $@

.PHONY: test-workloads

bench-programs: $(WORKLOADS)

test-bindings: test-workloads

test-workloads: $(WORKLOADS) python $(PYTHON_TOOLS)/installed | need-compiler
	$(ON_ANY_DEVICE) WORKLOAD_SIZE=1000 $(BUILD)/bench/particles >/dev/null
	$(ON_ANY_DEVICE) WORKLOAD_SIZE=10007 $(BUILD)/bench/query <bench/workloads/queries.txt >/dev/null
	$(WITH_PACKAGE) WORKLOAD_SIZE=90 $(PYTHON_TOOLS)/python bench/workloads/images.py >/dev/null
