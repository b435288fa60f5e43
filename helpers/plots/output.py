"""Show a figure together with its alt text."""

import base64
import io
from html import escape

import matplotlib.pyplot as plt
from IPython.display import display

SCREEN_DPI = 96
SHARP_DPI = 128


def show(alt: str) -> None:
    """Show the current Matplotlib figure. Use it in place of ``plt.show()``.

    Parameters
    ----------
    alt : str
        What the figure shows, in a sentence, for a reader who cannot see it.
    """
    if not plt.get_fignums():
        raise ValueError("There is no figure to show. Draw one first, in the same cell.")
    figure, png = plt.gcf(), io.BytesIO()
    plt.close(figure)
    figure.savefig(png, format="png", dpi=SHARP_DPI)
    width = round(figure.get_figwidth() * SCREEN_DPI)
    # JupyterLab keeps alt text only in HTML. The bare image serves viewers that show no HTML.
    forms = {
        "text/html": image_tag(png.getvalue(), "image/png", alt, width),
        "image/png": base64.b64encode(png.getvalue()).decode(),
        "text/plain": f"Figure: {alt}",
    }
    display(forms, raw=True, metadata={"image/png": {"width": width}})


def image_tag(content: bytes, kind: str, alt: str, width: int) -> str:
    return f'<img alt="{escape(alt)}" width="{width}" src="{data_address(content, kind)}">'


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
