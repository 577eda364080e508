#include "execution/Instrumenter.h"

#include "ir/Context.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mascod;

void Instrumenter::before(Operation *op) {
  setInsertionPoint(op);
  setLoc(op->getLoc());
}

void Instrumenter::after(Operation *op) {
  setInsertionPointAfter(op);
  setLoc(op->getLoc());
}

Value Instrumenter::constant(Type type, const APInt &value) {
  TypedAttr attribute = getIntegerAttr(getElementTypeOrSelf(type), value);
  if (auto vector = dyn_cast<VectorType>(type))
    attribute = DenseElementsAttr::get(vector, attribute);
  return make<arith::ConstantOp>(attribute);
}

Value Instrumenter::constant(Type type, int64_t value) {
  return constant(type,
                  APInt(ConstantIntRanges::getStorageBitwidth(type), value,
                        /*isSigned=*/true, /*implicitTrunc=*/true));
}

Value Instrumenter::toWord(Value scalar) {
  Type type = scalar.getType();
  if (type.isIndex())
    return make<arith::IndexCastOp>(getI64Type(), scalar);
  unsigned width = type.getIntOrFloatBitWidth();
  if (isa<FloatType>(type))
    scalar = make<arith::BitcastOp>(getIntegerType(width), scalar);
  return width == 64 ? scalar : make<arith::ExtUIOp>(getI64Type(), scalar);
}

Value Instrumenter::fromWord(Value bits, Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return make<vector::BroadcastOp>(vector,
                                     fromWord(bits, vector.getElementType()));
  if (type.isIndex())
    return make<arith::IndexCastOp>(type, bits);
  unsigned width = type.getIntOrFloatBitWidth();
  if (width < 64)
    bits = make<arith::TruncIOp>(getIntegerType(width), bits);
  else if (width > 64)
    bits = make<arith::ExtSIOp>(getIntegerType(width), bits);
  return isa<FloatType>(type) ? make<arith::BitcastOp>(type, bits) : bits;
}

Operation *Instrumenter::emitCall(StringRef hook, ValueRange arguments,
                                  TypeRange results) {
  std::string name = ("mascod_" + hook).str();
  auto callee = module.lookupSymbol<func::FuncOp>(name);
  if (!callee) {
    InsertionGuard guard(*this);
    setInsertionPointToStart(module.getBody());
    callee = make<func::FuncOp>(name,
                                getFunctionType(arguments.getTypes(), results));
    callee.setPrivate();
  }
  return make<func::CallOp>(callee, arguments);
}

void Instrumenter::call(StringRef hook, ValueRange arguments) {
  emitCall(hook, arguments, {});
}

Value Instrumenter::callForWord(StringRef hook, ValueRange arguments) {
  return emitCall(hook, arguments, getI64Type())->getResult(0);
}

int64_t Instrumenter::addPlace(Status status, const Twine &message) {
  plan.places.push_back({status, lineOf(getLoc()), message.str()});
  return static_cast<int64_t>(plan.places.size()) - 1;
}

Value Instrumenter::anyLane(Value condition) {
  if (auto vector = dyn_cast<VectorType>(condition.getType())) {
    auto flat = VectorType::get({vector.getNumElements()}, getI1Type());
    condition = make<vector::ReductionOp>(
        vector::CombiningKind::OR, make<vector::ShapeCastOp>(flat, condition));
  }
  return toWord(condition);
}

void Instrumenter::failIf(Value condition, Status status,
                          const Twine &message) {
  call("fail_if", {anyLane(condition), word(addPlace(status, message))});
}

Value Instrumenter::standIn(Value condition, Status status,
                            const Twine &message) {
  return callForWord("stand_in",
                     {anyLane(condition), word(addPlace(status, message))});
}
