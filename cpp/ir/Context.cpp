#include "ir/Context.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

void mascod::registerDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
}

std::unique_ptr<MLIRContext> mascod::createContext() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    registerDialects(all);
    return all;
  }();
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  return context;
}

unsigned mascod::lineOf(Location loc) {
  // `findInstanceOf` is slow, and nearly every location has this form.
  if (auto named = dyn_cast<NameLoc>(loc))
    loc = named.getChildLoc();
  auto place = dyn_cast<FileLineColLoc>(loc);
  if (!place)
    place = loc->findInstanceOf<FileLineColLoc>();
  return place ? place.getLine() : 0;
}

mascod::ErrorCapture::ErrorCapture(MLIRContext *context)
    : handler(context, [this](Diagnostic &diagnostic) {
        constexpr size_t maxErrors = 8;
        constexpr size_t maxLength = 1000;
        if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
            errors.size() == maxErrors)
          return;
        llvm::raw_string_ostream os(errors.emplace_back());
        if (auto at =
                diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
          os << at.getFilename().getValue() << ':' << at.getLine() << ':'
             << at.getColumn() << ": ";
        os << "error: " << StringRef(diagnostic.str()).take_front(maxLength);
      }) {}

std::string mascod::ErrorCapture::text() const {
  return llvm::join(errors, "\n");
}
