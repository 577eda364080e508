#include "mutation/Analyses.h"

#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"
#include "mlir/Analysis/DataFlow/Utils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"

using namespace mlir;

namespace {
struct IntegerRanges {
  // Constant propagation calls folders, and some of those rewrite their op in
  // place, so the solver works on a copy.
  explicit IntegerRanges(Operation *root) : copy(root->clone(copies)) {
    dataflow::loadBaselineAnalyses(solver);
    solver.load<dataflow::IntegerRangeAnalysis>();
    solved = succeeded(solver.initializeAndRun(*copy));
  }

  IRMapping copies;
  OwningOpRef<Operation *> copy;
  DataFlowSolver solver;
  bool solved;
};
} // namespace

ConstantIntRanges mascod::Analyses::range(Value value) {
  auto &ranges = get<IntegerRanges>();
  const auto *lattice =
      ranges.solver.lookupState<dataflow::IntegerValueRangeLattice>(
          ranges.copies.lookup(value));
  if (ranges.solved && lattice && !lattice->getValue().isUninitialized())
    return lattice->getValue().getValue();
  return ConstantIntRanges::maxRange(
      ConstantIntRanges::getStorageBitwidth(value.getType()));
}
