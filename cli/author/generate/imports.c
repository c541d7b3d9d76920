#include "cli/author/generate/imports.h"

#include "cli/author/authoring.h"
#include "cli/author/generate/script.h"
#include "cli/author/text.h"

char *imports_relative_path(const char *from, const char *to)
{
    g_autofree char *start = g_canonicalize_filename(from, "/"),
                    *end = g_canonicalize_filename(to, "/");
    gsize shared = 0;
    for (gsize i = 0; start[i] != '\0' && start[i] == end[i]; i++)
        shared = start[i] == '/' ? i + 1 : shared;
    GString *path = g_string_new(NULL);
    for (const char *at = start + shared; (at = strchr(at, '/')) != NULL; at++)
        g_string_append(path, "../");
    g_string_append(path, path->len == 0 ? "./" : "");
    return g_string_free(g_string_append(path, end + shared), FALSE);
}

char *imports_for(const char *code, const char *path)
{
    static const char *const modules[][2] = {
        {"playwright/fixtures.js", "Given When Then"},
        {"playwright/signIn.js", "signIn"},
        {"utils/checks.js",
         "address amountOf ending errorsIn hasState heldBy mention starting whole words"},
        {"utils/environment.js", "secret"},
        {"utils/pageHelpers.js", "settled upload watch"},
        {"utils/sharedData.js", "generateShared sharedValue"},
        {"utils/stepHelpers.js", "FIELD_TYPES processDataTable validateExpectations"},
    };
    g_autofree char *bare = text_replace(code, "'(?:[^'\\\\\\n]|\\\\.)*+'|//.*", "");
    gboolean expects = text_matches(bare, "\\bexpect[.(]"),
             tests = text_matches(bare, "(?m)^ *(await )?test[.(]");
    GString *imports = g_string_new(NULL);
    if (expects || tests)
        g_string_printf(imports, "import { %s%s%s } from '@playwright/test';\n",
                        expects ? "expect" : "", expects && tests ? ", " : "", tests ? "test" : "");
    for (gsize i = 0; i < G_N_ELEMENTS(modules); i++) {
        g_auto(GStrv) names = g_strsplit(modules[i][1], " ", -1);
        g_autoptr(GString) used = g_string_new(NULL);
        for (char **name = names; *name != NULL; name++) {
            g_autofree char *pattern = g_strdup_printf("(?-i)(?<![\\w.]|function )%s[.(]", *name);
            if (text_matches(bare, pattern))
                g_string_append_printf(used, "%s%s", used->len > 0 ? ", " : "", *name);
        }
        g_autofree char *file = g_strconcat(E2E_DIR "/", modules[i][0], NULL);
        g_autofree char *relative = imports_relative_path(path, file),
                        *quoted = script_string(relative);
        if (used->len > 0)
            g_string_append_printf(imports, "import { %s } from %s;\n", used->str, quoted);
    }
    return g_string_free(imports, FALSE);
}
