// The binding's own errors, and the copies that C structs point to.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "support.h"

#include <pthread.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REFUSED = -1 };

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t refusal_key;

static void create_key(void)
{
    pthread_key_create(&refusal_key, free);
}

static char *refusal(void)
{
    pthread_once(&once, create_key);
    return pthread_getspecific(refusal_key);
}

static void set_refusal(char *message)
{
    free(refusal());
    if (pthread_setspecific(refusal_key, message) != 0)
        free(message);
}

int jkf_refuse(const char *format, ...)
{
    char *message;
    va_list arguments;
    va_start(arguments, format);
    set_refusal(vasprintf(&message, format, arguments) < 0 ? NULL : message);
    va_end(arguments);
    return REFUSED;
}

int jkf_refuse_lengths(const char *what, size_t left, size_t right)
{
    return jkf_refuse("%s differ in length: %zu and %zu", what, left, right);
}

int jkf_settle(int status)
{
    if (status > JK_OK)
        set_refusal(NULL);
    return status == REFUSED ? JK_ERROR_ARGUMENT : status;
}

const char *jkf_last_error(void)
{
    return refusal() ? refusal() : jk_last_error();
}

struct block {
    const void *data;
    size_t bytes;
};

static int compare(const void *left_block, const void *right_block)
{
    const struct block *left = left_block, *right = right_block;
    if (left->bytes != right->bytes)
        return left->bytes < right->bytes ? -1 : 1;
    return left->bytes ? memcmp(left->data, right->data, left->bytes) : 0;
}

static struct block **add_copy(const struct block *block, void **tree)
{
    struct block *copy = calloc(1, sizeof *copy + block->bytes + 1);
    if (!copy)
        return NULL;
    *copy = (struct block){copy + 1, block->bytes};
    if (block->bytes)
        memcpy(copy + 1, block->data, block->bytes);
    struct block **node = tsearch(copy, tree, compare);
    if (!node)
        free(copy);
    return node;
}

const void *jkf_keep(const void *data, size_t bytes)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *tree;

    struct block wanted = {data, bytes};
    pthread_mutex_lock(&lock);
    struct block **node = tfind(&wanted, &tree, compare);
    if (!node)
        node = add_copy(&wanted, &tree);
    const void *kept = node ? (*node)->data : NULL;
    pthread_mutex_unlock(&lock);
    return kept;
}
