// Who refers to which function, without a walk of the program for each answer.

#ifndef MASCOD_PASSES_ANALYSIS_SYMBOLS_H
#define MASCOD_PASSES_ANALYSIS_SYMBOLS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"

namespace mascod {

class Symbols {
public:
  explicit Symbols(mlir::Operation *root) {
    root->walk([&](mlir::Operation *op) {
      op->getAttrDictionary().walk([&](mlir::SymbolRefAttr symbol) {
        referenced.insert(symbol.getLeafReference());
      });
    });
  }

  /// Whether only the world outside the program can call `function`.
  bool isEntry(mlir::func::FuncOp function) const {
    return function.isPublic() && !function.isExternal() &&
           !referenced.contains(function.getSymNameAttr());
  }

  /// Null unless the callee has a body.
  mlir::func::FuncOp calleeOf(mlir::func::CallOp call) {
    auto callee = tables.lookupNearestSymbolFrom<mlir::func::FuncOp>(
        call, call.getCalleeAttr());
    return callee && !callee.isExternal() ? callee : nullptr;
  }

private:
  llvm::DenseSet<mlir::StringAttr> referenced;
  mlir::SymbolTableCollection tables;
};

} // namespace mascod

#endif // MASCOD_PASSES_ANALYSIS_SYMBOLS_H
