from parsers.contract import Document, Options, Sheet


def recognises(document: Document) -> bool:
    return False


def read(document: Document, options: Options) -> Sheet:
    raise NotImplementedError
