"""Playing on a Dask cluster, through joblib. docs/cluster.md is the manual."""
