// Stands in for <stddef.h>.
#pragma once

typedef decltype(sizeof 0) size_t;
typedef decltype((char *)0 - (char *)0) ptrdiff_t;

#ifndef NULL
#define NULL 0
#endif
#ifndef offsetof
#define offsetof(Type, member) ((size_t)__INTADDR__(&((Type *)0)->member))
#endif
