// SELECT shop, SUM(cents) FROM sales WHERE cents >= 1000 GROUP BY shop
#include <jitkiln/algorithms.h>

#include "sample.h"

enum { ROWS = 3000000, SHOPS = 500, LEAST_CENTS = 1000 };

int main(void)
{
    uint16_t *host_shops = allocate(ROWS, sizeof *host_shops);
    int *host_cents = allocate(ROWS, sizeof *host_cents);
    int64_t expected[SHOPS] = {}, totals[SHOPS];
    for (int64_t row = 0; row < ROWS; row++) {
        host_shops[row] = (uint16_t)(row * row % 100003 % SHOPS);
        host_cents[row] = (int)(row * 7919 % 5000);
        expected[host_shops[row]] += host_cents[row] >= LEAST_CENTS ? host_cents[row] : 0;
    }

    jk_context *context = open_context();
    jk_vector *shops, *cents, *sales, *sums;
    jk_object *is_large;
    check(jk_vector_create(context, "uint16_t", ROWS, host_shops, &shops));
    check(jk_vector_create(context, "int", ROWS, host_cents, &cents));
    check(jk_vector_create(context, "int64_t", SHOPS, NULL, &sums));
    check(jk_view_zip(context, "shop, cents", JK_ARGS(shops, cents), &sales));
    check(jk_functor_create(context, NULL, "sale", "return sale.cents >= least;", "least",
                            JK_ARGS((int)LEAST_CENTS), &is_large));

    // The filter closes up both columns in place, and the rest works on what is left.
    size_t kept, groups;
    jk_vector *kept_shops, *kept_cents, *group_shops;
    check(jk_select(sales, NULL, JK_ARG(is_large), sales, &kept));
    check(jk_vector_slice(shops, 0, kept, &kept_shops));
    check(jk_vector_slice(cents, 0, kept, &kept_cents));
    check(jk_vector_create(context, "uint16_t", SHOPS, NULL, &group_shops));
    check(jk_sort_by_key(kept_shops, kept_cents, jk_arg_operator(JK_LESS)));
    check(jk_reduce_by_key(kept_shops, kept_cents, jk_arg_operator(JK_EQUAL),
                           jk_arg_operator(JK_PLUS), group_shops, sums, &groups));
    check(jk_vector_read(group_shops, 0, groups, host_shops));
    check(jk_vector_read(sums, 0, groups, totals));

    bool right = groups == SHOPS;
    for (size_t group = 0; group < groups; group++)
        right &= host_shops[group] == group && totals[group] == expected[group];
    printf("%zu of %d rows fall into %zu groups\n", kept, ROWS, groups);

    jk_vector *vectors[] = {shops, cents, sales, sums, kept_shops, kept_cents, group_shops};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        jk_vector_destroy(vectors[i]);
    jk_object_destroy(is_large);
    jk_context_destroy(context);
    free(host_shops);
    free(host_cents);
    return verdict(right);
}
