#include "bindings/Bindings.h"

#include "ir/Limits.h"
#include "mutation/Program.h"
#include "mutation/Registry.h"

#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/set.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

namespace nb = nanobind;
using namespace nb::literals;

void mascod::bindMutation(nb::module_ &module) {
  nb::class_<OperatorInfo>(module, "OperatorInfo")
      .def_prop_ro("id", [](const OperatorInfo &info) { return info.id.str(); })
      .def_prop_ro(
          "level",
          [](const OperatorInfo &info) { return spell(info.level).str(); })
      .def_prop_ro("dialects",
                   [](const OperatorInfo &info) { return info.dialects.str(); })
      .def_prop_ro("summary",
                   [](const OperatorInfo &info) { return info.summary.str(); })
      .def_prop_ro("tags",
                   [](const OperatorInfo &info) { return info.tags.str(); });
  module.def("operators", [] {
    std::vector<OperatorInfo> infos;
    for (const auto &mutator : allOperators())
      infos.push_back(mutator->info);
    return infos;
  });

  nb::class_<SiteRecord>(module, "Site")
      .def_ro("operator", &SiteRecord::operatorId)
      .def_ro("number", &SiteRecord::number)
      .def_prop_ro(
          "effect",
          [](const SiteRecord &site) { return spell(site.effect).str(); })
      .def_ro("change", &SiteRecord::change)
      .def_ro("line", &SiteRecord::line);

  nb::class_<EditRecord>(module, "Edit")
      .def_ro("site", &EditRecord::site)
      .def_ro("random_seed", &EditRecord::randomSeed)
      .def_ro("seed_lines", &EditRecord::seedLines)
      .def_ro("mutant_lines", &EditRecord::mutantLines);

  nb::class_<FunctionRecord>(module, "IsolatedFunction")
      .def_prop_ro("name",
                   [](const FunctionRecord &function) {
                     return validUtf8(function.name);
                   })
      .def_ro("is_helper", &FunctionRecord::isHelper)
      .def_ro("text", &FunctionRecord::text);

  module.attr("MAX_SOURCE_BYTES") = maxSourceBytes;
  module.def(
      "check_limits",
      [](const nb::bytes &source, const std::string &fileName) {
        if (llvm::Error error =
                checkLimits({source.c_str(), source.size()}, fileName))
          throw NativeError(toString(std::move(error)));
      },
      "source"_a, "file_name"_a);
  module.def(
      "check_operator",
      [](const std::string &id) { orRaise(lookUpOperator(id)); }, "operator"_a);

  nb::class_<Program>(module, "Program", "A seed or one of its mutants.")
      .def_static(
          "parse",
          [](const nb::bytes &source, const std::string &fileName) {
            llvm::StringRef bytes(source.c_str(), source.size());
            nb::gil_scoped_release released;
            return orRaise(Program::parse(bytes, fileName));
          },
          "source"_a, "file_name"_a)
      .def_static(
          "parse_foreign",
          [](const std::string &source, const std::string &fileName,
             ForeignPrinter printer) {
            return orRaise(
                Program::parseForeign(source, fileName, std::move(printer)));
          },
          "source"_a, "file_name"_a, "printer"_a, ReleaseGil())
      .def_prop_ro("text", &Program::text)
      .def_prop_ro("edits", &Program::edits, nb::rv_policy::copy)
      .def("dialects", &Program::dialects, ReleaseGil())
      .def("functions", &Program::functions, ReleaseGil())
      .def(
          "errors_in",
          [](Program &program, const std::string &text) {
            return validUtf8(program.errorsIn(text));
          },
          "text"_a, ReleaseGil())
      .def("distance", &Program::distance, "lines"_a, ReleaseGil())
      .def(
          "sites",
          [](Program &program, const std::string &id) {
            return orRaise(program.sites(*orRaise(lookUpOperator(id))));
          },
          "operator"_a, ReleaseGil())
      .def(
          "mutate",
          [](Program &program, const std::string &id, int64_t site,
             uint64_t randomSeed) {
            return orRaise(
                program.mutate(*orRaise(lookUpOperator(id)), site, randomSeed));
          },
          "operator"_a, "site"_a, "random_seed"_a, ReleaseGil());
}
