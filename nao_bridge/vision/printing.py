"""Draws a marker as SVG, in millimetres, so that it prints at its true size."""

from xml.sax.saxutils import escape

import cv2
import numpy as np

from dialogue_manager.errors import InputError

PAGE_WIDTH, PAGE_HEIGHT = 190, 250  # fits both A4 and Letter
RULER = 100


def page(markers: cv2.aruco.Dictionary, marker: int, size: float, label: str) -> str:
    """Return a page with a marker whose black square is `size` metres wide, and a ruler."""
    cells = markers.markerSize + 2
    cell = size * 1000 / cells
    if (card := cell * (cells + 2)) > PAGE_WIDTH:
        raise InputError(f"with its border the marker is {card:.0f} mm wide, more than a page")
    left = (PAGE_WIDTH - card) / 2
    black = np.argwhere(markers.generateImageMarker(marker, cells) == 0)
    squares = "".join(f"M{column + 1} {row + 1}h1v1h-1z" for row, column in black)
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{PAGE_WIDTH}mm" height="{PAGE_HEIGHT}mm" \
viewBox="0 0 {PAGE_WIDTH} {PAGE_HEIGHT}" font-family="sans-serif" font-size="4">
<rect width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}" fill="white"/>
<rect x="{left:g}" y="10" width="{card:g}" height="{card:g}" fill="none" stroke="silver" \
stroke-width="0.2"/>
<path id="marker" transform="translate({left:g} 10) scale({cell:g})" d="{squares}"/>
<text x="10" y="215">{escape(label)}: marker {marker}. Cut along the grey line.</text>
<path id="ruler" d="M10 222v3h{RULER}v-3" fill="none" stroke="black" stroke-width="0.3"/>
<text x="10" y="232">Print at 100%: this line must be {RULER} mm long, and the black square \
{size * 1000:g} mm.</text>
</svg>
"""
