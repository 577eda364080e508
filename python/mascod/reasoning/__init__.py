"""The reasoning agent: it puts a task to a model. It can import no truth or execution result."""
