# `make test-nvrtc-versions` fetches NVRTC 12.2 (with micromamba) and the newest one (with pip), and
# runs the test suite with each. `make version-bundles` only leaves a bundle from each, so that
#     build/versions/run build/versions/oldest.bundle
# can show on a GPU that its code runs. Delete build/versions/newest to fetch that again.
VERSIONS := $(BUILD)/versions
VERSION_ARCHITECTURES ?= sm_90
VERSION_BUNDLES := $(VERSIONS)/oldest.bundle $(VERSIONS)/newest.bundle

.PHONY: test-nvrtc-versions version-bundles

test-nvrtc-versions: version-bundles
	$(MAKE) test-suite JITKILN_NVRTC="$(abspath $(VERSIONS)/oldest)"
	$(MAKE) test-suite JITKILN_NVRTC="$(abspath $(VERSIONS)/newest)"

version-bundles: $(VERSION_BUNDLES)

$(VERSIONS)/oldest/fetched:
	micromamba create -q -y -p "$(abspath $(@D))" --override-channels -c conda-forge cuda-version=12.2 \
	    cuda-nvrtc cuda-cudart-dev cuda-crt-dev_linux-64 cuda-cccl libnvjitlink
	touch $@

$(VERSIONS)/newest/fetched: | need-venv
	python3 -m venv $(@D)
	$(@D)/bin/pip install -q nvidia-cuda-nvrtc nvidia-cuda-runtime nvidia-cuda-crt nvidia-cuda-cccl \
	    nvidia-nvjitlink
	touch $@

$(VERSIONS)/run: tests/versions/run.c samples/sample.h $(STATIC)
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) $< $(STATIC) $(LDFLAGS) $(LIBS) -o $@

$(VERSIONS)/record: $(VERSIONS)/run $(SAMPLES)
	rm -f $@
	JITKILN_DEVICE=cpu JITKILN_RECORD=$@ JITKILN_CACHE_DIR= $<
	$(MAKE) test-samples JITKILN_DEVICE=cpu JITKILN_RECORD="$(abspath $@)"

$(VERSION_BUNDLES): $(VERSIONS)/%.bundle: $(VERSIONS)/%/fetched $(VERSIONS)/record $(COMMAND)
	JITKILN_NVRTC=$(VERSIONS)/$* $(COMMAND) bake $(VERSIONS)/record -a $(VERSION_ARCHITECTURES) -o $@
