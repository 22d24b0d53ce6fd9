// Complex numbers, laid out as in C. <cuda/std/complex> takes many times longer to compile than a
// whole loop.
#pragma once

#include <jitkiln/scalar.h>

namespace jk
{

// The functions are friends, found only through their arguments, so that names such as `real` and
// `arg` stay free for the user.
template <class Real>
struct alignas(2 * sizeof(Real)) complex {
    using value_type = Real;

    Real jk_real, jk_imag;

    complex() = default;

    template <class First, class Second = Real, class = mix_of<First, Second>>
    __device__ constexpr complex(First real, Second imag = 0)
        : jk_real(promoted_t<First>(real)), jk_imag(promoted_t<Second>(imag))
    {
    }

    template <class Other>
    __device__ constexpr complex(complex<Other> other)
        : jk_real(other.jk_real), jk_imag(other.jk_imag)
    {
    }

    __device__ constexpr Real real() const { return jk_real; }
    __device__ constexpr Real imag() const { return jk_imag; }
    __device__ void real(Real value) { jk_real = value; }
    __device__ void imag(Real value) { jk_imag = value; }

    __device__ complex operator+() const { return *this; }
    __device__ complex operator-() const { return {-jk_real, -jk_imag}; }

    friend __device__ Real real(complex value) { return value.jk_real; }
    friend __device__ Real imag(complex value) { return value.jk_imag; }
    friend __device__ complex conj(complex value) { return {value.jk_real, -value.jk_imag}; }
    friend __device__ Real abs(complex value) { return ::hypot(value.jk_real, value.jk_imag); }
    friend __device__ Real arg(complex value) { return ::atan2(value.jk_imag, value.jk_real); }
    friend __device__ complex log(complex value) { return {::log(abs(value)), arg(value)}; }

    friend __device__ Real norm(complex value)
    {
        return value.jk_real * value.jk_real + value.jk_imag * value.jk_imag;
    }

    friend __device__ complex exp(complex value)
    {
        Real scale = ::exp(value.jk_real), angle = value.jk_imag;
        // An infinite scale times sin(0) would be NaN.
        return {scale * ::cos(angle), angle == 0 ? angle : scale * ::sin(angle)};
    }

    friend __device__ complex sin(complex value)
    {
        return {::sin(value.jk_real) * ::cosh(value.jk_imag),
                ::cos(value.jk_real) * ::sinh(value.jk_imag)};
    }

    friend __device__ complex cos(complex value)
    {
        return {::cos(value.jk_real) * ::cosh(value.jk_imag),
                -::sin(value.jk_real) * ::sinh(value.jk_imag)};
    }

