// Integer types and scalar functions that every body can use.
#pragma once

typedef long long int64_t;
typedef unsigned long long uint64_t;
