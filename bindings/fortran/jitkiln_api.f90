! Written by `make bindings` from the C headers, which say what each call does.
module jitkiln_api
  use, intrinsic :: iso_c_binding
  use jitkiln_support
  implicit none
  private

  type, bind(C), public :: jk_context
    integer(c_intptr_t) :: id = 0
  end type

  type, bind(C), public :: jk_stream
    integer(c_intptr_t) :: id = 0
  end type

  type, bind(C), public :: jk_vector
    integer(c_intptr_t) :: id = 0
  end type

  type, bind(C), public :: jk_object
    integer(c_intptr_t) :: id = 0
  end type

  type, bind(C), public :: jk_for
    integer(c_intptr_t) :: id = 0
  end type

  type, bind(C), public :: jk_kernel
    integer(c_intptr_t) :: id = 0
  end type

  type, bind(C), public :: jk_graph
    integer(c_intptr_t) :: id = 0
  end type

  type, bind(C), public :: jk_module
    integer(c_intptr_t) :: id = 0
  end type

  type, bind(C), public :: jk_event
    integer(c_intptr_t) :: id = 0
  end type

  type, bind(C), public :: jk_device_info
    character(kind=c_char) :: name(256) = c_null_char
    character(kind=c_char) :: architecture(16) = c_null_char
    integer(c_int64_t) :: memory_bytes = 0
    integer(c_int64_t) :: max_shared_bytes = 0
    integer(c_int32_t) :: multiprocessors = 0
    integer(c_int32_t) :: max_block_size = 0
    integer(c_int32_t) :: ordinal = 0
    integer(c_int64_t) :: reserved(8) = 0
  end type

  type, bind(C), public :: jk_options
    type(c_ptr) :: device = c_null_ptr
    type(c_ptr) :: architecture = c_null_ptr
    type(c_ptr) :: nvrtc_path = c_null_ptr
    type(c_ptr) :: cache_dir = c_null_ptr
    integer(c_int64_t) :: cache_max_bytes = 0
    type(c_ptr) :: compiler_options = c_null_ptr
    integer(c_size_t) :: compiler_option_count = 0
    type(c_ptr) :: record_path = c_null_ptr
    type(c_funptr) :: log = c_null_funptr
    type(c_ptr) :: log_user = c_null_ptr
    integer(c_int32_t) :: debug = 0
    integer(c_int32_t) :: verbose = 0
    integer(c_int32_t) :: cache_shared = 0
    integer(c_int64_t) :: reserved(8) = 0
  end type

  type, bind(C), public :: jk_stats
    integer(c_int64_t) :: compiles = 0
    integer(c_int64_t) :: memory_hits = 0
    integer(c_int64_t) :: disk_hits = 0
    integer(c_int64_t) :: bundle_hits = 0
    integer(c_int64_t) :: compile_ns = 0
    integer(c_int64_t) :: vector_bytes = 0
    integer(c_int64_t) :: peak_vector_bytes = 0
    integer(c_int64_t) :: reserved(9) = 0
  end type

  type, bind(C), public :: jk_arg
    integer(c_int16_t) :: kind = 0
    integer(c_int16_t) :: flags = 0
    integer(c_int32_t) :: bytes = 0
    type(c_ptr) :: type = c_null_ptr
    integer(c_int64_t) :: as(2) = 0
  end type

  type, bind(C), public :: jk_dim3
    integer(c_int64_t) :: x = 0
    integer(c_int64_t) :: y = 0
    integer(c_int64_t) :: z = 0
  end type

  type, bind(C), public :: jk_launch
    type(jk_dim3) :: grid = jk_dim3()
    type(jk_dim3) :: block = jk_dim3()
    integer(c_size_t) :: shared_bytes = 0
    integer(c_size_t) :: shared_bytes_per_thread = 0
    type(jk_stream) :: stream = jk_stream()
    type(jk_dim3) :: cluster = jk_dim3()
    integer(c_int32_t) :: cooperative = 0
    integer(c_int64_t) :: reserved(4) = 0
  end type

  type, bind(C), public :: jk_example
    type(jk_for) :: loop = jk_for()
    type(jk_kernel) :: kernel = jk_kernel()
    integer(c_int64_t) :: n = 0
    type(c_ptr) :: args = c_null_ptr
    integer(c_size_t) :: count = 0
    integer(c_int64_t) :: reserved(4) = 0
  end type

  type, bind(C), public :: jk_module_options
    type(c_ptr) :: name = c_null_ptr
    type(c_ptr) :: instances = c_null_ptr
    integer(c_size_t) :: instance_count = 0
    type(c_ptr) :: init = c_null_ptr
    type(c_ptr) :: final = c_null_ptr
    integer(c_int64_t) :: reserved(8) = 0
  end type

  type, bind(C), public :: jk_source
    type(c_ptr) :: text = c_null_ptr
    type(c_ptr) :: path = c_null_ptr
    type(c_ptr) :: name = c_null_ptr
    integer(c_int64_t) :: reserved(4) = 0
  end type

  type, bind(C), public :: jk_attributes
    integer(c_int64_t) :: registers = 0
    integer(c_int64_t) :: local_bytes = 0
    integer(c_int64_t) :: static_shared_bytes = 0
    integer(c_int32_t) :: max_block_size = 0
    integer(c_int32_t) :: block_size = 0
    integer(c_int32_t) :: resident_blocks = 0
    real(c_float) :: occupancy = 0
    integer(c_int64_t) :: reserved(8) = 0
  end type

  type, bind(C), public :: jk_tunable
    type(c_ptr) :: name = c_null_ptr
    type(c_ptr) :: values = c_null_ptr
    integer(c_size_t) :: count = 0
    integer(c_int32_t) :: effects = 0
    integer(c_int64_t) :: reserved(4) = 0
  end type

  type, bind(C), public :: jk_tuning
    type(jk_launch) :: launch = jk_launch()
    type(jk_dim3) :: items = jk_dim3()
    type(c_ptr) :: tunables = c_null_ptr
    integer(c_size_t) :: tunable_count = 0
    integer(c_int64_t) :: reserved(8) = 0
  end type

  type, bind(C), public :: jk_choice
    type(jk_launch) :: launch = jk_launch()
    integer(c_int64_t) :: values(16) = 0
    real(c_double) :: time_ms = 0
    integer(c_int32_t) :: timed = 0
    integer(c_int32_t) :: skipped = 0
    integer(c_int64_t) :: reserved(8) = 0
  end type

  interface jk_options
    procedure new_jk_options
  end interface

  interface jk_example
    procedure new_jk_example
  end interface

  interface jk_module_options
    procedure new_jk_module_options
  end interface

  interface jk_source
    procedure new_jk_source
  end interface

  interface jk_tunable
    procedure new_jk_tunable
  end interface

  interface jk_tuning
    procedure new_jk_tuning
  end interface

  integer(c_int), parameter, public :: JK_OK = 0
  integer(c_int), parameter, public :: JK_ERROR_ARGUMENT = 1
  integer(c_int), parameter, public :: JK_ERROR_COMPILE = 2
  integer(c_int), parameter, public :: JK_ERROR_MEMORY = 3
  integer(c_int), parameter, public :: JK_ERROR_LIMIT = 4
  integer(c_int), parameter, public :: JK_ERROR_UNAVAILABLE = 5
  integer(c_int), parameter, public :: JK_ERROR_DEVICE = 6
  integer(c_int), parameter, public :: JK_ERROR_FILE = 7
  integer(c_int), parameter, public :: JK_LOG_WARNING = 1
  integer(c_int), parameter, public :: JK_LOG_VERBOSE = 2
  integer(c_int), parameter, public :: JK_ON = 1
  integer(c_int), parameter, public :: JK_OFF = -1
  integer(c_int), parameter, public :: JK_KIND_BOOL = 1
  integer(c_int), parameter, public :: JK_KIND_CHAR = 2
  integer(c_int), parameter, public :: JK_KIND_INT8 = 3
  integer(c_int), parameter, public :: JK_KIND_UINT8 = 4
  integer(c_int), parameter, public :: JK_KIND_INT16 = 5
  integer(c_int), parameter, public :: JK_KIND_UINT16 = 6
  integer(c_int), parameter, public :: JK_KIND_INT32 = 7
  integer(c_int), parameter, public :: JK_KIND_UINT32 = 8
  integer(c_int), parameter, public :: JK_KIND_INT64 = 9
  integer(c_int), parameter, public :: JK_KIND_UINT64 = 10
  integer(c_int), parameter, public :: JK_KIND_HALF = 11
  integer(c_int), parameter, public :: JK_KIND_BFLOAT16 = 12
  integer(c_int), parameter, public :: JK_KIND_FLOAT = 13
  integer(c_int), parameter, public :: JK_KIND_DOUBLE = 14
  integer(c_int), parameter, public :: JK_KIND_COMPLEX_FLOAT = 15
  integer(c_int), parameter, public :: JK_KIND_COMPLEX_DOUBLE = 16
  integer(c_int), parameter, public :: JK_KIND_VALUE = 32
  integer(c_int), parameter, public :: JK_KIND_VECTOR = 33
  integer(c_int), parameter, public :: JK_KIND_OBJECT = 34
  integer(c_int), parameter, public :: JK_KIND_OPERATOR = 35
  integer(c_int), parameter, public :: JK_ARG_READ_ONLY_VALUE = 1
  integer(c_int), parameter, public :: JK_ARG_TYPE_ONLY = 2
  integer(c_int), parameter, public :: JK_SHAPE_AUTO = 0
  integer(c_int), parameter, public :: JK_SHAPE_PLAIN = 1
  integer(c_int), parameter, public :: JK_SHAPE_TILED = 2
  integer(c_int), parameter, public :: JK_SHAPE_PACKED = 3
  integer(c_int), parameter, public :: JK_AUTO = ibset(0_c_int, 31)
  integer(c_int), parameter, public :: JK_MAX_TUNABLES = 16
  integer(c_int), parameter, public :: JK_MAX_CANDIDATES = 4096
  integer(c_int), parameter, public :: JK_TUNE_BLOCK_X = 1
  integer(c_int), parameter, public :: JK_TUNE_BLOCK_Y = 2
  integer(c_int), parameter, public :: JK_TUNE_BLOCK_Z = 4
  integer(c_int), parameter, public :: JK_TUNE_ITEMS_X = 8
  integer(c_int), parameter, public :: JK_TUNE_ITEMS_Y = 16
  integer(c_int), parameter, public :: JK_TUNE_ITEMS_Z = 32
  integer(c_int), parameter, public :: JK_TUNE_SHARED = 64
  type(jk_arg), parameter, public :: JK_PLUS = jk_arg(JK_KIND_OPERATOR, as=[0, 0])
  type(jk_arg), parameter, public :: JK_MINUS = jk_arg(JK_KIND_OPERATOR, as=[1, 0])
  type(jk_arg), parameter, public :: JK_TIMES = jk_arg(JK_KIND_OPERATOR, as=[2, 0])
  type(jk_arg), parameter, public :: JK_DIVIDE = jk_arg(JK_KIND_OPERATOR, as=[3, 0])
  type(jk_arg), parameter, public :: JK_MODULO = jk_arg(JK_KIND_OPERATOR, as=[4, 0])
  type(jk_arg), parameter, public :: JK_MIN = jk_arg(JK_KIND_OPERATOR, as=[5, 0])
  type(jk_arg), parameter, public :: JK_MAX = jk_arg(JK_KIND_OPERATOR, as=[6, 0])
  type(jk_arg), parameter, public :: JK_EQUAL = jk_arg(JK_KIND_OPERATOR, as=[7, 0])
  type(jk_arg), parameter, public :: JK_NOT_EQUAL = jk_arg(JK_KIND_OPERATOR, as=[8, 0])
  type(jk_arg), parameter, public :: JK_LESS = jk_arg(JK_KIND_OPERATOR, as=[9, 0])
  type(jk_arg), parameter, public :: JK_LESS_EQUAL = jk_arg(JK_KIND_OPERATOR, as=[10, 0])
  type(jk_arg), parameter, public :: JK_GREATER = jk_arg(JK_KIND_OPERATOR, as=[11, 0])
  type(jk_arg), parameter, public :: JK_GREATER_EQUAL = jk_arg(JK_KIND_OPERATOR, as=[12, 0])
  type(jk_arg), parameter, public :: JK_AND = jk_arg(JK_KIND_OPERATOR, as=[13, 0])
  type(jk_arg), parameter, public :: JK_OR = jk_arg(JK_KIND_OPERATOR, as=[14, 0])
  type(jk_arg), parameter, public :: JK_BIT_AND = jk_arg(JK_KIND_OPERATOR, as=[15, 0])
  type(jk_arg), parameter, public :: JK_BIT_OR = jk_arg(JK_KIND_OPERATOR, as=[16, 0])
  type(jk_arg), parameter, public :: JK_BIT_XOR = jk_arg(JK_KIND_OPERATOR, as=[17, 0])
  type(jk_arg), parameter, public :: JK_IDENTITY = jk_arg(JK_KIND_OPERATOR, as=[18, 0])
  type(jk_arg), parameter, public :: JK_NEGATE = jk_arg(JK_KIND_OPERATOR, as=[19, 0])
  type(jk_arg), parameter, public :: JK_NOT = jk_arg(JK_KIND_OPERATOR, as=[20, 0])
  type(jk_arg), parameter, public :: JK_BIT_NOT = jk_arg(JK_KIND_OPERATOR, as=[21, 0])
  integer(c_int), parameter, public :: JK_MAX_RANK = 15
  integer(c_int), parameter, public :: JK_ORDER_C = 0
  integer(c_int), parameter, public :: JK_ORDER_FORTRAN = 1

  public :: c_jk_last_error
  public :: c_jk_version, jk_version
  public :: c_jk_free
  public :: c_jk_device_count, jk_device_count
  public :: c_jk_device_probe, jk_device_probe
  public :: c_jk_context_create, jk_context_create
  public :: c_jk_context_destroy, jk_context_destroy
  public :: c_jk_context_device, jk_context_device
  public :: c_jk_context_stats, jk_context_stats
  public :: c_jk_wait, jk_wait
  public :: c_jk_add_include_dir, jk_add_include_dir
  public :: c_jk_add_header, jk_add_header
  public :: c_jk_add_include, jk_add_include
  public :: c_jk_add_code, jk_add_code
  public :: c_jk_remove_include, jk_remove_include
  public :: c_jk_remove_code, jk_remove_code
  public :: c_jk_add_bundle, jk_add_bundle
  public :: c_jk_add_bundle_file, jk_add_bundle_file
  public :: c_jk_vector_create
  public :: c_jk_vector_wrap, jk_vector_wrap
  public :: c_jk_vector_slice, jk_vector_slice
  public :: c_jk_vector_destroy, jk_vector_destroy
  public :: c_jk_vector_read
  public :: c_jk_vector_write
  public :: c_jk_vector_count, jk_vector_count
  public :: c_jk_vector_element_bytes, jk_vector_element_bytes
  public :: c_jk_vector_type, jk_vector_type
  public :: c_jk_vector_address, jk_vector_address
  public :: c_jk_arg_bool, jk_arg_bool
  public :: c_jk_arg_char, jk_arg_char
  public :: c_jk_arg_int8, jk_arg_int8
  public :: c_jk_arg_uint8, jk_arg_uint8
  public :: c_jk_arg_int16, jk_arg_int16
  public :: c_jk_arg_uint16, jk_arg_uint16
  public :: c_jk_arg_int32, jk_arg_int32
  public :: c_jk_arg_uint32, jk_arg_uint32
  public :: c_jk_arg_int64, jk_arg_int64
  public :: c_jk_arg_uint64, jk_arg_uint64
  public :: c_jk_arg_half, jk_arg_half
  public :: c_jk_arg_bfloat16, jk_arg_bfloat16
  public :: c_jk_arg_float, jk_arg_float
  public :: c_jk_arg_double, jk_arg_double
  public :: c_jk_arg_complex_float, jk_arg_complex_float
  public :: c_jk_arg_complex_double, jk_arg_complex_double
  public :: c_jk_arg_vector, jk_arg_vector
  public :: c_jk_arg_value, jk_arg_value
  public :: c_jk_arg_pointer, jk_arg_pointer
  public :: c_jk_arg_read_only, jk_arg_read_only
  public :: c_jk_arg_type, jk_arg_type
  public :: c_jk_arg_vector_type, jk_arg_vector_type
  public :: c_jk_set_constant, jk_set_constant
  public :: c_jk_type_layout, jk_type_layout
  public :: c_jk_type_offset, jk_type_offset
  public :: c_jk_type_check_offset, jk_type_check_offset
  public :: c_jk_for_create, jk_for_create
  public :: c_jk_for_destroy, jk_for_destroy
  public :: c_jk_for_set_name, jk_for_set_name
  public :: c_jk_for_param_count, jk_for_param_count
  public :: c_jk_for_launch_n, jk_for_launch_n
  public :: c_jk_for_launch, jk_for_launch
  public :: c_jk_for_launch_on, jk_for_launch_on
  public :: c_jk_for_launch_nd, jk_for_launch_nd
  public :: c_jk_for_set_shape, jk_for_set_shape
  public :: c_jk_for_shape, jk_for_shape
  public :: c_jk_for_source, jk_for_source
  public :: c_jk_for_ptx, jk_for_ptx
  public :: c_jk_kernel_create, jk_kernel_create
  public :: c_jk_kernel_destroy, jk_kernel_destroy
  public :: c_jk_kernel_set_name, jk_kernel_set_name
  public :: c_jk_kernel_param_count, jk_kernel_param_count
  public :: c_jk_kernel_source, jk_kernel_source
  public :: c_jk_kernel_ptx, jk_kernel_ptx
  public :: c_jk_kernel_launch, jk_kernel_launch
  public :: c_jk_kernel_launch_n, jk_kernel_launch_n
  public :: c_jk_kernel_block_size, jk_kernel_block_size
  public :: c_jk_kernel_resident_blocks, jk_kernel_resident_blocks
  public :: c_jk_prepare, jk_prepare
  public :: c_jk_prepare_in_background, jk_prepare_in_background
  public :: c_jk_graph_begin, jk_graph_begin
  public :: c_jk_graph_end, jk_graph_end
  public :: c_jk_graph_destroy, jk_graph_destroy
  public :: c_jk_graph_step_count, jk_graph_step_count
  public :: c_jk_graph_launch, jk_graph_launch
  public :: c_jk_graph_set, jk_graph_set
  public :: c_jk_graph_set_step, jk_graph_set_step
  public :: c_jk_module_create, jk_module_create
  public :: c_jk_module_create_file, jk_module_create_file
  public :: c_jk_module_link, jk_module_link
  public :: c_jk_module_load, jk_module_load
  public :: c_jk_module_load_file, jk_module_load_file
  public :: c_jk_module_destroy, jk_module_destroy
  public :: c_jk_module_ptx, jk_module_ptx
  public :: c_jk_module_kernel, jk_module_kernel
  public :: c_jk_kernel_param_type, jk_kernel_param_type
  public :: c_jk_module_kernel_count, jk_module_kernel_count
  public :: c_jk_module_kernel_name, jk_module_kernel_name
  public :: c_jk_module_variable_bytes, jk_module_variable_bytes
  public :: c_jk_module_read, jk_module_read
  public :: c_jk_module_write, jk_module_write
  public :: c_jk_stream_create, jk_stream_create
  public :: c_jk_stream_wrap, jk_stream_wrap
  public :: c_jk_stream_destroy, jk_stream_destroy
  public :: c_jk_stream_handle, jk_stream_handle
  public :: c_jk_stream_wait, jk_stream_wait
  public :: c_jk_set_stream, jk_set_stream
  public :: c_jk_get_stream, jk_get_stream
  public :: c_jk_event_create, jk_event_create
  public :: c_jk_event_destroy, jk_event_destroy
  public :: c_jk_event_record, jk_event_record
  public :: c_jk_event_wait, jk_event_wait
  public :: c_jk_event_query, jk_event_query
  public :: c_jk_stream_wait_event, jk_stream_wait_event
  public :: c_jk_event_elapsed_ms, jk_event_elapsed_ms
  public :: c_jk_vector_create_pinned, jk_vector_create_pinned
  public :: c_jk_vector_read_async
  public :: c_jk_vector_write_async
  public :: c_jk_vector_copy_async, jk_vector_copy_async
  public :: c_jk_kernel_attributes, jk_kernel_attributes
  public :: c_jk_for_attributes, jk_for_attributes
  public :: c_jk_kernel_tune, jk_kernel_tune
  public :: c_jk_tuple_create, jk_tuple_create
  public :: c_jk_functor_create, jk_functor_create
  public :: c_jk_object_destroy, jk_object_destroy
  public :: c_jk_arg_object, jk_arg_object
  public :: c_jk_arg_operator
  public :: c_jk_view_strided, jk_view_strided
  public :: c_jk_view_reverse, jk_view_reverse
  public :: c_jk_view_permutation, jk_view_permutation
  public :: c_jk_view_constant, jk_view_constant
  public :: c_jk_view_counter, jk_view_counter
  public :: c_jk_view_discard, jk_view_discard
  public :: c_jk_view_transform, jk_view_transform
  public :: c_jk_view_zip, jk_view_zip
  public :: c_jk_view_custom, jk_view_custom
  public :: c_jk_view_array, jk_view_array
  public :: c_jk_fill, jk_fill
  public :: c_jk_copy, jk_copy
  public :: c_jk_swap, jk_swap
  public :: c_jk_reduce, jk_reduce
  public :: c_jk_reduce_to, jk_reduce_to
  public :: c_jk_for_reduce, jk_for_reduce
  public :: c_jk_min_element, jk_min_element
  public :: c_jk_max_element, jk_max_element
  public :: c_jk_count, jk_count
  public :: c_jk_reduce_by_key, jk_reduce_by_key
  public :: c_jk_inclusive_scan, jk_inclusive_scan
  public :: c_jk_exclusive_scan, jk_exclusive_scan
  public :: c_jk_inclusive_scan_by_key, jk_inclusive_scan_by_key
  public :: c_jk_exclusive_scan_by_key, jk_exclusive_scan_by_key
  public :: c_jk_select, jk_select
  public :: c_jk_partition, jk_partition
  public :: c_jk_unique, jk_unique
  public :: c_jk_find, jk_find
  public :: c_jk_lower_bound, jk_lower_bound
  public :: c_jk_upper_bound, jk_upper_bound
  public :: c_jk_lower_bounds, jk_lower_bounds
  public :: c_jk_upper_bounds, jk_upper_bounds
  public :: c_jk_merge, jk_merge
  public :: c_jk_merge_by_key, jk_merge_by_key
  public :: c_jk_sort, jk_sort
  public :: c_jk_sort_by_key, jk_sort_by_key
  public :: c_jk_argsort, jk_argsort

  interface
    function c_jk_last_error() &
        bind(C, name='jk_last_error')
      import
      type(c_ptr) :: c_jk_last_error
    end function
    function c_jk_version() &
        bind(C, name='jk_version')
      import
      type(c_ptr) :: c_jk_version
    end function
    subroutine c_jk_free(text) &
        bind(C, name='jk_free')
      import
      type(c_ptr), value :: text
    end subroutine
    function c_jk_device_count(count) &
        bind(C, name='jk_device_count')
      import
      integer(c_int), intent(inout) :: count
      integer(c_int) :: c_jk_device_count
    end function
    function c_jk_device_probe(device, info) &
        bind(C, name='jk_device_probe')
      import
      type(c_ptr), value :: device
      type(jk_device_info), intent(inout), optional :: info
      integer(c_int) :: c_jk_device_probe
    end function
    function c_jk_context_create(options, context) &
        bind(C, name='jk_context_create')
      import
      type(jk_options), intent(in), optional :: options
      type(jk_context), intent(inout) :: context
      integer(c_int) :: c_jk_context_create
    end function
    subroutine c_jk_context_destroy(context) &
        bind(C, name='jk_context_destroy')
      import
      type(jk_context), value :: context
    end subroutine
    function c_jk_context_device(context, info) &
        bind(C, name='jk_context_device')
      import
      type(jk_context), value :: context
      type(jk_device_info), intent(inout) :: info
      integer(c_int) :: c_jk_context_device
    end function
    function c_jk_context_stats(context, stats) &
        bind(C, name='jk_context_stats')
      import
      type(jk_context), value :: context
      type(jk_stats), intent(inout) :: stats
      integer(c_int) :: c_jk_context_stats
    end function
    function c_jk_wait(context) &
        bind(C, name='jk_wait')
      import
      type(jk_context), value :: context
      integer(c_int) :: c_jk_wait
    end function
    function c_jk_add_include_dir(context, dir) &
        bind(C, name='jk_add_include_dir')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: dir
      integer(c_int) :: c_jk_add_include_dir
    end function
    function c_jk_add_header(context, name, text) &
        bind(C, name='jk_add_header')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: name
      type(c_ptr), value :: text
      integer(c_int) :: c_jk_add_header
    end function
    function c_jk_add_include(context, name) &
        bind(C, name='jk_add_include')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: name
      integer(c_int) :: c_jk_add_include
    end function
    function c_jk_add_code(context, text) &
        bind(C, name='jk_add_code')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: text
      integer(c_int) :: c_jk_add_code
    end function
    function c_jk_remove_include(context, name) &
        bind(C, name='jk_remove_include')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: name
      integer(c_int) :: c_jk_remove_include
    end function
    function c_jk_remove_code(context, text) &
        bind(C, name='jk_remove_code')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: text
      integer(c_int) :: c_jk_remove_code
    end function
    function c_jk_add_bundle(context, data, bytes) &
        bind(C, name='jk_add_bundle')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: data
      integer(c_size_t), value :: bytes
      integer(c_int) :: c_jk_add_bundle
    end function
    function c_jk_add_bundle_file(context, path) &
        bind(C, name='jk_add_bundle_file')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: path
      integer(c_int) :: c_jk_add_bundle_file
    end function
    function c_jk_vector_create(context, type, count, host, vector) &
        bind(C, name='jk_vector_create')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: type
      integer(c_size_t), value :: count
      type(c_ptr), value :: host
      type(jk_vector), intent(inout) :: vector
      integer(c_int) :: c_jk_vector_create
    end function
    function c_jk_vector_wrap(context, type, count, address, vector) &
        bind(C, name='jk_vector_wrap')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: type
      integer(c_size_t), value :: count
      type(c_ptr), value :: address
      type(jk_vector), intent(inout) :: vector
      integer(c_int) :: c_jk_vector_wrap
    end function
    function c_jk_vector_slice(vector, first, count, slice) &
        bind(C, name='jk_vector_slice')
      import
      type(jk_vector), value :: vector
      integer(c_size_t), value :: first
      integer(c_size_t), value :: count
      type(jk_vector), intent(inout) :: slice
      integer(c_int) :: c_jk_vector_slice
    end function
    subroutine c_jk_vector_destroy(vector) &
        bind(C, name='jk_vector_destroy')
      import
      type(jk_vector), value :: vector
    end subroutine
    function c_jk_vector_read(vector, first, count, host) &
        bind(C, name='jk_vector_read')
      import
      type(jk_vector), value :: vector
      integer(c_size_t), value :: first
      integer(c_size_t), value :: count
      type(c_ptr), value :: host
      integer(c_int) :: c_jk_vector_read
    end function
    function c_jk_vector_write(vector, first, count, host) &
        bind(C, name='jk_vector_write')
      import
      type(jk_vector), value :: vector
      integer(c_size_t), value :: first
      integer(c_size_t), value :: count
      type(c_ptr), value :: host
      integer(c_int) :: c_jk_vector_write
    end function
    function c_jk_vector_count(vector) &
        bind(C, name='jk_vector_count')
      import
      type(jk_vector), value :: vector
      integer(c_size_t) :: c_jk_vector_count
    end function
    function c_jk_vector_element_bytes(vector) &
        bind(C, name='jk_vector_element_bytes')
      import
      type(jk_vector), value :: vector
      integer(c_size_t) :: c_jk_vector_element_bytes
    end function
    function c_jk_vector_type(vector) &
        bind(C, name='jk_vector_type')
      import
      type(jk_vector), value :: vector
      type(c_ptr) :: c_jk_vector_type
    end function
    function c_jk_vector_address(vector) &
        bind(C, name='jk_vector_address')
      import
      type(jk_vector), value :: vector
      type(c_ptr) :: c_jk_vector_address
    end function
    function c_jk_arg_bool(value) &
        bind(C, name='jk_arg_bool')
      import
      logical(c_bool), value :: value
      type(jk_arg) :: c_jk_arg_bool
    end function
    function c_jk_arg_char(value) &
        bind(C, name='jk_arg_char')
      import
      character(kind=c_char), value :: value
      type(jk_arg) :: c_jk_arg_char
    end function
    function c_jk_arg_int8(value) &
        bind(C, name='jk_arg_int8')
      import
      integer(c_int8_t), value :: value
      type(jk_arg) :: c_jk_arg_int8
    end function
    function c_jk_arg_uint8(value) &
        bind(C, name='jk_arg_uint8')
      import
      integer(c_int8_t), value :: value
      type(jk_arg) :: c_jk_arg_uint8
    end function
    function c_jk_arg_int16(value) &
        bind(C, name='jk_arg_int16')
      import
      integer(c_int16_t), value :: value
      type(jk_arg) :: c_jk_arg_int16
    end function
    function c_jk_arg_uint16(value) &
        bind(C, name='jk_arg_uint16')
      import
      integer(c_int16_t), value :: value
      type(jk_arg) :: c_jk_arg_uint16
    end function
    function c_jk_arg_int32(value) &
        bind(C, name='jk_arg_int32')
      import
      integer(c_int32_t), value :: value
      type(jk_arg) :: c_jk_arg_int32
    end function
    function c_jk_arg_uint32(value) &
        bind(C, name='jk_arg_uint32')
      import
      integer(c_int32_t), value :: value
      type(jk_arg) :: c_jk_arg_uint32
    end function
    function c_jk_arg_int64(value) &
        bind(C, name='jk_arg_int64')
      import
      integer(c_int64_t), value :: value
      type(jk_arg) :: c_jk_arg_int64
    end function
    function c_jk_arg_uint64(value) &
        bind(C, name='jk_arg_uint64')
      import
      integer(c_int64_t), value :: value
      type(jk_arg) :: c_jk_arg_uint64
    end function
    function c_jk_arg_half(value) &
        bind(C, name='jk_arg_half')
      import
      real(c_double), value :: value
      type(jk_arg) :: c_jk_arg_half
    end function
    function c_jk_arg_bfloat16(value) &
        bind(C, name='jk_arg_bfloat16')
      import
      real(c_double), value :: value
      type(jk_arg) :: c_jk_arg_bfloat16
    end function
    function c_jk_arg_float(value) &
        bind(C, name='jk_arg_float')
      import
      real(c_float), value :: value
      type(jk_arg) :: c_jk_arg_float
    end function
    function c_jk_arg_double(value) &
        bind(C, name='jk_arg_double')
      import
      real(c_double), value :: value
      type(jk_arg) :: c_jk_arg_double
    end function
    function c_jk_arg_complex_float(real, imaginary) &
        bind(C, name='jk_arg_complex_float')
      import
      real(c_float), value :: real
      real(c_float), value :: imaginary
      type(jk_arg) :: c_jk_arg_complex_float
    end function
    function c_jk_arg_complex_double(real, imaginary) &
        bind(C, name='jk_arg_complex_double')
      import
      real(c_double), value :: real
      real(c_double), value :: imaginary
      type(jk_arg) :: c_jk_arg_complex_double
    end function
    function c_jk_arg_vector(vector) &
        bind(C, name='jk_arg_vector')
      import
      type(jk_vector), value :: vector
      type(jk_arg) :: c_jk_arg_vector
    end function
    function c_jk_arg_value(type, value, bytes) &
        bind(C, name='jk_arg_value')
      import
      type(c_ptr), value :: type
      type(c_ptr), value :: value
      integer(c_size_t), value :: bytes
      type(jk_arg) :: c_jk_arg_value
    end function
    function c_jk_arg_pointer(type, address) &
        bind(C, name='jk_arg_pointer')
      import
      type(c_ptr), value :: type
      type(c_ptr), value :: address
      type(jk_arg) :: c_jk_arg_pointer
    end function
    function c_jk_arg_read_only(vector) &
        bind(C, name='jk_arg_read_only')
      import
      type(jk_arg), value :: vector
      type(jk_arg) :: c_jk_arg_read_only
    end function
    function c_jk_arg_type(type) &
        bind(C, name='jk_arg_type')
      import
      type(c_ptr), value :: type
      type(jk_arg) :: c_jk_arg_type
    end function
    function c_jk_arg_vector_type(type) &
        bind(C, name='jk_arg_vector_type')
      import
      type(c_ptr), value :: type
      type(jk_arg) :: c_jk_arg_vector_type
    end function
    function c_jk_set_constant(context, name, value) &
        bind(C, name='jk_set_constant')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: name
      type(jk_arg), value :: value
      integer(c_int) :: c_jk_set_constant
    end function
    function c_jk_type_layout(context, type, bytes, alignment) &
        bind(C, name='jk_type_layout')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: type
      integer(c_size_t), intent(inout), optional :: bytes
      integer(c_size_t), intent(inout), optional :: alignment
      integer(c_int) :: c_jk_type_layout
    end function
    function c_jk_type_offset(context, type, member, offset) &
        bind(C, name='jk_type_offset')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: type
      type(c_ptr), value :: member
      integer(c_size_t), intent(inout) :: offset
      integer(c_int) :: c_jk_type_offset
    end function
    function c_jk_type_check_offset(context, type, member, offset) &
        bind(C, name='jk_type_check_offset')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: type
      type(c_ptr), value :: member
      integer(c_size_t), value :: offset
      integer(c_int) :: c_jk_type_check_offset
    end function
    function c_jk_for_create(context, params, index, body, loop) &
        bind(C, name='jk_for_create')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: params
      type(c_ptr), value :: index
      type(c_ptr), value :: body
      type(jk_for), intent(inout) :: loop
      integer(c_int) :: c_jk_for_create
    end function
    subroutine c_jk_for_destroy(loop) &
        bind(C, name='jk_for_destroy')
      import
      type(jk_for), value :: loop
    end subroutine
    function c_jk_for_set_name(loop, name) &
        bind(C, name='jk_for_set_name')
      import
      type(jk_for), value :: loop
      type(c_ptr), value :: name
      integer(c_int) :: c_jk_for_set_name
    end function
    function c_jk_for_param_count(loop) &
        bind(C, name='jk_for_param_count')
      import
      type(jk_for), value :: loop
      integer(c_size_t) :: c_jk_for_param_count
    end function
    function c_jk_for_launch_n(loop, n, args, count) &
        bind(C, name='jk_for_launch_n')
      import
      type(jk_for), value :: loop
      integer(c_int64_t), value :: n
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      integer(c_int) :: c_jk_for_launch_n
    end function
    function c_jk_for_launch(loop, begin, end, args, count) &
        bind(C, name='jk_for_launch')
      import
      type(jk_for), value :: loop
      integer(c_int64_t), value :: begin
      integer(c_int64_t), value :: end
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      integer(c_int) :: c_jk_for_launch
    end function
    function c_jk_for_launch_on(loop, stream, begin, end, args, count) &
        bind(C, name='jk_for_launch_on')
      import
      type(jk_for), value :: loop
      type(jk_stream), value :: stream
      integer(c_int64_t), value :: begin
      integer(c_int64_t), value :: end
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      integer(c_int) :: c_jk_for_launch_on
    end function
    function c_jk_for_launch_nd(loop, stream, rank, begin, end, args, count) &
        bind(C, name='jk_for_launch_nd')
      import
      type(jk_for), value :: loop
      type(jk_stream), value :: stream
      integer(c_size_t), value :: rank
      integer(c_int64_t), intent(in), optional :: begin(*)
      integer(c_int64_t), intent(in) :: end(*)
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      integer(c_int) :: c_jk_for_launch_nd
    end function
    function c_jk_for_set_shape(loop, shape) &
        bind(C, name='jk_for_set_shape')
      import
      type(jk_for), value :: loop
      integer(c_int), value :: shape
      integer(c_int) :: c_jk_for_set_shape
    end function
    function c_jk_for_shape(loop, n, args, count, shape) &
        bind(C, name='jk_for_shape')
      import
      type(jk_for), value :: loop
      integer(c_int64_t), value :: n
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      integer(c_int), intent(inout) :: shape
      integer(c_int) :: c_jk_for_shape
    end function
    function c_jk_for_source(loop, n, args, count, source) &
        bind(C, name='jk_for_source')
      import
      type(jk_for), value :: loop
      integer(c_int64_t), value :: n
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(c_ptr), intent(inout) :: source
      integer(c_int) :: c_jk_for_source
    end function
    function c_jk_for_ptx(loop, n, args, count, ptx) &
        bind(C, name='jk_for_ptx')
      import
      type(jk_for), value :: loop
      integer(c_int64_t), value :: n
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(c_ptr), intent(inout) :: ptx
      integer(c_int) :: c_jk_for_ptx
    end function
    function c_jk_kernel_create(context, params, body, kernel) &
        bind(C, name='jk_kernel_create')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: params
      type(c_ptr), value :: body
      type(jk_kernel), intent(inout) :: kernel
      integer(c_int) :: c_jk_kernel_create
    end function
    subroutine c_jk_kernel_destroy(kernel) &
        bind(C, name='jk_kernel_destroy')
      import
      type(jk_kernel), value :: kernel
    end subroutine
    function c_jk_kernel_set_name(kernel, name) &
        bind(C, name='jk_kernel_set_name')
      import
      type(jk_kernel), value :: kernel
      type(c_ptr), value :: name
      integer(c_int) :: c_jk_kernel_set_name
    end function
    function c_jk_kernel_param_count(kernel) &
        bind(C, name='jk_kernel_param_count')
      import
      type(jk_kernel), value :: kernel
      integer(c_size_t) :: c_jk_kernel_param_count
    end function
    function c_jk_kernel_source(kernel, args, count, source) &
        bind(C, name='jk_kernel_source')
      import
      type(jk_kernel), value :: kernel
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(c_ptr), intent(inout) :: source
      integer(c_int) :: c_jk_kernel_source
    end function
    function c_jk_kernel_ptx(kernel, args, count, ptx) &
        bind(C, name='jk_kernel_ptx')
      import
      type(jk_kernel), value :: kernel
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(c_ptr), intent(inout) :: ptx
      integer(c_int) :: c_jk_kernel_ptx
    end function
    function c_jk_kernel_launch(kernel, launch, args, count) &
        bind(C, name='jk_kernel_launch')
      import
      type(jk_kernel), value :: kernel
      type(jk_launch), intent(in) :: launch
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      integer(c_int) :: c_jk_kernel_launch
    end function
    function c_jk_kernel_launch_n(kernel, n, args, count) &
        bind(C, name='jk_kernel_launch_n')
      import
      type(jk_kernel), value :: kernel
      integer(c_int64_t), value :: n
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      integer(c_int) :: c_jk_kernel_launch_n
    end function
    function c_jk_kernel_block_size(kernel, launch, args, count, block_size) &
        bind(C, name='jk_kernel_block_size')
      import
      type(jk_kernel), value :: kernel
      type(jk_launch), intent(in), optional :: launch
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      integer(c_int), intent(inout) :: block_size
      integer(c_int) :: c_jk_kernel_block_size
    end function
    function c_jk_kernel_resident_blocks(kernel, launch, args, count, blocks) &
        bind(C, name='jk_kernel_resident_blocks')
      import
      type(jk_kernel), value :: kernel
      type(jk_launch), intent(in) :: launch
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      integer(c_int), intent(inout) :: blocks
      integer(c_int) :: c_jk_kernel_resident_blocks
    end function
    function c_jk_prepare(context, examples, count, statuses) &
        bind(C, name='jk_prepare')
      import
      type(jk_context), value :: context
      type(jk_example), intent(in) :: examples(*)
      integer(c_size_t), value :: count
      integer(c_int), intent(inout), optional :: statuses(*)
      integer(c_int) :: c_jk_prepare
    end function
    function c_jk_prepare_in_background(context, examples, count) &
        bind(C, name='jk_prepare_in_background')
      import
      type(jk_context), value :: context
      type(jk_example), intent(in) :: examples(*)
      integer(c_size_t), value :: count
      integer(c_int) :: c_jk_prepare_in_background
    end function
    function c_jk_graph_begin(context, graph) &
        bind(C, name='jk_graph_begin')
      import
      type(jk_context), value :: context
      type(jk_graph), intent(inout) :: graph
      integer(c_int) :: c_jk_graph_begin
    end function
    function c_jk_graph_end(graph) &
        bind(C, name='jk_graph_end')
      import
      type(jk_graph), value :: graph
      integer(c_int) :: c_jk_graph_end
    end function
    subroutine c_jk_graph_destroy(graph) &
        bind(C, name='jk_graph_destroy')
      import
      type(jk_graph), value :: graph
    end subroutine
    function c_jk_graph_step_count(graph) &
        bind(C, name='jk_graph_step_count')
      import
      type(jk_graph), value :: graph
      integer(c_size_t) :: c_jk_graph_step_count
    end function
    function c_jk_graph_launch(graph, stream) &
        bind(C, name='jk_graph_launch')
      import
      type(jk_graph), value :: graph
      type(jk_stream), value :: stream
      integer(c_int) :: c_jk_graph_launch
    end function
    function c_jk_graph_set(graph, name, value) &
        bind(C, name='jk_graph_set')
      import
      type(jk_graph), value :: graph
      type(c_ptr), value :: name
      type(jk_arg), value :: value
      integer(c_int) :: c_jk_graph_set
    end function
    function c_jk_graph_set_step(graph, step, name, value) &
        bind(C, name='jk_graph_set_step')
      import
      type(jk_graph), value :: graph
      integer(c_size_t), value :: step
      type(c_ptr), value :: name
      type(jk_arg), value :: value
      integer(c_int) :: c_jk_graph_set_step
    end function
    function c_jk_module_create(context, source, options, module) &
        bind(C, name='jk_module_create')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: source
      type(jk_module_options), intent(in), optional :: options
      type(jk_module), intent(inout) :: module
      integer(c_int) :: c_jk_module_create
    end function
    function c_jk_module_create_file(context, path, options, module) &
        bind(C, name='jk_module_create_file')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: path
      type(jk_module_options), intent(in), optional :: options
      type(jk_module), intent(inout) :: module
      integer(c_int) :: c_jk_module_create_file
    end function
    function c_jk_module_link(context, sources, count, options, module) &
        bind(C, name='jk_module_link')
      import
      type(jk_context), value :: context
      type(jk_source), intent(in) :: sources(*)
      integer(c_size_t), value :: count
      type(jk_module_options), intent(in), optional :: options
      type(jk_module), intent(inout) :: module
      integer(c_int) :: c_jk_module_link
    end function
    function c_jk_module_load(context, data, bytes, options, module) &
        bind(C, name='jk_module_load')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: data
      integer(c_size_t), value :: bytes
      type(jk_module_options), intent(in), optional :: options
      type(jk_module), intent(inout) :: module
      integer(c_int) :: c_jk_module_load
    end function
    function c_jk_module_load_file(context, path, options, module) &
        bind(C, name='jk_module_load_file')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: path
      type(jk_module_options), intent(in), optional :: options
      type(jk_module), intent(inout) :: module
      integer(c_int) :: c_jk_module_load_file
    end function
    subroutine c_jk_module_destroy(module) &
        bind(C, name='jk_module_destroy')
      import
      type(jk_module), value :: module
    end subroutine
    function c_jk_module_ptx(module, ptx) &
        bind(C, name='jk_module_ptx')
      import
      type(jk_module), value :: module
      type(c_ptr), intent(inout) :: ptx
      integer(c_int) :: c_jk_module_ptx
    end function
    function c_jk_module_kernel(module, name, kernel) &
        bind(C, name='jk_module_kernel')
      import
      type(jk_module), value :: module
      type(c_ptr), value :: name
      type(jk_kernel), intent(inout) :: kernel
      integer(c_int) :: c_jk_module_kernel
    end function
    function c_jk_kernel_param_type(kernel, index) &
        bind(C, name='jk_kernel_param_type')
      import
      type(jk_kernel), value :: kernel
      integer(c_size_t), value :: index
      type(c_ptr) :: c_jk_kernel_param_type
    end function
    function c_jk_module_kernel_count(module) &
        bind(C, name='jk_module_kernel_count')
      import
      type(jk_module), value :: module
      integer(c_size_t) :: c_jk_module_kernel_count
    end function
    function c_jk_module_kernel_name(module, index) &
        bind(C, name='jk_module_kernel_name')
      import
      type(jk_module), value :: module
      integer(c_size_t), value :: index
      type(c_ptr) :: c_jk_module_kernel_name
    end function
    function c_jk_module_variable_bytes(module, name, bytes) &
        bind(C, name='jk_module_variable_bytes')
      import
      type(jk_module), value :: module
      type(c_ptr), value :: name
      integer(c_size_t), intent(inout) :: bytes
      integer(c_int) :: c_jk_module_variable_bytes
    end function
    function c_jk_module_read(module, name, host, bytes) &
        bind(C, name='jk_module_read')
      import
      type(jk_module), value :: module
      type(c_ptr), value :: name
      type(c_ptr), value :: host
      integer(c_size_t), value :: bytes
      integer(c_int) :: c_jk_module_read
    end function
    function c_jk_module_write(module, name, host, bytes) &
        bind(C, name='jk_module_write')
      import
      type(jk_module), value :: module
      type(c_ptr), value :: name
      type(c_ptr), value :: host
      integer(c_size_t), value :: bytes
      integer(c_int) :: c_jk_module_write
    end function
    function c_jk_stream_create(context, stream) &
        bind(C, name='jk_stream_create')
      import
      type(jk_context), value :: context
      type(jk_stream), intent(inout) :: stream
      integer(c_int) :: c_jk_stream_create
    end function
    function c_jk_stream_wrap(context, handle, stream) &
        bind(C, name='jk_stream_wrap')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: handle
      type(jk_stream), intent(inout) :: stream
      integer(c_int) :: c_jk_stream_wrap
    end function
    subroutine c_jk_stream_destroy(stream) &
        bind(C, name='jk_stream_destroy')
      import
      type(jk_stream), value :: stream
    end subroutine
    function c_jk_stream_handle(stream) &
        bind(C, name='jk_stream_handle')
      import
      type(jk_stream), value :: stream
      type(c_ptr) :: c_jk_stream_handle
    end function
    function c_jk_stream_wait(stream) &
        bind(C, name='jk_stream_wait')
      import
      type(jk_stream), value :: stream
      integer(c_int) :: c_jk_stream_wait
    end function
    function c_jk_set_stream(context, stream) &
        bind(C, name='jk_set_stream')
      import
      type(jk_context), value :: context
      type(jk_stream), value :: stream
      integer(c_int) :: c_jk_set_stream
    end function
    function c_jk_get_stream(context, stream) &
        bind(C, name='jk_get_stream')
      import
      type(jk_context), value :: context
      type(jk_stream), intent(inout), optional :: stream
      integer(c_int) :: c_jk_get_stream
    end function
    function c_jk_event_create(context, event) &
        bind(C, name='jk_event_create')
      import
      type(jk_context), value :: context
      type(jk_event), intent(inout) :: event
      integer(c_int) :: c_jk_event_create
    end function
    subroutine c_jk_event_destroy(event) &
        bind(C, name='jk_event_destroy')
      import
      type(jk_event), value :: event
    end subroutine
    function c_jk_event_record(event, stream) &
        bind(C, name='jk_event_record')
      import
      type(jk_event), value :: event
      type(jk_stream), value :: stream
      integer(c_int) :: c_jk_event_record
    end function
    function c_jk_event_wait(event) &
        bind(C, name='jk_event_wait')
      import
      type(jk_event), value :: event
      integer(c_int) :: c_jk_event_wait
    end function
    function c_jk_event_query(event, reached) &
        bind(C, name='jk_event_query')
      import
      type(jk_event), value :: event
      logical(c_bool), intent(inout) :: reached
      integer(c_int) :: c_jk_event_query
    end function
    function c_jk_stream_wait_event(stream, event) &
        bind(C, name='jk_stream_wait_event')
      import
      type(jk_stream), value :: stream
      type(jk_event), value :: event
      integer(c_int) :: c_jk_stream_wait_event
    end function
    function c_jk_event_elapsed_ms(start, end, elapsed_ms) &
        bind(C, name='jk_event_elapsed_ms')
      import
      type(jk_event), value :: start
      type(jk_event), value :: end
      real(c_double), intent(inout) :: elapsed_ms
      integer(c_int) :: c_jk_event_elapsed_ms
    end function
    function c_jk_vector_create_pinned(context, type, count, vector) &
        bind(C, name='jk_vector_create_pinned')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: type
      integer(c_size_t), value :: count
      type(jk_vector), intent(inout) :: vector
      integer(c_int) :: c_jk_vector_create_pinned
    end function
    function c_jk_vector_read_async(vector, first, count, host, stream) &
        bind(C, name='jk_vector_read_async')
      import
      type(jk_vector), value :: vector
      integer(c_size_t), value :: first
      integer(c_size_t), value :: count
      type(c_ptr), value :: host
      type(jk_stream), value :: stream
      integer(c_int) :: c_jk_vector_read_async
    end function
    function c_jk_vector_write_async(vector, first, count, host, stream) &
        bind(C, name='jk_vector_write_async')
      import
      type(jk_vector), value :: vector
      integer(c_size_t), value :: first
      integer(c_size_t), value :: count
      type(c_ptr), value :: host
      type(jk_stream), value :: stream
      integer(c_int) :: c_jk_vector_write_async
    end function
    function c_jk_vector_copy_async(from, to, stream) &
        bind(C, name='jk_vector_copy_async')
      import
      type(jk_vector), value :: from
      type(jk_vector), value :: to
      type(jk_stream), value :: stream
      integer(c_int) :: c_jk_vector_copy_async
    end function
    function c_jk_kernel_attributes(kernel, launch, args, count, attributes) &
        bind(C, name='jk_kernel_attributes')
      import
      type(jk_kernel), value :: kernel
      type(jk_launch), intent(in), optional :: launch
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(jk_attributes), intent(inout) :: attributes
      integer(c_int) :: c_jk_kernel_attributes
    end function
    function c_jk_for_attributes(loop, n, args, count, attributes) &
        bind(C, name='jk_for_attributes')
      import
      type(jk_for), value :: loop
      integer(c_int64_t), value :: n
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(jk_attributes), intent(inout) :: attributes
      integer(c_int) :: c_jk_for_attributes
    end function
    function c_jk_kernel_tune(kernel, tuning, args, count, choice, tuned) &
        bind(C, name='jk_kernel_tune')
      import
      type(jk_kernel), value :: kernel
      type(jk_tuning), intent(in) :: tuning
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(jk_choice), intent(inout) :: choice
      type(jk_kernel), intent(inout) :: tuned
      integer(c_int) :: c_jk_kernel_tune
    end function
    function c_jk_tuple_create(context, names, args, count, tuple) &
        bind(C, name='jk_tuple_create')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: names
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(jk_object), intent(inout) :: tuple
      integer(c_int) :: c_jk_tuple_create
    end function
    function c_jk_functor_create(context, result, params, body, captures, args, count, functor) &
        bind(C, name='jk_functor_create')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: result
      type(c_ptr), value :: params
      type(c_ptr), value :: body
      type(c_ptr), value :: captures
      type(jk_arg), intent(in), optional :: args(*)
      integer(c_size_t), value :: count
      type(jk_object), intent(inout) :: functor
      integer(c_int) :: c_jk_functor_create
    end function
    subroutine c_jk_object_destroy(object) &
        bind(C, name='jk_object_destroy')
      import
      type(jk_object), value :: object
    end subroutine
    function c_jk_arg_object(value) &
        bind(C, name='jk_arg_object')
      import
      type(jk_object), value :: value
      type(jk_arg) :: c_jk_arg_object
    end function
    function c_jk_arg_operator(which) &
        bind(C, name='jk_arg_operator')
      import
      integer(c_int), value :: which
      type(jk_arg) :: c_jk_arg_operator
    end function
    function c_jk_view_strided(source, stride, view) &
        bind(C, name='jk_view_strided')
      import
      type(jk_vector), value :: source
      integer(c_size_t), value :: stride
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_strided
    end function
    function c_jk_view_reverse(source, view) &
        bind(C, name='jk_view_reverse')
      import
      type(jk_vector), value :: source
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_reverse
    end function
    function c_jk_view_permutation(source, indices, view) &
        bind(C, name='jk_view_permutation')
      import
      type(jk_vector), value :: source
      type(jk_vector), value :: indices
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_permutation
    end function
    function c_jk_view_constant(context, count, value, view) &
        bind(C, name='jk_view_constant')
      import
      type(jk_context), value :: context
      integer(c_size_t), value :: count
      type(jk_arg), value :: value
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_constant
    end function
    function c_jk_view_counter(context, count, first, step, view) &
        bind(C, name='jk_view_counter')
      import
      type(jk_context), value :: context
      integer(c_size_t), value :: count
      type(jk_arg), value :: first
      type(jk_arg), value :: step
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_counter
    end function
    function c_jk_view_discard(context, type, count, view) &
        bind(C, name='jk_view_discard')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: type
      integer(c_size_t), value :: count
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_discard
    end function
    function c_jk_view_transform(source, type, functor, view) &
        bind(C, name='jk_view_transform')
      import
      type(jk_vector), value :: source
      type(c_ptr), value :: type
      type(jk_arg), value :: functor
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_transform
    end function
    function c_jk_view_zip(context, names, vectors, count, view) &
        bind(C, name='jk_view_zip')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: names
      type(jk_arg), intent(in) :: vectors(*)
      integer(c_size_t), value :: count
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_zip
    end function
    function c_jk_view_custom(context, type, size, read, write, captures, args, count, view) &
        bind(C, name='jk_view_custom')
      import
      type(jk_context), value :: context
      type(c_ptr), value :: type
      integer(c_size_t), value :: size
      type(c_ptr), value :: read
      type(c_ptr), value :: write
      type(c_ptr), value :: captures
      type(jk_arg), intent(in), optional :: args(*)
      integer(c_size_t), value :: count
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_custom
    end function
    function c_jk_view_array(source, rank, extents, strides, first, order, view) &
        bind(C, name='jk_view_array')
      import
      type(jk_vector), value :: source
      integer(c_size_t), value :: rank
      integer(c_int64_t), intent(in) :: extents(*)
      integer(c_int64_t), intent(in), optional :: strides(*)
      integer(c_size_t), value :: first
      integer(c_int), value :: order
      type(jk_vector), intent(inout) :: view
      integer(c_int) :: c_jk_view_array
    end function
    function c_jk_fill(out, value) &
        bind(C, name='jk_fill')
      import
      type(jk_vector), value :: out
      type(jk_arg), value :: value
      integer(c_int) :: c_jk_fill
    end function
    function c_jk_copy(in, out) &
        bind(C, name='jk_copy')
      import
      type(jk_vector), value :: in
      type(jk_vector), value :: out
      integer(c_int) :: c_jk_copy
    end function
    function c_jk_swap(left, right) &
        bind(C, name='jk_swap')
      import
      type(jk_vector), value :: left
      type(jk_vector), value :: right
      integer(c_int) :: c_jk_swap
    end function
    function c_jk_reduce(in, op, initial, result, bytes) &
        bind(C, name='jk_reduce')
      import
      type(jk_vector), value :: in
      type(jk_arg), value :: op
      type(jk_arg), value :: initial
      type(c_ptr), value :: result
      integer(c_size_t), value :: bytes
      integer(c_int) :: c_jk_reduce
    end function
    function c_jk_reduce_to(in, op, initial, out) &
        bind(C, name='jk_reduce_to')
      import
      type(jk_vector), value :: in
      type(jk_arg), value :: op
      type(jk_arg), value :: initial
      type(jk_vector), value :: out
      integer(c_int) :: c_jk_reduce_to
    end function
    function c_jk_for_reduce(loop, begin, end, args, count, op, initial, result, bytes) &
        bind(C, name='jk_for_reduce')
      import
      type(jk_for), value :: loop
      integer(c_int64_t), value :: begin
      integer(c_int64_t), value :: end
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(jk_arg), value :: op
      type(jk_arg), value :: initial
      type(c_ptr), value :: result
      integer(c_size_t), value :: bytes
      integer(c_int) :: c_jk_for_reduce
    end function
    function c_jk_min_element(in, less, index) &
        bind(C, name='jk_min_element')
      import
      type(jk_vector), value :: in
      type(jk_arg), value :: less
      integer(c_size_t), intent(inout) :: index
      integer(c_int) :: c_jk_min_element
    end function
    function c_jk_max_element(in, less, index) &
        bind(C, name='jk_max_element')
      import
      type(jk_vector), value :: in
      type(jk_arg), value :: less
      integer(c_size_t), intent(inout) :: index
      integer(c_int) :: c_jk_max_element
    end function
    function c_jk_count(in, test, count) &
        bind(C, name='jk_count')
      import
      type(jk_vector), value :: in
      type(jk_arg), value :: test
      integer(c_size_t), intent(inout) :: count
      integer(c_int) :: c_jk_count
    end function
    function c_jk_reduce_by_key(keys, values, equal, op, out_keys, out_values, count) &
        bind(C, name='jk_reduce_by_key')
      import
      type(jk_vector), value :: keys
      type(jk_vector), value :: values
      type(jk_arg), value :: equal
      type(jk_arg), value :: op
      type(jk_vector), value :: out_keys
      type(jk_vector), value :: out_values
      integer(c_size_t), intent(inout), optional :: count
      integer(c_int) :: c_jk_reduce_by_key
    end function
    function c_jk_inclusive_scan(in, op, out) &
        bind(C, name='jk_inclusive_scan')
      import
      type(jk_vector), value :: in
      type(jk_arg), value :: op
      type(jk_vector), value :: out
      integer(c_int) :: c_jk_inclusive_scan
    end function
    function c_jk_exclusive_scan(in, op, initial, out) &
        bind(C, name='jk_exclusive_scan')
      import
      type(jk_vector), value :: in
      type(jk_arg), value :: op
      type(jk_arg), value :: initial
      type(jk_vector), value :: out
      integer(c_int) :: c_jk_exclusive_scan
    end function
    function c_jk_inclusive_scan_by_key(keys, in, equal, op, out) &
        bind(C, name='jk_inclusive_scan_by_key')
      import
      type(jk_vector), value :: keys
      type(jk_vector), value :: in
      type(jk_arg), value :: equal
      type(jk_arg), value :: op
      type(jk_vector), value :: out
      integer(c_int) :: c_jk_inclusive_scan_by_key
    end function
    function c_jk_exclusive_scan_by_key(keys, in, equal, op, initial, out) &
        bind(C, name='jk_exclusive_scan_by_key')
      import
      type(jk_vector), value :: keys
      type(jk_vector), value :: in
      type(jk_arg), value :: equal
      type(jk_arg), value :: op
      type(jk_arg), value :: initial
      type(jk_vector), value :: out
      integer(c_int) :: c_jk_exclusive_scan_by_key
    end function
    function c_jk_select(in, stencil, test, out, count) &
        bind(C, name='jk_select')
      import
      type(jk_vector), value :: in
      type(jk_vector), value :: stencil
      type(jk_arg), value :: test
      type(jk_vector), value :: out
      integer(c_size_t), intent(inout), optional :: count
      integer(c_int) :: c_jk_select
    end function
    function c_jk_partition(in, stencil, test, out, count) &
        bind(C, name='jk_partition')
      import
      type(jk_vector), value :: in
      type(jk_vector), value :: stencil
      type(jk_arg), value :: test
      type(jk_vector), value :: out
      integer(c_size_t), intent(inout), optional :: count
      integer(c_int) :: c_jk_partition
    end function
    function c_jk_unique(in, keys, equal, out, count) &
        bind(C, name='jk_unique')
      import
      type(jk_vector), value :: in
      type(jk_vector), value :: keys
      type(jk_arg), value :: equal
      type(jk_vector), value :: out
      integer(c_size_t), intent(inout), optional :: count
      integer(c_int) :: c_jk_unique
    end function
    function c_jk_find(in, test, index) &
        bind(C, name='jk_find')
      import
      type(jk_vector), value :: in
      type(jk_arg), value :: test
      integer(c_size_t), intent(inout) :: index
      integer(c_int) :: c_jk_find
    end function
    function c_jk_lower_bound(sorted, value, less, index) &
        bind(C, name='jk_lower_bound')
      import
      type(jk_vector), value :: sorted
      type(jk_arg), value :: value
      type(jk_arg), value :: less
      integer(c_size_t), intent(inout) :: index
      integer(c_int) :: c_jk_lower_bound
    end function
    function c_jk_upper_bound(sorted, value, less, index) &
        bind(C, name='jk_upper_bound')
      import
      type(jk_vector), value :: sorted
      type(jk_arg), value :: value
      type(jk_arg), value :: less
      integer(c_size_t), intent(inout) :: index
      integer(c_int) :: c_jk_upper_bound
    end function
    function c_jk_lower_bounds(sorted, values, less, indices) &
        bind(C, name='jk_lower_bounds')
      import
      type(jk_vector), value :: sorted
      type(jk_vector), value :: values
      type(jk_arg), value :: less
      type(jk_vector), value :: indices
      integer(c_int) :: c_jk_lower_bounds
    end function
    function c_jk_upper_bounds(sorted, values, less, indices) &
        bind(C, name='jk_upper_bounds')
      import
      type(jk_vector), value :: sorted
      type(jk_vector), value :: values
      type(jk_arg), value :: less
      type(jk_vector), value :: indices
      integer(c_int) :: c_jk_upper_bounds
    end function
    function c_jk_merge(left, right, less, out) &
        bind(C, name='jk_merge')
      import
      type(jk_vector), value :: left
      type(jk_vector), value :: right
      type(jk_arg), value :: less
      type(jk_vector), value :: out
      integer(c_int) :: c_jk_merge
    end function
    function c_jk_merge_by_key(left_keys, left_values, right_keys, right_values, less, out_keys, &
            out_values) &
        bind(C, name='jk_merge_by_key')
      import
      type(jk_vector), value :: left_keys
      type(jk_vector), value :: left_values
      type(jk_vector), value :: right_keys
      type(jk_vector), value :: right_values
      type(jk_arg), value :: less
      type(jk_vector), value :: out_keys
      type(jk_vector), value :: out_values
      integer(c_int) :: c_jk_merge_by_key
    end function
    function c_jk_sort(keys, less) &
        bind(C, name='jk_sort')
      import
      type(jk_vector), value :: keys
      type(jk_arg), value :: less
      integer(c_int) :: c_jk_sort
    end function
    function c_jk_sort_by_key(keys, values, less) &
        bind(C, name='jk_sort_by_key')
      import
      type(jk_vector), value :: keys
      type(jk_vector), value :: values
      type(jk_arg), value :: less
      integer(c_int) :: c_jk_sort_by_key
    end function
    function c_jk_argsort(keys, less, indices) &
        bind(C, name='jk_argsort')
      import
      type(jk_vector), value :: keys
      type(jk_arg), value :: less
      type(jk_vector), value :: indices
      integer(c_int) :: c_jk_argsort
    end function
  end interface

