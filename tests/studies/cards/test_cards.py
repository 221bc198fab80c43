"""`sim cards`, from the config to the table."""

import json
from pathlib import Path

import polars as pl
import pytest

from analysis.format.run import Run
from analysis.topics import analyze
from sim.studies.cards import fork_worker, sizing
from tests.studies.cards.forks import by_card, logged_forks, valued
from tests.support import FOUR_PLAYERS, HEURISTIC_FORKS, NIGHTFALL, PARKS, SOLO, save_log, sim

NO_RECHECK = ("--recheck", "none")


def test_a_dog_made_far_too_good_is_strong_and_first_and_its_twins_are_equal():
    plant = ["--set", "dogs.beagle.ability=raring_to_go", "--set", "dogs.beagle.treat=0"]
    plant += ["--set", "abilities.raring_to_go.amount=6"]
    tables = valued(FOUR_PLAYERS, "--players", 2, "--kind", "dogs", "--games", 60, *plant, *NO_RECHECK)
    table, cards = tables["card_values"], by_card(tables)
    assert table.columns[:6] == ["kind", "card", "value", "low", "high", "verdict"]
    assert (len(table), table["card"][0], table["verdict"][0]) == (163, "beagle", "strong")
    assert cards["pug"]["value"] == cards["chihuahua-long-coat"]["value"] != cards["havanese"]["value"]
    assert tables["card_pools"].filter(by="ability")["pool"][0] == "Raring to Go"


def test_a_park_made_far_too_good_is_strong_and_first():
    plant = ["--set", "parks.arches.points=15", "--only", "acadia,arches,zion"]
    table = valued(PARKS, "--players", 2, "--games", 400, *plant, *NO_RECHECK)["card_values"]
    assert (table["card"][0], table["verdict"][0], len(table)) == ("arches", "strong", 3)


def test_gear_made_useless_is_weak():
    plant = ["--set", "gear.compass-mixed.sun=0", "--set", "gear.compass-mixed.water=0"]
    cards = by_card(valued(PARKS, "--players", 2, "--only", "compass-mixed", "--games", 600, *plant, *NO_RECHECK))
    assert cards["compass-mixed"]["verdict"] == "weak"


def test_the_printed_deck_averages_0_and_an_edit_moves_only_its_own_card():
    options = (FOUR_PLAYERS, "--kind", "Objectives", "--games", 60, *NO_RECHECK)
    printed = by_card(valued(*options))
    for deck in (range(1, 6), range(6, 11)):
        assert sum(printed[str(card)]["value"] for card in deck) == pytest.approx(0, abs=1e-9)
    edited = by_card(valued(*options, "--set", "objectives.3.points=30", out="edited"))
    assert edited["3"]["value"] > 10
    assert sum(edited[card]["value"] for card in "1245") == pytest.approx(0, abs=3)


def test_a_blank_marker_of_the_halfway_leader_wins_often_and_is_worth_0():
    blank = ["--set", "objectives.8.points=0", "--set", "cards.only=8", "--set", "cards.games=60", *HEURISTIC_FORKS]
    sim("batch", FOUR_PLAYERS, "--games", 300, *blank, "--set", "cards.recheck=none", "--no-report", "--out", "run")
    for path in Path("run/cards").iterdir():
        leaders = pl.read_parquet(f"run/players/{path.name}").sort("halfway_score").unique("game", keep="last")
        marker = leaders.select("game", "seat", kind=pl.lit("objective"), card=pl.lit("8"), kept=True)
        others = pl.read_parquet(path).filter((pl.col("kind") != "objective") | (pl.col("card") != "8"))
        save_log(pl.concat([others, marker], how="diagonal").sort("game"), path)
    tables = analyze(Run(Path("run")), ["cards"])
    assert tables["cards"].filter(kind="objective", card="8")["win_low"].item() > 0.3
    assert tables["card_values"].select("over_none", "over_none_low", "over_none_high").row(0) == (0, 0, 0)


def test_the_forks_do_not_depend_on_jobs_or_chunks(monkeypatch):
    options = (NIGHTFALL, "--players", 2, "--only", "tent,acadia,Photographer", "--precision", 6)
    valued(*options, "--jobs", 1, out="one")
    monkeypatch.setattr(fork_worker, "GAME_CAPACITY", 7)
    valued(*options, "--jobs", 3, out="three")
    assert logged_forks("one").equals(logged_forks("three"))


