"""`nao-dialogue markers FOLDER`: the table's markers, to be printed."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dialogue_manager.errors import InputError
from dialogue_manager.files import write_text
from nao_bridge.table import read_table


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="where to write an SVG page for each marker")
    add("--table", metavar="FILE", help="a table file (default: config/table.yaml)")
    add("--dictionary", default="4X4_250", metavar="NAME", help="of the markers (default: 4X4_250)")
    add("--force", action="store_true", help="replace pages that differ")


def run(arguments: Namespace) -> int:
    """Write the pages, and print their names."""
    from nao_bridge.vision import aruco, printing

    table = read_table(arguments.table)
    names = {item.marker: item.name for item in table.objects} | {table.landmark.marker: "landmark"}
    markers = aruco.dictionary(arguments.dictionary, names)
    pages = {
        arguments.folder / f"{name}-{marker}.svg": printing.page(
            markers, marker, table.marker_size, f"{name}, {arguments.dictionary}"
        )
        for marker, name in names.items()
    }
    try:
        for path, page in pages.items():
            if not arguments.force and path.exists() and path.read_bytes() != page.encode():
                raise InputError(f"{path} exists, and differs; give --force to replace it")
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for path, page in pages.items():
            write_text(path, page)
            print(path)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    return 0
