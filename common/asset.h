/* Files linked into the binary by embed_folder(). */
#pragma once

typedef struct {
    const char *path; /* NULL ends a table. */
    const char *start;
    const char *end; /* Points at a NUL, so text needs no copy. */
} Asset;

/* Returns: (transfer none) (nullable) */
const Asset *asset_find(const Asset *table, const char *path);

/* Returns: (nullable): NULL for a file that is not for a browser. */
const char *asset_content_type(const Asset *asset);

#define EMBED(label, file) \
    __asm__(".pushsection .rodata\n" #label ": .incbin \"" file "\"\n" #label \
            "_end: .byte 0\n.popsection"); \
    extern const char label[] __attribute__((visibility("hidden"))), /* NOLINT */ \
        label##_end[] __attribute__((visibility("hidden")))
