"""Pictures that come with a lesson. Each is encoded afresh, so nothing but its pixels is kept."""

from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING

from lessons.errors import PictusError

from .limits import check_upload

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
MAX_PIXELS = 40_000_000


def read_picture(name: str, data: bytes) -> tuple[str, bytes]:
    """The media type and safe bytes of a PNG, JPEG, GIF or WebP, whatever its name says it is."""
    from PIL import Image, UnidentifiedImageError

    check_upload(name, data)
    too_large = PictusError("too_large", f"{name} is over the limit of 40 megapixels for a picture.")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            # Some cameras' JPEG files hold a second picture, and are called MPO.
            kind = image.format if image.format in FORMATS else "JPEG"
            return f"image/{kind.lower()}", _encode(image, kind)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise PictusError("unknown_format", f"{name} is not a PNG, JPEG, GIF or WebP picture.") from error
    except (OSError, ValueError, SyntaxError, EOFError, IndexError) as error:
        raise PictusError("damaged_file", f"{name} is damaged, and cannot be read as a picture.") from error


def _encode(image: "Image", kind: str) -> bytes:
    from PIL import ImageOps, ImageSequence

    output = BytesIO()
    count = getattr(image, "n_frames", 1)
    # An animation whose frames together pass the limit keeps its first frame.
    if kind != "JPEG" and 1 < count <= MAX_PIXELS // (image.width * image.height):
        loop = {"loop": image.info["loop"]} if "loop" in image.info else {}
        frames = [frame.convert("RGBA") for frame in islice(ImageSequence.Iterator(image), count)]
        durations = [frame.info.get("duration", 100) for frame in frames]
        for frame in frames:
            frame.info = {}
        frames[0].save(output, kind, save_all=True, append_images=frames[1:], duration=durations, **loop)
    else:
        still = ImageOps.exif_transpose(image)
        still.info = {key: value for key, value in still.info.items() if key == "transparency"}
        (still.convert("RGB") if still.mode == "CMYK" else still).save(output, kind, quality=90)
    return output.getvalue()
