module launcher
  use jitkiln
  implicit none
contains
  subroutine launch(count, loop, x, y) bind(C, name='')
    integer(c_int), value :: count
    type(jk_for), value :: loop
    type(jk_vector), value :: x, y
    integer :: i
    do i = 1, count
      call jk_for_launch_n(loop, 1, [jk_arg(2.0), jk_arg(x), jk_arg(y)])
    end do
  end subroutine
end module

program bench
  use launcher
  implicit none
  interface
    subroutine measure(language, launch, context, loop, x, y) bind(C)
      import
      character(kind=c_char), intent(in) :: language(*)
      type(c_funptr), value :: launch
      type(jk_context), value :: context
      type(jk_for), value :: loop
      type(jk_vector), value :: x, y
    end subroutine
  end interface
  type(jk_context) :: context
  type(jk_for) :: saxpy
  type(jk_vector) :: x, y

  call jk_context_create(context)
  call jk_for_create(context, 'a, x, y', 'i', 'y[i] = a * x[i] + y[i];', saxpy)
  call jk_vector_from(context, [1.0], x)
  call jk_vector_from(context, [0.0], y)
  call measure('fortran'//c_null_char, c_funloc(launch), context, saxpy, x, y)
end program
