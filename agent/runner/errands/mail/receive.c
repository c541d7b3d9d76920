/* Waits for a message or for a number of them, or makes sure that none comes. */
#include "agent/runner/errands/datum.h"
#include "agent/runner/errands/mail/inbox.h"
#include "agent/runner/errands/mail/mail.h"
#include "agent/runner/state/template.h"
#include "common/clock.h"

#define POLL_MS 250
#define LISTED_LETTERS 5

static Inbox *open_inbox(RunningJob *job, GError **error)
{
    g_autoptr(PbInbox) settings = message_copy(job->spec->target->inbox);
    char **const fields[] = {&settings->url, &settings->user, &settings->password};
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        if (!template_expand_field(job, fields[i], error))
            return NULL;
    return inbox_open(settings, job->port->cancellable, error);
}

void mail_begin_test(RunningTest *test)
{
    if (test->job->spec->target->inbox == NULL || (test->spec != NULL && !test->spec->reads_mail))
        return;
    g_autoptr(GError) error = NULL;
    Inbox *inbox = open_inbox(test->job, &error);
    if (inbox != NULL)
        g_datalist_set_data_full(&test->kept, "inbox", inbox, inbox_free);
    else
        g_datalist_set_data_full(&test->kept, "no inbox", failure_from_error(error), message_free);
}

static gboolean says(const RunningErrand *run, const char *text, const PbWords *words,
                     GError **error)
{
    g_autofree char *wanted = words != NULL ? errand_reveal(run, words->text, error) : NULL;
    return words == NULL ||
           (wanted != NULL && datum_compares(&(Datum){.text = (char *)text}, PB_COMPARISON_CONTAINS,
                                             FALSE, wanted, error));
}

static gboolean is_to(const Letter *letter, const char *address)
{
    return g_ptr_array_find_with_equal_func(letter->recipients, address, g_str_equal, NULL);
}

static gboolean fits(const RunningErrand *run, const Letter *letter, const char *address,
                     GError **error)
{
    return *error == NULL && is_to(letter, address) &&
           says(run, letter->subject, run->errand->subject, error) &&
           says(run, letter->text, run->errand->body, error);
}

/* One that a step has taken does not answer what the test has done since, nor a second wait. */
static gboolean may_answer_again(const RunningErrand *run, const Letter *letter,
                                 const char *address)
{
    return letter->deeds == run->test->deeds && !g_str_equal(run->errand->aspect, "another") &&
           !(run->errand->once &&
             g_ptr_array_find_with_equal_func(letter->awaited, address, g_str_equal, NULL));
}

static Letter *find_letter(const RunningErrand *run, const GPtrArray *letters, const char *address,
                           GError **error)
{
    Letter *again = NULL;
    for (guint i = 0; i < letters->len; i++) {
        Letter *letter = letters->pdata[i];
        if (!fits(run, letter, address, error))
            continue;
        if (!letter->taken)
            return letter;
        if (may_answer_again(run, letter, address))
            again = letter;
    }
    return again;
}

static PbFailure *explain(const PbErrand *errand, const GPtrArray *letters, const char *address)
{
    g_autoptr(GString) wanted = g_string_new(NULL), seen = g_string_new(NULL);
    g_string_printf(wanted, "%s e-mail to %s", errand->negated ? "no" : "a new",
                    errand->address->text);
    if (errand->subject != NULL)
        g_string_append_printf(wanted, " with the subject \"%s\"", errand->subject->text);
    if (errand->body != NULL)
        g_string_append_printf(wanted, " that says \"%s\"", errand->body->text);
    /* Mail for others is listed only when it may show a slip in the address. */
    for (int any = 0; any < 2 && seen->len == 0; any++) {
        for (guint i = letters->len, listed = 0; i-- > 0 && listed < LISTED_LETTERS;) {
            const Letter *letter = letters->pdata[i];
            if (any || is_to(letter, address))
                g_string_append_printf(
                    seen, "%s\"%s\" to %s%s", listed++ > 0 ? ", " : "", letter->subject,
                    letter->recipients->len > 0 ? (char *)letter->recipients->pdata[0] : "nobody",
                    letter->taken && !errand->negated ? " (already read)" : "");
        }
    }
    return failure_expecting(wanted->str,
                             seen->len > 0 ? seen->str : "no mail since the test began");
}

static void take(RunningErrand *run, Letter *letter, const char *address)
{
    if (run->errand->once || run->errand->value != NULL)
        g_ptr_array_add(letter->awaited, g_strdup(address));
    letter->taken = TRUE;
    letter->deeds = run->test->deeds;
    g_datalist_set_data(&run->test->kept, "letter", letter);
    g_autofree char *text = g_strdup_printf("From: %s\nTo: %s\n\n%s", letter->sender,
                                            run->errand->address->text, letter->text);
    errand_attach(run, "mail", letter->subject, text);
    set_textf(&run->record->witness, "\"%s\" from %s", letter->subject, letter->sender);
}

