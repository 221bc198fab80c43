"""The back end turns `@compiled` functions into object files with Numba. It is imported only if the cache misses."""
