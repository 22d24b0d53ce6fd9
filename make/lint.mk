FORMATTED := $(shell find include src builtin_headers tests samples bench -type f \
               \( -name '*.[ch]' -o -name '*.cpp' -o -name '*.cu' -o -path 'builtin_headers/*' \))
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(FORMATTED)))
PYTHON_TOOLS := $(BUILD)/python-tools/bin

.PHONY: lint format lint-format lint-python $(TIDY_TARGETS)

lint: lint-format lint-python $(TIDY_TARGETS)

format: | need-clang-format
	clang-format -i $(FORMATTED)

lint-format: | need-clang-format
	@clang-format --dry-run -Werror $(FORMATTED)

$(TIDY_TARGETS): tidy/%: | need-clang-tidy need-xxhash need-criterion
	@clang-tidy --quiet $* -- $(INTERNAL_FLAGS) $(TOOLKIT_HEADERS) $(TIDY_FLAGS) 2>/dev/null

$(PYTHON_TOOLS)/ruff: | need-venv
	@echo "Installing with pip, into $(BUILD): ruff, mypy"
	python3 -m venv $(dir $(@D))
	$(@D)/pip install -q ruff==0.14.0 mypy==1.18.2

lint-python: $(PYTHON_TOOLS)/ruff
	$(PYTHON_TOOLS)/ruff check .
	$(PYTHON_TOOLS)/ruff format --check .
	$(PYTHON_TOOLS)/mypy --strict --ignore-missing-imports bench
