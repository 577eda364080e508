#include "passes/analysis/Torch.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mascod;

static Type torchType(MLIRContext *context, const Twine &text) {
  return OpaqueType::get(StringAttr::get(context, "torch"), text.str());
}

std::optional<TorchTensor> TorchTensor::of(Type type) {
  auto opaque = dyn_cast<OpaqueType>(type);
  if (!opaque || opaque.getDialectNamespace() != "torch")
    return std::nullopt;
  StringRef text = opaque.getTypeData();
  if (!text.consume_front("vtensor<[") || !text.consume_back(">"))
    return std::nullopt;
  auto [sizes, element] = text.split("],");
  TorchTensor tensor{{}, element.trim()};
  if (tensor.element.empty() || tensor.element == "unk")
    return std::nullopt;
  if (!sizes.empty())
    for (StringRef size : llvm::split(sizes, ','))
      if (size.trim().getAsInteger(10, tensor.shape.emplace_back()))
        return std::nullopt;
  return tensor;
}

Type TorchTensor::type(MLIRContext *context) const {
  return torchType(context,
                   "vtensor<[" +
                       llvm::join(llvm::map_range(shape, llvm::itostr), ",") +
                       "]," + element + ">");
}

StringRef mascod::atenName(Operation *op) {
  StringRef name = op->getName().getStringRef();
  bool fits = name.consume_front("torch.aten.") && op->getNumOperands() > 0 &&
              op->getNumResults() > 0 &&
              TorchTensor::of(op->getOperand(0).getType()) &&
              TorchTensor::of(op->getResult(0).getType());
  return fits ? name : "";
}

/// The op that defines the operand `number` of `op`, if it is called `name`.
static Operation *producer(Operation *op, unsigned number, StringRef name) {
  Operation *found = number < op->getNumOperands()
                         ? op->getOperand(number).getDefiningOp()
                         : nullptr;
  return found && found->getName().getStringRef() == name ? found : nullptr;
}

static Attribute constantOperand(Operation *op, unsigned number,
                                 StringRef name) {
  Operation *constant = producer(op, number, name);
  if (!constant)
    return {};
  auto properties =
      dyn_cast_if_present<DictionaryAttr>(constant->getPropertiesAsAttribute());
  return properties && properties.contains("value")
             ? properties.get("value")
             : constant->getDiscardableAttr("value");
}

std::optional<int64_t> mascod::torchInteger(Operation *op, unsigned number) {
  if (auto value = dyn_cast_if_present<IntegerAttr>(
          constantOperand(op, number, "torch.constant.int")))
    return value.getValue().trySExtValue();
  return std::nullopt;
}

std::optional<double> mascod::torchNumber(Operation *op, unsigned number) {
  if (auto value = dyn_cast_if_present<FloatAttr>(
          constantOperand(op, number, "torch.constant.float")))
    return value.getValueAsDouble();
  if (std::optional<int64_t> value = torchInteger(op, number))
    return static_cast<double>(*value);
  return std::nullopt;
}

std::optional<SmallVector<int64_t>> mascod::torchList(Operation *op,
                                                      unsigned number) {
  Operation *list = producer(op, number, "torch.prim.ListConstruct");
  if (!list)
    return std::nullopt;
  SmallVector<int64_t> values;
  for (unsigned item = 0; item < list->getNumOperands(); ++item) {
    std::optional<int64_t> value = torchInteger(list, item);
    if (!value)
      return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

std::optional<std::pair<double, double>>
mascod::torchClampBounds(Operation *op) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  auto bound = [&](unsigned number, double absent) {
    return producer(op, number, "torch.constant.none")
               ? absent
               : torchNumber(op, number);
  };
  std::optional<double> low = bound(1, -infinity), high = bound(2, infinity);
  if (!low || !high)
    return std::nullopt;
  return std::pair(*low, *high);
}

static Value constant(TorchBuilder &torch, StringRef kind, Attribute value) {
  OperationState state(torch.loc, ("torch.constant." + kind).str());
  state.addTypes(torchType(torch.loc.getContext(), kind));
  state.propertiesAttr = torch.builder.getDictionaryAttr(
      torch.builder.getNamedAttr("value", value));
  return torch.builder.create(state)->getResult(0);
}

Value TorchBuilder::integer(int64_t value) {
  return constant(*this, "int", builder.getI64IntegerAttr(value));
}

Value TorchBuilder::real(double value) {
  return constant(*this, "float", builder.getF64FloatAttr(value));
}

Value TorchBuilder::list(ArrayRef<int64_t> values) {
  OperationState state(loc, "torch.prim.ListConstruct");
  for (int64_t value : values)
    state.addOperands(integer(value));
  state.addTypes(torchType(loc.getContext(), "list<int>"));
  return builder.create(state)->getResult(0);
}

Value TorchBuilder::aten(StringRef name, Type type, ValueRange operands) {
  return builder
      .create(loc, builder.getStringAttr("torch.aten." + name), operands, type)
      ->getResult(0);
}