static PbFailure *watch(RunningErrand *run, Inbox *inbox, const char *address)
{
    const PbErrand *errand = run->errand;
    const StepLimits *limits = &run->step->limits;
    gint64 until_us = MIN(deadline_in_ms(errand->patient ? limits->wait_ms : limits->expect_ms),
                          limits->deadline_us);
    for (g_autoptr(GError) error = NULL;; g_usleep(POLL_MS * 1000)) {
        gboolean is_last = deadline_passed(until_us);
        const GPtrArray *letters = inbox_refresh(inbox, errand_cancellable(run), &error);
        Letter *letter = letters != NULL ? find_letter(run, letters, address, &error) : NULL;
        if (error != NULL)
            return failure_from_error(error);
        if (letter != NULL)
            take(run, letter, address);
        if (letter != NULL || is_last)
            return (letter == NULL) == errand->negated ? NULL : explain(errand, letters, address);
    }
}

/* Takes each letter that fits. Returns: (transfer full): NULL if their number is right. */
static PbFailure *count_once(RunningErrand *run, Inbox *inbox, const char *address, guint *count)
{
    g_autoptr(GError) error = NULL;
    const GPtrArray *letters = inbox_refresh(inbox, errand_cancellable(run), &error);
    *count = 0;
    for (guint i = 0; letters != NULL && i < letters->len; i++) {
        Letter *letter = letters->pdata[i];
        if (!fits(run, letter, address, &error))
            continue;
        ++*count;
        if (!letter->taken)
            take(run, letter, address);
    }
    g_auto(Datum) datum = {g_strdup_printf("the number of %se-mails to %s",
                                           run->errand->subject || run->errand->body ? "such " : "",
                                           run->errand->address->text)};
    datum_set_number(&datum, *count);
    return error != NULL ? failure_from_error(error) : datum_conclude(run, &datum);
}

/* A number that one more message would spoil must last as long as "no e-mail" does. */
static PbFailure *watch_number(RunningErrand *run, Inbox *inbox, const char *address)
{
    const PbErrand *errand = run->errand;
    const StepLimits *limits = &run->step->limits;
    gboolean is_floor = !errand->negated && (errand->comparison == PB_COMPARISON_AT_LEAST ||
                                             errand->comparison == PB_COMPARISON_MORE);
    gint64 until_us = deadline_in_ms(limits->wait_ms);
    for (gboolean has_held = FALSE;; g_usleep(POLL_MS * 1000)) {
        gboolean is_last = deadline_passed(MIN(until_us, limits->deadline_us));
        guint count = 0;
        g_autoptr(PbFailure) failure = count_once(run, inbox, address, &count);
        if (failure == NULL ? is_floor || (is_last && has_held)
                            : is_last || failure->cause != PB_CAUSE_CHECK ||
                                  count > g_ascii_strtoull(errand->value->text, NULL, 10))
            return g_steal_pointer(&failure);
        if (failure == NULL && !has_held)
            until_us = deadline_in_ms(limits->expect_ms);
        has_held |= failure == NULL;
    }
}

PbFailure *mail_receive(RunningErrand *run)
{
    Inbox *inbox = g_datalist_get_data(&run->test->kept, "inbox");
    const PbFailure *unread = g_datalist_get_data(&run->test->kept, "no inbox");
    if (inbox == NULL)
        return unread != NULL
                   ? message_copy(unread)
                   : failure_new(PB_CAUSE_TEST,
                                 "The test has no inbox. Set registry.targets.%s.inbox.url "
                                 "to an IMAP server or to Mailpit.",
                                 run->job->spec->target->name);
    if (run->errand->address == NULL)
        return failure_new(PB_CAUSE_TEST, "Other tests may share the inbox, so say to whom, as in: "
                                          "2 emails were sent to bo@example.com.");
    g_autoptr(GError) error = NULL;
    g_autofree char *written = errand_reveal(run, run->errand->address->text, &error);
    if (written == NULL)
        return failure_from_error(error);
    if (!g_regex_match_simple("^[^\\s@<>]+@[^\\s@<>]+$", written, 0, 0))
        return failure_new(PB_CAUSE_TEST, "\"%s\" is not an e-mail address.", written);
    g_autofree char *address = g_ascii_strdown(written, -1);
    PbFailure *failure = run->test->session->opened ? execution_look(run->execution) : NULL;
    return failure != NULL
               ? failure
               : (run->errand->value != NULL ? watch_number : watch)(run, inbox, address);
}
