#include "cli/author/memory.h"

#include "cli/author/entries.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/plan_file.h"
#include "cli/author/text.h"

#define FORMAT_VERSION 1
#define MAX_LINES 200
#define MAX_BYTES 25000

static const char *file_of(const Authoring *authoring, const char *agent)
{
    g_autofree char *key = g_strconcat(agent, ".memoryFile", NULL);
    return authoring_text(authoring, key);
}

char *memory_excerpt(const Authoring *authoring, const char *agent)
{
    g_autofree char *text = authoring_read(authoring, file_of(authoring, agent));
    gsize length = 0;
    for (int lines = 0; text != NULL && text[length] != '\0' && lines < MAX_LINES; lines++) {
        gsize line = strcspn(text + length, "\n");
        if (length + line >= MAX_BYTES)
            break;
        length += line + (text[length + line] == '\n');
    }
    return g_strndup(text != NULL ? text : "", length);
}

/* Sets @end to where the next section starts. Returns: (nullable): the start of its body. */
static const char *find_section(const char *text, const char *heading, const char **end)
{
    g_autofree char *line = g_strdup_printf("\n## %s\n", heading);
    const char *start = text != NULL ? strstr(text, line) : NULL;
    if (start == NULL)
        return NULL;
    start += strlen(line);
    const char *next = strstr(start - 1, "\n## ");
    *end = next != NULL ? next + 1 : start + strlen(start);
    return start;
}

char *memory_section(const Authoring *authoring, const char *agent, const char *heading)
{
    g_autofree char *text = authoring_read(authoring, file_of(authoring, agent));
    const char *end = NULL, *start = find_section(text, heading, &end);
    return start != NULL ? g_strstrip(g_strndup(start, end - start)) : NULL;
}

gboolean memory_set_section(const Authoring *authoring, const char *agent, const char *heading,
                            const char *body, GError **error)
{
    g_autofree char *text = authoring_read(authoring, file_of(authoring, agent));
    const char *end = NULL, *start = find_section(text, heading, &end);
    if (start != NULL && body == NULL)
        return TRUE;
    g_autoptr(GString) changed = g_string_new(NULL);
    if (start != NULL)
        g_string_append_len(changed, text, start - text);
    else if (text != NULL)
        g_string_printf(changed, "%s\n\n## %s\n", g_strchomp(text), heading);
    else
        g_string_printf(changed, "# Memory of the %s\n\n## %s\n", agent, heading);
    g_autofree char *trimmed = g_strstrip(g_strdup(body != NULL ? body : ""));
    if (*trimmed != '\0')
        g_string_append_printf(changed, "\n%s\n", trimmed);
    if (start != NULL && *end != '\0')
        g_string_append_printf(changed, "\n%s", end);
    return authoring_write(authoring, file_of(authoring, agent), changed->str, error);
}

/* Replaces the lines of that section that start with @start by @lines. */
static gboolean memory_set_lines(const Authoring *authoring, const char *agent, const char *heading,
                                 const char *start, const char *lines, GError **error)
{
    g_autofree char *before = memory_section(authoring, agent, heading);
    g_autofree char *escaped = g_regex_escape_string(start, -1);
    g_autofree char *pattern = g_strdup_printf("(?m)^%s.*\\n?", escaped);
    g_autofree char *others = g_strchomp(text_replace(before != NULL ? before : "", pattern, ""));
    g_autofree char *body = g_strjoin("\n", others, lines, NULL);
    return memory_set_section(authoring, agent, heading, body, error);
}

static char *recordings_folder(const Authoring *authoring)
{
    g_autofree char *folder = g_path_get_dirname(file_of(authoring, PLANNER));
    return g_build_filename(folder, "recordings", NULL);
}

static char *recording_file(const Authoring *authoring, const PbModule *module)
{
    g_autofree char *folder = recordings_folder(authoring), *slug = module_slug(module);
    return g_strdup_printf("%s/%s.%s.json", folder, slug, module->file_name);
}

/* A recording may have been edited or merged, and its names become paths. */
static gboolean is_sound(const PbModule *module)
{
    g_autoptr(GString) names = g_string_new(NULL);
    g_string_printf(names, "%s@%s@%s", module->category, module->name, module->file_name);
    for (gsize i = 0; i < module->n_sub_modules; i++)
        g_string_append(names, module->sub_modules[i]);
    for (gsize i = 0; i < module->n_cases; i++)
        g_string_append(names, module->cases[i]->phase);
    return text_matches(names->str, "^(@[\\pL\\pM\\pN_-]+){3,}$") &&
           text_matches(module->page_url, "^(https?://\\S+|)$");
}

static PbModule *read_recording(const Authoring *authoring, const char *file)
{
    g_autofree char *text = authoring_read(authoring, file);
    g_autoptr(json_t) saved = text != NULL ? json_parse(text, strlen(text), NULL) : NULL;
    g_autoptr(PbModule) module =
        message_from_json(&pb_module__descriptor, json_at(saved, "module"));
    return json_number_at(saved, "version") == FORMAT_VERSION && is_sound(module)
               ? g_steal_pointer(&module)
               : NULL;
}

