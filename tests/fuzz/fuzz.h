// What the fuzzers share. `make fuzz` runs each of the programs in this folder.
#pragma once

#include "cache/wire.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);

// Adds a frame around `fields`. A fuzzer could never guess the checksum, and would see nothing of
// what lies behind it.
static inline void add_frame(struct text *file, const char *magic, const void *fields, size_t bytes)
{
    size_t start = wire_begin(file, (struct wire_format){magic, 1});
    text_add_bytes(file, fields, bytes);
    wire_seal(file, start);
}

// The fields that `data` spells, one for each pair of a kind and a value, so that most inputs are
// nearly well formed.
static inline struct text fields_from(const uint8_t *data, size_t bytes)
{
    enum { NUMBER, HASH, STRING, BYTE, KINDS };
    struct text fields = {};
    for (size_t at = 0; at + 2 <= bytes;) {
        size_t kind = data[at++] % KINDS, value = data[at++];
        size_t length = value < bytes - at ? value : bytes - at;
        if (kind == NUMBER)
            wire_add_number(&fields, value);
        else if (kind == HASH)
            wire_add_hash(&fields, (struct hash){value, 0});
        else if (kind == STRING)
            wire_add_bytes(&fields, data + at, length);
        else
            text_add_bytes(&fields, data + at - 1, 1);
        at += kind == STRING ? length : 0;
    }
    return fields;
}

// Parses the input as a whole file, and then as the fields of a sound frame.
static inline int fuzz_file(const uint8_t *data, size_t bytes, const char *magic,
                            void (*parse)(struct reader file))
{
    parse((struct reader){.at = (const char *)data, .left = bytes});
    struct text fields = fields_from(data, bytes), file = {};
    add_frame(&file, magic, fields.data, fields.length);
    parse(wire_reader(&file));
    text_free(&fields);
    text_free(&file);
    return 0;
}
