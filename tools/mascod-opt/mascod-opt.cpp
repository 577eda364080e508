// mlir-opt with the five mutation passes.

#include "ir/Context.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "passes/Passes.h"

/// Adds the flags without which a mutant would not come out as it was made.
/// Flags that the user gives come later, and win.
static std::vector<const char *> withDefaults(llvm::ArrayRef<char *> given) {
  auto runs = [&](llvm::StringRef pass) {
    return llvm::any_of(given.drop_front(), [&](llvm::StringRef argument) {
      return argument.contains(pass);
    });
  };
  std::vector<const char *> arguments = {given.front()};
  // Renamed values carry their names in locations.
  if (runs("mutate-syntactic"))
    arguments.push_back("--mlir-use-nameloc-as-prefix");
  if (runs("mutate-failure"))
    llvm::append_values(arguments, "--verify-each=false",
                        "--mlir-print-assume-verified");
  llvm::append_range(arguments, given.drop_front());
  return arguments;
}

int main(int argc, char **argv) {
  mlir::registerAllPasses();
  mascod::registerMascodPasses();
  mlir::DialectRegistry registry;
  mascod::registerDialects(registry);
  std::vector<const char *> arguments = withDefaults({argv, argv + argc});
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      static_cast<int>(arguments.size()), const_cast<char **>(arguments.data()),
      "mlir-opt with mascod's mutation passes\n", registry));
}
