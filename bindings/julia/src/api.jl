# Written by `make bindings` from the C headers, which say what each call does.

module C

using ..Jitkiln: library, @long_ccall

@enum jk_status::Cint begin
    JK_OK = 0
    JK_ERROR_ARGUMENT = 1
    JK_ERROR_COMPILE = 2
    JK_ERROR_MEMORY = 3
    JK_ERROR_LIMIT = 4
    JK_ERROR_UNAVAILABLE = 5
    JK_ERROR_DEVICE = 6
    JK_ERROR_FILE = 7
end
@enum jk_log_level::Cint begin
    JK_LOG_WARNING = 1
    JK_LOG_VERBOSE = 2
end
const JK_ON = 1
const JK_OFF = -1
@enum jk_kind::Cint begin
    JK_KIND_BOOL = 1
    JK_KIND_CHAR = 2
    JK_KIND_INT8 = 3
    JK_KIND_UINT8 = 4
    JK_KIND_INT16 = 5
    JK_KIND_UINT16 = 6
    JK_KIND_INT32 = 7
    JK_KIND_UINT32 = 8
    JK_KIND_INT64 = 9
    JK_KIND_UINT64 = 10
    JK_KIND_HALF = 11
    JK_KIND_BFLOAT16 = 12
    JK_KIND_FLOAT = 13
    JK_KIND_DOUBLE = 14
    JK_KIND_COMPLEX_FLOAT = 15
    JK_KIND_COMPLEX_DOUBLE = 16
    JK_KIND_VALUE = 32
    JK_KIND_VECTOR = 33
    JK_KIND_OBJECT = 34
    JK_KIND_OPERATOR = 35
end
const JK_ARG_READ_ONLY = 1
const JK_ARG_TYPE_ONLY = 2
@enum jk_shape::Cint begin
    JK_SHAPE_AUTO = 0
    JK_SHAPE_PLAIN = 1
    JK_SHAPE_TILED = 2
    JK_SHAPE_PACKED = 3
end
const JK_AUTO = -2147483648
const JK_MAX_TUNABLES = 16
const JK_MAX_CANDIDATES = 4096
const JK_TUNE_BLOCK_X = 1
const JK_TUNE_BLOCK_Y = 2
const JK_TUNE_BLOCK_Z = 4
const JK_TUNE_ITEMS_X = 8
const JK_TUNE_ITEMS_Y = 16
const JK_TUNE_ITEMS_Z = 32
const JK_TUNE_SHARED = 64
@enum jk_operator::Cint begin
    JK_PLUS = 0
    JK_MINUS = 1
    JK_TIMES = 2
    JK_DIVIDE = 3
    JK_MODULO = 4
    JK_MIN = 5
    JK_MAX = 6
    JK_EQUAL = 7
    JK_NOT_EQUAL = 8
    JK_LESS = 9
    JK_LESS_EQUAL = 10
    JK_GREATER = 11
    JK_GREATER_EQUAL = 12
    JK_AND = 13
    JK_OR = 14
    JK_BIT_AND = 15
    JK_BIT_OR = 16
    JK_BIT_XOR = 17
    JK_IDENTITY = 18
    JK_NEGATE = 19
    JK_NOT = 20
    JK_BIT_NOT = 21
end
const JK_MAX_RANK = 15
@enum jk_order::Cint begin
    JK_ORDER_C = 0
    JK_ORDER_FORTRAN = 1
end

export JK_OK, JK_ERROR_ARGUMENT, JK_ERROR_COMPILE, JK_ERROR_MEMORY, JK_ERROR_LIMIT,
        JK_ERROR_UNAVAILABLE, JK_ERROR_DEVICE, JK_ERROR_FILE, JK_LOG_WARNING, JK_LOG_VERBOSE, JK_ON,
        JK_OFF, JK_KIND_BOOL, JK_KIND_CHAR, JK_KIND_INT8, JK_KIND_UINT8, JK_KIND_INT16,
        JK_KIND_UINT16, JK_KIND_INT32, JK_KIND_UINT32, JK_KIND_INT64, JK_KIND_UINT64, JK_KIND_HALF,
        JK_KIND_BFLOAT16, JK_KIND_FLOAT, JK_KIND_DOUBLE, JK_KIND_COMPLEX_FLOAT,
        JK_KIND_COMPLEX_DOUBLE, JK_KIND_VALUE, JK_KIND_VECTOR, JK_KIND_OBJECT, JK_KIND_OPERATOR,
        JK_ARG_READ_ONLY, JK_ARG_TYPE_ONLY, JK_SHAPE_AUTO, JK_SHAPE_PLAIN, JK_SHAPE_TILED,
        JK_SHAPE_PACKED, JK_AUTO, JK_MAX_TUNABLES, JK_MAX_CANDIDATES, JK_TUNE_BLOCK_X,
        JK_TUNE_BLOCK_Y, JK_TUNE_BLOCK_Z, JK_TUNE_ITEMS_X, JK_TUNE_ITEMS_Y, JK_TUNE_ITEMS_Z,
        JK_TUNE_SHARED, JK_PLUS, JK_MINUS, JK_TIMES, JK_DIVIDE, JK_MODULO, JK_MIN, JK_MAX, JK_EQUAL,
        JK_NOT_EQUAL, JK_LESS, JK_LESS_EQUAL, JK_GREATER, JK_GREATER_EQUAL, JK_AND, JK_OR,
        JK_BIT_AND, JK_BIT_OR, JK_BIT_XOR, JK_IDENTITY, JK_NEGATE, JK_NOT, JK_BIT_NOT, JK_MAX_RANK,
        JK_ORDER_C, JK_ORDER_FORTRAN

struct jk_device_info
    name::NTuple{256,Cchar}
    architecture::NTuple{16,Cchar}
    memory_bytes::UInt64
    max_shared_bytes::UInt64
    multiprocessors::Int32
    max_block_size::Int32
    ordinal::Int32
    reserved::NTuple{8,UInt64}
end

struct jk_options
    device::Cstring
    architecture::Cstring
    nvrtc_path::Cstring
    cache_dir::Cstring
    cache_max_bytes::UInt64
    compiler_options::Ptr{Cvoid}
    compiler_option_count::Int
    record_path::Cstring
    log::Ptr{Cvoid}
    log_user::Ptr{Cvoid}
    debug::Int32
    verbose::Int32
    cache_shared::Int32
    reserved::NTuple{8,UInt64}
end

struct jk_stats
    compiles::UInt64
    memory_hits::UInt64
    disk_hits::UInt64
    bundle_hits::UInt64
    compile_ns::UInt64
    vector_bytes::UInt64
    peak_vector_bytes::UInt64
    reserved::NTuple{9,UInt64}
end

struct jk_arg
    kind::UInt16
    flags::UInt16
    bytes::UInt32
    type::Cstring
    as::NTuple{2,UInt64}
end

struct jk_dim3
    x::Int64
    y::Int64
    z::Int64
end

struct jk_launch
    grid::jk_dim3
    block::jk_dim3
    shared_bytes::Int
    shared_bytes_per_thread::Int
    stream::Ptr{Cvoid}
    cluster::jk_dim3
    cooperative::Int32
    reserved::NTuple{4,UInt64}
end

struct jk_example
    loop::Ptr{Cvoid}
    kernel::Ptr{Cvoid}
    n::Int64
    args::Ptr{Cvoid}
    count::Int
    reserved::NTuple{4,UInt64}
end

struct jk_module_options
    name::Cstring
    instances::Ptr{Cvoid}
    instance_count::Int
    init::Cstring
    final::Cstring
    reserved::NTuple{8,UInt64}
end

struct jk_source
    text::Cstring
    path::Cstring
    name::Cstring
    reserved::NTuple{4,UInt64}
end

struct jk_attributes
    registers::UInt64
    local_bytes::UInt64
    static_shared_bytes::UInt64
    max_block_size::Int32
    block_size::Int32
    resident_blocks::Int32
    occupancy::Float32
    reserved::NTuple{8,UInt64}
end

struct jk_tunable
    name::Cstring
    values::Ptr{Cvoid}
    count::Int
    effects::UInt32
    reserved::NTuple{4,UInt64}
end

struct jk_tuning
    launch::jk_launch
    items::jk_dim3
    tunables::Ptr{Cvoid}
    tunable_count::Int
    reserved::NTuple{8,UInt64}
end

struct jk_choice
    launch::jk_launch
    values::NTuple{16,Int64}
    time_ms::Float64
    timed::Int32
    skipped::Int32
    reserved::NTuple{8,UInt64}
end

@inline jk_last_error() =
    @ccall library.jk_last_error()::Cstring
@inline jk_version() =
    @ccall library.jk_version()::Cstring
@inline jk_free(text) =
    @ccall library.jk_free(text::Ptr{Cvoid})::Cvoid
@inline jk_device_count(count) =
    @long_ccall library.jk_device_count(count::Ptr{Cvoid})::jk_status
@inline jk_device_probe(device, info) =
    @long_ccall library.jk_device_probe(device::Cstring, info::Ptr{Cvoid})::jk_status
@inline jk_context_create(options, context) =
    @long_ccall library.jk_context_create(options::Ptr{Cvoid}, context::Ptr{Cvoid})::jk_status
@inline jk_context_destroy(context) =
    @long_ccall library.jk_context_destroy(context::Ptr{Cvoid})::Cvoid
@inline jk_context_device(context, info) =
    @long_ccall library.jk_context_device(context::Ptr{Cvoid}, info::Ptr{Cvoid})::jk_status
@inline jk_context_stats(context, stats) =
    @long_ccall library.jk_context_stats(context::Ptr{Cvoid}, stats::Ptr{Cvoid})::jk_status
@inline jk_wait(context) =
    @long_ccall library.jk_wait(context::Ptr{Cvoid})::jk_status
@inline jk_add_include_dir(context, dir) =
    @long_ccall library.jk_add_include_dir(context::Ptr{Cvoid}, dir::Cstring)::jk_status
@inline jk_add_header(context, name, text) =
    @long_ccall library.jk_add_header(context::Ptr{Cvoid}, name::Cstring, text::Cstring)::jk_status
@inline jk_add_include(context, name) =
    @long_ccall library.jk_add_include(context::Ptr{Cvoid}, name::Cstring)::jk_status
@inline jk_add_code(context, text) =
    @long_ccall library.jk_add_code(context::Ptr{Cvoid}, text::Cstring)::jk_status
@inline jk_remove_include(context, name) =
    @long_ccall library.jk_remove_include(context::Ptr{Cvoid}, name::Cstring)::jk_status
