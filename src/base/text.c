#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

static bool reserve(struct text *text, size_t count)
{
    text->failed |= count > SIZE_MAX / 2 - text->length;
    if (text->failed)
        return false;
    size_t needed = text->length + count + 1;
    if (needed <= text->capacity)
        return true;

    size_t capacity = text->capacity ? 2 * text->capacity : FIRST_CAPACITY;
    if (capacity < needed)
        capacity = needed;
    char *data = realloc(text->data, capacity);
    text->failed = !data;
    if (data) {
        text->data = data;
        text->capacity = capacity;
    }
    return !text->failed;
}

char *text_extend(struct text *text, size_t count)
{
    if (!reserve(text, count))
        return NULL;
    char *added = text->data + text->length;
    text->length += count;
    added[count] = '\0';
    return added;
}

void text_add_bytes(struct text *text, const void *bytes, size_t count)
{
    char *added = text_extend(text, count);
    if (added && count)
        memcpy(added, bytes, count);
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_format(struct text *text, const char *format, ...)
{
    // The first pass usually fits; otherwise it has measured the second.
    for (size_t needed = 0; reserve(text, needed);) {
        size_t room = text->capacity - text->length;
        va_list args;
        va_start(args, format);
        needed = (size_t)vsnprintf(text->data + text->length, room, format, args);
        va_end(args);
        if (needed < room) {
            text->length += needed;
            return;
        }
        text->data[text->length] = '\0';
    }
}

jk_status text_finish(struct text *text, char **string)
{
    if (!text_extend(text, 0)) {
        text_free(text);
        *string = NULL;
        return fail_memory();
    }
    *string = text->data;
    *text = (struct text){};
    return JK_OK;
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){};
}

char *string_format(const char *format, ...)
{
    char *string;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&string, format, args);
    va_end(args);
    return length < 0 ? NULL : string;
}

bool string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}
