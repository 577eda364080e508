#include "bindings/Bindings.h"

#include "execution/Executable.h"
#include "execution/Inspection.h"
#include "execution/IreeBridge.h"
#include "execution/Isolation.h"
#include "ir/Context.h"
#include "ir/Text.h"
#include "mlir/IR/Verifier.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <mutex>

namespace nb = nanobind;
using namespace nb::literals;
using namespace mascod;

namespace {

/// Loading dialects takes longer than compiling a small program, so programs
/// share a context. A context never frees anything, so it is renewed.
struct SharedContext {
  static std::shared_ptr<SharedContext> next() {
    constexpr unsigned programsPerContext = 200;
    thread_local std::shared_ptr<SharedContext> current;
    thread_local unsigned programs = 0;
    if (programs++ % programsPerContext == 0)
      current = std::make_shared<SharedContext>();
    return current;
  }

  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::mutex turn;
};

/// A program to execute, valid or not.
struct Subject {
  Subject(const std::string &text, const std::string &name, bool wasLowered)
      : wasLowered(wasLowered) {
    std::scoped_lock lock(shared->turn);
    ErrorCapture errors(shared->context.get());
    module =
        parseProgram(text, name, shared->context.get(),
                     wasLowered ? Locations::AsWritten : Locations::FromText);
    if (!module)
      rejectedBy = "parse";
    else if (mlir::failed(mlir::verify(*module)))
      rejectedBy = "verifier";
    else
      functions = inspect(*module);
    diagnostics = validUtf8(errors.text());
  }
  ~Subject() {
    std::scoped_lock lock(shared->turn);
    module = nullptr;
  }

  /// Takes the context for work on the function `entry`.
  std::unique_lock<std::mutex> open(const std::string &entry) {
    if (llvm::none_of(functions, [&](const FunctionInfo &function) {
          return function.name == entry && function.refusal.empty();
        }))
      throw NativeError("@" + entry + " cannot run");
    return std::unique_lock(shared->turn);
  }

  std::shared_ptr<SharedContext> shared = SharedContext::next();
  mlir::OwningOpRef<mlir::ModuleOp> module;
  bool wasLowered;
  std::optional<std::string> rejectedBy;
  std::string diagnostics;
  std::vector<FunctionInfo> functions;
};

template <typename T>
using Array = nb::ndarray<nb::numpy, T>;

template <typename T>
Array<T> toArray(std::vector<T> values, std::initializer_list<size_t> shape) {
  values.reserve(1);
  auto *owned = new std::vector<T>(std::move(values));
  nb::capsule owner(owned, [](void *pointer) noexcept {
    delete static_cast<std::vector<T> *>(pointer);
  });
  return {owned->data(), shape, owner};
}

struct Outcomes {
  template <typename Field>
  Array<int64_t> column(Field Outcome::*field) const {
    std::vector<int64_t> values;
    values.reserve(rows.size());
    for (const Outcome &row : rows)
      values.push_back(static_cast<int64_t>(row.*field));
    return toArray(std::move(values), {rows.size()});
  }

  /// The shapes and the bytes of one output, a row an input, padded with zeros.
  std::tuple<Array<int64_t>, Array<uint8_t>> output(size_t number,
                                                    size_t rank) const {
    size_t width = 0;
    for (const Outcome &row : rows)
      if (number < row.outputs.size())
        width = std::max(width, row.outputs[number].data.size());
    std::vector<int64_t> shapes(rows.size() * rank);
    std::vector<uint8_t> bytes(rows.size() * width);
    for (auto [index, row] : llvm::enumerate(rows)) {
      if (number >= row.outputs.size())
        continue;
      const Event &event = row.outputs[number];
      if (event.shape.size() != rank)
        throw NativeError("an output has another rank than its type");
      llvm::copy(event.shape, shapes.data() + index * rank);
      llvm::copy(event.data, bytes.data() + index * width);
    }
    return {toArray(std::move(shapes), {rows.size(), rank}),
            toArray(std::move(bytes), {rows.size(), width})};
  }

