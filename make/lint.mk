# A folder whose C needs more flags sets them in its own file: `tidy/FOLDER/%: TIDY_FLAGS = ...`.
FORMATTED := $(shell find include src builtin_headers tests samples bench bindings -type f \
               \( -name '*.[ch]' -o -name '*.cpp' -o -name '*.cu' -o -path 'builtin_headers/*' \))
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(FORMATTED)))

.PHONY: lint format lint-format $(TIDY_TARGETS)

lint: lint-format $(TIDY_TARGETS)

format: | need-clang-format-22
	clang-format-22 -i $(FORMATTED)

lint-format: | need-clang-format-22
	@clang-format-22 --dry-run -Werror $(FORMATTED)

# The analyzer follows a va_list only from the older va_start.
ANALYZER_FLAGS := -D__builtin_c23_va_start=__builtin_va_start

$(TIDY_TARGETS): tidy/%: | need-clang-tidy-22 need-xxhash need-criterion
	@clang-tidy-22 --quiet $* -- $(INTERNAL_FLAGS) $(TOOLKIT_HEADERS) $(ANALYZER_FLAGS) \
	    $(TIDY_FLAGS) 2>/dev/null
