#include "compile/directory.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

void directory_add(struct text *directory, struct row row)
{
    text_format(directory, "%c\t%s\t%s\t%s\n", row.kind, row.name, row.symbol,
                row.params ? row.params : "");
}

jk_status directory_add_variable(struct text *directory, const char *symbol)
{
    static const char not_users[] = "@([$._]_*|[$.]*|_ZT*|_ZG*|jk_*|*jk::*|@(cuda|cub|thrust)::*|"
                                    "nv::*|cooperative_groups::*|* for *)";
    struct demangled variable;
    jk_status status = demangle(symbol, &variable);
    if (status == JK_OK && fnmatch(not_users, variable.name, FNM_EXTMATCH) != 0)
        directory_add(directory, (struct row){ROW_VARIABLE, variable.name, symbol, NULL});
    free(variable.name);
    return status;
}

static int compare_rows(const void *left, const void *right)
{
    const struct row *first = left, *second = right;
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->params, second->params);
}

jk_status directory_read(const char *text, struct directory *directory)
{
    char *rest = directory->text = strdup(text);
    if (!rest)
        return fail_memory();
    for (char *line; (line = strsep(&rest, "\n"));) {
        struct row row = {.kind = (enum row_kind)strsep(&line, "\t")[0]};
        row.name = strsep(&line, "\t");
        row.symbol = strsep(&line, "\t");
        row.params = line;
        if (line && !array_push(&directory->rows, row))
            return fail_memory();
    }
    if (directory->rows.count)
        qsort(directory->rows.items, directory->rows.count, sizeof(struct row), compare_rows);
    return JK_OK;
}

void directory_free(struct directory *directory)
{
    free(directory->text);
    free(directory->rows.items);
}

// The C++ library is loaded only now, so that a C program without modules never needs it.
static jk_status spell_out(const char *symbol, char **spelling)
{
    enum { NO_MEMORY = -1 };
    int outcome = 0;
    *spelling = NULL;
    if (string_starts_with(symbol, "_Z")) {
        void *library = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_LOCAL);
        char *(*run)(const char *, char *, size_t *, int *) =
            library ? dlsym(library, "__cxa_demangle") : NULL;
        if (!run)
            return fail(JK_ERROR_UNAVAILABLE, "C++ names need libstdc++.so.6: %s", dlerror());
        *spelling = run(symbol, NULL, NULL, &outcome);
    }
    if (!*spelling && outcome != NO_MEMORY)
        *spelling = strdup(symbol);
    return *spelling ? JK_OK : fail_memory();
}

static void remove_up_to(char *text, const char *rest)
{
    memmove(text, rest, strlen(rest) + 1);
}

// Removes each namespace whose name starts with `start`.
static void drop_namespaces(char *text, const char *start)
{
    for (char *end; (text = strstr(text, start)) && (end = strstr(text, "::"));)
        remove_up_to(text, end + 2);
}

// Cuts the parameters off the first `length` bytes of the name, if those end in some.
static void split_params(struct demangled *demangled, size_t length)
{
    char *name = demangled->name;
    if (!length || name[length - 1] != ')')
        return;
    for (size_t at = length, depth = 0; at-- > 0;) {
        depth += name[at] == ')';
        if (name[at] == '(' && --depth == 0) {
            name[at] = name[length - 1] = '\0';
            demangled->params = name + at + 1;
            return;
        }
    }
}

jk_status demangle(const char *symbol, struct demangled *demangled)
{
    demangled->params = UNKNOWN_PARAMS;
    jk_status status = spell_out(symbol, &demangled->name);
    if (status != JK_OK)
        return status;

    char *name = demangled->name;
    drop_namespaces(name, "(anonymous namespace)");
    drop_namespaces(name, "_INTERNAL_");
    if (string_starts_with(name, "void ")) // Only a template's symbol has its result.
        remove_up_to(name, name + strlen("void "));
    split_params(demangled, strlen(name));
    return JK_OK;
}

// It reads `jk_signature<0, void (float*, int)>()`.
jk_status demangle_signature(const char *symbol, struct demangled *demangled)
{
    jk_status status = demangle(symbol, demangled);
    demangled->params = UNKNOWN_PARAMS;
    const char *end = status == JK_OK ? strrchr(demangled->name, '>') : NULL;
    if (end)
        split_params(demangled, (size_t)(end - demangled->name));
    return status;
}
