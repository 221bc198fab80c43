"""Playing on a Dask cluster, through joblib. docs/designers/cluster.md is the manual."""
