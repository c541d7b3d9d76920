/* Uploads, into a file field or through the chooser that a press opens. */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"
#include "common/clock.h"

#define CHOOSER_TIMEOUT_MS 3000
#define MOST_CARRIED_MIB 50

/* @room is how many more bytes may be read. */
static json_t *read_file(const char *path, gsize *room, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file == NULL)
        return NULL;
    gsize size = g_mapped_file_get_length(file);
    if (size > *room) {
        fail(error, QA_ERROR_UNSUPPORTED,
             "a remote browser cannot take an upload of more than %d MiB", MOST_CARRIED_MIB);
        return NULL;
    }
    *room -= size;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *bytes =
        g_base64_encode((const guchar *)g_mapped_file_get_contents(file), size);
    g_autofree char *type = g_content_type_guess(name, NULL, 0, NULL);
    return json_pack("{ss ss ss}", "name", name, "mimeType", type, "buffer", bytes);
}

json_t *transfers_read_files(const PbAction *action, GError **error)
{
    g_autoptr(json_t) files = json_array();
    gsize room = (gsize)MOST_CARRIED_MIB << 20;
    for (gsize i = 0; i < action->n_arguments; i++)
        if (json_array_append_new(files, read_file(action->arguments[i], &room, error)) != 0)
            return NULL;
    return g_steal_pointer(&files);
}

/* Takes @field. */
static gboolean give_files(Web *web, json_t *field, gboolean takes_many, const PbAction *action,
                           gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) owned = field;
    if (action->n_arguments > 1 && !takes_many)
        return fail(error, QA_ERROR_INVALID, "it takes only one file");
    return web->protocol->give_files(web->tab, owned, action, deadline_us, error);
}

static gboolean answer_chooser(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    gint64 open_by = MIN(deadline_us, deadline_in_ms(CHOOSER_TIMEOUT_MS));
    while (web->chooser == NULL && web_wait(web, open_by, error))
        ;
    if (*error != NULL)
        return FALSE;
    if (web->chooser == NULL)
        return fail(error, QA_ERROR_INVALID, "no file chooser opened");
    return give_files(web, g_steal_pointer(&web->chooser), web->chooser_takes_many, action,
                      deadline_us, error);
}

static gboolean press(Web *web, guint64 ref, gint64 deadline_us, GError **error)
{
    Point at;
    if (!pointer_aim(web, ref, TRUE, &at, deadline_us, error))
        return FALSE;
    const PointerStep steps[] = {
        {POINTER_MOVE, at}, {POINTER_DOWN, at, FALSE, 1}, {POINTER_UP, at, FALSE, 1}};
    return pointer_send(web, steps, G_N_ELEMENTS(steps), deadline_us, error);
}

gboolean transfers_upload(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    if (web->protocol->give_files == NULL)
        return web_refuse(web, "upload files", error);
    if (action->ref == 0)
        return answer_chooser(web, action, deadline_us, error);
    const Frame *frame = frame_of(web, action->ref, deadline_us, error);
    if (frame == NULL || !frames_begin_action(web, deadline_us, error))
        return FALSE;
    g_autoptr(json_t) field =
        element_run(web, action->ref, "findFileField", json_array(), deadline_us, error);
    if (field == NULL)
        return FALSE;
    if (json_at(field, "ref") == NULL)
        return press(web, action->ref, deadline_us, error) &&
               answer_chooser(web, action, deadline_us, error);
    json_t *element =
        frame_find_element(frame, (json_int_t)json_number_at(field, "ref"), deadline_us, error);
    return element != NULL &&
           give_files(web, element, json_flag_at(field, "multiple"), action, deadline_us, error);
}
