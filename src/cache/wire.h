// The encoding that cache entries, records and bundles share. docs/bundles.md gives it byte by
// byte. Bundles must open in every later release, so it never changes.
#pragma once

#include "base/text.h"
#include "compile/program.h"

enum { WIRE_MAGIC_BYTES = 8, WIRE_HASH_BYTES = 16, WIRE_BINARY_PARTS = 4 };

struct wire_format {
    const char *magic;
    uint64_t version;
};

// A frame is a header, the fields added between these two calls, and a checksum. `start` is what
// wire_begin returned. wire_seal returns the checksum.
size_t wire_begin(struct text *output, struct wire_format format);
struct hash wire_seal(struct text *output, size_t start);

void wire_add_number(struct text *output, uint64_t number);
void wire_add_hash(struct text *output, struct hash hash);
void wire_add_bytes(struct text *output, const void *bytes, size_t count);
void wire_add_string(struct text *output, const char *string);
void wire_add_binary(struct text *output, const struct binary *binary);

// Bytes yet to be read. The first failure sticks, and later fields read as 0 or as empty.
struct reader {
    const char *at;
    size_t left;
    bool failed;
};

static inline struct reader wire_reader(const struct text *text)
{
    return (struct reader){.at = text_string(text), .left = text->length};
}

struct frame {
    struct reader fields;
    struct hash checksum;
};

// Takes one frame off `input` and returns NULL, or leaves it and says what is wrong with it, in
// words that can follow a file's name: "is cut short".
const char *wire_open(struct reader *input, struct wire_format format, struct frame *frame);

uint64_t wire_number(struct reader *reader);
struct hash wire_hash(struct reader *reader);

// These two point into the input.
struct reader wire_bytes(struct reader *reader);
const char *wire_string(struct reader *reader);

// NULL if the reader has failed or there is no memory.
struct binary *wire_binary(struct reader *reader);

static inline bool wire_ended_cleanly(const struct reader *reader)
{
    return !reader->failed && !reader->left;
}
