! Heat spreads over a plate. One call a step takes the host's arrays to the device and back.
program heat
  use jitkiln
  implicit none
  integer, parameter :: nx = 200, ny = 100, steps = 50
  real(c_double), parameter :: rate = 0.2_c_double
  real(c_double), allocatable :: plate(:, :), expected(:, :)
  type(jk_context) :: context
  type(jk_device_info) :: device
  type(jk_for) :: diffuse
  type(jk_buffers) :: buffers
  integer :: step, length

  call get_environment_variable('JITKILN_DEVICE', length=length)
  if (length > 0) call jk_context_create(context)
  if (length == 0) call jk_context_create(context, jk_options(device='auto'))
  call jk_context_device(context, device)
  print '(2a)', 'Running on ', jk_text(device%name)

  ! Device code counts from 0. The last index runs fastest, so it is the array's first.
  call jk_for_create(context, 'rate, old, inner', 'j, i', &
                     'inner(i, j) = (1 - 4 * rate) * old(i + 1, j + 1) + rate * (' // &
                     'old(i, j + 1) + old(i + 2, j + 1) + old(i + 1, j) + old(i + 1, j + 2));', &
                     diffuse)
  call jk_buffers_create(context, buffers)

  allocate (plate(0:nx + 1, 0:ny + 1), source=0.0_c_double)
  plate(0, :) = 100
  expected = plate
  do step = 1, steps
    call jk_run(buffers, diffuse, [ny, nx], [jk_arg(rate), JK_IN, JK_OUT], &
                (plate), plate(1:nx, 1:ny))
    expected(1:nx, 1:ny) = (1 - 4 * rate) * expected(1:nx, 1:ny) + rate * ( &
                           expected(0:nx - 1, 1:ny) + expected(2:, 1:ny) + &
                           expected(1:nx, 0:ny - 1) + expected(1:nx, 2:))
  end do
  call jk_destroy(buffers)
  call jk_destroy(diffuse)
  call jk_destroy(context)

  print '(a, f0.3)', 'Three cells from the hot edge it is ', plate(3, ny / 2)
  if (.not. all(abs(plate - expected) < 1e-10_c_double)) error stop 'The results are WRONG.'
  print '(a)', 'The results are right.'
end program
