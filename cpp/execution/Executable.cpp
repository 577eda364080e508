#include "execution/Executable.h"

#include "execution/Instrumenter.h"
#include "execution/Isolation.h"
#include "execution/Jit.h"
#include "execution/Lowering.h"
#include "ir/Context.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/thread.h"

#include <mutex>

using namespace mlir;
using namespace mascod;

llvm::Expected<Executable> Executable::compile(ModuleOp source, StringRef entry,
                                               Tracing tracing) {
  prepareForLowering(source.getContext());
  ErrorCapture errors(source.getContext());
  OwningOpRef<ModuleOp> module = isolate(source, entry);
  FunctionType type =
      module->lookupSymbol<func::FuncOp>(entryName).getFunctionType();

  Plan plan;
  Instrumenter builder(*module, plan);
  if (tracing != Tracing::Off)
    addTrace(builder, tracing == Tracing::Lowered);
  if (failed(lowerToBuffers(*module)))
    return errors.error();
  guardArithmetic(builder);
  addHarness(builder, type);
  guardMemory(builder);
  if (failed(lowerToLoops(*module)))
    return errors.error();
  countSteps(builder);
  if (failed(lowerToLLVM(*module)) || failed(verify(*module)))
    return errors.error();

  auto code = jit(*module, std::move(plan));
  if (code)
    return Executable(std::move(*code));
  std::string message = toString(code.takeError());
  return errors.text().empty() ? makeError(message) : errors.error();
}

namespace {
/// Runs the inputs of one batch.
class Runner {
public:
  Runner(const Code &code, Arena &arena, bool isThorough)
      : code(code), arena(arena), isThorough(isThorough) {}

  /// The outcome lasts until the next call.
  const Outcome &run(ArrayRef<Argument> input, uint64_t stepLimit) {
    arguments = input;
    limit = stepLimit;
    ++inputs;
    once({}, outcome);
    // Undefined memory fails a run, so it goes before what only casts doubt.
    for (Status kind : {Status::Uninitialised, Status::Poison, Status::Open}) {
      if (std::optional<int64_t> place = findInfluence(kind)) {
        outcome.status = kind;
        outcome.place = *place;
        return outcome;
      }
    }
    if (outcome.status == Status::Ok && outcome.race >= 0) {
      outcome.status = Status::Race;
      outcome.place = outcome.race;
    }
    return outcome;
  }

  uint64_t totalSteps = 0;

private:
  void once(Variation variation, Outcome &into) {
    runOnce(code, arguments, limit, variation, arena, into);
    totalSteps += into.steps + into.bytes / bytesPerStep;
  }

  bool changes(Variation variation) {
    once(variation, varied);
    return varied.status != outcome.status ||
           !(varied.outputs == outcome.outputs);
  }

  /// A place of `kind` whose stand-in changes the outcome.
  std::optional<int64_t> findInfluence(Status kind) {
    auto places =
        llvm::filter_to_vector<16>(outcome.standIns, [&](int64_t place) {
          return code.plan.places[place].status == kind;
        });
    if (places.empty())
      return std::nullopt;
    // Nearly every run allocates, so long runs, and the later inputs of a large
    // batch, take turns with the patterns for memory.
    constexpr uint64_t thoroughInputs = 48, thoroughSteps = 5'000'000;
    bool takesTurns = kind == Status::Uninitialised && !isThorough &&
                      (inputs > thoroughInputs ||
                       (inputs > 1 && outcome.steps > thoroughSteps));
    for (unsigned pattern = 0; pattern < Variation::patterns; ++pattern) {
      if ((takesTurns && pattern != inputs % Variation::patterns) ||
          !changes({kind, pattern}))
        continue;
      // The place that was to blame for the last input mostly is again.
      if (auto *last = llvm::find(places, blamed); last != places.end())
        std::iter_swap(places.begin(), last);
      const auto *found = llvm::find_if(places, [&](int64_t place) {
        return places.size() == 1 || changes({kind, pattern, place});
      });
      blamed = found == places.end() ? places.front() : *found;
      return blamed;
    }
    return std::nullopt;
  }

