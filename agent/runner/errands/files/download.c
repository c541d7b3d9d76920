#include "agent/runner/errands/files/download.h"

#include <sys/stat.h>

#include "agent/resolve/text/text.h"
#include "agent/resolve/text/values.h"
#include "agent/runner/errands/datum.h"
#include "agent/runner/errands/files/contents.h"

static const char *find_name(const RunningErrand *run)
{
    const PbScreen *screen = run->execution->screen;
    const PbWords *wanted = run->errand->address;
    for (gsize i = screen->n_downloads; i-- > 0;)
        if (wanted == NULL || g_pattern_match_simple(wanted->text, screen->downloads[i]))
            return screen->downloads[i];
    return NULL;
}

static PbFailure *find_download(RunningErrand *run)
{
    const PbScreen *screen = run->execution->screen;
    const PbWords *wanted = run->errand->address;
    if (wanted == NULL && screen->n_downloads > 1)
        return failure_new(
            PB_CAUSE_TEST,
            "Several files were downloaded. Name one, as in: the downloaded file \"%s\".",
            screen->downloads[0]);
    g_autofree char *expected = g_strdup_printf("%s to have been downloaded since the last action",
                                                wanted != NULL ? wanted->text : "a file");
    return find_name(run) != NULL
               ? NULL
               : failure_expecting(expected,
                                   screen->n_downloads > 0 ? screen->downloads[0] : "none");
}

static gboolean has_cells(const GPtrArray *cells, const PbErrand *errand)
{
    gsize held = 0;
    for (gboolean found = TRUE; found && held < errand->n_values; held += found) {
        found = FALSE;
        for (guint j = 0; !found && j < cells->len; j++)
            found = text_is_value(cells->pdata[j], errand->values[held]->text);
    }
    return held == errand->n_values;
}

static char *join_cells(const GPtrArray *cells)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < cells->len; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", (char *)cells->pdata[i]);
    return g_string_free(text, FALSE);
}

static void find_row(const PbErrand *errand, const GPtrArray *rows, Datum *datum)
{
    gboolean heads = g_str_equal(errand->aspect, "columns");
    for (gsize i = 0; i < errand->n_values; i++)
        set_textf(&datum->name, "%s%s\"%s\"", datum->name, i > 0 ? ", " : " ",
                  errand->values[i]->text);
    for (guint i = !heads; datum->text == NULL && i < (heads ? MIN(rows->len, 1) : rows->len); i++)
        datum->text = has_cells(rows->pdata[i], errand) ? join_cells(rows->pdata[i]) : NULL;
    /* With two columns denied, one may be there and not the other. */
    datum->is_absent = rows->len > 0 && (!heads || errand->n_values == 1);
    datum->instead = heads && rows->len > 0
                         ? join_cells(rows->pdata[0])
                         : g_strdup_printf("none among its %u rows", MAX(rows->len, 1) - 1);
}

static gint64 count_lines(const char *text)
{
    gint64 count = 0;
    for (; *text != '\0'; text++)
        count += *text == '\n' || text[1] == '\0';
    return count;
}

/* As it is written, and cell by cell: in 3,120 there is a 120. */
static char *searched_text(const Contents *contents)
{
    GString *text = g_string_new(contents->text);
    for (guint i = 0; contents->rows != NULL && i < contents->rows->len; i++) {
        g_autofree char *row = join_cells(contents->rows->pdata[i]);
        g_string_append_printf(text, "\n%s", row);
    }
    return g_string_free(text, FALSE);
}

