"""Re-encoding pictures, so that nothing but pixels is kept: no scripts, and no camera location."""

import io

from platewise.errors import PlatewiseError
from platewise.formats.limits import MB, PICTURE_BYTES

MOST_PIXELS = 80_000_000
LONGEST_SIDE = 1600
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def reencode_picture(data: bytes, longest_side: int = LONGEST_SIDE) -> bytes:
    """Return the picture upright, no larger than `longest_side`, as a JPEG."""
    from PIL import Image, ImageOps

    limit = f"{PICTURE_BYTES // MB} MB and {MOST_PIXELS // 10**6} megapixels"
    too_large = f"The picture is too large. The limit is {limit}."
    if len(data) > PICTURE_BYTES:
        raise PlatewiseError(too_large)
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as original:
            if original.width * original.height > MOST_PIXELS:
                raise PlatewiseError(too_large)
            original.thumbnail((longest_side, longest_side))
            upright = ImageOps.exif_transpose(original).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise PlatewiseError(too_large) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise PlatewiseError(
            "This is not a picture that can be read. Use JPEG, PNG, WebP or AVIF."
        ) from error
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    encoded = io.BytesIO()
    flat.save(encoded, "JPEG", quality=85)
    return encoded.getvalue()
