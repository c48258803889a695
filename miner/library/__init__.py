"""A folder of stored rows that grows import by import."""