  std::vector<Outcome> rows;
};

using Rows = nb::ndarray<const uint8_t, nb::ndim<2>, nb::c_contig>;
using Limits = nb::ndarray<const uint64_t, nb::ndim<1>, nb::c_contig>;

Outcomes run(const Executable &executable, const std::vector<Rows> &arguments,
             const Shapes &shapes, const Limits &limits, uint64_t budget,
             bool isThorough) {
  const Plan &plan = executable.plan();
  if (arguments.size() != plan.argumentPorts.size() ||
      arguments.size() != shapes.size())
    throw NativeError("wrong number of arguments");
  Batch batch{{}, {limits.data(), limits.size()}, budget, isThorough};
  for (auto [rows, shape, port] :
       llvm::zip(arguments, shapes, plan.argumentPorts)) {
    size_t width = llvm::product_of(shape) * plan.ports[port].element.bytes();
    if (rows.shape(0) != limits.size() || rows.shape(1) != width)
      throw NativeError("an argument does not have the size of its shape");
    batch.arguments.push_back({rows.data(), shape});
  }
  nb::gil_scoped_release released;
  return {executable.run(batch)};
}

void bindSubject(nb::module_ &module) {
  module.attr("ENTRY_NAME") = entryName.data();
  nb::class_<TypeInfo>(module, "TypeInfo")
      .def_ro("text", &TypeInfo::text)
      .def_ro("kind", &TypeInfo::kind)
      .def_ro("element", &TypeInfo::element)
      .def_ro("shape", &TypeInfo::shape);
  nb::class_<FunctionInfo>(module, "FunctionInfo")
      .def_prop_ro(
          "name", [](const FunctionInfo &info) { return validUtf8(info.name); })
      .def_ro("is_public", &FunctionInfo::isPublic)
      .def_ro("is_called", &FunctionInfo::isCalled)
      .def_ro("arguments", &FunctionInfo::arguments)
      .def_ro("results", &FunctionInfo::results)
      .def_prop_ro(
          "refusal",
          [](const FunctionInfo &info) { return validUtf8(info.refusal); })
      .def_ro("needs_iree", &FunctionInfo::needsIree)
      .def_ro("is_tensor_program", &FunctionInfo::isTensorProgram)
      .def_ro("is_approximate", &FunctionInfo::isApproximate)
      .def_ro("prints", &FunctionInfo::prints)
      .def_ro("integers", &FunctionInfo::integers)
      .def_ro("floats", &FunctionInfo::floats);

  nb::class_<Subject>(module, "Subject", "A program to execute, valid or not.")
      .def(nb::init<const std::string &, const std::string &, bool>(), "text"_a,
           "name"_a, "was_lowered"_a = false, ReleaseGil())
      .def_ro("rejected_by", &Subject::rejectedBy)
      .def_ro("diagnostics", &Subject::diagnostics)
      .def_ro("functions", &Subject::functions, nb::rv_policy::copy)
      .def(
          "compile",
          [](Subject &subject, const std::string &entry, bool trace) {
            auto lock = subject.open(entry);
            Tracing kind =
                subject.wasLowered ? Tracing::Lowered : Tracing::Source;
            return orRaise(Executable::compile(*subject.module, entry,
                                               trace ? kind : Tracing::Off));
          },
          "entry"_a, "trace"_a, ReleaseGil())
      .def(
          "bridge_tensor_program",
          [](Subject &subject, const std::string &entry) {
            auto lock = subject.open(entry);
            return bridgeTensorProgram(*subject.module, entry);
          },
          "entry"_a, ReleaseGil())
      .def(
          "bridge_as_kernel",
          [](Subject &subject, const std::string &entry,
             const Shapes &arguments, const Shapes &outputs) {
            auto lock = subject.open(entry);
            return orRaise(
                bridgeAsKernel(*subject.module, entry, arguments, outputs));
          },
          "entry"_a, "arguments"_a, "outputs"_a, ReleaseGil());
}

} // namespace

void mascod::bindExecution(nb::module_ &module) {
  nb::enum_<Status>(module, "Status", nb::is_arithmetic())
      .value("OK", Status::Ok)
      .value("ASSERTION", Status::Assertion)
      .value("DIVISION", Status::Division)
      .value("OUT_OF_BOUNDS", Status::OutOfBounds)
      .value("SHAPE_MISMATCH", Status::ShapeMismatch)
      .value("UNINITIALISED", Status::Uninitialised)
      .value("STEP_LIMIT", Status::StepLimit)
      .value("POISON", Status::Poison)
      .value("RACE", Status::Race)
      .value("OPEN", Status::Open)
      .value("MEMORY_LIMIT", Status::MemoryLimit);

  nb::class_<Outcomes>(module, "Outcomes", "One row for each input of a batch.")
      .def("statuses",
           [](const Outcomes &all) { return all.column(&Outcome::status); })
      .def("places",
           [](const Outcomes &all) { return all.column(&Outcome::place); })
      .def("steps",
           [](const Outcomes &all) { return all.column(&Outcome::steps); })
      .def("made_poison",
           [](const Outcomes &all) { return all.column(&Outcome::madePoison); })
      .def("output", &Outcomes::output, "number"_a, "rank"_a)
      .def(
          "trace",
          [](const Outcomes &all, size_t row) {
            std::vector<std::tuple<int64_t, std::vector<int64_t>, nb::bytes>>
                events;
            for (const Event &event : all.rows.at(row).trace)
              events.emplace_back(
                  event.port, llvm::ArrayRef(event.shape).vec(),
                  nb::bytes(event.data.data(), event.data.size()));
            return std::tuple(events, all.rows[row].isTraceCut);
          },
          "row"_a,
          "The port, shape and bytes of each event, and whether some "
          "were left out.");

  nb::class_<Executable>(module, "Executable")
      .def("run", run, "arguments"_a, "shapes"_a, "step_limits"_a,
           "step_budget"_a, "thorough"_a)
      .def(
          "place",
          [](const Executable &executable, size_t index) {
            const Place &place = executable.plan().places.at(index);
            return std::tuple(place.line, validUtf8(place.message));
          },
          "index"_a, "Its line and message.")
      .def(
          "port",
          [](const Executable &executable, size_t index) {
            const Port &port = executable.plan().ports.at(index);
            return std::tuple(port.line, port.op, port.name, port.element.name);
          },
          "index"_a, "Its line, op, name and element type.");
  bindSubject(module);
}
