#include "cache/wire.h"

#include <endian.h>
#include <string.h>

enum { NUMBER_BYTES = 8, HEADER_BYTES = WIRE_MAGIC_BYTES + 2 * NUMBER_BYTES };

size_t wire_begin(struct text *output, struct wire_format format)
{
    size_t start = output->length;
    text_add_bytes(output, format.magic, WIRE_MAGIC_BYTES);
    wire_add_number(output, format.version);
    wire_add_number(output, 0); // The length of the fields, once it is known.
    return start;
}

struct hash wire_seal(struct text *output, size_t start)
{
    if (output->failed)
        return (struct hash){};
    char *frame = output->data + start;
    uint64_t field_bytes = htole64(output->length - start - HEADER_BYTES);
    memcpy(frame + HEADER_BYTES - NUMBER_BYTES, &field_bytes, NUMBER_BYTES);
    struct hash checksum = hash_bytes(frame, output->length - start);
    wire_add_hash(output, checksum);
    return checksum;
}

void wire_add_number(struct text *output, uint64_t number)
{
    number = htole64(number);
    text_add_bytes(output, &number, NUMBER_BYTES);
}

void wire_add_hash(struct text *output, struct hash hash)
{
    wire_add_number(output, hash.low);
    wire_add_number(output, hash.high);
}

void wire_add_bytes(struct text *output, const void *bytes, size_t count)
{
    wire_add_number(output, count);
    text_add_bytes(output, bytes, count);
    text_add_bytes(output, "", 1); // So that a string can be used where it lies.
}

void wire_add_string(struct text *output, const char *string)
{
    wire_add_bytes(output, string, strlen(string));
}

void wire_add_binary(struct text *output, const struct binary *binary)
{
    wire_add_bytes(output, binary->code, binary->code_bytes);
    wire_add_string(output, binary->ptx);
    wire_add_string(output, binary->warnings);
    wire_add_string(output, binary->directory);
}

// NULL if there are not that many bytes.
static const char *take(struct reader *reader, uint64_t count)
{
    reader->failed |= count > reader->left;
    if (reader->failed)
        return NULL;
    const char *taken = reader->at;
    reader->at += count;
    reader->left -= count;
    return taken;
}

const char *wire_open(struct reader *input, struct wire_format format, struct frame *frame)
{
    struct reader rest = *input;
    const char *magic = take(&rest, WIRE_MAGIC_BYTES);
    if (magic && memcmp(magic, format.magic, WIRE_MAGIC_BYTES) != 0)
        return "is some other kind of file";
    uint64_t version = wire_number(&rest), field_bytes = wire_number(&rest);
    frame->fields = (struct reader){.at = take(&rest, field_bytes), .left = field_bytes};
    frame->checksum = wire_hash(&rest);

    if (rest.failed)
        return input->left ? "is cut short" : "is empty";
    if (!hash_equal(frame->checksum, hash_bytes(input->at, HEADER_BYTES + field_bytes)))
        return "is damaged";
    if (version != format.version)
        return "is in a format that this release of jitkiln does not know";
    *input = rest;
    return NULL;
}

uint64_t wire_number(struct reader *reader)
{
    uint64_t number = 0;
    const char *bytes = take(reader, NUMBER_BYTES);
    if (bytes)
        memcpy(&number, bytes, NUMBER_BYTES);
    return le64toh(number);
}

struct hash wire_hash(struct reader *reader)
{
    uint64_t low = wire_number(reader);
    return (struct hash){low, wire_number(reader)};
}

struct reader wire_bytes(struct reader *reader)
{
    uint64_t count = wire_number(reader);
    const char *bytes = take(reader, count), *terminator = take(reader, 1);
    if (bytes && terminator && !*terminator)
        return (struct reader){.at = bytes, .left = count};
    reader->failed = true;
    return (struct reader){.at = ""};
}

const char *wire_string(struct reader *reader)
{
    return wire_bytes(reader).at;
}

struct binary *wire_binary(struct reader *reader)
{
    struct reader code = wire_bytes(reader);
    const char *ptx = wire_string(reader), *warnings = wire_string(reader);
    const char *directory = wire_string(reader);
    return reader->failed ? NULL
                          : binary_create_listed(code.at, code.left, ptx, warnings, directory);
}
