// A query engine that compiles each query into one pass over a table of sales.
//
//     query 'sum price * quantity where day > 90 by region' 'max balance'
//     query <queries.txt
//
// A query is `sum|min|max VALUE [where FILTER] [by KEY]`. Its parts are C++ expressions over the
// columns, and so are trusted as code. A key counts modulo 256. $WORKLOAD_SIZE is the number of
// rows. query_cupy.py is the same in CuPy.
#include "workload.h"

#include <math.h>
#include <string.h>

enum { GROUPS = 256, MAX_QUERIES = 64, REPEATS = 20 };

enum column { PRICE, DISCOUNT, BALANCE, CUSTOMER, DAY, QUANTITY, REGION, COLUMNS };
static const char *const COLUMN_TYPES[COLUMNS] = {"float",   "float",   "double", "int32_t",
                                                  "int16_t", "uint8_t", "uint8_t"};
#define COLUMN_NAMES "price, discount, balance, customer, day, quantity, region"

static const char GENERATE[] = "uint32_t word = i;\n"
                               "auto draw = [&](uint32_t limit) {\n"
                               "    for (int round = 0; round < 3; round++)\n"
                               "        word = (word ^ word >> 15) * 0x9E3779B1 + 1;\n"
                               "    return int((word >> 8) % limit);\n"
                               "};\n"
                               "table.price[i] = draw(16000) / 16.0f;\n"
                               "table.discount[i] = draw(16) / 128.0f;\n"
                               "table.balance[i] = (draw(1000000) - 100000) / 100.0;\n"
                               "table.customer[i] = draw(1000000);\n"
                               "table.day[i] = draw(2557);\n"
                               "table.quantity[i] = 1 + draw(50);\n"
                               "table.region[i] = draw(25);";

// Each aggregate has the total of no rows, and a way to add to a total that threads share.
static const char AGGREGATES[] =
    "struct fold_sum {\n"
    "    static double none() { return 0; }\n"
    "    static double of(double a, double b) { return a + b; }\n"
    "    static void into(double *total, double value) { atomicAdd(total, value); }\n"
    "};\n"
    "template <int sign> struct fold_extreme {\n"
    "    static double none() { return -sign * INFINITY; }\n"
    "    static double of(double a, double b) { return sign * b > sign * a ? b : a; }\n"
    "    static void into(double *total, double value) {\n"
    "        for (double seen = *total; sign * value > sign * seen;)\n"
    "            seen = __longlong_as_double(atomicCAS((int64_t *)total,\n"
    "                __double_as_longlong(seen), __double_as_longlong(value)));\n"
    "    }\n"
    "};\n"
    "using fold_min = fold_extreme<-1>;\n"
    "using fold_max = fold_extreme<1>;\n";

// jk_for_reduce would do for a query without a key, but jk_prepare cannot compile it with the rest.
// A block has a thread for each group. The compiler drops the columns that a query does not name.
#define SCAN_FORMAT                                                                                \
    "using fold = fold_%s;\n"                                                                      \
    "constexpr bool grouped = %d;\n"                                                               \
    "__shared__ double groups[%d];\n"                                                              \
    "double own = groups[threadIdx.x] = fold::none();\n"                                           \
    "__syncthreads();\n"                                                                           \
    "JK_GRID_STRIDE(row, table.price.size()) {\n"                                                  \
    "    auto price = table.price[row]; auto discount = table.discount[row];\n"                    \
    "    auto balance = table.balance[row]; auto customer = table.customer[row];\n"                \
    "    auto day = table.day[row]; auto quantity = table.quantity[row];\n"                        \
    "    auto region = table.region[row];\n"                                                       \
    "    double value = (%s);\n"                                                                   \
    "    if (!(%s)) continue;\n"                                                                   \
    "    if (grouped) fold::into(&groups[uint8_t(%s)], value);\n"                                  \
    "    else own = fold::of(own, value);\n"                                                       \
    "}\n"                                                                                          \
    "if (!grouped) {\n"                                                                            \
    "    for (int lanes = 16; lanes; lanes /= 2)\n"                                                \
    "        own = fold::of(own, __shfl_xor_sync(~0u, own, lanes));\n"                             \
    "    if (threadIdx.x %% 32 == 0) fold::into(&groups[0], own);\n"                               \
    "}\n"                                                                                          \
    "__syncthreads();\n"                                                                           \
    "if (groups[threadIdx.x] != fold::none())\n"                                                   \
    "    fold::into(&totals[first + threadIdx.x], groups[threadIdx.x]);"

typedef struct engine {
    jk_context *context;
    int64_t rows;
    jk_vector *columns[COLUMNS];
    jk_object *table;
    jk_for *generate;
    int count;
    jk_kernel *scans[MAX_QUERIES];
    jk_vector *totals; // GROUPS for each query, as are the two arrays.
    double empty[MAX_QUERIES][GROUPS], answers[MAX_QUERIES][GROUPS];
} engine;

// Cuts `text` at `keyword`, and returns what followed it, or NULL.
static char *split(char *text, const char *keyword)
{
    char *found = strstr(text, keyword);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(keyword);
}

