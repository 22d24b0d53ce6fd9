// The algorithms beside CUB, on the same memory. Each result is checked against CUB's.
#include <array>
#include <cub/cub.cuh>
#include <functional>
#include <vector>

#include <jitkiln/algorithms.h>

#include "support.h"

namespace
{

// Each piece of text below is both compiled here and handed to jitkiln.
#define SHARED(...)                                                                                \
    __VA_ARGS__                                                                                    \
    const char shared_code[] = #__VA_ARGS__;

// clang-format off
SHARED(
    struct alignas(16) record { unsigned key, count; uint64_t total; };
    __host__ __device__ inline record operator+(record a, record b) { return {a.key ^ b.key, a.count + b.count, a.total + b.total}; }
    __host__ __device__ inline bool operator<(record a, record b) { return a.key < b.key; }
    struct adds {
        template <class Value> __device__ Value operator()(Value a, Value b) const { return a + b; }
    };
    struct is_kept {
        __device__ bool operator()(record r) const { return r.key & 1; }
        template <class Number> __device__ bool operator()(Number n) const { return n > Number(100); }
    };
)
// clang-format on

jk_context *context;
const jk_arg plus = jk_arg_operator(JK_PLUS);

using work = std::function<void()>;

// They take turns.
template <class... Work>
auto times_us(Work... works)
{
    work all[] = {works...};
    contestant contestants[sizeof...(works)];
    for (size_t i = 0; i < sizeof...(works); i++)
        contestants[i] = {[](void *job) { (*static_cast<work *>(job))(); }, &all[i]};
    std::array<double, sizeof...(works)> times;
    gpu_times_us(times.size(), contestants, times.data());
    return times;
}

template <class Element>
struct bench {
    const char *type;
    int n;
    const char *size;   // As the figures name it.
    size_t skipped = 0; // Elements ahead of the input, to put it off a boundary.
    jk_vector *in = new_slice(new_vector(context, type, n + skipped), skipped, n),
              *out = new_vector(context, type, n);
    jk_vector *expected = new_vector(context, type, n);
    size_t cub_bytes = 0;

    jk_vector *count = new_vector(context, "int", 1), *scratch = nullptr;

    ~bench()
    {
        for (jk_vector *vector : {in, out, expected, count, scratch})
            jk_vector_destroy(vector);
    }

    static Element *at(jk_vector *vector)
    {
        return static_cast<Element *>(jk_vector_address(vector));
    }

    static int *ints(jk_vector *vector) { return static_cast<int *>(jk_vector_address(vector)); }

    // How many elements CUB has said that it kept.
    int counted()
    {
        int kept;
        OK(jk_vector_read(count, 0, 1, &kept));
        return kept;
    }

    // `call` takes CUB's scratch and its size.
    template <class Call>
    work with_scratch(Call call)
    {
        CU(call(nullptr, cub_bytes));
        jk_vector_destroy(scratch);
        scratch = new_vector(context, "char", cub_bytes);
        return [this, call] { CU(call(jk_vector_address(scratch), cub_bytes)); };
    }

    // Without a `length`, the results are as long as CUB counts.
    template <class Call, class Ours>
    void race(const char *name, int length, Call cub, Ours ours)
    {
        auto times = times_us(with_scratch(cub), [&] { OK(ours()); });
        report(name, times[1], times[0], length ? length : counted());
    }

    void report(const char *name, double ours, double cub, size_t length)
    {
        size_t wrong;
        const char *body = std::is_floating_point_v<Element>
                               ? "return !(fabs(a[i] - b[i]) <= 1e-4 * fabs(b[i]));"
                               : "bool differ = false;"
                                 "for (int k = 0; k < sizeof a[i]; k++) differ |= ((char "
                                 "*)&a[i])[k] != ((char *)&b[i])[k];"
                                 "return differ;";
        jk_for *compare = new_loop(context, "a, b", body);
        OK(jk_for_reduce(compare, 0, length, JK_ARGS(out, expected), jk_arg_operator(JK_PLUS),
                         JK_ARG(size_t(0)), &wrong, sizeof wrong));
        jk_for_destroy(compare);
        expect(!wrong, "%s of %d %s: %zu elements differ from CUB's", name, n, type, wrong);
        figure(ours, "algorithm/%s/%s/%s/ours", name, type, size);
        figure(double(cub_bytes), "scratch/%s/%s/%s/cub", name, type, size);
        figure(cub, "algorithm/%s/%s/%s/cub", name, type, size);
    }

    void reduce()
    {
        Element zero{};
        jk_vector *first;
        OK(jk_vector_slice(out, 0, 1, &first));
        race(
            "reduce", 1,
            [&](void *room, size_t &bytes) {
                return cub::DeviceReduce::Reduce(room, bytes, at(in), at(expected), n,
                                                 cuda::std::plus<Element>(), zero);
            },
            [&] { return jk_reduce_to(in, plus, jk_arg_value(type, &zero, sizeof zero), first); });
        race(
            "reduce/a functor", 1,
            [&](void *room, size_t &bytes) {
                return cub::DeviceReduce::Reduce(room, bytes, at(in), at(expected), n, adds(),
                                                 zero);
            },
            [&] {
                adds add;
                return jk_reduce_to(in, jk_arg_value("adds", &add, 1),
                                    jk_arg_value(type, &zero, sizeof zero), first);
            });
        jk_vector_destroy(first);
    }

