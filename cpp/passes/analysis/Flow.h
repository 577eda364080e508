// How elements travel unchanged between values, and a solver that follows them.

#ifndef MASCOD_PASSES_ANALYSIS_FLOW_H
#define MASCOD_PASSES_ANALYSIS_FLOW_H

#include "mlir/IR/Operation.h"

#include <optional>
#include <set>
#include <vector>

namespace mascod {

/// The operands of which every element of `value` is a copy, such as the
/// initial and the yielded value of a loop-carried one. Empty for a value that
/// is computed. An operand named here is put to no use but being copied.
llvm::SmallVector<mlir::OpOperand *, 2> sourcesOf(mlir::Value value);

/// The operands of the op that defines `value`, or the bounds of the loop that
/// counts it.
mlir::ValueRange operandsBehind(mlir::Value value);

/// The values below `root` that `tracks` accepts, in the order of the text.
std::vector<mlir::Value>
valuesBelow(mlir::Operation *root, llvm::function_ref<bool(mlir::Type)> tracks);

/// Finds a fact for each value. A copy has the join of its sources' facts, and
/// `compute` gives the others from those of the `operandsBehind` them, which
/// are in `facts` by then. `Fact::join(other, count)` must reach a fixed point
/// within a few counts, which keeps the time linear. A value that is never
/// reached gets none.
template <typename Fact>
void solveForward(llvm::ArrayRef<mlir::Value> values,
                  llvm::DenseMap<mlir::Value, Fact> &facts,
                  llvm::function_ref<Fact(mlir::Value)> compute) {
  struct Node {
    llvm::SmallVector<mlir::Value, 2> inputs;
    llvm::SmallVector<unsigned, 2> readers;
    bool isCopy = false;
    unsigned updates = 0;
  };
  std::vector<Node> nodes(values.size());
  llvm::DenseMap<mlir::Value, unsigned> numbers;
  // Widening depends on the order of visits, so that is the order of the text.
  std::set<unsigned> pending;
  for (unsigned number = 0; number < values.size(); ++number) {
    numbers[values[number]] = number;
    pending.insert(pending.end(), number);
  }
  for (unsigned number = 0; number < values.size(); ++number) {
    Node &node = nodes[number];
    for (mlir::OpOperand *source : sourcesOf(values[number]))
      node.inputs.push_back(source->get());
    auto isTracked = [&](mlir::Value input) { return numbers.contains(input); };
    node.isCopy = !node.inputs.empty() && llvm::all_of(node.inputs, isTracked);
    if (!node.isCopy) {
      node.inputs.clear();
      llvm::copy_if(operandsBehind(values[number]),
                    std::back_inserter(node.inputs), isTracked);
    }
    for (mlir::Value input : node.inputs)
      nodes[numbers[input]].readers.push_back(number);
  }

  auto isReached = [&](mlir::Value value) { return facts.contains(value); };
  while (!pending.empty()) {
    unsigned number = pending.extract(pending.begin()).value();
    Node &node = nodes[number];
    std::optional<Fact> fact;
    if (node.isCopy) {
      for (mlir::Value input : llvm::make_filter_range(node.inputs, isReached))
        fact = fact ? fact->join(facts.at(input), 0) : facts.at(input);
    } else if (llvm::all_of(node.inputs, isReached)) {
      fact = compute(values[number]);
    }
    if (!fact)
      continue;
    auto [entry, isNew] = facts.try_emplace(values[number], *fact);
    if (!isNew) {
      if (entry->second.join(*fact, 0) == entry->second)
        continue;
      entry->second = entry->second.join(*fact, ++node.updates);
    }
    pending.insert(node.readers.begin(), node.readers.end());
  }
}

} // namespace mascod

#endif // MASCOD_PASSES_ANALYSIS_FLOW_H
