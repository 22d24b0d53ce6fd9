# Routes the test suite's allocations and file operations through tests/support/faults.c.
FAULTY_CALLS := malloc calloc realloc reallocarray strdup strndup vasprintf \
                open close stat fstat pread write lseek ftruncate fcntl rename unlink mkdir opendir
TEST_LDFLAGS += $(FAULTY_CALLS:%=-Wl,--wrap=%)
