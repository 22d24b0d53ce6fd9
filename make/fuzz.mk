# `make fuzz` runs libFuzzer on each parser in tests/fuzz for FUZZ_SECONDS. What it learns, and any
# input that crashes, stays in $(BUILD)/fuzz.
FUZZ_SECONDS ?= 30
FUZZ_RUNS := $(patsubst tests/fuzz/%.c,fuzz-%,$(wildcard tests/fuzz/*.c))

.PHONY: fuzz $(FUZZ_RUNS)

fuzz: | need-fuzzer
	$(MAKE) $(FUZZ_RUNS) BUILD=$(BUILD)/fuzz CC=clang-22 \
	    SANITIZE='-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

$(FUZZ_RUNS): fuzz-%: $(BUILD)/obj/tests/fuzz/%.o $(LIB_OBJECTS)
	@mkdir -p $(BUILD)/corpus/$*
	$(CC) $(SANITIZE) -fsanitize=fuzzer $(LDFLAGS) $^ $(LIBS) -o $(BUILD)/$*
	$(BUILD)/$* $(BUILD)/corpus/$* -dict=tests/fuzz/words.dict -max_total_time=$(FUZZ_SECONDS) \
	    -timeout=10 -artifact_prefix=$(BUILD)/$*- -verbosity=0 -print_funcs=0 -print_final_stats=1
