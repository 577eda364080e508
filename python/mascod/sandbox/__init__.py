"""The sandbox agent: labels pairs by running them, in worker processes.

Only `cluster`, `pool`, `process`, `replies` and `versions` run in the caller's process.
"""

from mascod.sandbox.pool import Sandbox
from mascod.sandbox.process import Limits
from mascod.sandbox.replies import Reply, Request
from mascod.sandbox.versions import code_digest, fingerprint, tool_versions

__all__ = ["Limits", "Reply", "Request", "Sandbox", "code_digest", "fingerprint", "tool_versions"]
