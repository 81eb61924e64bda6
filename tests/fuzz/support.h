/* What every fuzz target uses: reading its input, reporting a finding, and writing seeds. */
#pragma once

#include "core/payload.h"
#include "gait/files.h"

/* libFuzzer calls these; a target needs only the second. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned int first_random);

/* For calls that are to succeed; a finding shows its message. */
extern gait_error last_error;

/* Notes that go nowhere, so that readers still write them. */
extern const gait_notes CHECKED_NOTES;

_Noreturn void report_finding(const char *file, int line, const char *condition);
#define EXPECT(condition) ((condition) ? (void)0 : report_finding(__FILE__, __LINE__, #condition))

/* These take from the front of the input, and give zeros once it is used up. */
gait_bytes take_bytes(gait_bytes *input, uint32_t most);
uint64_t take_number(gait_bytes *input, uint32_t size);
uint32_t take_byte(gait_bytes *input);

/* The path of a temporary file that now holds these bytes. */
const char *file_holding(const uint8_t *data, size_t size);

typedef struct seed {
    uint8_t data[4096];
    uint32_t size;
} seed;

void put_bytes(seed *into, gait_bytes bytes);
void put_number(seed *into, uint64_t number, uint32_t size);
/* Writes it into the folder that GAIT_FUZZ_SEEDS names, if that is set. */
void save_seed(const seed *made);
