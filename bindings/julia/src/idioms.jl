# Constructors, callable objects and methods of Base, and the calls that take Julia's own arrays.

export jk_vector_read, jk_vector_write, jk_vector_read_async, jk_vector_write_async

# ---- Arguments -----------------------------------------------------------------------------------

Arg(arg::Arg) = arg
Arg(value::Bool) = jk_arg_bool(value)
Arg(value::Int8) = jk_arg_int8(value)
Arg(value::UInt8) = jk_arg_uint8(value)
Arg(value::Int16) = jk_arg_int16(value)
Arg(value::UInt16) = jk_arg_uint16(value)
Arg(value::Int32) = jk_arg_int32(value)
Arg(value::UInt32) = jk_arg_uint32(value)
Arg(value::Int64) = jk_arg_int64(value)
Arg(value::UInt64) = jk_arg_uint64(value)
Arg(value::Float16) = jk_arg_half(value)
Arg(value::Float32) = jk_arg_float(value)
Arg(value::Float64) = jk_arg_double(value)
Arg(value::ComplexF32) = jk_arg_complex_float(reim(value)...)
Arg(value::ComplexF64) = jk_arg_complex_double(reim(value)...)
Arg(vector::DeviceVector) = jk_arg_vector(vector)
Arg(object::Object) = jk_arg_object(object)
Arg(operator::C.jk_operator) = jk_arg_operator(operator)
Arg(::AbstractArray) = throw(ArgumentError("a host array is not an argument; use a DeviceVector"))
Arg(f::Function) = throw(ArgumentError("$f is not device code; use a functor, JK_PLUS or such"))

"A struct of plain data, as a value of the device's `type`."
Arg(type::AbstractString, value) = jk_arg_value(String(type), Ref(value))

element(::Type{C.jk_arg}, value) = Arg(value)
element(::Type{C.jk_arg}, arg::Arg) = arg

# A grid or block may be given as 4 or (4, 4).
Base.convert(::Type{C.jk_dim3}, x::Integer) = C.jk_dim3(x, 0, 0)
Base.convert(::Type{C.jk_dim3}, (x, y)::NTuple{2,Integer}) = C.jk_dim3(x, y, 0)
Base.convert(::Type{C.jk_dim3}, xyz::NTuple{3,Integer}) = C.jk_dim3(xyz...)

# ---- Objects -------------------------------------------------------------------------------------

Context(; options...) = jk_context_create(options=Options(; options...))
Stream(context::Context) = jk_stream_create(context)
Event(context::Context) = jk_event_create(context)
For(context::Context, params, index, body) = jk_for_create(context, params, index, body)
Kernel(context::Context, params, body) = jk_kernel_create(context, params, body)
Kernel(owner::DeviceModule, name) = jk_module_kernel(owner, name)
function DeviceModule(context::Context, source; options...)
    return jk_module_create(context, source; options=ModuleOptions(; options...))
end

# With a do-block, each of those closes its object when the block ends.
function (::Type{H})(work::Function, args...; options...) where {H<:Handle}
    handle = H(args...; options...)
    try
        return work(handle)
    finally
        close(handle)
    end
end

Base.wait(context::Context) = jk_wait(context)
Base.wait(stream::Stream) = jk_stream_wait(stream)
Base.wait(event::Event) = jk_event_wait(event)

# `Vararg{Any,N}` has Julia compile these for the arguments' types, which it otherwise may not.
(loop::For)(n::Integer, args::Vararg{Any,N}) where {N} = jk_for_launch_n(loop, n, args)
function (loop::For)(extents::Tuple{Vararg{Integer}}, args::Vararg{Any,N}) where {N}
    return jk_for_launch_nd(loop, extents, args)
end
function (loop::For)(range::AbstractUnitRange, args::Vararg{Any,N}) where {N}
    return jk_for_launch(loop, first(range), last(range) + 1, args)
end
(kernel::Kernel)(n::Integer, args::Vararg{Any,N}) where {N} = jk_kernel_launch_n(kernel, n, args)
function (kernel::Kernel)(launch::Launch, args::Vararg{Any,N}) where {N}
    return jk_kernel_launch(kernel, launch, args)
end
(graph::Graph)(; stream=nothing) = jk_graph_launch(graph; stream)

# ---- Vectors -------------------------------------------------------------------------------------

