// Writes calls to the runtime into a program. Every check is a call and not a
// branch, which keeps code generation quick.

#ifndef MASCOD_EXECUTION_INSTRUMENTER_H
#define MASCOD_EXECUTION_INSTRUMENTER_H

#include "execution/Plan.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"

namespace mascod {

/// The name of the function that the JIT calls.
constexpr llvm::StringLiteral harnessName = "mascod_main";

class Instrumenter : public mlir::ImplicitLocOpBuilder {
public:
  Instrumenter(mlir::ModuleOp module, Plan &plan)
      : ImplicitLocOpBuilder(module.getLoc(), module.getContext()),
        module(module), plan(plan) {}

  void before(mlir::Operation *op);
  void after(mlir::Operation *op);

  template <typename OpT, typename... Args>
  OpT make(Args &&...args) {
    return OpT::create(*this, getLoc(), std::forward<Args>(args)...);
  }
  /// An integer of `type`, or a vector of them.
  mlir::Value constant(mlir::Type type, int64_t value);
  mlir::Value constant(mlir::Type type, const llvm::APInt &value);
  mlir::Value word(int64_t value) { return constant(getI64Type(), value); }
  mlir::Value compare(mlir::arith::CmpIPredicate predicate, mlir::Value lhs,
                      mlir::Value rhs) {
    return make<mlir::arith::CmpIOp>(predicate, lhs, rhs);
  }
  /// The bits of a scalar as an i64, and back.
  mlir::Value toWord(mlir::Value scalar);
  mlir::Value fromWord(mlir::Value bits, mlir::Type type);

  /// Calls `mascod_<hook>` of the runtime; see Runtime.cpp.
  void call(llvm::StringRef hook, mlir::ValueRange arguments);
  mlir::Value callForWord(llvm::StringRef hook, mlir::ValueRange arguments);

  /// Adds the current line to the plan, and gives its index.
  int64_t addPlace(Status status, const llvm::Twine &message);
  /// Ends the run if `condition`, or any of its lanes, is true.
  void failIf(mlir::Value condition, Status status, const llvm::Twine &message);
  /// An i64 that the runtime varies between runs in which `condition` was true.
  mlir::Value standIn(mlir::Value condition, Status status,
                      const llvm::Twine &message);

  mlir::ModuleOp module;
  Plan &plan;

private:
  mlir::Value anyLane(mlir::Value condition);
  mlir::Operation *emitCall(llvm::StringRef hook, mlir::ValueRange arguments,
                            mlir::TypeRange results);
};

/// Reports the values of the program as it is written. Runs before any
/// lowering. If it was lowered from torch, one tensor a line is reported.
void addTrace(Instrumenter &builder, bool wasLowered);

// These run on buffers, in this order. `source` is the type that the entry
// function had before it was lowered.
void guardArithmetic(Instrumenter &builder);
void addHarness(Instrumenter &builder, mlir::FunctionType source);
void guardMemory(Instrumenter &builder);
/// Runs on loops.
void countSteps(Instrumenter &builder);

} // namespace mascod

#endif // MASCOD_EXECUTION_INSTRUMENTER_H
