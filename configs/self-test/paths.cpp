// Compiles only if the prefix map, which turns this file's path into "@", reaches the usual ways in
// which a program learns that path. The recorder must see the last lambda, which no map covers.
constexpr bool holds(const char *text, char wanted)
{
    return *text && (*text == wanted || holds(text + 1, wanted));
}

constexpr bool is_mapped(const char *text)
{
    return holds(text, '@') && !holds(text, '/');
}

template <class Type> constexpr bool name_is_mapped(Type)
{
    return is_mapped(__PRETTY_FUNCTION__);
}

constexpr auto lambda = [] {};
constexpr struct {
} unnamed;

static_assert(is_mapped(__FILE__) && is_mapped(__BASE_FILE__));
// icpx gives only the file's name here.
static_assert(!holds(__builtin_FILE(), '/'));
static_assert(name_is_mapped(lambda) && name_is_mapped(unnamed));

#line 1 "/unmapped"
constexpr auto elsewhere = [] {};
static_assert(!name_is_mapped(elsewhere));