// Overwrites `text`, and passes over it if it is blank.
static void add_query(engine *e, char *text)
{
    text += strspn(text, " \t\r\n");
    if (!*text)
        return;
    expect(e->count < MAX_QUERIES, "There are more than 64 queries");
    const char *key = split(text, " by "), *filter = split(text, " where ");
    const char *value = split(text, " ");
    bool is_min = strcmp(text, "min") == 0, is_max = strcmp(text, "max") == 0;
    expect(value && (is_min || is_max || strcmp(text, "sum") == 0),
           "A query is: sum|min|max VALUE [where FILTER] [by KEY]");

    char *body;
    int length = asprintf(&body, SCAN_FORMAT, text, key != NULL, GROUPS, value,
                          filter ? filter : "true", key ? key : "0");
    expect(length >= 0, "Out of memory");
    check(jk_kernel_create(e->context, "table, totals, first", body, &e->scans[e->count]));
    free(body);
    for (int group = 0; group < GROUPS; group++)
        e->empty[e->count][group] = is_min ? INFINITY : is_max ? -INFINITY : 0;
    e->count++;
}

static void read_queries(engine *e, int argc, char **argv)
{
    for (int at = 1; at < argc; at++)
        add_query(e, argv[at]);
    char *line = NULL;
    size_t capacity = 0;
    while (argc == 1 && getline(&line, &capacity, stdin) >= 0)
        add_query(e, line);
    free(line);
    expect(e->count > 0, "There are no queries");
}

static void create_table(engine *e)
{
    jk_arg members[COLUMNS];
    for (int at = 0; at < COLUMNS; at++) {
        e->columns[at] = new_vector(e->context, COLUMN_TYPES[at], e->rows, NULL);
        members[at] = JK_ARG(e->columns[at]);
    }
    check(jk_tuple_create(e->context, COLUMN_NAMES, members, COLUMNS, &e->table));
    check(jk_for_create(e->context, "table", "i", GENERATE, &e->generate));
    e->totals = new_vector(e->context, "double", MAX_QUERIES * GROUPS, NULL);
}

static void compile(engine *e)
{
    const jk_arg args[] = {JK_ARG(e->table), JK_ARG(e->totals), JK_ARG(0)};
    jk_example examples[1 + MAX_QUERIES] = {
        {.loop = e->generate, .n = e->rows, .args = args, .count = 1}};
    for (int at = 0; at < e->count; at++)
        examples[1 + at] = (jk_example){.kernel = e->scans[at], .args = args, .count = 3};
    check(jk_prepare(e->context, examples, 1 + e->count, NULL));
}

static void answer(engine *e)
{
    const jk_launch launch = {.grid = {.x = JK_AUTO}, .block = {.x = GROUPS}};
    check(jk_vector_write(e->totals, 0, e->count * GROUPS, e->empty));
    for (int at = 0; at < e->count; at++)
        check(jk_kernel_launch(e->scans[at], &launch, JK_ARGS(e->table, e->totals, at * GROUPS)));
    check(jk_vector_read(e->totals, 0, e->count * GROUPS, e->answers));
}

static void print_answers(const engine *e)
{
    for (int at = 0; at < e->count; at++)
        for (int group = 0; group < GROUPS; group++)
            if (e->answers[at][group] != e->empty[at][group])
                printf("check/%d/%d\t%.12g\n", at + 1, group, e->answers[at][group]);
}

static void forget_queries(engine *e)
{
    while (e->count > 0)
        jk_kernel_destroy(e->scans[--e->count]);
}

// Whatever the user asked, sets the engine's answers to queries of its own against the host's.
static void verify(engine *e)
{
    char grouped[] = "sum quantity where quantity > 9 by region", whole[] = "max quantity + region";
    forget_queries(e);
    add_query(e, grouped);
    add_query(e, whole);
    compile(e);
    answer(e);

    uint8_t *quantity = read_all(e->columns[QUANTITY]), *region = read_all(e->columns[REGION]);
    double sums[GROUPS] = {}, greatest = 0;
    for (int64_t row = 0; row < e->rows; row++) {
        sums[region[row]] += quantity[row] > 9 ? quantity[row] : 0;
        greatest = fmax(greatest, quantity[row] + region[row]);
    }
    for (int group = 0; group < GROUPS; group++)
        expect(e->answers[0][group] == sums[group], "A sum differs from the host's");
    expect(e->answers[1][0] == greatest, "A maximum differs from the host's");
    free(quantity);
    free(region);
}

static void destroy(engine *e)
{
    forget_queries(e);
    for (int at = 0; at < COLUMNS; at++)
        jk_vector_destroy(e->columns[at]);
    jk_vector_destroy(e->totals);
    jk_object_destroy(e->table);
    jk_for_destroy(e->generate);
    jk_context_destroy(e->context);
}

int main(int argc, char **argv)
{
    engine e = {.rows = workload_size(1 << 24), .context = start_device()};
    read_queries(&e, argc, argv);

    double start_us = now_us();
    check(jk_add_code(e.context, AGGREGATES));
    create_table(&e);
    compile(&e);
    check(jk_for_launch_n(e.generate, e.rows, JK_ARGS(e.table)));
    answer(&e);
    double first_us = now_us() - start_us;

    start_us = now_us();
    for (int repeat = 0; repeat < REPEATS; repeat++)
        answer(&e);
    report_times(e.context, first_us, (now_us() - start_us) / REPEATS);

    print_answers(&e);
    verify(&e);
    destroy(&e);
    return 0;
}
