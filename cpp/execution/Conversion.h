#ifndef MASCOD_EXECUTION_CONVERSION_H
#define MASCOD_EXECUTION_CONVERSION_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mascod {

/// A dialect conversion that calls no folder; Lowering.h says why.
inline mlir::LogicalResult convert(mlir::ModuleOp module,
                                   const mlir::ConversionTarget &target,
                                   mlir::RewritePatternSet patterns) {
  mlir::ConversionConfig config;
  config.foldingMode = mlir::DialectConversionFoldingMode::Never;
  return applyPartialConversion(module, target, std::move(patterns), config);
}

/// Converts what the patterns can of one dialect, but for the `Kept` ops.
template <typename... Kept>
mlir::LogicalResult convertDialect(mlir::ModuleOp module,
                                   llvm::StringRef dialect,
                                   mlir::RewritePatternSet patterns) {
  mlir::ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal(
      [&](mlir::Operation *op) -> std::optional<bool> {
        if (op->getName().getDialectNamespace() != dialect ||
            (llvm::isa<Kept>(op) || ...))
          return true;
        return std::nullopt;
      });
  return convert(module, target, std::move(patterns));
}

inline bool hasDialect(mlir::ModuleOp module, llvm::StringRef dialect) {
  return module
      .walk([&](mlir::Operation *op) {
        return op->getName().getDialectNamespace() == dialect
                   ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

} // namespace mascod

#endif // MASCOD_EXECUTION_CONVERSION_H
