/* Reads steps against recorded Screens, with no browser. Each line of standard input is a JSON
 * object, and gets one as its answer. "screen" names the file, and one of these says what to do:
 *
 *   "step": TEXT      gives the step's result up to its first action. "fresh": true begins a test,
 *                     "change" is "wrap" or "banner", and "readings": true adds every reading.
 *                     "ballot": true adds what a model would be asked, and each answer's result.
 *   "outline": true   lists the things.
 *   "misread": true   lists the controls whose name in English is read back as something else. */
#include <stdio.h>

#include "agent/model/ballot.h"
#include "agent/resolve/clause.h"
#include "agent/resolve/outline/describe.h"
#include "agent/resolve/outline/facts.h"
#include "agent/resolve/outline/outline.h"
#include "agent/resolve/resolve.h"
#include "agent/resolve/say/say.h"
#include "tests/tools/changed_screens.h"

#define MOST_CONTROLS_SAID 60

static PbScreen *read_screen(const char *path)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    PbScreen *screen = g_file_get_contents(path, &bytes, &size, &error)
                           ? message_unpack(&pb_screen__descriptor, bytes, size, &error)
                           : NULL;
    g_assert_no_error(error);
    /* No later look will come. */
    set_text(&screen->pending, "");
    set_text(&screen->expecting, "");
    return screen;
}

static json_t *list_things(const PbScreen *screen)
{
    g_autoptr(Outline) outline = outline_new(screen);
    json_t *things = json_array();
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        g_autofree char *kinds = g_strdup_printf("%" G_GINT64_MODIFIER "x", thing->kinds);
        json_t *names = json_array();
        for (guint j = 0; thing->names != NULL && j < thing->names->len; j++)
            json_array_append_new(names, json_string(g_array_index(thing->names, Name, j).text));
        json_array_append_new(things,
                              json_pack("{si si si ss so si sb si}", "node", thing->node, "from",
                                        thing->from, "to", thing->to, "kinds", kinds, "names",
                                        names, "parts", thing_part_count(thing), "furniture",
                                        thing->furniture, "tone", thing->tone));
    }
    return json_pack("{so so}", "things", things, "screen", message_to_json(screen));
}

static json_t *describe_choice(const Outline *outline, const Choice *choice)
{
    json_t *things = json_array();
    for (guint i = 0; choice->matches != NULL && i < MIN(choice->matches->len, 6); i++) {
        const Thing *thing = choice_thing(choice, i);
        g_autofree char *words = thing_describe(outline, thing);
        json_array_append_new(things, json_sprintf("%d %s", thing->node, words));
    }
    return json_pack("{so sb}", "things", things, "trace", choice->has_trace);
}

static json_t *describe_reading(Finder *finder, const char *step, const PbForm *form)
{
    g_auto(Clause) clause = clause_of_form(finder, form);
    const PbClaim *claim = form->claim != NULL ? form->claim : form->condition;
    const PbInstruction *act = form->instruction;
    const Meaning *meaning = clause.meanings->len > 0 ? MEANING_AT(&clause, 0) : NULL;
    g_autofree char *words =
        claim != NULL ? say_claim(&(Saying){step}, claim, NULL)
        : meaning != NULL
            ? say_task(&(Saying){step, finder}, &meaning->task)
            : say_task(&(Saying){step}, &(Task){act, act->act, act->verb, act->option,
                                                act->value != NULL ? act->value->text : NULL});
    json_t *rank = json_array(), *found = json_array();
    for (gsize i = 0; meaning != NULL && i < sizeof(Rank); i++)
        json_array_append_new(rank, json_integer(((const guint8 *)&meaning->rank)[i]));
    if (meaning == NULL)
        json_array_append_new(found, describe_choice(finder->outline, &clause.miss.choice));
    for (guint i = 0; meaning != NULL && claim != NULL && i < meaning->grounded.subjects->len;
         i++) {
        const Subject *subject = SUBJECT_AT(&meaning->grounded, i);
        json_array_append_new(found, describe_choice(finder->outline, &subject->things));
        if (subject->inner != NULL && subject->inner->len > 0)
            json_array_append_new(found,
                                  describe_choice(finder->outline, (Choice *)subject->inner->data));
    }
    return json_pack("{ss so so si}", "reading", words, "rank", rank, "found", found, "nearness",
                     clause.miss.nearness);
}

