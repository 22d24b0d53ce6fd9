#include "numbers.h"

#include "base/array.h"

jk_arg use_structs(void)
{
    assert_ok(jk_add_code(test_context(), "struct affine { unsigned scale, shift; };\n"
                                          "struct bulky { int key, rest[39]; };"));
    return new_functor("f, g", "return affine{f.scale * g.scale, f.shift * g.scale + g.shift};");
}

bool next_size(size_t tile, size_t *place, size_t *size)
{
    const size_t edges[] = {1,        16,        32,        tile / 8,    tile,
                            2 * tile, 32 * tile, 33 * tile, 1024 * tile, 1057 * tile};
    size_t edge_count = COUNT_OF(edges) - (on_gpu() ? 0 : 2);
    if (*place == 3 * edge_count)
        return false;
    *size = edges[*place / 3] + *place % 3 - 1;
    ++*place;
    return true;
}

void *random_elements(uint64_t *seed, size_t count, size_t bytes, unsigned bound)
{
    uint8_t *elements = test_memory(count * bytes);
    for (size_t i = 0; i < count * bytes; i += bound == 256 ? 1 : bytes)
        elements[i] = (uint8_t)random_below(seed, bound);
    return elements;
}

struct affine *random_affines(uint64_t *seed, size_t count)
{
    struct affine *maps = random_elements(seed, count, sizeof *maps, 256);
    for (size_t i = 0; i < count; i++)
        maps[i].scale |= 1; // Or a long product would lose its early factors.
    return maps;
}

jk_vector *loosely_placed(uint64_t *seed, const char *type, size_t count, const void *host)
{
    size_t skipped = random_below(seed, 3) == 0;
    jk_vector *vector = new_slice(new_vector(type, count + skipped, NULL), skipped, count);
    if (host)
        assert_ok(jk_vector_write(vector, 0, count, host));
    return vector;
}
