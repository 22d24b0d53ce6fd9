// Integer types, constants and scalar functions that every body can use.
#pragma once

// As CCCL declares them.
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long long uint64_t;

// Each compiler takes only its own spelling as a constant.
#ifdef __CUDACC_RTC__
#define JK_INFINITY (1.0f / 0.0f)
#define JK_NAN (0.0f / 0.0f)
#else
#define JK_INFINITY __builtin_huge_valf()
#define JK_NAN __builtin_nanf("")
#endif

#ifndef INFINITY
#define INFINITY JK_INFINITY
#endif
#ifndef NAN
#define NAN JK_NAN
#endif
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif

#include <jitkiln/overloads.h>
