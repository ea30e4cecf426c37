"""Tables that are not plain delimited text."""

import gzip
import io
import json
import pickle
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import xlwt
from openpyxl.styles import Font

from perceptron_tui import InputError, load
from perceptron_tui.data import document, limits
from tests.support.tables import LABELS, ROWS, X, is_the_plain_table, saved_bytes, text_of, workbook, written

SHEET = [["a", "b", "label"], *ROWS]
PASTED = {
    "list": str(ROWS),
    "tuples": str(tuple(map(tuple, ROWS))),
    "pairs of input and label": str(list(zip(X, LABELS, strict=True))),
    "numpy's repr": repr(np.array(ROWS, dtype=float)),
    "numpy's print": str(np.array(ROWS)),
    "X and y": f"import numpy as np\nX = np.array({X})  # inputs\ny = np.array({LABELS})\n",
    "matlab": "[1 2 0; 6 5 1; 2 1 0; 7 7 1; 3 3 0; 8 5 1]",
    "matlab in lines": "% homework\ndata = [1, 2, 0\n6, 5, 1 % second\n2 1 0;\n7 7 1\n3 3 0\n8 5 1];\n",
    "y, X and other variables": f"y = {LABELS}\nw = [0, 0]\nX = {X}\nrate = 0.1\n",
    "a variable for each column": "a = [1,6,2,7,3,8]; b = [2,5,1,7,3,5]; d = [0,1,0,1,0,1]",
    "samples in columns": "P = [1 6 2 7 3 8; 2 5 1 7 3 5];\nT = [0 1 0 1 0 1];",
    "transposed": "[1 6 2 7 3 8; 2 5 1 7 3 5; 0 1 0 1 0 1]'",
    "fractions": str(ROWS).replace("6", "12/2"),
}


def npy(array, **options):
    np.save(content := io.BytesIO(), array, **options)
    return content.getvalue()


def xls(rows, merges=()):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data", cell_overwrite_ok=True)
    for top, row in enumerate(rows):
        for left, cell in enumerate(row):
            sheet.write(top, left, cell)
    for top, bottom in merges:
        sheet.write_merge(top, bottom, 2, 2, rows[top][2])
    return saved_bytes(book)


def xlsx(rows, merges=()):
    book = workbook(data=rows)
    for top, bottom in merges:
        book["data"].merge_cells(f"C{top + 1}:C{bottom + 1}")
    return saved_bytes(book)


def ods(rows, merges=()):
    spans = {top: bottom - top + 1 for top, bottom in merges}

    def cell(top, left, value):
        if left == 2 and any(first < top <= last for first, last in merges):
            return "<table:covered-table-cell/>"
        kind = (
            'office:value-type="string"'
            if isinstance(value, str)
            else f'office:value-type="float" office:value="{value}"'
        )
        span = f' table:number-rows-spanned="{spans[top]}"' if left == 2 and top in spans else ""
        return f"<table:table-cell {kind}{span}><text:p>{value}</text:p></table:table-cell>"

    lines = ("".join(cell(top, left, value) for left, value in enumerate(row)) for top, row in enumerate(rows))
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    # Spreadsheet programs pad a formatted sheet out to its full size.
    blank = '<table:table-cell table:number-columns-repeated="1024"/>'
    body += f'<table:table-row table:number-rows-repeated="1048000">{blank}</table:table-row>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="data">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


@pytest.mark.parametrize("form", PASTED)
def test_pasted_rows_as_points_and_in_a_file(form):
    assert is_the_plain_table(load(points=PASTED[form]))
    assert is_the_plain_table(load(written(PASTED[form], "rows.txt")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pos = [(1,1),(2,1)]; neg = [(-1,0),(0,0)]", "the arrays pos and neg"),
        ("{(0,0): 0, (1,1): 1}", "braces"),
        ("[[0, 1, 0], [1, 1]]", "row 2"),
        ("[[0, 1, 0], [1, 1, 1]", "never closed"),
    ],
)
def test_pasted_text_that_is_no_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        load(points=text)