static json_t *list_readings(const PbScreen *screen, const char *step, const Memory *memory)
{
    g_autoptr(Outline) outline = outline_new(screen);
    g_auto(Finder) finder = finder_new(outline, memory, NULL);
    g_autoptr(Sentence) sentence = sentence_new(step);
    sentence_seek_clause(sentence);
    g_autoptr(GPtrArray) ends = sentence_ends(sentence);
    json_t *readings = json_array();
    for (guint i = 0; i < ends->len; i++) {
        g_autoptr(GPtrArray) forms = sentence_forms(sentence, ends->pdata[i]);
        for (guint j = 0; j < forms->len; j++)
            json_array_append_new(readings, describe_reading(&finder, step, forms->pdata[j]));
    }
    return readings;
}

static json_t *read_step(const PbScreen *screen, const char *step, Memory *memory)
{
    g_autoptr(PbStepResult) result = pb_step_result_new();
    g_autoptr(Reading) reading = reading_new(step, memory, NULL, 0, result);
    gboolean acts = FALSE;
    while (!reading_is_finished(reading) && result->failure == NULL && !acts) {
        g_auto(Move) move = reading_next(reading, screen);
        if ((acts = move.kind == MOVE_ACT))
            reading_acted(reading, move.action, NULL);
        if ((result->failure = g_steal_pointer(&move.failure)) != NULL)
            reading_suggest(reading, screen, result->failure);
    }
    json_t *answer = message_to_json(result);
    json_object_set_new(answer, "acts", json_boolean(acts));
    return answer;
}

static json_t *describe_ballot(const PbScreen *screen, const char *step, const Memory *memory)
{
    g_autoptr(Choices) choices = choices_find(screen, memory, step);
    if (choices == NULL)
        return json_null();
    json_t *results = json_array();
    for (guint i = 0; i < choices->candidates->len; i++) {
        g_autoptr(json_t) answer = json_pack("{so}", "choice", json_sprintf("%u", i + 1));
        if (ballot_read(choices, FALSE, answer) == VOTE_NONE) {
            json_array_append_new(results, json_null());
            continue;
        }
        g_autoptr(Memory) supposing = memory_copy(memory);
        memory_suppose(supposing, CANDIDATE_AT(choices, i)->term);
        json_array_append_new(results, read_step(screen, step, supposing));
    }
    g_autofree char *instructions = ballot_instructions(""),
                    *prompt = ballot_prompt("", step, choices, FALSE),
                    *reversed = ballot_prompt("", step, choices, TRUE);
    return json_pack("{ss s[ss] so so}", "instructions", instructions, "prompts", prompt, reversed,
                     "schema", ballot_schema(choices), "results", results);
}

static json_t *list_misread(const PbScreen *screen, const Memory *memory)
{
    g_autoptr(Outline) outline = outline_new(screen);
    json_t *misread = json_array();
    int said = 0;
    for (guint i = 0; i < outline->things->len && said < MOST_CONTROLS_SAID; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, KINDS_PRESSED | KINDS_FIELD) || thing_is_blocked(outline, thing) ||
            view_node(outline->view, thing->node)->offered)
            continue;
        g_auto(Finder) finder = finder_new(outline, memory, NULL);
        g_autofree char *words = say_thing(&finder, thing),
                        *step = g_strconcat("Hover over ", words, NULL);
        if (words == NULL)
            continue;
        said++;
        g_autoptr(Sentence) sentence = sentence_new(step);
        g_auto(Clause) clause = clause_read(&finder, sentence);
        const Thing *read = clause.meanings->len > 0 ? MEANING_AT(&clause, 0)->task.target : NULL;
        if (read == NULL || read->node != thing->node)
            json_array_append_new(misread, json_string(words));
    }
    return json_pack("{si so}", "said", said, "misread", misread);
}

int main(void)
{
    g_autoptr(Memory) memory = memory_new();
    g_autofree char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        g_autoptr(json_t) request = json_loads(line, 0, NULL);
        g_autoptr(PbScreen) screen = read_screen(json_text_at(request, "screen"));
        if (json_is_true(json_at(request, "fresh"))) {
            memory_free(memory);
            memory = memory_new();
        }
        if (g_str_equal(json_text_at(request, "change"), "wrap"))
            screen_wrap_blocks(screen);
        if (g_str_equal(json_text_at(request, "change"), "banner"))
            screen_add_banner(screen);
        g_autoptr(json_t) answer = json_is_true(json_at(request, "outline")) ? list_things(screen)
                                   : json_is_true(json_at(request, "misread"))
                                       ? list_misread(screen, memory)
                                       : read_step(screen, json_text_at(request, "step"), memory);
        if (json_is_true(json_at(request, "readings")))
            json_object_set_new(answer, "readings",
                                list_readings(screen, json_text_at(request, "step"), memory));
        if (json_is_true(json_at(request, "ballot")))
            json_object_set_new(answer, "ballot",
                                describe_ballot(screen, json_text_at(request, "step"), memory));
        g_autofree char *written = json_write(answer);
        puts(written);
        fflush(stdout);
    }
    return 0;
}
