"""The mutation agent. It never sees an execution result or an answer."""
