! The module that programs use: all of jitkiln_api, and the calls that take Fortran's own arrays.
module jitkiln
  use, intrinsic :: iso_c_binding
  use jitkiln_api
  use jitkiln_support
  implicit none
  private :: check, settled, lengths_differ, length_of, bytes_of, to_int64
  private :: c_string, fortran_string, kept, kept_string, kept_strings
  private :: arg_logical, arg_complex_float, arg_complex_double, copy
  private :: job, run_n, run_nd, run_kernel

  ! The device memory that jk_run keeps from one call to the next.
  type, bind(C) :: jk_buffers
    integer(c_intptr_t) :: id = 0
  end type

  ! Among the arguments of jk_run, each stands for the next of its host arrays.
  type(jk_arg), parameter :: JK_IN = jk_arg(flags=1), JK_OUT = jk_arg(flags=2), &
                             JK_INOUT = jk_arg(flags=3)

  type, bind(C) :: job
    type(jk_kernel) :: kernel = jk_kernel()
    type(jk_launch) :: launch = jk_launch()
    type(jk_for) :: loop = jk_for()
    integer(c_size_t) :: rank = 0
    integer(c_int64_t) :: extents(JK_MAX_RANK) = 0
  end type

  interface jk_arg
    procedure jk_arg_bool, jk_arg_int8, jk_arg_int16, jk_arg_int32, jk_arg_int64, jk_arg_float
    procedure jk_arg_double, jk_arg_vector, jk_arg_object
    procedure arg_logical, arg_complex_float, arg_complex_double
  end interface

  interface jk_destroy
    procedure jk_context_destroy, jk_stream_destroy, jk_event_destroy, jk_vector_destroy
    procedure jk_object_destroy, jk_for_destroy, jk_kernel_destroy, jk_module_destroy
    procedure jk_graph_destroy, jk_buffers_destroy
  end interface

  interface jk_run
    procedure run_n, run_nd, run_kernel
  end interface

  interface
    integer(c_int) function jkf_vector_from(context, type, host, vector) bind(C)
      import
      type(jk_context), value :: context
      type(c_ptr), value :: type
      type(*), intent(in) :: host(..)
      type(jk_vector), intent(inout) :: vector
    end function
    integer(c_int) function jkf_copy(vector, first, host, to_host, wait, stream) bind(C)
      import
      type(jk_vector), value :: vector
      integer(c_size_t), value :: first
      type(*) :: host(..)
      logical(c_bool), value :: to_host, wait
      type(jk_stream), value :: stream
    end function
    type(jk_buffers) function jkf_buffers_create(context) bind(C)
      import
      type(jk_context), value :: context
    end function
    subroutine jkf_buffers_destroy(buffers) bind(C)
      import
      type(jk_buffers), value :: buffers
    end subroutine
    integer(c_int) function jkf_run(buffers, what, args, count, &
                                    a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12) bind(C)
      import
      type(jk_buffers), value :: buffers
      type(job), intent(in) :: what
      type(jk_arg), intent(in) :: args(*)
      integer(c_size_t), value :: count
      type(*), dimension(..), optional :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12
    end function
  end interface

