/* A test or suite file that is being edited. Its comments, quoting and layout stay as they are.
 *
 * A suite's "steps" are the paths of its tests. Indexes count from 0. Each change is read back,
 * and one that would alter anything else, as an anchor can make it, is refused and changes
 * nothing. Only test_file_save() writes. */
#pragma once

#include <glib.h>

typedef struct TestFile TestFile;

/* Returns: (transfer full): with its first test chosen. */
TestFile *test_file_read(const char *path, GError **error);
/* For a file that is not there yet. @text may be as little as "steps:\n", or "tests:\n". */
TestFile *test_file_new(const char *path, const char *text, GError **error);
void test_file_free(TestFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestFile, test_file_free)

/* A file may hold several tests, and the rest of these calls are about the chosen one. */
guint test_file_test_count(const TestFile *file);
void test_file_choose(TestFile *file, guint test);
/* Returns: the index of the test that @line, from 1, is in. */
guint test_file_test_at(const TestFile *file, guint line);

/* Chooses the test and the list, such as a phrase's, that has the step @text: at @line, or else
 * in only one place. Sets @index. */
gboolean test_file_find(TestFile *file, guint line, const char *text, guint *index, GError **error);

guint test_file_step_count(const TestFile *file);
/* Returns: (transfer full): the sentences, without their outer white space. */
GStrv test_file_steps(const TestFile *file);
/* As in Step.line. */
guint test_file_line_of(const TestFile *file, guint index);
/* Returns: (transfer none) (nullable): the text at a dotted @key, such as "name". */
const char *test_file_get(const TestFile *file, const char *key);

/* The step keeps its options, such as a timeout. */
gboolean test_file_replace(TestFile *file, guint index, const char *text, GError **error);
/* Before @index, which may be the count. */
gboolean test_file_insert(TestFile *file, guint index, const char *text, GError **error);
gboolean test_file_delete(TestFile *file, guint index, GError **error);
/* So that it has the index @to. */
gboolean test_file_move(TestFile *file, guint from, guint to, GError **error);
/* A step that is still there keeps its comments and options, and so does one that is reworded
 * in its place. */
gboolean test_file_set_steps(TestFile *file, const char *const *steps, GError **error);
/* Sets a top-level key that holds text, such as "name" or "target". */
gboolean test_file_set(TestFile *file, const char *key, const char *text, GError **error);

/* Returns: (transfer none): the whole text, until the next change. Set it back to undo. */
const char *test_file_text(const TestFile *file);
gboolean test_file_set_text(TestFile *file, const char *text, GError **error);

/* Whether the disk no longer has what was last read or saved. */
gboolean test_file_is_stale(const TestFile *file);
/* Atomic. QA_ERROR_PRECONDITION if the file is stale, and then nothing is written. */
gboolean test_file_save(TestFile *file, GError **error);
