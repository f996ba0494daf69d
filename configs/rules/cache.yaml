# Raised by the cache's actions, which supply the headline.
rules:
  - code: cache-not-cleared
    summary: a file in the cache folder could not be removed
    fix: ["make the folder writable, or ask its owner to run sycl-cc --cache-clear"]
    explain: |
      The cache folder is read-only, or belongs to a team that you are not in. All that could be
      removed is gone. sycl-cc --cache-stats shows which folder is in use.
