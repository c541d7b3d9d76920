/* A thing that some words may mean, and how well they fit it. Nothing is summed: the fields of a
 * Rank are compared in turn. */
#pragma once

#include "agent/resolve/outline/outline.h"

typedef enum {
    TIER_EXACT,
    TIER_INFERRED, /* Exact, but the name is only inferred. */
    TIER_NEAR,     /* An inflection, a synonym, or a label with a decoration. */
    TIER_PART,     /* Some words of a longer label. */
    TIER_PROSE,    /* Some words of a longer text. */
    TIER_MARKUP,
    TIER_TRACE, /* Never taken, but too like it to say that there is none. */
} Tier;

/* Lower is better. */
typedef struct {
    guint8 loose;
    guint8 band; /* Of its own tier and its anchors': whole, in part, or by markup. */
    guint8 absent;
    guint8 cost;
    guint8 layer;  /* In a popup, in a dialog, or on the page. */
    guint8 second; /* Of a kind that the slot takes only for want of another. */
    guint8 tier;
    guint8 misfit;
    guint8 anchor_tier;
    guint8 depth;
} Rank;

typedef struct {
    Thing *thing;
    Tier tier, anchor_tier;
    guint8 misfit, depth;
    gboolean loose;
    gboolean generic;   /* Any item would do, so one collection has yet to be chosen. */
    gboolean assumed;   /* The noun stands for items only where they are counted or narrowed. */
    gboolean by_name;   /* No kind was said. */
    gboolean numbered;  /* The text goes on with a number, as "March 2" does. */
    gboolean mentioned; /* Its item only speaks of it, as a row does of its manager. */
    gboolean
        if_current;    /* It stands for a page, which is shown only while it is the current one. */
    gboolean is_title; /* It is the title of an item that the words describe. */
    gboolean is_term;  /* The project has said that the words mean this. */
    const PbWords *label, *noun;
} Match;

/* The kinds that a slot takes. */
typedef struct {
    Kinds first, second;
    Kinds only_said; /* Taken only if the words say their kind. */
    gboolean acts;   /* It must be within reach. */
    gboolean counts; /* It is counted, or picked by its position. */
    gboolean sees;   /* It is claimed to be shown. */
} Want;

/* Everything that a Ref may mean. */
typedef struct {
    GArray *matches;
    /* With no match, there is no such thing; else it may only have been described in vain. */
    gboolean conclusive;
    gboolean indefinite; /* Any one of them will do. */
    Kinds sought;
    guint tone;
    const PbWords *name;  /* What was sought, if it had one. */
    const PbWords *route; /* The name of a page, a section or a form, which a link may have too. */
    const PbRef *missed;  /* The place or the owner that is not there. */
    Thing *within;        /* The place that was searched. */
    Thing *closed;        /* What has to be opened for that place to be there. */
    gboolean names_view;  /* The words call that a view or a tab, so even a check may open it. */
    /* A collection that does not now draw the end that a position counts from. */
    Thing *drawn_in_part;
    gboolean from_end;
} Found;

#define MATCH_AT(matches, i) (&g_array_index(matches, Match, i))

static inline GArray *matches_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Match));
}

static inline int rank_compare(Rank a, Rank b)
{
    return memcmp(&a, &b, sizeof a);
}

/* A reading is as good as its worst slot. */
static inline Rank rank_worst(Rank a, Rank b)
{
    for (gsize i = 0; i < sizeof a; i++)
        ((guint8 *)&a)[i] = MAX(((guint8 *)&a)[i], ((guint8 *)&b)[i]);
    return a;
}