@inline jk_remove_code(context, text) =
    @long_ccall library.jk_remove_code(context::Ptr{Cvoid}, text::Cstring)::jk_status
@inline jk_add_bundle(context, data, bytes) =
    @long_ccall library.jk_add_bundle(context::Ptr{Cvoid}, data::Ptr{Cvoid}, bytes::Int)::jk_status
@inline jk_add_bundle_file(context, path) =
    @long_ccall library.jk_add_bundle_file(context::Ptr{Cvoid}, path::Cstring)::jk_status
@inline jk_vector_create(context, type, count, host, vector) =
    @long_ccall library.jk_vector_create(context::Ptr{Cvoid}, type::Cstring, count::Int,
            host::Ptr{Cvoid}, vector::Ptr{Cvoid})::jk_status
@inline jk_vector_wrap(context, type, count, address, vector) =
    @long_ccall library.jk_vector_wrap(context::Ptr{Cvoid}, type::Cstring, count::Int,
            address::Ptr{Cvoid}, vector::Ptr{Cvoid})::jk_status
@inline jk_vector_slice(vector, first, count, slice) =
    @long_ccall library.jk_vector_slice(vector::Ptr{Cvoid}, first::Int, count::Int,
            slice::Ptr{Cvoid})::jk_status
@inline jk_vector_destroy(vector) =
    @long_ccall library.jk_vector_destroy(vector::Ptr{Cvoid})::Cvoid
@inline jk_vector_read(vector, first, count, host) =
    @long_ccall library.jk_vector_read(vector::Ptr{Cvoid}, first::Int, count::Int,
            host::Ptr{Cvoid})::jk_status
@inline jk_vector_write(vector, first, count, host) =
    @long_ccall library.jk_vector_write(vector::Ptr{Cvoid}, first::Int, count::Int,
            host::Ptr{Cvoid})::jk_status
@inline jk_vector_count(vector) =
    @ccall library.jk_vector_count(vector::Ptr{Cvoid})::Int
@inline jk_vector_element_bytes(vector) =
    @ccall library.jk_vector_element_bytes(vector::Ptr{Cvoid})::Int
@inline jk_vector_type(vector) =
    @ccall library.jk_vector_type(vector::Ptr{Cvoid})::Cstring
@inline jk_vector_address(vector) =
    @ccall library.jk_vector_address(vector::Ptr{Cvoid})::Ptr{Cvoid}
@inline jk_arg_bool(value) =
    @ccall library.jk_arg_bool(value::Bool)::jk_arg
@inline jk_arg_char(value) =
    @ccall library.jk_arg_char(value::Cchar)::jk_arg
@inline jk_arg_int8(value) =
    @ccall library.jk_arg_int8(value::Int8)::jk_arg
@inline jk_arg_uint8(value) =
    @ccall library.jk_arg_uint8(value::UInt8)::jk_arg
@inline jk_arg_int16(value) =
    @ccall library.jk_arg_int16(value::Int16)::jk_arg
@inline jk_arg_uint16(value) =
    @ccall library.jk_arg_uint16(value::UInt16)::jk_arg
@inline jk_arg_int32(value) =
    @ccall library.jk_arg_int32(value::Int32)::jk_arg
@inline jk_arg_uint32(value) =
    @ccall library.jk_arg_uint32(value::UInt32)::jk_arg
@inline jk_arg_int64(value) =
    @ccall library.jk_arg_int64(value::Int64)::jk_arg
@inline jk_arg_uint64(value) =
    @ccall library.jk_arg_uint64(value::UInt64)::jk_arg
@inline jk_arg_half(value) =
    @ccall library.jk_arg_half(value::Float64)::jk_arg
@inline jk_arg_bfloat16(value) =
    @ccall library.jk_arg_bfloat16(value::Float64)::jk_arg
@inline jk_arg_float(value) =
    @ccall library.jk_arg_float(value::Float32)::jk_arg
@inline jk_arg_double(value) =
    @ccall library.jk_arg_double(value::Float64)::jk_arg
@inline jk_arg_complex_float(real, imaginary) =
    @ccall library.jk_arg_complex_float(real::Float32, imaginary::Float32)::jk_arg
@inline jk_arg_complex_double(real, imaginary) =
    @ccall library.jk_arg_complex_double(real::Float64, imaginary::Float64)::jk_arg
@inline jk_arg_vector(vector) =
    @ccall library.jk_arg_vector(vector::Ptr{Cvoid})::jk_arg
@inline jk_arg_value(type, value, bytes) =
    @ccall library.jk_arg_value(type::Cstring, value::Ptr{Cvoid}, bytes::Int)::jk_arg
@inline jk_arg_pointer(type, address) =
    @ccall library.jk_arg_pointer(type::Cstring, address::Ptr{Cvoid})::jk_arg
@inline jk_arg_read_only(vector) =
    @ccall library.jk_arg_read_only(vector::jk_arg)::jk_arg
@inline jk_arg_type(type) =
    @ccall library.jk_arg_type(type::Cstring)::jk_arg
@inline jk_arg_vector_type(type) =
    @ccall library.jk_arg_vector_type(type::Cstring)::jk_arg
@inline jk_set_constant(context, name, value) =
    @long_ccall library.jk_set_constant(context::Ptr{Cvoid}, name::Cstring,
            value::jk_arg)::jk_status
@inline jk_type_layout(context, type, bytes, alignment) =
    @long_ccall library.jk_type_layout(context::Ptr{Cvoid}, type::Cstring, bytes::Ptr{Cvoid},
            alignment::Ptr{Cvoid})::jk_status
@inline jk_type_offset(context, type, member, offset) =
    @long_ccall library.jk_type_offset(context::Ptr{Cvoid}, type::Cstring, member::Cstring,
            offset::Ptr{Cvoid})::jk_status
@inline jk_type_check_offset(context, type, member, offset) =
    @long_ccall library.jk_type_check_offset(context::Ptr{Cvoid}, type::Cstring, member::Cstring,
            offset::Int)::jk_status
@inline jk_for_create(context, params, index, body, loop) =
    @long_ccall library.jk_for_create(context::Ptr{Cvoid}, params::Cstring, index::Cstring,
            body::Cstring, loop::Ptr{Cvoid})::jk_status
@inline jk_for_destroy(loop) =
    @long_ccall library.jk_for_destroy(loop::Ptr{Cvoid})::Cvoid
@inline jk_for_set_name(loop, name) =
    @long_ccall library.jk_for_set_name(loop::Ptr{Cvoid}, name::Cstring)::jk_status
@inline jk_for_param_count(loop) =
    @ccall library.jk_for_param_count(loop::Ptr{Cvoid})::Int
@inline jk_for_launch_n(loop, n, args, count) =
    @long_ccall library.jk_for_launch_n(loop::Ptr{Cvoid}, n::Int64, args::Ptr{Cvoid},
            count::Int)::jk_status
@inline jk_for_launch(loop, begin_, end_, args, count) =
    @long_ccall library.jk_for_launch(loop::Ptr{Cvoid}, begin_::Int64, end_::Int64,
            args::Ptr{Cvoid}, count::Int)::jk_status
@inline jk_for_launch_on(loop, stream, begin_, end_, args, count) =
    @long_ccall library.jk_for_launch_on(loop::Ptr{Cvoid}, stream::Ptr{Cvoid}, begin_::Int64,
            end_::Int64, args::Ptr{Cvoid}, count::Int)::jk_status
@inline jk_for_launch_nd(loop, stream, rank, begin_, end_, args, count) =
    @long_ccall library.jk_for_launch_nd(loop::Ptr{Cvoid}, stream::Ptr{Cvoid}, rank::Int,
            begin_::Ptr{Cvoid}, end_::Ptr{Cvoid}, args::Ptr{Cvoid}, count::Int)::jk_status
@inline jk_for_set_shape(loop, shape) =
    @long_ccall library.jk_for_set_shape(loop::Ptr{Cvoid}, shape::jk_shape)::jk_status
@inline jk_for_shape(loop, n, args, count, shape) =
    @long_ccall library.jk_for_shape(loop::Ptr{Cvoid}, n::Int64, args::Ptr{Cvoid}, count::Int,
            shape::Ptr{Cvoid})::jk_status
@inline jk_for_source(loop, n, args, count, source) =
    @long_ccall library.jk_for_source(loop::Ptr{Cvoid}, n::Int64, args::Ptr{Cvoid}, count::Int,
            source::Ptr{Cvoid})::jk_status
@inline jk_for_ptx(loop, n, args, count, ptx) =
    @long_ccall library.jk_for_ptx(loop::Ptr{Cvoid}, n::Int64, args::Ptr{Cvoid}, count::Int,
            ptx::Ptr{Cvoid})::jk_status
@inline jk_kernel_create(context, params, body, kernel) =
    @long_ccall library.jk_kernel_create(context::Ptr{Cvoid}, params::Cstring, body::Cstring,
            kernel::Ptr{Cvoid})::jk_status
@inline jk_kernel_destroy(kernel) =
    @long_ccall library.jk_kernel_destroy(kernel::Ptr{Cvoid})::Cvoid
@inline jk_kernel_set_name(kernel, name) =
    @long_ccall library.jk_kernel_set_name(kernel::Ptr{Cvoid}, name::Cstring)::jk_status
@inline jk_kernel_param_count(kernel) =
    @ccall library.jk_kernel_param_count(kernel::Ptr{Cvoid})::Int
@inline jk_kernel_source(kernel, args, count, source) =
    @long_ccall library.jk_kernel_source(kernel::Ptr{Cvoid}, args::Ptr{Cvoid}, count::Int,
            source::Ptr{Cvoid})::jk_status
@inline jk_kernel_ptx(kernel, args, count, ptx) =
    @long_ccall library.jk_kernel_ptx(kernel::Ptr{Cvoid}, args::Ptr{Cvoid}, count::Int,
            ptx::Ptr{Cvoid})::jk_status
@inline jk_kernel_launch(kernel, launch, args, count) =
    @long_ccall library.jk_kernel_launch(kernel::Ptr{Cvoid}, launch::Ptr{Cvoid}, args::Ptr{Cvoid},
            count::Int)::jk_status
@inline jk_kernel_launch_n(kernel, n, args, count) =
    @long_ccall library.jk_kernel_launch_n(kernel::Ptr{Cvoid}, n::Int64, args::Ptr{Cvoid},
            count::Int)::jk_status
@inline jk_kernel_block_size(kernel, launch, args, count, block_size) =
    @long_ccall library.jk_kernel_block_size(kernel::Ptr{Cvoid}, launch::Ptr{Cvoid},
            args::Ptr{Cvoid}, count::Int, block_size::Ptr{Cvoid})::jk_status
