# What the generated functions are made of: handles, and conversions to and from C.

const Maybe{T} = Union{Nothing,T}

# A call that may compile or wait. From Julia 1.12 on, other threads can collect garbage meanwhile.
macro long_ccall(call)
    return esc(VERSION >= v"1.12" ? :(@ccall gc_safe = true $call) : :(@ccall $call))
end

"An object of the library. It is destroyed by `close`, or else when it is collected."
abstract type Handle end

macro handle(name, destroy)
    return esc(quote
        mutable struct $name <: Handle
            @atomic pointer::Ptr{Cvoid}
            $name(pointer::Ptr{Cvoid}) = finalizer(close, new(pointer))
        end
        Base.close(handle::$name) = $destroy(@atomicswap handle.pointer = C_NULL)
    end)
end

Base.isopen(handle::Handle) = raw(handle) != C_NULL

"A C value, and the objects that must stay alive because it points to them."
struct Rooted{T,Roots}
    value::T
    roots::Roots
end

# The struct's fields read as Julia values.
function Base.getproperty(rooted::Rooted, name::Symbol)
    return decode(getfield(getfield(rooted, :value), name), getfield(rooted, :roots))
end
Base.propertynames(::Rooted{T}) where {T} = filter(!=(:reserved), fieldnames(T))

decode(field, roots) = isstructtype(typeof(field)) ? Rooted(field, roots) : field
decode(field::UInt64, roots) = field % Int
decode(field::Tuple, roots) = field
decode(field::Tuple{Vararg{Cchar}}, roots) = String([c % UInt8 for c in field if c != 0])

function Base.show(io::IO, rooted::Rooted)
    names = propertynames(rooted)
    return show(io, NamedTuple{names}(map(name -> getproperty(rooted, name), names)))
end

# ---- To C ----------------------------------------------------------------------------------------

# What C is given for a value, which the caller keeps alive.
raw(value) = value
raw(::Nothing) = C_NULL
raw(handle::Handle) = @atomic :monotonic handle.pointer
function raw(rooted::Rooted)
    is_intact(rooted) || throw(ArgumentError("it refers to an object that has been closed"))
    return getfield(rooted, :value)
end

is_intact(value) = true
is_intact(handle::Handle) = isopen(handle)
is_intact(rooted::Rooted) = is_intact(getfield(rooted, :roots))
is_intact(roots::Tuple) = all(map(is_intact, roots))
is_intact(roots::Vector{<:Rooted}) = all(is_intact, roots)

reference(::Nothing) = C_NULL
@inline reference(rooted::Rooted) = Ref(raw(rooted))

# A value as an element of a C array of `T`.
element(::Type{T}, value) where {T<:Number} = convert(T, value)
element(::Type{T}, value::Rooted{T}) where {T} = value
element(::Type{Cstring}, value::AbstractString) = hold(Cstring, value)

# Inlined beside its ccall, this Ref stays on the stack, which is why a launch allocates nothing.
@inline function elements(::Type{T}, values::Tuple) where {T}
    return Ref(map(value -> raw(element(T, value)), values))
end
elements(::Type{T}, values) where {T} = T[raw(element(T, value)) for value in values]
elements(::Type, ::Nothing) = C_NULL

# A pointer for a struct's field, with what it points to.
hold(::Type{Cstring}, ::Nothing) = Rooted(Cstring(C_NULL), ())
function hold(::Type{Cstring}, value::AbstractString)
    string = String(value)
    return Rooted(Base.unsafe_convert(Cstring, string), string)
end
hold(::Type{Vector{T}}, ::Nothing) where {T} = nothing
function hold(::Type{Vector{T}}, values) where {T}
    held = (T <: Number ? T : Rooted)[element(T, value) for value in values]
    array = T[raw(value) for value in held]
    return Rooted(Ptr{Cvoid}(pointer(array)), (array, held))
end

length_of(values) = length(values)
length_of(::Nothing) = 0
length_of(held::Rooted) = length(first(getfield(held, :roots)))

function same_length(what, left, right)
    left === nothing || length(left) == length(right) ||
        throw(DimensionMismatch("$what differ in length: $(length(left)) and $(length(right))"))
end

function bytes_of(buffer::Union{DenseArray{T},Base.RefValue{T}}) where {T}
    isbitstype(T) || throw(ArgumentError("$T is not plain data"))
    return length(buffer) * sizeof(T)
end
bytes_of(buffer::String) = sizeof(buffer)

# ---- From C --------------------------------------------------------------------------------------

@inline function zeroed(::Type{T}) where {T}
    output = Ref{T}()
    @ccall memset(output::Ptr{Cvoid}, 0::Cint, sizeof(T)::Csize_t)::Ptr{Cvoid}
    return output
end

string_or_nothing(string::Cstring) = string == C_NULL ? nothing : unsafe_string(string)

function take_string(string::Cstring)
    copy = unsafe_string(string)
    C.jk_free(pointer(string))
    return copy
end
