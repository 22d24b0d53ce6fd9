using Jitkiln
using Test

const context = Context()
const saxpy = For(context, "a, x, y", "i", "y[i] = a * x[i] + y[i];")

on_device(values) = DeviceVector(context, values)

function failure_of(work)
    try
        work()
    catch error
        error isa JitkilnError && return error
        rethrow()
    end
end

struct Line
    slope::Float64
    offset::Float64
    unused::Float64
end

results = @testset "Jitkiln" begin
    @testset "each struct has its size in C" include("sizes.jl")

    @testset "a loop runs on $T" for T in keys(Jitkiln.DEVICE_TYPES)
        x, y = T == Bool ? ([true, false], [false, false]) : (T[1, 2], T[10, 20])
        a = T <: Complex ? T(2, 1) : one(T)
        result = on_device(y)
        saxpy(2, a, on_device(x), result)
        @test eltype(result) == T
        @test Array(result) == a .* x .+ y
    end

    @testset "a loop takes a range or a box" begin
        x = on_device([1, 1, 1, 1])
        saxpy(1:2, 4, x, x)
        @test Array(x) == [1, 5, 5, 1]
        matrix = jk_view_array(DeviceVector(context, Int, 6), (2, 3), 0, JK_ORDER_FORTRAN)
        For(context, "a", "j, i", "a(i, j) = 10 * i + j;")((Int32(3), 2), matrix)
        @test copyto!(zeros(Int, 2, 3), matrix) == [0 1 2; 10 11 12]
    end

    @testset "arrays are copied in Julia's order" begin
        @test Array(on_device(view([1 2; 3 4; 5 6], 3:-2:1, :))) == [5, 1, 6, 2]
        @test Array(on_device(Float32[])) == []
        @test isempty(on_device(Float32[]))
        @test Array(copyto!(on_device([0, 0]), 5:6)) == [5, 6]
        @test repr(on_device([1.0, 2.0])) == "DeviceVector of 2 double"
        x, host = DeviceVector(context, Int, 3), [7, 8]
        Stream(context) do stream
            jk_vector_write_async(x, host; first=1, stream)
            jk_vector_read_async(x, host; stream)
            wait(stream)
        end
        @test host == [0, 7]
    end

    @testset "structs are elements and values" begin
        jk_add_code(context, "struct line { double slope, offset, unused; };")
        lines = DeviceVector(context, [Line(1, 2, 0), Line(3, 4, 0)]; type="line")
        by = Arg("line", Line(10, 0, 0))
        GC.gc()
        For(context, "lines, by", "i", "lines[i].offset += by.slope;")(2, lines, by)
        @test Array{Line}(lines) == [Line(1, 12, 0), Line(3, 14, 0)]
    end

    @testset "options keep their strings alive" begin
        options = Options(device="cpu", compiler_options=["-DGAIN=$(6 * 7)"])
        GC.gc()
        other = jk_context_create(; options)
        out = DeviceVector(other, Int32, 1)
        loop = For(other, "out", "i", "out[i] = GAIN;")
        loop(1, out)
        @test Array(out) == [42]
        @test jk_context_device(other).architecture == "cpu"
        @test occursin("GAIN", jk_for_source(loop, 1, [out]))
    end

    @testset "kernels are launched, prepared and tuned" begin
        out = DeviceVector(context, Int32, 2)
        kernel = Kernel(context, "out", "out[blockIdx.x] = blockDim.x * blockDim.y;")
        kernel(Launch(grid=2, block=(4, 8)), out)
        @test Array(out) == [32, 32]

        statuses = [JK_OK, JK_OK]
        examples = [Example(; kernel, args=[out]), Example(; kernel, args=[1])]
        @test_throws JitkilnError jk_prepare(context, examples; statuses)
        @test statuses == [JK_OK, JK_ERROR_COMPILE]

        width = Tunable(name="WIDTH", values=[32, 64], effects=JK_TUNE_BLOCK_X)
        tuning = Tuning(launch=Launch(grid=1), tunables=[width])
        choice, tuned = jk_kernel_tune(Kernel(context, "out", "out[0] = WIDTH;"), tuning, [out])
        tuned(choice.launch, fill!(out, 0))
        @test Array(out)[1] == choice.values[1] == choice.launch.block.x
    end

    @testset "a module has kernels and variables" begin
        source = """
            __device__ int gains[2];
            __global__ void start() { gains[1] = 7; }
            __global__ void scale(int *x) { x[threadIdx.x] *= gains[threadIdx.x]; }
        """
        x = on_device(Int32[1, 2])
        DeviceModule(context, source; init="start") do compiled
            gains = zeros(Int32, 2)
            jk_module_read(compiled, "gains", gains)
            jk_module_write(compiled, "gains", Int32[3, gains[2]])
            Kernel(compiled, "scale")(Launch(grid=1, block=2), x)
            @test_throws JitkilnError jk_module_read(compiled, "gains", zeros(Int32, 3))
        end
        @test Array(x) == [3, 14]
    end

    @testset "algorithms take views and functors" begin
        values = [(37i) % 101 for i in 1:1000]
        keys = on_device(values)
        sort!(jk_view_reverse(keys))
        @test Array(keys) == sort(values; rev=true)
        @test reduce(JK_PLUS, keys; init=0) == sum(values)
        above = jk_functor_create(context, "x", "return x > limit;"; captures="limit", args=[50])
        @test jk_count(keys, above) == count(>(50), values)
    end

    @testset "a graph replays with new arguments" begin
        x, y = on_device([1, 2]), on_device([0, 0])
        graph = record(() -> saxpy(2, 1, x, y), context)
        graph()
        jk_graph_set(graph, "a", 10)
        graph()
        @test Array(y) == [11, 22]
        @test_throws ErrorException record(() -> error("abandoned"), context)
        @test Array(y) == [11, 22] # Reading would be refused if the recording went on.
    end

    @testset "bad input is an exception" begin
        x = on_device([1, 2])
        failure = failure_of(() -> For(context, "", "i", "undeclared = 1;")(1))
        @test failure.status == JK_ERROR_COMPILE
        @test occursin("undeclared", sprint(showerror, failure))
        @test failure_of(() -> saxpy(1, x)).status == JK_ERROR_ARGUMENT
        @test_throws JitkilnError copyto!([0, 0, 0], x)
        @test_throws ArgumentError copyto!([0.0, 0.0], x)
        @test_throws ArgumentError DeviceVector(context, Float32[1, 2]; type="int32_t")
        @test_throws ArgumentError saxpy(2, 1, [1, 2], x)
        @test_throws ArgumentError reduce(+, x; init=0)
        @test_throws ArgumentError jk_add_code(context, "int a;\0int b;")
        @test_throws DimensionMismatch jk_for_launch_nd(saxpy, (1, 1), (); begin_=(0,))
        @test first(jk_device_probe(device="nonsense")) == JK_ERROR_ARGUMENT
    end

    @testset "a closed object is refused" begin
        x = on_device([1, 2])
        read_only = jk_arg_read_only(x)
        close(x)
        close(x)
        @test !isopen(x)
        @test_throws ArgumentError saxpy(2, 1, x, x)
        @test_throws ArgumentError saxpy(2, 1, read_only, on_device([1, 2]))
        @test_throws ArgumentError Array(x)
    end

    @testset "finalizers free memory, and objects go in any order" begin
        other = Context()
        Threads.@sync for _ in 1:20
            Threads.@spawn (DeviceVector(other, UInt8, 1000); nothing)
        end
        survivor = DeviceVector(other, Int8[1, 2, 3])
        GC.gc()
        @test jk_context_stats(other).vector_bytes < 5000
        close(other)
        @test Array(survivor) == [1, 2, 3]
    end

    @testset "each task has its own stream and errors" begin
        function current_stream()
            stream = Ref(C_NULL)
            Jitkiln.checked(() -> Jitkiln.C.jk_get_stream(Jitkiln.raw(context), stream))
            return stream[]
        end
        function work(id)
            x, y = on_device([1]), on_device([0])
            Stream(context) do stream
                with_stream(context, stream) do
                    right = all(1:20) do _
                        yield()
                        saxpy(1, id, x, y)
                        message = failure_of(() -> jk_vector_slice(x, id, 1)).message
                        current_stream() == Jitkiln.raw(stream) && occursin("index $id ", message)
                    end
                    right && Array(y) == [20id]
                end
            end && current_stream() == C_NULL
        end
        @test all(fetch, [Threads.@spawn work(id) for id in 1:16])
        @test_throws JitkilnError with_stream(() -> nothing, context, Stream(Context()))
    end

    @testset "a launch allocates nothing" begin
        function allocations(saxpy, kernel, x, stream)
            return @allocations begin
                saxpy(1, 2.0f0, x, x)
                saxpy(0:0, 2.0, jk_arg_read_only(x), x)
                kernel(Launch(; grid=1, block=32, stream), x)
            end
        end
        kernel = Kernel(context, "x", "x[0] = 1;")
        arguments = (saxpy, kernel, on_device([1.0f0]), Stream(context))
        allocations(arguments...)
        @test allocations(arguments...) == 0
        @test with_stream(() -> allocations(arguments...), context, Stream(context)) == 0
    end
end

# A failure has thrown by now, after Test's own summary.
passed(set) = set.n_passed + sum(passed, set.results; init=0)
println(passed(results), " passed, 0 failed")