@inline jk_kernel_resident_blocks(kernel, launch, args, count, blocks) =
    @long_ccall library.jk_kernel_resident_blocks(kernel::Ptr{Cvoid}, launch::Ptr{Cvoid},
            args::Ptr{Cvoid}, count::Int, blocks::Ptr{Cvoid})::jk_status
@inline jk_prepare(context, examples, count, statuses) =
    @long_ccall library.jk_prepare(context::Ptr{Cvoid}, examples::Ptr{Cvoid}, count::Int,
            statuses::Ptr{Cvoid})::jk_status
@inline jk_prepare_in_background(context, examples, count) =
    @long_ccall library.jk_prepare_in_background(context::Ptr{Cvoid}, examples::Ptr{Cvoid},
            count::Int)::jk_status
@inline jk_graph_begin(context, graph) =
    @long_ccall library.jk_graph_begin(context::Ptr{Cvoid}, graph::Ptr{Cvoid})::jk_status
@inline jk_graph_end(graph) =
    @long_ccall library.jk_graph_end(graph::Ptr{Cvoid})::jk_status
@inline jk_graph_destroy(graph) =
    @long_ccall library.jk_graph_destroy(graph::Ptr{Cvoid})::Cvoid
@inline jk_graph_step_count(graph) =
    @ccall library.jk_graph_step_count(graph::Ptr{Cvoid})::Int
@inline jk_graph_launch(graph, stream) =
    @long_ccall library.jk_graph_launch(graph::Ptr{Cvoid}, stream::Ptr{Cvoid})::jk_status
@inline jk_graph_set(graph, name, value) =
    @long_ccall library.jk_graph_set(graph::Ptr{Cvoid}, name::Cstring, value::jk_arg)::jk_status
@inline jk_graph_set_step(graph, step, name, value) =
    @long_ccall library.jk_graph_set_step(graph::Ptr{Cvoid}, step::Int, name::Cstring,
            value::jk_arg)::jk_status
@inline jk_module_create(context, source, options, module_) =
    @long_ccall library.jk_module_create(context::Ptr{Cvoid}, source::Cstring, options::Ptr{Cvoid},
            module_::Ptr{Cvoid})::jk_status
@inline jk_module_create_file(context, path, options, module_) =
    @long_ccall library.jk_module_create_file(context::Ptr{Cvoid}, path::Cstring,
            options::Ptr{Cvoid}, module_::Ptr{Cvoid})::jk_status
@inline jk_module_link(context, sources, count, options, module_) =
    @long_ccall library.jk_module_link(context::Ptr{Cvoid}, sources::Ptr{Cvoid}, count::Int,
            options::Ptr{Cvoid}, module_::Ptr{Cvoid})::jk_status
@inline jk_module_load(context, data, bytes, options, module_) =
    @long_ccall library.jk_module_load(context::Ptr{Cvoid}, data::Ptr{Cvoid}, bytes::Int,
            options::Ptr{Cvoid}, module_::Ptr{Cvoid})::jk_status
@inline jk_module_load_file(context, path, options, module_) =
    @long_ccall library.jk_module_load_file(context::Ptr{Cvoid}, path::Cstring, options::Ptr{Cvoid},
            module_::Ptr{Cvoid})::jk_status
@inline jk_module_destroy(module_) =
    @long_ccall library.jk_module_destroy(module_::Ptr{Cvoid})::Cvoid
@inline jk_module_ptx(module_, ptx) =
    @long_ccall library.jk_module_ptx(module_::Ptr{Cvoid}, ptx::Ptr{Cvoid})::jk_status
@inline jk_module_kernel(module_, name, kernel) =
    @long_ccall library.jk_module_kernel(module_::Ptr{Cvoid}, name::Cstring,
            kernel::Ptr{Cvoid})::jk_status
@inline jk_kernel_param_type(kernel, index) =
    @ccall library.jk_kernel_param_type(kernel::Ptr{Cvoid}, index::Int)::Cstring
@inline jk_module_kernel_count(module_) =
    @ccall library.jk_module_kernel_count(module_::Ptr{Cvoid})::Int
@inline jk_module_kernel_name(module_, index) =
    @ccall library.jk_module_kernel_name(module_::Ptr{Cvoid}, index::Int)::Cstring
@inline jk_module_variable_bytes(module_, name, bytes) =
    @long_ccall library.jk_module_variable_bytes(module_::Ptr{Cvoid}, name::Cstring,
            bytes::Ptr{Cvoid})::jk_status
@inline jk_module_read(module_, name, host, bytes) =
    @long_ccall library.jk_module_read(module_::Ptr{Cvoid}, name::Cstring, host::Ptr{Cvoid},
            bytes::Int)::jk_status
@inline jk_module_write(module_, name, host, bytes) =
    @long_ccall library.jk_module_write(module_::Ptr{Cvoid}, name::Cstring, host::Ptr{Cvoid},
            bytes::Int)::jk_status
@inline jk_stream_create(context, stream) =
    @long_ccall library.jk_stream_create(context::Ptr{Cvoid}, stream::Ptr{Cvoid})::jk_status
@inline jk_stream_wrap(context, handle, stream) =
    @long_ccall library.jk_stream_wrap(context::Ptr{Cvoid}, handle::Ptr{Cvoid},
            stream::Ptr{Cvoid})::jk_status
@inline jk_stream_destroy(stream) =
    @long_ccall library.jk_stream_destroy(stream::Ptr{Cvoid})::Cvoid
@inline jk_stream_handle(stream) =
    @ccall library.jk_stream_handle(stream::Ptr{Cvoid})::Ptr{Cvoid}
@inline jk_stream_wait(stream) =
    @long_ccall library.jk_stream_wait(stream::Ptr{Cvoid})::jk_status
@inline jk_set_stream(context, stream) =
    @long_ccall library.jk_set_stream(context::Ptr{Cvoid}, stream::Ptr{Cvoid})::jk_status
@inline jk_get_stream(context, stream) =
    @long_ccall library.jk_get_stream(context::Ptr{Cvoid}, stream::Ptr{Cvoid})::jk_status
@inline jk_event_create(context, event) =
    @long_ccall library.jk_event_create(context::Ptr{Cvoid}, event::Ptr{Cvoid})::jk_status
@inline jk_event_destroy(event) =
    @long_ccall library.jk_event_destroy(event::Ptr{Cvoid})::Cvoid
@inline jk_event_record(event, stream) =
    @long_ccall library.jk_event_record(event::Ptr{Cvoid}, stream::Ptr{Cvoid})::jk_status
@inline jk_event_wait(event) =
    @long_ccall library.jk_event_wait(event::Ptr{Cvoid})::jk_status
@inline jk_event_query(event, reached) =
    @long_ccall library.jk_event_query(event::Ptr{Cvoid}, reached::Ptr{Cvoid})::jk_status
@inline jk_stream_wait_event(stream, event) =
    @long_ccall library.jk_stream_wait_event(stream::Ptr{Cvoid}, event::Ptr{Cvoid})::jk_status
@inline jk_event_elapsed_ms(start, end_, elapsed_ms) =
    @long_ccall library.jk_event_elapsed_ms(start::Ptr{Cvoid}, end_::Ptr{Cvoid},
            elapsed_ms::Ptr{Cvoid})::jk_status
@inline jk_vector_create_pinned(context, type, count, vector) =
    @long_ccall library.jk_vector_create_pinned(context::Ptr{Cvoid}, type::Cstring, count::Int,
            vector::Ptr{Cvoid})::jk_status
@inline jk_vector_read_async(vector, first, count, host, stream) =
    @long_ccall library.jk_vector_read_async(vector::Ptr{Cvoid}, first::Int, count::Int,
            host::Ptr{Cvoid}, stream::Ptr{Cvoid})::jk_status
@inline jk_vector_write_async(vector, first, count, host, stream) =
    @long_ccall library.jk_vector_write_async(vector::Ptr{Cvoid}, first::Int, count::Int,
            host::Ptr{Cvoid}, stream::Ptr{Cvoid})::jk_status
@inline jk_vector_copy_async(from, to, stream) =
    @long_ccall library.jk_vector_copy_async(from::Ptr{Cvoid}, to::Ptr{Cvoid},
            stream::Ptr{Cvoid})::jk_status
@inline jk_kernel_attributes(kernel, launch, args, count, attributes) =
    @long_ccall library.jk_kernel_attributes(kernel::Ptr{Cvoid}, launch::Ptr{Cvoid},
            args::Ptr{Cvoid}, count::Int, attributes::Ptr{Cvoid})::jk_status
@inline jk_for_attributes(loop, n, args, count, attributes) =
    @long_ccall library.jk_for_attributes(loop::Ptr{Cvoid}, n::Int64, args::Ptr{Cvoid}, count::Int,
            attributes::Ptr{Cvoid})::jk_status
@inline jk_kernel_tune(kernel, tuning, args, count, choice, tuned) =
    @long_ccall library.jk_kernel_tune(kernel::Ptr{Cvoid}, tuning::Ptr{Cvoid}, args::Ptr{Cvoid},
            count::Int, choice::Ptr{Cvoid}, tuned::Ptr{Cvoid})::jk_status
@inline jk_tuple_create(context, names, args, count, tuple) =
    @long_ccall library.jk_tuple_create(context::Ptr{Cvoid}, names::Cstring, args::Ptr{Cvoid},
            count::Int, tuple::Ptr{Cvoid})::jk_status
@inline jk_functor_create(context, result, params, body, captures, args, count, functor) =
    @long_ccall library.jk_functor_create(context::Ptr{Cvoid}, result::Cstring, params::Cstring,
            body::Cstring, captures::Cstring, args::Ptr{Cvoid}, count::Int,
            functor::Ptr{Cvoid})::jk_status
@inline jk_object_destroy(object) =
    @long_ccall library.jk_object_destroy(object::Ptr{Cvoid})::Cvoid
@inline jk_arg_object(value) =
    @ccall library.jk_arg_object(value::Ptr{Cvoid})::jk_arg
@inline jk_arg_operator(which) =
    @ccall library.jk_arg_operator(which::jk_operator)::jk_arg
@inline jk_view_strided(source, stride, view) =
    @long_ccall library.jk_view_strided(source::Ptr{Cvoid}, stride::Int,
            view::Ptr{Cvoid})::jk_status
@inline jk_view_reverse(source, view) =
    @long_ccall library.jk_view_reverse(source::Ptr{Cvoid}, view::Ptr{Cvoid})::jk_status
@inline jk_view_permutation(source, indices, view) =
    @long_ccall library.jk_view_permutation(source::Ptr{Cvoid}, indices::Ptr{Cvoid},
            view::Ptr{Cvoid})::jk_status
