"""Fits a designer's own game, which is a plain Python class, to the game contract.

docs/designers/own-game.md is the manual, and docs/contributors/game-contract.md explains the design.
"""
