#include "bindings/Bindings.h"
void mascod::bindExecution(nanobind::module_ &) {}
