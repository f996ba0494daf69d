# Raised by the cache's actions and by the journal, which supply the headline.
rules:
  - code: cache-not-cleared
    summary: a file in the cache folder could not be removed
    fix: ["make the folder writable, or ask its owner to run sycl-cc --cache-clear"]
    explain: |
      The cache folder is read-only, or belongs to a team that you are not in. All that could be
      removed is gone. sycl-cc --cache-stats shows which folder is in use.

  - code: cache-unusable
    severity: warning
    summary: nothing is being stored in the cache
    cause: Builds are right, but each does all of its work again. This is said once a day.
    fix: ["set 'cache-dir' to a folder that you own and that has room", "set 'cache: off'"]
    explain: |
      The folder could not be made or written, or it cannot be trusted: it belongs to another user,
      or anyone can write to it. A cache that is full or read-only still serves what it holds.
      sycl-cc --cache-stats shows which folder is in use.

  - code: journal-unwritable
    severity: warning
    summary: the journal could not be written
    cause: The build goes on, but --time-report will lack these steps.
    fix: ["set 'journal' to the absolute path of a file in a folder that exists and has room"]
    explain: |
      A relative path in SYCL_CC_JOURNAL or --sycl-cc-journal is taken from the folder of each call,
      which differs under a recursive make.

  - code: remote-cache-failed
    summary: the remote cache does not work
    cause: A build goes on without it, and tries it again after five minutes.
    fix:
      - "for status 401 or 403, check the credentials in netrc or the AWS variables; set 'remote-read-only' if they may not write"
      - "for status 413, raise the server's limit on the size of an upload"
      - "for a status from 500 on, read the server's error log: its folder may be full, or not writable for it"
      - "once it is mended, 'sycl-cc --doctor' tries it again at once"
    explain: |
      A server that is down, slow, full or refusing never fails a build. On S3, the credentials need
      s3:ListBucket too, or a missing entry is reported as 403.
    evidence: fix-tried

  - code: remote-run-failed
    summary: a step could not be run on another machine
    cause: Steps run on this machine instead, and the engine is tried again in five minutes.
    fix:
      - "run 'sycl-cc --doctor' to try it again now"
      - "install sycl-cc and the compiler at the same paths on the nodes, with the same backend tools and /etc/ld.so.preload"
    explain: |
      This is about the engine, such as Slurm, and not about your code: a failure of the tool itself is
      reported as it would be here.
    evidence: fix-tried

  - code: verify-failed
    summary: a shortcut gave another result than the compiler
    cause: "The 'verify' setting ran this step again as the compiler would. A difference is a fault of sycl-cc, or a cache entry that somebody has changed."
    fix:
      - "for a step from a cache, build again: a local entry has been replaced, and one on a server must be removed there"
      - "for a shared or skipped pass, set 'share-passes: off', and report the command and the source"
    explain: |
      The output file is removed, so the build stops here. The message names the step, the shortcut
      that it took, and the first byte or line that differs.

  - code: verify-undecided
    severity: warning
    summary: a step cannot be verified, since its tool gives other bytes on each run
    cause: Two plain runs of the tool differ from each other, so a difference from the shortcut proves nothing.
    fix: ["verify without -g: the debug sections that some backend tools write vary from run to run"]
    explain: |
      The build goes on with the result of the last plain run.
