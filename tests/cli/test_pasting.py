"""Every command that is printed or documented means the same in zsh, bash and PowerShell."""

import io
import random
import re
import shlex
import shutil
from pathlib import Path

import pytest
from rich.console import Console

from analysis.format.run import Run
from analysis.shell import command, quoted
from analysis.topics import analyze
from reports.terminal import print_summary
from sim.cli.main import sim as commands
from sim.run.plan import load_plan
from tests.cli.shells import SHELLS, words_from
from tests.support import CONFIGS, FOUR_PLAYERS, PROJECT, sim

AWKWARD = [
    *("cost $5 run", "a`b`", "wow!x", "Bob's", "Bob's $5 run!", "D\u2019Auvergne $1", "\u201cbig\u201d", "caf\u00e9"),
    *("a,b", ",a", "a,", "@a", "=a", "~", "~/a", "#1", "a;b&c|d", "(a)", "{a,b}", "[a]", "*", "a  b", ""),
    *("C:\\My Games\\a", "a\\", "\\\\server\\a", 'players=["a", "b"]', "-x.toml", "-1", "007", "1e3", "3..7"),
]
SIGNS = "ab1./,=:+- $`!'\"\\~@#%^&*()[]{}<>|;?\u2018\u2019\u201c\u201d\u2013"
PROGRAMS = r"(?:sim|make|pip|python3?|pytest|dask|git|cd|\.venv/bin/\w+|\.ci/\w+)"
TEXTS = [
    *PROJECT.glob("*.md"),
    *PROJECT.glob("docs/**/*.md"),
    *CONFIGS.glob("*.toml"),
    *PROJECT.glob("sim/games/*/data/starter/*"),
    *PROJECT.glob("strategies/*/data/*.toml"),
]
PLACEHOLDER = re.compile(r"\[[A-Z_]+(?:\.\.\.)?\]")


@pytest.mark.parametrize("shell", SHELLS)
def test_any_word_reaches_the_program_as_it_is(shell):
    draw = random.Random(1)
    words = AWKWARD + ["k" + "".join(draw.choices(SIGNS, k=draw.randint(1, 6))) for _ in range(300)]
    lines = [words[start : start + 30] for start in range(0, len(words), 30)]
    assert words_from(shell, [" ".join(map(quoted, line)) for line in lines]) == lines


@pytest.mark.parametrize("shell", SHELLS)
def test_a_path_still_names_its_file_and_is_no_option(shell):
    pasted = [command("compare", "-x.toml", Path("-y/$Bob's.toml"), "--seed", "1"), quoted(Path("$5 Bob's"))]
    assert words_from(shell, pasted) == [
        ["sim", "compare", "./-x.toml", "./-y/$Bob's.toml", "--seed", "1"],
        ["./$5 Bob's"],
    ]


def test_ordinary_words_get_no_quotes():
    words = ["runs/a-1.toml", "--set", "players=heuristic,mcts:rollouts=8", "--precision", "0.2"]
    assert command("cards", *words) == " ".join(["sim", "cards", *words])


def commands_in(text):
    """Each line of a shell block, each command or option in backticks, and each command that ends a line."""
    for block in re.findall(r"```(?:sh|bash|shell|console)\n(.*?)```", text, flags=re.DOTALL):
        yield from filter(None, block.splitlines())
    prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    for code in re.findall(r"`([^`]+)`", prose):
        if re.match(rf"(?:\w+=\S* )*{PROGRAMS} |--[a-z]", code):
            yield PLACEHOLDER.sub("WORD", " ".join(code.split()))
    yield from re.findall(rf"(?m)(?:^#|^#.*:|Start with:) +({PROGRAMS} [^`\n]*)$", prose)


def is_portable(line):
    """Whether each word is bare only where `quoted` would leave it so, and is otherwise in plain double quotes."""
    words = re.findall(r'(?:"[^"]*"|\S)+', line)
    sets_variable = re.match(r"\w+=", words[0])
    return not sets_variable and all(
        re.fullmatch(r'"[^"$`!\\]*"|-[a-zA-Z]', word) or quoted(word) == word for word in words
    )


@pytest.mark.parametrize(
    "line",
    [
        "sim init dogpark a  # or parks",
        "# a comment",
        "NUMBA_DISABLE_JIT=1 sim batch a.toml",
        "sim batch \\",
        "pip install .[cluster]",
        "sim batch configs/*.toml",
        "cd a && sim batch a.toml",
        """sim batch a.toml --set 'players=["random"]'""",
        'sim batch --out "$HOME/a"',
    ],
)
def test_the_check_of_the_docs_notices(line):
    assert [is_portable(found) for found in commands_in(f"```sh\n{line}\n```")] == [False]


def test_every_command_in_the_docs_the_configs_and_the_help_is_portable():
    texts = [path.read_text(encoding="utf-8") for path in TEXTS]
    texts += [sim(*name, "--help").stdout for name in [[], *([name] for name in commands.commands)]]
    found = [line for text in texts for line in commands_in(text)]
    assert {"make run", "sim init dogpark my-game", "sim batch configs/dogpark4p.toml"} < set(found)
    assert [line for line in found if not is_portable(line)] == []


@pytest.mark.parametrize(("folder", "config"), [("-cost $5", "config.toml"), ("game [2]", "game [2]/config.toml")])
def test_the_steps_after_init_can_be_pasted(folder, config):
    steps = re.findall(r"(?m)^  ((?:sim|cd) .*)", sim("init", "dogpark", "--", folder).stdout)
    expected = [["sim", "batch", config], ["sim", "cards", config, "--only", "NAME"], ["sim", "rules", config]]
    assert words_from(SHELLS[-1], steps) == [["cd", f"./{folder}"]] * (config == "config.toml") + expected


def test_a_summary_in_a_narrow_terminal_keeps_each_command_on_one_line():
    shutil.copy(FOUR_PLAYERS, "-my $5 config.toml")
    line_up = 'players=["random", "random"]'
    sim("batch", "./-my $5 config.toml", "--set", line_up, "--games", 4, "--no-report", "--out", "run")
    run, screen = Run(Path("run")), io.StringIO()
    print_summary(Console(file=screen, width=50), run, analyze(run))
    printed = re.findall(r"sim cards .*", screen.getvalue())
    assert "sim cards './-my $5 config.toml' --set players=random,random --kind dog" in printed
    _, _, config, _, assignment, *_ = shlex.split(printed[0])
    assert load_plan(Path(config), [assignment]).line_up == ["random", "random"]
