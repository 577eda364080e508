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

  Outcome run(ArrayRef<Argument> input, uint64_t stepLimit) {
    arguments = input;
    limit = stepLimit;
    ++inputs;
    Outcome outcome = once({});
    // Undefined memory fails a run, so it goes before what only casts doubt.
    for (Status kind : {Status::Uninitialised, Status::Poison, Status::Open}) {
      if (std::optional<int64_t> place = findInfluence(outcome, kind)) {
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
  Outcome once(Variation variation) {
    Outcome outcome = runOnce(code, arguments, limit, variation, arena);
    totalSteps += outcome.steps + outcome.bytes / bytesPerStep;
    return outcome;
  }

  bool changes(const Outcome &base, Variation variation) {
    Outcome varied = once(variation);
    return varied.status != base.status || varied.outputs != base.outputs;
  }

  /// A place of `kind` whose stand-in changes the outcome.
  std::optional<int64_t> findInfluence(const Outcome &base, Status kind) {
    auto places = llvm::filter_to_vector(base.standIns, [&](int64_t place) {
      return code.plan.places[place].status == kind;
    });
    if (places.empty())
      return std::nullopt;
    // Nearly every run allocates, so long runs, and the later inputs of a large
    // batch, take turns with the patterns for memory.
    constexpr uint64_t thoroughInputs = 48, thoroughSteps = 5'000'000;
    bool takesTurns =
        kind == Status::Uninitialised && !isThorough &&
        (inputs > thoroughInputs || (inputs > 1 && base.steps > thoroughSteps));
    for (unsigned pattern = 0; pattern < Variation::patterns; ++pattern) {
      if ((takesTurns && pattern != inputs % Variation::patterns) ||
          !changes(base, {kind, pattern}))
        continue;
      // The place that was to blame for the last input mostly is again.
      if (auto *last = llvm::find(places, blamed); last != places.end())
        std::iter_swap(places.begin(), last);
      const auto *found = llvm::find_if(places, [&](int64_t place) {
        return places.size() == 1 || changes(base, {kind, pattern, place});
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
};
} // namespace

std::vector<Outcome> Executable::run(const Batch &batch) const {
  // Globals are part of the code, so runs take turns; they share one arena.
  static std::mutex turn;
  static Arena arena;
  std::scoped_lock lock(turn);

  Outcome skipped;
  skipped.status = Status::StepLimit;
  std::vector<Outcome> outcomes;
  outcomes.reserve(batch.stepLimits.size());
  auto runAll = [&] {
    Runner runner(*code, arena, batch.isThorough);
    SmallVector<Argument> input;
    for (auto [row, limit] : llvm::enumerate(batch.stepLimits)) {
      if (limit == 0 || runner.totalSteps >= batch.stepBudget) {
        outcomes.push_back(skipped);
        continue;
      }
      input.clear();
      for (auto [column, port] :
           llvm::zip_equal(batch.arguments, plan().argumentPorts)) {
        size_t rowBytes =
            llvm::product_of(column.shape) * plan().ports[port].element.bytes();
        input.push_back({column.data + row * rowBytes, column.shape});
      }
      outcomes.push_back(runner.run(input, limit));
      // A batch's outputs go into arrays as wide as the widest.
      constexpr size_t maxBytes = size_t{128} << 20;
      size_t rows = batch.stepLimits.size();
      if (rows > 1 &&
          llvm::any_of(outcomes[row].outputs, [&](const Event &output) {
            return output.data.size() > maxBytes / rows;
          }))
        outcomes[row] = skipped;
    }
  };
  llvm::thread(std::optional<unsigned>(runStackSize), runAll).join();
  arena.trim();
  return outcomes;
}
