#pragma once

// How many parts of `each` hold `count`, in their own type. Unlike howmany, it cannot overflow.
#define divide_up(count, each) ((count) ? ((count) - 1) / (each) + 1 : 0)
