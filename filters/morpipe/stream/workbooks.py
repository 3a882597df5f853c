"""The cells of an Excel workbook, as text."""

from datetime import date, datetime, time, timedelta
from io import BytesIO

from morpipe.stream.errors import MorpipeError
from morpipe.stream.saved_files import OLD_OFFICE, reading_as, zipped_names

MAX_CELLS = 5_000_000

# The rows of a sheet that are not empty, by their numbers.
SheetCells = dict[int, list[str]]


def read_workbook(data: bytes, name: str) -> dict[str, SheetCells]:
    """The sheets that can be seen, by name. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook

    if data.startswith(OLD_OFFICE) or "xl/workbook.xml" not in zipped_names(data, name):
        problem = "neither a table of text nor an .xlsx workbook"
        raise MorpipeError(problem, "save it as .xlsx with no password, or as CSV", place=name)
    sheets: dict[str, SheetCells] = {}
    size = 0
    with reading_as("a workbook", name):
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs state them wrongly
            for number, row in enumerate(sheet.iter_rows(), 1):
                if (size := size + (len(row) or 1)) > MAX_CELLS:
                    raise MorpipeError(f"the workbook has over {MAX_CELLS:,} cells", place=name)
                if any(cells := [_shown(cell.value, cell.number_format) for cell in row]):
                    sheets.setdefault(sheet.title, {})[number] = cells
    return sheets


def _shown(value: object, number_format: str | None) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.15g}"  # all the digits that Excel keeps
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date():
            return str(value)
        case time():
            return _clock(datetime.combine(date.min, value) - datetime.min, number_format or "")
        case timedelta():
            return _clock(value, number_format or "")
    return str(value)


def _clock(span: timedelta, number_format: str) -> str:
    """Excel takes a typed `2:06` for hours and minutes, and shows it as it was typed."""
    minutes, ms = divmod(round(span.total_seconds() * 1000), 60_000)
    seconds = f":{ms / 1000:06.3f}".removesuffix(".000") if ms or "s" in number_format else ""
    return f"{minutes // 60}:{minutes % 60:02}{seconds}"
