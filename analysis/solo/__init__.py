"""The tables of solo games: Objectives met and star ratings."""
