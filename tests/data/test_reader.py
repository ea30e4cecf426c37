"""Tables as people really save them."""

import csv
import io
import random
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from perceptron_tui import InputError, load
from perceptron_tui.data import delimited, limits, reader
from tests.support.rounds import rounds

X = [[1.5, 2], [-3, 0.25], [2.5, 40], [0, -1]]
IS_POSITIVE = [True, False, True, False]
BODY = "1.5,2,yes\n-3,0.25,no\n2.5,40,yes\n0,-1,no\n"
CLEAN = "a,b,kind\n" + BODY


def read(content, name="t.csv", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load(name, **options)


def workbook(rows, *other_sheets):
    book = openpyxl.Workbook()
    for title in other_sheets:
        book.create_sheet(title, 0).append(["Read me first"])
    for row in rows:
        book["Sheet"].append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


SHEET = [["a", "b", "kind"], *([*x, "yes" if side else "no"] for x, side in zip(X, IS_POSITIVE, strict=True))]
SAME_TABLE = {
    "title": "My marks, 2026\n\n" + CLEAN,
    "padded title": "Marks,,\nRows:,4,\n,,\n" + CLEAN,
    "comments": "# made by hand\n# twice\n" + CLEAN + "# the end\n",
    "commented header": "# a,b,kind\n" + BODY,
    "footer": CLEAN + "\nSource: my notebook\n",
    "excel separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "units row": "a,b,kind\ncm,kg,\n" + BODY,
    "group row": "size,,\n" + CLEAN,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on rows only": "a,b,kind\n" + BODY.replace("\n", ",\n"),
    "empty rows": CLEAN.replace("yes\n", "yes\n,,\n  \n"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'a,b,kind\n"1,5",2,yes\n-3,"0,25",no\n"2,5",40,yes\n0,-1,no\n',
    "markdown": "| a | b | kind |\n|---|---|---|\n"
    + "".join(f"| {row.replace(',', ' | ')} |\n" for row in BODY.split()),
    "code fence": f"```csv\n{CLEAN}```\n",
    "typographic minus": CLEAN.replace("-", "\u2212"),
    "runs of tabs": CLEAN.replace(",", "\t").replace("\t40", "\t\t40"),
    "aligned": "  a     b  kind\n1.5     2  yes\n -3  0.25  no\n2.5    40  yes\n  0    -1  no\n",
    "R row names": 'a b kind\n"1" 1.5 2 yes\n"2" -3 0.25 no\n"3" 2.5 40 yes\n"4" 0 -1 no\n',
    "ids and remarks": 'patient_id,a,remark,b,kind\n1,1.5,"two\nlines",2,YES\n2,-3,5" tall,0.25,no\n'
    "3,2.5,,40,Yes\n4,0,x,-1,No\n",
    "label first": "Target,a,b\n+1,1.5,2\n-1,-3,0.25\n1.0,2.5,40\n-1.0,0,-1\n",
    "label first, by no special name": "kind,a,b\nyes,1.5,2\nno,-3,0.25\nyes,2.5,40\nno,0,-1\n",
    "a remark on every row": CLEAN.replace("\n", ",checked\n"),
    "R row names with commas": '"a","b","kind"\n' + "".join(f'"{i}",{row}\n' for i, row in enumerate(BODY.split(), 1)),
    "names that start with #": "name,a,b,kind\n" + "".join(f"#{i},{row}\n" for i, row in enumerate(BODY.split())),
    "arff with remarks": "@relation r\n@attribute a real\n@attribute b real\n@attribute k {no,yes}\n@data\n"
    + BODY.replace("no", "no % sure"),
    "booleans": CLEAN.replace("yes", "TRUE").replace("no", "false"),
    "arff": "% note\n@RELATION r\n@attribute a real\n@attribute 'b' numeric\n@attribute kind {no,yes}\n@data\n% rows\n"
    + BODY,
    "workbook": workbook(SHEET),
    "workbook with a cover sheet and a title": workbook([["Marks"], [], *([None, *row] for row in SHEET)], "Cover"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_each_form_gives_the_clean_table(form):
    data = read(SAME_TABLE[form])
    assert (data.features, data.X.tolist(), (data.train.targets > 0).tolist()) == (("a", "b"), X, IS_POSITIVE)


def test_tables_in_many_dialects_read_back(monkeypatch):
    chance = random.Random(0)
    for _ in range(400):
        monkeypatch.setattr(delimited, "_PIECE_CHARACTERS", chance.choice([10, 1 << 18]))
        features, separator = chance.randint(1, 5), chance.choice(",;\t ")
        values = [[chance.randint(-5000, 5000) / 100 for _ in range(features)] for _ in range(chance.randint(3, 12))]
        sides = [0, 1, *(chance.randint(0, 1) for _ in values[2:])]
        names = chance.choice([("0", "1"), ("-1", "+1"), ("no", "yes"), ("Äpfel", "Öl"), ("a b", "c d"), ("2", "4.0")])
        mark = chance.choice(".,") if separator == ";" else "."
        rows = [[*(str(v).replace(".", mark) for v in x), names[side]] for x, side in zip(values, sides, strict=True)]
        header = [f"größe {i}" for i in range(features)] if chance.random() < 0.6 else None
        text = io.StringIO()
        ending = chance.choice(["\n", "\r\n", "\r"])
        text.write(chance.choice(["", f"# a comment{ending}", f"Results{ending}{ending}"]))
        quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        writer = csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting)
        writer.writerows(([[*header, "kind"]] if header else []) + rows + [[]] * chance.randint(0, 2))
        data = read(text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
        assert (data.X.tolist(), (data.train.targets > 0).tolist()) == (values, list(map(bool, sides))), text.getvalue()
        assert header is None or list(data.features) == header


def test_damaged_input_only_ever_raises_our_own_error():
    chance, outcomes = random.Random(1), set()
    originals = [c if isinstance(c, bytes) else c.encode() for c in (*SAME_TABLE.values(), "1 1:2 3:4\n-1 2:1\n")]
    for _ in range(rounds(700)):
        content = bytearray(chance.choice(originals))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(content) + 1)
            junk = chance.choice(
                [b"", b'"', b",", b"\n", b"\0", b"\xff", b"1e999", b"nan", b":", b"\t", b"#", b" ", b"{"]
            )
            content[at : at + chance.choice([0, 1, 5, 9999])] = junk
        try:
            outcomes.add(bool(np.isfinite(read(bytes(content)).X).all()))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize("gap", ["", "NA", "?", " ", "-"])
def test_gaps_and_blank_rows_read_the_same_in_every_piece(gap, monkeypatch):
    monkeypatch.setattr(delimited, "_PIECE_CHARACTERS", 40)
    chance = random.Random(gap)
    rows = [[*(gap if chance.random() < 0.2 else str(i) for _ in range(3)), ("NAB", "-")[i % 2]] for i in range(200)]
    lines = [",".join(row) + chance.choice(["\n"] * 9 + ["\n\n", "\n,,,\n", "\nsee above\n"]) for row in rows]
    data = read("a,b,c,y\n" + "".join(lines), features="a-c")
    complete = [i for i, row in enumerate(rows) if gap not in row[:3]]
    assert data.X.tolist() == [[i] * 3 for i in complete] and data.y.tolist() == [rows[i][3] for i in complete]
    assert data.about.skipped_rows == 200 - len(complete)


@pytest.mark.parametrize(
    ("content", "features"),
    [
        ("0,1,species\n" + BODY, ("0", "1")),
        ("0,1,2\n" + BODY.replace("yes", "1").replace("no", "0"), ("0", "1")),
        ("400,450.5,class\n" + BODY, ("400", "450.5")),
        ("% attendance,# of rooms,kind\n" + BODY, ("% attendance", "# of rooms")),
        ("".join(f"[{row}],\n" for row in BODY.split()), ("x1", "x2")),
        ("x1,x2,y,note\n" + BODY.replace("yes", "1,hmm").replace("no", "0,"), ("x1", "x2")),
    ],
)
def test_headers_that_look_like_something_else(content, features):
    data = read(content)
    assert (data.features, data.X.tolist(), (data.train.targets > 0).tolist()) == (features, X, IS_POSITIVE)


def test_a_truth_table_of_booleans():
    data = read("True,True,True\nTrue,False,False\nFalse,True,False\n")
    assert (data.X.tolist(), data.y.tolist()) == ([[1, 1], [1, 0], [0, 1]], ["True", "False", "False"])


def test_libsvm_fills_in_zeros():
    data = read("+1 1:0.5 3:2 # first\n-1 2:-1\n\n+1\n")
    assert (data.X.tolist(), data.y.tolist()) == ([[0.5, 0, 2], [0, -1, 0], [0, 0, 0]], [1, -1, 1])


def test_what_was_left_out_and_skipped_is_said():
    data = read("id,n,town,same,y\n1,1,Oslo,7,a\n2,2,Rome,7,b\n3,NA,Oslo,7,a\n4,4,Rome,7,\n5,5,Bern,7,b\n")
    assert (data.features, data.train.numbers.tolist(), data.about.skipped_rows) == (
        ("n", "same"),
        [1, 2, 5],
        2,
    )
    notes = " ".join(data.about.notes)
    assert "id: an id" in notes and "town: text" in notes and "lines 4, 5" in notes


def test_a_missing_value_in_an_unchosen_column_costs_no_row():
    assert len(read("a,b,y\n1,?,0\n2,oops,1\n3,4,1\n", features="a").train) == 3


@pytest.mark.parametrize(
    ("content", "value"),
    [
        ('a,y\n"1,234.5",0\n2,1\n', 1234.5),
        ("a;y\n1.234,5;0\n2,5;1\n", 1234.5),
        ("a;y\n1\xa0234,5;0\n2;1\n", 1234.5),
        ("a;y\n1,234;0\n2;1\n", 1.234),
    ],
)
def test_thousands_are_read_where_the_column_settles_them(content, value):
    assert read(content).X[0, 0] == value


def test_a_class_name_may_hold_a_comma():
    assert read('a,y\n1,"x, y"\n2,z\n3,w\n', positive="x, y,w").about.positive == ("x, y", "w")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.replace("40", "4O"), ["line 4", "'4O'", "'b'"]),
        (CLEAN.replace("1.5", "about 1.5"), ["line 2", "about 1.5"]),
        (BODY.replace("1.5", "l.5"), ["line 1", "l.5"]),
        (CLEAN.replace("40", "#DIV/0!"), ["line 4", "#DIV/0!"]),
        ("a,b,y\n1/2,1,0\n3/2,2,1\n1,3,1\n", ["line 2", "1/2"]),
        ("a,y\noops,no\n1,yes\n2,no\n3,yes\n", ["line 2", "oops"]),
        (CLEAN.replace("40", "inf"), ["line 4", "beyond"]),
        (CLEAN.replace("-3", "(3)"), ["line 3", "(3)"]),
        ('a,y\n"1,234",0\n2,1\n', ["line 2", "1234 or 1.234"]),
        (CLEAN.replace("40,", "40,1,"), ["line 4", "4 cells"]),
        (CLEAN.replace("2.5,40,", "2.5,"), ["line 4", "2 cells"]),
        (CLEAN.replace("0.25,no", '0.25,"no'), ["line 3", "quotation"]),
        (CLEAN.replace("40,yes", "40,yse"), ["yse (only on line 4)", "--positive"]),
        ("p,q,v\n" + "".join(f"{i % 2},{i // 6},{i}.5\n" for i in range(12)), ["--label p", "--label q"]),
        ("a,b,kind\n", ["no rows"]),
        ("", ["empty"]),
        ("a,y\n1,x\n2,x\n", ["only the class"]),
        ("1 1:2\n-1 2:x\n", ["line 2"]),
        ("@relation r\n@attribute a real\n@data\n{5 1}\n", ["line 4", "index value"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", ["not text"]),
        (workbook(SHEET)[:300], ["workbook"]),
    ],
)
def test_a_refusal_names_the_cause(content, words):
    with pytest.raises(InputError) as refusal:
        read(content)
    assert all(word in str(refusal.value) for word in words), refusal.value


def test_the_limits(monkeypatch):
    with open("big.csv", "wb") as file:
        file.truncate(257 * 2**20)
    with pytest.raises(InputError, match="256 MB"):
        load("big.csv")
    with pytest.raises(InputError, match="2,000,000 rows"):
        read("1,0\n2,1\n" * 1_001_000)
    assert read("1," * 1000 + "0\n" + "2," * 1000 + "1\n").X.shape == (2, 1000)
    for content in ("1," * 1001 + "0\n" + "2," * 1001 + "1\n", "1 1:1\n0 999999999:1\n"):
        with pytest.raises(InputError, match="1,000"):
            read(content)
    far = openpyxl.Workbook()
    far.active["A1"] = far.active["XFD1000000"] = 1
    far.save("far.xlsx")
    with pytest.raises(InputError, match="limit"):
        load("far.xlsx")
    with zipfile.ZipFile("packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 100_000)
    monkeypatch.setattr(limits, "MAX_BYTES", 50_000)
    with pytest.raises(InputError, match="once unpacked"):
        reader.read_table("packed.xlsx")


def test_a_test_file_is_matched_by_name_or_by_position():
    Path("named.csv").write_text("kind,B,A\nYES,7,8\nno,,1\n")
    Path("bare.csv").write_text("8,7,yes\n")
    Path("other.csv").write_text("8,7,maybe\n")
    for name in ("named.csv", "bare.csv"):
        test = read(CLEAN, test=name).test
        assert (test.X.tolist(), test.targets.tolist()) == ([[8, 7]], [1])
    with pytest.raises(InputError, match="maybe"):
        read(CLEAN, test="other.csv")


@pytest.mark.parametrize("rows_between", [0, 300])
@pytest.mark.parametrize("separator", [",", ";", None])
def test_a_point_is_in_doubt_beside_a_decimal_comma_in_any_format(separator, rows_between):
    rows = [["a", "label"], ["1.200", "x"], *[["3", "y"]] * rows_between, ["7,25", "y"]]
    csv.writer(text := io.StringIO(), delimiter=separator or ",").writerows(rows)
    with pytest.raises(InputError, match=r"line 2: '1.200' in 'a' could mean 1.2 or 1200"):
        read(text.getvalue() if separator else workbook(rows))


def test_a_number_that_a_workbook_stores_is_never_in_doubt():
    assert read(workbook([["a", "label"], [1.234, "x"], ["7,25", "y"]])).X.tolist() == [[1.234], [7.25]]
