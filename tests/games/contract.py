"""The tests that every game inherits. A game's test class names it, lists its setups and says what its secrets are."""

import inspect
import math
from collections import defaultdict
from pathlib import Path

import pytest

from sim.core.compiler import native
from sim.core.contract.engine import Result
from sim.core.errors import InputError
from sim.run.games import load_game
from strategies.built_in import STRATEGIES, ExpertSpec
from strategies.catalog import parse_strategy
from strategies.heuristic import Ratings
from strategies.learning.expert import rate_by_network
from strategies.weights import RANGES
from tests.games.referee import Pick, referee_games
from tests.support import Playthrough, plan_for, play

GAMES_PER_PICK = 1000
CHEAP_FORMS = {
    "mcts": ["mcts:rollouts=8", "mcts:rollouts=24,policy=random", "mcts:rollouts=2,policy=expert"],
    "uct": ["uct:rollouts=8"],
}
BUILT_IN = [form for name in STRATEGIES for form in CHEAP_FORMS.get(name, [name])]


class GameContract:
    game = None
    extremes = None
    """By name, the number of players and the edits of a game at the edge of what is allowed."""
    golden = None
    """By file name, the number of players and the variants of a playthrough."""
    styles = None
    """For each style, how to count what it is named for in its rows of `players`, `cards` and `moves`."""
    richest = ()
    """The variants that bring the most rules into play, for the tests that run once for each player count."""

    def secrets(self, plan, state):
        """By name, each thing that the mover cannot see and that could be otherwise."""
        raise NotImplementedError

    def pytest_generate_tests(self, metafunc):
        game, habits = load_game(self.game).game, load_game(self.game).presets
        habit_names = [*(f"style={name}" for name in habits.styles), *(f"never={name}" for name in habits.never)]
        setups = [(count, variants) for count in game.player_counts for variants in self.variant_lists(game, count)]
        choices = {
            "players": {str(count): count for count in game.player_counts},
            "setup": {"-".join([str(count), *variants]): (count, variants) for count, variants in setups},
            "extreme": self.extremes,
            "habit": {name: name for name in habit_names},
            "style": {name: name for name in habits.styles},
            "kind": {name: name for name in habits.never},
            "golden_name": {name: name for name in self.golden},
        }
        for name, values in choices.items():
            if name in metafunc.fixturenames:
                metafunc.parametrize(name, list(values.values()), ids=list(values))

    def variant_lists(self, game, players):
        """None, each with those that it requires, and each on top of the richest."""
        allowed = {name: v for name, v in game.printed_tables.variants.items() if not v.players or players in v.players}
        lists = [sorted({name, *v.requires, *more}) for name, v in allowed.items() for more in ((), self.richest)]
        return [[], *map(list, dict.fromkeys(map(tuple, lists)))]

    def plan(self, players, strategy="random", **settings):
        return plan_for([strategy] * players, self.game, **({"variants": list(self.richest)} | settings))

    @pytest.mark.parametrize("pick", Pick, ids=lambda pick: pick.name.lower())
    def test_games_end_and_keep_their_invariants_and_secrets(self, setup, pick):
        players, variants = setup
        referee_games(self.plan(players, variants=variants), GAMES_PER_PICK, pick)

    @pytest.mark.parametrize("pick", Pick, ids=lambda pick: pick.name.lower())
    def test_games_at_the_limits_end_and_keep_their_invariants(self, extreme, pick):
        players, edits = extreme
        referee_games(self.plan(players, edits=edits, variants=[]), 50, pick)

    @pytest.mark.parametrize("strategy", ["heuristic", "expert"])
    def test_a_strong_player_plays_games_at_the_limits(self, extreme, strategy):
        players, edits = extreme
        plan = self.plan(players, strategy, edits=edits, variants=[], games=5, log="moves")
        assert play(plan)["players"].height == 5 * players

    def test_the_heuristic_rates_every_move_with_a_number(self, extreme):
        """The search adds ratings to its results, so an infinite one would silence its rollouts."""
        players, edits = extreme
        for plan in (self.plan(players, edits=edits, variants=[]), self.plan(players)):
            lookups, ratings, game = plan.heuristics.lookups(plan.tables), Ratings(), Playthrough(plan)
            for legal in game:
                native(plan.heuristics.rate)(game.state, plan.tables, lookups, game.moves, ratings)
                assert all(map(math.isfinite, ratings.of[: len(legal)])), game.describe()

    def test_any_number_in_any_table_is_either_played_or_refused(self):
        players = load_game(self.game).game.player_counts[-1]
        numbers = {}
        for key, value, _ in self.plan(players).components.listing():
            if value.isdigit():  # the last row of each column stands for the rest
                numbers[key if key.startswith("rules.") else (key.split(".")[0], key.split(".")[-1])] = key
        for key in numbers.values():
            for value in (0, 99):
                try:
                    plan = self.plan(players, "expert", edits={key: value}, games=2)
                except InputError as error:
                    assert key in str(error)  # noqa: PT017
                else:
                    referee_games(plan, 2, Pick.RANDOM)
                    play(plan)

    def test_a_resample_keeps_the_view_and_varies_every_secret(self, players):
        plan, varied = self.plan(players), set()
        game = Playthrough(plan)
        for _ in game:
            samples = [game.resampled(key) for key in range(30)]
            assert {game.describe(sample) for sample in samples[:3]} == {game.describe()}
            guesses = defaultdict(set)
            for sample in samples:
                for name, value in self.secrets(plan, sample).items():
                    guesses[name].add(value)
            assert [name for name, values in guesses.items() if len(values) == 1] == [], game.describe()
            varied |= set(guesses)
        assert varied

    def test_every_legal_move_has_its_own_name(self, players):
        for deal in range(3):
            game = Playthrough(self.plan(players), deal)
            for legal in game:
                assert len({game.name(move) for move in legal}) == len(legal)

    @pytest.mark.parametrize("name", BUILT_IN)
    def test_a_strategy_is_legal_repeatable_and_blind_to_secrets(self, name, players):
        self.check_strategy(name, players, deals=2 if "rollouts" in name else 10)

    def test_the_experts_features_are_blind_to_secrets(self, players):
        """The ratings would differ with any feature, though the best move might not."""
        plan = self.plan(players)
        game, expert = Playthrough(plan), ExpertSpec().new_expert(plan.heuristics, plan.tables)
        for key, legal in enumerate(game):
            true, guessed = Ratings(), Ratings()
            native(rate_by_network)(game.state, plan.tables, expert, game.moves, true)
            native(rate_by_network)(game.resampled(key), plan.tables, expert, game.moves, guessed)
            assert true.of[: len(legal)] == guessed.of[: len(legal)], game.describe()
            assert all(map(math.isfinite, true.of[: len(legal)]))

    def test_a_habit_is_legal_repeatable_and_blind_to_secrets(self, habit):
        self.check_strategy(f"heuristic:{habit}", 4, deals=2)

    def test_a_style_does_more_of_what_it_is_named_for(self, style):
        own, plain = self.signs_of_style(style, f"heuristic:style={style}"), self.signs_of_style(style, "heuristic")
        assert own - plain > 0.05 * abs(plain)

    def signs_of_style(self, style, strategy):
        """The mean of what the style is named for, for one seat among plain heuristics."""
        line_up = [strategy, *["heuristic:noise=0"] * 3]
        logs = play(plan_for(line_up, self.game, games=200, log="moves", variants=list(self.richest)))
        seats = logs["players"].filter(strategy=strategy)
        own = {name: logs[name].join(seats, on=["game", "seat"], how="semi") for name in ("cards", "moves")}
        return self.styles[style](seats, own["cards"], own["moves"]) / 200

    @pytest.mark.parametrize("player", ["heuristic", "expert"])
    def test_a_kind_of_move_that_is_given_up_is_made_only_for_want_of_another(self, kind, player):
        plan = self.plan(4)
        heuristics, made = plan.heuristics, {}
        for name in (player, f"{player}:never={kind},noise=0.5"):
            strategy, made[name] = parse_strategy(name).make(heuristics, plan.tables), 0
            for deal in range(5):
                game = Playthrough(plan, deal)
                for key, legal in enumerate(game):
                    banned = [
                        move
                        for move in legal
                        if heuristics.tuned().kinds_of(plan.tables, move) & heuristics.kinds[kind]
                    ]
                    move = game.choice_of(strategy, key=key)
                    made[name] += move in banned and banned != legal
                    game.apply(move)
        freely, reluctantly = made.values()
        assert freely > 0
        assert reluctantly == 0

    @pytest.mark.parametrize("end", [0, 1], ids=["least", "most"])
    def test_weights_at_the_ends_of_their_ranges_give_finite_ratings(self, end, players):
        plan = self.plan(players)
        heuristics, ratings, game = plan.heuristics, Ratings(), Playthrough(plan)
        lookups = heuristics.lookups(
            plan.tables, {name: RANGES[sort][end] for name, sort in heuristics.tuned().weights_type.hints.items()}
        )
        for legal in game:
            native(heuristics.rate)(game.state, plan.tables, lookups, game.moves, ratings)
            assert all(map(math.isfinite, ratings.of[: len(legal)])), game.describe()

    def test_an_appraisal_changes_nothing_but_the_mover(self, players):
        plan, checkpoints = self.plan(players), set()
        game, lookups = Playthrough(plan), plan.heuristics.lookups(plan.tables)
        for _ in filter(lambda _: game.state.checkpoints > 0, game):
            before, mover = bytes(game.state), game.state.mover
            assert math.isfinite(native(plan.heuristics.tuned().evaluate)(game.state, plan.tables, lookups, 0))
            game.state.mover = mover
            assert bytes(game.state) == before
            checkpoints.add(game.state.checkpoints)
        assert len(checkpoints) >= 3  # between four rounds, or four seasons

    def check_strategy(self, name, players, deals):
        plan = self.plan(players)
        strategy = parse_strategy(name).make(plan.heuristics, plan.tables)
        for deal in range(deals):
            game = Playthrough(plan, deal)
            for key, legal in enumerate(game):
                before = bytes(game.state)[: game.state.live_bytes]
                move = game.choice_of(strategy, key=key)
                assert move in legal
                assert (bytes(game.state)[: len(before)], game.legal) == (before, legal)
                assert game.choice_of(strategy, game.resampled(key), key) == move, game.describe()

    def test_logged_moves_replay_to_the_logged_scores(self, players):
        plan = self.plan(players, "heuristic", games=5, log="moves")
        logs = play(plan)
        for number in range(plan.games):
            game, result = Playthrough(plan, number), Result()
            for _, row in zip(game, logs["moves"].filter(game=number).to_dicts(), strict=True):
                assert (game.state.mover, game.name(row["code"])) == (row["seat"], row["move"])
                game.apply(row["code"])
            native(plan.game.score)(game.state, plan.tables, result)
            assert result.score[:players] == logs["players"].filter(game=number)["score"].to_list()

    def test_the_parts_of_a_score_add_up_to_it(self, players):
        plan = self.plan(players, games=200)
        rows = play(plan)["players"]
        assert rows.select(*plan.game.about(plan.components)["score_parts"]).sum_horizontal().equals(rows["score"])

    def test_golden_playthrough(self, golden_name, request):
        """If a change to play is meant, raise the game's rules version and run `pytest -k golden --regenerate`."""
        players, variants = self.golden[golden_name]
        plan = self.plan(players, variants=variants)
        game, lines = Playthrough(plan), [f"{plan.game.title}, rules version {plan.game.rules_version}, random moves"]
        for decision, legal in enumerate(game):
            if decision % 10 == 0:
                lines += ["", game.describe(), ""]
            move = game.random_move()
            lines.append(f"    Seat {game.state.mover}: {game.name(move)} (of {len(legal)} moves)")
            game.apply(move)
        result = Result()
        native(plan.game.score)(game.state, plan.tables, result)
        lines += ["", game.describe(), f"Scores: {result.score[:players]}", ""]
        path = Path(inspect.getfile(self.secrets)).with_name("golden") / f"{golden_name}.txt"
        if request.config.getoption("--regenerate"):
            path.write_text("\n".join(lines), encoding="utf-8", newline="\n")
        assert "\n".join(lines) == path.read_text(encoding="utf-8")
