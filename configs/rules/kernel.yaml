# C++ that SYCL does not allow in device code. These come from the compiler's front end.
rules:
  - code: kernel-undefined-function
    summary: "a kernel calls {function|a function} whose definition the device compiler cannot see"
    cause: "The function is defined in another source file, or in a library that exists only on the host."
    fix:
      - "move the definition into a header"
      - "mark both declaration and definition SYCL_EXTERNAL, and do not use -fno-sycl-rdc"
      - "if it is a host function (malloc, rand, I/O), call it outside the kernel"
    explain: |
      Each source file's device code is compiled by itself, and the compiler takes along only the
      functions that its kernels reach. SYCL_EXTERNAL asks it to keep a function for other files'
      kernels too. The notes after the error show the chain of calls from the kernel.

      Kokkos and similar libraries have macros of their own for this, and need relocatable device
      code to be switched on.
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot call an undefined function"
        near: ['(?s)undefined function without.*?note: (?<function>''[^''\n]+'') declared here|\z']

  - code: kernel-variadic-call
    summary: "a kernel calls a variadic function such as printf"
    cause: "Devices have no C-style variable arguments. The call often hides in a logging or assertion macro."
    fix:
      - "print with sycl::ext::oneapi::experimental::printf or a sycl::stream (Kokkos::printf under Kokkos)"
      - "leave the call out of device code with #ifndef __SYCL_DEVICE_ONLY__"
    explain: |
      The restriction is on functions declared with an ellipsis; variadic templates are fine. It
      applies to every function that a kernel can reach, even through a branch that never runs.
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot call a variadic function"

  - code: kernel-function-pointer
    summary: "a kernel calls through a function pointer"
    cause: "The device compiler must know every callee at compile time."
    fix:
      - "pass a lambda or function object as a template argument instead"
      - "pass an enum, and switch on it inside the kernel"
    explain: |
      A function's host address means nothing on a device. References to functions and
      std::function count as pointers, and so does a function passed by name to a template; wrap
      it in a lambda:

        apply([](float x) { return f(x); });
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot call through a function pointer"
      - text: "taking address of a function not marked with"

  - code: kernel-virtual-call
    summary: "a kernel calls a virtual function"
    cause: "An object's table of virtual functions holds host addresses, which a device cannot use."
    fix:
      - "remove 'virtual', and make the concrete type a template parameter of the kernel"
      - "store a type tag and switch on it"
    explain: |
      The call may be inside a library type, or be a virtual destructor; the notes after the error
      lead back to the kernel. Recent compilers have the experimental extension
      sycl_ext_oneapi_virtual_functions, which needs the object to be constructed on the device.
      icpx 2025.3 does not always diagnose a virtual call, but it is still not valid SYCL.
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot call a virtual function"
      - text: "performs a virtual function call and they are illegal"
        pattern: 'error'

  - code: kernel-global-variable
    summary: "a kernel uses a global, static or thread-local variable that is not constant"
    cause: "The variable lives in host memory, and only what the lambda captures is sent to the device."
    fix:
      - "make it constexpr, or capture a copy: [=, limit = g_limit]"
      - "if kernels must change it, keep it in USM or a sycl::ext::oneapi::experimental::device_global"
    explain: |
      [=] does not capture globals, static members or static locals: the lambda refers to them
      directly. Copy the value into a local variable before the kernel and use that.
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot use a non-const "
      - text: "SYCL kernel cannot use a global variable"
      - text: "thread-local storage is not supported for the current target"
        seen: [-fsycl, SYCL, sycl/]

  - code: kernel-dynamic-initializer
    summary: "a kernel uses a constant whose value is computed when the program starts"
    cause: "Initialisers of globals run only on the host, so the device would never get the value."
    fix:
      - "declare it constexpr, along with the functions that compute it"
      - "copy it into a local variable and capture that"
    explain: |
      const is not enough: a global such as "const double pi = std::acos(-1.0)" is set at run time.
      A kernel may use a global only if the compiler can work out its value.
    evidence: fix-tried
    match:
      - text: "neither zero-initialized nor constant-initialized"

  - code: kernel-exceptions
    summary: "a kernel reaches throw or try"
    cause: "Devices cannot unwind the stack, and a throw counts even on a branch that never runs."
    fix:
      - "write an error code to memory and check it on the host"
      - "leave the throw out of device code with #ifndef __SYCL_DEVICE_ONLY__"
    explain: |
      Checked accessors of the standard library throw too: use [] in place of at(), * in place of
      optional::value(), and std::get_if in place of std::get on a variant. assert works in kernels.
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot use exceptions"

  - code: kernel-rtti
    summary: "a kernel uses typeid or dynamic_cast"
    cause: "Run-time type information exists only on the host."
    fix:
      - "store a type tag in the object and use static_cast"
      - "find the type on the host, and launch a kernel that is a template on it"
    explain: |
      std::any and std::function use type information inside, so they cannot be used in kernels
      either. For a choice at compile time, use if constexpr with std::is_same_v.
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot use rtti"

  - code: kernel-recursion
    summary: "a kernel reaches a recursive function"
    cause: "The device compiler must know the depth of the stack at compile time."
    fix:
      - "rewrite it as a loop, with a fixed-size array as the stack if one is needed"
      - "make the depth a template parameter"
    explain: |
      Indirect recursion counts, and so does a constexpr function unless its result is required to
      be a constant. Assigning the result to a constexpr variable takes the call out of the kernel.
      std::sort is recursive.
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot call a recursive function"

  - code: kernel-allocation
    summary: "a kernel allocates memory with new"
    cause: "Devices have no heap. Containers such as std::vector and std::string allocate too."
    fix:
      - "allocate before the launch with sycl::malloc_device or a buffer, and pass the pointer"
      - "use std::array for a work-item's own data, or a local_accessor for a work-group's"
    explain: |
      Placement new into memory that already exists is allowed. The notes after the error show
      which call from the kernel leads to the allocation.
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot allocate storage"

  - code: kernel-array-size
    summary: "a kernel uses an array whose size is zero or not a compile-time constant"
    cause: "A work-item's memory is laid out at compile time."
    fix:
      - "give the array a constant size of at least 1, for example from a template parameter"
      - "for a size known only at run time, use a sycl::local_accessor or device memory"
    explain: |
      Variable-length and zero-length arrays are extensions that the host compiler accepts and
      device targets do not. A zero length often comes from a template instantiated with N = 0;
      std::array allows that.
    evidence: fix-tried
    match:
      - text: "zero-length arrays are not permitted in SYCL device code"
      - text: "variable length arrays are not supported"
        pattern: 'for the current target|in SYCL'
      - text: "kernel parameter is not a constant size array"

  - code: long-double-on-device
    summary: "a kernel uses {type|a type}, which the device does not have"
    cause: "Devices have no long double and no 128-bit arithmetic. A literal such as 1.0L, or a user-defined one, is enough."
    fix:
      - "use double or float, or a 64-bit integer (sycl::mul_hi gives the upper half of a product)"
      - "for a user-defined literal, compute the value in a constexpr variable outside the kernel"
    explain: |
      A floating-point literal operator always takes long double, so 0.5_rt in a kernel needs the
      type even though the result is a double. Some projects build everything with
      -mlong-double-64 to get round that. It changes the host ABI as well, and icpx 2025.3 still
      refuses a variable declared long double.
    evidence: fix-tried
    match:
      - text: "type support, but "
        pattern: '(?<type>''[^'']+'')(?: \(aka [^)]*\))? type support, but (?:target|device) ''(?:spir|nvptx|amdgcn|native_cpu)'
      - text: "' is not supported on this target"
        pattern: 'error: (?<type>''(?:const )?long double''|''(?:unsigned )?__u?int128(?:_t)?''|''__float128'')'

  - code: kernel-host-instruction
    summary: "a kernel reaches inline assembly or a built-in that is for another processor"
    cause: "x86 intrinsics and assembly cannot run on a device, nor can one GPU vendor's assembly on another's."
    fix:
      - "guard x86 code with #ifndef __SYCL_DEVICE_ONLY__, and GPU code with __NVPTX__, __AMDGCN__ or __SPIR__"
      - "switch off the library's own vector code, for example with -DEIGEN_DONT_VECTORIZE"
    explain: |
      The device pass keeps the host's macros, __x86_64__ and __SSE2__ among them, so that both
      passes see the same types. A header that picks its implementation by those macros therefore
      picks the x86 one in kernels too.
    evidence: fix-tried
    match:
      - text: "SYCL kernel cannot use inline assembly"
      - text: "error: builtin is not supported on this target"
        near: ['note: called by']
        within: 10
      - text: " constraint '"
        pattern: 'error: invalid (?:output|input) constraint'
        near: ['note: called by']
        within: 10
      - text: "Constraints for inline assembly cannot be validated"

  - code: kernel-captures-this
    summary: "a kernel uses a class member, and so captures the host pointer 'this'"
    cause: "Inside a member function, [=] captures the pointer to the object and not the members."
    fix:
      - "capture copies of the members: [=, n = n, data = data]"
      - "capture the whole object with [=, *this], if it is small and device copyable"
    explain: |
      Calling a non-static member function from the kernel captures this too. Make that function
      static and pass it what it needs. Capturing this explicitly silences the error, and is correct
      only if the object itself lies in shared USM memory.
    evidence: fix-tried
    match:
      - text: "implicit capture of 'this' is not allowed for kernel functions"

  - code: kernel-invalid-capture
    summary: "a kernel captures {type|a value}, which cannot be passed to a device"
    cause: "A kernel's captures are copied to the device, so references to host variables are not allowed."
    fix:
      - "write the kernel as [=], not [&]; only the command-group lambda around it takes [&]"
      - "if the kernel is a function object, hold that member by value, not by reference"
      - "return results through a USM pointer or an accessor"
    explain: |
      The same holds for the members of a function object that is used as a kernel. Accessors and
      streams are set up by the runtime, so they also cannot be kept inside a union.
    evidence: fix-tried
    match:
      - text: "cannot be used as the type of a kernel parameter"
        pattern: '(?<type>''[^'']*&'')(?: \(aka [^)]*\))? cannot be used'
      - text: "cannot be used as the type of a kernel parameter"
        pattern: 'error: (?<type>''[^'']+'')'
        seen: [sycl, SYCL, icpx, dpcpp]
      - text: " kernel parameter"
        pattern: '(?<type>''[^'']+'')(?: \(aka [^)]*\))? cannot be (?:a data member of|used inside) a (?:union|struct) kernel parameter'

  - code: not-device-copyable
    summary: "a kernel captures {type|an object}, which is not device copyable"
    cause: "Captures are copied to the device byte by byte, which is wrong for a type with its own copy constructor or destructor."
    fix:
      - "capture plain values, USM pointers or accessors, not containers or smart pointers"
      - "if a bytewise copy is valid for the type, specialise sycl::is_device_copyable for it"
    explain: |
      Trivially copyable types qualify, as do std::array, pair, tuple, optional and variant of such
      types. One unsuitable member spoils a whole struct; a destructor or copy constructor written
      as {} in place of "= default" is a common culprit. The elements of a sycl::buffer follow the
      same rule.

        template <> struct sycl::is_device_copyable<Point> : std::true_type {};
    evidence: fix-tried
    match:
      - text: "is not device copyable"
        pattern: 'device_copyable(?:_v)?<(?<type>[^'']{1,80}?)(?:, void)?>(?:::value)?(?: \|\||'')'
      - text: "is not device copyable"
        pattern: 'static.assert'
      - text: "of a buffer must be device copyable"
        pattern: 'error'
      - text: "kernel parameter has non-trivially"

  - code: kernel-not-const
    summary: "the kernel cannot be called as a const object with the arguments that this launch passes"
    cause: "SYCL 2020 calls kernels through a const reference, so a mutable lambda or a non-const operator() does not match."
    fix:
      - "remove 'mutable', or declare operator() const; copy a capture to a local variable to change it"
      - "match the parameter to the launch: none for single_task, item or id for a range, nd_item for an nd_range"
    explain: |
      The error points into the SYCL headers, but the note about the candidate function points to
      your kernel and says which of the two is wrong.
    evidence: fix-tried
    match:
      - text: "no matching function for call to object of type 'const "
        pattern: 'sycl/(?:CL/sycl/)?(?:handler|detail/kernel_launch_helper|detail/cg_types)\.hpp:\d+'

  - code: kernel-capture-mismatch
    summary: "a kernel captures different variables in the host pass and in the device pass"
    cause: "With [=], what is captured depends on the body, which a macro or another host compiler can change."
    fix:
      - "list the captures by name, such as [p, n], so that both passes have the same"
      - "move code under #ifdef __SYCL_DEVICE_ONLY__ into a function that the kernel calls"
      - "with -fsycl-host-compiler, make local constexpr variables static or drop the constexpr"
    explain: |
      The host fills in the lambda object and the device reads it, so both must lay it out alike.
      A variable that is used only under __SYCL_DEVICE_ONLY__ or a target's macro is captured on
      one side alone. GCC and Clang also differ on whether a constexpr variable is captured. The
      message blames an external host compiler even when there is none.
    evidence: fix-tried
    match:
      - text: "Unexpected kernel lambda size"
        pattern: 'error'

  - code: kernel-name-invalid
    summary: "{name|the type} cannot be used as a kernel name"
    cause: "The compiler declares each kernel name again in a generated header, so it must be declarable at namespace scope."
    fix:
      - "leave the name out; kernels need none since SYCL 2020"
      - "declare it outside any function or class, and give enums in it a fixed type (enum Mode : int)"
    explain: |
      The rule covers the name's template arguments too: they cannot be local or nested classes,
      lambdas or unscoped enums without a fixed type, and older compilers also refuse types from
      namespace std. A function object used as a kernel is its own name.

      Unnamed kernels are not available with -fno-sycl-unnamed-lambda or -fsycl-host-compiler.
    evidence: fix-tried
    match:
      - text: "kernel name should be forward declarable"
        pattern: '(?<name>''[^'']+'') is invalid|kernel name'
      - text: "requires fixed underlying type"
        pattern: 'unscoped enum (?<name>''[^'']+'')'
      - text: "is an invalid kernel name"
        pattern: '(?<name>''[^'']+'') is an invalid|kernel name'
      - text: "is not a valid SYCL kernel name type"
      - text: "kernel needs to have a globally-visible name"

  - code: kernel-name-duplicate
    summary: "two kernels have the name {demangle:kernel|(unknown)}"
    cause: "A kernel name must be unique in the program, and each instantiation of a template is a kernel of its own."
    fix:
      - "leave the names out; kernels need none since SYCL 2020"
      - "rename one, or make the name a template on the same parameters as the function: parallel_for<Name<T>>"
    explain: |
      The runtime finds a kernel by its name alone. The compiler catches a clash within one file;
      between files it may go unnoticed, and then one kernel runs in place of the other.
    evidence: fix-tried
    match:
      - text: "definition with same mangled name '_ZTS"
        pattern: 'name ''(?<kernel>_ZTS[^'']+)'''
      - text: "redefinition of 'KernelInfo<"
        pattern: 'KernelInfo<(?<kernel>[^'']+)>'''

  - code: kernel-attribute-conflict
    summary: "a kernel and a function that it calls ask for different sub-group or work-group sizes"
    cause: "A function runs with the sizes of the kernel that calls it, so the two must agree."
    fix:
      - "put the attribute on the kernel alone, or give both the same value"
    explain: |
      The notes after the error point to both attributes. A SYCL_EXTERNAL function is compiled
      without its callers, so its declaration must state the sub-group size of the kernels that use
      it. -fsycl-default-sub-group-size counts as an attribute on every kernel.
    evidence: reported
    match:
      - text: "conflicting attributes applied to a SYCL kernel"
      - text: "must have a sub group size that matches the size specified for the kernel"
      - text: "attribute can't call a function with this attribute"

  - code: device-global-misuse
    summary: "a device_global is declared where the runtime cannot find it"
    cause: "The compiler registers each device_global from generated code at namespace scope."
    fix:
      - "declare it at namespace scope, or as a public static member"
      - "mark an extern declaration SYCL_EXTERNAL"
    explain: |
      A device_global cannot be a local variable, a private or non-static member, or a member of a
      class that is not itself reachable from namespace scope.
    evidence: fix-tried
    match:
      - text: "'device_global' "
        pattern: 'error: .*''device_global'' (?:member variable|variables? must)'

  - code: sycl-external-unavailable
    summary: "SYCL_EXTERNAL is not available in this file"
    cause: "The macro comes from the SYCL headers, which leave it undefined under -fno-sycl-rdc."
    fix:
      - "{unless:internal}include <sycl/sycl.hpp> before its first use"
      - "remove -fno-sycl-rdc (Kokkos: -DKokkos_ENABLE_SYCL_RELOCATABLE_DEVICE_CODE=ON)"
      - "move the function's definition into a header, where it needs no SYCL_EXTERNAL"
    explain: |
      Older compilers predefined the macro, so code written for them may use it without any SYCL
      header. -fno-sycl-rdc turns off device linking between files: each file's kernels must then be
      complete in themselves. Use the same setting for all files and for the link.
    evidence: fix-tried
    match:
      - text: "unknown type name '__DPCPP_SYCL_EXTERNAL'"
        pattern: '(?<internal>__DPCPP)'
      - text: "unknown type name 'SYCL_EXTERNAL'"
      - text: "does not name a type"
        pattern: 'error: \W{1,3}SYCL_EXTERNAL\W{1,3} does'
      - text: "relocatable device code is disabled"
        pattern: 'SYCL_EXTERNAL|-fsycl-rdc'

  - code: esimd-context-mismatch
    summary: "ESIMD and ordinary SYCL device code are mixed in one kernel"
    cause: "ESIMD kernels are compiled by a separate backend that supports only part of SYCL."
    fix:
      - "in an ESIMD kernel use the sycl::ext::intel::esimd functions, and mark its helpers SYCL_ESIMD_FUNCTION"
      - "move the ordinary SYCL code into a kernel of its own"
    explain: |
      A kernel marked SYCL_ESIMD_KERNEL runs one work-item for each hardware thread, so sub-groups,
      most group algorithms and many sycl:: built-ins have no meaning in it. Ordinary kernels can
      call ESIMD code only through invoke_simd.
    evidence: fix-tried
    match:
      - text: "is not supported in ESIMD context"
      - text: "cannot be called from an ESIMD context"
