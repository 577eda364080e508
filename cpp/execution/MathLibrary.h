// The pure functions of the host that generated code may call.

#ifndef MASCOD_EXECUTION_MATHLIBRARY_H
#define MASCOD_EXECUTION_MATHLIBRARY_H

#include "llvm/ADT/StringMap.h"

namespace mascod {

/// libm, and the routines that LLVM's code generator takes for granted.
const llvm::StringMap<void *> &mathLibrary();

} // namespace mascod

#endif // MASCOD_EXECUTION_MATHLIBRARY_H
