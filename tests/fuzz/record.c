#include "cache/record.h"

#include "fuzz.h"

// After the input comes a program that names it as its context.
static void parse(struct reader file)
{
    struct text both = {}, program = {};
    text_add_bytes(&both, file.at, file.left);
    struct frame frame = {};
    wire_open(&file, (struct wire_format){"JKRECORD", 1}, &frame);
    wire_add_number(&program, 2);
    wire_add_hash(&program, frame.checksum);
    wire_add_hash(&program, (struct hash){});
    wire_add_string(&program, "name");
    wire_add_string(&program, "own");
    wire_add_number(&program, true);
    wire_add_number(&program, true);
    for (int copy = 0; copy < 2; copy++)
        add_frame(&both, "JKRECORD", program.data, program.length);

    struct record record = {};
    record_parse(&record, wire_reader(&both), "input", &(struct strings){});
    record_free(&record);
    text_free(&program);
    text_free(&both);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes)
{
    return fuzz_file(data, bytes, "JKRECORD", parse);
}
