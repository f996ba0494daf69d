// Shows whether a compiler's prefix maps work as sycl-cc expects, and whether the recorder sees
// each way in which a path becomes text of the program.

// One map turns this file's path into "@".
static_assert(__FILE__[0] == '@' && __BASE_FILE__[0] == '@');

// Of two maps, the later and longer one wins; in the debug information of this function too.
#line 1 "/out/in/file"
static_assert(__FILE__[0] == 'i');
void located()
{
}

#define FOUR(text) text text text text
#define DROP(text)
#define EXPAND(text) DROP(text)
#define EXPAND_JOINED(a, b) EXPAND(a##b)

static_assert(sizeof "/probed/literal");
static_assert(sizeof "in "
                     "/probed/joined");
static_assert(sizeof U"/probed/wide");
static_assert(sizeof FOUR(FOUR(FOUR(FOUR(FOUR("/probed/long"))))));
static_assert(true, "in "
                    "/probed/unevaluated");

#define PATH "/probed/macro"
EXPAND(PATH)
#define PASTED "/probed/pasted"
EXPAND_JOINED(PAS, TED)
#line 1 "/probed/file"
EXPAND(__FILE__)
#line 1 "/probed/name"
template <class Type> constexpr int length_of_name(Type)
{
    return sizeof __PRETTY_FUNCTION__;
}
static_assert(length_of_name([] {}));
#line 1 "relative"
_Pragma("/probed/pragma")
#pragma message("/probed"                                                                          \
                "/message")
