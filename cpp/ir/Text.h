// The one parser and the one printer of programs.

#ifndef MASCOD_IR_TEXT_H
#define MASCOD_IR_TEXT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <string>

namespace mascod {

enum class Locations : uint8_t {
  /// An op's location is its place in the text and the name of its result,
  /// whatever `loc(...)` the text gives it.
  FromText,
  /// `loc(...)` is kept: the text was lowered from the program that users see.
  AsWritten,
};

/// Parses text or bytecode without verifying it. On failure the result is null
/// and the cause has gone to the context's diagnostic handler.
mlir::OwningOpRef<mlir::ModuleOp>
parseProgram(llvm::StringRef source, llvm::StringRef fileName,
             mlir::MLIRContext *context,
             Locations locations = Locations::FromText);

/// Prints custom form with SSA names and inline maps, and without locations.
/// IR that does not verify prints like any other: MLIR's fall-back to generic
/// form would give the label `invalid` away.
std::string printProgram(mlir::ModuleOp module);

/// Prints generic form, which other versions of MLIR can read.
std::string printGeneric(mlir::ModuleOp module);

/// Prints generic form with the locations, which hold the names of values.
std::string printLocated(mlir::ModuleOp module);

/// Removes the lists of predecessors that MLIR prints after the label of a
/// block. In a diff they would spell out how an edit changed the control flow.
std::string dropBlockComments(std::string text);

/// Visits, in the order of the text, the ops below `root` that the text shows.
/// That leaves out the bodies of named linalg ops, and transform scripts, which
/// are no part of the program.
void walkVisible(mlir::Operation *root,
                 llvm::function_ref<void(mlir::Operation *)> visit);

} // namespace mascod

#endif // MASCOD_IR_TEXT_H