# As jk_vector_type spells them.
const DEVICE_TYPES = Dict{DataType,String}(
    Bool => "bool", Int8 => "int8_t", UInt8 => "uint8_t", Int16 => "int16_t", UInt16 => "uint16_t",
    Int32 => "int", UInt32 => "unsigned", Int64 => "int64_t", UInt64 => "uint64_t",
    Float16 => "__half", Float32 => "float", Float64 => "double",
    ComplexF32 => "jk::complex<float>", ComplexF64 => "jk::complex<double>",
)
const HOST_TYPES = Dict(name => T for (T, name) in DEVICE_TYPES)

device_type(name::AbstractString) = name
function device_type(T::Type)
    return get(() -> throw(ArgumentError("name the device's type for $T")), DEVICE_TYPES, T)
end

function type_of(vector::DeviceVector)
    return @something jk_vector_type(vector) throw(ArgumentError("the vector has been closed"))
end

# A type that Julia has too must be the array's. Any other takes the array's bytes as they are.
function count_in(host::DenseArray{T}, type, element_bytes) where {T}
    count, rest = divrem(bytes_of(host), element_bytes)
    get(HOST_TYPES, type, T) == T && rest == 0 ||
        throw(ArgumentError("$(length(host)) elements of $T do not make elements of $type"))
    return count
end
count_in(host, vector) = count_in(host, type_of(vector), jk_vector_element_bytes(vector))

function create_vector(context, type, count, host)
    vector = zeroed(Ptr{Cvoid})
    GC.@preserve context checked(() -> C.jk_vector_create(raw(context), type, count, host, vector))
    return DeviceVector(vector[])
end

"""
    DeviceVector(context, type, count)
    DeviceVector(context, array; type=eltype(array))

Zeroes, or a copy of `array`. `type` is a Julia type, or the name of any device type.
"""
function DeviceVector(context::Context, type::Union{Type,AbstractString}, count::Integer)
    return create_vector(context, device_type(type), count, C_NULL)
end
function DeviceVector(context::Context, array::AbstractArray; type=eltype(array))
    name, host = device_type(type), convert(Array, array)
    count = count_in(host, name, first(jk_type_layout(context, name)))
    vector = create_vector(context, name, count, host)
    count_in(host, vector) # Only now is it known that "int32_t" is "int".
    return vector
end

# Each copies the whole of `host`, from or to the elements from index `first` on.
for name in (:jk_vector_read, :jk_vector_write)
    queued = Symbol(name, :_async)
    @eval function $name(vector::DeviceVector, host::Array; first=0)
        count = count_in(host, vector)
        GC.@preserve vector checked(() -> C.$name(raw(vector), first, count, host))
    end
    @eval function $queued(vector::DeviceVector, host::Array; first=0,
                           stream::Maybe{Stream}=nothing)
        count = count_in(host, vector)
        GC.@preserve vector stream checked() do
            C.$queued(raw(vector), first, count, host, raw(stream))
        end
    end
end

function Base.show(io::IO, vector::DeviceVector)
    isopen(vector) || return print(io, "closed DeviceVector")
    return print(io, "DeviceVector of ", length(vector), " ", jk_vector_type(vector))
end

Base.length(vector::DeviceVector) = jk_vector_count(vector)
Base.isempty(vector::DeviceVector) = length(vector) == 0
function Base.eltype(vector::DeviceVector)
    type = type_of(vector)
    return get(() -> throw(ArgumentError("use Array{T}(vector) to read $type")), HOST_TYPES, type)
end

Base.Array(vector::DeviceVector) = Array{eltype(vector)}(vector)
function Base.Array{T}(vector::DeviceVector) where {T}
    count, rest = divrem(length(vector) * jk_vector_element_bytes(vector), sizeof(T))
    rest == 0 || throw(ArgumentError("the vector is not a whole number of $T"))
    return copyto!(Vector{T}(undef, count), vector)
end

Base.copyto!(host::Array, vector::DeviceVector) = (jk_vector_read(vector, host); host)
function Base.copyto!(vector::DeviceVector, host::AbstractArray)
    jk_vector_write(vector, convert(Array, host))
    return vector
end
Base.copyto!(to::DeviceVector, from::DeviceVector) = (jk_copy(from, to); to)
Base.fill!(vector::DeviceVector, value) = (jk_fill(vector, value); vector)
Base.sort!(vector::DeviceVector; lt=JK_LESS) = (jk_sort(vector, lt); vector)

function Base.reduce(op, vector::DeviceVector; init)
    result = Ref(init)
    jk_reduce(vector, op, init, result)
    return result[]
end
