"""Text in the columns of a terminal, where a Chinese character takes two and an accent none."""


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # slow to import

    return sum(max(wcswidth(character), 0) for character in text)


def fitted(text: str, width: int, *, right: bool = False) -> str:
    """Padded or cut to this width. It keeps its start or, set to the `right`, its end."""
    if width_of(text) > width:
        kept = text[-width:] if right else text[:width]
        while width_of(kept) >= width:
            kept = kept[1:] if right else kept[:-1]
        text = f"…{kept}" if right else f"{kept}…"
    padding = " " * (width - width_of(text))
    return padding + text if right else text + padding