contains

  ! ---- Arguments ---------------------------------------------------------------------------------

  type(jk_arg) function arg_logical(value)
    logical, intent(in) :: value
    arg_logical = jk_arg_bool(logical(value, c_bool))
  end function

  type(jk_arg) function arg_complex_float(value)
    complex(c_float), intent(in) :: value
    arg_complex_float = jk_arg_complex_float(value%re, value%im)
  end function

  type(jk_arg) function arg_complex_double(value)
    complex(c_double), intent(in) :: value
    arg_complex_double = jk_arg_complex_double(value%re, value%im)
  end function

  ! ---- Vectors -----------------------------------------------------------------------------------

  ! `count` zeroes.
  subroutine jk_vector_create(context, type, count, vector, stat)
    type(jk_context), intent(in) :: context
    character(*), intent(in) :: type
    class(*), intent(in) :: count
    type(jk_vector), intent(out) :: vector
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    call check(c_jk_vector_create(context, c_string(type_c, type), to_int64(count), c_null_ptr, &
                                  vector), stat)
  end subroutine

  ! A copy of `host`. `type` is needed where the device has no type that matches the array's.
  subroutine jk_vector_from(context, host, vector, type, stat)
    type(jk_context), intent(in) :: context
    type(*), contiguous, intent(in) :: host(..)
    type(jk_vector), intent(out) :: vector
    character(*), intent(in), optional :: type
    integer, intent(out), optional :: stat
    character(:, c_char), allocatable, target :: type_c
    call check(jkf_vector_from(context, c_string(type_c, type), host, vector), stat)
  end subroutine

  ! These four copy the whole of `host`, from or to the elements from `first` on. The default is 0.
  subroutine jk_vector_read(vector, host, first, stat)
    type(jk_vector), intent(in) :: vector
    type(*), contiguous, intent(inout) :: host(..)
    class(*), intent(in), optional :: first
    integer, intent(out), optional :: stat
    call check(copy(vector, host, first, to_host=.true., wait=.true.), stat)
  end subroutine

  subroutine jk_vector_write(vector, host, first, stat)
    type(jk_vector), intent(in) :: vector
    type(*), contiguous, intent(in) :: host(..)
    class(*), intent(in), optional :: first
    integer, intent(out), optional :: stat
    call check(copy(vector, host, first, to_host=.false., wait=.true.), stat)
  end subroutine

  subroutine jk_vector_read_async(vector, host, first, stream, stat)
    type(jk_vector), intent(in) :: vector
    type(*), asynchronous, intent(inout) :: host(..)
    class(*), intent(in), optional :: first
    type(jk_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    call check(copy(vector, host, first, to_host=.true., wait=.false., stream=stream), stat)
  end subroutine

  subroutine jk_vector_write_async(vector, host, first, stream, stat)
    type(jk_vector), intent(in) :: vector
    type(*), asynchronous, intent(in) :: host(..)
    class(*), intent(in), optional :: first
    type(jk_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    call check(copy(vector, host, first, to_host=.false., wait=.false., stream=stream), stat)
  end subroutine

  integer(c_int) function copy(vector, host, first, to_host, wait, stream)
    type(jk_vector), intent(in) :: vector
    type(*) :: host(..)
    class(*), intent(in), optional :: first
    logical, intent(in) :: to_host, wait
    type(jk_stream), intent(in), optional :: stream
    integer(c_size_t) :: first_c
    type(jk_stream) :: stream_c
    first_c = 0
    if (present(first)) first_c = to_int64(first)
    if (present(stream)) stream_c = stream
    copy = jkf_copy(vector, first_c, host, logical(to_host, c_bool), logical(wait, c_bool), &
                    stream_c)
  end function

  ! ---- Upload, launch and download in one call ---------------------------------------------------
  !
  ! The arrays are arguments of the call itself, and not of their marks, because only then does the
  ! compiler keep its copy of a section or an expression alive, and expect the array to change.

  subroutine jk_buffers_create(context, buffers)
    type(jk_context), intent(in) :: context
    type(jk_buffers), intent(out) :: buffers
    buffers = jkf_buffers_create(context)
    if (buffers%id == 0) error stop 'jitkiln: out of host memory'
  end subroutine

  subroutine jk_buffers_destroy(buffers)
    type(jk_buffers), intent(inout) :: buffers
    call jkf_buffers_destroy(buffers)
    buffers%id = 0
  end subroutine

  subroutine run_n(buffers, loop, n, args, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, stat)
    type(jk_buffers), intent(in) :: buffers
    type(jk_for), intent(in) :: loop
    class(*), intent(in) :: n
    type(jk_arg), contiguous, intent(in) :: args(:)
    type(*), dimension(..), contiguous, optional :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
                                                    a12
    integer, intent(out), optional :: stat
    call check(jkf_run(buffers, job(loop=loop, rank=1, extents=to_int64(n)), args, &
                       length_of(args), a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12), stat)
  end subroutine

  subroutine run_nd(buffers, loop, n, args, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, stat)
    type(jk_buffers), intent(in) :: buffers
    type(jk_for), intent(in) :: loop
    integer, intent(in) :: n(:)
    type(jk_arg), contiguous, intent(in) :: args(:)
    type(*), dimension(..), contiguous, optional :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
                                                    a12
    integer, intent(out), optional :: stat
    type(job) :: what
    what = job(loop=loop, rank=size(n))
    if (size(n) <= JK_MAX_RANK) what%extents(:size(n)) = n ! The library refuses far fewer.
    call check(jkf_run(buffers, what, args, length_of(args), &
                       a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12), stat)
  end subroutine

  subroutine run_kernel(buffers, kernel, launch, args, &
                        a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, stat)
    type(jk_buffers), intent(in) :: buffers
    type(jk_kernel), intent(in) :: kernel
    type(jk_launch), intent(in) :: launch
    type(jk_arg), contiguous, intent(in) :: args(:)
    type(*), dimension(..), contiguous, optional :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
                                                    a12
    integer, intent(out), optional :: stat
    call check(jkf_run(buffers, job(kernel, launch), args, length_of(args), &
                       a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12), stat)
  end subroutine
end module
