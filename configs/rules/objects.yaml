# What the driver finds in the objects and archives of a link.
rules:
  - code: lost-kernels
    summary: "the kernels in {objects|an object} would get no image in this link"
    fix:
      - "recompile {objects|the object} for the link's targets: SYCL_CC_PROFILE={link_profile|PROFILE}"
      - "link for its targets too: SYCL_CC_PROFILE={both_profile}, in place of any -fsycl-targets"
      - "link for {target_without_devices} too, by adding your Intel GPUs to the profile under their plain names (pvc, not intel_gpu_pvc)"
    explain: |
      A link keeps only the device code for its own targets, and spir64. An object that has none of
      these loses its kernels. The bare compiler exits 0, often without a warning, and the program
      stops at the first launch with "No kernel named ... was found".

      Each device of NVIDIA and AMD is a target of its own: sm_80 does not match sm_90. So is each
      intel_gpu_ alias, and none of them matches spir64_gen.

      This is an error for an object on the command line, a member under --whole-archive, and a
      member that defines a symbol that the link needs. For other archive members it is a warning.
      A link may use fewer targets than an object has, and an object without kernels fits any link.

      With no profile and no -fsycl-targets, the link takes its targets from its inputs. To see them:

        sycl-cc --inspect FILE...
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
