"""`gazeplug serve`: the hook for games in other languages. docs/protocol.md states the messages."""
