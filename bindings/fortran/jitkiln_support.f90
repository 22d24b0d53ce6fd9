! What the procedures of the binding are made of: conversions, and the handling of failures.
module jitkiln_support
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: error_unit
  implicit none
  private
  public :: check, settled, jk_last_error, lengths_differ, length_of, bytes_of, to_int64
  public :: c_string, fortran_string, jk_text, kept, kept_string, kept_strings

  interface
    integer(c_int) function settled(status) bind(C, name='jkf_settle')
      import
      integer(c_int), value :: status
    end function
    type(c_ptr) function jkf_last_error() bind(C)
      import
    end function
    integer(c_int) function jkf_refuse_lengths(what, left, right) bind(C)
      import
      character(kind=c_char), intent(in) :: what(*)
      integer(c_size_t), value :: left, right
    end function
    type(c_ptr) function jkf_keep(data, bytes) bind(C)
      import
      type(c_ptr), value :: data
      integer(c_size_t), value :: bytes
    end function
    integer(c_size_t) function bytes_of(array) bind(C, name='jkf_bytes')
      import
      type(*), intent(in) :: array(..)
    end function
    integer(c_size_t) function strlen(string) bind(C)
      import
      type(c_ptr), value :: string
    end function
  end interface

contains

  ! As with Fortran's own statements, a failure ends the program unless `stat` is there to take it.
  subroutine check(status, stat)
    integer(c_int), value :: status
    integer, intent(out), optional :: stat
    if (status /= 0) status = settled(status)
    if (present(stat)) then
      stat = status
    else if (status /= 0) then
      write (error_unit, '(a)') jk_last_error()
      error stop 1
    end if
  end subroutine

  function jk_last_error() result(message)
    character(:), allocatable :: message
    message = fortran_string(jkf_last_error())
  end function

  ! ---- Numbers and arrays ------------------------------------------------------------------------

  integer(c_int64_t) function to_int64(number)
    class(*), intent(in) :: number
    select type (number)
    type is (integer(c_int32_t))
      to_int64 = number
    type is (integer(c_int64_t))
      to_int64 = number
    type is (integer(c_int16_t))
      to_int64 = number
    type is (integer(c_int8_t))
      to_int64 = number
    class default
      error stop 'jitkiln: a count or an index is not an integer'
    end select
  end function

  integer(c_size_t) function length_of(array)
    type(*), intent(in), optional :: array(:)
    length_of = 0
    if (present(array)) length_of = size(array, kind=c_size_t)
  end function

  ! If so, the call has failed. An array that is absent differs from none.
  logical function lengths_differ(what, left, right, stat)
    character(*), intent(in) :: what
    type(*), intent(in), optional :: left(:), right(:)
    integer, intent(out), optional :: stat
    lengths_differ = present(left) .and. length_of(left) /= length_of(right)
    if (lengths_differ) &
      call check(jkf_refuse_lengths(what//c_null_char, length_of(left), length_of(right)), stat)
  end function

  ! ---- Strings -----------------------------------------------------------------------------------

  ! A string for C, without its trailing blanks, which lives in `storage`. NULL if it is absent.
  type(c_ptr) function c_string(storage, string)
    character(:, c_char), allocatable, target, intent(out) :: storage
    character(*), intent(in), optional :: string
    c_string = c_null_ptr
    if (.not. present(string)) return
    storage = trim(string)//c_null_char
    c_string = c_loc(storage)
  end function

  ! '' for NULL.
  function fortran_string(address) result(string)
    type(c_ptr), intent(in) :: address
    character(:), allocatable :: string
    character(kind=c_char), pointer :: characters(:)
    string = ''
    if (.not. c_associated(address)) return
    call c_f_pointer(address, characters, [strlen(address)])
    string = jk_text(characters)
  end function

  ! The text in an array of characters, such as a device's name.
  function jk_text(characters) result(string)
    character(kind=c_char), intent(in) :: characters(:)
    character(:), allocatable :: string
    integer :: length
    do length = 0, size(characters) - 1
      if (characters(length + 1) == c_null_char) exit
    end do
    allocate (character(length) :: string)
    string = transfer(characters(:length), string)
  end function

  ! ---- Copies that last as long as the program, for a struct or an argument to point to ----------

  type(c_ptr) function kept_bytes(address, bytes)
    type(c_ptr), intent(in) :: address
    integer(c_size_t), intent(in) :: bytes
    kept_bytes = jkf_keep(address, bytes)
    if (.not. c_associated(kept_bytes)) error stop 'jitkiln: out of host memory'
  end function

  type(c_ptr) function kept(array)
    type(*), contiguous, target, intent(in) :: array(:)
    kept = kept_bytes(c_loc(array), bytes_of(array))
  end function

  type(c_ptr) function kept_string(string)
    character(*), target, intent(in) :: string
    kept_string = kept_bytes(c_loc(string), len_trim(string, c_size_t))
  end function

  type(c_ptr) function kept_strings(strings)
    character(*), intent(in) :: strings(:)
    type(c_ptr) :: addresses(size(strings))
    integer :: i
    do i = 1, size(strings)
      addresses(i) = kept_string(strings(i))
    end do
    kept_strings = kept(addresses)
  end function
end module
