# The MPI sample. It is not part of `all`, since nothing else needs MPI.
MPI_SAMPLE := $(BUILD)/samples/mpi_heat
MPI_CACHE := $(BUILD)/mpi-cache
# Four ranks on this machine alone, however few its cores and whoever the user is.
MPI_RUN = JITKILN_DEVICE=$${JITKILN_DEVICE:-auto} JITKILN_CACHE_DIR=$(MPI_CACHE) \
          mpirun -n 4 --allow-run-as-root --oversubscribe --bind-to none --timeout 120 \
          --mca pml ob1 --mca btl self,vader $(MPI_SAMPLE)

$(MPI_SAMPLE): samples/mpi/heat.c $(SHARED) | need-mpi
	@mkdir -p $(@D)
	mpicc $(PUBLIC_FLAGS) $< $(LINK_JITKILN) -o $@

.PHONY: test-mpi

# From a cold cache each of the two loops is compiled by one rank, and from a warm one by none.
test-mpi: $(MPI_SAMPLE) | need-compiler
	rm -rf $(MPI_CACHE)
	$(MPI_RUN) >$(MPI_CACHE).log
	grep ' 0 wrong points, 2 compiles' $(MPI_CACHE).log || { cat $(MPI_CACHE).log; false; }
	$(MPI_RUN) >$(MPI_CACHE).log
	grep ' 0 wrong points, 0 compiles' $(MPI_CACHE).log || { cat $(MPI_CACHE).log; false; }

tidy/samples/mpi/heat.c: TIDY_FLAGS = $$(mpicc --showme:incdirs | sed 's/[^ ][^ ]*/-isystem &/g')
tidy/samples/mpi/heat.c: | need-mpi