  const Code &code;
  Arena &arena;
  bool isThorough;
  ArrayRef<Argument> arguments;
  uint64_t limit = 0, inputs = 0;
  int64_t blamed = -1;
  Outcome outcome, varied;
};
} // namespace

/// All inputs count as skipped until they are recorded.
static Outcomes allSkipped(const Plan &plan, size_t rows) {
  Outcomes all;
  all.statuses.assign(rows, static_cast<uint8_t>(Status::StepLimit));
  all.madePoison.assign(rows, 0);
  all.places.assign(rows, -1);
  all.steps.assign(rows, 0);
  for (int64_t port : plan.outputPorts) {
    Outcomes::Output &output = all.outputs.emplace_back();
    output.rank = plan.ports[port].rank;
    output.shapes.assign(rows * output.rank, 0);
  }
  return all;
}

static void widen(Outcomes::Output &output, size_t rows, size_t width) {
  if (width > output.stride) {
    size_t stride = std::max(width, 2 * output.stride);
    std::vector<uint8_t> wider(rows * stride);
    for (size_t row = 0; row < rows && output.width > 0; ++row)
      std::copy_n(&output.bytes[row * output.stride], output.width,
                  &wider[row * stride]);
    output.bytes = std::move(wider);
    output.stride = stride;
  }
  output.width = width;
}

static void record(Outcomes &all, size_t row, const Outcome &outcome) {
  // An input whose output would make all rows too wide stays skipped.
  constexpr size_t maxBytes = size_t{128} << 20;
  size_t rows = all.statuses.size();
  for (size_t number = 0; number < outcome.outputs.size(); ++number)
    if (rows > 1 && outcome.outputs[number].data.size() * rows > maxBytes)
      return;

  all.statuses[row] = static_cast<uint8_t>(outcome.status);
  all.madePoison[row] = outcome.madePoison ? 1 : 0;
  all.places[row] = outcome.place;
  all.steps[row] = static_cast<int64_t>(outcome.steps);
  for (size_t number = 0; number < outcome.outputs.size(); ++number) {
    Values::Value value = outcome.outputs[number];
    Outcomes::Output &output = all.outputs[number];
    if (value.data.size() > output.width)
      widen(output, rows, value.data.size());
    llvm::copy(value.shape, output.shapes.data() + row * output.rank);
    llvm::copy(value.data, output.bytes.data() + row * output.stride);
  }
}

/// Globals are part of the code, so runs take turns; they share one arena.
static void takeTurn(function_ref<void(Arena &)> work) {
  static std::mutex turn;
  static Arena arena;
  std::scoped_lock lock(turn);
  llvm::thread(std::optional<unsigned>(runStackSize), [&] {
    work(arena);
  }).join();
  arena.trim();
}

static SmallVector<Argument> firstInput(const Batch &batch) {
  SmallVector<Argument> input;
  for (const Batch::Column &column : batch.arguments)
    input.push_back({column.data, column.shape});
  return input;
}

Outcomes Executable::run(const Batch &batch) const {
  SmallVector<Argument> input = firstInput(batch);
  Outcomes all = allSkipped(plan(), batch.stepLimits.size());
  takeTurn([&](Arena &arena) {
    Runner runner(*code, arena, batch.isThorough);
    for (auto [row, limit] : llvm::enumerate(batch.stepLimits)) {
      if (limit > 0 && runner.totalSteps < batch.stepBudget)
        record(all, row, runner.run(input, limit));
      for (auto [argument, column] : llvm::zip(input, batch.arguments))
        argument.data += column.rowBytes;
    }
  });
  return all;
}

Outcome Executable::trace(const Batch &batch) const {
  Outcome outcome;
  takeTurn([&](Arena &arena) {
    runOnce(*code, firstInput(batch), batch.stepLimits.front(), {}, arena,
            outcome);
  });
  return outcome;
}
