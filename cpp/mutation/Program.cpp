#include "mutation/Program.h"

#include "ir/Context.h"
#include "ir/Names.h"
#include "ir/Text.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "mutation/LineDiff.h"
#include "passes/Passes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mascod;

Program::Program(std::shared_ptr<Family> family, OwningOpRef<ModuleOp> module)
    : family(std::move(family)), module(std::move(module)),
      printed(printProgram(*this->module)) {}

Program::~Program() {
  std::scoped_lock lock(family->turn);
  index.reset();
  module = nullptr;
}

llvm::Expected<std::unique_ptr<Program>> Program::parse(StringRef source,
                                                        StringRef fileName) {
  std::string text;
  {
    auto context = createContext();
    ErrorCapture errors(context.get());
    OwningOpRef<ModuleOp> module =
        parseProgram(source, fileName, context.get());
    if (!module || failed(verify(*module)))
      return errors.error();
    NameKeeper(*module).nameNewValues();
    text = printProgram(*module);
  }

  // Parsing the printed text makes lines and names those that readers see. It
  // takes a new context, as the old one would rename each `dense_resource`.
  auto family = std::make_shared<Family>();
  family->context = createContext();
  MLIRContext *context = family->context.get();
  DialectRegistry created;
  insertCreatedDialects(created);
  for (StringRef dialect : created.getDialectNames())
    context->getOrLoadDialect(dialect);
  ErrorCapture errors(context);
  OwningOpRef<ModuleOp> module = parseProgram(text, fileName, context);
  if (!module || failed(verify(*module)))
    return makeError(fileName + ": MLIR cannot read back what it printed:\n" +
                     errors.text());
  return std::unique_ptr<Program>(new Program(family, std::move(module)));
}

std::string Program::genericText() {
  std::scoped_lock lock(family->turn);
  return printGeneric(*module);
}

SiteIndex &Program::siteIndex() {
  return index ? *index : index.emplace(*module);
}

bool Program::isInvalid() const {
  return !history.empty() && history.back().site.effect == Effect::Invalid;
}

static SiteRecord record(const Operator &mutator, const Site &site,
                         int64_t number) {
  return {mutator.info.id.str(), number, site.effect, site.change,
          lineOf(site.op->getLoc())};
}

std::vector<SiteRecord> Program::sites(const Operator &mutator) {
  std::scoped_lock lock(family->turn);
  std::vector<SiteRecord> records;
  if (isInvalid())
    return records;
  ErrorCapture errors(family->context.get());
  for (auto [number, site] : llvm::enumerate(siteIndex().sites(mutator)))
    records.push_back(record(mutator, site, static_cast<int64_t>(number)));
  return records;
}

llvm::Expected<std::unique_ptr<Program>>
Program::mutate(const Operator &mutator, int64_t number, uint64_t randomSeed) {
  if (isInvalid())
    return makeError("no edit can follow an invalid one");
  std::scoped_lock lock(family->turn);
  ErrorCapture errors(family->context.get());
  llvm::Expected<Site> site = siteIndex().site(mutator, number);
  if (!site)
    return site.takeError();
  EditRecord edit{record(mutator, *site, number), randomSeed, {}, {}};

  IRMapping copies;
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>((*module)->clone(copies));
  site->op = copies.lookup(site->op);
  NameKeeper names(*copy);
  applySite(mutator, *site, number, randomSeed);
  if (site->effect != Effect::Invalid && failed(verify(*copy)))
    return makeError(llvm::formatv(
        "bug in operator '{0}': its mutant at site {1} does not verify:\n{2}",
        mutator.info.id, number, errors.text()));
  names.nameNewValues();

  std::unique_ptr<Program> mutant(new Program(family, std::move(copy)));
  mutant->inheritHistory(*this, std::move(edit));
  return mutant;
}

static void follow(std::vector<unsigned> &lines, ArrayRef<unsigned> map) {
  for (unsigned &line : lines)
    line = map[line];
  llvm::erase(lines, 0);
}

void Program::inheritHistory(const Program &parent, EditRecord edit) {
  LineDiff diff(parent.printed, printed);
  history = parent.history;
  for (EditRecord &earlier : history)
    follow(earlier.mutantLines, diff.forward);
  edit.seedLines = std::move(diff.removed);
  edit.mutantLines = std::move(diff.added);
  origins = std::move(diff.backward);
  if (!parent.history.empty()) {
    follow(edit.seedLines, parent.origins);
    for (unsigned &line : origins)
      line = parent.origins[line];
  }
  history.push_back(std::move(edit));
}
