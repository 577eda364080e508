#include "execution/IreeBridge.h"

#include "execution/Buffers.h"
#include "execution/Conversion.h"
#include "execution/Inspection.h"
#include "execution/Isolation.h"
#include "execution/Lowering.h"
#include "ir/Context.h"
#include "ir/Text.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mascod;

/// IREE runs only inputs on which the checked executor found no assertion to
/// fail. Without fast-math flags both take an op at its IEEE meaning.
static void dropAssertionsAndFastMath(ModuleOp module) {
  module.walk([](Operation *op) {
    if (isa<cf::AssertOp>(op))
      return op->erase();
    if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op))
      op->setAttr(flagged.getFastMathAttrName(),
                  arith::FastMathFlagsAttr::get(op->getContext(),
                                                arith::FastMathFlags::none));
  });
}

std::string mascod::bridgeTensorProgram(ModuleOp source, StringRef entry) {
  prepareForLowering(source.getContext());
  OwningOpRef<ModuleOp> module = isolate(source, entry);
  dropAssertionsAndFastMath(*module);
  // IREE's linalg has lost `add`, `exp` and their like, and changed others.
  IRRewriter rewriter(source.getContext());
  module->walk([&](linalg::LinalgOp op) {
    rewriter.setInsertionPoint(op);
    if (!isa<linalg::FillOp>(op))
      (void)linalg::generalizeNamedOp(rewriter, op);
  });
  return printGeneric(*module);
}

namespace {
/// Writes the function that the kernel exports: it copies the arguments out of
/// their bindings, calls the program, and copies the outputs into theirs.
class KernelWriter {
public:
  explicit KernelWriter(ModuleOp module) : b(module, unusedPlan) {}

  void write(FunctionType source, const Shapes &arguments,
             const Shapes &outputs) {
    auto entry = b.module.lookupSymbol<func::FuncOp>(entryName);
    entry.setPrivate();
    b.after(entry);
    Type binding = OpaqueType::get(b.getStringAttr("stream"), "binding");
    SmallVector<Type> bindings(arguments.size() + outputs.size(), binding);
    kernel = b.make<func::FuncOp>("run", b.getFunctionType(bindings, {}));
    b.setInsertionPointToStart(kernel.addEntryBlock());

    SmallVector<Value> values;
    for (auto [type, shape] :
         llvm::zip_equal(entry.getArgumentTypes(), arguments))
      values.push_back(read(bind(type, shape), type));
    auto call = b.make<func::CallOp>(entry, values);
    for (auto [value, shape] : llvm::zip_equal(observed(call, source), outputs))
      store(value, bind(value.getType(), shape));
    b.make<func::ReturnOp>();
  }

  func::FuncOp kernel;
  /// The tensor type of each binding, as text.
  std::vector<std::string> tensors;

private:
  Value index(int64_t value) { return b.constant(b.getIndexType(), value); }
  SmallVector<Value> indices(ArrayRef<int64_t> lane) {
    return llvm::map_to_vector(lane, [&](int64_t at) { return index(at); });
  }

  Value bind(Type type, ArrayRef<int64_t> shape) {
    Type carrier =
        b.getIntegerType(elementOf(type).value_or(Element()).bytes() * 8);
    Value binding = kernel.getArgument(tensors.size());
    tensors.push_back(debugString(RankedTensorType::get(shape, carrier)));
    return b
        .OpBuilder::create(b.getLoc(),
                           b.getStringAttr("stream.binding.subspan"),
                           {binding, index(0)}, MemRefType::get(shape, carrier))
        ->getResult(0);
  }

  Value recast(Value scalar, Type type) {
    return b.fromWord(b.toWord(scalar), type);
  }
  void move(Value from, Value to, ValueRange at) {
    Value element = b.make<memref::LoadOp>(from, at);
    b.make<memref::StoreOp>(recast(element, getElementTypeOrSelf(to)), to, at);
  }
  void copy(Value from, Value to, Value binding) {
    OpBuilder::InsertionGuard guard(b);
    SmallVector<Value> at;
    for (int64_t size : cast<MemRefType>(binding.getType()).getShape()) {
      auto loop = b.make<scf::ForOp>(index(0), index(size), index(1));
      at.push_back(loop.getInductionVar());
      b.setInsertionPointToStart(loop.getBody());
    }
    move(from, to, at);
  }

  Value read(Value binding, Type type) {
    if (auto memref = dyn_cast<MemRefType>(type)) {
      SmallVector<Value> sizes;
      for (auto [d, size] :
           llvm::enumerate(cast<MemRefType>(binding.getType()).getShape()))
        if (memref.isDynamicDim(d))
          sizes.push_back(index(size));
      Value buffer = allocateArgument(b, memref, sizes);
      copy(binding, buffer, binding);
      return buffer;
    }
    auto element = [&](ArrayRef<int64_t> lane) {
      return recast(b.make<memref::LoadOp>(binding, indices(lane)),
                    getElementTypeOrSelf(type));
    };
    auto vector = dyn_cast<VectorType>(type);
    if (!vector)
      return element({});
    return b.make<vector::FromElementsOp>(
        vector, llvm::map_to_vector(lanesOf(vector), element));
  }

