// Turns a crash into an error. MLIR's parsers, verifiers and printers crash on
// some input, and mutation runs in the user's process, with no worker to lose.

#ifndef MASCOD_MUTATION_RECOVERY_H
#define MASCOD_MUTATION_RECOVERY_H

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/PrettyStackTrace.h"

#include <optional>

namespace mascod {

/// The `Expected` that `work` returns, or the error `message` if it crashes. A
/// crash runs no destructor, so `work` must take no lock and call no Python.
template <typename Work>
auto recovering(const llvm::Twine &message, Work work) -> decltype(work()) {
  // A crash anywhere else goes on to the handler that was there before.
  llvm::CrashRecoveryContext::Enable();
  const void *prettyStack = llvm::SavePrettyStackState();
  std::optional<decltype(work())> result;
  llvm::CrashRecoveryContext().RunSafely([&] { result.emplace(work()); });
  if (result)
    return std::move(*result);
  llvm::RestorePrettyStackState(prettyStack);
  return llvm::createStringError(message);
}

} // namespace mascod

#endif // MASCOD_MUTATION_RECOVERY_H