def test_two_seeds_agree_within_their_intervals_and_reach_the_precision():
    options = (FOUR_PLAYERS, "--only", "pug,borzoi", "--precision", 1, *NO_RECHECK)
    one, two = (by_card(valued(*options, "--seed", seed, out=str(seed))) for seed in (1, 2))
    for card in one:
        assert one[card]["value"] != two[card]["value"]
        assert max(one[card]["low"], two[card]["low"]) < min(one[card]["high"], two[card]["high"])
        assert 0.6 < one[card]["high"] - one[card]["value"] < 1.25


@pytest.mark.parametrize(
    ("options", "kinds", "cards", "games"),
    [
        (["--precision", 9], ["dog"], 1, 30),
        (["--kind", "objective"], ["objective"], 10, 3),
        (["--only", "4"], ["objective"], 1, 3),
    ],
)
def test_an_option_sets_aside_a_key_of_the_file_that_would_undo_it(options, kinds, cards, games):
    Path("c.toml").write_text(FOUR_PLAYERS.read_text() + '[cards]\ngames = 3\nkinds = ["dog"]\nonly = ["pug"]')
    table = valued("c.toml", *options, *NO_RECHECK)["card_values"]
    assert (table["kind"].unique().to_list(), len(table), table["positions"][0]) == (kinds, cards, games)


def test_a_pilot_sizes_the_run_by_the_noisiest_card_but_not_by_a_wild_one():
    def games(*variances):
        return sizing.games_for(pl.DataFrame({"positions": 100, "variance": variances}), 200, 0.5)

    assert games(25.0) == 2 * 385  # (1.96 x 5 / 0.5) ** 2 positions, at one in two games
    assert games(25.0, 25.0, 36.0) < games(25.0, 25.0, 50.0) == games(25.0, 25.0, 900.0)
    assert games(0.0) == 200


def test_the_extremes_are_measured_again_on_fresh_deals_and_a_disagreement_is_marked():
    """Random play seldom walks a dog, so a dog that scores by its walks is worth far less to it."""
    plant = ("--set", "abilities.raring_to_go.amount=8", "--only", "pekingese")
    (row,) = valued(FOUR_PLAYERS, *plant, "--games", 400, "--recheck", "random")["card_rechecks"].to_dicts()
    assert (row["strategy"], row["second_strategy"], row["disputed"]) == ("heuristic", "random", True)
    assert row["difference"] == pytest.approx(row["second"] - row["value"])
    places = logged_forks("run").select("trial", place=pl.concat_str("deal", "seat", "round", separator=" "))
    deals = {trial: set(rows["place"]) for (trial,), rows in places.group_by("trial")}
    assert deals["again"] == deals["second"]
    assert deals["main"].isdisjoint(deals["again"])


def test_every_pool_is_measured_again_in_positions_of_the_main_trial_and_a_disagreement_is_marked():
    """As above, a dog that scores by its walks is worth far less to random play."""
    plant = ("--set", "abilities.raring_to_go.amount=8", "--players", 2, "--only", "raring_to_go,sociable")
    tables = valued(FOUR_PLAYERS, *plant, "--games", 240, "--recheck", "random")
    pools = {row["pool"]: row for row in tables["card_pool_rechecks"].to_dicts()}
    assert set(pools) == set(tables["card_pools"]["pool"]) == {"Raring to Go", "Sociable"}
    row, forks = pools["Raring to Go"], logged_forks("run")
    assert (row["disputed"], row["difference_high"] < 0, row["second_strategy"]) == (True, True, "random")
    again, main = (forks.filter(pl.col("deal") < 60, trial=trial) for trial in ("pools_second", "main"))
    assert again.select("deal", "seat", "round", "arm", "weight").equals(main["deal", "seat", "round", "arm", "weight"])
    arm_of = dict(tables["card_values"].select("card", "same_as").rows())
    members = Run(Path("run")).cards.kinds["dog"].pools.filter(pool="Raring to Go")["card"]
    zero = (pl.col("lead") * pl.col("weight")).sum().over("deal")
    values = forks.filter(trial="pools_second").with_columns(value=pl.col("lead") - zero)
    of_cards = [values.filter(arm=arm_of[card])["value"].mean() for card in members]
    assert row["second"] == pytest.approx(sum(of_cards) / len(of_cards))