@inline jk_view_constant(context, count, value, view) =
    @long_ccall library.jk_view_constant(context::Ptr{Cvoid}, count::Int, value::jk_arg,
            view::Ptr{Cvoid})::jk_status
@inline jk_view_counter(context, count, first, step, view) =
    @long_ccall library.jk_view_counter(context::Ptr{Cvoid}, count::Int, first::jk_arg,
            step::jk_arg, view::Ptr{Cvoid})::jk_status
@inline jk_view_discard(context, type, count, view) =
    @long_ccall library.jk_view_discard(context::Ptr{Cvoid}, type::Cstring, count::Int,
            view::Ptr{Cvoid})::jk_status
@inline jk_view_transform(source, type, functor, view) =
    @long_ccall library.jk_view_transform(source::Ptr{Cvoid}, type::Cstring, functor::jk_arg,
            view::Ptr{Cvoid})::jk_status
@inline jk_view_zip(context, names, vectors, count, view) =
    @long_ccall library.jk_view_zip(context::Ptr{Cvoid}, names::Cstring, vectors::Ptr{Cvoid},
            count::Int, view::Ptr{Cvoid})::jk_status
@inline jk_view_custom(context, type, size, read, write, captures, args, count, view) =
    @long_ccall library.jk_view_custom(context::Ptr{Cvoid}, type::Cstring, size::Int, read::Cstring,
            write::Cstring, captures::Cstring, args::Ptr{Cvoid}, count::Int,
            view::Ptr{Cvoid})::jk_status
@inline jk_view_array(source, rank, extents, strides, first, order, view) =
    @long_ccall library.jk_view_array(source::Ptr{Cvoid}, rank::Int, extents::Ptr{Cvoid},
            strides::Ptr{Cvoid}, first::Int, order::jk_order, view::Ptr{Cvoid})::jk_status
@inline jk_fill(out, value) =
    @long_ccall library.jk_fill(out::Ptr{Cvoid}, value::jk_arg)::jk_status
@inline jk_copy(in_, out) =
    @long_ccall library.jk_copy(in_::Ptr{Cvoid}, out::Ptr{Cvoid})::jk_status
@inline jk_swap(left, right) =
    @long_ccall library.jk_swap(left::Ptr{Cvoid}, right::Ptr{Cvoid})::jk_status
@inline jk_reduce(in_, op, initial, result, bytes) =
    @long_ccall library.jk_reduce(in_::Ptr{Cvoid}, op::jk_arg, initial::jk_arg, result::Ptr{Cvoid},
            bytes::Int)::jk_status
@inline jk_reduce_to(in_, op, initial, out) =
    @long_ccall library.jk_reduce_to(in_::Ptr{Cvoid}, op::jk_arg, initial::jk_arg,
            out::Ptr{Cvoid})::jk_status
@inline jk_for_reduce(loop, begin_, end_, args, count, op, initial, result, bytes) =
    @long_ccall library.jk_for_reduce(loop::Ptr{Cvoid}, begin_::Int64, end_::Int64,
            args::Ptr{Cvoid}, count::Int, op::jk_arg, initial::jk_arg, result::Ptr{Cvoid},
            bytes::Int)::jk_status
@inline jk_min_element(in_, less, index) =
    @long_ccall library.jk_min_element(in_::Ptr{Cvoid}, less::jk_arg, index::Ptr{Cvoid})::jk_status
@inline jk_max_element(in_, less, index) =
    @long_ccall library.jk_max_element(in_::Ptr{Cvoid}, less::jk_arg, index::Ptr{Cvoid})::jk_status
@inline jk_count(in_, test, count) =
    @long_ccall library.jk_count(in_::Ptr{Cvoid}, test::jk_arg, count::Ptr{Cvoid})::jk_status
@inline jk_reduce_by_key(keys, values, equal, op, out_keys, out_values, count) =
    @long_ccall library.jk_reduce_by_key(keys::Ptr{Cvoid}, values::Ptr{Cvoid}, equal::jk_arg,
            op::jk_arg, out_keys::Ptr{Cvoid}, out_values::Ptr{Cvoid}, count::Ptr{Cvoid})::jk_status
@inline jk_inclusive_scan(in_, op, out) =
    @long_ccall library.jk_inclusive_scan(in_::Ptr{Cvoid}, op::jk_arg, out::Ptr{Cvoid})::jk_status
@inline jk_exclusive_scan(in_, op, initial, out) =
    @long_ccall library.jk_exclusive_scan(in_::Ptr{Cvoid}, op::jk_arg, initial::jk_arg,
            out::Ptr{Cvoid})::jk_status
@inline jk_inclusive_scan_by_key(keys, in_, equal, op, out) =
    @long_ccall library.jk_inclusive_scan_by_key(keys::Ptr{Cvoid}, in_::Ptr{Cvoid}, equal::jk_arg,
            op::jk_arg, out::Ptr{Cvoid})::jk_status
@inline jk_exclusive_scan_by_key(keys, in_, equal, op, initial, out) =
    @long_ccall library.jk_exclusive_scan_by_key(keys::Ptr{Cvoid}, in_::Ptr{Cvoid}, equal::jk_arg,
            op::jk_arg, initial::jk_arg, out::Ptr{Cvoid})::jk_status
@inline jk_select(in_, stencil, test, out, count) =
    @long_ccall library.jk_select(in_::Ptr{Cvoid}, stencil::Ptr{Cvoid}, test::jk_arg,
            out::Ptr{Cvoid}, count::Ptr{Cvoid})::jk_status
@inline jk_partition(in_, stencil, test, out, count) =
    @long_ccall library.jk_partition(in_::Ptr{Cvoid}, stencil::Ptr{Cvoid}, test::jk_arg,
            out::Ptr{Cvoid}, count::Ptr{Cvoid})::jk_status
@inline jk_unique(in_, keys, equal, out, count) =
    @long_ccall library.jk_unique(in_::Ptr{Cvoid}, keys::Ptr{Cvoid}, equal::jk_arg, out::Ptr{Cvoid},
            count::Ptr{Cvoid})::jk_status
@inline jk_find(in_, test, index) =
    @long_ccall library.jk_find(in_::Ptr{Cvoid}, test::jk_arg, index::Ptr{Cvoid})::jk_status
@inline jk_lower_bound(sorted, value, less, index) =
    @long_ccall library.jk_lower_bound(sorted::Ptr{Cvoid}, value::jk_arg, less::jk_arg,
            index::Ptr{Cvoid})::jk_status
@inline jk_upper_bound(sorted, value, less, index) =
    @long_ccall library.jk_upper_bound(sorted::Ptr{Cvoid}, value::jk_arg, less::jk_arg,
            index::Ptr{Cvoid})::jk_status
@inline jk_lower_bounds(sorted, values, less, indices) =
    @long_ccall library.jk_lower_bounds(sorted::Ptr{Cvoid}, values::Ptr{Cvoid}, less::jk_arg,
            indices::Ptr{Cvoid})::jk_status
@inline jk_upper_bounds(sorted, values, less, indices) =
    @long_ccall library.jk_upper_bounds(sorted::Ptr{Cvoid}, values::Ptr{Cvoid}, less::jk_arg,
            indices::Ptr{Cvoid})::jk_status
@inline jk_merge(left, right, less, out) =
    @long_ccall library.jk_merge(left::Ptr{Cvoid}, right::Ptr{Cvoid}, less::jk_arg,
            out::Ptr{Cvoid})::jk_status
@inline jk_merge_by_key(left_keys, left_values, right_keys, right_values, less, out_keys,
        out_values) =
    @long_ccall library.jk_merge_by_key(left_keys::Ptr{Cvoid}, left_values::Ptr{Cvoid},
            right_keys::Ptr{Cvoid}, right_values::Ptr{Cvoid}, less::jk_arg, out_keys::Ptr{Cvoid},
            out_values::Ptr{Cvoid})::jk_status
@inline jk_sort(keys, less) =
    @long_ccall library.jk_sort(keys::Ptr{Cvoid}, less::jk_arg)::jk_status
@inline jk_sort_by_key(keys, values, less) =
    @long_ccall library.jk_sort_by_key(keys::Ptr{Cvoid}, values::Ptr{Cvoid},
            less::jk_arg)::jk_status
@inline jk_argsort(keys, less, indices) =
    @long_ccall library.jk_argsort(keys::Ptr{Cvoid}, less::jk_arg, indices::Ptr{Cvoid})::jk_status

end

using .C

@handle Context C.jk_context_destroy
@handle Stream C.jk_stream_destroy
@handle DeviceVector C.jk_vector_destroy
@handle Object C.jk_object_destroy
@handle For C.jk_for_destroy
@handle Kernel C.jk_kernel_destroy
@handle Graph C.jk_graph_destroy
@handle DeviceModule C.jk_module_destroy
@handle Event C.jk_event_destroy
const DeviceInfo = Rooted{C.jk_device_info}
const Options = Rooted{C.jk_options}
const Stats = Rooted{C.jk_stats}
const Arg = Rooted{C.jk_arg}
const Dim3 = Rooted{C.jk_dim3}
const Launch = Rooted{C.jk_launch}
const Example = Rooted{C.jk_example}
const ModuleOptions = Rooted{C.jk_module_options}
const Source = Rooted{C.jk_source}
const Attributes = Rooted{C.jk_attributes}
const Tunable = Rooted{C.jk_tunable}
const Tuning = Rooted{C.jk_tuning}
const Choice = Rooted{C.jk_choice}

function DeviceInfo(; name=zeroed(NTuple{256,Cchar})[], architecture=zeroed(NTuple{16,Cchar})[],
        memory_bytes=0, max_shared_bytes=0, multiprocessors=0, max_block_size=0, ordinal=0)
    return Rooted(C.jk_device_info(raw(name), raw(architecture), raw(memory_bytes),
            raw(max_shared_bytes), raw(multiprocessors), raw(max_block_size), raw(ordinal),
            zeroed(NTuple{8,UInt64})[]), tuple())
end

function Options(; device=nothing, architecture=nothing, nvrtc_path=nothing, cache_dir=nothing,
        cache_max_bytes=0, compiler_options=nothing, record_path=nothing, log=nothing,
        log_user=nothing, debug=0, verbose=0, cache_shared=0)
    device = hold(Cstring, device)
    architecture = hold(Cstring, architecture)
    nvrtc_path = hold(Cstring, nvrtc_path)
    cache_dir = hold(Cstring, cache_dir)
    compiler_options = hold(Vector{Cstring}, compiler_options)
    record_path = hold(Cstring, record_path)
    return Rooted(C.jk_options(raw(device), raw(architecture), raw(nvrtc_path), raw(cache_dir),
            raw(cache_max_bytes), raw(compiler_options), length_of(compiler_options),
            raw(record_path), raw(log), raw(log_user), raw(debug), raw(verbose), raw(cache_shared),
            zeroed(NTuple{8,UInt64})[]), tuple(device, architecture, nvrtc_path, cache_dir,
            compiler_options, record_path, log, log_user))
