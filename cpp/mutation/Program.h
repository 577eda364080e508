// A seed or one of its mutants, with the edits that lead from one to the other.

#ifndef MASCOD_MUTATION_PROGRAM_H
#define MASCOD_MUTATION_PROGRAM_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "mutation/Driver.h"

#include <mutex>
#include <optional>

namespace mascod {

struct SiteRecord {
  std::string operatorId;
  int64_t number;
  Effect effect;
  std::string change;
  /// The line of the seed from which the site's op comes.
  unsigned line;
};

struct EditRecord {
  SiteRecord site;
  uint64_t randomSeed;
  /// The lines that it touched, in the seed and in this mutant.
  std::vector<unsigned> seedLines, mutantLines;
};

/// Never changes once made. A seed and its mutants share a context, and take
/// turns on it when threads call them.
class Program {
public:
  /// Parses and verifies text or bytecode. Line numbers then speak of `text()`.
  static llvm::Expected<std::unique_ptr<Program>>
  parse(llvm::StringRef source, llvm::StringRef fileName);
  ~Program();

  const std::string &text() const { return printed; }
  const std::vector<EditRecord> &edits() const { return history; }
  std::string genericText();

  /// Empty after an `invalid` edit: legality checks need IR that verifies.
  std::vector<SiteRecord> sites(const Operator &mutator);
  llvm::Expected<std::unique_ptr<Program>>
  mutate(const Operator &mutator, int64_t number, uint64_t randomSeed);

private:
  struct Family {
    std::unique_ptr<mlir::MLIRContext> context;
    std::mutex turn;
  };

  Program(std::shared_ptr<Family> family,
          mlir::OwningOpRef<mlir::ModuleOp> module);
  SiteIndex &siteIndex();
  bool isInvalid() const;
  void inheritHistory(const Program &parent, EditRecord edit);

  std::shared_ptr<Family> family;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::optional<SiteIndex> index;
  std::string printed;
  std::vector<EditRecord> history;
  /// For each line of a mutant, the line of the seed that it stands for, or 0.
  std::vector<unsigned> origins;
};

} // namespace mascod

#endif // MASCOD_MUTATION_PROGRAM_H
