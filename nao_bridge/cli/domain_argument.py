"""The DOMAIN argument that the authors' commands share."""

import argparse


def add_domain_argument(parser: argparse.ArgumentParser) -> None:
    """Ask for a domain."""
    parser.add_argument(
        "domain",
        metavar="DOMAIN",
        help="a top file, a folder with domain.xml, or a name such as nao",
    )