static void read_aspect(const PbErrand *errand, const Contents *contents, Datum *datum)
{
    const char *aspect = errand->aspect;
    if (g_str_equal(aspect, "pages") && contents->pages > 0)
        datum_set_number(datum, contents->pages);
    else if (g_str_equal(aspect, "pages"))
        datum->instead = g_strdup("that it is not a PDF");
    else if (contents->text == NULL)
        datum->instead = g_strdup("a PDF that has no text to read");
    else if (g_str_equal(aspect, "text"))
        datum->text = errand->comparison == PB_COMPARISON_CONTAINS
                          ? searched_text(contents)
                          : g_strchomp(g_strdup(contents->text));
    else if (g_str_equal(aspect, "lines"))
        datum_set_number(datum, count_lines(contents->text));
    else if (contents->rows == NULL)
        datum->instead = g_strdup("that it is not a CSV or XLSX file");
    else if (g_str_equal(aspect, "rows"))
        datum_set_number(datum, MAX(contents->rows->len, 1) - 1);
    else
        find_row(errand, contents->rows, datum);
}

static PbFailure *check_size(const RunningErrand *run, Datum *datum, gint64 size)
{
    const PbErrand *errand = run->errand;
    if (errand->value == NULL) {
        datum->text = size > 0 ? g_strdup_printf("%" G_GINT64_FORMAT " bytes", size) : g_strdup("");
        return datum_conclude(run, datum);
    }
    char *suffix = NULL;
    double amount = g_ascii_strtod(errand->value->text, &suffix);
    g_autofree char *unit = g_ascii_strdown(*suffix != '\0' ? suffix : errand->unit, -1);
    if (suffix == errand->value->text || !key_is(unit, "b|kb|mb"))
        return failure_new(PB_CAUSE_TEST, "Write a size like 200 bytes, 10 KB or 1.5 MB.");
    datum_set_number(datum, size);
    return datum_conclude_against(run, datum,
                                  (gint64)(amount * (*unit == 'm'   ? 1 << 20
                                                     : *unit == 'k' ? 1 << 10
                                                                    : 1)));
}

static char *name_aspect(const char *aspect, const char *file)
{
    return g_strdup_printf(key_is(aspect, "lines|pages") ? "the number of %2$s of %1$s"
                           : g_str_equal(aspect, "rows")
                               ? "the number of %2$s below the header of %1$s"
                           : g_str_equal(aspect, "size")    ? "the %2$s in bytes of %1$s"
                           : g_str_equal(aspect, "row")     ? "in %1$s a %2$s with"
                           : g_str_equal(aspect, "columns") ? "in %1$s the %2$s"
                                                            : "the %2$s of %1$s",
                           file, aspect);
}

PbFailure *download_read(RunningErrand *run)
{
    PbFailure *failure = errand_await(run, find_download);
    if (failure != NULL)
        return failure;
    const char *name = find_name(run), *aspect = run->errand->aspect;
    g_auto(Datum) datum = {name_aspect(aspect, name), .any_case = TRUE};
    if (g_str_equal(aspect, "name")) {
        datum.text = g_strdup(name);
        return datum_conclude(run, &datum);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) file = errand_inspect(run, "download", name, "", &error);
    struct stat status;
    if (file == NULL || stat(json_text_at(file, "path"), &status) != 0)
        return error != NULL
                   ? failure_from_error(error)
                   : failure_new(PB_CAUSE_ENVIRONMENT, "The browser did not keep %s.", name);
    g_autofree char *title = g_strdup_printf("%s, %jd bytes", name, (intmax_t)status.st_size);
    errand_attach(run, "download", title, "");
    if (g_str_equal(aspect, "size"))
        return check_size(run, &datum, status.st_size);
    if (status.st_size > MAX_CONTENT_BYTES)
        return failure_new(PB_CAUSE_TEST, "%s is past the limit of 64 MiB for reading.", name);
    g_auto(Contents) contents = {0};
    if (!contents_read(&contents, json_text_at(file, "path"), name, run->step->limits.deadline_us,
                       &error))
        return failure_new(error_is(error, QA_ERROR_UNAVAILABLE) ? PB_CAUSE_ENVIRONMENT
                                                                 : PB_CAUSE_CHECK,
                           "The downloaded file %s cannot be read: %s.", name, error->message);
    errand_attach(run, "download", title, contents.text != NULL ? contents.text : "");
    read_aspect(run->errand, &contents, &datum);
    return datum_conclude(run, &datum);
}
