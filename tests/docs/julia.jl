# Runs the examples of docs/julia.md. The second only installs the package.
example(number) = include(joinpath(abspath(ARGS[1]), "julia.$number.julia"))

@assert example(1) == [2, 4, 6]
@assert example(3) == 0
@assert example(4) == [4, 8, 12]
