#include "agent/runner/hooks/packages.h"

#include <archive.h>
#include <archive_entry.h>

#include "common/error.h"

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

gboolean packages_unpack(const char *archive, const char *folder, GError **error)
{
    g_autoptr(Archive) reader = archive_read_new();
    archive_read_support_format_tar(reader);
    int code = archive_read_open_filename(reader, archive, 1 << 16);
    for (struct archive_entry *entry = NULL;
         code >= ARCHIVE_WARN && (code = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF &&
         code >= ARCHIVE_WARN;) {
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != NULL)
            continue;
        g_autofree char *path = g_build_filename(folder, archive_entry_pathname(entry), NULL);
        archive_entry_copy_pathname(entry, path);
        code = archive_read_extract(reader, entry,
                                    ARCHIVE_EXTRACT_SECURE_NODOTDOT | ARCHIVE_EXTRACT_NO_OVERWRITE);
    }
    return code == ARCHIVE_EOF ||
           fail(error, QA_ERROR_UNAVAILABLE, "its packages could not be unpacked: %s",
                archive_error_string(reader));
}
