# The changes that --time-report may suggest. One with `reasons` applies to the steps that were
# refused a speed-up for the dearest of those reasons, and the others are known by their code.
# It saves up to `percent` (100) of its steps' time, and with
# `needs-idle-cores` only as far as cores were idle.
changes:
  - code: share-on
    reasons: [share-off]
    percent: 50
    says: "run fewer device passes: set 'share-passes: on'"
  - code: share-declined
    reasons: [share-option, share-target]
    percent: 60
    says: "let the targets share a device pass, which they cannot since {why}"
  - code: cache-on
    reasons: [cache-off, cache-no-folder]
    says: "for the next link, set 'cache: on' and a writable cache-dir"
  - code: cache-bypassed
    reasons: [cache-option, cache-variable, cache-script, cache-script-goes-on,
              cache-not-stored]
    says: "for the next link, remove what keeps images out of the cache: {why}"
  - code: graph-on
    reasons: [graph-off]
    needs-idle-cores: true
    says: "run passes and images side by side: set 'graph: on'"
  - code: graph-declined
    reasons: [graph-option, graph-variable, graph-comma, graph-script, graph-special-file]
    needs-idle-cores: true
    says: "let passes and images run side by side, which they cannot since {why}"
  - code: fewer-targets
    says: "while you develop, leave target {name} out of the profile"
  - code: fewer-devices
    says: "while you develop, leave device {name} out of the profile"
  - code: split-image
    needs-idle-cores: true
    says: "link {output|the program} with -fsycl-device-code-split=per_kernel, so that its kernels are built side by side"
  - code: split-source
    # Below this, most of the time goes to headers, which each part would parse again.
    least-seconds: 30
    needs-idle-cores: true
    says: "split {name}, so that its parts compile side by side"
  - code: more-jobs
    needs-idle-cores: true
    says: "keep all cores busy: build with -j{cores} or more"
