# The examples in the docs are extracted into $(EXAMPLES), where tests include them.

EXAMPLES := $(BUILD)/examples

$(EXAMPLES)/extracted: README.md $(wildcard docs/*.md) scripts/extract-examples
	@scripts/extract-examples $(@D) $(filter %.md,$^)
	@for example in $(@D)/*.c; do grep -q "\"$${example##*/}\"" tests/docs.c || \
	    { echo "tests/docs.c does not include $$example"; exit 1; }; done
	@touch $@

$(BUILD)/obj/tests/docs.o tidy/tests/docs.c: $(EXAMPLES)/extracted
$(BUILD)/obj/tests/docs.o: CPPFLAGS += -I$(EXAMPLES)
tidy/tests/docs.c: TIDY_FLAGS += -isystem $(EXAMPLES)

.PHONY: test-binding-examples

test-bindings: test-binding-examples

test-binding-examples: $(EXAMPLES)/extracted $(FORTRAN_LIBRARY) $(SHARED) | need-julia need-gnat need-compiler
	$(FC) $(FORTRAN_FLAGS) -I$(EXAMPLES) -I$(MODULES) tests/docs/fortran.f90 $(FORTRAN_LIBRARY) \
	    $(LINK_JITKILN) -o $(EXAMPLES)/fortran
	$(ON_ANY_DEVICE) $(EXAMPLES)/fortran
	$(ON_ANY_DEVICE) $(JULIA) tests/docs/julia.jl $(EXAMPLES)
	cd $(EXAMPLES) && cp ada.1.ada main.adb && \
	    gnatmake -q -aI"$(CURDIR)/bindings/ada" main.adb -largs -L../lib $(LINK_JITKILN)
	$(ON_ANY_DEVICE) $(EXAMPLES)/main
