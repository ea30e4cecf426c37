"""The options that a refusal prints get past it."""

import random
import re
import shlex

import pytest

from tests.support.tables import ROWS, saved_bytes, text_of, workbook, written


def ways_in(message):
    offers = message.partition(" Try --")[2]
    return [shlex.split("--" + way) for way in re.findall(r"(?:^|; or --)(.*?) \(", offers) if "FILE" not in way]


def follow(cli, *arguments, questions_left=3):
    """How many ways lead on from this command. Each must open the table, or at worst ask about something else."""
    if cli("train", *arguments, "--epochs", 1, "--json").status == 0:
        return 0
    message, ways = cli.err, ways_in(cli.err)
    for way in ways:
        if cli("train", *arguments, *way, "--epochs", 1, "--json").status:
            assert cli.err != message and questions_left, (message, way, cli.err)
            assert follow(cli, *arguments, *way, questions_left=questions_left - 1), (message, way, cli.err)
    return len(ways)


GAPS = [[value, *row] for value, row in zip([4, 5, *"????"], ROWS, strict=True)]
REFUSED = {
    "two labels": (text_of([[i + 0.5, (-1) ** i, (-1) ** (i // 2)] for i in range(8)]), ""),
    "headings that need quoting": (text_of([[i % 2, i // 2 % 2, i + 0.5] for i in range(8)], "it's $x,-b c,v"), ""),
    "headings that are numbers": (text_of([[i % 2, i // 2 % 2, i + 0.5] for i in range(8)], "2,1,size"), ""),
    "the same heading twice": (text_of([[i % 2, i // 2 % 2, i + 0.5] for i in range(8)], "a,a,v"), ""),
    "a stray third class": (
        text_of([[i * i, ["-1", "a b"][i % 2] if i < 20 else "c"] for i in range(21)], "a,label"),
        "",
    ),
    "over 30 classes": (text_of([[i * i, f"kind {i % 31}"] for i in range(93)], "a,label"), ""),
    "a measurement as the label": (text_of([[i * i, i + 0.5] for i in range(9)], "a,label"), ""),
    "a constant last column": (text_of([[i % 2, 20 * i, 0] for i in range(6)]), ""),
    "one class in the label": (text_of([[i % 2, 20 * i, 0] for i in range(6)], "a,b,label"), ""),
    "most rows missing": (text_of(GAPS, "p,a,b,k"), ""),
    "most rows missing, after a drop": (text_of(GAPS, "p,a,b,k"), "--drop a"),
    "most labels missing": (text_of([*ROWS, *[[1, 1, "?"]] * 9], "a,b,label"), ""),
    "a class missing": (text_of([[a, "?" if k else b, k] for a, b, k in ROWS], "a,b,k"), "--features a,b"),
    "stray words": (text_of([[1, "l.5", "oops", 0], *([*row[:2], 3, row[2]] for row in ROWS)], "a,b,c,k"), ""),
    "the label among the features": (text_of(ROWS, "a,b,label"), "--features 1-3"),
    "names as a feature": (text_of([[f"n{i}x", i, i % 2] for i in range(20)], "who,a,k"), "--features who,a"),
    "only names as features": (text_of([[f"n{i}x", i, i % 2] for i in range(20)], "who,a,k"), "--features who"),
    "only rare categories": ("town,k\nOslo,0\nRome,1\nBern,1\n", ""),
    "too many features": (text_of([[*range(2, 1007), k] for k in (0, 1)]), ""),
    "a sheet without a table": (
        saved_bytes(workbook(Sums=[["a", "b", "c"], ["d", "e", "f"], ["g", "h", "i"], *[[1, 2, 3]] * 9], Data=ROWS)),
        "",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_a_refusal_prints_opens_the_table(cli, case):
    content, options = REFUSED[case]
    command = "train", written(content), *options.split()
    ways = ways_in(cli.refusal(*command))
    assert ways, cli.err
    for way in ways:
        assert cli(*command, *way).status == 0, (way, cli.err)


def test_advice_leads_on_for_random_tables(cli):
    chance = random.Random(0)
    kinds = [
        lambda i: chance.randint(0, 1),
        lambda i: chance.choice([-1, 1]),
        lambda i: chance.randint(1, 4),
        lambda i: round(chance.random(), 3),
        lambda i: chance.choice(["sun", "rain", "snow"]),
        lambda i: chance.choice([i + 0.5, "?", "?"]),
        lambda i: f"name{i}",
        lambda i: 1,
    ]
    followed = 0
    for _ in range(120):
        columns = chance.choices(kinds, k=chance.randint(2, 5))
        rows = [[kind(i) for kind in columns] for i in range(chance.choice([6, 12, 25]))]
        header = ",".join(chance.sample(["age", "d", "size", "x1", "x2", "kind", "class"], len(columns)))
        followed += follow(cli, written(text_of(rows, chance.choice([header, None]))))
    assert followed > 100
