# Raised by the driver itself, which supplies the headline.
rules:
  - code: usage
    summary: sycl-cc was given an option or an operand that it does not take
    fix: [see sycl-cc --sycl-cc-help]
    explain: |
      Options that start with --sycl-cc- are sycl-cc's own and never reach the compiler. An action
      such as --doctor must be the first argument. The exit status is 2.

  - code: config-invalid
    summary: a setting, a profile or a rule file has a mistake
    fix: ["correct it; sycl-cc(5) lists every key, and sycl-cc --show-config the files in use"]
    explain: |
      sycl-cc stops rather than build with part of its configuration. The message gives the file,
      line and column, or the flag or variable, and the nearest valid key. Keys that start with x-
      are free for anchors and notes.

  - code: config-untrusted
    severity: warning
    summary: a .sycl-cc.yaml was not read
    fix: ["make the file yours and writable only by you, or name it in SYCL_CC_CONFIG"]
    explain: |
      A settings file can name the compiler, so one that is found above the working directory is
      read only if you or root own it and it is not writable by everyone.

  - code: profile-unknown
    summary: a word in the profile list is not a profile, a target or a device
    fix: [see sycl-cc --list-profiles and sycl-cc --list-targets]
    explain: |
      Each word is looked up as NAME.yaml on the profile path, then read as a target or a device.
      A word with a slash, or one that ends in .yaml, is a file.

  - code: profile-needs-compiler
    summary: the profile requires another compiler version
    fix:
      - name a compiler that fits in SYCL_CC_COMPILER
      - list the targets that you need instead, such as SYCL_CC_PROFILE=sm_90
    explain: |
      The profile, or one that it extends, has a requires entry that the compiler does not meet.
      Versions are on oneAPI's scale. Open-source DPC++ is placed on it by its clang version.

  - code: no-compiler
    summary: there is no SYCL compiler to run
    fix:
      - "{install:compiler}"
      - name one that is installed, as in SYCL_CC_COMPILER=/path/to/icpx
    explain: |
      sycl-cc runs Intel's icpx or open-source DPC++. GCC and a stock Clang cannot build SYCL, and
      are passed over. There is no need to source setvars.sh: after PATH, sycl-cc searches
      CMPLR_ROOT, ONEAPI_ROOT, CONDA_PREFIX and the usual install folders. A compiler in a folder
      that any user can write to is used only when it is named.

  - code: compiler-loop
    summary: the compiler that was named is sycl-cc itself
    fix: ["set SYCL_CC_COMPILER to the real icpx or clang++, or unset it"]
    explain: |
      The compiler setting names sycl-cc, a link to it, or a wrapper that calls it. Running it
      would never end. MPI wrappers go in front of sycl-cc, not behind it.

  - code: response-file-invalid
    summary: a response file cannot be expanded
    fix: [correct the file that the message names]
    explain: |
      An argument that starts with @ stands for the words in that file. The file cannot be read,
      includes itself, or goes past a limit: 64 levels, 10000 files or 256 MiB in one command.

  - code: several-architectures
    summary: this compiler builds only one NVIDIA or AMD architecture at a time
    fix:
      - use icpx 2025.3 or later
      - name one architecture; code for NVIDIA also runs on later GPUs, through its PTX
    explain: |
      Before 2025.3 no spelling builds two architectures of one vendor. Two aliases fail in the
      bundler, and a repeated --offload-arch keeps the first without a word, which gives a program
      that has no code for the second GPU.

  - code: device-choice-ignored
    summary: the compiler would ignore an architecture that the command names
    fix:
      - give each architecture its own -Xsycl-target-backend=TRIPLE --offload-arch=ARCH
      - leave the repair setting on, and sycl-cc does that
    explain: |
      The compiler builds only the first name in --offload-arch=A,B. Beside -fsycl-targets it also
      ignores an --offload-arch that is not passed through -Xsycl-target-backend, and builds its
      default architecture. Neither draws a message.

  - code: tool-cannot-start
    summary: a backend tool is there but does not start
    fix: ["run {tool|the tool} by hand; reinstall it, or put the folder of the library that it names in LD_LIBRARY_PATH"]
    explain: |
      The tool ended with status 126 or 127: a shared library or an interpreter that it needs is
      missing. Without sycl-cc, llvm-foreach reports this as "No such file or directory" although
      the file exists.

  - code: native-no-gpu
    severity: warning
    summary: the native profile found no GPU
    fix: ["name the GPUs of the machine that will run the program, as in SYCL_CC_PROFILE=pvc"]
    explain: |
      The native profile reads sysfs for Intel and AMD GPUs and asks nvidia-smi for NVIDIA's. On a
      login or build node without a GPU it builds for spir64, which Intel GPUs and CPUs compile
      when the program starts.

  - code: launcher-missing
    summary: the object cache named by the launcher setting was not found
    fix: ["install it, give its full path, or unset the launcher setting"]
    explain: |
      The launcher setting names one program, such as ccache, that sycl-cc runs in front of the
      compiler for each compile that is not SYCL. Those that are go to the built-in cache.

  - code: cache-in-front
    severity: warning
    summary: an object cache runs in front of sycl-cc
    cause: after a change of profile it will return objects built for the old targets
    fix:
      - "take {tool|the cache} out of the compiler command and CMAKE_CXX_COMPILER_LAUNCHER; sycl-cc caches SYCL compiles itself, and gives it the others with SYCL_CC_LAUNCHER={tool|ccache}"
    explain: |
      An object cache keys on the command that it sees. A profile from a variable or a file is not
      in that command, so two profiles would share one entry. sycl-cc can tell ccache and sccache about
      its settings, but not this cache. It can warn only on a miss, because on a hit it does not run.

  - code: temp-folder-unusable
    summary: sycl-cc cannot make a temporary folder
    fix: [set TMPDIR to a folder that exists and has room]
    explain: |
      A command that mixes C and C++ sources, and --doctor PROFILE, need a place for objects.
    evidence: fix-tried

  - code: prefix-unusable
    summary: the alias prefix cannot be made there
    fix: [name a new or empty folder that you can write to]
    explain: |
      --make-prefix refreshes a folder that it made before, and writes into no other that holds
      files.

  - code: variable-misspelt
    severity: warning
    summary: a SYCL_CC_ variable is close to the name of a setting, and is not one
    fix: ["correct the name, or unset the variable"]
    explain: |
      Each setting has one variable: SYCL_CC_ and its key in capitals, with _ for -.
      sycl-cc --show-config lists the keys.

  - code: profile-not-used
    severity: note
    summary: the profile does not apply to this link, or only in part
    fix:
      - "if the command names its own targets, remove them or set 'override-targets: on'"
      - "in an out-of-tree build that is not CMake's or Meson's, set SYCL_CC_CONFIG to the project's .sycl-cc.yaml"
    explain: |
      A command's own -fsycl-targets beat the profile's targets; its flags are still added. Outside the
      project and outside a build folder of CMake or Meson, a link cannot find the project's settings.
      It relies on what the objects record: targets, devices and backend options, but no link flags
      and no paths.

  - code: depfile-incomplete
    severity: warning
    summary: a depfile may lack headers or settings files
    cause: An edit to a file that is missing there will not rebuild the object.
    fix:
      - "give the source and the depfile as regular files, and leave the job graph on"
      - "set 'depfile: off' to accept the compiler's own list"
    explain: |
      The compiler lets each pass overwrite the depfile. sycl-cc puts the lost headers back, for which
      it needs the compiler's plan and may have to read the source again.

  - code: source-on-stdin
    summary: a SYCL source on stdin can be read by one pass only
    fix: ["turn 'repair' on, or give the source as a file"]
    explain: |
      The host pass and each device pass read the source anew. With a pipe, all but the first find it
      empty, and the bare compiler exits 0 with an object that lacks the host code.
