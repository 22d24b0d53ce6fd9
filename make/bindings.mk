# make bindings         rewrites the generated layers from the headers
# make fortran          libjitkiln_fortran.a and its modules
# make test-bindings    each language's tests and sample, and that the generated layers are current
# make bench-languages  a launch from each language, beside the same from C

.PHONY: bindings fortran test-bindings test-generated test-fortran test-julia test-ada \
        bench-languages language-programs

test-bindings: test-generated test-fortran test-julia test-ada

ON_ANY_DEVICE = JITKILN_DEVICE=$${JITKILN_DEVICE:-auto} JITKILN_CACHE_DIR=$(abspath $(BUILD))/cache

# ---- The generated layers ------------------------------------------------------------------------

GENERATOR := $(BUILD)/generator
HEADERS := $(wildcard include/*.h include/jitkiln/*.h)
WHOLE_API := include/jitkiln/algorithms.h
LIBCLANG_FLAGS = -isystem $$(llvm-config --includedir)

$(GENERATOR): $(wildcard bindings/generator/*.[ch]) src/base/array.c | need-libclang
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) -Isrc $(LIBCLANG_FLAGS) $(filter %.c,$^) $(LDFLAGS) \
	    -L$$(llvm-config --libdir) -lclang -o $@

# Each is written under $(FRESH) first, to be copied or compared.
FRESH := $(BUILD)/generated
FROM_GENERATOR := fortran/jitkiln_api.f90 fortran/sizes.inc julia/src/api.jl julia/test/sizes.jl
GENERATED := $(FROM_GENERATOR) ada/jitkiln_h.ads

$(FRESH)/fortran/jitkiln_api.f90: OUTPUT = fortran
$(FRESH)/fortran/sizes.inc: OUTPUT = fortran-sizes
$(FRESH)/julia/src/api.jl: OUTPUT = julia
$(FRESH)/julia/test/sizes.jl: OUTPUT = julia-sizes
$(FROM_GENERATOR:%=$(FRESH)/%): $(GENERATOR) $(HEADERS)
	@mkdir -p $(@D)
	$(GENERATOR) $(OUTPUT) $(WHOLE_API) >$@

$(FRESH)/ada/jitkiln_h.ads: bindings/ada/dump-spec $(HEADERS) | need-gnat
	@mkdir -p $(@D)
	$< $(WHOLE_API) >$@

bindings: $(GENERATED:%=$(FRESH)/%)
	cd $(FRESH) && cp --parents $(GENERATED) "$(CURDIR)/bindings"

test-generated: $(GENERATED:%=$(FRESH)/%)
	@for file in $(GENERATED); do diff -u bindings/$$file $(FRESH)/$$file || \
	    { echo "bindings/$$file is out of date: run \`make bindings\`"; exit 1; }; done

tidy/bindings/generator/%: TIDY_FLAGS += $(LIBCLANG_FLAGS)
$(addprefix tidy/,$(wildcard bindings/generator/*.c)): | need-libclang

# ---- What the tests and benchmarks share ---------------------------------------------------------

MEASURE := $(BUILD)/obj/bench/languages/measure.o

$(BUILD)/bench/measure.so: $(MEASURE) $(SHARED)
	@mkdir -p $(@D)
	$(CC) -shared $< $(LINK_JITKILN) -o $@

# ---- Fortran -------------------------------------------------------------------------------------

ifeq ($(origin FC),default)
FC := gfortran
endif
FFLAGS ?= -O2 -g
MODULES := $(BUILD)/fortran
# -frecursive keeps local arrays off static storage, so that any thread may call.
FORTRAN_FLAGS = -std=f2018 -Wall $(WERROR) -frecursive -fPIC $(FFLAGS)
# Each Fortran compiler has its own ISO_Fortran_binding.h.
DESCRIPTOR_FLAGS = -idirafter $$($(FC) -print-file-name=include)
FORTRAN_LIBRARY := $(BUILD)/lib/libjitkiln_fortran.a
FORTRAN_C_OBJECTS := $(call objects_of,$(wildcard bindings/fortran/*.c))
FORTRAN_PROGRAMS := $(BUILD)/tests/fortran $(BUILD)/samples/fortran_heat $(BUILD)/bench/fortran

$(FORTRAN_C_OBJECTS): CPPFLAGS += $(DESCRIPTOR_FLAGS)
$(FORTRAN_C_OBJECTS): | need-gfortran
tidy/bindings/fortran/%: TIDY_FLAGS += $(DESCRIPTOR_FLAGS)
$(addprefix tidy/,$(wildcard bindings/fortran/*.c)): | need-gfortran

$(MODULES)/%.o: bindings/fortran/%.f90 | need-gfortran
	@mkdir -p $(@D)
	$(FC) $(FORTRAN_FLAGS) -J$(@D) -c $< -o $@
$(MODULES)/jitkiln_api.o: $(MODULES)/jitkiln_support.o
$(MODULES)/jitkiln.o: $(MODULES)/jitkiln_api.o

$(FORTRAN_LIBRARY): $(addprefix $(MODULES)/jitkiln,.o _api.o _support.o) $(FORTRAN_C_OBJECTS)
	@mkdir -p $(@D)
	$(AR) rcs $@ $^

$(BUILD)/tests/fortran: bindings/fortran/tests.f90 bindings/fortran/sizes.inc $(MEASURE)
$(BUILD)/samples/fortran_heat: samples/fortran/heat.f90
$(BUILD)/bench/fortran: bench/languages/launch.f90 $(MEASURE)
$(FORTRAN_PROGRAMS): $(FORTRAN_LIBRARY) $(SHARED)
	@mkdir -p $(@D)
	$(FC) $(FORTRAN_FLAGS) -J$(MODULES) $(filter %.f90 %.o,$^) $(FORTRAN_LIBRARY) $(LINK_JITKILN) -o $@

fortran: $(FORTRAN_LIBRARY)

test-fortran: $(BUILD)/tests/fortran $(BUILD)/samples/fortran_heat | need-compiler
	$(ON_ANY_DEVICE) $(BUILD)/tests/fortran
	! $(ON_ANY_DEVICE) $(BUILD)/tests/fortran without-stat 2>$(MODULES)/stopped.log
	grep -q 'takes 3 arguments' $(MODULES)/stopped.log
	$(ON_ANY_DEVICE) $(BUILD)/samples/fortran_heat

.PHONY: install-fortran

install-fortran: install $(FORTRAN_LIBRARY)
	install -m 644 $(FORTRAN_LIBRARY) "$(DESTDIR)$(PREFIX)/lib"
	install -m 644 $(MODULES)/jitkiln.mod "$(DESTDIR)$(PREFIX)/include"

# ---- Julia ---------------------------------------------------------------------------------------

# That on the PATH, or else the one that need-julia installs. What it compiles stays in $(BUILD).
WITH_JULIA = PATH="$$PATH:$(CURDIR)/build/julia/bin" \
             JULIA_DEPOT_PATH="$(abspath $(BUILD))/julia-depot:"
JULIA = $(WITH_JULIA) JITKILN_LIBRARY="$(abspath $(SHARED))" julia --startup-file=no \
        --project=bindings/julia

test-julia: $(SHARED) | need-julia need-compiler
	$(ON_ANY_DEVICE) $(JULIA) --threads=4 bindings/julia/test/runtests.jl
	$(ON_ANY_DEVICE) $(JULIA) samples/julia/histogram.jl

# ---- Ada -----------------------------------------------------------------------------------------

ADAFLAGS ?= -O2 -g -gnatn
ADA_PACKAGES := $(wildcard bindings/ada/jitkiln*)
ADA_PROGRAMS := $(addprefix $(BUILD)/,tests/ada tests/ada_at_exit samples/ada_polynomial bench/ada)

$(BUILD)/tests/ada: bindings/ada/tests/tests.adb $(MEASURE)
$(BUILD)/tests/ada_at_exit: bindings/ada/tests/at_exit.adb $(wildcard bindings/ada/tests/*.ads)
$(BUILD)/samples/ada_polynomial: samples/ada/polynomial.adb
$(BUILD)/bench/ada: bench/languages/launch.adb $(MEASURE)
# gnatmake leaves files in the folder where it runs.
$(ADA_PROGRAMS): $(BUILD)/%: $(ADA_PACKAGES) $(SHARED) | need-gnat
	@mkdir -p $(@D) $(BUILD)/ada/$*
	cd $(BUILD)/ada/$* && gnatmake -q -f -gnatwa $(if $(WERROR),-gnatwe) $(ADAFLAGS) \
	    -aI"$(CURDIR)/bindings/ada" "$(abspath $(filter-out $(ADA_PACKAGES),$(filter %.adb,$^)))" \
	    -o "$(abspath $@)" -bargs -static \
	    -largs $(foreach file,$(filter %.o,$^),"$(abspath $(file))") -L../../../lib $(LINK_JITKILN)

test-ada: $(ADA_PROGRAMS) | need-compiler
	$(ON_ANY_DEVICE) $(BUILD)/tests/ada_at_exit | grep 'finalized at exit'
	$(ON_ANY_DEVICE) $(BUILD)/tests/ada
	$(ON_ANY_DEVICE) $(BUILD)/samples/ada_polynomial

# ---- Benchmarks ----------------------------------------------------------------------------------

language-programs: $(FORTRAN_PROGRAMS) $(ADA_PROGRAMS) $(BUILD)/bench/measure.so

bench-languages: $(BUILD)/bench/fortran $(BUILD)/bench/ada $(BUILD)/bench/measure.so \
                 | need-julia need-compiler
	@$(ON_ANY_DEVICE) $(BUILD)/bench/fortran
	@$(ON_ANY_DEVICE) $(BUILD)/bench/ada
	@$(ON_ANY_DEVICE) LD_PRELOAD="$(abspath $(BUILD))/bench/measure.so" $(JULIA) \
	    bench/languages/launch.jl
