"""QR codes."""

import io

import segno
from django.utils.safestring import SafeString, mark_safe


def svg(text: str) -> SafeString:
    """An <svg class="qr"> that fills its box. Black on white in any theme, for the camera."""
    drawing = segno.make(text, micro=False).svg_inline(
        omitsize=True, svgclass="qr", lineclass=None, dark="#000", light="#fff"
    )
    return mark_safe(drawing.replace("<svg ", '<svg role="img" aria-label="QR code" ', 1))


def file(text: str) -> bytes:
    """The same drawing as an SVG file, for an <img>."""
    drawn = io.BytesIO()
    segno.make(text, micro=False).save(drawn, kind="svg", omitsize=True, dark="#000", light="#fff")
    return drawn.getvalue()