end

function Stats(; compiles=0, memory_hits=0, disk_hits=0, bundle_hits=0, compile_ns=0,
        vector_bytes=0, peak_vector_bytes=0)
    return Rooted(C.jk_stats(raw(compiles), raw(memory_hits), raw(disk_hits), raw(bundle_hits),
            raw(compile_ns), raw(vector_bytes), raw(peak_vector_bytes), zeroed(NTuple{9,UInt64})[]),
            tuple())
end

function Dim3(; x=0, y=0, z=0)
    return Rooted(C.jk_dim3(raw(x), raw(y), raw(z)), tuple())
end

function Launch(; grid=Dim3(), block=Dim3(), shared_bytes=0, shared_bytes_per_thread=0,
        stream=nothing, cluster=Dim3(), cooperative=0)
    stream::Maybe{Stream}
    return Rooted(C.jk_launch(raw(grid), raw(block), raw(shared_bytes),
            raw(shared_bytes_per_thread), raw(stream), raw(cluster), raw(cooperative),
            zeroed(NTuple{4,UInt64})[]), tuple(grid, block, stream, cluster))
end

function Example(; loop=nothing, kernel=nothing, n=0, args=nothing)
    loop::Maybe{For}
    kernel::Maybe{Kernel}
    args = hold(Vector{C.jk_arg}, args)
    return Rooted(C.jk_example(raw(loop), raw(kernel), raw(n), raw(args), length_of(args),
            zeroed(NTuple{4,UInt64})[]), tuple(loop, kernel, args))
end

function ModuleOptions(; name=nothing, instances=nothing, init=nothing, final=nothing)
    name = hold(Cstring, name)
    instances = hold(Vector{Cstring}, instances)
    init = hold(Cstring, init)
    final = hold(Cstring, final)
    return Rooted(C.jk_module_options(raw(name), raw(instances), length_of(instances), raw(init),
            raw(final), zeroed(NTuple{8,UInt64})[]), tuple(name, instances, init, final))
end

function Source(; text=nothing, path=nothing, name=nothing)
    text = hold(Cstring, text)
    path = hold(Cstring, path)
    name = hold(Cstring, name)
    return Rooted(C.jk_source(raw(text), raw(path), raw(name), zeroed(NTuple{4,UInt64})[]),
            tuple(text, path, name))
end

function Attributes(; registers=0, local_bytes=0, static_shared_bytes=0, max_block_size=0,
        block_size=0, resident_blocks=0, occupancy=0)
    return Rooted(C.jk_attributes(raw(registers), raw(local_bytes), raw(static_shared_bytes),
            raw(max_block_size), raw(block_size), raw(resident_blocks), raw(occupancy),
            zeroed(NTuple{8,UInt64})[]), tuple())
end

function Tunable(; name=nothing, values=nothing, effects=0)
    name = hold(Cstring, name)
    values = hold(Vector{Int64}, values)
    return Rooted(C.jk_tunable(raw(name), raw(values), length_of(values), raw(effects),
            zeroed(NTuple{4,UInt64})[]), tuple(name, values))
end

function Tuning(; launch=Launch(), items=Dim3(), tunables=nothing)
    tunables = hold(Vector{C.jk_tunable}, tunables)
    return Rooted(C.jk_tuning(raw(launch), raw(items), raw(tunables), length_of(tunables),
            zeroed(NTuple{8,UInt64})[]), tuple(launch, items, tunables))
end

function Choice(; launch=Launch(), values=zeroed(NTuple{16,Int64})[], time_ms=0, timed=0,
        skipped=0)
    return Rooted(C.jk_choice(raw(launch), raw(values), raw(time_ms), raw(timed), raw(skipped),
            zeroed(NTuple{8,UInt64})[]), tuple(launch))
end

function jk_last_error()
    return string_or_nothing(C.jk_last_error())
end

function jk_version()
    return string_or_nothing(C.jk_version())
end

function jk_device_count()
    count = zeroed(Cint)
    status = C.jk_device_count(count)
    return status, count[]
end

function jk_device_probe(; device::Maybe{AbstractString}=nothing)
    info = zeroed(C.jk_device_info)
    status = GC.@preserve(device, C.jk_device_probe(raw(device), info))
    return status, Rooted(info[], tuple())
end

function jk_context_create(; options::Maybe{Options}=nothing)
    context = zeroed(Ptr{Cvoid})
    GC.@preserve(options, checked(() -> C.jk_context_create(reference(options), context)))
    return Context(context[])
end

function jk_context_device(context::Context)
    info = zeroed(C.jk_device_info)
    GC.@preserve(context, checked(() -> C.jk_context_device(raw(context), info)))
    return Rooted(info[], tuple())
end

function jk_context_stats(context::Context)
    stats = zeroed(C.jk_stats)
    GC.@preserve(context, checked(() -> C.jk_context_stats(raw(context), stats)))
    return Rooted(stats[], tuple())
end

function jk_wait(context::Context)
    return GC.@preserve(context, checked(() -> C.jk_wait(raw(context))))
end

function jk_add_include_dir(context::Context, dir::AbstractString)
    return GC.@preserve(context, dir, checked(() -> C.jk_add_include_dir(raw(context), raw(dir))))
end

function jk_add_header(context::Context, name::AbstractString, text::AbstractString)
    return GC.@preserve(context, name, text, checked(() -> C.jk_add_header(raw(context), raw(name),
            raw(text))))
end

function jk_add_include(context::Context, name::AbstractString)
    return GC.@preserve(context, name, checked(() -> C.jk_add_include(raw(context), raw(name))))
end

function jk_add_code(context::Context, text::AbstractString)
    return GC.@preserve(context, text, checked(() -> C.jk_add_code(raw(context), raw(text))))
end

function jk_remove_include(context::Context, name::AbstractString)
    return GC.@preserve(context, name, checked(() -> C.jk_remove_include(raw(context), raw(name))))
end

function jk_remove_code(context::Context, text::AbstractString)
    return GC.@preserve(context, text, checked(() -> C.jk_remove_code(raw(context), raw(text))))
end

function jk_add_bundle(context::Context, data)
    return GC.@preserve(context, data, checked(() -> C.jk_add_bundle(raw(context), data,
            bytes_of(data))))
end

function jk_add_bundle_file(context::Context, path::AbstractString)
    return GC.@preserve(context, path, checked(() -> C.jk_add_bundle_file(raw(context), raw(path))))
end

function jk_vector_wrap(context::Context, type::AbstractString, count, address)
    vector = zeroed(Ptr{Cvoid})
    GC.@preserve(context, type, address, checked(() -> C.jk_vector_wrap(raw(context), raw(type),
            count, raw(address), vector)))
    return DeviceVector(vector[])
end

function jk_vector_slice(vector::DeviceVector, first, count)
    slice = zeroed(Ptr{Cvoid})
    GC.@preserve(vector, checked(() -> C.jk_vector_slice(raw(vector), first, count, slice)))
    return DeviceVector(slice[])
end

function jk_vector_count(vector::DeviceVector)
    return GC.@preserve(vector, C.jk_vector_count(raw(vector)))
end

function jk_vector_element_bytes(vector::DeviceVector)
    return GC.@preserve(vector, C.jk_vector_element_bytes(raw(vector)))
end

function jk_vector_type(vector::DeviceVector)
    return GC.@preserve(vector, string_or_nothing(C.jk_vector_type(raw(vector))))
end

function jk_vector_address(vector::DeviceVector)
    return GC.@preserve(vector, C.jk_vector_address(raw(vector)))
end

function jk_arg_bool(value)
    return Rooted(C.jk_arg_bool(value), tuple())
end

function jk_arg_char(value)
    return Rooted(C.jk_arg_char(value), tuple())
end

function jk_arg_int8(value)
    return Rooted(C.jk_arg_int8(value), tuple())
end

function jk_arg_uint8(value)
    return Rooted(C.jk_arg_uint8(value), tuple())
end

function jk_arg_int16(value)
    return Rooted(C.jk_arg_int16(value), tuple())
end

function jk_arg_uint16(value)
    return Rooted(C.jk_arg_uint16(value), tuple())
end

function jk_arg_int32(value)
    return Rooted(C.jk_arg_int32(value), tuple())
end

function jk_arg_uint32(value)
    return Rooted(C.jk_arg_uint32(value), tuple())
end

function jk_arg_int64(value)
    return Rooted(C.jk_arg_int64(value), tuple())
end

function jk_arg_uint64(value)
    return Rooted(C.jk_arg_uint64(value), tuple())
end

function jk_arg_half(value)
    return Rooted(C.jk_arg_half(value), tuple())
end

function jk_arg_bfloat16(value)
    return Rooted(C.jk_arg_bfloat16(value), tuple())
end

function jk_arg_float(value)
    return Rooted(C.jk_arg_float(value), tuple())
end

function jk_arg_double(value)
    return Rooted(C.jk_arg_double(value), tuple())
end

function jk_arg_complex_float(real, imaginary)
    return Rooted(C.jk_arg_complex_float(real, imaginary), tuple())
end

function jk_arg_complex_double(real, imaginary)
    return Rooted(C.jk_arg_complex_double(real, imaginary), tuple())
end

function jk_arg_vector(vector::DeviceVector)
    return GC.@preserve(vector, Rooted(C.jk_arg_vector(raw(vector)), tuple(vector)))
end

function jk_arg_value(type::String, value)
    return GC.@preserve(type, value, Rooted(C.jk_arg_value(raw(type), value, bytes_of(value)),
            tuple(type, value)))
end

function jk_arg_pointer(type::String, address)
    return GC.@preserve(type, address, Rooted(C.jk_arg_pointer(raw(type), raw(address)), tuple(type,
            address)))
end

function jk_arg_read_only(vector)
    return GC.@preserve(vector, Rooted(C.jk_arg_read_only(raw(Arg(vector))), tuple(vector)))
end

function jk_arg_type(type::String)
    return GC.@preserve(type, Rooted(C.jk_arg_type(raw(type)), tuple(type)))
end

function jk_arg_vector_type(type::String)
    return GC.@preserve(type, Rooted(C.jk_arg_vector_type(raw(type)), tuple(type)))
end

