# A histogram by a loop with atomics, and its running total by an algorithm.
using Jitkiln

const BINS = 16
values = [Float32(sin(i)^2) for i in 1:1_000_000]

totals = Context(device=get(ENV, "JITKILN_DEVICE", "auto")) do context
    println("Running on ", jk_context_device(context).name)
    tally = For(context, "values, bins", "i", """
        int64_t bin = values[i] * bins.size();
        atomicAdd(&bins[min(bin, bins.size() - 1)], 1);
    """)
    bins = DeviceVector(context, Int32, BINS)
    tally(length(values), DeviceVector(context, values), bins)
    jk_inclusive_scan(bins, JK_PLUS, bins)
    return Array(bins)
end

println("Values up to each bin: ", totals)
right = totals == [[count(<(bin / BINS), values) for bin in 1:(BINS - 1)]; length(values)]
println(right ? "The results are right." : "The results are WRONG.")
exit(right ? 0 : 1)
