// Read after the precompiled header, for what cannot be stored in one. See prefix.h.
#pragma clang system_header
#ifdef __SYCL_DEVICE_ONLY__
template <class T> struct __sycl_cc_fields {
    static constexpr auto count = __builtin_num_fields(T);
};
template <class T> struct __sycl_cc_bases {
    static constexpr auto count = __builtin_num_bases(T);
};
template <class T, unsigned I> struct __sycl_cc_field {
    static decltype(__builtin_field_type(T, I)) get();
};
template <class T, unsigned I> struct __sycl_cc_base {
    static decltype(__builtin_base_type(T, I)) get();
};
#endif
