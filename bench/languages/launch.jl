# Needs measure.so preloaded.
using Jitkiln
using Jitkiln: raw

const context = Context()
const saxpy = For(context, "a, x, y", "i", "y[i] = a * x[i] + y[i];")
const x = DeviceVector(context, [1.0f0])
const y = DeviceVector(context, [0.0f0])

function launch(count, _...)
    for _ in 1:count
        saxpy(1, 2.0f0, x, y)
    end
end

const Handle = Ptr{Cvoid}
launcher = @cfunction(launch, Cvoid, (Cint, Handle, Handle, Handle))
@ccall measure("julia"::Cstring, launcher::Ptr{Cvoid}, raw(context)::Handle, raw(saxpy)::Handle,
               raw(x)::Handle, raw(y)::Handle)::Cvoid

collected_per_launch() = @allocations(launch(1000)) / 1000
collected_per_launch()
println("languages/julia collected allocations per launch\t", collected_per_launch())
