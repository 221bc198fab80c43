"""Writing a run folder, and resuming one.

`folder_lock` chooses the folder and keeps other processes out. `folder` writes it. When a run is resumed,
`resume_check` makes sure that it is the same run, and `recovery` finds its finished games on disk. `analysis/format`
defines the files.
"""
