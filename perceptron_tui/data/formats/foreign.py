"""Formats that are not read here, each named with a command that converts it."""

import os
from typing import NamedTuple

from perceptron_tui.errors import InputError
from perceptron_tui.notation import command_line, plain


class Format(NamedTuple):
    title: str
    starts: tuple[bytes, ...]
    suffixes: tuple[str, ...]
    frame: str = ""
    """Python that gives the data frame, with the file's name in `f`."""
    imports: str = ""
    advice: str = ""
    provided: str = ""
    """What the conversion takes for granted."""


_SIDE_BY_SIDE = "pd.concat([pd.DataFrame(v.squeeze()).add_prefix(k) for k, v in {}.items() if k[0] != '_'], axis=1)"
_IN_ROWS = "its samples are in rows"
JSON = Format("JSON", (), (), "pd.read_json(f)", provided="it is a list of records")
JSON_LINES = Format("JSON Lines", (), (".jsonl", ".ndjson"), "pd.read_json(f, lines=True)")
_FORMATS = (
    Format(
        "a MATLAB file", (b"MATLAB 5",), (), _SIDE_BY_SIDE.format("scipy.io.loadmat(f)"), "scipy.io", provided=_IN_ROWS
    ),
    Format("a MATLAB 7.3 file", (b"MATLAB 7",), (), advice="In MATLAB, run writematrix([X y], 'data.csv')."),
    Format(
        "an archive of numpy arrays", (), (".npz",), _SIDE_BY_SIDE.format("numpy.load(f)"), "numpy", provided=_IN_ROWS
    ),
    Format("a Parquet file", (b"PAR1",), (), "pd.read_parquet(f)"),
    Format("a Feather file", (b"ARROW1", b"FEA1"), (), "pd.read_feather(f)"),
    Format("a Stata file", (b"<stata_dta>",), (".dta",), "pd.read_stata(f)"),
    Format("an SPSS file", (b"$FL2", b"$FL3"), (), "pd.read_spss(f)"),
    Format("an HDF5 file", (b"\x89HDF",), (), "pd.read_hdf(f)"),
    Format("an XML file", (b"<?xml",), (), "pd.read_xml(f, parser='etree')"),
    Format("a web page", (b"<!DOCTYPE html", b"<!doctype html", b"<html"), (), advice="Download the raw file instead."),
    Format("an R data file", (b"RDX",), (".rds", ".rda", ".rdata"), advice="In R, load it and use write.csv."),
    Format("an SQLite database", (b"SQLite format",), (), advice="Export a table with sqlite3 -header -csv."),
    Format("a PDF", (b"%PDF-",), (), advice="Copy the rows of its table, and paste them into a file or the app."),
    Format(
        "a pickle, which can run code as it loads",
        (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"),
        (".pkl", ".pickle"),
        advice="Ask its author for a CSV file.",
    ),
    Format(
        "an archive", (b"PK\x03\x04", b"\xfd7zXZ", b"7z\xbc\xaf"), (".bz2", ".tar", ".tgz", ".rar"), advice="Unpack it."
    ),
    JSON_LINES,
)


def refuse_if_foreign(name: str, path: str, content: bytes) -> None:
    spelled = path.lower().removesuffix(".gz")
    for each in _FORMATS:
        if content.startswith(each.starts) or spelled.endswith(each.suffixes):
            raise InputError(f"{name} is {each.title}, which is not read here. {conversion(each, path)}")


def conversion(foreign: Format, path: str) -> str:
    """The command reads the file's name as an argument, and never writes over an existing file."""
    if foreign.advice:
        return foreign.advice
    modules = ", ".join(filter(None, ["sys", foreign.imports, "pandas as pd"]))
    script = f"import {modules}; f = sys.argv[1]; {foreign.frame}.to_csv(f + '.csv', index=False, mode='x')"
    file = "FILE" if path == "-" else os.path.expanduser(path)
    condition = f"If {foreign.provided}, then with pandas" if foreign.provided else "With pandas,"
    return f'{condition} this writes it as CSV: python -c "{script}" {plain(command_line([file]))}'