function jk_set_constant(context::Context, name::AbstractString, value)
    return GC.@preserve(context, name, value, checked(() -> C.jk_set_constant(raw(context),
            raw(name), raw(Arg(value)))))
end

function jk_type_layout(context::Context, type::AbstractString)
    bytes = zeroed(Int)
    alignment = zeroed(Int)
    GC.@preserve(context, type, checked(() -> C.jk_type_layout(raw(context), raw(type), bytes,
            alignment)))
    return bytes[], alignment[]
end

function jk_type_offset(context::Context, type::AbstractString, member::AbstractString)
    offset = zeroed(Int)
    GC.@preserve(context, type, member, checked(() -> C.jk_type_offset(raw(context), raw(type),
            raw(member), offset)))
    return offset[]
end

function jk_type_check_offset(context::Context, type::AbstractString, member::AbstractString,
        offset)
    return GC.@preserve(context, type, member, checked(() -> C.jk_type_check_offset(raw(context),
            raw(type), raw(member), offset)))
end

function jk_for_create(context::Context, params::AbstractString, index::AbstractString,
        body::AbstractString)
    loop = zeroed(Ptr{Cvoid})
    GC.@preserve(context, params, index, body, checked(() -> C.jk_for_create(raw(context),
            raw(params), raw(index), raw(body), loop)))
    return For(loop[])
end

function jk_for_set_name(loop::For, name::AbstractString)
    return GC.@preserve(loop, name, checked(() -> C.jk_for_set_name(raw(loop), raw(name))))
end

function jk_for_param_count(loop::For)
    return GC.@preserve(loop, C.jk_for_param_count(raw(loop)))
end

function jk_for_launch_n(loop::For, n, args)
    return GC.@preserve(loop, args, checked(() -> C.jk_for_launch_n(raw(loop), n, elements(C.jk_arg,
            args), length_of(args))))
end

function jk_for_launch(loop::For, begin_, end_, args)
    return GC.@preserve(loop, args, checked(() -> C.jk_for_launch(raw(loop), begin_, end_,
            elements(C.jk_arg, args), length_of(args))))
end

function jk_for_launch_on(loop::For, stream::Stream, begin_, end_, args)
    return GC.@preserve(loop, stream, args, checked(() -> C.jk_for_launch_on(raw(loop), raw(stream),
            begin_, end_, elements(C.jk_arg, args), length_of(args))))
end

function jk_for_launch_nd(loop::For, end_, args; stream::Maybe{Stream}=nothing, begin_=nothing)
    same_length("`begin_` and `end_`", begin_, end_)
    return GC.@preserve(loop, stream, begin_, end_, args,
            checked(() -> C.jk_for_launch_nd(raw(loop), raw(stream), length_of(end_),
            elements(Int64, begin_), elements(Int64, end_), elements(C.jk_arg, args),
            length_of(args))))
end

function jk_for_set_shape(loop::For, shape::C.jk_shape)
    return GC.@preserve(loop, checked(() -> C.jk_for_set_shape(raw(loop), shape)))
end

function jk_for_shape(loop::For, n, args)
    shape = zeroed(C.jk_shape)
    GC.@preserve(loop, args, checked(() -> C.jk_for_shape(raw(loop), n, elements(C.jk_arg, args),
            length_of(args), shape)))
    return shape[]
end

function jk_for_source(loop::For, n, args)
    source = zeroed(Cstring)
    GC.@preserve(loop, args, checked(() -> C.jk_for_source(raw(loop), n, elements(C.jk_arg, args),
            length_of(args), source)))
    return take_string(source[])
end

function jk_for_ptx(loop::For, n, args)
    ptx = zeroed(Cstring)
    GC.@preserve(loop, args, checked(() -> C.jk_for_ptx(raw(loop), n, elements(C.jk_arg, args),
            length_of(args), ptx)))
    return take_string(ptx[])
end

function jk_kernel_create(context::Context, params::AbstractString, body::AbstractString)
    kernel = zeroed(Ptr{Cvoid})
    GC.@preserve(context, params, body, checked(() -> C.jk_kernel_create(raw(context), raw(params),
            raw(body), kernel)))
    return Kernel(kernel[])
end

function jk_kernel_set_name(kernel::Kernel, name::AbstractString)
    return GC.@preserve(kernel, name, checked(() -> C.jk_kernel_set_name(raw(kernel), raw(name))))
end

function jk_kernel_param_count(kernel::Kernel)
    return GC.@preserve(kernel, C.jk_kernel_param_count(raw(kernel)))
end

function jk_kernel_source(kernel::Kernel, args)
    source = zeroed(Cstring)
    GC.@preserve(kernel, args, checked(() -> C.jk_kernel_source(raw(kernel), elements(C.jk_arg,
            args), length_of(args), source)))
    return take_string(source[])
end

function jk_kernel_ptx(kernel::Kernel, args)
    ptx = zeroed(Cstring)
    GC.@preserve(kernel, args, checked(() -> C.jk_kernel_ptx(raw(kernel), elements(C.jk_arg, args),
            length_of(args), ptx)))
    return take_string(ptx[])
end

function jk_kernel_launch(kernel::Kernel, launch::Launch, args)
    return GC.@preserve(kernel, launch, args, checked(() -> C.jk_kernel_launch(raw(kernel),
            reference(launch), elements(C.jk_arg, args), length_of(args))))
end

function jk_kernel_launch_n(kernel::Kernel, n, args)
    return GC.@preserve(kernel, args, checked(() -> C.jk_kernel_launch_n(raw(kernel), n,
            elements(C.jk_arg, args), length_of(args))))
end

function jk_kernel_block_size(kernel::Kernel, args; launch::Maybe{Launch}=nothing)
    block_size = zeroed(Cint)
    GC.@preserve(kernel, launch, args, checked(() -> C.jk_kernel_block_size(raw(kernel),
            reference(launch), elements(C.jk_arg, args), length_of(args), block_size)))
    return block_size[]
end

function jk_kernel_resident_blocks(kernel::Kernel, launch::Launch, args)
    blocks = zeroed(Cint)
    GC.@preserve(kernel, launch, args, checked(() -> C.jk_kernel_resident_blocks(raw(kernel),
            reference(launch), elements(C.jk_arg, args), length_of(args), blocks)))
    return blocks[]
end

function jk_prepare(context::Context, examples; statuses::Maybe{Vector{C.jk_status}}=nothing)
    same_length("`statuses` and `examples`", statuses, examples)
    return GC.@preserve(context, examples, statuses, checked(() -> C.jk_prepare(raw(context),
            elements(C.jk_example, examples), length_of(examples), raw(statuses))))
end

function jk_prepare_in_background(context::Context, examples)
    return GC.@preserve(context, examples, checked(() -> C.jk_prepare_in_background(raw(context),
            elements(C.jk_example, examples), length_of(examples))))
end

function jk_graph_begin(context::Context)
    graph = zeroed(Ptr{Cvoid})
    GC.@preserve(context, checked(() -> C.jk_graph_begin(raw(context), graph)))
    return Graph(graph[])
end

function jk_graph_end(graph::Graph)
    return GC.@preserve(graph, checked(() -> C.jk_graph_end(raw(graph))))
end

function jk_graph_step_count(graph::Graph)
    return GC.@preserve(graph, C.jk_graph_step_count(raw(graph)))
end

function jk_graph_launch(graph::Graph; stream::Maybe{Stream}=nothing)
    return GC.@preserve(graph, stream, checked(() -> C.jk_graph_launch(raw(graph), raw(stream))))
end

function jk_graph_set(graph::Graph, name::AbstractString, value)
    return GC.@preserve(graph, name, value, checked(() -> C.jk_graph_set(raw(graph), raw(name),
            raw(Arg(value)))))
end

function jk_graph_set_step(graph::Graph, step, name::AbstractString, value)
    return GC.@preserve(graph, name, value, checked(() -> C.jk_graph_set_step(raw(graph), step,
            raw(name), raw(Arg(value)))))
end

function jk_module_create(context::Context,
        source::AbstractString; options::Maybe{ModuleOptions}=nothing)
    module_ = zeroed(Ptr{Cvoid})
    GC.@preserve(context, source, options, checked(() -> C.jk_module_create(raw(context),
            raw(source), reference(options), module_)))
    return DeviceModule(module_[])
end

function jk_module_create_file(context::Context,
        path::AbstractString; options::Maybe{ModuleOptions}=nothing)
    module_ = zeroed(Ptr{Cvoid})
    GC.@preserve(context, path, options, checked(() -> C.jk_module_create_file(raw(context),
            raw(path), reference(options), module_)))
    return DeviceModule(module_[])
end

function jk_module_link(context::Context, sources; options::Maybe{ModuleOptions}=nothing)
    module_ = zeroed(Ptr{Cvoid})
    GC.@preserve(context, sources, options, checked(() -> C.jk_module_link(raw(context),
            elements(C.jk_source, sources), length_of(sources), reference(options), module_)))
    return DeviceModule(module_[])
end

function jk_module_load(context::Context, data; options::Maybe{ModuleOptions}=nothing)
    module_ = zeroed(Ptr{Cvoid})
    GC.@preserve(context, data, options, checked(() -> C.jk_module_load(raw(context), data,
            bytes_of(data), reference(options), module_)))
    return DeviceModule(module_[])
end

function jk_module_load_file(context::Context,
        path::AbstractString; options::Maybe{ModuleOptions}=nothing)
    module_ = zeroed(Ptr{Cvoid})
    GC.@preserve(context, path, options, checked(() -> C.jk_module_load_file(raw(context),
            raw(path), reference(options), module_)))
    return DeviceModule(module_[])
end

function jk_module_ptx(module_::DeviceModule)
    ptx = zeroed(Cstring)
    GC.@preserve(module_, checked(() -> C.jk_module_ptx(raw(module_), ptx)))
    return take_string(ptx[])
end

function jk_module_kernel(module_::DeviceModule, name::AbstractString)
    kernel = zeroed(Ptr{Cvoid})
    GC.@preserve(module_, name, checked(() -> C.jk_module_kernel(raw(module_), raw(name), kernel)))
    return Kernel(kernel[])
end

function jk_kernel_param_type(kernel::Kernel, index)
    return GC.@preserve(kernel, string_or_nothing(C.jk_kernel_param_type(raw(kernel), index)))
end

function jk_module_kernel_count(module_::DeviceModule)
    return GC.@preserve(module_, C.jk_module_kernel_count(raw(module_)))
end

function jk_module_kernel_name(module_::DeviceModule, index)
    return GC.@preserve(module_, string_or_nothing(C.jk_module_kernel_name(raw(module_), index)))
end

