/* The page of an interactive job, as a person uses it from afar. */
#pragma once

#include "agent/resolve/say/wording.h"
#include "agent/runner/state/running_test.h"

typedef struct {
    RunningTest *test;
    Wording *look; /* The latest; NULL once the page may have changed. */
} LivePage;

void live_page_drop_look(LivePage *live);
/* Returns: (transfer full) */
Wording *live_page_look(LivePage *live, gint64 settle_ms, GError **error);

/* An element, with what it takes to name it once it has gone. */
typedef struct {
    Wording *page; /* NULL if there is none. */
    guint64 ref;
    char *selector;
} Spot;

/* Returns: the innermost element at @at that @page has; 0 if there is none. */
guint64 live_page_find(const LivePage *live, const Wording *page, Point at);
Spot spot_new(const LivePage *live, Wording *page, guint64 ref);
Spot spot_copy(const Spot *spot);
void spot_clear(Spot *spot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spot, spot_clear)

static inline Element spot_element(const Spot *spot)
{
    return (Element){spot->ref, spot->selector};
}

/* Input that a dialog or a navigation swallows is no error, as it is none at a real browser. */
gboolean live_page_deliver(LivePage *live, const PbInput *input, GError **error);

/* Returns: (transfer full) (nullable): what a field holds, even a password. */
char *live_page_read(const LivePage *live, guint64 ref);
/* An Inspector, with the LivePage as its data. */
char *live_page_inspect(gpointer live, const PbAction *action);

/* Of the page as @look has just seen it. Returns: (transfer full) */
PbPicture *live_page_picture(const LivePage *live, const Wording *look, const char *known_digest);
