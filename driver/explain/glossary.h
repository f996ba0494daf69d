/* The names that the journal and the time report print, with their meanings. */
#ifndef EXPLAIN_GLOSSARY_H
#define EXPLAIN_GLOSSARY_H

struct term {
    const char *name, *meaning;
};

/* A list of terms ends with one that is zeroed, and so does the list of chapters. */
struct chapter {
    const char *title, *kind; /* "Kinds of step", and what one of its terms is: "a kind of step" */
    const struct term *terms;
};

extern const struct chapter glossary[];

#endif
