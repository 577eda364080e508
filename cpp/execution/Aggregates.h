#ifndef MASCOD_EXECUTION_AGGREGATES_H
#define MASCOD_EXECUTION_AGGREGATES_H

namespace llvm {
class Module;
} // namespace llvm

namespace mascod {

/// Replaces the structs that describe memrefs with their fields, where it can.
/// One struct sends its whole block to LLVM's slow instruction selector. Unlike
/// LLVM's own passes, this assumes nothing about undefined behaviour.
void dissolveAggregates(llvm::Module &module);

} // namespace mascod

#endif // MASCOD_EXECUTION_AGGREGATES_H
