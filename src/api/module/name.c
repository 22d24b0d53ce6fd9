// Finding a module's kernels and variables by the names that users give.
#include <stdlib.h>
#include <string.h>

#include "api/module/module.h"

enum { MAX_LISTED = 20 };

char *module_kernel_name(const struct row *kernel)
{
    return kernel->kind != ROW_KERNEL || strcmp(kernel->params, UNKNOWN_PARAMS) == 0
               ? strdup(kernel->name)
               : string_format("%s(%s)", kernel->name, kernel->params);
}

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

// What follows `start` in `text`, space aside, or NULL if it does not start so. `text` may be NULL.
static const char *after(const char *text, const char *start)
{
    while (text && *(start = skip_space(start))) {
        text = skip_space(text);
        text = *text == *start++ ? text + 1 : NULL;
    }
    return text ? skip_space(text) : NULL;
}

static bool is_end(const char *rest)
{
    return rest && !*rest;
}

static bool is_spelled(const char *wanted, const char *name, const char *params)
{
    const char *rest = after(wanted, name);
    return is_end(rest) || is_end(after(after(after(rest, "("), params), ")"));
}

static bool is_alias(const struct directory *directory, const struct row *row, const char *wanted)
{
    for (const struct row *alias = directory->rows.items;
         alias < directory->rows.items + directory->rows.count; alias++)
        if (alias->kind == ROW_ALIAS && strcmp(alias->symbol, row->symbol) == 0 &&
            is_end(after(wanted, alias->name)))
            return true;
    return false;
}

// A full name is a better match than one that leaves out namespaces.
enum match { MATCH_NONE, MATCH_UNQUALIFIED, MATCH_FULL };

static enum match match_of(const struct directory *directory, const struct row *row,
                           const char *wanted)
{
    bool is_symbol = string_starts_with(wanted, "_Z") && strcmp(wanted, row->symbol) == 0;
    if (is_symbol || is_spelled(wanted, row->name, row->params) ||
        ((strchr(wanted, '<') || *wanted == '_') && is_alias(directory, row, wanted)))
        return MATCH_FULL;
    const char *arguments = row->name + strcspn(row->name, "<");
    for (const char *at = row->name; (at = strstr(at, "::")) && at < arguments;)
        if (is_spelled(wanted, at += 2, row->params))
            return MATCH_UNQUALIFIED;
    return MATCH_NONE;
}

// Adds to the last error the rows of `kind` that match `wanted` at least so well.
static jk_status fail_listing(const struct directory *directory, enum row_kind kind,
                              const char *wanted, enum match match)
{
    size_t listed = 0;
    for (size_t i = 0; i < directory->rows.count && listed <= MAX_LISTED; i++) {
        const struct row *row = &directory->rows.items[i];
        if (row->kind != kind || match_of(directory, row, wanted) < match)
            continue;
        char *name = listed++ < MAX_LISTED ? module_kernel_name(row) : NULL;
        error_set("%s\n    %s", jk_last_error(), name ? name : "...");
        free(name);
    }
    return listed ? JK_ERROR_ARGUMENT : fail(JK_ERROR_ARGUMENT, "%s none", jk_last_error());
}

jk_status module_find(const struct directory *directory, enum row_kind kind, const char *name,
                      const struct row **row)
{
    *row = NULL;
    enum match best = MATCH_NONE;
    bool is_tied = false;
    for (size_t i = 0; i < directory->rows.count; i++) {
        const struct row *candidate = &directory->rows.items[i];
        enum match match =
            candidate->kind == kind ? match_of(directory, candidate, name) : MATCH_NONE;
        is_tied = match == best ? match != MATCH_NONE : is_tied && match < best;
        if (match > best) {
            best = match;
            *row = candidate;
        }
    }
    if (!is_tied)
        return JK_OK;
    error_set("\"%s\" is ambiguous; ask for one of these:", name);
    return fail_listing(directory, kind, name, best);
}

jk_status module_fail_unknown(const jk_module *module, enum row_kind kind, const char *name)
{
    error_set("%s has no %s \"%s\"", module->name, kind == ROW_KERNEL ? "kernel" : "variable",
              name);
    if (kind == ROW_VARIABLE && !module->snapshot)
        return JK_ERROR_ARGUMENT; // The driver cannot list them.
    error_set("%s; it has:", jk_last_error());
    return fail_listing(&module->contents.directory, kind, name, MATCH_NONE);
}

jk_status module_need(const jk_module *module, enum row_kind kind, const char *name,
                      const struct row **row)
{
    jk_status status = module_find(&module->contents.directory, kind, name, row);
    return status == JK_OK && !*row ? module_fail_unknown(module, kind, name) : status;
}
