# What the driver finds in the objects and archives of a link.
rules:
  - code: lost-kernels
    summary: "the kernels in {objects|an object} would get no image in this link"
    fix:
      - "recompile {objects|the object} with {link_targets|the link's targets}"
      - "link with {both_targets}, in place of the present targets"
      - "link for {target_without_devices} too, by adding your Intel GPUs to the profile under their plain names (pvc, not intel_gpu_pvc)"
    explain: |
      A link keeps only the device code for its own targets, and spir64. An object that has none of
      these loses its kernels. The bare compiler exits 0, often without a warning, and the program
      stops at the first launch with "No kernel named ... was found".

      Each device of NVIDIA and AMD is a target of its own: sm_80 does not match sm_90. So is each
      intel_gpu_ alias, and none of them matches spir64_gen, which is what a profile builds.

      This is an error for an object on the command line, a member under --whole-archive, and a
      member that defines a symbol that the link needs. For other archive members it is a warning.
      A link may use fewer targets than an object has, and an object without kernels fits any link.

      With no profile and no -fsycl-targets, the link takes its targets from its inputs. To see them:

        sycl-cc --inspect FILE...
    evidence: fix-tried

  - code: lost-kernels-unseen
    summary: "the compiler does not look for device code in {objects|an input}"
    fix:
      - "name {in_linker_option} on the command line itself, not inside -Wl or -Xlinker"
      - "give {odd_suffix} the suffix .o"
      - "name the folder of {unsearched_archive} with a plain -L, or give the archive's path"
      - "make {thin_archive} an ordinary archive (ar without T), or give ar absolute paths"
      - "pass {objects|the input} as a plain .o file"
    explain: |
      The compiler collects device code before the linker runs, and it reads fewer files than the
      linker does. It passes over:

        an object named only inside -Wl or -Xlinker
        an object with a suffix other than .o or .obj
        an archive whose -l is found only through -Wl,-L or in a system folder
        a thin archive in another folder, if the paths of its members are relative

      The host code of such an input is linked and its kernels are not. The bare compiler exits 0,
      and the program stops at the first launch with "No kernel named ... was found".

      For an archive member that may not be linked in, this is a warning.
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

  - code: inspect-unreadable
    summary: "--inspect cannot read a file"
    fix:
      - "name an object, an archive, a shared library or a program; rebuild one that is damaged"
    explain: |
      --inspect reads ELF files, archives of them, and objects compiled with -flto. A thin archive
      holds only the paths of its members, so they must still be where it names them. Linker scripts,
      which some lib*.so files are, and single device images are not read.
    evidence: reproduced
