"""The arguments that name a domain and its parameters."""

import argparse


def add_domain_argument(parser: argparse.ArgumentParser) -> None:
    """Ask for a domain."""
    parser.add_argument(
        "domain",
        metavar="DOMAIN",
        help="a top file, a folder with domain.xml, or a name such as nao",
    )


def add_parameters_option(parser: argparse.ArgumentParser) -> None:
    """Offer to load a parameter file."""
    parser.add_argument(
        "--parameters",
        metavar="FILE",
        help="learned parameters in place of the domain's own; 'priors' for those it declares",
    )
