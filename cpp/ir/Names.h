// SSA names. MLIR keeps none, so they live in NameLocs, where the printer finds
// them. With every value named, an edit changes only the lines that it touches.

#ifndef MASCOD_IR_NAMES_H
#define MASCOD_IR_NAMES_H

#include "mlir/IR/Operation.h"

namespace mascod {

/// The name of `value` without its `%`, or "". The results of an op share one.
llvm::StringRef nameOf(mlir::Value value);
void setName(mlir::Value value, const llvm::Twine &name);
mlir::Location withName(mlir::Location loc, const llvm::Twine &name);

/// Remembers the named values below `root` before an edit, to name the values
/// that the edit adds.
class NameKeeper {
public:
  explicit NameKeeper(mlir::Operation *root);

  /// An op built with the location of an op that it replaces inherits its name;
  /// of several, the last does. Other new values get names that are free.
  /// Returns the new values, in the order of the text.
  llvm::SmallVector<mlir::Value> nameNewValues();

  /// Numbers the new `%v` names from a random start. Left in sequence, the
  /// highest would mark the decisive edit.
  void renumber(llvm::ArrayRef<mlir::Value> added, uint64_t randomSeed) const;

private:
  mlir::Operation *root;
  llvm::DenseSet<std::pair<mlir::Value, mlir::Location>> known;
};

} // namespace mascod

#endif // MASCOD_IR_NAMES_H
