# One test holds the library's own declarations against nvrtc.h, where a toolkit is installed.
$(BUILD)/obj/tests/nvrtc.o: CPPFLAGS += -idirafter $(or $(CUDA_HOME),/usr/local/cuda)/include
