"""The rules of Dog Park.

In the rulebook's order they are `setup`, `recruitment`, `selection`, `walking`, `home_time` and `scoring`. `actions`
has Scout and Swap, and `abilities` and `other_spaces` have the dogs' abilities. `flow` leads from one decision to the
next. Calls of `report` only tell a narrator what happens, and change nothing.
"""
