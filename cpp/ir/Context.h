// The dialects that mascod knows, and contexts that keep their diagnostics.

#ifndef MASCOD_IR_CONTEXT_H
#define MASCOD_IR_CONTEXT_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <vector>

namespace mascod {

/// Every upstream dialect and extension, as stock mlir-opt has them.
void registerDialects(mlir::DialectRegistry &registry);

/// A single-threaded context. Ops of unknown dialects (torch, StableHLO) pass
/// through it in generic form.
std::unique_ptr<mlir::MLIRContext> createContext();

/// The source line of `loc`, or 0 if it has none.
unsigned lineOf(mlir::Location loc);

inline llvm::Error makeError(const llvm::Twine &message) {
  return llvm::createStringError(message);
}

/// Keeps the errors of a context off stderr while it lives.
class ErrorCapture {
public:
  explicit ErrorCapture(mlir::MLIRContext *context);

  /// The errors so far, one `file:line:column: error: message` a line.
  std::string text() const;
  llvm::Error error() const { return makeError(text()); }

private:
  std::vector<std::string> errors;
  mlir::ScopedDiagnosticHandler handler;
};

} // namespace mascod

#endif // MASCOD_IR_CONTEXT_H