    void scan()
    {
        race(
            "scan", n,
            [&](void *room, size_t &bytes) {
                return cub::DeviceScan::InclusiveSum(room, bytes, at(in), at(expected), n);
            },
            [&] { return jk_inclusive_scan(in, plus, out); });
    }

    void select()
    {
        is_kept test;
        race(
            "select", 0,
            [&](void *room, size_t &bytes) {
                return cub::DeviceSelect::If(room, bytes, at(in), at(expected), ints(count), n,
                                             test);
            },
            [&] {
                return jk_select(in, nullptr, jk_arg_value("is_kept", &test, 1), out, nullptr);
            });
    }

    void partition()
    {
        is_kept test;
        race(
            "partition", 0,
            [&](void *room, size_t &bytes) {
                return cub::DevicePartition::If(room, bytes, at(in), at(expected), ints(count), n,
                                                test);
            },
            [&] {
                return jk_partition(in, nullptr, jk_arg_value("is_kept", &test, 1), out, nullptr);
            });
    }

    void by_key()
    {
        jk_vector *keys = new_vector(context, "int", n), *run_keys = new_vector(context, "int", n);
        jk_arg equal = jk_arg_operator(JK_EQUAL);
        run_body(context, "keys", "keys[i] = i / 100;", n, JK_ARGS(keys));
        race(
            "scan by key", n,
            [&](void *room, size_t &bytes) {
                return cub::DeviceScan::InclusiveSumByKey(room, bytes, ints(keys), at(in),
                                                          at(expected), n);
            },
            [&] { return jk_inclusive_scan_by_key(keys, in, equal, plus, out); });
        for (int length : {7, 1, 3, 20, 100}) {
            run_body(context, "keys, length", "keys[i] = i / length;", n, JK_ARGS(keys, length));
            race(
                format("reduce by key/runs of %d", length), 0,
                [&](void *room, size_t &bytes) {
                    return cub::DeviceReduce::ReduceByKey(room, bytes, ints(keys), ints(run_keys),
                                                          at(in), at(expected), ints(count),
                                                          cuda::std::plus<Element>(), n);
                },
                [&] { return jk_reduce_by_key(keys, in, equal, plus, run_keys, out, nullptr); });
        }

        // The keys are in order already, so that neither side needs them restored.
        OK(jk_copy(in, out));
        race(
            "sort by key", n,
            [&](void *room, size_t &bytes) {
                return cub::DeviceRadixSort::SortPairs(room, bytes, ints(keys), ints(run_keys),
                                                       at(in), at(expected), n);
            },
            [&] { return jk_sort_by_key(keys, out, jk_arg_operator(JK_LESS)); });
    }