    // The larger part comes from a sum and the smaller from a quotient, so nothing cancels.
    friend __device__ complex sqrt(complex value)
    {
        Real larger = ::sqrt(::fabs(value.jk_real) / 2 + abs(value) / 2);
        Real smaller = larger == 0 ? larger : ::fabs(value.jk_imag) / (2 * larger);
        if (value.jk_real < 0)
            return {smaller, ::copysign(larger, value.jk_imag)};
        return {larger, ::copysign(smaller, value.jk_imag)};
    }
};

template <class Left, class Right, class Real = typename mix_of<Left, Right>::floating>
__device__ complex<Real> polar(Left radius, Right angle)
{
    return {Real(radius) * ::cos(Real(angle)), Real(radius) * ::sin(Real(angle))};
}

// The complex type in which two operands combine, if either is complex and both are numbers.
template <class Left, class Right>
__device__ complex<typename mix_of<Left, Right>::floating> combined(complex<Left>, complex<Right>);
template <class Left, class Right>
__device__ complex<typename mix_of<Left, Right>::floating> combined(complex<Left>, Right);
template <class Left, class Right>
__device__ complex<typename mix_of<Left, Right>::floating> combined(Left, complex<Right>);

template <class Left, class Right>
using combined_t = decltype(jk::combined(*(Left *)0, *(Right *)0));

// A real operand stays real in a product or as a divisor: its zero imaginary part would cost
// arithmetic, and would turn an infinity into NaN.
template <class Real>
__device__ complex<Real> product(complex<Real> left, complex<Real> right)
{
    return {left.jk_real * right.jk_real - left.jk_imag * right.jk_imag,
            left.jk_real * right.jk_imag + left.jk_imag * right.jk_real};
}

template <class Real>
__device__ complex<Real> product(complex<Real> left, Real right)
{
    return {left.jk_real * right, left.jk_imag * right};
}

template <class Real>
__device__ complex<Real> product(Real left, complex<Real> right)
{
    return jk::product(right, left);
}

template <class Real>
__device__ complex<Real> quotient(complex<Real> top, Real bottom)
{
    return {top.jk_real / bottom, top.jk_imag / bottom};
}

// Smith's method: it never squares the divisor, which could overflow or vanish.
template <class Real>
__device__ complex<Real> quotient(complex<Real> top, complex<Real> bottom)
{
    if (::fabs(bottom.jk_real) < ::fabs(bottom.jk_imag)) {
        top = {top.jk_imag, -top.jk_real};
        bottom = {bottom.jk_imag, -bottom.jk_real};
    }
    if (bottom.jk_imag == 0)
        return jk::quotient(top, bottom.jk_real);
    Real ratio = bottom.jk_imag / bottom.jk_real;
    return jk::quotient(jk::product(top, complex<Real>(1, -ratio)),
                        bottom.jk_real + bottom.jk_imag * ratio);
}

// An operand in the precision of Result, still real if it was.
template <class Result, class Other>
__device__ Result operand(complex<Other> value)
{
    return value;
}

template <class Result, class Number>
__device__ typename Result::value_type operand(Number value)
{
    return Result(value).jk_real;
}

template <class Left, class Right, class Result = combined_t<Left, Right>>
__device__ Result operator+(Left left, Right right)
{
    return {real(Result(left)) + real(Result(right)), imag(Result(left)) + imag(Result(right))};
}

template <class Left, class Right, class Result = combined_t<Left, Right>>
__device__ Result operator-(Left left, Right right)
{
    return {real(Result(left)) - real(Result(right)), imag(Result(left)) - imag(Result(right))};
}

template <class Left, class Right, class Result = combined_t<Left, Right>>
__device__ Result operator*(Left left, Right right)
{
    return jk::product(jk::operand<Result>(left), jk::operand<Result>(right));
}

template <class Left, class Right, class Result = combined_t<Left, Right>>
__device__ Result operator/(Left left, Right right)
{
    return jk::quotient(Result(left), jk::operand<Result>(right));
}

template <class Left, class Right, class Result = combined_t<Left, Right>>
__device__ bool operator==(Left left, Right right)
{
    return real(Result(left)) == real(Result(right)) && imag(Result(left)) == imag(Result(right));
}

template <class Left, class Right, class = combined_t<Left, Right>>
__device__ bool operator!=(Left left, Right right)
{
    return !(left == right);
}

// clang-format off
#define JK_ASSIGNMENT(symbol)                                                                      \
    template <class Real, class Right, class = combined_t<complex<Real>, Right>>                   \
    __device__ complex<Real> &operator symbol##=(complex<Real> &left, Right right)                 \
    {                                                                                              \
        return left = left symbol right;                                                           \
    }
// clang-format on
JK_ASSIGNMENT(+)
JK_ASSIGNMENT(-)
JK_ASSIGNMENT(*)
JK_ASSIGNMENT(/)
#undef JK_ASSIGNMENT

// What goes into the global namespace. A using-directive lets a user declare the same names.
namespace complex_names
{

using jk::complex;
using jk::polar;

template <class Left, class Right, class Result = combined_t<Left, Right>>
__device__ Result pow(Left base, Right exponent)
{
    if (Result(base) == 0)
        return Result(exponent) == 0 ? 1 : 0;
    return exp(log(Result(base)) * exponent);
}

} // namespace complex_names

} // namespace jk

using namespace jk::complex_names;
