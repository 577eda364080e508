"""How programs in dialects that mascod does not know were brought to dialects that it runs."""

from mascod.schema.message import Record


class Lowering(Record):
    """A record for readers. mascod never runs a tool or a pipeline that a file names."""

    tool: str
    """Its file name, without its folder or flags."""
    tool_version: str
    pipeline: str
