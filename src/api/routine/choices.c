#include "api/routine/choices.h"

#include <stdlib.h>
#include <string.h>

#include "api/routine/warm.h"
#include "base/divide.h"

// Enough for a program that swaps or rotates its buffers.
enum { KEPT_CHOICES = 4 };

struct choices {
    atomic_bool is_busy; // Guards the rest.
    size_t count, words;
    struct choice {
        struct build *build;
        jk_shape wanted;
    } kept[KEPT_CHOICES];
    uint64_t buffers[]; // Of `words` each: one for each choice, and then the mask.
};

static uint64_t *buffer_of(struct choices *choices, size_t choice)
{
    return choices->buffers + choice * choices->words;
}

// Marks the range, the box, the spans and the pitch. A stencil's `n` is left out: it only lets the
// code skip tests, and the code checks it.
static void fill_mask(const struct variant *variant, uint32_t pitch_leaves, char *mask)
{
    const struct routine *routine = variant->routine;
    const struct param_place *param = variant->plain->warm_layout->params;
    for (size_t i = 0; i < routine_leading_params(routine); i++, param++)
        memset(mask + param->offset, -1, param->bytes);
    for (size_t i = 0; i < routine_param_count(routine); i++) {
        for (size_t j = 0; j < type_leaf_count(variant->types[i]); j++) {
            const struct type *leaf = type_leaf(variant->types[i], j).type;
            if (leaf->kind == TYPE_SPAN) {
                memset(mask + param->offset, -1, offsetof(struct span, label));
            } else {
                memset(mask + param->offset, pitch_leaves & 1 ? -1 : 0, param->bytes);
                pitch_leaves >>= 1;
            }
            param += 1 + leaf->span_count;
        }
    }
}

struct choices *choices_create(const struct variant *variant, uint32_t pitch_leaves)
{
    size_t words = divide_up(variant->plain->warm_layout->bytes, sizeof(uint64_t));
    struct choices *choices =
        calloc(1, sizeof *choices + (KEPT_CHOICES + 1) * words * sizeof(uint64_t));
    if (choices) {
        choices->words = words;
        fill_mask(variant, pitch_leaves, (char *)buffer_of(choices, KEPT_CHOICES));
    }
    return choices;
}

static bool take(struct choices *choices)
{
    return choices && !atomic_exchange_explicit(&choices->is_busy, true, memory_order_acquire);
}

static void release(struct choices *choices)
{
    atomic_store_explicit(&choices->is_busy, false, memory_order_release);
}

static bool recurs(struct choices *choices, size_t choice, const char *buffer)
{
    const uint64_t *kept = buffer_of(choices, choice), *mask = buffer_of(choices, KEPT_CHOICES);
    for (size_t i = 0; i < choices->words; i++) {
        uint64_t word;
        memcpy(&word, buffer + i * sizeof word, sizeof word);
        if ((word ^ kept[i]) & mask[i])
            return false;
    }
    return true;
}

struct build *choices_recall(struct choices *choices, jk_shape wanted, const char *buffer)
{
    if (!take(choices))
        return NULL;
    struct build *build = NULL;
    for (size_t i = 0; i < KEPT_CHOICES && !build; i++)
        if (choices->kept[i].wanted == wanted && recurs(choices, i, buffer))
            build = choices->kept[i].build;
    release(choices);
    return build;
}

void choices_keep(struct choices *choices, jk_shape wanted, const char *buffer, struct build *build)
{
    if (!take(choices))
        return;
    size_t oldest = choices->count++ % KEPT_CHOICES;
    choices->kept[oldest] = (struct choice){build, wanted};
    memcpy(buffer_of(choices, oldest), buffer, choices->words * sizeof(uint64_t));
    release(choices);
}
