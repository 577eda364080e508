"""The messages that root passes between agents, and the records that it stores."""
