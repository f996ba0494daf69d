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

#define WIDE(text) JOIN(U, text)
#define JOIN(a, b) a##b
#define FOUR(text) text text text text

#line 1 "/probed/macro"
static_assert(sizeof __FILE__);
#line 1 "/probed/joined"
static_assert(sizeof "in " __FILE__);
#line 1 "/probed/wide"
static_assert(sizeof WIDE(__FILE__));
#line 1 "/probed/long"
static_assert(sizeof FOUR(FOUR(FOUR(FOUR(FOUR(__FILE__))))));
#line 1 "/probed/unevaluated"
static_assert(true, "in " __FILE__);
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