function jk_module_variable_bytes(module_::DeviceModule, name::AbstractString)
    bytes = zeroed(Int)
    GC.@preserve(module_, name, checked(() -> C.jk_module_variable_bytes(raw(module_), raw(name),
            bytes)))
    return bytes[]
end

function jk_module_read(module_::DeviceModule, name::AbstractString, host)
    return GC.@preserve(module_, name, host, checked(() -> C.jk_module_read(raw(module_), raw(name),
            host, bytes_of(host))))
end

function jk_module_write(module_::DeviceModule, name::AbstractString, host)
    return GC.@preserve(module_, name, host, checked(() -> C.jk_module_write(raw(module_),
            raw(name), host, bytes_of(host))))
end

function jk_stream_create(context::Context)
    stream = zeroed(Ptr{Cvoid})
    GC.@preserve(context, checked(() -> C.jk_stream_create(raw(context), stream)))
    return Stream(stream[])
end

function jk_stream_wrap(context::Context, handle)
    stream = zeroed(Ptr{Cvoid})
    GC.@preserve(context, handle, checked(() -> C.jk_stream_wrap(raw(context), raw(handle),
            stream)))
    return Stream(stream[])
end

function jk_stream_handle(stream::Stream)
    return GC.@preserve(stream, C.jk_stream_handle(raw(stream)))
end

function jk_stream_wait(stream::Stream)
    return GC.@preserve(stream, checked(() -> C.jk_stream_wait(raw(stream))))
end

function jk_event_create(context::Context)
    event = zeroed(Ptr{Cvoid})
    GC.@preserve(context, checked(() -> C.jk_event_create(raw(context), event)))
    return Event(event[])
end

function jk_event_record(event::Event; stream::Maybe{Stream}=nothing)
    return GC.@preserve(event, stream, checked(() -> C.jk_event_record(raw(event), raw(stream))))
end

function jk_event_wait(event::Event)
    return GC.@preserve(event, checked(() -> C.jk_event_wait(raw(event))))
end

function jk_event_query(event::Event)
    reached = zeroed(Bool)
    GC.@preserve(event, checked(() -> C.jk_event_query(raw(event), reached)))
    return reached[]
end

function jk_stream_wait_event(stream::Stream, event::Event)
    return GC.@preserve(stream, event, checked(() -> C.jk_stream_wait_event(raw(stream),
            raw(event))))
end

function jk_event_elapsed_ms(start::Event, end_::Event)
    elapsed_ms = zeroed(Float64)
    GC.@preserve(start, end_, checked(() -> C.jk_event_elapsed_ms(raw(start), raw(end_),
            elapsed_ms)))
    return elapsed_ms[]
end

function jk_vector_create_pinned(context::Context, type::AbstractString, count)
    vector = zeroed(Ptr{Cvoid})
    GC.@preserve(context, type, checked(() -> C.jk_vector_create_pinned(raw(context), raw(type),
            count, vector)))
    return DeviceVector(vector[])
end

function jk_vector_copy_async(from::DeviceVector, to::DeviceVector; stream::Maybe{Stream}=nothing)
    return GC.@preserve(from, to, stream, checked(() -> C.jk_vector_copy_async(raw(from), raw(to),
            raw(stream))))
end

function jk_kernel_attributes(kernel::Kernel, args; launch::Maybe{Launch}=nothing)
    attributes = zeroed(C.jk_attributes)
    GC.@preserve(kernel, launch, args, checked(() -> C.jk_kernel_attributes(raw(kernel),
            reference(launch), elements(C.jk_arg, args), length_of(args), attributes)))
    return Rooted(attributes[], tuple(launch))
end

function jk_for_attributes(loop::For, n, args)
    attributes = zeroed(C.jk_attributes)
    GC.@preserve(loop, args, checked(() -> C.jk_for_attributes(raw(loop), n, elements(C.jk_arg,
            args), length_of(args), attributes)))
    return Rooted(attributes[], tuple())
end

function jk_kernel_tune(kernel::Kernel, tuning::Tuning, args)
    choice = zeroed(C.jk_choice)
    tuned = zeroed(Ptr{Cvoid})
    GC.@preserve(kernel, tuning, args, checked(() -> C.jk_kernel_tune(raw(kernel),
            reference(tuning), elements(C.jk_arg, args), length_of(args), choice, tuned)))
    return Rooted(choice[], tuple(tuning)), Kernel(tuned[])
end

function jk_tuple_create(context::Context, names::AbstractString, args)
    tuple = zeroed(Ptr{Cvoid})
    GC.@preserve(context, names, args, checked(() -> C.jk_tuple_create(raw(context), raw(names),
            elements(C.jk_arg, args), length_of(args), tuple)))
    return Object(tuple[])
end

function jk_functor_create(context::Context, params::AbstractString,
        body::AbstractString; result::Maybe{AbstractString}=nothing,
        captures::Maybe{AbstractString}=nothing, args=nothing)
    functor = zeroed(Ptr{Cvoid})
    GC.@preserve(context, result, params, body, captures, args,
            checked(() -> C.jk_functor_create(raw(context), raw(result), raw(params), raw(body),
            raw(captures), elements(C.jk_arg, args), length_of(args), functor)))
    return Object(functor[])
end

function jk_arg_object(value::Object)
    return GC.@preserve(value, Rooted(C.jk_arg_object(raw(value)), tuple(value)))
end

function jk_arg_operator(which::C.jk_operator)
    return Rooted(C.jk_arg_operator(which), tuple())
end

function jk_view_strided(source::DeviceVector, stride)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(source, checked(() -> C.jk_view_strided(raw(source), stride, view)))
    return DeviceVector(view[])
end

function jk_view_reverse(source::DeviceVector)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(source, checked(() -> C.jk_view_reverse(raw(source), view)))
    return DeviceVector(view[])
end

function jk_view_permutation(source::DeviceVector, indices::DeviceVector)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(source, indices, checked(() -> C.jk_view_permutation(raw(source), raw(indices),
            view)))
    return DeviceVector(view[])
end

function jk_view_constant(context::Context, count, value)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(context, value, checked(() -> C.jk_view_constant(raw(context), count,
            raw(Arg(value)), view)))
    return DeviceVector(view[])
end

function jk_view_counter(context::Context, count, first, step)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(context, first, step, checked(() -> C.jk_view_counter(raw(context), count,
            raw(Arg(first)), raw(Arg(step)), view)))
    return DeviceVector(view[])
end

function jk_view_discard(context::Context, type::AbstractString, count)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(context, type, checked(() -> C.jk_view_discard(raw(context), raw(type), count,
            view)))
    return DeviceVector(view[])
end

function jk_view_transform(source::DeviceVector, functor; type::Maybe{AbstractString}=nothing)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(source, type, functor, checked(() -> C.jk_view_transform(raw(source), raw(type),
            raw(Arg(functor)), view)))
    return DeviceVector(view[])
end

function jk_view_zip(context::Context, names::AbstractString, vectors)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(context, names, vectors, checked(() -> C.jk_view_zip(raw(context), raw(names),
            elements(C.jk_arg, vectors), length_of(vectors), view)))
    return DeviceVector(view[])
end

function jk_view_custom(context::Context, type::AbstractString, size,
        read::AbstractString; write::Maybe{AbstractString}=nothing,
        captures::Maybe{AbstractString}=nothing, args=nothing)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(context, type, read, write, captures, args,
            checked(() -> C.jk_view_custom(raw(context), raw(type), size, raw(read), raw(write),
            raw(captures), elements(C.jk_arg, args), length_of(args), view)))
    return DeviceVector(view[])
end

function jk_view_array(source::DeviceVector, extents, first, order::C.jk_order; strides=nothing)
    same_length("`strides` and `extents`", strides, extents)
    view = zeroed(Ptr{Cvoid})
    GC.@preserve(source, extents, strides, checked(() -> C.jk_view_array(raw(source),
            length_of(extents), elements(Int64, extents), elements(Int64, strides), first, order,
            view)))
    return DeviceVector(view[])
end

function jk_fill(out::DeviceVector, value)
    return GC.@preserve(out, value, checked(() -> C.jk_fill(raw(out), raw(Arg(value)))))
end

function jk_copy(in_::DeviceVector, out::DeviceVector)
    return GC.@preserve(in_, out, checked(() -> C.jk_copy(raw(in_), raw(out))))
end

function jk_swap(left::DeviceVector, right::DeviceVector)
    return GC.@preserve(left, right, checked(() -> C.jk_swap(raw(left), raw(right))))
end

function jk_reduce(in_::DeviceVector, op, initial, result)
    return GC.@preserve(in_, op, initial, result, checked(() -> C.jk_reduce(raw(in_), raw(Arg(op)),
            raw(Arg(initial)), result, bytes_of(result))))
end

function jk_reduce_to(in_::DeviceVector, op, initial, out::DeviceVector)
    return GC.@preserve(in_, op, initial, out, checked(() -> C.jk_reduce_to(raw(in_), raw(Arg(op)),
            raw(Arg(initial)), raw(out))))
end

function jk_for_reduce(loop::For, begin_, end_, args, op, initial, result)
    return GC.@preserve(loop, args, op, initial, result, checked(() -> C.jk_for_reduce(raw(loop),
            begin_, end_, elements(C.jk_arg, args), length_of(args), raw(Arg(op)),
            raw(Arg(initial)), result, bytes_of(result))))
end

function jk_min_element(in_::DeviceVector, less)
    index = zeroed(Int)
    GC.@preserve(in_, less, checked(() -> C.jk_min_element(raw(in_), raw(Arg(less)), index)))
    return index[]
end

function jk_max_element(in_::DeviceVector, less)
    index = zeroed(Int)
    GC.@preserve(in_, less, checked(() -> C.jk_max_element(raw(in_), raw(Arg(less)), index)))
    return index[]
end

function jk_count(in_::DeviceVector, test)
    count = zeroed(Int)
    GC.@preserve(in_, test, checked(() -> C.jk_count(raw(in_), raw(Arg(test)), count)))
    return count[]
end

function jk_reduce_by_key(keys::DeviceVector, values::DeviceVector, equal, op,
        out_keys::DeviceVector, out_values::DeviceVector)
    count = zeroed(Int)
    GC.@preserve(keys, values, equal, op, out_keys, out_values,
            checked(() -> C.jk_reduce_by_key(raw(keys), raw(values), raw(Arg(equal)), raw(Arg(op)),
            raw(out_keys), raw(out_values), count)))
    return count[]
end

function jk_inclusive_scan(in_::DeviceVector, op, out::DeviceVector)
    return GC.@preserve(in_, op, out, checked(() -> C.jk_inclusive_scan(raw(in_), raw(Arg(op)),
            raw(out))))
end

