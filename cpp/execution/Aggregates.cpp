#include "execution/Aggregates.h"

#include "execution/Isolation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

/// Calls `visit` with the indices of each scalar field of `type`.
static void forEachField(Type *type, SmallVectorImpl<unsigned> &path,
                         function_ref<void(ArrayRef<unsigned>)> visit) {
  if (!type->isAggregateType())
    return visit(path);
  uint64_t count = type->isStructTy() ? type->getStructNumElements()
                                      : type->getArrayNumElements();
  for (unsigned field = 0; field < count; ++field) {
    path.push_back(field);
    forEachField(ExtractValueInst::getIndexedType(type, field), path, visit);
    path.pop_back();
  }
}

static void storeFields(StoreInst &store) {
  IRBuilder<> b(&store);
  Value *whole = store.getValueOperand();
  SmallVector<unsigned> path;
  forEachField(whole->getType(), path, [&](ArrayRef<unsigned> field) {
    SmallVector<Value *> indices = {b.getInt32(0)};
    for (unsigned index : field)
      indices.push_back(b.getInt32(index));
    b.CreateAlignedStore(
        b.CreateExtractValue(whole, field),
        b.CreateGEP(whole->getType(), store.getPointerOperand(), indices),
        Align(1));
  });
  store.eraseFromParent();
}

static void dissolveIn(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *store = dyn_cast<StoreInst>(&instruction);
        store && store->getValueOperand()->getType()->isStructTy())
      storeFields(*store);

  SmallVector<WeakTrackingVH> unused;
  for (Instruction &instruction : instructions(function)) {
    if (auto *extract = dyn_cast<ExtractValueInst>(&instruction);
        extract && !extract->getType()->isAggregateType())
      if (Value *field = FindInsertedValue(extract->getAggregateOperand(),
                                           extract->getIndices()))
        extract->replaceAllUsesWith(field);
    if (isa<ExtractValueInst, InsertValueInst>(instruction))
      unused.emplace_back(&instruction);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
}

void mascod::dissolveAggregates(Module &module) {
  // Several results, or a memref, return as a struct.
  Function *entry = module.getFunction(entryName);
  if (entry->getReturnType()->isStructTy() && entry->hasOneUse()) {
    InlineFunctionInfo ignored;
    if (InlineFunction(*cast<CallBase>(entry->user_back()), ignored)
            .isSuccess())
      entry->eraseFromParent();
  }
  for (Function &function : module)
    dissolveIn(function);
}
