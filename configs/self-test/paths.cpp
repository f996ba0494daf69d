// Compiles only if the prefix map, which turns this file's path into "@", reaches the usual ways in
// which a program learns that path.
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

// Of two maps, the later and longer one wins; in the debug information of this function too.
#line 1 "/out/in/file"
static_assert(__FILE__[0] == 'i');
void located()
{
}

// Releases overlook the maps in these names, which the recorder must then see.
struct converts_for_func {
    template <class Type> operator Type *()
    {
        return (void)__func__, nullptr;
    }
};
struct converts_for_pretty {
    template <class Type> operator Type *()
    {
        return (void)__PRETTY_FUNCTION__, nullptr;
    }
};
#line 1 "/probed/func"
struct {
} *first = converts_for_func();
#line 1 "/probed/pretty"
struct {
} *second = converts_for_pretty();
#line 1 "/probed/builtin"
struct {
    const char *name = __builtin_FUNCTION();
} third;
static_assert(__has_builtin(__builtin_dump_struct));