    // Both sort in place, so each run starts with a copy, whose time is taken off.
    void sort()
    {
        auto restore = [&](jk_vector *to) {
            CU(cudaMemcpyAsync(at(to), at(in), n * sizeof(Element), cudaMemcpyDeviceToDevice));
        };
        Element *sorted = at(expected);
        work cub = with_scratch([&](void *room, size_t &bytes) {
            restore(expected);
            if constexpr (std::is_arithmetic_v<Element>) {
                cub::DoubleBuffer<Element> keys(at(expected), at(out));
                cudaError_t error = cub::DeviceRadixSort::SortKeys(room, bytes, keys, n);
                sorted = keys.Current();
                return error;
            } else {
                return cub::DeviceMergeSort::StableSortKeys(room, bytes, at(expected), n,
                                                            cuda::std::less<Element>());
            }
        });
        work ours = [&] {
            restore(out);
            OK(jk_sort(out, jk_arg_operator(JK_LESS)));
        };
        auto times = times_us([&] { restore(out); }, cub, ours);
        cub();
        CU(cudaMemcpy(at(expected), sorted, n * sizeof(Element), cudaMemcpyDeviceToDevice));
        ours();
        cub_bytes += std::is_arithmetic_v<Element> ? n * sizeof(Element) : 0;
        report("sort", times[2] - times[0], times[1] - times[0], n);
    }
};

template <class Element>
void time_type(const char *type, const char *random_element)
{
    for (int bits : {10, 16, 20, 26}) {
        bench<Element> each{type, 1 << bits, format("%d", bits)};
        run_body(context, "x", format("jk::random r(1, i); x[i] = %s;", random_element), each.n,
                 JK_ARGS(each.in));
        each.reduce();
        each.scan();
        each.select();
        each.sort();
    }
}

// Sizes, types and calls that the kernels were not tuned on.
void time_others()
{
    bench<int> odd{"int", 50000017, "odd and unaligned", 1};
    bench<double> middle{"double", 3000001, "odd"};
    run_body(context, "x", "x[i] = jk::random(1, i).bits() % 201;", odd.n, JK_ARGS(odd.in));
    run_body(context, "x", "x[i] = 200 * jk::random(1, i).uniform_double();", middle.n,
             JK_ARGS(middle.in));
    auto all = [](auto &each) {
        each.reduce();
        each.scan();
        each.select();
        each.sort();
        each.partition();
        each.by_key();
    };
    all(odd);
    all(middle);

    bench<uint8_t> bytes{"uint8_t", 200000033, "odd and unaligned", 3};
    run_body(context, "x", "x[i] = jk::random(1, i).bits();", bytes.n, JK_ARGS(bytes.in));
    bytes.reduce();
}

// Each in a context of its own, whose peak beyond the data is the scratch.
void measure_scratch()
{
    const size_t n = 1 << 26;
    const std::pair<const char *, std::function<jk_status(jk_vector *, jk_vector *)>> calls[] = {
        {"reduce",
         [&](jk_vector *x, jk_vector *one) { return jk_reduce_to(x, plus, JK_ARG(0.0f), one); }},
        {"scan", [&](jk_vector *x, jk_vector *) { return jk_inclusive_scan(x, plus, x); }},
        {"select",
         [](jk_vector *x, jk_vector *) { return jk_select(x, nullptr, JK_ARG(1.0f), x, nullptr); }},
        {"sort", [](jk_vector *x, jk_vector *) { return jk_sort(x, jk_arg_operator(JK_LESS)); }},
    };
    for (const auto &[name, call] : calls) {
        jk_context *own = open_gpu("");
        jk_stats stats;
        OK(call(new_vector(own, "float", n), new_vector(own, "float", 1)));
        OK(jk_context_stats(own, &stats));
        figure(double(stats.peak_vector_bytes - (n + 1) * sizeof(float)),
               "scratch/%s/float/26/ours", name);
    }
}

double host_time_us(std::function<void()> run)
{
    std::vector<double> times(201);
    for (double &time : times) {
        double start = now_us();
        run();
        time = now_us() - start;
    }
    return median(times.data(), times.size());
}

void time_first_calls()
{
    jk_vector *x = new_vector(context, "float", 1 << 20);
    float sum;
    const std::pair<const char *, std::function<jk_status()>> calls[] = {
        {"reduce",
         [&] { return jk_reduce(x, jk_arg_operator(JK_PLUS), JK_ARG(0.0f), &sum, sizeof sum); }},
        {"scan", [&] { return jk_inclusive_scan(x, jk_arg_operator(JK_PLUS), x); }},
        {"sort", [&] { return jk_sort(x, jk_arg_operator(JK_LESS)); }},
    };
    OK(jk_fill(x, JK_ARG(1))); // Loads the compiler.
    for (const auto &[name, call] : calls) {
        double start = now_us();
        OK(call());
        figure((now_us() - start) / 1000, "first call/%s", name);
    }
    expect(sum == 1 << 20, "the sum is %g", sum);
    jk_vector_destroy(x);
}

void time_sums_to_the_host()
{
    jk_vector *small = new_vector(context, "float", 1 << 16),
              *large = new_vector(context, "float", 1 << 26), *squares;
    jk_object *square;
    float sum;
    OK(jk_fill(small, JK_ARG(0.5)));
    figure(host_time_us([&] {
               OK(jk_reduce(small, jk_arg_operator(JK_PLUS), JK_ARG(0.0f), &sum, sizeof sum));
           }),
           "host sum/ours");
    expect(sum == 1 << 15, "the small sum is %g", sum);

    run_body(context, "x", "x[i] = jk::random(2, i).uniform();", 1 << 26, JK_ARGS(large));
    OK(jk_functor_create(context, "float", "x", "return x * x > 0.25f ? x * x : 0;", nullptr,
                         nullptr, 0, &square));
    OK(jk_view_transform(large, nullptr, JK_ARG(square), &squares));
    figure(host_time_us([&] {
               OK(jk_reduce(squares, jk_arg_operator(JK_PLUS), JK_ARG(0.0f), &sum, sizeof sum));
           }),
           "fused/ours");
    expect(fabs(sum / (1 << 26) - 7.0 / 24) < 1e-3, "the fused sum is %g", sum);
}

} // namespace

int main()
{
    context = open_gpu("");
    time_first_calls();
    time_sums_to_the_host();
    OK(jk_add_code(context, shared_code));
    time_type<uint8_t>("uint8_t", "r.bits()");
    time_type<float>("float", "200 * r.uniform()");
    time_type<int64_t>("int64_t", "uint64_t(r.bits()) << 32 | r.bits()");
    time_type<record>("record", "{r.bits(), 1, r.bits()}");
    time_others();
    measure_scratch();
}
