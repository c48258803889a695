from parsers.contract import Document, Options, Sheet


def recognises(document: Document) -> bool:
    return True


def read(document: Document, options: Options) -> Sheet:
    found = [(n, line.strip()) for n, line in enumerate(document.text.splitlines(), 1) if line.strip()]
    return {"line": [n for n, _ in found], "text": [line for _, line in found]}
