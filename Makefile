# make            the libraries, the command and the samples
# make demo       runs the main job
# make test       the test suite, plain and under the sanitizers
# make bench      timings beside the bare driver and the peers; needs a GPU
# make lint       clang-format, clang-tidy, ruff and mypy; `make format` applies the formatting
# make install    honours PREFIX and DESTDIR
# make dist       a tarball of the last commit
# make/bindings.mk has the targets for other languages.

VERSION := $(shell sed -n 's/.*define JK_VERSION "\(.*\)"/\1/p' include/jitkiln.h)
SONAME := libjitkiln.so.0
BUILD ?= build
PREFIX ?= /usr/local
# Only tests and benchmarks use the CUDA toolkit's headers.
CUDA_HOME ?= /usr/local/cuda
TOOLKIT_HEADERS = -isystem $(CUDA_HOME)/include

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(WERROR)
PUBLIC_FLAGS = -std=c23 -D_GNU_SOURCE -Iinclude $(WARNINGS) -pthread $(SANITIZE) $(CPPFLAGS) $(CFLAGS)
INTERNAL_FLAGS = $(PUBLIC_FLAGS) -Isrc -fPIC -fvisibility=hidden -fno-semantic-interposition
LIBS := -ldl -lm -pthread
# For programs in a folder of $(BUILD) that use the shared library, as a user's program would.
LINK_JITKILN = $(LDFLAGS) -L$(BUILD)/lib -Wl,-rpath,'$$ORIGIN/../lib' -ljitkiln -lm

sources_in = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

CLI_OBJECTS := $(call objects_of,$(call sources_in,src/cli))
LIB_OBJECTS := $(filter-out $(CLI_OBJECTS),$(call objects_of,$(call sources_in,src))) \
               $(BUILD)/obj/builtin_headers.o
SHARED := $(BUILD)/lib/libjitkiln.so
STATIC := $(BUILD)/lib/libjitkiln.a
SAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard samples/*.c))

.PHONY: all demo install clean
.DELETE_ON_ERROR:

all: $(SHARED) $(STATIC) $(SAMPLES)

$(BUILD)/obj/%.o: %.c | need-gcc need-xxhash
	@mkdir -p $(@D)
	$(CC) $(INTERNAL_FLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/builtin_headers.o: scripts/embed-headers $(shell find builtin_headers) | need-gcc
	@mkdir -p $(@D)
	scripts/embed-headers >$(@:.o=.c)
	$(CC) $(INTERNAL_FLAGS) --embed-dir=builtin_headers -c $(@:.o=.c) -o $@

# nodelete: threads run this code when they exit, which may be after a dlclose.
$(SHARED): $(LIB_OBJECTS)
	@mkdir -p $(@D)
	$(CC) -shared $(SANITIZE) $(LDFLAGS) -Wl,-soname,$(SONAME),-z,nodelete $^ $(LIBS) -o $@.$(VERSION)
	ln -sf $(@F).$(VERSION) $(@D)/$(SONAME)
	ln -sf $(SONAME) $@

# One object with its internal names made local, so that they cannot clash with a user's.
$(STATIC): $(LIB_OBJECTS)
	@mkdir -p $(@D)
	$(LD) -r $^ -o $(BUILD)/obj/jitkiln.o
	objcopy --localize-hidden $(BUILD)/obj/jitkiln.o
	$(AR) rcs $@ $(BUILD)/obj/jitkiln.o

$(BUILD)/samples/%: samples/%.c $(wildcard samples/*.h) $(SHARED)
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) $< $(LINK_JITKILN) -o $@

demo: $(BUILD)/samples/saxpy | need-compiler
	$<

install: $(SHARED) $(STATIC)
	install -d "$(DESTDIR)$(PREFIX)/include/jitkiln" "$(DESTDIR)$(PREFIX)/lib/pkgconfig"
	install -m 644 include/jitkiln.h "$(DESTDIR)$(PREFIX)/include"
	install -m 644 include/jitkiln/*.h "$(DESTDIR)$(PREFIX)/include/jitkiln"
	cp -P --remove-destination $(SHARED)* $(STATIC) "$(DESTDIR)$(PREFIX)/lib"
	{ echo "prefix=$(PREFIX)" | sed 's/ /\\ /g'; sed 's/@VERSION@/$(VERSION)/' jitkiln.pc.in; } \
	    >"$(DESTDIR)$(PREFIX)/lib/pkgconfig/jitkiln.pc"
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/lib/cmake/jitkiln" jitkiln-config.cmake
	sed 's/@VERSION@/$(VERSION)/' jitkiln-config-version.cmake.in \
	    >"$(DESTDIR)$(PREFIX)/lib/cmake/jitkiln/jitkiln-config-version.cmake"

clean:
	rm -rf $(BUILD)

include $(wildcard make/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
