# The weakest settings file. sycl-cc(5) describes every key.
override-targets: off
sycl: always
check: on
repair: on
cache: on
cache-size: 5G
remote-read-only: off
rpath: on
graph: on
depfile: on
share-passes: on
pch: auto
verify: off
verbose: off
dry-run: off
color: auto