function jk_exclusive_scan(in_::DeviceVector, op, initial, out::DeviceVector)
    return GC.@preserve(in_, op, initial, out, checked(() -> C.jk_exclusive_scan(raw(in_),
            raw(Arg(op)), raw(Arg(initial)), raw(out))))
end

function jk_inclusive_scan_by_key(keys::DeviceVector, in_::DeviceVector, equal, op,
        out::DeviceVector)
    return GC.@preserve(keys, in_, equal, op, out,
            checked(() -> C.jk_inclusive_scan_by_key(raw(keys), raw(in_), raw(Arg(equal)),
            raw(Arg(op)), raw(out))))
end

function jk_exclusive_scan_by_key(keys::DeviceVector, in_::DeviceVector, equal, op, initial,
        out::DeviceVector)
    return GC.@preserve(keys, in_, equal, op, initial, out,
            checked(() -> C.jk_exclusive_scan_by_key(raw(keys), raw(in_), raw(Arg(equal)),
            raw(Arg(op)), raw(Arg(initial)), raw(out))))
end

function jk_select(in_::DeviceVector, test,
        out::DeviceVector; stencil::Maybe{DeviceVector}=nothing)
    count = zeroed(Int)
    GC.@preserve(in_, stencil, test, out, checked(() -> C.jk_select(raw(in_), raw(stencil),
            raw(Arg(test)), raw(out), count)))
    return count[]
end

function jk_partition(in_::DeviceVector, test,
        out::DeviceVector; stencil::Maybe{DeviceVector}=nothing)
    count = zeroed(Int)
    GC.@preserve(in_, stencil, test, out, checked(() -> C.jk_partition(raw(in_), raw(stencil),
            raw(Arg(test)), raw(out), count)))
    return count[]
end

function jk_unique(in_::DeviceVector, equal, out::DeviceVector; keys::Maybe{DeviceVector}=nothing)
    count = zeroed(Int)
    GC.@preserve(in_, keys, equal, out, checked(() -> C.jk_unique(raw(in_), raw(keys),
            raw(Arg(equal)), raw(out), count)))
    return count[]
end

function jk_find(in_::DeviceVector, test)
    index = zeroed(Int)
    GC.@preserve(in_, test, checked(() -> C.jk_find(raw(in_), raw(Arg(test)), index)))
    return index[]
end

function jk_lower_bound(sorted::DeviceVector, value, less)
    index = zeroed(Int)
    GC.@preserve(sorted, value, less, checked(() -> C.jk_lower_bound(raw(sorted), raw(Arg(value)),
            raw(Arg(less)), index)))
    return index[]
end

function jk_upper_bound(sorted::DeviceVector, value, less)
    index = zeroed(Int)
    GC.@preserve(sorted, value, less, checked(() -> C.jk_upper_bound(raw(sorted), raw(Arg(value)),
            raw(Arg(less)), index)))
    return index[]
end

function jk_lower_bounds(sorted::DeviceVector, values::DeviceVector, less, indices::DeviceVector)
    return GC.@preserve(sorted, values, less, indices, checked(() -> C.jk_lower_bounds(raw(sorted),
            raw(values), raw(Arg(less)), raw(indices))))
end

function jk_upper_bounds(sorted::DeviceVector, values::DeviceVector, less, indices::DeviceVector)
    return GC.@preserve(sorted, values, less, indices, checked(() -> C.jk_upper_bounds(raw(sorted),
            raw(values), raw(Arg(less)), raw(indices))))
end

function jk_merge(left::DeviceVector, right::DeviceVector, less, out::DeviceVector)
    return GC.@preserve(left, right, less, out, checked(() -> C.jk_merge(raw(left), raw(right),
            raw(Arg(less)), raw(out))))
end

function jk_merge_by_key(left_keys::DeviceVector, left_values::DeviceVector,
        right_keys::DeviceVector, right_values::DeviceVector, less, out_keys::DeviceVector,
        out_values::DeviceVector)
    return GC.@preserve(left_keys, left_values, right_keys, right_values, less, out_keys,
            out_values, checked(() -> C.jk_merge_by_key(raw(left_keys), raw(left_values),
            raw(right_keys), raw(right_values), raw(Arg(less)), raw(out_keys), raw(out_values))))
end

function jk_sort(keys::DeviceVector, less)
    return GC.@preserve(keys, less, checked(() -> C.jk_sort(raw(keys), raw(Arg(less)))))
end

function jk_sort_by_key(keys::DeviceVector, values::DeviceVector, less)
    return GC.@preserve(keys, values, less, checked(() -> C.jk_sort_by_key(raw(keys), raw(values),
            raw(Arg(less)))))
end

function jk_argsort(keys::DeviceVector, less, indices::DeviceVector)
    return GC.@preserve(keys, less, indices, checked(() -> C.jk_argsort(raw(keys), raw(Arg(less)),
            raw(indices))))
end

export JK_OK, JK_ERROR_ARGUMENT, JK_ERROR_COMPILE, JK_ERROR_MEMORY, JK_ERROR_LIMIT,
        JK_ERROR_UNAVAILABLE, JK_ERROR_DEVICE, JK_ERROR_FILE, JK_LOG_WARNING, JK_LOG_VERBOSE, JK_ON,
        JK_OFF, JK_KIND_BOOL, JK_KIND_CHAR, JK_KIND_INT8, JK_KIND_UINT8, JK_KIND_INT16,
        JK_KIND_UINT16, JK_KIND_INT32, JK_KIND_UINT32, JK_KIND_INT64, JK_KIND_UINT64, JK_KIND_HALF,
        JK_KIND_BFLOAT16, JK_KIND_FLOAT, JK_KIND_DOUBLE, JK_KIND_COMPLEX_FLOAT,
        JK_KIND_COMPLEX_DOUBLE, JK_KIND_VALUE, JK_KIND_VECTOR, JK_KIND_OBJECT, JK_KIND_OPERATOR,
        JK_ARG_READ_ONLY, JK_ARG_TYPE_ONLY, JK_SHAPE_AUTO, JK_SHAPE_PLAIN, JK_SHAPE_TILED,
        JK_SHAPE_PACKED, JK_AUTO, JK_MAX_TUNABLES, JK_MAX_CANDIDATES, JK_TUNE_BLOCK_X,
        JK_TUNE_BLOCK_Y, JK_TUNE_BLOCK_Z, JK_TUNE_ITEMS_X, JK_TUNE_ITEMS_Y, JK_TUNE_ITEMS_Z,
        JK_TUNE_SHARED, JK_PLUS, JK_MINUS, JK_TIMES, JK_DIVIDE, JK_MODULO, JK_MIN, JK_MAX, JK_EQUAL,
        JK_NOT_EQUAL, JK_LESS, JK_LESS_EQUAL, JK_GREATER, JK_GREATER_EQUAL, JK_AND, JK_OR,
        JK_BIT_AND, JK_BIT_OR, JK_BIT_XOR, JK_IDENTITY, JK_NEGATE, JK_NOT, JK_BIT_NOT, JK_MAX_RANK,
        JK_ORDER_C, JK_ORDER_FORTRAN, Context, Stream, DeviceVector, Object, For, Kernel, Graph,
        DeviceModule, Event, DeviceInfo, Options, Stats, Arg, Dim3, Launch, Example, ModuleOptions,
        Source, Attributes, Tunable, Tuning, Choice, jk_last_error, jk_version, jk_device_count,
        jk_device_probe, jk_context_create, jk_context_device, jk_context_stats, jk_wait,
        jk_add_include_dir, jk_add_header, jk_add_include, jk_add_code, jk_remove_include,
        jk_remove_code, jk_add_bundle, jk_add_bundle_file, jk_vector_wrap, jk_vector_slice,
        jk_vector_count, jk_vector_element_bytes, jk_vector_type, jk_vector_address, jk_arg_bool,
        jk_arg_char, jk_arg_int8, jk_arg_uint8, jk_arg_int16, jk_arg_uint16, jk_arg_int32,
        jk_arg_uint32, jk_arg_int64, jk_arg_uint64, jk_arg_half, jk_arg_bfloat16, jk_arg_float,
        jk_arg_double, jk_arg_complex_float, jk_arg_complex_double, jk_arg_vector, jk_arg_value,
        jk_arg_pointer, jk_arg_read_only, jk_arg_type, jk_arg_vector_type, jk_set_constant,
        jk_type_layout, jk_type_offset, jk_type_check_offset, jk_for_create, jk_for_set_name,
        jk_for_param_count, jk_for_launch_n, jk_for_launch, jk_for_launch_on, jk_for_launch_nd,
        jk_for_set_shape, jk_for_shape, jk_for_source, jk_for_ptx, jk_kernel_create,
        jk_kernel_set_name, jk_kernel_param_count, jk_kernel_source, jk_kernel_ptx,
        jk_kernel_launch, jk_kernel_launch_n, jk_kernel_block_size, jk_kernel_resident_blocks,
        jk_prepare, jk_prepare_in_background, jk_graph_begin, jk_graph_end, jk_graph_step_count,
        jk_graph_launch, jk_graph_set, jk_graph_set_step, jk_module_create, jk_module_create_file,
        jk_module_link, jk_module_load, jk_module_load_file, jk_module_ptx, jk_module_kernel,
        jk_kernel_param_type, jk_module_kernel_count, jk_module_kernel_name,
        jk_module_variable_bytes, jk_module_read, jk_module_write, jk_stream_create, jk_stream_wrap,
        jk_stream_handle, jk_stream_wait, jk_event_create, jk_event_record, jk_event_wait,
        jk_event_query, jk_stream_wait_event, jk_event_elapsed_ms, jk_vector_create_pinned,
        jk_vector_copy_async, jk_kernel_attributes, jk_for_attributes, jk_kernel_tune,
        jk_tuple_create, jk_functor_create, jk_arg_object, jk_arg_operator, jk_view_strided,
        jk_view_reverse, jk_view_permutation, jk_view_constant, jk_view_counter, jk_view_discard,
        jk_view_transform, jk_view_zip, jk_view_custom, jk_view_array, jk_fill, jk_copy, jk_swap,
        jk_reduce, jk_reduce_to, jk_for_reduce, jk_min_element, jk_max_element, jk_count,
        jk_reduce_by_key, jk_inclusive_scan, jk_exclusive_scan, jk_inclusive_scan_by_key,
        jk_exclusive_scan_by_key, jk_select, jk_partition, jk_unique, jk_find, jk_lower_bound,
        jk_upper_bound, jk_lower_bounds, jk_upper_bounds, jk_merge, jk_merge_by_key, jk_sort,
        jk_sort_by_key, jk_argsort