contains

  function new_jk_options(device, architecture, nvrtc_path, cache_dir, cache_max_bytes, &
        compiler_options, record_path, log, log_user, debug, verbose, cache_shared) result(answer)
    character(*), intent(in), optional :: device
    character(*), intent(in), optional :: architecture
    character(*), intent(in), optional :: nvrtc_path
    character(*), intent(in), optional :: cache_dir
    class(*), intent(in), optional :: cache_max_bytes
    character(*), contiguous, intent(in), optional :: compiler_options(:)
    character(*), intent(in), optional :: record_path
    type(c_funptr), intent(in), optional :: log
    type(c_ptr), intent(in), optional :: log_user
    integer(c_int32_t), intent(in), optional :: debug
    integer(c_int32_t), intent(in), optional :: verbose
    integer(c_int32_t), intent(in), optional :: cache_shared
    type(jk_options) :: answer
    if (present(device)) answer%device = kept_string(device)
    if (present(architecture)) answer%architecture = kept_string(architecture)
    if (present(nvrtc_path)) answer%nvrtc_path = kept_string(nvrtc_path)
    if (present(cache_dir)) answer%cache_dir = kept_string(cache_dir)
    if (present(cache_max_bytes)) answer%cache_max_bytes = to_int64(cache_max_bytes)
    if (present(compiler_options)) answer%compiler_options = kept_strings(compiler_options)
    if (present(compiler_options)) answer%compiler_option_count = length_of(compiler_options)
    if (present(record_path)) answer%record_path = kept_string(record_path)
    if (present(log)) answer%log = log
    if (present(log_user)) answer%log_user = log_user
    if (present(debug)) answer%debug = debug
    if (present(verbose)) answer%verbose = verbose
    if (present(cache_shared)) answer%cache_shared = cache_shared
  end function

  function new_jk_example(loop, kernel, n, args) result(answer)
    type(jk_for), intent(in), optional :: loop
    type(jk_kernel), intent(in), optional :: kernel
    class(*), intent(in), optional :: n
    type(jk_arg), contiguous, intent(in), optional :: args(:)
    type(jk_example) :: answer
    if (present(loop)) answer%loop = loop
    if (present(kernel)) answer%kernel = kernel
    if (present(n)) answer%n = to_int64(n)
    if (present(args)) answer%args = kept(args)
    if (present(args)) answer%count = length_of(args)
  end function

  function new_jk_module_options(name, instances, init, final) result(answer)
    character(*), intent(in), optional :: name
    character(*), contiguous, intent(in), optional :: instances(:)
    character(*), intent(in), optional :: init
    character(*), intent(in), optional :: final
    type(jk_module_options) :: answer
    if (present(name)) answer%name = kept_string(name)
    if (present(instances)) answer%instances = kept_strings(instances)
    if (present(instances)) answer%instance_count = length_of(instances)
    if (present(init)) answer%init = kept_string(init)
    if (present(final)) answer%final = kept_string(final)
  end function

  function new_jk_source(text, path, name) result(answer)
    character(*), intent(in), optional :: text
    character(*), intent(in), optional :: path
    character(*), intent(in), optional :: name
    type(jk_source) :: answer
    if (present(text)) answer%text = kept_string(text)
    if (present(path)) answer%path = kept_string(path)
    if (present(name)) answer%name = kept_string(name)
  end function

  function new_jk_tunable(name, values, effects) result(answer)
    character(*), intent(in), optional :: name
    integer(c_int64_t), contiguous, intent(in), optional :: values(:)
    integer(c_int32_t), intent(in), optional :: effects
    type(jk_tunable) :: answer
    if (present(name)) answer%name = kept_string(name)
    if (present(values)) answer%values = kept(values)
    if (present(values)) answer%count = length_of(values)
    if (present(effects)) answer%effects = effects
  end function

  function new_jk_tuning(launch, items, tunables) result(answer)
    type(jk_launch), intent(in), optional :: launch
    type(jk_dim3), intent(in), optional :: items
    type(jk_tunable), contiguous, intent(in), optional :: tunables(:)
    type(jk_tuning) :: answer
    if (present(launch)) answer%launch = launch
    if (present(items)) answer%items = items
    if (present(tunables)) answer%tunables = kept(tunables)
    if (present(tunables)) answer%tunable_count = length_of(tunables)
  end function

  function jk_version() result(answer)
    character(:), allocatable :: answer
    answer = fortran_string(c_jk_version())
  end function

  function jk_device_count(count) result(answer)
    integer(c_int), intent(out) :: count
    integer(c_int) :: answer
    answer = settled(c_jk_device_count(count))
  end function

  function jk_device_probe(device, info) result(answer)
    character(*), intent(in), optional :: device
    type(jk_device_info), intent(out), optional :: info
    integer(c_int) :: answer
    character(:, c_char), allocatable, target :: device_c
    answer = settled(c_jk_device_probe(c_string(device_c, device), info))
  end function

  subroutine jk_context_create(context, options, stat)
    type(jk_options), intent(in), optional :: options
    type(jk_context), intent(out) :: context
    integer, intent(out), optional :: stat
    call check(c_jk_context_create(options, context), stat)
  end subroutine

  subroutine jk_context_destroy(context)
    type(jk_context), intent(inout) :: context
    call c_jk_context_destroy(context)
    context%id = 0
  end subroutine

  subroutine jk_context_device(context, info, stat)
    type(jk_context), intent(in) :: context
    type(jk_device_info), intent(out) :: info
    integer, intent(out), optional :: stat
    call check(c_jk_context_device(context, info), stat)
  end subroutine

  subroutine jk_context_stats(context, stats, stat)
    type(jk_context), intent(in) :: context
    type(jk_stats), intent(out) :: stats
    integer, intent(out), optional :: stat
    call check(c_jk_context_stats(context, stats), stat)
  end subroutine

  subroutine jk_wait(context, stat)
    type(jk_context), intent(in) :: context
    integer, intent(out), optional :: stat
    call check(c_jk_wait(context), stat)
  end subroutine

  subroutine jk_add_include_dir(context, dir, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: dir
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: dir_c
    call check(c_jk_add_include_dir(context, c_string(dir_c, dir)), stat)
  end subroutine

  subroutine jk_add_header(context, name, text, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: name
    character(*), intent(in) :: text
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    character(:, c_char), allocatable, target :: text_c
    call check(c_jk_add_header(context, c_string(name_c, name), c_string(text_c, text)), stat)
  end subroutine

  subroutine jk_add_include(context, name, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: name
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_add_include(context, c_string(name_c, name)), stat)
  end subroutine

  subroutine jk_add_code(context, text, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: text
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: text_c
    call check(c_jk_add_code(context, c_string(text_c, text)), stat)
  end subroutine

  subroutine jk_remove_include(context, name, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: name
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_remove_include(context, c_string(name_c, name)), stat)
  end subroutine

  subroutine jk_remove_code(context, text, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: text
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: text_c
    call check(c_jk_remove_code(context, c_string(text_c, text)), stat)
  end subroutine

  subroutine jk_add_bundle(context, data, stat)
    type(jk_context), intent(in) :: context
    type(*), contiguous, target, intent(in) :: data(..)
    integer, intent(out), optional :: stat
    call check(c_jk_add_bundle(context, c_loc(data), bytes_of(data)), stat)
  end subroutine

  subroutine jk_add_bundle_file(context, path, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: path_c
    call check(c_jk_add_bundle_file(context, c_string(path_c, path)), stat)
  end subroutine

  subroutine jk_vector_wrap(context, type, count, address, vector, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: type
    class(*), intent(in) :: count
    type(c_ptr), intent(in) :: address
    type(jk_vector), intent(out) :: vector
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    call check(c_jk_vector_wrap(context, c_string(type_c, type), to_int64(count), address, &
            vector), stat)
  end subroutine

  subroutine jk_vector_slice(vector, first, count, slice, stat)
    type(jk_vector), intent(in) :: vector
    class(*), intent(in) :: first
    class(*), intent(in) :: count
    type(jk_vector), intent(out) :: slice
    integer, intent(out), optional :: stat
    call check(c_jk_vector_slice(vector, to_int64(first), to_int64(count), slice), stat)
  end subroutine

  subroutine jk_vector_destroy(vector)
    type(jk_vector), intent(inout) :: vector
    call c_jk_vector_destroy(vector)
    vector%id = 0
  end subroutine

  function jk_vector_count(vector) result(answer)
    type(jk_vector), intent(in) :: vector
    integer(c_size_t) :: answer
    answer = c_jk_vector_count(vector)
  end function

  function jk_vector_element_bytes(vector) result(answer)
    type(jk_vector), intent(in) :: vector
    integer(c_size_t) :: answer
    answer = c_jk_vector_element_bytes(vector)
  end function

  function jk_vector_type(vector) result(answer)
    type(jk_vector), intent(in) :: vector
    character(:), allocatable :: answer
    answer = fortran_string(c_jk_vector_type(vector))
  end function

  function jk_vector_address(vector) result(answer)
    type(jk_vector), intent(in) :: vector
    type(c_ptr) :: answer
    answer = c_jk_vector_address(vector)
  end function

  function jk_arg_bool(value) result(answer)
    logical(c_bool), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_bool(value)
  end function

  function jk_arg_char(value) result(answer)
    character(kind=c_char), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_char(value)
  end function

  function jk_arg_int8(value) result(answer)
    integer(c_int8_t), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_int8(value)
  end function

  function jk_arg_uint8(value) result(answer)
    integer(c_int8_t), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_uint8(value)
  end function

  function jk_arg_int16(value) result(answer)
    integer(c_int16_t), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_int16(value)
  end function

  function jk_arg_uint16(value) result(answer)
    integer(c_int16_t), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_uint16(value)
  end function

  function jk_arg_int32(value) result(answer)
    integer(c_int32_t), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_int32(value)
  end function

  function jk_arg_uint32(value) result(answer)
    integer(c_int32_t), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_uint32(value)
  end function

  function jk_arg_int64(value) result(answer)
    integer(c_int64_t), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_int64(value)
  end function

  function jk_arg_uint64(value) result(answer)
    integer(c_int64_t), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_uint64(value)
  end function

  function jk_arg_half(value) result(answer)
    real(c_double), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_half(value)
  end function

  function jk_arg_bfloat16(value) result(answer)
    real(c_double), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_bfloat16(value)
  end function

  function jk_arg_float(value) result(answer)
    real(c_float), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_float(value)
  end function

  function jk_arg_double(value) result(answer)
    real(c_double), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_double(value)
  end function

  function jk_arg_complex_float(real, imaginary) result(answer)
    real(c_float), intent(in) :: real
    real(c_float), intent(in) :: imaginary
    type(jk_arg) :: answer
    answer = c_jk_arg_complex_float(real, imaginary)
  end function

  function jk_arg_complex_double(real, imaginary) result(answer)
    real(c_double), intent(in) :: real
    real(c_double), intent(in) :: imaginary
    type(jk_arg) :: answer
    answer = c_jk_arg_complex_double(real, imaginary)
  end function

  function jk_arg_vector(vector) result(answer)
    type(jk_vector), intent(in) :: vector
    type(jk_arg) :: answer
    answer = c_jk_arg_vector(vector)
  end function

  function jk_arg_value(type, value) result(answer)
    character(*), intent(in) :: type
    type(*), contiguous, target, intent(in) :: value(..)
    type(jk_arg) :: answer
    answer = c_jk_arg_value(kept_string(type), c_loc(value), bytes_of(value))
  end function

  function jk_arg_pointer(type, address) result(answer)
    character(*), intent(in) :: type
    type(c_ptr), intent(in) :: address
    type(jk_arg) :: answer
    answer = c_jk_arg_pointer(kept_string(type), address)
  end function

  function jk_arg_read_only(vector) result(answer)
    type(jk_arg), intent(in) :: vector
    type(jk_arg) :: answer
    answer = c_jk_arg_read_only(vector)
  end function

  function jk_arg_type(type) result(answer)
    character(*), intent(in) :: type
    type(jk_arg) :: answer
    answer = c_jk_arg_type(kept_string(type))
  end function

  function jk_arg_vector_type(type) result(answer)
    character(*), intent(in) :: type
    type(jk_arg) :: answer
    answer = c_jk_arg_vector_type(kept_string(type))
  end function

  subroutine jk_set_constant(context, name, value, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: name
    type(jk_arg), intent(in) :: value
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_set_constant(context, c_string(name_c, name), value), stat)
  end subroutine

  subroutine jk_type_layout(context, type, bytes, alignment, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: type
    integer(c_size_t), intent(out), optional :: bytes
    integer(c_size_t), intent(out), optional :: alignment
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    call check(c_jk_type_layout(context, c_string(type_c, type), bytes, alignment), stat)
  end subroutine

  subroutine jk_type_offset(context, type, member, offset, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: type
    character(*), intent(in) :: member
    integer(c_size_t), intent(out) :: offset
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    character(:, c_char), allocatable, target :: member_c
    call check(c_jk_type_offset(context, c_string(type_c, type), c_string(member_c, member), &
            offset), stat)
  end subroutine

  subroutine jk_type_check_offset(context, type, member, offset, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: type
    character(*), intent(in) :: member
    class(*), intent(in) :: offset
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    character(:, c_char), allocatable, target :: member_c
    call check(c_jk_type_check_offset(context, c_string(type_c, type), c_string(member_c, member), &
            to_int64(offset)), stat)
  end subroutine

  subroutine jk_for_create(context, params, index, body, loop, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: params
    character(*), intent(in) :: index
    character(*), intent(in) :: body
    type(jk_for), intent(out) :: loop
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: params_c
    character(:, c_char), allocatable, target :: index_c
    character(:, c_char), allocatable, target :: body_c
    call check(c_jk_for_create(context, c_string(params_c, params), c_string(index_c, index), &
            c_string(body_c, body), loop), stat)
  end subroutine

  subroutine jk_for_destroy(loop)
    type(jk_for), intent(inout) :: loop
    call c_jk_for_destroy(loop)
    loop%id = 0
  end subroutine

  subroutine jk_for_set_name(loop, name, stat)
    type(jk_for), intent(in) :: loop
    character(*), intent(in) :: name
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_for_set_name(loop, c_string(name_c, name)), stat)
  end subroutine

  function jk_for_param_count(loop) result(answer)
    type(jk_for), intent(in) :: loop
    integer(c_size_t) :: answer
    answer = c_jk_for_param_count(loop)
  end function

  subroutine jk_for_launch_n(loop, n, args, stat)
    type(jk_for), intent(in) :: loop
    class(*), intent(in) :: n
    type(jk_arg), contiguous, intent(in) :: args(:)
    integer, intent(out), optional :: stat
    call check(c_jk_for_launch_n(loop, to_int64(n), args, length_of(args)), stat)
  end subroutine

  subroutine jk_for_launch(loop, begin, end, args, stat)
    type(jk_for), intent(in) :: loop
    class(*), intent(in) :: begin
    class(*), intent(in) :: end
    type(jk_arg), contiguous, intent(in) :: args(:)
    integer, intent(out), optional :: stat
    call check(c_jk_for_launch(loop, to_int64(begin), to_int64(end), args, length_of(args)), stat)
  end subroutine

  subroutine jk_for_launch_on(loop, stream, begin, end, args, stat)
    type(jk_for), intent(in) :: loop
    type(jk_stream), intent(in) :: stream
    class(*), intent(in) :: begin
    class(*), intent(in) :: end
    type(jk_arg), contiguous, intent(in) :: args(:)
    integer, intent(out), optional :: stat
    call check(c_jk_for_launch_on(loop, stream, to_int64(begin), to_int64(end), args, &
            length_of(args)), stat)
  end subroutine

  subroutine jk_for_launch_nd(loop, end, args, stream, begin, stat)
    type(jk_for), intent(in) :: loop
    type(jk_stream), intent(in), optional :: stream
    integer(c_int64_t), contiguous, intent(in), optional :: begin(:)
    integer(c_int64_t), contiguous, intent(in) :: end(:)
    type(jk_arg), contiguous, intent(in) :: args(:)
    integer, intent(out), optional :: stat
    type(jk_stream) :: stream_c
    if (present(stream)) stream_c = stream
    if (lengths_differ('jk_for_launch_nd: `begin` and `end`', begin, end, stat)) return
    call check(c_jk_for_launch_nd(loop, stream_c, length_of(end), begin, end, args, &
            length_of(args)), stat)
  end subroutine

  subroutine jk_for_set_shape(loop, shape, stat)
    type(jk_for), intent(in) :: loop
    integer(c_int), intent(in) :: shape
    integer, intent(out), optional :: stat
    call check(c_jk_for_set_shape(loop, shape), stat)
  end subroutine

  subroutine jk_for_shape(loop, n, args, shape, stat)
    type(jk_for), intent(in) :: loop
    class(*), intent(in) :: n
    type(jk_arg), contiguous, intent(in) :: args(:)
    integer(c_int), intent(out) :: shape
    integer, intent(out), optional :: stat
    call check(c_jk_for_shape(loop, to_int64(n), args, length_of(args), shape), stat)
  end subroutine

  subroutine jk_for_source(loop, n, args, source, stat)
    type(jk_for), intent(in) :: loop
    class(*), intent(in) :: n
    type(jk_arg), contiguous, intent(in) :: args(:)
    character(:), allocatable, intent(out) :: source
    integer, intent(out), optional :: stat
    type(c_ptr) :: source_c
    call check(c_jk_for_source(loop, to_int64(n), args, length_of(args), source_c), stat)
    source = fortran_string(source_c)
    call c_jk_free(source_c)
  end subroutine

  subroutine jk_for_ptx(loop, n, args, ptx, stat)
    type(jk_for), intent(in) :: loop
    class(*), intent(in) :: n
    type(jk_arg), contiguous, intent(in) :: args(:)
    character(:), allocatable, intent(out) :: ptx
    integer, intent(out), optional :: stat
    type(c_ptr) :: ptx_c
    call check(c_jk_for_ptx(loop, to_int64(n), args, length_of(args), ptx_c), stat)
    ptx = fortran_string(ptx_c)
    call c_jk_free(ptx_c)
  end subroutine

  subroutine jk_kernel_create(context, params, body, kernel, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: params
    character(*), intent(in) :: body
    type(jk_kernel), intent(out) :: kernel
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: params_c
    character(:, c_char), allocatable, target :: body_c
    call check(c_jk_kernel_create(context, c_string(params_c, params), c_string(body_c, body), &
            kernel), stat)
  end subroutine

  subroutine jk_kernel_destroy(kernel)
    type(jk_kernel), intent(inout) :: kernel
    call c_jk_kernel_destroy(kernel)
    kernel%id = 0
  end subroutine

  subroutine jk_kernel_set_name(kernel, name, stat)
    type(jk_kernel), intent(in) :: kernel
    character(*), intent(in) :: name
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_kernel_set_name(kernel, c_string(name_c, name)), stat)
  end subroutine

  function jk_kernel_param_count(kernel) result(answer)
    type(jk_kernel), intent(in) :: kernel
    integer(c_size_t) :: answer
    answer = c_jk_kernel_param_count(kernel)
  end function

  subroutine jk_kernel_source(kernel, args, source, stat)
    type(jk_kernel), intent(in) :: kernel
    type(jk_arg), contiguous, intent(in) :: args(:)
    character(:), allocatable, intent(out) :: source
    integer, intent(out), optional :: stat
    type(c_ptr) :: source_c
    call check(c_jk_kernel_source(kernel, args, length_of(args), source_c), stat)
    source = fortran_string(source_c)
    call c_jk_free(source_c)
  end subroutine

  subroutine jk_kernel_ptx(kernel, args, ptx, stat)
    type(jk_kernel), intent(in) :: kernel
    type(jk_arg), contiguous, intent(in) :: args(:)
    character(:), allocatable, intent(out) :: ptx
    integer, intent(out), optional :: stat
    type(c_ptr) :: ptx_c
    call check(c_jk_kernel_ptx(kernel, args, length_of(args), ptx_c), stat)
    ptx = fortran_string(ptx_c)
    call c_jk_free(ptx_c)
  end subroutine

  subroutine jk_kernel_launch(kernel, launch, args, stat)
    type(jk_kernel), intent(in) :: kernel
    type(jk_launch), intent(in) :: launch
    type(jk_arg), contiguous, intent(in) :: args(:)
    integer, intent(out), optional :: stat
    call check(c_jk_kernel_launch(kernel, launch, args, length_of(args)), stat)
  end subroutine

  subroutine jk_kernel_launch_n(kernel, n, args, stat)
    type(jk_kernel), intent(in) :: kernel
    class(*), intent(in) :: n
    type(jk_arg), contiguous, intent(in) :: args(:)
    integer, intent(out), optional :: stat
    call check(c_jk_kernel_launch_n(kernel, to_int64(n), args, length_of(args)), stat)
  end subroutine

  subroutine jk_kernel_block_size(kernel, args, block_size, launch, stat)
    type(jk_kernel), intent(in) :: kernel
    type(jk_launch), intent(in), optional :: launch
    type(jk_arg), contiguous, intent(in) :: args(:)
    integer(c_int), intent(out) :: block_size
    integer, intent(out), optional :: stat
    call check(c_jk_kernel_block_size(kernel, launch, args, length_of(args), block_size), stat)
  end subroutine

  subroutine jk_kernel_resident_blocks(kernel, launch, args, blocks, stat)
    type(jk_kernel), intent(in) :: kernel
    type(jk_launch), intent(in) :: launch
    type(jk_arg), contiguous, intent(in) :: args(:)
    integer(c_int), intent(out) :: blocks
    integer, intent(out), optional :: stat
    call check(c_jk_kernel_resident_blocks(kernel, launch, args, length_of(args), blocks), stat)
  end subroutine

  subroutine jk_prepare(context, examples, statuses, stat)
    type(jk_context), intent(in) :: context
    type(jk_example), contiguous, intent(in) :: examples(:)
    integer(c_int), contiguous, intent(inout), optional :: statuses(:)
    integer, intent(out), optional :: stat
    if (lengths_differ('jk_prepare: `statuses` and `examples`', statuses, examples, stat)) return
    call check(c_jk_prepare(context, examples, length_of(examples), statuses), stat)
  end subroutine

  subroutine jk_prepare_in_background(context, examples, stat)
    type(jk_context), intent(in) :: context
    type(jk_example), contiguous, intent(in) :: examples(:)
    integer, intent(out), optional :: stat
    call check(c_jk_prepare_in_background(context, examples, length_of(examples)), stat)
  end subroutine

  subroutine jk_graph_begin(context, graph, stat)
    type(jk_context), intent(in) :: context
    type(jk_graph), intent(out) :: graph
    integer, intent(out), optional :: stat
    call check(c_jk_graph_begin(context, graph), stat)
  end subroutine

  subroutine jk_graph_end(graph, stat)
    type(jk_graph), intent(in) :: graph
    integer, intent(out), optional :: stat
    call check(c_jk_graph_end(graph), stat)
  end subroutine

  subroutine jk_graph_destroy(graph)
    type(jk_graph), intent(inout) :: graph
    call c_jk_graph_destroy(graph)
    graph%id = 0
  end subroutine

  function jk_graph_step_count(graph) result(answer)
    type(jk_graph), intent(in) :: graph
    integer(c_size_t) :: answer
    answer = c_jk_graph_step_count(graph)
  end function

  subroutine jk_graph_launch(graph, stream, stat)
    type(jk_graph), intent(in) :: graph
    type(jk_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    type(jk_stream) :: stream_c
    if (present(stream)) stream_c = stream
    call check(c_jk_graph_launch(graph, stream_c), stat)
  end subroutine

  subroutine jk_graph_set(graph, name, value, stat)
    type(jk_graph), intent(in) :: graph
    character(*), intent(in) :: name
    type(jk_arg), intent(in) :: value
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_graph_set(graph, c_string(name_c, name), value), stat)
  end subroutine

  subroutine jk_graph_set_step(graph, step, name, value, stat)
    type(jk_graph), intent(in) :: graph
    class(*), intent(in) :: step
    character(*), intent(in) :: name
    type(jk_arg), intent(in) :: value
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_graph_set_step(graph, to_int64(step), c_string(name_c, name), value), stat)
  end subroutine

  subroutine jk_module_create(context, source, module, options, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: source
    type(jk_module_options), intent(in), optional :: options
    type(jk_module), intent(out) :: module
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: source_c
    call check(c_jk_module_create(context, c_string(source_c, source), options, module), stat)
  end subroutine

  subroutine jk_module_create_file(context, path, module, options, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: path
    type(jk_module_options), intent(in), optional :: options
    type(jk_module), intent(out) :: module
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: path_c
    call check(c_jk_module_create_file(context, c_string(path_c, path), options, module), stat)
  end subroutine

  subroutine jk_module_link(context, sources, module, options, stat)
    type(jk_context), intent(in) :: context
    type(jk_source), contiguous, intent(in) :: sources(:)
    type(jk_module_options), intent(in), optional :: options
    type(jk_module), intent(out) :: module
    integer, intent(out), optional :: stat
    call check(c_jk_module_link(context, sources, length_of(sources), options, module), stat)
  end subroutine

  subroutine jk_module_load(context, data, module, options, stat)
    type(jk_context), intent(in) :: context
    type(*), contiguous, target, intent(in) :: data(..)
    type(jk_module_options), intent(in), optional :: options
    type(jk_module), intent(out) :: module
    integer, intent(out), optional :: stat
    call check(c_jk_module_load(context, c_loc(data), bytes_of(data), options, module), stat)
  end subroutine

  subroutine jk_module_load_file(context, path, module, options, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: path
    type(jk_module_options), intent(in), optional :: options
    type(jk_module), intent(out) :: module
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: path_c
    call check(c_jk_module_load_file(context, c_string(path_c, path), options, module), stat)
  end subroutine

  subroutine jk_module_destroy(module)
    type(jk_module), intent(inout) :: module
    call c_jk_module_destroy(module)
    module%id = 0
  end subroutine

  subroutine jk_module_ptx(module, ptx, stat)
    type(jk_module), intent(in) :: module
    character(:), allocatable, intent(out) :: ptx
    integer, intent(out), optional :: stat
    type(c_ptr) :: ptx_c
    call check(c_jk_module_ptx(module, ptx_c), stat)
    ptx = fortran_string(ptx_c)
    call c_jk_free(ptx_c)
  end subroutine

  subroutine jk_module_kernel(module, name, kernel, stat)
    type(jk_module), intent(in) :: module
    character(*), intent(in) :: name
    type(jk_kernel), intent(out) :: kernel
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_module_kernel(module, c_string(name_c, name), kernel), stat)
  end subroutine

  function jk_kernel_param_type(kernel, index) result(answer)
    type(jk_kernel), intent(in) :: kernel
    class(*), intent(in) :: index
    character(:), allocatable :: answer
    answer = fortran_string(c_jk_kernel_param_type(kernel, to_int64(index)))
  end function

  function jk_module_kernel_count(module) result(answer)
    type(jk_module), intent(in) :: module
    integer(c_size_t) :: answer
    answer = c_jk_module_kernel_count(module)
  end function

  function jk_module_kernel_name(module, index) result(answer)
    type(jk_module), intent(in) :: module
    class(*), intent(in) :: index
    character(:), allocatable :: answer
    answer = fortran_string(c_jk_module_kernel_name(module, to_int64(index)))
  end function

  subroutine jk_module_variable_bytes(module, name, bytes, stat)
    type(jk_module), intent(in) :: module
    character(*), intent(in) :: name
    integer(c_size_t), intent(out) :: bytes
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_module_variable_bytes(module, c_string(name_c, name), bytes), stat)
  end subroutine

  subroutine jk_module_read(module, name, host, stat)
    type(jk_module), intent(in) :: module
    character(*), intent(in) :: name
    type(*), contiguous, target, intent(inout) :: host(..)
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_module_read(module, c_string(name_c, name), c_loc(host), bytes_of(host)), stat)
  end subroutine

  subroutine jk_module_write(module, name, host, stat)
    type(jk_module), intent(in) :: module
    character(*), intent(in) :: name
    type(*), contiguous, target, intent(in) :: host(..)
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: name_c
    call check(c_jk_module_write(module, c_string(name_c, name), c_loc(host), bytes_of(host)), stat)
  end subroutine

  subroutine jk_stream_create(context, stream, stat)
    type(jk_context), intent(in) :: context
    type(jk_stream), intent(out) :: stream
    integer, intent(out), optional :: stat
    call check(c_jk_stream_create(context, stream), stat)
  end subroutine

  subroutine jk_stream_wrap(context, handle, stream, stat)
    type(jk_context), intent(in) :: context
    type(c_ptr), intent(in) :: handle
    type(jk_stream), intent(out) :: stream
    integer, intent(out), optional :: stat
    call check(c_jk_stream_wrap(context, handle, stream), stat)
  end subroutine

  subroutine jk_stream_destroy(stream)
    type(jk_stream), intent(inout) :: stream
    call c_jk_stream_destroy(stream)
    stream%id = 0
  end subroutine

  function jk_stream_handle(stream) result(answer)
    type(jk_stream), intent(in) :: stream
    type(c_ptr) :: answer
    answer = c_jk_stream_handle(stream)
  end function

  subroutine jk_stream_wait(stream, stat)
    type(jk_stream), intent(in) :: stream
    integer, intent(out), optional :: stat
    call check(c_jk_stream_wait(stream), stat)
  end subroutine

  subroutine jk_set_stream(context, stream, stat)
    type(jk_context), intent(in) :: context
    type(jk_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    type(jk_stream) :: stream_c
    if (present(stream)) stream_c = stream
    call check(c_jk_set_stream(context, stream_c), stat)
  end subroutine

  subroutine jk_get_stream(context, stream, stat)
    type(jk_context), intent(in) :: context
    type(jk_stream), intent(out), optional :: stream
    integer, intent(out), optional :: stat
    call check(c_jk_get_stream(context, stream), stat)
  end subroutine

  subroutine jk_event_create(context, event, stat)
    type(jk_context), intent(in) :: context
    type(jk_event), intent(out) :: event
    integer, intent(out), optional :: stat
    call check(c_jk_event_create(context, event), stat)
  end subroutine

  subroutine jk_event_destroy(event)
    type(jk_event), intent(inout) :: event
    call c_jk_event_destroy(event)
    event%id = 0
  end subroutine

  subroutine jk_event_record(event, stream, stat)
    type(jk_event), intent(in) :: event
    type(jk_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    type(jk_stream) :: stream_c
    if (present(stream)) stream_c = stream
    call check(c_jk_event_record(event, stream_c), stat)
  end subroutine

  subroutine jk_event_wait(event, stat)
    type(jk_event), intent(in) :: event
    integer, intent(out), optional :: stat
    call check(c_jk_event_wait(event), stat)
  end subroutine

  subroutine jk_event_query(event, reached, stat)
    type(jk_event), intent(in) :: event
    logical(c_bool), intent(out) :: reached
    integer, intent(out), optional :: stat
    call check(c_jk_event_query(event, reached), stat)
  end subroutine

  subroutine jk_stream_wait_event(stream, event, stat)
    type(jk_stream), intent(in) :: stream
    type(jk_event), intent(in) :: event
    integer, intent(out), optional :: stat
    call check(c_jk_stream_wait_event(stream, event), stat)
  end subroutine

  subroutine jk_event_elapsed_ms(start, end, elapsed_ms, stat)
    type(jk_event), intent(in) :: start
    type(jk_event), intent(in) :: end
    real(c_double), intent(out) :: elapsed_ms
    integer, intent(out), optional :: stat
    call check(c_jk_event_elapsed_ms(start, end, elapsed_ms), stat)
  end subroutine

  subroutine jk_vector_create_pinned(context, type, count, vector, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: type
    class(*), intent(in) :: count
    type(jk_vector), intent(out) :: vector
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    call check(c_jk_vector_create_pinned(context, c_string(type_c, type), to_int64(count), &
            vector), stat)
  end subroutine

  subroutine jk_vector_copy_async(from, to, stream, stat)
    type(jk_vector), intent(in) :: from
    type(jk_vector), intent(in) :: to
    type(jk_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    type(jk_stream) :: stream_c
    if (present(stream)) stream_c = stream
    call check(c_jk_vector_copy_async(from, to, stream_c), stat)
  end subroutine

  subroutine jk_kernel_attributes(kernel, args, attributes, launch, stat)
    type(jk_kernel), intent(in) :: kernel
    type(jk_launch), intent(in), optional :: launch
    type(jk_arg), contiguous, intent(in) :: args(:)
    type(jk_attributes), intent(out) :: attributes
    integer, intent(out), optional :: stat
    call check(c_jk_kernel_attributes(kernel, launch, args, length_of(args), attributes), stat)
  end subroutine

  subroutine jk_for_attributes(loop, n, args, attributes, stat)
    type(jk_for), intent(in) :: loop
    class(*), intent(in) :: n
    type(jk_arg), contiguous, intent(in) :: args(:)
    type(jk_attributes), intent(out) :: attributes
    integer, intent(out), optional :: stat
    call check(c_jk_for_attributes(loop, to_int64(n), args, length_of(args), attributes), stat)
  end subroutine

  subroutine jk_kernel_tune(kernel, tuning, args, choice, tuned, stat)
    type(jk_kernel), intent(in) :: kernel
    type(jk_tuning), intent(in) :: tuning
    type(jk_arg), contiguous, intent(in) :: args(:)
    type(jk_choice), intent(out) :: choice
    type(jk_kernel), intent(out) :: tuned
    integer, intent(out), optional :: stat
    call check(c_jk_kernel_tune(kernel, tuning, args, length_of(args), choice, tuned), stat)
  end subroutine

  subroutine jk_tuple_create(context, names, args, tuple, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: names
    type(jk_arg), contiguous, intent(in) :: args(:)
    type(jk_object), intent(out) :: tuple
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: names_c
    call check(c_jk_tuple_create(context, c_string(names_c, names), args, length_of(args), tuple), &
            stat)
  end subroutine

  subroutine jk_functor_create(context, params, body, functor, result, captures, args, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in), optional :: result
    character(*), intent(in) :: params
    character(*), intent(in) :: body
    character(*), intent(in), optional :: captures
    type(jk_arg), contiguous, intent(in), optional :: args(:)
    type(jk_object), intent(out) :: functor
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: result_c
    character(:, c_char), allocatable, target :: params_c
    character(:, c_char), allocatable, target :: body_c
    character(:, c_char), allocatable, target :: captures_c
    call check(c_jk_functor_create(context, c_string(result_c, result), c_string(params_c, &
            params), c_string(body_c, body), c_string(captures_c, captures), args, &
            length_of(args), functor), stat)
  end subroutine

  subroutine jk_object_destroy(object)
    type(jk_object), intent(inout) :: object
    call c_jk_object_destroy(object)
    object%id = 0
  end subroutine

  function jk_arg_object(value) result(answer)
    type(jk_object), intent(in) :: value
    type(jk_arg) :: answer
    answer = c_jk_arg_object(value)
  end function

  subroutine jk_view_strided(source, stride, view, stat)
    type(jk_vector), intent(in) :: source
    class(*), intent(in) :: stride
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    call check(c_jk_view_strided(source, to_int64(stride), view), stat)
  end subroutine

  subroutine jk_view_reverse(source, view, stat)
    type(jk_vector), intent(in) :: source
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    call check(c_jk_view_reverse(source, view), stat)
  end subroutine

  subroutine jk_view_permutation(source, indices, view, stat)
    type(jk_vector), intent(in) :: source
    type(jk_vector), intent(in) :: indices
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    call check(c_jk_view_permutation(source, indices, view), stat)
  end subroutine

  subroutine jk_view_constant(context, count, value, view, stat)
    type(jk_context), intent(in) :: context
    class(*), intent(in) :: count
    type(jk_arg), intent(in) :: value
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    call check(c_jk_view_constant(context, to_int64(count), value, view), stat)
  end subroutine

  subroutine jk_view_counter(context, count, first, step, view, stat)
    type(jk_context), intent(in) :: context
    class(*), intent(in) :: count
    type(jk_arg), intent(in) :: first
    type(jk_arg), intent(in) :: step
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    call check(c_jk_view_counter(context, to_int64(count), first, step, view), stat)
  end subroutine

  subroutine jk_view_discard(context, type, count, view, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: type
    class(*), intent(in) :: count
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    call check(c_jk_view_discard(context, c_string(type_c, type), to_int64(count), view), stat)
  end subroutine

  subroutine jk_view_transform(source, functor, view, type, stat)
    type(jk_vector), intent(in) :: source
    character(*), intent(in), optional :: type
    type(jk_arg), intent(in) :: functor
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    call check(c_jk_view_transform(source, c_string(type_c, type), functor, view), stat)
  end subroutine

  subroutine jk_view_zip(context, names, vectors, view, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: names
    type(jk_arg), contiguous, intent(in) :: vectors(:)
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: names_c
    call check(c_jk_view_zip(context, c_string(names_c, names), vectors, length_of(vectors), &
            view), stat)
  end subroutine

  subroutine jk_view_custom(context, type, size, read, view, write, captures, args, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: type
    class(*), intent(in) :: size
    character(*), intent(in) :: read
    character(*), intent(in), optional :: write
    character(*), intent(in), optional :: captures
    type(jk_arg), contiguous, intent(in), optional :: args(:)
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    character(:, c_char), allocatable, target :: read_c
    character(:, c_char), allocatable, target :: write_c
    character(:, c_char), allocatable, target :: captures_c
    call check(c_jk_view_custom(context, c_string(type_c, type), to_int64(size), c_string(read_c, &
            read), c_string(write_c, write), c_string(captures_c, captures), args, &
            length_of(args), view), stat)
  end subroutine

  subroutine jk_view_array(source, extents, first, order, view, strides, stat)
    type(jk_vector), intent(in) :: source
    integer(c_int64_t), contiguous, intent(in) :: extents(:)
    integer(c_int64_t), contiguous, intent(in), optional :: strides(:)
    class(*), intent(in) :: first
    integer(c_int), intent(in) :: order
    type(jk_vector), intent(out) :: view
    integer, intent(out), optional :: stat
    if (lengths_differ('jk_view_array: `strides` and `extents`', strides, extents, stat)) return
    call check(c_jk_view_array(source, length_of(extents), extents, strides, to_int64(first), &
            order, view), stat)
  end subroutine

  subroutine jk_fill(out, value, stat)
    type(jk_vector), intent(in) :: out
    type(jk_arg), intent(in) :: value
    integer, intent(out), optional :: stat
    call check(c_jk_fill(out, value), stat)
  end subroutine

  subroutine jk_copy(in, out, stat)
    type(jk_vector), intent(in) :: in
    type(jk_vector), intent(in) :: out
    integer, intent(out), optional :: stat
    call check(c_jk_copy(in, out), stat)
  end subroutine

  subroutine jk_swap(left, right, stat)
    type(jk_vector), intent(in) :: left
    type(jk_vector), intent(in) :: right
    integer, intent(out), optional :: stat
    call check(c_jk_swap(left, right), stat)
  end subroutine

  subroutine jk_reduce(in, op, initial, result, stat)
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: op
    type(jk_arg), intent(in) :: initial
    type(*), contiguous, target, intent(inout) :: result(..)
    integer, intent(out), optional :: stat
    call check(c_jk_reduce(in, op, initial, c_loc(result), bytes_of(result)), stat)
  end subroutine

  subroutine jk_reduce_to(in, op, initial, out, stat)
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: op
    type(jk_arg), intent(in) :: initial
    type(jk_vector), intent(in) :: out
    integer, intent(out), optional :: stat
    call check(c_jk_reduce_to(in, op, initial, out), stat)
  end subroutine

  subroutine jk_for_reduce(loop, begin, end, args, op, initial, result, stat)
    type(jk_for), intent(in) :: loop
    class(*), intent(in) :: begin
    class(*), intent(in) :: end
    type(jk_arg), contiguous, intent(in) :: args(:)
    type(jk_arg), intent(in) :: op
    type(jk_arg), intent(in) :: initial
    type(*), contiguous, target, intent(inout) :: result(..)
    integer, intent(out), optional :: stat
    call check(c_jk_for_reduce(loop, to_int64(begin), to_int64(end), args, length_of(args), op, &
            initial, c_loc(result), bytes_of(result)), stat)
  end subroutine

  subroutine jk_min_element(in, less, index, stat)
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: less
    integer(c_size_t), intent(out) :: index
    integer, intent(out), optional :: stat
    call check(c_jk_min_element(in, less, index), stat)
  end subroutine

  subroutine jk_max_element(in, less, index, stat)
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: less
    integer(c_size_t), intent(out) :: index
    integer, intent(out), optional :: stat
    call check(c_jk_max_element(in, less, index), stat)
  end subroutine

  subroutine jk_count(in, test, count, stat)
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: test
    integer(c_size_t), intent(out) :: count
    integer, intent(out), optional :: stat
    call check(c_jk_count(in, test, count), stat)
  end subroutine

  subroutine jk_reduce_by_key(keys, values, equal, op, out_keys, out_values, count, stat)
    type(jk_vector), intent(in) :: keys
    type(jk_vector), intent(in) :: values
    type(jk_arg), intent(in) :: equal
    type(jk_arg), intent(in) :: op
    type(jk_vector), intent(in) :: out_keys
    type(jk_vector), intent(in) :: out_values
    integer(c_size_t), intent(out), optional :: count
    integer, intent(out), optional :: stat
    call check(c_jk_reduce_by_key(keys, values, equal, op, out_keys, out_values, count), stat)
  end subroutine

  subroutine jk_inclusive_scan(in, op, out, stat)
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: op
    type(jk_vector), intent(in) :: out
    integer, intent(out), optional :: stat
    call check(c_jk_inclusive_scan(in, op, out), stat)
  end subroutine

  subroutine jk_exclusive_scan(in, op, initial, out, stat)
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: op
    type(jk_arg), intent(in) :: initial
    type(jk_vector), intent(in) :: out
    integer, intent(out), optional :: stat
    call check(c_jk_exclusive_scan(in, op, initial, out), stat)
  end subroutine

  subroutine jk_inclusive_scan_by_key(keys, in, equal, op, out, stat)
    type(jk_vector), intent(in) :: keys
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: equal
    type(jk_arg), intent(in) :: op
    type(jk_vector), intent(in) :: out
    integer, intent(out), optional :: stat
    call check(c_jk_inclusive_scan_by_key(keys, in, equal, op, out), stat)
  end subroutine

  subroutine jk_exclusive_scan_by_key(keys, in, equal, op, initial, out, stat)
    type(jk_vector), intent(in) :: keys
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: equal
    type(jk_arg), intent(in) :: op
    type(jk_arg), intent(in) :: initial
    type(jk_vector), intent(in) :: out
    integer, intent(out), optional :: stat
    call check(c_jk_exclusive_scan_by_key(keys, in, equal, op, initial, out), stat)
  end subroutine

  subroutine jk_select(in, test, out, stencil, count, stat)
    type(jk_vector), intent(in) :: in
    type(jk_vector), intent(in), optional :: stencil
    type(jk_arg), intent(in) :: test
    type(jk_vector), intent(in) :: out
    integer(c_size_t), intent(out), optional :: count
    integer, intent(out), optional :: stat
    type(jk_vector) :: stencil_c
    if (present(stencil)) stencil_c = stencil
    call check(c_jk_select(in, stencil_c, test, out, count), stat)
  end subroutine

  subroutine jk_partition(in, test, out, stencil, count, stat)
    type(jk_vector), intent(in) :: in
    type(jk_vector), intent(in), optional :: stencil
    type(jk_arg), intent(in) :: test
    type(jk_vector), intent(in) :: out
    integer(c_size_t), intent(out), optional :: count
    integer, intent(out), optional :: stat
    type(jk_vector) :: stencil_c
    if (present(stencil)) stencil_c = stencil
    call check(c_jk_partition(in, stencil_c, test, out, count), stat)
  end subroutine

  subroutine jk_unique(in, equal, out, keys, count, stat)
    type(jk_vector), intent(in) :: in
    type(jk_vector), intent(in), optional :: keys
    type(jk_arg), intent(in) :: equal
    type(jk_vector), intent(in) :: out
    integer(c_size_t), intent(out), optional :: count
    integer, intent(out), optional :: stat
    type(jk_vector) :: keys_c
    if (present(keys)) keys_c = keys
    call check(c_jk_unique(in, keys_c, equal, out, count), stat)
  end subroutine

  subroutine jk_find(in, test, index, stat)
    type(jk_vector), intent(in) :: in
    type(jk_arg), intent(in) :: test
    integer(c_size_t), intent(out) :: index
    integer, intent(out), optional :: stat
    call check(c_jk_find(in, test, index), stat)
  end subroutine

  subroutine jk_lower_bound(sorted, value, less, index, stat)
    type(jk_vector), intent(in) :: sorted
    type(jk_arg), intent(in) :: value
    type(jk_arg), intent(in) :: less
    integer(c_size_t), intent(out) :: index
    integer, intent(out), optional :: stat
    call check(c_jk_lower_bound(sorted, value, less, index), stat)
  end subroutine

  subroutine jk_upper_bound(sorted, value, less, index, stat)
    type(jk_vector), intent(in) :: sorted
    type(jk_arg), intent(in) :: value
    type(jk_arg), intent(in) :: less
    integer(c_size_t), intent(out) :: index
    integer, intent(out), optional :: stat
    call check(c_jk_upper_bound(sorted, value, less, index), stat)
  end subroutine

  subroutine jk_lower_bounds(sorted, values, less, indices, stat)
    type(jk_vector), intent(in) :: sorted
    type(jk_vector), intent(in) :: values
    type(jk_arg), intent(in) :: less
    type(jk_vector), intent(in) :: indices
    integer, intent(out), optional :: stat
    call check(c_jk_lower_bounds(sorted, values, less, indices), stat)
  end subroutine

  subroutine jk_upper_bounds(sorted, values, less, indices, stat)
    type(jk_vector), intent(in) :: sorted
    type(jk_vector), intent(in) :: values
    type(jk_arg), intent(in) :: less
    type(jk_vector), intent(in) :: indices
    integer, intent(out), optional :: stat
    call check(c_jk_upper_bounds(sorted, values, less, indices), stat)
  end subroutine

  subroutine jk_merge(left, right, less, out, stat)
    type(jk_vector), intent(in) :: left
    type(jk_vector), intent(in) :: right
    type(jk_arg), intent(in) :: less
    type(jk_vector), intent(in) :: out
    integer, intent(out), optional :: stat
    call check(c_jk_merge(left, right, less, out), stat)
  end subroutine

  subroutine jk_merge_by_key(left_keys, left_values, right_keys, right_values, less, out_keys, &
        out_values, stat)
    type(jk_vector), intent(in) :: left_keys
    type(jk_vector), intent(in) :: left_values
    type(jk_vector), intent(in) :: right_keys
    type(jk_vector), intent(in) :: right_values
    type(jk_arg), intent(in) :: less
    type(jk_vector), intent(in) :: out_keys
    type(jk_vector), intent(in) :: out_values
    integer, intent(out), optional :: stat
    call check(c_jk_merge_by_key(left_keys, left_values, right_keys, right_values, less, out_keys, &
            out_values), stat)
  end subroutine

  subroutine jk_sort(keys, less, stat)
    type(jk_vector), intent(in) :: keys
    type(jk_arg), intent(in) :: less
    integer, intent(out), optional :: stat
    call check(c_jk_sort(keys, less), stat)
  end subroutine

  subroutine jk_sort_by_key(keys, values, less, stat)
    type(jk_vector), intent(in) :: keys
    type(jk_vector), intent(in) :: values
    type(jk_arg), intent(in) :: less
    integer, intent(out), optional :: stat
    call check(c_jk_sort_by_key(keys, values, less), stat)
  end subroutine

  subroutine jk_argsort(keys, less, indices, stat)
    type(jk_vector), intent(in) :: keys
    type(jk_arg), intent(in) :: less
    type(jk_vector), intent(in) :: indices
    integer, intent(out), optional :: stat
    call check(c_jk_argsort(keys, less, indices), stat)
  end subroutine
end module
