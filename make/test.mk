# One Criterion program holds every test. It links the library's objects, so it can reach internals.
# Each tests/fakes/NAME.c becomes the shared library $(BUILD)/tests/fakes/NAME.so.

TEST_OBJECTS := $(call objects_of,$(wildcard tests/*.c tests/support/*.c))
FAKES := $(patsubst %.c,$(BUILD)/%.so,$(wildcard tests/fakes/*.c))
SUITE := $(BUILD)/tests/suite

# Some tests hold our declarations against the toolkit's headers, and are skipped without them.
$(TEST_OBJECTS): CPPFLAGS += $(TOOLKIT_HEADERS)
$(TEST_OBJECTS): | need-criterion

# One test reads the program's own build id, which not every linker adds unasked.
TEST_LDFLAGS += -Wl,--build-id

$(SUITE): $(TEST_OBJECTS) $(LIB_OBJECTS) | $(FAKES)
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $(LDFLAGS) $(TEST_LDFLAGS) $^ -lcriterion $(LIBS) -o $@

$(BUILD)/tests/fakes/%.so: tests/fakes/%.c $(wildcard tests/fakes/*.h) src/device/cuda/driver.h
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) -Isrc -fPIC -shared $(FAKE_LDFLAGS) $< -o $@

$(BUILD)/tests/fakes/driver.so: FAKE_LDFLAGS = -Wl,-soname,libcuda.so.1

.PHONY: test test-suite test-sanitized test-threads test-alone test-samples

test: test-suite test-sanitized test-threads test-samples

# Each checks its own results. They run in the build folder, where their pictures end up.
test-samples: $(SAMPLES) | need-compiler
	@cd $(BUILD)/samples && ln -sfn "$(CURDIR)/samples" samples && for sample in $(notdir $^); do \
	    echo "$$sample:" && JITKILN_CACHE_DIR=cache ./$$sample || exit 1; done

# TESTS='cache/*' picks tests by name. With NVRTC but no GPU, each program that a test runs on the CPU
# is also compiled for a GPU, and the failures are collected in GPU_LOG.
GPU_LOG = $(if $(SANITIZE),,$(abspath $(BUILD))/tests/gpu-errors.log)

test-suite: $(SUITE) | need-compiler
	@rm -f "$(GPU_LOG)"
	$(if $(GPU_LOG),JITKILN_TEST_GPU_LOG="$(GPU_LOG)") $(SUITE) $(if $(TESTS),--filter '$(TESTS)')
	@! cat "$(GPU_LOG)" 2>/dev/null

test-sanitized:
	$(MAKE) test-suite BUILD=$(BUILD)/sanitized \
	    SANITIZE='-fsanitize=address,undefined -fno-sanitize-recover=all'

# The suites that run the library on several threads. TSan cannot follow a forked child's threads.
# It also warns that it ignores fences, but the only one orders nothing but atomics.
THREADED := soak context graph module batch prepare cpu_device blocks nvrtc nvrtc_pch stream
THREADED_TESTS = @($(subst $() ,|,$(THREADED)))/!(*fork*)

test-threads:
	$(MAKE) test-suite BUILD=$(BUILD)/threads SANITIZE='-fsanitize=thread -Wno-tsan' \
	    TESTS='$(or $(TESTS),$(THREADED_TESTS))'

# For a GPU that nothing else is using.
test-alone: $(SUITE)
	JITKILN_TEST_ALONE=1 $(SUITE) --jobs 1 --filter '*_alone/*'

# Needs a GPU. It leaves out the tests that never reach one, fault on purpose, use fakes that the
# tool would displace, depend on timing, or would take hours.
UNCHECKED := batch bundle cache cpu_device cuda_driver cuda_faults dependencies device_errors \
             diagnostics explain file host_compiler input nvrtc nvrtc_find nvrtc_pch profiler shape \
             soak store
UNCHECKED_NAMES := fault_in_device*|each_driver_call*|fastest_wins*|*2_to_the*|*past_one_grid*
UNCHECKED_NAMES := $(UNCHECKED_NAMES)|*hundred_thousand*
CHECKED_TESTS = !($(subst $() ,|,$(UNCHECKED)))/!($(UNCHECKED_NAMES))

.PHONY: test-memcheck test-racecheck

test-memcheck test-racecheck: test-%: $(SUITE)
	compute-sanitizer --tool $* --target-processes all --report-api-errors no --error-exitcode 9 \
	    $(SUITE) --filter '$(or $(TESTS),$(CHECKED_TESTS))'
