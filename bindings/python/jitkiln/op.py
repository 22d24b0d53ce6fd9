"""The built-in functors."""

from . import _core
from ._arguments import Operator

# In the order of jk_operator.
(
    plus,
    minus,
    times,
    divide,
    modulo,
    minimum,
    maximum,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,
    logical_and,
    logical_or,
    bit_and,
    bit_or,
    bit_xor,
    identity,
    negate,
    logical_not,
    bit_not,
) = (_core.arg_operator(Operator, which) for which in range(22))
