# One Criterion program holds every test. It links the library's objects, so it can reach internals.
# Each tests/fakes/NAME.c becomes the shared library $(BUILD)/tests/fakes/NAME.so.

TEST_OBJECTS := $(call objects_of,$(wildcard tests/*.c tests/support/*.c))
FAKES := $(patsubst %.c,$(BUILD)/%.so,$(wildcard tests/fakes/*.c))
SUITE := $(BUILD)/tests/suite

# Some tests hold our declarations against the toolkit's headers, and are skipped without them.
$(TEST_OBJECTS): CPPFLAGS += $(TOOLKIT_HEADERS)
$(TEST_OBJECTS): | need-criterion

$(SUITE): $(TEST_OBJECTS) $(LIB_OBJECTS) | $(FAKES)
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $(LDFLAGS) $(TEST_LDFLAGS) $^ -lcriterion $(LIBS) -o $@

$(BUILD)/tests/fakes/%.so: tests/fakes/%.c $(wildcard tests/fakes/*.h) src/device/cuda/driver.h
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) -Isrc -fPIC -shared $(FAKE_LDFLAGS) $< -o $@

$(BUILD)/tests/fakes/driver.so: FAKE_LDFLAGS = -Wl,-soname,libcuda.so.1

.PHONY: test test-suite test-sanitized

test: test-suite test-sanitized

# TESTS='cache/*' picks tests by name.
test-suite: $(SUITE) | need-compiler
	$(SUITE) $(if $(TESTS),--filter '$(TESTS)')

test-sanitized:
	$(MAKE) test-suite BUILD=$(BUILD)/sanitized \
	    SANITIZE='-fsanitize=address,undefined -fno-sanitize-recover=all'