FILES = {
    "t.csv.gz": gzip.compress(text_of(ROWS).encode()),
    "t.npy": npy(np.array(ROWS)),
    "t.npy.gz": gzip.compress(npy(np.asfortranarray(ROWS, dtype=">f4"))),
    "records.npy": npy(np.array(list(map(tuple, ROWS)), dtype=[("a", "f8"), ("b", "i4"), ("label", "U3")])),
    "t.xls": xls(SHEET),
    "t.ods": ods(SHEET),
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_plain_table_and_a_clear_error_when_cut_short(name):
    assert is_the_plain_table(load(written(FILES[name], name)))
    with pytest.raises(InputError, match=re.escape(name)):
        load(written(FILES[name][: len(FILES[name]) // 2], name))


def test_arrays_of_images_and_of_labels():
    images = written(npy(np.array(X, np.uint8).reshape(6, 1, 2)), "x.npy")
    assert is_the_plain_table(load(images, labels=written(npy(LABELS), "y.npy")))
    assert load(written(npy(np.array([[5.1, 0], [0.3, 1]], np.float32)), "t.npy")).X.tolist() == [[5.1], [0.3]]


class Trap:
    def __reduce__(self):
        return Path("sprung").touch, ()


@pytest.mark.parametrize("content", [npy(np.array([Trap()]), allow_pickle=True), pickle.dumps(Trap())])
def test_a_pickle_is_never_loaded(content):
    with pytest.raises(InputError, match="run code"):
        load(written(content, "t.npy"))
    assert not Path("sprung").exists()


def test_limits_apply_once_unpacked(monkeypatch):
    for module in (limits, document):
        monkeypatch.setattr(module, "MAX_BYTES", 5000)
    with pytest.raises(InputError, match="once unpacked"):
        load(written(gzip.compress(b"1,0\n2,1\n" * 1000), "t.gz"))


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_merged_label_cells_keep_their_rows(write):
    rows = [["a", "b", "label"], *sorted(ROWS, key=lambda row: row[2])]
    data = load(written(write(rows, merges=[(1, 3), (4, 6)]), "book"))
    assert (data.X.tolist(), data.y.tolist()) == ([row[:2] for row in rows[1:]], [0, 0, 0, 1, 1, 1])


def test_settings_beside_the_table_are_passed_over():
    beside = [[None, "rate", 0.1], [None, "w1", 0.3], *[[]] * 5]
    data = load(written(xlsx([a + b for a, b in zip(SHEET, beside, strict=True)]), "t.xlsx"))
    assert is_the_plain_table(data) and "right of column 3" in data.about.notes[0]


def test_formatting_on_empty_cells_does_not_count():
    book = workbook(data=SHEET)
    book["data"]["XFD1048576"].font = Font(bold=True)
    assert is_the_plain_table(load(written(saved_bytes(book), "t.xlsx")))


def test_sheets_by_name_and_number():
    big = [SHEET[0], *[[9, 9, 1]] * 20, [0, 0, 0]]
    name = written(saved_bytes(workbook(Notes=[["Read me"]], Train=SHEET, Test=big)), "t.xlsx")
    assert len(load(name).train) == 21
    for options in (
        {"sheet": "train"},
        {"sheet": 2},
        {"test_sheet": "Test"},
        {"sheet": 2, "test": name, "test_sheet": 3},
    ):
        data = load(name, **options)
        assert is_the_plain_table(data) and len(data.test) == (21 if "test_sheet" in options else 0)
    with pytest.raises(InputError, match="--sheet takes 'Notes', 'Train' or 'Test'"):
        load(name, sheet="Data")
    with pytest.raises(InputError, match="the same sheet"):
        load(name, sheet="Test", test_sheet=3)
    with pytest.raises(InputError, match="not a workbook"):
        load(written(text_of(ROWS)), sheet=1)


def test_predict_reads_the_sheet_that_is_named(cli):
    name = written(saved_bytes(workbook(Train=SHEET, New=[["b", "a"], [9, 9]])), "t.xlsx")
    cli.json("train", name, "--save", "m.json")
    assert cli("predict", "m.json", name, "--sheet", "New").out.splitlines()[1].endswith(",1")


ARFF = """% A comment, with 'quotes'
@RELATION 'a b'
@attribute 'size, in cm' NUMERIC % trailing
@attribute	grade {1,2,3}
@attribute flag {0,1}
@attribute class { 'it\\'s no', "yes, 5%" }
@data
"""


@pytest.mark.parametrize(
    "body",
    [
        "1.5,1,0,'it\\'s no'\n0,2,1,\"yes, 5%\"\n2,3,0,'yes, 5%'\n",
        "1.5 , '1', 0 ,'it\\'s no' % first\n\n% gap\n0\t2\t1\t'yes, 5%'\n2,3,0,'yes, 5%',{4}\n?,1,0,'yes, 5%'\n",
        "{0 1.5}\n{1 2, 2 1, 3 'yes, 5%'}\n{0 2,1 3,3 'yes, 5%'}\n",
    ],
)
def test_arff_follows_its_format(body):
    data = load(written(ARFF + body, "t.arff"))
    assert data.inputs == ("size, in cm", "grade=1", "grade=2", "grade=3", "flag")
    assert data.X.tolist() == [[1.5, 1, 0, 0, 0], [0, 0, 1, 0, 1], [2, 0, 0, 1, 0]]
    assert data.y.tolist() == ["it's no", "yes, 5%", "yes, 5%"]


@pytest.mark.parametrize("name", ["my data.mat", "t.npz", "t.json", "t.jsonl"])
def test_another_format_is_named_with_a_line_that_converts_it(cli, name):
    records = [dict(zip(("a", "b", "label"), row, strict=True)) for row in ROWS]
    scipy.io.savemat("my data.mat", {"X": X, "y": LABELS})
    np.savez("t.npz", X=X, y=LABELS)
    written(json.dumps(records), "t.json")
    written("\n".join(map(json.dumps, records)), "t.jsonl")
    _, arguments = cli.refusal("train", name).split("python ")
    subprocess.run([sys.executable, *shlex.split(arguments)], check=True)
    assert is_the_plain_table(load(name + ".csv"))