  void store(Value value, Value binding) {
    if (isa<MemRefType>(value.getType()))
      return copy(value, binding, binding);
    auto element = [&](Value scalar, ArrayRef<int64_t> lane) {
      b.make<memref::StoreOp>(recast(scalar, getElementTypeOrSelf(binding)),
                              binding, indices(lane));
    };
    auto vector = dyn_cast<VectorType>(value.getType());
    if (!vector)
      return element(value, {});
    for (const auto &lane : lanesOf(vector))
      element(b.make<vector::ExtractOp>(value, lane), lane);
  }

  Plan unusedPlan;
  Instrumenter b;
};
} // namespace

/// A kernel has no heap and no library, and its globals outlive a call.
static LogicalResult fitIntoKernel(ModuleOp module) {
  constexpr int64_t maxStackElements = 1 << 19;
  int64_t stackElements = 0;
  IRRewriter rewriter(module.getContext());
  WalkResult result = module.walk([&](Operation *op) -> WalkResult {
    rewriter.setInsertionPoint(op);
    if (auto global = dyn_cast<memref::GlobalOp>(op);
        global && !global.getConstant())
      return op->emitError("a kernel cannot reset a mutable global");
    if (auto allocation = dyn_cast<memref::AllocOp>(op)) {
      MemRefType type = allocation.getType();
      stackElements += type.hasStaticShape() ? type.getNumElements() : 0;
      if (stackElements > maxStackElements)
        return op->emitError("the buffers do not fit the stack of a kernel");
      rewriter.replaceOpWithNewOp<memref::AllocaOp>(
          op, type, allocation.getDynamicSizes(),
          allocation.getSymbolOperands());
    } else if (auto copy = dyn_cast<memref::CopyOp>(op);
               copy && copy.getSource().getType().hasRank() &&
               copy.getTarget().getType().hasRank()) {
      linalg::makeMemRefCopyOp(rewriter, op->getLoc(), copy.getSource(),
                               copy.getTarget());
      rewriter.eraseOp(op);
    } else if (isa<memref::DeallocOp>(op)) {
      rewriter.eraseOp(op);
    }
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

static constexpr char hostProgram[] = R"mlir({8}
stream.executable private @kernel {{
  stream.executable.export public @{10} workgroups() -> (index, index, index) {{
    %one = arith.constant 1 : index
    stream.return %one, %one, %one : index, index, index
  }
{0}}
"func.func"() <{{function_type = ({1}) -> ({2}), sym_name = "{3}"}> ({{
^entry({4}):
  %outputs:{5} = flow.dispatch @kernel::@{10}({6}) : ({1}) -> ({2})
  "func.return"({7}) : ({2}) -> ()
}) : () -> ()
{9})mlir";

static std::string withHost(StringRef kernel, StringRef name,
                            ArrayRef<std::string> arguments,
                            ArrayRef<std::string> outputs) {
  std::vector<std::string> declared, passed, returned;
  for (auto [number, type] : llvm::enumerate(arguments)) {
    passed.push_back("%argument" + std::to_string(number));
    declared.push_back(passed.back() + ": " + type);
  }
  returned.reserve(outputs.size());
  for (size_t number = 0; number < outputs.size(); ++number)
    returned.push_back("%outputs#" + std::to_string(number));
  auto list = [](ArrayRef<std::string> items) {
    return llvm::join(items, ", ");
  };
  // Aliases and resources may stand only at the top level of a file.
  StringRef aliases = kernel.take_front(kernel.find("\"builtin.module\""));
  StringRef resources = kernel.substr(kernel.rfind("\n{-#"));
  return llvm::formatv(
      hostProgram,
      kernel.drop_front(aliases.size()).drop_back(resources.size()),
      list(arguments), list(outputs), entryName, list(declared), outputs.size(),
      list(passed), list(returned), aliases, resources, name);
}

llvm::Expected<std::string> mascod::bridgeAsKernel(ModuleOp source,
                                                   StringRef entry,
                                                   const Shapes &arguments,
                                                   const Shapes &outputs) {
  if (outputs.empty())
    return makeError("the function has no output");
  prepareForLowering(source.getContext());
  ErrorCapture errors(source.getContext());
  OwningOpRef<ModuleOp> module = isolate(source, entry);
  FunctionType type =
      module->lookupSymbol<func::FuncOp>(entryName).getFunctionType();
  dropAssertionsAndFastMath(*module);
  if (hasDialect(*module, "cf") && failed(runPasses(*module, "lift-cf-to-scf")))
    return errors.error();
  if (failed(lowerToBuffers(*module)))
    return errors.error();

  KernelWriter writer(*module);
  writer.write(type, arguments, outputs);
  if (failed(runPasses(*module, "inline{default-pipeline=},symbol-dce,"
                                "scf-forall-to-for")) ||
      failed(fitIntoKernel(*module)) || failed(lowerToLoops(*module)) ||
      failed(lowerVectors(*module)) || failed(verify(*module)))
    return errors.error();
  if (hasOp<func::CallOp>(*module))
    return makeError("a kernel cannot recurse");
  ArrayRef<std::string> tensors = writer.tensors;
  // Kernels that IREE links into one library need names of their own.
  std::string name =
      "run_" + llvm::utohexstr(llvm::xxh3_64bits(printGeneric(*module)));
  writer.kernel.setName(name);
  return withHost(printGeneric(*module), name,
                  tensors.take_front(arguments.size()),
                  tensors.drop_front(arguments.size()));
}