GPtrArray *memory_recordings(const Authoring *authoring, const char *name)
{
    GPtrArray *modules = g_ptr_array_new_with_free_func(message_free);
    g_autofree char *folder = recordings_folder(authoring);
    g_auto(GStrv) files = authoring_find(authoring, folder, "*.json");
    for (char **file = files; *file != NULL; file++) {
        g_autoptr(PbModule) module = read_recording(authoring, *file);
        if (module != NULL && module_is_called(module, name))
            g_ptr_array_add(modules, g_steal_pointer(&module));
    }
    return modules;
}

PbModule *memory_recording(const Authoring *authoring, const PbModule *module)
{
    g_autofree char *file = recording_file(authoring, module);
    return read_recording(authoring, file);
}

static char *selectors_heading(const PbModule *module)
{
    g_autofree char *slug = module_slug(module);
    gboolean only = g_str_equal(slug, module->file_name);
    return g_strdup_printf("Key Selectors: %s%s%s (%s)", module->name, only ? "" : " ",
                           only ? "" : module->file_name, module->page_url);
}

gboolean memory_knows_page(const Authoring *authoring, const PbModule *module)
{
    g_autofree char *heading = selectors_heading(module);
    g_autofree char *section = memory_section(authoring, PLANNER, heading);
    return section != NULL;
}

static gboolean write_notes(const Authoring *authoring, const PbModule *module, GError **error)
{
    g_autofree char *heading = selectors_heading(module),
                    *table = plan_selector_table(module, FALSE);
    g_autofree char *start = g_strdup_printf("- %s/%s: ", module->name, module->file_name);
    g_autofree char *path =
        g_strconcat(start, module->sign_in_url, module->sign_in ? " (sign in), then " : "",
                    module->page_url, NULL);
    g_autoptr(GString) patterns = g_string_new(NULL), limits = g_string_new(NULL);
    for (gsize i = 0; module->sign_in != NULL && i < module->sign_in->n_performed; i++)
        g_string_append_printf(patterns, "%s%s", i > 0 ? "; " : start,
                               module->sign_in->performed[i]->text);
    for (gsize i = 0; i < module->n_cases; i++) {
        g_autofree char *problem = text_line(module->cases[i]->problem);
        if (*problem != '\0')
            g_string_append_printf(limits, "%sTC%zu: %s\n", start, i + 1, problem);
    }
    return memory_set_section(authoring, PLANNER, heading, table, error) &&
           memory_set_lines(authoring, PLANNER, "Navigation Paths", start, path, error) &&
           memory_set_lines(authoring, PLANNER, "Reusable Patterns", start, patterns->str, error) &&
           memory_set_lines(authoring, PLANNER, "Known Limitations", start, limits->str, error);
}

gboolean memory_record_module(const Authoring *authoring, const PbModule *module, GError **error)
{
    g_autoptr(json_t) saved =
        json_pack("{si so}", "version", FORMAT_VERSION, "module", message_to_json(module));
    json_drop_defaults(saved);
    g_autofree char *file = recording_file(authoring, module),
                    *text = json_dumps(saved, JSON_INDENT(1));
    return authoring_write(authoring, file, text, error) && write_notes(authoring, module, error);
}

static void add_once(GString *lines, const char *start, const char *text)
{
    g_autofree char *line = g_strconcat(start, text, "\n", NULL);
    if (text != NULL && strstr(lines->str, line) == NULL)
        g_string_append(lines, line);
}

gboolean memory_note_run(const Authoring *authoring, const PbModule *module, GHashTable *source_ids,
                         const json_t *failures, GError **error)
{
    g_autofree char *start = g_strdup_printf("- %s/%s: ", module->name, module->file_name);
    g_autoptr(GString) paths = g_string_new(NULL), patterns = g_string_new(NULL);
    g_autoptr(GString) flow = g_string_new(NULL), risks = g_string_new(NULL);
    for (gsize i = 0; i < module->n_cases; i++) {
        for (gsize j = 0; j < module->cases[i]->n_performed; j++) {
            const PbPerformed *step = module->cases[i]->performed[j];
            for (gsize k = 0; k < step->n_generates; k++) {
                g_autofree char *made =
                    g_strdup_printf("TC%zu makes %s", i + 1, step->generates[k]);
                add_once(flow, start, made);
            }
            for (gsize k = 0; k < step->n_deeds; k++) {
                const PbSelector *element = step->deeds[k]->element;
                for (gsize hop = 0; element != NULL && hop < element->n_hops; hop++) {
                    add_once(patterns, start, element->hops[hop]->by);
                    add_once(paths, start,
                             g_hash_table_lookup(source_ids, element->hops[hop]->value));
                }
            }
        }
    }
    for (gsize i = 0; i < json_array_size(failures); i++) {
        const json_t *failure = json_array_get(failures, i);
        g_autofree char *risk = g_strdup_printf("%s (%s)", json_text_at(failure, "test"),
                                                json_text_at(failure, "category"));
        add_once(risks, start,
                 g_str_equal(json_text_at(failure, "module"), module->name) ? risk : NULL);
    }
    return memory_set_lines(authoring, MANAGER, "Module → Source Path Mappings", start, paths->str,
                            error) &&
           memory_set_lines(authoring, MANAGER, "Selector Patterns", start, patterns->str, error) &&
           memory_set_lines(authoring, MANAGER, "Data Flow", start, flow->str, error) &&
           memory_set_lines(authoring, MANAGER, "Known Risks", start, risks->str, error);
}
