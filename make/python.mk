# make python                an importable package in $(BUILD)/python
# make test-python           its tests and samples, on a GPU if there is one
# make test-python-install   installs the last commit outside the checkout in each way, and uses it
# The tools live in a virtual environment in $(BUILD).

PYTHON ?= python3
PYTHON_TOOLS := $(BUILD)/python-tools/bin
PYTHON_HEADERS = -isystem "$$("$(PYTHON)" -c 'import sysconfig; print(sysconfig.get_path("include"))')"
PYTHON_OBJECTS := $(call objects_of,$(wildcard bindings/python/src/*.c))
PYTHON_EXTENSION := $(BUILD)/python/jitkiln/_core.abi3.so
PYTHON_FILES := $(patsubst bindings/%,$(BUILD)/%,$(wildcard bindings/python/jitkiln/*.py* \
                                                            bindings/python/jitkiln/py.typed))

.PHONY: python test-python test-python-install lint-python test-bindings

python: $(PYTHON_EXTENSION) $(PYTHON_FILES)

$(PYTHON_OBJECTS): $(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) $(PYTHON_HEADERS) -fPIC -fno-plt -fvisibility=hidden -MMD -MP -c $< -o $@

# The library's names are hidden, so that they cannot meet those of a libjitkiln.so in the process.
$(PYTHON_EXTENSION): $(PYTHON_OBJECTS) $(STATIC)
	@mkdir -p $(@D)
	$(CC) -shared $(SANITIZE) $(LDFLAGS) -Wl,--exclude-libs,ALL $^ $(LIBS) -o $@

$(PYTHON_FILES): $(BUILD)/%: bindings/%
	@install -D -m 644 $< $@

$(PYTHON_TOOLS)/installed: bindings/python/tools.txt | need-venv
	@echo "Installing with pip, into $(BUILD):" $$(cat $<)
	"$(PYTHON)" -m venv $(dir $(@D))
	$(@D)/pip install -q --disable-pip-version-check -r $<
	@touch $@

WITH_PACKAGE = PYTHONPATH=$(BUILD)/python $(ON_ANY_DEVICE)

test-bindings: test-python test-python-install

test-python: python $(PYTHON_TOOLS)/installed $(BUILD)/tests/fakes/driver.so | need-compiler
	$(WITH_PACKAGE) $(PYTHON_TOOLS)/pytest -q bindings/python/tests
	for sample in samples/python/*.py; do $(WITH_PACKAGE) $(PYTHON_TOOLS)/python $$sample || exit; done

test-python-install: $(PYTHON_TOOLS)/installed | need-compiler need-git need-xxhash
	+bindings/python/tests/install $(abspath $(PYTHON_TOOLS))/python

$(BUILD)/bench/bare.so: bench/languages/bare.c
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) $(TOOLKIT_HEADERS) $(PYTHON_HEADERS) -shared -fPIC $< \
	    -L$(CUDA_HOME)/lib64/stubs -lcuda -o $@

bench-programs: $(BUILD)/bench/bare.so

lint: lint-python

lint-python: python $(PYTHON_TOOLS)/installed
	$(PYTHON_TOOLS)/ruff check .
	$(PYTHON_TOOLS)/ruff format --check .
	$(PYTHON_TOOLS)/mypy bindings/python/jitkiln bench samples/python
	PYTHONPATH=$(BUILD)/python $(PYTHON_TOOLS)/stubtest --mypy-config-file pyproject.toml jitkiln._core

tidy/bindings/python/% tidy/bench/languages/bare.c: TIDY_FLAGS += $(PYTHON_HEADERS)
