"""Operations on whole columns, of text and of the integer codes that stand for it."""
