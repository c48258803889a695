from parsers import registry
from parsers.contract import Document, Options


def read(name, content, *fields, **select):
    """The given fields of each row, through the reader that recognises the file."""
    data = content if isinstance(content, bytes) else content.encode()
    _, sheet = registry.read(Document(name, data), Options(select=select))
    size = len(sheet["line"])
    columns = [sheet.get(field, "") for field in fields]
    columns = [[column] * size if isinstance(column, str) else column for column in columns]
    return list(columns[0]) if len(fields) == 1 else list(zip(*columns, strict=True))
