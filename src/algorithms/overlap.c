#include "algorithms/overlap.h"

// How an argument's index leads to a place in memory.
struct path {
    bool is_known;   // Each index has its own place, and `steps` identifies the mapping.
    bool is_written; // By a store to the argument's element.
    struct hash steps;
};

struct route {
    uintptr_t begin, end;
    size_t element_bytes;
    struct path path;
};

static struct path path_to_member(const struct type *type, const char *bytes, size_t member,
                                  struct path path)
{
    // A tuple within a zip, or a custom view's accessor, leaves the path as its parent set it.
    if (!type->element)
        return path;
    if (member > 0 || type->view == VIEW_COMPUTED)
        return (struct path){};

    path.is_known &= type->view != VIEW_PERMUTED && type->view != VIEW_CUSTOM;
    path.is_written &= type->view != VIEW_TRANSFORMED;
    if (type->view == VIEW_REINDEXED) {
        size_t from = type->members[1].offset;
        hash_add_string(&path.steps, type->members[1].type->name);
        hash_add(&path.steps, bytes + from, type->bytes - from);
    }
    return path;
}

// Lists a route for each span, and returns the end of the list.
static struct route *list_routes(const struct type *type, const char *bytes, struct path path,
                                 struct route *routes)
{
    if (type->kind == TYPE_SPAN) {
        const struct span *span = (const struct span *)bytes;
        uintptr_t begin = (uintptr_t)span->address;
        path.is_written &= !type->read_only;
        *routes = (struct route){begin, begin + (size_t)span->count * type->element->bytes,
                                 type->element->bytes, path};
        return routes + 1;
    }
    for (size_t i = 0; i < type->member_count; i++)
        if (type->members[i].type->span_count)
            routes = list_routes(type->members[i].type, bytes + type->members[i].offset,
                                 path_to_member(type, bytes, i, path), routes);
    return routes;
}

static bool are_in_step(const struct route *left, const struct route *right)
{
    return left->path.is_known && right->path.is_known && left->begin == right->begin &&
           left->element_bytes == right->element_bytes &&
           hash_equal(left->path.steps, right->path.steps);
}

enum overlap overlap_of(const struct object *written, const struct object *other)
{
    if (!written->type->span_count || !other->type->span_count)
        return OVERLAP_NONE;
    struct route writes[written->type->span_count], reads[other->type->span_count];
    const struct route *writes_end = list_routes(
        written->type, written->bytes, (struct path){.is_known = true, .is_written = true}, writes);
    const struct route *reads_end = list_routes(
        other->type, other->bytes, (struct path){.is_known = other->type->element}, reads);

    enum overlap overlap = OVERLAP_NONE;
    for (const struct route *write = writes; write < writes_end; write++) {
        for (const struct route *read = reads; write->path.is_written && read < reads_end; read++) {
            if (write->begin == write->end || read->begin == read->end ||
                write->end <= read->begin || read->end <= write->begin)
                continue;
            if (!are_in_step(write, read))
                return OVERLAP_ANY;
            overlap = OVERLAP_IN_STEP;
        }
    }
    return overlap;
}

bool is_writable(const struct type *vector)
{
    if (vector->kind == TYPE_SPAN)
        return !vector->read_only;
    if (vector->view == VIEW_REINDEXED || vector->view == VIEW_PERMUTED)
        return is_writable(vector->members[0].type);
    if (vector->view != VIEW_ZIPPED)
        return vector->view == VIEW_CUSTOM;

    const struct type *sources = vector->members[0].type;
    for (size_t i = 0; i < sources->member_count; i++)
        if (!is_writable(sources->members[i].type))
            return false;
    return true;
}
