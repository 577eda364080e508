#include "ir/Limits.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBufferRef.h"

using namespace llvm;

/// The length of the comment, string, arrow or word that `text` starts with;
/// otherwise 1.
static size_t tokenLength(StringRef text) {
  if (text.starts_with("//"))
    return std::min(text.find_first_of("\r\n"), text.size());
  if (text.starts_with("->"))
    return 2;
  if (text.front() != '"')
    return std::max<size_t>(text.take_while(isAlnum).size(), 1);
  size_t end = 1;
  while (end < text.size() && text[end] != '"' && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

static bool isAffineOperator(StringRef token) {
  return is_contained({"+", "-", "*", "mod", "floordiv", "ceildiv"}, token);
}

Error mascod::checkLimits(StringRef source, StringRef fileName) {
  if (source.size() > maxSourceBytes)
    return createStringError(formatv("{0}: larger than the limit of {1} MiB",
                                     fileName, maxSourceBytes >> 20));
  if (mlir::isBytecode(MemoryBufferRef(source, fileName)))
    return Error::success();

  struct Bracket {
    char opener;
    size_t terms;
  };
  SmallVector<Bracket> open;
  for (StringRef rest = source; !rest.empty();) {
    StringRef token = rest.take_front(tokenLength(rest));
    auto refuse = [&](const Twine &cause) {
      size_t line = source.drop_back(rest.size()).count('\n') + 1;
      return createStringError(fileName + ":" + Twine(line) + ": " + cause);
    };
    char first = token.front();
    if (StringRef("([{<").contains(first) && !rest.starts_with("<=")) {
      open.push_back({first, 0});
      if (open.size() > maxNesting)
        return refuse("nested deeper than the limit of " + Twine(maxNesting) +
                      " brackets");
    } else if (!open.empty()) {
      Bracket &inner = open.back();
      if (StringRef(")]}").contains(first) ||
          (first == '>' && inner.opener == '<'))
        open.pop_back();
      else if (first == ',')
        inner.terms = 0;
      else if (inner.opener != '{' && isAffineOperator(token) &&
               ++inner.terms > maxAffineTerms)
        return refuse("an expression longer than the limit of " +
                      Twine(maxAffineTerms) + " terms");
    }
    rest = rest.drop_front(token.size());
  }
  return Error::success();
}
