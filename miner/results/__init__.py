"""A finished run as typed data: how it is stored, and questions to it."""
