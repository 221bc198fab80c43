"""This package plays a pool's chunks on a Dask cluster, through the `distributed` client."""
