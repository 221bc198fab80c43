"""This package plays games in parallel: on threads, in subprocesses or on a cluster. Start with `pool.WorkerPool`."""
