# What the driver finds in the objects and archives of a link.
rules:
  - code: lost-kernels
    summary: "the kernels in {objects|an object} would get no image in this link"
    fix:
      - "recompile {objects|the object} with {link_targets|the link's targets}"
      - "{unless:own-targets}link with {both_targets}, in place of the present targets"
      - "{if:own-targets}link with {both_options}, in place of the present targets"
      - "link for {target_without_devices} too, by adding your Intel GPUs to the profile under their plain names (pvc, not intel_gpu_pvc)"
    explain: |
      A link keeps only the device code for its own targets, and often spir64. An object that has none of
      these loses its kernels. The bare compiler exits 0, often without a warning, and the program
      stops at the first launch with "No kernel named ... was found".

      Each device of NVIDIA and AMD is a target of its own: sm_80 does not match sm_90. So is each
      intel_gpu_ alias, and none of them matches spir64_gen, which is what a profile builds.

      sycl-cc reads the linked file to find out. This is an error, and the file is removed, when a
      program's host code names the kernel, or a shared library's input held it, and no library that
      the file needs has an image of it. For a kernel that a program never names, it is a warning.

      With no profile and no -fsycl-targets, the link takes its targets from its inputs. To see them:

        sycl-cc --inspect FILE...
    evidence: fix-tried

  - code: lost-kernels-unseen
    summary: "the compiler does not look for device code in {objects|an input}"
    fix:
      - "name {in_linker_option} on the command line itself, not inside -Wl or -Xlinker"
      - "rename {odd_suffix} so that it ends in .o"
      - "name the folder of {unsearched_archive} with a plain -L, or give the archive's path"
      - "make {thin_archive} an ordinary archive (ar without T), or give ar absolute paths"
      - "name {unnamed_inputs} on the command line itself, and not in a linker script"
    explain: |
      The compiler collects device code before the linker runs, and it reads fewer files than the
      linker does. It passes over:

        an object named only inside -Wl or -Xlinker, or in a linker script
        an object with a suffix other than .o or .obj
        an archive whose -l is found only through -Wl,-L or in a system folder
        a thin archive in another folder, if the paths of its members are relative

      The host code of such an input is linked and its kernels are not. The bare compiler exits 0,
      and the program stops at the first launch with "No kernel named ... was found".
    evidence: fix-tried

  - code: new-driver-archive
    summary: "the new offload driver passes over device code in {archive|an archive}"
    fix:
      - "link it whole: -Wl,--whole-archive {archive|ARCHIVE} -Wl,--no-whole-archive"
      - "name its objects on the command line, in its place"
    explain: |
      With --offload-new-driver, the link takes device code from an archive only for those targets
      that an object on the command line has too. So a program whose SYCL code is all in archives
      gets no kernels, and a JIT image that only an archive has is lost. The bare compiler exits 0.
    evidence: fix-tried

  - code: new-driver-object
    summary: "{objects|an object} was compiled with --offload-new-driver, and this link is without it"
    fix:
      - "add --offload-new-driver to the link"
      - "recompile {objects|the object} without --offload-new-driver"
    explain: |
      The new offload driver keeps device code in a section that the old one does not read. The bare
      compiler links such an object without a word, and its kernels are missing when the program
      runs. A link with --offload-new-driver reads both kinds of object.
    evidence: fix-tried

  - code: kernel-lacks-target
    summary: "some kernels have no image for a target that was asked for"
    fix:
      - "recompile {objects|their sources} with {link_targets|the same targets as the link}"
      - "if they need no image for that target, list their sources under 'exceptions'"
    explain: |
      These kernels have images, but not for every target and device of the build. Usually a library
      was compiled with another profile, or with -fno-sycl-rdc, which fixes its devices for good. On a
      device without an image, the launch fails with "No kernel named ... was found" or an invalid
      binary, unless a JIT image serves there.

      If a profile chose the targets, this is an error for an object on the link line and for an
      archive of the same build folder, unless an entry of 'exceptions' left its source out. For an
      archive from elsewhere it is a warning. "sycl-cc --inspect FILE --require PROFILE" fails.
    evidence: fix-tried

  - code: kernel-left-out
    severity: warning
    summary: "the compiler left out kernels that the device cannot run"
    fix:
      - "launch them only after checking the aspect, as in device.has(sycl::aspect::fp64)"
      - "add a target that has the aspect, such as spir64"
    explain: |
      For a target that names its device, such as intel_gpu_acm_g10, the compiler drops each image
      that needs an aspect or a sub-group size that the device lacks, and says nothing. A program
      that checks before it launches is right as it is.
    evidence: fix-tried

  - code: kernels-unchecked
    summary: "sycl-cc cannot tell whether every kernel has its images"
    fix:
      - "check a build before llvm-objcopy --strip-all or sstrip"
      - "name devices as sycl-cc --list-targets does"
    explain: |
      The check needs the file's table of sections, its list of kernels and the devices that each
      image records. GNU strip and the linker's -s do no harm.
    evidence: fix-tried

  - code: lost-device-function
    summary: "a kernel calls a device function that an input defines and the link has lost"
    cause: The program would abort at the first launch of a kernel in that image.
    fix:
      - "recompile {objects} with the link's targets"
      - "take the source of {excepted} out of 'exceptions', or add the sources that call it"
      - "name {unseen} on the command line itself: not inside -Wl, a linker script or a thin archive"
    explain: |
      A link takes device code only from the inputs that the compiler sees, and only for its own
      targets. The host code of a SYCL_EXTERNAL function is linked all the same, so the bare compiler
      only warns. sycl-cc --explain lost-kernels-unseen lists the inputs that the compiler passes over.
    evidence: fix-tried

  - code: no-kernels
    summary: "--require was given a file without kernels"
    fix:
      - "name the program or the library that holds the kernels"
      - "if they are in a library that the file needs, put its folder on LD_LIBRARY_PATH"
    explain: |
      A file without kernels would meet every profile, and so hide a build that has lost them all.
      Libraries that a program opens with dlopen are not found; name them too.
    evidence: fix-tried

  - code: settings-changed
    summary: "the settings of this build folder have changed since some objects were compiled"
    cause: The program would be half old and half new.
    fix: ["run the build again: it now compiles those objects anew"]
    explain: |
      Make and ninja do not see a changed variable or a new settings file, and would compile only what
      is out of date for other reasons. sycl-cc has now marked every C++ object of this folder as out
      of date. In the build folder, sycl-cc --show-config says where each value comes from.
    evidence: fix-tried

  - code: database-unusable
    summary: "--compile-commands cannot use a compilation database"
    fix:
      - "correct what is named above, or make the database anew: in CMake, configure with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
    explain: |
      The database is a JSON array of up to 1 GiB. Each entry has a directory, a file, and a command
      or a list of arguments. Send the result to another file than the one that is read: the shell
      empties its target first.
    evidence: fix-tried

  - code: inspect-unreadable
    summary: "--inspect cannot read a file"
    fix:
      - "name an object, an archive, a shared library or a program; rebuild one that is damaged"
    explain: |
      --inspect reads ELF files, archives of them, and objects compiled with -flto. A thin archive
      holds only the paths of its members, so they must still be where it names them. Linker scripts,
      which some lib*.so files are, and single device images are not read.
    evidence: fix-tried
