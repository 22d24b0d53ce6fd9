! Runs the examples of docs/fortran.md.
program examples
    include 'fortran.1.fortran'
    block
        integer, parameter :: n = 3
        real :: a(3, 2), b(2, 3)
        a = 1
        b = 10
        block
            include 'fortran.2.fortran'
        end block
        if (any(b(1, :) /= 12) .or. any(b(2, :) /= 10)) error stop 'the one-call form is wrong'
    end block
end program
