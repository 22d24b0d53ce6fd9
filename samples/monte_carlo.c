// Prices a European call option by simulation, in one kernel that stores nothing, and checks the
// price against the Black-Scholes formula.
#include <math.h>

#include <jitkiln/algorithms.h>

#include "sample.h"

enum { PATHS = 1 << 22 };
static const double spot = 100, strike = 105, rate = 0.03, volatility = 0.2;

// Each path has a stream of its own, so the price does not depend on how they are dealt to threads.
static const char payoff_body[] =
    "jk::random stream(seed, path);\n"
    "return max(spot * exp(drift + volatility * stream.normal()) - strike, 0);";

static double normal_below(double x)
{
    return erfc(-x / sqrt(2)) / 2;
}

int main(void)
{
    jk_context *context = open_context();
    jk_for *payoff;
    double total, drift = rate - volatility * volatility / 2;
    check(jk_for_create(context, "seed, spot, strike, drift, volatility", "path", payoff_body,
                        &payoff));
    check(jk_for_reduce(payoff, 0, PATHS, JK_ARGS(2027, spot, strike, drift, volatility),
                        jk_arg_operator(JK_PLUS), JK_ARG(0.0), &total, sizeof total));

    double price = exp(-rate) * total / PATHS,
           moneyness = (log(spot / strike) + drift) / volatility;
    double exact =
        spot * normal_below(moneyness + volatility) - strike * exp(-rate) * normal_below(moneyness);
    printf("%d paths give %.4f, and the formula %.4f\n", PATHS, price, exact);

    jk_for_destroy(payoff);
    jk_context_destroy(context);
    return verdict(fabs(price - exact) < 0.03);
}
