#include "store/account.h"

#include "store/local.h"
#include "store/memo.h"

#include <math.h>

/* A server that has nothing yet may cost this share of the work. */
static const double ALLOWED_SHARE = 0.1;
/* One slow answer is forgiven, and a good past excuses only so much. */
static const double MOST_DEBT = 6, MOST_CREDIT = 30;

static struct strs key_of(enum service service, const struct settings *settings)
{
    return STRS("account", str_format("%d", service), settings->of[SET_REMOTE_CACHE].text);
}

void account_clear(enum service service, const struct settings *settings)
{
    struct strs key = key_of(service, settings);
    memo_forget(settings, &key);
}

/* Two calls at once may lose one's entry, which does no harm. */
void account_add(enum service service, struct balance balance, const struct settings *settings)
{
    struct strs key = key_of(service, settings), kept = {0};
    double before =
               memo_load(settings, &key, &kept) && kept.count ? strtod(kept.items[0], NULL) : 0,
           credit = fmin(before + balance.saved + balance.work * ALLOWED_SHARE - balance.waited,
                         MOST_CREDIT);
    store_count(COUNT_WAITED_MS, (uint64_t)(balance.waited * 1000));
    if (credit < -MOST_DEBT) {
        outage_begin(service,
                     str_format("it is too slow: the %s have cost %.0f s more than they are worth",
                                service == SERVICE_UPLOAD ? "uploads" : "downloads", -credit),
                     settings);
        credit = 0;
    }
    kept = STRS(str_format("%f", credit));
    if (credit < before || credit > before)
        memo_store(settings, &key, &kept, &(struct strs){0});
}
