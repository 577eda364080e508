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
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Verifier.h"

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
/// Writes the kernel: it copies the arguments out of their row, calls the
/// program, and copies the outputs into theirs.
class KernelWriter {
public:
  explicit KernelWriter(ModuleOp module) : b(module, unusedPlan) {}

  func::FuncOp write(FunctionType source, const Shapes &arguments,
                     const Shapes &outputs) {
    auto entry = b.module.lookupSymbol<func::FuncOp>(entryName);
    entry.setPrivate();
    b.after(entry);
    Type table = MemRefType::get({ShapedType::kDynamic, ShapedType::kDynamic},
                                 b.getI64Type());
    auto kernel = b.make<func::FuncOp>(
        "kernel", b.getFunctionType({b.getIndexType(), table, table}, {}));
    b.setInsertionPointToStart(kernel.addEntryBlock());
    row = kernel.getArgument(0);

    Columns columns{kernel.getArgument(1)};
    SmallVector<Value> values;
    for (auto [type, shape] :
         llvm::zip_equal(entry.getArgumentTypes(), arguments))
      values.push_back(read(columns.next(shape), type));
    auto call = b.make<func::CallOp>(entry, values);
    columns = {kernel.getArgument(2)};
    for (auto [value, shape] : llvm::zip_equal(observed(call, source), outputs))
      store(value, columns.next(shape));
    b.make<func::ReturnOp>();
    return kernel;
  }

private:
  /// The part of a table that holds one value.
  struct Columns {
    Value table;
    int64_t first = 0, end = 0;
    ArrayRef<int64_t> shape = {};

    Columns &next(ArrayRef<int64_t> nextShape) {
      shape = nextShape;
      first = std::exchange(end, end + llvm::product_of(shape));
      return *this;
    }
  };

  Value index(int64_t value) { return b.constant(b.getIndexType(), value); }

  Value get(const Columns &from, Value column, Type type) {
    return b.fromWord(
        b.make<memref::LoadOp>(from.table, ValueRange{row, column}),
        getElementTypeOrSelf(type));
  }
  void put(Value scalar, const Columns &to, Value column) {
    b.make<memref::StoreOp>(b.toWord(scalar), to.table,
                            ValueRange{row, column});
  }

  /// Puts what `body` writes into loops over the elements. It gets the indices
  /// of one, and its column.
  void loop(const Columns &columns,
            function_ref<void(ValueRange, Value)> body) {
    OpBuilder::InsertionGuard guard(b);
    SmallVector<Value> at;
    Value column = index(columns.first);
    for (auto [size, stride] :
         llvm::zip_equal(columns.shape, computeStrides(columns.shape))) {
      auto dimension = b.make<scf::ForOp>(index(0), index(size), index(1));
      at.push_back(dimension.getInductionVar());
      b.setInsertionPointToStart(dimension.getBody());
      column = b.make<arith::AddIOp>(
          column, b.make<arith::MulIOp>(at.back(), index(stride)));
    }
    body(at, column);
  }

  Value read(const Columns &from, Type type) {
    if (auto memref = dyn_cast<MemRefType>(type)) {
      SmallVector<Value> sizes;
      for (auto [d, size] : llvm::enumerate(from.shape))
        if (memref.isDynamicDim(d))
          sizes.push_back(index(size));
      Value buffer = allocateArgument(b, memref, sizes);
      loop(from, [&](ValueRange at, Value column) {
        b.make<memref::StoreOp>(get(from, column, type), buffer, at);
      });
      return buffer;
    }
    auto elements =
        llvm::map_to_vector(llvm::seq(from.first, from.end), [&](int64_t at) {
          return get(from, index(at), type);
        });
    if (auto vector = dyn_cast<VectorType>(type))
      return b.make<vector::FromElementsOp>(vector, elements);
    return elements.front();
  }

  void store(Value value, const Columns &to) {
    if (isa<MemRefType>(value.getType()))
      return loop(to, [&](ValueRange at, Value column) {
        put(b.make<memref::LoadOp>(value, at), to, column);
      });
    auto vector = dyn_cast<VectorType>(value.getType());
    if (!vector)
      return put(value, to, index(to.first));
    int64_t column = to.first;
    for (const auto &lane : lanesOf(vector)) {
      Value element = b.make<vector::ExtractOp>(value, lane);
      put(element, to, index(column++));
    }
  }

  Plan unusedPlan;
  Instrumenter b;
  Value row;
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

  func::FuncOp kernel = KernelWriter(*module).write(type, arguments, outputs);
  if (failed(runPasses(*module, "inline{default-pipeline=},symbol-dce,"
                                "scf-forall-to-for")) ||
      failed(fitIntoKernel(*module)) || failed(lowerToLoops(*module)) ||
      failed(lowerVectors(*module)) || failed(verify(*module)))
    return errors.error();
  if (hasOp<func::CallOp>(*module))
    return makeError("a kernel cannot recurse");
  kernel.setName(entryName);
  kernel.setPrivate();
  // Inlined, all the kernels of a module would be one function for LLVM.
  kernel.setNoInline(true);
  return printGeneric(*module);
}
