program tests
  use jitkiln
  implicit none
  type(jk_context) :: context
  type(jk_for) :: saxpy
  integer :: passed = 0, failed = 0

  call jk_context_create(context)
  call jk_for_create(context, 'a, x, y', 'i', 'y[i] = a * x[i] + y[i];', saxpy)
  if (command_argument_count() > 0) then ! The Makefile checks that this stops, with the message.
    call jk_for_launch_n(saxpy, 1, [jk_arg(1)])
    stop
  end if

  include 'sizes.inc'
  call test_kinds
  call test_sections
  call test_strings_and_options
  call test_structs
  call test_handles
  call test_errors
  call test_run
  call test_run_errors
  call test_kernels
  call test_modules
  call test_views_and_algorithms
  call test_graphs_and_streams
  print '(i0, a, i0, a)', passed, ' passed, ', failed, ' failed'
  if (failed > 0) error stop 1

contains

  subroutine expect(holds, promise)
    logical, intent(in) :: holds
    character(*), intent(in) :: promise
    if (holds) passed = passed + 1
    if (.not. holds) failed = failed + 1
    if (.not. holds) print '(2a)', 'FAILED: ', promise
  end subroutine

  subroutine expect_refusal(stat, message, promise)
    integer, intent(in) :: stat
    character(*), intent(in) :: message, promise
    logical :: is_named
    is_named = index(jk_last_error(), message) > 0
    call expect(stat == JK_ERROR_ARGUMENT .and. is_named, promise)
  end subroutine

  type(jk_vector) function on_device(host)
    integer, intent(in) :: host(:)
    call jk_vector_from(context, host, on_device)
  end function

  logical function holds(vector, expected)
    type(jk_vector), intent(in) :: vector
    integer, intent(in) :: expected(:)
    integer :: actual(size(expected))
    call jk_vector_read(vector, actual)
    holds = all(actual == expected)
  end function

  subroutine test_kinds
    type(jk_buffers) :: buffers
    integer(c_int8_t) :: i8(2) = 1_c_int8_t
    integer(c_int16_t) :: i16(2) = 100_c_int16_t
    integer(c_int64_t) :: i64(2) = 2_c_int64_t**40
    real(c_double) :: r64(2) = 1 + epsilon(1.0_c_double)
    complex(c_float) :: c32(2) = (1, 2)
    complex(c_double) :: c64(2) = (1, 2)
    logical(c_bool) :: flags(2) = .false.
    call jk_buffers_create(context, buffers)
    call jk_run(buffers, saxpy, 2_c_int8_t, [jk_arg(-3_c_int8_t), JK_IN, JK_INOUT], (i8), i8)
    call jk_run(buffers, saxpy, 2_c_int16_t, [jk_arg(3_c_int16_t), JK_IN, JK_INOUT], (i16), i16)
    call jk_run(buffers, saxpy, 2_c_int64_t, [jk_arg(3_c_int64_t), JK_IN, JK_INOUT], (i64), i64)
    call jk_run(buffers, saxpy, 2, [jk_arg(1.0_c_double), JK_IN, JK_INOUT], (r64), r64)
    call jk_run(buffers, saxpy, 2, [jk_arg((0.0, 1.0)), JK_IN, JK_INOUT], (c32), c32)
    call jk_run(buffers, saxpy, 2, [jk_arg((0.0_c_double, 1)), JK_IN, JK_INOUT], (c64), c64)
    call jk_run(buffers, saxpy, 1, [jk_arg(.true.), JK_IN, JK_INOUT], .not. flags, flags)
    call expect(all(i8 == -2) .and. all(i16 == 400) .and. all(i64 == 2_c_int64_t**42), 'integers')
    call expect(all(r64 > 2 .and. r64 < 2.0001), 'doubles keep their last bit')
    call expect(all(abs(c32 - (-1, 3)) < 1e-6) .and. all(abs(c64 - (-1, 3)) < 1e-6), 'complexes')
    call expect(logical(flags(1) .and. .not. flags(2)), 'logicals')
    call jk_destroy(buffers)
  end subroutine

  subroutine test_sections
    integer :: cube(2, 3, 4), copy(2, 3, 4), i
    type(jk_vector) :: vector
    cube = reshape([(i, i=1, 24)], shape(cube))
    call jk_vector_from(context, cube(2, 3:1:-1, ::3), vector)
    call expect(holds(vector, [6, 4, 2, 24, 22, 20]), 'a section goes in array element order')
    copy = 0
    call jk_vector_read(vector, copy(1, 2, 2:4), first=3)
    call expect(all(copy(1, 2, :) == [0, 24, 22, 20]) .and. count(copy /= 0) == 3, &
                'reading into a section leaves the rest alone')
    call jk_vector_write(vector, cube(1, :2, 1), first=1)
    call expect(holds(vector, [6, 1, 3, 24, 22, 20]), 'a section is written from `first` on')
    call jk_vector_from(context, cube(:, :, 2:1), vector)
    call expect(jk_vector_count(vector) == 0, 'an empty section makes an empty vector')
  end subroutine

  subroutine test_strings_and_options
    character(40) :: params = 'out', type = 'int', options(2) = ['-DFIRST=40', '-DOTHER=2 ']
    character(:), allocatable :: source
    type(jk_context) :: other
    type(jk_device_info) :: info
    type(jk_for) :: loop
    type(jk_vector) :: out
    call jk_context_create(other, jk_options(device='cpu   ', compiler_options=options))
    call jk_context_device(other, info)
    call expect(jk_text(info%architecture) == 'cpu', 'options take blank-padded strings')
    call jk_for_create(other, params, 'i   ', 'out[i] = FIRST + OTHER;', loop)
    call jk_vector_create(other, type, 1, out)
    call jk_for_launch_n(loop, 1, [jk_arg(out)])
    call expect(holds(out, [42]), 'options take arrays of strings')
    call jk_for_source(loop, 1, [jk_arg_vector_type(type)], source)
    call expect(index(source, 'FIRST + OTHER') > 0, 'text comes back as a string')
    call expect(len(jk_vector_type(out)) == 3, 'a string comes back with no padding')
  end subroutine

  subroutine test_structs
    type, bind(C) :: line
      integer(c_int) :: slope, offset, unused(6)
    end type
    type(line), target :: lines(2), scale
    type(jk_vector) :: vector
    type(jk_for) :: loop
    call jk_add_code(context, 'struct line { int slope, offset, unused[6]; };')
    call jk_for_create(context, 'lines, scale', 'i', 'lines[i].offset += scale.slope;', loop)
    lines = [line(1, 2, 0), line(3, 4, 0)]
    scale = line(10, 0, 0)
    call jk_vector_from(context, lines, vector, 'line')
    call jk_for_launch_n(loop, 2, [jk_arg(vector), jk_arg_value('line', scale)])
    call jk_vector_read(vector, lines)
    call expect(all(lines%offset == [12, 14]), 'derived types are elements and values')
  end subroutine

  subroutine test_handles
    interface
      integer(c_long) function allocation_count() bind(C)
        import
      end function
    end interface
    type(jk_vector) :: x
    integer(c_int64_t) :: saved
    integer(c_long) :: before
    integer :: round
    x = on_device([1, 2])
    saved = x%id
    do round = 1, 2
      before = allocation_count()
      call jk_for_launch_n(saxpy, 1, [jk_arg(2), jk_arg(x), jk_arg(jk_vector(saved))])
    end do
    call expect(allocation_count() == before, 'a launch allocates nothing')
    call expect(holds(x, [9, 2]), 'a handle survives as an integer')
    call jk_destroy(x)
    call expect(x%id == 0, 'destroying clears the handle')
    call jk_destroy(x)
  end subroutine

  subroutine test_errors
    type(jk_for) :: loop
    type(jk_vector) :: x, refused
    real(c_double) :: doubles(2) = 0
    integer :: stat, long(3)
    x = on_device([1, 2])
    call jk_for_create(context, '', 'i', 'undeclared = 1;', loop, stat)
    call expect(stat == JK_OK, 'success sets stat to 0')
    call jk_for_launch_n(loop, 1, [jk_arg ::], stat)
    call expect(stat == JK_ERROR_COMPILE, 'a compile error sets stat')
    call expect(index(jk_last_error(), 'undeclared') > 0, 'and leaves the diagnostics')
    call jk_vector_read(x, doubles, stat=stat)
    call expect_refusal(stat, 'holds int, but the array holds double', 'a wrong type is refused')
    call jk_vector_from(context, doubles, refused, 'int32_t', stat)
    call expect_refusal(stat, 'holds int, but the array holds double', 'under any of its names')
    call expect(refused%id == 0, 'and leaves no vector')
    call jk_vector_read(x, long, stat=stat)
    call expect_refusal(stat, 'out of range', 'the library''s message replaces the binding''s')
    call jk_vector_read_async(x, long(::2), stat=stat)
    call expect_refusal(stat, 'not contiguous', 'a queued copy refuses a section with gaps')
    call jk_for_launch_nd(loop, shape(long, c_int64_t), [jk_arg ::], &
                          begin=[0_c_int64_t, 0_c_int64_t], stat=stat)
    call expect_refusal(stat, 'differ in length', 'bounds of two ranks are refused')
    call expect(jk_device_probe('nonsense') == JK_ERROR_ARGUMENT, 'a query returns its status')
  end subroutine

  subroutine test_run
    type(jk_buffers) :: buffers
    type(jk_for) :: turn, where
    type(jk_stats) :: before, after
    integer :: matrix(3, 4), turned(4, 3), i
    integer(c_int64_t) :: addresses(2)
    call jk_buffers_create(context, buffers)
    matrix = reshape([(i, i=1, 12)], shape(matrix))
    call jk_run(buffers, saxpy, 4, [jk_arg(10), JK_IN, JK_INOUT], matrix(1, :) + 1, matrix(3, :))
    call expect(all(matrix(3, :) == [23, 56, 89, 122]) .and. all(matrix(2, :) == [2, 5, 8, 11]), &
                'jk_run takes an expression and a section')
    call jk_for_create(context, 'from, to', 'j, i', 'to(j, i) = from(i, j);', turn)
    call jk_run(buffers, turn, [4, 3], [JK_IN, JK_OUT], matrix, turned)
    call expect(all(turned == transpose(matrix)), 'jk_run keeps the shapes')

    call jk_for_create(context, 'out', 'i', 'out[i] = (int64_t)out.data();', where)
    call jk_run(buffers, where, 1, [JK_OUT], addresses(1:1))
    call jk_run(buffers, where, 1, [JK_OUT], addresses(2:2))
    call expect(addresses(1) == addresses(2), 'jk_run reuses its buffers')
    call jk_context_stats(context, before)
    call jk_destroy(buffers)
    call jk_context_stats(context, after)
    call expect(before%vector_bytes - after%vector_bytes == 8 + 48, 'and keeps them till the end')
  end subroutine

  subroutine test_run_errors
    type(jk_buffers) :: buffers
    integer :: x(2), y(2), stat
    x = 1
    y = 5
    call jk_run(buffers, saxpy, 2, [jk_arg(1), JK_IN, JK_INOUT], x, y, stat=stat)
    call expect_refusal(stat, 'jk_buffers_create', 'jk_run needs its buffers')
    call jk_buffers_create(context, buffers)
    call jk_run(buffers, saxpy, 2, [jk_arg(1), JK_IN, JK_INOUT], x, stat=stat)
    call expect_refusal(stat, 'marks', 'each mark needs an array')
    call jk_run(buffers, saxpy, 2, [jk_arg(1), JK_IN, JK_INOUT], ['ab', 'cd'], y, stat=stat)
    call expect_refusal(stat, 'type', 'an array of strings is refused')
    call jk_run(buffers, saxpy, 2, [jk_arg(1), JK_IN, JK_IN], x, y, stat=stat)
    call expect(stat == JK_ERROR_COMPILE .and. all(y == 5), 'an array marked in cannot be written')
    call jk_destroy(buffers)
  end subroutine

  subroutine test_kernels
    type(jk_buffers) :: buffers
    type(jk_kernel) :: kernel, tuned
    type(jk_choice) :: choice
    type(jk_vector) :: out
    integer :: sizes(2), statuses(2), stat
    call jk_buffers_create(context, buffers)
    call jk_kernel_create(context, 'out', 'out[blockIdx.x] = blockDim.x * blockDim.y;', kernel)
    call jk_run(buffers, kernel, jk_launch(grid=jk_dim3(2), block=jk_dim3(4, 8)), [JK_OUT], sizes)
    call expect(all(sizes == 32), 'a kernel gets its grid and block')

    out = on_device([0])
    call jk_prepare(context, [jk_example(kernel=kernel, args=[jk_arg(out)]), &
                              jk_example(kernel=kernel, args=[jk_arg(1)])], statuses, stat)
    call expect(all(statuses == [JK_OK, JK_ERROR_COMPILE]), 'examples are prepared together')

    call jk_kernel_create(context, 'out', 'out[0] = WIDTH;', kernel)
    call jk_kernel_tune(kernel, jk_tuning(jk_launch(grid=jk_dim3(1)), tunables=[ &
                        jk_tunable('WIDTH', [32_c_int64_t, 64_c_int64_t], JK_TUNE_BLOCK_X)]), &
                        [jk_arg(out)], choice, tuned)
    call expect(holds(out, [int(choice%launch%block%x)]), 'tuning launches its choice')
    call jk_destroy(buffers)
  end subroutine

  subroutine test_modules
    type(jk_module) :: module
    type(jk_kernel) :: scale
    type(jk_vector) :: x
    integer :: gains(2), stat
    call jk_module_create(context, '__device__ int gains[2];' // &
                          '__global__ void start() { gains[1] = 7; }' // &
                          '__global__ void scale(int *x) {' // &
                          '    x[threadIdx.x] *= gains[threadIdx.x]; }', &
                          module, jk_module_options(init='start'))
    call jk_module_read(module, 'gains', gains)
    call jk_module_write(module, 'gains', [3, gains(2)])
    call jk_module_read(module, 'gains', gains)
    call expect(all(gains == [3, 7]), 'variables are read and written')
    x = on_device([1, 2])
    call jk_module_kernel(module, 'scale', scale)
    call jk_kernel_launch(scale, jk_launch(jk_dim3(1), jk_dim3(2)), [jk_arg(x)])
    call expect(holds(x, [3, 14]), 'a module''s kernel runs')
    call jk_module_read(module, 'gains', gains(1), stat)
    call expect_refusal(stat, 'gains', 'a variable of another size is refused')
  end subroutine

  subroutine test_views_and_algorithms
    type(jk_vector) :: keys, reversed, out
    type(jk_object) :: is_odd
    integer(c_size_t) :: count
    integer :: total
    keys = on_device([3, 1, 4, 1, 5, 8])
    call jk_view_reverse(keys, reversed)
    call jk_sort(reversed, JK_LESS)
    call expect(holds(keys, [8, 5, 4, 3, 1, 1]), 'sorting a reversed view sorts downwards')
    call jk_reduce(keys, JK_PLUS, jk_arg(100), total)
    call expect(total == 122, 'a reduction returns its sum')
    call jk_functor_create(context, 'x', 'return x % 2 == 1;', is_odd)
    call jk_vector_create(context, 'int', 6, out)
    call jk_select(keys, jk_arg(is_odd), out, count=count)
    call expect(holds(out, [5, 3, 1, 1]), 'a functor selects')
    call expect(count == 4, 'and the count comes back')
  end subroutine

  subroutine test_graphs_and_streams
    type(jk_graph) :: graph
    type(jk_stream) :: stream
    type(jk_vector) :: x, y
    integer, asynchronous :: host(2)
    x = on_device([1, 2])
    y = on_device([0, 0])
    call jk_graph_begin(context, graph)
    call jk_for_launch(saxpy, 0, 2_c_int64_t, [jk_arg(1), jk_arg(x), jk_arg(y)])
    call jk_graph_end(graph)
    call jk_stream_create(context, stream)
    call jk_graph_launch(graph, stream)
    call jk_graph_set(graph, 'a', jk_arg(10))
    call jk_graph_launch(graph, stream)
    call jk_vector_read_async(y, host, stream=stream)
    call jk_stream_wait(stream)
    call expect(all(host == [11, 22]), 'a graph replays on a stream, with a new argument')
  end subroutine
end program