def test_strategies_that_play_alike_dispute_no_pool_and_a_deck_is_rechecked_against_no_card():
    blank = [word for card in range(1, 6) for word in ("--set", f"objectives.{card}.points=0")]
    options = ("--kind", "objective", "--games", 100, "--recheck", "heuristic:noise=1e-12")
    decks = valued(FOUR_PLAYERS, *blank, *options)["card_pool_rechecks"]
    assert decks.select("pool", "against_none", "difference", "disputed").rows() == [
        ("Standard", True, 0, False),
        ("Experienced", True, 0, False),
    ]
    assert (decks["second"][0] > 0, decks["second"][1]) == (True, 0)


def test_a_dog_net_of_price_gives_up_what_it_costs_above_the_mean():
    pug = by_card(valued(FOUR_PLAYERS, "--only", "pug", "--games", 200, *NO_RECHECK))["pug"]
    paid = pl.read_parquet("run/studies/cards/cards").filter(kind="dog")
    price = paid.filter(pl.col("card").is_in(["pug", "chihuahua-long-coat"]))["price"].mean()
    assert (pug["price"], pug["net"]) == pytest.approx((price, pug["value"] - price + paid["price"].mean()))


def test_an_example_is_a_logged_game_that_the_cards_holder_won():
    pug = by_card(valued(FOUR_PLAYERS, "--only", "pug", "--games", 200, *NO_RECHECK))["pug"]
    seat = {"game": pug["example_game"], "seat": pug["example_seat"]}
    assert pl.read_parquet("run/studies/cards/players").filter(**seat)["win"].item() == 1
    assert "pug" in pl.read_parquet("run/studies/cards/cards").filter("kept", **seat)["card"]


def test_a_solo_dog_is_valued_in_score_objectives_and_stars():
    valued(SOLO, "--only", "pug", "--games", 40, *NO_RECHECK)
    forks = logged_forks("run")
    assert forks["lead"].to_list() == forks["score"].to_list()
    assert set(forks.filter(win=0)["stars"]) == {0}
    assert forks.filter(pl.col("score") >= 62, win=1)["stars"].min() >= 4
    assert forks["stars"].to_list() == forks["stars_online"].to_list() != forks["stars_rulebook"].to_list()


def test_analyze_rebuilds_the_table_from_the_logs():
    table = valued(PARKS, "--kind", "canteen", "--games", 12)["card_values"]
    assert "Canteens, card by card" in sim("analyze", "run", "cards").stdout
    saved = pl.read_csv("run/tables/card_values.csv")
    assert saved["value"].to_list() == pytest.approx(table["value"].to_list())
    assert set(saved["verdict"]) == {"unresolved"}


def test_a_missing_file_of_forks_is_named():
    valued(PARKS, "--kind", "canteen", "--games", 4, "--jobs", 2)
    max(Path("run/studies/cards/forks").glob("canteen-main-*")).unlink()
    result = sim("analyze", "run", "cards")
    assert (result.exit_code, "canteen-main-0000000002" in result.stderr) == (2, True)


def test_a_stopped_study_keeps_its_forks_and_says_that_it_is_partial(monkeypatch):
    def stop(_self, _kind, _logs):
        raise KeyboardInterrupt

    monkeypatch.setattr("sim.studies.cards.study.CardStudy._rechecks", stop)
    result = sim("cards", PARKS, "--kind", "canteen", "--games", 4, "--out", "run")
    assert (result.exit_code, "4 forked games are saved" in result.stderr) == (130, True)
    assert "The card study is partial" in sim("analyze", "run", "cards").stdout
    assert json.loads(Path("run/run.json").read_text())["config"]["cards"]["recheck"] == "expert"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--kind", "cat"], '--kind, "cards.kinds": unknown kind of Dog Park card "cat". Choose from: objective, dog.'),
        (["--kind", "objective", "--players", 1], "this game has no Objectives to value. Choose from: dog."),
        (["--only", "beagel"], 'unknown card in play "beagel". Did you mean "beagle"?'),
        (["--only", "pug", "--kind", "objective"], 'unknown Objective in play "pug"'),
        (["--precision", 0], '--precision, "cards.precision": 0 is too small. Use at least 0.05.'),
        (["--precision", "nan"], "nan is not a number"),
        (["--games", 0], "0 is too small"),
        (["--strategy", "heuristik"], 'Did you mean "heuristic"?'),
        (["--recheck", "heuristic"], "measures the cards already"),
        (["--set", "cards.precison=1"], 'Did you mean "precision"?'),
    ],
)
def test_bad_input_is_refused_before_any_game(options, message):
    result = sim("cards", FOUR_PLAYERS, *options)
    assert (result.exit_code, Path("runs").exists()) == (2, False)
    assert message in result.stderr
