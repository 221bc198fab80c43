"""Small games whose answers are known. Tests name this file in their configs, as a designer names their own."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Noughts:
    players = (2,)
    secrets = False

    def __init__(self, players, tables, rng):
        self.board, self.mover, self.winner = [None] * 9, 0, None

    def moves(self):
        return [square for square, mark in enumerate(self.board) if mark is None]

    def apply(self, move):
        board, seat = self.board, self.mover
        board[move] = seat
        if any(board[a] == board[b] == board[c] == seat for a, b, c in LINES):
            self.winner = seat
        self.mover = 1 - seat if self.winner is None and None in board else None

    def scores(self):
        return [int(self.winner == seat) for seat in (0, 1)]


class Kuhn:
    players = (2,)

    def __init__(self, players, tables, rng):
        self.cards, self.bets, self.mover = rng.sample(range(3), 3), "", 0

    def moves(self):
        return ["pass", "bet"]

    def apply(self, move):
        self.bets += move[0]
        self.mover = None if self.bets in ("pp", "bp", "bb", "pbp", "pbb") else 1 - self.mover

    def scores(self):
        showdown = 1 if self.cards[0] > self.cards[1] else -1
        gain = {"pp": showdown, "bp": 1, "pbp": -1, "bb": 2 * showdown, "pbb": 2 * showdown}.get(self.bets, 0)
        return [gain, -gain]

    def resample(self, seat, rng):
        self.cards[1 - seat], self.cards[2] = rng.sample(sorted([self.cards[1 - seat], self.cards[2]]), 2)


class Nim:
    """Whoever takes the last counter wins. Each seat in turn may be dealt the one winning position."""

    players = (2,)
    secrets = False

    def __init__(self, players, tables, rng):
        self.mover, self.counters, self.taker = rng.randrange(2), rng.choice([5, 6, 7, 9, 10, 11]), None

    def moves(self):
        return [f"take {count} of {self.counters}" for count in (1, 2, 3) if count <= self.counters]

    def apply(self, move):
        self.counters -= int(move.split()[1])
        self.taker, self.mover = self.mover, 1 - self.mover if self.counters else None

    def scores(self):
        return [int(seat == self.taker and not self.counters) for seat in (0, 1)]


class GuessTheCard:
    players = (2,)

    def __init__(self, players, tables, rng):
        self.mover, self.points, self.rng = 0, [0, 0], rng
        self.cards = [rng.randrange(4), rng.randrange(4)]

    def moves(self):
        return range(4)

    def apply(self, move):
        self.points[self.mover] += move == self.truth()
        self.mover = None if self.mover else 1

    def truth(self):
        return self.cards[self.mover]

    def scores(self):
        return self.points

    def resample(self, seat, rng):
        self.cards = [rng.randrange(4), rng.randrange(4)]


class GuessTheRoll(GuessTheCard):
    secrets, resample = False, None

    def truth(self):
        return self.rng.randrange(4)


class GuessTheRollWithItsOwnCopy(GuessTheRoll):
    def copy(self):
        other = object.__new__(type(self))
        vars(other).update(vars(self), points=list(self.points))
        return other


class Words:
    """Its moves and its luck both depend on the order of a set of text, which differs from process to process."""

    players = (2, 3)
    secrets = False

    def __init__(self, players, tables, rng):
        self.left, self.points, self.rng, self.mover = {"a" * size for size in range(1, 13)}, [0] * players, rng, 0

    def moves(self):
        return self.left

    def apply(self, move):
        self.points[self.mover] += len(move) * len(self.rng.choice(list(self.left)))
        self.left = {word for word in sorted(self.left) if word != move}
        self.mover = (self.mover + 1) % len(self.points) if self.left else None

    def scores(self):
        return self.points
