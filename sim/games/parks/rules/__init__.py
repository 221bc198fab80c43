"""The rules of PARKS.

In the rulebook's order they are `setup`, `seasons`, `hiking`, `turns`, `actions`, `canteens`, `visits`, `gear`, `years`
and `scoring`. `flow` leads from one decision to the next. Calls of `report` only tell a narrator what happens, and
change nothing.
"""
