"""Tables with a row of headings."""

import csv
from pathlib import Path

Row = dict[str, str]


def read_table(path: Path, delimiter: str = "\t") -> list[Row]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))
