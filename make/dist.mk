# make dist          the last commit, as $(BUILD)/jitkiln-VERSION.tar.gz
# make test-install  installs that commit outside the checkout, and uses it as a user would

TARBALL := $(BUILD)/jitkiln-$(VERSION).tar.gz

.PHONY: dist test-install

dist: | need-git
	@mkdir -p $(BUILD)
	git archive --prefix=jitkiln-$(VERSION)/ -o $(TARBALL) HEAD

test-install: dist | need-compiler need-pkg-config need-cmake need-gfortran need-gnat need-julia
	+$(WITH_JULIA) tests/install/run $(TARBALL) $(VERSION)
