#!/bin/sh
# sh allocator.sh PROGRAM [ARGUMENTS]: runs the program with glibc set to return what a huge page has freed.
# glibc reads these as a process starts, so the service cannot set them for itself.
export MALLOC_MMAP_THRESHOLD_="${MALLOC_MMAP_THRESHOLD_:-524288}"
export MALLOC_TRIM_THRESHOLD_="${MALLOC_TRIM_THRESHOLD_:-4194304}"
export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"
exec "$@"
