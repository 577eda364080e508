#include "ir/Names.h"

#include "ir/Text.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mascod;

StringRef mascod::nameOf(Value value) {
  auto named = dyn_cast<NameLoc>(value.getLoc());
  return named ? named.getName().getValue() : "";
}

Location mascod::withName(Location loc, const Twine &name) {
  if (auto named = dyn_cast<NameLoc>(loc))
    loc = named.getChildLoc();
  return NameLoc::get(StringAttr::get(loc.getContext(), name), loc);
}

void mascod::setName(Value value, const Twine &name) {
  value.setLoc(withName(value.getLoc(), name));
}

static SmallVector<Value> nameableValues(Operation *root) {
  SmallVector<Value> values;
  walkVisible(root, [&](Operation *op) {
    Block *block = op->getBlock();
    if (block && op == &block->front())
      llvm::append_range(values, block->getArguments());
    if (op->getNumResults() > 0)
      values.push_back(op->getResult(0));
  });
  return values;
}

NameKeeper::NameKeeper(Operation *root) : root(root) {
  SmallVector<Value> values = nameableValues(root);
  known.reserve(values.size());
  for (Value value : values)
    if (!nameOf(value).empty())
      known.insert({value, value.getLoc()});
}

SmallVector<Value> NameKeeper::nameNewValues() {
  SmallVector<Value> kept, added;
  for (Value value : nameableValues(root))
    (known.contains({value, value.getLoc()}) ? kept : added).push_back(value);
  if (added.empty())
    return added;

  DenseMap<StringAttr, SmallVector<Region *, 1>> holders(kept.size() +
                                                         added.size());
  for (Value value : kept)
    holders[cast<NameLoc>(value.getLoc()).getName()].push_back(
        value.getParentRegion());
  auto holdersOf = [&](const Twine &name) -> SmallVectorImpl<Region *> & {
    return holders[StringAttr::get(root->getContext(), name)];
  };

  // Regions that lie side by side may use the same name.
  auto claim = [&](Value value, StringRef name) {
    Region *region = value.getParentRegion();
    auto &regions = holdersOf(name);
    if (llvm::any_of(regions, [&](Region *other) {
          return other->isAncestor(region) || region->isAncestor(other);
        }))
      return false;
    regions.push_back(region);
    setName(value, name);
    return true;
  };

  SmallVector<Value> unnamed;
  for (Value value : llvm::reverse(added))
    if (nameOf(value).empty() || !claim(value, nameOf(value)))
      unnamed.push_back(value);

  unsigned next = 0;
  for (Value value : llvm::reverse(unnamed)) {
    APInt constant;
    if (matchPattern(value, m_ConstantInt(&constant)) &&
        constant.getSignificantBits() <= 32 &&
        claim(value, "c" + std::to_string(constant.getSExtValue())))
      continue;
    while (!holdersOf("v" + Twine(next)).empty())
      ++next;
    claim(value, "v" + std::to_string(next));
  }
  return added;
}

static bool isNumbered(StringRef name) {
  return name.consume_front("v") && !name.empty() &&
         llvm::all_of(name, llvm::isDigit);
}

void NameKeeper::renumber(ArrayRef<Value> added, uint64_t randomSeed) const {
  if (added.empty())
    return;
  llvm::StringSet<> taken;
  for (Location loc : llvm::make_second_range(known))
    if (StringRef name = cast<NameLoc>(loc).getName(); isNumbered(name))
      taken.insert(name);
  constexpr uint64_t starts = 90;
  uint64_t next = randomSeed % starts;
  for (Value value : added) {
    if (!isNumbered(nameOf(value)) || taken.contains(nameOf(value)))
      continue;
    while (taken.contains("v" + std::to_string(next)))
      ++next;
    setName(value, "v" + Twine(next++));
  }
}
