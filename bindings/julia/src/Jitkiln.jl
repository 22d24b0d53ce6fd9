"""
CUDA kernels and parallel loops, written as strings and compiled at run time.

Each function of the C library keeps its name. It returns its outputs, takes what C lets be NULL as
keywords, and throws `JitkilnError`. `Jitkiln.C` has the functions and structs as they are.
"""
module Jitkiln

export JitkilnError, with_stream, record

const library = "libjitkiln.so.0"

# Once it is loaded from here, the loader finds it by the name above.
function __init__()
    haskey(ENV, "JITKILN_LIBRARY") && Base.Libc.Libdl.dlopen(ENV["JITKILN_LIBRARY"])
    return nothing
end

include("support.jl")
include("api.jl")
include("calls.jl")
include("idioms.jl")

end
