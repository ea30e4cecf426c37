"""Small tables for the tests of reading and choosing."""

import io
from pathlib import Path

import openpyxl

X = [[1, 2], [6, 5], [2, 1], [7, 7], [3, 3], [8, 5]]
LABELS = [0, 1, 0, 1, 0, 1]
ROWS = [[*x, label] for x, label in zip(X, LABELS, strict=True)]
CYCLING = """sky,road,wind,cycle
clear,dry,3,yes
grey,dry,1,yes
storm,dry,2,no
storm,wet,9,no
clear,wet,1,yes
grey,wet,8,no
"""


def text_of(rows, header=None):
    return "".join(",".join(map(str, row)) + "\n" for row in ([header.split(",")] if header else []) + list(rows))


def written(content, name="t.csv"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved_bytes(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def is_the_plain_table(data):
    return data.X.tolist() == X and (data.train.targets > 0).tolist() == LABELS
