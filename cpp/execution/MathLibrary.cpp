#include "execution/MathLibrary.h"

#include "llvm/ADT/APFloat.h"

#include <cmath>
#include <cstring>
#include <dlfcn.h>

using namespace llvm;

/// A 16-bit float travels in the low bits of a float register, so `float` can
/// carry it, whatever the C++ compiler knows of such types.
template <typename Wide, APFloat::Semantics format>
static float narrow(Wide value) {
  APFloat number(value);
  bool losesInfo = false;
  number.convert(APFloat::EnumToSemantics(format), APFloat::rmNearestTiesToEven,
                 &losesInfo);
  return bit_cast<float>(
      static_cast<uint32_t>(number.bitcastToAPInt().getZExtValue()));
}

static float widenHalf(float carrier) {
  APInt bits(16, bit_cast<uint32_t>(carrier) & 0xFFFF);
  return APFloat(APFloat::IEEEhalf(), bits).convertToFloat();
}

template <typename Real>
static Real reciprocalRoot(Real value) {
  return 1 / std::sqrt(value);
}

static StringMap<void *> collect() {
  StringMap<void *> functions;
  auto add = [&](StringRef name, auto *function) {
    functions[name] = reinterpret_cast<void *>(function);
  };
  void *libm = dlopen("libm.so.6", RTLD_NOW);
  for (StringRef base :
       {"acos",  "acosh", "asin",     "asinh",     "atan", "atan2", "atanh",
        "cbrt",  "ceil",  "cos",      "cosh",      "erf",  "erfc",  "exp",
        "exp2",  "expm1", "fabs",     "floor",     "fma",  "fmax",  "fmin",
        "fmod",  "log",   "log10",    "log1p",     "log2", "pow",   "rint",
        "round", "sin",   "sincos",   "roundeven", "sinh", "sqrt",  "tan",
        "tanh",  "trunc", "nearbyint"})
    for (const std::string &name : {base.str(), base.str() + "f"})
      if (void *function = dlsym(libm, name.c_str()))
        functions[name] = function;
  add("rsqrt", reciprocalRoot<double>);
  add("rsqrtf", reciprocalRoot<float>);
  add("memcpy", std::memmove);
  add("memmove", std::memmove);
  add("memset", std::memset);
  add("__extendhfsf2", widenHalf);
  add("__truncsfhf2", narrow<float, APFloat::S_IEEEhalf>);
  add("__truncdfhf2", narrow<double, APFloat::S_IEEEhalf>);
  add("__truncsfbf2", narrow<float, APFloat::S_BFloat>);
  add("__truncdfbf2", narrow<double, APFloat::S_BFloat>);
  return functions;
}

const StringMap<void *> &mascod::mathLibrary() {
  static const StringMap<void *> functions = collect();
  return functions;
}
