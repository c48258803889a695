"""The Python interface: a module for each function, which calls the stages in order."""
